//! Turns what a player asked for into terms and a plan, changing nothing.

use std::collections::BTreeSet;

use super::gather::{Supplies, Swap};
use super::running;
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::fields::{FieldKind, Fields, find_field};
use crate::item::{Item, Nature};
use crate::rules::shared::RestBar;
use crate::rules::{AnyProcedure, Crafter, Lack, Plan, Scene, StoredState, Task, Terms};
use crate::service::desk::Desk;
use crate::service::gm::catalogue;
use crate::service::property::{belongings, lore};
use crate::service::sight::Sight;
use crate::service::view::Outcome;
use crate::service::{Order, Quote, Ref};
use crate::store::{Character, Project};
use crate::{limits, name, refuse};

const MOST_PASSED_OVER: usize = 10;

/// What every plan of one character's needs, loaded once.
pub struct Bench {
    pub crafter: Crafter,
    pub sight: Sight,
    pub supplies: Supplies,
    occupied: Vec<String>,
}

pub struct Draft {
    pub procedure: &'static dyn AnyProcedure,
    /// With its secrets. The plan was made from a veiled copy.
    pub scene: Scene,
    /// Its `lacks` are complete: materials and coins too.
    pub plan: Plan<StoredState>,
    pub swaps: Vec<Swap>,
    /// A material was chosen for the player, who should see it before it is used.
    pub has_presumed: bool,
}

impl Draft {
    /// Whether it takes what was quoted, in whatever order.
    pub fn keeps_to(&self, quote: &Quote) -> bool {
        let Quote { coins, materials } = self.quote();
        coins == quote.coins
            && BTreeSet::from_iter(&materials) == BTreeSet::from_iter(&quote.materials)
    }

    pub fn quote(&self) -> Quote {
        Quote {
            coins: self.plan.coins,
            materials: self
                .scene
                .terms
                .materials
                .iter()
                .map(|used| (used.id, used.quantity))
                .collect(),
        }
    }

    /// The project's name.
    pub fn name(&self) -> String {
        let subject = &self.scene.terms.subject.name;
        let item = self.scene.item.as_ref().map_or("", |item| &item.face.name);
        let name = match self.scene.terms.task {
            Task::Craft => subject.clone(),
            Task::Enchant => format!("{subject} on {item}"),
            Task::Repair => format!("Repair of {item}"),
            Task::Identify => format!("Study of {item}"),
            Task::Learn => format!("Learning {subject}"),
        };
        name::clipped(name.trim(), limits::NAME_CHARS)
    }
}

impl Bench {
    pub fn of(desk: &Desk<'_>, character: &Character) -> Outcome<Self> {
        let crafter = running::crafter(desk, character.id)?;
        let occupied = running::occupied(desk, &crafter, Id::NONE)?;
        Ok(Self {
            crafter,
            sight: Sight::of(desk, Some(character.id))?,
            supplies: Supplies::of(desk, character.id)?,
            occupied,
        })
    }

    pub fn draft(&self, desk: &Desk<'_>, order: &Order) -> Outcome<Draft> {
        let options = options(desk, order)?;
        let item =
            order.item.as_ref().map(|named| self.item(desk, named, order.task)).transpose()?;
        let subject = self.subject(desk, order, &options, item.as_ref())?;
        let model = desk
            .book
            .option
            .iter()
            .filter(|field| field.kind == FieldKind::Recipe)
            .map(|field| options.text(&field.key))
            .find(|name| !name.is_empty());
        let model = model
            .map(|name| catalogue::find(desk, EntryKind::Recipe, self.sight.visible(), name))
            .transpose()?;
        let quantity = order.quantity.unwrap_or(1);
        if !(1..=limits::ITEMS_AT_ONCE).contains(&quantity) {
            refuse!(
                "A quantity of {quantity} is out of range: use 1 to {}.",
                limits::ITEMS_AT_ONCE
            );
        }
        let note = name::checked_text(order.note.as_deref().unwrap_or_default())?;
        let terms = Terms {
            task: order.task,
            subject,
            quantity,
            options,
            model,
            note,
            house: desk.house.clone(),
            ..Terms::default()
        };
        self.draft_terms(desk, terms, item, order.materials.as_deref().unwrap_or_default())
    }

    /// The plain plan for a recipe, with nothing chosen.
    pub fn draft_recipe(&self, desk: &Desk<'_>, recipe: Entry) -> Outcome<Draft> {
        let options = Fields::default().or_defaults(&desk.book.option);
        self.draft_terms(
            desk,
            Terms {
                subject: recipe,
                quantity: 1,
                options,
                house: desk.house.clone(),
                ..Terms::default()
            },
            None,
            "",
        )
    }

    fn draft_terms(
        &self,
        desk: &Desk<'_>,
        mut terms: Terms,
        item: Option<Item>,
        materials: &str,
    ) -> Outcome<Draft> {
        let procedure = running::procedure(desk, terms.task)?;
        self.supplies.respell(&mut terms.subject.fields);
        let (needs, named) =
            (procedure.needs(&terms), self.supplies.read(&desk.dialogue, materials)?);
        let mut scene = Scene {
            item,
            occupied: self.occupied.clone(),
            ..running::bare_scene(desk, self.crafter.clone(), terms)?
        };
        let (mut passed_over, mut gathered) =
            (Vec::new(), self.supplies.gather(&needs, &named, &[])?);
        let mut plan = loop {
            scene.terms.materials.clone_from(&gathered.materials);
            let mut plan = procedure.plan(&running::veiled(scene.clone(), &self.sight))?;
            for used in &gathered.materials {
                if let Some(lack) = lore::lack(&self.sight, used) {
                    plan.unfit.push(used.id);
                    plan.lacks.push(lack);
                }
            }
            // A default that the rules object to does not serve, so the next is tried.
            let is_unfit = |used: &&Ingredient| {
                named.iter().all(|(material, _)| self.supplies.id(*material) != used.id)
                    && plan.unfit.contains(&used.id)
            };
            let Some(unfit) = gathered.materials.iter().find(is_unfit) else { break plan };
            passed_over.push(unfit.id);
            let other = self.supplies.gather(&needs, &named, &passed_over)?;
            let units = |all: &[Ingredient]| all.iter().map(|used| used.quantity).sum::<i64>();
            if units(&other.materials) < units(&gathered.materials)
                || passed_over.len() > MOST_PASSED_OVER
            {
                break plan;
            }
            gathered = other;
        };
        if scene.terms.quantity > plan.batch {
            refuse!("Only {} of this can be made at a time. Lower the quantity.", plan.batch);
        }
        let purse = self.crafter.coins;
        let coins = (plan.coins > purse).then(|| {
            Lack::Other(format!("Coins: this costs {}, and the purse holds {purse}.", plan.coins))
        });
        plan.lacks = gathered.lacks.into_iter().chain(coins).chain(plan.lacks).collect();
        Ok(Draft {
            procedure,
            scene,
            plan,
            swaps: gathered.swaps,
            has_presumed: gathered.has_presumed,
        })
    }

    fn subject(
        &self,
        desk: &Desk<'_>,
        order: &Order,
        options: &Fields,
        item: Option<&Item>,
    ) -> Outcome<Entry> {
        let kind =
            if order.task == Task::Enchant { EntryKind::Enchantment } else { EntryKind::Recipe };
        let invention = |name: &str| {
            Entry::new(kind, name, Fields::default().or_defaults(desk.book.fields_of(kind)))
        };
        let visible = self.sight.visible();
        match (order.task, &order.subject, item) {
            (Task::Repair | Task::Identify, _, Some(item)) => Ok(item.face.recipe.clone()),
            (Task::Learn, Some(Ref::Typed(typed)), _) => Ok(invention(&name::checked(typed)?)),
            (Task::Learn, ..) => Ok(invention("")),
            (_, Some(Ref::Row(id)), _) if desk.books.is_visible(*id, visible)? => {
                Ok(desk.books.entry(*id)?)
            }
            (_, Some(Ref::Typed(typed)), _)
                if running::procedure(desk, order.task)?.invents(options, item) =>
            {
                match catalogue::whole(desk, kind, visible, typed)? {
                    Some(entry) => Ok(entry),
                    None => Ok(invention(&name::checked(typed)?)),
                }
            }
            (_, Some(Ref::Typed(typed)), _) => catalogue::find(desk, kind, visible, typed),
            _ => refuse!(
                "That {} is no longer in the catalogue. /recipes lists what is.",
                kind.word()
            ),
        }
    }

    fn item(&self, desk: &Desk<'_>, named: &Ref, task: Task) -> Outcome<Item> {
        let targets = targets(desk, self.crafter.id, task == Task::Enchant)?;
        let mut ids = match named {
            Ref::Typed(typed) => {
                let what = format!("item of {}'s", self.crafter.name);
                desk.find_held(self.sight.visible(), typed, &what, targets, |(label, _)| label)?.1
            }
            Ref::Row(id) if targets.iter().any(|(_, ids)| ids.contains(id)) => vec![*id],
            Ref::Row(_) => refuse!(
                "{} no longer has that item. /inventory lists what they have.",
                self.crafter.name
            ),
        };
        ids.sort_by_key(|id| RestBar::last_day_for(&self.crafter, *id));
        let id = belongings::free_items(desk, self.crafter.id, &ids, 1, Some(task))?[0];
        match desk.books.find::<Item>(id)? {
            Some(item) => Ok(item),
            None => draft_item(desk, &desk.books.get(id)?),
        }
    }
}

/// What a task can be aimed at, by label: items and, if asked, things still being made.
pub fn targets(desk: &Desk<'_>, character: Id, under_way: bool) -> Outcome<Vec<(String, Vec<Id>)>> {
    let stacks = belongings::stacks(desk, character, &Sight::of(desk, Some(character))?)?;
    let mut targets: Vec<_> = stacks.into_iter().map(|stack| (stack.handle, stack.ids)).collect();
    if under_way {
        let projects = running::labelled(desk.books.open_projects_of(character)?).into_iter();
        let crafts = projects.filter(|(_, project)| project.terms.task == Task::Craft);
        targets.extend(crafts.map(|(label, project)| (label + name::UNDER_WAY, vec![project.id])));
    }
    Ok(targets)
}

/// The unfinished item of a craft project. It takes the project's id, and keeps it when it is made.
fn draft_item(desk: &Desk<'_>, project: &Project) -> Outcome<Item> {
    let mut item = Item::new(Nature::of(&project.terms.subject), project.terms.materials.clone());
    // An invention need not turn out like the recipe whose name it borrows.
    if running::procedure(desk, Task::Craft)?.invents(&project.terms.options, None) {
        item.face.recipe.id = Id::NONE;
    }
    Ok(Item { id: project.id, maker: Some(project.character), project: Some(project.id), ..item })
}

fn options(desk: &Desk<'_>, order: &Order) -> Outcome<Fields> {
    let declared = &desk.book.option;
    let mut options = Fields::default();
    if let (Task::Learn, Some(Ref::Typed(typed))) = (order.task, &order.subject) {
        for word in typed.split([' ', ',']) {
            for field in declared
                .iter()
                .filter(|field| field.kind == FieldKind::Choice && field.key != "style")
            {
                field
                    .exact_option(word)
                    .into_iter()
                    .for_each(|option| options.set(&field.key, option.as_str()));
            }
        }
    }
    options = desk
        .reader()
        .edits(declared, order.options.as_deref().unwrap_or_default())?
        .applied_to(options);
    let style = order.style.iter().map(|style| ("style", style));
    for (key, text) in style.chain(order.chosen.iter().map(|(key, text)| (key.as_str(), text))) {
        let Some(field) = find_field(declared, key) else {
            refuse!("The {} rules have no {key} to choose. Leave it out.", desk.book.name);
        };
        match desk.reader().value(field, text)? {
            Some(value) => options.set(&field.key, value),
            None => options.remove(&field.key),
        }
    }
    Ok(options.or_defaults(declared))
}
