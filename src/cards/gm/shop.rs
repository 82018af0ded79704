//! The shop's own stock, as a GM keeps it.

use crate::cards::editor::Editor;
use crate::cards::forms::{self, Form};
use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View, market, story};
use crate::catalogue::Entry;
use crate::fields::{Field, FieldKind, Fields, labelled};
use crate::request::{GmRequest, Input, blank};
use crate::world::viewer::GmViewer;

pub fn list(gm: &GmViewer<'_>) -> Outcome {
    let mut view = View::new("The shop's stock");
    view.lines(story::lines(&gm.this_record()));
    view.gap();
    view.picker("Change…", []);
    for on_sale in gm.for_sale()? {
        let change = Pick::new(
            &on_sale.name,
            market::terms_of(&on_sale),
            GmRequest::Ware { entry: on_sale.entry },
        );
        view.listed(market::line_of(&on_sale), change);
    }
    let boxes = [
        (
            blank::WHAT,
            Input::new("What, and how many?", "Such as 5 Steel, 2 Longsword.").required(),
        ),
        (blank::PRICE, Input::new("Price of one", "Leave it blank for the catalogue's.")),
        (blank::AMOUNT, Input::new("Game days between refills", "Leave it blank for no refills.")),
    ];
    let shop = GmRequest::Shop { what: None, price: None, restock: None };
    view.list.again = Some(shop.clone().into());
    Ok(view.with_button("Put on sale", Look::Main, Form::new("Put on sale", boxes, shop)))
}

pub fn ware(gm: &GmViewer<'_>, entry: &Entry, declared: &[Field], values: &Fields) -> Outcome {
    let mut view = View::new(format!("{} in the shop", entry.name));
    match gm.for_sale()?.iter().find(|it| it.entry == entry.id) {
        Some(on_sale) => view.line(market::line_of(on_sale)),
        None => view.line("It is not for sale."),
    }
    view.lines(labelled(declared, values).map(|(_, line)| line));
    let (request, boxes) = (
        GmRequest::Ware { entry: entry.id },
        declared.iter().filter(|it| it.kind != FieldKind::Flag),
    );
    let boxes = boxes.map(|field| (field.key.as_str(), forms::filled_input(field, values)));
    view.button("Edit", Look::Main, Form::new(&entry.name, boxes, request.clone()));
    Editor { declared, values, request: request.into() }.add_to(&mut view, None);
    Ok(view)
}
