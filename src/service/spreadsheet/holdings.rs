//! Importing who holds what. A row says how many are held, so a second import adds nothing.

use std::collections::{BTreeSet, HashMap};

use super::{Import, Taken, characters, in_column};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::{Field, FieldKind, Fields};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::sheets::{Kind, Lookalikes, Row, STASH, Table, column, notes, units};
use crate::store::Asset;
use crate::world::goods::OrdinaryMaterials;
use crate::world::stash;
use crate::{limits, name, refuse};

/// A lower count of something that comes in bundles is more likely of bundles.
const FEWEST_PIECES: i64 = 5;

/// Materials, tokens and made items stand side by side in a hand-kept inventory.
pub enum Belonging {
    Stock(Asset),
    Items(Entry),
    Unknown(EntryKind, String),
}

impl Belonging {
    pub fn named(
        import: &Import<'_, '_>,
        name: &str,
        first: EntryKind,
        is_among_gear: bool,
    ) -> Outcome<Self> {
        let mut tokens = import.tx.rulebook.tokens.iter();
        let token = tokens.find(|token| name::same(token, name.trim_end_matches('s')));
        Ok(match (import.thing(name, first)?, token) {
            (Some(entry), _) if entry.kind == EntryKind::Material => {
                Self::Stock(Asset::Material(entry.id))
            }
            (Some(recipe), _) => Self::Items(recipe),
            (None, Some(token)) => Self::Stock(Asset::Tally(token.clone())),
            (None, None) => Self::Unknown(import.kind_for(&[name], is_among_gear), name.to_owned()),
        })
    }

    /// Some made items are bundles. A sheet that has many is counting their pieces.
    pub fn in_bundles(
        &self,
        import: &mut Import<'_, '_>,
        table: &Table,
        row: &Row,
        count: i64,
    ) -> i64 {
        let Self::Items(recipe) = self else { return count };
        let (name, pieces) = (&recipe.name, recipe.fields.number("bundle"));
        if pieces < 2 || count < 2 || !row.export_id.is_empty() {
            return count;
        }
        let (bundles, reading) = match count < pieces.min(FEWEST_PIECES) {
            true => (count, format!("{count} of them are {} pieces", count * pieces)),
            false => {
                let bundles = ((count + pieces / 2) / pieces).max(1);
                (
                    bundles,
                    format!("{count} pieces are taken as {}", name::counted(bundles, "bundle")),
                )
            }
        };
        import.warn(
            table,
            row,
            "",
            &format!("“{name}” come in bundles of {pieces}, so {reading}."),
        );
        bundles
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
            Self::Unknown(..) => 0,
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
            Self::Unknown(kind, name) => match import.add_unknown(kind, &name)? {
                entry if kind == EntryKind::Material => Asset::Material(entry.id),
                recipe => return Self::Items(recipe).give(import, character, count, ordinary),
            },
        };
        import.holdings += 1;
        Ok(import.tx.shift(character, asset, count)?)
    }
}

/// Refuses more made items than a character who `has` some can hold.
pub fn require_room(has: usize, goods: &[(Belonging, i64)]) -> Result<(), Refusal> {
    let items = goods.iter().filter(|(belonging, _)| {
        matches!(belonging, Belonging::Items(_) | Belonging::Unknown(EntryKind::Recipe, _))
    });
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

/// What one is worth, if the row counts coins. A metal alone may be a material, with a price of its own.
fn coin_of(import: &mut Import<'_, '_>, table: &Table, row: &Row) -> Taken<Option<Coins>> {
    let lower = row.name.to_lowercase();
    let words = lower.split([' ', '(', ')']).filter(|word| !word.is_empty());
    let is_idle = |word: &&str| ["coin", "coins", "piece", "pieces"].contains(word);
    let coins: Option<BTreeSet<_>> = words.filter(|it| !is_idle(it)).map(units::coin).collect();
    let sum = row.values.get(column::COINS).map(|_| row.values.coins(column::COINS));
    let Some(mut coins) = sum.map(|sum| BTreeSet::from([sum])).or(coins) else { return Ok(None) };
    let heading = table.columns[0].1.to_lowercase();
    let is_purse = ["coin", "currency", "denomination"].iter().any(|it| heading.contains(it));
    if units::coin(&lower).is_some() && lower.len() > 2 && !lower.contains(' ') && !is_purse {
        let text =
            format!("“{}” is taken for a material. For coins, write “{0} pieces”.", row.name);
        import.warn(table, row, column::NAME, &text);
        return Ok(None);
    }
    let why = match coins.len() {
        _ if !is_purse && import.thing(&row.name, EntryKind::Material)?.is_some() => {
            return Ok(None);
        }
        _ if !import.tx.campaign.purse => {
            "This row is money, and this campaign keeps its gold elsewhere."
        }
        1 if sum.is_some() || row.values.get(column::QUANTITY).is_some() => {
            return Ok(coins.pop_first());
        }
        _ => "This row is money. Name one coin, as in Gold pieces, and give its quantity.",
    };
    Err(in_column(column::NAME)(Refusal(why.to_owned())))
}

/// Brings a purse up to `sum`, which is that of its owner's rows of coins so far. For a new owner,
/// that replaces the starting coins.
fn fill_purse(
    import: &mut Import<'_, '_>,
    owner: Id,
    is_new: bool,
    whose: &str,
    sum: Coins,
) -> Taken {
    let held = Coins(import.tx.store.holding(owner, &Asset::Coins)?);
    let sum = if is_new { sum } else { sum.max(held) };
    if sum != held {
        import.tx.involve(owner);
        import.tx.shift(owner, Asset::Coins, sum.0 - held.0)?;
    }
    let declared = [Field::new(column::COINS, FieldKind::Coins, "")];
    let [before, after] = [held, sum].map(|it| Fields::default().with(column::COINS, it));
    import.report.compare(Kind::Holding, whose, &declared, &before, &after);
    Ok(())
}

pub fn import(import: &mut Import<'_, '_>, tables: &[&Table]) -> Outcome<()> {
    let (mut owners, mut lookalikes) = (HashMap::new(), Lookalikes::default());
    for character in import.tx.store.characters()? {
        owners.insert(name::plain(&character.name), character.id);
        lookalikes.add(&character.name);
    }
    let (ordinary, mut purses) = (OrdinaryMaterials::of(import.tx)?, HashMap::<_, Coins>::new());
    let mut new_owners = BTreeSet::new();
    import.each_row(tables, |import, table, row| {
        if row.faulty {
            return Ok(());
        }
        let values = import.completed(table, row)?;
        let mut named = values.text(column::OWNER);
        if let Some((bare, _)) = named.split_once(" (")
            && !owners.contains_key(&name::plain(named))
        {
            import.warn(table, row, column::OWNER, &format!("“{named}” is taken as “{bare}”."));
            named = bare;
        }
        let belonging = Belonging::named(import, &row.name, EntryKind::Material, table.lists_gear)?;
        let count = values.maybe_number(column::QUANTITY).unwrap_or(1);
        let count = belonging.in_bundles(import, table, row, count);
        let is_stashed = name::same(named, STASH);
        let owner = match is_stashed {
            true => Some(stash::open(import.tx)?.id),
            false => owners.get(&name::plain(named)).copied(),
        };
        if owner.is_none() {
            require_one_owner(named).map_err(in_column(column::OWNER))?;
        }
        let coin = coin_of(import, table, row)?;
        let held = owner.map_or(Ok(0), |owner| belonging.held_by(import, owner))?;
        let items = owner.map_or(Ok(0), |owner| import.tx.store.count_items_of(owner))?;
        // The stash has no card for notes, so they go to the thing itself.
        let is_described = is_stashed && coin.is_none() && !matches!(belonging, Belonging::Stock(Asset::Tally(_)));
        let goods = [(belonging, (count - held).max(0))];
        require_room(items, &goods).map_err(in_column(column::QUANTITY))?;
        let notes = (!is_described).then(|| characters::notes_with(import, owner, row)).transpose()?;
        if is_described && notes::KEYS.iter().any(|key| row.values.get(key).is_some()) {
            import.described(import.thing(&row.name, EntryKind::Material)?, table, row)?;
        }
        let owner = match owner {
            Some(owner) => owner,
            None => {
                if let Some(meant) = lookalikes.of(named) {
                    let text = format!("“{named}” becomes a new character. If “{meant}” is meant, spell them alike.");
                    import.warn(table, row, column::OWNER, &text);
                }
                let owner = characters::add_named(import, table, named, &ordinary)?;
                owners.insert(name::plain(named), owner);
                new_owners.insert(owner);
                owner
            }
        };
        notes.map_or(Ok(()), |notes| characters::keep_notes(import, owner, notes))?;
        let (whose, declared) = (format!("{named}'s {}", row.name), import.schema.columns(Kind::Holding));
        if let Some(coin) = coin {
            let sum = purses.entry(owner).or_default();
            *sum = sum.plus(coin.times(count));
            return fill_purse(import, owner, new_owners.contains(&owner), &whose, *sum);
        }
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
            belonging.give(import, owner, more, &ordinary)?;
        }
        Ok(())
    })
}
