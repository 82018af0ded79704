//! Importing the shop's stock. A row sets the terms of sale, and brings back nothing that was sold.

use super::{Import, Rejection};
use crate::cards::Outcome;
use crate::cards::gm::import::Caution;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::sheets::{Kind, Table, column};
use crate::store::Ware;
use crate::world::shop;

pub fn import(import: &mut Import<'_, '_>, tables: &[&Table]) -> Outcome<()> {
    import.each_row(tables, |import, table, row| {
        if row.faulty {
            return Ok(());
        }
        let known = import.thing(&row.name, EntryKind::Material)?;
        let old = known.as_ref().map(|it| shop::ware(import.tx, it.id)).transpose()?.flatten();
        let listed = known.as_ref().map(Entry::price).filter(|price| *price > Coins::NONE);
        let before = old.as_ref().map(|ware| terms(ware, listed));
        let mut after = table.laid_over(row, before.clone().unwrap_or_default())?;
        let Some(price) = after.maybe_number(column::PRICE).map(Coins).or(listed) else {
            let why = Refusal(format!("“{}” has no price. Give it one.", row.name));
            return Err(Rejection(column::PRICE, why.into()));
        };
        after.set(column::PRICE, price);
        let pays = after.maybe_number(column::SHOP_PAYS).map(Coins);
        if pays > Some(price) {
            let text = format!("The shop pays more for “{}” than it asks.", row.name);
            import.warn(table, row, column::SHOP_PAYS, &text);
        }

        let entry = import.described(known, table, row)?;
        let follows_catalogue = entry.kind == EntryKind::Material && price == entry.price();
        let ware = shop::put_on_sale(import.tx, &entry, |ware| {
            ware.price = (!follows_catalogue || price == Coins::NONE).then_some(price);
            ware.pays = pays;
            ware.stock = after.maybe_number(column::QUANTITY);
            ware.restock = after.maybe_number(column::RESTOCK);
        })?;
        let (declared, after) = (import.schema.columns(Kind::Stock), terms(&ware, Some(price)));
        match &before {
            Some(before) => {
                import.report.compare(Kind::Stock, &entry.name, declared, before, &after)
            }
            None => import.report.add(Kind::Stock, &entry.name, declared, &after),
        }
        let is_free = price == Coins::NONE && before != Some(after);
        let line = is_free.then(|| format!("{} is in the shop for nothing.", entry.name));
        import.report.caution(Caution::NoPrice, line);
        Ok(())
    })
}

/// As a row would give them.
fn terms(ware: &Ware, listed: Option<Coins>) -> Fields {
    let numbers = [
        (column::QUANTITY, ware.stock),
        (column::PRICE, ware.price.or(listed).map(|price| price.0)),
        (column::SHOP_PAYS, ware.pays.map(|pays| pays.0)),
        (column::RESTOCK, ware.restock),
    ];
    let given = numbers.into_iter().filter_map(|(key, number)| Some((key, number?)));
    given.fold(Fields::default(), |terms, (key, number)| terms.with(key, number))
}
