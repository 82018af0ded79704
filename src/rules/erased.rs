//! Lets the service run any [`Procedure`] without knowing the type of its state.

use serde::Deserialize;

use super::{Action, Crafter, Needs, Plan, Procedure, Scene, Status, Step, Stretch, Terms};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::item::Item;
use crate::odds::{self, Game};
use crate::refusal::Refusal;

pub type StoredState = serde_json::Value;

/// [`Procedure`], over stored state.
pub trait AnyProcedure: Sync {
    fn needs(&self, terms: &Terms) -> Needs;
    fn invents(&self, options: &Fields, item: Option<&Item>) -> bool;
    fn plan(&self, scene: &Scene) -> Result<Plan<StoredState>, Refusal>;
    fn actions(&self, scene: &Scene, state: &StoredState) -> Result<Vec<Action>, Refusal>;
    fn spend_time(
        &self,
        scene: &Scene,
        state: &mut StoredState,
        action: &str,
    ) -> Result<(), Refusal>;
    fn stretch(&self, scene: &Scene, state: &StoredState) -> Result<Option<Stretch>, Refusal>;
    fn owed(&self, state: &StoredState) -> Option<crate::money::Coins>;
    fn step(
        &self,
        scene: &Scene,
        state: &StoredState,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<StoredState>, Refusal>;
    fn status(&self, scene: &Scene, state: &StoredState) -> Result<Status, Refusal>;
    fn abandon(
        &self,
        scene: &Scene,
        state: &StoredState,
        rolled: bool,
    ) -> Result<Step<StoredState>, Refusal>;
    fn conceal(&self, state: &StoredState) -> Result<StoredState, Refusal>;
    /// Whether two states are sure to have the same odds.
    fn are_alike(&self, one: &StoredState, other: &StoredState) -> Result<bool, Refusal>;
    fn assistant_lacks(
        &self,
        scene: &Scene,
        state: &StoredState,
        assistant: &Crafter,
    ) -> Result<Option<Vec<String>>, Refusal>;
    /// The project from here on, for the odds to solve.
    fn explore<'a>(
        &'a self,
        scene: &'a Scene,
        state: &StoredState,
    ) -> Result<Box<dyn Game + 'a>, Refusal>;
}

fn load<P: Procedure>(state: &StoredState) -> Result<P::State, Refusal> {
    // Serde's own message quotes values, which may be secret.
    P::State::deserialize(state).map_err(|_| {
        Refusal(
            "That progress does not fit these rules. A GM can correct it with /gm project."
                .to_owned(),
        )
    })
}

fn store<P: Procedure>(state: P::State) -> StoredState {
    serde_json::to_value(state).expect("a project's state has only string keys")
}

impl<P: Procedure> AnyProcedure for P {
    fn needs(&self, terms: &Terms) -> Needs {
        Procedure::needs(self, terms)
    }

    fn invents(&self, options: &Fields, item: Option<&Item>) -> bool {
        Procedure::invents(self, options, item)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<StoredState>, Refusal> {
        Ok(Procedure::plan(self, scene)?.map(store::<P>))
    }

    fn actions(&self, scene: &Scene, state: &StoredState) -> Result<Vec<Action>, Refusal> {
        Ok(Procedure::actions(self, scene, &load::<P>(state)?))
    }

    fn spend_time(
        &self,
        scene: &Scene,
        state: &mut StoredState,
        action: &str,
    ) -> Result<(), Refusal> {
        if let Some(changed) = Procedure::spend_time(self, scene, &load::<P>(state)?, action) {
            *state = store::<P>(changed);
        }
        Ok(())
    }

    fn step(
        &self,
        scene: &Scene,
        state: &StoredState,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<StoredState>, Refusal> {
        Ok(Procedure::step(self, scene, &load::<P>(state)?, action, input, dice)?.map(store::<P>))
    }

    fn stretch(&self, scene: &Scene, state: &StoredState) -> Result<Option<Stretch>, Refusal> {
        Ok(Procedure::stretch(self, scene, &load::<P>(state)?))
    }

    fn owed(&self, state: &StoredState) -> Option<crate::money::Coins> {
        Procedure::owed(self, &load::<P>(state).ok()?)
    }

    fn status(&self, scene: &Scene, state: &StoredState) -> Result<Status, Refusal> {
        Ok(Procedure::status(self, scene, &load::<P>(state)?))
    }

    fn abandon(
        &self,
        scene: &Scene,
        state: &StoredState,
        rolled: bool,
    ) -> Result<Step<StoredState>, Refusal> {
        Ok(Procedure::abandon(self, scene, &load::<P>(state)?, rolled).map(store::<P>))
    }

    fn conceal(&self, state: &StoredState) -> Result<StoredState, Refusal> {
        Ok(store::<P>(Procedure::conceal(self, &load::<P>(state)?)))
    }

    fn are_alike(&self, one: &StoredState, other: &StoredState) -> Result<bool, Refusal> {
        Ok(self.lumped(load::<P>(one)?) == self.lumped(load::<P>(other)?))
    }

    fn assistant_lacks(
        &self,
        scene: &Scene,
        state: &StoredState,
        assistant: &Crafter,
    ) -> Result<Option<Vec<String>>, Refusal> {
        Ok(Procedure::assistant_lacks(self, scene, &load::<P>(state)?, assistant))
    }

    fn explore<'a>(
        &'a self,
        scene: &'a Scene,
        state: &StoredState,
    ) -> Result<Box<dyn Game + 'a>, Refusal> {
        Ok(odds::explore(self, scene, load::<P>(state)?))
    }
}
