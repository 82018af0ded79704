//! **Grant**: who gets something, and then what.

use crate::cards::forms::Form;
use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View};
use crate::catalogue::{Entry, EntryKind};
use crate::good::Good;
use crate::money::Coins;
use crate::request::{GmRequest, Input, Party, blank};
use crate::time::Minutes;
use crate::world::viewer::GmViewer;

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
