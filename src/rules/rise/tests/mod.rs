//! Each rule and worked example of the rise ruleset, and what its tests share.

mod crafting;
mod deceiving;

use super::Rise;
use crate::catalogue::{EntryKind, Id};
use crate::item::Item;
use crate::rules::testing::Table;
use crate::rules::{Effect, Status, Task};

fn table(stats: &str, recipe: &str, options: &str) -> Table {
    Table::new(&Rise, stats).crafting(recipe, &[], options)
}

fn disguising(recipe: &str, materials: &[(i64, &str)], model: &str) -> Table {
    let mut table = Table::new(&Rise, "metal=6, intelligence=6");
    table.scene.terms.model = Some(table.starter(EntryKind::Recipe, model));
    table.crafting(recipe, materials, "style=disguised")
}

fn status(table: &Table) -> Status {
    table.procedure().status(&table.shown(), &table.state).unwrap()
}

/// A job's cost in gold, its difficulty and its hours.
fn figures(table: Table) -> (i64, i64, i64) {
    let mut table = table.started();
    let target = table.take("work", "1").checks[0].target;
    (table.scene.terms.coins.0 / 100, target, status(&table).bars[0].goal)
}

fn finished(mut table: Table) -> Item {
    for _ in 0..100 {
        if let [Effect::Make(item, 1) | Effect::Rework(item)] =
            &table.take("work", "10").effects[..]
        {
            return (**item).clone();
        }
    }
    panic!("never finished")
}

/// A table for a task on an item that someone else made.
fn holding(stats: &str, task: Task, item: Item) -> Table {
    let mut table = table(stats, &item.face.recipe.name, "");
    table.scene.terms.task = task;
    let owner = Some(table.scene.crafter.id);
    table.scene.item = Some(Item { id: Id(77), owner, maker: Some(Id(5)), ..item });
    table
}

fn blade(options: &str) -> Item {
    finished(table("metal=6", "Runed Blade", options).started())
}
