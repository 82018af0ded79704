//! `/recipes` after an import has made it too long to plan whole.

use forgehand::service::Reply;
use serde_json::json;

use super::{Campaign, assert_says};
use crate::released::text;

const IMPORTED: usize = 250;

impl Campaign {
    async fn recipes(&self, search: Option<&str>) -> Reply {
        self.ask(json!({"player": {"request": {"recipes": {"search": search}}}})).await
    }
}

#[tokio::test]
async fn its_pages_show_every_recipe_once_and_a_search_sorts_what_it_finds() {
    let campaign = Campaign::new("smithing").await;
    let name = |number| format!("Blade {number:03} {}", "of the north ".repeat(5).trim());
    let mut file =
        "name,category,rarity,materials,work checks,work dc,craft dc,threshold".to_owned();
    for number in 0..IMPORTED {
        let slots = if number % 50 == 49 { "1 Steel" } else { "9 Bronze, 9 Leather, 9 Silver" };
        file += &format!("\n{},weapon,common,\"{slots}\",3,10,13,24", name(number));
    }
    assert_says(&campaign.confirm(&campaign.upload(file).await).await, &["Imported"]);
    campaign.ask(json!({"player": {"request": {"create_character": {"name": "Brenna", "stats": "strength=3"}}}})).await;
    campaign.ask(json!({"player": {"request": {"buy": {"what": "1 Steel"}}}})).await;

    let (mut page, mut pages) = (campaign.recipes(None).await, Vec::new());
    while let Some(next) = page.card.buttons.iter().position(|button| button.label == "Next") {
        pages.push(text(&page));
        page = campaign.press(&page, next).await;
    }
    pages.push(text(&page));
    assert_says(&page.card.footer, &[&format!("Page {0} of {0}.", pages.len()), "by itself"]);
    assert_says(&text(&page), &["Enchantments"]);
    assert!(pages.iter().all(|page| page.chars().count() < 2_800));
    let all = pages.concat();
    assert!((0..IMPORTED).all(|number| all.matches(&name(number)).count() == 1), "{all}");

    let found = text(&campaign.recipes(Some("blade 1")).await);
    let ready = format!("Can be made now (2)\n{}\n{}\n", name(149), name(199));
    assert_says(&found, &["recipes (100)", &ready, "Something is lacking (98)"]);
}
