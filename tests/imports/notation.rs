//! How published tables write their cells and headings.

use super::{Campaign, assert_reads, assert_says, text};

#[tokio::test]
async fn markdown_is_read_as_its_page_shows_it() {
    let file = "Brews of the fen.\n\n> | Potion | Ingredients |\n> |:--|--:|\n\
        > | **Tonic** | `Moss`<br>[[Herbs/Fen Lily|Lily]]<br>2 [Wax](wax.md) |\n> | *Salve* \\| II | [[Herbs/Moss]] |";
    let card = Campaign::new("5e").await.preview(file).await;
    assert_says(&card, &["Tonic (recipe) what it uses up: 1 Moss, 1 Lily, 2 Wax", "Salve | II"]);
    assert_says(&card, &["Warnings (1)", "Row 1: Ignored: it is outside the table."]);
}

#[tokio::test]
async fn the_titles_of_stacked_tables_are_their_sites() {
    for file in [
        "Fen\nd6,Herb,DC\n1-6,Moss,12\n1,Reed,#N/A\nCrag\nd6,Herb,DC\n1,Lichen,15",
        "## Fen\n|d6|Herb|DC|\n|-|-|-|\n|1-6|Moss|12|\n|1|Reed|#N/A|\n## Crag\n|d6|Herb|DC|\n|-|-|-|\n|1|Lichen|15|",
    ] {
        let campaign = Campaign::new("smithing").await;
        let preview = campaign.upload(file).await;
        assert_says(&text(&preview), &["Fen (site) dc: 12", "Crag (site) dc: 15"]);
        let rejects = campaign.tap(&preview, "Import the rest").await.card.files.remove(0).bytes;
        let corrected = String::from_utf8(rejects.to_vec()).unwrap().replace(",#N/A", ",14");
        assert_says(&campaign.preview(corrected).await, &["Fen (site)", "Reed [dc 14]"]);
    }
}

#[tokio::test]
async fn a_count_is_found_wherever_it_stands() {
    let campaign = Campaign::new("5e").await;
    for list in [
        "x2 Moss; x1 Wax",
        "2×Moss+Wax",
        "Moss x 2 + Wax",
        "Moss*2; and Wax",
        "Moss (x2); Wax (1x)",
        "2 Moss and 1 Wax",
        "Moss:2|Wax:1",
        "Moss - 2; Wax=1",
        "(2) Moss; (1) Wax",
        "\"{'Moss': 2, 'Wax': 1}\"",
    ] {
        let card = campaign.preview(format!("Potion,Ingredients\nTonic,{list}")).await;
        assert_says(&card, &["uses up: 2 Moss, 1 Wax"]);
        assert!(!card.contains("Warnings") && !card.contains('?'), "{card}");
    }
}

#[tokio::test]
async fn an_ingredient_that_may_hide_a_count_or_a_list_is_pointed_out() {
    let campaign = Campaign::new("5e").await;
    for list in ["Moss and Wax", "Moss or Wax", "1d4 Eggs", "4-Tin-1-Wax", "″", "<b>2 Moss</b>"] {
        let card = campaign.preview(format!("Potion,Ingredients\nTonic,{list}")).await;
        assert_says(&card, &[&format!("“{list}” becomes one new material")]);
    }
    let card = campaign.preview("Potion,Ingredients\nTonic,Moss 2; Wax 3").await;
    assert_says(&card, &["The numbers are taken as parts of the names"]);
    let card = campaign.preview("Potion,Ingredients\nTonic,50 gp worth of herbs; Wax +1").await;
    assert_says(&card, &["is taken as “50 gp”", "uses up: 50 gp, 1 Wax +1"]);
}

#[tokio::test]
async fn shorthand_for_money_time_and_scores_is_read() {
    assert_reads(
        "5e",
        &[
            ("Herb,Price\nMoss,10g 5s", "price: 10 gp 5 sp"),
            ("Herb,Price (g)\nMoss,10", "price: 10 gp"),
            ("Herb,Price\nMoss,3 silver pieces each", "price: 3 sp"),
            ("Herb,Price\nMoss,2 gp/lb", "price: 2 gp; GM notes: Price: 2 gp/lb"),
            ("Herb,Price\nMoss,5-10 gp", "(material) GM notes: Price: 5-10 gp"),
            ("Herb,Worth\nMoss,Heals 2 wounds", "Worth (its cells do not read as price)"),
            ("Item,Price,Stock\nGaff,2,1 (dented)", "quantity: 1; price: 2 gp"),
            ("Recipe,Time\nTonic,2 workweeks", "make it: 80 h"),
            ("Recipe,Time\nTonic,1 wk", "make it: 56 h"),
            ("Recipe,Time\nTonic,Instant", "GM notes: Time: Instant"),
            ("Herb,Price\nMoss,$5", "price: 5 gp; GM notes: Price: $5"),
            ("Herb,Price\nMoss,Free", "price: 0 gp"),
            ("Item,Price,Stock\nGaff,2,-1", "Gaff (stock) price: 2 gp"),
            ("Recipe,Rarity\nOrb of Frost,Rare (cursed)", "rarity: rare"),
            ("Character,Status\nOsk,Deceased", "standing: dead"),
            (
                "Potion,Ingredients\nTonic,2 vials of Sap; 3 oz Wax; Rue (4 sprigs)",
                "2 Sap, 3 Wax, 4 Rue",
            ),
            ("Character,STR,DEX\nOsk,16 (+3),-1 (8)", "modifier: 3; dexterity modifier: -1"),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_heading_is_known_with_idle_words_around_it() {
    assert_reads(
        "5e",
        &[
            ("Potion,Ingredients consumed\nTonic,Moss", "Guessed: Ingredients consumed → what it"),
            ("Potion,Recipe\nTonic,2 Moss + Wax", "Tonic (recipe) what it uses up: 2 Moss, 1 Wax"),
            (
                "Herb,Location / Terrain,Survival DC\nMoss,Fen/Crag.,12\nReed,Crag,9",
                "Gathering sites: 2 new",
            ),
            ("2d6,Herb,Terrain\n2,Moss,Fen\n6-8,Reed,Fen", "finds: 1: 1 Moss, 16: 1 Reed"),
        ],
    )
    .await;
}

#[tokio::test]
async fn the_cells_help_to_tell_what_a_table_and_its_names_mean() {
    assert_reads(
        "5e",
        &[
            ("Wyrm\nPart name,Harvest DC,Yield\nScale,DC 16,1d4", "Wyrm (site) dc: 16"),
            ("Crab\nDC,Item,Value\n5,Crab Claw (x2),1\n9,Crab Shell,3", "1: 2 Crab Claw"),
            ("Monster,Part,DC,Yield\nAsp,Venom,9,1d4 vials\n,Fang,9,2", "1d4 Venom, 1: 2 Fang"),
            ("Herb,Terrain,DC\nMoss,Fen,+1\nReed,Fen,+2\nRue,Crag,+4", "is read as materials"),
            ("id,name_old,price\nm1,Moss,2", "Moss (material)"),
            ("Item,Cost (Normal),Cost (Dear)\nGaff,2,3", "price: 2 gp"),
            ("Fen\nDie Roll,Plant Found\n1-3,Moss", "Fen (site) finds: 3: 1 Moss"),
            ("Item,Value,Category\nTin,2 cp,Raw Material", "Tin (material)"),
            ("Item,Carried by,Notes\nPeg ×10,Osk,Oak", "Osk's Peg (holding) quantity: 10"),
            ("Item,Carried by\n10 foot pole,Osk", "is taken as the name of one thing"),
            ("|Herb|\n|-|\n|<b>Salt &amp; Moss</b>|", "• Salt & Moss (material)"),
            ("|Potion|Ingredients|\n|-|-|\n|Tonic|2 _fen moss_, wax_cap|", "2 fen moss, 1 wax_cap"),
            ("Potion,Ingredients\nTonic,Moss ×3 (dried)", "uses up: 3 Moss (dried)"),
            ("Recipe,Ingredients\nTin Bar,Tin\nGaff,tin_bar", "If “Tin Bar” is meant"),
            ("Material,Price\nDagger,2 gp", "“Dagger” is a recipe already"),
            ("Moss\tSwamp\tCommon\t3 sp", "Column D → price"),
        ],
    )
    .await;
}

#[tokio::test]
async fn prices_settle_whether_common_goods_are_magic_unless_some_are_rare() {
    let goods = "Item,Cost,Rarity\nTwine,1 sp,Common\nPeg,2 cp,Common\nGaff,30 gp,Uncommon";
    assert_reads("5e", &[(goods, "they are priced as ordinary goods")]).await;
    let mixed = Campaign::new("5e").await.preview(format!("{goods}\nOrb,900 gp,Rare")).await;
    assert_says(&mixed, &["ordinary goods, or magic items?"]);
}

#[tokio::test]
async fn a_holding_has_one_owner_and_money_names_its_coin() {
    let file = "Item,Qty,Carried by\nPeg,2,Osk & Maren\nCoins,90,Osk\nGold,9,Osk";
    assert_says(
        &Campaign::new("5e").await.preview(file).await,
        &[
            "looks like several characters",
            "This row is money",
            "For coins, write “Gold pieces”",
            "Characters: 1 new",
        ],
    );
}
