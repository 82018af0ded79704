//! Importing characters. Only a new one takes its goods from the file, since an old copy of a
//! file would otherwise bring back whatever was spent.

use std::collections::{BTreeSet, HashMap};

use super::{Import, Rejection, Taken, export, in_column, not_in_catalogue};
use crate::cards::Outcome;
use crate::catalogue::{EntryKind, Id};
use crate::fields::{Fields, Value};
use crate::name;
use crate::refusal::Refusal;
use crate::service::Standing;
use crate::sheets::{Kind, Lookalikes, Row, Table, column};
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
        let mut stats =
            table.laid_over(row, old.as_ref().map(|old| old.stats.clone()).unwrap_or_default());
        GOODS.iter().chain(&[column::DOWNTIME, column::STANDING]).for_each(|key| stats.remove(key));
        match old {
            Some(old) => update(import, table, row, &old, stats),
            None => add(import, table, row, stats, &ordinary),
        }
    })
}

fn update(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    old: &Character,
    stats: Fields,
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
    import.report.compare(Kind::Character, &old.name, &import.schema.stats, &old.stats, &stats);
    if stats != old.stats {
        characters::checked_stats(import.tx, &stats)?;
        import.tx.edit_character(old.id, |character| character.stats = stats)?;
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

fn add(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    stats: Fields,
    ordinary: &OrdinaryMaterials,
) -> Taken {
    let standings = [Standing::Paused, Standing::Retired, Standing::Dead];
    let standing =
        standings.into_iter().find(|standing| standing.word() == row.values.text(column::STANDING));
    let sound_stats = characters::checked_stats(import.tx, &stats).map_err(Rejection::from);
    let id = characters::add(import.tx, None, &row.name, stats, standing.unwrap_or_default())?.id;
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
    import.report.add(Kind::Character, &row.name, import.schema.columns(Kind::Character), &values);
    import.tx.shift(id, Asset::Coins, values.number(column::COINS))?;
    let outcomes = [
        sound_stats,
        give_downtime(import, id, values.text(column::DOWNTIME)),
        give(import, id, row, column::STOCK, ordinary),
        give(import, id, row, column::ITEMS, ordinary),
    ];
    let lessons = LESSONS.map(|(key, kind)| teach(import, id, row, key, kind));
    Ok(outcomes
        .into_iter()
        .chain(lessons)
        .try_for_each(|outcome| import.note(table, row, outcome))?)
}

/// A bare number is workdays.
fn give_downtime(import: &mut Import<'_, '_>, character: Id, text: &str) -> Taken {
    let read = |text: &str| Minutes::in_list(text, import.tx.rulebook.workday());
    let time = match read(text).or_else(|| read(&format!("{text} days"))) {
        _ if text.is_empty() => return Ok(()),
        Some(time) => time,
        None => Err(Refusal(format!("“{text}” is not a time. Type it like 3 days or 12 h."))),
    };
    let time = time.map_err(in_column(column::DOWNTIME))?;
    Ok(import.tx.shift(character, Asset::Downtime, time.0)?)
}

/// Stock may hold tokens and made items as well as materials, as a hand-kept inventory does.
fn give(
    import: &mut Import<'_, '_>,
    character: Id,
    row: &Row,
    key: &'static str,
    ordinary: &OrdinaryMaterials,
) -> Taken {
    let (is_stock, mut unknown) = (key == column::STOCK, Vec::new());
    for (count, name) in row.values.amounts(key) {
        let tokens = &import.tx.rulebook.tokens;
        let token = tokens.iter().find(|token| name::same(token, name.trim_end_matches('s')));
        let material =
            import.entry(EntryKind::Material, name)?.map(|entry| Asset::Material(entry.id));
        let asset = material.or(token.cloned().map(Asset::Tally));
        let recipe = if is_stock && asset.is_some() {
            None
        } else {
            import.entry(EntryKind::Recipe, name)?
        };
        match (recipe, asset) {
            (Some(recipe), _) => {
                ordinary.make(import.tx, character, &recipe, *count).map_err(in_column(key))?;
                import.holdings += *count as usize;
            }
            (None, Some(asset)) => {
                import.tx.shift(character, asset, *count)?;
                import.holdings += 1;
            }
            (None, None) => unknown.push(name.as_str()),
        }
    }
    not_in_catalogue(&unknown, if is_stock { EntryKind::Material } else { EntryKind::Recipe })
        .map_err(in_column(key))
}

fn teach(
    import: &mut Import<'_, '_>,
    character: Id,
    row: &Row,
    key: &'static str,
    kind: EntryKind,
) -> Taken {
    let (mut subjects, mut unknown) = (BTreeSet::new(), Vec::new());
    for name in row.values.list(key) {
        match import.entry(kind, name)? {
            Some(entry) => subjects.extend([entry.id]),
            None => unknown.push(name.as_str()),
        }
    }
    import.holdings += subjects.len();
    for subject in subjects {
        let lesson = knowledge::lesson(import.tx, Some(character), Topic::Lore, subject);
        import.tx.save(&lesson)?;
    }
    not_in_catalogue(&unknown, kind).map_err(in_column(key))
}
