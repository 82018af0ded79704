//! A curse on its way from the inbox onto an item.

use crate::catalogue::Id;
use crate::item::{Curse, Item};
use crate::refuse;
use crate::rules::Fact;
use crate::store::{Business, InboxEntry, Topic};
use crate::world::belongings::curse_lines;
use crate::world::{Result, World, knowledge};

/// A curse's inbox entry, taken apart.
pub struct Design {
    pub item: Item,
    pub draft: Option<Curse>,
    pub objection: String,
    pub secretly: bool,
}

impl Design {
    pub fn of(world: &World<'_>, inbox_entry: &InboxEntry) -> Result<Self> {
        let Business::Curse { item, draft, objection, secretly } = inbox_entry.business.clone()
        else {
            refuse!("That is not about a curse.")
        };
        Ok(Self { item: world.store.get(item)?, draft, objection, secretly })
    }

    pub fn into_inbox_entry(self, inbox_entry: InboxEntry) -> InboxEntry {
        let Self { item, draft, objection, secretly } = self;
        InboxEntry {
            business: Business::Curse { item: item.id, draft, objection, secretly },
            ..inbox_entry
        }
    }

    pub fn finished(&self) -> Option<&Curse> {
        self.draft.as_ref().filter(|draft| {
            [&draft.benefit, &draft.drawback, &draft.trigger].iter().all(|part| !part.is_empty())
        })
    }
}

pub fn lay(world: &mut World<'_>, item: Item, curse: Curse, told: Option<Id>) -> Result<()> {
    curse_lines(&curse).into_iter().for_each(|line| world.say(Fact::for_crafter(line)));
    knowledge::lapse(world, Topic::Curse, item.id)?;
    if told.is_some() {
        knowledge::teach(world, told, Topic::Curse, item.id)?;
    }
    world.save(&Item { curse: Some(curse), ..item })
}
