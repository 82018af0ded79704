//! The custom ruleset's grammar, steps and presets.

mod formulas;
mod fuzz;
mod presets;
mod steps;

use super::Custom;
use crate::good::Good;
use crate::money::Coins;
use crate::rules::srd::DAY;
use crate::rules::testing::Table;
use crate::rules::{Cost, Effect, Step, StoredState};

/// `tool` is +5, and `proficiency` 2.
const MAKER: &str =
    "Smith's Tools, Woodcarver's Tools, Tinker's Tools, Herbalism Kit, str=3, dex=3, int=3";

fn table(recipe: &str, settings: &str) -> Table {
    Table::new(&Custom, MAKER).crafting(recipe, &[], "").house(settings)
}

struct Played {
    /// After each step.
    progress: Vec<i64>,
    paid: Coins,
    returned: Coins,
    days: f64,
    last: Step<StoredState>,
}

/// Takes a step for each of `throws`, which is faces, `safe` or nothing.
fn played(table: Table, throws: &[&str]) -> Played {
    let mut table = table.started();
    let (mut progress, mut minutes, mut last) = (Vec::new(), 0, None::<Step<_>>);
    let (mut paid, mut returned) = (table.scene.terms.coins, Coins::NONE);
    for throw in throws {
        assert!(last.is_none_or(|step| step.ending.is_none()), "it ended early");
        let (action, faces) = if *throw == "safe" { ("safe", "") } else { ("work", *throw) };
        let Cost::Downtime(time) = table.action(action).cost else {
            panic!("a step takes downtime")
        };
        let step = table.take(action, faces);
        minutes += time.0;
        progress.push(table.state["progress"].as_i64().unwrap());
        for effect in &step.effects {
            match effect {
                Effect::Spend(Good::Coins(coins)) => paid = paid.plus(*coins),
                Effect::Return(Good::Coins(coins)) => returned = returned.plus(*coins),
                _ => {}
            }
        }
        last = Some(step);
    }
    Played { progress, paid, returned, days: minutes as f64 / DAY.0 as f64, last: last.unwrap() }
}

impl Played {
    fn ending(&self) -> &str {
        self.last.ending.as_ref().map_or("", |ending| ending.label)
    }
}
