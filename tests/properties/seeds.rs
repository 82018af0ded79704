//! Which games are played, and proof that they reached what they are meant to test.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use forgehand::service::Clock;

/// Seeds take these in turn, so a suite needs this many seeds to play on every clock.
pub const CLOCKS: [Clock; 3] = [Clock::Free, Clock::Realtime, Clock::Manual];
/// How many more games may be played to reach something that the first ones missed.
const SPARE_SEEDS: u64 = 12;

#[derive(Debug, Default)]
pub struct Coverage {
    required: BTreeMap<&'static str, usize>,
    rarer: BTreeMap<&'static str, usize>,
}

impl Coverage {
    pub fn count(&mut self, what: &'static str, happened: bool) {
        *self.required.entry(what).or_default() += usize::from(happened);
    }

    /// For what only a long run is sure to reach.
    pub fn note(&mut self, what: &'static str, happened: bool) {
        *self.rarer.entry(what).or_default() += usize::from(happened);
    }

    fn missed(&self) -> Vec<&'static str> {
        self.required.iter().filter(|(_, count)| **count == 0).map(|(what, _)| *what).collect()
    }
}

pub fn clock_for(seed: u64) -> Clock {
    CLOCKS[seed as usize % CLOCKS.len()]
}

/// `FORGEHAND_SEEDS` is a count, or a range such as `17..18`.
fn asked_for() -> Option<Range<u64>> {
    let text = std::env::var("FORGEHAND_SEEDS").ok()?;
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("FORGEHAND_SEEDS is like 200 or 17..18");
    Some(number(first)..number(end))
}

/// Plays each seed, and fails unless everything that `game` counts has happened.
pub fn play_each(usual: u64, game: impl Fn(u64, &mut Coverage)) {
    let seeds = asked_for().unwrap_or(0..usual);
    let (mut coverage, mut failed) = (Coverage::default(), Vec::new());
    for seed in seeds.start..seeds.end + SPARE_SEEDS {
        if seed >= seeds.end && (coverage.missed().is_empty() || !failed.is_empty()) {
            break;
        }
        if catch_unwind(AssertUnwindSafe(|| game(seed, &mut coverage))).is_err() {
            println!("Replay this with FORGEHAND_SEEDS={seed}..{}\n", seed + 1);
            failed.push(seed);
        }
    }
    println!("{coverage:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(coverage.missed().is_empty(), "play never reached {:?}", coverage.missed());
}

/// One test for each ruleset, so that they run side by side.
macro_rules! in_every_ruleset {
    ($check:ident) => {
        forgehand::with_rulesets!(in_every_ruleset, $check);
    };
    ($check:ident, $($module:ident::$rules:ident)+) => {
        mod $check {
            const MODULES: &[&str] = &[$(stringify!($module)),+];
            $(#[test]
            fn $module() {
                let at = MODULES.iter().position(|it| *it == stringify!($module)).unwrap();
                super::$check(&forgehand::rules::RULESETS[at].book().name);
            })+
        }
    };
}
pub(super) use in_every_ruleset;
