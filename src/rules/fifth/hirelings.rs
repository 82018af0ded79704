//! Skilled hirelings, who assist for a daily wage where a GM allows them.

use super::fields::{House, Surroundings};
use super::project::Progress;
use super::requirements;
use crate::money::Coins;
use crate::rules::srd::helpers;
use crate::rules::{Action, Lack, Role, Scene};

pub const HIRE: &str = "hire";
pub const LET_GO: &str = "let go";

fn most(scene: &Scene) -> i64 {
    let allowed = Surroundings::of(scene).hirelings();
    if allowed <= 0 {
        return 0;
    }
    let room = requirements::crew(scene).map_or(0, |crew| crew.limit - helpers::count(scene));
    allowed.min(room).max(0)
}

pub fn at_work(scene: &Scene, progress: &Progress) -> i64 {
    progress.hirelings.clamp(0, most(scene))
}

fn wage(scene: &Scene) -> Coins {
    House::of(scene).hireling_wage().unwrap_or_default()
}

/// For a day, or part of one.
pub fn wages(scene: &Scene, progress: &Progress) -> Coins {
    wage(scene).times(at_work(scene, progress))
}

pub fn lack(scene: &Scene, progress: &Progress) -> Option<Lack> {
    scene.crafter.coin_lack("the day's wages are", wages(scene, progress))
}

pub fn actions(scene: &Scene, progress: &Progress) -> impl Iterator<Item = Action> {
    let hired = at_work(scene, progress);
    let hire = (hired < most(scene)).then(|| {
        Action::new(HIRE, format!("Take on a hireling, at {} a day", wage(scene)), Role::Adjustment)
    });
    let let_go = (hired > 0).then(|| Action::new(LET_GO, "Let a hireling go", Role::Adjustment));
    hire.into_iter().chain(let_go)
}
