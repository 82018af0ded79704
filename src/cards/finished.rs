//! The card of an item that has just been made, and the button that repeats an ended project.

use crate::cards::forms::Form;
use crate::cards::{Line, Look, Outcome, Tone, View, marks, project, words};
use crate::catalogue::Id;
use crate::item::Inscription;
use crate::request::{Input, Order, PlanPage, PlayerRequest, Ref, Request, blank};
use crate::rules::Task;
use crate::world::viewer::{SeenBeat, SeenItem, SeenProject, SeenRecord, Viewer};
use crate::{name, typed};

/// More entries than this are not counted for their rolls.
const MOST_RECORDS: usize = 500;

/// `None` unless the step has ended the project with an item.
pub fn after_step(viewer: &Viewer<'_>, project: Id) -> Outcome<Option<View>> {
    if !viewer.has_made_its_item(project)? {
        return Ok(None);
    }
    let (project, record) = (viewer.project(project)?, viewer.this_record());
    card(viewer, &project, &record, project.records(MOST_RECORDS)?).map(Some)
}

/// For a project whose last step is already in the ledger.
pub fn announced(viewer: &Viewer<'_>, project: Id) -> Outcome {
    if !viewer.has_made_its_item(project)? {
        return project::kept(viewer, project);
    }
    let project = viewer.project(project)?;
    let mut earlier = project.records(MOST_RECORDS)?;
    earlier.retain(|record| record.id.0 < project.step);
    card(viewer, &project, &viewer.record(Id(project.step))?.unwrap_or_default(), earlier)
}

/// `None` unless the project has ended with an item or an enchantment that the viewer can see.
pub fn for_the_log(viewer: &Viewer<'_>, project: Id) -> Outcome<Option<String>> {
    if viewer.has_made_its_item(project)? {
        return headline(viewer, project).map(Some);
    }
    let project = viewer.project(project)?;
    let line =
        format!("{} {} finished enchanting: {}", marks::FINISHED, project.crafter, project.name);
    Ok(project.has_laid_its_enchantment().then_some(line))
}

fn headline(viewer: &Viewer<'_>, project: Id) -> Outcome<String> {
    let (project, (name, _)) = (viewer.project(project)?, viewer.item(project)?);
    Ok(format!(
        "{} {} made the {name}{}",
        marks::FINISHED,
        project.crafter,
        name::batch(project.terms().quantity)
    ))
}

fn card(
    viewer: &Viewer<'_>,
    project: &SeenProject<'_>,
    last: &SeenRecord,
    earlier: Vec<SeenRecord>,
) -> Outcome {
    let SeenItem { properties, image } = viewer.seen_item(project.id)?;

    let mut view = View::new(headline(viewer, project.id)?);
    (view.card.tone, view.card.image) = (Tone::Good, image);
    view.lines(properties);
    let beats = earlier.iter().chain([last]).flat_map(|record| &record.beats);
    let rolls = beats.filter(|beat| matches!(beat, SeenBeat::Roll(_))).count() as i64;
    let time = project.downtime_taken()?.in_days(viewer.rulebook.workday());
    view.line(Line::labelled(
        "Took",
        if rolls > 0 { format!("{time}, {}", name::counted(rolls, "roll")) } else { time },
    ));
    view.gap();
    project::add_step(&mut view, last, &[]);
    view.card.footer = words::downtime(viewer, project.character)?;
    view.button(
        "Name it",
        Look::Main,
        Request::by(project.character, PlayerRequest::Inscribe { item: project.id }),
    );
    let mut view = project::with_details(view, viewer, last);
    add_again(&mut view, viewer, project);
    Ok(view)
}

/// Each leads to a plan, so that nothing is spent unseen.
pub(super) fn add_again(view: &mut View, viewer: &Viewer<'_>, project: &SeenProject<'_>) {
    let terms = project.terms();
    let (label, order) = match project.item_to_try_again() {
        Some(item) => {
            let subject = (terms.task == Task::Enchant).then(|| match terms.subject.id {
                Id::NONE => Ref::Typed(terms.subject.name.clone()),
                id => Ref::Row(id),
            });
            (
                "Try again",
                Order {
                    subject,
                    private: Some(project.private),
                    ..Order::on_item(terms.task, item)
                },
            )
        }
        None if terms.task == Task::Craft && !terms.is_invention() => {
            ("Make another", same_again(viewer, project))
        }
        None => return,
    };
    view.button(
        label,
        Look::Main,
        Request::by(project.character, PlayerRequest::PlanPage { order, page: PlanPage::Brief }),
    );
}

fn same_again(viewer: &Viewer<'_>, project: &SeenProject<'_>) -> Order {
    let terms = project.terms();
    let materials = project.current_materials();
    let materials: Vec<_> =
        materials.map(|used| format!("{} {}", used.quantity, typed::quoted(&used.name))).collect();
    let chosen =
        viewer.rulebook.option.iter().filter_map(|field| {
            Some((field.key.clone(), field.show(terms.options.get(&field.key)?)))
        });
    let order = Order {
        materials: Some(materials.join(", ")),
        chosen: chosen.collect(),
        ..Order::default()
    };
    let order = if project.invented.is_some() { Order::default() } else { order };
    Order {
        subject: Some(Ref::Row(project.invented.unwrap_or(terms.subject.id))),
        quantity: Some(terms.quantity),
        private: Some(project.private),
        ..order
    }
}

pub fn ask_for_inscription(character: Id, item: Id, present: Inscription) -> View {
    let boxes = [
        (
            blank::NAME,
            Input::new("Name", "It is shown beside what the item is.").holding(present.name),
        ),
        (
            blank::NOTE,
            Input::new("Description", "Anyone who looks at it reads this.")
                .long()
                .holding(present.description),
        ),
        (
            blank::IMAGE,
            Input::new("Picture", "A link that begins with https://.").holding(present.image),
        ),
    ];
    Form::new("Name it", boxes, Request::by(character, PlayerRequest::Inscribe { item })).opened()
}
