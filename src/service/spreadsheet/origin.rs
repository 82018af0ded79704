//! Export ids, which tie a row to what it was written from, whatever that is called by now.
//!
//! An id is sealed with its campaign and its row's names. So it means nothing in another campaign,
//! or on a row that the GM has copied and renamed, and there the row goes by its name.

use std::collections::HashSet;

use super::Import;
use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::name::{self, Closeness, Names};
use crate::service::Standing;
use crate::service::shared::Transaction;
use crate::sheets::{EXPORT_ID_START, Kind, Row, Table, column};
use crate::store::{Character, LedgerEntry, Listing, Visible};
use crate::world::listings;

pub struct Seal(String);

impl Seal {
    pub fn of(tx: &Transaction<'_>) -> Outcome<Self> {
        // A new database numbers its campaigns from 1 again.
        let founded = tx.store.find::<LedgerEntry>(Id(1))?.map_or(0, |entry| entry.at.0);
        Ok(Self(format!("{} {} {founded}", tx.campaign.guild.0, tx.campaign.id.0)))
    }

    pub fn export_id(&self, kind: Kind, id: Id, row: &Row) -> String {
        let crafter = if kind == Kind::Project { row.values.text(column::CHARACTER) } else { "" };
        let [name, crafter] = [&row.name, crafter].map(name::key);
        let mut sum = flate2::Crc::new();
        sum.update(format!("{} {} {} {name} {crafter}", self.0, kind.word(), id.0).as_bytes());
        format!("{EXPORT_ID_START}{}-{:08x}", id.0, sum.sum())
    }

    /// What this campaign exported the row from.
    pub fn origin(&self, kind: Kind, row: &Row) -> Option<Id> {
        let (id, _) = row.export_id.strip_prefix(EXPORT_ID_START)?.split_once('-')?;
        let id = Id(id.parse().ok()?);
        (self.export_id(kind, id, row) == row.export_id).then_some(id)
    }
}

/// Whether each row is an entry or a character.
fn is_record(kind: Kind) -> bool {
    kind == Kind::Character || kind.of_entries().is_some()
}

/// Gives each exported entry and character the name that it has today.
pub fn follow_renames(import: &mut Import<'_, '_>, tables: &mut [Table]) -> Outcome<()> {
    let mut taken = HashSet::new();
    for table in tables.iter_mut().filter(|table| is_record(table.kind)) {
        for mut row in std::mem::take(&mut table.rows) {
            if let Some(id) = import.seal.origin(table.kind, &row)
                && let Some(now) = name_today(import.tx, table.kind, id)?
                && !name::same(&now, &row.name)
            {
                let text =
                    format!("“{}” has since been renamed “{now}”, and keeps that name.", row.name);
                import.warn(table, &row, column::NAME, &text);
                row.name = now;
            }
            if row.faulty || taken.insert((table.kind, name::key(&row.name))) {
                table.rows.push(row);
            } else {
                let text =
                    format!("An earlier row is “{}” too, after a rename. Delete one.", row.name);
                import.report.errors.push(table.remark(row.number, column::NAME, &text));
            }
        }
    }
    Ok(())
}

/// Gives a row the campaign's spelling of its name, unless another row has that spelling.
pub fn follow_spellings(import: &mut Import<'_, '_>, tables: &mut [Table]) -> Outcome<()> {
    let rows = tables.iter().flat_map(|table| table.rows.iter().map(|row| (table.kind, row)));
    let mut taken: HashSet<_> = rows.map(|(kind, row)| (kind, name::key(&row.name))).collect();
    for table in tables.iter_mut().filter(|table| is_record(table.kind)) {
        // People's names have no plural.
        let (names, loosest): (Names, _) = match table.kind.of_entries() {
            Some(kind) => {
                (listings::names(import.tx, kind, Visible::ToGm)?, Closeness::ButForPlural)
            }
            None => {
                let characters = import.tx.store.characters()?.into_iter();
                (characters.map(|each| each.name).collect(), Closeness::ButForAccents)
            }
        };
        for at in 0..table.rows.len() {
            let row = &table.rows[at];
            if let Some((closeness, places)) = names.whole(&row.name)
                && (Closeness::ButForAccents..=loosest).contains(&closeness)
                && let [only] = places[..]
                && taken.insert((table.kind, name::key(names.name(only))))
            {
                import.note_spelling(table, row, names.name(only));
                table.rows[at].name = names.name(only).to_owned();
            }
        }
    }
    Ok(())
}

fn name_today(tx: &Transaction<'_>, kind: Kind, id: Id) -> Outcome<Option<String>> {
    Ok(if kind == Kind::Character {
        let character = tx.store.find::<Character>(id)?;
        character.filter(|each| each.standing != Standing::Struck).map(|each| each.name)
    } else {
        tx.store.find::<Listing>(id)?.filter(|entry| !entry.removed).map(|entry| entry.name)
    })
}
