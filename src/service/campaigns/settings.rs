//! `/campaign settings`: showing and changing them.

use std::ops::RangeInclusive;

use crate::campaign::Campaign;
use crate::cards::{self, Look, Outcome};
use crate::fields::Fields;
use crate::request::{GmRequest, Settings, blank};
use crate::rules::Fact;
use crate::service::shared::{Transaction, founding, reminders};
use crate::store::Capacity;
use crate::world::{characters, downtime, listings};
use crate::{limits, name, refuse, typed};

pub fn settings(tx: &mut Transaction<'_>, settings: Settings) -> Outcome {
    let new = edited(tx, with_answers(tx, settings)?)?;
    let changes = cards::settings::changes(&tx.viewer(None)?, &tx.campaign, &new);
    let (keys, changes): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
    if !changes.is_empty() {
        adopt(tx, new)?;
        (tx.entry.capacity, tx.entry.reversible, tx.entry.gm_only) = (Capacity::Gm, false, true);
        tx.set_title("The settings are changed");
        changes.into_iter().for_each(|change| tx.say(Fact::open(change)));
    }
    let view = cards::settings::card(&tx.viewer(None)?, &keys, tx.is_gm());
    Ok(match tx.is_gm() && !listings::missing_starters(tx)?.is_empty() {
        true => view.with_button(
            "Add new starters",
            Look::Plain,
            GmRequest::Starters { confirmed: false },
        ),
        false => view,
    })
}

/// Adds what a form has brought.
fn with_answers(tx: &Transaction<'_>, settings: Settings) -> Outcome<Settings> {
    let number =
        |key| tx.blanks.get(key).map(|it| typed::whole_number(it, 0, limits::QUANTITY)).transpose();
    let pace = tx.blanks.get("@pace").map(typed::thousandths).transpose()?;
    Ok(Settings {
        name: tx.blanks.get(blank::NAME).map(str::to_owned).or(settings.name),
        pace: pace.map(|it| it as f64 / 1000.0).or(settings.pace),
        cap_days: number("@cap_days")?.or(settings.cap_days),
        sell_percent: number("@sell_percent")?.or(settings.sell_percent),
        characters_each: number("@characters_each")?.or(settings.characters_each),
        ..settings
    })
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
    tx.queued_notice |= tx.store.wake_jobs(None, tx.now)?;
    characters.iter().try_for_each(|character| reminders::plan(tx, character))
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
        founding::require_unused(&tx.interaction, &name)?;
    }
    let pace = match settings.pace {
        Some(pace) if (0.001..=3650.0).contains(&pace) => (pace * 1000.0).round() as i64,
        Some(pace) => {
            refuse!("A pace of {pace} is out of range: use 0.001 to 3650 game days to a real day.")
        }
        None => old.pace,
    };
    let surroundings =
        tx.edits(tx.reader(), &tx.rules.stats(&tx.house), settings.surroundings.as_deref())?;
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
