//! The list of house rules.

use crate::cards::editor::Editor;
use crate::cards::{Line, View, story};
use crate::fields::Value;
use crate::name;
use crate::request::GmRequest;
use crate::world::viewer::GmViewer;

/// `focus` is the rule whose options the GM has asked for.
pub fn list(gm: &GmViewer<'_>, focus: Option<&str>) -> View {
    let (mut view, declared) =
        (View::new(format!("House rules for {}", gm.rulebook.name)), &gm.rulebook.house);
    let changed = story::lines(&gm.this_record());
    if changed.is_empty() {
        for field in declared {
            let show = |value: Option<&Value>| {
                value.map_or_else(|| "none".to_owned(), |it| name::clipped(&field.show(it), 60))
            };
            let (now, default) =
                (show(gm.house.get(&field.key)), show(field.default_value().as_ref()));
            let was =
                if now == default { String::new() } else { format!(" (changed from {default})") };
            view.line(Line::labelled(&field.label(), now + &was));
        }
        view.card.footer =
            "The menu says what each one does. A blank answer puts it back.".to_owned();
    } else {
        view.lines(changed);
        view.line("Projects under way keep their terms.");
    }
    let request = GmRequest::SHOW_HOUSE.into();
    Editor { declared, values: gm.house, request }.add_to(&mut view, focus);
    view
}
