//! The prompt and the form in which a GM designs a curse.

use rand::Rng;

use super::inbox::settling;
use crate::cards::{Line, Look, Outcome, View, story};
use crate::item::{Curse, Item};
use crate::name;
use crate::request::{Control, GmRequest, Input, Verdict};
use crate::world::viewer::{GmViewer, InboxEntry, Search, Turn, curse_lines, in_one_line};

const STORY_ENTRIES: usize = 4;

pub fn prompt(gm: &GmViewer<'_>, inbox_entry: &InboxEntry, chance: &mut dyn Rng) -> Outcome {
    let design = gm.curse_design(inbox_entry)?;
    let (item, holder) = (&design.item, gm.name_of(inbox_entry.character)?);
    let mut view = View::new(format!("A curse for {holder}'s {}", item.face.name));
    view.line(name::clipped(&in_one_line(&gm.item(item.id)?.1), 400));
    let crafter = gm.sheet(item.maker.unwrap_or(inbox_entry.character))?;
    let concepts = crafter.stats.list("concepts");
    if !concepts.is_empty() {
        view.line(
            Line::strong(format!("{}'s Concepts: ", crafter.name))
                .text(name::clipped(&concepts.join(", "), 300)),
        );
    }
    view.section("Its story", story_of(gm, item)?);
    if let Some(draft) = &design.draft {
        let heading = if inbox_entry.turn == Turn::Crafter {
            "Offered, and not yet answered"
        } else {
            "The draft"
        };
        view.section(heading, curse_lines(draft).to_vec());
    }
    view.section(
        "The player asks",
        Vec::from_iter(Some(&*design.objection).filter(|it| !it.is_empty())),
    );

    let form = |text: &Curse| {
        Control::form(
            "Design curse",
            inputs(text),
            settling(inbox_entry, Verdict::DraftCurse(text.clone())),
        )
    };
    view.button("Design curse", Look::Main, form(&design.draft.clone().unwrap_or_default()));
    if design.draft.is_none() {
        view.section("Balance", crate::curse::guide().to_vec());
    }
    for (number, idea) in (1..).zip(crate::curse::suggestions(item.category(), concepts, chance)) {
        view.heading(format!("Idea {number} ({})", idea.weight));
        view.lines(curse_lines(&idea.curse));
        view.button(format!("Use idea {number}"), Look::Plain, form(&idea.curse));
    }
    view.button("New ideas", Look::Plain, GmRequest::InboxEntry { inbox_entry: inbox_entry.id });
    if design.finished().is_some() {
        view.button("Impose", Look::Danger, settling(inbox_entry, Verdict::ImposeCurse));
    }
    view.button("No curse", Look::Danger, settling(inbox_entry, Verdict::Refuse));
    view.keep_whole();
    Ok(view)
}

/// `curse` is what was offered or laid.
pub fn settled(
    gm: &GmViewer<'_>,
    inbox_entry: &InboxEntry,
    curse: Option<&Curse>,
    advice: &'static str,
) -> Outcome {
    let mut view = story::titled(gm);
    view.lines(curse.into_iter().flat_map(curse_lines));
    view.line(advice);
    if inbox_entry.turn == Turn::Crafter {
        view.button("Impose", Look::Danger, settling(inbox_entry, Verdict::ImposeCurse));
    }
    super::inbox::with_inbox_button(view, gm, inbox_entry.id)
}

/// The last things that happened to it, with the players' own words.
fn story_of(gm: &GmViewer<'_>, item: &Item) -> Outcome<Vec<String>> {
    let search = Search { about: vec![item.project.unwrap_or(item.id)], ..Search::default() };
    let mut records = gm.history(search, 50)?;
    records.retain(|record| !record.is_for_gms_only);
    let latest = records.first().map(|record| record.id);
    records.retain(|record| !record.note.is_empty() || Some(record.id) == latest);
    let told = records.into_iter().take(STORY_ENTRIES).rev().map(|record| match &*record.note {
        "" => record.title,
        note => format!("“{}”", name::clipped(note, 120)),
    });
    Ok(told.collect())
}

fn inputs(text: &Curse) -> Vec<Input> {
    let parts = [
        ("Benefit", "What it gives its bearer.", &text.benefit),
        ("Drawback", "What it costs them.", &text.drawback),
        ("Trigger", "When that happens. Leave a box blank to keep a draft.", &text.trigger),
    ];
    parts.map(|(label, hint, value)| Input::new(label, hint).long().holding(value)).to_vec()
}
