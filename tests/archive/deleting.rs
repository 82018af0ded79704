//! Deleted text in the file itself: after an upgrade, a tidy, and a long history shared with others.

use forgehand::upkeep;

use super::{Folder, LATER};

const SECRET: &str = "moonshadow";

impl Folder {
    fn copies_of_secret(&self) -> usize {
        let files = ["forgehand.db", "forgehand.db-wal"].map(|name| std::fs::read(self.path(name)));
        let bytes = files.into_iter().flatten().collect::<Vec<_>>().concat();
        String::from_utf8_lossy(&bytes).matches(SECRET).count()
    }
}

#[test]
fn an_upgrade_clears_what_the_first_version_left_behind() {
    let host = Folder::with_first_database();
    let deletion = format!(
        "PRAGMA secure_delete = FAST; PRAGMA foreign_keys = ON;
        INSERT INTO uploads VALUES (1, 1, 0, replace(hex(zeroblob(9000)), '00', '{SECRET}'));
        DELETE FROM uploads;
        INSERT INTO interactions VALUES (1, 1, 0, '{SECRET}');
        INSERT INTO cards VALUES (1, 1, 99, NULL, 0, 0, '{SECRET}', NULL, NULL)"
    );
    host.sql().execute_batch(&deletion).unwrap();
    assert!(host.copies_of_secret() > 1);
    drop(host.service());
    assert_eq!(host.copies_of_secret(), 0);
}

#[tokio::test]
async fn a_tidy_leaves_nothing_of_a_long_history_that_shares_its_pages() {
    let host = Folder::with_first_database();
    let service = host.service();
    let history = format!(
        "PRAGMA secure_delete = ON;
        WITH RECURSIVE numbers (id) AS (SELECT 1000 UNION SELECT id + 1 FROM numbers WHERE id < 20999)
        INSERT INTO ledger SELECT 1 + id * id / 7 % 2, id, 0, NULL, 'gm', NULL, NULL, 0, 0, json_object('title',
            replace(hex(zeroblob(1 + id * id % 61)), '00', iif(id * id / 7 % 2, 'plain text', '{SECRET}'))),
            '[]', 0, NULL, 0 FROM numbers;
        INSERT INTO cards SELECT id * id * id * 7919 % 1000000007, (SELECT guild FROM campaigns WHERE id = campaign),
            campaign, NULL, 0, 0, story, NULL, NULL, NULL FROM ledger WHERE id >= 1000 ON CONFLICT DO NOTHING;
        INSERT INTO removed_guilds SELECT guild, {} FROM campaigns WHERE id = 1",
        LATER.days_earlier(31).0
    );
    host.sql().execute_batch(&history).unwrap();
    let others = || host.number("SELECT count(*) FROM ledger WHERE campaign != 1");
    let before = others();
    service.tidy().await.unwrap();
    assert_eq!(service.guilds().await.unwrap().len(), 4);
    service.finish_deleting().await.unwrap();
    assert_eq!((others(), host.number("SELECT count(*) FROM campaigns")), (before, 4));
    assert_eq!(host.copies_of_secret(), 0);
    drop(service);
    assert_eq!(upkeep::damage(&host.database()).unwrap(), [""; 0]);
}
