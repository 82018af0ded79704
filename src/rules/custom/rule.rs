//! The ten settings, read and checked as one rule.

use std::cell::RefCell;
use std::rc::Rc;

use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::rules::formulas::formula::Formula;
use crate::rules::formulas::grammar::{self, Parser, setting};
use crate::rules::formulas::names::{Known, Name};
use crate::rules::formulas::settings::{Band, Roll, StepTime, Strikes, Test, Throw, When};
use crate::{name, refuse};

/// The settings that a recipe or an enchantment can have of its own.
const OVERRIDABLE: [&str; 4] = ["cost", "step", "goal", "dc"];
const RULES_KEPT: usize = 16;

#[derive(Debug)]
pub struct Rule {
    pub needs: Vec<Test>,
    pub cost: Formula,
    pub fee: Formula,
    pub step: StepTime,
    pub goal: Formula,
    pub roll: Option<Roll>,
    pub dc: Formula,
    pub bands: Vec<Band>,
    pub strikes: Option<Strikes>,
    pub safe: Option<i64>,
    /// Some row goes by the DC.
    pub reads_dc: bool,
}

/// Puts the setting's name before a refusal.
pub fn in_setting<T>(key: &str, outcome: Result<T, Refusal>) -> Result<T, Refusal> {
    outcome.map_err(|why| Refusal(format!("{key}: {why}")))
}

thread_local! {
    /// The rules last read, by their settings. The odds ask for one at every throw of the dice.
    static READ: RefCell<Vec<(Fields, Rc<Rule>)>> = const { RefCell::new(Vec::new()) };
}

impl Rule {
    /// The house's rule, where the subject's own settings outrank it.
    pub fn of(house: &Fields, subject: &Fields) -> Result<Rc<Self>, Refusal> {
        let mut settings = house.clone();
        for key in OVERRIDABLE {
            subject.get(key).into_iter().for_each(|own| settings.set(key, own.clone()));
        }
        READ.with_borrow_mut(|kept| {
            if let Some((_, rule)) = kept.iter().find(|(each, _)| *each == settings) {
                return Ok(rule.clone());
            }
            let rule = Rc::new(Self::read(&settings.clone().or_defaults(&super::BOOK.house))?);
            kept.truncate(RULES_KEPT - 1);
            kept.insert(0, (settings, rule.clone()));
            Ok(rule)
        })
    }

    fn read(settings: &Fields) -> Result<Self, Refusal> {
        let mut rule = Self {
            needs: optional(settings, "needs", setting::needs)?.unwrap_or_default(),
            cost: required(settings, "cost", setting::formula)?,
            fee: required(settings, "fee", setting::formula)?,
            step: required(settings, "step", setting::step)?,
            goal: required(settings, "goal", setting::formula)?,
            roll: optional(settings, "roll", setting::roll)?,
            dc: required(settings, "dc", setting::formula)?,
            bands: required(settings, "bands", setting::bands)?,
            strikes: optional(settings, "strikes", setting::strikes)?,
            safe: optional(settings, "safe", setting::safe)?,
            reads_dc: false,
        };
        rule.reads_dc = rule.names(Name::Dc) || rule.names(Name::Margin);
        for (key, when, formula) in rule.formulas() {
            in_setting(key, formula.check(when))?;
        }
        in_setting("roll", rule.check_roll())?;
        in_setting("bands", rule.check_bands())?;
        in_setting("safe", rule.safe.map_or(Ok(()), |face| rule.check_face(face)))?;
        if rule.refund_percent() > 100 {
            refuse!(
                "strikes: A refund of {}% is more than was paid. Use 0% to 100%.",
                rule.refund_percent()
            );
        }
        Ok(rule)
    }

    /// Each with its setting, and the point at which it is worked out.
    fn formulas(&self) -> Vec<(&'static str, Known, &Formula)> {
        let mut all = vec![
            ("cost", Known::AtStart, &self.cost),
            ("fee", Known::AtEachStep, &self.fee),
            ("step", Known::AtEachStep, &self.step.count),
            ("goal", Known::AtStart, &self.goal),
            ("dc", Known::AtEachStep, &self.dc),
        ];
        all.extend(
            self.needs.iter().flat_map(Test::formulas).map(|it| ("needs", Known::AtStart, it)),
        );
        all.extend(self.strikes.iter().map(|it| ("strikes", Known::AtStart, &it.limit)));
        all.extend(
            self.roll.iter().flat_map(Roll::formulas).map(|it| ("roll", Known::AtEachStep, it)),
        );
        for band in &self.bands {
            all.extend(band.formulas_before_roll().map(|it| ("bands", Known::InBands, it)));
            all.extend(band.progress().map(|it| ("bands", Known::AfterRoll, it)));
        }
        all
    }

    pub fn names(&self, name: Name) -> bool {
        self.formulas().into_iter().any(|(.., formula)| formula.names(name))
    }

    pub fn refund_percent(&self) -> i64 {
        self.strikes.as_ref().map_or(0, |strikes| strikes.refund_percent)
    }

    fn check_roll(&self) -> Result<(), Refusal> {
        match &self.roll {
            Some(Roll { throw: Throw::Dice(dice), .. }) if dice.count == 1 => Ok(()),
            Some(roll) if !roll.edges.is_empty() => {
                refuse!("Advantage and disadvantage are for a single die. Use d20, or add a bonus.")
            }
            _ => Ok(()),
        }
    }

    fn check_bands(&self) -> Result<(), Refusal> {
        if self.roll.is_none() {
            let usual = Fields::default().or_defaults(&super::BOOK.house);
            if self.bands != grammar::read(setting::bands, usual.text("bands"))? {
                refuse!(
                    "There is no roll for it to read. Set roll, such as d20 + tool, or clear bands."
                );
            }
        }
        for (at, band) in self.bands.iter().enumerate() {
            match (&band.when, at + 1 == self.bands.len()) {
                (When::Else, true) | (When::AtLeast(_), false) => {}
                (When::Else, false) => refuse!("No row after “else” is ever reached. Put it last."),
                (_, true) => {
                    refuse!("The last row must be for any other roll. Add one such as else: 0.")
                }
                (When::Natural(face), false) => self.check_face(*face)?,
            }
        }
        Ok(())
    }

    fn check_face(&self, face: i64) -> Result<(), Refusal> {
        match self.roll.as_ref().map(Roll::faces) {
            None => refuse!(
                "There is no roll for it to replace. Set roll, such as d20 + tool, or clear safe."
            ),
            Some(faces) if faces.contains(&face) => Ok(()),
            Some(faces) => {
                refuse!("The dice cannot show {face}. Use {} to {}.", faces.start(), faces.end())
            }
        }
    }
}

fn required<T>(settings: &Fields, key: &str, parser: Parser<T>) -> Result<T, Refusal> {
    in_setting(key, grammar::read(parser, settings.text(key)))
}

fn optional<T>(settings: &Fields, key: &str, parser: Parser<T>) -> Result<Option<T>, Refusal> {
    let is_none = ["", "none"].iter().any(|word| name::same(settings.text(key), word));
    (!is_none).then(|| required(settings, key, parser)).transpose()
}
