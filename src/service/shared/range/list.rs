//! Reads typed lists such as `2 Steel, Longsword, 15 gp, recipe Dagger, all Leather`.

use std::collections::HashSet;

use super::{Named, PREFIXES, Range, Source, prefixed};
use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::name::{self, Names};
use crate::service::shared::Transaction;
use crate::store::{Asset, Visible};
use crate::time::Minutes;
use crate::world::{belongings, downtime};
use crate::{limits, refuse, typed};

impl Range {
    pub fn read(&self, tx: &Transaction<'_>, text: &str) -> Outcome<Vec<Good>> {
        let bare = Shelf::of(self.named.iter().filter(|each| !each.needs_prefix));
        let pieces = match bare.names.has_exactly(text) {
            true => vec![text.to_owned()],
            false => self.pieces(tx, text)?,
        };
        if pieces.is_empty() {
            refuse!("The list is empty. Type one like: 2 Steel, 15 gp.");
        }
        let prefixed = PREFIXES.map(|prefix| {
            let is_typed = pieces.iter().any(|piece| piece.to_lowercase().contains(prefix));
            Shelf::of(self.named.iter().filter(|each| is_typed && each.prefix == prefix))
        });
        let mut list =
            List { tx, range: self, bare, prefixed, goods: Vec::new(), items: HashSet::new() };
        pieces.iter().try_for_each(|piece| list.read(piece))?;
        Ok(list.goods)
    }
}

/// Some of a range. Where a tool is both a material and an item, the material comes first.
struct Shelf<'a> {
    named: Vec<&'a Named>,
    names: Names,
}

impl<'a> Shelf<'a> {
    fn of(named: impl Iterator<Item = &'a Named>) -> Self {
        let named: Vec<_> = named.collect();
        Self { names: Names::of_handles(named.iter().map(|each| &each.name)), named }
    }

    fn whole(&self, typed: &str) -> Vec<&'a Named> {
        let places = self.names.whole(typed).into_iter().flat_map(|(_, places)| places);
        places.map(|at| self.named[at]).collect()
    }
}

/// A list that is being read.
struct List<'a, 'tx> {
    tx: &'a Transaction<'tx>,
    range: &'a Range,
    bare: Shelf<'a>,
    prefixed: [Shelf<'a>; PREFIXES.len()],
    goods: Vec<Good>,
    items: HashSet<Id>,
}

impl<'a> List<'a, '_> {
    fn read(&mut self, piece: &str) -> Outcome<()> {
        if let Some(amount) = self.amount(piece)? {
            self.goods.push(amount);
            return Ok(());
        }
        if self.bare.names.has(piece) {
            return self.add(self.find(piece)?, 1);
        }
        if let Some(rest) = typed::after_all(piece) {
            return self.add_all(&typed::unquoted(rest));
        }
        if typed::thousandths(piece).is_ok() {
            refuse!(
                "“{piece}” is a number of nothing. Say what it counts, as in 2 Steel or 15 gp."
            );
        }
        let typed::Counted { count, name } = typed::counted(piece)?;
        let runs_on = name.contains(" and ")
            || name.split(' ').skip(1).any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let (shelf, bare_name, _) = self.shelf(&name);
        if runs_on
            && shelf.names.closest(&bare_name).is_none()
            && !self.tx.known_names(self.visible())?.has(&bare_name)
        {
            refuse!(
                "“{}” is no name here. If it is several things, put commas between them and each count first.",
                name::clipped(&name, limits::NAME_CHARS)
            );
        }
        let (named, count) = (self.find(&name)?, count.unwrap_or(1));
        if matches!(named.source, Source::Recipe(_) | Source::Stack(_))
            && count > limits::ITEMS_AT_ONCE
        {
            refuse!(
                "At most {} of an item can move at once. Lower the count of {}.",
                limits::ITEMS_AT_ONCE,
                named.name
            );
        }
        self.add(named, count)
    }

    fn visible(&self) -> Visible {
        self.range.visible.unwrap_or(Visible::To(None))
    }

    /// The coins or time that a piece states, if it does.
    fn amount(&self, piece: &str) -> Outcome<Option<Good>> {
        let coins = Coins::in_list(piece).map(|coins| coins.map(Good::Coins));
        let time =
            || Some(Minutes::in_list(piece, self.tx.rulebook.workday())?.map(Good::Downtime));
        let Some(amount) = coins.or_else(time) else { return Ok(None) };
        if !typed::is_amount(piece) && self.is_metal(piece)? {
            return Ok(None);
        }
        match amount? {
            Good::Coins(Coins::NONE) | Good::Downtime(Minutes::NONE) => {
                refuse!("“{piece}” is nothing at all. Type more than 0.")
            }
            good => Ok(Some(good)),
        }
    }

    /// Whether `2 Silver` means a material of that name, and not coins.
    fn is_metal(&self, piece: &str) -> Outcome<bool> {
        let Ok(typed::Counted { name: word, .. }) = typed::counted(piece) else { return Ok(false) };
        let known = self.tx.known_names(self.visible())?;
        let mut names = self.bare.names.iter().chain(known.iter());
        let Some(metal) = names.find(|name| name::same(name, &word)) else { return Ok(false) };
        if metal == word {
            return Ok(true);
        }
        let options = [("Coins", "coins"), (metal, "name")];
        let options = options.map(|(label, meant)| (label.to_owned(), meant.to_owned()));
        let question = format!("“{piece}” could be coins, or the {metal} in the catalogue.");
        Ok(self.tx.dialogue.ask(&question, options.into())? == "name")
    }

    /// Where to look for a name, the name without any prefix, and what is kept there.
    fn shelf(&self, typed: &str) -> (&Shelf<'a>, String, String) {
        match prefixed(typed).filter(|_| !self.bare.names.has(typed)) {
            Some((at, name)) => {
                let offer = match self.range.holder {
                    Id::NONE => "on offer",
                    _ => "that this character has to give",
                };
                (&self.prefixed[at], name, format!("{} {offer}", PREFIXES[at]))
            }
            None => (&self.bare, typed.to_owned(), self.range.what.clone()),
        }
    }

    fn find(&self, typed: &str) -> Outcome<&'a Named> {
        let (shelf, typed, what) = self.shelf(typed);
        let Some(visible) = self.range.visible else {
            return match shelf.whole(&typed)[..] {
                [first, ref others @ ..] if others.iter().all(|it| it.name == first.name) => {
                    Ok(first)
                }
                _ => match shelf.names.likeliest(&typed) {
                    Some(near) => refuse!(
                        "“{typed}” is no {what}, and a trade asks by whole names. If it means {near}, ask for a new offer that says so."
                    ),
                    None => refuse!("“{typed}” is no {what}. Get it first, or decline."),
                },
            };
        };
        Ok(shelf.named[self.tx.pick_held(visible, &typed, &what, &shelf.names)?])
    }

    fn add_all(&mut self, typed: &str) -> Outcome<()> {
        let (tx, holder) = (self.tx, self.range.holder);
        if holder == Id::NONE {
            refuse!("“all” is only for what a character holds. Type a count, as in 2 {typed}.");
        }
        let is_time =
            ["days", "downtime", "time", "hours"].iter().any(|word| name::same(word, typed));
        if is_time && !self.bare.names.has(typed) {
            self.goods.push(Good::Downtime(downtime::in_hand(tx, holder)?));
            return Ok(());
        }
        let is_purse = ["coins", "money", "gp", "gold"].iter().any(|word| name::same(word, typed));
        if is_purse && !self.bare.names.has(typed) {
            let coins = Coins(tx.store.holding(holder, &Asset::Coins)?);
            if coins == Coins::NONE || !tx.campaign.purse {
                refuse!("There are no coins in the purse here. Type an amount, such as 15 gp.");
            }
            self.goods.push(Good::Coins(coins));
            return Ok(());
        }
        let (found, (shelf, name, _)) = (|| self.find(typed), self.shelf(typed));
        let mut stacks = shelf.whole(&name);
        let is_numbered =
            |each: &&Named| name::same(name::stem(&each.name), name::stem(&stacks[0].name));
        if stacks.len() < 2 || !stacks.iter().all(is_numbered) {
            stacks = vec![found()?];
        }
        for named in stacks {
            let count = match &named.source {
                Source::Material(id) => tx.store.holding(holder, &Asset::Material(*id))?,
                Source::Token => tx.store.holding(holder, &Asset::Tally(named.name.clone()))?,
                Source::Stack(ids) => {
                    ids.iter().filter(|id| !self.items.contains(id)).count() as i64
                }
                Source::Recipe(_) | Source::Lore(_) => 1,
            };
            // Asking for one gets the refusal that says why there is none to move.
            self.add(named, count.max(1))?;
        }
        Ok(())
    }

    fn add(&mut self, named: &Named, count: i64) -> Outcome<()> {
        match &named.source {
            Source::Material(id) => self.goods.push(Good::Material(*id, count)),
            Source::Lore(id) => self.goods.push(Good::Lore(*id)),
            Source::Token => self.goods.push(Good::Token(named.name.clone(), count)),
            Source::Recipe(id) => self.goods.push(Good::NewItems(*id, count)),
            Source::Stack(ids) => {
                let left: Vec<_> =
                    ids.iter().copied().filter(|id| !self.items.contains(id)).collect();
                let (tx, holder) = (self.tx, self.range.holder);
                let free = belongings::free_items(tx, holder, &left, count as usize, None)?;
                self.items.extend(&free);
                self.goods.extend(free.into_iter().map(Good::Item));
            }
        }
        Ok(())
    }
}
