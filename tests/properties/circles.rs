//! At the default settings, no circle of buying, crafting, salvaging and selling makes money.
//!
//! Goods count at the shop's price, which is the most that any of them can be turned into. If that
//! sum never rises, no order of moves can raise the purse above where it began.

use forgehand::catalogue::{EntryKind, Id};
use forgehand::fields::Fields;
use forgehand::service::{Clock, Order, PlayerRequest, Ref, Suggest};
use forgehand::typed::quoted;
use rand::seq::IteratorRandom;

use super::books::Books;
use super::cast::{PLAYERS, Who};
use super::moves::Chooser;
use super::seeds::{Coverage, in_every_ruleset, play_each};
use super::setup::{give, grant, own, starters};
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
            make(&mut table, order_of(&recipe.name));
            part_with_every_item(&mut table, Who::Ann, &mut chooser, coverage);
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

/// Every starter is forged, and disguised as the dearest of its kind. A friend who is fooled parts with it.
#[test]
fn fakes_make_no_money() {
    play_each(1, |seed, coverage| {
        let (mut table, mut chooser) =
            (Table::new("rise", seed * 4, Clock::Free), Chooser::new("rise", seed));
        let [(_, forger), (friend, friends_name), ..] = PLAYERS;
        table.must(Who::Gm, grant(forger, "50000 gp, recipe Potion of Mist"));
        let stats = Some("metal=20, intelligence=20".to_owned());
        table.must(Who::Ann, own(PlayerRequest::EditCharacter { name: None, stats }));
        table.reread();
        let recipes = Vec::from_iter(starters(table.book, EntryKind::Recipe));
        for recipe in &recipes {
            let alike = recipes.iter().filter(|it| it.category() == recipe.category());
            let dearest = alike.max_by_key(|it| it.price()).unwrap();
            let disguise = format!("style=disguised, imitates={}", quoted(&dearest.name));
            for options in ["style=forgery".to_owned(), disguise] {
                let before = wealth(&table.books);
                make(
                    &mut table,
                    Order { options: Some(options.clone()), ..order_of(&recipe.name) },
                );
                for item in table.books.clone().items_in_play() {
                    let what = format!("item {}", quoted(item.text("name")));
                    assert!(table.command(Who::Ann, give(friends_name, &what)).changed());
                }
                part_with_every_item(&mut table, friend, &mut chooser, coverage);
                let after = wealth(&table.books);
                assert!(after <= before, "{}, {options}: {before} cp became {after}", recipe.name);
            }
        }
    });
}

fn order_of(recipe: &str) -> Order {
    Order { subject: Some(recipe.to_owned().into()), ..Order::default() }
}

fn make(table: &mut Table, order: Order) {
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

fn part_with_every_item(
    table: &mut Table,
    who: Who,
    chooser: &mut Chooser,
    coverage: &mut Coverage,
) {
    for item in table.books.clone().items_in_play() {
        let is_sold = chooser.percent(50);
        let asked = table.command(
            who,
            own(match is_sold {
                true => PlayerRequest::Sell { what: format!("item {}", quoted(item.text("name"))) },
                false => PlayerRequest::Salvage { item: Ref::Row(Id(item.id())), confirmed: false },
            }),
        );
        let is_gone = asked.changed() || table.press(who, "Confirm").changed();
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
