//! What is in the database, read with plain SQL, so that the laws need not trust the service.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use rusqlite::Connection;
use rusqlite::types::Value;

use super::cast::Who;

#[derive(Clone, PartialEq)]
pub struct Row {
    /// First, so that comparing two rows stops at their ids and seldom reaches the columns' names.
    values: Vec<Value>,
    columns: Rc<[String]>,
}

impl Row {
    fn value(&self, column: &str) -> &Value {
        let at = self.columns.iter().position(|each| each == column);
        &self.values[at.unwrap_or_else(|| panic!("no column {column} in {self:?}"))]
    }

    pub fn has(&self, column: &str) -> bool {
        *self.value(column) != Value::Null
    }

    /// NULL reads as 0.
    pub fn int(&self, column: &str) -> i64 {
        if let Value::Integer(number) = self.value(column) { *number } else { 0 }
    }

    /// NULL reads as nothing.
    pub fn text(&self, column: &str) -> &str {
        if let Value::Text(text) = self.value(column) { text } else { "" }
    }

    pub fn json(&self, column: &str) -> serde_json::Value {
        serde_json::from_str(self.text(column)).unwrap()
    }

    pub fn without(&self, columns: &[&str]) -> Vec<(&String, &Value)> {
        self.columns
            .iter()
            .zip(&self.values)
            .filter(|(name, _)| !columns.contains(&name.as_str()))
            .collect()
    }

    pub fn id(&self) -> i64 {
        self.int("id")
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.columns.iter().zip(&self.values)).finish()
    }
}

pub fn rows(database: &Connection, sql: &str) -> Vec<Row> {
    let mut query = database.prepare_cached(sql).unwrap();
    let columns: Rc<[String]> = query.column_names().map(str::to_owned).collect();
    let read = |row: &rusqlite::Row<'_>| {
        let values = (0..columns.len()).map(|at| row.get_unwrap(at)).collect();
        Ok(Row { values, columns: columns.clone() })
    };
    query.query_map([], read).unwrap().map(Result::unwrap).collect()
}

pub fn with_id(rows: &[Row], id: i64) -> Option<&Row> {
    rows.iter().find(|row| row.id() == id)
}

/// The campaign under test, which is always the first.
#[derive(Debug, Default, PartialEq)]
pub struct Books {
    pub campaign: Vec<Row>,
    pub latest: Vec<Row>,
    pub catalogue: Vec<Row>,
    pub characters: Vec<Row>,
    pub items: Vec<Row>,
    pub projects: Vec<Row>,
    pub knowledge: Vec<Row>,
    pub matters: Vec<Row>,
    pub sites: Vec<Row>,
    pub wares: Vec<Row>,
    pub offers: Vec<Row>,
    /// By character and asset. Downtime leaves out what came with the passing of time.
    pub holdings: BTreeMap<(i64, String), i64>,
}

impl Books {
    pub fn read(database: &Connection) -> Self {
        let table = |columns: &str, table: &str| {
            rows(database, &format!("SELECT {columns} FROM {table} WHERE campaign = 1 ORDER BY id"))
        };
        let sql = "SELECT character, asset, amount FROM holdings WHERE campaign = 1 UNION ALL
            SELECT character, asset, -sum(amount) FROM moves WHERE campaign = 1 AND earned GROUP BY 1, 2";
        let mut holdings = BTreeMap::new();
        for row in rows(database, sql) {
            let holding = (row.int("character"), row.text("asset").to_owned());
            *holdings.entry(holding).or_default() += row.int("amount");
        }
        holdings.retain(|_, amount| *amount != 0);
        Self {
            campaign: rows(database, "SELECT * FROM campaigns WHERE id = 1"),
            latest: rows(
                database,
                "SELECT id, character, project, reversible, unpack(story) AS story,
                 unpack(story) ->> 'title' AS title
                 FROM ledger WHERE campaign = 1 ORDER BY id DESC LIMIT 1",
            ),
            catalogue: table("id, kind, name, removed, fields", "catalogue"),
            characters: table("id, member, name, standing, stats", "characters"),
            items: table("unpack(materials) AS materials, *, face ->> 'name' AS name", "items"),
            projects: table("unpack(terms) AS terms, *", "projects"),
            knowledge: table("*", "knowledge"),
            matters: table("*", "matters"),
            sites: table("*", "sites"),
            wares: table("*", "wares"),
            offers: table("*", "offers"),
            holdings,
        }
    }

    pub fn settings(&self) -> &Row {
        &self.campaign[0]
    }

    pub fn entry(&self) -> &Row {
        &self.latest[0]
    }

    pub fn played_by(&self, who: Who) -> impl Iterator<Item = &Row> {
        self.characters.iter().filter(move |each| each.int("member") as u64 == who.member().0)
    }

    pub fn character_named(&self, name: &str) -> Option<&Row> {
        self.characters.iter().rfind(|each| each.text("name") == name)
    }

    pub fn open_projects(&self) -> impl Iterator<Item = &Row> {
        self.projects.iter().filter(|project| project.text("stage") != "ended")
    }

    pub fn items_in_play(&self) -> impl Iterator<Item = &Row> {
        self.items.iter().filter(|item| item.int("owner") != 0)
    }

    /// The text in which a piece of knowledge's subject keeps its secret.
    pub fn secret_behind(&self, known: &Row) -> &str {
        let (table, column) = match known.text("topic") {
            "curse" => (&self.items, "curse"),
            "truth" => (&self.items, "truth"),
            _ => (&self.catalogue, "fields"),
        };
        with_id(table, known.int("subject")).map_or("", |row| row.text(column))
    }

    /// Those that are someone's to play, or once were.
    pub fn people(&self) -> impl Iterator<Item = &Row> {
        self.characters.iter().filter(|it| !["struck", "stash"].contains(&it.text("standing")))
    }

    /// How much there is of each thing, in anyone's hands or held by a project or an order.
    pub fn totals(&self) -> BTreeMap<String, i64> {
        let mut totals = BTreeMap::new();
        let mut add = |asset: String, amount| *totals.entry(asset).or_default() += amount;
        self.holdings.iter().for_each(|((_, asset), amount)| add(asset.clone(), *amount));
        for terms in self.open_projects().map(|project| project.json("terms")) {
            if self.settings().int("purse") == 1 {
                add("coins".to_owned(), terms["coins"].as_i64().unwrap());
            }
            for held in terms["materials"].as_array().unwrap() {
                add(format!("material:{}", held["id"]), held["quantity"].as_i64().unwrap());
            }
        }
        for offer in self.offers.iter().filter(|it| it.text("stage") != "closed") {
            let order = &offer.json("deal")["commission"];
            add(
                "coins".to_owned(),
                order["price"].as_i64().unwrap_or(0) * i64::from(order["in_purse"] == true),
            );
            for held in order["materials"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|_| offer.text("stage") == "open")
            {
                add(
                    format!("material:{}", held["material"][0]),
                    held["material"][1].as_i64().unwrap(),
                );
            }
        }
        add("items".to_owned(), self.items_in_play().count() as i64);
        totals
    }
}

/// Row ids have seven digits or more, and count ledger entries, secret ones included.
pub fn without_ids(text: &str) -> String {
    let runs = text.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let kept = runs.map(|run| if run.len() >= 7 && run[0].is_ascii_digit() { b"#" } else { run });
    String::from_utf8(kept.collect::<Vec<_>>().concat()).unwrap()
}
