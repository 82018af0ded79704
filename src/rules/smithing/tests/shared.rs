//! The house procedures that rulesets share, played with a smith's dice and catalogue.

use super::*;
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::fields::Fields;
use crate::good::Good;
use crate::item::Nature;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::Research;
use crate::rules::testing::edited;
use crate::rules::{Action, AnyProcedure, Audience, Cost, Task};
use crate::time::Minutes;

/// An Iron Breastplate, whose Craft DC is 20, and the enchantment Glow, of difficulty 12.
fn job(task: Task, damage: i64) -> Table {
    let mut table = smith().crafting("Breastplate", &[(1, "Iron")], "");
    let terms = &mut table.scene.terms;
    let item = Item::new(Nature::of(&terms.subject), std::mem::take(&mut terms.materials));
    table.scene.item = Some(Item { id: Id(1), owner: Some(Id(9_000)), damage, ..item });
    table.scene.terms.task = task;
    if task == Task::Enchant {
        table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Glow");
    }
    table
}

fn refusal(table: &Table) -> String {
    table.procedure().plan(&table.shown()).unwrap_err().0
}

#[test]
fn enchanting_takes_an_hour_and_the_price_and_never_takes_twice() {
    let mut table = job(Task::Enchant, 0).started();
    assert!(table.plan().at_once);
    assert_eq!(table.action("attempt").cost, Cost::Downtime(Minutes::hours(1)));
    assert!(
        table.take("attempt", "7").effects.contains(&Effect::Spend(Good::Coins(Coins::gold(10))))
    );
    assert!(refusal(&table).contains("already has Glow"));
}

#[test]
fn enchanting_needs_the_price_and_a_whole_finished_item() {
    let mut table = job(Task::Enchant, 0);
    table.scene.crafter.coins = Coins::gold(9);
    assert!(words(&table.plan().lacks).contains("10 gp"));
    table.scene.item.as_mut().unwrap().ruined = true;
    assert!(refusal(&table).contains("/repair"));
    table.scene.item.as_mut().unwrap().owner = None;
    assert!(refusal(&table).contains("Finish"));
}

#[test]
fn a_failure_costs_no_coins_and_bars_that_item_until_the_next_day() {
    let mut table = job(Task::Enchant, 0);
    for today in [0, 1, 40] {
        table.scene.today = today;
        table = table.started();
        assert!(matches!(table.take("attempt", "6").effects[..], [Effect::Tally(..)]));
        assert!(words(&table.plan().lacks).contains("next game day"));
    }
    table.scene.item.as_mut().unwrap().id = Id(2);
    assert_eq!(table.plan().lacks, []);
}

#[test]
fn a_repair_is_against_the_items_own_craft_dc_and_makes_it_whole() {
    assert!(!job(Task::Repair, 3).started().take("attempt", "14").ending.unwrap().succeeded);
    let mut table = job(Task::Repair, 3).started();
    table.scene.item.as_mut().unwrap().ruined = true;
    table.take("attempt", "15");
    assert!(refusal(&table).contains("not damaged"));
}

fn researching(subject: &str) -> Table {
    let mut table = smith();
    table.scene.terms.subject.name = subject.into();
    table.scene.catalogue.retain(|entry| entry.kind != EntryKind::Material);
    table.state = Research.plan(&table.shown()).unwrap().state;
    table
}

fn open(table: &Table) -> Vec<Action> {
    Research.actions(&table.shown(), &table.state).unwrap()
}

fn research(table: &mut Table, id: &str, form: &str) -> Result<Step<StoredState>, Refusal> {
    let action = open(table).into_iter().find(|action| action.id == id).unwrap();
    let input = edited(&action.form, &Fields::default(), form);
    let scene = table.shown();
    let mut dice = TableDice::new(&mut table.chance, None);
    let step = Research.step(&scene, &table.state, id, &input, &mut dice)?;
    table.state = step.state.clone();
    Ok(step)
}

#[test]
fn research_teaches_what_a_gm_names_after_the_time_that_they_set() {
    let mut table = researching("burning blades");
    assert!(open(&table).iter().all(Action::is_for_gm));
    assert!(research(&mut table, "allow", "teaches=Steel").is_err());
    let allowed = research(&mut table, "allow", "teaches=emberbrand, downtime=12 h").unwrap();
    assert!(!format!("{:?}{:?}", allowed.facts, open(&table)).contains("Emberbrand"));
    assert_eq!(open(&table)[0].cost, Cost::Downtime(Minutes::hours(12)));
    let stretch = |table: &Table| Research.stretch(&table.scene, &table.state).unwrap();
    let ahead = stretch(&table).unwrap();
    assert_eq!((ahead.action, ahead.downtime, ahead.finishes), ("study", Minutes::hours(12), true));
    let step = research(&mut table, "study", "").unwrap();
    assert_eq!(stretch(&table), None);
    assert_eq!(step.effects, [Effect::Teach(table.starter(EntryKind::Recipe, "Emberbrand").id)]);
    assert_eq!(step.facts[0].audience, Audience::Crafter);
    assert_eq!(open(&table), []);
}

#[test]
fn research_needs_a_subject_and_leaves_the_inbox_when_denied_or_abandoned() {
    assert!(Research.plan(&smith().scene).unwrap_err().0.contains("Say what"));
    let mut table = researching("perpetual motion");
    let step = research(&mut table, "deny", "").unwrap();
    assert_eq!(
        (step.ending.unwrap().succeeded, step.effects, open(&table)),
        (false, vec![], vec![])
    );
    let mut table = researching("perpetual motion");
    table.state = Research.abandon(&table.shown(), &table.state, false).unwrap().state;
    assert_eq!(open(&table), []);
}
