//! Complexity: the DC and the time that a recipe's two ratings stand for.

use super::fields::{Enchantment, House, Subject};
use super::training;
use crate::catalogue::Entry;
use crate::refusal::Refusal;
use crate::refuse;
use crate::time::Minutes;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rating {
    Simple,
    Involved,
    Complex,
    Articulate,
    Immaculate,
}

impl Rating {
    const ALL: [Self; 5] =
        [Self::Simple, Self::Involved, Self::Complex, Self::Articulate, Self::Immaculate];

    fn word(self) -> &'static str {
        match self {
            Self::Simple => "simple",
            Self::Involved => "involved",
            Self::Complex => "complex",
            Self::Articulate => "articulate",
            Self::Immaculate => "immaculate",
        }
    }

    fn read(typed: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rating| rating.word().eq_ignore_ascii_case(typed))
    }

    /// The lowest that magic or alchemy of this entry's level can have.
    fn floor(entry: &Entry) -> Option<Self> {
        let is_unusual = training::is_magic(entry) || training::is_alchemical(entry);
        is_unusual.then(|| match Subject::of(entry).level() {
            ..=4 => Self::Simple,
            5..=10 => Self::Involved,
            11..=16 => Self::Complex,
            _ => Self::Articulate,
        })
    }

    fn for_dc(entry: &Entry) -> Self {
        Self::read(Subject::of(entry).dc_rating()).max(Self::floor(entry)).unwrap_or(Self::Simple)
    }

    fn dc(self, house: House<'_>) -> i64 {
        house.fields.number(&format!("{} dc", self.word()))
    }

    fn range(self, house: House<'_>) -> (Minutes, Minutes) {
        let end = |which| house.fields.minutes(&format!("{} {which}", self.word()));
        (end("shortest"), end("longest"))
    }
}

pub fn dc(entry: &Entry, house: House<'_>) -> i64 {
    match Enchantment::of(entry).difficulty() {
        Some(exact) => Rating::floor(entry).map_or(exact, |floor| exact.max(floor.dc(house))),
        None => Rating::for_dc(entry).dc(house),
    }
}

pub fn time(entry: &Entry, house: House<'_>) -> Minutes {
    let subject = Subject::of(entry);
    subject.time().unwrap_or_else(|| {
        Rating::read(subject.time_rating()).unwrap_or_else(|| Rating::for_dc(entry)).range(house).0
    })
}

pub fn check_time(entry: &Entry, house: House<'_>) -> Result<(), Refusal> {
    let Some(rating) = Rating::read(Subject::of(entry).time_rating()) else {
        return Ok(());
    };
    let ((shortest, longest), time) = (rating.range(house), time(entry, house));
    if !(shortest..=longest).contains(&time) {
        refuse!(
            "{} takes {time}, but {} work takes {shortest} to {longest}. Change its time, or change or clear its time rating.",
            entry.name,
            rating.word()
        );
    }
    Ok(())
}

pub fn check_ranges(house: House<'_>) -> Result<(), Refusal> {
    for rating in Rating::ALL {
        let (shortest, longest) = rating.range(house);
        if shortest > longest {
            refuse!(
                "{0} shortest ({shortest}) is more than {0} longest ({longest}). Change one of them.",
                rating.word()
            );
        }
    }
    Ok(())
}
