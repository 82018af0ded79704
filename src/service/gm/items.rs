//! Damaging and correcting an item.

use crate::cards::{Outcome, View};
use crate::catalogue::EntryKind;
use crate::fields::{Field, FieldKind, Fields, Reader, differences, shown};
use crate::item::Item;
use crate::rules::{Fact, Onlooker};
use crate::service::looking::inspect;
use crate::service::shared::{AsGm, Transaction, acting, naming, notices};
use crate::store::{Character, Topic, Visible};
use crate::world::{Sight, belongings, knowledge, scene};
use crate::{name, refuse};

const MOST_DAMAGE: i64 = 1000;

/// The oldest of the holder's items that go by this handle in a GM's eyes.
pub fn find(tx: &Transaction<'_>, character: &str, item: &str) -> Outcome<(Character, Item)> {
    let holder = acting::anyone(tx, character)?;
    let stacks = belongings::stacks(tx, holder.id, &Sight::of_gm(tx))?;
    let stack = tx.find_held(
        Visible::ToGm,
        item,
        &format!("item of {}'s", holder.name),
        stacks,
        |stack| &stack.handle,
    )?;
    Ok((holder, tx.store.get(stack.ids[0])?))
}

pub fn damage(
    tx: &mut AsGm<'_, '_>,
    character: &str,
    item: &str,
    amount: i64,
    ruined: Option<bool>,
) -> Outcome {
    let (holder, old) = find(tx, character, item)?;
    let damage = old.damage.saturating_add(amount);
    if !(0..=MOST_DAMAGE).contains(&damage) {
        refuse!(
            "{} has {} damage, and it must stay from 0 to {MOST_DAMAGE}. A positive amount damages; a negative one mends.",
            old.face.name,
            old.damage
        );
    }
    let item = Item { damage, ruined: ruined.unwrap_or(old.ruined), ..old.clone() };
    if item == old {
        refuse!("That changes nothing. Give an amount other than 0, or set ruined.");
    }
    let harms = amount > 0 || (item.ruined && !old.ruined);
    tx.set_title(format!(
        "{}'s {} is {}",
        holder.name,
        item.face.name,
        if harms { "damaged" } else { "mended" }
    ));
    commit(tx, &holder, &old, &item)
}

/// What `/gm item` can set: the ruleset's own fields, and those that every item has.
pub fn declared(tx: &Transaction<'_>) -> Vec<Field> {
    let common = [
        Field::new("name", FieldKind::Text, "What it is called."),
        Field::new("value", FieldKind::Coins, "What it is worth."),
        Field {
            max: Some(MOST_DAMAGE),
            ..Field::new("damage", FieldKind::Number, "The size of its penalty.")
        },
        Field::new("ruined", FieldKind::Flag, "Shattered or destroyed."),
        Field::new("enchantments", FieldKind::List, "All that are laid on it."),
        Field::new("cursed", FieldKind::Flag, "no lifts its curse."),
        Field::new("false face", FieldKind::Flag, "no ends its disguise or forgery."),
    ];
    common.into_iter().chain(tx.rulebook.item.clone()).collect()
}

fn as_fields(item: &Item) -> Fields {
    let enchantments: Vec<_> = item.enchantments.iter().map(|laid| laid.name.clone()).collect();
    let fields = Fields::default()
        .with("name", item.face.name.as_str())
        .with("value", item.face.value)
        .with("damage", item.damage);
    let fields = fields
        .with("ruined", item.ruined)
        .with("enchantments", enchantments)
        .with("cursed", item.curse.is_some());
    fields.with("false face", item.truth.is_some()).or(&item.face.fields)
}

pub fn correct(tx: &mut AsGm<'_, '_>, character: &str, item: &str, stats: Option<&str>) -> Outcome {
    let (holder, old) = find(tx, character, item)?;
    let comma_names = tx.comma_names(Visible::ToGm)?;
    let reader = Reader { comma_names: Some(&comma_names), ..tx.reader() };
    let edits = reader.edits(&declared(tx), stats.unwrap_or_default())?;
    let wanted = edits.applied_to(as_fields(&old));
    if (wanted.flag("cursed") && old.curse.is_none())
        || (wanted.flag("false face") && old.truth.is_none())
    {
        refuse!("cursed and false face can only be turned off here. /gm curse lays a curse.");
    }
    let mut item = old.clone();
    if !wanted.flag("false face") {
        item.face = item.truth.take().unwrap_or(item.face);
    }
    let wanted = edits.applied_to(as_fields(&item));
    (item.face.name, item.face.value) =
        (name::checked(wanted.text("name"))?, wanted.coins("value"));
    (item.damage, item.ruined) = (wanted.number("damage"), wanted.flag("ruined"));
    for field in &tx.rulebook.item {
        match wanted.get(&field.key) {
            Some(value) => item.face.fields.set(&field.key, value.clone()),
            None => item.face.fields.remove(&field.key),
        }
    }
    item.enchantments.retain(|laid| wanted.lists("enchantments", &laid.name));
    for typed in wanted.list("enchantments") {
        if !item.enchantments.iter().any(|laid| name::same(&laid.name, typed)) {
            let enchantment = naming::entry(tx, EntryKind::Enchantment, Visible::ToGm, typed)?;
            item.enchantments.extend((!item.has_enchantment(&enchantment)).then_some(enchantment));
        }
    }
    if !wanted.flag("cursed") && item.curse.take().is_some() {
        knowledge::lapse(tx, Topic::Curse, item.id)?;
    }
    let mut view = if item == old {
        card(tx, &item, &format!("{}'s {}", holder.name, item.face.name))?
    } else {
        tx.rules.check_item(&item)?;
        tx.set_title(format!("A GM corrects {}'s {}", holder.name, old.face.name));
        commit(tx, &holder, &old, &item)?
    };
    let (declared, fields) = (declared(tx), as_fields(&item));
    let settable: Vec<_> = shown(&declared, &fields).map(|(_, line)| line).collect();
    view.section("Stats that /gm item can set", vec![settable.join("; ")]);
    Ok(view)
}

/// The holder's history has the change only as far as they could notice it.
fn commit(tx: &mut Transaction<'_>, holder: &Character, old: &Item, item: &Item) -> Outcome {
    let (sight, crafter) = (Sight::of(tx, Some(holder.id))?, scene::crafter(tx, holder.id)?);
    let looks = |item: &Item| {
        (
            item.face.name.clone(),
            belongings::properties(tx, &sight.item(item.clone()), Onlooker::Character(&crafter)),
        )
    };
    let (before, after) = (looks(old), looks(item));
    tx.entry.gm_only = before == after;
    tx.save(item)?;
    tx.say_to(holder.id, format!("{} is now: {}", after.0, belongings::in_one_line(&after.1)));
    let changed = differences(&declared(tx), &as_fields(old), &as_fields(item));
    changed.iter().for_each(|change| tx.say(Fact::for_gm(change)));
    let mut view = card(tx, item, &tx.entry.story.title)?;
    view.section("Changed", changed);
    if item.damage > old.damage || (item.ruined && !old.ruined) {
        let holder = std::slice::from_ref(holder);
        notices::tell_owners(tx, &mut view, holder, "Something that {} holds has been damaged.")?;
    }
    Ok(view)
}

fn card(tx: &Transaction<'_>, item: &Item, title: &str) -> Outcome {
    let mut view = View::new(title);
    view.lines(belongings::properties(tx, item, Onlooker::Gm));
    view.section("Its secret is known to", inspect::knowers(tx, item.id)?);
    Ok(view)
}
