//! `/campaign settings`: showing and changing them.

use std::ops::RangeInclusive;

use super::shared::{Transaction, notices};
use super::{Approval, Clock, Line, Settings, Span, campaigns};
use crate::campaign::Campaign;
use crate::cards::{Outcome, View};
use crate::fields::{Fields, shown};
use crate::rules::Fact;
use crate::store::Capacity;
use crate::world::{characters, downtime};
use crate::{limits, name, refuse};

pub fn settings(tx: &mut Transaction<'_>, settings: Settings) -> Outcome {
    let (old, new) = (tx.campaign.clone(), edited(tx, settings)?);
    let changed: Vec<_> = listed(tx, &old)
        .into_iter()
        .zip(listed(tx, &new))
        .filter(|(old, new)| old != new)
        .collect();
    let mut view = View::new(format!("{}: settings", new.name));
    if !changed.is_empty() {
        adopt(tx, new)?;
        (tx.entry.capacity, tx.entry.reversible, tx.entry.gm_only) = (Capacity::Gm, false, true);
        tx.set_title("The settings are changed");
        for ((key, old), (_, new)) in &changed {
            tx.say(Fact::open(match (old, new) {
                (Span::Text(old), Span::Text(new)) => format!("{key}: {old} → {new}"),
                _ => format!("{key} is changed"),
            }));
        }
        view.line(format!(
            "Changed: {}.",
            name::some_of(changed.iter().map(|((key, _), _)| key), "and")
        ));
        view.gap();
    }
    view.lines(
        listed(tx, &tx.campaign)
            .into_iter()
            .map(|(key, value)| Line::strong(key).text(": ").then(value)),
    );
    Ok(view)
}

fn adopt(tx: &mut Transaction<'_>, new: Campaign) -> Outcome<()> {
    let time_changes = (new.cap_days, new.clock, new.pace)
        != (tx.campaign.cap_days, tx.campaign.clock, tx.campaign.pace);
    let characters = if time_changes { tx.store.characters()? } else { Vec::new() };
    // What was earned under the old cap is settled first.
    characters.iter().try_for_each(|character| downtime::catch_up(tx, character.id))?;
    if new.gm_channel != tx.campaign.gm_channel {
        tx.store.retry_notices(tx.now)?;
        tx.queued_notice = true;
    }
    tx.campaign = new;
    characters::checked_stats(tx, &Fields::default())?;
    tx.save_campaign()?;
    characters.iter().try_for_each(|character| notices::plan_reminders(tx, character))
}

fn edited(tx: &Transaction<'_>, settings: Settings) -> Outcome<Campaign> {
    let mut old = tx.campaign.clone();
    if settings.clock.is_some() || settings.pace.is_some() {
        old.re_anchor(tx.now);
    }
    let name = settings
        .name
        .as_deref()
        .map(name::checked)
        .transpose()?
        .unwrap_or_else(|| old.name.clone());
    if !name::same(&name, &old.name) {
        campaigns::require_unused(&tx.interaction, &name)?;
    }
    let pace = match settings.pace {
        Some(pace) if (0.001..=3650.0).contains(&pace) => (pace * 1000.0).round() as i64,
        Some(pace) => {
            refuse!("A pace of {pace} is out of range: use 0.001 to 3650 game days to a real day.")
        }
        None => old.pace,
    };
    let surroundings = tx
        .reader()
        .edits(&tx.rules.stats(&tx.house), settings.surroundings.as_deref().unwrap_or_default())?;
    Ok(Campaign {
        name,
        pace,
        gm_role: settings.gm_role.or(old.gm_role),
        gm_channel: settings.gm_channel.or(old.gm_channel),
        clock: settings.clock.unwrap_or(old.clock),
        typed_dice: settings.typed_dice.unwrap_or(old.typed_dice),
        approval: settings.approval.unwrap_or(old.approval),
        purse: settings.purse.unwrap_or(old.purse),
        craft_profit: settings.craft_profit.unwrap_or(old.craft_profit),
        sell_percent: within(
            "sell_percent",
            settings.sell_percent.unwrap_or(old.sell_percent),
            0..=1000,
        )?,
        cap_days: within("cap_days", settings.cap_days.unwrap_or(old.cap_days), 1..=limits::DAYS)?,
        characters_each: within(
            "characters_each",
            settings.characters_each.unwrap_or(old.characters_each),
            1..=limits::CHARACTERS_PER_CAMPAIGN as i64,
        )?,
        surroundings: surroundings.applied_to(old.surroundings.clone()),
        ..old
    })
}

fn within(key: &str, value: i64, range: RangeInclusive<i64>) -> Outcome<i64> {
    if !range.contains(&value) {
        refuse!(
            "{key} is {value}, which is out of range: use {} to {}.",
            range.start(),
            range.end()
        );
    }
    Ok(value)
}

fn listed(tx: &Transaction<'_>, campaign: &Campaign) -> Vec<(&'static str, Span)> {
    let text = |text: &str| Span::Text(text.to_owned());
    let either = |flag, on, off| text(if flag { on } else { off });
    let declared = tx.rules.stats(&tx.house);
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
        ("gm_role", campaigns::gms(campaign)),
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
