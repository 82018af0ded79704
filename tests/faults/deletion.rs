//! What is deleted is gone from the database's file and from its log.

use forgehand::sandbox::Member;

use super::{eventually, expect, settled};
use crate::hosted::Hosted;

const SECRET: &str = "moonshadow";

impl Hosted {
    /// Another program reads the files, since closing one here would drop this process's locks.
    fn has_on_disk(&self, text: &str) -> bool {
        let mut grep = std::process::Command::new("grep");
        grep.args(["-qs", text, "forgehand.db", "forgehand.db-wal"]).current_dir(&self.folder);
        grep.status().unwrap().success()
    }

    /// How many packed values hold a text, and how many of those show it in their bytes.
    fn packed_with(&self, text: &str) -> (i64, i64) {
        let sql = "SELECT count(*), count(nullif(instr(packed, CAST(?1 AS BLOB)), 0)) FROM (
            SELECT story AS packed FROM ledger UNION ALL SELECT changes FROM ledger
            UNION ALL SELECT terms FROM projects UNION ALL SELECT materials FROM items
            UNION ALL SELECT controls FROM cards UNION ALL SELECT reply FROM interactions
            ) WHERE typeof(packed) = 'blob' AND instr(unpack(packed), ?1)";
        self.sql().query_row(sql, [text], |row| row.try_into()).unwrap()
    }

    /// A search of the files proves something only if packing has not disguised the secret.
    fn assert_secret_shows(&self) {
        let (holding, showing) = self.packed_with(SECRET);
        assert!(holding > 0 && showing == holding, "{showing} of {holding}");
        assert!(self.has_on_disk(SECRET));
    }

    /// Puts the secret in catalogue rows, the ledger, stored replies and an upload.
    async fn hide_secrets(&self) {
        let gm = self.member("gm");
        for number in 0..20 {
            let line = format!("/gm material name:Ore {number} stats:secret={SECRET} {number}");
            expect(&gm, &line, SECRET).await;
        }
        let sheet = self.folder.path().join("materials.csv");
        std::fs::write(&sheet, format!("Material,Secret\nMithril,{SECRET}\n")).unwrap();
        expect(&gm, &format!("/gm import file:{}", sheet.display()), "Confirm").await;
        self.assert_secret_shows();
    }
}

async fn confirm(member: &Member, line: &str) -> String {
    let question = expect(member, line, "Confirm").await;
    settled(member, member.press(&question.messages[0], "Confirm").await.unwrap()).await.text()
}

#[tokio::test]
async fn a_deleted_campaign_leaves_nothing_by_the_time_that_it_is_answered() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let stranger = hosted.sandbox.guild("Inn").member("gm");
    expect(&stranger, "/campaign create name:Faraway rules:smithing", "begins").await;
    hosted.hide_secrets().await;
    expect(&hosted.member("gm"), "/campaign here name:Marches", "bound").await;
    assert!(confirm(&hosted.member("gm"), "/campaign delete").await.contains("is deleted"));
    assert_eq!([SECRET, "Brenna", "Marches"].map(|text| hosted.has_on_disk(text)), [false; 3]);
    expect(&stranger, "/campaign list", "Faraway").await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn an_erased_member_leaves_neither_id_nor_notes() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let [gm, ann, bob] = ["gm", "ann", "bob"].map(|name| hosted.member(name));
    expect(&gm, "/gm grant character:Brenna what:1 Steel, 30 days", "Granted").await;
    let plan = expect(&ann, &format!("/craft item:Breastplate note:{SECRET} plan"), "Start").await;
    settled(&ann, ann.press(&plan.messages[0], "Start").await.unwrap()).await;
    expect(&ann, &format!("/work note:{SECRET} step"), "d20").await;
    expect(&bob, "/trade with:Brenna give:1 gp get:2 gp", "Accept").await;
    expect(&gm, "/gm character name:Brenna stats:strength=4", "Brenna").await;
    hosted.assert_secret_shows();
    assert!(hosted.packed_with(&ann.id().to_string()).0 > 0);
    // A card that is drawn outside any campaign is kept by its guild alone.
    let hers = format!("cards WHERE owner = {}", ann.id());
    let detach =
        format!("UPDATE cards SET campaign = NULL WHERE id = (SELECT min(id) FROM {hers})");
    assert_eq!(hosted.sql().execute(&detach, []).unwrap(), 1);

    assert!(confirm(&ann, "/character erase").await.contains("is erased"));
    assert!(!hosted.has_on_disk(SECRET) && !hosted.has_on_disk(&ann.id().to_string()));
    assert_eq!(hosted.packed_with(&ann.id().to_string()), (0, 0));
    assert_eq!(hosted.count(&hers), 0);
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_deletion_that_is_cut_short_shows_nothing_and_is_finished_at_the_next_start() {
    let hosted = Hosted::new().await;
    let mut process = hosted.start_campaign().await;
    hosted.hide_secrets().await;
    let fail =
        "CREATE TRIGGER fail BEFORE DELETE ON catalogue BEGIN SELECT RAISE(FAIL, 'boom'); END";
    hosted.sql().execute_batch(fail).unwrap();
    let gm = hosted.member("gm");
    assert!(confirm(&gm, "/campaign delete").await.contains("is deleted"));
    expect(&hosted.member("ann"), "/inventory", "no campaign yet").await;
    expect(&gm, "/campaign create name:Marches rules:rise", "begins").await;
    process.kill().await.unwrap();
    assert!(hosted.has_on_disk(SECRET));

    hosted.sql().execute_batch("DROP TRIGGER fail").unwrap();
    let _process = hosted.start(&mut hosted.command()).await;
    eventually("the secrets gone", || !hosted.has_on_disk(SECRET)).await;
    expect(&gm, "/campaign list", "rise rules").await;
}
