//! `/campaign report`: where the coins went, what was made, and who is still playing.

use std::collections::HashSet;

use crate::cards::{Line, Look, Outcome, Span, View};
use crate::money::Coins;
use crate::name;
use crate::request::{CampaignRequest, GmRequest, Request};
use crate::story::Cause;
use crate::world::viewer::{GmViewer, SeenProject, Standing, Summary};

const MOST_LISTED: usize = 10;

fn word(cause: Cause) -> &'static str {
    match cause {
        Cause::Buying => "Buying",
        Cause::Selling => "Selling",
        Cause::Salvage => "Salvage",
        Cause::Starting => "Starting purses",
        Cause::Orders => "Orders",
        Cause::Crafting => "Crafting",
        Cause::Gm => "GMs",
        Cause::Other => "Other",
    }
}

pub fn card(gm: &GmViewer<'_>, days: i64) -> Outcome {
    let Summary { mut coins, made, deeds } = gm.summary(gm.now.days_earlier(days))?;
    let mut view =
        View::new(format!("{}: the last {}", gm.campaign.name, name::counted(days, "day")));
    // An order's pay only passes between characters, as a trade's does.
    coins.retain(|(cause, ..)| *cause != Cause::Orders);
    coins.sort();
    let (all_made, all_spent) = coins
        .iter()
        .fold((Coins::NONE, Coins::NONE), |sum, it| (sum.0.plus(it.1), sum.1.plus(it.2)));
    view.line(match gm.campaign.purse {
        true => format!("The characters made {all_made} and spent {all_spent}."),
        false => "This table keeps its gold elsewhere.".to_owned(),
    });
    view.lines(coins.into_iter().map(|(cause, made, spent)| {
        let sums =
            [(made, "made"), (spent, "spent")].into_iter().filter(|(sum, _)| *sum > Coins::NONE);
        Line::labelled(
            word(cause),
            name::some_of(sums.map(|(sum, verb)| format!("{sum} {verb}")), "and"),
        )
    }));
    view.section(
        "Most made",
        made.iter().take(MOST_LISTED).map(|(item, count)| format!("{item} ×{count}")).collect(),
    );
    let busiest = deeds.iter().take(MOST_LISTED).map(|(id, count)| {
        Ok(format!("{}: {}", gm.name_of(*id)?, name::counted(*count, "action")))
    });
    view.section(&format!("Active ({})", deeds.len()), busiest.collect::<Outcome<Vec<_>>>()?);
    let active: HashSet<_> = deeds.iter().map(|(id, _)| *id).collect();
    let mut quiet = gm.characters()?;
    quiet.retain(|it| it.standing == Standing::Active && !active.contains(&it.id));
    let quiet: Vec<_> = quiet.into_iter().map(|it| it.name).collect();
    view.section(
        &format!("Did nothing ({})", quiet.len()),
        Vec::from_iter((!quiet.is_empty()).then(|| name::some_of(&quiet, "and"))),
    );
    let mut stalled = gm.open_projects()?;
    stalled.retain(|it| super::overview::has_stalled(gm, it));
    let line = |it: &SeenProject<'_>| {
        Line::from(format!("{}'s {}: last step ", it.crafter, it.name)).then(Span::Time(it.touched))
    };
    view.section(
        &format!("Stalled projects ({})", stalled.len()),
        stalled.iter().take(MOST_LISTED).map(line).collect(),
    );
    for other in [7, 30, 90].into_iter().filter(|other| *other != days) {
        view.button(
            format!("{other} days"),
            Look::Plain,
            Request::Campaign(CampaignRequest::Report { days: Some(other) }),
        );
    }
    Ok(view.with_button("Whole ledger", Look::Plain, GmRequest::Ledger))
}
