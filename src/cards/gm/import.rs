//! What an import does, row by row, and the cards that say so.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::campaign::GmProof;
use crate::cards::{Tone, View};
use crate::fields::{Field, Fields, differences, shown};
use crate::sheets::{Kind, Remark};
use crate::{limits, name};

/// A card's lists share this many characters, and the attached report has the rest.
const CARD_CHARS: usize = 3_400;
const LIST_CHARS: usize = 850;
const LINE_CHARS: usize = 280;
const BULLET_CHARS: usize = 10;
const REPORT_BYTES: usize = 8 << 20;
const MORE_WARNINGS: &str = "There are more warnings than can be listed.";

#[derive(Default)]
pub struct Report {
    pub file: String,
    pub errors: Vec<Remark>,
    pub warnings: Vec<Remark>,
    added: Vec<Difference>,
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

#[derive(Hash)]
struct Difference {
    kind: Kind,
    name: String,
    values: String,
}

impl Report {
    pub fn new(file: String, errors: Vec<Remark>, warnings: Vec<Remark>) -> Self {
        Self { file, errors, warnings, ..Self::default() }
    }

    pub fn add(&mut self, kind: Kind, name: &str, declared: &[Field], values: &Fields) {
        let values: Vec<_> = shown(declared, values).map(|(_, text)| text).collect();
        self.added.push(Difference { kind, name: name.to_owned(), values: values.join("; ") });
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
        match differences(declared, before, after).join("; ") {
            values if values.is_empty() => self.keep(kind),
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
        for Field { key, .. } in declared {
            let loss = match (before.get(key), after.get(key)) {
                (Some(_), None) => Loss::Cleared,
                (Some(old), Some(new)) if old != new => Loss::Replaced,
                _ => continue,
            };
            *self.overwritten.entry((kind, loss)).or_default().entry(key.clone()).or_default() += 1;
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

    pub fn can_be_imported(&self) -> bool {
        self.errors.is_empty() && self.added.len() + self.changed.len() > 0
    }

    /// Tells whether two runs of one file do the same.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.added, &self.changed).hash(&mut hasher);
        // With no cautions this adds nothing, so that buttons posted before they existed still work.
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
            let (initial, rest) = kind.word().split_at(1);
            (!counts.is_empty())
                .then(|| format!("{}{rest}s: {}.", initial.to_uppercase(), counts.join(", ")))
        };
        Kind::ALL.into_iter().filter_map(line).collect()
    }

    /// With errors, nothing would be added or changed, so only they and the warnings are listed.
    fn sections(&self) -> Vec<(String, Vec<String>)> {
        let remarks = |all: &[Remark]| all.iter().map(Remark::to_string).collect::<Vec<_>>();
        let differences = |all: &[Difference]| {
            let line = |Difference { kind, name, values }: &Difference| {
                format!("{name} ({}) {values}", kind.word()).trim_end().to_owned()
            };
            all.iter().filter(|_| self.errors.is_empty()).map(line).collect()
        };
        let cautions = self.cautions.iter().filter(|_| self.errors.is_empty());
        let cautions = cautions.map(|(caution, lines)| (caution.heading(), lines.clone()));
        let sections = [
            ("Errors", remarks(&self.errors)),
            ("Warnings", remarks(&self.warnings)),
            ("Changes", differences(&self.changed)),
            ("Adds", differences(&self.added)),
        ];
        cautions
            .chain(sections)
            .filter(|(_, lines)| !lines.is_empty())
            .map(|(heading, lines)| (format!("{heading} ({})", lines.len()), lines))
            .collect()
    }

    fn verdict(&self) -> Vec<String> {
        let mut lines = self.summary();
        if !self.errors.is_empty() {
            return vec!["Nothing can be imported until every error is corrected.".to_owned()];
        } else if lines.is_empty() {
            lines.push("It has no rows under its header.".to_owned());
        } else if !self.can_be_imported() {
            lines.push("There is nothing to import.".to_owned());
        }
        for ((kind, loss), columns) in &self.overwritten {
            let verb = if *loss == Loss::Cleared { "clears" } else { "replaces" };
            let columns: Vec<_> =
                columns.iter().map(|(key, rows)| format!("{key} ({rows})")).collect();
            lines.push(format!("In {}s, it {verb} {}.", kind.word(), columns.join(", ")));
        }
        lines
    }

    pub fn findings(&self) -> Findings {
        let sections = self
            .sections()
            .into_iter()
            .flat_map(|(heading, lines)| [vec![String::new(), heading], lines].concat());
        Findings {
            lines: self.verdict().into_iter().chain(sections).collect(),
            errors: self.errors.len(),
        }
    }

    pub fn preview(&self, proof: GmProof, is_stale: bool) -> View {
        let title = if self.errors.is_empty() { "Preview of" } else { "Cannot import" };
        let mut view = View::new(format!("{title} {}", self.file));
        view.card.tone = if self.errors.is_empty() { Tone::Plain } else { Tone::Bad };
        view.lines(is_stale.then_some(
            "Not imported: the campaign has changed since that preview. Here it is as it stands.",
        ));
        let (verdict, sections) = (self.verdict(), self.sections());
        let spare = CARD_CHARS.saturating_sub(verdict.iter().map(String::len).sum());
        // Every list has room for its first line.
        let share = (spare / sections.len().max(1)).clamp(LINE_CHARS + BULLET_CHARS, LIST_CHARS);
        view.lines(verdict);
        let mut is_cut = false;
        for (heading, lines) in sections {
            view.heading(heading);
            let mut room = share;
            for (at, line) in lines.iter().enumerate() {
                let shown = name::clipped(line, LINE_CHARS);
                is_cut |= shown != *line;
                let Some(left) = room.checked_sub(shown.chars().count() + BULLET_CHARS) else {
                    view.line(format!("… and {} more.", lines.len() - at));
                    is_cut = true;
                    break;
                };
                room = left;
                view.line(format!("• {shown}"));
            }
        }
        view.card.footer = "Nothing has been changed.".to_owned();
        if is_cut {
            view.card.footer.push_str(" The attached report lists everything.");
            view.attach_for_gm(proof, "import-report.txt".to_owned(), self.in_full().into_bytes());
        }
        view
    }

    fn in_full(&self) -> String {
        let mut text = self.findings().lines.join("\n");
        if text.len() > REPORT_BYTES {
            text.truncate(text.floor_char_boundary(REPORT_BYTES));
            text.push_str("…\nThe rest is too long to attach.");
        }
        text + "\n"
    }

    pub fn receipt(&self, _: GmProof) -> View {
        let mut view = View::new(format!("Imported {}", self.file));
        view.card.tone = Tone::Good;
        view.lines(self.summary());
        let has_characters = self.added.iter().any(|each| each.kind == Kind::Character);
        view.lines(
            has_characters.then_some("Players take their characters with /character claim."),
        );
        view
    }
}

/// What `forgehand check` finds.
pub struct Findings {
    pub lines: Vec<String>,
    pub errors: usize,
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
