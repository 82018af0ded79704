//! What a table is taken for when its columns would suit several kinds, and which of them is its money.

use super::{Campaign, assert_reads, assert_says, text};

#[tokio::test]
async fn a_list_of_gear_is_of_made_things() {
    assert_reads(
        "5e",
        &[
            ("Name,Price\nIron Hookblade,9\nCloak of Moss,4", "Hookblade (recipe) price: 9 gp"),
            ("Name,Type,Cost\nGaff,Weapon,2\nJack,Armor,5", "Gaff (recipe) category: Weapon"),
            ("Poison,Type,Price\nNightsap,Ingested,150", "Nightsap (recipe)"),
            ("Armor of the north\nName,Price\nJack,5", "Jack (recipe)"),
            ("Name,Strength,Cost\nJack,13,5 gp", "Jack (recipe) price: 5 gp"),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_list_of_herbs_or_ores_is_of_materials_whatever_else_it_says() {
    assert_reads(
        "5e",
        &[
            (
                "Name,Rarity,Effect,Cost\nMoonleaf,Rare,Heals,5\nAshroot,Rare,Burns,9",
                "(material) price: 5 gp",
            ),
            ("Name,Type,Rarity,Value\nGlim,Ore,Rare,20\nVair,Pelt,Rare,30", "Glim (material)"),
            ("Name,Rarity,Habitat,Effect\nGlim,Rare,Fen,Glows", "Glim (material)"),
            ("Name,Price\nSwordfish Scale,1\nShield Fern,2", "Shield Fern (material)"),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_words_in_the_rows_yield_to_the_columns_and_the_rules() {
    let rows = "\nTin Sword,scrap,1\nTin Shield,scrap,2";
    let (documented, named) =
        (format!("name,kind,price{rows}"), format!("material,type,cost{rows}"));
    assert_reads("5e", &[(&documented, "Materials: 2 new"), (&named, "Materials: 2 new")]).await;
    // These rules could not make a recipe without its DCs.
    assert_reads("smithing", &[(&format!("Name,Type,Cost{rows}"), "Materials: 2 new")]).await;
}

#[tokio::test]
async fn the_price_is_found_under_other_headings_and_in_the_right_coin() {
    assert_reads(
        "5e",
        &[
            ("Weapon,Type,cost_gp\nGaff,Melee,10", "category: Melee; price: 10 gp"),
            ("Armor,SP,Cost\nJack,4,100", "price: 100 gp; GM notes: SP: 4"),
            ("Herb,Price per dose\nMoss,15", "(material) price: 15 gp"),
            ("Herb,Street value\nMoss,2 sp", "(material) price: 2 sp"),
            ("Herb,Healing value,Total price\nMoss,2,8", "(material) GM notes: Healing value: 2"),
            ("Herb,Cost,Currency\nMoss,3,sp\nReed,3,", "Moss (material) price: 3 sp"),
            ("Herb,Cost,Currency\nMoss,3,sp\nReed,3,", "Reed (material) price: 3 gp"),
        ],
    )
    .await;
}

#[tokio::test]
async fn counted_things_beside_a_name_are_its_ingredients() {
    assert_reads(
        "5e",
        &[
            ("Tonic;2 Moss;1 Wax\nSalve;3 Wax", "Tonic (recipe) what it uses up: 2 Moss, 1 Wax"),
            ("Name,Needs\nTonic,2x Moss; 1x Wax", "Tonic (recipe) what it uses up: 2 Moss, 1 Wax"),
            ("Name,Boosts\nGlim,2 Luck; 1 Wit", "Glim (material)"),
            (
                "output_item,output_qty,input_item,input_qty\nPeg,4,Oak,2",
                "2 Oak; what it makes instead: 4 Peg",
            ),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_word_for_a_shop_makes_counted_things_its_stock() {
    let file = "Name,Category,Rarity,Price,In stock\nOrb of Frost,Wondrous,Rare,900,2";
    assert_reads("5e", &[(file, "Orb of Frost (stock) quantity: 2; price: 900 gp")]).await;
}

#[tokio::test]
async fn documented_columns_keep_their_kind_in_the_first_rulesets() {
    let (gear, raw) = (
        "\nFen Sword,rare,Glows\nAsh Cloak,rare,Warms",
        "\nFen Ore,rare,Glows\nAsh Moss,rare,Warms",
    );
    for (rules, rows, reading) in [
        ("smithing", gear, "Materials: 2 new"),
        ("soulcraft", gear, "Materials: 2 new"),
        ("challenge", gear, "Enchantments: 2 new"),
        ("challenge", raw, "Enchantments: 2 new"),
    ] {
        assert_reads(rules, &[(&format!("name,rarity,effect{rows}"), reading)]).await;
    }
}

#[tokio::test]
async fn other_languages_and_several_signs_together_tell_the_kind() {
    assert_reads(
        "5e",
        &[
            ("nombre,tipo,precio\nGarfio,Armas,3\nJubón,Armaduras,5", "Garfio (recipe)"),
            ("Name,Klasse,Geld\nOsk,Barde,30", "Osk (character) coins: 30 gp"),
            ("Herbs,,\nItem,Type,Habitat\nGlim,Poison,Fen\nVair,Poison,Bog", "Glim (material)"),
            ("name,class,good\nOsk,Bard,N", "GM notes: class: Bard | good: N"),
        ],
    )
    .await;
}

#[tokio::test]
async fn money_under_an_unknown_heading_is_asked_about() {
    let campaign = Campaign::new("5e").await;
    for (file, reading) in [
        ("Herb,Going rate\nRue,2 sp", "price: 2 sp"),
        ("Character,Total gold\nOsk,7", "coins: 7 gp"),
    ] {
        assert_says(&text(&campaign.tap(&campaign.upload(file).await, "Yes").await), &[reading]);
    }
}

#[tokio::test]
async fn names_and_coins_are_still_characters_in_the_first_rulesets() {
    assert_reads("rise", &[("name,coins\nFen Sword,5\nAsh Cloak,2", "Characters: 2 new")]).await;
}

#[tokio::test]
async fn a_price_may_be_marked_parted_from_its_coin_or_in_another_currency() {
    assert_reads(
        "5e",
        &[
            ("Herb,cost_quantity,cost_unit\nRue,2,sp", "price: 2 sp"),
            ("Herb,Prices\nRue,~5 gp\nMoss,3 gp*\nReed,1d6 gp", "Rue (material) price: 5 gp"),
            ("Herb,Cost\nRue,12 crowns", "“12 crowns” is taken as “12”"),
            ("Herb,Cost\nRue,5-9 gp", "(material) GM notes: Cost: 5-9 gp"),
            ("Weapon,cost_d,cost_gp\nGaff,90,2", "Gaff (recipe) price: 2 gp"),
            ("Item,Cost\nGaff,2\nJack,5", "Gaff (recipe) price: 2 gp"),
        ],
    )
    .await;
    let campaign = Campaign::new("5e").await;
    let asked = campaign.upload("Herb,Cost\nRue,12 zeni\nMoss,3zeni").await;
    assert_says(&text(&campaign.tap(&asked, "As gold").await), &["price: 12 gp", "price: 3 gp"]);
}

#[tokio::test]
async fn ingredients_may_be_told_apart_by_letters_or_words() {
    assert_reads(
        "5e",
        &[
            ("Result,Ingredient A,Ingredient B\nTonic,Moss,Wax", "uses up: 1 Moss, 1 Wax"),
            ("Potion,Base,First Reagent\nTonic,Brine,Moss", "uses up: 1 Brine, 1 Moss"),
            ("Item,Mat1,Qty1\nGaff,Oak,2", "uses up: 2 Oak"),
        ],
    )
    .await;
}
