//! What the shop's stock, the sites and the offers must satisfy.

use anyhow::Result;

use super::tables::Archived;
use super::values;
use super::vetting::{Vetter, damaged, require};
use crate::catalogue::EntryKind;
use crate::good::{Good, Offer};
use crate::limits;
use crate::rules::gathering::{self, SiteRule};
use crate::store::{Commission, Deal, Listing, OfferStage, PostedOffer, Site, Ware};

impl Archived for Ware {
    const SINCE: u64 = 2;

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, entry, price, pays, stock, sold, restock, stocked, removed: _ } = self;
        vetter.id(*id)?;
        vetter.exists::<Listing>(*entry)?;
        price
            .iter()
            .chain(pays)
            .try_for_each(|it| values::number("a price", it.0, 0..=limits::COINS))?;
        stock
            .iter()
            .chain([sold])
            .try_for_each(|it| values::number("a stock", *it, 0..=limits::QUANTITY))?;
        values::number("restock", restock.unwrap_or(1), 1..=limits::DAYS)?;
        values::amount("stocked", stocked.0)
    }
}

impl Archived for Site {
    const SINCE: u64 = 2;

    /// One that was bound to a channel is closed, or it could now be reached from anywhere.
    fn detached(mut self) -> Self {
        if self.channel.take().is_some() {
            self.fields.set("open", false);
        }
        self
    }

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, name, fields, finds, channel: _, creature: _, hunters, tries, removed: _ } =
            self;
        vetter.id(*id)?;
        values::name(name)?;
        values::fields(fields, &gathering::FIELDS)?;
        SiteRule::of(vetter.rules, fields).map_err(damaged)?;
        gathering::check_table(vetter.rulebook, finds).map_err(damaged)?;
        finds.iter().try_for_each(|find| vetter.exists::<Listing>(find.entry))?;
        hunters.iter().try_for_each(|hunter| vetter.character(*hunter))?;
        values::number("tries", *tries, 0..=limits::QUANTITY)
    }
}

impl Archived for PostedOffer {
    const SINCE: u64 = 2;

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, sender, receiver, deal, stage, wants_out } = self;
        vetter.id(*id)?;
        [Some(*sender), *receiver, *wants_out]
            .into_iter()
            .try_for_each(|it| vetter.character(it))?;
        require(receiver.is_some() || *stage != OfferStage::Accepted, "nobody has accepted it")?;
        match deal {
            Deal::Trade(Offer { from, to, gives, asks, described: _, picked: _, id: _ }) => {
                require((from, Some(*to)) == (sender, *receiver), "its sides disagree")?;
                values::text(asks.as_deref().unwrap_or_default())?;
                vetter.goods(gives)
            }
            Deal::Commission(Commission { recipe, price, in_purse: _, materials }) => {
                vetter.listed(*recipe, EntryKind::Recipe)?;
                values::number("a price", price.0, 0..=limits::COINS)?;
                require(
                    materials.iter().all(|it| matches!(it, Good::Material(..))),
                    "it holds more than materials",
                )?;
                vetter.goods(materials)
            }
        }
    }
}

impl Vetter<'_> {
    /// An item among them may have been undone since, which whatever moves it finds out.
    pub fn goods(&self, goods: &[Good]) -> Result<()> {
        goods.iter().try_for_each(|good| {
            values::amount("an amount", good.count().unwrap_or_default())?;
            match good {
                Good::Material(id, _) => self.listed(*id, EntryKind::Material),
                Good::Lore(id) => self.exists::<Listing>(*id),
                Good::Token(token, _) => values::text(token),
                Good::Coins(_) | Good::Item(_) => Ok(()),
                Good::NewItems(..) | Good::Downtime(_) => {
                    Err(damaged("it lists what nobody can hand over"))
                }
            }
        })
    }
}
