//! A month of a 60-character server: gathering, the shop, the stash, orders, salvage and a schedule.

use anyhow::{Result, ensure};
use forgehand::sandbox::{Member, Reply};
use rusqlite::Connection;

use crate::bot::{Site, press, run};
use crate::campaigns::count;
use crate::figures::{Target, Timings, judge, milliseconds, report};

const CHARACTERS: usize = 60;
const DAYS: usize = 30;
/// The bot's clock is the real one, so the schedule is put a day behind instead.
const A_DAY_PASSES: &str = "UPDATE campaigns SET scheduled = scheduled - 86400; UPDATE jobs SET due = 0 WHERE kind = 'schedule'";

#[derive(Default)]
struct Month(Timings);

pub async fn measure() -> Result<()> {
    let bot = Site::with_guilds(1).await?.start_forgehand().await?;
    let (guild, database) = (bot.site.guild(0), Connection::open(bot.site.database())?);
    let (gm, players) = (
        guild.member("gm"),
        Vec::from_iter((0..CHARACTERS).map(|at| guild.member(&format!("player{at}")))),
    );
    run(&gm, "/campaign create name:Marches rules:5e gm_role:@GM gm_channel:#gm", "Marches")
        .await?;
    run(
        &gm,
        "/campaign settings schedule:2 days every day 18:00 log_channel:#forge approve_over:100 gp",
        "manual",
    )
    .await?;
    run(
        &gm,
        "/gm site name:Quarry table:3 Iron Ingot stats:dc=0, roll=d20, limit=1 a day",
        "Quarry",
    )
    .await?;
    run(&gm, &format!("/gm shop what:{CHARACTERS} Club restock:1"), "Club").await?;
    for (at, player) in players.iter().enumerate() {
        run(player, &format!("/character create name:Smith {at} stats:Smith's Tools"), "joins")
            .await?;
    }
    let mut month = Month::default();
    for day in 0..DAYS {
        database.execute_batch(A_DAY_PASSES)?;
        for (at, player) in players.iter().enumerate() {
            month.daily_round(player).await?;
            if (at + day) % 7 == 0 {
                month.order(player, &players[(at + 1) % CHARACTERS]).await?;
            }
        }
    }
    let turns = count(&database, "ledger WHERE by_clock")?;
    ensure!(turns == DAYS, "the schedule ran {turns} times");
    report("ledger entries", count(&database, "ledger")? as f64, "");
    report("a command or a tap, median", month.0.median(), "ms");
    report("a command or a tap, 99th percentile", month.0.percentile(99), "ms");
    judge("  and the slowest", month.0.percentile(100), "ms", Target::AtMost(500.0));
    for (line, expected) in
        [("/campaign report", "Active (60)"), ("/gm export format:ledger", "rows")]
    {
        report(line, milliseconds(run(&gm, line, expected).await?.elapsed), "ms");
    }
    Ok(())
}

impl Month {
    fn timed(&mut self, reply: Result<Reply>) -> Result<Reply> {
        reply.inspect(|reply| self.0.add(reply.elapsed))
    }

    async fn daily_round(&mut self, player: &Member) -> Result<()> {
        let lines = [
            ("/forge", "Purse"),
            ("/gather site:Quarry", "3 Iron Ingot"),
            ("/stash put what:2 Iron Ingot", "Put in"),
            ("/stash take what:1 Iron Ingot", "Taken"),
            ("/sell what:2 Iron Ingot", "Sold"),
            ("/buy what:Club", "Bought"),
        ];
        for (line, expected) in lines {
            self.timed(run(player, line, expected).await)?;
        }
        let question = self.timed(run(player, "/salvage item:Club", "Returns").await)?;
        self.timed(press(player, &question, "Confirm", "apart").await).map(drop)
    }

    async fn order(&mut self, buyer: &Member, crafter: &Member) -> Result<()> {
        let order = self.timed(run(buyer, "/commission item:Dagger price:3 gp", "orders").await)?;
        let accepted = self.timed(press(crafter, &order, "Accept", "accepts").await)?;
        let plan = self.timed(press(crafter, &accepted, "Plan it", "Start").await)?;
        let project = self.timed(press(crafter, &plan, "Start", "starts").await)?;
        self.timed(press(crafter, &project, "Work", "Dagger").await)?;
        self.timed(press(crafter, &accepted, "Deliver", "delivers").await).map(drop)
    }
}
