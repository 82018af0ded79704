//! Finds the names, prices and ingredients that no heading gives away.

use super::Judgement;
use crate::fields::FieldKind;
use crate::limits;
use crate::sheets::header::Column;
use crate::sheets::heading::Heading;
use crate::sheets::spellings::{Ground, Match, is_many};
use crate::sheets::{Kind, Schema, bracket, column, content, things, units};

impl Judgement<'_> {
    /// `Recipe` names a row, unless another column does and this one lists what goes in.
    pub(super) fn tell_name_from_list(&mut self, schema: &Schema) {
        for at in self.holders(0).collect::<Vec<_>>() {
            let Column { heading, sample, .. } = &self.columns[at];
            let mut fields = schema.spellings(self.kind).matches(heading).into_iter();
            if let Some(list) = fields.find(|it| self.declared[it.field].kind == FieldKind::Amounts)
                && self.holders(0).count() > 1
                && !self.is_corrected(at)
                && sample.mostly(content::is_list)
            {
                self.take(at, list.field, Ground::Guess);
            }
        }
    }

    /// With no heading for it, the name is the first column of varied words that is no id.
    pub(super) fn find_name(&mut self) {
        if self.holders(0).next().is_some() {
            return;
        }
        let variety = |at: &usize| self.columns[*at].sample.variety_of_names();
        let is_free = |at: &usize| match &self.verdicts[*at].taken {
            _ if self.is_corrected(*at) => false,
            Some(found) => {
                let field = &self.declared[found.field];
                field.kind == FieldKind::Text || !field.required && is_many(field)
            }
            None => true,
        };
        let free = (0..self.columns.len()).filter(is_free).filter(|at| variety(at).is_some());
        let is_varied = |at: &usize| variety(at).is_some_and(|tenths| tenths >= 7);
        let says =
            |at: &usize, word: &str| self.columns[*at].heading.words.iter().any(|it| it == word);
        let is_prose = |at: &usize| self.columns[*at].sample.has_described_names();
        let rank = |at: &usize| {
            (!is_varied(at), says(at, "id"), !says(at, column::NAME), is_prose(at), *at)
        };
        if let Some(at) = free.min_by_key(rank) {
            let is_player =
                self.place(column::PLAYER).is_some_and(|it| self.holders(it).any(|it| it == at));
            self.take(at, 0, if is_player { Ground::Guess } else { Ground::Content });
        }
    }

    /// A cell of the names may list all that an owner holds, or go on to describe its thing.
    pub(super) fn tell_what_names_hold(&mut self, schema: &Schema) {
        for at in self.holders(0).filter(|at| !self.is_corrected(*at)).collect::<Vec<_>>() {
            let sample = &self.columns[at].sample;
            let is_as_typed = self.has(column::EXPORT_ID)
                || schema.is_read_by_header
                    && self.ground(at) <= Some(Ground::Alias)
                    && !sample.any(|text| text.chars().count() > limits::NAME_CHARS);
            let unit = match self.kind {
                _ if is_as_typed => continue,
                _ if sample.has_described_names() => column::DESCRIBED,
                Kind::Holding
                    if !self.has(column::QUANTITY) && sample.mostly(content::is_several) =>
                {
                    column::SEVERAL
                }
                _ => continue,
            };
            self.verdicts[at].taken.iter_mut().for_each(|it| it.unit = Some(unit.to_owned()));
        }
    }

    pub(super) fn by_content(&mut self) {
        let shapes = [
            (column::PRICE, content::is_money as fn(&str) -> bool),
            (column::COINS, content::is_money),
            (column::RARITY, content::is_rarity),
            (column::MATERIALS, |text| content::is_counted_list(text) || content::is_counted(text)),
        ];
        for (key, has_shape) in shapes {
            let Some(field) = self.place(key).filter(|_| !self.has(key)) else { continue };
            // A heading that is not understood may mean anything, such as a fee or a total.
            let is_open = |column: &Column<'_>| key == column::RARITY || column.text.is_empty();
            let fits = |at: &usize| {
                let column = &self.columns[*at];
                self.is_free(*at) && is_open(column) && column.sample.mostly(has_shape)
            };
            for at in (0..self.columns.len()).filter(fits).collect::<Vec<_>>() {
                self.take(at, field, Ground::Content);
            }
        }
    }

    /// `Fair Price` is a price whatever else it says, but `Armor Value` only if its cells name coins.
    pub(super) fn find_price(&mut self) {
        let has_one = self.has(column::PRICE) || self.has("cost");
        let Some(price) = self.place(column::PRICE).filter(|_| !has_one) else { return };
        for (at, Column { heading, sample, .. }) in self.columns.iter().enumerate() {
            let says = |words: &[&str]| heading.words.iter().any(|it| words.contains(&it.as_str()));
            let is_coin = |text: &str| units::coin(text).is_some();
            let precedes_coins =
                self.columns.get(at + 1).is_some_and(|it| it.sample.mostly(is_coin));
            let is_price = says(&[column::PRICE])
                || says(&["cost", "value", "worth"])
                    && (sample.mostly(content::is_money)
                        || heading.unit().is_some()
                        || precedes_coins);
            if (self.is_free(at) && is_price && !says(&["total"]))
                && (!sample.0.is_empty() && sample.suits(&self.declared[price]))
                && let Ok(unit) = bracket::unit(&heading.aside, &self.declared[price])
            {
                let named = heading.unit().map(|it| it.0).filter(|it| units::coin(it).is_some());
                let unit = unit.or(named.map(str::to_owned));
                self.verdicts[at].taken = Some(Match { field: price, ground: Ground::Guess, unit });
            }
        }
    }

    /// What goes into a recipe is in a column of counted things, whatever its heading, or in columns
    /// of numbers that are mostly headed by materials. A character's goods may be in such columns too.
    pub(super) fn find_ingredients(&mut self, schema: &Schema) {
        let key = match self.kind {
            Kind::Recipe => column::MATERIALS,
            Kind::Character if self.holders(0).any(|at| self.is_for_people(at, schema)) => {
                column::STOCK
            }
            _ => return,
        };
        let Some(field) = self.place(key).filter(|_| !self.has(key)) else { return };
        let lists_things = |at: &usize| {
            let is_one =
                |text: &str| content::is_counted_list(text) && things::kind_of(text).is_some();
            let Column { heading, sample, .. } = &self.columns[*at];
            let is_named = |word: &String| {
                let found = schema.spellings(self.kind).matches(&Heading::of(word));
                found.iter().any(|it| it.field == field)
            };
            (self.verdicts[*at].taken.is_none() && !self.is_corrected(*at))
                && (sample.mostly(is_one)
                    || heading.words.iter().any(is_named)
                        && sample.mostly(content::may_be_counted_list))
        };
        if let Some(at) = (0..self.columns.len()).find(lists_things) {
            return self.take(at, field, Ground::Content);
        }
        let counts = |at: &usize| {
            let Column { heading, sample, .. } = &self.columns[*at];
            (self.is_free(*at) && !heading.words.is_empty() && heading.words != ["id"])
                && !schema.spellings(self.kind).is_hint(&heading.spelling())
                && !sample.any(|text| text.parse::<u16>().is_err())
        };
        let places: Vec<_> = (0..self.columns.len()).filter(counts).collect();
        let headings = places.iter().map(|at| self.columns[*at].text.as_str());
        let least = places.len().div_ceil(2).max(2);
        let are_goods = match self.kind {
            Kind::Recipe => things::usual_kind(headings, least) == Some(Kind::Material),
            // Among a roster's other columns, `Armor` and `Shield` are more likely statistics.
            _ => {
                places.len() + self.fields().count() == self.columns.len()
                    && headings.filter_map(things::kind_of).count() >= least
            }
        };
        if are_goods {
            for at in places {
                let unit = Some(column::OF_ITS_HEADING.to_owned());
                self.verdicts[at].taken = Some(Match { field, ground: Ground::Content, unit });
            }
        }
    }

    /// Only a magic item has a base item, so with no rarity it is the base of a brew.
    pub(super) fn tell_base_from_ingredient(&mut self) {
        if let (Some(base), Some(list)) = (self.place("base"), self.place(column::MATERIALS))
            && (self.ground_of(list) > Some(Ground::Key) && !self.has(column::RARITY))
        {
            let bases: Vec<_> = self.holders(base).filter(|at| !self.is_corrected(*at)).collect();
            bases.into_iter().for_each(|at| self.take(at, list, Ground::Guess));
        }
    }

    fn is_for_people(&self, at: usize, schema: &Schema) -> bool {
        let spelling = self.columns[at].heading.spelling();
        spelling.contains(self.kind.word()) || schema.spellings(self.kind).is_noun(&spelling)
    }
}
