//! **GM** on the home card: a GM's common jobs, each a tap away.

use crate::cards::forms::Form;
use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View, marks};
use crate::catalogue::EntryKind;
use crate::request::{CampaignRequest, GmRequest, Input, PlayerRequest, Request, Settings, blank};
use crate::world::viewer::{GmViewer, Turn};

pub fn card(gm: &GmViewer<'_>) -> Outcome {
    let waiting = gm.inbox(Turn::Gm)?.len();
    let mut view = View::new(format!("{}: for GMs", gm.campaign.name));
    view.line(format!("It is day {}.", gm.campaign.day(gm.now) + 1));
    view.line(match waiting {
        0 => "Nothing is waiting for a GM.".to_owned(),
        _ => format!("{} In the inbox: {waiting}.", marks::WAITING_FOR_YOU),
    });
    view.button("Inbox", if waiting > 0 { Look::Main } else { Look::Plain }, GmRequest::Inbox);
    let days = Input::new("How many days pass?", "Every active character gets that much downtime.")
        .required();
    view.button(
        "Advance time",
        Look::Plain,
        Form::new("Advance time", [(blank::AMOUNT, days)], GmRequest::Advance { days: 0 }),
    );
    let rule = gm.rulebook.own_rule.as_ref().map(|_| ("Crafting rule", GmRequest::SHOW_RULE));
    let jobs = [
        ("Overview", GmRequest::Overview),
        ("Grant", GmRequest::Granting(None)),
        ("Characters", GmRequest::Characters),
        ("Catalogue", GmRequest::Catalogue { of: EntryKind::Recipe }),
        ("Sites", GmRequest::Sites { add_starters: false }),
        ("Shop stock", GmRequest::Shop { what: None, price: None, restock: None }),
        ("House rules", GmRequest::SHOW_HOUSE),
    ];
    jobs.into_iter()
        .chain(rule)
        .for_each(|(label, request)| view.button(label, Look::Plain, request));
    view.button(
        "Settings",
        Look::Plain,
        Request::Campaign(CampaignRequest::Settings(Settings::default())),
    );
    view.button("Report", Look::Plain, Request::Campaign(CampaignRequest::Report { days: None }));
    view.button("Offers", Look::Plain, Request::player(None, PlayerRequest::Offers));
    view.button("Undo", Look::Plain, GmRequest::Undo { entry: None });
    Ok(view)
}

pub fn characters(gm: &GmViewer<'_>) -> Outcome {
    let all = gm.characters()?;
    let mut view = View::new(format!("Characters ({})", all.len()));
    view.line("Open one to see their goods, change their stats or give them something.");
    view.picker(
        "Who?",
        all.into_iter()
            .map(|it| Pick::new(it.name, it.standing.word(), GmRequest::character(it.id))),
    );
    Ok(view)
}
