//! One way of going about a task: plan it, list what can be done now, do one thing.

use std::fmt::Debug;
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::common::Recipe;
use super::{Book, Crafter, Effect, Ending, Fact, Scene, Step, Terms};
use crate::catalogue::Id;
use crate::dice::Dice;
use crate::fields::{Field, Fields};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::time::Minutes;

pub trait Procedure: Sync {
    /// Small, and stored as JSON, so it is a released format. Make it a struct with
    /// `#[serde(default)]`. A GM can set the top-level numbers and flags that [`Book::progress`]
    /// declares, so no value of them may panic or leave the project without an action.
    type State: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned;

    /// The materials that the service must gather into the terms before planning.
    fn needs(&self, _terms: &Terms) -> Needs {
        Needs::default()
    }

    /// Whether the subject may be a name that is not in the catalogue.
    fn invents(&self, _options: &Fields, _item: Option<&Item>) -> bool {
        false
    }

    /// Always sees the scene as the crafter knows it. Refuses only what makes no sense at all;
    /// unmet requirements go in [`Plan::lacks`], all of them.
    fn plan(&self, scene: &Scene) -> Result<Plan<Self::State>, Refusal>;

    /// What can be done now. The crafter's actions must not depend on a secret.
    fn actions(&self, scene: &Scene, state: &Self::State) -> Vec<Action>;

    /// For the odds, which take only the picked action or else the default: [`Self::actions`], less
    /// any that cannot be the one taken. The odds read no label and no lack. One action may
    /// stand for a whole [`Stretch`].
    fn actions_for_odds(
        &self,
        scene: &Scene,
        state: &Self::State,
        _picked: Option<&str>,
    ) -> Vec<Action> {
        self.actions(scene, state)
    }

    /// The state once some of an action's time has been spent in this scene, if that changes it.
    /// The service calls it for each instalment, and at both ends of a wait.
    fn spend_time(
        &self,
        _scene: &Scene,
        _state: &Self::State,
        _action: &str,
    ) -> Option<Self::State> {
        None
    }

    /// The work ahead that takes downtime and nothing else, if the project is at some.
    fn stretch(&self, _scene: &Scene, _state: &Self::State) -> Option<Stretch> {
        None
    }

    /// What is left to pay or to work off, under rules that offer that choice. Cards show it
    /// during a [`Stretch`] that finishes the project.
    fn owed(&self, _state: &Self::State) -> Option<Coins> {
        None
    }

    /// Carries out a listed action that lacks nothing and whose time is paid. `input` holds its
    /// form's values. Any refusal comes before the first die.
    fn step(
        &self,
        scene: &Scene,
        state: &Self::State,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Self::State>, Refusal>;

    fn status(&self, scene: &Scene, state: &Self::State) -> Status;

    /// Gives up. Its facts are shown first as a warning, so they read in the present tense.
    fn abandon(&self, scene: &Scene, state: &Self::State, rolled: bool) -> Step<Self::State> {
        let mut step = Step::to(state.clone());
        step.ending = Some(Ending::failure("Abandoned"));
        let terms = &scene.terms;
        if terms.goods().eq([Good::Coins(Coins::NONE)]) {
            step.say("The time spent is lost.");
        } else if rolled {
            step.say("Dice have been rolled, so the materials are lost.");
        } else {
            step.say("No dice have been rolled, so the materials come back.");
            step.effects.extend(terms.goods().map(Effect::Return));
        }
        step
    }

    /// The state as a player may know it. Build it with [`showing!`](super::showing), and never
    /// from a clone, so that a field added later stays hidden until it is listed.
    fn conceal(&self, state: &Self::State) -> Self::State;

    /// A state with the same odds of every ending and time, chosen so that many states share it.
    /// The odds apply it to each state that they reach; play never does.
    fn lumped(&self, state: Self::State) -> Self::State {
        state
    }

    /// What stops this character from assisting; `None` where nobody can assist.
    fn assistant_lacks(
        &self,
        _scene: &Scene,
        _state: &Self::State,
        _assistant: &Crafter,
    ) -> Option<Vec<String>> {
        None
    }

    /// The ways of playing on that the odds compare. The first gives the headline figures.
    /// With none, there are no odds.
    fn strategies(&self, _scene: &Scene, _state: &Self::State) -> Vec<Strategy<Self::State>> {
        vec![Strategy::plain("Working on", "")]
    }
}

#[derive(Debug, Clone, Default)]
pub struct Needs {
    /// Counts of a kind or a name, for the whole quantity.
    pub slots: Vec<(i64, String)>,
    pub extras: Extras,
}

impl Needs {
    /// The recipe's own `materials`.
    pub fn of_recipe(terms: &Terms, extras: Extras) -> Self {
        let slots = Recipe::of(&terms.subject).materials().iter();
        Self {
            slots: slots.map(|(count, what)| (count * terms.quantity, what.clone())).collect(),
            extras,
        }
    }
}

/// What becomes of a material that the player names and that fits no slot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Extras {
    #[default]
    Refused,
    Added,
    /// It fills a slot that nothing else named fills, marked as a substitute; failing that, it is added.
    Substituted,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lack {
    /// This many more of a named material or tool. The service offers to buy it if it is for sale.
    Goods(String, i64),
    /// A sentence that names what is missing and the remedy.
    Other(String),
}

/// A select on the plan, which sets one of the book's options.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub key: &'static str,
    pub prompt: String,
    /// Values as they would be typed, with labels. Left empty for an option of kind `recipe`.
    pub options: Vec<(String, String)>,
    /// The value in force, where the rules work it out and the terms may not spell it.
    pub chosen: Option<String>,
    /// Whether the plan sets the odds of each option side by side.
    pub compared: bool,
}

impl Choice {
    pub fn new(
        key: &'static str,
        prompt: impl Into<String>,
        options: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let options = options.into_iter().map(|(value, label)| (value.into(), label.into()));
        Self {
            key,
            prompt: prompt.into(),
            options: options.collect(),
            chosen: None,
            compared: false,
        }
    }

    pub fn set_to(self, value: &str) -> Self {
        Self { chosen: Some(value.to_owned()), ..self }
    }

    pub fn compared(self) -> Self {
        Self { compared: true, ..self }
    }
}

#[derive(Debug, Clone)]
pub struct Plan<State> {
    pub state: State,
    /// The details: time, targets and how it goes. The service adds the materials, coins and odds.
    pub lines: Vec<String>,
    /// A short phrase for what can be lost besides the time, such as "The Steel, on the last roll".
    pub risk: Option<String>,
    /// The few sentences that a player must see before starting. `lines` does not repeat them.
    pub warnings: Vec<String>,
    /// The service adds any shortfall in [`Needs`] or `coins`.
    pub lacks: Vec<Lack>,
    /// What it cannot be finished without, though it can be started.
    pub later: Vec<Lack>,
    /// Materials that the crafter knows would harm the work. The service picks none of them unasked.
    pub unfit: Vec<Id>,
    /// Paid into the project at the start.
    pub coins: Coins,
    pub choices: Vec<Choice>,
    /// The keys of the options that bear on this plan and can be typed, in a form under **Details**.
    pub typed: Vec<&'static str>,
    /// The most that can be made at once.
    pub batch: i64,
    /// A single test: the command starts it and takes its default action, showing no plan.
    pub at_once: bool,
    /// Private whatever the crafter asks for.
    pub secret: bool,
}

impl<State> Plan<State> {
    pub fn new(state: State) -> Self {
        Self {
            state,
            lines: Vec::new(),
            risk: None,
            warnings: Vec::new(),
            lacks: Vec::new(),
            later: Vec::new(),
            unfit: Vec::new(),
            coins: Coins::NONE,
            choices: Vec::new(),
            typed: Vec::new(),
            batch: 1,
            at_once: false,
            secret: false,
        }
    }

    pub fn is_private(&self, asked: Option<bool>, rulebook: &Book) -> bool {
        self.secret || asked.unwrap_or(rulebook.private_projects)
    }

    pub fn map<Other>(self, convert: impl FnOnce(State) -> Other) -> Plan<Other> {
        Plan {
            state: convert(self.state),
            lines: self.lines,
            risk: self.risk,
            warnings: self.warnings,
            lacks: self.lacks,
            later: self.later,
            unfit: self.unfit,
            coins: self.coins,
            choices: self.choices,
            typed: self.typed,
            batch: self.batch,
            at_once: self.at_once,
            secret: self.secret,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    Free,
    /// The service takes it first, in instalments if it is longer than a workday.
    Downtime(Minutes),
    /// Calendar time, which the service lets pass first. It takes no downtime.
    Calendar(Minutes),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// What plain `/work` and the odds take. At most one action has this role.
    Default,
    /// A button beside the default.
    Choice,
    /// A setting, such as the pace. These share one select.
    Adjustment,
    /// A GM's answer to this question, which stays in the inbox while any action carries it.
    /// With no default action open, the odds assume the first answer that needs no form.
    Ruling(String),
    /// Something that a GM may do unasked, from `/gm project`.
    Intervention,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Action {
    /// What `/work action:` takes, and what buttons store: lower case, and never changed.
    pub id: String,
    /// Everyone who can see the project sees a crafter's action. At most 80 characters.
    pub label: String,
    pub role: Role,
    /// A choice that, once it is open, is the usual next step in place of the default.
    pub is_preferred: bool,
    pub cost: Cost,
    /// Why it cannot be taken now. It is then listed only to explain itself.
    pub lacks: Vec<Lack>,
    /// Up to five fields to ask for first. `/work note:` fills the first of a crafter's form.
    pub form: Vec<Field>,
}

impl Action {
    pub fn new(id: impl Into<String>, label: impl Into<String>, role: Role) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            role,
            is_preferred: false,
            cost: Cost::Free,
            lacks: Vec::new(),
            form: Vec::new(),
        }
    }

    pub fn preferred(self) -> Self {
        Self { is_preferred: true, ..self }
    }

    pub fn costing(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    pub fn lacking(self, lacks: Vec<Lack>) -> Self {
        Self { lacks, ..self }
    }

    pub fn asking(self, form: Vec<Field>) -> Self {
        Self { form, ..self }
    }

    pub fn is_for_gm(&self) -> bool {
        matches!(self.role, Role::Ruling(_) | Role::Intervention)
    }
}

/// Work with no roll and no choice in it, which can therefore go on without its crafter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stretch {
    /// A listed action, to be taken until there is no stretch. While it has lacks, the work waits.
    pub action: &'static str,
    /// What each worker spends on all of it, including any instalments that the service holds.
    pub downtime: Minutes,
    /// The project ends with it.
    pub finishes: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bar {
    /// Follows the figures: "3/4 successes".
    pub label: &'static str,
    pub done: i64,
    pub goal: i64,
}

#[derive(Debug, Clone, Default)]
pub struct Status {
    pub bars: Vec<Bar>,
    /// A few short lines: the current targets, and what comes next.
    pub facts: Vec<Fact>,
    /// Something that a character can do in only one project at a time.
    pub occupies: Option<&'static str>,
}

type Pick<State> = Box<dyn Fn(&State) -> Option<String>>;

/// A way of playing a project to its end. The odds follow it, taking lacks as met.
pub struct Strategy<State> {
    pub label: String,
    /// A sentence on what it assumes about later choices.
    pub assumes: String,
    /// The action to take in a state; `None`, or one that is not listed, means the default.
    pub pick: Pick<State>,
    /// Like [`Procedure::lumped`], for what cannot matter to someone who plays this way.
    pub lump: Box<dyn Fn(State) -> State>,
}

impl<State> Strategy<State> {
    /// Always the default action.
    pub fn plain(label: impl Into<String>, assumes: impl Into<String>) -> Self {
        let (label, assumes) = (label.into(), assumes.into());
        Self { label, assumes, pick: Box::new(|_| None), lump: Box::new(|state| state) }
    }
}
