//! Stock and items, as far as the viewer can make them out.

use std::collections::BTreeSet;

use crate::catalogue::{Id, Ingredient};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::rules::Onlooker;
use crate::store::Topic;
use crate::world::belongings::{self, Stack};
use crate::world::knowledge::IDENTITY;
use crate::world::viewer::Viewer;
use crate::world::{Result, appraisal, goods};

/// An item, to someone who need not be holding it.
pub struct SeenItem {
    pub properties: Vec<String>,
    pub image: Option<String>,
}

pub struct SeenStock {
    pub id: Id,
    pub name: String,
    pub quantity: i64,
    pub is_kit: bool,
    /// How many are not of the kit.
    pub spare: i64,
}

impl Viewer<'_> {
    pub fn stock(&self, character: Id) -> Result<Vec<SeenStock>> {
        self.require_privy_to(character)?;
        let seen = |belongings::Held { entry, quantity, kit }| SeenStock {
            id: entry.id,
            name: entry.name,
            quantity: quantity + kit,
            is_kit: kit > 0,
            spare: quantity,
        };
        Ok(belongings::stock(self.world, character)?.into_iter().map(seen).collect())
    }

    pub fn tokens(&self, character: Id) -> Result<Vec<(String, i64)>> {
        self.require_privy_to(character)?;
        belongings::tokens(self.world, character)
    }

    pub fn stacks(&self, character: Id) -> Result<Vec<Stack>> {
        self.require_privy_to(character)?;
        belongings::stacks(self.world, character, &self.sight)
    }

    pub fn makers(&self, stack: &Stack) -> Result<BTreeSet<String>> {
        let mut makers = BTreeSet::new();
        for id in &stack.ids {
            let maker = self.world.store.get::<Item>(*id)?.maker;
            makers.extend(maker.map(|maker| self.name_of(maker)).transpose()?);
        }
        Ok(makers)
    }

    /// An item's name and properties, to someone who is not holding it.
    pub fn item(&self, id: Id) -> Result<(String, Vec<String>)> {
        let item = self.sight.item(self.world.store.get(id)?);
        let onlooker = if self.is_gm() { Onlooker::Gm } else { Onlooker::Anyone };
        let properties = belongings::properties(self.world, &item, onlooker);
        Ok((item.face.name, properties))
    }

    pub fn is_unidentified(&self, id: Id) -> Result<bool> {
        Ok(self.sight.item(self.world.store.get(id)?).is_unidentified())
    }

    pub fn seen_item(&self, id: Id) -> Result<SeenItem> {
        Ok(SeenItem {
            properties: self.item(id)?.1,
            image: self.sight.item(self.world.store.get(id)?).image(),
        })
    }

    /// Whether the viewer knows any secret of an item, which need not be their own.
    pub fn is_told_of(&self, id: Id) -> Result<bool> {
        let Some(item) = self.world.store.find::<Item>(id)? else { return Ok(false) };
        Ok([Topic::Curse, Topic::Truth].into_iter().any(|topic| self.sight.knows(topic, id))
            || self.sight.knows_part(id, IDENTITY)
            || self.sight.item(item).materials.iter().any(Ingredient::has_secret))
    }

    /// For the whole channel, a hidden recipe stays nameless.
    pub fn in_words(&self, goods: &[Good]) -> Result<String> {
        let words = if self.is_everyone() { goods::in_public_words } else { goods::in_words };
        words(self.world, goods)
    }

    /// What goods would fetch, with anything that the seller should hear first.
    pub fn appraise(&self, seller: Id, goods: &[Good]) -> Result<(Coins, Vec<String>)> {
        self.require_privy_to(seller)?;
        appraisal::appraise(self.world, &self.world.store.get(seller)?, goods)
    }
}
