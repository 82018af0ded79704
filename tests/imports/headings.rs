//! Tables whose headings are values or names, and not the names of fields.

use super::{Campaign, assert_reads, assert_says, text};

#[tokio::test]
async fn a_column_for_each_rarity_is_a_list() {
    let file = "Common,Very Rare\nTin Wand,Ash Cloak\nFen Boots,";
    let parts = ["Recipes: 3 new", "Ash Cloak (recipe) rarity: very rare", "read as a list"];
    assert_reads("5e", &parts.map(|part| (file, part))).await;
}

#[tokio::test]
async fn a_column_for_each_place_or_check_is_a_list_of_finds() {
    assert_reads(
        "5e",
        &[
            (
                "d4,Forest,Swamp\n1-3,Rue,Reed\n4,Moss,Rue",
                "Swamp (site) finds: 3: 1 Reed, 1: 1 Rue",
            ),
            ("Hills,Caves\nRue,Glim\nMoss,", "Gathering sites: 2 new"),
            ("Fen,,\nd2,Easy (10),DC 15\n1,Rue,Glim\n2,Moss,Vair", "Fen (site) dc: 10"),
        ],
    )
    .await;
}

#[tokio::test]
async fn a_tally_is_asked_about_whichever_way_it_lies() {
    let campaign = Campaign::new("5e").await;
    for file in ["Item,Osk,Pim\nGlim,2,\nVair,1,3", "The Crew,Glim,Vair Pelt\nOsk,2,1\nPim,,3"] {
        let held = campaign.tap(&campaign.upload(file).await, "Who holds what").await;
        assert_says(&text(&held), &["Osk's Glim (holding) quantity: 2", "Who holds what: 3 new"]);
    }
    assert_reads("5e", &[("Character,Torches,Moss\nOsk,2,1", "stock: 2 Torches, 1 Moss")]).await;
}

#[tokio::test]
async fn a_roster_may_have_a_column_for_each_character() {
    let file = ",Osk,Pim\nClass,Bard,Monk\nLevel,5,3\nGold,10,20";
    assert_reads("5e", &[(file, "Pim (character) character level: 3; coins: 20 gp")]).await;
}

#[tokio::test]
async fn the_limit_on_rows_counts_each_thing_in_such_lists() {
    let rows: String = (0..10_001).map(|at| format!("\nHat {at},Rod {at}")).collect();
    let card = Campaign::new("5e").await.preview(format!("Common,Rare{rows}")).await;
    assert_says(&card, &["limit of 20,000 rows"]);
}
