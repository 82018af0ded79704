//! Making, binding, listing, restoring and deleting campaigns.

use crate::campaign::{Campaign, GmProof, Snowflake};
use crate::cards::{Line, Look, Span, Tone, View, story, words};
use crate::catalogue::EntryKind;
use crate::name;
use crate::request::{CampaignRequest, GmRequest, Request, Settings};
use crate::world::viewer::Viewer;

/// `has_others` says whether the server has another campaign.
pub fn created(viewer: &Viewer<'_>, is_gm: bool, has_others: bool) -> View {
    let book = viewer.rulebook;
    let mut view =
        story::titled(viewer).with(format!("It uses the {} rules. {}", book.name, book.summary));
    view.card.tone = Tone::Good;
    let gms = Line::from("Its GMs are those with ").then(words::gms(viewer.campaign));
    view.line(gms.text(if is_gm { "." } else { ". You do not have that role yet." }));
    view.heading("Next");
    if has_others {
        view.line("• This server has several campaigns. Bind each to its channels or category with /campaign here.");
    }
    let (rules, shown) = match book.own_rule {
        Some(_) => ("Crafting rule", GmRequest::SHOW_RULE),
        None => ("House rules", GmRequest::SHOW_HOUSE),
    };
    for (label, what, request) in [
        (
            "Post the panel",
            "gives players one button that leads to everything.",
            Request::Campaign(CampaignRequest::Panel),
        ),
        (
            "Settings",
            "sets how time passes, and what waits for you.",
            Request::Campaign(CampaignRequest::Settings(Settings::default())),
        ),
        (rules, "makes crafting work as it does at your table.", shown.into()),
        (
            "Sites",
            "opens places where characters gather materials.",
            GmRequest::Sites { add_starters: false }.into(),
        ),
        (
            "Catalogue",
            "has what can be made and used. /gm import reads your spreadsheet.",
            GmRequest::Catalogue { of: EntryKind::Recipe }.into(),
        ),
    ] {
        view.line(Line::from("• ").then(Span::Strong(label.to_owned())).text(format!(" {what}")));
        view.button(label, Look::Main, request);
    }
    view.with("/forge has all of this under GM.")
}

pub fn bound(viewer: &Viewer<'_>, place: Snowflake) -> View {
    let rest = format!(", and in whatever is inside it, now go to {}.", viewer.campaign.name);
    story::titled(viewer).with(Line::from("Commands in ").then(Span::Channel(place)).text(rest))
}

/// Each campaign with the places that are bound to it.
pub fn list(campaigns: Vec<(Campaign, Vec<Snowflake>)>) -> View {
    let mut view = View::new("Campaigns");
    if campaigns.is_empty() {
        view.line(
            "You are in none here. Someone with Manage Server can start one with /campaign create.",
        );
    }
    for (campaign, places) in campaigns {
        let line =
            Line::strong(&campaign.name).text(format!(": {} rules, run by ", campaign.ruleset));
        let (line, places) = (line.then(words::gms(&campaign)), places.into_iter().take(10));
        view.line(places.fold(line, |line, place| line.text(", ").then(Span::Channel(place))));
    }
    view
}

pub fn ask_to_delete(campaign: &Campaign, characters: usize) -> View {
    let characters = name::counted(characters as i64, "character");
    let confirm = Request::Campaign(CampaignRequest::Delete { confirmed: true });
    View::new(format!("Delete {}?", campaign.name))
        .with(format!("Its {characters}, catalogue and whole history go for good. /campaign export saves a copy first."))
        .with_button("Confirm", Look::Danger, confirm)
}

pub fn deleted(campaign: &Campaign) -> View {
    View::new(format!("{} is deleted", campaign.name))
        .with("/campaign restore can bring it back from an export.")
}

pub fn exported(proof: GmProof, campaign: &Campaign, written: i64, file: Vec<u8>) -> View {
    let mut view = View::new(format!("{} is exported", campaign.name))
        .with(format!("The file has the whole campaign, with {} of history.", entries(written)))
        .with(Line::strong("It holds every secret, so share it only with GMs."))
        .with("/campaign restore makes a new campaign from it, here or on another server.");
    view.attach_for_gm(proof, file_name(&campaign.name), file);
    view
}

pub struct Restored {
    pub campaign: Campaign,
    pub(crate) characters: usize,
    pub(crate) projects: usize,
    pub(crate) entries: i64,
    pub(crate) has_company: bool,
}

impl Restored {
    /// What came back, and what to do next.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![
            format!(
                "It has {}, {} under way and {} of history, under the {} rules.",
                name::counted(self.characters as i64, "character"),
                name::counted(self.projects as i64, "project"),
                entries(self.entries),
                self.campaign.ruleset,
            ),
            "Buttons on old messages do not reach it: /projects and /gm inbox draw what is open. Players who want reminders turn them on again.".to_owned(),
"A file brings no channels, so set any log channel again. A site that was bound to a channel is closed.".to_owned(),
        ];
        if self.has_company {
            sentences.push(
                "This server has several campaigns. Use /campaign here in each one's channel."
                    .to_owned(),
            );
        }
        sentences
    }

    pub(crate) fn view(&self) -> View {
        let gms = words::gms(&self.campaign);
        let mut view = View::new(format!("{} is restored", self.campaign.name));
        view.lines(self.sentences());
        view.card.tone = Tone::Good;
        view.with(
            Line::from("Its GMs, who can see its secrets, are those with ").then(gms).text("."),
        )
    }
}

fn entries(count: i64) -> String {
    format!("{count} {}", if count == 1 { "entry" } else { "entries" })
}

/// Discord drops anything but ASCII from a file's name.
fn file_name(campaign: &str) -> String {
    let words = campaign
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let words: Vec<_> = words.chain(["campaign"]).collect();
    format!("{}.json.gz", words.join("-").to_lowercase())
}
