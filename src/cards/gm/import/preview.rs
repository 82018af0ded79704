//! The preview of an import, and its receipt.

use super::{Draft, Report};
use crate::campaign::GmProof;
use crate::cards::{Line, Look, Tone, View};
use crate::name;
use crate::request::{Control, ImportPart};
use crate::sheets::{Kind, Schema};

/// A card's lists share this many characters, and the attached report has the rest.
const CARD_CHARS: usize = 3_400;
const LIST_CHARS: usize = 850;
const LINE_CHARS: usize = 280;
const BULLET_CHARS: usize = 10;
const REPORT_BYTES: usize = 8 << 20;

impl Report {
    pub fn preview(&self, proof: GmProof, draft: &Draft, schema: &Schema, is_stale: bool) -> View {
        let mut view = View::new(format!("Preview of {}", self.file));
        view.card.tone = if self.errors.is_empty() { Tone::Plain } else { Tone::Bad };
        view.lines(is_stale.then_some(
            "Not imported: the campaign has changed since that preview. Here it is as it stands.",
        ));
        let question = self.questions().next().map(|(_, question)| &question.text);
        view.lines(question.into_iter().flat_map(|text| [Line::strong(text), Line::GAP]));
        let (verdict, sections) = (self.verdict(), self.sections(true));
        let used: usize = verdict.iter().chain(question).map(|line| line.chars().count()).sum();
        let mut spare = CARD_CHARS.saturating_sub(used);
        view.lines(verdict);
        let is_summed_up = |(_, lines): &(String, Vec<String>)| {
            lines.iter().any(|it| it.contains(" Likewise in "))
        };
        let mut is_cut = sections.iter().any(is_summed_up);
        for (at, (heading, lines)) in sections.iter().enumerate() {
            view.heading(heading);
            // Every later list keeps room for its first line.
            let least = LINE_CHARS + BULLET_CHARS;
            let mut room =
                spare.saturating_sub(least * (sections.len() - at - 1)).clamp(least, LIST_CHARS);
            for (at, line) in lines.iter().enumerate() {
                let shown = name::clipped(line, LINE_CHARS);
                is_cut |= shown != *line;
                let length = shown.chars().count() + BULLET_CHARS;
                if length > room {
                    view.line(format!("… and {} more.", lines.len() - at));
                    is_cut = true;
                    break;
                }
                (room, spare) = (room - length, spare.saturating_sub(length));
                view.line(format!("• {shown}"));
            }
        }
        view.card.footer = "Nothing has been changed.".to_owned();
        if is_cut {
            view.card.footer.push_str(" The attached report lists everything.");
            view.attach_for_gm(proof, "import-report.txt".to_owned(), self.in_full().into_bytes());
        }
        self.add_buttons(&mut view, draft, schema);
        view
    }

    fn add_buttons(&self, view: &mut View, draft: &Draft, schema: &Schema) {
        if let Some((tab, question)) = self.questions().next() {
            for (label, correction) in &question.answers {
                view.button(label, Look::Plain, draft.with(tab, correction.clone()).import(None));
            }
        } else if self.can_be_imported() {
            let (label, look) = match self.errors.is_empty() {
                true => ("Confirm", Look::Main),
                false => ("Import the rest", Look::Plain),
            };
            view.button(label, look, Control::once(draft.import(Some(self.digest()))));
        }
        let mut tabs = self.readings.iter().enumerate();
        let unfilled = tabs.find(|(_, reading)| {
            // An owner or a site has been guessed, and the GM may know better.
            let is_guessed = matches!(reading.kind, Some(Kind::Holding | Kind::Site));
            reading.lacking.iter().any(|key| !reading.correction.values.contains_key(key))
                && (is_guessed || self.errors.iter().any(|error| error.tab == reading.tab))
        });
        if let Some(form) = unfilled.and_then(|(tab, reading)| draft.fill(tab, reading, schema)) {
            let look = if self.errors.is_empty() { Look::Plain } else { Look::Main };
            view.button("Set values", look, form);
        }
        if !self.readings.is_empty() {
            view.button("Change", Look::Plain, draft.change(0, ImportPart::Page(0)));
        }
    }

    fn in_full(&self) -> String {
        let mut text = self.findings().lines.join("\n");
        if text.len() > REPORT_BYTES {
            text.truncate(text.floor_char_boundary(REPORT_BYTES));
            text.push_str("…\nThe rest is too long to attach.");
        }
        text + "\n"
    }

    /// `rejects` are the files of the rows that were left out.
    pub fn receipt(&self, proof: GmProof, rejects: Vec<(String, Vec<u8>)>) -> View {
        let mut view = View::new(format!("Imported {}", self.file));
        view.card.tone = Tone::Good;
        view.lines(self.summary());
        view.lines(
            self.adds_characters()
                .then_some("Players take their characters with /character claim."),
        );
        if !rejects.is_empty() {
            let rows = name::counted(self.bad_rows() as i64, "row");
            view.line(format!(
                "Left out: {rows}, attached with the causes. Correct that file and import it."
            ));
        }
        rejects.into_iter().for_each(|(name, bytes)| view.attach_for_gm(proof, name, bytes));
        view
    }
}
