//! The check, the requirements, the two halves of the Price, and upgrades.

use super::*;
use crate::rules::pf2e::degree::Degree;
use crate::rules::pf2e::rank::Rank;
use crate::rules::pf2e::tables;
use crate::rules::{Onlooker, Role};

#[test]
fn a_natural_die_moves_the_degree_by_one() {
    use Degree::*;
    let on = |face| [-10, -9, -1, 0, 9, 10].map(|margin| Degree::of_roll(face, margin));
    assert_eq!(on(5), [CriticalFailure, Failure, Failure, Success, Success, CriticalSuccess]);
    assert_eq!(
        on(20),
        [Failure, Success, Success, CriticalSuccess, CriticalSuccess, CriticalSuccess]
    );
    assert_eq!(
        on(1),
        [CriticalFailure, CriticalFailure, CriticalFailure, Failure, Failure, Success]
    );
}

#[test]
fn proficiency_is_level_and_rank_or_else_nothing() {
    let ranks = ["untrained", "trained", "expert", "master", "legendary"];
    let with = |rank| bonus(&crafting(&format!("level=15, crafting={rank}"), "Dagger", ""));
    assert_eq!(ranks.map(with), [4, 21, 23, 25, 27]);
}

#[test]
fn only_the_best_bonus_of_each_type_counts() {
    let mut table = crafting(NOVICE, "Dagger", "");
    stock(&mut table, "Alchemist's Lab (Expanded)");
    assert_eq!(bonus(&table), 7);
    hold(&mut table, "Artisan's Toolkit (Sterling)", &[]);
    assert_eq!(bonus(&table), 8);

    let stats = "level=1, item bonus=2, circumstance bonus=2, status bonus=1, Alchemical Crafting, Seasoned";
    let mut table = crafting(stats, "Elixir of Life (Minor)", "");
    stock(&mut table, "Alchemist's Lab (Expanded)");
    assert_eq!(bonus(&table), 7 + 2 + 2 + 1);
}

#[test]
fn every_unmet_requirement_is_listed() {
    let mut table = crafting("level=8, crafting=expert, workshop=no", "Force Shield", "");
    table.scene.crafter.stock.clear();
    assert_eq!(
        lacks(&table),
        ["Level", "Crafting", "Feat", "Formula", "Artisan's Toolkit", "Workshop"]
    );
    assert_eq!(lacks(&crafting("crafting=untrained", "Dagger", "")), ["Crafting"]);
    assert_eq!(
        [8, 9, 16, 17].map(Rank::for_level),
        [Rank::Trained, Rank::Master, Rank::Master, Rank::Legendary]
    );

    let mut elixir = crafting(NOVICE, "Elixir of Life (Minor)", "");
    elixir.scene.crafter.stock.retain(|tool| tool.name != "Alchemist's Lab");
    assert_eq!(lacks(&elixir), ["Alchemist's Lab"]);
}

#[test]
fn a_scroll_needs_a_spell_that_can_be_supplied_and_keeps_it() {
    let scroll =
        |options| crafting(&format!("spells=Heal, {EXPERT}"), "Scroll of 1st-rank Spell", options);
    assert_eq!([lacks(&scroll("")), lacks(&scroll("spell=Fear"))], [["Spell"], ["Spell"]]);
    assert_eq!(items(&paid_for(scroll("spell=Heal")))[0].face.fields.text("spell"), "Heal");
    assert_eq!(lacks(&crafting(EXPERT, "Slumber Arrow", "")), ["Spell"]);
}

#[test]
fn a_gm_who_denies_a_precious_material_ends_the_project_with_a_refund() {
    let stats = "level=7, crafting=expert, Magical Crafting";
    let mut table = crafting(stats, "Moonlit Chain", "").started();
    assert!(table.actions().iter().all(|action| matches!(&action.role, Role::Ruling(question) if question.contains("33 gp of silver"))));
    let step = table.take("decline", "");
    assert_eq!(returned(&step), [Good::Coins(Coins::gold(180))]);
    assert!(table.actions().iter().all(|action| !matches!(action.role, Role::Ruling(_))));
}

#[test]
fn a_formula_saves_a_day() {
    let days = |table: Table| table.started().action("prepare").cost;
    assert_eq!(days(crafting(NOVICE, "Longsword", "")), Cost::Downtime(DAY));
    let mut elixir = crafting(NOVICE, "Elixir of Life (Minor)", "");
    assert_eq!(planned(&elixir).job.days, 2);
    elixir.scene.crafter.taught.insert(elixir.scene.terms.subject.id);
    assert_eq!(days(elixir), Cost::Downtime(DAY));

    let mut bookless = crafting(NOVICE, "Longsword", "");
    bookless.scene.crafter.stock.retain(|tool| tool.name != "Basic Crafter's Book");
    assert_eq!(days(bookless), Cost::Downtime(DAY.times(2)));
}

#[test]
fn the_dc_follows_the_items_level_and_rarity() {
    let dc = |(level, rarity): (i64, &str)| {
        let mut table = crafting(EXPERT, "Dagger", "");
        table.scene.terms.subject.fields.set("level", level);
        table.scene.terms.subject.fields.set("rarity", rarity);
        planned(&table).job.dc
    };
    let items = [(0, "common"), (3, "uncommon"), (12, "rare"), (25, "unique")];
    assert_eq!(items.map(dc), [14, 18 + 2, 30 + 5, 50 + 10]);
}

#[test]
fn a_gm_can_adjust_the_dc_once_or_for_every_item_made_before() {
    let mut table = at_the_check(crafting(NOVICE, "Longsword", ""));
    table.scene.terms.house.set("repeat adjustment", -2);
    table.try_take("adjust", "", "adjustment=5").unwrap();
    assert_eq!(table.take("roll", "12").checks[0].target, 19);
    table.take("pay", "");
    assert_eq!(at_the_check(table).take("roll", "12").checks[0].target, 12);
}

#[test]
fn the_rate_is_fixed_at_the_roll_and_the_status_says_what_is_owed() {
    let mut table = rolled(crafting(NOVICE, "Longsword", ""), "7");
    table.scene.crafter.stats.set("level", 20);
    table.take("work", "");
    let status = table.procedure().status(&table.scene, &table.state).unwrap();
    assert_eq!(status.facts[0].text, "Owed today: 3 sp.");
    assert_eq!((status.bars[0].done, status.bars[0].goal), (1, 3));
    table.scene.crafter.coins = Coins(29);
    assert_eq!(table.action("pay").lacks.len(), 1);
}

#[test]
fn a_critical_success_at_level_twenty_has_a_row_of_its_own() {
    let at = |degree| tables::income(20, Rank::Legendary, degree);
    assert_eq!([Degree::Success, Degree::CriticalSuccess].map(at), [200, 300].map(Coins::gold));
}

#[test]
fn named_materials_count_towards_the_first_half_and_coins_are_ruined_first() {
    let plate = |chunks| crafter(EXPERT).crafting("Full Plate", &[(chunks, "Silver Chunk")], "");
    let silver = plate(1).scene.terms.materials[0].id;
    // Full plate is 30 gp at DC 16, and a chunk of silver is 10 gp.
    assert_eq!(plate(1).plan().coins, Coins::gold(5));
    let botch = |table| returned(&at_the_check(table).take("roll", "1"));
    assert_eq!(botch(plate(1)), [Good::Material(silver, 1), Good::Coins(Coins(500 - 150))]);
    assert_eq!(botch(plate(2)), [Good::Material(silver, 1), Good::Coins(Coins::NONE)]);
    assert_eq!(plate(2).plan().risk.unwrap(), "1 Silver Chunk, on a critical failure");
}

#[test]
fn only_consumables_come_in_batches_and_mundane_ammunition_in_its_bundle() {
    let batch = |recipe| crafting(EXPERT, recipe, "").plan().batch;
    assert_eq!(
        ["Longsword", "Arrows", "Shining Ammunition", "Healing Potion (Minor)"].map(batch),
        [1, 1, 4, 4]
    );
    let step = paid_for(crafting(EXPERT, "Arrows", ""));
    let phrases = Pf2e.describe(items(&step)[0], Onlooker::Anyone, &Fields::default());
    assert!(phrases.contains(&"Bundle of 10".to_owned()));
}

#[test]
fn an_upgrade_costs_the_difference_and_keeps_the_runes() {
    let stats = "level=7, crafting=expert, Magical Crafting";
    let upgrade = || {
        let mut table = crafting(stats, "Sturdy Shield (Lesser)", "upgrade=Sturdy");
        hold(&mut table, "Sturdy Shield (Minor)", &["Reinforcing Rune (Minor)"]);
        table
    };
    assert_eq!(
        (upgrade().plan().coins, planned(&upgrade()).job.dc),
        (Coins::gold((360 - 100) / 2), 23)
    );
    let step = paid_for(upgrade());
    let [shield] = items(&step)[..] else { panic!("{step:?}") };
    assert_eq!(
        (&*shield.face.name, shield.face.value),
        ("Sturdy Shield (Lesser)", Coins::gold(360 + 75))
    );
    assert_eq!(shield.enchantments.len(), 1);

    let mut sold = rolled(upgrade(), "19");
    sold.scene.crafter.items.clear();
    assert!(sold.actions().iter().all(|action| !action.lacks.is_empty()));
}

#[test]
fn unlike_kinds_and_consumables_do_not_upgrade() {
    for (new, old) in [
        ("Aeon Stone (Preserving)", "Aeon Stone (Consumed)"),
        ("Healing Potion (Lesser)", "Healing Potion (Minor)"),
    ] {
        let mut table = crafting(EXPERT, new, &format!("upgrade={old}"));
        hold(&mut table, old, &[]);
        assert!(refusal(&table).contains("weaker version"), "{new}");
    }
}

#[test]
fn raw_materials_sell_in_full_and_tools_do_not() {
    let in_full = |name| Pf2e.sells_in_full(&crafter(NOVICE).starter(EntryKind::Material, name));
    assert_eq!(["Silver Ingot", "Repair Toolkit"].map(in_full), [true, false]);
}

#[test]
fn the_odds_give_all_four_degrees_and_weigh_assurance() {
    let table = etching(&format!("{EXPERT}, Assurance"), "Striking", "Longsword", &[]).started();
    let mut solver = solver(&table);
    // At +13 against 19: a 1, then 2 to 5, 6 to 15, and 16 to 20.
    let odds = solver.solve(0).unwrap();
    let degrees = ["Critical failure", "Failure", "Success", "Critical success"];
    assert_eq!(
        degrees.map(|name| (odds.chance_of(name).value * 20.0).round()),
        [1.0, 4.0, 10.0, 5.0]
    );

    let mean_days = |odds: crate::odds::Odds| odds.mean.unwrap().downtime / DAY.0 as f64;
    assert!((mean_days(solver.solve(1).unwrap()) - (2.0 + 0.5 * 33.0 + 0.25 * 17.0)).abs() < 1e-9);
    assert_eq!(solver.strategies()[3].0, "Assurance (better), then work");
    assert!(solver.solve(3).unwrap().success().is_certain);
    assert!((mean_days(solver.solve(3).unwrap()) - 35.0).abs() < 1e-9);
}
