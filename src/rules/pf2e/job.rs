//! What a use of Craft is for, and how far it has got.

use serde::{Deserialize, Serialize};

use super::check::Attempt;
use super::degree::Degree;
use super::feats::Feat;
use super::fields::{House, Options, Recipe, Stats};
use super::questions::Question;
use super::rank::Skill;
use super::{helpers, tables, tools};
use crate::catalogue::{Entry, Id};
use crate::money::Coins;
use crate::name;
use crate::rules::{Scene, Task};

/// The kinds of item for which Seasoned gives its bonus. A mutagen is an elixir.
const SEASONED: [&str; 5] = ["food", "drink", "elixir", "mutagen", "potion"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    #[default]
    Make,
    Upgrade,
    Etch,
    Transfer,
    /// To derive or invent a formula.
    Formula,
}

impl Aim {
    /// Whether the recipe's item or the rune comes into being, so that its own requirements apply.
    pub fn makes_something(self) -> bool {
        matches!(self, Self::Make | Self::Upgrade | Self::Etch)
    }
}

/// What the plan settled.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Job {
    pub aim: Aim,
    /// The level that the crafter must have reached.
    pub level: i64,
    pub dc: i64,
    /// The days of work before the check.
    pub days: i64,
    /// Both halves.
    pub price: i64,
    /// The item to upgrade or to take a rune from, or the catalogue's entry whose formula is sought.
    pub source: Id,
    /// The name of the item or the rune that gives way to the new one.
    pub replaces: String,
}

impl Job {
    pub fn first_half(&self) -> Coins {
        Coins(self.price).cost(50)
    }

    pub fn second_half(&self) -> Coins {
        Coins(self.price - self.first_half().0)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub job: Job,
    /// What a GM must answer before work begins, in order.
    pub questions: Vec<Question>,
    /// A GM's change to the DC.
    pub adjustment: i64,
    /// The crafter's specialty fits.
    pub specialty: bool,
    /// A transferred rune cannot go where it is sent.
    pub unfit: bool,
    /// The days before the check have been worked.
    pub prepared: bool,
    pub succeeded: bool,
    pub critical: bool,
    /// The copper that the crafter's own day takes off, fixed at the check.
    pub rate: i64,
    /// The same for each helper.
    pub helpers: Vec<(Id, i64)>,
    /// The copper that days of work and spare materials have taken off the second half.
    pub worked_off: i64,
    pub extra_days: i64,
}

/// The tally of whether a crafter has made this before.
pub fn made_tally(subject: &Entry) -> String {
    format!("made:{}", name::key(&subject.name))
}

/// The level of the monster whose body is used, under Monster Crafting.
pub fn monster_level(scene: &Scene) -> Option<i64> {
    let applies = scene.terms.task == Task::Craft && Feat::MONSTER.is_in(Stats::of(scene));
    Options::of(scene).monster_level().filter(|_| applies)
}

pub fn skill(scene: &Scene) -> Skill {
    let stats = Stats::of(scene);
    if monster_level(scene).is_some() { Skill::survival(stats) } else { Skill::crafting(stats) }
}

/// Whether the recipe itself says that the crafter's specialty fits.
pub fn is_of_own_trade(scene: &Scene, subject: &Entry) -> bool {
    let (stats, trade) = (Stats::of(scene), Recipe::of(subject).trade());
    Feat::SPECIALTY.is_in(stats) && !trade.is_empty() && trade == stats.specialty()
}

/// The crafter's daily amount after this degree of success.
pub fn rate(scene: &Scene, degree: Degree) -> Coins {
    let skill = skill(scene);
    tables::income(monster_level(scene).unwrap_or(skill.level), skill.rank, degree)
}

/// The free day's amount that Junk Tinker takes off an item that is not shoddy.
pub fn junk_saving(scene: &Scene, work: &Work, degree: Degree) -> Coins {
    let applies = matches!(work.job.aim, Aim::Make | Aim::Upgrade)
        && Feat::JUNK_TINKER.is_in(Stats::of(scene))
        && !Options::of(scene).shoddy();
    if applies { rate(scene, degree).min(work.owed()) } else { Coins::NONE }
}

pub fn days_to_clear(owed: Coins, daily: Coins) -> i64 {
    owed.0.max(0).unsigned_abs().div_ceil(daily.0.max(1).unsigned_abs()) as i64
}

impl Work {
    pub fn of(job: Job) -> Self {
        Self { job, ..Self::default() }
    }

    /// The recipe or the rune. One whose formula is sought can have left the catalogue.
    pub fn subject<'a>(&self, scene: &'a Scene) -> Option<&'a Entry> {
        match self.job.aim {
            Aim::Formula => scene.catalogue.iter().find(|entry| entry.id == self.job.source),
            _ => Some(&scene.terms.subject),
        }
    }

    pub fn attempt(&self, scene: &Scene) -> Attempt {
        let (stats, subject) =
            (Stats::of(scene), self.subject(scene).unwrap_or(&scene.terms.subject));
        let is_making = self.job.aim.makes_something();
        let is_repeat = is_making && scene.crafter.tally(&made_tally(subject)) > 0;
        let repeat = if is_repeat { House::of(scene).repeat_adjustment() } else { 0 };
        let dc = self.job.dc + repeat + self.adjustment;
        if monster_level(scene).is_some() {
            return Attempt::plain(Skill::survival(stats), dc);
        }
        let is_specialty = self.specialty && Feat::SPECIALTY.is_in(stats);
        let is_seasoned = is_making
            && Feat::SEASONED.is_in(stats)
            && SEASONED.iter().any(|kind| name::same(kind, subject.category()));
        let feat =
            is_specialty.then_some(Feat::SPECIALTY).or(is_seasoned.then_some(Feat::SEASONED));
        Attempt {
            is_impeccable: is_specialty && Feat::IMPECCABLE.is_in(stats),
            is_doomed: self.unfit,
            ..Attempt::crafting(&scene.crafter, tools::needed_for(subject), feat, dc)
        }
    }

    pub fn degree(&self) -> Degree {
        if self.critical { Degree::CriticalSuccess } else { Degree::Success }
    }

    pub fn owed(&self) -> Coins {
        Coins((self.job.second_half().0 - self.worked_off.max(0)).max(0))
    }

    /// What a day takes off. An imported project may have succeeded with no rate on record.
    pub fn daily(&self, scene: &Scene) -> Coins {
        let own = if self.rate > 0 { Coins(self.rate) } else { rate(scene, self.degree()) };
        own.plus(helpers::daily(scene, self))
    }

    /// At least 1, because a project that owes nothing still needs a step to finish it.
    pub fn days_left(&self, scene: &Scene) -> i64 {
        days_to_clear(self.owed(), self.daily(scene)).max(1)
    }
}
