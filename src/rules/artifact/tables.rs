//! The level table and the word tables, read from `data/`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::level::Figures;

#[derive(Deserialize)]
pub struct LevelRow {
    pub name: String,
    /// Its row of the time ladder.
    pub time: i64,
    pub figures: Figures,
    /// What an artifact of this level can do.
    pub guide: String,
}

#[derive(Deserialize)]
pub struct FlawRow {
    pub name: String,
    pub guide: String,
    pub prompts: Vec<String>,
}

#[derive(Deserialize)]
pub struct ExoticRow {
    pub name: String,
    pub description: String,
    /// The level of artifact that it best suits.
    pub level: u8,
    #[serde(default)]
    pub tool: bool,
}

#[derive(Deserialize)]
pub struct Tables {
    /// The house keys of the time ladder, fastest first.
    pub ladder: [String; 8],
    pub complications: Vec<String>,
    pub level: [LevelRow; 6],
    pub flaw: [FlawRow; 5],
    pub exotic: Vec<ExoticRow>,
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/artifact/tables.toml"))
        .unwrap_or_else(|error| panic!("artifact tables: {error}"))
});

/// A row that varies with the words given. A die kept in state would multiply the odds' states.
pub fn position_for(words: &str, offset: usize, rows: usize) -> usize {
    (words.bytes().map(usize::from).sum::<usize>() + offset) % rows.max(1)
}
