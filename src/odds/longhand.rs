//! Checks a procedure's short cuts against its odds worked out with none.

use std::time::Duration;

use super::{Deadline, Solver};
use crate::dice::{Dice, Die, Roll};
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::rules::testing::Table;
use crate::rules::{Action, Plan, Procedure, Scene, Status, Step, Strategy};

/// The same rules, with every action listed, every value thrown and no state lumped.
pub struct Longhand<P>(pub P);

struct Ungrouped<'a>(&'a mut dyn Dice);

impl Dice for Ungrouped<'_> {
    fn roll(&mut self, die: Die) -> Result<Roll, Refusal> {
        self.0.roll(die)
    }

    fn roll_hidden(&mut self, die: Die) -> Roll {
        self.0.roll_hidden(die)
    }
}

impl<P: Procedure> Procedure for Longhand<P> {
    type State = P::State;

    fn plan(&self, scene: &Scene) -> Result<Plan<P::State>, Refusal> {
        self.0.plan(scene)
    }

    fn actions(&self, scene: &Scene, state: &P::State) -> Vec<Action> {
        self.0.actions(scene, state)
    }

    fn step(
        &self,
        scene: &Scene,
        state: &P::State,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<P::State>, Refusal> {
        self.0.step(scene, state, action, input, &mut Ungrouped(dice))
    }

    fn status(&self, scene: &Scene, state: &P::State) -> Status {
        self.0.status(scene, state)
    }

    fn conceal(&self, state: &P::State) -> P::State {
        self.0.conceal(state)
    }

    fn strategies(&self, scene: &Scene, state: &P::State) -> Vec<Strategy<P::State>> {
        let unlumped = |strategy| Strategy { lump: Box::new(|state| state), ..strategy };
        self.0.strategies(scene, state).into_iter().map(unlumped).collect()
    }
}

/// Every strategy has the same chances and mean times either way, from the table's present state.
#[track_caller]
pub fn assert_short_cuts_hold(procedure: impl Procedure, table: &Table) {
    let deadline = Deadline::after(Duration::from_secs(600));
    let longhand = Longhand(procedure);
    let mut quick = Solver::new(&longhand.0, &table.scene, &table.state, deadline).unwrap();
    let mut slow = Solver::new(&longhand, &table.scene, &table.state, deadline).unwrap();
    for (strategy, (label, _)) in quick.strategies().iter().enumerate() {
        let (found, expected) = (quick.solve(strategy).unwrap(), slow.solve(strategy).unwrap());
        let agree = |found: f64, expected: f64| {
            let is_close = (found - expected).abs() <= 1e-12 * expected.max(1.0);
            assert!(is_close, "{label}: {found} is not {expected}");
        };
        assert_eq!(found.endings.len(), expected.endings.len(), "{label}");
        for (ending, chance) in &expected.endings {
            agree(found.chance(|each| each == ending).value, *chance);
        }
        assert_eq!(found.mean.is_some(), expected.mean.is_some(), "{label}");
        if let Some((found, expected)) = found.mean.zip(expected.mean) {
            agree(found.downtime, expected.downtime);
            agree(found.calendar, expected.calendar);
        }
    }
}
