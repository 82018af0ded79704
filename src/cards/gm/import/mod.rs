//! The cards of `/gm import`.

mod change;
mod preview;
mod reading;
mod remarks;
mod report;

pub use change::change;
pub use report::{Caution, Findings, Report};

use crate::campaign::{GmProof, Snowflake};
use crate::cards::{Look, View, forms};
use crate::catalogue::{Entry, GM_NOTES, PUBLIC_NOTES};
use crate::request::{Control, EntryEdit, GmRequest, ImportChoices, ImportPart, Input};
use crate::sheets::{Correction, Reading, Schema, notes};
use crate::typed;

/// A table on its way in.
#[derive(Clone)]
pub struct Draft {
    pub upload: Snowflake,
    pub choices: ImportChoices,
}

impl Draft {
    /// The `upload` of a table that came in a form.
    pub const PASTED: Snowflake = Snowflake(0);

    fn with(&self, tab: usize, correction: Correction) -> Self {
        Self { upload: self.upload, choices: self.choices.with(tab, correction) }
    }

    fn import(&self, previewed: Option<u64>) -> GmRequest {
        GmRequest::Import { upload: self.upload, previewed, choices: self.choices.clone() }
    }

    fn change(&self, tab: usize, part: ImportPart) -> Control {
        let Self { upload, choices } = self.clone();
        Control::from(GmRequest::ChangeImport { upload, choices, tab, part })
    }

    /// The form for the required fields that a tab lacks, if it lacks any.
    fn fill(&self, tab: usize, reading: &Reading, schema: &Schema) -> Option<Control> {
        let kind = reading.kind.filter(|_| !reading.lacking.is_empty())?;
        let input = |key: &String| {
            let value = reading.correction.values.get(key).cloned().unwrap_or_default();
            let field = schema.field(kind, key)?;
            let hint = if field.options.is_empty() {
                field.help.clone()
            } else {
                field.options.join(", ")
            };
            Some(Input { value, hint, ..forms::input_for(field) })
        };
        let Self { upload, choices } = self.with(tab, reading.correction.with(kind, []));
        let submit = GmRequest::FillImport { upload, choices, tab, keys: reading.lacking.clone() };
        let inputs = reading.lacking.iter().filter_map(input).collect();
        Some(Control::form("One value for every new row", inputs, submit))
    }
}

const PASTE_TITLE: &str = "Import a table";

fn paste() -> (Vec<Input>, GmRequest) {
    let input = Input {
        label: "The table".to_owned(),
        hint: "Copy the cells from your sheet, with their header, and paste them here.".to_owned(),
        required: true,
        long: true,
        ..Input::default()
    };
    let draft = Draft { upload: Draft::PASTED, choices: ImportChoices::default() };
    (vec![input], draft.import(None))
}

pub fn paste_form(_: GmProof) -> View {
    let (inputs, submit) = paste();
    forms::form(PASTE_TITLE, inputs, submit.into())
}

pub(super) fn paste_control() -> Control {
    let (inputs, submit) = paste();
    Control::form(PASTE_TITLE, inputs, submit)
}

/// For the card of an entry that has a GM's notes, if its public notes have room for them.
pub(super) fn offer_to_publish_notes(view: &mut View, entry: &Entry) {
    let (private, mut fields) = (entry.fields.text(GM_NOTES), entry.fields.clone());
    notes::append(&mut fields, PUBLIC_NOTES, private);
    if !private.is_empty() && notes::require_room(&fields).is_ok() {
        let stats =
            format!("{GM_NOTES}=, {PUBLIC_NOTES}={}", typed::quoted(fields.text(PUBLIC_NOTES)));
        let (of, name) = (entry.kind, entry.name.clone());
        let edit = EntryEdit { of, name, stats: Some(stats), ..EntryEdit::default() };
        view.button("Make the notes public", Look::Plain, Control::once(GmRequest::Entry(edit)));
    }
}
