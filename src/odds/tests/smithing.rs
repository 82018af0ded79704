//! The worked figures of the smithing rules.

use super::*;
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
    let times = odds.median_and_ninetieth(Minutes::hours(8), unhurried());
    assert_eq!(times, Ok(Some((Minutes(5 * 160), Minutes(8 * 160)))));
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
