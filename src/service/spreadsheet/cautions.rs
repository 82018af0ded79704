//! What an import would overwrite or make free that a GM is most likely to regret.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::Import;
use crate::cards::Outcome;
use crate::cards::gm::import::Caution;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::{Fields, Value};
use crate::money::Coins;
use crate::name;
use crate::rules::{Scene, Task, Terms};
use crate::service::shared::Transaction;
use crate::store::Visible;

/// A material's kind, replaced by one that means something else.
pub struct LostKind {
    material: String,
    before: String,
    after: String,
}

/// Looks over an entry that the file writes in place of `old`.
pub fn raise(import: &mut Import<'_, '_>, old: Option<&Entry>, new: &Entry) {
    let (tx, in_play) = (&*import.tx, old.filter(|old| !old.removed));
    import.report.caution(Caution::FreeToMake, made_free(tx, in_play, new));
    import.report.caution(Caution::NoPrice, priced_at_nothing(in_play, new));
    // A removed material counts too, since characters may still hold some.
    if let Some(old) = old.filter(|old| old.kind == EntryKind::Material) {
        import.report.caution(Caution::Secret, lost_secret(tx, old, new));
        let [before, after] = [old, new].map(|entry| entry.fields.text("kind").to_owned());
        if !before.is_empty() && !name::same(&before, &after) {
            import.lost_kinds.push(LostKind { material: new.name.clone(), before, after });
        }
    }
}

/// Comes after the file's own recipes are in, and lists first the kinds that most recipes call for.
pub fn raise_lost_kinds(import: &mut Import<'_, '_>) -> Outcome<()> {
    if import.lost_kinds.is_empty() {
        return Ok(());
    }
    let callers = callers_by_slot(import.tx)?;
    // A slot takes a material by its name too.
    let calls = |lost: &LostKind| {
        callers.get(&name::key(&lost.before)).filter(|_| !name::same(&lost.before, &lost.material))
    };
    import.lost_kinds.sort_by_cached_key(|lost| Reverse(calls(lost)));
    for lost in &import.lost_kinds {
        let LostKind { material, before, after } = lost;
        let after = if after.is_empty() { "none" } else { after };
        let effect = calls(lost).map(|calls| {
            format!(", so it no longer serves as {before} in {}.", name::counted(*calls, "recipe"))
        });
        let line = format!("{material}: {before} → {after}{}", effect.unwrap_or_default());
        import.report.caution(Caution::Kind, Some(line));
    }
    Ok(())
}

fn lost_secret(tx: &Transaction<'_>, old: &Entry, new: &Entry) -> Option<String> {
    let [before, after] = [old, new].map(|entry| entry.times(1).secret(&tx.rulebook.material));
    let fate = match after {
        _ if before.is_none() || before == after => return None,
        Some(_) => "gets another secret, which players must discover again",
        None => "loses its secret, and players see whatever that hid",
    };
    Some(format!("{} {fate}.", new.name))
}

/// How many recipes, those of enchantments included, call for each name or kind.
fn callers_by_slot(tx: &Transaction<'_>) -> Outcome<HashMap<String, i64>> {
    let mut callers = HashMap::new();
    for kind in [EntryKind::Recipe, EntryKind::Enchantment] {
        for entry in tx.store.catalogue(kind, Visible::ToGm)? {
            let slots = entry.fields.iter().flat_map(|(_, value)| match value {
                Value::Amounts(slots) => slots.as_slice(),
                _ => &[],
            });
            for slot in slots.map(|(_, slot)| name::key(slot)).collect::<HashSet<_>>() {
                *callers.entry(slot).or_default() += 1;
            }
        }
    }
    Ok(callers)
}

fn made_free(tx: &Transaction<'_>, old: Option<&Entry>, new: &Entry) -> Option<String> {
    let was_as_free = |old: &Entry| old.price() >= new.price() && is_free_to_make(tx, old);
    (new.kind == EntryKind::Recipe && is_free_to_make(tx, new) && !old.is_some_and(was_as_free))
        .then(|| {
            let worth = (new.price() > Coins::NONE).then(|| format!(", worth {},", new.price()));
            format!("{}{} takes no materials and no coins.", new.name, worth.unwrap_or_default())
        })
}

/// By the ruleset's own plan, for a crafter who has nothing and chooses nothing.
fn is_free_to_make(tx: &Transaction<'_>, recipe: &Entry) -> bool {
    let terms = Terms {
        subject: recipe.clone(),
        quantity: 1,
        options: Fields::default().or_defaults(&tx.rulebook.option),
        house: tx.house.clone(),
        ..Terms::default()
    };
    tx.rules.procedure(Task::Craft).is_some_and(|craft| {
        craft.needs(&terms).slots.is_empty()
            && (craft.plan(&Scene { terms, ..Scene::default() }))
                .is_ok_and(|plan| plan.coins == Coins::NONE && plan.later.is_empty())
    })
}

fn priced_at_nothing(old: Option<&Entry>, new: &Entry) -> Option<String> {
    let is_given_away = |entry: &Entry| entry.is_for_sale() && entry.price() == Coins::NONE;
    let dearer = old.map(Entry::price).filter(|price| *price > Coins::NONE);
    match (new.kind, dearer) {
        (EntryKind::Material, _) if is_given_away(new) && !old.is_some_and(is_given_away) => {
            Some(format!("{} is for sale, and anyone can /buy any amount for nothing.", new.name))
        }
        (EntryKind::Enchantment, Some(price)) if new.price() == Coins::NONE => {
            Some(format!("{} costs no coins to lay, where it cost {price}.", new.name))
        }
        _ => None,
    }
}
