//! Settles what typed text means, and keeps the questions that only its typist can answer.

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::matching::{Closeness, Names, stem};
use super::{clipped, one_line, same, some_of};
use crate::refusal::Refusal;
use crate::{limits, refuse};

/// A search for a slip reads every name, so one request gets only a few.
const MOST_GUESSES: usize = 3;

/// What a typist said that they meant. Buttons store it, so it is a released format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub about: String,
    pub meant: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The start of a word was taken for its name, which the reply must state in full.
    Completed,
    /// A near match was taken. That will do for looking, but nothing may change by it.
    Guessed,
    /// Nothing was taken, and the request was refused.
    Open,
}

#[derive(Debug, Clone)]
pub struct Doubt {
    pub reading: Reading,
    pub question: String,
    /// Each with its label.
    pub answers: Vec<(String, Answer)>,
}

/// The default has nobody to ask, and so refuses a near match.
#[derive(Debug, Default)]
pub struct Dialogue {
    answers: Option<Vec<Answer>>,
    doubts: Mutex<Vec<Doubt>>,
}

impl Dialogue {
    /// With a typist, who has given these answers so far.
    pub fn after(answers: Vec<Answer>) -> Self {
        Self { answers: Some(answers), ..Self::default() }
    }

    pub fn has_typist(&self) -> bool {
        self.answers.is_some()
    }

    pub fn answers(&self) -> &[Answer] {
        self.answers.as_deref().unwrap_or_default()
    }

    pub fn doubts(&self) -> MutexGuard<'_, Vec<Doubt>> {
        self.doubts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, about: &str) -> Option<&str> {
        self.answers().iter().find(|answer| answer.about == about).map(|answer| &*answer.meant)
    }

    fn doubt(&self, reading: Reading, about: &str, question: &str, options: Vec<(String, String)>) {
        let answer = |(label, meant)| (label, Answer { about: about.to_owned(), meant });
        let answers = options.into_iter().map(answer).collect();
        self.doubts().push(Doubt { reading, question: question.to_owned(), answers });
    }

    /// Which of `options`, each a label and a value, the typist has chosen. Until they have, it refuses.
    pub fn ask(&self, question: &str, options: Vec<(String, String)>) -> Result<String, Refusal> {
        if let Some(meant) = self.answer(question) {
            return Ok(meant.to_owned());
        }
        self.doubt(Reading::Open, question, question, options);
        refuse!("{question}")
    }

    /// Adds a further option to any question that has been asked about `typed`.
    pub fn also_offer(&self, typed: &str, label: &str) {
        let (shown, answer) =
            (format!("“{typed}”"), Answer { about: label.to_owned(), meant: String::new() });
        for doubt in self.doubts().iter_mut().filter(|it| it.question.starts_with(&shown)) {
            doubt.answers.push((label.to_owned(), answer.clone()));
        }
    }

    /// Whether the typist took an option from [`Self::also_offer`].
    pub fn has_chosen(&self, label: &str) -> bool {
        self.answer(label).is_some()
    }

    /// The one candidate that `typed` means. `what` completes "… is no …", as in "recipe that you know".
    pub fn find<T>(
        &self,
        typed: &str,
        what: &str,
        all: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> &str,
    ) -> Result<T, Refusal> {
        let mut all: Vec<T> = all.into_iter().collect();
        let at = match all.iter().position(|each| name(each) == typed) {
            Some(at) => at,
            None => self.pick(typed, what, &all.iter().map(&name).collect(), &Names::default())?,
        };
        Ok(all.swap_remove(at))
    }

    /// The place in `names` of the one that `typed` means. `known` has the other names that the
    /// typist may know, which mean their own things even though those cannot be had here.
    pub fn pick(
        &self,
        typed: &str,
        what: &str,
        names: &Names,
        known: &Names,
    ) -> Result<usize, Refusal> {
        let about = format!("{what}: {}", clipped(&one_line(typed), limits::NAME_CHARS));
        let answered = self.answer(&about);
        let typed = answered.unwrap_or(typed);
        let shown = clipped(&one_line(typed), limits::NAME_CHARS);
        let found = match known.whole(typed) {
            Some((other, _)) => names.whole(typed).filter(|(own, _)| *own <= other),
            None if answered.is_some() => names.whole(typed),
            None => names.closest(typed),
        };
        let Some((closeness, mut places)) = found else {
            match names.iter().next() {
                Some(_) => {
                    refuse!("“{shown}” is no {what}. Choose from {}.", some_of(names.iter(), "or"))
                }
                None => refuse!("“{shown}” is no {what}. There are none yet."),
            }
        };
        let first = names.name(places[0]);
        if places.iter().all(|at| same(names.name(*at), first)) {
            places.truncate(1);
        }
        let begins_another = || {
            let others = known.begun(typed).into_iter().flat_map(|(_, places)| places);
            others.map(|at| known.name(at)).any(|other| !same(other, stem(first)))
        };
        let reading = match closeness {
            _ if places.len() > 1 => Reading::Open,
            _ if closeness.is_whole() => return Ok(places[0]),
            Closeness::BeginsWord if !begins_another() => Reading::Completed,
            _ if self.may_guess() => Reading::Guessed,
            _ => Reading::Open,
        };
        let candidates = || places.iter().map(|at| names.name(*at).to_owned());
        let question = match places[..] {
            [_] => format!("“{shown}” is not a whole name. Did you mean {first}?"),
            _ => format!("“{shown}” could mean {}.", some_of(candidates(), "or")),
        };
        self.doubt(reading, &about, &question, candidates().map(|it| (it.clone(), it)).collect());
        if reading == Reading::Open { Err(Refusal(question)) } else { Ok(places[0]) }
    }

    fn may_guess(&self) -> bool {
        let guesses = self.doubts().iter().filter(|it| it.reading == Reading::Guessed).count();
        self.has_typist() && guesses < MOST_GUESSES
    }

    /// Has the typist confirm the latest name if it was only begun, since an edit needs a whole one.
    pub fn require_whole<T>(&self, look_up: impl FnOnce() -> T) -> T {
        let earlier = self.doubts().len();
        let found = look_up();
        for doubt in &mut self.doubts()[earlier..] {
            if doubt.reading == Reading::Completed {
                doubt.reading = Reading::Guessed;
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pick(dialogue: &Dialogue, typed: &str) -> (Option<usize>, Option<Reading>) {
        let held = Names::from_iter(["Silvered Steel", "Living Wood", "Ash"]);
        let known = Names::from_iter(["Steel", "Silvered Steel", "Wood", "Ashes"]);
        let picked = dialogue.pick(typed, "belonging", &held, &known).ok();
        (picked, dialogue.doubts().last().map(|doubt| doubt.reading))
    }

    #[test]
    fn a_whole_name_means_its_own_thing_even_when_none_is_held() {
        for typed in ["Steel", "wood", "Woods", "Ashes"] {
            assert_eq!(pick(&Dialogue::after(Vec::new()), typed), (None, None), "{typed}");
        }
    }

    #[test]
    fn a_word_is_completed_only_if_it_begins_no_other_known_name() {
        let read = |typed| pick(&Dialogue::after(Vec::new()), typed);
        assert_eq!(read("silv"), (Some(0), Some(Reading::Completed)));
        assert_eq!(read("stee"), (Some(0), Some(Reading::Guessed)));
        assert_eq!(read("iving"), (Some(1), Some(Reading::Guessed)));
    }

    #[test]
    fn an_answer_settles_its_doubt_and_without_a_typist_nothing_is_guessed() {
        let asking = Dialogue::default();
        assert_eq!(pick(&asking, "iving"), (None, Some(Reading::Open)));
        let (label, answer) = asking.doubts()[0].answers[0].clone();
        assert_eq!(label, "Living Wood");
        assert_eq!(pick(&Dialogue::after(vec![answer]), "iving"), (Some(1), None));
    }
}
