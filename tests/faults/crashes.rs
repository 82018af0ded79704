//! The process is killed under load. `FORGEHAND_KILLS` says how often, and `FORGEHAND_SEED` when.

use std::cell::RefCell;
use std::collections::HashMap;
use std::env;
use std::process::Command;
use std::time::Duration;

use forgehand::sandbox::{Guild, Member, TOKEN};
use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;
use tokio::time::sleep;

use super::{eventually, expect, start_breastplate};
use crate::hosted::{Hosted, exit_of, signal};

const GUILDS: usize = 3;
/// In copper: the starting purse, and what the GM grants.
const PURSE: i64 = 100_005_000;
/// The bot's clock is the real one, so each schedule is put a week behind instead.
const A_WEEK_PASSES: &str =
    "UPDATE campaigns SET scheduled = scheduled - 7 * 86400; UPDATE jobs SET due = 0";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Grant,
    Gift,
    Roll,
    Find,
    Purchase,
    Order,
}

impl Kind {
    fn is_counted(self) -> bool {
        matches!(self, Self::Find | Self::Purchase)
    }
}

/// A command that carries a number of its own, by which its effects are found again.
#[derive(Debug)]
struct Sent {
    kind: Kind,
    number: i64,
    answered: bool,
}

/// Commands sent without a pause, by every seat at once.
struct Load {
    seats: Vec<(Member, Kind)>,
    sent: RefCell<Vec<Sent>>,
}

impl Load {
    async fn prepare(hosted: &Hosted) -> Self {
        let guilds = (0..GUILDS).map(|number| hosted.sandbox.guild(&format!("Guild {number}")));
        Self { seats: join_all(guilds.map(seats)).await.concat(), sent: RefCell::default() }
    }

    /// Ends when the bot has stopped answering.
    async fn run(&self) {
        join_all(self.seats.iter().map(|(member, kind)| self.keep_sending(member, *kind))).await;
    }

    async fn keep_sending(&self, member: &Member, kind: Kind) {
        loop {
            if kind == Kind::Order && withdraw_an_order(member).await.is_none() {
                return;
            }
            let at = self.sent.borrow().len();
            // More than any goods that the set-up moves.
            let number = 10_000 + at as i64;
            self.sent.borrow_mut().push(Sent { kind, number, answered: false });
            let line = match kind {
                Kind::Grant => {
                    format!("/gm grant character:Brenna, Corin what:{number} cp, {number} Iron")
                }
                Kind::Gift => format!("/give to:Corin what:{number} cp, {number} Iron"),
                Kind::Roll => format!("/work note:{number}"),
                Kind::Find => "/gather site:Pit".to_owned(),
                Kind::Purchase => "/buy what:Tin".to_owned(),
                Kind::Order => format!("/commission item:Dagger price:{number} cp"),
            };
            let Ok(reply) = member.command(&line).await else { return };
            let text = reply.text();
            // A gift can outrun the grants that pay for it, and is then refused.
            let refused = [Kind::Gift, Kind::Order].contains(&kind) && text.starts_with("Not done");
            let is_done =
                (kind.is_counted() && text.contains("Tin")) || text.starts_with("Frida orders");
            assert!(
                refused
                    || is_done
                    || text.contains(&number.to_string())
                    || text.starts_with("Done."),
                "{line}: {text}"
            );
            self.sent.borrow_mut()[at].answered = !refused;
        }
    }

    fn answered(&self) -> usize {
        self.sent.borrow().iter().filter(|sent| sent.answered).count()
    }

    /// Checks the commands from this one on, and counts those that were applied but not answered.
    fn audit(&self, database: &Connection, first: usize) -> usize {
        // Each row is a command's number, and how many moves or ledger entries carry it.
        let traces = "SELECT number, count(*) FROM (
            SELECT abs(amount) AS number FROM moves
                WHERE asset != 'downtime' AND (amount < 0 OR character NOT IN (SELECT sender FROM offers))
            UNION ALL SELECT CAST(unpack(story) ->> 'note' AS INTEGER) FROM ledger WHERE project
            ) WHERE number GROUP BY number";
        let mut traces = database.prepare(traces).unwrap();
        let traces = traces.query_map([], |row| row.try_into()).unwrap();
        let traces: HashMap<i64, i64> = traces.map(Result::unwrap).collect();
        let mut unheard = 0;
        for sent in self.sent.borrow()[first..].iter().filter(|sent| !sent.kind.is_counted()) {
            // Goods move four times: coins and iron, for each of two characters.
            let whole = if [Kind::Roll, Kind::Order].contains(&sent.kind) { 1 } else { 4 };
            let found = traces.get(&sent.number).copied().unwrap_or_default();
            assert!(found == whole || (found == 0 && !sent.answered), "{found} rows for {sent:?}");
            unheard += usize::from(found == whole && !sent.answered);
        }
        self.audit_tin(database);
        unheard
    }

    /// A find and a purchase carry no number, so they are counted.
    fn audit_tin(&self, database: &Connection) {
        for (kind, name) in [(Kind::Find, "Dagny"), (Kind::Purchase, "Eskil")] {
            let sql = format!(
                "SELECT total(amount) FROM holdings JOIN characters ON (characters.campaign, id) = (holdings.campaign, character) WHERE name = '{name}' AND asset LIKE 'material:%'"
            );
            let held = database.query_row(&sql, [], |row| row.get::<_, f64>(0)).unwrap() as usize;
            let sent = self.sent.borrow();
            let sent = sent.iter().filter(|sent| sent.kind == kind);
            let answered = sent.clone().filter(|sent| sent.answered).count();
            assert!(
                (answered..=sent.count()).contains(&held),
                "{name} has {held} Tin after {answered} answers"
            );
        }
    }
}

/// There is a limit to how many may be open. It returns nothing once the bot has stopped answering.
async fn withdraw_an_order(buyer: &Member) -> Option<()> {
    loop {
        let offers = buyer.command("/offers").await.ok()?;
        if offers.text().contains("No order") {
            return Some(());
        }
        let order = buyer.choose(&offers.messages[0], "Frida orders Dagger").await.ok()?;
        buyer.press(&order.messages[0], "Withdraw").await.ok()?;
    }
}

/// Each of these would be broken by a find, a purchase, an order or a turn that was half done.
fn assert_nothing_is_half_done(hosted: &Hosted, turns: i64) {
    let held = |name: &str, asset: &str| {
        format!(
            "(SELECT total(amount) FROM holdings JOIN characters ON (characters.campaign, characters.id) = (holdings.campaign, character) WHERE holdings.campaign = campaigns.id AND name = '{name}' AND asset LIKE '{asset}')"
        )
    };
    let of = |value: &str, table: &str| {
        format!("(SELECT total({value}) FROM {table} WHERE campaign = campaigns.id)")
    };
    let sums = [
        (held("Dagny", "material:%"), of("tries", "sites")),
        (held("Eskil", "material:%"), of("sold", "wares")),
        (
            format!("{} + {}", held("Eskil", "coins"), held("Eskil", "material:%")),
            PURSE.to_string(),
        ),
        (
            format!(
                "{} + {}",
                held("Frida", "coins"),
                of("iif(stage = 'open', deal ->> '$.commission.price', 0)", "offers")
            ),
            PURSE.to_string(),
        ),
        (of("by_clock", "ledger"), turns.to_string()),
    ];
    for (one, other) in sums {
        assert_eq!(
            hosted.count(&format!("campaigns WHERE {one} = {other}")),
            GUILDS as i64,
            "{one}"
        );
    }
}

async fn seats(guild: Guild) -> Vec<(Member, Kind)> {
    let [gm, ann, bob] = ["gm", "ann", "bob"].map(|name| guild.member(name));
    expect(&gm, "/campaign create name:Marches rules:smithing clock:manual", "begins").await;
    expect(&ann, "/character create name:Brenna stats:strength=3", "joins").await;
    expect(&bob, "/character create name:Corin stats:strength=3", "joins").await;
    let [dee, eli, fay] = ["dee", "eli", "fay"].map(|name| guild.member(name));
    for (member, name) in [(&dee, "Dagny"), (&eli, "Eskil"), (&fay, "Frida")] {
        expect(member, &format!("/character create name:{name} stats:strength=3"), "joins").await;
    }
    for (line, answer) in [
        ("/campaign settings schedule:1 day every Sunday", "Sunday"),
        ("/gm material name:Tin kind:metal", "Tin"),
        ("/gm site name:Pit table:Tin stats:dc=0, roll=d20, limit=1000000 in all", "Pit"),
        ("/gm shop what:1000000 Tin price:1 cp", "Tin"),
        ("/gm grant character:everyone what:30000 days", "gets"),
        ("/gm grant character:Eskil, Frida what:1000000 gp", "gets"),
    ] {
        expect(&gm, line, answer).await;
    }
    start_breastplate(&gm, &bob, "Corin").await;
    vec![
        (gm, Kind::Grant),
        (ann, Kind::Gift),
        (bob, Kind::Roll),
        (dee, Kind::Find),
        (eli, Kind::Purchase),
        (fay, Kind::Order),
    ]
}

fn assert_the_ledger_adds_up(hosted: &Hosted) {
    let doctor = Command::new(env!("CARGO_BIN_EXE_forgehand"))
        .arg("doctor")
        .current_dir(&hosted.folder)
        .env("DISCORD_TOKEN", TOKEN)
        .env("DISCORD_API_URL", hosted.sandbox.url())
        .env_remove("DATABASE_PATH")
        .output()
        .unwrap();
    assert!(doctor.status.success(), "{doctor:?}");
    let behind_their_last_roll = "projects WHERE step !=
        (SELECT max(id) FROM ledger WHERE campaign = projects.campaign AND project = projects.id)";
    assert_eq!(hosted.count(behind_their_last_roll), 0);
    assert_eq!(hosted.count("interactions"), hosted.count("ledger WHERE NOT by_clock"));
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

#[tokio::test]
async fn a_kill_loses_no_answered_command_and_leaves_none_half_applied() {
    let (kills, seed) = (setting("FORGEHAND_KILLS", 5), setting("FORGEHAND_SEED", 1));
    let mut chance = StdRng::seed_from_u64(seed);
    let hosted = Hosted::new().await;
    let mut process = hosted.start(&mut hosted.command()).await;
    let load = Load::prepare(&hosted).await;
    let mut unheard = 0;
    for week in 1..=kills as i64 {
        hosted.sql().execute_batch(A_WEEK_PASSES).unwrap();
        // Or the bot would soon wait to connect, to keep within Discord's daily limit.
        hosted.sql().execute_batch("DELETE FROM identifies").unwrap();
        let (first, enough) =
            (load.sent.borrow().len(), load.answered() + chance.random_range(1..30));
        let kill = async {
            eventually("answers", || load.answered() >= enough).await;
            sleep(Duration::from_millis(chance.random_range(0..30))).await;
            process.kill().await.unwrap();
            // For the answers that were already on their way.
            sleep(Duration::from_millis(20)).await;
        };
        tokio::select! {
            () = load.run() => panic!("the bot stopped answering: {}", hosted.log()),
            () = kill => {}
        }
        // The bot, not the test, is the first to open what the kill left.
        process = hosted.start(&mut hosted.command()).await;
        eventually("the schedules", || hosted.count("jobs WHERE due <= unixepoch()") == 0).await;
        assert_nothing_is_half_done(&hosted, week);
        unheard += load.audit(&hosted.sql(), first);
        assert_the_ledger_adds_up(&hosted);
    }
    assert_eq!(load.audit(&hosted.sql(), 0), unheard);
    assert!(hosted.rolls() > 0);
    hosted.assert_no_token_logged();
    let (sent, answered) = (load.sent.borrow().len(), load.answered());
    println!(
        "seed {seed}, {kills} kills: {sent} sent, {answered} answered, {unheard} applied unanswered"
    );
}

#[tokio::test]
async fn sigterm_under_load_answers_every_command_that_it_applies() {
    let hosted = Hosted::new().await;
    let mut process = hosted.start(&mut hosted.command()).await;
    let load = Load::prepare(&hosted).await;
    let stop = async {
        eventually("answers", || load.answered() >= 20).await;
        signal(&process, "TERM").await;
        assert!(exit_of(&mut process).await.success(), "{}", hosted.log());
    };
    tokio::join!(load.run(), stop);
    assert_eq!(load.audit(&hosted.sql(), 0), 0);
    assert_the_ledger_adds_up(&hosted);
    hosted.assert_well_behaved();
}
