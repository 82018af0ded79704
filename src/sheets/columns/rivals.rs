//! Settles which column gives a value when several could, and which sum is a price or a cost.

use super::{Judgement, Verdict};
use crate::money::Coins;
use crate::sheets::spellings::{self, Ground};
use crate::sheets::units::{self, Measure};
use crate::sheets::{Kind, Question, Use, called, column};

impl Judgement<'_> {
    /// Gold beside ingredients may be what a thing costs to make. Cost beside none is its price.
    pub(super) fn tell_cost_from_price(&mut self) {
        let cost = spellings::place(self.declared, column::COST_TO_MAKE);
        let (Some(price), Some(cost)) = (self.place(column::PRICE), cost) else { return };
        let is_bare_coin = |at: &usize| {
            let is_bare = self.columns[*at].heading.unit().is_some_and(|(_, rest)| rest.is_empty());
            is_bare && !self.is_corrected(*at)
        };
        let (coins, priced): (Vec<_>, Vec<_>) = self.holders(price).partition(is_bare_coin);
        let costs: Vec<_> = self.holders(cost).collect();
        let is_about_making = self.has("time") || self.has("keeps");
        // A list of gear may give a crafting time beside the price in a shop.
        let is_time_foreign =
            self.place("time").and_then(|at| self.ground_of(at)) > Some(Ground::Alias);
        let is_bare_cost = |at: &usize| {
            let heading = &self.columns[*at].heading;
            let stem = heading.unit().map_or_else(|| heading.spelling(), |(_, rest)| rest.concat());
            stem == self.declared[cost].key && !self.is_corrected(*at)
        };
        match costs[..] {
            [_, ..] if costs.iter().all(is_bare_cost) && self.kind == Kind::Recipe => {
                let name = self.holders(0).map(|at| self.columns[at].heading.spelling());
                let says_recipe = name.into_iter().any(|name| name.contains(self.kind.word()));
                // `SP` beside `Cost` is more likely some other number than the price.
                let is_priced = self.ground_of(price).is_some_and(|it| it < Ground::Guess)
                    || !priced.is_empty()
                    || !coins.is_empty() && self.has(column::MATERIALS);
                if !is_priced && !is_about_making && !says_recipe {
                    costs.iter().for_each(|at| self.take(*at, price, Ground::Synonym));
                    if self.has(column::MATERIALS) {
                        self.ask_price_or_cost(&costs, price, cost);
                    }
                } else if !is_priced && !says_recipe && is_time_foreign {
                    self.ask_price_or_cost(&costs, price, cost);
                }
            }
            [] if !coins.is_empty() && self.has(column::MATERIALS) => {
                if is_about_making || !priced.is_empty() {
                    coins.into_iter().for_each(|at| self.take(at, cost, Ground::Guess));
                } else {
                    self.ask_price_or_cost(&coins, price, cost);
                }
            }
            _ => {}
        }
    }

    fn ask_price_or_cost(&mut self, places: &[usize], price: usize, cost: usize) {
        let answer = |label: &str, field: usize| {
            self.answer(label, places.iter().map(|at| (*at, self.as_field(*at, field))).collect())
        };
        let answers = vec![answer("What it is worth", price), answer("Cost to make", cost)];
        let label = self.columns[places[0]].label();
        let text = format!("Is column {label} what a thing is worth, or what it costs to make?");
        self.questions.push(Question { text, answers });
    }

    /// Some sheets speak for the customer and some for the shop, which never pays the higher price.
    pub(super) fn tell_buying_from_selling(&mut self) {
        let (Some(price), Some(pays)) = (self.place(column::PRICE), self.place(column::SHOP_PAYS))
        else {
            return;
        };
        let Some(paid) = self.holders(pays).find(|at| self.ground(*at) > Some(Ground::Key)) else {
            return;
        };
        let first_price = |at: usize| {
            let unit = self.verdicts[at].taken.as_ref().and_then(|it| it.unit.as_deref());
            let text = self.columns[at].sample.0.first()?;
            Coins::read(&format!("{text} {}", unit.unwrap_or_default())).ok()
        };
        let asked = self.holders(price).next();
        match asked {
            None => self.take(paid, price, Ground::Guess),
            Some(asked) if !self.is_corrected(asked) && first_price(paid) > first_price(asked) => {
                self.take(paid, price, Ground::Guess);
                self.take(asked, pays, Ground::Guess);
            }
            Some(_) => {}
        }
    }

    /// Of several columns for one value the likeliest stays, with any that hold its other coins.
    pub(super) fn keep_one(&mut self, field: usize) {
        let mut places: Vec<_> = self.holders(field).collect();
        places.sort_by_key(|at| self.ground(*at));
        let Some(&best) = places.first() else { return };
        let mut coins = vec![self.coin(best)];
        for at in places.split_off(1) {
            let stem = |at: usize| match self.columns[at].heading.unit() {
                Some((_, stem)) => stem,
                None => self.columns[at].heading.words.clone(),
            };
            let is_part = self.coin(best).is_some()
                && self.coin(at).is_some()
                && !coins.contains(&self.coin(at))
                && (self.is_corrected(at) || stem(at) == stem(best));
            // `Price (gp)` beside `Price (sp)` may be one sum given twice.
            if is_part && (self.is_corrected(at) || stem(at).is_empty()) {
                coins.push(self.coin(at));
                continue;
            }
            let key = called(&self.declared[field]);
            let is_weighty = units::measure(&self.declared[field]) == Some(Measure::Money)
                || self.declared[field].key == column::QUANTITY;
            let rank = |at: usize| {
                self.ground(at).map(|it| if it == Ground::Alias { Ground::Synonym } else { it })
            };
            let differ = self.columns[at].sample.0 != self.columns[best].sample.0;
            if is_weighty && differ && rank(at) == rank(best) && !self.is_corrected(best) {
                let [one, other] = [best, at].map(|at| self.columns[at].label());
                let only = |kept: usize, noted: usize, label: &str| {
                    self.answer(
                        label,
                        vec![(kept, self.as_field(kept, field)), (noted, Use::GmNote)],
                    )
                };
                let mut answers = vec![only(best, at, &one), only(at, best, &other)];
                let both = [best, at].map(|at| (at, self.as_field(at, field)));
                answers.extend(is_part.then(|| self.answer("Add them up", both.into())));
                let text = format!("Columns {one} and {other} could each be the {key}. Which is?");
                self.questions.push(Question { text, answers });
            }
            let doubt = format!("{} gives the {key}", self.columns[best].title());
            self.verdicts[at] = Verdict { doubt: Some(doubt), ..Verdict::default() };
        }
    }
}
