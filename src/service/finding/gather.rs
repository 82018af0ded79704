//! `/gather`, and **Harvest**.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::good::Good;
use crate::refusal::Refusal;
use crate::request::{Gathering, Ref};
use crate::rules::Fact;
use crate::rules::gathering::{Find, Limit, SiteRule};
use crate::service::shared::{Transaction, notices, steps};
use crate::store::{Character, Site};
use crate::story::Beat;
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;
use crate::world::{downtime, goods, scene, sites};
use crate::{name, refuse};

pub fn show(tx: &Transaction<'_>, character: &Character, site: Id) -> Outcome {
    let site = found(tx, character, Some(&Ref::Row(site)))?;
    cards::gathering::site(&Viewer::of(tx, Some(character.id))?, character.id, site.id)
}

pub fn gather(tx: &mut Transaction<'_>, character: &Character, asked: &Gathering) -> Outcome {
    if *asked == Gathering::default() {
        return cards::gathering::list(&Viewer::of(tx, Some(character.id))?, character.id);
    }
    let (times, mut site) = (
        steps::checked_run(tx, asked.times, asked.dice.as_deref())?,
        found(tx, character, asked.site.as_ref())?,
    );
    if let Some(channel) = site.channel.filter(|it| !tx.interaction.places().contains(it)) {
        return Err(cards::gathering::elsewhere(channel));
    }
    let mut chance = tx.chance();
    let mut dice = TableDice::new(&mut chance, asked.dice.as_deref());
    let found = try_often(tx, character, &mut site, times, &mut dice)?;
    match dice.faces_left() {
        Some(left @ 1..) if times == 1 => refuse!(
            "That is {} too many. Type only the check's own dice.",
            name::counted(left as i64, "face")
        ),
        left => tx.entry.story.typed_dice = left.is_some(),
    }
    let (mut seen, mut hidden) = (Vec::new(), Vec::new());
    for (at, count) in found {
        let Find { entry: Some(entry), hidden: is_hidden, .. } = site.finds[at] else { continue };
        if is_hidden { &mut hidden } else { &mut seen }.push(sites::good_of(tx, entry, count)?);
    }
    holders::transfer(
        tx,
        Holder::Outside,
        Holder::Character(character.id),
        &[&seen[..], &hidden].concat(),
    )?;
    tx.save(&site)?;
    tell(tx, character, &site, &seen, &hidden)
}

fn found(tx: &Transaction<'_>, character: &Character, named: Option<&Ref>) -> Outcome<Site> {
    if let Some(Ref::Row(id)) = named {
        return match tx.store.find::<Site>(*id)? {
            Some(site) if site.creature && site.tries > 0 => {
                refuse!("{} has been harvested already.", site.name)
            }
            Some(site) if site.is_open() && !site.admits(character.id) => {
                refuse!("{} is for others to harvest.", site.name)
            }
            Some(site) if site.is_open() => Ok(site),
            _ => refuse!("That place is no longer open. /gather lists those that are."),
        };
    }
    let mut open = tx.store.sites()?;
    open.retain(|site| site.is_open() && site.admits(character.id));
    match named {
        Some(Ref::Typed(typed)) => {
            Ok(tx.dialogue.find(typed, "open site", open, |site| &site.name)?)
        }
        _ if open.len() == 1 => Ok(open.remove(0)),
        _ => refuse!("Name the site as well. /gather lists those that are open."),
    }
}

/// Tries until the limit, the downtime or the typed dice run out, and refuses if even one try cannot be made.
fn try_often(
    tx: &mut Transaction<'_>,
    character: &Character,
    site: &mut Site,
    times: i64,
    dice: &mut TableDice<'_>,
) -> Outcome<Vec<(usize, i64)>> {
    let (rule, crafter) =
        (SiteRule::of(tx.rules, &site.fields)?, scene::crafter(tx, character.id)?);
    let (time, mut found) = (rule.time(&crafter)?, Vec::new());
    for tried in 0..times {
        let stopped = if sites::tries_left(tx, site, rule.limit, character.id)? == Some(0) {
            let why = format!(
                "{} has had all of today's tries at {}. There will be more ",
                character.name, site.name
            );
            Some(match rule.limit {
                Limit::ADay(_) => (
                    "there are no more tries today",
                    cards::refusals::not_yet(Refusal(why), sites::tomorrow(tx)),
                ),
                _ => (
                    "there are no more tries",
                    Refusal(format!("{} has had all of its tries.", site.name)).into(),
                ),
            })
        } else if tried > 0 && dice.faces_left() == Some(0) {
            break;
        } else {
            let short = downtime::spend(tx, character.id, time)?;
            short.map(|ready| {
                ("the downtime has run out", steps::short_of(tx, character, "A try", time, ready))
            })
        };
        match stopped {
            Some((_, refusal)) if tried == 0 => return Err(refusal),
            Some((why, _)) => {
                tx.say(Fact::open(format!("Stopped after {tried} of {times}: {why}.")));
                break;
            }
            None => sites::count_try(tx, site, rule.limit, character.id)?,
        }
        let (check, finds) = rule.attempt(&crafter, &mut site.finds, dice)?;
        tx.entry.story.beats.push(Beat::Check(check));
        found.extend(finds);
    }
    Ok(found)
}

/// To anyone but its finder, a hidden find reads exactly as a draw of nothing does.
fn tell(
    tx: &mut Transaction<'_>,
    character: &Character,
    site: &Site,
    seen: &[Good],
    hidden: &[Good],
) -> Outcome {
    let title = format!(
        "{} {} {}",
        character.name,
        if site.creature { "harvests" } else { "gathers at" },
        site.name
    );
    let haul = (!seen.is_empty()).then(|| goods::in_words(tx, seen)).transpose()?;
    tx.say(Fact::open(haul.as_ref().map_or_else(
        || "There is nothing to show for it.".to_owned(),
        |haul| format!("Found: {haul}."),
    )));
    if !hidden.is_empty() {
        let words =
            format!("Out of everyone else's sight, you find {}.", goods::in_words(tx, hidden)?);
        tx.say(Fact::for_crafter(words));
    }
    if let Some(haul) = haul {
        notices::log(tx, format!("{title}: {haul}."))?;
    }
    tx.set_title(title);
    let finder = Viewer::of(tx, Some(character.id))?;
    if tx.own_card && !site.creature {
        return cards::gathering::haul(&finder, character.id, site.id);
    }
    let mut view = cards::gathering::haul(&Viewer::everyone(tx)?, character.id, site.id)?;
    if !hidden.is_empty() {
        view.then(cards::gathering::hidden_finds(&finder, hidden)?);
    }
    Ok(view)
}
