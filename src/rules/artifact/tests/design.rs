//! The design phase: inventions, Occult and Craft, exotic materials and magitech.

use super::*;
use crate::rules::Audience;

#[test]
fn an_invention_needs_a_note_and_a_gms_word_on_its_level() {
    let mut table = planning(SOLAR, "Daiklave", "level=1");
    table.scene.terms.subject = Entry::new(EntryKind::Recipe, "Rain Bell", Fields::default());
    assert!(format!("{:?}", table.plan().lacks).contains("note"));
    table.scene.terms.note = "Calls a shower.".to_owned();
    let mut table = table.started();
    assert!(table.actions().iter().all(|action| matches!(action.role, Role::Ruling(_))));
    assert!(table.try_take("gm set level", "", "level=2, flaw=2").is_err());
    answer(&mut table, "gm set level", "level=2, flaw=1");
    let step = play(
        &mut table,
        &[("experiment", SUCCESS), ("experiment", SUCCESS), ("gm exotic table", "")],
    );
    let design = invented(&step, EntryKind::Recipe).remove(0);
    assert_eq!((design.name.as_str(), design.fields.text("level")), ("Rain Bell design", "2"));
    assert_eq!(design.fields.text("description"), "Calls a shower.");
    assert_eq!(design.fields.list("flaw ratings"), ["1"]);
}

#[test]
fn rule_4_a_level_5_design_takes_at_most_2_occult_successes() {
    let mut table = planning("craft=7, occult=7, scale=4", "Key of All Doors", "").started();
    play(&mut table, &[("theorise", SUCCESS); 2]);
    assert!(lacks(&table, "theorise").contains("only 2"));
    let brush = planning(SOLAR, "Scribe's Brush", "").started();
    assert!(lacks(&brush, "theorise").contains("only 0"));
    assert_eq!(default_action(&brush).unwrap(), "experiment");
}

#[test]
fn rule_5_occult_runs_on_the_calendar_and_loses_nothing_by_failing() {
    let mut table = daiklave();
    set_stats(&mut table, "resources=0, workshop=-3");
    assert_eq!(table.action("theorise").cost, calendar(30));
    assert_eq!(terms_of(&mut table, "theorise"), (5, 4));
    let before = table.state.clone();
    play(&mut table, &[("theorise", FAILURE), ("fail", "")]);
    assert_eq!(table.state, before);
}

#[test]
fn rule_5_a_character_designs_one_artifact_at_a_time() {
    let occupies =
        |table: &Table| table.procedure().status(&table.shown(), &table.state).unwrap().occupies;
    let mut second = planning(SOLAR, "Powerbow", "");
    second.scene.occupied.push(occupies(&daiklave()).unwrap().to_owned());
    assert!(format!("{:?}", second.plan().lacks).contains("already designing"));
    assert_eq!(occupies(&ready_to_build()), None);
}

#[test]
fn rule_6_a_cost_slows_craft_but_not_occult() {
    let mut table = daiklave();
    set_stats(&mut table, "workshop=-1");
    assert!(table.take("experiment", SUCCESS).decision);
    assert_eq!(default_action(&table), None);
    table.take("cost", "");
    assert_eq!(default_action(&table), None);
    table.take("slow", "");
    assert_eq!(table.action("experiment").cost, workdays(90));
    assert_eq!(table.action("theorise").cost, calendar(30));
}

#[test]
fn rule_6_another_magical_material_holds_the_pace_and_every_build_needs_it() {
    let mut table = daiklave();
    play(&mut table, &[("experiment", FAILURE), ("fail", "")]);
    assert!(table.action("add material").form[0].read("Orichalcum").is_err());
    answer(&mut table, "add material", "material=Starmetal");
    assert_eq!(table.action("experiment").cost, workdays(30));
    let step = play(
        &mut table,
        &[("experiment", SUCCESS), ("experiment", SUCCESS), ("gm exotic table", "")],
    );
    let design = invented(&step, EntryKind::Recipe).remove(0);
    assert_eq!(design.fields.list("magical materials"), ["Orichalcum", "Starmetal"]);
    assert!(lacks(&table, "build").contains("Starmetal"));
}

#[test]
fn rule_7_each_success_reveals_an_exotic_that_a_gm_names_in_private() {
    let mut table = mirror();
    assert!(!offers(&table, "gm name exotic"));
    table.take("experiment", SUCCESS);
    assert!(table.try_take("gm name exotic", "", "name=steel").is_err());
    let step = answer(&mut table, "gm name exotic", "name=Moth Silver");
    assert!(!invented(&step, EntryKind::Material)[0].is_for_sale());
    let telling: Vec<_> = step.facts.iter().filter(|fact| fact.text.contains("Moth")).collect();
    assert!(matches!(telling[..], [fact] if fact.audience == Audience::Crafter));
    assert!(!offers(&table, "gm name exotic"));
    table.take("experiment", SUCCESS);
    assert!(table.try_take("gm name exotic", "", "name=moth silver").is_err());
    table.take("gm exotic table", "");
    assert_eq!(invented(&table.take("experiment", SUCCESS), EntryKind::Recipe).len(), 1);
}

#[test]
fn rule_7_the_house_table_can_name_them_unasked() {
    let mut table = daiklave();
    table.scene.terms.house.set("exotics from table", true);
    assert_eq!(invented(&table.take("experiment", SUCCESS), EntryKind::Material).len(), 1);
    table.take("experiment", SUCCESS);
    assert_eq!(default_action(&table).unwrap(), "build");
}

#[test]
fn rule_7_naming_your_own_needs_a_yes_and_adds_2_difficulty() {
    let mut table = daiklave();
    answer(&mut table, "propose", "name=Joyful Ashes");
    assert_eq!(terms_of(&mut table, "experiment"), (5, 4));
    table.take("gm allow", "");
    let step = table.take("experiment", STYLE);
    assert_eq!(step.checks[0].target, 6);
    assert_eq!(invented(&step, EntryKind::Material)[0].name, "Joyful Ashes");
    assert_eq!(terms_of(&mut table, "experiment"), (5, 4));
    assert!(!offers(&table, "propose"));
}

#[test]
fn rule_7_a_yes_after_the_dice_does_not_dodge_the_difficulty() {
    let mut table = daiklave();
    answer(&mut table, "propose", "name=Joyful Ashes");
    let step = play(&mut table, &[("experiment", TIE), ("gm allow", ""), ("cost", "")]);
    assert_eq!(invented(&step, EntryKind::Material), []);
}

#[test]
fn rule_15_magitech_is_forced_or_chosen_and_rolls_its_own_skill() {
    let stats = "craft=3, magitech=4, exalt=Solar, scale=1, resources=3";
    for (recipe, options, skill) in [
        ("Daiklave", "", "Craft"),
        ("Daiklave", "magitech=yes", "Craft (Magitech)"),
        ("Essence Lens", "", "Craft (Magitech)"),
        ("Speaking Mirror", "lower=maintenance", "Craft (Magitech)"),
    ] {
        let mut table = planning(stats, recipe, options).started();
        assert_eq!(table.take("experiment", SUCCESS).checks[0].modifiers[0].label, skill);
    }
    assert!(lacks(&designed("thaumaturgy=yes"), "build").contains("Craft (Magitech) 3"));
}

#[test]
fn the_menu_marks_the_cheapest_plain_material_of_the_crafters_own() {
    let marked = |table: &Table| {
        let menu = table.plan().choices.into_iter().find(|menu| menu.key == "material").unwrap();
        let chosen = menu.options.iter().find(|(value, _)| Some(value) == menu.chosen.as_ref());
        chosen.unwrap().1.clone()
    };
    let mut table = planning("craft=3, exalt=Dragon-Blooded", "Daiklave", "");
    // Yellow Jade costs 40 gp, and Red Jade 30.
    grant(&mut table, &["Yellow Jade", "Red Jade"]);
    assert_eq!(marked(&table), "Red Jade (+2 for you)");
    let mut odd = table.scene.crafter.stock.last().unwrap().clone();
    (odd.name, odd.veiled) = ("Grey Jade".to_owned(), true);
    odd.fields.set("price", 1_i64);
    table.scene.crafter.stock.insert(0, odd);
    assert_eq!(marked(&table), "Red Jade (+2 for you)");
    let listed = ["Starmetal", "Soulsteel"].map(str::to_owned).to_vec();
    table.scene.terms.subject.fields.set("magical materials", listed);
    assert_eq!(marked(&table), "Starmetal and Soulsteel");
    assert!(marked(&planning("craft=3, exalt=Sidereal", "Daiklave", "")).starts_with("None"));
}

#[test]
fn rule_11_a_first_magical_material_leaves_no_exotic_of_ones_own_to_seek() {
    let mut table = planning(SOLAR, "Scribe's Brush", "material=none").started();
    answer(&mut table, "propose", "name=Joyful Ashes");
    play(&mut table, &[("gm allow", ""), ("experiment", "----"), ("fail", "")]);
    answer(&mut table, "add material", "material=Starmetal");
    // Craft 3 and one level of Scale.
    assert_eq!(terms_of(&mut table, "experiment"), (4, 4));
}
