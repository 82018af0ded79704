//! A site's table, in lines of `weight: quantity name [dc N, stock N, hidden]`.

use serde::{Deserialize, Serialize};

use crate::amount::Amount;
use crate::catalogue::Id;
use crate::refusal::Refusal;
use crate::rules::Book;
use crate::rules::formulas::formula::Formula;
use crate::rules::formulas::names::Known;
use crate::{limits, name, refuse, typed};

const NOTHING: &str = "nothing";
/// With the most lines, the weights still fit one die.
const HEAVIEST: i64 = 200;
const MOST_LINES: usize = 300;
const HIGHEST_DC: i64 = 1_000;

/// One line. It is stored, so it is a released format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Find {
    pub weight: i64,
    /// A number, dice, or a formula in brackets.
    pub quantity: String,
    /// The material or recipe. With none, the draw finds nothing.
    pub entry: Option<Id>,
    pub dc: Option<i64>,
    pub stock: Option<i64>,
    pub hidden: bool,
}

impl Default for Find {
    fn default() -> Self {
        Self {
            weight: 1,
            quantity: "1".to_owned(),
            entry: None,
            dc: None,
            stock: None,
            hidden: false,
        }
    }
}

impl Find {
    pub(super) fn formula(&self, book: &'static Book) -> Result<Formula, Refusal> {
        super::formula(book, "quantity", &self.quantity, Known::AfterRoll)
    }

    /// As it would be typed.
    pub fn line(&self, name: Option<&str>) -> String {
        let notes = [
            self.dc.map(|dc| format!("dc {dc}")),
            self.stock.map(|stock| format!("stock {stock}")),
            self.hidden.then(|| "hidden".to_owned()),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let what = name.map_or_else(
            || NOTHING.to_owned(),
            |name| format!("{} {}", self.quantity, typed::quoted(name)),
        );
        format!(
            "{}: {what}{}",
            self.weight,
            if notes.is_empty() { notes } else { format!(" [{notes}]") }
        )
    }
}

pub fn check_table(book: &'static Book, table: &[Find]) -> Result<(), Refusal> {
    if table.len() > MOST_LINES {
        refuse!(
            "That table has {} lines, and the limit is {MOST_LINES}. Split it between sites.",
            table.len()
        );
    }
    for find in table {
        find.formula(book)?;
        let numbers = [
            ("weight", Some(find.weight), 1, HEAVIEST),
            ("dc", find.dc, 0, HIGHEST_DC),
            ("stock", find.stock, 0, limits::QUANTITY),
        ];
        for (what, number, least, most) in numbers {
            if let Some(number) = number.filter(|it| !(least..=most).contains(it)) {
                refuse!("A {what} of {number} is out of range: use {least} to {most}.");
            }
        }
    }
    Ok(())
}

/// Players go on gathering while a GM edits a table. Wherever the `edited` table has the stock that
/// the GM was `shown`, it gets what that line has `now`, which is nothing if the line has gone.
pub fn keep_unchanged_stock(edited: &mut [Find], shown: &[Find], now: &[Find]) {
    let mut now: Vec<_> = now.iter().filter(|find| find.stock.is_some()).collect();
    let mut stocks = Vec::new();
    for was in shown {
        let at = now.iter().position(|find| find.entry == was.entry);
        stocks.push((was, at.map_or(Some(0), |at| now.remove(at).stock)));
    }
    let mut edited: Vec<_> = edited.iter_mut().collect();
    // Several lines can yield one thing, so those that are wholly unchanged are paired first.
    let pairings: [fn(&Find, &Find) -> bool; 2] =
        [Find::eq, |one, other| (one.entry, one.stock) == (other.entry, other.stock)];
    for is_pair in pairings {
        stocks.retain(|(was, left)| {
            let at = edited.iter().position(|find| is_pair(find, was));
            at.map(|at| edited.remove(at).stock = *left).is_none()
        });
    }
}

/// Each line with the name in it, which the caller looks up. `nothing` has no name.
pub fn read_table(text: &str) -> Result<Vec<(Find, Option<String>)>, Refusal> {
    let read = |line: &String| {
        read_line(line).map_err(|why| Refusal(format!("In “{}”: {why}", name::clipped(line, 60))))
    };
    lines(text).iter().map(read).collect()
}

/// A command's option has one line, so commas and semicolons part the lines too.
fn lines(text: &str) -> Vec<String> {
    let (mut depth, mut is_quoted) = (0, false);
    let parts = |letter: char| {
        is_quoted ^= matches!(letter, '"' | '“' | '”');
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        letter == '\n' || (",;".contains(letter) && depth <= 0 && !is_quoted)
    };
    text.split(parts).map(name::one_line).filter(|line| !line.is_empty()).collect()
}

/// Round brackets may be part of a name, so they hold notes only if they begin like one.
fn last_notes(line: &str) -> Option<(&str, &str)> {
    let is_note =
        |text: &str| ["dc", "stock", "hidden"].iter().any(|word| name::key(text).starts_with(word));
    let round = line
        .strip_suffix(')')
        .and_then(|it| it.rsplit_once('('))
        .filter(|(_, notes)| is_note(notes));
    round.or_else(|| line.strip_suffix(']')?.rsplit_once('['))
}

fn read_line(line: &str) -> Result<(Find, Option<String>), Refusal> {
    let number = |text: &str| typed::whole_number(text, 0, limits::QUANTITY);
    let (mut find, mut rest) = (Find::default(), line);
    let is_weight = |text: &str| text.chars().all(|it| it.is_ascii_digit() || " .%-–".contains(it));
    if let Some((weight, after)) = rest.split_once(':').filter(|(it, _)| is_weight(it)) {
        // A die's faces, as in 1-3, weigh as many as they are.
        find.weight = match weight.split_once(['-', '–']) {
            Some((low, high)) => number(high)? - number(low)? + 1,
            None => number(weight.trim_end_matches(['%', ' ']))?,
        };
        rest = after.trim();
    }
    while let Some((before, notes)) = last_notes(rest) {
        rest = before.trim();
        for note in notes.split(',').map(|note| name::key(note).replace(['=', ':'], "")) {
            match (note.strip_prefix("dc"), note.strip_prefix("stock")) {
                (Some(dc), _) => find.dc = Some(number(dc)?),
                (_, Some(stock)) => find.stock = Some(number(stock)?),
                _ if note == "hidden" => find.hidden = true,
                _ => refuse!("The brackets take dc 15, stock 2 and hidden, and nothing else."),
            }
        }
    }
    let mut depth = 0;
    let closes = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    };
    let name = match rest.starts_with('(').then(|| rest.find(closes)) {
        Some(Some(end)) => {
            rest[..=end].clone_into(&mut find.quantity);
            name::checked(&typed::unquoted(&rest[end + 1..]))?
        }
        Some(None) => refuse!("A bracket is never closed."),
        None => {
            let (amount, name) = Amount::with_name(rest)?;
            find.quantity = amount.to_string();
            name
        }
    };
    if typed::is_amount(&format!("1 {name}")) {
        refuse!("A site yields materials and items. For coins, use /gm loot.");
    }
    Ok((find, Some(name).filter(|name| !name::same(name, NOTHING))))
}
