//! Questions on a preview, and what a GM can change there.

use super::{Campaign, assert_says, text};

#[tokio::test]
async fn money_that_could_go_either_way_is_asked_about_before_confirm() {
    for (rules, file, answer, result) in [
        ("smithing", "material,cost,value\nTin,1,2", "C (value)", "price: 2 gp; GM notes: cost: 1"),
        ("smithing", "material,price,Price\nTin,1,2", "B (price)", "price: 1 gp"),
        ("smithing", "material,Cost (gp),Cost (sp)\nTin,1,2", "Add them up", "price: 1 gp 2 sp"),
        ("smithing", "Name,Gold\nMaren,5", "Characters", "(character) coins: 5 gp"),
        ("smithing", "Name,Gold\nIdol,5", "Things", "(material) price: 5 gp"),
        ("smithing", "Character,PP,GP\nMaren,14,5", "Something else", "coins: 5 gp"),
        ("5e", "Name,Ingredients,GP\nTonic,Moss,5", "Cost to make", "cost of materials: 5 gp"),
        ("5e", "Name,Ingredients,Cost\nTonic,Moss,5", "What it is worth", "price: 5 gp"),
        ("5e", "Recipe,Ingredients\nTonic,Moss (2) + Wax", "A count", "2 Moss, 1 Wax"),
        ("5e", "Recipe,Ingredients\nTonic,Moss (2)", "Part of the name", "1 Moss (2)"),
        ("5e", "Item,Cost,Crafting time\nGaff,5 gp,2 h", "What it is worth", "price: 5 gp"),
        ("5e", "Item,Held by\nPeg (9),Osk", "A count", "Peg (holding) quantity: 9"),
        ("5e", "Moss,3,25\nReed,1,7", "Column C", "Moss (material) price: 25 gp"),
        ("5e", "Herb,Low price,High price\nMoss,2,9", "C (High", "price: 9 gp"),
        ("5e", "Item,Iron,Oak wood,Cost\nGaff,2,1,5", "What it is worth", "up: 2 Iron, 1 Oak wood"),
        (
            "5e",
            "Item,Price,Qty,Carried\nGaff,2,3,yes",
            "Owned",
            "stash's Gaff (holding) quantity: 3",
        ),
        (
            "5e",
            "Name,Rarity,Effect\nIce Tonic,Rare,Cools\nAsh Salve,Rare,Warms",
            "Recipes",
            "Tonic (recipe)",
        ),
        ("5e", "Recipe,Crafting time\nTonic,2", "Days", "to make it: 16 h"),
        ("5e", "Item,Cost,Rarity\nTwine,1 sp,Common", "Ordinary", "GM notes: Rarity: Common"),
    ] {
        let campaign = Campaign::new(rules).await;
        let asked = campaign.upload(file).await;
        assert!(asked.card.buttons.iter().all(|button| button.label != "Confirm"), "{file}");
        let preview = campaign.tap(&asked, answer).await;
        assert_says(&text(&preview), &[result]);
        assert_says(&text(&campaign.tap(&preview, "Confirm").await), &["Imported"]);
    }
}

#[tokio::test]
async fn rows_with_one_name_are_asked_about_once() {
    let file = "recipe,ingredient,qty\nTonic,Moss,2\nTonic,Vial,1\nSalve,Moss,1\nSalve,Wax,3";
    for (answer, parts) in [
        ("Merge", ["Recipes: 2 new", "Salve (recipe) what it uses up: 1 Moss, 3 Wax"]),
        ("Keep apart", ["Recipes: 4 new", "Salve (2) (recipe) what it uses up: 3 Wax"]),
    ] {
        let campaign = Campaign::new("soulcraft").await;
        let preview = campaign.tap(&campaign.upload(file).await, answer).await;
        assert_says(&text(&preview), &parts);
        campaign.tap(&preview, "Confirm").await;
        assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
    }
    for (answer, held) in [("Add them up", "Torch ×12"), ("Count once", "Torch ×6")] {
        let campaign = Campaign::new("smithing").await;
        let asked = campaign.upload("item,qty,owner\nTorch,6,Osk\nTorch,6,Osk").await;
        campaign.taps(asked, &[answer, "Confirm"]).await;
        assert_says(&campaign.inventory("Osk").await, &[held]);
    }
}

#[tokio::test]
async fn the_kind_and_the_values_that_a_sheet_lacks_are_set_and_remembered() {
    let campaign = Campaign::new("smithing").await;
    let preview = campaign.upload("Name,Cost,Shelf\nGaff,3,Top\nDagger,9,Low").await;
    let taps = ["Change", "Read as recipes", "Shelf", "left out", "Preview"];
    let lacking = campaign.taps(preview, &taps).await;
    assert_says(
        &text(&lacking),
        &[
            "A new recipe needs a value for category, successful Work checks needed, work DC and craft DC",
        ],
    );
    let refused = campaign.submit(&lacking, "Set values", Some(&["hat", "2", "9", "11"])).await;
    assert_says(&text(&refused), &["“hat” is no choice of category"]);
    let filled = campaign.submit(&lacking, "Set values", Some(&["utility", "2", "9", "11"])).await;
    campaign.tap(&filled, "Confirm").await;
    let gaff = campaign.entry("recipe", "Gaff").await;
    assert!(gaff.contains("Craft DC: 11") && !gaff.contains("Top"), "{gaff}");
    assert_says(&campaign.entry("recipe", "Dagger").await, &["Category: weapon", "Price: 9 gp"]);

    let again = campaign.upload("NAME;cost;shelf\nAwl;1;Low").await;
    assert_says(&text(&again), &["recipes, as you corrected it", "Awl (recipe) category: utility"]);
    let forgotten = campaign.taps(again, &["Change", "Forget", "Preview", "Confirm"]).await;
    assert_says(&text(&forgotten), &["Materials: 1 new"]);
    assert_says(&campaign.preview("Name,Cost,Shelf\nPeg,1,Low").await, &["Materials: 1 new"]);
}

#[tokio::test]
async fn a_header_and_section_rows_can_be_denied() {
    let campaign = Campaign::new("smithing").await;
    let preview = campaign.upload("Ore\nTin").await;
    let preview = campaign.taps(preview, &["Change", "It has no header", "Preview"]).await;
    assert_says(&text(&preview), &["Materials: 2 new"]);

    let preview = campaign.upload("material,price,secret\nMud,,\nJet,2,Hums").await;
    assert_says(&text(&preview), &["Materials: 1 new", "kind of material: Mud"]);
    let preview = campaign.taps(preview, &["Change", "Lone names are rows", "Preview"]).await;
    assert_says(&text(&preview), &["Materials: 2 new"]);
}

#[tokio::test]
async fn a_refused_row_leaves_nothing_behind() {
    let campaign = Campaign::new("smithing").await;
    let file = "character,stock,recipes\nMaren,Steel,\nOsk,Unobtainium,Nothing Known";
    let receipt = campaign.tap(&campaign.upload(file).await, "Import the rest").await;
    assert!(!text(&receipt).contains("Unobtainium"), "{}", text(&receipt));
    assert_says(
        &campaign.preview("character,stock\nOsk,Unobtainium").await,
        &["1 new", "1 unknown name"],
    );
}

#[tokio::test]
async fn columns_that_are_named_for_goods_count_them() {
    let campaign = Campaign::new("smithing").await;
    let preview = campaign.upload("Crew,Steel,Peg Leg\nOsk,2,\nMaren,0,1").await;
    let taps = ["Change", "Read as characters", "Number columns", "Preview", "Confirm"];
    campaign.taps(preview, &taps).await;
    assert_says(&campaign.inventory("Osk").await, &["Steel ×2"]);
    let maren = campaign.inventory("Maren").await;
    assert!(maren.contains("Peg Leg ×1") && !maren.contains("Steel"), "{maren}");
}
