//! What must hold after every move, judged from the database before and after it.

use std::collections::{BTreeMap, BTreeSet};

use forgehand::money::Coins;
use forgehand::service::{GmRequest, Good, Party, PlayerRequest, Request, blank};

use super::books::{Books, Row, with_id};
use super::cast::Who;
use super::table::{Turn, bare};

type Gains = BTreeMap<String, i64>;

/// Remembers what each entry gave, and whether coins counted then, to check its undoing.
#[derive(Default)]
pub struct Laws(BTreeMap<i64, (Gains, i64)>);

impl Laws {
    pub fn check(&mut self, turn: &Turn) {
        let Some(request) = turn.request.as_ref().map(bare) else { return };
        only_gms_rule(turn, request);
        if !turn.changed() {
            // Erasure also blanks rows that are in no ledger entry.
            let is_erasure = matches!(request, Request::Erase { confirmed: true });
            assert!(is_erasure || turn.before == turn.after, "a change with no ledger entry");
            return;
        }
        let still_lacks =
            matches!(request, Request::Player { request: PlayerRequest::BuyForPlan { .. }, .. });
        assert!(!turn.looks_refused() || still_lacks, "a refusal changed something");
        projects_work_on_their_own_items(&turn.after);
        let (gains, purse) = (gains(turn), turn.after.settings().int("purse"));
        if let Request::Gm(GmRequest::ConfirmUndo { entry }) = request {
            return self.undo_takes_back_what_was_given(*entry, gains, purse);
        }
        self.0.insert(turn.after.entry().id(), (gains.clone(), purse));
        goods_are_conserved(turn, request, gains);
        items_last(turn, request);
        endings_are_final(turn);
    }

    /// However much has happened since.
    fn undo_takes_back_what_was_given(&mut self, entry: i64, mut gains: Gains, purse: i64) {
        let Some((given, purse_then)) = self.0.remove(&entry) else { return };
        for (asset, amount) in given {
            *gains.entry(asset).or_default() += amount;
        }
        gains.retain(|asset, gain| *gain != 0 && (asset != "coins" || purse == purse_then));
        assert!(gains.is_empty(), "lost or doubled by undoing entry {entry}: {gains:?}");
    }
}

fn only_gms_rule(turn: &Turn, request: &Request) {
    let needs_role = matches!(request, Request::Gm(_) | Request::GmView(_));
    if turn.who == Who::Abroad || (needs_role && !turn.who.is_gm()) {
        let card = &turn.reply.as_ref().unwrap().card;
        let is_bare = card.buttons.iter().all(|it| it.label == "Home") && card.selects.is_empty();
        assert!(
            turn.looks_refused() && is_bare && !turn.changed(),
            "{:?} got past the role",
            turn.who
        );
    }
}

/// What there is more or less of, in all.
fn gains(turn: &Turn) -> Gains {
    let mut gains = turn.after.totals();
    for (asset, amount) in turn.before.totals() {
        *gains.entry(asset).or_default() -= amount;
    }
    gains.retain(|_, gain| *gain != 0);
    gains
}

fn goods_are_conserved(turn: &Turn, request: &Request, gains: Gains) {
    use PlayerRequest::*;
    match request {
        Request::Gm(GmRequest::Grant { what, .. } | GmRequest::Loot { what, .. }) => {
            moved_as_typed(turn, &gains, what, 1)
        }
        Request::Gm(GmRequest::Take { what, .. })
        | Request::Player { request: Drop { what }, .. } => moved_as_typed(turn, &gains, what, -1),
        Request::Gm(GmRequest::GrantTo { party, good }) => {
            granted_as_asked(turn, &gains, *party, good.as_ref())
        }
        Request::Player { request: ConfirmDrop { goods }, .. } => {
            let dropped: i64 = goods.iter().map(count_of).sum();
            assert_eq!(Vec::from_iter(gains.into_values()), [-dropped], "dropping {goods:?}");
        }
        Request::Player { request: ConfirmPurchase { goods, price }, .. } => {
            paid_the_price(turn, &gains);
            let mut expected = vec![-price.0 * turn.after.settings().int("purse")];
            expected.extend(goods.iter().map(count_of));
            expected.retain(|gain| *gain != 0);
            assert_eq!(Vec::from_iter(gains.into_values()), expected, "buying {goods:?}");
        }
        Request::Player { request: Buy { .. } | BuyForPlan { .. }, .. } => {
            paid_the_price(turn, &gains)
        }
        Request::Player { request: Sell { .. } | ConfirmSale { .. }, .. } => {
            let is_sale = gains.iter().all(|(asset, gain)| (asset == "coins") == (*gain > 0));
            assert!(is_sale && gains.keys().any(|asset| asset != "coins"), "a sale gave {gains:?}");
        }
        Request::Player { request: Gather(_), .. } => found_what_a_site_has(turn, gains),
        Request::Player { request: Salvage { .. }, .. } => {
            let is_loss = |asset: &str| ["items", "downtime"].contains(&asset);
            assert!(
                gains["items"] == -1
                    && gains.iter().all(|(asset, gain)| is_loss(asset) == (*gain < 0)),
                "salvage gave {gains:?}"
            );
        }
        Request::Gm(GmRequest::Advance { .. }) => {
            assert!(gains.keys().all(|asset| asset == "downtime"))
        }
        Request::Gm(GmRequest::Character(_))
        | Request::Player { request: CreateCharacter { .. } | DraftCharacter { .. }, .. }
            if turn.after.characters.len() > turn.before.characters.len() => {}
        Request::Gm(GmRequest::Settle { .. } | GmRequest::SettleMany { .. })
            if purses_paid(turn) > 0 =>
        {
            assert_eq!(gains, Gains::from([("coins".to_owned(), purses_paid(turn))]));
        }
        // Turning the purse on or off changes whether the coins in projects are counted.
        _ if turn.before.settings().int("purse") != turn.after.settings().int("purse") => {
            assert_eq!(turn.before.holdings, turn.after.holdings);
        }
        _ => match with_id(&turn.after.projects, turn.after.entry().int("project")) {
            Some(project) => a_project_gives_only_its_due(turn, project, gains),
            None => only_instalments_come_back(turn, gains),
        },
    }
}

/// The starting coins that a GM has just approved.
fn purses_paid(turn: &Turn) -> i64 {
    let settled = turn
        .after
        .matters
        .iter()
        .filter(|it| !turn.before.matters.contains(it) && it.text("outcome") == "Approved");
    settled.filter_map(|it| it.json("business")["purse"].as_i64()).sum::<i64>()
        * turn.after.settings().int("purse")
}

fn count_of(good: &Good) -> i64 {
    if let Good::Material(_, count) | Good::NewItems(_, count) = good { *count } else { 1 }
}

/// Each of the party gets the amount that was typed into the form.
fn granted_as_asked(turn: &Turn, gains: &Gains, party: Party, good: Option<&Good>) {
    let Some(Request::With { values, .. }) = &turn.request else { panic!("a grant with no form") };
    let typed = values.iter().find(|(key, _)| key == blank::AMOUNT).unwrap().1.clone().unwrap();
    let active = turn.before.characters.iter().filter(|it| it.text("standing") == "active");
    let heads = if party == Party::Everyone { active.count() as i64 } else { 1 };
    assert!(gains.values().all(|gain| gain % heads == 0), "uneven shares: {gains:?}");
    let each = gains.iter().map(|(asset, gain)| (asset.clone(), gain / heads)).collect();
    let what = match (good, typed.parse::<i64>()) {
        (Some(Good::Downtime(_)), Ok(days)) => format!("{days} days"),
        (Some(Good::Coins(_)), Ok(gold)) => format!("{gold} gp"),
        _ => typed,
    };
    moved_as_typed(turn, &each, &what, 1);
}

/// The downtime that all of a project's workers have put towards its next step.
fn paid_in(project: &Row) -> i64 {
    project.int("paid") * (1 + project.json("assistants").as_array().unwrap().len() as i64)
}

/// An assistant who is taken out of play frees some.
fn only_instalments_come_back(turn: &Turn, mut gains: Gains) {
    if let Some(downtime) = gains.remove("downtime") {
        let held = |books: &Books| books.projects.iter().map(paid_in).sum::<i64>();
        assert_eq!(downtime, held(&turn.before) - held(&turn.after), "downtime lost or doubled");
    }
    assert!(gains.is_empty(), "lost or doubled: {gains:?}");
}

/// `what` is one piece of a list.
fn moved_as_typed(turn: &Turn, gains: &Gains, what: &str, sign: i64) {
    let count = what.split(' ').next().unwrap().parse::<i64>();
    let expected = match Coins::in_list(what) {
        Some(coins) => coins.unwrap().0 * turn.after.settings().int("purse"),
        None if what.ends_with(" days") => {
            let book =
                forgehand::rules::named(turn.after.settings().text("ruleset")).unwrap().book();
            count.unwrap() * book.workday().0
        }
        None => count.unwrap_or(0),
    };
    let moved: Vec<_> = gains.values().map(|gain| gain * sign).collect();
    assert_eq!(
        moved,
        Vec::from_iter((expected != 0).then_some(expected)),
        "{what} moved {gains:?}"
    );
}

fn found_what_a_site_has(turn: &Turn, mut gains: Gains) {
    assert!(gains.remove("downtime").unwrap_or(0) <= 0, "gathering gave downtime");
    gains.retain(|asset, _| !asset.starts_with("tally:"));
    for (asset, gain) in gains {
        let line = format!("\"entry\":{},", asset.trim_start_matches("material:"));
        assert!(
            gain > 0 && turn.before.sites.iter().any(|site| site.text("finds").contains(&line)),
            "found {gain} of {asset}"
        );
    }
}

fn paid_the_price(turn: &Turn, gains: &Gains) {
    let (books, mut owed) = (&turn.after, 0);
    for (asset, count) in gains.iter().filter(|(asset, _)| *asset != "coins") {
        let id = match asset.strip_prefix("material:") {
            Some(id) => id.parse().unwrap(),
            None => books.items.last().unwrap().json("face")["recipe"]["id"].as_i64().unwrap(),
        };
        let entry = with_id(&books.catalogue, id).unwrap();
        let fields: forgehand::fields::Fields = serde_json::from_str(entry.text("fields")).unwrap();
        let ware = books.wares.iter().find(|it| it.int("entry") == id && it.int("removed") == 0);
        assert!(
            ware.is_none_or(|it| !it.has("stock") || it.int("sold") <= it.int("stock")),
            "oversold: {ware:?}"
        );
        let price =
            ware.filter(|it| it.has("price")).map_or(fields.coins("price").0, |it| it.int("price"));
        owed += count * price * books.settings().int("purse");
    }
    assert_eq!(gains.get("coins").copied().unwrap_or(0), -owed, "a purchase gave {gains:?}");
}

fn a_project_gives_only_its_due(turn: &Turn, project: &Row, mut gains: Gains) {
    let old = with_id(&turn.before.projects, project.id());
    let ending = if old.is_some_and(|old| old.text("stage") == "ended") {
        ""
    } else {
        project.text("ending")
    };
    // The rules keep their own counters, and hand back hours that were paid and not needed.
    gains.retain(|asset, _| !asset.starts_with("tally:"));
    let paid_in = old.map_or(0, paid_in);
    assert!(gains.remove("downtime").unwrap_or(0) <= paid_in, "work gave downtime");

    gains.remove("items");
    let was_in_play = |item: &Row| {
        with_id(&turn.before.items, item.id()).is_some_and(|old| old.int("owner") != 0)
    };
    let made = turn.after.items_in_play().filter(|item| !was_in_play(item)).count() as i64;
    let due =
        if ending == "Made" { project.json("terms")["quantity"].as_i64().unwrap() } else { 0 };
    assert_eq!(made, due, "items made by a project that is “{ending}”");
    for gone in turn.after.items.iter().filter(|item| item.int("owner") == 0 && was_in_play(item)) {
        assert!(project.text("state").contains(&gone.id().to_string()), "a project lost {gone:?}");
    }

    // A GM can rule that an abandoned project gives back something that it still holds.
    if let Some(old) = old.filter(|old| old.text("ending") == "Abandoned") {
        let held = |project: &Row, asset: &str| {
            let terms = project.json("terms");
            let mut all = terms["materials"].as_array().unwrap().iter();
            all.find(|it| asset == format!("material:{}", it["id"]))
                .map_or(0, |it| it["quantity"].as_i64().unwrap())
        };
        gains.retain(|asset, gain| *gain != held(old, asset) - held(project, asset));
    }
    let may_use_up = !["", "Ended by a GM", "Refused"].contains(&ending)
        || turn.after.entry().text("story").contains("\"check\"");
    assert!(gains.values().all(|gain| *gain < 0 && may_use_up), "lost or doubled: {gains:?}");
}

/// No record vanishes, and only a GM's ruling or its holder's consent touches a curse.
fn items_last(turn: &Turn, request: &Request) {
    let may_curse = matches!(
        request,
        Request::Gm(GmRequest::Settle { .. } | GmRequest::Item { .. } | GmRequest::HeldItem { .. })
            | Request::Player { request: PlayerRequest::Curse { .. }, .. }
    );
    for old in &turn.before.items {
        let new = with_id(&turn.after.items, old.id()).expect("an item's record is gone");
        assert!(may_curse || new.text("curse") == old.text("curse"), "a curse changed: {new:?}");
    }
    for made in
        turn.after.items.iter().filter(|item| with_id(&turn.before.items, item.id()).is_none())
    {
        for used in made.json("materials").as_array().unwrap() {
            let is_strange = super::setup::STRANGE.iter().any(|name| used["name"] == *name);
            assert!(
                !is_strange || used.to_string().contains("zq"),
                "a material lost its secret: {used}"
            );
        }
    }
}

fn endings_are_final(turn: &Turn) {
    for old in turn.before.projects.iter().filter(|project| project.text("stage") == "ended") {
        let new = with_id(&turn.after.projects, old.id()).unwrap();
        assert_eq!((new.text("stage"), new.text("ending")), ("ended", old.text("ending")));
    }
}

fn projects_work_on_their_own_items(books: &Books) {
    let drafts: BTreeSet<_> =
        books.projects.iter().filter(|it| it.text("ending") != "Made").map(Row::id).collect();
    for project in books.open_projects().filter(|project| project.int("item") != 0) {
        let item = with_id(&books.items, project.int("item")).expect("a project's item is gone");
        let is_held = item.int("owner") == project.int("character");
        assert!(
            is_held || drafts.contains(&item.id()),
            "{} works on an item that has left",
            project.text("name")
        );
    }
}
