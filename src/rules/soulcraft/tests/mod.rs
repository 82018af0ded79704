//! Soulcraft's tests, and the tables that they share.

mod crafting;
mod enchanting;
mod odds;
mod repairing;

use super::{BOOK, Soulcraft};
use crate::catalogue::{EntryKind, Id};
use crate::item::{Item, Nature};
use crate::rules::testing::{Table, edited};
use crate::rules::{Audience, Effect, Onlooker, Ruleset, Step, StoredState, Task};

const SMITH: &str = "trait=2, sb=2, casting=3, Smith's Tools";

type Taken = Step<StoredState>;

fn sword_of(metal: &str) -> Table {
    Table::new(&Soulcraft, SMITH).crafting("Longsword", &[(2, metal)], "")
}

/// Gives the project's first material these fields, and a secret.
fn with_secret(mut table: Table, fields: &str) -> Table {
    let held = &mut table.scene.terms.materials[0];
    held.fields = edited(&BOOK.material, &held.fields, fields).with("secret", "marker");
    table
}

/// Turns from crafting to another task, on a finished item of that recipe and those materials.
fn holding(mut table: Table, task: Task) -> Table {
    let terms = &mut table.scene.terms;
    let item = Item::new(Nature::of(&terms.subject), std::mem::take(&mut terms.materials));
    table.scene.item = Some(Item { id: Id(500), owner: Some(table.scene.crafter.id), ..item });
    terms.task = task;
    table
}

fn item(table: &mut Table) -> &mut Item {
    table.scene.item.as_mut().unwrap()
}

fn made(step: &Taken) -> &Item {
    let made = step.effects.iter().find_map(|effect| match effect {
        Effect::Make(item, 1) => Some(item),
        _ => None,
    });
    made.unwrap()
}

fn reads(item: &Item, phrase: &str) -> bool {
    let phrases = Soulcraft.describe(item, Onlooker::Gm, &Default::default());
    phrases.iter().any(|each| each.contains(phrase))
}

fn ending(step: &Taken) -> &'static str {
    step.ending.as_ref().map_or("", |ending| ending.label)
}

/// The words of a step that a player can read.
fn seen(step: &Taken) -> Vec<String> {
    let facts = step.facts.iter().filter(|fact| fact.audience != Audience::Gm);
    let verdicts = step.checks.iter().map(|check| check.verdict.clone());
    facts.map(|fact| fact.text.clone()).chain(verdicts).chain([ending(step).to_owned()]).collect()
}

#[test]
fn every_starter_is_valid_and_every_recipe_can_be_made_from_the_shop() {
    let house = Table::new(&Soulcraft, SMITH).scene.terms.house;
    assert_eq!(Soulcraft.check_house(&house), Ok(()));
    for entry in &BOOK.starters {
        assert_eq!(Soulcraft.check_entry(entry, &house), Ok(()));
        assert_eq!(entry.fields.text("secret"), "");
    }
    let shop = || BOOK.starters.iter().filter(|entry| entry.is_for_sale());
    for recipe in BOOK.starters.iter().filter(|entry| entry.kind == EntryKind::Recipe) {
        let first_of = |kind: &str| shop().find(|entry| entry.fields.text("kind") == kind).unwrap();
        let slots = recipe.fields.amounts("materials").iter();
        let materials: Vec<_> =
            slots.map(|(count, kind)| (*count, &*first_of(kind).name)).collect();
        let mut table = Table::new(&Soulcraft, "trait=30").crafting(&recipe.name, &materials, "");
        table.scene.crafter.stock = shop().map(|entry| entry.times(1)).collect();
        table.scene.crafter.taught.insert(table.scene.terms.subject.id);
        let mut table = table.started();
        let last = (0..16).map(|_| table.take("test", "19")).find(|step| step.ending.is_some());
        assert_eq!(made(&last.unwrap()).face, Nature::of(&table.scene.terms.subject));
    }
}

#[test]
fn fields_that_contradict_each_other_are_refused() {
    let table = Table::new(&Soulcraft, SMITH);
    let house = &table.scene.terms.house;
    for (kind, name, fields) in [
        (EntryKind::Material, "Steel", "suits=armour, unsuitable=armor"),
        (EntryKind::Enchantment, "Glow", "variants=green"),
    ] {
        let mut entry = table.starter(kind, name);
        entry.fields = edited(BOOK.fields_of(kind), &entry.fields, fields);
        assert!(Soulcraft.check_entry(&entry, house).is_err());
    }
    let crowded = edited(&BOOK.house, house, "tool tier 2=a, b, c, d, e, f");
    assert!(Soulcraft.check_house(&crowded).unwrap_err().0.contains("tool tier 2"));
}
