//! `/campaign settings`.

use crate::campaign::{Approval, Campaign, Clock};
use crate::cards::forms::{self, Form};
use crate::cards::list::Pick;
use crate::cards::{Line, Span, View, words};
use crate::fields::labelled;
use crate::name;
use crate::request::{CampaignRequest, Input, Request, Settings, blank};
use crate::schedule::Schedule;
use crate::world::viewer::Viewer;

/// One setting: its present value in words, and the ways to change it by a tap.
struct Setting {
    label: &'static str,
    value: Span,
    changes: Vec<Pick>,
}

/// Each setting that differs, with a sentence on how.
pub fn changes(viewer: &Viewer<'_>, old: &Campaign, new: &Campaign) -> Vec<(&'static str, String)> {
    let pairs = listed(viewer, old).into_iter().zip(listed(viewer, new));
    let change =
        |(Setting { label, value: old, .. }, new): (Setting, Setting)| match (old, new.value) {
            (Span::Text(old), Span::Text(new)) => (label, format!("{label}: {old} → {new}")),
            _ => (label, format!("{label} is changed")),
        };
    pairs.filter(|(old, new)| old.value != new.value).map(change).collect()
}

pub fn card(viewer: &Viewer<'_>, changed: &[&'static str], can_change: bool) -> View {
    let mut view = View::new(format!("{}: settings", viewer.campaign.name));
    if !changed.is_empty() {
        view.line(format!("Changed: {}.", name::some_of(changed, "and")));
        view.gap();
    }
    for Setting { label, value, changes } in listed(viewer, viewer.campaign) {
        view.line(Line::strong(label).text(": ").then(value));
        view.picker("Change…", changes.into_iter().filter(|_| can_change));
    }
    if let Some(schedule) =
        viewer.campaign.schedule.as_deref().and_then(|it| Schedule::read(it).ok())
    {
        view.line(
            Line::strong("Next downtime: ").then(Span::when(schedule.next_after(viewer.now))),
        );
    }
    view.list.again = Some(setting(Settings::default()));
    view
}

fn setting(settings: Settings) -> Request {
    Request::Campaign(CampaignRequest::Settings(settings))
}

fn fixed(label: &'static str, value: Span) -> Setting {
    Setting { label, value, changes: Vec::new() }
}

/// `key` is the option's name in the command.
fn typed(label: &'static str, key: &str, present: impl ToString, meaning: &str) -> Setting {
    let present = present.to_string();
    let form = Form::new(
        label,
        [(key, Input::new(label, meaning).holding(&present))],
        setting(Settings::default()),
    );
    let present = if present.is_empty() { "off" } else { &present };
    let value = Span::Text(if meaning.is_empty() {
        present.to_owned()
    } else {
        format!("{present} ({meaning})")
    });
    Setting { label, value, changes: vec![Pick::new(label, meaning, form)] }
}

/// Each option is a value, its word, and what it means.
fn chosen<T: PartialEq + Copy>(
    label: &'static str,
    present: T,
    options: &[(T, &str, &str)],
    set: impl Fn(&mut Settings, T),
) -> Setting {
    let (mut value, mut changes) = (String::new(), Vec::new());
    for &(option, word, meaning) in options {
        let mut settings = Settings::default();
        set(&mut settings, option);
        match option == present {
            true => value = format!("{word} ({meaning})"),
            false => {
                changes.push(Pick::new(format!("{label}: {word}"), meaning, setting(settings)))
            }
        }
    }
    Setting { label, value: Span::Text(value), changes }
}

fn switch(
    label: &'static str,
    is_on: bool,
    [on, off]: [&str; 2],
    set: impl Fn(&mut Settings, bool),
) -> Setting {
    chosen(label, is_on, &[(true, "on", on), (false, "off", off)], set)
}

fn listed(viewer: &Viewer<'_>, campaign: &Campaign) -> Vec<Setting> {
    let text = |text: &str| Span::Text(text.to_owned());
    let declared = viewer.rules.stats(viewer.house);
    let surroundings: Vec<_> =
        labelled(&declared, &campaign.surroundings).map(|(_, line)| line).collect();
    let around = declared
        .iter()
        .filter(|field| field.gm_only)
        .map(|it| (it.key.as_str(), forms::filled_input(it, &campaign.surroundings)));
    let around = Form::new("Surroundings", around, setting(Settings::default()));
    let clocks = [
        (Clock::Realtime, "realtime", "days pass steadily"),
        (Clock::Manual, "manual", "days pass when a GM advances them"),
        (Clock::Free, "free", "nothing waits"),
    ];
    let approvals = [
        (Approval::None, "none", "only what the rules leave to a GM waits"),
        (Approval::Sheets, "sheets", "new characters and changed stats wait"),
        (Approval::All, "all", "sheets and every project wait"),
    ];
    vec![
        typed("Name", blank::NAME, &campaign.name, ""),
        fixed("Rules", text(&campaign.ruleset)),
        fixed("GMs", words::gms(campaign)),
        fixed(
            "GM channel",
            campaign
                .gm_channel
                .map_or_else(|| text("none (notices go where the command ran)"), Span::Channel),
        ),
        chosen("Clock", campaign.clock, &clocks, |it, clock| it.clock = Some(clock)),
        typed("Pace", "@pace", campaign.pace as f64 / 1000.0, "game days to a real day"),
        typed("Downtime cap", "@cap_days", campaign.cap_days, "the most days that pile up"),
        switch(
            "Typed dice",
            campaign.typed_dice,
            ["players may type their dice", "only GMs may type dice"],
            |it, on| it.typed_dice = Some(on),
        ),
        chosen("Approval", campaign.approval, &approvals, |it, approval| {
            it.approval = Some(approval)
        }),
        switch(
            "Purse",
            campaign.purse,
            ["the bot keeps coins", "the bot only states costs"],
            |it, on| it.purse = Some(on),
        ),
        typed("Selling rate", "@sell_percent", campaign.sell_percent, "percent of the price"),
        switch(
            "Profit from crafting",
            campaign.craft_profit,
            ["a made item sells at the full rate", "a made item sells for at most its cost"],
            |it, on| it.craft_profit = Some(on),
        ),
        typed("Characters", "@characters_each", campaign.characters_each, "for each member"),
        typed(
            "Schedule",
            "@schedule",
            campaign.schedule.as_deref().unwrap_or_default(),
            "type it like 7 days every Sunday 18:00 Europe/Berlin",
        ),
        switch(
            "Carry over",
            !campaign.resets_downtime,
            ["the schedule adds to unspent downtime", "the schedule replaces unspent downtime"],
            |it, on| it.carry_over = Some(on),
        ),
        Setting {
            label: "Log channel",
            value: campaign.log_channel.map_or_else(|| text("off"), Span::Channel),
            changes: vec![match campaign.log_channel {
                Some(_) => Pick::new(
                    "Log channel: off",
                    "",
                    setting(Settings { log_here: Some(false), ..Settings::default() }),
                ),
                None => Pick::new(
                    "Log channel: this one",
                    "a line for each item, trade, haul and advance",
                    setting(Settings { log_here: Some(true), ..Settings::default() }),
                ),
            }],
        },
        typed(
            "Approve over",
            "@approve_over",
            campaign.approve_over.as_deref().unwrap_or_default(),
            "a price or a rarity above which a project waits",
        ),
        switch(
            "Ping the GMs",
            campaign.ping_gms,
            ["at most once an hour", "notices ping nobody"],
            |it, on| it.ping_gms = Some(on),
        ),
        switch(
            "Second GM",
            campaign.second_gm,
            [
                "another GM, once one has made a change, approves a GM's own character",
                "a GM may approve their own character",
            ],
            |it, on| it.second_gm = Some(on),
        ),
        switch(
            "Stash approval",
            campaign.stash_approval,
            ["taking from the stash waits for a GM", "anyone may take from the stash"],
            |it, on| it.stash_approval = Some(on),
        ),
        Setting {
            label: "Surroundings",
            value: text(&if surroundings.is_empty() {
                "the rules' defaults".to_owned()
            } else {
                surroundings.join(", ")
            }),
            changes: Vec::from_iter(declared.iter().any(|it| it.gm_only).then(|| {
                Pick::new("Surroundings", "for characters who have none of their own", around)
            })),
        },
    ]
}
