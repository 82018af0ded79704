//! Reads the text of each setting. No two alternatives share a prefix that can nest, so reading
//! takes time in proportion to the text.

use std::cell::OnceCell;

use peg::error::ParseError;
use peg::str::LineCol;

use super::formula::{Exact, Formula, Key, Operator, whole};
use super::names::Name;
use super::settings::{
    Band, Comparison, Edge, Outcome, Roll, StepTime, Strikes, Test, Throw, When,
};
use crate::dice::DiceSum;
use crate::fields::Field;
use crate::refusal::Refusal;
use crate::rules::srd::DAY;
use crate::time::Minutes;
use crate::{name, refuse};

pub const MOST_CHARS: usize = 400;
const MOST_NESTING: usize = 20;
const MOST_DIGITS: usize = 15;
const MARK_CHARS: usize = 40;

/// The first thing found wrong that has better words than a list of what was expected.
#[derive(Default)]
pub struct Fault {
    first: OnceCell<Refusal>,
    /// The stats that may be named, where those stand in place of a crafting rule's names.
    stats: Option<&'static [Field]>,
}

impl Fault {
    fn unless<T>(&self, read: Result<T, Refusal>) -> Result<T, &'static str> {
        read.map_err(|why| {
            self.first.get_or_init(|| why);
            "something else"
        })
    }

    fn of<T>(&self, why: String) -> Result<T, &'static str> {
        self.unless(Err(Refusal(why)))
    }
}

pub type Parser<T> = fn(&str, &Fault) -> Result<T, ParseError<LineCol>>;

peg::parser! {
    pub grammar setting(fault: &Fault) for str {
        pub rule formula() -> Formula = _ value:value() _ { value }

        pub rule needs() -> Vec<Test> = _ tests:(test() ++ comma()) _ { tests }

        pub rule step() -> StepTime = _ count:value() _ unit:unit() _ { StepTime { count, unit } }

        pub rule roll() -> Roll
            = _ throw:throw() _ bonus:bonus()? edges:(comma() edge:edge() { edge })* _
              { Roll { throw, bonus, edges } }

        pub rule bands() -> Vec<Band> = _ bands:(band() ++ (_ ";" _)) _ ";"? _ { bands }

        pub rule strikes() -> Strikes
            = _ limit:value() refund:(comma() keyword("refund") _ share:face() _ "%" { share })? _
              { Strikes { limit, refund_percent: refund.unwrap_or(0) } }

        pub rule safe() -> i64 = _ face:face() _ { face }

        rule value() -> Formula = first:term() rest:(_ sign:sign() _ next:term() { (sign, next) })*
            { rest.into_iter().fold(first, |left, (sign, right)| sign.on(left, right)) }

        rule term() -> Formula = first:atom() rest:(_ by:scaling() _ next:atom() { (by, next) })*
            { rest.into_iter().fold(first, |left, (by, right)| by.on(left, right)) }

        rule atom() -> Formula = signs:quiet!{(minus() _)*} value:unsigned() {
            match signs.len() % 2 {
                0 => value,
                _ => Operator::Subtract.on(Formula::Number(whole(0)), value),
            }
        }

        rule unsigned() -> Formula
            = dice:dice() { Formula::Dice(dice) }
            / number:quiet!{number()} { Formula::Number(number) }
            / quiet!{"("} _ value:value() _ ")" { value }
            / called:quiet!{function()} _ "(" _ values:(value() ++ comma()) _ ")"
              {? fault.unless(call(called, values)) }
            / !function() name:name() rows:table()?
              { rows.map_or(Formula::Name(name), |rows| Formula::Table(name, rows)) }
            / expected!("a number or a name")

        rule table() -> Vec<(Key, Formula)>
            = _ quiet!{"["} _ rows:((key:key() _ ":" _ value:value() { (key, value) }) ++ comma()) _ "]"
              { rows }

        rule key() -> Key
            = quiet!{
                keyword("else") { Key::Else }
                / below:minus()? number:number() { Key::Number(if below.is_some() { -number } else { number }) }
                / words:$(word() ++ " ") { Key::Word(words.to_lowercase()) }
            }
            / expected!("a key")

        rule test() -> Test
            = text:&($(test_text())) value:value() against:against()?
              { Test { text: text.trim().to_owned(), value, against } }

        // Up to the next comma that is outside brackets.
        rule test_text() = (bracketed() / [^ ','])*
        rule bracketed() = ['(' | '['] (bracketed() / [^ ')' | ']'])* ([_] / ![_])

        rule against() -> (Comparison, Formula) = _ how:comparison() _ other:value() { (how, other) }

        rule comparison() -> Comparison
            = ">=" { Comparison::AtLeast } / "<=" { Comparison::AtMost } / "=" { Comparison::Equal }

        rule unit() -> Minutes
            = unit:quiet!{word()} {? fault.unless(unit_of(unit)) }
            / ![_] {? fault.of("It has no unit. Add minutes, hours or days.".to_owned()) }
            / expected!("minutes, hours or days")

        rule throw() -> Throw
            = dice:dice() { Throw::Dice(dice) }
            / quiet!{keyword("pool")} _ "(" _ size:value() _ ")" { Throw::Pool(size) }
            / expected!("d20, 2d6 or pool(…)")

        rule bonus() -> Formula = "+" _ bonus:value() { bonus } / &minus() bonus:value() { bonus }

        rule edge() -> (Edge, Test)
            = edge:(keyword("advantage") { Edge::Advantage } / keyword("disadvantage") { Edge::Disadvantage })
              _ keyword("if") _ test:test() { (edge, test) }

        rule band() -> Band
            = when:when() _ ":" _ outcomes:(outcome() ++ comma()) { Band { when, outcomes } }

        rule when() -> When
            = keyword("else") { When::Else }
            / natural() _ face:face() { When::Natural(face) }
            / !natural() least:value() { When::AtLeast(least) }

        rule natural() = quiet!{['n' | 'N'] ['a' | 'A'] ['t' | 'T'] !letter()} / expected!("nat")

        rule outcome() -> Outcome
            = keyword("strike") { Outcome::Strike }
            / keyword("clear") { Outcome::Clear }
            / keyword("pay") _ gold:value() { Outcome::Pay(gold) }
            / keyword("mark") words:$([^ ',' | ';']*) {? fault.unless(mark(words)) }
            / !keyword("pay") quiet!{"+" _}? value:value() { Outcome::Progress(value) }

        rule dice() -> DiceSum
            = text:quiet!{$(digit()* ['d' | 'D'] digit()+)}
              {? DiceSum::read(text).map_or(Err("dice"), |dice| fault.unless(dice)) }

        rule number() -> Exact
            = text:$(digit()+ ("," digit()*<3> !digit())+) {? fault.of(grouped(text)) }
            / !(digit()+ "," digit()*<3> !digit()) text:$(digit()+ ("." digit()+)? / "." digit()+)
              {? fault.unless(decimal(text)) }

        rule face() -> i64
            = text:quiet!{$(digit()+)} {? text.parse().or(Err("a smaller number")) }
            / expected!("a whole number")

        rule name() -> Name = !dice_shape() word:quiet!{word()} {? fault.unless(fault.stats.map_or_else(|| Name::read(word), |stats| Name::among(stats, word))) }

        rule function() -> &'static str
            = keyword("min") { "min" } / keyword("max") { "max" }
            / keyword("floor") { "floor" } / keyword("ceil") { "ceil" }

        rule keyword(wanted: &'static str)
            = quiet!{word:word() {? word.eq_ignore_ascii_case(wanted).then_some(()).ok_or("") }}
            / expected!(wanted)

        rule sign() -> Operator = quiet!{"+" { Operator::Add } / minus() { Operator::Subtract }}
        rule scaling() -> Operator = quiet!{['*' | '×'] { Operator::Multiply } / ['/' | '÷'] { Operator::Divide }}
        rule minus() -> char = quiet!{['-' | '−' | '–']}
        rule dice_shape() = ['d' | 'D'] digit()
        rule word() -> &'input str = $(letter()+)
        rule letter() = [letter if letter.is_alphabetic()]
        rule digit() = ['0'..='9']
        rule comma() = _ "," _
        rule _ = quiet!{" "*}
    }
}

fn decimal(text: &str) -> Result<Exact, Refusal> {
    let (units, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = format!("{units}{fraction}");
    match digits.parse() {
        Ok(number) if digits.len() <= MOST_DIGITS => {
            Ok(Exact::new(number, 10_i128.pow(fraction.len() as u32)))
        }
        _ => {
            refuse!("“{}” has more than {MOST_DIGITS} digits. Shorten it.", name::clipped(text, 40))
        }
    }
}

fn grouped(text: &str) -> String {
    let shown = name::clipped(text, 40);
    format!(
        "“{shown}” could be one number or two. Type {} for one, or put a space after the comma.",
        shown.replace(',', "")
    )
}

fn unit_of(word: &str) -> Result<Minutes, Refusal> {
    match word.to_lowercase().trim_end_matches('s') {
        "minute" | "min" => Ok(Minutes(1)),
        "hour" | "h" => Ok(Minutes::hours(1)),
        "day" => Ok(DAY),
        _ => refuse!("“{}” is not a unit. Use minutes, hours or days.", name::clipped(word, 40)),
    }
}

fn mark(words: &str) -> Result<Outcome, Refusal> {
    match words.trim() {
        words if (1..=MARK_CHARS).contains(&words.chars().count()) => {
            Ok(Outcome::Mark(words.to_owned()))
        }
        _ => refuse!("A mark has from 1 to {MARK_CHARS} characters, as in mark Fine."),
    }
}

fn call(function: &str, values: Vec<Formula>) -> Result<Formula, Refusal> {
    let (count, operator) =
        (values.len(), if function == "min" { Operator::Min } else { Operator::Max });
    match (function, values.into_iter().reduce(|left, right| operator.on(left, right))) {
        ("min" | "max", Some(extreme)) => Ok(extreme),
        ("floor", Some(value)) if count == 1 => Ok(Formula::Floor(value.into())),
        ("ceil", Some(value)) if count == 1 => Ok(Formula::Ceil(value.into())),
        _ => refuse!("“{function}” rounds one value, and has {count}. Give it one."),
    }
}

pub fn read<T>(parser: Parser<T>, text: &str) -> Result<T, Refusal> {
    read_over(None, parser, text)
}

pub fn read_over<T>(
    stats: Option<&'static [Field]>,
    parser: Parser<T>,
    text: &str,
) -> Result<T, Refusal> {
    let length = text.chars().count();
    if length > MOST_CHARS {
        refuse!("It has {length} characters, and the limit is {MOST_CHARS}. Shorten it.");
    }
    let mut depth = 0_usize;
    for letter in text.chars() {
        depth = (depth + usize::from("([".contains(letter)))
            .saturating_sub(")]".contains(letter).into());
        if depth > MOST_NESTING {
            refuse!("It has brackets more than {MOST_NESTING} deep. Take some out.");
        }
    }
    let fault = Fault { stats, ..Fault::default() };
    let parsed = parser(text, &fault);
    match fault.first.into_inner() {
        Some(why) => Err(why),
        None => parsed.map_err(|error| unexpected(text, &error)),
    }
}

fn unexpected(text: &str, error: &ParseError<LineCol>) -> Refusal {
    let mut wanted: Vec<_> = error.expected.tokens().collect();
    let could_end = wanted.contains(&"EOF");
    wanted.retain(|token| *token != "EOF");
    let mut wanted: Vec<_> = wanted
        .iter()
        .map(|token| match token.strip_prefix('"') {
            Some(mark) => format!("“{}”", mark.trim_end_matches('"')),
            None => (*token).to_owned(),
        })
        .collect();
    wanted.extend(could_end.then(|| "an end to the setting".to_owned()));
    let is_left_over = could_end && wanted.len() == 1;
    let wanted = name::some_of(wanted, "or");
    Refusal(match text.get(error.location.offset..).unwrap_or_default().trim() {
        "" => format!("“{}” stops too soon. It needs {wanted} next.", name::clipped(text, 60)),
        rest if is_left_over => format!(
            "I can't read “{}”. Take it out, or write it with numbers, names, +, -, * and /.",
            name::clipped(rest, 40)
        ),
        rest => format!("I can't read “{}”. It needs {wanted} there.", name::clipped(rest, 40)),
    })
}
