//! What a roll does: the first row of `bands` that fits it, and that row's outcomes.

use super::job::{Job, MOST_STRIKES, rounded_down};
use super::project::Progress;
use super::rule::in_setting;
use crate::dice::{Dice, DiceSum};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::formulas::formula::{Exact, within_limit};
use crate::rules::formulas::settings::{Band, Outcome, Roll, When};

/// A row, carried out.
#[derive(Default)]
pub struct Applied {
    pub paid: Coins,
    pub mark: Option<String>,
    /// Each outcome, for the card.
    pub words: Vec<String>,
}

/// `natural` is the kept die, unless it was taken unrolled.
pub fn fitting<'a>(job: &'a Job<'_>, natural: Option<i64>) -> Result<&'a Band, Refusal> {
    for band in &job.rule.bands {
        let fits = match &band.when {
            When::Natural(face) => natural == Some(*face),
            When::AtLeast(least) => job.total >= job.whole_number("bands", least)?,
            When::Else => true,
        };
        if fits {
            return Ok(band);
        }
    }
    refuse!("bands: No row fits the roll. Add one such as else: 0.")
}

fn payment(job: &Job<'_>, band: &Band) -> Result<Coins, Refusal> {
    band.payments().try_fold(Coins::NONE, |sum, gold| Ok(sum.plus(job.gold("bands", gold)?)))
}

/// Tries every row before any die is drawn, so that none can be refused after it. Gives the most
/// that a row pays.
pub fn largest_payment(job: &Job<'_>, roll: &Roll) -> Result<Coins, Refusal> {
    let (bonus, faces) = (job.bonus(roll)?, roll.faces());
    let [worst, best] =
        [faces.start(), faces.end()].map(|face| Job { total: face + bonus, ..job.clone() });
    let mut largest = Coins::NONE;
    for band in &job.rule.bands {
        if let When::AtLeast(least) = &band.when {
            job.whole_number("bands", least)?;
        }
        for progress in band.progress() {
            let ends = progress.bounds([&worst, &best]);
            in_setting(
                "bands",
                ends.and_then(|ends| {
                    ends.into_iter().try_for_each(|end| within_limit(end).map(drop))
                }),
            )?;
        }
        largest = largest.max(payment(job, band)?);
    }
    Ok(largest)
}

/// Every formula sees the project as it was before the roll.
pub fn apply(
    job: &Job<'_>,
    band: &Band,
    state: &mut Progress,
    dice: &mut dyn Dice,
) -> Result<Applied, Refusal> {
    let mut applied = Applied { paid: payment(job, band)?, ..Applied::default() };
    let mut gained = 0;
    for outcome in &band.outcomes {
        applied.words.push(match outcome {
            Outcome::Progress(formula) => {
                let mut thrown = Vec::new();
                let mut throw = |sum: DiceSum| {
                    let roll = dice.roll_hidden(sum.die());
                    thrown.push(roll.to_string());
                    sum.total(&roll)
                };
                let by: Exact =
                    in_setting("bands", formula.value(job, &mut throw).and_then(within_limit))?;
                gained += rounded_down(by);
                progress_in_words(rounded_down(by), &thrown)
            }
            Outcome::Strike => {
                state.strikes = (state.strikes.clamp(0, MOST_STRIKES) + 1).min(MOST_STRIKES);
                "a strike".to_owned()
            }
            Outcome::Clear => {
                state.strikes = 0;
                "strikes cleared".to_owned()
            }
            Outcome::Pay(gold) => format!("{} to pay", job.gold("bands", gold)?),
            Outcome::Mark(mark) => {
                applied.mark = Some(mark.clone());
                format!("{mark} if this finishes it")
            }
        });
    }
    state.progress = state.progress.max(0).saturating_add(gained).max(0);
    Ok(applied)
}

fn progress_in_words(by: i64, thrown: &[String]) -> String {
    match (by, thrown) {
        (0, []) => "no progress".to_owned(),
        (_, []) => format!("{by:+} progress"),
        _ => format!("{by:+} progress from {}", thrown.join(" and ")),
    }
}

/// The figure to show beside a total: the DC, or if no row reads it, the total that the row asks
/// for. A row that asks for none shows the lowest that another does.
pub fn target(job: &Job<'_>, band: &Band) -> Result<i64, Refusal> {
    let least = |band: &Band| match &band.when {
        When::AtLeast(least) => Some(job.whole_number("bands", least)),
        _ => None,
    };
    let lowest = || job.rule.bands.iter().rev().find_map(least);
    least(band).or_else(lowest).filter(|_| !job.rule.reads_dc).unwrap_or(Ok(job.dc))
}
