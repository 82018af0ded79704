//! A procedure as numbered states and weighted moves, found on demand by running its step.

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::throws::Throws;
use super::{Deadline, MOST_ENTRIES, UnderWay, Unsolved};
use crate::fields::Fields;
use crate::rules::{Action, Cost, Ending, Procedure, Role, Scene, Strategy};
use crate::time::Minutes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    State(usize),
    /// An index into [`Game::endings`].
    Ending(usize),
}

#[derive(Debug, Clone, Copy)]
pub struct Move {
    pub to: Target,
    pub downtime: Minutes,
    pub calendar: Minutes,
    pub chance: f64,
}

/// A project whose present state is number 0.
pub trait Game {
    /// Each strategy's label, and what it assumes.
    fn strategies(&self) -> Vec<(&str, &str)>;
    /// Makes every strategy see this action through first. Call it before asking for any move.
    fn resume(&mut self, under_way: UnderWay);
    /// Where the action that this strategy takes in this state can lead.
    fn moves(
        &mut self,
        strategy: usize,
        state: usize,
        deadline: Deadline,
    ) -> Result<Rc<[Move]>, Unsolved>;
    /// Those met so far.
    fn endings(&self) -> &[Ending];
}

struct Explorer<'a, P: Procedure> {
    procedure: &'a P,
    scene: &'a Scene,
    strategies: Vec<Strategy<P::State>>,
    /// In order of number, and each with whether an action is under way: a roll that fails can lead
    /// back to the same state, but with nothing under way.
    states: IndexSet<(P::State, bool), RandomState>,
    endings: Vec<Ending>,
    /// By state and by what a strategy picked there, so that strategies share their work.
    known: HashMap<(usize, Option<String>), Rc<[Move]>, RandomState>,
    under_way: Option<UnderWay>,
    move_count: usize,
    throws: Throws,
}

pub fn explore<'a, P: Procedure>(
    procedure: &'a P,
    scene: &'a Scene,
    state: P::State,
) -> Box<dyn Game + 'a> {
    Box::new(Explorer {
        procedure,
        scene,
        strategies: procedure.strategies(scene, &state),
        states: IndexSet::from_iter([(state, false)]),
        endings: Vec::new(),
        known: HashMap::default(),
        under_way: None,
        move_count: 0,
        throws: Throws::default(),
    })
}

fn chosen<'a>(actions: &'a [Action], picked: Option<&str>) -> Option<&'a Action> {
    let is_plain_ruling =
        |action: &&Action| matches!(action.role, Role::Ruling(_)) && action.form.is_empty();
    (actions.iter().find(|action| Some(action.id.as_str()) == picked))
        .or_else(|| actions.iter().find(|action| action.role == Role::Default))
        .or_else(|| actions.iter().find(is_plain_ruling))
}

impl<P: Procedure> Explorer<'_, P> {
    fn target(&mut self, state: P::State, ending: Option<Ending>) -> Target {
        if let Some(ending) = ending {
            let known = self.endings.iter().position(|known| *known == ending);
            return Target::Ending(known.unwrap_or_else(|| {
                self.endings.push(ending);
                self.endings.len() - 1
            }));
        }
        Target::State(self.number(self.procedure.lumped(state)))
    }

    fn number(&mut self, state: P::State) -> usize {
        self.states.insert_full((state, false)).0
    }

    fn play(
        &mut self,
        state: &P::State,
        action: &Action,
        cost: Cost,
        deadline: Deadline,
    ) -> Result<Vec<Move>, Unsolved> {
        let input = Fields::default().or_defaults(&action.form);
        let mut moves: Vec<Move> = Vec::new();
        self.throws.rewind();
        loop {
            deadline.check()?;
            let step = match self.procedure.step(
                self.scene,
                state,
                &action.id,
                &input,
                &mut self.throws,
            ) {
                // Its words are for a GM, who would have to rule some other way.
                Err(_) if action.is_for_gm() => return Err(Unsolved::Undecided),
                step => step?,
            };
            let chance = self.throws.chance().ok_or(Unsolved::TooLarge)?;
            let (downtime, calendar) = match cost {
                Cost::Free => (Minutes::NONE, Minutes::NONE),
                Cost::Downtime(cost) => (Minutes((cost.0 - step.unspent.0).max(0)), Minutes::NONE),
                Cost::Calendar(wait) => (Minutes::NONE, wait),
            };
            let to = self.target(step.state, step.ending);
            match moves.iter_mut().find(|alike| alike.to == to && alike.downtime == downtime) {
                Some(alike) => alike.chance += chance,
                None => moves.push(Move { to, downtime, calendar, chance }),
            }
            if !self.throws.advance() {
                return Ok(moves);
            }
        }
    }
}

impl<P: Procedure> Game for Explorer<'_, P> {
    fn strategies(&self) -> Vec<(&str, &str)> {
        self.strategies.iter().map(|way| (way.label.as_str(), way.assumes.as_str())).collect()
    }

    fn resume(&mut self, under_way: UnderWay) {
        self.states = self.states.drain(..).map(|(start, _)| (start, true)).collect();
        self.under_way = Some(under_way);
    }

    fn moves(
        &mut self,
        strategy: usize,
        number: usize,
        deadline: Deadline,
    ) -> Result<Rc<[Move]>, Unsolved> {
        let strategy = self.strategies.get(strategy).ok_or(Unsolved::Undecided)?;
        let under_way = self.under_way.as_ref().filter(|_| number == 0);
        let wait_left = under_way.map(|under_way| under_way.left);
        let key = if let Some(under_way) = under_way {
            (number, Some(under_way.action.clone()))
        } else {
            let state = (strategy.lump)(self.states[number].0.clone());
            let picked = (strategy.pick)(&state);
            (if state == self.states[number].0 { number } else { self.number(state) }, picked)
        };
        if let Some(moves) = self.known.get(&key) {
            return Ok(moves.clone());
        }
        let state = self.states[key.0].0.clone();
        let actions = self.procedure.actions_for_odds(self.scene, &state, key.1.as_deref());
        let action = chosen(&actions, key.1.as_deref()).ok_or(Unsolved::Undecided)?;
        let cost = wait_left.map_or(action.cost, Cost::Calendar);
        let moves: Rc<[Move]> = self.play(&state, action, cost, deadline)?.into();
        self.move_count += moves.len();
        if self.move_count > MOST_ENTRIES {
            return Err(Unsolved::TooLarge);
        }
        self.known.insert(key, moves.clone());
        Ok(moves)
    }

    fn endings(&self) -> &[Ending] {
        &self.endings
    }
}
