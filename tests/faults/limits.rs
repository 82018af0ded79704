//! Each stated limit can be reached, and one more is refused in private, with the number.

use forgehand::limits::*;
use forgehand::money::Coins;
use forgehand::sandbox::Reply;

use super::{expect, start_breastplate};
use crate::hosted::Hosted;

/// A command, from the size that it is to have.
type Line = fn(usize) -> String;

impl Hosted {
    async fn assert_last_of(&self, limit: &str, ask: impl AsyncFn(usize) -> Reply) {
        let before = self.count("ledger");
        let at = ask(0).await.text();
        assert_eq!(self.count("ledger"), before + 1, "at {limit}: {at}");
        let past = ask(1).await;
        assert!(past.is_private() && past.text().contains(limit), "past {limit}: {}", past.text());
        assert_eq!(self.count("ledger"), before + 1, "past {limit}: {}", past.text());
    }

    /// Copies a table's newest row until there is room for just one more.
    fn fill(&self, table: &str, limit: usize) {
        let copied = format!(
            "SELECT group_concat(CASE WHEN name = 'id' THEN '900000000000 + n'
             WHEN name IN ('name', 'key') THEN name || ' || n' ELSE name END)
             FROM pragma_table_info('{table}')"
        );
        let columns: String = self.sql().query_row(&copied, [], |row| row.get(0)).unwrap();
        let missing = limit as i64 - 1 - self.count(table);
        let copy = format!(
            "WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < {missing})
             INSERT INTO {table} SELECT {columns} FROM (SELECT * FROM {table} ORDER BY id DESC LIMIT 1), series"
        );
        self.sql().execute_batch(&copy).unwrap();
    }
}

#[tokio::test]
async fn what_can_be_typed_is_limited() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let gm = hosted.member("gm");
    start_breastplate(&gm, &hosted.member("ann"), "Brenna").await;
    let sized: [(usize, Line); 7] = [
        (NAME_CHARS, |size| format!("/gm material name:{} kind:metal", "🗡".repeat(size))),
        (TEXT_CHARS, |size| {
            format!("/gm grant character:Corin what:1 gp reason:{}", "é".repeat(size))
        }),
        (LIST_LENGTH, |size| {
            format!("/gm grant character:Corin what:{}", vec!["1 gp"; size].join(", "))
        }),
        (QUANTITY as usize, |size| format!("/gm grant character:Corin what:{size} Iron")),
        (ITEMS_AT_ONCE as usize, |size| format!("/gm grant character:Corin what:{size} Dagger")),
        (STEPS_AT_ONCE as usize, |size| format!("/work character:Brenna times:{size}")),
        (DAYS as usize, |size| format!("/gm advance days:{size}")),
    ];
    for (limit, line) in sized {
        let ask = async |over| gm.command(&line(limit + over)).await.unwrap();
        hosted.assert_last_of(&limit.to_string(), ask).await;
    }
    let grant = |over| format!("/gm grant character:Corin what:{} cp", COINS + over as i64);
    let ask = async |over| gm.command(&grant(over)).await.unwrap();
    hosted.assert_last_of(&Coins(COINS).to_string(), ask).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn what_can_be_kept_is_limited() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (gm, ann) = (hosted.member("gm"), hosted.member("ann"));
    start_breastplate(&gm, &ann, "Brenna").await;
    expect(&gm, "/gm grant character:Brenna what:2 Steel, 1 Dagger", "Granted").await;

    hosted.fill("projects", PROJECTS_PER_CHARACTER);
    let start = async |_| {
        let plan = expect(&ann, "/craft item:Dagger", "Start").await;
        ann.press(&plan.messages[0], "Start").await.unwrap()
    };
    hosted.assert_last_of(&PROJECTS_PER_CHARACTER.to_string(), start).await;

    let counted: [(&str, usize, Line); 4] = [
        ("items", ITEMS_PER_CHARACTER, |_| "/gm grant character:Brenna what:1 Dagger".to_owned()),
        ("characters", CHARACTERS_PER_CAMPAIGN, |n| {
            format!("/character create name:New {n} stats:strength=1")
        }),
        ("catalogue", ENTRIES_PER_CAMPAIGN, |n| format!("/gm material name:New {n} kind:metal")),
        ("campaigns", CAMPAIGNS_PER_GUILD, |n| format!("/campaign create name:New {n} rules:rise")),
    ];
    for (table, limit, line) in counted {
        hosted.fill(table, limit);
        let ask = async |over| gm.command(&line(over)).await.unwrap();
        hosted.assert_last_of(&limit.to_string(), ask).await;
    }
    hosted.assert_well_behaved();
}
