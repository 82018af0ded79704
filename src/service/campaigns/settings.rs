//! `/campaign settings`: showing and changing them.

use std::ops::RangeInclusive;

use crate::campaign::{Campaign, Clock};
use crate::cards::{self, Look, Outcome, Sequel};
use crate::request::{GmRequest, Settings, blank};
use crate::rules::Fact;
use crate::schedule::Schedule;
use crate::service::shared::{Transaction, campaign_settings};
use crate::store::Capacity;
use crate::world::{approval, listings};
use crate::{limits, name, refuse, typed};

pub fn settings(tx: &mut Transaction<'_>, settings: Settings) -> Outcome {
    let new = edited(tx, with_answers(tx, settings)?)?;
    let changes = cards::settings::changes(&tx.viewer(None)?, &tx.campaign, &new);
    let (keys, changes): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
    let mut reach = None;
    if !changes.is_empty() {
        let old = tx.campaign.clone();
        campaign_settings::adopt(tx, new)?;
        reach = newly_needed(&old, &tx.campaign);
        (tx.entry.capacity, tx.entry.reversible, tx.entry.gm_only) =
            (Capacity::Gm, !tx.entry.changes.is_empty(), true);
        tx.set_title("The settings are changed");
        changes.into_iter().for_each(|change| tx.say(Fact::open(change)));
    }
    let mut view = cards::settings::card(&tx.viewer(None)?, &keys, tx.is_gm());
    reach.into_iter().for_each(|sequel| view.then(sequel));
    Ok(match tx.is_gm() && !listings::missing_starters(tx)?.is_empty() {
        true => view.with_button(
            "Add new starters",
            Look::Plain,
            GmRequest::Starters { confirmed: false },
        ),
        false => view,
    })
}

fn newly_needed(old: &Campaign, new: &Campaign) -> Option<Sequel> {
    let pinged = |it: &Campaign| it.gm_role.filter(|_| it.ping_gms);
    let role = pinged(new).filter(|_| pinged(new) != pinged(old));
    let channel = new.log_channel.filter(|_| new.log_channel != old.log_channel);
    role.or(channel).map(|_| Sequel::CheckReach { role, channel })
}

/// The new value of a setting that can be turned off.
fn text_or_off(
    typed: Option<&str>,
    old: &Option<String>,
    read: impl Fn(&str) -> Outcome<String>,
) -> Outcome<Option<String>> {
    match typed {
        None => Ok(old.clone()),
        Some(typed) if ["", "off", "none"].iter().any(|word| name::same(word, typed)) => Ok(None),
        Some(typed) => read(typed).map(Some),
    }
}

/// Adds what a form has brought.
fn with_answers(tx: &Transaction<'_>, settings: Settings) -> Outcome<Settings> {
    let number =
        |key| tx.blanks.get(key).map(|it| typed::whole_number(it, 0, limits::QUANTITY)).transpose();
    let pace = tx.blanks.get("@pace").map(typed::thousandths).transpose()?;
    Ok(Settings {
        name: tx.blanks.get(blank::NAME).map(str::to_owned).or(settings.name),
        schedule: tx.blanks.get("@schedule").map(str::to_owned).or(settings.schedule),
        approve_over: tx.blanks.get("@approve_over").map(str::to_owned).or(settings.approve_over),
        pace: pace.map(|it| it as f64 / 1000.0).or(settings.pace),
        cap_days: number("@cap_days")?.or(settings.cap_days),
        sell_percent: number("@sell_percent")?.or(settings.sell_percent),
        characters_each: number("@characters_each")?.or(settings.characters_each),
        ..settings
    })
}

fn edited(tx: &Transaction<'_>, settings: Settings) -> Outcome<Campaign> {
    let old = tx.campaign.clone();
    let schedule = text_or_off(settings.schedule.as_deref(), &old.schedule, |it| {
        Ok(Schedule::read(it)?.to_string())
    })?;
    let clock =
        settings.clock.unwrap_or(if schedule.is_some() { Clock::Manual } else { old.clock });
    if settings.ping_gms == Some(true) && settings.gm_role.or(old.gm_role).is_none() {
        refuse!("There is no GM role to ping. Set gm_role first.");
    }
    let name = settings
        .name
        .as_deref()
        .map(name::checked)
        .transpose()?
        .unwrap_or_else(|| old.name.clone());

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
        clock,
        schedule,
        approve_over: text_or_off(settings.approve_over.as_deref(), &old.approve_over, |it| {
            Ok(approval::spelt(tx.rulebook, it)?)
        })?,
        resets_downtime: settings.carry_over.map_or(old.resets_downtime, |on| !on),
        log_channel: match settings.log_here {
            Some(is_on) => is_on.then_some(tx.caller().channel),
            None => settings.log_channel.or(old.log_channel),
        },
        ping_gms: settings.ping_gms.unwrap_or(old.ping_gms),
        second_gm: settings.second_gm.unwrap_or(old.second_gm),
        stash_approval: settings.stash_approval.unwrap_or(old.stash_approval),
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
