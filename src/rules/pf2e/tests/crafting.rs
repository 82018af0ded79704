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
    assert_eq!(table.procedure().owed(&table.state), Some(Coins(30)));
    assert_eq!(status.facts[0].text, "Each day of work takes off 2 sp.");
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
}

fn plate_of_silver(chunks: i64) -> Table {
    crafter(EXPERT).crafting("Full Plate", &[(chunks, "Silver Chunk")], "")
}

#[test]
fn a_critical_failure_costs_a_tenth_even_of_materials_that_cannot_be_divided() {
    let silver = plate_of_silver(1).scene.terms.materials[0].id;
    let botch = |chunks, purse| {
        let mut table = at_the_check(plate_of_silver(chunks));
        table.scene.crafter.coins = Coins::gold(purse);
        let step = table.take("roll", "1");
        (returned(&step)[0].clone(), step.effects.get(2).cloned())
    };
    let paying = |gold| Some(Effect::Spend(Good::Coins(Coins::gold(gold))));
    assert_eq!(botch(2, 2), (Good::Material(silver, 2), paying(2)));
    assert_eq!(botch(2, 1), (Good::Material(silver, 1), None));
    assert_eq!(botch(10, 0), (Good::Material(silver, 9), None));
    assert_eq!(botch(13, 50), (Good::Material(silver, 12), paying(3)));
    assert_eq!(plate_of_silver(2).plan().risk.unwrap(), "2 gp, on a critical failure");
}

#[test]
fn materials_beyond_the_first_half_count_towards_the_second() {
    assert_eq!(work(&rolled(plate_of_silver(2), "10")).owed(), Coins::gold(10));
    assert_eq!(at_the_check(plate_of_silver(3)).take("roll", "10").ending.unwrap().label, "Made");
    assert!(plate_of_silver(4).plan().warnings[0].contains("10 gp more than the whole Price"));
    let tool = crafter(EXPERT).crafting("Full Plate", &[(1, "Repair Toolkit")], "");
    assert!(tool.plan().warnings.iter().any(|it| it.contains("pays for nothing")));
}

#[test]
fn a_plan_mentions_a_critical_success_only_where_it_saves_days() {
    let warnings = |stats| crafting(stats, "Longsword", "").plan().warnings;
    assert_eq!(warnings(EXPERT), ["After a success, pay 5 sp more or work it off in 1 day."]);
    assert!(warnings(NOVICE)[0].ends_with("3 days. A critical success cuts that to 2 days."));
}

#[test]
fn an_upgrade_keeps_a_name_that_a_gm_gave() {
    let stats = "level=7, crafting=expert, Magical Crafting";
    let mut table = crafting(stats, "Sturdy Shield (Lesser)", "upgrade=Bulwark");
    hold(&mut table, "Sturdy Shield (Minor)", &[]);
    table.scene.crafter.items[0].face.name = "Bulwark".to_owned();
    assert_eq!(items(&paid_for(table))[0].face.name, "Bulwark");
}

#[test]
fn a_sites_roll_reads_a_skill_as_its_proficiency_bonus() {
    let crafter = crafter("level=5, wisdom=2, survival=expert").scene.crafter;
    let check = |fields: Fields| {
        let site = crate::rules::gathering::SiteRule::of(&Pf2e, &fields).unwrap();
        site.outlook(&crafter).unwrap().0
    };
    assert_eq!(check(Fields::default()), "d20 +11 against 10");
    assert_eq!(check(Fields::default().with("roll", "d20 + crafting")), "d20 +7 against 10");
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
