//! The menus that correct how a table is read.

use super::Draft;
use super::reading::fate;
use crate::campaign::GmProof;
use crate::cards::{Look, Outcome, View};
use crate::fields::FieldKind;
use crate::refuse;
use crate::request::{Control, ImportPart};
use crate::sheets::{
    self, ColumnReading, Correction, Kind, Reading, Schema, Sheet, Use, column, units,
};

const MENU_OPTIONS: usize = 25;
const COLUMNS_ON_A_PAGE: usize = 20;

struct Tab<'a> {
    draft: &'a Draft,
    schema: &'a Schema,
    at: usize,
    reading: &'a Reading,
}

pub fn change(
    _: GmProof,
    draft: &Draft,
    schema: &Schema,
    sheet: &Sheet,
    tab: usize,
    part: ImportPart,
) -> Outcome {
    let Some(reading) = sheet.readings.get(tab) else {
        refuse!("The bot no longer has that table. Give it to /gm import again.");
    };
    let tab = Tab { draft, schema, at: tab, reading };
    let mut view = match (part, reading.kind) {
        (ImportPart::Column(place), Some(kind)) if place < reading.columns.len() => {
            tab.column_card(kind, place)
        }
        (ImportPart::Page(page), _) => tab.card(sheet, page),
        _ => tab.card(sheet, 0),
    };
    view.keep_whole();
    Ok(view)
}

impl Tab<'_> {
    fn card(&self, sheet: &Sheet, page: usize) -> View {
        let Reading { tab, kind, correction, columns, .. } = self.reading;
        let mut view =
            View::new(format!("How to read {}", if tab.is_empty() { &sheet.file } else { tab }));
        view.line(match kind {
            Some(kind) => format!("It is read as {}.", kind.plural()),
            None => "It is left out. To read it, choose what it holds.".to_owned(),
        });
        let shown =
            columns.iter().enumerate().skip(page * COLUMNS_ON_A_PAGE).take(COLUMNS_ON_A_PAGE);
        let line = |it: &ColumnReading| {
            let guess = if it.is_guess { " (a guess)" } else { "" };
            format!("{} → {}{guess}", it.title, fate(&it.used, &it.field))
        };
        view.lines(shown.clone().map(|(_, column)| format!("• {}", line(column))));

        let tabs = sheet.readings.iter().enumerate().filter(|_| sheet.readings.len() > 1);
        let tabs = tabs.map(|(at, it)| {
            (format!("Tab {}", it.tab), self.draft.change(at, ImportPart::Page(0)))
        });
        menus(&mut view, "Another tab…", tabs.collect(), Some(self.at));
        let kinds =
            Kind::ALL.map(|kind| (format!("Read as {}", kind.plural()), correction.of_kind(kind)));
        let left_out =
            ("Leave it out".to_owned(), Correction { is_left_out: true, ..correction.clone() });
        let kinds =
            kinds.into_iter().chain([left_out]).map(|(label, it)| (label, self.back(it, 0)));
        menus(&mut view, "What it holds…", kinds.collect(), kind.map(|kind| kind as usize));
        let open = |(place, it)| (line(it), self.draft.change(self.at, ImportPart::Column(place)));
        let mut options: Vec<_> = shown.map(open).collect();
        if columns.len() > COLUMNS_ON_A_PAGE {
            let next = (page + 1) % columns.len().div_ceil(COLUMNS_ON_A_PAGE);
            options.push((
                "Other columns…".to_owned(),
                self.draft.change(self.at, ImportPart::Page(next)),
            ));
        }
        menus(&mut view, "Change a column…", options, None);
        self.add_buttons(&mut view, page);
        view
    }

    fn add_buttons(&self, view: &mut View, page: usize) {
        let Reading { kind, correction, columns, header_row, sections, .. } = self.reading;
        view.button("Preview", Look::Main, self.draft.import(None));
        if let Some(form) = self.draft.fill(self.at, self.reading, self.schema) {
            view.button("Set values", Look::Plain, form);
        }
        let mut offer =
            |label: &str, corrected| view.button(label, Look::Plain, self.back(corrected, page));
        let notes = columns.iter().filter(|it| it.used == Use::GmNote && !it.example.is_empty());
        let notes: Vec<_> = notes.map(|column| (column.at, Use::PublicNote)).collect();
        if let Some(kind) = kind.filter(|_| !notes.is_empty()) {
            offer("Make the notes public", correction.with(kind, notes));
        }
        let counts = columns.iter().filter(|it| it.used == Use::GmNote && it.holds_numbers);
        if let Some((kind, thing)) = kind.and_then(|kind| Some((kind, self.as_a_thing(kind)?)))
            && counts.clone().count() > 1
        {
            let uses = counts.map(|column| (column.at, thing.clone()));
            offer("Number columns count goods", correction.with(kind, uses));
        }
        let label = if header_row.is_some() { "It has no header" } else { "It has a header" };
        offer(label, Correction { has_header: Some(header_row.is_none()), ..correction.clone() });
        if self.reading.has_lone_cells {
            let label = if sections.is_empty() {
                "Lone names head sections"
            } else {
                "Lone names are rows"
            };
            offer(
                label,
                Correction { has_sections: Some(sections.is_empty()), ..correction.clone() },
            );
        }
        if *correction != Correction::default() {
            offer("Forget my corrections", Correction::default());
        }
    }

    fn column_card(&self, kind: Kind, place: usize) -> View {
        let (column, page) = (&self.reading.columns[place], place / COLUMNS_ON_A_PAGE);
        let mut view = View::new(format!("Column {}", column.label));
        view.lines(
            (!column.example.is_empty())
                .then(|| format!("It holds, for example: {}", column.example)),
        );
        view.line(format!("It is now: {}.", fate(&column.used, &column.field)));
        let declared =
            self.schema.columns(kind).iter().filter(|field| field.key != column::EXPORT_ID);
        let declared = declared.filter(|field| !sheets::notes::KEYS.contains(&&*field.key));
        let thing = self.as_a_thing(kind);
        let others = [Use::GmNote, Use::PublicNote, Use::LeftOut];
        let uses = others.into_iter().chain(declared.map(|field| Use::field(&field.key, None)));
        let option = |used: Use| {
            let field = used.key().and_then(|key| self.schema.field(kind, key));
            let label = fate(&used, &field.map(sheets::called).unwrap_or_default());
            (label, self.back(self.assigning(kind, column, used), page))
        };
        let uses = uses.chain(thing.into_iter().flat_map(|thing| [Use::Count, thing]));
        menus(&mut view, "Make it…", uses.map(option).collect(), None);
        if let Some(field) = column.used.key().and_then(|key| self.schema.field(kind, key)) {
            let units = units::choices(field).iter().map(|unit| Use::field(&field.key, Some(unit)));
            menus(&mut view, "Its bare numbers are in…", units.map(option).collect(), None);
        }
        view.with_button("Back", Look::Plain, self.draft.change(self.at, ImportPart::Page(page)))
    }

    /// The use of a column that is headed by a material, if the kind has a list of them.
    fn as_a_thing(&self, kind: Kind) -> Option<Use> {
        let mut lists = self.schema.columns(kind).iter().filter(|it| it.kind == FieldKind::Amounts);
        let list = lists.find(|it| [column::MATERIALS, column::STOCK].contains(&&*it.key))?;
        self.reading.header_row.map(|_| Use::field(&list.key, Some(column::OF_ITS_HEADING)))
    }

    /// A field that holds one value is taken from any other column, unless that has other coins of it.
    fn assigning(&self, kind: Kind, column: &ColumnReading, used: Use) -> Correction {
        let field = used.key().and_then(|key| self.schema.field(kind, key));
        let is_displaced = |other: &&ColumnReading| match (&other.used, &used) {
            (Use::Field { unit: Some(one), .. }, Use::Field { unit: Some(two), .. })
                if one != two =>
            {
                false
            }
            _ => other.used.key() == used.key() && field.is_some_and(|it| !sheets::is_many(it)),
        };
        let displaced =
            self.reading.columns.iter().filter(is_displaced).map(|it| (it.at, Use::GmNote));
        let uses: Vec<_> = displaced.collect();
        self.reading.correction.with(kind, uses.into_iter().chain([(column.at, used)]))
    }

    /// To the tab's card, with a correction.
    fn back(&self, correction: Correction, page: usize) -> Control {
        self.draft.with(self.at, correction).change(self.at, ImportPart::Page(page))
    }
}

/// As many menus as the options need.
fn menus(view: &mut View, prompt: &str, options: Vec<(String, Control)>, chosen: Option<usize>) {
    for (at, some) in options.chunks(MENU_OPTIONS).enumerate() {
        let prompt = if at == 0 { prompt } else { "More…" };
        view.select(prompt, some.to_vec(), chosen.and_then(|it| it.checked_sub(at * MENU_OPTIONS)));
    }
}
