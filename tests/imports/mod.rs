//! What a preview warns of and what it refuses, asked of the service itself.

mod cautions;
mod corrections;
mod headings;
mod inventories;
mod kinds;
mod layouts;
mod limits;
mod long_lists;
mod misreadings;
mod names;
mod notation;
mod notes;
mod removal;
mod shapes;
mod starters;

use std::sync::Arc;

use forgehand::service::{Caller, Moment, Press, Reply, Service, Snowflake};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::released::text;

/// A new campaign, and its GM.
struct Campaign {
    service: Service,
    folder: TempDir,
}

fn gm() -> Caller {
    let interaction = Snowflake(rand::random::<u32>().into());
    Caller { interaction, guild: Snowflake(1), manages_server: true, ..Caller::default() }
}

impl Campaign {
    async fn new(rules: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let service = Service::open(&folder.path().join("db"), Arc::new(Moment::default), Some(1));
        let campaign = Self { service: service.unwrap(), folder };
        campaign.create(rules).await;
        campaign
    }

    async fn create(&self, rules: &str) {
        self.ask(json!({"campaign": {"create": {"name": "Marches", "rules": rules}}})).await;
    }

    async fn ask(&self, request: Value) -> Reply {
        self.service.handle(gm(), serde_json::from_value(request).unwrap()).await
    }

    async fn upload(&self, file: impl Into<Vec<u8>>) -> Reply {
        self.service.import(gm(), "upload".to_owned(), async { Ok(file.into()) }).await
    }

    /// The text of the card alone, without any attached report.
    async fn preview(&self, file: impl Into<Vec<u8>>) -> String {
        text(&self.upload(file).await)
    }

    async fn confirm(&self, preview: &Reply) -> String {
        text(&self.press(preview, 0).await)
    }

    async fn press(&self, reply: &Reply, button: usize) -> Reply {
        let press = Press { id: reply.card.buttons[button].target.clone(), ..Press::default() };
        self.service.press(gm(), press).await
    }

    /// Presses the button, or picks the menu's option, whose label begins so.
    async fn tap(&self, reply: &Reply, label: &str) -> Reply {
        self.submit(reply, label, None).await
    }

    async fn submit(&self, reply: &Reply, label: &str, answers: Option<&[&str]>) -> Reply {
        let buttons = reply.card.buttons.iter().map(|button| (&button.label, &button.target));
        let options = reply.card.selects.iter().flat_map(|select| &select.options);
        let mut controls = buttons.chain(options.map(|(label, target)| (label, target)));
        let found = controls.find(|(own, _)| own.starts_with(label));
        let (_, id) = found.unwrap_or_else(|| panic!("no “{label}” on:\n{}", text(reply)));
        let answers = answers.map(|all| all.iter().map(|it| (*it).to_owned()).collect());
        self.service.press(gm(), Press { id: id.clone(), answers }).await
    }

    async fn taps(&self, mut reply: Reply, labels: &[&str]) -> Reply {
        for label in labels {
            reply = self.tap(&reply, label).await;
        }
        reply
    }

    async fn import(&self, file: &str) {
        assert_says(&text(&self.tap(&self.upload(file).await, "Confirm").await), &["Imported"]);
    }

    /// A GM's card for a material, a recipe or an enchantment.
    async fn entry(&self, kind: &str, name: &str) -> String {
        text(&self.ask(json!({"gm": {"entry": {"of": kind, "name": name}}})).await)
    }

    async fn inventory(&self, name: &str) -> String {
        text(&self.ask(json!({"player": {"character": name, "request": "inventory"}})).await)
    }

    fn uploads(&self) -> i64 {
        let sql = rusqlite::Connection::open(self.folder.path().join("db")).unwrap();
        sql.query_row("SELECT count(*) FROM uploads", [], |row| row.get(0)).unwrap()
    }
}

/// Each file is read so, and needs only **Confirm**.
async fn assert_reads(rules: &str, cases: &[(&str, &str)]) {
    let campaign = Campaign::new(rules).await;
    for (file, reading) in cases {
        let preview = campaign.upload(*file).await;
        assert_says(&text(&preview), &[reading]);
        assert_eq!(preview.card.buttons[0].label, "Confirm", "{}", text(&preview));
    }
}

#[track_caller]
fn assert_says(card: &str, parts: &[&str]) {
    for part in parts {
        assert!(card.contains(part), "no “{part}” in:\n{card}");
    }
}

#[tokio::test]
async fn an_import_whose_campaign_is_deleted_meanwhile_is_refused() {
    for is_replaced in [false, true] {
        let campaign = Campaign::new("smithing").await;
        let download = async {
            campaign.ask(json!({"campaign": {"delete": {"confirmed": true}}})).await;
            if is_replaced {
                campaign.create("rise").await;
            }
            Ok(b"material,kind\nTin,metal".to_vec())
        };
        let reply = campaign.service.import(gm(), "upload".to_owned(), download).await;
        assert_says(&text(&reply), &["campaign was deleted while that file was being read"]);
        assert_eq!(campaign.uploads(), 0);
    }
}
