//! Asks the GM about a column whose money, time or counts could be read either way.

use super::{FEW_CELLS, Judgement, Verdict};
use crate::fields::FieldKind;
use crate::money::Coins;
use crate::sheets::header::Column;
use crate::sheets::spellings::Ground;
use crate::sheets::{Kind, Question, Use, cell, column, content, grid, lists};

/// With the other buttons, these fill a row.
const MOST_CHOICES: usize = 3;

impl Judgement<'_> {
    /// `PP` may be passive Perception and `SP` spell points, and a bare time may be hours or days.
    pub(super) fn doubt_units(&mut self) {
        for (at, column) in self.columns.iter().enumerate() {
            let Some(found) = self.verdicts[at].taken.clone() else { continue };
            if found.ground <= Ground::Alias || !column.sample.any(content::is_number) {
                continue;
            }
            let (field, label) = (&self.declared[found.field], column.label());
            let coins: Vec<_> = self.holders(found.field).filter_map(|at| self.coin(at)).collect();
            let has_company = match &*column.heading.spelling() {
                "pp" | "ep" => coins.iter().any(|coin| *coin < Coins(50)),
                "sp" | "cp" => coins.len() > 1,
                _ => true,
            };
            let (text, answers) = if !has_company {
                let uses =
                    [("Coins", self.as_field(at, found.field)), ("Something else", Use::GmNote)];
                (format!("Is column {label} coins, or something else?"), uses)
            } else if field.kind == FieldKind::Time && found.unit.is_none() {
                let uses = [("Days", "days"), ("Hours", "hours")];
                let uses = uses.map(|(label, unit)| (label, Use::field(&field.key, Some(unit))));
                (format!("Is column {label} in days, or in hours?"), uses)
            } else {
                continue;
            };
            let answers = answers.map(|(label, used)| self.answer(label, vec![(at, used)])).into();
            self.questions.push(Question { text, answers });
        }
    }

    /// Where the lowest rarity is mundane, common means magic. A shop's list seldom means that.
    pub(super) fn doubt_rarity(&mut self) {
        let Some(field) = self.place(column::RARITY) else { return };
        let Some(at) = self.holders(field).find(|at| !self.is_corrected(*at)) else { return };
        let says = |word: &str| self.columns[at].sample.any(|text| word.eq_ignore_ascii_case(text));
        let is_cheap =
            |text: &str| Coins::read(text).is_ok_and(|it| it.0 > 0 && it < Coins::gold(10));
        if self.declared[field].exact_option("mundane").is_some()
            && (says("common") && !says("mundane") && !self.has(column::EXPORT_ID))
            && self.sample_of(column::PRICE).is_some_and(|prices| prices.any(is_cheap))
        {
            let prices = self.sample_of(column::PRICE).filter(|prices| prices.0.len() >= FEW_CELLS);
            if !self.columns[at].has_high_rarity && prices.is_some_and(|it| it.mostly(is_cheap)) {
                let doubt = "here it would make them magic, and they are priced as ordinary goods";
                self.verdicts[at] = Verdict { doubt: Some(doubt.to_owned()), ..Verdict::default() };
                self.has_ordinary_goods = true;
                return;
            }
            let uses = [("Ordinary goods", Use::GmNote), ("Magic items", self.as_field(at, field))];
            let answers = uses.map(|(label, used)| self.answer(label, vec![(at, used)])).into();
            let text = "In these rules a rarity makes a thing magic, even common. Are these ordinary goods, or magic items?";
            self.questions.push(Question { text: text.to_owned(), answers });
        }
    }

    /// In `Moss (2)` the number may be a count, a price or a part of the name.
    pub(super) fn doubt_brackets(&mut self) {
        let example = |at: usize| {
            let cells = self.columns[at].sample.0.iter();
            let mut pieces = cells.flat_map(|text| text.split([',', ';', '+'])).map(str::trim);
            pieces.find(|piece| {
                content::count_in_brackets(piece).is_some() && !lists::has_times(piece)
            })
        };
        let mut lists = self.lists();
        if self.kind == Kind::Holding && !self.has(column::QUANTITY) {
            lists.extend(self.holders(0));
        }
        lists.retain(|at| !self.is_corrected(*at));
        let Some(example) = lists.iter().find_map(|at| example(*at)) else { return };
        if self.has(column::EXPORT_ID) || !self.counts().is_empty() {
            return;
        }
        let answer = |label: &str, unit: Option<&str>| {
            let used = |at: &usize| {
                let field = self.verdicts[*at].taken.as_ref()?.field;
                Some((*at, Use::field(&self.declared[field].key, unit)))
            };
            self.answer(label, lists.iter().filter_map(used).collect())
        };
        let answers =
            vec![answer("A count", Some(column::IN_BRACKETS)), answer("Part of the name", None)];
        let example = grid::label(example);
        let text = format!("In “{example}”, is the number a count, or part of the name?");
        self.questions.push(Question { text, answers });
    }

    /// With no header, nothing says what bare numbers are.
    pub(super) fn doubt_numbers(&mut self) {
        let is_bare = self.columns.iter().all(|column| column.text.is_empty());
        let is_open = is_bare && !self.has(column::PRICE);
        let Some(price) = self.place(column::PRICE).filter(|_| is_open) else { return };
        let holds_numbers = |at: &usize| {
            let (sample, is_first) = (&self.columns[*at].sample, *at == 0);
            self.is_free(*at)
                && sample.mostly(content::is_number)
                && !(is_first && sample.numbers_rows() || sample.counts_up(5))
        };
        let places: Vec<_> = (0..self.columns.len()).filter(holds_numbers).collect();
        let answer = |label: &str, chosen: Option<usize>| {
            let used = |at| if chosen == Some(at) { self.as_field(at, price) } else { Use::GmNote };
            self.answer(label, places.iter().map(|at| (*at, used(*at))).collect())
        };
        let choices = places.iter().take(MOST_CHOICES);
        let choices = choices.map(|at| answer(&self.columns[*at].title(), Some(*at)));
        let answers: Vec<_> = choices.chain([answer("No price", None)]).collect();
        let text = "Which column of numbers is the price in gold, if any is?".to_owned();
        self.questions.extend((!places.is_empty()).then_some(Question { text, answers }));
    }

    /// Money under a heading that is not understood may be the only price or purse that a table has.
    pub(super) fn doubt_money(&mut self) {
        let key = if self.kind == Kind::Character { column::COINS } else { column::PRICE };
        let is_open = !self.has(key) && !self.has("cost") && !self.has(column::COST_TO_MAKE);
        let Some(field) = self.place(key).filter(|_| is_open) else { return };
        let sums =
            self.columns.iter().enumerate().find_map(|(at, Column { heading, sample, .. })| {
                let coin = heading.unit().map(|it| it.0).filter(|it| ["gp", "gold"].contains(it));
                let is_total = key == column::PRICE && heading.words.iter().any(|it| it == "total");
                let is_money = sample.mostly(content::is_money)
                    || coin.is_some() && sample.mostly(content::is_number);
                (self.is_free(at) && is_money && !is_total).then_some(at)
            });
        let Some(at) = sums else { return };
        let uses = [("Yes", self.as_field(at, field)), ("Something else", Use::GmNote)];
        let answers = uses.map(|(label, used)| self.answer(label, vec![(at, used)])).into();
        let whose = if key == column::COINS { "each character's" } else { "the" };
        let text = format!("Does column {} give {whose} {key}?", self.columns[at].label());
        self.questions.push(Question { text, answers });
    }

    /// Prices that are all in one unknown unit may be in a game's own coin, or in mana.
    pub(super) fn doubt_currency(&mut self) {
        for at in 0..self.columns.len() {
            let Some(found) = &self.verdicts[at].taken else { continue };
            let (field, column) = (&self.declared[found.field], &self.columns[at]);
            let mut words =
                column.sample.0.iter().filter(|it| content::has_digit(it)).map(|text| {
                    let is_read = cell::spelt_out(field, text) != *text
                        || cell::before_remark(field, text).is_some();
                    Some(
                        content::in_other_money(text).filter(|_| !is_read)?.1.trim_end_matches('s'),
                    )
                });
            if (field.kind == FieldKind::Coins && !self.is_corrected(at))
                && let Some(Some(word)) = words.next()
                && words.all(|other| other == Some(word))
            {
                let as_gold = Use::field(&field.key, Some(column::AS_GOLD));
                let uses = [("As gold", as_gold), ("Keep as a note", Use::GmNote)];
                let answers = uses.map(|(label, used)| self.answer(label, vec![(at, used)])).into();
                let (label, word) = (column.label(), grid::label(word));
                let text = format!("In column {label}, should one “{word}” count as a gold piece?");
                self.questions.push(Question { text, answers });
            }
        }
    }
}
