//! `/gm shop`: the shop's own stock and prices.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::{Edits, Field, FieldKind, Fields, changes_between};
use crate::good::Good;
use crate::money::Coins;
use crate::request::blank;
use crate::rules::Fact;
use crate::service::shared::{AsGm, new_materials, range};
use crate::store::Ware;
use crate::world::shop;
use crate::{limits, refuse, typed};

pub fn stock(
    tx: &mut AsGm<'_, '_>,
    what: Option<&str>,
    price: Option<&str>,
    restock: Option<i64>,
) -> Outcome {
    let answer = |key| tx.blanks.get(key).filter(|text| !text.trim().is_empty());
    let price = answer(blank::PRICE).or(price).map(Coins::read).transpose()?;
    let restock = answer(blank::AMOUNT).map(str::to_owned).or(restock.map(|days| days.to_string()));
    let restock = restock.map(|days| typed::whole_number(&days, 0, limits::DAYS)).transpose()?;
    let Some(what) = answer(blank::WHAT).or(what).map(str::to_owned) else {
        if price.is_some() || restock.is_some() {
            refuse!("Say what that is for, as in what:5 Steel.");
        }
        return cards::gm::shop::list(&tx.gm_viewer());
    };
    new_materials::offering(tx, new_materials::names_in(&what), |tx| {
        let is_counted = typed::pieces(&what)?
            .iter()
            .any(|it| typed::counted(it).is_ok_and(|it| it.count.is_some()));
        for good in range::from_catalogue(tx, &what)? {
            let (Good::Material(entry, count) | Good::NewItems(entry, count)) = good else {
                refuse!("The shop sells materials and items, and not coins, time or lessons.");
            };
            let (entry, is_new) = (tx.store.entry(entry)?, shop::find(tx, entry)?.is_none());
            shop::put_on_sale(tx, &entry, |ware| {
                // A bare name changes the terms of what is on sale already, and leaves its stock alone.
                if is_counted || is_new {
                    (ware.stock, ware.sold) = (Some(count), 0);
                }
                ware.price = price.or(ware.price);
                ware.restock = restock.or(ware.restock).filter(|days| *days > 0);
            })?;
            tx.say(Fact::open(format!("{} is on sale.", entry.name)));
        }
        tx.set_title("The shop is stocked");
        cards::gm::shop::list(&tx.gm_viewer())
    })
}

fn declared() -> Vec<Field> {
    let number = |key, help, least, most| Field {
        min: Some(least),
        max: Some(most),
        ..Field::new(key, FieldKind::Number, help)
    };
    vec![
        number(
            "stock",
            "How many there are when it is full. Blank never runs out.",
            0,
            limits::QUANTITY,
        ),
        Field::new("price", FieldKind::Coins, "Blank is the catalogue's."),
        Field::new(
            "the shop pays",
            FieldKind::Coins,
            "For one. Blank is the campaign's selling rate.",
        ),
        number("days between refills", "Game days. Blank is no refills.", 1, limits::DAYS),
        Field::new(
            "on these terms",
            FieldKind::Flag,
            "With no, it is sold only if the catalogue marks it for sale.",
        ),
    ]
}

/// Shows how one thing is sold, after any change from a form.
pub fn ware(tx: &mut AsGm<'_, '_>, entry: Id) -> Outcome {
    let (entry, declared) = (tx.store.entry(entry)?, declared());
    let old = shop::ware(tx, entry.id)?;
    let Ware { stock, price, pays, restock, .. } = old.clone().unwrap_or_default();
    let mut values = Fields::default().with("on these terms", old.is_some());
    for (field, number) in
        declared.iter().zip([stock, price.map(|it| it.0), pays.map(|it| it.0), restock])
    {
        number.into_iter().for_each(|number| values.set(&field.key, number));
    }
    let edits = tx.edits(tx.reader(), &declared, None)?;
    if edits != Edits::default() {
        let before = values.clone();
        values = edits.applied_to(values.with("on these terms", true));
        let [stock, price, pays, restock] =
            [0, 1, 2, 3].map(|at| values.maybe_number(&declared[at].key));
        let (price, pays, removed) =
            (price.map(Coins), pays.map(Coins), !values.flag("on these terms"));
        shop::put_on_sale(tx, &entry, |ware| {
            *ware = Ware { stock, price, pays, restock, removed, ..ware.clone() }
        })?;
        tx.set_title(format!("The shop's {} is changed", entry.name));
        changes_between(&declared, &before, &values)
            .into_iter()
            .for_each(|change| tx.say(Fact::open(change)));
    }
    cards::gm::shop::ware(&tx.gm_viewer(), &entry, &declared, &values)
}
