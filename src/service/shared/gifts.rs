//! A GM's list in which amounts may be rolled, such as `2d6 gp, 1d4 Iron, Longsword`.

use crate::cards::Outcome;
use crate::dice::{Dice, DiceSum, TableDice};
use crate::good::Good;
use crate::refusal::Refusal;
use crate::service::shared::{Transaction, range};
use crate::store::Visible;
use crate::typed;

pub struct Gift {
    /// What each point gives, if it is rolled.
    good: Good,
    dice: Option<DiceSum>,
}

impl From<Good> for Gift {
    fn from(good: Good) -> Self {
        Self { good, dice: None }
    }
}

/// The dice of `2d6 gp`, `2d6gp` or `2d6 x 10 gp`, with what each point gives, as a piece of a list.
pub fn rolled_piece(piece: &str) -> Option<(Result<DiceSum, Refusal>, String)> {
    let is_of_dice = |letter: char| letter.is_ascii_digit() || "dD+-".contains(letter);
    let (dice, rest) = piece.split_at(piece.find(|letter| !is_of_dice(letter))?);
    let times = rest.trim().strip_prefix(['x', 'X', '*', '×']).map(str::trim);
    let each = match times.filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit())) {
        Some(each) => each.to_owned(),
        None => format!("1 {}", rest.trim()),
    };
    Some((DiceSum::read(dice)?, each))
        .filter(|(_, each)| rest.starts_with(' ') || times.is_some() || typed::is_amount(each))
}

pub fn read(tx: &Transaction<'_>, text: &str) -> Outcome<Vec<Gift>> {
    let (mut dice, mut rolled, mut plain) = (Vec::new(), Vec::new(), Vec::new());
    for piece in typed::pieces(text).unwrap_or_default() {
        match rolled_piece(&piece) {
            Some((sum, each)) if !tx.known_names(Visible::ToGm)?.has(&piece) => {
                dice.push(sum?);
                rolled.push(each);
            }
            _ => plain.push(piece.clone()),
        }
    }
    let text = if dice.is_empty() { text.to_owned() } else { [rolled, plain].concat().join(", ") };
    let mut dice = dice.into_iter();
    Ok(range::from_catalogue(tx, &text)?
        .into_iter()
        .map(|good| Gift { good, dice: dice.next() })
        .collect())
}

/// The goods, and a sentence on the dice if there were any.
pub fn roll(tx: &mut Transaction<'_>, gifts: &[Gift]) -> (Vec<Good>, Option<String>) {
    let (mut goods, mut rolls) = (Vec::new(), Vec::new());
    for Gift { good, dice } in gifts {
        let (Some(sum), Some(each)) = (dice, good.count()) else {
            goods.push(good.clone());
            continue;
        };
        let total = sum.total(&TableDice::new(tx.interaction.chance, None).roll_hidden(sum.die()));
        rolls.push(format!("{sum} came to {total}"));
        goods.extend((total > 0).then(|| good.clone().counted(each * total)));
    }
    (goods, (!rolls.is_empty()).then(|| format!("{}.", rolls.join(", "))))
}
