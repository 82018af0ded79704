//! Imports go one way between the three floors, as `docs/architecture.md` draws them.

use std::path::Path;

/// Each source file under a folder of `src`, as its module path and every `crate::` path in it.
fn modules(folder: &str) -> Vec<(String, Vec<String>)> {
    let mut found = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder).read_dir().unwrap()
    {
        let path = entry.unwrap().path();
        let name = format!("{folder}/{}", path.file_stem().unwrap().display());
        if path.is_dir() {
            found.extend(modules(&name));
        } else {
            let file = name.replace('/', "::");
            let module = file.trim_end_matches("::mod").to_owned();
            found
                .push((module.clone(), paths_in(&module, &std::fs::read_to_string(path).unwrap())));
        }
    }
    found
}

/// Paths that start with `crate` or `super`, spelt from the crate's root, with braces opened.
fn paths_in(module: &str, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap().lines();
    let code: String = code.filter(|line| !line.trim().starts_with("//")).collect();
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let code = code.replace("super::", &format!("crate::{parent}::")).replace("::::", "::");
    let is_path = |mark: char| mark.is_alphanumeric() || "_:".contains(mark);
    let mut paths = Vec::new();
    for after in code.split("crate::").skip(1) {
        let (stem, rest) = after.split_at(after.find(|mark| !is_path(mark)).unwrap_or(after.len()));
        match rest.strip_prefix('{') {
            Some(list) => paths.extend(
                list.split('}').next().unwrap().split(',').map(|it| format!("{stem}{}", it.trim())),
            ),
            None => paths.push(stem.to_owned()),
        }
    }
    paths
}

fn is_within(path: &str, module: &str) -> bool {
    path.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn forbid(folder: &str, is_forbidden: impl Fn(&str, &str) -> bool) {
    let modules = modules(folder);
    assert!(modules.iter().any(|(_, paths)| !paths.is_empty()), "{folder} was not read");
    let uses =
        modules.iter().flat_map(|(module, paths)| paths.iter().map(move |path| (module, path)));
    let wrong: Vec<_> = uses.filter(|(module, path)| is_forbidden(module, path)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn paths_are_read_from_the_crates_root() {
    let source = "use crate::store::{Host, Turn};\nuse super::undo;\n// crate::comment\ncrate::name::key(it)";
    assert_eq!(
        paths_in("service::gm::take", source),
        ["store::Host", "store::Turn", "service::gm::undo", "name::key"]
    );
}

#[test]
fn the_world_knows_no_request_and_no_card() {
    forbid("world", |_, path| ["request", "cards", "service"].iter().any(|it| is_within(path, it)));
}

#[test]
fn cards_read_nothing_but_a_viewer() {
    forbid("cards", |_, path| {
        let is_allowed = ["world::viewer", "world::Error"].iter().any(|it| is_within(path, it));
        ["store", "service", "world"].iter().any(|it| is_within(path, it)) && !is_allowed
    });
}

#[test]
fn no_use_case_imports_another() {
    let is_dispatch = |module: &str| module == "service" || is_within(module, "service::dispatch");
    // The importer is one use case in several files. Any other is a file, or a folder, in its area.
    let use_case = |module: &str| {
        let depth = if is_within(module, "service::spreadsheet") { 2 } else { 3 };
        module.split("::").take(depth).collect::<Vec<_>>().join("::")
    };
    let areas: Vec<_> = modules("service").into_iter().map(|(module, _)| module).collect();
    forbid("service", |module, path| {
        let is_in_an_area = areas.iter().any(|area| !is_dispatch(area) && is_within(path, area));
        is_in_an_area
            && !is_dispatch(module)
            && !is_within(path, "service::shared")
            && !is_within(path, &use_case(module))
    });
}
