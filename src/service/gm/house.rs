//! House rules: the numbers and switches that a GM can change.

use crate::fields::{Fields, find_field, read_edits};
use crate::rules::Fact;
use crate::service::Line;
use crate::service::desk::Desk;
use crate::service::view::{Outcome, View, differences};
use crate::{name, typed};

pub fn house(desk: &mut Desk<'_>, set: Option<&str>, reset: Option<&str>) -> Outcome {
    let declared = &desk.book.house;
    let mut own = desk.campaign.house.clone();
    for key in typed::pieces(reset.unwrap_or_default())? {
        match find_field(declared, &key) {
            Some(field) => own.remove(&field.key),
            None if name::same(&key, "all") => own = Fields::default(),
            None => own.remove(&name::find(&key, "house rule", declared, |field| &field.key)?.key),
        }
    }
    let own = read_edits(declared, set.unwrap_or_default())?.applied_to(own);
    let house = own.clone().or_defaults(declared);
    desk.rules.check_house(&house)?;
    let changed = differences(declared, &desk.house, &house);
    let mut view = View::new(format!("House rules for {}", desk.book.name));
    if !changed.is_empty() {
        (desk.campaign.house, desk.house) = (own, house);
        desk.save_campaign()?;
        desk.tell("The house rules are changed");
        desk.entry.reversible = false;
        changed.iter().for_each(|change| desk.say(Fact::open(change)));
        view.lines(changed);
        return Ok(view.with("Projects under way keep their terms. /gm house lists every rule."));
    }
    view.line("Change one with set:key=value, and put it back with reset:key or reset:all.");
    for field in declared {
        let show = |value: Option<&crate::fields::Value>| {
            value.map_or_else(|| "none".to_owned(), |value| field.show(value))
        };
        let (now, default) =
            (show(desk.house.get(&field.key)), show(field.default_value().as_ref()));
        let was = if now == default { String::new() } else { format!(" (changed from {default})") };
        view.line(
            Line::strong(format!("{} = {now}", field.key)).text(format!("{was}. {}", field.help)),
        );
    }
    Ok(view)
}
