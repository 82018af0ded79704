//! `forgehand play` and `forgehand demo`.

use forgehand::rules::RULESETS;

use crate::transcripts::forgehand;

fn play(script: &str, arguments: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script).unwrap();
    forgehand(&[&["play", file.path().to_str().unwrap()], arguments].concat())
}

#[test]
fn every_ruleset_has_a_ready_campaign() {
    let script =
        "/inventory\nexpect Brenna\nexpect 550 gp\nas bob\n/inventory\nexpect Corin\nexpect 550 gp";
    for rules in RULESETS {
        play(script, &["--rules", &rules.book().name, "--seed", "1"]);
    }
}

#[test]
fn a_kept_game_carries_on() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("game.db");
    let arguments = ["--database", database.to_str().unwrap(), "--seed", "1"];
    play("/give to:Corin what:7 gp\n/craft item:Breastplate", &arguments);
    play(
        "as ann\n/craft item:Breastplate\n/give to:Corin what:7 gp\n/inventory\nexpect 536 gp",
        &arguments,
    );
}

#[test]
fn the_demo_is_the_same_every_time() {
    let story = forgehand(&["demo"]);
    assert!(story.contains("Breastplate"));
    assert_eq!(story, forgehand(&["demo"]));
}

#[test]
fn every_story_plays_to_its_end() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/play")).unwrap() {
        let path = file.unwrap().path();
        forgehand(&["demo", "--rules", path.file_stem().unwrap().to_str().unwrap()]);
    }
}
