//! **Add new starters**, which brings a later release's entries to an older campaign.

use rusqlite::Connection;

use crate::hosted::Hosted;

const OFFER: &str = "Add new starters";

#[tokio::test]
async fn only_starters_that_the_campaign_never_had_are_offered() {
    let hosted = Hosted::new().await;
    let _bot = hosted.start_campaign().await;
    let (gm, database) = (hosted.member("gm"), Connection::open(hosted.database()).unwrap());
    let settings = async || gm.command("/campaign settings").await.unwrap().messages.remove(0);
    let in_catalogue = || {
        let sql = "SELECT group_concat(name, ', ' ORDER BY name) FROM catalogue
            WHERE NOT removed AND name IN ('Breastplate', 'Dagger', 'Dirk', 'Longsword')";
        database.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap()
    };

    gm.command("/gm recipe name:Dagger rename:Dirk").await.unwrap();
    gm.command("/gm remove name:Breastplate").await.unwrap();
    assert_eq!(in_catalogue(), "Dirk, Longsword");
    assert!(settings().await.button(OFFER).is_none());

    // As if the campaign had been created before this starter was written.
    assert_eq!(database.execute("DELETE FROM catalogue WHERE name = 'Longsword'", []), Ok(1));
    let question = gm.press(&settings().await, OFFER).await.unwrap();
    assert!(question.text().contains("New recipes: Longsword."), "{}", question.text());
    assert_eq!(in_catalogue(), "Dirk");

    gm.press(&question.messages[0], "Confirm").await.unwrap();
    assert_eq!(in_catalogue(), "Dirk, Longsword");
    assert!(settings().await.button(OFFER).is_none());
}
