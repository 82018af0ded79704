//! House rules: the numbers and switches that a GM can change.

use crate::cards::{self, Outcome};
use crate::fields::find_field;
use crate::service::shared::{AsGm, house_rules};
use crate::{name, typed};

pub fn house(tx: &mut AsGm<'_, '_>, set: Option<&str>, reset: Option<&str>) -> Outcome {
    let declared = &tx.rulebook.house;
    let mut own = tx.campaign.house.clone();
    for key in typed::pieces(reset.unwrap_or_default())? {
        match find_field(declared, &key) {
            Some(field) => own.remove(&field.key),
            None if name::same(&key, "all") => own = tx.rulebook.first_house(),
            None => {
                own.remove(&tx.dialogue.find(&key, "house rule", declared, |field| &field.key)?.key)
            }
        }
    }
    let own = tx.edits(tx.reader(), declared, set)?.applied_to(own);
    house_rules::adopt(tx, own)?;
    Ok(cards::gm::house::list(&tx.gm_viewer(), tx.focus()))
}
