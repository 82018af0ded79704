//! Sites and creatures as a player knows them, and what a try has brought in.

use crate::campaign::Snowflake;
use crate::cards::list::Pick;
use crate::cards::{
    Error, Line, Look, Outcome, Sequel, Span, View, project, remedies, story, words,
};
use crate::catalogue::Id;
use crate::good::Good;
use crate::name;
use crate::request::{Control, Gathering, PlayerRequest, Ref, Request};
use crate::time::Minutes;
use crate::world::viewer::{Outlook, SeenSite, Viewer};

const SEVERAL_TRIES: i64 = 4;

fn trying(site: Id, times: Option<i64>) -> PlayerRequest {
    PlayerRequest::Gather(Gathering { site: Some(Ref::Row(site)), times, dice: None })
}

fn yields(site: &SeenSite) -> String {
    let each = site.finds.iter().map(|(find, dc)| {
        dc.map_or_else(|| find.clone(), |dc| format!("{find} (on {dc} or more)"))
    });
    if site.finds.is_empty() {
        "nobody knows what".to_owned()
    } else {
        name::some_of(each, if site.gives_all { "and" } else { "or" })
    }
}

pub fn list(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let (sites, mut view) = (viewer.sites(character)?, View::new("Gather"));
    view.picker("Where?", []);
    if sites.is_empty() {
        view.line("No site is open yet.");
        remedies::ask_the_gm(&mut view, Some(character), "No site is open.".to_owned());
    }
    for site in sites {
        let open = Request::by(character, PlayerRequest::Site { site: site.id });
        let yields = name::clipped(&yields(&site), 120);
        view.listed(Line::labelled(&site.name, &yields), Pick::new(site.name, yields, open));
    }
    view.card.footer = words::downtime(viewer, character)?;
    Ok(view)
}

pub fn site(viewer: &Viewer<'_>, character: Id, site: Id) -> Outcome {
    let Outlook { time, check, chance, tries_left } = viewer.outlook(site, character)?;
    let (site, in_days) =
        (viewer.site(site)?, |time: Minutes| time.in_days(viewer.rulebook.workday()));
    let mut view = View::new(&site.name);
    view.lines(Some(site.description.as_str()).filter(|text| !text.is_empty()));
    view.line(Line::labelled("Yields", yields(&site)));
    view.line(Line::labelled("A try takes", format!("{} of downtime", in_days(time))));
    view.line(Line::labelled("Check", format!("{check}, met {:.0}% of the time", chance * 100.0)));
    view.lines(tries_left.map(|left| Line::labelled("Tries left", left.to_string())));
    view.lines(
        site.channel.map(|channel| Line::strong("Only from: ").then(Span::Channel(channel))),
    );
    let label = if site.is_creature { "Harvest" } else { "Gather" };
    view.button(label, Look::Main, Control::once(Request::by(character, trying(site.id, None))));
    if let times @ 2.. = tries_left.unwrap_or(SEVERAL_TRIES).min(SEVERAL_TRIES) {
        let several = Control::once(Request::by(character, trying(site.id, Some(times))));
        view.button(format!("{times} tries, {}", in_days(time.times(times))), Look::Plain, several);
    }
    view.card.footer = words::downtime(viewer, character)?;
    Ok(view)
}

pub fn elsewhere(channel: Snowflake) -> Error {
    let only = Line::from("That place can be reached only from ").then(Span::Channel(channel));
    View::new("Not here").with(only.text(". Go there, and try again.")).refused()
}

/// It is public if it is drawn for everyone.
pub fn haul(viewer: &Viewer<'_>, character: Id, site: Id) -> Outcome {
    let (record, mut view) = (viewer.this_record(), story::titled(viewer));
    view.lines(story::summary(&record).into_iter().chain(story::typed_dice(&record)));
    let spent =
        viewer.downtime_spent(character).unwrap_or_default().in_days(viewer.rulebook.workday());
    view.card.footer = format!("This took {spent}. {}", words::downtime(viewer, character)?);
    if !viewer.site(site)?.is_creature {
        view.button(
            "Gather again",
            Look::Main,
            Request::by(character, PlayerRequest::Site { site }),
        );
    }
    Ok(project::with_details(view, viewer, &record))
}

/// For the finder alone, beside a public haul.
pub fn hidden_finds(finder: &Viewer<'_>, found: &[Good]) -> Outcome<Sequel> {
    let view = View::new("You found something more")
        .with(format!("{}. Only you and the GMs know of it.", finder.in_words(found)?));
    Ok(Sequel::Aside(view.without_controls().card.into()))
}

pub fn creature(viewer: &Viewer<'_>, site: Id) -> Outcome {
    let site = viewer.site(site)?;
    let mut view = View::new(format!("{} lies slain", site.name))
        .with(Line::labelled("Yields", yields(&site)));
    let who = if site.hunters.is_empty() {
        "Anyone".to_owned()
    } else {
        name::some_of(&site.hunters, "or")
    };
    view.line(format!(
        "{who} may harvest it, which takes an hour of downtime. The first to try takes it."
    ));
    Ok(view
        .with_button("Harvest", Look::Main, Request::player(None, trying(site.id, None)))
        .public(viewer))
}
