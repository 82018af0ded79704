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
fn a_ready_character_can_finish_something_at_once() {
    let fate = "dice:0 0 0 0";
    for (rules, item, work) in [
        ("artifact", "Scribe's Brush", format!("/work {fate}\n/work {fate}")),
        ("challenge", "Longsword", "/work times:4 dice:8 8 8\n/work".to_owned()),
        ("rise", "Runed Blade", "/work times:3 dice:8 8 8".to_owned()),
    ] {
        let script = format!("/craft item:{item}\npress Start\n{work}\nexpect made the {item}");
        play(&script, &["--rules", rules, "--seed", "1"]);
    }
    let daiklave = "/craft item:Daiklave\npress Start\n/work\nexpect against 4.\nexpect public";
    play(daiklave, &["--rules", "artifact", "--seed", "1"]);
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
fn a_project_s_card_is_posted_anew_once_its_message_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("game.db");
    let arguments = ["--database", database.to_str().unwrap(), "--seed", "1"];
    play("/craft item:Breastplate\npress Start", &arguments);
    // A new sandbox has none of the old one's messages. Only the full card has the Craft DC.
    let script = "as ann\n/work\nexpect Craft DC\n/work\nexpect no Craft DC";
    assert!(play(script, &arguments).contains("(card 2 is brought up to date)"));
}

#[test]
fn the_demo_is_the_same_every_time() {
    let story = forgehand(&["demo"]);
    assert!(story.contains("Longsword +1"));
    assert_eq!(story, forgehand(&["demo"]));
}

#[test]
fn the_demos_keep_their_secrets_off_every_public_card() {
    assert_private(&forgehand(&["demo"]), ["hums", "sheathe"]);
    assert_private(&forgehand(&["demo", "--rules", "smithing"]), ["hums", "against 17"]);
}

fn assert_private(story: &str, secrets: [&str; 2]) {
    let cards = story.split("┌─").filter_map(|rest| rest.split_once("└─")).map(|(card, _)| card);
    let telling = cards.filter(|card| secrets.iter().any(|secret| card.contains(secret)));
    let readers: Vec<_> = telling.filter_map(|card| card.lines().next()).collect();
    assert!(readers.iter().all(|header| header.contains("only")), "{readers:?}");
    for reader in ["only gm", "only ann"] {
        assert!(readers.iter().any(|header| header.contains(reader)), "{readers:?}");
    }
}

#[test]
fn the_soulcraft_story_ends_with_a_cursed_item() {
    let story = forgehand(&["demo", "--rules", "soulcraft"]);
    assert!(story.contains("made the Hide Armour") && story.contains("│ Cursed"));
}

#[test]
fn every_story_plays_to_its_end() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/play")).unwrap() {
        let path = file.unwrap().path();
        forgehand(&["demo", "--rules", path.file_stem().unwrap().to_str().unwrap()]);
    }
}
