//! Importing gathering sites. A row is one find, at each of the sites that it names.

use std::collections::BTreeMap;

use super::{Import, Rejection, Taken, in_column};
use crate::cards::{Error, Outcome};
use crate::catalogue::EntryKind;
use crate::fields::{Field, FieldKind, Fields};
use crate::name;
use crate::rules::gathering::Find;
use crate::sheets::{Kind, Row, Table, column};
use crate::store::Site;
use crate::world::sites;

const FINDS: &str = "finds";

/// What the file says of one site.
struct Listed<'t> {
    name: String,
    finds: Vec<Find>,
    rows: Vec<(&'t Table, &'t Row)>,
}

pub fn import(import: &mut Import<'_, '_>, tables: &[&Table]) -> Outcome<()> {
    let mut listed = BTreeMap::new();
    import.each_row(tables, |import, table, row| {
        if row.faulty {
            return Ok(());
        }
        let values = import.completed(table, row)?;
        let places = values.list(column::SITE).iter().map(|place| name::checked(place));
        let places: Vec<_> = places.collect::<Result<_, _>>().map_err(in_column(column::SITE))?;
        let mut find = Find {
            weight: values.maybe_number(column::CHANCE).unwrap_or(1),
            dc: values.maybe_number(column::DC),
            stock: values.maybe_number(column::STOCK),
            hidden: values.flag(column::HIDDEN),
            ..Find::default()
        };
        if values.get(column::QUANTITY).is_some() {
            values.text(column::QUANTITY).clone_into(&mut find.quantity);
        }
        if !name::same(&row.name, "nothing") {
            let known = import.thing(&row.name, EntryKind::Material)?;
            find.entry = Some(import.described(known, table, row)?.id);
        }
        for name in places {
            let blank = Listed { name: name.clone(), finds: Vec::new(), rows: Vec::new() };
            let site = listed.entry(name::key(&name)).or_insert(blank);
            site.finds.push(find.clone());
            site.rows.push((table, row));
        }
        Ok(())
    })?;
    for Listed { name, finds, rows } in listed.into_values() {
        match keep(import, &name, finds) {
            Ok(()) => {}
            Err(Rejection(_, Error::Refused(why))) => {
                let why = format!("{name}: {}", why.words());
                let errors =
                    rows.iter().map(|(table, row)| table.remark(row.number, column::SITE, &why));
                import.report.errors.extend(errors);
            }
            Err(Rejection(_, fault)) => return Err(fault),
        }
    }
    Ok(())
}

/// The file's finds replace the site's own of the same things, and leave its others.
fn keep(import: &mut Import<'_, '_>, name: &str, mut finds: Vec<Find>) -> Taken {
    let old = sites::named(import.tx, name)?;
    let mut site = old.clone().unwrap_or_else(|| Site { name: name.to_owned(), ..Site::default() });
    site.finds.retain(|own| finds.iter().all(|find| find.entry != own.entry));
    if let Some(lowest) =
        finds.iter().filter_map(|find| find.dc).min().filter(|_| site.finds.is_empty())
    {
        site.fields.set(column::DC, lowest.to_string());
    }
    let own_dc = site.fields.text(column::DC).parse().ok();
    finds.iter_mut().filter(|find| find.dc == own_dc).for_each(|find| find.dc = None);
    site.finds.extend(finds);
    if old.as_ref() != Some(&site) {
        site = sites::save(import.tx, site)?;
    }
    let declared = [column::DC, FINDS].map(|key| Field::new(key, FieldKind::Text, ""));
    let after = in_words(import, &site)?;
    match old {
        Some(old) => {
            let before = in_words(import, &old)?;
            import.report.compare(Kind::Site, &site.name, &declared, &before, &after);
        }
        None => import.report.add(Kind::Site, &site.name, &declared, &after),
    }
    Ok(())
}

fn in_words(import: &Import<'_, '_>, site: &Site) -> Outcome<Fields> {
    let mut lines = Vec::new();
    for find in &site.finds {
        let entry = find.entry.map(|id| import.tx.store.entry(id)).transpose()?;
        lines.push(find.line(entry.as_ref().map(|entry| entry.name.as_str())));
    }
    Ok(site.fields.clone().with(FINDS, lines.join(", ")))
}
