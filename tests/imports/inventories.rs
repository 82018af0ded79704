//! What the party owns, whether or not the sheet says who holds it.

use serde_json::json;

use super::{Campaign, assert_reads, assert_says, text};

async fn stash(campaign: &Campaign) -> String {
    text(&campaign.ask(json!({"player": {"character": "Osk", "request": "stash"}})).await)
}

#[tokio::test]
async fn with_no_owner_things_go_to_the_stash_once_and_can_be_taken_back() {
    let campaign = Campaign::new("5e").await;
    campaign.import("character\nOsk").await;
    let file = "Item,Qty,Value\nGlim,4,100 gp\nDagger,2,\nFen tea,3 doses,";
    campaign.import(file).await;
    assert_says(&stash(&campaign).await, &["Glim ×4", "Dagger ×2", "Fen tea ×3"]);
    assert_says(&campaign.entry("material", "Glim").await, &["Value: 100 gp"]);
    assert_says(&campaign.preview(file).await, &["There is nothing to import"]);

    let undoing = campaign.ask(json!({"gm": {"undo": {}}})).await;
    campaign.confirm(&undoing).await;
    let left = stash(&campaign).await;
    assert!(!left.contains("Glim") && !left.contains("Dagger"), "{left}");
}

#[tokio::test]
async fn one_form_gives_them_to_a_character_instead() {
    let campaign = Campaign::new("5e").await;
    let preview = campaign.upload("Item,Qty\nGlim,4").await;
    let named = campaign.submit(&preview, "Set values", Some(&["Osk"])).await;
    campaign.tap(&named, "Confirm").await;
    assert_says(&campaign.inventory("Osk").await, &["Glim ×4"]);
}

#[tokio::test]
async fn the_party_and_a_heading_such_as_weapons_are_no_characters() {
    let campaign = Campaign::new("5e").await;
    for file in [
        "Item,Qty,Owner\nGlim,4,Party\nVair,1,",
        "Item,Qty,Weight\nGems,,\nGlim,4,1\nWeapons,,\nVair,1,2",
    ] {
        let card = campaign.preview(file).await;
        assert_says(&card, &["The stash's Glim (holding) quantity: 4", "The stash's Vair"]);
        assert!(!card.contains("Characters"), "{card}");
    }
}

#[tokio::test]
async fn an_owner_who_leads_the_rows_is_written_once_and_a_plural_is_counted() {
    let file = "Who,What\nOsk,Glim\n,3 pegs";
    assert_reads("5e", &[(file, "Osk's pegs (holding) quantity: 3")]).await;
}

#[tokio::test]
async fn rows_of_coins_add_up_in_the_purse_and_are_not_paid_twice() {
    let campaign = Campaign::new("5e").await;
    campaign.import("character,coins\nOsk,20").await;
    let file = "Item,Qty,Owner\nGold pieces,90,Osk\nSP,25,Osk\nPlatinum coins,3,Party";
    campaign.import(file).await;
    assert_says(&campaign.inventory("Osk").await, &["92 gp 5 sp"]);
    assert_says(&stash(&campaign).await, &["30 gp"]);
    assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
}

#[tokio::test]
async fn unknown_gear_is_a_made_item_whose_recipe_is_kept_back() {
    for rules in ["5e", "pf2e", "soulcraft"] {
        let campaign = Campaign::new(rules).await;
        let held = "Item,Qty,Owner\nFen Cloak,2,Osk\nStar Ore,3,Osk";
        let sold = "Item,Type,Price,Stock\nGaff,Weapon,4,2\nGlim,Herb,1,9";
        let unknown =
            ["items from 1 unknown name: Fen Cloak", "materials from 1 unknown name: Star"];
        assert_says(&campaign.preview(held).await, &unknown);
        let card = campaign.preview(sold).await;
        assert_says(&card, &["Gaff (recipe)", "Glim (material)"]);
        for file in [held, sold] {
            campaign.import(file).await;
            assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
        }
        let buying = json!({"player": {"character": "Osk", "request": {"buy": {"what": "Gaff"}}}});
        assert_says(&text(&campaign.ask(buying).await), &["Gaff"]);
        assert_says(&campaign.inventory("Osk").await, &["Fen Cloak", "Star Ore ×3"]);
    }
    // These rules have no recipe without its DCs.
    assert_reads("smithing", &[("Item,Qty\nFen Cloak,2", "New materials from 1")]).await;
}

#[tokio::test]
async fn a_cell_may_list_all_that_an_owner_got() {
    let file = "### Haul\n\n|Loot Recipient|Items Received|\n|-|-|\n\
                |Osk (twice)|2× Glim, Vair, 4 sp|\n|Pim|Glim, Vair, 1 gp 2 sp|";
    let parts =
        ["Osk's Glim (holding) quantity: 2", "Pim's Vair", "“Osk (twice)” is taken as “Osk”"];
    let campaign = Campaign::new("5e").await;
    campaign.import("character,coins\nOsk,0\nPim,0").await;
    assert_says(&campaign.preview(file).await, &parts);
    campaign.import(file).await;
    assert_says(&campaign.inventory("Osk").await, &["4 sp"]);
    assert_says(&campaign.inventory("Pim").await, &["1 gp 2 sp"]);
}

#[tokio::test]
async fn pieces_and_lengths_are_not_counted_as_whole_things() {
    assert_reads(
        "5e",
        &[
            ("Item,Qty\nArrows,41", "Arrows (holding) quantity: 2"),
            ("Item,Qty\nArrows,3", "3 of them are 60 pieces"),
            ("Item,Qty\nTwine,50 ft\nTea,1 week supply", "Twine (holding) quantity: 1"),
        ],
    )
    .await;
}

#[tokio::test]
async fn coins_replace_a_new_owners_starting_gold_and_a_currency_is_no_metal() {
    let campaign = Campaign::new("5e").await;
    campaign.import("Owner,Currency,Amount\nOsk,Gold,2\nOsk,Silver,3").await;
    assert_says(&campaign.inventory("Osk").await, &["2 gp 3 sp"]);
    let card = campaign.preview("Item,Qty,Weight\nGlim,2,1 lb\nTotal,,2 lb").await;
    assert_says(&card, &["Who holds what: 1 new"]);
}
