//! Tables that invite a wrong reading, which must be right or be warned of.

use super::{Campaign, assert_reads, assert_says, gm, text};

#[tokio::test]
async fn blank_lines_make_no_row_a_header() {
    let campaign = Campaign::new("5e").await;
    for rows in [
        &[
            "Name,Rarity,Type,Attunement",
            "Fen Orb,Rare,Wondrous Item,Required",
            "Ash Cloak,Rare,Wondrous Item,Required",
            "Gaff,Rare,Weapon,Required",
            "Tin Jack,Uncommon,Armor,Required",
            "Ash Rod,Rare,Rod,Required",
        ][..],
        &[
            "Name,Type,Attunement",
            "Fen Orb,Orb,No",
            "Ash Cloak,Cloak,No",
            "Gaff,Weapon,Required",
            "Tin Jack,Armor,No",
        ],
        &["Fen moss,Swamp", "Star ore,Hill", "Rue leaf,Swamp", "Ash bark,Hill"],
    ] {
        let single = campaign.preview(rows.join("\n")).await;
        assert_eq!(campaign.preview(rows.join("\r\r\n")).await, single);
        for at in 1..rows.len() {
            let grouped = format!("{}\n\n{}", rows[..at].join("\n"), rows[at..].join("\n"));
            assert_eq!(campaign.preview(grouped).await, single);
        }
    }
    let page = "|Herb|Cost|\n|-|-|\n|Rue|2 gp|\n\n|Wares|Fee|\n|-|-|\n|Jack|5|";
    assert_says(&campaign.preview(page.replace('\n', "\n\n")).await, &["Tab #2"]);
    let two = "Herb,Cost\nRue,2 gp\n\nArmor,AC,Cost\nJack,11,5 gp".replace('\n', "\n\n");
    assert_reads("5e", &[(&two, "Jack (recipe) price: 5 gp")]).await;
}

#[tokio::test]
async fn prices_with_no_coin_are_said_to_be_gold() {
    let campaign = Campaign::new("5e").await;
    let preview = campaign.upload("Herb,Cost\nRue,700\nMoss,20").await;
    let warning = "Column B (Cost) names no coin, so its numbers are read as gp";
    assert_says(&text(&preview), &[warning, "price: 700 gp"]);
    let copper = campaign.taps(preview, &["Change", "Cost", "price in cp"]).await;
    assert!(!text(&copper).contains("names no coin"), "{}", text(&copper));
    for file in ["Herb,Cost (cp)\nRue,7", "Herb,Cost\nRue,7\nMoss,2 sp", "Herb,Cost,Coin\nRue,7,sp"]
    {
        assert!(!campaign.preview(file).await.contains("names no coin"), "{file}");
    }
}

#[tokio::test]
async fn leading_comments_are_neither_rows_nor_header() {
    let bare = "# By Osk, in May\n# Dried only\nFen moss,5 gp\nRue leaf,3 gp";
    let long = format!("{}Herb;Cost\nRue;2 gp", "# A note, of sorts\n".repeat(25));
    let rue = "Rue (material) price: 2 gp";
    assert_reads(
        "5e",
        &[
            (bare, "Materials: 2 new"),
            (bare, "Ignored: it is a comment"),
            (&long, rue),
            ("# Each has a name, price\nHerb,Cost\nRue,2 gp", rue),
            ("#,Herb,Cost\n1,Rue,2 gp", rue),
            ("#name,price\nRue,2", rue),
            ("# By Osk\n# name,price\nRue,2", rue),
            ("Herb#Cost#Details\nRue#2 gp#Dry, bitter", rue),
        ],
    )
    .await;
}

#[tokio::test]
async fn counted_lists_under_a_word_for_ingredients_make_recipes() {
    let file = "|Name|Dried Ingredients|Value|\n|-|-|-|\n\
                |10x Glim|2 pale vair<br>1 sweet osk|2 sp|\n|Dusk Tea|1 pale vair|5 sp|";
    let parts =
        ["Recipes: 2 new", "2 pale vair, 1 sweet osk", "for “Glim” that makes 10", "10 Glim"];
    assert_reads("5e", &parts.map(|part| (file, part))).await;
    let own = "recipe,materials\n10x Glim,2 Vair";
    assert_reads("5e", &[(own, "10x Glim (recipe)"), (own, "keeps its number")]).await;
}

#[tokio::test]
async fn each_column_of_finds_beside_a_die_is_a_site() {
    let file = "d100,DC,Duskmere,High Tor\n01-10,,,\n11-60,10,Rue,\n61-00,12,1d4 Moss,Rue";
    assert_reads(
        "5e",
        &[
            (file, "Gathering sites: 2 new"),
            (file, "40: 1d4 Moss [dc 12]"),
            (file, "High Tor (site) dc: 10; finds: 10: nothing, 50: nothing, 40: 1 Rue"),
            ("Chance,Forest,Duskmere\n30%,Rue,Moss\n70%,Reed,Fern", "Duskmere (site) finds: 30:"),
        ],
    )
    .await;
    let file = "d20,Herb,Amount\n1-4,,\n5-9,Rue,1d4\n10-20,Moss,1";
    let card = Campaign::new("5e").await.preview(file).await;
    assert!(!card.contains("1-4 (site)"), "{card}");
}

#[tokio::test]
async fn an_inventory_with_no_prices_is_held_by_whoever_its_title_names() {
    let file = "# Osk's Inventory\n|Name|Weight|\n|-|-|\n|**Worn**|9|\n|-|-|\n|Fen Cloak|4|\n\
                |Tin Hat|5|\n|-|-|\n|**Packed**|3|\n|-|-|\n|Ash Rod|1|\n|Glim|2|";
    let parts = ["Who holds what: 4 new", "Osk's Ash Rod", "its other cells are ignored"];
    assert_reads("5e", &parts.map(|part| (file, part))).await;
    let campaign = Campaign::new("5e").await;
    for (file, kind) in [
        ("Name,Weight\nFen Cloak,4", "read as who holds what"),
        ("Name,Weight,Price\nFen Cloak,4,2 gp", "read as recipes"),
    ] {
        let file = async { Ok(file.into()) };
        let preview = campaign.service.import(gm(), "inventory.csv".to_owned(), file).await;
        assert_says(&text(&preview), &[kind]);
    }
    let bold = "|Herb|Cost|\n|-|-|\n|**Rue**|2 gp|\n|-|-|\n|**Moss**|3 gp|\n|-|-|";
    assert_reads("5e", &[(bold, "Rue (material) price: 2 gp")]).await;
}

#[tokio::test]
async fn a_row_of_coins_takes_its_sum_from_the_one_column_that_has_it() {
    let campaign = Campaign::new("5e").await;
    let header = "Item,Qty,Who,Credit,Debit,Found (gp)";
    let file = format!("{header}\nCoins (chest),,Osk,12.5 gp,,\nCoins (pay),1,Osk,,,30");
    campaign.import(&file).await;
    assert_says(&campaign.inventory("Osk").await, &["42 gp 5 sp"]);
    assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
    let twice = campaign.upload(format!("{header}\nCoins,,Pim,1 gp,,\nCoins,,Pim,5 gp,,")).await;
    campaign.taps(twice, &["Add them up", "Confirm"]).await;
    assert_says(&campaign.inventory("Pim").await, &["6 gp"]);
    for (row, cause) in [
        (",Osk,,,", "no column gives its sum"),
        (",Osk,2 gp,,3", "both give a sum"),
        ("2,Osk,2 gp,,", "each or all"),
        (",Osk,,2 gp,", "no sum that is held"),
    ] {
        assert_says(&campaign.preview(format!("{header}\nCoins (bag),{row}")).await, &[cause]);
    }
}

#[tokio::test]
async fn money_and_nothing_in_a_table_of_loot_are_no_things() {
    let file = "d6,Loot\n1,Nothing\n2,2d6 gp\n3,1d4 x 10 gold pieces\n4,Fen Cloak\n5,Ash Wand";
    let own = "material,kind\nNothing,void";
    assert_reads(
        "5e",
        &[
            (file, "Recipes: 2 new"),
            (file, "is a result of a roll, and no thing. Likewise in rows 3, 4."),
            (own, "“Nothing” is taken as the name of a thing"),
        ],
    )
    .await;
}
