//! `/gm item`: shows an item with its secrets, after any correction.

use crate::cards::{self, Outcome};
use crate::catalogue::{EntryKind, Id};
use crate::fields::Reader;
use crate::item::{Inscription, Item};
use crate::service::shared::{AsGm, held_items, naming};
use crate::store::{Character, Topic, Visible};
use crate::world::knowledge;
use crate::{name, refuse};

pub fn correct(tx: &mut AsGm<'_, '_>, character: &str, item: &str, stats: Option<&str>) -> Outcome {
    let (holder, item) = held_items::find(tx, character, item)?;
    change(tx, &holder, item, stats)
}

pub fn correct_held(tx: &mut AsGm<'_, '_>, item: Id) -> Outcome {
    let (holder, item) = held_items::get(tx, item)?;
    change(tx, &holder, item, None)
}

fn change(tx: &mut AsGm<'_, '_>, holder: &Character, old: Item, stats: Option<&str>) -> Outcome {
    let comma_names = tx.comma_names(Visible::ToGm)?;
    let reader = Reader { comma_names: Some(&comma_names), ..tx.reader() };
    let edits = tx.edits(reader, &held_items::declared(tx), stats)?;
    let wanted = edits.applied_to(held_items::as_fields(&old));
    if (wanted.flag("cursed") && old.curse.is_none())
        || (wanted.flag("false face") && old.truth.is_none())
    {
        refuse!("cursed and false face can only be turned off here. /gm curse lays a curse.");
    }
    let mut item = old.clone();
    if !wanted.flag("false face") {
        item.face = item.truth.take().unwrap_or(item.face);
    }
    let wanted = edits.applied_to(held_items::as_fields(&item));
    (item.face.name, item.face.value) =
        (name::checked(wanted.text("name"))?, wanted.coins("value"));
    (item.damage, item.ruined) = (wanted.number("damage"), wanted.flag("ruined"));
    item.inscription = Inscription::read(
        wanted.text("given name"),
        wanted.text("inscription"),
        wanted.text("image"),
    )?;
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
        let title = format!("{}'s {}", holder.name, item.face.name);
        cards::gm::item::card(&tx.gm_viewer(), &title, item.id, Vec::new())?
    } else {
        tx.rules.check_item(&item)?;
        tx.set_title(format!("A GM corrects {}'s {}", holder.name, old.face.name));
        held_items::commit(tx, holder, &old, &item)?
    };
    let (declared, fields) = (held_items::declared(tx), held_items::as_fields(&item));
    cards::gm::item::add_editor(&mut view, tx.proof(), item.id, (&declared, &fields), tx.focus());
    Ok(view)
}
