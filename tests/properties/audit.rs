//! The laws that need questions of their own: the cards against the ledger, a way on for every
//! project, and undo.

use forgehand::catalogue::Id;
use forgehand::money::Coins;
use forgehand::service::{GmRequest, PlayerRequest, Ref, Reply, Request, Tone};
use forgehand::time::Minutes;

use super::books::{Books, Row, rows, with_id};
use super::cast::Who;
use super::table::{Table, in_words};

fn for_character(character: i64, request: PlayerRequest) -> Request {
    Request::Player { character: Some(Ref::Row(Id(character))), request }
}

pub fn holdings_are_the_sums_of_the_ledger(table: &Table) {
    let faults = forgehand::upkeep::ledger_faults(&table.path()).unwrap();
    assert!(faults.is_empty(), "holdings that the ledger does not explain: {faults:?}");
}

pub fn inventory_shows_the_ledger(table: &mut Table, character: &Row) {
    let inventory = Request::player(Some(character.text("name").into()), PlayerRequest::Inventory);
    let mut card = String::new();
    for page in 0.. {
        let reply = table.ask(Who::Gm, Request::Page { of: inventory.clone().into(), page });
        card.push_str(&in_words(&reply).replace(" (starting kit)", ""));
        if reply.card.buttons.iter().all(|button| button.label != "Next") {
            break;
        }
    }
    let sql = format!(
        "SELECT replace(asset, 'kit:', 'material:') AS asset, sum(amount) AS amount FROM moves
         WHERE campaign = 1 AND character = {} GROUP BY 1",
        character.id()
    );
    let (books, sums) = (&table.books, rows(&table.database, &sql));
    let sum = |asset: &str| {
        sums.iter().find(|row| row.text("asset") == asset).map_or(0, |row| row.int("amount"))
    };
    let (mut expected, mut materials) = (Vec::new(), 0);
    for entry in &books.catalogue {
        if let count @ 1.. = sum(&format!("material:{}", entry.id())) {
            expected.push(format!("{} ×{count}", entry.text("name")));
            materials += count;
        }
    }
    expected.extend((materials > 0).then(|| format!("Materials and tools ({materials})")));
    let items = books.items.iter().filter(|item| item.int("owner") == character.id()).count();
    expected.extend((items > 0).then(|| format!("Items ({items})")));
    if books.settings().int("purse") == 1 {
        expected.push(format!("Purse: {}", Coins(sum("coins"))));
    }
    if books.settings().text("clock") != "free" {
        let in_hand =
            Minutes(sum("downtime") + unbooked_downtime(table, character, sum("downtime")));
        expected.push(format!("Downtime: {}", in_hand.in_days(table.book.workday())));
    }
    for line in expected {
        assert!(card.lines().any(|shown| shown == line), "no “{line}” in:\n{card}");
    }
}

/// A workday for each game day since the character was last paid, up to the cap.
fn unbooked_downtime(table: &Table, character: &Row, held: i64) -> i64 {
    let (settings, workday) = (table.books.settings(), table.book.workday().0);
    let running =
        if settings.text("clock") == "realtime" { table.now() - settings.int("anchor") } else { 0 };
    let seconds = settings.int("flowed") + running * settings.int("pace") / 1000;
    let sql =
        format!("SELECT earned FROM characters WHERE campaign = 1 AND id = {}", character.id());
    let owed = seconds * workday / 86_400 - rows(&table.database, &sql)[0].int("earned");
    let room = (settings.int("cap_days") * workday - held).max(0);
    if character.text("standing") == "active" { owed.min(room) } else { 0 }
}

fn requests_on(table: &Table, Reply { card, .. }: &Reply) -> Vec<Request> {
    let choices = card.selects.iter().filter(|select| select.prompt == "Choose…");
    let options = choices.flat_map(|select| &select.options).map(|(_, id)| id);
    let ids = card.buttons.iter().map(|button| &button.target).chain(options);
    ids.map(|id| table.request_behind(id)).collect()
}

/// Abandoning it and adjusting it do not count.
pub fn has_a_way_on(table: &mut Table, project: &Row) {
    let books = table.books.clone();
    let waits =
        |matter: &&Row| matter.int("project") == project.id() && matter.text("turn") == "gm";
    let mut is_with_a_gm = false;
    for matter in books.matters.iter().filter(waits) {
        let reply = table.ask(Who::Gm, GmRequest::InboxEntry { inbox_entry: Id(matter.id()) });
        let decides = |request: &Request| {
            matches!(request, Request::Gm(GmRequest::Act { .. } | GmRequest::Settle { .. }))
        };
        assert!(
            requests_on(table, &reply).iter().any(decides),
            "a dead inbox entry:\n{}",
            in_words(&reply)
        );
        is_with_a_gm = true;
    }
    let character = with_id(&books.characters, project.int("character")).unwrap();
    let Some(player) = super::moves::player_of(character) else { return };
    if is_with_a_gm || project.text("stage") == "ended" {
        return;
    }
    let open = PlayerRequest::Project { project: Id(project.id()) };
    let reply = table.ask(player, for_character(character.id(), open));
    let works = |request: &Request| matches!(request, Request::Player { request: PlayerRequest::Work(work), .. } if work.step.is_some());
    let card = in_words(&reply);
    assert!(
        requests_on(table, &reply).iter().any(works),
        "stuck:\n{card}\n{}",
        project.text("state")
    );
    assert!(!card.contains("inbox"), "the card says that a GM was asked, and none was:\n{card}");
}

/// Undoes the latest entry, which took the books from `before` to where they are.
pub fn undo_restores(table: &mut Table, before: &Books) {
    let preview = table.ask(Who::Gm, GmRequest::Undo { entry: None });
    assert_ne!(preview.card.tone, Tone::Bad, "{}", in_words(&preview));
    let undone = table.push(Who::Gm, &preview.card.buttons[0].target, None);
    assert_ne!(undone.card.tone, Tone::Bad, "{}", in_words(&undone));
    table.reread();
    let after = &table.books;
    assert_eq!(before.holdings, after.holdings, "after undo");
    let is_tombstone = |row: &Row, was: &[Row], column, value: &str| {
        with_id(was, row.id()).is_none() && (row.text(column) == value)
    };
    let characters = after.characters.iter().filter(|row| {
        !is_tombstone(row, &before.characters, "standing", "struck")
            && !is_tombstone(row, &before.characters, "standing", "stash")
    });
    let catalogue = after
        .catalogue
        .iter()
        .filter(|row| row.int("removed") == 0 || with_id(&before.catalogue, row.id()).is_some());
    let tables: [(&[Row], Vec<&Row>); 9] = [
        (&before.sites, after.sites.iter().collect()),
        (&before.wares, after.wares.iter().collect()),
        (&before.offers, after.offers.iter().collect()),
        (&before.characters, characters.collect()),
        (&before.catalogue, catalogue.collect()),
        (&before.items, after.items.iter().collect()),
        (&before.projects, after.projects.iter().collect()),
        (&before.knowledge, after.knowledge.iter().collect()),
        (&before.matters, after.matters.iter().collect()),
    ];
    // An undo never turns back time.
    let [was, is] = [before, after]
        .map(|it| it.settings().without(&["anchor", "flowed", "scheduled", "gms_pinged"]));
    assert_eq!(was, is, "after undo");
    for (was, is) in tables {
        for at in 0..was.len().max(is.len()) {
            assert_eq!(was.get(at), is.get(at).copied(), "after undo");
        }
    }
}

/// A GM can correct only what the book has put into words.
pub fn progress_is_declared(table: &Table, project: &Row) {
    for (key, value) in project.json("state").as_object().into_iter().flatten() {
        let is_declared = table.book.progress.iter().any(|it| it.key == key.replace('_', " "));
        let is_row_id = key == "doomed_by";
        let is_settable = (value.is_number() || value.is_boolean()) && !is_row_id;
        assert!(is_declared || !is_settable, "no [[progress]] declares {key}");
    }
}
