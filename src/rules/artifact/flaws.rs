//! Flaws: how they come, worsen and ease, and how a GM puts them into words.

use serde::{Deserialize, Serialize};

use super::document;
use super::fields::Workmanship;
use super::project::{Phase, Project};
use super::tables::{FlawRow, TABLES, position_for};
use crate::fields::{Field, FieldKind, Fields};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::{Action, Effect, Role, Scene, Step};

pub const WORST: u8 = 5;
pub const UNWORDED: &str = "which a GM has yet to word";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Flaw {
    /// 0 for a flaw of the design that has been eased out of this copy.
    pub rating: u8,
    /// It bought a lower level, so it never eases.
    pub fixed: bool,
    pub words: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Flaws {
    pub list: Vec<Flaw>,
    /// How many, from the first, are in the design document. They keep their places.
    pub written: usize,
    /// Successes with style that found no flaw to ease.
    pub credit: u8,
}

impl Flaws {
    /// The flaws that a recipe or an item lists.
    pub fn read(fields: &Fields) -> Self {
        let listed = Workmanship::of(fields);
        let fixed = usize::try_from(listed.fixed_flaw()).unwrap_or_default();
        let ratings = listed.flaw_ratings();
        let list = listed.flaws().iter().enumerate().map(|(at, words)| Flaw {
            rating: ratings.get(at).and_then(|text| read_rating(text)).unwrap_or(1),
            fixed: at + 1 == fixed,
            words: Some(words.clone()),
        });
        Self { list: list.collect(), ..Self::default() }
    }

    pub fn present(&self) -> impl Iterator<Item = (usize, &Flaw)> {
        self.list.iter().enumerate().filter(|(_, flaw)| flaw.rating > 0)
    }

    pub fn can_worsen(&self) -> impl Iterator<Item = (usize, &Flaw)> {
        self.present().filter(|(_, flaw)| flaw.rating < WORST)
    }

    pub fn can_ease(&self) -> impl Iterator<Item = (usize, &Flaw)> {
        self.present().filter(|(_, flaw)| !flaw.fixed)
    }

    /// Adds a flaw, less all the style saved for it, and says what came of that.
    pub fn add(&mut self, rating: u8) -> String {
        let eased = std::mem::take(&mut self.credit).min(rating);
        if eased == rating {
            return "Earlier style cancels the new flaw.".to_owned();
        }
        self.list.push(Flaw { rating: rating - eased, ..Flaw::default() });
        let note = if eased > 0 { ", thanks to earlier style" } else { "" };
        format!("A new flaw is rated {}{note}.", rating - eased)
    }

    /// A minor cost, paid with this flaw, or with a new one if there is none.
    pub fn worsen(&mut self, at: Option<usize>) -> String {
        let Some((at, flaw)) = at.and_then(|at| Some((at, self.list.get_mut(at)?))) else {
            return self.add(1);
        };
        flaw.rating = flaw.rating.saturating_add(1).min(WORST);
        format!("Flaw {} worsens to a rating of {}.", at + 1, flaw.rating)
    }

    /// Style, spent on this flaw, or saved for the next if there is none.
    pub fn ease(&mut self, at: Option<usize>) -> String {
        let Some((at, flaw)) = at.and_then(|at| Some((at, self.list.get_mut(at)?))) else {
            self.credit = self.credit.saturating_add(1);
            return "The next flaw to come will be rated 1 lower.".to_owned();
        };
        flaw.rating = flaw.rating.saturating_sub(1);
        if flaw.rating > 0 {
            return format!("Flaw {} eases to a rating of {}.", at + 1, flaw.rating);
        }
        if at >= self.written {
            self.list.remove(at);
        }
        format!("Flaw {} is gone.", at + 1)
    }

    /// The simplest flaws that are as likely as these to outlast so many more successes, each of
    /// which may cost a flaw rated `major` at most.
    pub fn lumped(&self, successes_left: u8, major: u8) -> Self {
        let ratings = self.present().map(|(_, flaw)| usize::from(flaw.rating));
        let total: usize = ratings.sum();
        let lasting =
            total > usize::from(successes_left) || self.present().any(|(_, flaw)| flaw.fixed);
        if lasting {
            let list = vec![Flaw { rating: WORST, fixed: true, words: None }];
            return Self { list, ..Self::default() };
        }
        let list = vec![Flaw { rating: 1, ..Flaw::default() }; total];
        Self { list, written: 0, credit: self.credit.min(major) }
    }
}

pub fn read_rating(text: &str) -> Option<u8> {
    text.parse().ok().filter(|rating| (1..=WORST).contains(rating))
}

fn row(rating: u8) -> &'static FlawRow {
    &TABLES.flaw[usize::from(rating.clamp(1, WORST) - 1)]
}

/// "Moderate flaw (2): it works only by day."
pub fn phrase(rating: u8, words: &str) -> String {
    format!("{} flaw ({rating}): {words}", row(rating).name)
}

/// What stands for a flaw until it is worded. Rewording reaches every copy of a design, so the
/// flaws of the design, of its first copy and of later copies must not read alike.
fn placeholder(scene: &Scene, flaws: &Flaws, at: usize) -> String {
    let source = match at < flaws.written {
        true => "the design",
        false if document::is_design(&scene.terms.subject) => "this copy",
        false => "the first copy",
    };
    format!("flaw {} of {source}, {UNWORDED}", at + 1)
}

/// A held design's flaws are worded in its designer's project, and read from the terms.
fn inherited<'a>(scene: &'a Scene, flaws: &Flaws, at: usize) -> Option<&'a String> {
    let subject = &scene.terms.subject;
    Workmanship::of(subject)
        .flaws()
        .get(at)
        .filter(|_| at < flaws.written && document::is_design(subject))
}

pub fn words(scene: &Scene, flaws: &Flaws, at: usize) -> String {
    let own = || flaws.list.get(at)?.words.as_ref();
    inherited(scene, flaws, at)
        .or_else(own)
        .cloned()
        .unwrap_or_else(|| placeholder(scene, flaws, at))
}

/// Only its words tell a maintenance flaw from another.
pub fn has_maintenance(scene: &Scene, flaws: &Flaws) -> bool {
    flaws.present().any(|(at, _)| {
        let words = words(scene, flaws, at).to_lowercase();
        words.contains("maintenance") || words.contains("maintain")
    })
}

pub fn write(scene: &Scene, flaws: &Flaws, fields: &mut Fields) {
    let (worded, ratings): (Vec<_>, Vec<_>) = flaws
        .present()
        .map(|(at, flaw)| (words(scene, flaws, at), flaw.rating.to_string()))
        .unzip();
    fields.set(Workmanship::FLAWS, worded);
    fields.set(Workmanship::FLAW_RATINGS, ratings);
    if let Some((_, number)) = flaws.present().zip(1_i64..).find(|((_, flaw), _)| flaw.fixed) {
        fields.set(Workmanship::FIXED_FLAW, number);
    }
}

/// One question for each flaw that has no words yet.
pub fn wording_rulings(scene: &Scene, project: &Project) -> Vec<Action> {
    let unworded = project.flaws.list.iter().enumerate().filter(|(_, flaw)| flaw.words.is_none());
    let artifact = document::artifact_name(&scene.terms.subject);
    let ruling = |(at, flaw): (usize, &Flaw)| {
        let FlawRow { name, guide, prompts } = row(flaw.rating);
        let upkeep = match project.magitech && !has_maintenance(scene, &project.flaws) {
            true => " As this is magitech, one of its flaws may be maintenance: use that word.",
            false => "",
        };
        let question = format!(
            "What is flaw {} of {artifact}? {name} ({}): {guide}{upkeep} Ideas: {}",
            at + 1,
            flaw.rating.max(1),
            prompts.join(" "),
        );
        let field = Field {
            required: true,
            default: prompts.get(position_for(artifact, at, prompts.len())).cloned(),
            ..Field::new("flaw", FieldKind::Text, "What goes wrong, or what it demands.")
        };
        Action::new(format!("word {}", at + 1), "Word the flaw", Role::Ruling(question))
            .asking(vec![field])
    };
    unworded.map(ruling).collect()
}

pub fn word(
    scene: &Scene,
    step: &mut Step<Project>,
    at: usize,
    words: &str,
) -> Result<(), Refusal> {
    let flaws = &mut step.state.flaws;
    let (from, is_in_design) = (placeholder(scene, flaws, at), at < flaws.written);
    let Some(flaw) = flaws.list.get_mut(at) else {
        refuse!("That flaw is gone, so it needs no words.");
    };
    if words.is_empty() {
        refuse!("The flaw is blank. Say what goes wrong.");
    }
    flaw.words = Some(words.to_owned());
    if is_in_design || step.state.phase == Phase::Done {
        step.effects.push(Effect::Reword { from, to: words.to_owned() });
    }
    step.say(format!("Flaw {}: {words}", at + 1));
    Ok(())
}
