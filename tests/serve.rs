//! How `forgehand serve` starts, fails to start, and stops.

use forgehand::sandbox::TOKEN;
use tokio::process::Command;

use crate::hosted::{Hosted, eventually, exit_of};

/// The log of a start that must fail before it connects.
async fn failure(hosted: &Hosted, command: &mut Command) -> String {
    assert_eq!(exit_of(&mut command.spawn().unwrap()).await.code(), Some(1), "{}", hosted.log());
    assert_eq!(hosted.sandbox.connections(), 0);
    hosted.log()
}

#[tokio::test]
async fn without_a_token_it_says_how_to_get_one() {
    let hosted = Hosted::new().await;
    let log = failure(&hosted, hosted.command().env_remove("DISCORD_TOKEN")).await;
    assert!(log.contains("DISCORD_TOKEN is not set") && log.contains("forgehand demo"), "{log}");
    assert!(!hosted.database().exists());
}

#[tokio::test]
async fn a_wrong_token_is_named_but_not_logged() {
    let hosted = Hosted::new().await;
    let log = failure(&hosted, hosted.command().env("DISCORD_TOKEN", "some.hunter2.token")).await;
    assert!(log.contains("rejected DISCORD_TOKEN") && !log.contains("hunter2"), "{log}");
}

#[tokio::test]
async fn a_malformed_env_file_is_named_but_not_quoted() {
    let hosted = Hosted::new().await;
    std::fs::write(hosted.folder.path().join(".env"), "DISCORD_TOKEN hunter2\n").unwrap();
    let log = failure(&hosted, &mut hosted.command()).await;
    assert!(log.contains(".env") && !log.contains("hunter2"), "{log}");
}

#[tokio::test]
async fn a_database_that_cannot_be_opened_is_named() {
    let hosted = Hosted::new().await;
    let log = failure(&hosted, hosted.command().env("DATABASE_PATH", "nowhere/game.db")).await;
    assert!(log.contains("nowhere/game.db") && log.contains("nowhere does not exist"), "{log}");
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused() {
    let hosted = Hosted::new().await;
    drop(hosted.start(&mut hosted.command()).await);
    let database = rusqlite::Connection::open(hosted.database()).unwrap();
    database.pragma_update(None, "user_version", 9999).unwrap();
    assert!(!exit_of(&mut hosted.command().spawn().unwrap()).await.success());
    assert!(hosted.log().contains("newer"), "{}", hosted.log());
}

#[cfg(unix)]
#[tokio::test]
async fn a_folder_that_cannot_be_written_is_named() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let hosted = Hosted::new().await;
    let (folder, binary) = (hosted.folder.path(), env!("CARGO_BIN_EXE_forgehand"));
    let mut command = hosted.command();
    // Root may write anywhere, and another user may be unable to reach the build.
    if folder.metadata().unwrap().uid() == 0 {
        assert!(Command::new("cp").arg(binary).arg(folder).status().await.unwrap().success());
        command = hosted.command_through(Command::new(folder.join("forgehand")));
        command.uid(65_534);
    }
    set_permissions(folder, Permissions::from_mode(0o555)).unwrap();
    let log = failure(&hosted, &mut command).await;
    set_permissions(folder, Permissions::from_mode(0o700)).unwrap();
    assert!(log.contains("cannot write to its folder") && !log.contains("code 14"), "{log}");
}

#[tokio::test]
async fn an_interactions_endpoint_ends_the_start() {
    let hosted = Hosted::new().await;
    hosted.sandbox.set_interactions_endpoint("https://example.invalid/interactions");
    let log = failure(&hosted, &mut hosted.command()).await;
    assert!(log.contains("Interactions Endpoint URL") && log.contains("Clear"), "{log}");
}

#[tokio::test]
async fn it_waits_for_a_network_that_is_not_up_yet() {
    let hosted = Hosted::new().await;
    hosted.sandbox.refuse_connections().unwrap();
    let _process = hosted.command().spawn().unwrap();
    eventually("a failed round", || hosted.log().contains("will keep trying")).await;
    hosted.sandbox.recover().unwrap();
    hosted.sandbox.connected().await.unwrap();
}

#[tokio::test]
async fn it_waits_when_discord_counts_no_identifies_left() {
    let hosted = Hosted::new().await;
    hosted.sandbox.spend_identifies(1000);
    let _process = hosted.command().spawn().unwrap();
    eventually("the wait", || hosted.log().contains("used the day's connections")).await;
    assert_eq!(hosted.sandbox.identifies(), 1000);
}

#[tokio::test]
async fn it_reads_the_env_file_and_logs_an_invite_link() {
    let hosted = Hosted::new().await;
    let settings = format!("DISCORD_TOKEN={TOKEN}\r\nDATABASE_PATH=game.db\r\n");
    std::fs::write(hosted.folder.path().join(".env"), settings).unwrap();
    let _process = hosted.start(hosted.command().env_remove("DISCORD_TOKEN")).await;
    let log = hosted.log();
    assert!(log.contains("&permissions=274877959168") && !log.contains(TOKEN), "{log}");
    assert!(hosted.folder.path().join("game.db").exists());
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_waits_for_the_command_under_way() {
    use std::time::Duration;

    let hosted = Hosted::new().await;
    let mut process = hosted.start_campaign().await;
    let (lock, gm) = (hosted.lock_database(), hosted.member("gm"));
    let terminate = async {
        hosted.sandbox.caught_up().await.unwrap();
        crate::hosted::signal(&process, "TERM").await;
        tokio::time::sleep(Duration::from_secs(1)).await;
        drop(lock);
    };
    let (reply, ()) =
        tokio::join!(biased; gm.command("/gm grant character:Brenna what:7 gp"), terminate);
    assert!(reply.unwrap().text().contains("7 gp"));
    assert!(exit_of(&mut process).await.success(), "{}", hosted.log());

    let _process = hosted.start(&mut hosted.command()).await;
    assert!(hosted.member("ann").command("/inventory").await.unwrap().text().contains("107 gp"));
}
