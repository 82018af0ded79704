//! `/work` beside the baseline, with few possessions beside many, and on a small host beside a large
//! one. The two sides of each comparison take turns, so that the machine's moods fall on both.

use std::time::{Duration, Instant};

use anyhow::Result;
use forgehand::sandbox::Member;
use futures_util::future::try_join_all;
use rusqlite::Connection;

use crate::baseline;
use crate::bot::{Bot, Site, run};
use crate::campaigns::{PLAYERS, Played, WORKED, count, hoard};
use crate::figures::{Target, Timings, judge, report};

pub const IN_FLIGHT: usize = 64;
const TURNS: usize = 10;
const COMMANDS_A_TURN: usize = 250;
pub const GUILDS: usize = 2_500;
pub const MOST_MEGABYTES: f64 = 60.0;

/// One command to one bot, from each of its players in turn.
struct Side {
    players: Vec<Member>,
    line: &'static str,
    expected: &'static str,
}

impl Side {
    /// Neighbouring players are in different guilds.
    fn new(bot: &Bot, guilds: usize, line: &'static str, expected: &'static str) -> Self {
        let seated = |name| (0..guilds).map(move |number| bot.site.guild(number).member(name));
        Self { players: PLAYERS.into_iter().flat_map(seated).collect(), line, expected }
    }

    async fn send(&self, number: usize) -> Result<Duration> {
        Ok(run(&self.players[number % self.players.len()], self.line, self.expected).await?.elapsed)
    }

    /// How long it takes to answer so many commands, with `IN_FLIGHT` always waiting.
    async fn flood(&self, commands: usize) -> Result<Duration> {
        let started = Instant::now();
        let lane = async |first| {
            for number in (first..commands).step_by(IN_FLIGHT) {
                self.send(number).await?;
            }
            anyhow::Ok(())
        };
        try_join_all((0..IN_FLIGHT).map(lane)).await?;
        Ok(started.elapsed())
    }
}

/// One command at a time. The first turn only warms up.
async fn latencies(sides: &[Side; 2]) -> Result<[Timings; 2]> {
    let mut timings = [Timings::default(), Timings::default()];
    for turn in 0..=TURNS {
        for (side, timings) in sides.iter().zip(&mut timings) {
            for number in 0..COMMANDS_A_TURN {
                let elapsed = side.send(turn * COMMANDS_A_TURN + number).await?;
                if turn > 0 {
                    timings.add(elapsed);
                }
            }
        }
    }
    Ok(timings)
}

/// Commands a second.
async fn throughputs(sides: &[Side; 2]) -> Result<[f64; 2]> {
    const COMMANDS: usize = IN_FLIGHT * 16;
    let mut spent = [Duration::ZERO; 2];
    for _ in 0..TURNS {
        for (side, spent) in sides.iter().zip(&mut spent) {
            *spent += side.flood(COMMANDS).await?;
        }
    }
    Ok(spent.map(|spent| (TURNS * COMMANDS) as f64 / spent.as_secs_f64()))
}

pub async fn beside_baseline() -> Result<()> {
    let baseline = Site::with_guilds(IN_FLIGHT).await?.start_baseline().await?;
    let forgehand = Played::new().await?.in_guilds(IN_FLIGHT).await?;
    let sides = [
        Side::new(&baseline, IN_FLIGHT, "/work", baseline::ANSWER),
        Side::new(&forgehand, IN_FLIGHT, "/work", WORKED),
    ];

    let [bare, work] = latencies(&sides).await?;
    for (name, timings) in [("baseline", &bare), ("/work", &work)] {
        report(&format!("{name}, median"), timings.median(), "ms");
        report(&format!("{name}, 99th percentile"), timings.percentile(99), "ms");
    }
    judge("/work ÷ baseline, median", work.median() / bare.median(), "×", Target::AtMost(2.0));

    let [bare, work] = throughputs(&sides).await?;
    report(&format!("baseline, {IN_FLIGHT} in flight"), bare, "/s");
    report(&format!("/work, {IN_FLIGHT} in flight"), work, "/s");
    judge("/work ÷ baseline, throughput", work / bare, "×", Target::AtLeast(0.5));
    Ok(())
}

pub async fn with_a_hoard() -> Result<()> {
    let played = Played::new().await?;
    let (modest, rich) = (played.in_guilds(1).await?, played.in_guilds(1).await?);
    hoard(&rich).await?;
    let sides = [&modest, &rich].map(|bot| Side::new(bot, 1, "/work project:Longsword", WORKED));
    let [few, many] = latencies(&sides).await?.map(|timings| timings.median());
    report("/work, a dozen items and one project", few, "ms");
    report("/work, 2,000 items and 50 projects", many, "ms");
    judge("many ÷ few", many / few, "×", Target::AtMost(1.5));
    Ok(())
}

pub async fn at_scale() -> Result<()> {
    let played = Played::new().await?;
    let (small, large) = (played.in_guilds(GUILDS / 10).await?, played.in_guilds(GUILDS).await?);
    let entries = count(&Connection::open(large.site.database())?, "ledger")? as f64;
    let bytes = std::fs::metadata(large.site.database())?.len() as f64;
    report(&format!("ledger entries, {GUILDS} guilds"), entries, "");
    report("database", bytes / 1e6, "MB");
    judge("bytes for a ledger entry", bytes / entries, "B", Target::AtMost(700.0));
    report("  and for its stored reply, which lasts a day", played.bytes_for_a_reply()?, "B");

    for (line, expected) in [("/history", "Older"), ("/work", WORKED)] {
        let sides = [
            Side::new(&small, GUILDS / 10, line, expected),
            Side::new(&large, GUILDS, line, expected),
        ];
        let [tenth, whole] = latencies(&sides).await?.map(|timings| timings.median());
        report(&format!("{line}, median, {} guilds", GUILDS / 10), tenth, "ms");
        report(&format!("{line}, median, {GUILDS} guilds"), whole, "ms");
        judge(&format!("{line}, large ÷ small"), whole / tenth, "×", Target::AtMost(1.2));
        sides[1].flood(GUILDS).await?;
    }
    if let Some(peak) = large.peak_megabytes() {
        judge(&format!("peak memory, {GUILDS} guilds"), peak, "MB", Target::AtMost(MOST_MEGABYTES));
    }
    Ok(())
}
