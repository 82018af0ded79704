//! Importing who holds what. A row says how many are held, so a second import adds nothing.

use std::collections::HashMap;

use super::{Import, Taken, characters, in_column};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::sheets::{Kind, Lookalikes, Row, Table, column, units};
use crate::store::Asset;
use crate::world::goods::OrdinaryMaterials;
use crate::{limits, name, refuse};

/// Materials, tokens and made items stand side by side in a hand-kept inventory.
pub enum Belonging {
    Stock(Asset),
    Items(Entry),
    Unknown(String),
}

impl Belonging {
    pub fn named(import: &Import<'_, '_>, name: &str, first: EntryKind) -> Outcome<Self> {
        let mut tokens = import.tx.rulebook.tokens.iter();
        let token = tokens.find(|token| name::same(token, name.trim_end_matches('s')));
        Ok(match (import.thing(name, first)?, token) {
            (Some(entry), _) if entry.kind == EntryKind::Material => {
                Self::Stock(Asset::Material(entry.id))
            }
            (Some(recipe), _) => Self::Items(recipe),
            (None, Some(token)) => Self::Stock(Asset::Tally(token.clone())),
            (None, None) => Self::Unknown(name.to_owned()),
        })
    }

    /// Some made items are bundles, and a sheet may well be counting their pieces.
    pub fn flag_bundles(&self, import: &mut Import<'_, '_>, table: &Table, row: &Row, count: i64) {
        if let Self::Items(recipe) = self
            && let pieces @ 2.. = recipe.fields.number("bundle")
            && count > 1
            && row.export_id.is_empty()
        {
            let (name, all) = (&recipe.name, count * pieces);
            let text = format!(
                "“{name}” come in bundles of {pieces}, so {count} of them are {all} pieces."
            );
            import.warn(table, row, "", &text);
        }
    }

    fn held_by(&self, import: &Import<'_, '_>, character: Id) -> Outcome<i64> {
        let store = &import.tx.store;
        Ok(match self {
            Self::Stock(Asset::Material(id)) => {
                store.holding(character, &Asset::Material(*id))?
                    + store.holding(character, &Asset::Kit(*id))?
            }
            Self::Stock(asset) => store.holding(character, asset)?,
            Self::Items(recipe) => {
                let items = store.items_of(character)?;
                items.iter().filter(|item| item.face.recipe.id == recipe.id).count() as i64
            }
            Self::Unknown(_) => 0,
        })
    }

    pub fn give(
        self,
        import: &mut Import<'_, '_>,
        character: Id,
        count: i64,
        ordinary: &OrdinaryMaterials,
    ) -> Taken {
        let asset = match self {
            Self::Items(recipe) => {
                import.holdings += count as usize;
                return Ok(ordinary.make(import.tx, character, &recipe, count)?);
            }
            Self::Stock(asset) => asset,
            Self::Unknown(name) => Asset::Material(import.add_material(&name)?.id),
        };
        import.holdings += 1;
        Ok(import.tx.shift(character, asset, count)?)
    }
}

/// Refuses more made items than a character who `has` some can hold.
pub fn require_room(has: usize, goods: &[(Belonging, i64)]) -> Result<(), Refusal> {
    let items = goods.iter().filter(|(belonging, _)| matches!(belonging, Belonging::Items(_)));
    if has + items.map(|(_, count)| *count as usize).sum::<usize>() > limits::ITEMS_PER_CHARACTER {
        refuse!(
            "A character cannot hold more than {} items. List fewer.",
            limits::ITEMS_PER_CHARACTER
        );
    }
    Ok(())
}

/// A row for several owners does not say how many each of them holds.
fn require_one_owner(named: &str) -> Result<(), Refusal> {
    let is_list = [",", ";", "/", " & ", " and "].iter().any(|mark| named.contains(mark));
    if is_list || ["all", "each", "one each", "everyone"].iter().any(|it| name::same(it, named)) {
        refuse!(
            "“{named}” looks like several characters. Give each a row or, if it is one name, add that character first."
        );
    }
    Ok(())
}

/// A row of coins would otherwise be taken for a material, which may have a price of its own.
fn check_for_coins(import: &mut Import<'_, '_>, table: &Table, row: &Row) -> Taken {
    let lower = row.name.to_lowercase();
    let words: Vec<_> = lower.split([' ', '(', ')']).filter(|word| !word.is_empty()).collect();
    let is_coin = |word: &&str| units::coin(word).is_some();
    let is_money =
        |word: &&str| is_coin(word) || ["coin", "coins", "piece", "pieces"].contains(word);
    match &words[..] {
        [metal] if is_coin(metal) && metal.len() > 2 => {
            let text = format!("“{}” is taken for a material, not for coins.", row.name);
            import.warn(table, row, column::NAME, &text);
        }
        _ if words.iter().all(is_money)
            && import.thing(&row.name, EntryKind::Material)?.is_none() =>
        {
            let why = "This row is money. Give coins with /gm grant, or in a table of characters.";
            return Err(in_column(column::NAME)(Refusal(why.to_owned())));
        }
        _ => {}
    }
    Ok(())
}

pub fn import(import: &mut Import<'_, '_>, tables: &[&Table]) -> Outcome<()> {
    let (mut owners, mut lookalikes) = (HashMap::new(), Lookalikes::default());
    for character in import.tx.store.characters()? {
        owners.insert(name::plain(&character.name), character.id);
        lookalikes.add(&character.name);
    }
    let ordinary = OrdinaryMaterials::of(import.tx)?;
    import.each_row(tables, |import, table, row| {
        if row.faulty {
            return Ok(());
        }
        let values = import.completed(table, row)?;
        let named = values.text(column::OWNER);
        let count = values.maybe_number(column::QUANTITY).unwrap_or(1);
        let belonging = Belonging::named(import, &row.name, EntryKind::Material)?;
        let owner = owners.get(&name::plain(named)).copied();
        if owner.is_none() {
            require_one_owner(named).map_err(in_column(column::OWNER))?;
        }
        check_for_coins(import, table, row)?;
        let held = owner.map_or(Ok(0), |owner| belonging.held_by(import, owner))?;
        let items = owner.map_or(Ok(0), |owner| import.tx.store.count_items_of(owner))?;
        let goods = [(belonging, (count - held).max(0))];
        require_room(items, &goods).map_err(in_column(column::QUANTITY))?;
        let notes = characters::notes_with(import, owner, row)?;
        let owner = match owner {
            Some(owner) => owner,
            None => {
                if let Some(meant) = lookalikes.of(named) {
                    let text = format!("“{named}” becomes a new character. If “{meant}” is meant, spell them alike.");
                    import.warn(table, row, column::OWNER, &text);
                }
                let owner = characters::add_named(import, table, named, &ordinary)?;
                owners.insert(name::plain(named), owner);
                owner
            }
        };
        characters::keep_notes(import, owner, notes)?;
        let (whose, declared) = (format!("{named}'s {}", row.name), import.schema.columns(Kind::Holding));
        let [before, after] = [held, count.max(held)].map(|it| Fields::default().with(column::QUANTITY, it));
        match held {
            0 if count > 0 => import.report.add(Kind::Holding, &whose, declared, &after),
            _ => import.report.compare(Kind::Holding, &whose, declared, &before, &after),
        }
        if held > count {
            let text = format!("“{whose}” stays at {held}, because an import takes nothing away. /gm take does.");
            import.warn(table, row, column::QUANTITY, &text);
        }
        let [(belonging, more)] = goods;
        if more > 0 {
            import.tx.involve(owner);
            belonging.flag_bundles(import, table, row, count);
            belonging.give(import, owner, more, &ordinary)?;
        }
        Ok(())
    })
}
