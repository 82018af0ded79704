//! Chooses the kind of table that a tab's columns speak for most.

use std::cmp::Reverse;

use super::columns::Judgement;
use super::header::Outline;
use super::spellings::Ground;
use super::{Correction, Kind, Question, Schema, column, content, heading};

/// What speaks for a kind of table.
const OWN_KEY: i64 = 3;
const OTHER_SPELLING: i64 = 2;
const NAMED_IN_TITLE: i64 = 3;
const NAMED_IN_HEADER: i64 = 6;
const LACKS_REQUIRED: i64 = -2;
const NAME_IS_GUESSED: i64 = -4;
/// A lead of less than this makes the choice a guess.
const CLEAR_LEAD: i64 = 2;

pub struct Choice<'a> {
    pub judgement: Judgement<'a>,
    pub is_guess: bool,
}

/// `name` is the tab's, or else the file's. With `None`, no column could name a row.
pub fn choose<'a>(
    outline: &'a Outline<'a>,
    name: &str,
    schema: &'a Schema,
    correction: &'a Correction,
) -> Option<Choice<'a>> {
    let judge = |kind| Judgement::of(kind, &outline.columns, schema, correction);
    if let Some(kind) = correction.kind {
        return Some(Choice { judgement: judge(kind), is_guess: false });
    }
    let titles = outline.titles.iter().map(|line| line.cells[0].1.as_str());
    let titles: Vec<_> = titles.chain([name, &outline.prefix]).flat_map(heading::words).collect();
    let weighed = Kind::ALL.into_iter().map(judge).filter_map(|judgement| {
        let evidence = Evidence { judgement: &judgement, outline, titles: &titles, schema };
        Some((evidence.weight()?, judgement))
    });
    let mut weighed: Vec<_> = weighed.collect();
    weighed.sort_by_key(|(weight, _)| Reverse(*weight));
    let mut weighed = weighed.into_iter();
    let (best, mut judgement) = weighed.next()?;
    let rivals: Vec<_> = weighed.map(|(weight, rival)| (weight, rival.kind)).collect();
    // Gold beside a name is a purse or a price.
    let has_rarity = outline.columns.iter().any(|it| it.sample.mostly(content::is_rarity));
    if judgement.has(column::PRICE) && !has_rarity && rivals.contains(&(best, Kind::Character)) {
        let answers = [("Things with prices", judgement.kind), ("Characters", Kind::Character)];
        let answers = answers.map(|(label, kind)| (label.to_owned(), correction.of_kind(kind)));
        let text = "Are these things with prices, or characters with their coins?".to_owned();
        judgement.questions.insert(0, Question { text, answers: answers.into() });
    }
    let is_close = rivals.first().is_some_and(|((score, ..), _)| best.0 - score < CLEAR_LEAD);
    let is_loot = judgement.kind == Kind::Stock && !judgement.has(column::SHOP_PAYS) && best.2 == 0;
    let is_unnamed = judgement.ground_of(0) >= Some(Ground::Guess) && best.0 < NAMED_IN_HEADER;
    Some(Choice { judgement, is_guess: is_close || is_loot || is_unnamed })
}

struct Evidence<'e> {
    judgement: &'e Judgement<'e>,
    outline: &'e Outline<'e>,
    /// The words of the titles, and of the name of the tab or file.
    titles: &'e [String],
    schema: &'e Schema,
}

impl Evidence<'_> {
    /// Its score, and then what breaks a tie. With `None` the table cannot be of this kind.
    fn weight(&self) -> Option<(i64, bool, usize)> {
        let Judgement { kind, declared, .. } = self.judgement;
        let name = self.judgement.holders(0).next()?;
        let is_guessed = self.judgement.ground_of(0) == Some(Ground::Content);
        if !self.is_possible(is_guessed) {
            return None;
        }
        let name = self.outline.columns[name].heading.spelling();
        let spellings = self.schema.spellings(*kind);
        // A column called `character` speaks as much for projects as for characters.
        let has_crafter =
            *kind == Kind::Project && self.judgement.ground_of(1) == Some(Ground::Key);
        let in_header = has_crafter
            || name.contains(kind.word())
            || spellings.is_noun(&name)
            || *kind == Kind::Site && self.is_headed_by_a_noun(0);
        let in_title = self.is_in_title() || self.titles.iter().any(|it| spellings.is_noun(it));
        let points = [
            (in_header, NAMED_IN_HEADER),
            (in_title, NAMED_IN_TITLE),
            (self.lacks_required(), LACKS_REQUIRED),
            (is_guessed, NAME_IS_GUESSED),
            (self.judgement.has_ordinary_goods, OWN_KEY),
        ];
        // A table that is named for this kind keeps the columns whose cells these rules cannot take.
        let misfits = if self.is_in_title() { self.judgement.doubts() } else { 0 };
        let score = (1..declared.len()).map(|field| self.worth(field)).sum::<i64>()
            + OTHER_SPELLING * misfits as i64
            + points.iter().filter(|(holds, _)| *holds).map(|(_, worth)| worth).sum::<i64>();
        let headings = self.outline.columns.iter().map(|column| column.heading.spelling());
        let hints = headings.chain(self.titles.iter().cloned()).filter(|it| spellings.is_hint(it));
        // No hint leads to recipes that lack a required column, or that would be free to make.
        let is_unpriced = *kind == Kind::Recipe && !self.judgement.has(column::PRICE);
        Some((
            score,
            in_title,
            if self.lacks_required() || is_unpriced { 0 } else { hints.count() },
        ))
    }

    fn is_in_title(&self) -> bool {
        self.titles.iter().any(|word| word.contains(self.judgement.kind.word()))
    }

    /// Whether a field's column is headed by a word that only this kind of table uses.
    fn is_headed_by_a_noun(&self, field: usize) -> bool {
        let spellings = self.schema.spellings(self.judgement.kind);
        let mut headings =
            self.judgement.holders(field).map(|at| &self.outline.columns[at].heading);
        headings.any(|it| {
            spellings.is_noun(&it.spelling()) || it.words.iter().any(|word| spellings.is_noun(word))
        })
    }

    fn lacks_required(&self) -> bool {
        let mut required = self.judgement.declared.iter().filter(|field| field.required);
        required.any(|field| !self.judgement.has(&field.key))
    }

    /// The later kinds have everyday words for columns, so each needs some that only it would have.
    fn is_possible(&self, is_name_guessed: bool) -> bool {
        let (judgement, has) = (self.judgement, |key| self.judgement.has(key));
        let fields =
            || (0..judgement.declared.len()).filter(|at| judgement.ground_of(*at).is_some());
        match judgement.kind {
            Kind::Material | Kind::Recipe | Kind::Enchantment | Kind::Character => true,
            Kind::Project if self.lacks_required() => {
                !is_name_guessed
                    && fields().count() == self.outline.columns.len()
                    && self.is_in_title()
            }
            Kind::Project => {
                let shared = [column::ITEM, column::CHARACTER, column::QUANTITY, column::NOTE];
                let is_own = |at: usize| !shared.contains(&&*judgement.declared[at].key);
                let says =
                    |word| self.outline.columns.iter().any(|it| it.heading.spelling() == word);
                let is_inventory = (has(column::QUANTITY) || says("owner"))
                    && !(says("crafter") || says("recipe") || self.is_in_title());
                !is_name_guessed && (fields().any(is_own) || !is_inventory)
            }
            Kind::Holding => !is_name_guessed && has(column::OWNER),
            Kind::Stock => {
                has(column::PRICE)
                    && [column::QUANTITY, column::SHOP_PAYS, column::RESTOCK].into_iter().any(has)
            }
            Kind::Site => {
                let is_rolled = judgement
                    .sample_of(column::QUANTITY)
                    .is_some_and(|it| it.any(content::is_dice));
                let is_rolled = is_rolled || has(column::CHANCE) && self.is_headed_by_a_noun(0);
                let signs = [has(column::SITE), has(column::DC), has(column::CHANCE), is_rolled];
                signs.into_iter().filter(|sign| *sign).count() > 1
            }
        }
    }

    fn worth(&self, field: usize) -> i64 {
        let (judgement, key) = (self.judgement, &*self.judgement.declared[field].key);
        let Some((ground, sample)) = judgement.ground_of(field).zip(judgement.sample_of(key))
        else {
            return 0;
        };
        // A material's own columns say nothing for a table that merely names materials.
        let is_borrowed = match judgement.kind {
            Kind::Stock => {
                let is_shop = judgement.has(column::RESTOCK)
                    || judgement.has(column::SHOP_PAYS)
                        && judgement.place(column::PRICE).and_then(|at| judgement.ground_of(at))
                            > Some(Ground::Key);
                ["kind", column::DESCRIPTION].contains(&key) && !is_shop
            }
            Kind::Site => {
                ["kind", column::DESCRIPTION, column::PRICE].contains(&key)
                    && !self.is_headed_by_a_noun(0)
            }
            Kind::Recipe if key == "category" => {
                let materials = self.schema.spellings(Kind::Material);
                let is_raw =
                    |word: &String| word.contains(Kind::Material.word()) || materials.is_noun(word);
                sample.mostly(|text| heading::words(text).iter().any(is_raw))
            }
            // What is gathered has a yield too.
            Kind::Recipe => {
                key == "makes" && ground > Ground::Alias && !judgement.has(column::MATERIALS)
            }
            _ => false,
        };
        let is_always_one = sample.0.len() > 2 && !sample.any(|text| text != "1");
        let gives_rarity = key == column::PRICE
            && judgement.place(column::RARITY).is_some()
            && sample.any(content::is_rarity);
        let worth = match ground {
            _ if is_borrowed => 0,
            _ if judgement.kind == Kind::Stock && key == column::QUANTITY && is_always_one => 0,
            Ground::Content if key == column::MATERIALS => OWN_KEY,
            Ground::Content => 0,
            // A carrier, or an owner beside a count, outweighs whatever else is said of the thing.
            _ if key == column::OWNER
                && (judgement.has(column::QUANTITY) || self.is_headed_by_a_noun(field)) =>
            {
                NAMED_IN_HEADER + 1
            }
            Ground::Corrected | Ground::Key => OWN_KEY,
            Ground::Alias | Ground::Synonym | Ground::Guess => OTHER_SPELLING,
        };
        worth + i64::from(gives_rarity)
    }
}
