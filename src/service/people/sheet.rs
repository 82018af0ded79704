//! A player's own characters: making, claiming, showing, editing and retiring them.

use crate::cards::{Outcome, View, input_for};
use crate::catalogue::Id;
use crate::fields::{Edits, Field, FieldKind, Fields, differences, find_field, shown};
use crate::request::Control;
use crate::rules::Fact;
use crate::service::shared::{Transaction, acting};
use crate::service::{Approval, Line, Look, PlayerRequest, Request, Span};
use crate::store::{Asset, Business, Capacity, Character, Member, Standing, Turn};
use crate::world::{self, characters, downtime, purses, scene};
use crate::{name, refuse};

/// As many boxes as a form can have.
const FORM_BOXES: usize = 5;
const OTHER_STATS: &str = "other stats";

pub fn create(tx: &mut Transaction<'_>, typed_name: &str, stats: Option<String>) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    require_allowance(tx, &member, 0)?;
    let name = unused_name(tx, typed_name, Id::NONE)?;
    let edits = match (stats, tx.answers.clone()) {
        (Some(stats), _) => own_edits(tx, &stats)?,
        (None, Some(answers)) => form_edits(tx, &answers)?,
        (None, None) => {
            let request = PlayerRequest::CreateCharacter { name: name.clone(), stats: None };
            return Ok(View::form(
                &format!("{name}'s stats"),
                form(tx).iter().map(input_for).collect(),
                Request::Player { character: None, request },
            ));
        }
    };
    let stats = edits.applied_to(Fields::default());
    characters::checked_stats(tx, &stats)?;
    let waits = tx.campaign.approval >= Approval::Sheets;
    let character = characters::add(
        tx,
        Some(member.id),
        &name,
        stats,
        if waits { Standing::Pending } else { Standing::Active },
    )?;
    let downtime = tx.rulebook.workday().times(tx.house.number("starting days"));
    tx.shift(character.id, Asset::Downtime, downtime.0)?;
    let held_back = purses::hand_out(tx, character.id, &member)?;
    tx.acted_by(character.id);
    let title = format!("{name} joins {}", tx.campaign.name);
    tx.set_title(title);
    tx.entry.reversible = false;
    for change in changes(tx, &Fields::default(), &character.stats) {
        tx.say(Fact::for_crafter(change));
    }
    let mut view = card(tx, &character, &tx.entry.story.title)?;
    view.gap();
    view.lines(held_back.map(|coins| {
        format!("The starting {coins} waits for a GM's approval, and you will be told.")
    }));
    if waits {
        world::inbox::raise(
            tx,
            character.id,
            None,
            Business::NewCharacter { brought_coins: !member.had_coins },
        )?;
        view.line("A GM must approve the sheet before they can act. It is in the GMs' inbox.");
    } else {
        view.line("Next: /recipes shows what they can make, /buy what is for sale, and /craft starts a project.");
    }
    Ok(view)
}

pub fn unused_name(tx: &Transaction<'_>, typed: &str, own: Id) -> Outcome<String> {
    let name = name::checked(typed)?;
    let alike = acting::called(tx, &name)?;
    let is_own = |each: &Character| each.id == own && name::same(&each.name, &name);
    if let Some(other) = alike.iter().find(|other| other.id != own)
        && !alike.iter().any(is_own)
    {
        refuse!("This campaign already has a character named {}. Choose another name.", other.name);
    }
    Ok(name)
}

/// `asked_for` is how many more the member may be about to get.
pub fn require_allowance(tx: &Transaction<'_>, member: &Member, asked_for: usize) -> Outcome<()> {
    let most = member.allowance.unwrap_or(tx.campaign.characters_each);
    let own = tx.store.characters_of(member.id)?;
    if (own.iter().filter(|each| !each.standing.is_frozen()).count() + asked_for) as i64 >= most {
        refuse!(
            "A member may have {} here. Retire one, or ask a GM to allow more.",
            name::counted(most, "character")
        );
    }
    Ok(())
}

fn own_edits(tx: &Transaction<'_>, text: &str) -> Outcome<Edits> {
    let declared = tx.rules.stats(&tx.house);
    let edits = tx.reader().edits(&declared, text)?;
    if let Some(key) =
        edits.keys().find(|key| find_field(&declared, key).is_some_and(|field| field.gm_only))
    {
        refuse!("Only a GM sets {key}, with /gm character. Leave it out.");
    }
    Ok(edits)
}

fn form(tx: &Transaction<'_>) -> Vec<Field> {
    let mut fields = tx.rules.stats(&tx.house);
    fields.retain(|field| !field.gm_only);
    if fields.len() > FORM_BOXES {
        fields.sort_by_key(|field| (!field.required, !field.bare));
        let others: Vec<_> =
            fields.split_off(FORM_BOXES - 1).into_iter().map(|field| field.key).collect();
        fields.push(Field::new(
            OTHER_STATS,
            FieldKind::Text,
            &format!("key=value for {}", others.join(", ")),
        ));
    }
    fields
}

fn form_edits(tx: &Transaction<'_>, answers: &[String]) -> Outcome<Edits> {
    let mut edits = Edits::default();
    for (field, answer) in form(tx).iter().zip(answers) {
        if field.key == OTHER_STATS {
            let others = own_edits(tx, answer)?;
            edits.set.extend(others.set);
            edits.added.extend(others.added);
        } else {
            edits.set.push((field.key.clone(), tx.reader().value(field, answer)?));
        }
    }
    Ok(edits)
}

/// "strength: 2 → 3" for each stat that differs.
pub fn changes(tx: &Transaction<'_>, before: &Fields, after: &Fields) -> Vec<String> {
    differences(
        &tx.rules.stats(&tx.house),
        &scene::stats_of(tx, before),
        &scene::stats_of(tx, after),
    )
}

pub fn show(tx: &Transaction<'_>, character: &Character) -> Outcome {
    let mut view = card(tx, character, &character.name)?;
    for inbox_entry in tx.store.inbox(Turn::Gm)? {
        if let (Business::Stats(edits), true) =
            (inbox_entry.business, inbox_entry.character == character.id)
        {
            let asked = changes(tx, &character.stats, &edits.applied_to(character.stats.clone()));
            view.section("Waiting for a GM's approval", asked);
        }
    }
    view.button("Inventory", Look::Plain, Request::by(character.id, PlayerRequest::Inventory));
    view.button("Projects", Look::Plain, Request::by(character.id, PlayerRequest::Projects));
    Ok(view)
}

pub fn card(tx: &Transaction<'_>, character: &Character, title: &str) -> Outcome {
    let player = character.member.map_or_else(|| Span::Text("nobody yet".to_owned()), Span::Member);
    let mut view = View::new(title).with(
        Line::from("Played by ").then(player).text(format!(", and {}.", character.standing.word())),
    );
    let (declared, stats) = (tx.rules.stats(&tx.house), scene::stats_of(tx, &character.stats));
    view.lines(shown(&declared, &stats).map(|(_, line)| line));
    if tx.campaign.purse {
        view.line(format!("Purse: {}", tx.purse(character.id)?));
    }
    view.line(downtime::summary(tx, character.id)?);
    Ok(view)
}

pub fn switch(tx: &mut Transaction<'_>, character: &Character) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    if character.member != Some(member.id) || character.standing.is_frozen() {
        refuse!(
            "{} is not a character that you play now, so cannot be your default.",
            character.name
        );
    }
    tx.store.save_member(&Member { playing: Some(character.id), ..member })?;
    Ok(View::new(format!("You are playing {}", character.name))
        .with("Commands act as them unless you name another character."))
}

pub fn edit(
    tx: &mut Transaction<'_>,
    character: &Character,
    name: Option<String>,
    stats: Option<String>,
) -> Outcome {
    if character.standing.is_frozen() {
        acting::require_active(character)?;
    }
    let name = name
        .map(|name| unused_name(tx, &name, character.id))
        .transpose()?
        .filter(|name| *name != character.name);
    let edits = own_edits(tx, stats.as_deref().unwrap_or_default())?;
    let mut stats = edits.applied_to(character.stats.clone());
    characters::checked_stats(tx, &stats)?;
    let changed = changes(tx, &character.stats, &stats).join("; ");
    if name.is_none() && changed.is_empty() {
        refuse!(
            "That changes nothing. Give a new name, or stats like {}.",
            tx.rulebook.example_stats
        );
    }
    tx.acted_by(character.id);
    let by_player = tx.entry.capacity == Capacity::Player && !changed.is_empty();
    let waits = by_player
        && tx.campaign.approval >= Approval::Sheets
        && character.standing != Standing::Pending;
    if waits {
        stats.clone_from(&character.stats);
        world::inbox::raise(tx, character.id, None, Business::Stats(edits))?;
    } else if by_player {
        world::inbox::raise(
            tx,
            character.id,
            None,
            Business::News(format!("changed their own stats: {changed}")),
        )?;
    }
    let renamed = name.iter().map(|name| format!("{} is now named {name}.", character.name));
    let changed = (!changed.is_empty()).then(|| {
        format!(
            "{} {changed}.",
            if waits { "Waiting for a GM's approval:" } else { "The GMs can see this change:" }
        )
    });
    let said: Vec<_> = renamed.chain(changed).collect();
    said.iter().for_each(|words| tx.say(Fact::for_crafter(words)));
    let edited = tx.edit_character(character.id, |each| {
        (each.stats, each.name) = (stats, name.unwrap_or_else(|| character.name.clone()))
    })?;
    tx.set_title(format!("{}'s sheet is edited", edited.name));
    let mut view = card(tx, &edited, &edited.name)?;
    view.gap();
    view.lines(said);
    Ok(view)
}

pub fn retire(tx: &mut Transaction<'_>, character: &Character, confirmed: bool) -> Outcome {
    if character.standing.is_frozen() {
        refuse!("{} is already {}.", character.name, character.standing.word());
    }
    const WHAT_STAYS: &str = "Their belongings and history stay, frozen. A GM can hand over or end their projects, or bring them back.";
    if !confirmed {
        let mut view = View::new(format!("Retire {}?", character.name)).with(WHAT_STAYS);
        view.button(
            "Confirm",
            Look::Danger,
            Control::once(Request::by(character.id, PlayerRequest::Retire { confirmed: true })),
        );
        return Ok(view);
    }
    tx.acted_by(character.id);
    tx.edit_character(character.id, |character| character.standing = Standing::Retired)?;
    characters::withdraw(tx, character.id)?;
    tx.set_title(format!("{} retires", character.name));
    Ok(View::new(&tx.entry.story.title).with(WHAT_STAYS))
}
