//! The script language: one step to a line.

use anyhow::{Context, Result, bail, ensure};

/// Each verb's usage, and what it does.
pub(super) const VERBS: &[(&str, &str)] = &[
    ("/COMMAND option:value", "run one of the bot's commands"),
    ("as NAME", "become another member"),
    ("in #CHANNEL", "go to a channel or thread"),
    ("suggest /COMMAND option:te", "autocomplete the last option"),
    ("press LABEL [on N] [twice]", "press a button"),
    ("choose OPTION [on N]", "pick from a select menu"),
    ("fill Label: text | Label: text", "submit the open form"),
    ("show N", "draw a card as it now stands"),
    ("wait 3 days", "move time on (or hours, minutes)"),
    ("rewind 3 days", "put the host's clock back"),
    ("restart", "restart the bot"),
    ("role NAME +ROLE | -ROLE", "give or take a role"),
    ("mentionable ROLE", "let the bot ping a role"),
    ("admin NAME", "grant Manage Server"),
    ("category NAME", "make a category"),
    ("channel #NAME [in CATEGORY]", "make a channel"),
    ("forum #NAME [in CATEGORY]", "make a forum"),
    ("thread #NAME in #CHANNEL", "make a thread or forum post"),
    ("delete #NAME", "delete a channel or thread"),
    ("forbid #NAME", "stop the bot from posting there"),
    ("hide #NAME", "stop the bot from seeing it"),
    ("lock #NAME", "lock a thread"),
    ("reopen #NAME", "undo forbid, hide or lock"),
    ("guild NAME", "go to another guild, making it"),
    ("outage", "make this guild unavailable"),
    ("kick", "remove the bot from this guild"),
    ("commands-only", "remove the bot, but keep its commands"),
    ("invite", "add the bot again, or end an outage"),
    ("save FILENAME PATH", "write a file that the bot sent"),
    ("expect [no] TEXT", "check what the last step printed"),
    ("expect silence", "check that it printed nothing"),
    ("expect private | public", "check who saw the last reply"),
    ("help", "list these steps and the commands"),
    ("quit", "leave"),
];

#[derive(Debug, PartialEq)]
pub(super) enum Line<'a> {
    Blank,
    Narration(&'a str),
    Expect(Expectation<'a>),
    As(&'a str),
    In(&'a str),
    Step(Step<'a>),
    Quit,
}

#[derive(Debug, PartialEq)]
pub(super) enum Step<'a> {
    Command(&'a str),
    Suggest(&'a str),
    Press { label: &'a str, on: Option<usize> },
    PressTwice { label: &'a str, on: Option<usize> },
    Choose { option: &'a str, on: Option<usize> },
    Fill(Vec<(&'a str, String)>),
    Wait { seconds: u64 },
    Rewind { seconds: u64 },
    Restart,
    Show(usize),
    Arrange(Change<'a>),
    Save { file: &'a str, path: &'a str },
    Help,
}

/// What a guild's administrator, or Discord itself, might do.
#[derive(Debug, PartialEq)]
pub(super) enum Change<'a> {
    AddRole { member: &'a str, role: &'a str },
    RemoveRole { member: &'a str, role: &'a str },
    Admin(&'a str),
    Mentionable(&'a str),
    Category(&'a str),
    Channel { name: &'a str, category: Option<&'a str> },
    Forum { name: &'a str, category: Option<&'a str> },
    Thread { name: &'a str, parent: &'a str },
    Delete(&'a str),
    Forbid(&'a str),
    Hide(&'a str),
    Lock(&'a str),
    Reopen(&'a str),
    Guild(&'a str),
    Outage,
    Kick,
    CommandsOnly,
    Invite,
}

#[derive(Debug, PartialEq)]
pub(super) enum Expectation<'a> {
    Text(&'a str),
    NoText(&'a str),
    Silence,
    Private,
    Public,
}

pub(super) fn verb_of(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

pub(super) fn parse(line: &str) -> Result<Line<'_>> {
    let line = line.trim();
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rest = rest.trim();
    let parsed = match (verb, rest) {
        ("", _) => Some(Line::Blank),
        ("#", _) => Some(Line::Narration(rest)),
        _ if verb.starts_with('/') => Some(Line::Step(Step::Command(line))),
        ("quit" | "exit", "") => Some(Line::Quit),
        ("as", _) => name(rest).map(Line::As),
        ("in", _) => name(rest).map(Line::In),
        ("expect", _) => expectation(rest).map(Line::Expect),
        _ => step(verb, rest)?.map(Line::Step),
    };
    parsed.with_context(|| {
        let usages = VERBS.iter().map(|(usage, _)| *usage).filter(|usage| verb_of(usage) == verb);
        match usages.collect::<Vec<_>>().join("` or `").as_str() {
            "" => format!(
                "`{verb}` is not a step; commands begin with a slash, and `help` lists the rest"
            ),
            usage => format!("write it as `{usage}`"),
        }
    })
}

fn step<'a>(verb: &str, rest: &'a str) -> Result<Option<Step<'a>>> {
    Ok(Some(match (verb, rest) {
        ("restart", "") => Step::Restart,
        ("help", "") => Step::Help,
        ("fill", _) => Step::Fill(answers(rest)?),
        (_, "") => return Ok(change(verb, rest).map(Step::Arrange)),
        ("show", _) => return Ok(rest.parse().ok().map(Step::Show)),
        ("suggest", _) => Step::Suggest(rest),
        ("press", _) => press(rest),
        ("choose", _) => {
            let (option, on) = card_number(rest);
            Step::Choose { option, on }
        }
        ("wait", _) => Step::Wait { seconds: seconds(rest)? },
        ("rewind", _) => Step::Rewind { seconds: seconds(rest)? },
        ("save", _) => {
            return Ok(rest
                .split_once(' ')
                .map(|(file, path)| Step::Save { file, path: path.trim() }));
        }
        _ => return Ok(change(verb, rest).map(Step::Arrange)),
    }))
}

fn change<'a>(verb: &str, rest: &'a str) -> Option<Change<'a>> {
    let (subject, parent) = match rest.rsplit_once(" in ") {
        Some((subject, parent)) => (name(subject), name(parent)),
        None => (name(rest), None),
    };
    Some(match (verb, rest) {
        ("outage", "") => Change::Outage,
        ("kick", "") => Change::Kick,
        ("commands-only", "") => Change::CommandsOnly,
        ("invite", "") => Change::Invite,
        ("role", _) => match (rest.split_once(" +"), rest.split_once(" -")) {
            (Some((member, role)), _) => {
                Change::AddRole { member: name(member)?, role: name(role)? }
            }
            (_, Some((member, role))) => {
                Change::RemoveRole { member: name(member)?, role: name(role)? }
            }
            _ => return None,
        },
        ("mentionable", _) => Change::Mentionable(name(rest)?),
        ("admin", _) => Change::Admin(name(rest)?),
        ("category", _) => Change::Category(name(rest)?),
        ("channel", _) => Change::Channel { name: subject?, category: parent },
        ("forum", _) => Change::Forum { name: subject?, category: parent },
        ("thread", _) => Change::Thread { name: subject?, parent: parent? },
        ("delete", _) => Change::Delete(name(rest)?),
        ("forbid", _) => Change::Forbid(name(rest)?),
        ("hide", _) => Change::Hide(name(rest)?),
        ("lock", _) => Change::Lock(name(rest)?),
        ("reopen", _) => Change::Reopen(name(rest)?),
        ("guild", _) => Change::Guild(name(rest)?),
        _ => return None,
    })
}

fn name(text: &str) -> Option<&str> {
    Some(text.trim().trim_start_matches(['#', '@'])).filter(|name| !name.is_empty())
}

fn expectation(text: &str) -> Option<Expectation<'_>> {
    fn unquoted(text: &str) -> Option<&str> {
        let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        Some(inner.unwrap_or(text)).filter(|text| !text.trim().is_empty())
    }
    match (text, text.strip_prefix("no ")) {
        ("silence", _) => Some(Expectation::Silence),
        ("private", _) => Some(Expectation::Private),
        ("public", _) => Some(Expectation::Public),
        (_, Some(absent)) => unquoted(absent.trim()).map(Expectation::NoText),
        _ => unquoted(text).map(Expectation::Text),
    }
}

fn press(text: &str) -> Step<'_> {
    let (label, on) = card_number(text);
    match label.strip_suffix(" twice").map(card_number) {
        Some((label, inner)) => Step::PressTwice { label, on: on.or(inner) },
        None => Step::Press { label, on },
    }
}

fn card_number(text: &str) -> (&str, Option<usize>) {
    let split = text.rsplit_once(" on ");
    let numbered =
        split.and_then(|(label, number)| Some((label.trim(), Some(number.trim().parse().ok()?))));
    numbered.unwrap_or((text, None))
}

fn answers(text: &str) -> Result<Vec<(&str, String)>> {
    let parts = text.split(" | ").filter(|part| !part.trim().is_empty());
    parts
        .map(|part| {
            let (label, answer) =
                part.split_once(':').context("write it as `fill Label: text | Label: text`")?;
            Ok((label.trim(), answer.trim().replace("\\n", "\n")))
        })
        .collect()
}

fn seconds(text: &str) -> Result<u64> {
    const USAGE: &str = "write it as `wait 3 days`, `wait 4 hours` or `wait 10 minutes`";
    const DAY: u64 = 24 * 60 * 60;
    let (amount, unit) = text.split_once(' ').context(USAGE)?;
    let amount = u64::from(amount.parse::<u32>().ok().context(USAGE)?);
    let seconds = match unit.trim().trim_end_matches('s') {
        "second" => amount,
        "minute" => amount * 60,
        "hour" => amount * 60 * 60,
        "day" => amount * DAY,
        "week" => amount * 7 * DAY,
        _ => bail!(USAGE),
    };
    ensure!(seconds <= 36_500 * DAY, "wait at most 36500 days at a time");
    Ok(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_read_as_written() {
        for (line, step) in [
            ("press Carry on", Step::Press { label: "Carry on", on: None }),
            ("press Carry on on 12", Step::Press { label: "Carry on", on: Some(12) }),
            ("press Start twice on 3", Step::PressTwice { label: "Start", on: Some(3) }),
            ("press Start on 3 twice", Step::PressTwice { label: "Start", on: Some(3) }),
            ("wait 4 hours", Step::Wait { seconds: 14_400 }),
            ("fill A: x: y | B:", Step::Fill(vec![("A", "x: y".into()), ("B", String::new())])),
            ("role ann -GM", Step::Arrange(Change::RemoveRole { member: "ann", role: "GM" })),
            (
                "thread #axe in #forge",
                Step::Arrange(Change::Thread { name: "axe", parent: "forge" }),
            ),
        ] {
            assert_eq!(parse(line).unwrap(), Line::Step(step), "{line}");
        }
    }

    #[test]
    fn quotes_let_expected_text_begin_with_no() {
        assert_eq!(parse("expect no steel").unwrap(), Line::Expect(Expectation::NoText("steel")));
        assert_eq!(
            parse("expect \"no steel\"").unwrap(),
            Line::Expect(Expectation::Text("no steel"))
        );
    }

    #[test]
    fn a_bad_step_is_told_its_usage() {
        for (line, remedy) in [
            ("craft Axe", "begin with a slash"),
            ("thread #axe", "thread #NAME in #CHANNEL"),
            ("expect", "expect [no] TEXT"),
            ("press", "press LABEL"),
            ("wait -1 days", "wait 3 days"),
            ("wait 4000000000 weeks", "at most"),
        ] {
            assert!(parse(line).unwrap_err().to_string().contains(remedy), "{line}");
        }
    }
}
