//! A project under its rule: what each name stands for, and what the next step comes to.
//! Fractions stay exact until here, where each is rounded once.

use std::rc::Rc;

use num_traits::Signed;

use super::fields::Stats;
use super::project::{Agreed, Progress};
use super::rule::{Rule, in_setting};
use crate::dice::Die;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::Scene;
use crate::rules::formulas::formula::{Exact, Formula, Values, whole};
use crate::rules::formulas::names::Name;
use crate::rules::formulas::settings::Roll;
use crate::rules::srd::{self, helpers, rarity, tools};
use crate::time::Minutes;

pub const MOST_STRIKES: i64 = 100;

#[derive(Clone)]
pub struct Job<'a> {
    pub scene: &'a Scene,
    pub rule: Rc<Rule>,
    pub state: Progress,
    /// The best of those that make the item, unless none does.
    pub tool: Option<&'a str>,
    /// These two are 0 until the step has worked them out.
    pub dc: i64,
    pub total: i64,
}

impl Values for Job<'_> {
    fn number(&self, name: Name) -> Exact {
        let (crafter, subject) = (&self.scene.crafter, &self.scene.terms.subject);
        let in_gold = |copper: i64| Exact::new(copper.into(), 100);
        whole(match name {
            Name::Price => return in_gold(rarity::price(subject).0),
            Name::Cost => return in_gold(self.state.agreed.cost.0),
            Name::Tier => rarity::tier(subject).unwrap_or(rarity::HIGHEST_TIER),
            Name::Consumable => rarity::is_consumable(subject).into(),
            Name::Rarity | Name::Category => 0,
            Name::Level => srd::fields::Stats::of(crafter).level(),
            Name::Ability(stat) => crafter.stats.number(stat),
            Name::Proficiency => tools::proficiency_bonus(crafter),
            Name::Proficient => self.tool.map_or(0, |tool| tools::proficient(&crafter.stats, tool)),
            Name::Tool => self.tool.map_or(0, |tool| tools::bonus(crafter, tool)),
            Name::Rank => Stats::of(crafter).rank(),
            Name::Goal => self.state.goal(),
            Name::Progress => self.state.progress.max(0),
            Name::Strikes => self.state.strikes.clamp(0, MOST_STRIKES),
            Name::Helpers => helpers::count(self.scene),
            Name::Dc => self.dc,
            Name::Total => self.total,
            Name::Margin => self.total - self.dc,
        })
    }

    fn word(&self, name: Name) -> &str {
        let subject = &self.scene.terms.subject;
        if name == Name::Rarity { rarity::of(subject) } else { subject.category() }
    }
}

/// Within the limit of a result, so it fits.
pub fn rounded_down(result: Exact) -> i64 {
    result.floor().to_integer() as i64
}

impl<'a> Job<'a> {
    pub fn of(scene: &'a Scene, state: &Progress) -> Result<Self, Refusal> {
        let rule = Rule::of(&scene.terms.house, &scene.terms.subject.fields)?;
        let job = Self { scene, rule, state: state.clone(), tool: None, dc: 0, total: 0 };
        let tool = match tools::for_project(scene)[..] {
            [only] => Some(only),
            ref several => several.iter().copied().rev().max_by_key(|tool| job.merit(tool)),
        };
        Ok(Self { tool, ..job })
    }

    /// A tool with which the rule's tests pass comes first, then one that is owned.
    fn merit(&self, tool: &'a str) -> impl Ord + use<> {
        let (with_it, crafter) = (Self { tool: Some(tool), ..self.clone() }, &self.scene.crafter);
        let passes = self.rule.needs.iter().filter(|test| test.passes(&with_it) == Ok(true));
        (passes.count(), crafter.has_tool(tool), tools::bonus(crafter, tool))
    }

    pub fn whole_number(&self, key: &str, formula: &Formula) -> Result<i64, Refusal> {
        in_setting(key, formula.result(self)).map(rounded_down)
    }

    /// A number of units, rounded up to a whole number of their `parts`.
    fn amount(&self, key: &str, formula: &Formula, parts: i64) -> Result<i64, Refusal> {
        let amount = in_setting(key, formula.result(self))?;
        if amount.is_negative() {
            refuse!("{key}: It comes to less than nothing.");
        }
        Ok((amount * whole(parts)).ceil().to_integer() as i64)
    }

    pub fn gold(&self, key: &str, formula: &Formula) -> Result<Coins, Refusal> {
        self.amount(key, formula, Coins::gold(1).0).map(Coins)
    }

    /// What is settled once, at the start.
    pub fn agreed(&self) -> Result<Agreed, Refusal> {
        let goal = in_setting("goal", self.rule.goal.result(self))?.ceil().to_integer() as i64;
        if goal < 1 {
            refuse!("goal: It comes to {goal}, and must be at least 1.");
        }
        let limit = self.rule.strikes.as_ref().map(|it| self.whole_number("strikes", &it.limit));
        let strikes = limit.transpose()?;
        if let Some(limit) = strikes.filter(|limit| !(1..=MOST_STRIKES).contains(limit)) {
            refuse!("strikes: It comes to {limit}, and must be from 1 to {MOST_STRIKES}.");
        }
        Ok(Agreed { cost: self.gold("cost", &self.rule.cost)?, goal, strikes })
    }

    pub fn time(&self) -> Result<Minutes, Refusal> {
        self.amount("step", &self.rule.step.count, self.rule.step.unit.0).map(Minutes)
    }

    pub fn fee(&self) -> Result<Coins, Refusal> {
        self.gold("fee", &self.rule.fee)
    }

    pub fn with_dc(self) -> Result<Self, Refusal> {
        Ok(Self { dc: self.whole_number("dc", &self.rule.dc)?, ..self })
    }

    pub fn bonus(&self, roll: &Roll) -> Result<i64, Refusal> {
        roll.bonus.as_ref().map_or(Ok(0), |bonus| self.whole_number("roll", bonus))
    }

    pub fn die(&self, roll: &Roll) -> Result<Die, Refusal> {
        in_setting("roll", roll.die(self))
    }
}
