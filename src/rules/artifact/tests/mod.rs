//! The table at which the artifact rules are tested.

mod construction;
mod content;
mod design;
mod flaws;
mod odds;
mod rolls;

use super::project::Project;
use super::{Artifact, BOOK};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::rules::testing::{Table, edited};
use crate::rules::{Cost, Effect, Onlooker, Role, Ruleset, Step, StoredState};
use crate::time::Minutes;

type Taken = Step<StoredState>;

/// Rolls at +5 against 4 for an Orichalcum Daiklave.
const SOLAR: &str = "craft=3, occult=3, exalt=Solar, scale=1, resources=3";
const FAILURE: &str = "--00";
const TIE: &str = "-000";
const SUCCESS: &str = "0000";
const STYLE: &str = "++00";

fn planning(stats: &str, recipe: &str, options: &str) -> Table {
    Table::new(&Artifact, stats).crafting(recipe, &[], options)
}

fn daiklave() -> Table {
    planning(SOLAR, "Daiklave", "").started()
}

/// Rolls at +5 against 4, as for the Daiklave, with three successes to a phase.
fn mirror() -> Table {
    planning("craft=3, occult=3, exalt=Solar, scale=2, resources=4", "Speaking Mirror", "")
        .started()
}

fn workdays(days: i64) -> Cost {
    Cost::Downtime(Minutes::hours(12 * days))
}

fn calendar(days: i64) -> Cost {
    Cost::Calendar(Minutes::hours(24 * days))
}

fn project(table: &Table) -> Project {
    serde_json::from_value(table.state.clone()).unwrap()
}

fn ratings(table: &Table) -> Vec<u8> {
    project(table).flaws.present().map(|(_, flaw)| flaw.rating).collect()
}

fn offers(table: &Table, id: &str) -> bool {
    table.actions().iter().any(|action| action.id == id)
}

fn default_action(table: &Table) -> Option<String> {
    table.actions().into_iter().find(|action| action.role == Role::Default).map(|action| action.id)
}

fn lacks(table: &Table, id: &str) -> String {
    format!("{:?}", table.action(id).lacks)
}

fn set_stats(table: &mut Table, stats: &str) {
    table.scene.crafter.stats = edited(&BOOK.stat, &table.scene.crafter.stats, stats);
}

fn grant(table: &mut Table, names: &[&str]) {
    for name in names {
        let known = table.scene.catalogue.iter().find(|entry| entry.name == *name).cloned();
        let entry =
            known.unwrap_or_else(|| Entry::new(EntryKind::Material, name, Fields::default()));
        table.scene.crafter.stock.push(entry.times(1));
    }
}

/// Takes each `action:faces` in turn, and gives the last step.
fn play(table: &mut Table, steps: &[(&str, &str)]) -> Taken {
    let taken: Vec<_> = steps.iter().map(|(action, faces)| table.take(action, faces)).collect();
    taken.into_iter().next_back().unwrap()
}

fn answer(table: &mut Table, action: &str, form: &str) -> Taken {
    table.try_take(action, "", form).unwrap()
}

/// The bonus and the difficulty of a roll, which is then taken back.
fn terms_of(table: &mut Table, action: &str) -> (i64, i64) {
    let before = table.state.clone();
    let check = table.take(action, SUCCESS).checks.remove(0);
    table.state = before;
    (check.total(), check.target)
}

fn invented(step: &Taken, kind: EntryKind) -> Vec<Entry> {
    let entries = step.effects.iter().filter_map(|effect| match effect {
        Effect::Invent(entry) if entry.kind == kind => Some((**entry).clone()),
        _ => None,
    });
    entries.collect()
}

fn made(step: &Taken) -> Item {
    let item = step.effects.iter().find_map(|effect| match effect {
        Effect::Make(item, 1) => Some((**item).clone()),
        _ => None,
    });
    item.unwrap()
}

fn described(item: &Item) -> Vec<String> {
    Artifact.describe(item, Onlooker::Anyone, &Fields::default())
}

fn granted(table: &Table, recipe: &str, id: i64) -> Item {
    let face = Nature::of(&table.starter(EntryKind::Recipe, recipe));
    Item { id: Id(id), ..Item::new(face, Vec::new()) }
}

/// A flawless Daiklave design that calls for Frozen Lightning, with nothing yet in hand.
fn designed(exotic: &str) -> Table {
    let mut table = daiklave();
    play(&mut table, &[("experiment", SUCCESS), ("experiment", SUCCESS)]);
    answer(&mut table, "gm name exotic", &format!("name=Frozen Lightning, {exotic}"));
    table
}

fn ready_to_build() -> Table {
    let mut table = designed("tool=no");
    grant(&mut table, &["Orichalcum", "Frozen Lightning"]);
    table
}
