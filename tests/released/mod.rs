//! What each release stored and posted, which every later version must still understand.

mod buttons;
mod meaning;
mod rows;
mod samples;
mod second;
mod undo;
mod workbooks;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use flate2::read::GzDecoder;
use forgehand::service::{Caller, Moment, Reply, Service, Snowflake, Span};
use rusqlite::Connection;
use rusqlite::types::FromSql;
use serde_json::Value;
use tempfile::TempDir;

/// The number of each ruleset's campaign.
const CAMPAIGNS: [(i64, &str); 5] =
    [(1, "smithing"), (2, "soulcraft"), (3, "challenge"), (4, "rise"), (5, "artifact")];
/// When `every-kind.play` ends.
const NOW: Moment = Moment(1_767_268_800 + 86_400);

fn fixture(name: &str) -> Vec<u8> {
    fixture_of(1, name)
}

fn fixture_of(format: u32, name: &str) -> Vec<u8> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}"));
    std::fs::read(folder.join(name)).unwrap()
}

fn unpacked(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
    bytes
}

fn json(bytes: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(bytes.as_ref()).unwrap()
}

/// The name under which an enum's value is stored.
fn variant(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| value.as_object().unwrap().keys().next().unwrap())
}

/// Such as `help` or `gm.undo`.
fn kind_of(request: &Value) -> String {
    match variant(request) {
        "player" => format!("player.{}", variant(&request["player"]["request"])),
        group @ ("gm" | "campaign") => format!("{group}.{}", variant(&request[group])),
        kind => kind.to_owned(),
    }
}

fn words(list: &str) -> BTreeSet<String> {
    list.split_whitespace().map(str::to_owned).collect()
}

pub fn text(reply: &Reply) -> String {
    let spans = reply.card.lines.iter().flat_map(|line| &line.0);
    let words = spans.filter_map(|span| match span {
        Span::Text(text) | Span::Strong(text) => Some(text.as_str()),
        _ => None,
    });
    [reply.card.title.as_str()].into_iter().chain(words).collect::<Vec<_>>().join("\n")
}

/// A scratch copy of a released database.
struct Released {
    sql: Connection,
    path: PathBuf,
    _folder: TempDir,
}

impl Released {
    /// The one that `every-kind.play` left in the first format.
    fn new() -> Self {
        static BYTES: LazyLock<Vec<u8>> =
            LazyLock::new(|| unpacked(&fixture("every-kind/forgehand.db.gz")));
        Self::of(&BYTES)
    }

    fn of(database: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("forgehand.db");
        std::fs::write(&path, database).unwrap();
        Self { sql: forgehand::upkeep::connect(&path).unwrap(), path, _folder: folder }
    }

    /// Opening it brings the database up to date.
    fn service(&self) -> Service {
        Service::open(&self.path, Arc::new(|| NOW), Some(2)).unwrap()
    }

    /// The first column of every row.
    fn all<T: FromSql>(&self, query: &str) -> Vec<T> {
        let mut statement = self.sql.prepare(query).unwrap();
        statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }

    fn one<T: FromSql>(&self, query: &str) -> T {
        let found = self.sql.query_row(query, [], |row| row.get(0));
        found.unwrap_or_else(|error| panic!("{query}: {error}"))
    }

    fn distinct(&self, query: &str) -> BTreeSet<String> {
        self.all(query).into_iter().collect()
    }

    /// The member who founded the campaign.
    fn gm(&self, campaign: i64) -> Caller {
        let id = |query: String| Snowflake(self.one::<i64>(&query).cast_unsigned());
        let setting = |column| id(format!("SELECT {column} FROM campaigns WHERE id = {campaign}"));
        Caller {
            interaction: Snowflake(rand::random::<u32>().into()),
            guild: setting("guild"),
            member: id(format!("SELECT member FROM ledger WHERE campaign = {campaign} AND id = 1")),
            roles: vec![setting("gm_role")],
            manages_server: true,
            channel: Snowflake(1),
            ..Caller::default()
        }
    }
}
