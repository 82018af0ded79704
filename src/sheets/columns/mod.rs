//! Judges each column by its heading and its cells, for one kind of table.

mod by_cells;
mod doubts;
mod rivals;

use super::content::{self, Sample};
use super::header::Column;
use super::spellings::{Ground, Match, is_many};
use super::units::{self, Measure};
use super::{ColumnReading, Correction, Kind, Question, Schema, Use, bracket, called, column};
use crate::fields::{Field, FieldKind};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::typed;

/// With fewer cells than this, one that does not suit a column's own key is a slip in that cell.
const FEW_CELLS: usize = 3;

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
