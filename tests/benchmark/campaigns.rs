//! A host's database: one campaign is really played, and then copied to every guild.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use forgehand::catalogue::EntryKind;
use forgehand::sandbox::Member;
use forgehand::{limits, rules};
use futures_util::future::try_join_all;
use rusqlite::Connection;

use crate::bot::{Bot, Site, press, run};
use crate::figures::Timings;

pub const ENTRIES_EACH: usize = 400;
/// Each plays a smith of the same name.
pub const PLAYERS: [&str; 4] = ["Brenna", "Corin", "Dagny", "Eskil"];
pub const WORKED: &str = "Work check";

/// A smithing campaign in which each smith has made about a dozen swords, and has one under way.
pub struct Played(Bot);

impl Played {
    pub async fn new() -> Result<Self> {
        let bot = Site::with_guilds(1).await?.start_forgehand().await?;
        let guild = bot.site.guild(0);
        let (gm, smiths) = (guild.member("gm"), PLAYERS.map(|name| guild.member(name)));
        run(&gm, "/campaign create name:Marches rules:smithing", "Marches").await?;
        run(&gm, "/campaign settings cap_days:5000", "5000").await?;
        for (smith, name) in smiths.iter().zip(PLAYERS) {
            let create = format!("/character create name:{name} stats:strength=3, proficiency=2");
            run(smith, &create, name).await?;
            run(&gm, &format!("/gm grant character:{name} what:5000 gp, 36000 days"), name).await?;
        }

        let database = Connection::open(bot.site.database())?;
        for smith in smiths.iter().cycle() {
            if count(&database, "ledger")? > ENTRIES_EACH - 40 {
                break;
            }
            make_sword(smith).await?;
        }
        for smith in &smiths {
            start_sword(smith).await?;
        }
        for smith in smiths.iter().cycle().take(ENTRIES_EACH - count(&database, "ledger")?) {
            run(smith, "/work", WORKED).await?;
        }
        Ok(Self(bot))
    }

    /// Plays on to at least so many entries. Each smith now and then throws their swords away.
    pub async fn at_length(entries: usize) -> Result<Self> {
        let played = Self::new().await?;
        let (guild, database) = (played.0.site.guild(0), Connection::open(played.database())?);
        let play_on = async |name| {
            let smith = guild.member(name);
            let grant = format!("/gm grant character:{name} what:900000 gp");
            run(&guild.member("gm"), &grant, name).await?;
            finish_sword(&smith).await?;
            while count(&database, "ledger")? < entries {
                run(&smith, "/drop what:all Longsword", "Longsword").await?;
                for _ in 0..20 {
                    make_sword(&smith).await?;
                }
            }
            anyhow::Ok(())
        };
        try_join_all(PLAYERS.map(play_on)).await?;
        Ok(played)
    }

    pub fn database(&self) -> PathBuf {
        self.0.site.database()
    }

    pub fn folder(&self) -> &Path {
        self.0.site.folder.path()
    }

    /// With its share of its pages and its index.
    pub fn bytes_for_a_reply(&self) -> Result<f64> {
        let sql = "SELECT total(pgsize) / (SELECT count(*) FROM interactions)
            FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name = 'interactions'";
        Ok(Connection::open(self.database())?.query_row(sql, [], |row| row.get(0))?)
    }

    /// Starts a bot that has this campaign in each of so many guilds.
    pub async fn in_guilds(&self, guilds: usize) -> Result<Bot> {
        copied(&self.0, guilds).await
    }
}

/// Starts a bot that has the one campaign of `original` in each of so many guilds.
pub async fn copied(original: &Bot, guilds: usize) -> Result<Bot> {
    let site = Site::with_guilds(guilds).await?;
    let ids = (1..guilds).map(|number| site.guild(number).id().0.cast_signed());
    multiply(&original.site.database(), &site.database(), ids)?;
    site.start_forgehand().await
}

async fn start_sword(smith: &Member) -> Result<()> {
    run(smith, "/buy what:1 Steel, 1 Leather", "Steel").await?;
    let plan = run(smith, "/craft item:Longsword", "Start").await?;
    press(smith, &plan, "Start", "Longsword").await.map(drop)
}

async fn make_sword(smith: &Member) -> Result<()> {
    start_sword(smith).await?;
    finish_sword(smith).await
}

async fn finish_sword(smith: &Member) -> Result<()> {
    loop {
        let card = run(smith, "/work", WORKED).await?;
        if card.messages[0].button("Finish").is_some() {
            return press(smith, &card, "Finish", "Craft check").await.map(drop);
        }
    }
}

/// Gives each smith as many items and projects as anyone may have. The items are of 20 recipes.
pub async fn hoard(bot: &Bot) -> Result<()> {
    let (guild, database) = (bot.site.guild(0), Connection::open(bot.site.database())?);
    let starters = rules::named("smithing")?.book().starters.iter();
    let recipes: Vec<_> = starters.filter(|entry| entry.kind == EntryKind::Recipe).collect();
    for name in PLAYERS {
        let held = format!("items WHERE owner = (SELECT id FROM characters WHERE name = '{name}')");
        let room = vec![(); limits::ITEMS_PER_CHARACTER - count(&database, &held)?];
        let lots = room.chunks(limits::ITEMS_AT_ONCE as usize).zip(&recipes);
        let lots: Vec<_> =
            lots.map(|(lot, recipe)| format!("{} \"{}\"", lot.len(), recipe.name)).collect();
        let grant = format!("/gm grant character:{name} what:50 Steel, {}", lots.join(", "));
        run(&guild.member("gm"), &grant, "gets").await?;
        ensure!(count(&database, &held)? == limits::ITEMS_PER_CHARACTER, "{name} has room left");
        let smith = guild.member(name);
        for _ in 1..limits::PROJECTS_PER_CHARACTER {
            let plan = run(&smith, "/craft item:Dagger", "Start").await?;
            press(&smith, &plan, "Start", "starts").await?;
        }
    }
    Ok(())
}

/// Runs `task` while a player sends one `/work` after another, and times those too.
pub async fn beside_work<T>(
    player: &Member,
    task: impl Future<Output = Result<T>>,
) -> Result<(T, Timings)> {
    let is_done = Cell::new(false);
    let task = async { task.await.inspect(|_| is_done.set(true)) };
    let working = async {
        let mut waits = Timings::default();
        loop {
            // One that has waited long is deferred, and its card follows.
            let reply = player.command("/work").await?;
            ensure!(
                [WORKED, "result follows"].iter().any(|it| reply.text().contains(it)),
                reply.text()
            );
            waits.add(reply.elapsed);
            if is_done.get() {
                return Ok(waits);
            }
        }
    };
    tokio::try_join!(task, working)
}

pub fn count(database: &Connection, table: &str) -> Result<usize> {
    let rows: u32 =
        database.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))?;
    Ok(rows as usize)
}

/// Copies a database of one campaign, and adds a copy of that campaign for each of `guilds`.
fn multiply(source: &Path, target: &Path, guilds: impl Iterator<Item = i64>) -> Result<()> {
    Connection::open(source)?.execute("VACUUM INTO ?1", [target.to_str()])?;
    let database = Connection::open(target)?;
    database.execute_batch(
        "PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -200000; BEGIN",
    )?;
    // What the original had yet to send would be a backlog in every copy.
    database.execute_batch("DELETE FROM outbox; UPDATE project_cards SET behind = NULL")?;
    let values = copied_values(&database, "campaigns", &[("id", "NULL"), ("guild", "?1")])?;
    let add =
        format!("INSERT INTO campaigns SELECT {values} FROM campaigns AS original WHERE id = 1");
    for guild in guilds {
        database.prepare_cached(&add)?.execute([guild])?;
    }
    let tables =
        "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = 'campaign' AND columns.pk = 1";
    for table in texts(&database, tables)? {
        copy_rows(&database, &table, &[("campaign", "copy.id")])?;
    }
    // A card's id is unique across campaigns.
    let id = "original.id + copy.id * 858993";
    copy_rows(&database, "cards", &[("id", id), ("guild", "copy.guild"), ("campaign", "copy.id")])?;
    Ok(database.execute_batch("COMMIT")?)
}

/// Writes every campaign's first row before any second one, so that, as on a real host, one
/// campaign's rows lie scattered through the file.
fn copy_rows(database: &Connection, table: &str, changes: &[(&str, &str)]) -> Result<()> {
    let values = copied_values(database, table, changes)?;
    Ok(database.execute_batch(&format!(
        "CREATE TEMP TABLE original AS SELECT * FROM {table};
         INSERT INTO {table} SELECT {values} FROM original CROSS JOIN campaigns AS copy WHERE copy.id > 1;
         DROP TABLE original"
    ))?)
}

/// Each column of the row `original`, unless `changes` gives an expression for it.
fn copied_values(database: &Connection, table: &str, changes: &[(&str, &str)]) -> Result<String> {
    let value = |column: &String| match changes.iter().find(|(name, _)| name == column) {
        Some((_, expression)) => (*expression).to_owned(),
        None => format!("original.{column}"),
    };
    let columns = texts(database, &format!("SELECT name FROM pragma_table_info('{table}')"))?;
    Ok(columns.iter().map(value).collect::<Vec<_>>().join(", "))
}

fn texts(database: &Connection, sql: &str) -> Result<Vec<String>> {
    Ok(database.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}
