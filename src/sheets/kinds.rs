//! Chooses the kind of table that a tab's columns speak for most.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashSet;

use super::columns::Judgement;
use super::header::{Column, Outline};
use super::spellings::{Ground, Match, Sense};
use super::{Correction, Kind, Question, Schema, column, content, heading, shapes, things, units};

/// What speaks for a kind of table.
const OWN_KEY: i64 = 3;
const OTHER_SPELLING: i64 = 2;
const NAMED_IN_TITLE: i64 = 3;
const NAMED_IN_HEADER: i64 = 6;
const LACKS_REQUIRED: i64 = -2;
const NAME_IS_GUESSED: i64 = -4;
/// A lead of less than this makes the choice a guess.
const CLEAR_LEAD: i64 = 2;

/// Any list of things may have these, so they do not tell what sort of things they are.
const EVERYDAY: [&str; 11] = [
    column::NAME,
    column::PRICE,
    "cost",
    column::RARITY,
    "kind",
    "category",
    column::DESCRIPTION,
    "effect",
    column::QUANTITY,
    column::GM_NOTES,
    column::PUBLIC_NOTES,
];

pub struct Choice<'a> {
    pub judgement: Judgement<'a>,
    pub is_guess: bool,
}

/// `name` has the tab's and the file's. With `None`, no column could name a row.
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
    let evidence = weighed.iter().map(|(_, judgement)| Evidence {
        judgement,
        outline,
        titles: &titles,
        schema,
    });
    let by_header = schema.is_read_by_header.then(|| by_header_alone(evidence.collect())).flatten();
    weighed.sort_by_key(|(weight, _)| Reverse(*weight));
    let mut weighed = weighed.into_iter();
    let (best, leader) = weighed.next()?;
    let rivals: Vec<_> = weighed.map(|(weight, rival)| (weight, rival.kind)).collect();
    let evidence = Evidence { judgement: &leader, outline, titles: &titles, schema };
    // Gold beside a name is a purse or a price.
    let has_rarity = outline.columns.iter().any(|it| it.sample.mostly(content::is_rarity));
    let may_be_purses =
        leader.has(column::PRICE) && !has_rarity && rivals.contains(&(best, Kind::Character));
    let (kind, rival) = (evidence.as_inventory(judge))
        .or_else(|| evidence.by_things(judge))
        .unwrap_or((leader.kind, may_be_purses.then_some(Kind::Character)));
    let is_overruled = by_header.is_some_and(|it| (it, None) != (kind, rival));
    let (kind, rival) = by_header.map_or((kind, rival), |kind| (kind, None));

    let is_close = rivals.first().is_some_and(|((score, ..), _)| best.0 - score < CLEAR_LEAD);
    let is_loot = kind == Kind::Stock && !leader.has(column::SHOP_PAYS) && best.2 < 2;
    let is_unnamed = leader.ground_of(0) >= Some(Ground::Guess) && best.0 < NAMED_IN_HEADER;
    let is_guess = is_close || is_loot || is_unnamed || is_overruled || kind != leader.kind;
    let mut judgement = if kind == leader.kind { leader } else { judge(kind) };
    judgement.questions.splice(0..0, rival.map(|rival| question(kind, rival, correction)));
    if is_guess && by_header.is_none() {
        judgement.questions.splice(0..0, shapes::doubt_tally(outline, schema, kind, correction));
    }
    Some(Choice { judgement, is_guess })
}

/// The kind that a header of documented columns fits better than any other.
fn by_header_alone(mut all: Vec<Evidence<'_>>) -> Option<Kind> {
    all.retain(|it| Kind::EXPORTED.contains(&it.judgement.kind));
    all.retain(|it| it.judgement.ground_of(0) <= Some(Ground::Alias));
    let is_documented = |column: &Column<'_>| {
        column.heading.spelling() == column::RARITY
            || all.iter().any(|it| it.documented(column).is_some())
    };
    all.first()?.outline.columns.iter().all(is_documented).then_some(())?;
    let best = all.iter().map(Evidence::weight_of_header).max()?;
    all.retain(|it| it.weight_of_header() == best);
    let [only] = &all[..] else { return None };
    let (kind, columns) = (only.judgement.kind, &only.outline.columns);
    // Gold beside a name may be a price, which the rows must tell.
    let has_gold = columns.iter().any(|it| units::coin(&it.heading.spelling()).is_some());
    let is_plain = kind.of_entries().is_some() || kind == Kind::Character && !has_gold;
    (is_plain && only.judgement.doubts() == 0).then_some(kind)
}

fn question(kind: Kind, rival: Kind, correction: &Correction) -> Question {
    let (text, labels) = match rival {
        Kind::Character => (
            "Are these things with prices, or characters with their coins?",
            ["Things with prices", "Characters"],
        ),
        Kind::Holding => ("Are these for sale, or does the party own them?", ["For sale", "Owned"]),
        _ => ("Are these laid on other items, or made on their own?", ["Enchantments", "Recipes"]),
    };
    let answer = |(label, kind): (&str, Kind)| (label.to_owned(), correction.of_kind(kind));
    let answers = labels.into_iter().zip([kind, rival]).map(answer).collect();
    Question { text: text.to_owned(), answers }
}

/// A kind, with any other that is as likely.
type Verdict = (Kind, Option<Kind>);

struct Evidence<'e> {
    judgement: &'e Judgement<'e>,
    outline: &'e Outline<'e>,
    /// The words of the titles, and of the name of the tab or file.
    titles: &'e [String],
    schema: &'e Schema,
}

impl Evidence<'_> {
    /// Counted things that have no owner are the party's, unless more speaks for a shop. So is
    /// what is called an inventory and has no prices.
    fn as_inventory<'j>(&self, judge: impl Fn(Kind) -> Judgement<'j>) -> Option<Verdict> {
        let (kind, holding) = (self.judgement.kind, judge(Kind::Holding));
        if self.is_in_title() || kind == Kind::Character {
            return None;
        }
        let [owned, sold] = [Kind::Holding, Kind::Stock].map(|kind| {
            let headings = self.outline.columns.iter().flat_map(|column| &column.heading.words);
            let words = headings.chain(self.titles);
            words.filter(|word| self.schema.spellings(kind).is_hint(word)).collect::<HashSet<_>>()
        });
        let says_shop = sold.iter().any(|word| ![column::PRICE, "cost"].contains(&word.as_str()));
        let stock = LazyCell::new(|| judge(Kind::Stock));
        let is_stocked = || [column::PRICE, column::QUANTITY].iter().all(|key| stock.has(key));
        let is_counted = holding.has(column::QUANTITY) && holding.ground_of(0)? < Ground::Content;
        let (owned, sold) = (owned.len(), sold.len());
        let is_titled = self.titles.iter().any(|word| Sense::Inventory.has(word))
            && (kind.of_entries().is_some() && !self.judgement.is_as_documented())
            && !(says_shop || self.judgement.has(column::MATERIALS))
            && !stock.has(column::PRICE);
        match kind {
            _ if is_titled => Some((Kind::Holding, None)),
            _ if !self.has_only_everyday_columns() => None,
            _ if kind != Kind::Stock && says_shop && owned < sold && is_stocked() => {
                Some((Kind::Stock, None))
            }
            _ if !is_counted => None,
            Kind::Stock if owned == sold && owned > 0 => Some((kind, Some(Kind::Holding))),
            Kind::Stock if owned <= sold => None,
            _ if owned < sold => None,
            _ => Some((Kind::Holding, None)),
        }
    }

    /// Where the columns say little, the words in the table tell materials from made things.
    fn by_things<'j>(&self, judge: impl Fn(Kind) -> Judgement<'j>) -> Option<Verdict> {
        let (judgement, kind) = (self.judgement, self.judgement.kind);
        let says_little = match kind {
            // A table of armor has a column for Strength, and one of gear may have a level.
            Kind::Character => self.hints() == 0 && !judgement.has(column::PLAYER),
            _ => kind.of_entries().is_some() && self.has_only_everyday_columns(),
        };
        let spellings = self.schema.spellings(kind);
        let is_titled =
            kind == Kind::Enchantment && self.titles.iter().any(|it| spellings.is_noun(it));
        if !says_little || is_titled || self.is_in_header() || self.is_in_title() {
            return None;
        }
        let is_documented = judgement.is_as_documented();
        let is_foreign = [Kind::Enchantment, Kind::Character].contains(&kind) && !is_documented;
        let fallback =
            || is_foreign.then_some(Kind::Recipe).or_else(|| self.faint_kind_of_things());
        let other = judge(self.kind_of_things().or_else(fallback)?);
        let price = other.place(column::PRICE).and_then(|at| other.ground_of(at));
        let is_priced = price.is_some_and(|it| it < Ground::Guess);
        match kind {
            _ if (Evidence { judgement: &other, ..*self }).lacks_required() => None,
            Kind::Character if !is_priced => None,
            Kind::Material if is_documented && !other.is_as_documented() => None,
            Kind::Enchantment if is_documented && other.kind == Kind::Recipe => {
                Some((kind, Some(other.kind)))
            }
            _ => Some((other.kind, None)),
        }
    }

    /// The heading of the names decides. Or else the rows, the titles and a column of places each
    /// have a say, and the earlier wins a tie.
    fn kind_of_things(&self) -> Option<Kind> {
        let (judgement, columns) = (self.judgement, &self.outline.columns);
        let names = &columns[judgement.holders(0).next()?];
        let sorts = ["kind", "category"].into_iter().find_map(|key| judgement.sample_of(key));
        let sites = self.schema.spellings(Kind::Site);
        let is_place = |it: &Column<'_>| sites.finds(&it.text, 1);
        let witnesses = [
            sorts.and_then(|it| things::usual_kind(it.0.iter().copied(), it.0.len().max(4) / 2)),
            things::usual_kind(names.sample.0.iter().copied(), 2),
            self.titles.iter().find_map(|word| things::kind_of(word)),
            columns.iter().any(is_place).then_some(Kind::Material),
        ];
        let votes = |kind: &Kind| witnesses.iter().filter(|it| **it == Some(*kind)).count();
        things::kind_of(&names.text).or(witnesses.into_iter().flatten().rev().max_by_key(votes))
    }

    /// With no better witness a few names will do, and priced things headed `Item` are gear.
    fn faint_kind_of_things(&self) -> Option<Kind> {
        let names = &self.outline.columns[self.judgement.holders(0).next()?];
        let known = names.sample.0.iter().copied().filter(|it| things::kind_of(it).is_some());
        let are_items = names.heading.spelling().starts_with(column::ITEM);
        let kind = things::usual_kind(known, 1).or(are_items.then_some(Kind::Recipe));
        kind.filter(|_| !self.schema.is_read_by_header && self.judgement.has(column::PRICE))
    }

    /// The field that a column names by its key or an alias.
    fn documented(&self, column: &Column<'_>) -> Option<Match> {
        let found = self.schema.spellings(self.judgement.kind).matches(&column.heading);
        found.into_iter().find(|it| it.ground <= Ground::Alias)
    }

    /// By the documented headings and the kind's own word, whatever the cells say.
    fn weight_of_header(&self) -> i64 {
        let named = self.outline.columns.iter().filter_map(|column| self.documented(column));
        let worth = |it: Match| if it.ground == Ground::Key { OWN_KEY } else { OTHER_SPELLING };
        named.filter(|it| it.field > 0).map(worth).sum::<i64>()
            + NAMED_IN_HEADER * i64::from(self.is_in_header())
            + NAMED_IN_TITLE * i64::from(self.is_in_title())
            + LACKS_REQUIRED * i64::from(self.lacks_required())
    }

    fn has_only_everyday_columns(&self) -> bool {
        self.judgement.fields().all(|(field, _)| EVERYDAY.contains(&&*field.key))
    }

    /// Its score, and then what breaks a tie. With `None` the table cannot be of this kind.
    fn weight(&self) -> Option<(i64, bool, usize)> {
        let Judgement { kind, declared, .. } = self.judgement;
        self.judgement.ground_of(0)?;
        let is_guessed = self.judgement.ground_of(0) == Some(Ground::Content);
        if !self.is_possible(is_guessed) {
            return None;
        }
        let spellings = self.schema.spellings(*kind);
        let in_title = self.is_in_title() || self.titles.iter().any(|it| spellings.is_noun(it));
        let points = [
            (self.is_in_header(), NAMED_IN_HEADER),
            (in_title, NAMED_IN_TITLE),
            (self.lacks_required() && !(*kind == Kind::Site && self.is_harvest()), LACKS_REQUIRED),
            (is_guessed, NAME_IS_GUESSED),
            (self.judgement.has_ordinary_goods, OWN_KEY),
        ];
        // A table that is named for this kind keeps the columns whose cells these rules cannot take.
        let misfits = if self.is_in_title() { self.judgement.doubts() } else { 0 };
        let score = (1..declared.len()).map(|field| self.worth(field)).sum::<i64>()
            + OTHER_SPELLING * misfits as i64
            + points.iter().filter(|(holds, _)| *holds).map(|(_, worth)| worth).sum::<i64>();
        // No hint leads to recipes that lack a required column, or that would be free to make.
        let is_unpriced = *kind == Kind::Recipe && !self.judgement.has(column::PRICE);
        Some((score, in_title, if self.lacks_required() || is_unpriced { 0 } else { self.hints() }))
    }

    fn hints(&self) -> usize {
        let spellings = self.schema.spellings(self.judgement.kind);
        let columns = self.outline.columns.iter().filter(|_| !self.judgement.is_as_documented());
        let headings = columns.map(|column| column.heading.spelling());
        headings.chain(self.titles.iter().cloned()).filter(|it| spellings.is_hint(it)).count()
    }

    fn is_in_header(&self) -> bool {
        let (judgement, kind) = (self.judgement, self.judgement.kind);
        let name =
            judgement.holders(0).next().map(|at| self.outline.columns[at].heading.spelling());
        // A column called `character` speaks as much for projects as for characters.
        kind == Kind::Project && judgement.ground_of(1) == Some(Ground::Key)
            || name.is_some_and(|it| {
                it.contains(kind.word()) || self.schema.spellings(kind).is_noun(&it)
            })
            || kind == Kind::Site && self.is_headed_by_a_noun(0)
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

    /// A DC that leads each row of materials is the check to find them.
    fn is_harvest(&self) -> bool {
        let dc = self.judgement.place(column::DC).and_then(|at| self.judgement.holders(at).next());
        dc.is_some_and(|dc| Some(dc) < self.judgement.holders(0).next())
            && self.kind_of_things() == Some(Kind::Material)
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
                let signs = [
                    has(column::SITE),
                    has(column::DC),
                    has(column::CHANCE),
                    is_rolled,
                    self.is_harvest(),
                ];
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
                    && !(self.is_headed_by_a_noun(0) || self.is_harvest())
            }
            Kind::Recipe | Kind::Enchantment if key == "category" => {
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
