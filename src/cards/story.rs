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
    if (1..=MOST_ROLLS_IN_FULL).contains(&rolls_of(record).len()) {
        return lines(record);
    }
    let (rolls, facts) = apart(record);
    [rolls, facts].concat()
}

fn rolls_of(record: &SeenRecord) -> Vec<&SeenRoll> {
    let rolls = record
        .beats
        .iter()
        .filter_map(|it| if let SeenBeat::Roll(roll) = it { Some(roll) } else { None });
    rolls.collect()
}

/// The rolls, tallied if there are several of a kind, and then the facts.
pub fn apart(record: &SeenRecord) -> (Vec<Line>, Vec<Line>) {
    let rolls = rolls_of(record);
    let of_kind = |(label, count): (&String, usize)| {
        let alike: Vec<_> = rolls.iter().filter(|roll| roll.label == *label).collect();
        if let [only] = alike[..] {
            return roll_line(only);
        }
        let rolled: Vec<_> = alike.iter().map(|it| it.roll.value().to_string()).collect();
        let verdicts = tallied(alike.iter().map(|roll| &roll.verdict)).into_iter();
        let verdicts: Vec<_> = verdicts.map(|(word, count)| format!("{word} ×{count}")).collect();
        let line = Line::from(format!("{label} ×{count}, rolling {}: ", rolled.join(", ")));
        line.then(Span::Strong(verdicts.join(", ")))
    };
    let facts = record.beats.iter().filter(|beat| matches!(beat, SeenBeat::Fact(_))).map(line);
    let once = |(fact, count): (Line, usize)| {
        if count == 1 { fact } else { fact.text(format!(" (×{count})")) }
    };
    (
        tallied(rolls.iter().map(|roll| &roll.label)).into_iter().map(of_kind).collect(),
        tallied(facts).into_iter().map(once).collect(),
    )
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
