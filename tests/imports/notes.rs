//! What is kept of the columns that have no field.

use forgehand::service::Caller;
use serde_json::json;

use super::{Campaign, assert_says, gm, text};

#[tokio::test]
async fn long_notes_are_kept_whole_or_their_row_is_returned() {
    let campaign = Campaign::new("smithing").await;
    let lore = |words: usize| "tale ".repeat(words) + "end";
    let file = format!("material,Lore\nMoss,{}\nReed,{}", lore(700), lore(900));
    let preview = campaign.upload(file).await;
    assert_says(&text(&preview), &["Row 3: With this row, the notes would pass their limit"]);
    campaign.tap(&preview, "Import the rest").await;
    let again = format!("material,gm notes\nMoss,Lore: {}", lore(700));
    assert_says(&campaign.preview(again).await, &["1 unchanged"]);
    let more = format!("material,Smell\nMoss,{}", lore(200));
    assert_says(&campaign.preview(more).await, &["would pass their limit"]);
}

#[tokio::test]
async fn erasing_a_member_ends_their_reservation_for_good() {
    let campaign = Campaign::new("smithing").await;
    campaign.import("character,player\nBrenna,@Ann\nOsk,@annika").await;
    let ann = Caller { username: "ann".to_owned(), manages_server: false, ..gm() };
    let erase = serde_json::from_value(json!({"erase": {"confirmed": true}})).unwrap();
    assert_says(&text(&campaign.service.handle(ann, erase).await), &["erased"]);

    let preview = campaign.preview("character,player\nBrenna,@Ann\nOsk,@annika").await;
    assert_says(&preview, &["1 changed, 1 unchanged", "player: none → @Ann"]);
    let exporter = forgehand::archive::Exporter::open(&campaign.folder.path().join("db"));
    let mut file = Vec::new();
    exporter.unwrap().write(forgehand::campaign::CampaignId(1), &mut file).unwrap();
    let stored = std::io::read_to_string(flate2::read::GzDecoder::new(&file[..])).unwrap();
    assert!(stored.contains("@annika") && !stored.contains("@Ann"));
}
