//! Reads a typed table of finds against the catalogue.

use std::collections::HashSet;

use crate::cards::Outcome;
use crate::catalogue::EntryKind;
use crate::name::Names;
use crate::refuse;
use crate::rules::gathering::{self, Find};
use crate::service::shared::{AsGm, new_materials};
use crate::store::Visible;

/// Reads the table, and hands it to `keep`. A name that the catalogue lacks can be created.
pub fn read(
    tx: &mut AsGm<'_, '_>,
    text: &str,
    keep: impl FnOnce(&mut AsGm<'_, '_>, Vec<Find>) -> Outcome,
) -> Outcome {
    let lines = gathering::read_table(text)?;
    if lines.is_empty() {
        refuse!("The table is empty. Type one like: 6: 1d4 Iron, 3: nothing, 1: Mithril [dc 18].");
    }
    let names = lines.iter().filter_map(|(_, name)| name.clone()).collect();
    new_materials::offering(tx, names, |tx| {
        let mut entries = tx.store.names(EntryKind::Material, Visible::ToGm, "", i64::MAX)?;
        entries.extend(tx.store.names(EntryKind::Recipe, Visible::ToGm, "", i64::MAX)?);
        // Of a material and a recipe with one name, the material is meant.
        let mut seen = HashSet::new();
        entries.retain(|(_, name)| seen.insert(name.clone()));
        let names: Names = entries.iter().map(|(_, name)| name).collect();
        let entry = |name: String| {
            tx.dialogue
                .pick(&name, "material or item in the catalogue", &names, &Names::default())
                .map(|at| entries[at].0)
        };
        let find = |(find, name): (Find, Option<String>)| {
            Ok(Find { entry: name.map(entry).transpose()?, ..find })
        };
        let finds = lines.into_iter().map(find).collect::<Outcome<_>>()?;
        keep(tx, finds)
    })
}
