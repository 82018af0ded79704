//! A file's names and numbers are read as a command's are.

use serde_json::json;

use super::{Campaign, assert_says};
use crate::released::text;

impl Campaign {
    async fn sheet(&self, name: &str) -> String {
        text(&self.ask(json!({"gm": {"character": {"name": name}}})).await)
    }
}

#[tokio::test]
async fn a_column_of_scores_is_asked_about_once() {
    for (button, [high, low]) in [
        (0, ["Strength modifier: 4", "Strength modifier: -2"]),
        (1, ["Strength modifier: 18", "Strength modifier: 7"]),
    ] {
        let campaign = Campaign::new("smithing").await;
        let question = campaign.upload("character,STR,INT\nKorg,18,1\nPip,7,+9").await;
        assert_says(&text(&question), &["column B (STR)", "scores, or modifiers?"]);
        let preview = campaign.press(&question, button).await;
        assert_says(&campaign.confirm(&preview).await, &["Characters: 2 new"]);
        assert_says(&campaign.sheet("Korg").await, &[high, "Intelligence modifier: 1"]);
        assert_says(&campaign.sheet("Pip").await, &[low, "Intelligence modifier: 9"]);
    }
}

#[tokio::test]
async fn one_answer_serves_every_column_of_scores() {
    let campaign = Campaign::new("5e").await;
    let question = campaign.upload("character,STR,Dex Score,INT\nKorg,18,12,7").await;
    campaign.taps(question, &["Scores", "Confirm"]).await;
    assert_says(
        &campaign.sheet("Korg").await,
        &["Strength modifier: 4", "Dexterity modifier: 1", "Intelligence modifier: -2"],
    );
}

#[tokio::test]
async fn accents_and_plurals_do_not_matter_unless_the_file_has_both_spellings() {
    let campaign = Campaign::new("smithing").await;
    campaign.import("material,kind\nÉpée,blank\nRuby,gem").await;
    let preview = campaign.preview("material,price\nepee,3\nRubies,4").await;
    assert_says(&preview, &["Materials: 2 changed", "taken to be the existing “Épée”"]);
    campaign.import("material,kind\nÉpée,blank\nEpee,toy").await;
    campaign.import("character,stock\nFrédéric,\"2 Rubies, Épée, 3 Epee\"").await;
    let inventory = json!({"player": {"character": "Frederic", "request": "inventory"}});
    assert_says(&text(&campaign.ask(inventory).await), &["Ruby ×2", "Épée ×1", "Epee ×3"]);
    assert_says(&campaign.preview("character,strength\nFrederic,2").await, &["1 changed"]);
    assert_says(&campaign.preview("character,stock\nOsk,épee").await, &["could mean Epee or Épée"]);
}

#[tokio::test]
async fn a_day_in_a_time_column_is_a_workday() {
    let campaign = Campaign::new("challenge").await;
    for file in [
        "recipe,tool set,Time (days)\nGate,Smithing,150",
        "recipe,tool set,time\nGate,Smithing,150 days",
    ] {
        assert_says(&campaign.preview(file).await, &["to make it: 1200 h"]);
    }
}

#[tokio::test]
async fn a_character_can_arrive_knowing_a_rare_material() {
    let campaign = Campaign::new("soulcraft").await;
    campaign.import("material,kind,rare\nDragon Hide,hide,yes").await;
    campaign.import("character,lore\nOsk,Dragon Hide").await;
    let material = json!({"gm": {"entry": {"of": "material", "name": "Dragon Hide"}}});
    assert_says(&text(&campaign.ask(material).await), &["Known to", "Osk"]);
}
