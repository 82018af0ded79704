//! **Grant**: who gets something, and then what.

use crate::campaign::GmProof;
use crate::cards::forms::Form;
use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View, story};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::request::{Control, GmRequest, Input, Party, Request, blank};
use crate::time::Minutes;
use crate::world::viewer::{GmViewer, Viewer};

pub fn card(gm: &GmViewer<'_>, party: Option<Party>) -> Outcome {
    let Some(party) = party else {
        let to = |name, hint, party| Pick::new(name, hint, GmRequest::Granting(Some(party)));
        let each = gm.characters()?.into_iter().filter(|it| !it.standing.is_frozen());
        let each = each.map(|it| to(it.name, "", Party::One(it.id)));
        let mut view = View::new("Grant").with("Who gets something?");
        view.picker(
            "Who?",
            [to("Everyone".to_owned(), "Every active character", Party::Everyone)]
                .into_iter()
                .chain(each),
        );
        return Ok(view);
    };
    let who = match party {
        Party::Everyone => "everyone".to_owned(),
        Party::One(character) => gm.name_of(character)?,
    };
    let form = |title: &str, input: Input, good| {
        Form::new(title, [(blank::AMOUNT, input.required())], GmRequest::GrantTo { party, good })
    };
    let mut view =
        View::new(format!("Grant to {who}")).with("Choose a thing, and then say how many.");
    for kind in [EntryKind::Material, EntryKind::Recipe] {
        let pick = |entry: Entry| {
            let (good, hint) = match kind {
                EntryKind::Material => (Good::Material(entry.id, 1), "material"),
                _ => (Good::NewItems(entry.id, 1), "item"),
            };
            Pick::new(
                &entry.name,
                hint,
                form(&entry.name, Input::new("How many?", "").holding(1), Some(good)),
            )
        };
        view.picker(
            "What?",
            gm.catalogue(kind)?
                .into_iter()
                .filter(|it| kind == EntryKind::Material || !gm.rules.is_document(it))
                .map(pick),
        );
    }
    for (label, input, good) in [
        ("Coins", Input::new("How much?", "Such as 15 gp."), Some(Good::Coins(Coins(1)))),
        ("Downtime", Input::new("How many days?", ""), Some(Good::Downtime(Minutes(1)))),
        ("A list", Input::new("What?", "Such as 2 Steel, 15 gp, recipe Longsword.").long(), None),
    ] {
        view.button(label, Look::Plain, form(label, input, good));
    }
    Ok(view)
}

/// What each character got, for the whole channel.
pub fn announced(viewer: &Viewer<'_>, shares: &[(Id, Vec<Good>)]) -> Outcome {
    let (record, mut view) = (viewer.this_record(), story::titled(viewer));
    view.lines(story::lines(&record));
    for (character, goods) in shares.iter().filter(|(_, goods)| !goods.is_empty()) {
        view.line(format!("{} gets {}.", viewer.name_of(*character)?, viewer.in_words(goods)?));
    }
    Ok(view.public(viewer))
}

/// Adds to a refusal. `again` is the same request, which will first add the names.
pub fn offer_to_create(view: &mut View, _: GmProof, names: &[String], again: Request) {
    let names = name::some_of(names, "and");
    view.line(format!(
        "Or add {names} to the catalogue now, as material with no price, and go on."
    ));
    view.button(
        format!("Create {names}"),
        Look::Main,
        Control::once(again.with(blank::CREATE, "yes")),
    );
}
