//! House procedures for the tasks on which a game's text is silent.

use serde::{Deserialize, Serialize};

use super::common::{Enchantment, House, Material, Recipe};
use super::{
    Action, Check, Cost, Effect, Ending, Fact, Lack, Modifier, Plan, Procedure, Role, Scene,
    Status, Step, Strategy, Stretch, Task, showing,
};
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::dice::{Dice, Die};
use crate::fields::{Field, FieldKind, Fields};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::time::Minutes;
use crate::{name, refuse};

/// The item that a task other than crafting or learning is about.
pub fn item_of(scene: &Scene) -> Result<&Item, Refusal> {
    scene.item.as_ref().ok_or_else(|| Refusal("That item is gone. Abandon the project.".to_owned()))
}

/// For an action that a procedure did not list.
pub fn not_open() -> Refusal {
    Refusal("That step is not open now. Use /projects to see what is.".to_owned())
}

pub fn nothing_to_repair(item: &Item) -> String {
    format!("{} is not damaged, so there is nothing to repair.", item.face.name)
}

/// A warning for a plan that uses more materials than its recipe asks for.
pub fn surplus(terms: &super::Terms) -> Option<String> {
    let slots = Recipe::of(&terms.subject).materials();
    let asked: i64 = slots.iter().map(|(count, _)| count * terms.quantity).sum();
    let used: i64 = terms.materials.iter().map(|held| held.quantity).sum();
    (used > asked).then(|| {
        format!(
            "That is {} more than the recipe needs. All of it goes into the item.",
            used - asked
        )
    })
}

/// What a project holds, to open a [`Plan::risk`]: "The Steel", or "The 12 gp" where `coins` is all.
pub fn stake(terms: &super::Terms, coins: Coins) -> Option<String> {
    let mut names: Vec<_> = terms.materials.iter().map(|held| &held.name).collect();
    names.dedup();
    match (names.len(), coins > Coins::NONE, terms.has_other_ingredients) {
        (0, false, false) => None,
        (0, true, false) => Some(format!("The {coins}")),
        (1..=2, false, false) => Some(format!("The {}", name::some_of(names, "and"))),
        _ => Some("The materials".to_owned()),
    }
}

/// What each item of a batch is made of.
pub fn materials_of_one(terms: &super::Terms) -> Vec<Ingredient> {
    let share = |held: &Ingredient| Ingredient {
        quantity: 1.max(held.quantity / 1.max(terms.quantity)),
        ..held.clone()
    };
    terms.materials.iter().map(share).collect()
}

/// Whether it has a secret, which reads the same whether or not the crafter knows it.
pub fn is_strange(material: &Ingredient) -> bool {
    material.veiled || material.has_secret()
}

/// Orders materials for when the rules pick one unasked: plain before secret, then by price. What
/// has no price cannot be bought again, so it counts as the dearest.
pub fn dearness(material: &Ingredient) -> (bool, i64) {
    (is_strange(material), Material::of(material).price().map_or(i64::MAX, |price| price.0))
}

/// The coin that buys a project's raw materials where its recipe names none: the house's
/// `material cost` share of the price, or else half, and `extra` percent more. Only the total is
/// rounded.
pub fn raw_cost(terms: &super::Terms, extra: i64) -> Coins {
    if terms.names_ingredients() {
        return Coins::NONE;
    }
    let share = House::of(terms).material_cost().unwrap_or(50);
    let factors = [terms.subject.price().0, terms.quantity, share, 100 + extra];
    let exact =
        factors.into_iter().map(|factor| factor.max(0) as u128).fold(1, u128::saturating_mul);
    Coins(exact.div_ceil(100 * 100).try_into().unwrap_or(i64::MAX))
}

/// A failure that keeps one crafter from one item until the next game day.
pub struct RestBar(pub &'static str);

impl RestBar {
    /// The day on which the last of a crafter's bars ends.
    pub fn last_day(crafter: &super::Crafter) -> i64 {
        Self::latest(crafter, |key| key.contains(" barred until:"))
    }

    /// The same for one item, so that of several alike a barred one can be passed over.
    pub fn last_day_for(crafter: &super::Crafter, item: Id) -> i64 {
        let ending = format!(" barred until:{}", item.0);
        Self::latest(crafter, |key| key.ends_with(&ending))
    }

    fn latest(crafter: &super::Crafter, counts: impl Fn(&str) -> bool) -> i64 {
        let bars = crafter.tallies.iter().filter(|(key, _)| counts(key));
        bars.map(|(_, day)| *day).max().unwrap_or_default()
    }

    /// The tally that holds the day on which the bar from this thing ends.
    pub fn key(&self, from: impl std::fmt::Display) -> String {
        format!("{} barred until:{from}", self.0)
    }

    pub fn lack(&self, scene: &Scene, item: &Item) -> Option<Lack> {
        let crafter = &scene.crafter;
        // A bar that ends any later was imposed by a clock that ran ahead.
        (crafter.tally(&self.key(item.id.0)) == scene.today + 1).then(|| {
            Lack::Other(format!(
                "Rest: {} failed at this item today, and can try again on the next game day.",
                crafter.name
            ))
        })
    }

    pub fn impose(&self, scene: &Scene, item: &Item) -> Effect {
        let key = self.key(item.id.0);
        let days = scene.today + 1 - scene.crafter.tally(&key);
        Effect::Tally(key, days)
    }
}

/// Enchanting or repair as one check. A ruleset that uses it declares the house time `quick job time`.
pub struct QuickJob {
    pub die: Die,
    /// The crafter's usual crafting bonus for this item.
    pub bonus: fn(&Scene, &Item) -> Vec<Modifier>,
    /// The item's own crafting difficulty.
    pub difficulty: fn(&Scene, &Item) -> i64,
    /// The tools that the crafter lacks for work on this item.
    pub tool_lacks: fn(&Scene, &Item) -> Vec<Lack>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    done: bool,
}

impl QuickJob {
    const BAR: RestBar = RestBar("quick job");

    fn target(&self, scene: &Scene, item: &Item) -> i64 {
        match scene.terms.task {
            Task::Enchant => Enchantment::of(&scene.terms.subject).difficulty(),
            _ => (self.difficulty)(scene, item),
        }
    }

    fn price(scene: &Scene) -> Coins {
        match scene.terms.task {
            Task::Enchant => scene.terms.subject.price(),
            _ => Coins::NONE,
        }
    }

    fn lacks(&self, scene: &Scene) -> Vec<Lack> {
        let coins = scene.crafter.coin_lack("a success uses up", Self::price(scene));
        let rest = scene.item.as_ref().and_then(|item| Self::BAR.lack(scene, item));
        let tools = scene.item.iter().flat_map(|item| (self.tool_lacks)(scene, item));
        coins.into_iter().chain(rest).chain(tools).collect()
    }
}

impl Procedure for QuickJob {
    type State = Attempt;

    fn plan(&self, scene: &Scene) -> Result<Plan<Attempt>, Refusal> {
        let (item, subject) = (item_of(scene)?, &scene.terms.subject);
        let name = &item.face.name;
        match scene.terms.task {
            Task::Enchant if item.owner.is_none() => refuse!("Finish {name} before enchanting it."),
            Task::Enchant if item.ruined => refuse!("{name} is in pieces. Use /repair first."),
            Task::Enchant if item.has_enchantment(subject) => {
                refuse!("{name} already has {}. Choose another enchantment.", subject.name)
            }
            Task::Repair if item.damage == 0 && !item.ruined => {
                return Err(Refusal(nothing_to_repair(item)));
            }
            _ => {}
        }
        let bonus = Modifier::total(&(self.bonus)(scene, item));
        let target = self.target(scene, item);
        Ok(Plan {
            lines: vec![format!(
                "One check (a house rule): {} {bonus:+} against {target}.",
                self.die
            )],
            risk: Some("No second try until the next game day".to_owned()),
            lacks: self.lacks(scene),
            at_once: true,
            ..Plan::new(Attempt::default())
        })
    }

    fn actions(&self, scene: &Scene, state: &Attempt) -> Vec<Action> {
        let time = Cost::Downtime(House::of(scene).quick_job_time());
        let attempt = Action::new("attempt", "Make the check", Role::Default)
            .costing(time)
            .lacking(self.lacks(scene));
        if state.done { Vec::new() } else { vec![attempt] }
    }

    fn step(
        &self,
        scene: &Scene,
        _: &Attempt,
        _: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Attempt>, Refusal> {
        let mut item = item_of(scene)?.clone();
        let enchanting = scene.terms.task == Task::Enchant;
        let label = if enchanting { "Enchanting check" } else { "Repair check" };
        let check = Check::new(
            label,
            dice.roll(self.die)?,
            (self.bonus)(scene, &item),
            self.target(scene, &item),
        );
        let mut step = Step::to(Attempt { done: true });
        if check.margin() < 0 {
            step.say("Only the time is lost. Try again on the next game day.");
            step.effects.push(Self::BAR.impose(scene, &item));
            step.ending = Some(Ending::failure("Failed"));
        } else if enchanting {
            step.say(format!("{} takes hold in {}.", scene.terms.subject.name, item.face.name));
            // An unidentified item may have it already, and a refusal would have said so.
            if !item.has_enchantment(&scene.terms.subject) {
                item.enchantments.push(scene.terms.subject.clone());
            }
            step.effects.extend([
                Effect::Spend(Good::Coins(Self::price(scene))),
                Effect::Rework(item.into()),
            ]);
            step.ending = Some(Ending::success("Enchanted"));
        } else {
            step.say(format!("{} is whole again.", item.face.name));
            step.effects.push(Effect::Rework(Item { damage: 0, ruined: false, ..item }.into()));
            step.ending = Some(Ending::success("Repaired"));
        }
        step.checks.push(check);
        Ok(step)
    }

    fn status(&self, scene: &Scene, _: &Attempt) -> Status {
        let target = scene.item.iter().map(|item| {
            Fact::open(format!("One {} check against {}.", self.die, self.target(scene, item)))
        });
        Status { facts: target.collect(), ..Status::default() }
    }

    fn conceal(&self, attempt: &Attempt) -> Attempt {
        showing!(attempt => Attempt { done })
    }
}

/// Typed before a material's name, it means how to work the material and not a piece of it.
pub const LORE: &str = "lore";

/// Learning by research: the player names a subject, and a GM says what it teaches and how long it takes.
pub struct Research;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    lesson: Option<(Id, String)>,
    minutes: u32,
    done: bool,
}

fn learnable(scene: &Scene) -> &'static str {
    match scene.catalogue.iter().any(|entry| entry.kind == EntryKind::Material) {
        true => "recipe, enchantment or material",
        false => "recipe or enchantment",
    }
}

/// A name that a material shares with something else means the material only after [`LORE`].
fn lesson<'a>(scene: &'a Scene, typed: &str) -> Result<&'a Entry, Refusal> {
    let (materials, others): (Vec<_>, Vec<_>) =
        scene.catalogue.iter().partition(|entry| entry.kind == EntryKind::Material);
    if let Some((word, rest)) = typed.split_once(' ')
        && name::same(word, LORE)
        && !materials.is_empty()
        && scene.catalogue.iter().all(|entry| !name::same(&entry.name, typed))
    {
        return name::find(rest, "material", materials, |entry| &entry.name);
    }
    let taken: name::Names = others.iter().map(|entry| &entry.name).collect();
    let unshared = materials.into_iter().filter(|entry| !taken.has_exactly(&entry.name));
    name::find(typed, learnable(scene), others.into_iter().chain(unshared), |entry| &entry.name)
}

impl Procedure for Research {
    type State = Study;

    fn invents(&self, _: &Fields, _: Option<&Item>) -> bool {
        true
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Study>, Refusal> {
        if scene.terms.subject.name.is_empty() {
            refuse!(
                "Say what to research, as in /learn what:a way to work dragon hide. Another character can also teach you, with /give."
            );
        }
        let warnings = vec![
            "A GM decides what this research can teach, and how much downtime it takes.".to_owned(),
        ];
        Ok(Plan { warnings, ..Plan::new(Study::default()) })
    }

    fn actions(&self, scene: &Scene, state: &Study) -> Vec<Action> {
        if state.done {
            return Vec::new();
        }
        if state.lesson.is_some() {
            return vec![
                Action::new("study", "Study", Role::Default)
                    .costing(Cost::Downtime(Minutes(state.minutes.into()))),
            ];
        }
        let question = Role::Ruling(format!(
            "{} wants to research “{}”. What does it teach?",
            scene.crafter.name, scene.terms.subject.name
        ));
        let form = vec![
            Field {
                required: true,
                ..Field::new(
                    "teaches",
                    FieldKind::Text,
                    &format!("A {} from the catalogue.", learnable(scene)),
                )
            },
            Field {
                default: Some("8 h".to_owned()),
                ..Field::new("downtime", FieldKind::Time, "The game time that the study takes.")
            },
        ];
        vec![
            Action::new("allow", "Allow", question.clone()).asking(form),
            Action::new("deny", "Nothing to find", question),
        ]
    }

    fn step(
        &self,
        scene: &Scene,
        state: &Study,
        action: &str,
        input: &Fields,
        _: &mut dyn Dice,
    ) -> Result<Step<Study>, Refusal> {
        let mut step = Step::to(state.clone());
        if action == "allow" {
            let lesson = lesson(scene, input.text("teaches"))?;
            step.state.lesson = Some((lesson.id, lesson.name.clone()));
            step.state.minutes = input.number("downtime").try_into().unwrap_or(u32::MAX);
            step.say("There is something to find. Study will uncover it.");
            return Ok(step);
        }
        step.state.done = true;
        step.ending = Some(Ending::failure("Nothing found"));
        if let Some((id, name)) = &state.lesson {
            step.facts.push(Fact::for_crafter(format!("{} learns {name}.", scene.crafter.name)));
            step.effects.push(Effect::Teach(*id));
            step.ending = Some(Ending::success("Learnt"));
        }
        Ok(step)
    }

    fn stretch(&self, _: &Scene, state: &Study) -> Option<Stretch> {
        let downtime = Minutes(state.minutes.into());
        let is_studying = state.lesson.is_some() && !state.done;
        is_studying.then_some(Stretch { action: "study", downtime, finishes: true })
    }

    fn status(&self, _: &Scene, state: &Study) -> Status {
        Status {
            facts: state
                .lesson
                .iter()
                .map(|(_, name)| Fact::for_gm(format!("It will teach {name}.")))
                .collect(),
            ..Status::default()
        }
    }

    fn conceal(&self, study: &Study) -> Study {
        // A player knows that there is a lesson, but not which until it is learnt.
        let known =
            |lesson: &(Id, String)| if study.done { lesson.clone() } else { Default::default() };
        Study {
            lesson: study.lesson.as_ref().map(known),
            ..showing!(study => Study { minutes, done })
        }
    }

    /// No check is made, so there are no odds.
    fn strategies(&self, _: &Scene, _: &Study) -> Vec<Strategy<Study>> {
        Vec::new()
    }

    fn abandon(&self, _: &Scene, state: &Study, _: bool) -> Step<Study> {
        let mut step = Step::to(Study { done: true, ..state.clone() });
        step.say("The time spent is lost.");
        step.ending = Some(Ending::failure("Abandoned"));
        step
    }
}
