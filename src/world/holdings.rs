//! Coins, downtime, stock and tallies: all of which a character holds a number.

use super::{Result, World, downtime};
use crate::catalogue::Id;
use crate::money::Coins;
use crate::store::{Asset, Character, Move};
use crate::time::Minutes;
use crate::{limits, name, refuse};

const MOST_HELD: i64 = 100 * limits::COINS;

impl World<'_> {
    /// Where gold is kept elsewhere, every purse is taken to be deep enough.
    pub fn purse(&self, character: Id) -> Result<Coins> {
        Ok(Coins(if self.campaign.purse {
            self.store.holding(character, &Asset::Coins)?
        } else {
            i64::MAX
        }))
    }

    /// Adds to a holding, or takes from it. It refuses to go below nothing.
    pub fn shift(&mut self, character: Id, asset: Asset, amount: i64) -> Result<()> {
        self.shift_with(self.campaign.purse, character, asset, amount)
    }

    /// Pays out coins that were set aside while the purse was on or, without `purse`, while it was off.
    pub fn pay_out(&mut self, purse: bool, character: Id, coins: Coins) -> Result<()> {
        self.shift_with(purse, character, Asset::Coins, coins.0)
    }

    fn shift_with(&mut self, purse: bool, character: Id, asset: Asset, amount: i64) -> Result<()> {
        match asset {
            Asset::Coins if amount.abs() > MOST_HELD => refuse!(
                "That comes to more than {}, which is the most that a purse holds. Move less at a time.",
                Coins(MOST_HELD)
            ),
            Asset::Coins if !purse => {
                let sum = self.coins_elsewhere.entry(character).or_default();
                *sum = sum.plus(Coins(amount));
                return Ok(());
            }
            Asset::Downtime => downtime::catch_up(self, character)?,
            _ => {}
        }
        self.involve(character);
        self.record_move(character, asset, amount, false)
    }

    pub fn record_move(
        &mut self,
        character: Id,
        asset: Asset,
        amount: i64,
        earned: bool,
    ) -> Result<()> {
        if amount == 0 {
            return Ok(());
        }
        let held = self.store.holding(character, &asset)?;
        let after = held.saturating_add(amount);
        if !(0..=MOST_HELD).contains(&after) {
            let name = self.store.get::<Character>(character)?.name;
            let held = self.amount_of(&asset, held)?;
            match after < 0 {
                true => refuse!(
                    "{name} has {held}, and this takes {}.",
                    self.amount_of(&asset, -amount)?
                ),
                false => refuse!("{name} has {held}, and cannot hold that much more."),
            }
        }
        if let Asset::Material(id) | Asset::Kit(id) = asset {
            self.mention(id);
        }
        match asset {
            Asset::Downtime => {}
            // Such a tally can change how the crafter's items look to them.
            Asset::Tally(_) if self.rulebook.identifies_items() => self.forget_crafter(),
            _ => drop(self.crafter.take()),
        }
        let position = self.moves.len() as i64 + 1;
        let moved =
            Move { entry: self.entry.id, position, character, asset, amount, after, earned };
        self.store.apply(&moved)?;
        self.moves.push(moved);
        Ok(())
    }

    /// What this entry has taken of a character's downtime, if any.
    pub fn downtime_spent(&self, character: Id) -> Option<Minutes> {
        let own = self.moves.iter().filter(|it| it.character == character && !it.earned);
        let gained: i64 = own.filter(|it| it.asset == Asset::Downtime).map(|it| it.amount).sum();
        (gained < 0).then_some(Minutes(-gained))
    }

    /// A counter that the rules keep for themselves, as opposed to a token.
    pub fn is_hidden_tally(&self, asset: &Asset) -> bool {
        matches!(asset, Asset::Tally(key) if !self.rulebook.tokens.contains(key))
    }

    pub fn amount_of(&self, asset: &Asset, amount: i64) -> Result<String> {
        Ok(match asset {
            Asset::Coins => Coins(amount).to_string(),
            Asset::Downtime => {
                format!("{} of downtime", Minutes(amount).in_days(self.rulebook.workday()))
            }
            Asset::Material(id) | Asset::Kit(id) => {
                format!("{amount} {}", self.store.entry(*id)?.name)
            }
            Asset::Tally(key) if self.rulebook.tokens.contains(key) => name::counted(amount, key),
            Asset::Tally(key) => format!("{amount} ({key})"),
        })
    }
}
