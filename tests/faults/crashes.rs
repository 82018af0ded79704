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

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Grant,
    Gift,
    Roll,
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
            };
            let Ok(reply) = member.command(&line).await else { return };
            let text = reply.text();
            // A gift can outrun the grants that pay for it, and is then refused.
            let refused = kind == Kind::Gift && text.starts_with("Not done");
            assert!(
                refused || text.contains(&number.to_string()) || text.starts_with("Done."),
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
            SELECT abs(amount) AS number FROM moves WHERE asset != 'downtime'
            UNION ALL SELECT CAST(unpack(story) ->> 'note' AS INTEGER) FROM ledger WHERE project
            ) WHERE number GROUP BY number";
        let mut traces = database.prepare(traces).unwrap();
        let traces = traces.query_map([], |row| row.try_into()).unwrap();
        let traces: HashMap<i64, i64> = traces.map(Result::unwrap).collect();
        let mut unheard = 0;
        for sent in &self.sent.borrow()[first..] {
            // Goods move four times: coins and iron, for each of two characters.
            let whole = if sent.kind == Kind::Roll { 1 } else { 4 };
            let found = traces.get(&sent.number).copied().unwrap_or_default();
            assert!(found == whole || (found == 0 && !sent.answered), "{found} rows for {sent:?}");
            unheard += usize::from(found == whole && !sent.answered);
        }
        unheard
    }
}

async fn seats(guild: Guild) -> Vec<(Member, Kind)> {
    let [gm, ann, bob] = ["gm", "ann", "bob"].map(|name| guild.member(name));
    expect(&gm, "/campaign create name:Marches rules:smithing clock:free", "begins").await;
    expect(&ann, "/character create name:Brenna stats:strength=3", "joins").await;
    expect(&bob, "/character create name:Corin stats:strength=3", "joins").await;
    start_breastplate(&gm, &bob, "Corin").await;
    vec![(gm, Kind::Grant), (ann, Kind::Gift), (bob, Kind::Roll)]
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
    assert_eq!(hosted.count("interactions"), hosted.count("ledger"));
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
    for _ in 0..kills {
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
