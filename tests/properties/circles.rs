//! At the default settings, no circle of buying, crafting, salvaging and selling makes money.
//!
//! Goods count at the shop's price, which is the most that any of them can be turned into. If that
//! sum never rises, no order of moves can raise the purse above where it began.

use forgehand::catalogue::{EntryKind, Id};
use forgehand::fields::Fields;
use forgehand::service::{Clock, PlayerRequest, Ref, Suggest};
use forgehand::typed::quoted;
use rand::seq::IteratorRandom;

use super::books::Books;
use super::cast::{PLAYERS, Who};
use super::moves::Chooser;
use super::seeds::{Coverage, in_every_ruleset, play_each};
use super::setup::{grant, own, starters};
use super::table::{Move, Table};

const CIRCLES: usize = 8;
const PRESSES: usize = 25;
/// Among the first recipes, which a new character can make.
const PLAINEST: usize = 12;

in_every_ruleset!(make_no_money);

fn make_no_money(ruleset: &str) {
    play_each(1, |seed, coverage| {
        let (mut table, mut chooser) =
            (Table::new(ruleset, seed * 4, Clock::Free), Chooser::new(ruleset, seed));
        table.must(Who::Gm, grant(PLAYERS[0].1, "50000 gp"));
        table.reread();
        for _ in 0..CIRCLES {
            let before = wealth(&table.books);
            let recipe = starters(table.book, EntryKind::Recipe)
                .take(PLAINEST)
                .choose(&mut chooser.chance)
                .unwrap();
            make(&mut table, &recipe.name);
            part_with_every_item(&mut table, &mut chooser, coverage);
            let after = wealth(&table.books);
            assert!(after <= before, "{} turned {before} cp into {after}", recipe.name);
        }
        let before = wealth(&table.books);
        for what in table.suggest(Who::Ann, Suggest::Materials, None, "") {
            table.command(
                Who::Ann,
                own(PlayerRequest::Sell { what: format!("all {}", quoted(&what.value)) }),
            );
            press_on(&mut table, 1);
            assert!(wealth(&table.books) <= before, "{} sold above its price", what.value);
        }
    });
}

fn make(table: &mut Table, recipe: &str) {
    let order =
        forgehand::service::Order { subject: Some(recipe.to_owned().into()), ..Default::default() };
    table.command(Who::Ann, own(PlayerRequest::Plan(order)));
    press_on(table, PRESSES);
    for project in table.books.clone().open_projects() {
        table.command(
            Who::Ann,
            own(PlayerRequest::Abandon { project: Id(project.id()), step: project.int("step") }),
        );
    }
}

/// Takes the usual next step, which buys what is missing, starts and works.
fn press_on(table: &mut Table, times: usize) {
    for _ in 0..times {
        let shown = table.drawn.last().into_iter().flatten();
        let mut usual =
            shown.filter(|it| it.is_main && it.form.is_none() && it.drawn_for.is_some());
        let Some(place) = usual.next().map(|it| it.place.clone()) else { return };
        let items = table.books.items_in_play().count();
        table.play(&Move::Press(Who::Ann, place, None));
        if table.books.items_in_play().count() != items {
            return;
        }
    }
}

fn part_with_every_item(table: &mut Table, chooser: &mut Chooser, coverage: &mut Coverage) {
    for item in table.books.clone().items_in_play() {
        let is_sold = chooser.percent(50);
        let asked = table.command(
            Who::Ann,
            own(match is_sold {
                true => PlayerRequest::Sell { what: format!("item {}", quoted(item.text("name"))) },
                false => PlayerRequest::Salvage { item: Ref::Row(Id(item.id())), confirmed: false },
            }),
        );
        let is_gone = asked.changed() || table.press(Who::Ann, "Confirm").changed();
        coverage.count("a made item sold", is_gone && is_sold);
        coverage.count("a made item salvaged", is_gone && !is_sold);
    }
}

/// In copper.
fn wealth(books: &Books) -> i64 {
    let totals = books.totals();
    let materials = books.catalogue.iter().filter_map(|entry| {
        let count = totals.get(&format!("material:{}", entry.id()))?;
        Some(count * serde_json::from_str::<Fields>(entry.text("fields")).unwrap().coins("price").0)
    });
    totals["coins"] + materials.sum::<i64>()
}
