//! Levels, bonuses, time, Scale and a GM's help.

use super::*;
use crate::rules::Crafter;
use crate::rules::artifact::level::Level;

#[test]
fn rule_1_each_level_has_the_tables_figures() {
    let figures = Level::all().map(|level| level.row().figures);
    let figures =
        figures.map(|row| [row.scale, row.rolls, row.minimum, row.resources, row.exotics]);
    let table = [
        [0, 1, 3, 2, 0],
        [1, 2, 3, 3, 1],
        [2, 3, 3, 4, 2],
        [3, 4, 6, 5, 3],
        [4, 5, 7, 5, 4],
        [7, 6, 8, 6, 10],
    ];
    assert_eq!(figures.collect::<Vec<_>>(), table);
}

#[test]
fn rule_1_the_minimum_applies_to_the_skill_rolled() {
    assert!(format!("{:?}", planning("craft=2", "Daiklave", "").plan().lacks).contains("Craft 3"));
    let mut table = daiklave();
    set_stats(&mut table, "occult=2");
    assert!(lacks(&table, "theorise").contains("Occult 3"));
    assert_eq!(lacks(&table, "experiment"), "[]");
}

#[test]
fn rule_1_resources_are_met_or_waived() {
    let mut table = planning("craft=3", "Daiklave", "").started();
    assert!(lacks(&table, "experiment").contains("Resources 3"));
    play(&mut table, &[("ask waiver", ""), ("gm deny", "")]);
    assert!(lacks(&table, "experiment").contains("Resources 3"));
    play(&mut table, &[("ask waiver", ""), ("gm allow", "")]);
    assert_eq!(lacks(&table, "experiment"), "[]");
}

#[test]
fn rule_1_level_5_rolls_resources_in_each_phase_and_retries_after_a_month() {
    let mut table = planning("craft=7, scale=4, resources=5", "Key of All Doors", "").started();
    assert_eq!(table.action("procure").cost, Cost::Free);
    assert!(lacks(&table, "experiment").contains("roll Resources"));
    table.take("procure", "0000");
    assert_eq!(table.action("procure").cost, calendar(30));
    table.take("procure", "+000");
    play(&mut table, &[("experiment", SUCCESS); 5]);
    table.take("gm exotic table", "");
    assert_eq!(default_action(&table).unwrap(), "procure");
}

#[test]
fn rule_1_a_gm_sets_the_figures_of_an_na_artifact() {
    let mut table = planning("craft=9, resources=6, scale=8", "Loom of Seasons", "").started();
    assert!(table.actions().iter().all(|action| action.is_for_gm()));
    assert!(table.action("gm set figures").form.iter().all(|field| field.read("5").is_err()));
    answer(&mut table, "gm set figures", "rolls=7, scale=9, exotics=20");
    assert_eq!(terms_of(&mut table, "experiment"), (11, 5));
    assert_eq!(table.action("experiment").cost, workdays(3_650));
    play(&mut table, &[("experiment", SUCCESS); 7]);
    let step = table.take("gm exotic table", "");
    assert_eq!(invented(&step, EntryKind::Material).len(), 20);
    assert_eq!(invented(&step, EntryKind::Recipe)[0].fields.number("rolls"), 7);
}

#[test]
fn rule_2_only_the_crafters_own_material_adds_2() {
    for (exalt, material, bonus) in [
        ("Solar", "Orichalcum", 5),
        ("Solar", "Moonsilver", 3),
        ("Lunar", "Moonsilver", 5),
        ("Dragon-Blooded", "red jade", 5),
        ("Dragon-Blooded", "Yellow Jade", 5),
        ("Mortal", "Yellow Jade", 5),
        ("Abyssal", "Soulsteel", 5),
        ("Sidereal", "Starmetal", 3),
    ] {
        let stats = format!("craft=3, occult=3, scale=1, resources=3, exalt={exalt}");
        let mut table = planning(&stats, "Daiklave", &format!("material={material}")).started();
        assert_eq!(terms_of(&mut table, "experiment"), (bonus, 4), "{exalt} {material}");
        assert_eq!(terms_of(&mut table, "theorise"), (bonus, 4), "{exalt} {material}");
    }
}

#[test]
fn rule_3_the_ladder_runs_both_ways_and_great_haste_needs_a_gm() {
    let mut table = daiklave();
    for (pace, days, terms) in [
        ("+1", 90, (7, 4)),
        ("+4", 7_665, (13, 4)),
        ("-1", 14, (5, 7)),
        ("-2", 7, (5, 10)),
        ("-3", 7, (5, 10)),
    ] {
        table.take(&format!("pace {pace}"), "");
        assert_eq!(table.action("experiment").cost, workdays(days));
        assert_eq!(terms_of(&mut table, "experiment"), terms);
    }
    table.take("gm allow", "");
    assert_eq!(table.action("experiment").cost, workdays(1));
    assert_eq!(terms_of(&mut table, "experiment"), (5, 13));
}

#[test]
fn rule_3_a_forced_slowdown_earns_nothing_stops_at_a_generation_and_ends_with_the_phase() {
    let mut table = daiklave();
    for days in [90, 365, 3_650, 7_665, 7_665] {
        play(&mut table, &[("experiment", FAILURE), ("fail", ""), ("slow", "")]);
        assert_eq!(table.action("experiment").cost, workdays(days));
        assert_eq!(terms_of(&mut table, "experiment"), (5, 4));
    }
    play(&mut table, &[("experiment", SUCCESS), ("experiment", SUCCESS), ("gm exotic table", "")]);
    assert_eq!(table.action("build").cost, workdays(30));
}

#[test]
fn rule_11_no_magical_material_costs_an_exotic_and_saves_resources() {
    let mut table = planning("craft=3, scale=1", "Daiklave", "material=none").started();
    play(&mut table, &[("experiment", "+++0"), ("experiment", "+++0")]);
    assert_eq!(invented(&table.take("gm exotic table", ""), EntryKind::Material).len(), 2);

    let table = planning("craft=7, resources=4", "Key of All Doors", "material=none").started();
    assert!(lacks(&table, "experiment").contains("Resources 5") && !offers(&table, "procure"));
    let mut table = planning("craft=8, resources=5", "Loom of Seasons", "material=none").started();
    table.take("gm least figures", "");
    assert!(lacks(&table, "experiment").contains("Resources 6"));
}

#[test]
fn rule_11_an_extra_magical_material_is_another_purchase_in_construction() {
    let table = Table::new(&Artifact, "craft=7, scale=4, resources=5");
    let mut table =
        table.crafting("Key of All Doors", &[(1, "Starmetal"), (1, "Blue Jade")], "").started();
    table.take("procure", STYLE);
    play(&mut table, &[("experiment", SUCCESS); 5]);
    play(&mut table, &[("gm exotic table", ""), ("procure", STYLE)]);
    assert_eq!(default_action(&table).unwrap(), "procure");
    table.take("procure", STYLE);
    assert_eq!(default_action(&table).unwrap(), "build");
}

fn assistant(stats: &str) -> Crafter {
    Table::new(&Artifact, stats).scene.crafter
}

#[test]
fn rule_12_assistants_add_scale_as_in_the_examples() {
    for (hired, added) in
        [("4 mortals", 0), ("5 mortals", 1), ("30 scale 1", 3), ("125 scale 0", 3)]
    {
        let mut table = daiklave();
        set_stats(&mut table, &format!("assistants={hired}"));
        assert_eq!(terms_of(&mut table, "experiment"), (5 + added, 4), "{hired}");
    }
    let mut table = daiklave();
    set_stats(&mut table, "assistants=11 scale 1");
    table.scene.assistants.push(assistant("lore=3, scale=2"));
    assert_eq!(terms_of(&mut table, "experiment"), (5 + 4, 4));
}

#[test]
fn rule_12_assistants_need_the_minimum() {
    let mut table = daiklave();
    let novice = assistant("lore=2, scale=2");
    let lacking = table.procedure().assistant_lacks(&table.shown(), &table.state, &novice);
    assert!(lacking.unwrap().unwrap()[0].contains("at 3"));
    table.scene.assistants.push(novice);
    set_stats(&mut table, "assistant skill=2, assistants=30 scale 1");
    assert_eq!(terms_of(&mut table, "experiment"), (5, 4));
    let unclear = assistant("assistants=3 ghosts").stats;
    assert!(Artifact.check_stats(&unclear, &table.scene.terms.house).is_err());
}

#[test]
fn rule_13_scale_helps_before_or_after_a_roll_and_hinders_from_behind() {
    let mut table = daiklave();
    set_stats(&mut table, "scale=0");
    assert_eq!(terms_of(&mut table, "experiment"), (5, 5));
    set_stats(&mut table, "scale=2");
    assert_eq!(terms_of(&mut table, "experiment"), (6, 4));
    table.take("scale 1", "");
    assert_eq!(table.take("experiment", SUCCESS).checks[0].verdict, "Success with style");
    assert_eq!(table.take("experiment", TIE).checks[0].verdict, "Tie");
}

#[test]
fn rule_16_a_bonus_serves_one_roll_even_after_the_dice() {
    let mut table = mirror();
    answer(&mut table, "gm bonus", "bonus=1");
    assert_eq!(table.take("experiment", TIE).checks[0].verdict, "Success");
    table.take("experiment", FAILURE);
    answer(&mut table, "gm bonus", "bonus=2");
    assert_eq!((project(&table).successes, ratings(&table)), (2, vec![]));
    assert_eq!(terms_of(&mut table, "experiment"), (5, 4));
}

#[test]
fn rule_16_a_reroll_is_free_and_used_once() {
    let mut table = daiklave();
    play(&mut table, &[("experiment", FAILURE), ("gm reroll", "")]);
    assert_eq!(table.action("reroll").cost, Cost::Free);
    assert_eq!(table.take("reroll", TIE).checks[0].verdict, "Tie");
    assert!(!offers(&table, "reroll"));
}

#[test]
fn rule_16_charms_shorten_craft_time_and_never_occult_time() {
    let mut table = daiklave();
    answer(&mut table, "gm hasten", "times faster=3");
    assert_eq!(table.action("experiment").cost, workdays(10));
    assert_eq!(table.action("theorise").cost, calendar(30));
}
