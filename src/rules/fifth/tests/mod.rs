//! Each numbered rule and worked example of the 5e ruleset.

mod magic;
mod nonmagical;
mod worked;

use super::Fifth;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::rules::srd::DAY;
use crate::rules::srd::testing::made;
use crate::rules::testing::Table;
use crate::rules::{Cost, Effect, Step, StoredState};

const MAKER: &str = "Smith's Tools, Woodcarver's Tools, Herbalism Kit, Arcana, prepared=Fireball, Identify, Revivify, Fire Bolt";

fn table(recipe: &str) -> Table {
    table_for(MAKER, recipe)
}

fn table_for(stats: &str, recipe: &str) -> Table {
    Table::new(&Fifth, stats).crafting(recipe, &[], "")
}

struct Finished {
    /// With any wages and consumed components.
    cost: Coins,
    /// For each worker.
    days: f64,
    item: Item,
    last: Step<StoredState>,
}

fn finished(table: Table) -> Finished {
    work_out(table.started())
}

/// Finds any magic materials at once, and works to the end.
fn work_out(mut table: Table) -> Finished {
    if table.actions()[0].id == "look" {
        table.take("look", "1");
    }
    let promised = table.procedure().stretch(&table.shown(), &table.state).unwrap().unwrap();
    let (mut cost, mut minutes) = (table.scene.terms.coins, 0);
    loop {
        let Cost::Downtime(time) = table.action("work").cost else { panic!("work takes downtime") };
        let last = table.take("work", "");
        assert!(last.checks.is_empty() && time <= DAY);
        minutes += time.0;
        for effect in &last.effects {
            cost = cost.plus(match effect {
                Effect::Spend(Good::Coins(wages)) => *wages,
                Effect::Consume(name, 1) => {
                    table.starter(crate::catalogue::EntryKind::Material, name).price()
                }
                _ => Coins::NONE,
            });
        }
        if last.ending.is_some() {
            assert_eq!((promised.downtime.0, promised.finishes), (minutes, true));
            let (item, _) = made(&last).remove(0);
            return Finished { cost, days: minutes as f64 / DAY.0 as f64, item, last };
        }
    }
}
