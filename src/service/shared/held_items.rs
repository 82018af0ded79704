//! Finds and changes an item on a GM's word.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::{Field, FieldKind, Fields, changes_between};
use crate::item::{Inscription, Item};
use crate::refuse;
use crate::rules::{Fact, Onlooker};
use crate::service::shared::{AsGm, Transaction, acting, notices};
use crate::store::{Character, Visible};
use crate::world::{Sight, belongings, scene};

pub const MOST_DAMAGE: i64 = 1000;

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

pub fn get(tx: &Transaction<'_>, item: Id) -> Outcome<(Character, Item)> {
    match tx.store.find::<Item>(item)? {
        Some(item @ Item { owner: Some(holder), .. }) => Ok((tx.store.get(holder)?, item)),
        _ => refuse!("Nobody holds that item now."),
    }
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
        Field::new("given name", FieldKind::Text, "What its maker has called it."),
        Field::new("inscription", FieldKind::Text, "Its maker's description."),
        Field::new("image", FieldKind::Text, "A link to its picture."),
    ];
    common.into_iter().chain(tx.rulebook.item.clone()).collect()
}

pub fn as_fields(item: &Item) -> Fields {
    let enchantments: Vec<_> = item.enchantments.iter().map(|laid| laid.name.clone()).collect();
    let fields = Fields::default()
        .with("name", item.face.name.as_str())
        .with("value", item.face.value)
        .with("damage", item.damage);
    let fields = fields
        .with("ruined", item.ruined)
        .with("enchantments", enchantments)
        .with("cursed", item.curse.is_some());
    let Inscription { name, description, image } = item.inscription.clone().unwrap_or_default();
    let fields =
        fields.with("given name", name).with("inscription", description).with("image", image);
    fields.with("false face", item.truth.is_some()).or(&item.face.fields)
}

/// The holder's history has the change only as far as they could notice it.
pub fn commit(tx: &mut AsGm<'_, '_>, holder: &Character, old: &Item, item: &Item) -> Outcome {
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
    let changed = changes_between(&declared(tx), &as_fields(old), &as_fields(item));
    changed.iter().for_each(|change| tx.say(Fact::for_gm(change)));
    let mut view = cards::gm::item::card(&tx.gm_viewer(), &tx.entry.story.title, item.id, changed)?;
    if item.damage > old.damage || (item.ruined && !old.ruined) {
        let holder = std::slice::from_ref(holder);
        notices::tell_owners(tx, &mut view, holder, "Something that {} holds has been damaged.")?;
    }
    Ok(view)
}
