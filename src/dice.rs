//! The one door through which chance enters the rules.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::{name, refuse};

/// What is thrown for one check.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Die {
    /// One die with this many sides.
    Plain(u16),
    /// Two dice, keeping the higher.
    Higher(u16),
    /// Two dice, keeping the lower.
    Lower(u16),
    /// Four dice of −1, 0 and +1, added.
    Fate,
}

impl Die {
    pub const D10: Self = Self::Plain(10);
    pub const D20: Self = Self::Plain(20);

    /// A d20 with a boon, a bane, both (which cancel) or neither.
    pub fn d20_with(boon: bool, bane: bool) -> Self {
        match (boon, bane) {
            (true, false) => Self::Higher(20),
            (false, true) => Self::Lower(20),
            _ => Self::D20,
        }
    }

    pub fn count(self) -> usize {
        match self {
            Self::Plain(_) => 1,
            Self::Higher(_) | Self::Lower(_) => 2,
            Self::Fate => 4,
        }
    }

    pub fn faces(self) -> RangeInclusive<i64> {
        match self {
            Self::Plain(sides) | Self::Higher(sides) | Self::Lower(sides) => {
                1..=i64::from(sides.max(1))
            }
            Self::Fate => -1..=1,
        }
    }

    pub fn showing(self, faces: Vec<i64>) -> Roll {
        Roll { die: self, faces }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(sides) => write!(out, "d{sides}"),
            Self::Higher(sides) => write!(out, "higher of 2d{sides}"),
            Self::Lower(sides) => write!(out, "lower of 2d{sides}"),
            Self::Fate => write!(out, "4dF"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Roll {
    pub die: Die,
    pub faces: Vec<i64>,
}

impl Roll {
    /// The kept die, or the sum. Rules read nothing else, so odds may group throws by it.
    pub fn value(&self) -> i64 {
        let faces = self.faces.iter().copied();
        match self.die {
            Die::Higher(_) => faces.max().unwrap_or_default(),
            Die::Lower(_) => faces.min().unwrap_or_default(),
            Die::Plain(_) | Die::Fate => faces.sum(),
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = |face: &i64| match (self.die, face) {
            (Die::Fate, 1) => "+".to_owned(),
            (Die::Fate, -1) => "−".to_owned(),
            _ => face.to_string(),
        };
        let faces: Vec<_> = self.faces.iter().map(face).collect();
        write!(out, "{} ({})", self.die, faces.join(" "))
    }
}

pub trait Dice {
    /// A roll in the open, whose faces may have been typed. A step makes at most one, and which
    /// die it asks for never depends on a secret: a wrong count of typed faces is a free refusal.
    fn roll(&mut self, die: Die) -> Result<Roll, Refusal>;

    /// [`Self::roll`], for a step that tells values apart no further than `are_alike` does, give or
    /// take its words and what is lumped away. The odds then try one value from each run of them.
    fn roll_grouped(
        &mut self,
        die: Die,
        _are_alike: &dyn Fn(i64, i64) -> bool,
    ) -> Result<Roll, Refusal> {
        self.roll(die)
    }

    /// A roll behind the screen, or a random pick. It is never typed.
    fn roll_hidden(&mut self, die: Die) -> Roll;
}

/// The dice of real play: typed faces if there are any, and otherwise the generator's.
pub struct TableDice<'a> {
    chance: &'a mut dyn Rng,
    typed: Option<VecDeque<String>>,
}

impl<'a> TableDice<'a> {
    pub fn new(chance: &'a mut dyn Rng, typed: Option<&str>) -> Self {
        let faces = |typed: &str| {
            let spaced = typed.replace(['−', '–'], "-").replace(',', " ");
            let split = |word: &str| match word.chars().all(|mark| "+-0".contains(mark)) {
                true => word.chars().map(String::from).collect(),
                false => vec![word.to_owned()],
            };
            spaced.split_whitespace().flat_map(split).collect()
        };
        Self { chance, typed: typed.map(faces) }
    }

    /// The same unused faces, for trying a step out.
    pub fn copy<'b>(&self, chance: &'b mut dyn Rng) -> TableDice<'b> {
        TableDice { chance, typed: self.typed.clone() }
    }

    /// How many typed faces are still unused, if any were typed.
    pub fn faces_left(&self) -> Option<usize> {
        self.typed.as_ref().map(VecDeque::len)
    }
}

impl Dice for TableDice<'_> {
    fn roll(&mut self, die: Die) -> Result<Roll, Refusal> {
        let Some(typed) = &mut self.typed else {
            return Ok(self.roll_hidden(die));
        };
        if typed.len() < die.count() {
            refuse!(
                "This step rolls {die}, so type {} in dice.",
                name::counted(die.count() as i64, "face")
            );
        }
        // A bad face is refused now: whether a run would reach it can depend on a secret.
        let faces: Vec<_> =
            typed.iter().map(|face| read_face(face, die)).collect::<Result<_, _>>()?;
        typed.drain(..die.count());
        Ok(die.showing(faces[..die.count()].to_vec()))
    }

    fn roll_hidden(&mut self, die: Die) -> Roll {
        die.showing((0..die.count()).map(|_| self.chance.random_range(die.faces())).collect())
    }
}

fn read_face(typed: &str, die: Die) -> Result<i64, Refusal> {
    let face = match (die, typed) {
        (Die::Fate, "+") => Some(1),
        (Die::Fate, "-") => Some(-1),
        _ => typed.parse().ok(),
    };
    let shown = name::clipped(typed, 20);
    match (face, die) {
        (Some(face), _) if die.faces().contains(&face) => Ok(face),
        (_, Die::Fate) => refuse!("A Fate die cannot show “{shown}”. Type four of +, - and 0."),
        _ => refuse!(
            "A d{0} cannot show “{shown}”. Type the face alone, from 1 to {0}.",
            die.faces().end()
        ),
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    fn typed(faces: &str, die: Die) -> Result<i64, Refusal> {
        let mut chance = StdRng::seed_from_u64(0);
        TableDice::new(&mut chance, Some(faces)).roll(die).map(|roll| roll.value())
    }

    #[test]
    fn typed_faces_are_kept_or_added_as_the_die_says() {
        assert_eq!(typed("17 4", Die::Higher(20)), Ok(17));
        assert_eq!(typed("17, 4", Die::Lower(20)), Ok(4));
        assert_eq!(typed("+ − 0 +", Die::Fate), Ok(1));
        assert_eq!(typed("--0-", Die::Fate), Ok(-3));
    }

    #[test]
    fn impossible_or_missing_faces_are_refused() {
        assert!(typed("21", Die::D20).unwrap_err().0.contains("1 to 20"));
        assert!(typed("17", Die::Higher(20)).unwrap_err().0.contains("2 faces"));
    }
}
