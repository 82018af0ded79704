//! Tables that were copied from a page, and pages that hold several.

use super::{Campaign, assert_reads, assert_says, gm, text};

#[tokio::test]
async fn runs_of_spaces_part_cells_and_a_blank_keeps_its_place() {
    let file = "Herb          Weight     Cost\n\
                Moss, dried   2 lb.  1,000 gp\n\
                Fen reed                 5 sp\n\
                Rue           1 lb.";
    assert_reads(
        "5e",
        &[
            (file, "Moss, dried (material) price: 1,000 gp; GM notes: Weight: 2 lb."),
            (file, "Fen reed (material) price: 5 sp\n"),
            (file, "Rue (material) GM notes: Weight: 1 lb."),
            ("Frost gem   6,000 gp\nAsh gem   2,500 gp", "Frost gem (material) price: 6,000 gp"),
            ("Moss......2 gp\nReed .... 3 sp", "Reed (material) price: 3 sp"),
            ("Herb,  Price\nMoss,  2 gp", "Moss (material) price: 2 gp"),
        ],
    )
    .await;
}

#[tokio::test]
async fn with_single_spaces_a_line_is_parted_at_its_price() {
    assert_reads(
        "5e",
        &[
            (
                "Herb Weight Cost\nFen moss 2 lb. 1 gp 5 sp\nRue — 3 cp",
                "Fen moss (material) price: 1 gp 5 sp",
            ),
            ("- Moss: 2gp\n- Reed (3 sp)", "Reed (material) price: 3 sp"),
            ("Hook +1 500 gp\nHook +2 900 gp", "Hook +1 (recipe) price: 500 gp"),
        ],
    )
    .await;
    let twice = Campaign::new("5e").await.preview("Moss 10 gp 2 gp\nReed 3 sp").await;
    assert_says(&twice, &["1 row cannot be imported", "10 gp or 2 gp"]);
}

#[tokio::test]
async fn each_table_on_a_page_is_read_by_its_own_header() {
    for file in [
        "## Herbs\n|Name|Cost|Weight|\n|-|-|-|\n|Rue|2|7|\n\n## Armor\n|Name|AC|Cost|\n|-|-|-|\n|Jack|11|5|",
        "Herbs,,\nName,Cost,Weight\nRue,2,7\n,,\nArmor,,\nName,AC,Cost\nJack,11,5",
    ] {
        let parts = [
            "Tab Armor is read as recipes",
            "Rue (material) price: 2 gp",
            "Jack (recipe) price: 5 gp",
        ];
        assert_reads("5e", &parts.map(|part| (file, part))).await;
    }
}

#[tokio::test]
async fn tables_side_by_side_are_both_read() {
    let file = "Herb,Cost,,Herb,Cost\nRue,2,,Moss,3\nReed,1,,,";
    assert_reads("5e", &[(file, "Materials: 3 new"), (file, "Moss (material) price: 3 gp")]).await;
}

#[tokio::test]
async fn a_table_of_finds_with_no_site_is_named_after_its_file() {
    let campaign = Campaign::new("5e").await;
    let file = async { Ok(b"d6,Herb,Amount\n1-4,Moss,1d4\n5-6,Rue,1".to_vec()) };
    let preview = campaign.service.import(gm(), "Fen.csv".to_owned(), file).await;
    assert_says(&text(&preview), &["Fen (site) finds: 4: 1d4 Moss, 2: 1 Rue"]);
    assert_says(
        &text(&campaign.submit(&preview, "Set values", Some(&["Bog"])).await),
        &["Bog (site)"],
    );
    let file = async { Ok(b"d6,Herb,Amount\n1-4,Moss,1d4".to_vec()) };
    let preview = campaign.service.import(gm(), "rows-to-correct.csv".to_owned(), file).await;
    assert_says(&text(&preview), &["needs a value for site"]);
}

#[tokio::test]
async fn tables_side_by_side_need_not_be_alike() {
    let repeated =
        "Name,Cost,Speed,Name,Cost\nFen pony,20,40,Ash cart,9\nFen mule,8,30,Ash sled,x4";
    let apart = "Weapon,Cost,,Herb,Cost\nGaff,2,,Rue,3";
    let cases =
        [(repeated, "Ash cart (recipe) price: 9 gp"), (apart, "Rue (material) price: 3 gp")];
    assert_reads("5e", &cases).await;
}

#[tokio::test]
async fn a_name_is_parted_from_the_description_in_its_cell() {
    let herbs = "Herb\tCost\nRue. Heals a small wound.\t2\nMoss. Glows for an hour.\t3";
    let loot = "1: Fen Cloak: Keeps off the rain\n2: Ash Wand: Lights a small fire";
    let potions = "Item,Cost\nPotion: Speak with the dead,2\nPotion: Walk on the water,3";
    assert_reads(
        "5e",
        &[
            (herbs, "Rue (material) price: 2 gp; description: Heals a small wound."),
            (loot, "Ash Wand (recipe) description: Lights a small fire"),
            (potions, "Potion: Walk on the water (recipe)"),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_spare_cell_in_markdown_is_a_note_with_a_warning() {
    let file = "|Herb|Cost|\n|-|-|\n|Rue|2|dried|\n|Moss|3|";
    let parts = ["price: 2 gp; GM notes: Column C: dried", "more cells than the header"];
    assert_reads("5e", &parts.map(|part| (file, part))).await;
}

#[tokio::test]
async fn a_narrow_table_has_sections_and_may_follow_a_long_text() {
    let table = "|Item|Cost|\n|-|-|\n|Hats||\n|Fen hat|1|\n|Rods||\n|Ash rod|2|\n|Tin rod|3|";
    let file = format!("{}\n{table}", "Some words.\n".repeat(30));
    assert_reads("5e", &[(&file, "Ash rod (recipe) category: Rods")]).await;
}
