//! The odds against seeded play, and against every starter recipe.

use super::*;
use crate::dice::TableDice;
use crate::fields::Fields;
use crate::rules::testing::some_recipes;
use crate::rules::{Cost, Ending, RULESETS, Role};
use crate::time::Minutes;

const GAMES: usize = 1_500;
/// A seeded sample is allowed this many standard errors.
const SIGMAS: f64 = 4.0;

/// Plays to the end with real dice. Of what is open and lacks nothing, it takes the first of
/// `preferred`, or the default, or the first choice, or else a GM's first answer that needs no form.
fn play(table: &mut Table, preferred: &[&str]) -> (Ending, Minutes) {
    let (procedure, mut state, mut spent) = (table.procedure(), table.state.clone(), 0);
    loop {
        let actions = procedure.actions(&table.scene, &state).unwrap();
        let wanted = |id: &&str| actions.iter().find(|one| one.id == *id && one.lacks.is_empty());
        let with_role = |role| actions.iter().find(|action| action.role == role);
        let action = (preferred.iter().find_map(wanted))
            .or_else(|| with_role(Role::Default))
            .or_else(|| with_role(Role::Choice))
            .or_else(|| {
                actions
                    .iter()
                    .find(|one| matches!(one.role, Role::Ruling(_)) && one.form.is_empty())
            })
            .unwrap();
        let mut dice = TableDice::new(&mut table.chance, None);
        let step = procedure.step(&table.scene, &state, &action.id, &Fields::default(), &mut dice);
        let step = step.unwrap();
        if let Cost::Downtime(cost) = action.cost {
            spent += cost.0 - step.unspent.0;
        }
        match step.ending {
            Some(ending) => return (ending, Minutes(spent)),
            None => state = step.state,
        }
    }
}

fn assert_agrees(mut table: Table, strategy: usize, preferred: &[&str]) {
    let odds = solver(&table).solve(strategy).unwrap();
    let games: Vec<_> = (0..GAMES).map(|_| play(&mut table, preferred)).collect();
    let count = GAMES as f64;
    let share = |counts: &dyn Fn(&(Ending, Minutes)) -> bool| {
        games.iter().filter(|game| counts(game)).count() as f64 / count
    };
    let margin = |chance: f64| SIGMAS * (chance * (1.0 - chance) / count).abs().sqrt() + 1e-9;

    assert!(games.iter().all(|(played, _)| odds.chance(|ending| ending == played).is_possible));
    for (ending, chance) in &odds.endings {
        let seen = share(&|(played, _)| played == ending);
        assert!((seen - chance).abs() <= margin(*chance), "{ending:?}: {seen}, not {chance}");
    }

    let expected = odds.mean.unwrap().downtime;
    let errors = || games.iter().map(|(_, spent)| spent.0 as f64 - expected);
    let deviation = (errors().map(|error| error * error).sum::<f64>() / count).sqrt();
    assert!((errors().sum::<f64>() / count).abs() <= SIGMAS * deviation / count.sqrt());

    let workday = table.rules.book().workday();
    let spread = odds.spread(workday, unhurried()).unwrap().unwrap();
    for (time, chance) in [(spread.median, 0.5), (spread.ninetieth, 0.9)] {
        assert!(share(&|(_, spent)| *spent <= time) >= chance - margin(chance));
        assert!(share(&|(_, spent)| *spent < time) <= chance + margin(chance));
    }
}

#[test]
fn smithing_plays_as_its_odds_say() {
    assert_agrees(breastplate("strength=7", "Steel"), 0, &["finish"]);
}

#[test]
fn soulcraft_plays_as_its_odds_say() {
    let smith = table("soulcraft", "trait=0, sb=1, Smith's Tools");
    assert_agrees(smith.crafting("Longsword", &[(2, "Steel")], "").started(), 0, &[]);
}

#[test]
fn challenge_plays_as_its_odds_say() {
    let smith = table("challenge", "level=5, intellect=3, ranks=4, Smithing");
    assert_agrees(smith.crafting("Longsword", &[], "style=masterwork").started(), 0, &[]);
}

#[test]
fn artifact_plays_as_its_odds_say_refusing_costs_or_taking_them() {
    let solar = || table("artifact", "craft=3, exalt=Solar, scale=1, resources=3");
    assert_agrees(solar().crafting("Daiklave", &[], "").started(), 0, &["fail", "slow"]);
    assert_agrees(solar().crafting("Daiklave", &[], "").started(), 1, &["cost", "slow"]);
}

#[test]
fn rise_plays_as_its_odds_say() {
    assert_agrees(table("rise", "metal=6").crafting("Runed Blade", &[], "").started(), 0, &[]);
}

#[test]
fn starter_recipes_have_whole_odds_in_a_short_answer() {
    for rules in RULESETS {
        let book = rules.book();
        for recipe in some_recipes(&book.starters) {
            let mut table = Table::new(*rules, &book.example_stats).crafting(&recipe.name, &[], "");
            table.state = table.plan().state;
            let odds = odds(&table);
            let total = odds.chance(|_| true).value + odds.never.unwrap_or_default();
            assert!((total - 1.0).abs() < 1e-12, "{}: {total}", recipe.name);
            let lines = question("", table).answer_by(unhurried());
            assert!((2..=25).contains(&lines.len()), "{}: {lines:#?}", recipe.name);
        }
    }
}
