//! Files from the released formats, which every later version must open. Never make them again.

use std::fs::File;

use forgehand::service::Press;

use super::{
    Folder, first_export, fixture, manager, restoring, restoring_to, script, text, unpacked,
};

#[test]
fn the_first_database_plays_on() {
    let host = Folder::with_first_database();
    host.play("7", &script("play-on.play"));
    host.run(&["doctor"]).unwrap();
}

#[test]
fn the_first_exports_play_on() {
    let host = Folder::empty();
    host.play("7", &(restoring(&fixture("format-1")) + &script("play-on.play")));
    host.run(&["doctor"]).unwrap();
}

#[tokio::test]
async fn a_button_posted_by_the_first_version_still_works() {
    let host = Folder::with_first_database();
    let latest_work_card = "SELECT cards.id, guild, member FROM cards JOIN characters USING (campaign)
        WHERE campaign = 1 AND owner IS NULL AND name = 'Brenna' AND controls -> '$[0].request.player.request.work' NOT NULL
        ORDER BY controls ->> '$[0].request.player.request.work.step' DESC";
    let (card, guild, ann): (i64, i64, i64) =
        host.sql().query_row(latest_work_card, [], |row| row.try_into()).unwrap();
    let (service, press) = (host.service(), Press { id: format!("{card:016x}:0"), answers: None });
    let ann = || manager(guild.cast_unsigned(), ann.cast_unsigned());

    let worked = text(&service.press(ann(), press.clone()).await);
    assert!(
        worked.contains("Brenna works on Breastplate") && worked.contains("Work check"),
        "{worked}"
    );
    assert!(text(&service.press(ann(), press).await).contains("Already settled"));
}

#[test]
fn the_first_database_is_checked_copied_and_exported_without_being_upgraded() {
    let host = Folder::with_first_database();
    host.run(&["doctor"]).unwrap();
    host.run(&["backup", "copy"]).unwrap();
    host.run(&["export", "out", "--campaign", "rise"]).unwrap();
    assert_eq!(host.number("PRAGMA user_version"), 1);
    assert_eq!(unpacked(&host.path("out"))["moves"], unpacked(&first_export("rise"))["moves"]);
}

#[test]
fn the_second_database_plays_on() {
    for story in ["play-on.play", "second-on.play"] {
        let host = Folder::empty();
        let mut packed =
            flate2::read::GzDecoder::new(File::open(fixture("format-2/forgehand.db.gz")).unwrap());
        std::io::copy(&mut packed, &mut File::create(host.database()).unwrap()).unwrap();
        host.play("7", &script(story));
        host.run(&["doctor"]).unwrap();
    }
}

#[test]
fn the_second_exports_play_on() {
    let (host, exports) = (Folder::empty(), fixture("format-2"));
    let newer = [("5e", "Marches"), ("custom", "Homebrew"), ("pf2e", "Stonebridge")];
    host.play("7", &(restoring_to(&exports, &newer) + &script("second-on.play")));
    host.run(&["doctor"]).unwrap();
}

#[test]
fn the_second_workbook_imports() {
    let workbook = fixture("format-2/5e.xlsx");
    let steps = format!(
        "/campaign create name:Again rules:5e gm_role:@GM
        /gm import file:{}
        press Confirm
        /gm material name:Moss
        expect witches",
        workbook.display()
    );
    Folder::empty().play("7", &steps);
}
