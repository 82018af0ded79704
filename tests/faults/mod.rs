//! The real binary under faults. `docs/faults.md` says what a member sees in each.

mod crashes;
mod database;
mod deletion;
mod discord;
mod limits;
mod notices;
mod sizes;

use forgehand::sandbox::{Member, Reply, TOKEN};

use crate::hosted::{Hosted, eventually};

const GIFT: &str = "/give to:Corin what:7 gp";

/// On a busy machine any public card may come late, after a private placeholder.
async fn settled(member: &Member, mut reply: Reply) -> Reply {
    if reply.text().starts_with("Done. The result follows") {
        reply.messages = vec![member.follow_up(&reply).await.unwrap()];
    }
    reply
}

async fn run(member: &Member, line: &str) -> Reply {
    let reply = member.command(line).await.unwrap_or_else(|error| panic!("{line}: {error}"));
    settled(member, reply).await
}

/// Runs a command, whose answer must hold the words.
async fn expect(member: &Member, line: &str, words: &str) -> Reply {
    let reply = run(member, line).await;
    assert!(reply.text().contains(words), "{line}: no “{words}” in {}", reply.text());
    reply
}

/// Gives the member's character a project on which `/work` can go on for ever.
async fn start_breastplate(gm: &Member, member: &Member, character: &str) {
    expect(gm, &format!("/gm grant character:{character} what:1 Steel, 30 days"), "Granted").await;
    let plan = expect(member, "/craft item:Breastplate", "Start").await;
    settled(member, member.press(&plan.messages[0], "Start").await.unwrap()).await;
}

impl Hosted {
    fn rolls(&self) -> i64 {
        self.count("ledger WHERE unpack(story) LIKE '%Work check%'")
    }

    async fn assert_purse(&self, gold: i64) {
        expect(&self.member("ann"), "/inventory", &format!(" {gold} gp")).await;
    }

    /// The sandbox's interaction tokens begin with `token-`.
    fn assert_no_token_logged(&self) {
        let log = self.log();
        assert!(!log.contains(TOKEN) && !log.contains("token-"), "{log}");
    }

    fn assert_well_behaved(&self) {
        assert_eq!(self.sandbox.violations(), [""; 0]);
        self.assert_no_token_logged();
    }
}
