//! Each feat that changes Craft.

use super::*;

#[test]
fn a_feat_needs_its_level_and_rank() {
    let check = |stats| Pf2e.check_stats(&crafter(stats).scene.crafter.stats, &Fields::default());
    assert!(check("level=2, crafting=expert, Magical Crafting").is_ok());
    assert!(check("level=7, survival=master, Monster Crafting").is_ok());
    for (stats, word) in [
        ("level=1, crafting=expert, Magical Crafting", "level 2"),
        ("level=2, Inventor", "expert"),
        ("level=7, crafting=master, Impeccable Crafting", "Specialty"),
        ("level=7, crafting=master, Monster Crafting", "Survival"),
    ] {
        assert!(check(stats).unwrap_err().0.contains(word), "{stats}");
    }
}

#[test]
fn a_specialty_counts_where_the_recipe_or_a_gm_says_so() {
    let stats = "level=1, specialty=alchemy, Alchemical Crafting, Specialty Crafting";
    assert_eq!(bonus(&crafting(stats, "Elixir of Life (Minor)", "")), 8);
    for (answer, total) in [("allow", 10 + 8), ("decline", 10 + 7)] {
        let mut table = crafting(stats, "Dagger", "specialty=yes").started();
        table.take(answer, "");
        table.take("prepare", "");
        assert_eq!(table.take("roll", "10").checks[0].total(), total);
    }
}

#[test]
fn seasoned_helps_with_potions_and_doubles_for_a_master() {
    let with = |(rank, recipe)| {
        bonus(&crafting(&format!("level=7, crafting={rank}, Seasoned"), recipe, ""))
    };
    let cases = [
        ("expert", "Dagger"),
        ("expert", "Healing Potion (Minor)"),
        ("master", "Healing Potion (Minor)"),
    ];
    assert_eq!(cases.map(with), [15, 15 + 1, 17 + 2]);
}

#[test]
fn assurance_ignores_every_bonus_but_proficiency() {
    // 10 + 3 misses DC 14, whatever Intelligence and a toolkit would add.
    let mut table = at_the_check(crafting("level=1, item bonus=2, Assurance", "Longsword", ""));
    assert!(!work(&table).attempt(&table.scene).is_assurance_better());
    let step = table.take("assurance", "");
    assert_eq!((step.checks.len(), step.ending.unwrap().label), (0, "Failure"));
}

#[test]
fn assurance_is_no_better_where_a_roll_cannot_fail() {
    // Against DC 19, level 11 and expert give a sure 25, but with +28 even a natural 1 succeeds.
    let stats =
        "level=11, crafting=expert, item bonus=5, status bonus=4, Magical Crafting, Assurance";
    let table = etching(stats, "Striking", "Longsword", &[]);
    assert!(table.plan().lines.iter().any(|line| line.starts_with("Rolling is better")));
}

#[test]
fn a_helper_adds_by_their_own_degree_for_as_long_as_they_stay() {
    let helped = |faces| {
        let mut table =
            etching(&format!("{EXPERT}, Communal Crafting"), "Striking", "Longsword", &[]);
        table.scene.assistants.push(crafter("level=5").scene.crafter);
        rolled(table, faces)
    };
    let daily = |table: &Table| work(table).daily(&table.scene).0;
    assert_eq!(
        ["6 1", "6 7", "6 8", "6 18"].map(|faces| daily(&helped(faces))),
        [100, 110, 170, 190]
    );
    let mut left = helped("6 8");
    left.scene.assistants.clear();
    assert_eq!(daily(&left), 100);
}

#[test]
fn only_a_trained_helper_can_join_and_only_from_the_start() {
    let joining = |table: &Table, stats| {
        let helper = crafter(stats).scene.crafter;
        table
            .procedure()
            .assistant_lacks(&table.scene, &table.state, &helper)
            .unwrap()
            .map(|it| it.len())
    };
    assert_eq!(joining(&crafting(EXPERT, "Dagger", "").started(), "level=1"), None);
    let mut table = crafting(&format!("{EXPERT}, Communal Crafting"), "Dagger", "").started();
    let helpers = ["level=1", "crafting=untrained", "crafting=untrained, helping rank=expert"];
    assert_eq!(helpers.map(|stats| joining(&table, stats)), [Some(0), Some(1), Some(0)]);
    table.take("prepare", "");
    assert_eq!(joining(&table, "level=1"), None);
}

#[test]
fn monster_crafting_rolls_survival_and_earns_by_the_monsters_level() {
    let stats = "level=7, crafting=untrained, survival=master, wisdom=2, Monster Crafting";
    let hide = || crafting(stats, "Full Plate", "monster level=10");
    assert_eq!(bonus(&hide()), 2 + 7 + 6);
    assert_eq!(["5", "15"].map(|face| work(&rolled(hide(), face)).rate), [600, 800]);
    assert!(refusal(&crafting(EXPERT, "Dagger", "monster level=10")).contains("Monster Crafting"));
}

#[test]
fn junk_tinker_makes_shoddy_items_or_saves_a_day() {
    let tinker = |recipe, options| crafting("level=1, Junk Tinker", recipe, options);
    // A breastplate is 8 gp.
    assert_eq!(tinker("Breastplate", "shoddy=yes").plan().coins, Coins::gold(1));
    let step = paid_for(tinker("Breastplate", "shoddy=yes"));
    assert_eq!(step.effects[0], Effect::Spend(Good::Coins(Coins::gold(1))));
    assert!(items(&step)[0].face.fields.flag("shoddy"));
    assert_eq!(work(&rolled(tinker("Breastplate", ""), "7")).owed(), Coins(400 - 20));
    assert!(refusal(&tinker("Half Plate", "shoddy=yes")).contains("level 0"));
}

#[test]
fn efficient_alchemy_doubles_only_alchemical_batches() {
    let batch = |recipe| crafting("level=4, Efficient Alchemy", recipe, "").plan().batch;
    assert_eq!(["Elixir of Life (Minor)", "Healing Potion (Minor)"].map(batch), [8, 4]);
}

#[test]
fn craft_anything_waives_all_but_feats_level_rank_and_costs() {
    let stats = "level=15, crafting=legendary, workshop=no, Craft Anything";
    let mut bolt = crafting(stats, "Disintegration Bolt", "");
    bolt.scene.crafter.stock.clear();
    assert_eq!(lacks(&bolt), ["Feat"]);
    assert_eq!(lacks(&crafting(stats, "Reflecting Shield", "")), ["Level", "Feat"]);
    let questions = |recipe| planned(&crafting(stats, recipe, "")).questions.len();
    assert_eq!(["Medusa's Scream", "Moonlit Chain"].map(questions), [0, 1]);
}

#[test]
fn the_odds_cover_a_crew_of_four_helpers() {
    let mut table = etching(&format!("{EXPERT}, Communal Crafting"), "Striking", "Longsword", &[]);
    let helper = |id| crate::rules::Crafter { id: Id(id), ..crafter("level=5").scene.crafter };
    table.scene.assistants.extend((1..=4).map(helper));
    let table = table.started();
    // At +13 against 19, any face from 6 succeeds.
    assert!((solver(&table).solve(1).unwrap().success().value - 0.75).abs() < 1e-12);
}
