//! What an import does, row by row.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::slice;

use super::{reading, remarks};
use crate::fields::{Field, Fields, differences, shown};
use crate::sheets::{Kind, Question, Reading, Remark, Table, called, notes};
use crate::{limits, name};

const SAMPLED_ROWS: usize = 2;
const MORE_WARNINGS: &str = "There are more warnings than can be listed.";

#[derive(Default)]
pub struct Report {
    pub file: String,
    pub errors: Vec<Remark>,
    pub warnings: Vec<Remark>,
    pub readings: Vec<Reading>,
    /// The first rows of each table, as they were read.
    samples: Vec<String>,
    added: Vec<Difference>,
    /// Names that rows use and that the catalogue lacked.
    new_materials: Vec<String>,
    new_items: Vec<String>,
    changed: Vec<Difference>,
    unchanged: Vec<Kind>,
    /// In how many rows each column's value is lost.
    overwritten: BTreeMap<(Kind, Loss), BTreeMap<String, usize>>,
    cautions: BTreeMap<Caution, Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Replaced,
    Cleared,
}

struct Difference {
    kind: Kind,
    name: String,
    values: Values,
}

/// Some fields, each with a value or a change.
#[derive(Default)]
struct Values {
    by_label: String,
    /// For the digest, which a change of labels must not alter.
    by_key: String,
}

impl Values {
    /// Each of `lines` begins with its field's key.
    fn of<'a>(lines: impl Iterator<Item = (&'a Field, String)>) -> Self {
        let mut values = Self::default();
        for (field, line) in lines {
            let between = if values.by_key.is_empty() { "" } else { "; " };
            values.by_label.extend([between, &called(field), &line[field.key.len()..]]);
            values.by_key.extend([between, &line]);
        }
        values
    }
}

impl Hash for Difference {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.kind, &self.name, &self.values.by_key).hash(hasher);
    }
}

impl Report {
    pub fn new(
        file: String,
        errors: Vec<Remark>,
        warnings: Vec<Remark>,
        readings: Vec<Reading>,
    ) -> Self {
        Self { file, errors, warnings, readings, ..Self::default() }
    }

    pub fn sample(&mut self, table: &Table, declared: &[Field]) {
        for row in table.rows.iter().filter(|row| !row.faulty).take(SAMPLED_ROWS) {
            let values = row.values.clone().or(&table.fixed);
            // Some kinds have no field for notes, and hand them on to what their rows name.
            let notes = notes::KEYS.iter().filter(|key| declared.iter().all(|it| it.key != **key));
            let fields: Vec<_> = notes.map(|key| notes::field(key)).collect();
            let values = Values::of(shown(&[declared, &fields].concat(), &values)).by_label;
            self.samples
                .push(format!("{} — {values}", row.name).trim_end_matches([' ', '—']).to_owned());
        }
    }

    pub fn add(&mut self, kind: Kind, name: &str, declared: &[Field], values: &Fields) {
        self.added.push(Difference {
            kind,
            name: name.to_owned(),
            values: Values::of(shown(declared, values)),
        });
    }

    /// A material or a made item of which the file gives only the name.
    pub fn add_unknown(&mut self, kind: Kind, name: &str) {
        let names =
            if kind == Kind::Recipe { &mut self.new_items } else { &mut self.new_materials };
        names.push(name.to_owned());
    }

    pub fn unknown_names(&self) -> usize {
        self.new_materials.len() + self.new_items.len()
    }

    /// Notes what a row changes, which may be nothing.
    pub fn compare(
        &mut self,
        kind: Kind,
        name: &str,
        declared: &[Field],
        before: &Fields,
        after: &Fields,
    ) {
        self.count_overwritten(kind, declared, before, after);
        let change =
            |field| Some((field, differences(slice::from_ref(field), before, after).pop()?));
        match Values::of(declared.iter().filter_map(change)) {
            values if values.by_key.is_empty() => self.keep(kind),
            values => self.changed.push(Difference { kind, name: name.to_owned(), values }),
        }
    }

    pub fn count_overwritten(
        &mut self,
        kind: Kind,
        declared: &[Field],
        before: &Fields,
        after: &Fields,
    ) {
        for field in declared {
            let loss = match (before.get(&field.key), after.get(&field.key)) {
                (Some(_), None) => Loss::Cleared,
                (Some(old), Some(new)) if old != new => Loss::Replaced,
                _ => continue,
            };
            *self.overwritten.entry((kind, loss)).or_default().entry(called(field)).or_default() +=
                1;
        }
    }

    pub fn caution(&mut self, caution: Caution, line: Option<String>) {
        if let Some(line) = line {
            self.cautions.entry(caution).or_default().push(line);
        }
    }

    pub fn warn(&mut self, warning: impl FnOnce() -> Remark) {
        if self.warnings.len() < limits::SHEET_REMARKS {
            self.warnings.push(warning());
        } else if self.warnings.last().is_some_and(|last| last.text != MORE_WARNINGS) {
            self.warnings.push(Remark { text: MORE_WARNINGS.to_owned(), ..Remark::default() });
        }
    }

    pub fn keep(&mut self, kind: Kind) {
        self.unchanged.push(kind);
    }

    pub fn sort(&mut self) {
        for remarks in [&mut self.errors, &mut self.warnings] {
            remarks.sort_by(|one, other| (&one.tab, one.row).cmp(&(&other.tab, other.row)));
            remarks.dedup();
        }
    }

    /// Each with the place of its tab.
    pub(super) fn questions(&self) -> impl Iterator<Item = (usize, &Question)> {
        let tabs = self.readings.iter().enumerate();
        tabs.flat_map(|(tab, reading)| reading.questions.iter().map(move |it| (tab, it)))
    }

    /// How many rows have errors.
    pub(super) fn bad_rows(&self) -> usize {
        self.errors.chunk_by(|one, other| (&one.tab, one.row) == (&other.tab, other.row)).count()
    }

    /// Whether there is something to import, and every error is in a row that can be left out.
    fn has_good_rows(&self) -> bool {
        let is_in_a_row = |error: &Remark| {
            let mut tabs = self.readings.iter();
            tabs.any(|it| it.tab == error.tab && error.row > it.header_row.unwrap_or_default())
        };
        self.added.len() + self.changed.len() > 0 && self.errors.iter().all(is_in_a_row)
    }

    pub fn can_be_imported(&self) -> bool {
        self.has_good_rows() && self.questions().next().is_none()
    }

    pub(super) fn adds_characters(&self) -> bool {
        self.added.iter().any(|each| each.kind == Kind::Character)
    }

    /// Tells whether two runs of one file do the same.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.added, &self.changed).hash(&mut hasher);
        // Empty lists add nothing, so that buttons posted before they existed still work.
        self.errors.iter().for_each(|error| error.hash(&mut hasher));
        self.new_materials.iter().chain(&self.new_items).for_each(|name| name.hash(&mut hasher));
        self.cautions.iter().for_each(|caution| caution.hash(&mut hasher));
        hasher.finish()
    }

    /// "Recipes: 2 new, 1 changed, 40 unchanged."
    pub fn summary(&self) -> Vec<String> {
        let line = |kind: Kind| {
            let among = |all: &[Difference]| all.iter().filter(|each| each.kind == kind).count();
            let unchanged = self.unchanged.iter().filter(|each| **each == kind).count();
            let counts = [
                (among(&self.added), "new"),
                (among(&self.changed), "changed"),
                (unchanged, "unchanged"),
            ];
            let counts: Vec<_> = counts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!("{count} {what}"))
                .collect();
            let plural = kind.plural();
            let (initial, rest) = plural.split_at(1);
            (!counts.is_empty())
                .then(|| format!("{}{rest}: {}.", initial.to_uppercase(), counts.join(", ")))
        };
        let unknown = [("materials", &self.new_materials), ("made items", &self.new_items)];
        let unknown = unknown.into_iter().filter(|it| !it.1.is_empty()).map(|(sort, names)| {
            let count = name::counted(names.len() as i64, "unknown name");
            let names = name::clipped(&name::some_of(names, "and"), 200);
            format!("New {sort} from {count}: {names}.")
        });
        Kind::ALL.into_iter().filter_map(line).chain(unknown).collect()
    }

    /// Each list with its heading. A card has room only for one line on all the remarks of a sort.
    pub(super) fn sections(&self, is_brief: bool) -> Vec<(String, Vec<String>)> {
        let is_listed = self.errors.is_empty() || self.has_good_rows();
        let counted = |heading: &str, count: usize, lines| (format!("{heading} ({count})"), lines);
        let remarks =
            |heading, all: &[Remark]| counted(heading, all.len(), remarks::grouped(all, is_brief));
        let differences = |heading, all: &[Difference]| {
            let line = |Difference { kind, name, values }: &Difference| {
                format!("{name} ({}) {}", kind.word(), values.by_label).trim_end().to_owned()
            };
            counted(heading, all.len(), all.iter().filter(|_| is_listed).map(line).collect())
        };
        let cautions = self.cautions.iter().filter(|_| is_listed);
        let cautions =
            cautions.map(|(it, lines)| counted(it.heading(), lines.len(), lines.clone()));
        // The list of additions shows as much.
        let is_repeated = is_listed && self.added.len() >= self.samples.len().min(SAMPLED_ROWS);
        let reading = [
            ("How it is read".to_owned(), self.readings.iter().flat_map(reading::lines).collect()),
            (
                "Its first rows".to_owned(),
                if is_repeated { Vec::new() } else { self.samples.clone() },
            ),
        ];
        let lists = [
            remarks("Errors", &self.errors),
            remarks("Warnings", &self.warnings),
            differences("Changes", &self.changed),
            differences("Adds", &self.added),
        ];
        let all = reading.into_iter().chain(cautions).chain(lists);
        all.filter(|(_, lines)| !lines.is_empty()).collect()
    }

    pub(super) fn verdict(&self) -> Vec<String> {
        let mut lines = self.summary();
        if !self.errors.is_empty() && !self.has_good_rows() {
            return vec!["Nothing can be imported as it is read now.".to_owned()];
        } else if !self.errors.is_empty() {
            let rows = name::counted(self.bad_rows() as i64, "row");
            lines.insert(0, format!("{rows} cannot be imported. This is what the rest would do."));
        } else if lines.is_empty() {
            lines.push("No rows were found in it.".to_owned());
        } else if !self.has_good_rows() {
            lines.push("There is nothing to import.".to_owned());
        }
        for ((kind, loss), columns) in &self.overwritten {
            let verb = if *loss == Loss::Cleared { "clears" } else { "replaces" };
            let columns: Vec<_> =
                columns.iter().map(|(key, rows)| format!("{key} ({rows})")).collect();
            lines.push(format!("In {}, it {verb} {}.", kind.plural(), columns.join(", ")));
        }
        lines
    }

    pub fn findings(&self) -> Findings {
        let question = |(_, question): (_, &Question)| {
            let answers = name::some_of(question.answers.iter().map(|(label, _)| label), "or");
            format!("{} ({answers})", question.text)
        };
        let questions: Vec<_> = self.questions().map(question).collect();
        let count = questions.len();
        let asked = (count > 0).then(|| (format!("Questions ({count})"), questions));
        let sections = asked.into_iter().chain(self.sections(false));
        let sections =
            sections.flat_map(|(heading, lines)| [vec![String::new(), heading], lines].concat());
        let lines = self.verdict().into_iter().chain(sections).collect();
        Findings { lines, errors: self.errors.len(), questions: count }
    }
}

/// What `forgehand check` finds.
pub struct Findings {
    pub lines: Vec<String>,
    pub errors: usize,
    pub questions: usize,
}

/// Each has a list of its own on the card, so that many of one cannot crowd out another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Caution {
    Secret,
    Kind,
    FreeToMake,
    NoPrice,
}

impl Caution {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Secret => "Secrets overwritten",
            Self::Kind => "Kinds overwritten",
            Self::FreeToMake => "Free to make",
            Self::NoPrice => "Priced at nothing",
        }
    }
}
