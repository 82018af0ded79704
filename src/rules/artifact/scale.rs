//! Scale: the crafter's and their assistants', against the artifact's.

use std::collections::BTreeMap;

use super::fields::Stats;
use super::period;
use super::project::{Project, Work};
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::rules::{Action, Crafter, Role, Scene};
use crate::{name, refuse};

/// The house keys of the sizes at which a group adds 1, 2 and 3.
const GROUPS: [&str; 3] = ["small group", "large group", "huge group"];
const SHIFTS_PER_LEVEL: i64 = 2;
const HIGHEST: i64 = 20;
/// Any more could change nothing, and would crowd the select.
const MOST_KEPT: i64 = 5;

/// Reads the "scale 1" of `30 scale 1`, or "mortals".
fn scale_named(group: &str) -> Option<i64> {
    match name::key(group).as_str() {
        "mortal" | "mortals" => Some(0),
        other => {
            let number = other.trim_start_matches("of").strip_prefix("scale")?;
            number.parse().ok().filter(|scale| (0..=HIGHEST).contains(scale))
        }
    }
}

pub fn check_assistants(stats: Stats<'_>) -> Result<(), Refusal> {
    for (_, group) in stats.assistants() {
        if scale_named(group).is_none() {
            refuse!(
                "assistants: “{group}” names no Scale from 0 to {HIGHEST}. Type them like 5 mortals, 30 scale 1."
            );
        }
    }
    Ok(())
}

pub fn check_groups(house: &Fields) -> Result<(), Refusal> {
    if !GROUPS.map(|key| house.number(key)).is_sorted() {
        refuse!(
            "The group sizes are out of order. Make small group the least and huge group the most."
        );
    }
    Ok(())
}

pub fn assistant_lack(project: &Project, assistant: &Crafter) -> Option<String> {
    let minimum = project.figures().minimum;
    let skills = [Stats::occult, Stats::lore, Stats::craft, Stats::magitech];
    skills
        .iter()
        .all(|skill| skill(Stats::of(assistant)) < minimum.into())
        .then(|| format!("{} needs Occult, Lore or Craft at {minimum} to assist.", assistant.name))
}

/// How many assistants there are of each Scale.
pub type Groups = BTreeMap<i64, i64>;

/// The non-player assistants who are at hand now, and able.
pub fn hired(scene: &Scene, project: &Project) -> Groups {
    let stats = Stats::of(scene);
    let skill = stats.assistant_skill();
    let are_able = skill.is_none_or(|skill| skill >= project.figures().minimum.into());
    let listed = stats.assistants().iter().filter(|_| are_able);
    let mut groups = Groups::new();
    for (scale, count) in listed.filter_map(|(count, group)| Some((scale_named(group)?, count))) {
        *groups.entry(scale).or_default() += count;
    }
    groups
}

/// What assistants add. A player's character can join only between rolls.
pub fn assistance(scene: &Scene, project: &Project, work: Work) -> i64 {
    let mut groups = period::assistants(scene, project, work);
    for player in scene.assistants.iter().filter(|each| assistant_lack(project, each).is_none()) {
        *groups.entry(Stats::of(player).scale()).or_default() += 1;
    }
    let size_bonus = |count| -> i64 {
        GROUPS.iter().map(|key| i64::from(count >= scene.terms.house.number(key))).sum()
    };
    groups.into_iter().map(|(scale, count)| scale + size_bonus(count)).sum()
}

/// What the difference in Scale does to one roll.
pub struct Edge {
    pub bonus: i64,
    /// Added to the margin of a roll that has already succeeded.
    pub shifts: i64,
    pub difficulty: i64,
}

fn lead(scene: &Scene, project: &Project, work: Work) -> i64 {
    Stats::of(scene).scale() + assistance(scene, project, work) - i64::from(project.figures().scale)
}

pub fn edge(scene: &Scene, project: &Project, work: Work) -> Edge {
    let lead = lead(scene, project, work);
    let kept = lead.clamp(0, project.scale_after.into());
    Edge { bonus: lead.max(0) - kept, shifts: kept * SHIFTS_PER_LEVEL, difficulty: (-lead).max(0) }
}

pub fn adjustments(scene: &Scene, project: &Project) -> Vec<Action> {
    let lead = lead(scene, project, project.craft_work()).max(0);
    let current = lead.min(project.scale_after.into());
    let adjustment = |kept| {
        let (now, after) = (lead - kept, kept * SHIFTS_PER_LEVEL);
        let label = format!("Scale: +{now} to the roll, +{after} after a success");
        Action::new(format!("scale {kept}"), label, Role::Adjustment)
    };
    (0..=lead.min(MOST_KEPT)).filter(|kept| *kept != current).map(adjustment).collect()
}
