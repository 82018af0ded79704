//! `forgehand backup`, `doctor`, `export` and `restore`.

use forgehand::service::{CampaignRequest, Request};
use forgehand::upkeep;
use rand::distr::{Alphanumeric, SampleString};

use super::{Folder, first_export, manager, text, unpacked};
use crate::hosted::Hosted;

#[track_caller]
fn fails_with(outcome: Result<String, String>, words: &str) {
    let printed = outcome.unwrap_err();
    assert!(printed.contains(words), "{printed}");
}

#[tokio::test]
async fn a_backup_of_a_running_bot_has_what_was_committed_and_nothing_else() {
    let hosted = Hosted::new().await;
    let _bot = hosted.start_campaign().await;
    let half_done = hosted.lock_database();
    half_done.execute_batch("UPDATE holdings SET amount = 1").unwrap();

    let copy = Folder::empty();
    let mut backup = tokio::process::Command::new(env!("CARGO_BIN_EXE_forgehand"));
    backup
        .arg("backup")
        .arg(copy.database())
        .current_dir(&copy.0)
        .env("DATABASE_PATH", hosted.database());
    assert!(backup.output().await.unwrap().status.success());

    assert_eq!(std::fs::read_dir(&copy.0).unwrap().count(), 1);
    copy.run(&["doctor"]).unwrap();
    copy.play("1", "as ann\n/inventory\nexpect 100 gp");
}

#[test]
fn a_stopped_bot_leaves_everything_in_one_file() {
    let host = Folder::empty();
    host.play("1", "/campaign create name:Marches rules:rise");
    assert!(!host.path("forgehand.db-wal").exists());
}

#[test]
fn no_file_is_replaced_and_no_database_is_made_up() {
    let (host, bare) = (Folder::with_first_database(), Folder::empty());
    std::fs::write(host.path("taken"), "precious").unwrap();
    fails_with(host.run(&["backup", "taken"]), "already exists");
    fails_with(host.run(&["backup", "forgehand.db"]), "already exists");
    fails_with(host.run(&["export", "taken", "--campaign", "rise"]), "already exists");
    fails_with(host.run(&["backup", "nowhere/copy"]), "folder does not exist");
    assert_eq!(std::fs::read(host.path("taken")).unwrap(), b"precious");
    for command in [&["backup", "copy"][..], &["export", "copy"], &["doctor"]] {
        fails_with(bare.run(command), "no such file");
    }
    fails_with(host.run(&["backup", "forgehand.db-journal"]), "SQLite keeps that ending");
    let not_an_export = host.path("taken");
    fails_with(
        bare.run(&["restore", not_an_export.to_str().unwrap(), "--guild", "5"]),
        "not a campaign",
    );
    assert_eq!(std::fs::read_dir(&bare.0).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_copies_and_a_new_database() {
    use std::os::unix::fs::PermissionsExt;
    let host = Folder::with_first_database();
    host.run(&["backup", "copy"]).unwrap();
    host.run(&["export", "export", "--campaign", "rise"]).unwrap();
    std::fs::remove_file(host.database()).unwrap();
    host.run(&["restore", "export", "--guild", "5"]).unwrap();
    for file in ["copy", "export", "forgehand.db"] {
        assert_eq!(host.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_doctor_finds_each_kind_of_harm() {
    for (harm, diagnosis) in [
        (
            "UPDATE holdings SET amount = amount + 1 WHERE asset = 'coins' AND campaign = 1",
            "55001 is held, but the moves add up to 55000",
        ),
        (
            "DELETE FROM holdings WHERE asset = 'coins' AND campaign = 1",
            "0 is held, but the moves add up to 55000",
        ),
        (
            "DELETE FROM moves WHERE asset = 'coins' AND amount = 5000",
            "leaves 55000, but the moves up to it add up to 50000",
        ),
        (
            "PRAGMA foreign_keys = OFF; DELETE FROM characters",
            "projects has rows that point to nothing in characters",
        ),
        (
            "PRAGMA ignore_check_constraints = ON; UPDATE campaigns SET pace = 0",
            "CHECK constraint failed in campaigns",
        ),
        ("DROP TABLE items", "the table items is missing"),
        ("DROP TABLE outbox", "the table outbox is missing"),
        ("UPDATE projects SET terms = '{'", "terms cannot be read"),
        ("UPDATE catalogue SET fields = '[1]' WHERE name = 'Steel'", "catalogue with id"),
        ("PRAGMA user_version = 999", "a newer version of Forgehand"),
    ] {
        let host = Folder::with_first_database();
        drop(host.service());
        assert_eq!(upkeep::ledger_faults(&host.database()).unwrap(), [""; 0]);
        host.sql().execute_batch(harm).unwrap();
        fails_with(host.run(&["doctor"]), diagnosis);
    }
    let host = Folder::with_first_database();
    let whole = std::fs::read(host.database()).unwrap();
    std::fs::write(host.database(), &whole[..whole.len() / 2]).unwrap();
    fails_with(host.run(&["doctor"]), "malformed");
}

#[test]
fn a_damaged_database_is_not_blamed_on_the_copy() {
    let host = Folder::with_first_database();
    host.sql().execute_batch("UPDATE catalogue SET fields = '{'").unwrap();
    fails_with(host.run(&["export", "out", "--campaign", "rise"]), "cannot read the database");
    let root = host.number("SELECT rootpage FROM sqlite_schema WHERE name = 'ledger'");
    let start = (root - 1) * host.number("PRAGMA page_size");
    let mut bytes = std::fs::read(host.database()).unwrap();
    bytes[start as usize..][..100].fill(0xff);
    std::fs::write(host.database(), bytes).unwrap();
    fails_with(host.run(&["backup", "out"]), "cannot read the database");
}

#[test]
fn another_programs_database_is_left_as_it_is() {
    for version in [0, 1, 7] {
        let (host, file) = (Folder::empty(), first_export("rise"));
        let theirs = format!("CREATE TABLE notes (text); PRAGMA user_version = {version}");
        host.sql().execute_batch(&theirs).unwrap();
        let before = std::fs::read(host.database()).unwrap();
        let restored = host.run(&["restore", file.to_str().unwrap(), "--guild", "5"]);
        fails_with(restored, "Forgehand did not make it");
        assert_eq!(std::fs::read(host.database()).unwrap(), before);
    }
}

#[test]
fn the_doctor_knows_a_placeholder_from_a_token() {
    let host = Folder::with_first_database();
    let mut doctor = std::process::Command::new(env!("CARGO_BIN_EXE_forgehand"));
    let output =
        doctor.arg("doctor").current_dir(&host.0).env("DISCORD_TOKEN", "the token").output();
    assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains("that no token has"));
}

#[test]
fn the_doctor_reports_a_bad_setting_and_still_checks_the_database() {
    let host = Folder::with_first_database();
    drop(host.service());
    std::fs::write(host.path(".env"), "DISCORD_API_URL=nonsense").unwrap();
    fails_with(host.run(&["doctor"]), "DISCORD_API_URL must be a URL");
    fails_with(host.run(&["doctor"]), "Ledger sums: ok");
}

#[tokio::test]
async fn the_host_moves_a_campaign_beside_a_running_service() {
    let host = Folder::empty();
    let (service, file) = (host.service(), first_export("rise"));
    let restore =
        |guild| host.run(&["restore", file.to_str().unwrap(), "--guild", guild, "--gm-role", "9"]);
    restore("5").unwrap();
    restore("6").unwrap();
    fails_with(restore("6"), "already");
    assert_eq!(host.number("SELECT count(*) FROM campaigns WHERE gm_role = 9"), 2);
    let listed = service.handle(manager(6, 1), Request::Campaign(CampaignRequest::List)).await;
    assert!(text(&listed).contains("Rise"));

    fails_with(host.run(&["export", "out"]), "5  Rise\n  6  Rise");
    fails_with(host.run(&["export", "out", "--campaign", "Fall"]), "no campaign matches");
    host.run(&["export", "out", "--guild", "6"]).unwrap();
    assert_eq!(unpacked(&host.path("out"))["moves"], unpacked(&file)["moves"]);
}

#[tokio::test]
async fn an_export_too_large_for_discord_points_to_the_command_line() {
    let host = Folder::empty();
    host.run(&["restore", first_export("rise").to_str().unwrap(), "--guild", "5"]).unwrap();
    // Random letters pack to about three quarters of their size.
    let noise = Alphanumeric.sample_string(&mut rand::rng(), 100_000);
    let bloat = "WITH RECURSIVE numbers (id) AS (SELECT 1000 UNION SELECT id + 1 FROM numbers WHERE id < 1150)
        INSERT INTO ledger SELECT 1, id, 0, NULL, 'gm', NULL, NULL, 0, 0, json_object('title', ?1), '[]', 0, NULL, 0 FROM numbers";
    host.sql().execute(bloat, [noise]).unwrap();
    let reply = host.service().export_campaign(manager(5, 1)).await;
    assert!(text(&reply).contains("forgehand export FILE --guild 5"), "{}", text(&reply));
    assert!(reply.card.files.is_empty());
}

#[tokio::test]
async fn a_restore_that_was_killed_is_unseen_and_then_tidied_away() {
    let host = Folder::with_first_database();
    host.sql().execute_batch("UPDATE campaigns SET guild = 0 WHERE id = 1").unwrap();
    let service = host.service();
    assert_eq!(service.guilds().await.unwrap().len(), 4);
    service.tidy().await.unwrap();
    service.finish_deleting().await.unwrap();
    assert_eq!(host.number("SELECT count(DISTINCT campaign) FROM ledger"), 4);
}
