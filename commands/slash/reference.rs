//! Keeps `docs/commands.md` in step with the commands that the bot registers.

use super::{Command, commands};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
const INTRODUCTION: &str = "# Commands

Options in brackets can be left out. A test writes this page from the commands that the bot registers: after changing
one, run `UPDATE_DOCS=1 cargo test reference`.
";

fn sections(path: &str, command: &Command) -> String {
    let path = format!("{path}{}", command.name);
    if !command.subcommands.is_empty() {
        return command
            .subcommands
            .iter()
            .map(|each| sections(&format!("{path} "), each))
            .collect();
    }
    let mut section = format!("\n## `{path}`\n\n{}.\n", command.description.as_deref().unwrap());
    if !command.parameters.is_empty() {
        section.push_str("\n| Option | |\n|---|---|\n");
    }
    for option in &command.parameters {
        let name =
            if option.required { option.name.to_string() } else { format!("[{}]", option.name) };
        let choices: Vec<_> =
            option.choices.iter().map(|choice| format!("`{}`", choice.name)).collect();
        let choices =
            if choices.is_empty() { String::new() } else { format!(": {}", choices.join(", ")) };
        section.push_str(&format!(
            "| `{name}` | {}{choices} |\n",
            option.description.as_deref().unwrap()
        ));
    }
    section
}

#[test]
fn the_reference_lists_every_command_and_option() {
    let page = INTRODUCTION.to_owned()
        + &commands().iter().map(|command| sections("/", command)).collect::<String>();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(PAGE).unwrap() == page;
    assert!(is_current, "docs/commands.md is out of date: run UPDATE_DOCS=1 cargo test reference");
}

#[test]
fn gm_stays_within_discords_25_subcommands() {
    let gm = commands().into_iter().find(|command| command.name == "gm").unwrap();
    assert!(gm.subcommands.len() <= 25, "put the next job behind a button of the GM's card");
}
