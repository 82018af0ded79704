//! Costs, style, lowered levels and the wording of flaws.

use super::*;
use crate::rules::artifact::flaws::Flaws;
use crate::rules::artifact::level::Level;

#[test]
fn rule_8_a_major_cost_adds_a_flaw_of_half_the_level() {
    assert_eq!(Level::all().map(Level::major_flaw).collect::<Vec<_>>(), [1, 1, 2, 2, 3, 3]);
    let mut table = mirror();
    play(&mut table, &[("experiment", FAILURE), ("cost", "")]);
    assert_eq!((project(&table).successes, ratings(&table)), (1, vec![2]));
}

#[test]
fn rule_8_the_crafter_picks_the_flaw_to_worsen_or_ease() {
    let two_flaws = || {
        let mut table = mirror();
        play(
            &mut table,
            &[("theorise", TIE), ("cost", ""), ("experiment", FAILURE), ("cost", ""), ("slow", "")],
        );
        assert_eq!(ratings(&table), [1, 2]);
        table
    };
    for (faces, choice, after) in [
        (TIE, "cost", vec![2, 2]),
        (TIE, "cost 2", vec![1, 3]),
        (STYLE, "ease", vec![2]),
        (STYLE, "ease 2", vec![1, 1]),
    ] {
        let mut table = two_flaws();
        play(&mut table, &[("experiment", faces), (choice, "")]);
        assert_eq!(ratings(&table), after, "{choice}");
    }
}

#[test]
fn rule_8_no_flaw_worsens_past_5() {
    let mut table = planning(SOLAR, "Speaking Mirror", "lower=flaw, flaw rating=5").started();
    play(&mut table, &[("experiment", TIE), ("cost", "")]);
    assert_eq!(ratings(&table), [5, 1]);
}

#[test]
fn rule_8_style_with_no_flaw_eases_the_next() {
    let mut table = mirror();
    play(&mut table, &[("experiment", STYLE), ("experiment", FAILURE), ("cost", "")]);
    assert_eq!((ratings(&table), project(&table).flaws.credit), (vec![1], 0));
}

#[test]
fn rule_8_wording_holds_nothing_up_and_outlives_the_project() {
    let mut table = daiklave();
    play(&mut table, &[("theorise", TIE), ("cost", ""), ("experiment", SUCCESS)]);
    answer(&mut table, "gm name exotic", "name=Frozen Lightning");
    grant(&mut table, &["Orichalcum", "Frozen Lightning"]);
    let item = made(&play(&mut table, &[("build", SUCCESS), ("build", FAILURE), ("cost", "")]));
    let placeholders = item.face.fields.list("flaws");
    assert_ne!(placeholders[0], placeholders[1]);
    for (placeholder, id) in placeholders.iter().zip(["gm word 1", "gm word 2"]) {
        let reword = Effect::Reword { from: placeholder.clone(), to: "It sings.".to_owned() };
        assert_eq!(answer(&mut table, id, "flaw=It sings.").effects, [reword]);
    }
    assert_eq!(table.actions(), []);
}

#[test]
fn an_abandoned_design_leaves_a_gm_nothing_to_word() {
    let mut table = daiklave();
    play(&mut table, &[("theorise", TIE), ("cost", "")]);
    table.state = table.procedure().abandon(&table.shown(), &table.state, true).unwrap().state;
    assert_eq!(table.actions(), []);
}

#[test]
fn rule_14_a_level_3_mirror_with_a_level_3_flaw_counts_as_level_2_and_never_eases() {
    let mut table = planning(SOLAR, "Speaking Mirror", "lower=flaw").started();
    assert_eq!(table.action("experiment").cost, workdays(30));
    let step =
        play(&mut table, &[("experiment", STYLE), ("experiment", STYLE), ("gm exotic table", "")]);
    let design = invented(&step, EntryKind::Recipe).remove(0);
    assert_eq!(design.fields.text("level"), "2");
    let flaws = Flaws::read(&design.fields).list;
    assert!(matches!(&flaws[..], [flaw] if flaw.rating == 3 && flaw.fixed));
}

#[test]
fn rule_14_only_levels_2_to_5_are_lowered_and_not_by_a_lesser_flaw() {
    for (recipe, options) in [
        ("Scribe's Brush", "lower=flaw"),
        ("Sky Citadel", "lower=flaw"),
        ("Speaking Mirror", "lower=flaw, flaw rating=2"),
    ] {
        let table = planning(SOLAR, recipe, options);
        assert!(table.procedure().plan(&table.shown()).is_err(), "{recipe}");
    }
}

#[test]
fn rule_14_a_gm_may_require_a_lesser_flaw() {
    let mut table = mirror();
    assert!(table.action("gm flaw").form[0].read("3").is_err());
    answer(&mut table, "gm flaw", "flaw=2");
    assert_eq!(ratings(&table), [2]);
}

#[test]
fn rule_15_a_second_maintenance_flaw_is_never_offered() {
    let is_offered =
        |table: &Table, id| format!("{:?}", table.action(id).role).contains("maintenance");
    let stats = format!("{SOLAR}, magitech=3");
    let mut lowered = planning(&stats, "Speaking Mirror", "lower=maintenance").started();
    play(&mut lowered, &[("theorise", FAILURE), ("cost", "")]);
    assert!(!is_offered(&lowered, "gm word 2"));

    let mut table = planning(&stats, "Daiklave", "magitech=yes").started();
    play(&mut table, &[("theorise", FAILURE), ("cost", ""), ("experiment", FAILURE), ("cost", "")]);
    assert!(is_offered(&table, "gm word 2"));
    answer(&mut table, "gm word 1", "flaw=Weekly maintenance keeps it sharp.");
    assert!(!is_offered(&table, "gm word 2"));

    let mut listed = planning(&stats, "Speaking Mirror", "");
    let recipe = &mut listed.scene.terms.subject.fields;
    *recipe = edited(&BOOK.recipe, recipe, "flaws=It must be maintained daily, flaw ratings=1");
    assert!(!format!("{:?}", listed.plan().choices).contains("maintenance"));
    listed.scene.terms.options.set("lower", "maintenance");
    assert!(listed.procedure().plan(&listed.shown()).unwrap_err().0.contains("already"));
}
