//! A ledger entry's rolls and facts as lines, for one viewer.

use super::{Line, Span};
use crate::catalogue::Id;
use crate::rules::{Audience, Check, Fact};
use crate::store::LedgerEntry;
use crate::story::Beat;
use crate::world::Sight;

const MOST_ROLLS_IN_FULL: usize = 6;

impl Sight {
    pub fn facts(&self, facts: &[Fact], crafter: Id) -> Vec<Line> {
        facts
            .iter()
            .filter(|fact| self.hears(fact.audience, Some(crafter)))
            .map(|fact| fact.text.as_str().into())
            .collect()
    }

    /// The checks and facts of a ledger entry.
    pub fn story(&self, entry: &LedgerEntry) -> Vec<Line> {
        let knows_materials = self.knows_materials_of(entry);
        let hears = |audience| self.hears(audience, entry.character);
        let line = |beat: &Beat| match beat {
            Beat::Check(check) => hears(check.audience)
                .then(|| check_line(check, knows_materials, hears(check.arithmetic))),
            Beat::Fact(fact) => hears(fact.audience).then(|| fact.text.as_str().into()),
            Beat::Aside(to, text) => {
                self.hears(Audience::Crafter, Some(*to)).then(|| text.as_str().into())
            }
        };
        entry.story.beats.iter().filter_map(line).collect()
    }

    /// [`Self::story`], with a long run of rolls tallied and a repeated fact said once.
    pub fn summary(&self, entry: &LedgerEntry) -> Vec<Line> {
        let hears = |audience| self.hears(audience, entry.character);
        let checks = entry.story.beats.iter().filter_map(|beat| match beat {
            Beat::Check(check) if hears(check.audience) => Some(check),
            _ => None,
        });
        let checks: Vec<_> = checks.collect();
        if checks.len() <= MOST_ROLLS_IN_FULL {
            return self.story(entry);
        }
        let mut lines = Vec::new();
        for (label, count) in tallied(checks.iter().map(|check| &check.label)) {
            let alike = || checks.iter().filter(move |check| check.label == *label);
            let rolled: Vec<_> = alike().map(|check| check.roll.value().to_string()).collect();
            let verdicts = tallied(alike().map(|check| &check.verdict)).into_iter();
            let verdicts: Vec<_> =
                verdicts.map(|(word, count)| format!("{word} ×{count}")).collect();
            let line = Line::from(format!("{label} ×{count}, rolling {}: ", rolled.join(", ")));
            lines.push(line.then(Span::Strong(verdicts.join(", "))));
        }
        let mut facts = entry.clone();
        facts.story.beats.retain(|beat| !matches!(beat, Beat::Check(_)));
        lines.extend(tallied(self.story(&facts)).into_iter().map(|(fact, count)| match count {
            1 => fact,
            _ => fact.text(format!(" (×{count})")),
        }));
        lines
    }
}

/// Each distinct thing with its count, in order of first appearance.
fn tallied<T: PartialEq>(things: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for thing in things {
        match counts.iter_mut().find(|(each, _)| *each == thing) {
            Some((_, count)) => *count += 1,
            None => counts.push((thing, 1)),
        }
    }
    counts
}

fn check_line(check: &Check, knows_materials: bool, sees_arithmetic: bool) -> Line {
    let mut text = format!("{}: {}", check.label, check.roll);
    for modifier in check
        .modifiers
        .iter()
        .filter(|modifier| modifier.amount != 0 && (knows_materials || !modifier.from_materials))
    {
        let sign = if modifier.amount < 0 { '−' } else { '+' };
        text.push_str(&format!(" {sign} {} {}", modifier.amount.abs(), modifier.label));
    }
    match knows_materials && sees_arithmetic {
        true => text.push_str(&format!(" = {} against {}. ", check.total(), check.target)),
        false => text.push_str(", and something unseen. "),
    }
    Line::from(text).then(Span::Strong(check.verdict.clone()))
}
