//! A restored campaign is the campaign that was exported.

use forgehand::rules::RULESETS;

use super::{Folder, GUILDS, first_export, restoring, script, unpacked};

/// The rulesets that build on a base item, each with house rules to play under.
const WITH_BASES: [(&str, &str); 2] =
    [("5e", "city chance=100"), ("custom", "goal=4, step=1 day, roll=d20, bands=else: 1")];

#[test]
fn a_restored_project_keeps_its_base_item() {
    for (rules, house) in WITH_BASES {
        let old = Folder::empty();
        let begin = format!(
            "/campaign create name:Deep rules:{rules} gm_role:@GM clock:free
            /gm house set:{house}
            as ann
            /character create name:Brenna stats:Smith's Tools, Arcana
            as gm
            /gm grant character:Brenna what:500 gp
            as ann
            /craft item:Weapon +1 options:base=Maul
            press Start
            /work times:2
            as gm
            /campaign export
            save deep-campaign.json.gz deep.json.gz"
        );
        old.play("1", &begin);
        let file = old.path("deep.json.gz");
        let finish = "as ann\n/work times:10\nexpect Work on Maul +1 is finished";
        let restore = format!("/campaign restore file:{} gm_role:@GM", file.display());
        Folder::empty().play("1", &format!("{restore}\n{finish}"));
    }
}

/// Its story stands in for the fixture that a ruleset newer than the first format does not have.
#[test]
fn the_story_of_every_newer_ruleset_is_restored_whole() {
    let is_newer = |name: &str| GUILDS.iter().all(|(first, _)| *first != name);
    for rules in RULESETS.iter().filter(|rules| is_newer(&rules.book().name)) {
        let (old, new) = (Folder::empty(), Folder::empty());
        old.play("1", rules.story());
        old.run(&["export", "out"]).unwrap();
        new.run(&["restore", old.path("out").to_str().unwrap(), "--guild", "5"]).unwrap();
        new.run(&["export", "out"]).unwrap();
        let [before, after] = [&old, &new].map(|host| unpacked(&host.path("out")));
        for table in ["catalogue", "characters", "projects", "items", "moves"] {
            assert!(before[table].is_array(), "there is no table {table}");
            assert!(before[table] == after[table], "{}: {table} has drifted", rules.book().name);
        }
        new.run(&["doctor"]).unwrap();
    }
}

#[test]
fn restored_campaigns_of_the_first_rulesets_play_on_identically() {
    let (old, new) = (Folder::empty(), Folder::empty());
    old.play("1", &script("campaigns.play"));
    new.play("1", &restoring(old.0.path()));
    // An export names no message, so a restored project posts its card anew.
    old.sql().execute_batch("DELETE FROM project_cards").unwrap();
    let [in_old, in_new] = [&old, &new].map(|host| host.play("7", &script("play-on.play")));
    for (line, restored) in in_old.lines().zip(in_new.lines()) {
        assert_eq!(line, restored);
    }
    assert_eq!(in_old, in_new);
    for (rules, _) in GUILDS {
        let [from_old, from_new] = [&old, &new].map(|host| {
            host.run(&["export", &format!("{rules}.again"), "--campaign", rules]).unwrap();
            unpacked(&host.path(&format!("{rules}.again")))
        });
        assert!(from_old == from_new, "{rules} has drifted");
    }
    new.run(&["doctor"]).unwrap();
}

#[test]
fn a_copy_in_the_same_guild_is_a_campaign_of_its_own() {
    let file = first_export("smithing");
    let file = file.display();
    Folder::with_first_database().play(
        "7",
        &format!(
            "/campaign restore file:{file}
            expect already
            /campaign here name:Smithing
            channel #annex
            in #annex
            /campaign restore file:{file} name:Annex gm_role:@GM2
            expect Annex is restored
            /campaign here name:Annex
            /gm inbox
            expect GMs only
            as ann
            /give to:Corin what:7 gp
            /inventory
            expect 543 gp
            in #forge
            /inventory
            expect 550 gp"
        ),
    );
}

#[test]
fn exporting_takes_the_gm_role_and_restoring_takes_manage_server() {
    let file = first_export("rise");
    let file = file.display();
    let host = Folder::with_first_database();
    host.play(
        "7",
        &format!(
            "as ann
            /campaign export
            expect GMs only
            expect no json
            admin ann
            /campaign export
            expect GMs only
            role bob +GM
            as bob
            /campaign export
            expect private
            expect smithing-campaign.json.gz
            /campaign restore file:{file}
            expect Manage Server
            expect no restored"
        ),
    );
    assert_eq!(host.number("SELECT count(*) FROM campaigns"), 5);
}
