//! `/gm harvest`: posts a slain creature, which is a site that can be tried once.

use crate::cards::{self, Outcome};
use crate::fields::Fields;
use crate::name;
use crate::request::blank;
use crate::service::shared::{AsGm, parties, site_tables};
use crate::store::Site;
use crate::world::sites;
use crate::world::viewer::Viewer;

pub fn post(tx: &mut AsGm<'_, '_>, name: &str, table: &str, characters: Option<&str>) -> Outcome {
    let name = name::checked(tx.blanks.get(blank::NAME).unwrap_or(name))?;
    let table = tx.blanks.get(blank::TABLE).unwrap_or(table).to_owned();
    let hunters =
        characters.map(|named| parties::named(tx, named)).transpose()?.unwrap_or_default();
    let hunters = hunters.into_iter().map(|it| it.id).collect();
    let fields = Fields::default().with("finds", "all").with("limit", "1 in all");
    site_tables::read(tx, &table, |tx, finds| {
        // The check succeeds when it finds anything that the card lists.
        let easiest =
            finds.iter().filter(|find| !find.hidden).map(|find| find.dc.unwrap_or(0)).min();
        let fields = fields.with("dc", easiest.unwrap_or(0).to_string().as_str());
        let creature = sites::save(
            tx,
            Site { name, fields, finds, hunters, creature: true, ..Site::default() },
        )?;
        tx.set_title(format!("{} lies slain", creature.name));
        cards::gathering::creature(&Viewer::everyone(tx)?, creature.id)
    })
}
