//! The worked probabilities and means of the five games.

use super::*;
use crate::catalogue::{EntryKind, Id};
use crate::item::{Item, Nature};
use crate::rules::Task;
use crate::time::Minutes;

const PLUS_FIVE: &str = "strength=3, proficiency=2";

#[test]
fn a_steel_breastplate_at_plus_five() {
    let odds = odds(&breastplate(PLUS_FIVE, "Steel"));
    assert_exact(odds.mean.unwrap().downtime / 160.0, 40.0 / 7.0);
    assert_exact(odds.chance_of("Made").value, 0.55);
    assert_exact(odds.chance_of("Slag").value, 0.45);
    assert_exact(odds.chance_of("Master Craft").value, 0.05);
    // Four successes at 70% come within 4 to 8 checks 24%, 53%, 74%, 87% and 94% of the time.
    let times = odds.spread(Minutes::hours(8), unhurried()).unwrap().unwrap();
    assert_eq!((times.median, times.ninetieth), (Minutes(5 * 160), Minutes(8 * 160)));
}

#[test]
fn five_further_successes_bring_adamantine_from_5_to_30_percent() {
    let table = breastplate(PLUS_FIVE, "Adamantine");
    let mut solver = solver(&table);
    assert_exact(solver.solve(0).unwrap().success().value, 0.05);
    assert_eq!(solver.strategies()[5].0, "5 further successes");
    let patient = solver.solve(5).unwrap();
    assert_exact(patient.success().value, 0.30);
    assert_exact(patient.mean.unwrap().downtime / 160.0, 9.0 / 0.2);
    assert!(solver.solve(solver.strategies().len() - 1).unwrap().success().is_certain);
}

#[test]
fn a_long_homebrew_design_is_solved_whole_under_house_rules() {
    let mut table = breastplate(PLUS_FIVE, "Steel");
    table.scene.terms.subject.fields.set("work checks", 700);
    table.scene.terms.house.set("work check time", Minutes(60));
    let odds = odds(&table);
    assert_eq!((odds.cut, odds.state_count()), (None, 701));
    assert_exact(odds.mean.unwrap().downtime / (1_000.0 * 60.0), 1.0);
}

#[test]
fn glow_holds_on_a_9_with_casting_three() {
    let caster = table("soulcraft", "casting=3, Smith's Tools");
    let mut table = caster.crafting("Longsword", &[(2, "Steel")], "");
    let terms = &mut table.scene.terms;
    let sword = Item::new(Nature::of(&terms.subject), std::mem::take(&mut terms.materials));
    table.scene.item = Some(Item { id: Id(1), owner: Some(table.scene.crafter.id), ..sword });
    table.scene.terms.task = Task::Enchant;
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Glow");
    assert_exact(odds(&table.started()).chance_of("Enchanted").value, 12.0 / 20.0);
}

/// The chance of each place that the first step can lead, from the lowest throw up.
fn first_step(table: &Table) -> Vec<f64> {
    let mut game = table.procedure().explore(&table.scene, &table.state).unwrap();
    game.moves(0, 0, unhurried()).unwrap().iter().map(|one| one.chance).collect()
}

#[test]
fn a_work_check_on_a_steel_breastplate_succeeds_seven_times_in_ten() {
    assert_exact(first_step(&breastplate(PLUS_FIVE, "Steel"))[1], 0.7);
}

#[test]
fn a_soulcraft_longsword_at_plus_five() {
    let smith = table("soulcraft", "trait=2, sb=2, Smith's Tools");
    let odds = odds(&smith.crafting("Longsword", &[(2, "Steel")], "").started());
    assert_exact(odds.mean.unwrap().downtime / 240.0, 2205.0 / 1024.0);
    assert!(odds.success().is_certain);
}

#[test]
fn a_challenge_at_plus_seven_against_fifteen() {
    let longsword = |workspace: i64| {
        let stats = format!("level=5, intellect=3, ranks=4, Smithing, workspace={workspace}");
        odds(&table("challenge", &stats).crafting("Longsword", &[], "").started())
    };
    let plain = longsword(0);
    assert_exact(plain.chance_of("Challenge won").value, 394_397.0 / 529_340.0);
    assert_exact(plain.chance_of("Won critically").value, 106_374_481.0 / 880_027_750.0);
    assert_exact(longsword(1).chance_of("Challenge won").value, 175_732_173.0 / 211_736_000.0);
    // Its 16 hours are cut by a critical 12% of the time, and overrun 25% of the time.
    let times = plain.spread(Minutes::hours(8), unhurried()).unwrap();
    assert_eq!(times.unwrap().median, Minutes::hours(16));
}

#[test]
fn a_solars_roll_on_an_orichalcum_daiklave() {
    let solar = table("artifact", "craft=3, exalt=Solar, scale=1, resources=3");
    let chances = first_step(&solar.crafting("Daiklave", &[], "").started());
    let below_tie_success_style = [5.0 / 27.0, 16.0 / 81.0, 35.0 / 81.0, 5.0 / 27.0];
    assert_eq!(chances.len(), 4);
    for (found, expected) in chances.into_iter().zip(below_tie_success_style) {
        assert_exact(found, expected);
    }
}

#[test]
fn a_runed_blade_with_metal_six() {
    let table = table("rise", "metal=6").crafting("Runed Blade", &[], "").started();
    let odds = odds(&table);
    assert_exact(odds.mean_steps.unwrap(), 747_345.0 / 131_072.0);
    // With 8 hours left, a check that doubles (3 in 10) spends only 4 of them.
    assert!(odds.mean.unwrap().downtime < odds.mean_steps.unwrap() * 480.0);
}
