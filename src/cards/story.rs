//! A ledger entry's rolls, facts and moves as lines.

use crate::cards::{Line, Outcome, Span, View};
use crate::catalogue::Id;
use crate::world::viewer::{Capacity, SeenBeat, SeenRecord, SeenRoll, Viewer};

const MOST_ROLLS_IN_FULL: usize = 6;

/// A card that bears the title of the entry that is being written.
pub fn titled(viewer: &Viewer<'_>) -> View {
    View::new(viewer.this_record().title)
}

fn line(beat: &SeenBeat) -> Line {
    match beat {
        SeenBeat::Roll(roll) => roll_line(roll),
        SeenBeat::Fact(text) => text.as_str().into(),
    }
}

pub fn lines(record: &SeenRecord) -> Vec<Line> {
    record.beats.iter().map(line).collect()
}

/// [`lines`], with a long run of rolls tallied and a repeated fact said once.
pub fn summary(record: &SeenRecord) -> Vec<Line> {
    let (mut rolls, mut facts) = (Vec::new(), Vec::new());
    for beat in &record.beats {
        match beat {
            SeenBeat::Roll(roll) => rolls.push(roll),
            SeenBeat::Fact(_) => facts.push(line(beat)),
        }
    }
    if (1..=MOST_ROLLS_IN_FULL).contains(&rolls.len()) {
        return lines(record);
    }
    let mut lines = Vec::new();
    for (label, count) in tallied(rolls.iter().map(|roll| &roll.label)) {
        let alike = || rolls.iter().filter(move |roll| roll.label == *label);
        let rolled: Vec<_> = alike().map(|it| it.roll.value().to_string()).collect();
        let verdicts = tallied(alike().map(|roll| &roll.verdict)).into_iter();
        let verdicts: Vec<_> = verdicts.map(|(word, count)| format!("{word} ×{count}")).collect();
        let line = Line::from(format!("{label} ×{count}, rolling {}: ", rolled.join(", ")));
        lines.push(line.then(Span::Strong(verdicts.join(", "))));
    }
    lines.extend(tallied(facts).into_iter().map(|(fact, count)| match count {
        1 => fact,
        _ => fact.text(format!(" (×{count})")),
    }));
    lines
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

fn roll_line(roll: &SeenRoll) -> Line {
    let mut text = format!("{}: {}", roll.label, roll.roll);
    for modifier in &roll.modifiers {
        let sign = if modifier.amount < 0 { '−' } else { '+' };
        text.push_str(&format!(" {sign} {} {}", modifier.amount.abs(), modifier.label));
    }
    match roll.arithmetic {
        Some((total, target)) => text.push_str(&format!(" = {total} against {target}. ")),
        None => text.push_str(", and something unseen. "),
    }
    Line::from(text).then(Span::Strong(roll.verdict.clone()))
}

/// What, who and when. Only a GM sees the entry's number.
pub fn headline(viewer: &Viewer<'_>, record: &SeenRecord) -> Line {
    let number = if viewer.is_gm() { format!("{}. ", record.id.0) } else { String::new() };
    let nobody = if record.by_clock { "the clock" } else { "a former member" };
    let who = record.member.map_or_else(|| Span::Text(nobody.to_owned()), Span::Member);
    let capacity = match record.capacity {
        Capacity::Player => ", ",
        Capacity::Gm => " as GM, ",
        Capacity::GmOnOwn => " as GM, on their own character, ",
    };
    let undone = if record.is_undone { " (undone)" } else { "" };
    let what = Line::strong(format!("{number}{}{undone}", record.title));
    what.text(" by ").then(who).text(capacity).then(Span::Time(record.at))
}

pub fn note(record: &SeenRecord) -> Option<Line> {
    (!record.note.is_empty()).then(|| format!("“{}”", record.note).into())
}

pub fn typed_dice(record: &SeenRecord) -> Option<Line> {
    record.typed_dice.then(|| "The dice were typed in.".into())
}

/// Each holding before and after, or only those of one material.
pub fn moves(viewer: &Viewer<'_>, record: &SeenRecord, material: Option<Id>) -> Outcome<Vec<Line>> {
    let moves = viewer.moves(record, material)?.into_iter();
    Ok(moves.map(|it| format!("{}: {} → {}", it.holder, it.before, it.after).into()).collect())
}
