//! `/campaign settings`.

use crate::campaign::{Approval, Campaign, Clock};
use crate::cards::{Line, Span, View, words};
use crate::fields::shown;
use crate::name;
use crate::world::viewer::Viewer;

/// Each setting that differs, with a sentence on how.
pub fn changes(viewer: &Viewer<'_>, old: &Campaign, new: &Campaign) -> Vec<(&'static str, String)> {
    let pairs = listed(viewer, old).into_iter().zip(listed(viewer, new));
    let change = |((key, old), (_, new))| match (old, new) {
        (Span::Text(old), Span::Text(new)) => (key, format!("{key}: {old} → {new}")),
        _ => (key, format!("{key} is changed")),
    };
    pairs.filter(|(old, new)| old != new).map(change).collect()
}

pub fn card(viewer: &Viewer<'_>, changed: &[&'static str]) -> View {
    let mut view = View::new(format!("{}: settings", viewer.campaign.name));
    if !changed.is_empty() {
        view.line(format!("Changed: {}.", name::some_of(changed, "and")));
        view.gap();
    }
    let listed = listed(viewer, viewer.campaign).into_iter();
    view.lines(listed.map(|(key, value)| Line::strong(key).text(": ").then(value)));
    view
}

fn listed(viewer: &Viewer<'_>, campaign: &Campaign) -> Vec<(&'static str, Span)> {
    let text = |text: &str| Span::Text(text.to_owned());
    let either = |flag, on, off| text(if flag { on } else { off });
    let declared = viewer.rules.stats(viewer.house);
    let surroundings: Vec<_> =
        shown(&declared, &campaign.surroundings).map(|(_, line)| line).collect();
    let clock = match campaign.clock {
        Clock::Realtime => "realtime (days pass steadily)",
        Clock::Manual => "manual (days pass by /gm advance)",
        Clock::Free => "free (nothing waits)",
    };
    let approval = match campaign.approval {
        Approval::None => "none (only what the rules leave to a GM waits)",
        Approval::Sheets => "sheets (new characters and changed stats wait)",
        Approval::All => "all (sheets and every project wait)",
    };
    vec![
        ("name", text(&campaign.name)),
        ("rules", text(&campaign.ruleset)),
        ("gm_role", words::gms(campaign)),
        (
            "gm_channel",
            campaign
                .gm_channel
                .map_or_else(|| text("none (notices go where the command ran)"), Span::Channel),
        ),
        ("clock", text(clock)),
        ("pace", text(&format!("{} (game days to a real day)", campaign.pace as f64 / 1000.0))),
        ("cap_days", text(&format!("{} (the most downtime that piles up)", campaign.cap_days))),
        (
            "typed_dice",
            either(
                campaign.typed_dice,
                "on (players may type their dice)",
                "off (only GMs may type dice)",
            ),
        ),
        ("approval", text(approval)),
        (
            "purse",
            either(campaign.purse, "on (the bot keeps coins)", "off (the bot only states costs)"),
        ),
        ("sell_percent", text(&campaign.sell_percent.to_string())),
        (
            "craft_profit",
            either(campaign.craft_profit, "on", "off (a made item sells for at most its cost)"),
        ),
        ("characters_each", text(&campaign.characters_each.to_string())),
        (
            "surroundings",
            if surroundings.is_empty() {
                text("the rules' defaults")
            } else {
                text(&surroundings.join(", "))
            },
        ),
    ]
}
