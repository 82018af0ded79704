//! Each rule, feat and worked example, with typed dice. Intelligence is +4 throughout.

mod crafting;
mod feats;
mod learning;
mod repairing;
mod runes;
mod worked;

use super::job::Work;
use super::{DAY, Pf2e};
use crate::catalogue::{EntryKind, Id};
use crate::fields::Fields;
use crate::good::Good;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::odds::{Deadline, Solver};
use crate::rules::testing::{Table, edited};
use crate::rules::{Cost, Effect, Lack, Ruleset, Step, StoredState, Task};

const NOVICE: &str = "level=1, Alchemical Crafting";
const EXPERT: &str = "level=5, crafting=expert, Magical Crafting";

fn crafter(stats: &str) -> Table {
    let mut table = Table::new(&Pf2e, &format!("intelligence=4, {stats}"));
    table.scene.crafter.coins = Coins::gold(100_000);
    table
}

fn crafting(stats: &str, recipe: &str, options: &str) -> Table {
    crafter(stats).crafting(recipe, &[], options)
}

/// Gives the crafter an item that bears these runes.
fn hold(table: &mut Table, recipe: &str, runes: &[&str]) -> Item {
    let mut item = Item::new(Nature::of(&table.starter(EntryKind::Recipe, recipe)), Vec::new());
    for rune in runes {
        item = super::runes::exchanged(
            &item,
            None,
            Some(&table.starter(EntryKind::Enchantment, rune)),
        );
    }
    let crafter = &mut table.scene.crafter;
    (item.id, item.owner) = (Id(20_000 + crafter.items.len() as i64), Some(crafter.id));
    crafter.items.push(item.clone());
    item
}

fn choose(table: &mut Table, options: &str) {
    table.scene.terms.options = edited(&Pf2e.book().option, &Fields::default(), options);
}

fn etching(stats: &str, rune: &str, item: &str, runes: &[&str]) -> Table {
    let mut table = crafter(stats);
    table.scene.item = Some(hold(&mut table, item, runes));
    table.scene.terms.task = Task::Enchant;
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, rune);
    table
}

fn learning(stats: &str, what: &str, options: &str) -> Table {
    let mut table = crafter(stats);
    (table.scene.terms.task, table.scene.terms.subject.name) = (Task::Learn, what.to_owned());
    choose(&mut table, options);
    table
}

fn repairing(stats: &str, recipe: &str, damage: i64) -> Table {
    let mut table = crafter(stats);
    table.scene.item = Some(Item { damage, ..hold(&mut table, recipe, &[]) });
    table.scene.terms.task = Task::Repair;
    table
}

/// Starts, has a GM agree to everything, and works up to the check.
fn at_the_check(table: Table) -> Table {
    let mut table = table.started();
    while table.actions().iter().any(|action| action.id == "allow") {
        table.take("allow", "");
    }
    table.take("prepare", "");
    table
}

fn rolled(table: Table, faces: &str) -> Table {
    let mut table = at_the_check(table);
    table.take("roll", faces);
    table
}

/// The last step of a project whose check succeeds on a 19, and whose rest is paid.
fn paid_for(table: Table) -> Step<StoredState> {
    rolled(table, "19").take("pay", "")
}

fn work(table: &Table) -> Work {
    serde_json::from_value(table.state.get("craft").unwrap_or(&table.state).clone()).unwrap()
}

fn planned(table: &Table) -> Work {
    let state = table.plan().state;
    serde_json::from_value(state.get("craft").unwrap_or(&state).clone()).unwrap()
}

/// Works day by day to the end, which must be as far off as the stretch said.
fn days_worked(mut table: Table) -> i64 {
    let stretch = table.procedure().stretch(&table.shown(), &table.state).unwrap().unwrap();
    assert_eq!(table.action("work").cost, Cost::Downtime(DAY));
    let days = (1..).find(|_| table.take("work", "").ending.is_some()).unwrap();
    assert_eq!((stretch.downtime, stretch.finishes), (DAY.times(days), true));
    days
}

fn returned(step: &Step<StoredState>) -> Vec<Good> {
    let good =
        |effect: &Effect| if let Effect::Return(good) = effect { Some(good.clone()) } else { None };
    step.effects.iter().filter_map(good).collect()
}

/// The items that a step makes or changes, in order.
fn items(step: &Step<StoredState>) -> Vec<&Item> {
    let changed = step.effects.iter().filter_map(|effect| match effect {
        Effect::Make(item, _) | Effect::Rework(item) | Effect::Refit(item) => Some(&**item),
        _ => None,
    });
    changed.collect()
}

/// Each lack by the words before its colon, or by the name of the goods.
fn lacks(table: &Table) -> Vec<String> {
    let heading = |lack| match lack {
        Lack::Goods(name, _) => name,
        Lack::Other(why) => why.split(':').next().unwrap().to_owned(),
    };
    table.plan().lacks.into_iter().map(heading).collect()
}

fn refusal(table: &Table) -> String {
    table.procedure().plan(&table.shown()).unwrap_err().0
}

fn bonus(table: &Table) -> i64 {
    crate::rules::Modifier::total(&planned(table).attempt(&table.scene).modifiers)
}

fn stock(table: &mut Table, material: &str) {
    let held = table.starter(EntryKind::Material, material).times(1);
    table.scene.crafter.stock.push(held);
}

fn solver(table: &Table) -> Solver<'_> {
    let patience = Deadline::after(std::time::Duration::from_secs(600));
    Solver::new(table.procedure(), &table.scene, &table.state, patience).unwrap()
}
