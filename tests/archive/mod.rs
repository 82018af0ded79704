//! Exports, restores, backups, the doctor, and files from earlier versions.

mod command_line;
mod deleting;
mod earlier;
mod economy;
mod round_trip;
mod untrusted;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use forgehand::archive::Exporter;
use forgehand::sandbox::TOKEN;
use forgehand::service::{Caller, Home, Moment, Reply, Service, Snowflake, Span};
use serde_json::Value;
use tempfile::TempDir;

/// Each ruleset, with the sandbox guild in which `campaigns.play` plays it.
const GUILDS: [(&str, &str); 5] = [
    ("smithing", "Tavern"),
    ("soulcraft", "Ember"),
    ("challenge", "Harrow"),
    ("rise", "Quay"),
    ("artifact", "Nexus"),
];
/// A week after the seeded clock's start, and so after all that `campaigns.play` does.
const LATER: Moment = Moment(1_767_268_800 + 7 * 86_400);

/// Whatever play has made must pass a restore's checks, or a GM would hold a useless export.
pub fn assert_restorable(database: &Path) {
    let (exporter, host) = (Exporter::open(database).unwrap(), Folder::empty());
    for campaign in exporter.campaigns().unwrap() {
        let mut file = Vec::new();
        exporter.write(campaign.id, &mut file).unwrap();
        Service::restore_as_host(|| Ok(host.service()), campaign.guild, Home::default(), &file[..])
            .unwrap();
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn script(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

fn first_export(rules: &str) -> PathBuf {
    fixture(&format!("format-1/{rules}.json.gz"))
}

fn unpacked(export: &Path) -> Value {
    let json = flate2::read::GzDecoder::new(std::fs::File::open(export).unwrap());
    serde_json::from_reader(std::io::BufReader::new(json)).unwrap()
}

/// Steps that restore each ruleset's export in `exports` to its guild.
fn restoring(exports: &Path) -> String {
    restoring_to(exports, &GUILDS)
}

fn restoring_to(exports: &Path, guilds: &[(&str, &str)]) -> String {
    let steps = |(rules, guild): &(&str, &str)| {
        let file = exports.join(format!("{rules}.json.gz"));
        let file = file.display();
        format!(
            "guild {guild}\n/campaign restore file:{file} gm_role:@GM gm_channel:#gm\nexpect is restored\nexpect private\n"
        )
    };
    guilds.iter().map(steps).collect()
}

fn text(reply: &Reply) -> String {
    let spans = reply.card.lines.iter().flat_map(|line| &line.0);
    let words = spans.filter_map(|span| match span {
        Span::Text(text) | Span::Strong(text) => Some(text.as_str()),
        _ => None,
    });
    [reply.card.title.as_str()].into_iter().chain(words).collect::<Vec<_>>().join("\n")
}

/// Someone with Manage Server.
fn manager(guild: u64, member: u64) -> Caller {
    Caller {
        interaction: Snowflake(rand::random::<u32>().into()),
        guild: Snowflake(guild),
        member: Snowflake(member),
        manages_server: true,
        channel: Snowflake(1),
        ..Caller::default()
    }
}

/// A folder in which the binary runs, with the database at its default path.
struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_first_database() -> Self {
        let folder = Self::empty();
        std::fs::copy(fixture("format-1/forgehand.db"), folder.database()).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn database(&self) -> PathBuf {
        self.path("forgehand.db")
    }

    fn sql(&self) -> rusqlite::Connection {
        forgehand::upkeep::connect(&self.database()).unwrap()
    }

    fn number(&self, query: &str) -> i64 {
        self.sql().query_row(query, [], |row| row.get(0)).unwrap()
    }

    fn service(&self) -> Service {
        Service::open(&self.database(), Arc::new(|| LATER), Some(2)).unwrap()
    }

    /// All that it printed, as an error if it failed.
    fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new(env!("CARGO_BIN_EXE_forgehand"))
            .args(arguments)
            .current_dir(&self.0)
            .env("DISCORD_TOKEN", TOKEN)
            .env_remove("DATABASE_PATH")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        if output.status.success() && !printed.contains("ERROR") {
            Ok(printed)
        } else {
            Err(printed)
        }
    }

    fn play(&self, seed: &str, steps: &str) -> String {
        std::fs::write(self.path("steps"), steps).unwrap();
        let played =
            self.run(&["play", "steps", "--empty", "--database", "forgehand.db", "--seed", seed]);
        played.unwrap_or_else(|printed| panic!("{printed}"))
    }
}
