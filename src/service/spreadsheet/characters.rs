//! Importing characters. Only a new one takes its goods from the file, since an old copy of a
//! file would otherwise bring back whatever was spent.

use std::collections::{BTreeSet, HashMap};

use super::holdings::{self, Belonging};
use super::{Import, Taken, export, in_column, not_in_catalogue};
use crate::cards::Outcome;
use crate::catalogue::{EntryKind, Id};
use crate::fields::{Fields, Value};
use crate::name;
use crate::refusal::Refusal;
use crate::service::Standing;
use crate::sheets::{Kind, Lookalikes, Row, Table, column, notes};
use crate::store::{Asset, Character, Topic};
use crate::time::Minutes;
use crate::world::goods::OrdinaryMaterials;
use crate::world::{characters, knowledge};

const GOODS: [&str; 6] = [
    column::COINS,
    column::STOCK,
    column::ITEMS,
    column::RECIPES,
    column::ENCHANTMENTS,
    column::LORE,
];
const NOTES: [&str; 3] = [column::PLAYER, column::GM_NOTES, column::PUBLIC_NOTES];
/// The column for each kind of thing that a character can have been taught.
pub const LESSONS: [(&str, EntryKind); 3] = [
    (column::RECIPES, EntryKind::Recipe),
    (column::ENCHANTMENTS, EntryKind::Enchantment),
    (column::LORE, EntryKind::Material),
];

pub fn import(import: &mut Import<'_, '_>, tables: &[&Table]) -> Outcome<()> {
    let known = import.tx.store.characters()?;
    let mut lookalikes = Lookalikes::default();
    known.iter().for_each(|character| lookalikes.add(&character.name));
    let mut known: HashMap<_, _> =
        known.into_iter().map(|character| (name::key(&character.name), character)).collect();
    let ordinary = OrdinaryMaterials::of(import.tx)?;
    import.each_row(tables, |import, table, row| {
        let old = known.remove(&name::key(&row.name));
        import.flag_lookalike(
            table,
            row,
            old.as_ref().map(|old| old.name.as_str()),
            &mut lookalikes,
        );
        if row.faulty {
            return Ok(());
        }
        let before = old.as_ref().map(|old| old.notes.clone().or(&old.stats)).unwrap_or_default();
        let (mut stats, mut notes) = (table.laid_over(row, before)?, Fields::default());
        for key in NOTES {
            stats.get(key).into_iter().for_each(|note| notes.set(key, note.clone()));
        }
        let others = GOODS.iter().chain(&NOTES).chain(&[column::DOWNTIME, column::STANDING]);
        others.for_each(|key| stats.remove(key));
        match old {
            Some(old) => update(import, table, row, &old, stats, notes),
            None => add(import, table, row, (stats, notes), &ordinary).map(drop),
        }
    })
}

fn update(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    old: &Character,
    stats: Fields,
    mut notes: Fields,
) -> Taken {
    let held = export::holdings(import.tx, old, &mut 0)?;
    let compared = GOODS.into_iter().chain([column::STANDING]);
    let differing: Vec<_> = compared
        .filter(|key| {
            row.values.get(key).is_some() && contents(&row.values, key) != contents(&held, key)
        })
        .collect();
    if !differing.is_empty() {
        let text = format!(
            "{} is in play, so the file's {} will not be used. Change those with /gm grant, /gm take or /gm character.",
            old.name,
            name::some_of(differing, "and")
        );
        import.warn(table, row, "", &text);
    }
    if old.member.is_some() {
        notes.remove(column::PLAYER);
    }
    if stats != old.stats {
        characters::checked_stats(import.tx, &stats)?;
    }
    let [before, after] =
        [(&old.stats, &old.notes), (&stats, &notes)].map(|(a, b)| a.clone().or(b));
    import.report.compare(
        Kind::Character,
        &old.name,
        import.schema.columns(Kind::Character),
        &before,
        &after,
    );
    if before != after {
        import.tx.edit_character(old.id, |character| {
            (character.stats, character.notes) = (stats, notes)
        })?;
    }
    Ok(())
}

/// A cell's value, whatever its order and spelling.
fn contents(values: &Fields, key: &str) -> BTreeSet<(String, i64)> {
    match values.get(key) {
        Some(Value::Amounts(amounts)) => {
            amounts.iter().map(|(count, name)| (name::key(name), *count)).collect()
        }
        Some(Value::List(names)) => names.iter().map(|name| (name::key(name), 1)).collect(),
        _ => [(values.text(key).to_owned(), values.number(key))].into(),
    }
}

/// Adds a character of whom only the name is known.
pub fn add_named(
    import: &mut Import<'_, '_>,
    table: &Table,
    name: &str,
    ordinary: &OrdinaryMaterials,
) -> Taken<Id> {
    let row = Row { name: name.to_owned(), ..Row::default() };
    add(import, table, &row, Default::default(), ordinary)
}

fn add(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    (stats, notes): (Fields, Fields),
    ordinary: &OrdinaryMaterials,
) -> Taken<Id> {
    // A file that says nothing of coins or downtime leaves them as for any new character.
    let mut values = row.values.clone();
    if !table.has(column::COINS) {
        values.set(column::COINS, import.tx.house.coins("starting coins"));
    } else if !import.tx.campaign.purse && values.number(column::COINS) > 0 {
        import.warn(
            table,
            row,
            column::COINS,
            "This campaign keeps its gold elsewhere, so the coins are left out.",
        );
    }
    if !table.has(column::DOWNTIME) {
        values.set(column::DOWNTIME, name::counted(import.tx.house.number("starting days"), "day"));
    }
    characters::checked_stats(import.tx, &stats)?;
    let time = downtime(import, values.text(column::DOWNTIME))?;
    let mut goods = Vec::new();
    for (key, first) in [(column::STOCK, EntryKind::Material), (column::ITEMS, EntryKind::Recipe)] {
        for (count, name) in row.values.amounts(key) {
            let belonging = Belonging::named(import, name, first, key == column::ITEMS);
            let belonging = belonging.map_err(in_column(key))?;
            let count = belonging.in_bundles(import, table, row, *count);
            goods.push((belonging, count));
        }
    }
    holdings::require_room(0, &goods)?;
    let mut subjects = BTreeSet::new();
    for (key, kind) in LESSONS {
        subjects.extend(lessons(import, row, key, kind)?);
    }

    let standings = [Standing::Paused, Standing::Retired, Standing::Dead];
    let standing =
        standings.into_iter().find(|standing| standing.word() == row.values.text(column::STANDING));
    let id = characters::add(import.tx, None, &row.name, stats, standing.unwrap_or_default())?.id;
    if notes != Fields::default() {
        import.tx.edit_character(id, |character| character.notes = notes)?;
    }
    import.report.add(Kind::Character, &row.name, import.schema.columns(Kind::Character), &values);
    import.tx.shift(id, Asset::Coins, values.number(column::COINS))?;
    import.tx.shift(id, Asset::Downtime, time.0)?;
    for (belonging, count) in goods {
        belonging.give(import, id, count, ordinary)?;
    }
    import.holdings += subjects.len();
    for subject in subjects {
        let lesson = knowledge::lesson(import.tx, Some(id), Topic::Lore, subject);
        import.tx.save(&lesson)?;
    }
    Ok(id)
}

/// A bare number is workdays.
fn downtime(import: &Import<'_, '_>, text: &str) -> Taken<Minutes> {
    let read = |text: &str| Minutes::in_list(text, import.tx.rulebook.workday());
    let time = match read(text).or_else(|| read(&format!("{text} days"))) {
        _ if text.is_empty() => Ok(Minutes::NONE),
        Some(time) => time,
        None => Err(Refusal(format!("“{text}” is not a time. Type it like 3 days or 12 h."))),
    };
    time.map_err(in_column(column::DOWNTIME))
}

fn lessons(
    import: &Import<'_, '_>,
    row: &Row,
    key: &'static str,
    kind: EntryKind,
) -> Taken<Vec<Id>> {
    let (mut subjects, mut unknown) = (Vec::new(), Vec::new());
    for name in row.values.list(key) {
        match import.entry(kind, name)? {
            Some(entry) => subjects.push(entry.id),
            None => unknown.push(name.as_str()),
        }
    }
    not_in_catalogue(&unknown, kind).map_err(in_column(key))?;
    Ok(subjects)
}

/// A character's notes, with those of a row that is about something of theirs.
pub fn notes_with(import: &Import<'_, '_>, character: Option<Id>, row: &Row) -> Taken<Fields> {
    let character = character.map(|id| import.tx.store.get::<Character>(id)).transpose()?;
    let mut kept = character.map(|it| it.notes).unwrap_or_default();
    for key in notes::KEYS {
        let text = notes::as_one(&row.values, key);
        if !text.is_empty() && !kept.text(key).contains(&format!("{}: {text}", row.name)) {
            notes::remove(&mut kept, key, std::slice::from_ref(&row.name));
            notes::add(&mut kept, key, &row.name, &text);
        }
    }
    notes::require_room(&kept)?;
    Ok(kept)
}

pub fn keep_notes(import: &mut Import<'_, '_>, character: Id, notes: Fields) -> Taken {
    if import.tx.store.get::<Character>(character)?.notes != notes {
        import.tx.edit_character(character, |character| character.notes = notes)?;
    }
    Ok(())
}
