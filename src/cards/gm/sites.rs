//! Gathering sites, with their hidden finds and their stock.

use crate::campaign::GmProof;
use crate::cards::editor::Editor;
use crate::cards::forms::Form;
use crate::cards::list::Pick;
use crate::cards::{Line, Look, Outcome, Span, View, story};
use crate::fields::labelled;
use crate::request::{GmRequest, Input, Request, SiteEdit, blank};
use crate::rules::gathering;
use crate::world::viewer::{GmViewer, Site};

const TABLE_HINT: &str = "One to a line, as in 6: 1d4 Iron, or 1: Mithril [dc 18, stock 2, hidden]";
/// A longer table does not fit a form, and would be cut.
const FORM_CHARS: usize = 4_000;

fn table_box(present: String) -> (&'static str, Input) {
    (blank::TABLE, Input::new("What it yields", TABLE_HINT).required().long().holding(present))
}

pub fn list(gm: &GmViewer<'_>) -> Outcome {
    let sites = gm.all_sites()?;
    let mut view = View::new(format!("Sites ({})", sites.len()));
    view.picker("Open…", []);
    if sites.is_empty() {
        view.line("There are none yet.");
        view.button("Add starter sites", Look::Plain, GmRequest::Sites { add_starters: true });
    }
    for site in sites {
        let state = match site.is_open() {
            _ if site.creature => "slain, and not yet harvested",
            true => "open",
            false => "closed",
        };
        view.listed(
            Line::labelled(&site.name, state),
            Pick::new(site.name, state, GmRequest::Site(SiteEdit::of(site.id))),
        );
    }
    let boxes = || [(blank::NAME, Input::new("Name", "").required()), table_box(String::new())];
    view.button(
        "New site",
        Look::Main,
        Form::new("New site", boxes(), GmRequest::Site(SiteEdit::default())),
    );
    let harvest =
        GmRequest::Harvest { name: String::new(), table: String::new(), characters: None };
    view.button("Post a creature", Look::Plain, Form::new("A slain creature", boxes(), harvest));
    Ok(view)
}

/// `focus` is the field whose options the GM has asked for.
pub fn card(gm: &GmViewer<'_>, site: &Site, focus: Option<&str>) -> Outcome {
    let (table, values) = (gm.table(site)?, site.fields.clone().or_defaults(&gathering::FIELDS));
    let mut view = View::new(&site.name);
    view.lines(story::lines(&gm.this_record()));
    view.lines(labelled(&gathering::FIELDS, &values).map(|(_, line)| line));
    view.lines(site.channel.map(|channel| Line::from("Only from: ").then(Span::Channel(channel))));
    view.section("Yields, by weight", table.clone());
    let edit =
        |edit: SiteEdit| Request::from(GmRequest::Site(SiteEdit { id: Some(site.id), ..edit }));
    let request = edit(SiteEdit::default());
    match site.is_open() {
        true => view.button("Close it", Look::Plain, request.clone().with("open", "no")),
        false => view.button("Open it", Look::Main, request.clone().with("open", "yes")),
    }
    let editor = Editor { declared: &gathering::FIELDS, values: &values, request };
    view.button("Edit", Look::Plain, editor.form(&site.name, &site.name));
    if let Some(table) = Some(table.join("\n")).filter(|it| it.encode_utf16().count() <= FORM_CHARS)
    {
        let shown = site.finds.iter().filter(|find| find.stock.is_some()).cloned().collect();
        let request = edit(SiteEdit { shown, ..SiteEdit::default() });
        view.button(
            "Edit the table",
            Look::Plain,
            Form::new(&site.name, [table_box(table)], request),
        );
    }
    let label = if site.channel.is_some() { "From any channel" } else { "Only from this channel" };
    view.button(
        label,
        Look::Plain,
        edit(SiteEdit { here: Some(site.channel.is_none()), ..SiteEdit::default() }),
    );
    view.button(
        "Remove",
        Look::Danger,
        edit(SiteEdit { remove: Some(false), ..SiteEdit::default() }),
    );
    editor.add_to(&mut view, focus);
    Ok(view)
}

pub fn ask_to_remove(_: GmProof, site: &Site) -> View {
    let remove = GmRequest::Site(SiteEdit { remove: Some(true), ..SiteEdit::of(site.id) });
    View::new(format!("Remove {}?", site.name))
        .with("Whatever was found there stays with its finder.")
        .with_button("Confirm", Look::Danger, remove)
}
