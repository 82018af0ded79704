//! Legal and illegal moves at random, with every law checked as they go.

use std::sync::Arc;

use forgehand::odds::Question;
use forgehand::service::{GmRequest, PlayerRequest, Request, Settings};

use super::audit;
use super::books::{rows, with_id};
use super::cast::{PLAYERS, Who};
use super::laws::Laws;
use super::moves::Chooser;
use super::seeds::{CLOCKS, Coverage, clock_for, in_every_ruleset, play_each};
use super::setup::{STRANGE, plain_recipe, settings, strange_material};
use super::table::{Move, Table, Turn, bare};

const USUAL_SEEDS: u64 = CLOCKS.len() as u64;
const MOVES: usize = 170;
const MOVES_BETWEEN_AUDITS: usize = 50;

in_every_ruleset!(keeps_the_laws);

fn keeps_the_laws(ruleset: &str) {
    play_each(USUAL_SEEDS, |seed, coverage| game(ruleset, seed, coverage));
}

fn game(ruleset: &str, seed: u64, coverage: &mut Coverage) {
    let clock = clock_for(seed);
    let (mut table, mut chooser) = (Table::new(ruleset, seed, clock), Chooser::new(ruleset, seed));
    // Real odds are slow in a debug build, so only a long run solves any.
    if seed % 25 == 24 {
        table.oddsmaker = Arc::new(Question::answer);
        table.restart(seed);
    }
    for which in 0..STRANGE.len() {
        let stats = chooser.secret_stats(&table);
        table.ask(Who::Gm, strange_material(which, chooser.serial(), stats));
    }
    table.hide_entries();
    table.equip();
    table.hand_out_worn_items();
    table.open_for_business();
    table.curse(PLAYERS[0].1, &plain_recipe(table.book).name, true, chooser.serial());
    table.command(Who::Gm, settings(Settings { clock: None, ..chooser.settings() }));
    let mut laws = Laws::default();
    for number in 1..=MOVES {
        let next = chooser.next(&table);
        let turn = table.play(&next);
        laws.check(&turn);
        count(coverage, &next, &turn);
        coverage.note("a step told in brief", is_told_in_brief(&next, &turn));
        if table.book.secrets_bend_rolls() {
            let is_unseen = turn.changed() && turn.text().contains("something unseen");
            coverage.count("a roll with something unseen", is_unseen);
        }
        let is_audit = number % MOVES_BETWEEN_AUDITS == 0;
        for project in &turn.after.projects {
            let is_open = project.text("stage") != "ended";
            if (is_audit && is_open) || (turn.changed() && !turn.before.projects.contains(project))
            {
                audit::has_a_way_on(&mut table, project);
                audit::progress_is_declared(&table, project);
            }
        }
        if is_audit {
            audit::holdings_are_the_sums_of_the_ledger(&table);
            for character in turn.after.people() {
                audit::inventory_shows_the_ledger(&mut table, character);
            }
        }
        let undoes =
            turn.changed() && turn.after.entry().int("reversible") == 1 && chooser.percent(12);
        if undoes {
            audit::undo_restores(&mut table, &turn.before);
        }
        coverage.count("the latest entry undone", undoes);
    }
    let earnings = rows(&table.database, "SELECT entry FROM moves WHERE earned");
    coverage.count("downtime earned", !earnings.is_empty());
}

/// A typed step that leaves its project's card standing gets a title and at most five lines.
fn is_told_in_brief(next: &Move, turn: &Turn) -> bool {
    let is_typed = matches!(next, Move::Command(..))
        && matches!(turn.request, Some(Request::Player { request: PlayerRequest::Work(_), .. }));
    let goes_on = with_id(&turn.after.projects, turn.after.entry().int("project"))
        .is_some_and(|project| project.text("stage") == "active");
    let Some(reply) = turn.reply.as_ref().filter(|it| it.sequel.is_none()) else { return false };
    let is_brief = is_typed && goes_on && turn.is_public();
    assert!(!is_brief || reply.card.lines.len() <= 5, "too long:\n{}", turn.text());
    is_brief
}

fn count(coverage: &mut Coverage, next: &Move, turn: &Turn) {
    let (before, after) = (&turn.before, &turn.after);
    let ruled = |wanted: fn(&GmRequest) -> bool| {
        turn.changed() && matches!(&turn.request, Some(Request::Gm(request)) if wanted(request))
    };
    let changed = after.items.iter().filter(|item| turn.changed() && !before.items.contains(item));
    let changed: Vec<_> = changed.map(|item| (with_id(&before.items, item.id()), item)).collect();
    let differs = |column| {
        changed.iter().any(|(old, new)| old.is_some_and(|old| old.text(column) != new.text(column)))
    };
    coverage.count(
        "an item made",
        changed
            .iter()
            .any(|(old, new)| old.is_none() && new.int("maker") != 0 && new.int("owner") != 0),
    );
    coverage.count("a curse laid or lifted", differs("curse"));
    coverage.note(
        "an item changing hands",
        changed
            .iter()
            .any(|(old, new)| old.is_some_and(|old| old.int("owner") != new.int("owner"))),
    );
    coverage.count(
        "a GM's decision",
        ruled(|request| matches!(request, GmRequest::Act { .. } | GmRequest::Settle { .. })),
    );
    // Smithing's rules leave nothing to a GM.
    if after.settings().text("ruleset") != "smithing" {
        coverage.count(
            "a ruling that the rules asked for",
            ruled(|request| matches!(request, GmRequest::Act { .. })),
        );
    }
    coverage.note(
        "an undo from a button",
        ruled(|request| matches!(request, GmRequest::ConfirmUndo { .. })),
    );
    coverage.count("a form sent", turn.changed() && matches!(next, Move::Press(_, _, Some(_))));
    coverage.note("an item enchanted", differs("enchantments"));
    coverage.note(
        "an item repaired",
        turn.changed() && after.entry().text("title").ends_with("Repaired"),
    );
    let done = turn.request.as_ref().map(bare).filter(|_| turn.changed());
    let played =
        if let Some(Request::Player { request, .. }) = done { Some(request) } else { None };
    coverage.count("a gathering", matches!(played, Some(PlayerRequest::Gather(_))));
    coverage.count("the stash used", matches!(played, Some(PlayerRequest::UseStash { .. })));
    coverage.count("an order accepted", matches!(played, Some(PlayerRequest::AcceptOrder { .. })));
    coverage.note("an order delivered", matches!(played, Some(PlayerRequest::Deliver { .. })));
    coverage.note("an item salvaged", matches!(played, Some(PlayerRequest::Salvage { .. })));
    coverage.note("the shop's stock changed", turn.changed() && before.wares != after.wares);
    coverage.count("a refusal", turn.looks_refused());
    coverage.count("a notice", !turn.notices.is_empty());
    coverage.note("a restart", matches!(next, Move::Restart { .. }));
}
