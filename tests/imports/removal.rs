//! Making room for a GM's own catalogue.

use forgehand::rules::RULESETS;
use forgehand::service::Reply;
use serde_json::json;

use super::{Campaign, assert_says, text};

impl Campaign {
    async fn remove(&self, what: &str) -> Reply {
        self.ask(json!({"gm": {"remove": {"name": what}}})).await
    }

    fn listed(&self) -> Vec<(String, String)> {
        let sql = rusqlite::Connection::open(self.folder.path().join("db")).unwrap();
        let query = "SELECT kind, name FROM catalogue WHERE NOT removed ORDER BY 1, 2";
        let mut query = sql.prepare(query).unwrap();
        let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
        rows.map(Result::unwrap).collect()
    }
}

#[tokio::test]
async fn without_starters_a_campaign_has_only_what_its_rules_need() {
    for book in RULESETS.iter().map(|rules| rules.book()) {
        let campaign = Campaign::new(&book.name).await;
        campaign.tap(&campaign.remove("unused starters").await, "Confirm").await;
        let cleared = campaign.listed();
        campaign.ask(json!({"campaign": {"delete": {"confirmed": true}}})).await;
        let create = json!({"name": "Bare", "rules": book.name, "starters": false});
        campaign.ask(json!({"campaign": {"create": create}})).await;
        let bare = campaign.listed();
        assert_eq!(bare, cleared, "{}", book.name);
        assert!(bare.iter().all(|(kind, _)| kind == "material"), "{bare:?}");
        assert!(book.kit.iter().all(|tool| bare.iter().any(|(_, name)| name == tool)), "{bare:?}");
    }
}

#[tokio::test]
async fn a_starter_that_is_held_edited_or_called_for_is_not_unused() {
    let campaign = Campaign::new("smithing").await;
    campaign.import("character,stock\nOsk,Mithril").await;
    campaign.import("recipe,materials\nDagger,Leather").await;
    campaign.tap(&campaign.remove("unused starters").await, "Confirm").await;
    let names: Vec<_> = campaign.listed().into_iter().map(|(_, name)| name).collect();
    assert_eq!(names, ["Leather", "Mithril", "Smith's Tools", "Dagger"]);
}

#[tokio::test]
async fn a_list_or_a_kind_is_previewed_and_undone_as_one_entry() {
    let campaign = Campaign::new("smithing").await;
    let before = campaign.listed();
    for (what, said) in [
        ("Steel, recipe Dagger, Steel", "1 material: Steel.\n1 recipe: Dagger."),
        ("all metal", "8 materials: "),
        ("enchantments", " enchantments: "),
        ("all materials", "New characters will no longer get Smith's Tools"),
    ] {
        let preview = campaign.remove(what).await;
        assert_says(&text(&preview), &[said]);
        assert_eq!(campaign.listed(), before);
        assert_says(&text(&campaign.tap(&preview, "Confirm").await), &["entries are removed"]);
        assert!(campaign.listed().len() < before.len() - 1);
        let undo = campaign.ask(json!({"gm": {"undo": {}}})).await;
        campaign.tap(&undo, "Confirm").await;
        assert_eq!(campaign.listed(), before);
    }
    assert_says(&text(&campaign.remove("Steel, Xyzzy").await), &["“Xyzzy” is no entry"]);
}
