//! An item with its secrets.

use crate::campaign::GmProof;
use crate::cards::{Outcome, View};
use crate::catalogue::Id;
use crate::fields::{Field, Fields, shown};
use crate::world::viewer::GmViewer;

pub fn card(gm: &GmViewer<'_>, title: &str, item: Id, changed: Vec<String>) -> Outcome {
    let mut view = View::new(title);
    view.lines(gm.item(item)?.1);
    view.section("Its secret is known to", gm.knowers(item)?);
    view.section("Changed", changed);
    Ok(view)
}

pub fn add_settable(view: &mut View, _: GmProof, declared: &[Field], values: &Fields) {
    let settable: Vec<_> = shown(declared, values).map(|(_, line)| line).collect();
    view.section("Stats that /gm item can set", vec![settable.join("; ")]);
}
