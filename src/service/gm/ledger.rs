//! `/gm export format:ledger`: one row for each holding that an entry moved.

use std::collections::{BTreeMap, HashMap};

use crate::cards::{self, Error, Outcome};
use crate::catalogue::Id;
use crate::item::Item;
use crate::money::Coins;
use crate::service::shared::AsGm;
use crate::store::{
    Asset, CampaignStore, Change, Character, Deal, LedgerEntry, PostedOffer, Record,
};
use crate::story::Cause;
use crate::time::Minutes;
use crate::{limits, name, refuse, sheets};

const HEADER: [&str; 12] = [
    "entry",
    "time (UTC)",
    "what happened",
    "by",
    "character",
    "holding",
    "unit",
    "gained",
    "lost",
    "left",
    "undone by",
    "note",
];
const CHARACTER: usize = 4;

pub fn export(tx: &AsGm<'_, '_>) -> Outcome {
    let mut rows = vec![HEADER.map(str::to_owned).to_vec()];
    // An entry says that it added an item but not for whom, which a later change or the row itself tells.
    let mut added = HashMap::new();
    let name_of = |character| Ok::<_, Error>(tx.store.get::<Character>(character)?.name);
    let mut escrows = Escrows::default();
    tx.store.each(|entry: LedgerEntry| {
        let mut moves = tx.store.moves(entry.id)?;
        moves.retain(|it| !tx.is_hidden_tally(&it.asset));
        for moved in &moves {
            let holder = name_of(moved.character)?;
            rows.push(holding_row(tx, &entry, holder, &moved.asset, [moved.amount, moved.after])?);
        }
        if let Some(order) = escrows.order_of(&entry) {
            // An order holds whatever the characters, taken together, have lost to it.
            let mut gains = BTreeMap::<_, i64>::new();
            for moved in moves.iter().filter(|it| !it.earned) {
                *gains.entry(&moved.asset).or_default() -= moved.amount;
            }
            for (asset, gain) in gains.into_iter().filter(|(_, gain)| *gain != 0) {
                let left = escrows.held.entry((order, asset.clone())).or_default();
                *left += gain;
                rows.push(holding_row(tx, &entry, order_name(tx, order)?, asset, [gain, *left])?);
            }
        }
        for change in &entry.changes {
            let Some((Item::TABLE, id)) = change.row() else { continue };
            let item = CampaignStore::find::<Item>(&tx.store, id)?;
            let name = item.as_ref().map_or("An item since undone", |it| &it.face.name);
            let moved = |owner: String, amount| {
                row(&entry, [owner, name.to_owned(), "item".to_owned()], amount, None)
            };
            let Change::Edited { before, after, .. } = change else {
                added.insert(id, (rows.len(), item.as_ref().and_then(|it| it.owner)));
                rows.push(moved(String::new(), 1.0));
                continue;
            };
            let [from, to] =
                [before, after].map(|side| side.get("owner").map(|owner| owner.as_i64().map(Id)));
            if let Some(first) = from
                && let Some((at, _)) = added.remove(&id)
            {
                rows[at][CHARACTER] = first.map(name_of).transpose()?.unwrap_or_default();
            }
            for (owner, amount) in [(from, -1.0), (to, 1.0)] {
                rows.extend(
                    owner.flatten().map(name_of).transpose()?.map(|owner| moved(owner, amount)),
                );
            }
        }
        Outcome::Ok(())
    })?;
    for (at, owner) in added.into_values() {
        rows[at][CHARACTER] = owner.map(name_of).transpose()?.unwrap_or_default();
    }
    rows.retain(|row| !row[CHARACTER].is_empty());
    let (name, file) = attachable(sheets::write_csv(&rows)?)?;
    let about = format!(
        "{}, one for each holding that moved. It may hold secrets.",
        name::counted(rows.len() as i64 - 1, "row")
    );
    let mut view =
        cards::gm::report(tx.proof(), format!("The ledger of {}", tx.campaign.name), [about]);
    view.attach_for_gm(tx.proof(), name.to_owned(), file);
    Ok(view)
}

/// What each order holds, as the ledger is read from its start.
#[derive(Default)]
struct Escrows {
    held: BTreeMap<(Id, Asset), i64>,
    /// The order that each later undo concerns, since an undone order leaves no row.
    undoings: HashMap<Id, Id>,
}

impl Escrows {
    fn order_of(&mut self, entry: &LedgerEntry) -> Option<Id> {
        if entry.story.cause != Cause::Orders {
            return self.undoings.remove(&entry.id);
        }
        let mut rows = entry.changes.iter().filter_map(Change::row);
        let (_, order) = rows.find(|(table, _)| *table == PostedOffer::TABLE)?;
        self.undoings.extend(entry.undone_by.map(|undoing| (undoing, order)));
        Some(order)
    }
}

fn order_name(tx: &AsGm<'_, '_>, order: Id) -> Outcome<String> {
    let Some(PostedOffer { sender, deal: Deal::Commission(order), .. }) = tx.store.find(order)?
    else {
        return Ok("An order since undone".to_owned());
    };
    let buyer: Character = tx.store.get(sender)?;
    Ok(format!("{}'s order for {}", buyer.name, tx.store.entry(order.recipe)?.name))
}

/// `numbers` is what was gained, and what is then left.
fn holding_row(
    tx: &AsGm<'_, '_>,
    entry: &LedgerEntry,
    holder: String,
    asset: &Asset,
    numbers: [i64; 2],
) -> Outcome<Vec<String>> {
    let (holding, unit, per_unit) = match asset {
        Asset::Coins => ("Coins".to_owned(), "gp", Coins::gold(1).0),
        Asset::Downtime => ("Downtime".to_owned(), "hours", Minutes::hours(1).0),
        Asset::Material(id) | Asset::Kit(id) => (tx.store.entry(*id)?.name, "", 1),
        Asset::Tally(token) => (token.clone(), "", 1),
    };
    let [amount, left] = numbers.map(|it| it as f64 / per_unit as f64);
    Ok(row(entry, [holder, holding, unit.to_owned()], amount, Some(left)))
}

/// `what` is the holder, the holding and its unit.
fn row(entry: &LedgerEntry, what: [String; 3], amount: f64, left: Option<f64>) -> Vec<String> {
    let time = jiff::Timestamp::from_second(entry.at.0).map(|it| it.strftime("%F %T").to_string());
    let nobody = if entry.by_clock { "the clock" } else { "a former member" };
    let by =
        entry.member.map_or_else(|| nobody.to_owned(), |member| format!("member {}", member.0));
    // Gains and losses have a column each, since a spreadsheet's guard would make text of a minus.
    let numbers = [Some(amount).filter(|it| *it > 0.0), Some(-amount).filter(|it| *it > 0.0), left];
    let numbers = numbers
        .map(|number| number.map(|it| ((it * 1e4).round() / 1e4).to_string()).unwrap_or_default());
    let undone = entry.undone_by.map(|by| by.0.to_string()).unwrap_or_default();
    let head = [entry.id.0.to_string(), time.unwrap_or_default(), entry.story.title.clone(), by];
    head.into_iter().chain(what).chain(numbers).chain([undone, entry.story.note.clone()]).collect()
}

fn attachable(csv: Vec<u8>) -> Outcome<(&'static str, Vec<u8>)> {
    if csv.len() as u64 <= limits::EXPORT_BYTES {
        return Ok(("ledger.csv", csv));
    }
    let mut packed = Vec::new();
    let mut packing = flate2::read::GzEncoder::new(&csv[..], flate2::Compression::default());
    std::io::copy(&mut packing, &mut packed).map_err(|fault| Error::Fault(fault.into()))?;
    if packed.len() as u64 > limits::EXPORT_BYTES {
        refuse!(
            "The ledger is too large for Discord, even packed. The bot's host can run forgehand export."
        );
    }
    Ok(("ledger.csv.gz", packed))
}
