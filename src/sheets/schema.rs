//! The five kinds of table, and their columns under one ruleset.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::catalogue::EntryKind;
use crate::fields::{Field, FieldKind, Fields};
use crate::limits;
use crate::rules::{Ruleset, Task};
use crate::time::Minutes;

/// The keys of the columns that no ruleset declares.
pub mod column {
    pub const NAME: &str = "name";
    /// Ties an exported row to what it was written from.
    pub const EXPORT_ID: &str = "export id";
    pub const STANDING: &str = "standing";
    pub const COINS: &str = "coins";
    pub const DOWNTIME: &str = "downtime";
    pub const STOCK: &str = "stock";
    pub const ITEMS: &str = "items";
    pub const RECIPES: &str = "recipes";
    pub const ENCHANTMENTS: &str = "enchantments";
    /// The materials that a character has learnt to work.
    pub const LORE: &str = "lore";

    pub const ITEM: &str = "item";
    pub const CHARACTER: &str = "character";
    pub const QUANTITY: &str = "quantity";
    pub const MATERIALS: &str = "materials";
    pub const COINS_PAID: &str = "coins paid";
    pub const TIME_PAID: &str = "time paid";
    pub const OPTIONS: &str = "options";
    pub const PRIVATE: &str = "private";
    pub const ROLLED: &str = "rolled";
    pub const NOTE: &str = "note";
    /// The parts of a project's state that fit no column, as JSON.
    pub const SAVED_STATE: &str = "saved state";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Material,
    Recipe,
    Enchantment,
    Character,
    Project,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Material, Self::Recipe, Self::Enchantment, Self::Character, Self::Project];

    pub fn word(self) -> &'static str {
        match self {
            Self::Material => "material",
            Self::Recipe => "recipe",
            Self::Enchantment => "enchantment",
            Self::Character => "character",
            Self::Project => "project",
        }
    }

    pub fn of_entries(self) -> Option<EntryKind> {
        EntryKind::ALL.into_iter().find(|kind| kind.word() == self.word())
    }
}

pub struct Schema {
    /// For each kind, the column that names a row and then the rest.
    columns: [Vec<Field>; 5],
    pub stats: Vec<Field>,
    pub workday: Minutes,
    /// The state of a craft project on which nothing has been done.
    pub blank_state: Map<String, Json>,
    /// A column for each number, flag and word of that state, with its key there.
    pub progress: Vec<(Field, String)>,
}

impl Schema {
    pub fn new(rules: &dyn Ruleset, house: &Fields) -> Self {
        let (book, stats) = (rules.book(), rules.stats(house));
        let nothing = Json::Object(Map::new());
        let blank = rules.procedure(Task::Craft).and_then(|craft| craft.conceal(&nothing).ok());
        let blank_state = blank.and_then(|state| state.as_object().cloned()).unwrap_or_default();
        let progress: Vec<_> = blank_state.iter().filter_map(progress_column).collect();
        let columns = Kind::ALL.map(|kind| {
            let rest = match kind.of_entries() {
                Some(entries) => book.fields_of(entries).to_vec(),
                None if kind == Kind::Character => {
                    let lore = field(column::LORE, FieldKind::List, &["known materials"]);
                    let lore = book.teaches_materials().then_some(lore);
                    [stats.clone(), holdings(), lore.into_iter().collect()].concat()
                }
                None => project_columns(&progress),
            };
            [vec![name_column(kind)], rest, vec![field(column::EXPORT_ID, FieldKind::Text, &[])]]
                .concat()
        });
        Self { columns, stats, workday: book.workday(), blank_state, progress }
    }

    pub fn columns(&self, kind: Kind) -> &[Field] {
        &self.columns[kind as usize]
    }

    /// The key of a character's column that a file could not tell from the others.
    pub fn mistakable_stat(&self) -> Option<&str> {
        super::header::mistakable(self.columns(Kind::Character)).map(|field| &*field.key)
    }

    pub(super) fn examples(&self) -> String {
        let some = |kind: Kind| {
            let keys: Vec<_> = self.columns(kind)[1..4].iter().map(|field| &*field.key).collect();
            format!("{} for {}s", keys.join(", "), kind.word())
        };
        format!("{}, or {}", some(Kind::Material), some(Kind::Recipe))
    }
}

fn field(key: &str, kind: FieldKind, aliases: &[&str]) -> Field {
    let aliases = aliases.iter().map(|alias| (*alias).to_owned()).collect();
    Field { aliases, ..Field::new(key, kind, "") }
}

fn name_column(kind: Kind) -> Field {
    let (key, others): (_, &[&str]) = match kind {
        Kind::Material | Kind::Recipe => (column::NAME, &["item", "item name"]),
        Kind::Enchantment | Kind::Character => (column::NAME, &[]),
        Kind::Project => (column::ITEM, &["name", "recipe", "item name"]),
    };
    let long = format!("{} name", kind.word());
    field(key, FieldKind::Recipe, &[&[kind.word(), &long], others].concat())
}

fn holdings() -> Vec<Field> {
    let standings = ["active", "paused", "retired", "dead"].map(str::to_owned).into();
    vec![
        field(column::COINS, FieldKind::Coins, &["gold", "gp", "money", "purse"]),
        field(column::STOCK, FieldKind::Amounts, &["inventory", "materials", "goods"]),
        field(column::ITEMS, FieldKind::Amounts, &["equipment"]),
        field(column::RECIPES, FieldKind::List, &["known recipes", "designs", "formulas"]),
        field(column::ENCHANTMENTS, FieldKind::List, &["known enchantments"]),
        field(column::DOWNTIME, FieldKind::Text, &["days"]),
        Field { options: standings, ..field(column::STANDING, FieldKind::Choice, &["status"]) },
    ]
}

fn project_columns(progress: &[(Field, String)]) -> Vec<Field> {
    let character = field(column::CHARACTER, FieldKind::Recipe, &["crafter", "owner"]);
    let quantity = field(column::QUANTITY, FieldKind::Number, &["qty"]);
    let mut columns = vec![
        Field { required: true, ..character },
        field(column::MATERIALS, FieldKind::Amounts, &["ingredients"]),
    ];
    columns.extend(progress.iter().map(|(field, _)| field.clone()));
    columns.extend([
        Field { min: Some(1), max: Some(limits::ITEMS_AT_ONCE), ..quantity },
        field(column::OPTIONS, FieldKind::Text, &[]),
        field(column::COINS_PAID, FieldKind::Coins, &["paid"]),
        field(column::TIME_PAID, FieldKind::Time, &[]),
        field(column::PRIVATE, FieldKind::Flag, &[]),
        field(column::ROLLED, FieldKind::Flag, &[]),
        field(column::NOTE, FieldKind::Text, &["notes"]),
        field(column::SAVED_STATE, FieldKind::Text, &[]),
    ]);
    columns
}

fn progress_column((key, value): (&String, &Json)) -> Option<(Field, String)> {
    let kind = match value {
        Json::Bool(_) => FieldKind::Flag,
        Json::Number(_) => FieldKind::Number,
        Json::String(_) => FieldKind::Text,
        _ => return None,
    };
    let aliases: &[&str] = if key == "successes" { &["progress"] } else { &[] };
    let (min, max) = (Some(-limits::QUANTITY), Some(limits::QUANTITY));
    Some((Field { min, max, ..field(&key.replace('_', " "), kind, aliases) }, key.clone()))
}
