//! Judges each column by its heading and its cells, for one kind of table.

use super::content::{self, Sample};
use super::header::Column;
use super::heading::Heading;
use super::spellings::{self, Ground, Match, is_many};
use super::units::{self, Measure};
use super::{
    ColumnReading, Correction, Kind, Question, Schema, Use, bracket, called, cell, column, lists,
    things,
};
use crate::fields::{Field, FieldKind};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::{limits, typed};

/// With fewer cells than this, one that does not suit a column's own key is a slip in that cell.
const FEW_CELLS: usize = 3;
/// With the other buttons, these fill a row.
const MOST_CHOICES: usize = 3;

#[derive(Clone, Default)]
struct Verdict {
    taken: Option<Match>,
    /// What it is used for, if that is neither a field nor a GM's note.
    other: Option<Use>,
    doubt: Option<String>,
}

pub struct Judgement<'a> {
    pub kind: Kind,
    pub declared: &'a [Field],
    columns: &'a [Column<'a>],
    correction: &'a Correction,
    verdicts: Vec<Verdict>,
    pub questions: Vec<Question>,
    /// Its rarities became notes, which leaves them speaking for this kind.
    pub has_ordinary_goods: bool,
}

impl<'a> Judgement<'a> {
    pub fn of(
        kind: Kind,
        columns: &'a [Column<'a>],
        schema: &'a Schema,
        correction: &'a Correction,
    ) -> Self {
        let declared = schema.columns(kind);
        let (verdicts, questions) = (Vec::new(), Vec::new());
        let mut all = Self {
            kind,
            declared,
            columns,
            correction,
            verdicts,
            questions,
            has_ordinary_goods: false,
        };
        all.verdicts = columns.iter().map(|column| all.by_heading(column, schema)).collect();
        all.tell_name_from_list(schema);
        all.find_name();
        all.tell_what_names_hold(schema);
        all.by_content();
        all.find_price();
        all.find_ingredients(schema);
        all.tell_base_from_ingredient();
        all.tell_cost_from_price();
        all.tell_buying_from_selling();
        (0..declared.len()).filter(|at| !is_many(&declared[*at])).for_each(|at| all.keep_one(at));
        all.doubt_units();
        all.doubt_rarity();
        all.doubt_brackets();
        all.doubt_numbers();
        all.doubt_money();
        all.doubt_currency();
        all.drop_idle_counts();
        all
    }

    fn by_heading(&self, column: &Column<'_>, schema: &Schema) -> Verdict {
        let mut verdict = Verdict::default();
        match self.correction.columns.get(&column.at) {
            Some(Use::Field { key, unit }) => {
                let (ground, unit) = (Ground::Corrected, unit.clone());
                verdict.taken = self.place(key).map(|field| Match { field, ground, unit });
                return verdict;
            }
            Some(used) => return Verdict { other: Some(used.clone()), ..verdict },
            None => {}
        }
        let (spellings, Column { heading, sample, .. }) = (schema.spellings(self.kind), column);
        if ["number", "no"].contains(&&*heading.spelling()) && sample.numbers_rows() {
            return verdict;
        }
        for mut found in spellings.matches(heading) {
            let field = &self.declared[found.field];
            let is_trusted =
                found.ground == Ground::Key && (sample.0.len() < FEW_CELLS || found.field == 0);
            match bracket::unit(&heading.aside, field) {
                _ if !is_trusted && !sample.suits(field) => {
                    let doubt = format!("its cells do not read as {}", called(field));
                    verdict.doubt = (found.field > 0).then_some(doubt);
                    continue;
                }
                Err(Refusal(why)) if found.field > 0 => {
                    verdict.doubt = Some(why);
                    continue;
                }
                Ok(Some(unit)) => found.unit = Some(unit),
                Ok(None) | Err(_) => {}
            }
            if field.key == column::CHANCE
                && heading.words.iter().any(|it| it == "dice" || it == "roll")
            {
                found.unit = Some(column::FACES.to_owned());
            }
            return Verdict { taken: Some(found), ..Verdict::default() };
        }
        if sample.mostly(|text| units::coin(text).is_some() && text.len() == 2) {
            verdict.other = Some(Use::Count);
        } else if spellings.is_count(heading) && !sample.mostly(|text| !content::has_digit(text)) {
            let count = Field::new("a count", FieldKind::Number, "");
            match bracket::unit(&heading.aside, &count) {
                Ok(_) => verdict.other = Some(Use::Count),
                Err(Refusal(why)) => verdict.doubt = Some(why),
            }
        }
        verdict
    }

    /// `Recipe` names a row, unless another column does and this one lists what goes in.
    fn tell_name_from_list(&mut self, schema: &Schema) {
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
    fn find_name(&mut self) {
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
    fn tell_what_names_hold(&mut self, schema: &Schema) {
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

    fn by_content(&mut self) {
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
    fn find_price(&mut self) {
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
    fn find_ingredients(&mut self, schema: &Schema) {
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
    fn tell_base_from_ingredient(&mut self) {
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

    /// Gold beside ingredients may be what a thing costs to make. Cost beside none is its price.
    fn tell_cost_from_price(&mut self) {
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
    fn tell_buying_from_selling(&mut self) {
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
    fn keep_one(&mut self, field: usize) {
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

    /// `PP` may be passive Perception and `SP` spell points, and a bare time may be hours or days.
    fn doubt_units(&mut self) {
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
    fn doubt_rarity(&mut self) {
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
    fn doubt_brackets(&mut self) {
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
        let example = super::grid::label(example);
        let text = format!("In “{example}”, is the number a count, or part of the name?");
        self.questions.push(Question { text, answers });
    }

    /// With no header, nothing says what bare numbers are.
    fn doubt_numbers(&mut self) {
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
    fn doubt_money(&mut self) {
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
    fn doubt_currency(&mut self) {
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
                let (label, word) = (column.label(), super::grid::label(word));
                let text = format!("In column {label}, should one “{word}” count as a gold piece?");
                self.questions.push(Question { text, answers });
            }
        }
    }

    /// The places of the columns that list goods.
    fn lists(&self) -> Vec<usize> {
        let fields = 0..self.declared.len();
        let lists = fields.filter(|at| self.declared[*at].kind == FieldKind::Amounts);
        lists.flat_map(|field| self.holders(field)).collect()
    }

    fn drop_idle_counts(&mut self) {
        let counted: Vec<_> = self.counts().into_iter().map(|(count, _)| count).collect();
        for (at, verdict) in self.verdicts.iter_mut().enumerate() {
            verdict.other.take_if(|used| *used == Use::Count && !counted.contains(&at));
        }
    }

    /// The place of each column of counts, with that of the ingredients that it counts. A column of
    /// coins such as `gp` goes with the nearest money.
    pub fn counts(&self) -> Vec<(usize, usize)> {
        let is_list = |text: &str| typed::pieces(text).is_ok_and(|pieces| pieces.len() > 2);
        let mut free = self.lists();
        free.retain(|at| {
            !self.columns[*at].sample.mostly(|text| content::is_counted_list(text) || is_list(text))
        });
        let mut pairs = Vec::new();
        for (at, Column { heading, sample, .. }) in self.columns.iter().enumerate() {
            if self.verdicts[at].other != Some(Use::Count) {
                continue;
            }
            if sample.mostly(|text| units::coin(text).is_some()) {
                let is_money =
                    |it: &usize| units::measure(&self.declared[*it]) == Some(Measure::Money);
                let sums =
                    (0..self.declared.len()).filter(is_money).flat_map(|it| self.holders(it));
                pairs.extend(sums.min_by_key(|sum| (sum.abs_diff(at), *sum)).map(|sum| (at, sum)));
                continue;
            }
            let is_its = |list: &usize| {
                heading.number.is_empty()
                    || self.is_corrected(at)
                    || self.columns[*list].heading.number == heading.number
            };
            if let Some(list) = free.iter().copied().filter(is_its).min_by_key(|it| it.abs_diff(at))
            {
                free.retain(|other| *other != list);
                pairs.push((at, list));
            }
        }
        pairs
    }

    pub fn place(&self, key: &str) -> Option<usize> {
        self.declared.iter().position(|field| field.key == key)
    }

    /// The places of the columns that give a field.
    pub fn holders(&self, field: usize) -> impl Iterator<Item = usize> {
        let gives =
            move |at: &usize| self.verdicts[*at].taken.as_ref().is_some_and(|it| it.field == field);
        (0..self.verdicts.len()).filter(gives)
    }

    /// How many columns are named for a field and not taken for it.
    pub fn doubts(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.doubt.is_some()).count()
    }

    pub fn has(&self, key: &str) -> bool {
        self.sample_of(key).is_some()
    }

    pub fn sample_of(&self, key: &str) -> Option<&Sample<'_>> {
        Some(&self.columns[self.holders(self.place(key)?).next()?].sample)
    }

    /// The best reason for which any column gives a field.
    pub fn ground_of(&self, field: usize) -> Option<Ground> {
        self.holders(field).filter_map(|at| self.ground(at)).min()
    }

    fn ground(&self, at: usize) -> Option<Ground> {
        self.verdicts[at].taken.as_ref().map(|found| found.ground)
    }

    fn coin(&self, at: usize) -> Option<Coins> {
        units::coin(self.verdicts[at].taken.as_ref()?.unit.as_deref()?)
    }

    /// Whether nothing has been made of a column yet.
    fn is_free(&self, at: usize) -> bool {
        let Verdict { taken, other, doubt } = &self.verdicts[at];
        taken.is_none() && other.is_none() && doubt.is_none() && !self.is_corrected(at)
    }

    /// The fields that have a column, each with its best reason.
    pub fn fields(&self) -> impl Iterator<Item = (&Field, Ground)> {
        self.declared
            .iter()
            .enumerate()
            .filter_map(|(at, field)| Some((field, self.ground_of(at)?)))
    }

    /// Whether every column is headed as the manual lists it.
    pub fn is_as_documented(&self) -> bool {
        (0..self.columns.len()).all(|at| self.ground(at) == Some(Ground::Key))
    }

    /// Whether every column is headed by a field's key or alias, or by the GM's choice.
    pub fn has_only_own_headings(&self) -> bool {
        (0..self.columns.len()).all(|at| self.ground(at).is_some_and(|it| it <= Ground::Alias))
    }

    fn is_corrected(&self, at: usize) -> bool {
        self.correction.columns.contains_key(&self.columns[at].at)
    }

    fn take(&mut self, at: usize, field: usize, ground: Ground) {
        let unit = self.verdicts[at].taken.take().and_then(|old| old.unit);
        self.verdicts[at] =
            Verdict { taken: Some(Match { field, ground, unit }), ..Verdict::default() };
    }

    fn as_field(&self, at: usize, field: usize) -> Use {
        let unit = self.verdicts[at].taken.as_ref().and_then(|found| found.unit.as_deref());
        Use::field(&self.declared[field].key, unit)
    }

    fn answer(&self, label: &str, uses: Vec<(usize, Use)>) -> (String, Correction) {
        let uses = uses.into_iter().map(|(at, used)| (self.columns[at].at, used));
        (label.to_owned(), self.correction.with(self.kind, uses))
    }

    pub fn readings(&self) -> Vec<ColumnReading> {
        let counts = self.counts();
        let reading = |(at, column): (usize, &Column<'_>)| {
            let Verdict { taken, other, doubt } = self.verdicts[at].clone();
            let counted = counts.iter().find(|(count, _)| *count == at);
            let counted = counted.and_then(|(_, of)| self.verdicts[*of].taken.as_ref());
            let counted = counted.filter(|it| !is_many(&self.declared[it.field]));
            let field = taken.as_ref().or(counted).map(|it| called(&self.declared[it.field]));
            let field = field.unwrap_or_default();
            ColumnReading {
                at: column.at,
                label: column.label(),
                title: column.title(),
                example: column
                    .sample
                    .0
                    .first()
                    .map_or_else(String::new, |it| super::grid::label(it)),
                holds_numbers: !column.sample.any(|text| !content::is_number(text)),
                is_guess: self.ground(at) >= Some(Ground::Guess),
                used: taken.map(|it| self.as_field(at, it.field)).or(other).unwrap_or(Use::GmNote),
                doubt,
                field,
            }
        };
        self.columns.iter().enumerate().map(reading).collect()
    }
}
