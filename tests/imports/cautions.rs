//! Whatever an import would overwrite or make free is on its preview's card.

use serde_json::json;

use super::{Campaign, assert_says, text};

#[tokio::test]
async fn what_is_overwritten_shows_however_long_the_lists_are() {
    let campaign = Campaign::new("smithing").await;
    let ores = |price| (0..300).map(|n| format!("Ore {n},ore,{price},,no\n")).collect::<String>();
    let header = "material,kind,price,secret,for sale";
    let first = format!("{header}\n{}Sea Iron,metal,9,Hums,no\nJet,gem,9,Burns,no", ores(1));
    assert_says(&campaign.confirm(&campaign.upload(first).await).await, &["Imported"]);

    let slag: String =
        (0..300).map(|n| format!("Ore {n},slag,2,,no\nOre-{n},ore,2,,no\n")).collect();
    let last = "Sea Iron,metal,9,,no\nJet,gem,0,Glows,yes\nSteel,Magic Item,,,no";
    let preview = campaign.upload(format!("{header}\n{slag}{last}")).await;
    assert_eq!(preview.card.files.len(), 1);
    let card = text(&preview);
    assert!(card.len() < 4_000, "{card}");
    assert_says(
        &card,
        &[
            "In materials, it replaces for sale in the shop (2), kind of material (301), price (301), secret effect (1).",
            "In materials, it clears price (1), secret effect (1).",
            "Kinds overwritten (301)\n• Steel: metal → Magic Item, so it no longer serves as metal in ",
            "Secrets overwritten (2)\n• Sea Iron loses its secret",
            "Jet gets another secret",
            "Priced at nothing (1)\n• Jet is for sale",
        ],
    );
}

#[tokio::test]
async fn filling_a_blank_or_respelling_a_kind_raises_no_caution() {
    let campaign = Campaign::new("smithing").await;
    let card = campaign.preview("material,kind,secret\nSteel,METAL,Hums\nTin,metal,").await;
    assert_says(&card, &["1 new, 1 changed", "it replaces kind of material (1)."]);
    assert!(!card.contains("overwritten") && !card.contains("clears"), "{card}");
}

#[tokio::test]
async fn bringing_back_a_removed_material_overwrites_it_too() {
    let campaign = Campaign::new("smithing").await;
    campaign.ask(json!({"gm": {"remove": {"name": "Steel"}}})).await;
    let card = campaign.preview("material,kind\nSteel,gem").await;
    assert_says(&card, &["1 new", "it replaces", "Steel: metal → gem"]);
}

#[tokio::test]
async fn a_recipe_is_free_when_its_rulesets_plan_takes_nothing() {
    for (rules, columns, values, free) in [
        (
            "smithing",
            "category,work checks,work dc,craft dc",
            "utility,1,5,5",
            &["Crown", "Twig"][..],
        ),
        // These two charge a share of the price for a recipe that names no materials.
        ("soulcraft", "grade", "5", &["Twig"]),
        ("challenge", "tool set", "Smithing", &["Twig"]),
        // These take coins by its rank, and Resources and rare materials by its level.
        ("rise", "skill,rank", "metal,2", &[]),
        ("artifact", "level", "1", &[]),
    ] {
        let file = format!(
            "recipe,price,materials,{columns}\nCrown,200000,,{values}\nTwig,0,,{values}\nPin,0,metal,{values}"
        );
        let card = Campaign::new(rules).await.preview(file).await;
        assert_says(&card, &["Recipes: 3 new"]);
        let listed = card.lines().filter(|line| line.ends_with("takes no materials and no coins."));
        let listed: Vec<_> = listed.filter_map(|line| line.split([' ', ',']).nth(1)).collect();
        assert_eq!(listed, free, "{rules}: {card}");
    }
}

#[tokio::test]
async fn an_edit_that_makes_something_free_is_said_once() {
    let campaign = Campaign::new("smithing").await;
    let preview = campaign.upload("recipe,materials,price\nDagger,,2").await;
    assert_says(&text(&preview), &["Free to make (1)\n• Dagger, worth 2 gp, takes no materials"]);
    campaign.confirm(&preview).await;
    let described = campaign.preview("recipe,description\nDagger,Sharp").await;
    assert!(described.contains("1 changed") && !described.contains("Free"), "{described}");
    assert_says(&campaign.preview("recipe,price\nDagger,900").await, &["Dagger, worth 900 gp,"]);
    assert_says(
        &campaign.preview("enchantment,price\nGlow,").await,
        &["Glow costs no coins to lay, where it cost 10 gp."],
    );
}

#[tokio::test]
async fn confirm_previews_again_if_a_caution_has_changed() {
    let campaign = Campaign::new("smithing").await;
    campaign.confirm(&campaign.upload("material,kind\nJet,jewel").await).await;
    let preview = campaign.upload("material,kind\nJet,coal").await;
    let edit = json!({"name": "Dagger", "stats": "materials=1 jewel"});
    campaign.ask(json!({"gm": {"entry": edit}})).await;
    assert_says(&campaign.confirm(&preview).await, &["Not imported", "as jewel in 1 recipe."]);
}
