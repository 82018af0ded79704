//! Any text is refused with its cause, or evaluates within the limits, and quickly.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::table;
use crate::dice::TableDice;
use crate::fields::Fields;
use crate::money::Coins;
use crate::rules::custom::Custom;
use crate::rules::custom::project::Project;
use crate::rules::srd::DAY;
use crate::rules::{Cost, Procedure, Ruleset, Scene};

const TEXTS: usize = 4_000;
const LIMIT: i64 = 1_000_000_000;
const ATOMS: &str = "0 1 2 0.5 7 999999999 0.00000000000001 999999999999999 price tier level tool goal progress strikes helpers dc total margin 1d4 20d100";
const SCRAPS: &str = "( ) [ ] , ; : + - * / = >= % . d d0 nat else mark pay strike pool min refund if rarity days 1,500 é 💥 − \" \\ 99999999999999999999999999999999999999999";
/// Each setting, where `_` stands for a value.
const SHAPES: [(&str, &str); 11] = [
    ("needs", "_ >= _, _"),
    ("cost", "_"),
    ("fee", "_"),
    ("step", "_ days"),
    ("goal", "_"),
    ("roll", "d20 + _, advantage if _"),
    ("roll", "pool(_)"),
    ("dc", "_"),
    ("bands", "nat 1: pay _, strike; _: _, mark Fine; else: _"),
    ("bands", "else: _"),
    ("strikes", "_, refund 50%"),
];

fn word(words: &'static str, chance: &mut StdRng) -> &'static str {
    words.split(' ').collect::<Vec<_>>().choose(chance).unwrap()
}

fn filled(shape: &str, depth: u32, chance: &mut StdRng) -> String {
    let nested = [
        "_ + _",
        "_ - _",
        "_ * _",
        "_ / _",
        "-(_)",
        "min(_, _)",
        "ceil(_)",
        "tier[1: _]",
        "margin[0: _, else: _]",
    ];
    let fill = |letter| match letter {
        '_' if depth > 0 && chance.random_bool(0.5) => {
            filled(nested.choose(chance).unwrap(), depth - 1, chance)
        }
        '_' => word(ATOMS, chance).to_owned(),
        other => other.to_string(),
    };
    shape.chars().map(fill).collect()
}

fn damaged(text: &str, chance: &mut StdRng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..chance.random_range(1..4) {
        let at = chance.random_range(0..=letters.len());
        let end = letters.len().min(at + chance.random_range(0..3));
        let times = *[1, 1, 1, 19, 150].choose(chance).unwrap();
        letters.splice(at..end, word(SCRAPS, chance).repeat(times).chars());
    }
    letters.into_iter().collect()
}

/// Plays a few steps, and says whether there was a plan. No listed step may be refused.
fn plays(scene: &Scene, chance: &mut StdRng) -> bool {
    let Ok(plan) = Project.plan(scene) else { return false };
    assert!((Coins::NONE..=Coins::gold(LIMIT)).contains(&plan.coins));
    assert!((1..=LIMIT).contains(&plan.state.agreed.goal));
    let mut state = plan.state;
    for _ in 0..3 {
        let action = Project.actions(scene, &state).remove(0);
        if !action.lacks.is_empty() {
            break;
        }
        assert!(
            matches!(action.cost, Cost::Downtime(time) if (0..=DAY.times(LIMIT).0).contains(&time.0))
        );
        let dice = &mut TableDice::new(chance, None);
        let next = Project.step(scene, &state, &action.id, &Fields::default(), dice).unwrap().state;
        assert!(next.progress >= 0 && next.progress - state.progress <= LIMIT);
        state = next;
    }
    true
}

#[test]
fn any_text_is_refused_with_its_cause_or_plays_within_the_limits() {
    let mut chance = StdRng::seed_from_u64(1);
    let mut scene = table("Chain Mail", "roll=d20, goal=50").scene;
    let (usual, started) = (scene.terms.house.clone(), Instant::now());
    let (mut refused, mut played) = (0, 0);
    for _ in 0..TEXTS {
        let (key, shape) = *SHAPES.choose(&mut chance).unwrap();
        let mut text = filled(shape, 4, &mut chance);
        if chance.random_bool(0.4) {
            text = damaged(&text, &mut chance);
        }
        println!("{key}={text}");
        scene.terms.house = usual.clone().with(key, text);
        match Custom.check_house(&scene.terms.house) {
            Ok(()) => played += usize::from(plays(&scene, &mut chance)),
            Err(why) => {
                assert!(
                    why.0.starts_with(&format!("{key}: ")) && why.0.ends_with(['.', '?']),
                    "{why}"
                );
                assert!(why.0.chars().count() < 300 && !why.0.contains("needs  "), "{why}");
                refused += 1;
            }
        }
    }
    assert!(refused > TEXTS / 10 && played > TEXTS / 10, "{refused} refused, {played} played");
    // A hundred times what it takes, so that only a parser that backtracks without limit fails.
    assert!(started.elapsed() < Duration::from_secs(60));
}

#[test]
fn the_deepest_unclosed_brackets_are_refused() {
    for opening in ["(", "min(", "tier[0: ", "-(1 + "] {
        for (depth, cause) in [(20, "stops too soon"), (21, "more than 20 deep")] {
            let house = Fields::default().with("needs", opening.repeat(depth));
            assert!(Custom.check_house(&house).unwrap_err().0.contains(cause), "{opening}");
        }
    }
}
