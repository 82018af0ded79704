//! The database is locked, full, damaged or crowded.

use std::cell::RefCell;
use std::fs::File;

use forgehand::limits::COMMANDS_WAITING_PER_MEMBER;
use futures_util::future::join_all;
use tokio::process::Command;

use super::{GIFT, eventually, expect, run};
use crate::hosted::{Hosted, exit_of, signal};

#[tokio::test]
async fn a_lock_that_outlasts_the_wait_is_explained_in_private() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (lock, ann) = (hosted.lock_database(), hosted.member("ann"));
    hosted.sandbox.deliver_next_twice();
    let (reply, offered) =
        tokio::join!(biased; expect(&ann, GIFT, "database locked"), ann.suggest("/give to:Cor"));
    drop(lock);
    assert!(reply.is_private() && reply.text().contains("Nothing was changed"));
    assert_eq!(offered.unwrap()[0].name, "Corin");
    hosted.assert_purse(100).await;
    hosted.assert_well_behaved();
}

/// A cap on the size of files stands in for a full disk. The log is on that disk too.
#[tokio::test]
async fn a_full_disk_is_explained_in_private_and_needs_no_restart() {
    let hosted = Hosted::new().await;
    let mut process = hosted.start_campaign().await;
    signal(&process, "TERM").await;
    exit_of(&mut process).await;
    let checkpoint = || hosted.sql().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    checkpoint();
    let log = File::options().append(true).open(hosted.folder.path().join("log")).unwrap();
    log.set_len(1 << 20).unwrap();
    let mut shell = Command::new("sh");
    let capped = r#"trap "" XFSZ; ulimit -f 512; exec "$0" "$@""#;
    shell.args(["-c", capped, env!("CARGO_BIN_EXE_forgehand")]);
    let _process = hosted.start(&mut hosted.command_through(shell)).await;

    let (ann, mut gold) = (hosted.member("ann"), 100);
    let refusal = loop {
        let reply = run(&ann, "/give to:Corin what:1 gp").await;
        if !reply.text().contains("Brenna gives") {
            break reply;
        }
        gold -= 1;
    };
    let text = refusal.text();
    assert!(refusal.is_private(), "{text}");
    assert!(text.contains("Nothing was changed") && text.contains("disk is full"), "{text}");

    // The inventory has buttons, so it too needs room.
    checkpoint();
    hosted.assert_purse(gold).await;
    expect(&ann, GIFT, "7 gp").await;
    hosted.assert_purse(gold - 7).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_command_that_fails_halfway_changes_nothing() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    // The ledger entry is written after the coins have moved.
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON ledger BEGIN SELECT RAISE(FAIL, 'boom'); END";
    hosted.sql().execute_batch(fail).unwrap();
    let reply = expect(&hosted.member("ann"), GIFT, "Nothing was changed").await;
    let (reference, text, log) = (reply.interaction.to_string(), reply.text(), hosted.log());
    assert!(reply.is_private() && text.contains(&reference) && !text.contains("boom"), "{text}");
    assert!(log.lines().any(|line| line.contains(&reference) && line.contains("boom")), "{log}");
    hosted.assert_purse(100).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_damaged_row_harms_only_the_commands_that_read_it() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    hosted.sql().execute_batch("UPDATE characters SET stats = '{' WHERE name = 'Corin'").unwrap();
    assert!(expect(&hosted.member("bob"), "/inventory", "Sorry").await.is_private());
    hosted.assert_purse(100).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_flood_is_cut_short_and_another_guild_does_not_wait_for_it() {
    const FLOOD: usize = 4 * COMMANDS_WAITING_PER_MEMBER;
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (ann, stranger) = (hosted.member("ann"), hosted.sandbox.guild("Inn").member("gm"));
    expect(&stranger, "/campaign create name:Far rules:smithing", "begins").await;

    let answers = RefCell::new(Vec::new());
    let give = async || {
        let text = ann.command("/give to:Corin what:1 gp").await.unwrap().text();
        answers.borrow_mut().push(if text.starts_with("Too fast") { "too fast" } else { "gift" });
    };
    // The lock holds the line still until the stranger has joined its end.
    let lock = hosted.lock_database();
    let latecomer = async {
        let refused = FLOOD - COMMANDS_WAITING_PER_MEMBER;
        eventually("the refusals", || answers.borrow().len() == refused).await;
        let advance = async {
            expect(&stranger, "/gm advance days:1", "Time moves").await;
            answers.borrow_mut().push("stranger");
        };
        tokio::join!(biased; advance, async {
            give().await;
            drop(lock);
        });
    };
    tokio::join!(join_all((0..FLOOD).map(|_| give())), latecomer);

    assert_eq!(answers.borrow().last(), Some(&"gift"), "{answers:?}");
    hosted.assert_purse(100 - COMMANDS_WAITING_PER_MEMBER as i64).await;
    hosted.assert_well_behaved();
}

#[test]
fn a_guild_whose_return_could_not_be_recorded_is_not_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let play = |script: &str| {
        std::fs::write(folder.path().join("script"), script).unwrap();
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_forgehand"))
            .args(["play", "--empty", "--database", "game.db", "script"])
            .current_dir(&folder)
            .output()
            .unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{log}");
        log
    };
    play("/campaign create name:Marches rules:smithing");
    let fail = "CREATE TRIGGER fail BEFORE DELETE ON removed_guilds
        WHEN NOT EXISTS (SELECT 1 FROM characters) BEGIN SELECT RAISE(FAIL, 'boom'); END";
    rusqlite::Connection::open(folder.path().join("game.db")).unwrap().execute_batch(fail).unwrap();
    let log = play(
        "kick\ninvite\n/character create name:Brenna stats:strength=3\nwait 31 days\n/inventory\nexpect Brenna",
    );
    assert!(log.contains("boom"), "{log}");
}
