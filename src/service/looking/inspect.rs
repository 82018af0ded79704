//! `/inspect`: all that the viewer knows of an item, a material, a recipe or an enchantment.

use std::collections::BTreeSet;

use crate::cards::{Error, Outcome, View};
use crate::catalogue::{Entry, EntryKind, FORMER_NAMES, Id, Ingredient, Secret};
use crate::fields::{Field, FieldKind, shown};
use crate::item::Item;
use crate::rules::{Onlooker, Task};
use crate::service::crafting::project_card::batch;
use crate::service::shared::Transaction;
use crate::service::{Look, Order, PlayerRequest, Ref, Request};
use crate::store::{Character, Topic};
use crate::world::Sight;
use crate::world::belongings::{self, Stack};
use crate::world::knowledge::IDENTITY;
use crate::world::planner::Planner;
use crate::{name, refuse};

/// The catalogue entries that the viewer can look up: what they hold, and what is listed or taught.
pub fn entries_in_reach(tx: &Transaction<'_>, sight: &Sight) -> Outcome<Vec<(Id, String)>> {
    some_in_reach(tx, sight, "", i64::MAX)
}

/// What they hold, and of each kind that is listed or taught, the `most` that best fit `part`.
pub fn some_in_reach(
    tx: &Transaction<'_>,
    sight: &Sight,
    part: &str,
    most: i64,
) -> Outcome<Vec<(Id, String)>> {
    let mut entries = BTreeSet::new();
    if let Some(character) = sight.character {
        entries.extend(
            belongings::stock(tx, character)?
                .into_iter()
                .map(|held| (held.entry.id, held.entry.name)),
        );
        let in_projects = tx
            .store
            .open_projects_of(character)?
            .into_iter()
            .flat_map(|project| project.terms.materials);
        let in_items = tx.store.items_of(character)?.into_iter().flat_map(|item| item.materials);
        for id in in_projects.chain(in_items).map(|used| used.id).collect::<BTreeSet<_>>() {
            entries.extend(
                tx.store.find::<crate::store::Listing>(id)?.map(|listing| (id, listing.name)),
            );
        }
    }
    for kind in EntryKind::ALL {
        entries.extend(tx.store.names(kind, sight.visible(), part, most)?);
    }
    Ok(entries.into_iter().collect())
}

pub fn inspect(tx: &Transaction<'_>, character: Option<&Character>, named: &Ref) -> Outcome {
    let sight = tx.sight(character.map(|each| each.id))?;
    let mut stacks = character
        .map(|each| belongings::stacks(tx, each.id, &sight))
        .transpose()?
        .unwrap_or_default();
    let mut entries = entries_in_reach(tx, &sight)?;
    match named {
        Ref::Row(id) => {
            stacks.retain(|stack| stack.ids.contains(id));
            entries.retain(|(entry, _)| entry == id);
            if stacks.is_empty() && entries.is_empty() {
                return revealed_item(tx, &sight, *id);
            }
        }
        // An item, its recipe and a tool can share a name, and are then shown together.
        Ref::Typed(typed) => {
            let mut names: Vec<_> = stacks
                .iter()
                .flat_map(|stack| [&stack.name, &stack.handle])
                .chain(entries.iter().map(|(_, name)| name))
                .cloned()
                .collect();
            names.sort_by_cached_key(|name| name::key(name));
            names.dedup_by(|one, other| name::same(one, other));
            let found =
                tx.dialogue.find(typed, "thing that you hold or know of", names, |it| it)?;
            stacks.retain(|stack| name::same(&stack.name, &found) || stack.handle == found);
            entries.retain(|(_, name)| name::same(name, &found));
        }
    }
    let title = stacks.first().map(|stack| &stack.name).or(entries.first().map(|(_, name)| name));
    let mut view = View::new(title.cloned().unwrap_or_default());
    for stack in &stacks {
        add_stack(&mut view, tx, stack)?;
    }
    for (id, _) in entries {
        let entry = tx.store.entry(id)?;
        // Beside an unidentified item, its recipe would read as the answer.
        if entry.kind == EntryKind::Recipe && stacks.iter().any(|stack| stack.is_unidentified) {
            continue;
        }
        view.section(&format!("The {}", entry.kind.word()), entry_lines(tx, &entry, &sight));
        if let (EntryKind::Recipe, Some(character)) = (entry.kind, character) {
            view.button(
                "Plan it",
                Look::Main,
                Request::by(
                    character.id,
                    PlayerRequest::Plan(Order { subject: Some(Ref::Row(id)), ..Order::default() }),
                ),
            );
        }
    }
    if let (Some(character), Some(_)) = (character, tx.rules.procedure(Task::Identify)) {
        let planner = Planner::of(tx, character)?;
        let mut offers = Vec::new();
        for stack in &stacks {
            let order = Order {
                task: Task::Identify,
                item: Some(Ref::Row(stack.ids[0])),
                ..Order::default()
            };
            let label = if stacks.len() > 1 {
                format!("Identify {}", stack.handle)
            } else {
                "Identify".to_owned()
            };
            match planner.draft(tx, &order) {
                Ok(_) => offers
                    .push((label, Request::by(character.id, PlayerRequest::Plan(order)).into())),
                Err(Error::Refused(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        view.offer(offers);
    }
    Ok(view)
}

fn add_stack(view: &mut View, tx: &Transaction<'_>, stack: &Stack) -> Outcome<()> {
    let heading = format!("{}{}", stack.handle, batch(stack.ids.len() as i64));
    if heading != view.card.title {
        view.heading(heading);
    }
    view.lines(stack.properties.clone());
    let mut makers = BTreeSet::new();
    for id in &stack.ids {
        if let Some(maker) = tx.store.get::<Item>(*id)?.maker {
            makers.insert(tx.store.get::<Character>(maker)?.name);
        }
    }
    view.lines((!makers.is_empty()).then(|| format!("Made by {}", name::some_of(&makers, "and"))));
    Ok(())
}

/// Someone else's item, whose secret a GM has told.
fn revealed_item(tx: &Transaction<'_>, sight: &Sight, id: Id) -> Outcome {
    let is_told = |seen: &Item| {
        [Topic::Curse, Topic::Truth].into_iter().any(|topic| sight.knows(topic, id))
            || sight.knows_part(id, IDENTITY)
            || seen.materials.iter().any(Ingredient::has_secret)
    };
    let Some(item) = tx.store.find::<Item>(id)?.map(|item| sight.item(item)).filter(is_told) else {
        refuse!("That is no longer something that you hold or know of.");
    };
    let mut view = View::new(&item.face.name);
    view.lines(belongings::properties(
        tx,
        &item,
        if sight.gm { Onlooker::Gm } else { Onlooker::Anyone },
    ));
    Ok(view)
}

pub fn entry_lines(tx: &Transaction<'_>, entry: &Entry, sight: &Sight) -> Vec<String> {
    let has_secret = !entry.fields.text("secret").is_empty();
    let learnt: Vec<_> =
        sight.kinds_learnt(Secret::of(entry.id, &entry.fields, &tx.rulebook.material)).collect();
    let knows_all = sight.gm || !has_secret || learnt.contains(&None);
    // Lists, and effects for other kinds of item, would tell of kinds that were never tried.
    let is_learnt = |field: &Field| {
        learnt.iter().flatten().any(|category| match field.kind {
            FieldKind::List => false,
            FieldKind::Text => ["secret", "effect", &format!("{category} effect")]
                .iter()
                .any(|key| name::same(key, &field.key)),
            _ => true,
        })
    };
    let is_shown = |field: &Field| match field.kind {
        _ if field.secret && !knows_all && !is_learnt(field) => false,
        _ if field.key == FORMER_NAMES => sight.gm,
        FieldKind::Flag => entry.fields.flag(&field.key) && (sight.gm || field.key != "listed"),
        _ => true,
    };
    let mark = |(field, line): (&Field, String)| {
        if sight.gm && has_secret && field.secret { format!("{line} (hidden)") } else { line }
    };
    let mut lines: Vec<_> = shown(tx.rulebook.fields_of(entry.kind), &entry.fields)
        .filter(|(field, _)| is_shown(field))
        .map(mark)
        .collect();
    match (knows_all, learnt.is_empty()) {
        (true, _) => {}
        (false, true) => lines.push("It has a secret that you have not learnt.".to_owned()),
        (false, false) => lines.push(format!(
            "Learnt only for {}.",
            name::some_of(learnt.into_iter().flatten(), "and")
        )),
    }
    if lines.is_empty() {
        lines.push("There is nothing more to tell.".to_owned());
    }
    lines
}

/// Who knows a secret or a recipe, for a GM.
pub fn knowers(tx: &Transaction<'_>, subject: Id) -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    let mut all = tx.store.knowledge_about(subject)?;
    if let Some(listing) = tx.store.find::<crate::store::Listing>(subject)? {
        let current = Secret::of(subject, &listing.fields, &tx.rulebook.material).edition;
        all.retain(|known| known.edition.is_none_or(|edition| edition == current));
    }
    let has_truths = all.iter().any(|known| known.topic == Topic::Truth);
    for known in all {
        let who = known
            .character
            .map(|id| tx.store.get::<Character>(id))
            .transpose()?
            .map_or_else(|| "everyone".to_owned(), |each| each.name);
        names.push(match known.category {
            Some(category) => format!("{who} (for {category})"),
            None if has_truths && known.topic == Topic::Curse => format!("{who} (its curse)"),
            None => who,
        });
    }
    names.dedup();
    Ok((!names.is_empty()).then(|| name::some_of(names, "and")).into_iter().collect())
}
