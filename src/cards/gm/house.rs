//! The list of house rules.

use crate::cards::{Line, View, story};
use crate::fields::Value;
use crate::world::viewer::GmViewer;

pub fn list(gm: &GmViewer<'_>) -> View {
    let mut view = View::new(format!("House rules for {}", gm.rulebook.name));
    let changed = story::lines(&gm.this_record());
    if !changed.is_empty() {
        view.lines(changed);
        return view.with("Projects under way keep their terms. /gm house lists every rule.");
    }
    view.line("Change one with set:key=value, and put it back with reset:key or reset:all.");
    for field in &gm.rulebook.house {
        let show =
            |value: Option<&Value>| value.map_or_else(|| "none".to_owned(), |it| field.show(it));
        let (now, default) = (show(gm.house.get(&field.key)), show(field.default_value().as_ref()));
        let was = if now == default { String::new() } else { format!(" (changed from {default})") };
        view.line(
            Line::strong(format!("{} = {now}", field.key)).text(format!("{was}. {}", field.help)),
        );
    }
    view
}
