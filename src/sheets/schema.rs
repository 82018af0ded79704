//! The kinds of table, and their columns under one ruleset.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::notes;
use super::spellings::Spellings;
use crate::catalogue::EntryKind;
use crate::fields::{Field, FieldKind, Fields};
use crate::limits;
use crate::rules::{Ruleset, Task};
use crate::time::Minutes;

/// The keys of the columns that no ruleset declares.
pub mod column {
    pub use crate::catalogue::{GM_NOTES, PUBLIC_NOTES};

    pub const NAME: &str = "name";
    pub const PRICE: &str = "price";
    pub const RARITY: &str = "rarity";
    pub const DESCRIPTION: &str = "description";
    /// Coins that go among a recipe's materials, in rules that have no field for them.
    pub const COST_TO_MAKE: &str = "cost to make";
    pub const PLAYER: &str = "player";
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

    pub const OWNER: &str = "owner";
    pub const SHOP_PAYS: &str = "shop pays";
    pub const RESTOCK: &str = "restock";
    pub const SITE: &str = "site";
    pub const DC: &str = "dc";
    pub const CHANCE: &str = "chance";
    /// The unit of a column of chances that lists the faces of a die.
    pub const FACES: &str = "faces";
    /// The unit of a column in a list of goods whose heading is a thing, and whose cells count it.
    pub const OF_ITS_HEADING: &str = "counts";
    /// The unit of a list of goods whose counts follow their names, as in `Moss (2)`.
    pub const IN_BRACKETS: &str = "brackets";
    /// The unit of a column of names in which each cell lists several things.
    pub const SEVERAL: &str = "lists";
    /// The unit of a column of names in which a description follows each.
    pub const DESCRIBED: &str = "described";
    /// The unit of a column of prices in some other currency, of which one counts as a gold piece.
    pub const AS_GOLD: &str = "own coins";
    pub const HIDDEN: &str = "hidden";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Material,
    Recipe,
    Enchantment,
    Character,
    Project,
    Holding,
    Stock,
    Site,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Material,
        Self::Recipe,
        Self::Enchantment,
        Self::Character,
        Self::Project,
        Self::Holding,
        Self::Stock,
        Self::Site,
    ];
    pub const EXPORTED: [Self; 5] =
        [Self::Material, Self::Recipe, Self::Enchantment, Self::Character, Self::Project];

    pub fn word(self) -> &'static str {
        match self {
            Self::Material => "material",
            Self::Recipe => "recipe",
            Self::Enchantment => "enchantment",
            Self::Character => "character",
            Self::Project => "project",
            Self::Holding => "holding",
            Self::Stock => "stock",
            Self::Site => "site",
        }
    }

    /// What a table of this kind holds.
    pub fn plural(self) -> String {
        match self {
            Self::Holding => "who holds what".to_owned(),
            Self::Stock => "shop stock".to_owned(),
            Self::Site => "gathering sites".to_owned(),
            kind => format!("{}s", kind.word()),
        }
    }

    pub fn of_entries(self) -> Option<EntryKind> {
        EntryKind::ALL.into_iter().find(|kind| kind.word() == self.word())
    }
}

impl From<EntryKind> for Kind {
    fn from(kind: EntryKind) -> Self {
        match kind {
            EntryKind::Material => Self::Material,
            EntryKind::Recipe => Self::Recipe,
            EntryKind::Enchantment => Self::Enchantment,
        }
    }
}

/// Files for these rules were first read by their headers alone, and keep that reading.
const READ_BY_HEADER: [&str; 5] = ["smithing", "soulcraft", "challenge", "rise", "artifact"];

pub struct Schema {
    /// For each kind, the column that names a row and then the rest.
    columns: [Vec<Field>; Kind::ALL.len()],
    spellings: [Spellings; Kind::ALL.len()],
    pub(super) is_read_by_header: bool,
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
            let mut rest = match (kind, kind.of_entries()) {
                (_, Some(entries)) => book.fields_of(entries).to_vec(),
                (Kind::Character, _) => {
                    let lore = field(column::LORE, FieldKind::List, &["known materials"]);
                    let lore = book.teaches_materials().then_some(lore);
                    let notes = [
                        text(column::PLAYER),
                        notes::field(column::GM_NOTES),
                        notes::field(column::PUBLIC_NOTES),
                    ];
                    [stats.clone(), holdings(), lore.into_iter().collect(), notes.into()].concat()
                }
                (Kind::Holding, _) => holding_columns(),
                (Kind::Stock, _) => stock_columns(),
                (Kind::Site, _) => site_columns(),
                _ => project_columns(&progress),
            };
            if kind == Kind::Recipe && rest.iter().all(|field| field.key != "cost") {
                rest.push(field(column::COST_TO_MAKE, FieldKind::Coins, &[]));
            }
            rest.extend(Kind::EXPORTED.contains(&kind).then(|| text(column::EXPORT_ID)));
            [vec![name_column(kind)], rest].concat()
        });
        let spellings = Kind::ALL.map(|kind| Spellings::of(kind, &columns[kind as usize]));
        let (is_read_by_header, workday) = (READ_BY_HEADER.contains(&&*book.name), book.workday());
        Self { columns, spellings, is_read_by_header, stats, workday, blank_state, progress }
    }

    pub fn columns(&self, kind: Kind) -> &[Field] {
        &self.columns[kind as usize]
    }

    /// Without the column whose value is kept in another's field.
    pub fn exported_columns(&self, kind: Kind) -> Vec<Field> {
        let columns = self.columns(kind).iter();
        columns.filter(|field| field.key != column::COST_TO_MAKE).cloned().collect()
    }

    pub fn field(&self, kind: Kind, key: &str) -> Option<&Field> {
        self.columns(kind).iter().find(|field| field.key == key)
    }

    /// Whether the rules can have a made thing of which only the name is known.
    pub fn takes_bare_recipes(&self) -> bool {
        self.columns(Kind::Recipe).iter().all(|field| !field.required)
    }

    pub(super) fn spellings(&self, kind: Kind) -> &Spellings {
        &self.spellings[kind as usize]
    }

    /// The key of a character's column that a file could not tell from the others.
    pub fn mistakable_stat(&self) -> Option<&str> {
        let mut fields = self.columns(Kind::Character).iter().enumerate();
        let spellings = self.spellings(Kind::Character);
        let mistaken = fields.find(|(at, field)| !spellings.finds(&field.key, *at));
        mistaken.map(|(_, field)| &*field.key)
    }
}

/// A field's label, as it stands inside a sentence.
pub fn called(field: &Field) -> String {
    let Some(label) = &field.label else { return field.key.clone() };
    match label.split_at_checked(1) {
        Some((initial, rest)) if !rest.starts_with(char::is_uppercase) => {
            initial.to_lowercase() + rest
        }
        _ => label.clone(),
    }
}

fn text(key: &str) -> Field {
    field(key, FieldKind::Text, &[])
}

fn count(key: &str, least: i64, most: i64) -> Field {
    Field { min: Some(least), max: Some(most), ..field(key, FieldKind::Number, &[]) }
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
        Kind::Holding | Kind::Stock | Kind::Site => {
            return field(column::NAME, FieldKind::Recipe, &[]);
        }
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

fn holding_columns() -> Vec<Field> {
    let owner = Field::new(column::OWNER, FieldKind::Recipe, "The character who holds these.");
    vec![Field { required: true, ..owner }, count(column::QUANTITY, 0, limits::QUANTITY)]
}

fn stock_columns() -> Vec<Field> {
    vec![
        count(column::QUANTITY, 0, limits::QUANTITY),
        field(column::PRICE, FieldKind::Coins, &[]),
        field(column::SHOP_PAYS, FieldKind::Coins, &[]),
        count(column::RESTOCK, 1, limits::DAYS),
        text("kind"),
        text(column::DESCRIPTION),
    ]
}

fn site_columns() -> Vec<Field> {
    let site = Field::new(column::SITE, FieldKind::List, "The place where these are found.");
    vec![
        Field { required: true, ..site },
        count(column::DC, 0, 100),
        text(column::QUANTITY),
        count(column::CHANCE, 1, 1_000),
        count(column::STOCK, 0, limits::QUANTITY),
        field(column::HIDDEN, FieldKind::Flag, &[]),
        field(column::PRICE, FieldKind::Coins, &[]),
        text("kind"),
        text(column::DESCRIPTION),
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
