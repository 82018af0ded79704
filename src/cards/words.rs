//! Phrases that several cards share.

use crate::campaign::{Campaign, Clock};
use crate::cards::{Outcome, Span};
use crate::catalogue::Id;
use crate::request::Request;
use crate::rules::{Bar, Cost, Lack};
use crate::time::Minutes;
use crate::world::viewer::Viewer;

pub const ORDINARY_ASSUMED: &str =
    "A material here has a secret, so these figures assume an ordinary one.";

pub fn bar(&Bar { label, done, goal }: &Bar) -> String {
    let width = goal.clamp(1, 10);
    let filled = (done.clamp(0, goal.max(0)).saturating_mul(width) / goal.max(1)) as usize;
    format!("{}{} {done}/{goal} {label}", "▰".repeat(filled), "▱".repeat(width as usize - filled))
}

pub fn lack(lack: &Lack) -> String {
    match lack {
        Lack::Goods(name, count) => format!("{count} {name}"),
        Lack::Other(text) => text.clone(),
    }
}

pub fn gms(campaign: &Campaign) -> Span {
    campaign.gm_role.map_or_else(|| Span::Text("Manage Server".to_owned()), Span::Role)
}

pub fn downtime(viewer: &Viewer<'_>, character: Id) -> Outcome<String> {
    Ok(match viewer.campaign.clock {
        Clock::Free => "Downtime: as needed".to_owned(),
        _ => {
            format!("Downtime: {}", viewer.downtime(character)?.in_days(viewer.rulebook.workday()))
        }
    })
}

pub fn cost(viewer: &Viewer<'_>, cost: Cost) -> String {
    match cost {
        Cost::Free => "no time".to_owned(),
        Cost::Downtime(time) => format!("{} of downtime", time.in_days(viewer.rulebook.workday())),
        Cost::Calendar(time) => format!("{} on the calendar", time.in_days(Minutes::DAY)),
    }
}

/// For a control that looks further, with the same knowledge as its card.
pub fn in_view(viewer: &Viewer<'_>, request: Request) -> Request {
    if viewer.is_gm() { Request::GmView(Box::new(request)) } else { request }
}
