//! What gets typed: names, lists, fields and the answers to forms, most of it sensible.

use forgehand::catalogue::EntryKind;
use forgehand::fields::{Field, FieldKind};
use forgehand::service::{Input, Suggest};
use forgehand::typed::quoted;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Chooser;
use crate::properties::books::Row;
use crate::properties::setup::{HIDDEN, STRANGE, curse_text, starters};
use crate::properties::table::Table;

const NONSENSE: [&str; 8] =
    ["", " ", "-1", "\"", "0 Steel", "99999999999999999999", "=,=", "@everyone **x**"];

impl Chooser {
    pub(super) fn nonsense(&mut self) -> String {
        self.pick(&NONSENSE).to_owned()
    }

    /// A starter, most often one of the first few, which are the easiest.
    pub(super) fn starter(&mut self, table: &Table, kind: EntryKind) -> String {
        let among = self.pick(&[2, 4, 4, 10, usize::MAX]);
        starters(table.book, kind).take(among).choose(&mut self.chance).unwrap().name.clone()
    }

    /// What a player might type for an entry: one that exists, a new one, or a guess at a hidden one.
    pub(super) fn entry_name(&mut self, table: &Table, kind: EntryKind) -> String {
        match self.chance.random_range(0..100) {
            0..3 => self.nonsense(),
            3..9 => self.pick(&HIDDEN).1.to_owned(),
            9..11 => self.pick(&HIDDEN).1[..5].to_owned(),
            11..16 => table.books.catalogue.last().unwrap().text("name").to_owned(),
            _ if kind == EntryKind::Material && self.percent(40) => self.pick(&STRANGE).to_owned(),
            _ => self.starter(table, kind),
        }
    }

    /// One piece of a list of a character's belongings.
    pub(super) fn belonging(&mut self, table: &Table, holder: &Row) -> Option<String> {
        let count = self.pick(&[1, 1, 1, 2, 3, 500]);
        Some(match self.chance.random_range(0..100) {
            0..50 => format!(
                "{} item {}",
                count.min(2),
                quoted(&self.offered(table, Suggest::Items, holder)?)
            ),
            50..78 => format!("{count} {}", quoted(&self.entry_name(table, EntryKind::Material))),
            78..90 => format!("{} gp", count * 7),
            90..93 => format!("{count} days"),
            93..96 => format!("{count} {}", table.book.tokens.first()?),
            _ => format!("recipe {}", quoted(&self.entry_name(table, EntryKind::Recipe))),
        })
    }

    pub(super) fn dice(&mut self) -> String {
        let faces =
            ["1", "1", "20", "10", "9", "17 4", "1 1", "20 20 1", "9 99", "++++", "--0+", "x"];
        self.pick(&faces).to_owned()
    }

    pub fn value(&mut self, table: &Table, field: &Field) -> String {
        let (least, most) = (field.min.unwrap_or(0), field.max.unwrap_or(100));
        let option = field.options.choose(&mut self.chance).map(|option| quoted(option));
        match field.kind {
            FieldKind::Number if !field.secret && self.percent(10) => {
                self.pick(&[least, most]).to_string()
            }
            FieldKind::Number => {
                let usual =
                    field.default.as_deref().and_then(|text| text.parse().ok()).unwrap_or(1);
                (usual + self.chance.random_range(-2..=2i64)).clamp(least, most).to_string()
            }
            FieldKind::Coins => self.pick(&["0", "3 sp", "12 gp", "250 gp"]).to_owned(),
            FieldKind::Time => self.pick(&["2 min", "1 h", "6 h", "30 h"]).to_owned(),
            FieldKind::Flag => self.pick(&["yes", "no", "no"]).to_owned(),
            FieldKind::Amounts => {
                format!("2 {}", quoted(&self.starter(table, EntryKind::Material)))
            }
            FieldKind::Recipe => quoted(&self.starter(table, EntryKind::Recipe)),
            _ => option.unwrap_or_else(|| format!("odd {}", self.serial())),
        }
    }

    /// `key=value` for one of the fields.
    pub(super) fn setting(&mut self, table: &Table, declared: &[Field]) -> Option<String> {
        let field = declared.choose(&mut self.chance)?;
        let value = if self.percent(4) { self.nonsense() } else { self.value(table, field) };
        Some(format!("{}={value}", field.key))
    }

    /// New values for the fields that a material's secret hides.
    pub fn secret_stats(&mut self, table: &Table) -> String {
        let hidden =
            table.book.material.iter().filter(|field| field.secret && field.key != "secret");
        let each = hidden.map(|field| match field.kind {
            FieldKind::List if self.percent(85) => format!("{}=", field.key),
            _ => format!("{}={}", field.key, self.value(table, field)),
        });
        each.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn answers(&mut self, table: &Table, form: &[Input]) -> Vec<String> {
        if form[0].label == "Benefit" {
            let mut parts = curse_text(self.serial());
            parts.truncate(if self.percent(90) { 3 } else { 2 });
            return parts;
        }
        let answer = |input: &Input| match input.label.as_str() {
            _ if self.percent(4) => self.nonsense(),
            "Name" if input.value.is_empty() => format!("Novelty {}", self.serial()),
            "Picture" if self.percent(50) => format!("https://example.com/{}.png", self.serial()),
            "Search" => self.pick(&["o", "sword", "King", "Moon", "zq"]).to_owned(),
            "How much?" => self.pick(&["3 gp", "5 sp"]).to_owned(),
            "What?" => format!("2 {}", quoted(&self.starter(table, EntryKind::Material))),
            label if label.starts_with("How many") => self.pick(&["1", "2", "3"]).to_owned(),
            _ if (!input.value.is_empty() || !input.required) && self.percent(85) => {
                input.value.clone()
            }
            label if label.to_lowercase().contains("teaches") => {
                self.starter(table, EntryKind::Recipe)
            }
            // A character's first form asks for little but numbers.
            _ if form[0].label == "Name" && self.percent(90) => "2".to_owned(),
            _ if self.percent(25) => self.pick(&STRANGE).to_owned(),
            _ if self.percent(30) => self.starter(table, EntryKind::Material),
            _ => self.pick(&["1", "2", "3", "yes", "a cracked hilt"]).to_owned(),
        };
        form.iter().map(answer).collect()
    }
}
