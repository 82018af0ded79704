//! `/inspect`: all that the viewer knows of an item, a material, a recipe or an enchantment.

use crate::cards::{Look, Outcome, View, words};
use crate::catalogue::{EntryKind, Id};
use crate::good::Good;
use crate::request::{Deed, GmRequest, Handling, Order, PlanPage, PlayerRequest, Ref, Request};
use crate::rules::Task;
use crate::world::viewer::{Stack, Viewer};
use crate::{name, refuse};

/// Stacks and entries that share a name. `to_identify` are the stacks, by their first item, that the
/// viewer could study.
pub fn card(
    viewer: &Viewer<'_>,
    stacks: &[Stack],
    entries: &[(Id, String)],
    to_identify: &[Id],
) -> Outcome {
    let title = stacks.first().map(|stack| &stack.name).or(entries.first().map(|(_, name)| name));
    let mut view = View::new(title.cloned().unwrap_or_default());
    let planning = |order| Request::by(viewer.own(), PlayerRequest::Plan(order));
    for stack in stacks {
        let heading = format!("{}{}", stack.handle, name::batch(stack.ids.len() as i64));
        if heading != view.card.title {
            view.heading(heading);
        }
        view.lines(stack.properties.clone());
        let makers = viewer.makers(stack)?;
        view.lines(
            (!makers.is_empty()).then(|| format!("Made by {}", name::some_of(&makers, "and"))),
        );
    }
    for (id, _) in entries {
        let (kind, lines) = viewer.entry(*id)?;
        // Beside an unidentified item, its recipe would read as the answer.
        if kind == EntryKind::Recipe && stacks.iter().any(|stack| stack.sample.is_unidentified()) {
            continue;
        }
        view.section(&format!("The {}", kind.word()), lines);
        view.card.image = viewer.image(*id)?;
        if let Some(character) =
            viewer.own().filter(|_| stacks.is_empty() || kind == EntryKind::Recipe)
        {
            add_entry_controls(&mut view, viewer, character, *id, kind)?;
        }
    }
    if let (Some(character), [stack]) = (viewer.own(), stacks) {
        view.card.image = stack.sample.image();
        add_item_controls(&mut view, viewer, character, stack);
    } else {
        let open = |it: &Stack| {
            let request = PlayerRequest::Inspect { name: Ref::Row(it.ids[0]) };
            (it.handle.clone(), words::in_view(viewer, Request::by(viewer.own(), request)).into())
        };
        view.select("Use one of them…", stacks.iter().map(open).collect(), None);
    }
    let offer = |stack: &Stack| {
        let label = if stacks.len() > 1 {
            format!("Identify {}", stack.handle)
        } else {
            "Identify".to_owned()
        };
        (label, planning(Order::on_item(Task::Identify, stack.ids[0])).into())
    };
    view.offer(stacks.iter().filter(|it| to_identify.contains(&it.ids[0])).map(offer).collect());
    Ok(view)
}

fn add_entry_controls(
    view: &mut View,
    viewer: &Viewer<'_>,
    character: Id,
    entry: Id,
    kind: EntryKind,
) -> Outcome<()> {
    let by = |request| Request::by(character, request);
    if kind == EntryKind::Recipe {
        view.button("Plan it", Look::Plain, by(PlayerRequest::Plan(Order::of_recipe(entry))));
    }
    if viewer.stock(character)?.iter().any(|held| held.id == entry && held.spare > 0) {
        add_ways_to_part_with(view, character, &Good::Material(entry, 1));
    }
    if let Some(on_sale) = viewer.for_sale()?.into_iter().find(|it| it.entry == entry) {
        view.button("Buy", Look::Plain, by(Handling::of(Deed::Buy, on_sale.good)));
    }
    if viewer.can_teach(entry)? {
        view.button("Teach", Look::Plain, by(Handling::of(Deed::Give, Good::Lore(entry))));
    }
    Ok(())
}

fn add_item_controls(
    view: &mut View,
    viewer: &Viewer<'_>,
    character: Id,
    Stack { sample, .. }: &Stack,
) {
    let (item, by) = (sample.id, |request| Request::by(character, request));
    if sample.damage > 0 || sample.ruined {
        let order = Order::on_item(Task::Repair, item);
        view.button(
            "Repair",
            Look::Main,
            by(PlayerRequest::PlanPage { order, page: PlanPage::Brief }),
        );
    }
    if !sample.ruined {
        view.button("Enchant", Look::Plain, by(PlayerRequest::Enchantments { item }));
    }
    if sample.maker == Some(character) {
        view.button("Name it", Look::Plain, by(PlayerRequest::Inscribe { item }));
    }
    add_ways_to_part_with(view, character, &Good::Item(item));
    if viewer.house.number("salvage") > 0 {
        view.button(
            "Salvage",
            Look::Danger,
            by(PlayerRequest::Salvage { item: Ref::Row(item), confirmed: false }),
        );
    }
    if viewer.is_gm() {
        view.button("Correct", Look::Plain, GmRequest::HeldItem { item });
    }
}

fn add_ways_to_part_with(view: &mut View, character: Id, good: &Good) {
    for (label, look, deed) in [
        ("Give", Look::Plain, Deed::Give),
        ("Sell", Look::Plain, Deed::Sell),
        ("Stash", Look::Plain, Deed::Stow),
        ("Drop", Look::Danger, Deed::Drop),
    ] {
        view.button(label, look, Request::by(character, Handling::of(deed, good.clone())));
    }
}

/// Someone else's item, whose secret a GM has told.
pub fn revealed_item(viewer: &Viewer<'_>, id: Id) -> Outcome {
    if !viewer.is_told_of(id)? {
        refuse!("That is no longer something that you hold or know of.");
    }
    let (name, properties) = viewer.item(id)?;
    let mut view = View::new(name);
    view.lines(properties);
    Ok(view)
}
