//! Where each of a table's values comes from, once its columns have been judged.

use super::columns::Judgement;
use super::grid::Line;
use super::header::Outline;
use super::spellings::{self, Sense};
use super::{
    ColumnReading, EXPORT_ID_START, Kind, Reading, STASH, Schema, Use, cell, column, content,
    heading, rejects, sections,
};
use crate::fields::{Field, Fields, Reader};
use crate::money::Coins;

/// The name in `Osk's Inventory`.
fn owner_in(title: &str) -> Option<&str> {
    let (owner, rest) = title.split_once("'s ").or(title.split_once("’s "))?;
    Sense::Inventory.has(heading::words(rest).first()?).then_some(owner)
}

/// A column that is read.
pub struct Source {
    pub at: usize,
    pub label: String,
    pub title: String,
    pub unit: Option<String>,
    /// The column that counts this one's ingredient, or names its coin.
    pub counted_in: Option<Box<Source>>,
}

impl Source {
    pub fn is_a_thing(&self) -> bool {
        self.unit.as_deref() == Some(column::OF_ITS_HEADING)
    }

    fn of(column: &ColumnReading) -> Self {
        let unit = match &column.used {
            Use::Field { unit, .. } => unit.clone(),
            _ => None,
        };
        let (label, title) = (column.label.clone(), column.title.clone());
        Self { at: column.at, label, title, unit, counted_in: None }
    }
}

pub struct Layout<'a> {
    pub kind: Kind,
    pub tab: &'a str,
    pub header: Option<&'a Line>,
    /// Without repeats of the header.
    pub body: Vec<&'a Line>,
    /// The fields that have a column. The first names the row.
    pub fields: Vec<(&'a Field, Vec<Source>)>,
    /// Each with the key of the notes that it joins.
    pub notes: Vec<(&'static str, Source)>,
    /// The GM's values for required fields, or else the likeliest.
    pub fixed: Fields,
    /// Its headings are the bot's own, so its names are taken as they are written.
    pub is_literal: bool,
    pub has_sections: bool,
    pub section_field: Option<&'a Field>,
}

impl<'a> Layout<'a> {
    /// The title of the note that holds a row's section.
    pub const SECTION: &'static str = "Section";

    /// Completes `reading` too. With `None`, no column names a row.
    pub fn of(
        file: &str,
        tab: &'a str,
        outline: &Outline<'a>,
        judgement: &Judgement<'_>,
        schema: &'a Schema,
        reading: &mut Reading,
    ) -> Option<Self> {
        let (kind, counts, columns) = (judgement.kind, judgement.counts(), &reading.columns);
        judgement.ground_of(0)?;
        let source = |at: usize| {
            let count = counts.iter().find(|(_, list)| *list == at);
            let counted_in = count.map(|(count, _)| Source::of(&columns[*count]).into());
            Source { counted_in, ..Source::of(&columns[at]) }
        };
        let fields = schema.columns(kind).iter().enumerate();
        let fields = fields.map(|(at, field)| (field, judgement.holders(at).map(source).collect()));
        let notes = columns.iter().filter_map(|column| match column.used {
            Use::GmNote => Some((column::GM_NOTES, Source::of(column))),
            Use::PublicNote => Some((column::PUBLIC_NOTES, Source::of(column))),
            _ => None,
        });
        let is_row = |line: &&Line| outline.header.is_none_or(|top| top.cells != line.cells);
        let mut layout = Self {
            kind,
            tab,
            header: outline.header,
            body: outline.body.iter().filter(is_row).collect(),
            fields: fields.filter(|(_, sources): &(_, Vec<_>)| !sources.is_empty()).collect(),
            notes: notes.collect(),
            fixed: Fields::default(),
            is_literal: judgement.has_only_own_headings(),
            has_sections: false,
            section_field: None,
        };
        let title =
            outline.titles.last().filter(|line| line.cells.len() == 1 && layout.is_lone(line));
        let is_stacked =
            outline.body.windows(2).any(|it| it[0].cells.len() == 1 && !is_row(&&it[1]));
        let lacks_site = kind == Kind::Site && !judgement.has(column::SITE);
        // The line above the header heads the first of several tables, or names a site.
        let is_headed = layout.body.first().is_some_and(|line| layout.is_lone(line));
        let title = title.filter(|_| (is_stacked || lacks_site) && !is_headed);
        if let Some(title) = title.filter(|_| reading.correction.has_sections != Some(false)) {
            layout.body.insert(0, title);
        }
        let titles = outline.titles.iter().map(Self::section_title).chain([tab, file]);
        let owner = titles.filter(|_| kind == Kind::Holding && !judgement.has(column::OWNER));
        let owner = owner.filter_map(owner_in).next();
        layout.find_sections(schema, reading, title.is_some());
        // The sections of one character's inventory are not its owners.
        layout.section_field.take_if(|_| owner.is_some());
        let reader = Reader { workday: Some(schema.workday), ..Reader::default() };
        for field in schema.columns(kind).iter().filter(|field| field.required) {
            let is_lacking = !judgement.has(&field.key) && layout.section_field != Some(field);
            let likeliest = match kind {
                Kind::Holding => {
                    Some(owner.map_or(STASH, |it| spellings::meant(field, it).unwrap_or(it)))
                }
                Kind::Site if file.starts_with(rejects::FILE) => None,
                Kind::Site if is_lacking && tab.is_empty() => file.rsplit_once('.').map(|it| it.0),
                Kind::Site if is_lacking => Some(tab),
                _ => None,
            };
            let typed = reading.correction.values.get(&field.key).map(String::as_str).or(likeliest);
            if let Some(Ok(Some(value))) = typed.map(|text| reader.value(field, text)) {
                layout.fixed.set(&field.key, value);
            }
            reading.lacking.extend(is_lacking.then(|| field.key.clone()));
        }
        Some(layout)
    }

    fn find_sections(&mut self, schema: &'a Schema, reading: &mut Reading, has_title: bool) {
        let rows: Vec<_> = self.body.iter().copied().filter(|it| !self.is_ornament(it)).collect();
        let lone: Vec<_> = rows.iter().filter(|line| self.is_lone(line)).collect();
        reading.has_lone_cells = reading.columns.len() > 1 && (has_title || !lone.is_empty());
        let are_likely = || {
            has_title
                || self.kind != Kind::Character
                    && sections::are_likely(&rows, reading.columns.len())
        };
        self.has_sections =
            reading.has_lone_cells && reading.correction.has_sections.unwrap_or_else(are_likely);
        if self.has_sections {
            reading.sections = lone.iter().map(|line| line.number).collect();
            let titles: Vec<_> = lone.iter().map(|line| Self::section_title(line)).collect();
            let has = |key: &str| self.fields.iter().any(|(field, _)| field.key == key);
            self.section_field = sections::field(self.kind, schema, &titles, has);
        }
    }

    pub fn section_title(line: &Line) -> &str {
        line.cells[0].1.trim_matches(|mark: char| "-=*#_: ".contains(mark))
    }

    /// Whether any column gives this field.
    pub fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|(field, _)| field.key == key)
    }

    /// Whether its one cell is at or before the name, and is no range on a die.
    pub fn is_lone(&self, line: &Line) -> bool {
        matches!(line.cells[..], [(at, ref text)] if at <= self.name_at() && cell::range(text).is_none())
    }

    pub fn name_at(&self) -> usize {
        self.fields[0].1[0].at
    }

    /// Whether an export wrote this line, which is then a row whatever it is called.
    pub fn is_exported(&self, line: &Line) -> bool {
        let ids = self.fields.iter().find(|(field, _)| field.key == column::EXPORT_ID);
        ids.is_some_and(|(_, sources)| line.cell(sources[0].at).starts_with(EXPORT_ID_START))
    }

    /// A line drawn across the table, or a sum with nothing but figures beside it.
    pub fn is_ornament(&self, line: &Line) -> bool {
        let name = line.cell(self.name_at()).trim_end_matches(':');
        let mut texts = line.cells.iter().map(|(_, text)| text);
        if ["total", "totals", "subtotal", "sum"].iter().any(|it| it.eq_ignore_ascii_case(name)) {
            let is_figure = |text: &&String| Coins::read(text).is_ok() || content::is_weight(text);
            return texts.filter(is_figure).count() + 1 == line.cells.len();
        }
        texts.all(|text| {
            let marks = text.trim_matches(':').as_bytes();
            marks.iter().all(|mark| mark.is_ascii_punctuation() && *mark == marks[0])
        })
    }
}
