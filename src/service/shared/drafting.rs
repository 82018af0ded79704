//! Turns what a player asked for into the terms of a plan.

use crate::cards::{Error, Outcome};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::{FieldKind, Fields, find_field};
use crate::item::Item;
use crate::request::{Order, Ref};
use crate::rules::shared::RestBar;
use crate::rules::{Task, Terms};
use crate::service::shared::{Transaction, naming};
use crate::world::planner::{self, Draft, Planner};
use crate::world::{belongings, scene};
use crate::{limits, name, refuse, typed};

impl Planner {
    pub fn draft(&self, tx: &Transaction<'_>, order: &Order) -> Outcome<Draft> {
        let options = options(tx, order)?;
        let item = order.item.as_ref().map(|named| self.item(tx, named, order.task)).transpose()?;
        let subject = self.subject(tx, order, &options, item.as_ref())?;
        let model = tx
            .rulebook
            .option
            .iter()
            .filter(|field| field.kind == FieldKind::Recipe)
            .map(|field| options.text(&field.key))
            .find(|name| !name.is_empty());
        let model = model
            .map(|name| naming::entry(tx, EntryKind::Recipe, self.sight.visible(), name))
            .transpose()?;
        let quantity = order.quantity.unwrap_or(1);
        if !(1..=limits::ITEMS_AT_ONCE).contains(&quantity) {
            refuse!(
                "A quantity of {quantity} is out of range: use 1 to {}.",
                limits::ITEMS_AT_ONCE
            );
        }
        let note = name::checked_text(order.note.as_deref().unwrap_or_default())?;
        let terms = Terms {
            task: order.task,
            subject,
            quantity,
            options,
            model,
            note,
            house: tx.house.clone(),
            ..Terms::default()
        };
        let (materials, items) =
            self.without_items(tx, order.materials.as_deref().unwrap_or_default())?;
        let named = self.supplies.read(&tx.dialogue, &materials)?;
        let draft =
            self.draft_terms(tx, terms, item, &named, &[&order.items[..], &items].concat())?;
        if !items.is_empty() && !items.iter().any(|item| draft.scene.terms.items.contains(item)) {
            refuse!(
                "{} has no place for the item that you named in materials. Leave it out.",
                draft.name()
            );
        }
        Ok(draft)
    }

    /// Typed materials, less the made items among them, and those items.
    fn without_items(&self, tx: &Transaction<'_>, typed: &str) -> Outcome<(String, Vec<Id>)> {
        let (mut materials, mut items) = (Vec::new(), Vec::new());
        for piece in typed::pieces(typed).unwrap_or_default() {
            let name =
                typed::counted(&piece).map(|it| it.name).ok().filter(|it| !self.supplies.has(it));
            match name
                .map(|name| Ok::<_, Error>(self.spare_items(tx)?.called(&name)))
                .transpose()?
                .flatten()
            {
                Some(ids) => items.extend(ids),
                None => materials.push(piece),
            }
        }
        Ok((if items.is_empty() { typed.to_owned() } else { materials.join(", ") }, items))
    }

    fn subject(
        &self,
        tx: &Transaction<'_>,
        order: &Order,
        options: &Fields,
        item: Option<&Item>,
    ) -> Outcome<Entry> {
        let kind =
            if order.task == Task::Enchant { EntryKind::Enchantment } else { EntryKind::Recipe };
        let invention = |name: &str| {
            Entry::new(kind, name, Fields::default().or_defaults(tx.rulebook.fields_of(kind)))
        };
        let visible = self.sight.visible();
        match (order.task, &order.subject, item) {
            (Task::Repair | Task::Identify, _, Some(item)) => Ok(item.face.recipe.clone()),
            (Task::Learn, Some(Ref::Typed(typed)), _) => Ok(invention(&name::checked(typed)?)),
            (Task::Learn, ..) => Ok(invention("")),
            (_, Some(Ref::Row(id)), _) if tx.store.is_visible(*id, visible)? => {
                Ok(tx.store.entry(*id)?)
            }
            (_, Some(Ref::Typed(typed)), _)
                if scene::procedure(tx, order.task)?.invents(options, item) =>
            {
                match naming::entry_called(tx, kind, visible, typed)? {
                    Some(entry) => Ok(entry),
                    None => Ok(invention(&name::checked(typed)?)),
                }
            }
            (_, Some(Ref::Typed(typed)), _) => naming::entry(tx, kind, visible, typed),
            _ => refuse!(
                "That {} is no longer in the catalogue. /recipes lists what is.",
                kind.word()
            ),
        }
    }

    fn item(&self, tx: &Transaction<'_>, named: &Ref, task: Task) -> Outcome<Item> {
        let targets = planner::targets(tx, self.crafter.id, task == Task::Enchant)?;
        let mut ids = match named {
            Ref::Typed(typed) => {
                let what = format!("item of {}'s", self.crafter.name);
                tx.find_held(self.sight.visible(), typed, &what, targets, |(label, _)| label)?.1
            }
            Ref::Row(id) if targets.iter().any(|(_, ids)| ids.contains(id)) => vec![*id],
            Ref::Row(_) => refuse!(
                "{} no longer has that item. /inventory lists what they have.",
                self.crafter.name
            ),
        };
        ids.sort_by_key(|id| RestBar::last_day_for(&self.crafter, *id));
        let id = belongings::free_items(tx, self.crafter.id, &ids, 1, Some(task))?[0];
        match tx.store.find::<Item>(id)? {
            Some(item) => Ok(item),
            None => Ok(planner::draft_item(tx, &tx.store.get(id)?)?),
        }
    }
}

fn options(tx: &Transaction<'_>, order: &Order) -> Outcome<Fields> {
    let declared = &tx.rulebook.option;
    let mut options = Fields::default();
    if let (Task::Learn, Some(Ref::Typed(typed))) = (order.task, &order.subject) {
        for word in typed.split([' ', ',']) {
            for field in declared
                .iter()
                .filter(|field| field.kind == FieldKind::Choice && field.key != "style")
            {
                field
                    .exact_option(word)
                    .into_iter()
                    .for_each(|option| options.set(&field.key, option.as_str()));
            }
        }
    }
    options = tx
        .reader()
        .edits(declared, order.options.as_deref().unwrap_or_default())?
        .applied_to(options);
    let style = order.style.iter().map(|style| ("style", style));
    for (key, text) in style.chain(order.chosen.iter().map(|(key, text)| (key.as_str(), text))) {
        let Some(field) = find_field(declared, key) else {
            refuse!("The {} rules have no {key} to choose. Leave it out.", tx.rulebook.name);
        };
        match tx.reader().answer(field, text)? {
            Some(value) => options.set(&field.key, value),
            None => options.remove(&field.key),
        }
    }
    Ok(options.or_defaults(declared))
}
