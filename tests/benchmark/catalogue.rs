//! A catalogue of 5,000 recipes: importing it, completing its names and listing it.

use std::fmt::Write;
use std::time::Instant;

use anyhow::{Result, ensure};
use forgehand::sandbox::Member;
use rusqlite::Connection;

use crate::bot::{Bot, press, run};
use crate::campaigns::{PLAYERS, Played, beside_work};
use crate::figures::{Target, Timings, judge, milliseconds, report};

const RECIPES: usize = 5_000;
const STYLES: [&str; 5] = ["Dwarven", "Elven", "Mariner's", "Gilded", "Northern"];
const THINGS: [&str; 8] = ["Sword", "Axe", "Spear", "Mace", "Pike", "Flail", "Sabre", "Maul"];
/// From what every name matches to what a few do.
const TYPED: [&str; 5] = ["", "e", "mariner’s", "sword", "gilded axe 49"];
const SUGGESTIONS: usize = 500;
const QUICK: Target = Target::AtMost(10.0);

/// Writes a file of so many recipes, and returns the command that imports it.
fn import_of(recipes: usize, bot: &Bot) -> Result<String> {
    let mut rows =
        "name,category,rarity,materials,work checks,work dc,craft dc,threshold\n".to_owned();
    for number in 0..recipes {
        let (style, thing) = (STYLES[number % STYLES.len()], THINGS[number % THINGS.len()]);
        writeln!(rows, "{style} {thing} {number},weapon,common,\"1 metal, 1 Leather\",3,10,13,24")?;
    }
    let file = bot.site.folder.path().join(format!("{recipes} recipes.csv"));
    std::fs::write(&file, rows)?;
    Ok(format!("/gm import file:{}", file.display()))
}

pub async fn measure() -> Result<()> {
    let bot = Played::new().await?.in_guilds(2).await?;
    let (gm, player) = (bot.site.guild(0).member("gm"), bot.site.guild(0).member(PLAYERS[0]));
    let neighbour = bot.site.guild(1).member(PLAYERS[0]);

    let line = import_of(RECIPES, &bot)?;
    let import = async {
        let preview = run(&gm, &line, "Confirm").await?;
        Ok(preview.elapsed + press(&gm, &preview, "Confirm", "Imported").await?.elapsed)
    };
    let (import, waits) = beside_work(&neighbour, import).await?;
    let what = format!("import of {RECIPES} rows, preview and Confirm");
    judge(&what, milliseconds(import), "ms", Target::AtMost(2_000.0));
    judge("  another guild's slowest /work", waits.percentile(100), "ms", Target::AtMost(3_000.0));

    for (member, command, option) in
        [(&player, "/craft", "item"), (&player, "/inspect", "name"), (&gm, "/gm grant", "what")]
    {
        let slow = suggestions(member, &format!("{command} {option}:")).await?.percentile(99);
        judge(&format!("autocomplete of {command}, 99th percentile"), slow, "ms", QUICK);
    }
    let (busy, _) = beside_work(&neighbour, suggestions(&player, "/craft item:")).await?;
    judge("  /craft, beside a stream of /work", busy.percentile(99), "ms", QUICK);
    let blocked = suggestions_past_a_stuck_write(&bot, &player, &neighbour).await?;
    judge("  /craft, while a write waits on a lock", blocked.percentile(99), "ms", QUICK);

    compare_pages(&bot).await?;
    if let Some(peak) = bot.peak_megabytes() {
        report("peak memory", peak, "MB");
    }
    Ok(())
}

/// The first two pages of `/recipes`, in turns with a guild that has a tenth as many.
async fn compare_pages(bot: &Bot) -> Result<()> {
    let gm = bot.site.guild(1).member("gm");
    let preview = run(&gm, &import_of(RECIPES / 10, bot)?, "Confirm").await?;
    press(&gm, &preview, "Confirm", "Imported").await?;
    let mut timings = [Timings::default(), Timings::default()];
    for _ in 0..50 {
        for (guild, timings) in timings.iter_mut().enumerate() {
            let player = bot.site.guild(guild).member(PLAYERS[0]);
            let first = run(&player, "/recipes", "Page 1 of").await?;
            timings.add(first.elapsed);
            timings.add(press(&player, &first, "Next", "Page 2 of").await?.elapsed);
        }
    }
    let [whole, tenth] = timings.map(|timings| timings.median());
    report(&format!("a page of /recipes at {}, median", RECIPES / 10), tenth, "ms");
    judge(&format!("a page of /recipes at {RECIPES}, median"), whole, "ms", Target::AtMost(20.0));
    judge("large ÷ small", whole / tenth, "×", Target::AtMost(2.0));
    Ok(())
}

async fn suggestions(member: &Member, option: &str) -> Result<Timings> {
    let mut timings = Timings::default();
    for typed in TYPED.iter().cycle().take(SUGGESTIONS) {
        let started = Instant::now();
        let offered = member.suggest(&format!("{option}{typed}")).await?;
        timings.add(started.elapsed());
        ensure!(!offered.is_empty(), "nothing was offered for {option}{typed}");
    }
    Ok(timings)
}

async fn suggestions_past_a_stuck_write(
    bot: &Bot,
    player: &Member,
    writer: &Member,
) -> Result<Timings> {
    let lock = Connection::open(bot.site.database())?;
    lock.execute_batch("BEGIN IMMEDIATE")?;
    let suggesting = async move {
        let timings = suggestions(player, "/craft item:").await;
        drop(lock);
        timings
    };
    let (stuck, timings) = tokio::join!(writer.command("/work"), suggesting);
    stuck.map_err(Into::into).and(timings)
}
