//! Making a piece: Work checks until the smith dares the one Craft check.

use serde::{Deserialize, Serialize};

use super::design::{self, Design};
use super::fields::{House, Made};
use super::smith::{self, REVELATION};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::name::counted;
use crate::refusal::Refusal;
use crate::rules::{
    Action, Bar, Check, Cost, Effect, Ending, Extras, Fact, Lack, Needs, Plan, Procedure, Role,
    Scene, Status, Step, Strategy, Terms, shared, showing,
};

const WORK: &str = "work";
const FINISH: &str = "finish";

pub struct Forging;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Piece {
    successes: u32,
}

impl Piece {
    fn successes(&self) -> i64 {
        self.successes.into()
    }
}

fn design_of(scene: &Scene) -> Design<'_> {
    Design::new(&scene.terms.subject, &scene.terms.materials)
}

fn targets(scene: &Scene, successes: i64) -> [String; 2] {
    let (design, smith) = (design_of(scene), &scene.crafter);
    let revelation = design
        .revelation_threshold(smith)
        .map(|total| format!(" · Revelation on {total} ({} left)", design.revelations_left(smith)));
    let master = design.master_threshold().map(|total| format!(" · Master Craft on {total}"));
    [
        format!("Work DC {}{}", design.work_dc(), revelation.unwrap_or_default()),
        format!("Craft DC {}{}", design.craft_dc(successes), master.unwrap_or_default()),
    ]
}

impl Procedure for Forging {
    type State = Piece;

    fn needs(&self, terms: &Terms) -> Needs {
        Needs::of_recipe(terms, Extras::Added)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Piece>, Refusal> {
        let (design, terms) = (design_of(scene), &scene.terms);
        let mut lacks = smith::workshop_lacks(scene);
        if !smith::knows(&scene.crafter, &terms.subject) {
            lacks.push(Lack::Other(format!(
                "Design: {} does not know it. Find designs with /learn, or be taught by another smith.",
                scene.crafter.name
            )));
        }
        let mut lines = vec![format!(
            "{} on Work checks, each taking {} of downtime, then one Craft check, all at {:+}.",
            counted(design.work_checks(), "success"),
            House::of(terms).work_check_time(),
            smith::bonus(&scene.crafter),
        )];
        lines.extend(targets(scene, 0));
        if design.hardship > 0 {
            lines.push(format!("Difficult materials have added {} to each DC.", design.hardship));
        }
        lines.push(
            "A failed Work check costs only time. A failed Craft check costs the materials.".into(),
        );
        let risk =
            shared::stake(terms, Coins::NONE).map(|held| format!("{held}, on the last roll"));
        let warnings = Vec::from_iter(shared::surplus(terms));
        Ok(Plan { lines, risk, warnings, lacks, ..Plan::new(Piece::default()) })
    }

    fn actions(&self, scene: &Scene, piece: &Piece) -> Vec<Action> {
        let mut lacks = smith::workshop_lacks(scene);
        let work = Action::new(WORK, "Work", Role::Default)
            .costing(Cost::Downtime(House::of(scene).work_check_time()))
            .lacking(lacks.clone());
        let missing = design_of(scene).work_checks() - piece.successes();
        if missing > 0 {
            let missing = counted(missing, "more success");
            lacks.push(Lack::Other(format!("Work: the Craft check needs {missing}. Use /work.")));
        }
        vec![work, Action::new(FINISH, "Finish", Role::Choice).preferred().lacking(lacks)]
    }

    fn step(
        &self,
        scene: &Scene,
        piece: &Piece,
        action: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Piece>, Refusal> {
        match action {
            FINISH => craft_check(scene, piece, dice),
            _ => work_check(scene, piece, dice),
        }
    }

    fn status(&self, scene: &Scene, piece: &Piece) -> Status {
        let (design, done) = (design_of(scene), piece.successes());
        let goal = design.work_checks();
        let next = match done - goal {
            ..0 => None,
            0 => {
                Some("Ready: Finish makes the Craft check, or Work on to lower its DC.".to_owned())
            }
            further => Some(format!(
                "Ready, with {}: Finish makes the Craft check, or Work on to lower its DC.",
                counted(further, "further success")
            )),
        };
        Status {
            bars: vec![Bar { label: "successes", done: done.min(goal), goal }],
            facts: targets(scene, done).into_iter().chain(next).map(Fact::open).collect(),
            occupies: None,
        }
    }

    fn conceal(&self, piece: &Piece) -> Piece {
        showing!(piece => Piece { successes })
    }

    /// Finishing at once, then after each number of further successes that betters the chance.
    fn strategies(&self, scene: &Scene, piece: &Piece) -> Vec<Strategy<Piece>> {
        let design = design_of(scene);
        let earliest = design.work_checks().max(piece.successes());
        let face_needed = design.craft_dc(earliest) - smith::bonus(&scene.crafter);
        let worthwhile = Die::D20.faces().rev().map(|face| face_needed - face).filter(|&by| by > 0);
        let strategy = |further: i64| {
            let label = match further {
                0 if earliest == piece.successes() => "Finish now".to_owned(),
                0 => "Finish when ready".to_owned(),
                _ => counted(further, "further success"),
            };
            let goal = earliest + further;
            Strategy {
                pick: Box::new(move |piece: &Piece| {
                    (piece.successes() >= goal).then(|| FINISH.to_owned())
                }),
                ..Strategy::plain(label, "")
            }
        };
        [0].into_iter().chain(worthwhile).map(strategy).collect()
    }
}

fn work_check(scene: &Scene, piece: &Piece, dice: &mut dyn Dice) -> Result<Step<Piece>, Refusal> {
    let (design, smith) = (design_of(scene), &scene.crafter);
    let check =
        Check::new("Work check", dice.roll(Die::D20)?, smith::modifiers(smith), design.work_dc());
    let mut step = Step::to(piece.clone());
    if check.margin() >= 0 {
        step.state.successes = piece.successes.saturating_add(1);
        let done = step.state.successes();
        step.decision = done == design.work_checks() || seems_certain(scene, done);
        if step.state.successes() > design.work_checks() {
            step.say("The Craft DC falls by 1.");
        }
    }
    if design.revelation_threshold(smith).is_some_and(|threshold| check.total() >= threshold) {
        step.say(format!(
            "A Revelation! {} now has {} to spend with /learn.",
            smith.name,
            counted(smith.tally(REVELATION).saturating_add(1), REVELATION)
        ));
        let tallies = [REVELATION.to_owned(), design.revelations_key()];
        step.effects.extend(tallies.map(|key| Effect::Tally(key, 1)));
    }
    step.checks.push(check);
    Ok(step)
}

/// Whether a 1 would pass the Craft check. It leaves out materials with a secret, which a run that
/// stopped here would betray.
fn seems_certain(scene: &Scene, successes: i64) -> bool {
    let plain = scene.terms.materials.iter().filter(|held| !held.has_secret());
    let design = Design::new(&scene.terms.subject, &plain.cloned().collect::<Vec<_>>());
    successes >= design.work_checks()
        && design.craft_dc(successes) <= 1 + smith::bonus(&scene.crafter)
}

fn craft_check(scene: &Scene, piece: &Piece, dice: &mut dyn Dice) -> Result<Step<Piece>, Refusal> {
    let (design, terms) = (design_of(scene), &scene.terms);
    let (modifiers, dc) = (smith::modifiers(&scene.crafter), design.craft_dc(piece.successes()));
    let check = Check::new("Craft check", dice.roll(Die::D20)?, modifiers, dc);
    let mut step = Step::to(piece.clone());
    if check.margin() < 0 {
        step.say("The piece collapses into slag, and its materials are gone.");
        step.loses_items = true;
        step.ending = Some(Ending::failure("Slag"));
    } else {
        let is_master = design.master_threshold().is_some_and(|total| check.total() >= total);
        let mut nature = Nature::of(&terms.subject);
        step.say(format!("{} finishes the {}.", scene.crafter.name, nature.name));
        if is_master {
            nature.fields.set(Made::MASTER_CRAFT, true);
            if terms.subject.category() == "utility" {
                nature.value = nature.value.refund(House::of(terms).master_utility_value());
            }
            step.say(format!("A Master Craft: {}!", design::master_benefit(&nature)));
        }
        step.effects.push(Effect::Make(Item::new(nature, terms.materials.clone()).into(), 1));
        step.ending = Some(Ending::success("Made").marked("Master Craft", is_master));
    }
    step.checks.push(check);
    Ok(step)
}
