//! Tables in the shapes that GMs keep them in, read with no correction.

use serde_json::json;

use super::{Campaign, assert_says, gm, text};

#[tokio::test]
async fn the_files_name_breaks_a_tie_between_kinds() {
    for rules in ["smithing", "5e"] {
        let campaign = Campaign::new(rules).await;
        let file = async { Ok(b"name,kind,description\nTonic,brew,Bitter".to_vec()) };
        let preview = campaign.service.import(gm(), "recipes.csv".to_owned(), file).await;
        assert_says(&text(&preview), &["is read as recipes", "description: Bitter"]);
    }
}

#[tokio::test]
async fn gold_beside_what_is_consumed_is_the_cost_to_make() {
    let file = "Potion,gold,consumed,required,workdays\nTonic,25,Moss:2;Vial:1,Mortar,1";
    for (rules, parts) in [
        ("5e", &["Cost of materials: 25 gp", "uses up: 2 Moss, 1 Vial", "make it: 8 h"][..]),
        ("custom", &[": 25\n", "uses up: 2 Moss, 1 Vial", "workdays: 1"]),
        ("soulcraft", &["uses up: 25 gp, 2 Moss, 1 Vial"]),
    ] {
        let campaign = Campaign::new(rules).await;
        campaign.import(file).await;
        let recipe = campaign.entry("recipe", "Tonic").await;
        assert_says(&recipe, &[parts, &["keeps: Mortar"]].concat());
        assert!(!recipe.contains("Price") && !recipe.contains("No material is named"), "{recipe}");
        assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
    }
}

#[tokio::test]
async fn numbered_components_are_counted_and_a_shared_prefix_is_ignored() {
    for header in [
        "item_name,component_1,component_1_qty,base_price_gp",
        "old_name,old_component_1,old_component_1_qty,old_base_price_gp",
    ] {
        let campaign = Campaign::new("5e").await;
        campaign.import(&format!("{header}\nWisp Lamp,Brass,2,20")).await;
        assert_says(&campaign.entry("recipe", "Wisp Lamp").await, &["2 Brass", "Price: 20 gp"]);
    }
}

#[tokio::test]
async fn gold_beside_a_name_and_an_armor_class_is_a_price() {
    for rules in ["smithing", "5e"] {
        let card = Campaign::new(rules).await.preview("Name,gp,AC\nJerkin,5,11").await;
        assert_says(&card, &["Guessed: gp → price in gp", "price: 5 gp; GM notes: AC: 11"]);
        assert!(!card.contains("haracter"), "{card}");
    }
}

#[tokio::test]
async fn a_value_is_a_rarity_in_one_row_and_a_price_in_another() {
    for (rules, kind) in [("smithing", "material"), ("5e", "recipe")] {
        let campaign = Campaign::new(rules).await;
        campaign.import("Name,value\nSun Orb,Very Rare\nTwine,1 gp\nMoon Crown,Legendary").await;
        assert_says(&campaign.entry(kind, "Sun Orb").await, &["Rarity: very rare"]);
        assert_says(&campaign.entry(kind, "Twine").await, &["Price: 1 gp"]);
        assert_says(&campaign.entry(kind, "Moon Crown").await, &["Rarity: legendary"]);
    }
}

#[tokio::test]
async fn with_no_header_the_first_row_is_data_and_the_columns_are_guesses() {
    let card = Campaign::new("smithing").await.preview("Moss\tSwamp\tCommon\t3 sp").await;
    assert_says(
        &card,
        &[
            "its first row is data",
            "Guessed: Column A → name, Column C → rarity, Column D → price.",
            "Moss (material) rarity: common; price: 3 sp; GM notes: Column B: Swamp",
        ],
    );
}

#[tokio::test]
async fn who_holds_what_doubles_nothing_and_takes_nothing_away() {
    let campaign = Campaign::new("smithing").await;
    campaign.import("character\nBrenna").await;
    let file = "item,quantity,owner\nTorch,6,Brenna\nDagger,2,Brenna\nTorch,1,Osk";
    campaign.import(file).await;
    assert_says(&campaign.preview(file).await, &["3 unchanged", "nothing to import"]);
    campaign.import("item,quantity,owner\nTorch,2,Brenna\nDagger,3,Brenna").await;
    assert_says(&campaign.inventory("Brenna").await, &["Torch ×6", "Dagger ×3"]);
    assert_says(&campaign.inventory("Osk").await, &["Torch ×1"]);
}

#[tokio::test]
async fn a_section_row_is_the_category_of_the_rows_below() {
    let campaign = Campaign::new("5e").await;
    let file = "Armor,Cost,AC,Weight\nLight Armor,,,\nJerkin,5 gp,11,8 lb\nHeavy Armor,,,\nShell,90 gp,17,60 lb";
    assert_says(&campaign.preview(file).await, &["Recipes: 2 new", "head a section: 2 and 4"]);
    campaign.import(file).await;
    assert_says(
        &campaign.entry("recipe", "Jerkin").await,
        &["Category: Light Armor", "Price: 5 gp"],
    );
    assert_says(&campaign.entry("recipe", "Shell").await, &["Category: Heavy Armor"]);
}

#[tokio::test]
async fn unknown_ingredients_become_materials_in_one_line() {
    let campaign = Campaign::new("soulcraft").await;
    let rows = (0..200).map(|n| format!("Charm {n},2 Root {} + Steel\n", n % 50));
    let file = format!("recipe,ingredients\n{}", rows.collect::<String>());
    let card = campaign.preview(&*file).await;
    assert_says(&card, &["New materials from 50 unknown names: Root 0,", "2 Root 0, 1 Steel"]);
    assert!(!card.contains("Warnings"), "{card}");
    campaign.import(&file).await;
    assert_says(&campaign.entry("material", "Root 49").await, &["Root 49\n"]);
}

#[tokio::test]
async fn a_second_sheet_adds_to_the_notes_of_the_first() {
    let campaign = Campaign::new("smithing").await;
    campaign.import("material,Weight,Smell\nMoss,1 lb,Damp").await;
    campaign.import("material,Season,Weight\nMoss,Spring,2 lb").await;
    let notes = "GM notes: Smell: Damp | Season: Spring | Weight: 2 lb";
    assert_says(&campaign.entry("material", "Moss").await, &[notes]);
}

#[tokio::test]
async fn words_around_a_price_are_kept_and_pointed_out() {
    let card = Campaign::new("smithing").await.preview("material,price\nChain,4 gp (10 ft.)").await;
    assert_says(&card, &["is taken as “4 gp”", "price: 4 gp; GM notes: price: 4 gp (10 ft.)"]);
}

#[tokio::test]
async fn coins_in_several_columns_are_one_price_for_a_counted_stock() {
    let campaign = Campaign::new("smithing").await;
    let file = "Item,#,PP,GP,SP\nIdol,3,49,4,1";
    let parts = ["shop stock, which is a guess", "Idol (stock) quantity: 3; price: 494 gp 1 sp"];
    assert_says(&campaign.preview(file).await, &parts);
    campaign.import(file).await;
    campaign.import("character,coins\nOsk,2000").await;
    let buy = |what| json!({"player": {"character": "Osk", "request": {"buy": {"what": what}}}});
    assert_says(&text(&campaign.ask(buy("2 Idol")).await), &["988 gp 2 sp"]);
    assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
    assert_says(&text(&campaign.ask(buy("2 Idol")).await), &["only 1 Idol left"]);
}

#[tokio::test]
async fn the_shop_asks_the_higher_of_two_prices_and_pays_the_lower() {
    for file in ["name,buyprice,sellprice\nPear,10,2.5", "name,buyprice,sellprice\nPear,2.5,10"] {
        let campaign = Campaign::new("smithing").await;
        assert_says(&campaign.preview(file).await, &["(stock) price: 10 gp; shop pays: 2 gp 5 sp"]);
        campaign.import(file).await;
        campaign.import("character,stock\nOsk,Pear").await;
        let sell = json!({"player": {"character": "Osk", "request": {"sell": {"what": "Pear"}}}});
        assert_says(&text(&campaign.ask(sell).await), &["2 gp 5 sp"]);
    }
}

#[tokio::test]
async fn a_herb_with_a_terrain_is_a_find_at_that_site() {
    let campaign = Campaign::new("smithing").await;
    let file = "Herb,Terrain,DC,Amount\nMoss,Swamp,12,1d4\nLily,\"Swamp, Lake\",15,2-3";
    let card = campaign.preview(file).await;
    assert_says(&card, &["Swamp (site) dc: 12; finds: ", "1d4 Moss, ", "1d2+1 Lily [dc 15]"]);
    assert_says(&card, &["Lake (site) dc: 15", "Materials: 2 new"]);
    campaign.import(file).await;
    assert_says(&campaign.preview(file).await, &["2 unchanged", "There is nothing to import"]);
    let more = campaign.preview("Herb,Terrain,DC\nReed,Swamp,14").await;
    assert_says(&more, &["Gathering sites: 1 changed", "Lily [dc 15], ", "Reed [dc 14]"]);
}

#[tokio::test]
async fn faces_of_a_die_are_weights_at_a_site_that_the_gm_names() {
    let campaign = Campaign::new("smithing").await;
    let preview =
        campaign.upload("d100,Herb,DC\n01-69,Lichen,15\n70-99,Nothing,\n00,Thorn,20").await;
    let named = text(&campaign.submit(&preview, "Set values", Some(&["Tundra"])).await);
    assert_says(&named, &["Tundra (site) dc: 15; finds: 69: ", "30: nothing", "Materials: 2 new"]);
}
