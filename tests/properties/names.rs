//! Whatever is typed, only things whose names the reply states in full have moved.

use std::collections::BTreeSet;

use forgehand::catalogue::EntryKind;
use forgehand::service::{CharacterEdit, Clock, EntryEdit, GmRequest, PlayerRequest, Request};
use forgehand::typed::quoted;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::books::{Books, with_id};
use super::cast::Who;
use super::seeds::{Coverage, play_each};
use super::setup::{give, grant, own};
use super::table::{Move, Table, Turn};

const MOVES: usize = 250;
/// Names that are part of each other, or alike but for accents, a plural or a comma.
const HELD: [&str; 8] = [
    "Silvered Steel",
    "Living Wood",
    "Épée Blank",
    "Ruby",
    "Ruby, Cut",
    "Gpo Root",
    "Ashes",
    "Daystone",
];
const NOT_HELD: [&str; 4] = ["Steel", "Wood", "Ash", "Repeating Crossbow"];
const ITEMS: [&str; 2] = ["Longsword", "Greatsword"];
const PEOPLE: [&str; 5] = ["Tormund", "Brenda", "Ren", "Korg, Son of Ulf", "Frédéric"];

#[test]
fn only_what_the_reply_names_has_moved() {
    play_each(1, game);
}

fn game(seed: u64, coverage: &mut Coverage) {
    let (mut table, mut chance) =
        (Table::new("smithing", seed, Clock::Manual), StdRng::seed_from_u64(seed));
    for name in HELD.into_iter().chain(["Ash"]) {
        let stats = Some("price=2 gp, for sale=yes".into());
        let edit = |name: &str| EntryEdit {
            of: EntryKind::Material,
            name: name.into(),
            ..EntryEdit::default()
        };
        // Beside Ashes, a new Ash would be the same name, so it is made under another.
        let draft = if name == "Ash" { "Cinder" } else { name };
        table.must(Who::Gm, GmRequest::Entry(EntryEdit { stats, ..edit(draft) }));
        table.must(
            Who::Gm,
            GmRequest::Entry(EntryEdit { rename: Some(name.into()), ..edit(draft) }),
        );
    }
    for name in &PEOPLE[1..] {
        table.must(Who::Gm, edit_character(name, 1));
    }
    // Each item is a row that every move reads, so there are no more than a game gets through.
    let stock = HELD.map(|name| (90, name)).into_iter().chain(ITEMS.map(|name| (20, name)));
    let stock = stock.map(|(count, name)| format!("{count} {}", quoted(name)));
    table.must(
        Who::Gm,
        grant("Brenna", &format!("9000 gp, {}", stock.collect::<Vec<_>>().join(", "))),
    );
    table.reread();
    for _ in 0..MOVES {
        let thing = *[&HELD[..], &NOT_HELD, &ITEMS].concat().choose(&mut chance).unwrap();
        let person = *PEOPLE.choose(&mut chance).unwrap();
        let (typed_thing, typed_person) =
            (mangled(thing, &mut chance), mangled(person, &mut chance));
        let what = format!("{}{typed_thing}", ["", "2 ", "1x "].choose(&mut chance).unwrap());
        let (who, request) = match chance.random_range(0..7) {
            0 => (Who::Ann, own(PlayerRequest::Sell { what })),
            1 => (Who::Ann, own(PlayerRequest::Drop { what })),
            2 => (Who::Ann, own(PlayerRequest::Buy { what: Some(what) })),
            3 => (Who::Ann, give(&typed_person, &what)),
            4 => (Who::Gm, grant(&typed_person, &what).into()),
            5 => (
                Who::Gm,
                GmRequest::Take { characters: "Brenna".into(), what, reason: None }.into(),
            ),
            _ => (Who::Gm, edit_character(&typed_person, chance.random_range(0..6))),
        };
        let mut turn = table.command(who, request);
        let moved = check(&turn);
        let is_known =
            |name: &&String| turn.before.catalogue.iter().any(|it| it.text("name") == *name);
        for name in moved.iter().filter(is_known) {
            assert!(typed_thing != thing || name == thing, "“{thing}” moved {name}");
            coverage.count("a move by part of a name", typed_thing.len() + 2 < name.len());
        }
        coverage.count(
            "a whole name of which none is held",
            typed_thing == thing && turn.text().contains("is no belonging"),
        );
        while turn.text().starts_with("Which do you mean?") {
            assert_eq!(turn.before, turn.after, "something changed before the question");
            let button = table.drawn.last().unwrap().choose(&mut chance).unwrap().place.clone();
            turn = table.play(&Move::Press(who, button, None));
            coverage.count("a move after a question", !check(&turn).is_empty());
        }
    }
    coverage.count("a move by part of a name", false);
    coverage.count("a move after a question", false);
}

fn edit_character(name: &str, strength: i64) -> Request {
    let stats = Some(format!("strength={strength}"));
    GmRequest::Character(CharacterEdit { name: name.into(), stats, ..CharacterEdit::default() })
        .into()
}

/// A name as a thumb might leave it.
fn mangled(name: &str, chance: &mut StdRng) -> String {
    let mut letters: Vec<char> = name.chars().collect();
    let at = chance.random_range(1..letters.len());
    match chance.random_range(0..9) {
        0 => letters.truncate(at),
        1 => drop(letters.drain(..at)),
        2 => drop(letters.remove(at)),
        3 => letters.swap(at - 1, at),
        4 => letters.push('s'),
        5 => return name.to_uppercase(),
        _ => {}
    }
    letters.into_iter().collect()
}

/// Returns the name of each thing that moved and of each character who changed.
fn check(turn: &Turn) -> BTreeSet<String> {
    let moved: BTreeSet<_> =
        changes(&turn.before, &turn.after).chain(changes(&turn.after, &turn.before)).collect();
    for name in &moved {
        assert!(turn.text().contains(name), "{name} moved, and the reply does not say so");
    }
    moved
}

fn changes<'a>(one: &'a Books, other: &'a Books) -> impl Iterator<Item = String> + 'a {
    let holdings =
        one.holdings.iter().filter(|(holding, amount)| other.holdings.get(holding) != Some(amount));
    let holdings = holdings.flat_map(|((character, asset), _)| {
        let material = asset
            .strip_prefix("material:")
            .and_then(|id| with_id(&one.catalogue, id.parse().ok()?));
        [with_id(&one.characters, *character), material].into_iter().flatten()
    });
    let items = one.items.iter().filter(|item| !other.items.contains(item));
    let characters = one.characters.iter().filter(|each| !other.characters.contains(each));
    holdings.chain(items).chain(characters).map(|row| row.text("name").to_owned())
}
