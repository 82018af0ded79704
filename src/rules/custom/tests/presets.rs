//! The six presets' worked examples and stated odds, and what a GM is shown of a rule.

use std::time::Duration;

use super::{Played, played, table};
use crate::catalogue::EntryKind;
use crate::fields::Fields;
use crate::odds::longhand::assert_short_cuts_hold;
use crate::odds::{Deadline, Solver};
use crate::rules::custom::Custom;
use crate::rules::custom::project::Project;
use crate::rules::srd::DAY;
use crate::rules::srd::testing::{gold, made};
use crate::rules::testing::Table;
use crate::rules::{OwnRule, Ruleset};

fn own_rule() -> &'static OwnRule {
    Custom.book().own_rule.as_ref().unwrap()
}

fn under(preset: &str, recipe: &str) -> Table {
    let preset = own_rule().presets.iter().find(|each| each.name == preset).unwrap();
    let mut table = table(recipe, "");
    table.scene.terms.house =
        own_rule().with_preset(preset, Fields::default()).or_defaults(&Custom.book().house);
    table
}

#[track_caller]
fn check(run: &Played, ending: &str, paid: f64, days: f64) {
    assert_eq!((run.ending(), run.paid, run.days), (ending, gold(paid), days));
}

#[test]
fn flat() {
    check(&played(under("flat", "Chain Mail"), &[""]), "Made", 37.5, 3.0);
    check(&played(under("flat", "Dart"), &[""]), "Made", 0.03, 1.0);
    assert_eq!(
        own_rule().preset_of(Custom.book(), &Custom.book().first_house()).unwrap().name,
        "flat"
    );
}

#[test]
fn a_blank_step_takes_one_day() {
    check(&played(under("flat", "Chain Mail").house("step="), &[""]), "Made", 37.5, 1.0);
}

#[test]
fn workweeks() {
    check(&played(under("workweeks", "Breastplate").helped_by(1), &[""]), "Made", 200.0, 20.0);
    check(&played(under("workweeks", "Potion of Healing (greater)"), &[""]), "Made", 100.0, 5.0);
}

#[test]
fn daily_check() {
    let run = played(under("daily-check", "Splint Armor"), &["12", "4", "20", "5"]);
    assert_eq!(run.progress, [50, 50, 150, 200]);
    check(&run, "Made", 100.0, 4.0);
}

#[test]
fn successes() {
    let bag = || under("successes", "Bag of Holding");
    let run = played(bag(), &["10", "9", "20", "1", "safe", "14", "17"]);
    assert_eq!(run.progress, [1, 1, 3, 2, 3, 4, 5]);
    check(&run, "Made", 200.0, 8.0);
    let run = played(bag(), &["9", "1", "15", "2"]);
    check(&run, "Ruined", 200.0, 4.0);
    assert_eq!(run.returned, gold(100.0));
}

#[test]
fn progress_roll() {
    let run = played(under("progress-roll", "Chain Mail"), &["13", "1", "4", "9", "20"]);
    assert_eq!(run.progress, [18, 18, 18, 32, 82]);
    check(&run, "Made", 41.25, 5.0);
    assert_eq!(made(&run.last)[0].0.face.fields.text("mark"), "Fine");
}

#[test]
fn clock() {
    let run = played(under("clock", "Bag of Holding"), &["2 3", "6 6", "1 4"]);
    assert_eq!(run.progress, [1, 6, 8]);
    check(&run, "Made", 200.0, 15.0);
}

#[test]
fn the_stated_odds_for_a_bag_of_holding() {
    for (preset, expected) in
        [("successes", "34.6% in 5.33 days"), ("clock", "100.0% in 20.68 days")]
    {
        let bag = under(preset, "Bag of Holding").started();
        let deadline = Deadline::after(Duration::from_secs(600));
        let odds =
            Solver::new(&Project, &bag.scene, &bag.state, deadline).unwrap().solve(0).unwrap();
        let days = odds.mean.unwrap().downtime / DAY.0 as f64;
        assert_eq!(format!("{:.1}% in {days:.2} days", odds.success().value * 100.0), expected);
        assert_eq!(odds.success().is_certain, preset == "clock");
    }
}

#[test]
fn the_short_cuts_change_no_odds() {
    for preset in &own_rule().presets {
        assert_short_cuts_hold(Project, &under(&preset.name, "Chain Mail").started());
    }
    assert_short_cuts_hold(
        Project,
        &table("Dart", "goal=3, roll=d20, bands=dc: 2; else: 1, strike").started(),
    );
}

#[test]
fn two_forms_of_five_hold_the_ten_settings() {
    let keys = |form: &crate::rules::RuleForm| -> Vec<_> {
        form.fields(Custom.book()).into_iter().map(|field| field.key).collect()
    };
    assert_eq!(
        own_rule().forms.iter().map(keys).collect::<Vec<_>>(),
        [["needs", "cost", "fee", "step", "goal"], ["roll", "dc", "bands", "strikes", "safe"]]
    );
}

#[test]
fn a_preset_replaces_the_whole_rule_and_nothing_else() {
    let own = Fields::default().with("safe", "10").with("starting days", 5);
    let own = own_rule().with_preset(&own_rule().presets[5], own);
    assert_eq!((own.get("safe"), own.number("starting days")), (None, 5));
    assert_eq!(own_rule().preset_of(Custom.book(), &own).unwrap().name, "clock");
    assert!(own_rule().preset_of(Custom.book(), &own.with("fee", "1")).is_none());
}

#[test]
fn a_preview_plans_three_items_and_counts_those_that_cannot_be_made() {
    let mut recipes = Custom.book().starters.to_vec();
    recipes.retain(|entry| entry.kind == EntryKind::Recipe);
    let preview = |house: &Fields| own_rule().preview(&Custom, house, &recipes).unwrap();
    let usual = preview(&under("successes", "Dart").scene.terms.house);
    let coins: Vec<_> = usual.samples.iter().map(|(_, it)| it.as_ref().unwrap().coins).collect();
    assert_eq!((coins, usual.unmakeable.len()), ([37.5, 100.0, 200.0].map(gold).into(), 0));
    let bag = usual.samples[2].1.as_ref().unwrap();
    assert!(bag.lines[0].contains("d20 +5 against DC 15"), "{:?}", bag.lines);

    let mundane = preview(&Fields::default().with("goal", "rarity[mundane: 1]"));
    assert_eq!(mundane.unmakeable.len(), recipes.len() - 208);
    assert!(mundane.samples[0].1.is_ok() && mundane.samples[2].1.is_err());
}
