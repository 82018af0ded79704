//! What the rules need of a starter outlasts a sheet's own grouping.

use super::{Campaign, assert_says};

#[tokio::test]
async fn a_sheets_grouping_is_a_note_on_a_starter() {
    for rules in ["5e", "custom", "pf2e"] {
        for file in [
            "Weapon,Category,Cost\nDagger,Simple Melee,3 gp\nClub,,1 gp",
            "Name,Cost,Weight\nSimple Melee,,\nDagger,3 gp,1\nClub,1 gp,2",
        ] {
            let campaign = Campaign::new(rules).await;
            campaign.import(file).await;
            let dagger = campaign.entry("recipe", "Dagger").await;
            assert_says(&dagger, &["weapon", "category: Simple Melee", "3 gp"]);
            assert_says(&campaign.entry("recipe", "Club").await, &["weapon"]);
            assert_says(&campaign.preview(file).await, &["There is nothing to import"]);
        }
    }
}

#[tokio::test]
async fn a_sheet_still_regroups_the_gms_own_recipes() {
    let campaign = Campaign::new("5e").await;
    campaign.import("recipe,category\nGaff,weapon").await;
    assert_says(&campaign.preview("recipe,category\nGaff,tool").await, &["weapon → tool"]);
}

#[tokio::test]
async fn being_called_common_makes_no_starter_magic() {
    let card = Campaign::new("5e").await.preview("Weapon,Rarity\nDagger,Common").await;
    assert_says(&card, &["Dagger (recipe) GM notes: none → rarity: common"]);
}
