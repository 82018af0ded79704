//! The one door through which chance enters the rules.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::{limits, name, refuse};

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
    /// This many dice with this many sides, added.
    Sum(u8, u16),
    /// The highest of this many d6, or 7 for two sixes.
    Pool(u8),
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
            Self::Sum(count, _) | Self::Pool(count) => count.max(1).into(),
        }
    }

    pub fn faces(self) -> RangeInclusive<i64> {
        match self {
            Self::Plain(sides) | Self::Higher(sides) | Self::Lower(sides) | Self::Sum(_, sides) => {
                1..=i64::from(sides.max(1))
            }
            Self::Fate => -1..=1,
            Self::Pool(_) => 1..=6,
        }
    }

    pub fn showing(self, faces: Vec<i64>) -> Roll {
        Roll { die: self, faces }
    }

    /// What a throw is worth once one more of its dice has landed.
    fn after(self, so_far: i64, face: i64) -> i64 {
        match self {
            Self::Pool(_) if (so_far, face) == (6, 6) => 7,
            Self::Higher(_) | Self::Pool(_) => so_far.max(face),
            Self::Lower(_) => so_far.min(face),
            Self::Plain(_) | Self::Fate | Self::Sum(..) => so_far + face,
        }
    }

    /// One roll for each value, lowest first, with the chance of that value.
    pub fn chances(self) -> Vec<(Roll, f64)> {
        let mut throws: BTreeMap<_, _> =
            self.faces().map(|face| (face, (vec![face], 1.0))).collect();
        for _ in 1..self.count() {
            for (value, (faces, ways)) in std::mem::take(&mut throws) {
                for face in self.faces() {
                    let example = || ([&faces[..], &[face]].concat(), 0.0);
                    throws.entry(self.after(value, face)).or_insert_with(example).1 += ways;
                }
            }
        }
        let total: f64 = throws.values().map(|(_, ways)| ways).sum();
        throws.into_values().map(|(faces, ways)| (self.showing(faces), ways / total)).collect()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(sides) => write!(out, "d{sides}"),
            Self::Higher(sides) => write!(out, "higher of 2d{sides}"),
            Self::Lower(sides) => write!(out, "lower of 2d{sides}"),
            Self::Fate => write!(out, "4dF"),
            Self::Sum(count, sides) => write!(out, "{count}d{sides}"),
            Self::Pool(count) => write!(out, "pool of {count}d6"),
        }
    }
}

/// Dice as a table writes them: `2d6`, `1d4+1`, `d100`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DiceSum {
    pub count: u8,
    pub sides: u16,
    pub plus: i64,
}

impl DiceSum {
    pub const MOST_DICE: u8 = 20;
    pub const MOST_SIDES: u16 = 100;

    /// `None` means that the text is not written as dice at all.
    pub fn read(text: &str) -> Option<Result<Self, Refusal>> {
        let spelling = name::key(text);
        let (count, rest) = spelling.split_once('d')?;
        let (sides, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let is_whole = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let count = if count.is_empty() { "1" } else { count };
        let plus = if plus.is_empty() { "+0" } else { plus };
        let is_dice = [count, sides, &plus[1..]].into_iter().all(is_whole);
        is_dice.then(|| Self::within_limits(&name::clipped(text.trim(), 40), count, sides, plus))
    }

    fn within_limits(shown: &str, count: &str, sides: &str, plus: &str) -> Result<Self, Refusal> {
        let Ok(count @ 1..=Self::MOST_DICE) = count.parse() else {
            refuse!("“{shown}” cannot be rolled. Use from 1 to {} dice.", Self::MOST_DICE);
        };
        let Ok(sides @ 2..=Self::MOST_SIDES) = sides.parse() else {
            refuse!("“{shown}” cannot be rolled. A die has from 2 to {} sides.", Self::MOST_SIDES);
        };
        match plus.parse() {
            Ok(plus) if (-limits::QUANTITY..=limits::QUANTITY).contains(&plus) => {
                Ok(Self { count, sides, plus })
            }
            _ => refuse!("“{shown}” adds too much. Add at most {}.", limits::QUANTITY),
        }
    }

    /// What to ask [`Dice`] for.
    pub fn die(self) -> Die {
        match self.count {
            1 => Die::Plain(self.sides),
            count => Die::Sum(count, self.sides),
        }
    }

    /// What a roll of [`Self::die`] comes to.
    pub fn total(self, roll: &Roll) -> i64 {
        roll.value() + self.plus
    }

    pub fn totals(self) -> RangeInclusive<i64> {
        let count = i64::from(self.count);
        count + self.plus..=count * i64::from(self.sides) + self.plus
    }
}

impl fmt::Display for DiceSum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}d{}", self.count, self.sides)?;
        if self.plus == 0 { Ok(()) } else { write!(out, "{:+}", self.plus) }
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
        faces.reduce(|so_far, face| self.die.after(so_far, face)).unwrap_or_default()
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

    #[test]
    fn dice_are_read_as_a_table_writes_them() {
        for (text, shown, totals) in
            [("2d6", "2d6", 2..=12), ("1D4 + 1", "1d4+1", 2..=5), ("d100−1", "1d100-1", 0..=99)]
        {
            let dice = DiceSum::read(text).unwrap().unwrap();
            assert_eq!((dice.to_string().as_str(), dice.totals()), (shown, totals));
            assert_eq!(DiceSum::read(shown), Some(Ok(dice)));
        }
        for text in ["", "d", "2", "2d", "dagger", "2d6+", "2d6+1+1", "-1d4", "1d4 Iron"] {
            assert_eq!(DiceSum::read(text), None, "{text}");
        }
        for (text, cause) in [
            ("0d6", "1 to 20 dice"),
            ("999d6", "1 to 20 dice"),
            ("d1", "2 to 100 sides"),
            ("d4+99999999999999999999", "adds too much"),
        ] {
            assert!(DiceSum::read(text).unwrap().unwrap_err().0.contains(cause), "{text}");
        }
    }

    #[test]
    fn sums_and_pools_take_a_face_for_each_die() {
        let dice = DiceSum::read("2d6+1").unwrap().unwrap();
        assert_eq!(dice.total(&dice.die().showing(vec![3, 4])), 8);
        assert!(typed("7", dice.die()).unwrap_err().0.contains("2 faces"));
        assert_eq!(typed("2 6 3", Die::Pool(3)), Ok(6));
        assert_eq!(typed("6 6 6", Die::Pool(3)), Ok(7));
    }

    #[test]
    fn each_value_has_its_share_of_the_throws() {
        let in_36ths = |die: Die| -> Vec<_> {
            let chances = die.chances().into_iter();
            chances.map(|(roll, chance)| (roll.value(), (chance * 36.0).round() as i64)).collect()
        };
        assert_eq!(in_36ths(Die::Sum(2, 6))[4..7], [(6, 5), (7, 6), (8, 5)]);
        assert_eq!(in_36ths(Die::Pool(2))[4..], [(5, 9), (6, 10), (7, 1)]);
        assert_eq!(in_36ths(Die::Lower(6))[0], (1, 11));
        assert_eq!(Die::Sum(20, 6).chances().len(), 101);
    }
}
