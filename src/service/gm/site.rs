//! `/gm site`: showing, making and changing a place to gather at.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::refusal::Refusal;
use crate::request::{SiteEdit, blank};
use crate::rules::{Fact, gathering};
use crate::service::shared::{AsGm, Transaction, site_tables};
use crate::store::Site;
use crate::world::sites;
use crate::{name, refuse};

pub fn list(tx: &mut AsGm<'_, '_>, add_starters: bool) -> Outcome {
    if add_starters {
        if sites::add_starters(tx)? == 0 {
            refuse!(
                "There is no starter site to add, for want of plain materials. Make one of your own."
            );
        }
        tx.set_title("Starter sites are added");
        tx.entry.gm_only = true;
    }
    cards::gm::sites::list(&tx.gm_viewer())
}

pub fn edit(tx: &mut AsGm<'_, '_>, edit: &SiteEdit) -> Outcome {
    let table = edit.table.clone().or(tx.blanks.get(blank::TABLE).map(str::to_owned));
    let old = found(tx, edit, table.is_some())?;
    if edit.remove == Some(false) {
        return Ok(cards::gm::sites::ask_to_remove(tx.proof(), &old));
    }
    let mut site = old.clone();
    if let Some(name) = tx.blanks.get(blank::NAME) {
        site.name = name::checked(name)?;
    }
    if !site.creature && sites::named(tx, &site.name)?.is_some_and(|other| other.id != site.id) {
        refuse!("There is already a site named {}. Choose another name.", site.name);
    }
    site.fields =
        tx.edits(tx.reader(), &gathering::FIELDS, edit.stats.as_deref())?.applied_to(site.fields);
    site.channel =
        edit.here.map_or(edit.channel.or(site.channel), |here| here.then_some(tx.caller().channel));
    site.removed = edit.remove.is_some();
    // A new limit starts afresh.
    if site.fields.get("limit") != old.fields.get("limit") {
        site.tries = 0;
    }
    match table {
        Some(table) => site_tables::read(tx, &table, |tx, mut finds| {
            gathering::keep_unchanged_stock(&mut finds, &edit.shown, &old.finds);
            keep(tx, &old, Site { finds, ..site })
        }),
        None => keep(tx, &old, site),
    }
}

/// With a table, a name that no site has is a new one's.
fn found(tx: &Transaction<'_>, edit: &SiteEdit, has_table: bool) -> Outcome<Site> {
    if let Some(id) = edit.id {
        let site = tx.store.find::<Site>(id)?.filter(|site| !site.removed);
        return Ok(site.ok_or_else(|| Refusal("That site is gone.".to_owned()))?);
    }
    if tx.blanks.get(blank::NAME).is_some() {
        return Ok(Site::default());
    }
    let name = name::checked(&edit.name)?;
    match sites::named(tx, &name)? {
        Some(site) => Ok(site),
        None if has_table => Ok(Site { name, ..Site::default() }),
        None => {
            let (what, all) = ("site yet, and a new one needs a table", tx.store.sites()?);
            Ok(tx
                .dialogue
                .require_whole(|| tx.dialogue.find(&name, what, all, |site| &site.name))?)
        }
    }
}

fn keep(tx: &mut AsGm<'_, '_>, old: &Site, mut site: Site) -> Outcome {
    if site != *old {
        site = sites::save(tx, site)?;
        let verb = if old.id == Id::NONE {
            "added"
        } else if site.removed {
            "removed"
        } else {
            "changed"
        };
        tx.set_title(format!("The site {} is {verb}", site.name));
        tx.say(Fact::for_gm(format!("It is {verb}.")));
        tx.entry.gm_only = true;
    }
    if site.removed {
        return Ok(cards::titled(&tx.gm_viewer()));
    }
    cards::gm::sites::card(&tx.gm_viewer(), &site, tx.focus())
}
