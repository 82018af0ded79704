//! Walks that start at `/forge` and press whatever is offered.

use forgehand::limits::PRIVATE_CARDS_PER_MEMBER;
use forgehand::rules::Book;
use forgehand::service::{Clock, GmRequest, PlayerRequest, Request, Tone};

use super::audit;
use super::books::rows;
use super::cast::{PLAYERS, Who};
use super::laws::Laws;
use super::moves::Chooser;
use super::seeds::{Coverage, clock_for, in_every_ruleset, play_each};
use super::setup::{own, plain_recipe};
use super::table::{Move, Table, Turn, bare, line_in_words};

const USUAL_SEEDS: u64 = 1;
/// A newcomer, a player and a GM, with how many taps each makes.
const WALKS: [(Who, usize); 4] =
    [(Who::Bystander, 40), (Who::Ann, 120), (Who::Gm, 100), (Who::PlayingGm, 40)];
const TAPS_BETWEEN_FORGES: usize = 20;

in_every_ruleset!(always_lead_on);

fn always_lead_on(ruleset: &str) {
    play_each(USUAL_SEEDS, |seed, coverage| {
        let mut table = Table::new(ruleset, seed, clock_for(seed));
        let (mut chooser, mut laws) = (Chooser::new(ruleset, seed), Laws::default());
        table.hide_entries();
        table.equip();
        table.hand_out_worn_items();
        table.open_for_business();
        table.curse(PLAYERS[0].1, &plain_recipe(table.book).name, true, chooser.serial());
        for (who, taps) in WALKS {
            for number in 0..taps {
                let next = match number % TAPS_BETWEEN_FORGES {
                    0 => Chooser::forge(who),
                    _ => chooser.tap(&table, who),
                };
                let turn = table.play(&next);
                laws.check(&turn);
                leads_on(&turn);
                shows_no_raw_key(table.book, &turn);
                count(coverage, &turn);
            }
        }
        audit::holdings_are_the_sums_of_the_ledger(&table);
        let books = table.books.clone();
        books.open_projects().for_each(|project| audit::has_a_way_on(&mut table, project));
        for character in books.people() {
            audit::inventory_shows_the_ledger(&mut table, character);
        }
    });
}

/// A public card leaves the private one that led to it standing.
fn leads_on(turn: &Turn) {
    let card = &turn.reply.as_ref().expect("every press is answered").card;
    assert!(!card.title.is_empty(), "a blank card:\n{}", turn.text());
    let has_controls = !card.buttons.is_empty() || !card.selects.is_empty();
    assert!(has_controls || turn.is_public(), "a dead end:\n{}", turn.text());
}

fn shows_no_raw_key(book: &Book, turn: &Turn) {
    // Help teaches the typed commands, which take keys, and a rule's term may be a key as well.
    if let Some(
        Request::Help { .. } | Request::Player { request: PlayerRequest::Explain { .. }, .. },
    ) = turn.request.as_ref().map(bare)
    {
        return;
    }
    let declared =
        [&book.material, &book.recipe, &book.enchantment, &book.item, &book.house, &book.option];
    for line in turn.reply.iter().flat_map(|reply| &reply.card.lines).map(line_in_words) {
        for key in declared.into_iter().flatten().map(|field| &field.key) {
            let is_raw = line.starts_with(&format!("{key}: ")) || line.contains(&format!("{key}="));
            assert!(!is_raw, "the key “{key}” is on a card:\n{}", turn.text());
        }
    }
}

fn count(coverage: &mut Coverage, turn: &Turn) {
    let (before, after) = (&turn.before, &turn.after);
    let done = turn.request.as_ref().map(bare).filter(|_| turn.changed());
    let played =
        if let Some(Request::Player { request, .. }) = done { Some(request) } else { None };
    let is_newcomer = turn.who == Who::Bystander;
    coverage.count(
        "a newcomer's character",
        is_newcomer && after.characters.len() > before.characters.len(),
    );
    coverage.count("a project started", matches!(played, Some(PlayerRequest::Start { .. })));
    coverage.count("a step", matches!(played, Some(PlayerRequest::Work(_))));
    coverage.count("a GM's change", matches!(done, Some(Request::Gm(_))));
    coverage.count(
        "a change by a form or a menu",
        done.is_some() && matches!(turn.request, Some(Request::With { .. })),
    );
    coverage.note("a purchase", matches!(played, Some(PlayerRequest::ConfirmPurchase { .. })));
    coverage.note("a sale", matches!(played, Some(PlayerRequest::ConfirmSale { .. })));
    coverage.note("a gift", matches!(played, Some(PlayerRequest::ConfirmGift { .. })));
    coverage.note("a drop", matches!(played, Some(PlayerRequest::ConfirmDrop { .. })));
    coverage.note("a grant", matches!(done, Some(Request::Gm(GmRequest::GrantTo { .. }))));
    coverage.note("a card refreshed", !turn.refreshes.is_empty());
}

#[test]
fn looking_does_not_grow_the_database_without_bound() {
    /// Old cards are deleted only now and then.
    const SLACK: i64 = 150;
    let mut table = Table::new("smithing", 0, Clock::Free);
    let home = |table: &mut Table, who| {
        table.ask(who, own(PlayerRequest::Home)).card.buttons.remove(0).target
    };
    let (oldest, bobs) = (home(&mut table, Who::Ann), home(&mut table, Who::Bob));
    let before = sizes(&table);
    let mut newest = oldest.clone();
    for _ in 0..PRIVATE_CARDS_PER_MEMBER + 2 * SLACK {
        table.play(&Move::Wait { seconds: 1 });
        newest = home(&mut table, Who::Ann);
    }
    for ((name, was), (_, is)) in before.into_iter().zip(sizes(&table)) {
        let room = if name == "cards" { PRIVATE_CARDS_PER_MEMBER + SLACK } else { 0 };
        assert!(is <= was + room, "{name} grew from {was} rows to {is}");
    }
    assert_eq!(table.push(Who::Ann, &oldest, None).card.tone, Tone::Bad);
    assert_eq!(table.push(Who::Ann, &newest, None).card.title, "Craft");
    assert_eq!(table.push(Who::Bob, &bobs, None).card.title, "Craft");
}

/// How many rows each table has.
fn sizes(table: &Table) -> Vec<(String, i64)> {
    let names = rows(&table.database, "SELECT name FROM sqlite_schema WHERE type = 'table'");
    let size = |name: &str| {
        rows(&table.database, &format!("SELECT count(*) AS size FROM {name}"))[0].int("size")
    };
    names.iter().map(|row| (row.text("name").to_owned(), size(row.text("name")))).collect()
}
