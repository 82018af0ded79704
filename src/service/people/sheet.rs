//! A player's own characters: making, claiming, showing, editing and retiring them.

use super::acting;
use crate::catalogue::Id;
use crate::fields::{Edits, Field, FieldKind, Fields, find_field};
use crate::rules::Fact;
use crate::service::desk::Desk;
use crate::service::view::{Control, Outcome, View, input_for, shown};
use crate::service::{Approval, Line, Look, PlayerRequest, Request, Span};
use crate::store::{Asset, Business, Capacity, Character, Member, Standing, Turn};
use crate::world::{characters, downtime, matters, purses, scene};
use crate::{name, refuse};

/// As many boxes as a form can have.
const FORM_BOXES: usize = 5;
const OTHER_STATS: &str = "other stats";

pub fn create(desk: &mut Desk<'_>, typed_name: &str, stats: Option<String>) -> Outcome {
    let member = desk.books.member(desk.caller().member)?;
    require_allowance(desk, &member, 0)?;
    let name = unused_name(desk, typed_name, Id::NONE)?;
    let edits = match (stats, desk.answers.clone()) {
        (Some(stats), _) => own_edits(desk, &stats)?,
        (None, Some(answers)) => form_edits(desk, &answers)?,
        (None, None) => {
            let request = PlayerRequest::CreateCharacter { name: name.clone(), stats: None };
            return Ok(View::form(
                &format!("{name}'s stats"),
                form(desk).iter().map(input_for).collect(),
                Request::Player { character: None, request },
            ));
        }
    };
    let stats = edits.applied_to(Fields::default());
    characters::checked_stats(desk, &stats)?;
    let waits = desk.campaign.approval >= Approval::Sheets;
    let character = characters::add(
        desk,
        Some(member.id),
        &name,
        stats,
        if waits { Standing::Pending } else { Standing::Active },
    )?;
    let downtime = desk.book.workday().times(desk.house.number("starting days"));
    desk.shift(character.id, Asset::Downtime, downtime.0)?;
    let held_back = purses::hand_out(desk, character.id, &member)?;
    desk.acted_by(character.id);
    let title = format!("{name} joins {}", desk.campaign.name);
    desk.tell(title);
    desk.entry.reversible = false;
    for change in changes(desk, &Fields::default(), &character.stats) {
        desk.say(Fact::for_crafter(change));
    }
    let mut view = card(desk, &character, &desk.entry.story.title)?;
    view.gap();
    view.lines(held_back.map(|coins| {
        format!("The starting {coins} waits for a GM's approval, and you will be told.")
    }));
    if waits {
        matters::raise(
            desk,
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

pub fn unused_name(desk: &Desk<'_>, typed: &str, own: Id) -> Outcome<String> {
    let name = name::checked(typed)?;
    let alike = acting::called(desk, &name)?;
    let is_own = |each: &Character| each.id == own && name::same(&each.name, &name);
    if let Some(other) = alike.iter().find(|other| other.id != own)
        && !alike.iter().any(is_own)
    {
        refuse!("This campaign already has a character named {}. Choose another name.", other.name);
    }
    Ok(name)
}

/// `asked_for` is how many more the member may be about to get.
pub fn require_allowance(desk: &Desk<'_>, member: &Member, asked_for: usize) -> Outcome<()> {
    let most = member.allowance.unwrap_or(desk.campaign.characters_each);
    let own = desk.books.characters_of(member.id)?;
    if (own.iter().filter(|each| !each.standing.is_frozen()).count() + asked_for) as i64 >= most {
        refuse!(
            "A member may have {} here. Retire one, or ask a GM to allow more.",
            name::counted(most, "character")
        );
    }
    Ok(())
}

fn own_edits(desk: &Desk<'_>, text: &str) -> Outcome<Edits> {
    let declared = desk.rules.stats(&desk.house);
    let edits = desk.reader().edits(&declared, text)?;
    if let Some(key) =
        edits.keys().find(|key| find_field(&declared, key).is_some_and(|field| field.gm_only))
    {
        refuse!("Only a GM sets {key}, with /gm character. Leave it out.");
    }
    Ok(edits)
}

fn form(desk: &Desk<'_>) -> Vec<Field> {
    let mut fields = desk.rules.stats(&desk.house);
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

fn form_edits(desk: &Desk<'_>, answers: &[String]) -> Outcome<Edits> {
    let mut edits = Edits::default();
    for (field, answer) in form(desk).iter().zip(answers) {
        if field.key == OTHER_STATS {
            let others = own_edits(desk, answer)?;
            edits.set.extend(others.set);
            edits.added.extend(others.added);
        } else {
            edits.set.push((field.key.clone(), desk.reader().value(field, answer)?));
        }
    }
    Ok(edits)
}

/// "strength: 2 → 3" for each stat that differs.
pub fn changes(desk: &Desk<'_>, before: &Fields, after: &Fields) -> Vec<String> {
    crate::service::view::differences(
        &desk.rules.stats(&desk.house),
        &scene::stats_of(desk, before),
        &scene::stats_of(desk, after),
    )
}

pub fn show(desk: &Desk<'_>, character: &Character) -> Outcome {
    let mut view = card(desk, character, &character.name)?;
    for matter in desk.books.matters(Turn::Gm)? {
        if let (Business::Stats(edits), true) = (matter.business, matter.character == character.id)
        {
            let asked = changes(desk, &character.stats, &edits.applied_to(character.stats.clone()));
            view.section("Waiting for a GM's approval", asked);
        }
    }
    view.button("Inventory", Look::Plain, Request::by(character.id, PlayerRequest::Inventory));
    view.button("Projects", Look::Plain, Request::by(character.id, PlayerRequest::Projects));
    Ok(view)
}

pub fn card(desk: &Desk<'_>, character: &Character, title: &str) -> Outcome {
    let player = character.member.map_or_else(|| Span::Text("nobody yet".to_owned()), Span::Member);
    let mut view = View::new(title).with(
        Line::from("Played by ").then(player).text(format!(", and {}.", character.standing.word())),
    );
    let (declared, stats) =
        (desk.rules.stats(&desk.house), scene::stats_of(desk, &character.stats));
    view.lines(shown(&declared, &stats).map(|(_, line)| line));
    if desk.campaign.purse {
        view.line(format!("Purse: {}", desk.purse(character.id)?));
    }
    view.line(downtime::summary(desk, character.id)?);
    Ok(view)
}

pub fn switch(desk: &mut Desk<'_>, character: &Character) -> Outcome {
    let member = desk.books.member(desk.caller().member)?;
    if character.member != Some(member.id) || character.standing.is_frozen() {
        refuse!(
            "{} is not a character that you play now, so cannot be your default.",
            character.name
        );
    }
    desk.books.save_member(&Member { playing: Some(character.id), ..member })?;
    Ok(View::new(format!("You are playing {}", character.name))
        .with("Commands act as them unless you name another character."))
}

pub fn edit(
    desk: &mut Desk<'_>,
    character: &Character,
    name: Option<String>,
    stats: Option<String>,
) -> Outcome {
    if character.standing.is_frozen() {
        acting::require_active(character)?;
    }
    let name = name
        .map(|name| unused_name(desk, &name, character.id))
        .transpose()?
        .filter(|name| *name != character.name);
    let edits = own_edits(desk, stats.as_deref().unwrap_or_default())?;
    let mut stats = edits.applied_to(character.stats.clone());
    characters::checked_stats(desk, &stats)?;
    let changed = changes(desk, &character.stats, &stats).join("; ");
    if name.is_none() && changed.is_empty() {
        refuse!(
            "That changes nothing. Give a new name, or stats like {}.",
            desk.book.example_stats
        );
    }
    desk.acted_by(character.id);
    let by_player = desk.entry.capacity == Capacity::Player && !changed.is_empty();
    let waits = by_player
        && desk.campaign.approval >= Approval::Sheets
        && character.standing != Standing::Pending;
    if waits {
        stats.clone_from(&character.stats);
        matters::raise(desk, character.id, None, Business::Stats(edits))?;
    } else if by_player {
        matters::raise(
            desk,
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
    said.iter().for_each(|words| desk.say(Fact::for_crafter(words)));
    let edited = desk.edit_character(character.id, |each| {
        (each.stats, each.name) = (stats, name.unwrap_or_else(|| character.name.clone()))
    })?;
    desk.tell(format!("{}'s sheet is edited", edited.name));
    let mut view = card(desk, &edited, &edited.name)?;
    view.gap();
    view.lines(said);
    Ok(view)
}

pub fn retire(desk: &mut Desk<'_>, character: &Character, confirmed: bool) -> Outcome {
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
    desk.acted_by(character.id);
    desk.edit_character(character.id, |character| character.standing = Standing::Retired)?;
    characters::withdraw(desk, character.id)?;
    desk.tell(format!("{} retires", character.name));
    Ok(View::new(&desk.entry.story.title).with(WHAT_STAYS))
}
