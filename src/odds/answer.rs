//! The odds as a few lines for a phone: the headline, the times, and each alternative.

use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use super::figures::{bar, exactly, percent, roughly, span};
use super::{Chance, Deadline, MeanTime, Odds, Prospect, Question, Solver, Spread, Unsolved};
use crate::name;
use crate::time::Minutes;

const PATIENCE: Duration = Duration::from_secs(1);
const MOST_LINES: usize = 25;
const LABEL_CHARS: usize = 40;
/// Beside other comparisons, more ways to go on than this are cut down to a sample.
const LONG_SERIES: usize = 6;
const SERIES_SAMPLE: usize = 4;
/// How many outcomes besides success a compared row may show.
const MOST_DETAILS: usize = 2;

/// A heading, and the odds of each alternative under it.
struct Section {
    heading: String,
    rows: Vec<(String, Odds)>,
}

impl Question {
    /// Plain text. With no odds to give, it is one line that says why.
    pub fn answer(&self) -> Vec<String> {
        self.answer_by(Deadline::after(PATIENCE))
    }

    pub(super) fn answer_by(&self, deadline: Deadline) -> Vec<String> {
        self.lines(deadline).unwrap_or_else(|why| vec![why.to_string()])
    }

    fn solver<'a>(&self, of: &'a Prospect, deadline: Deadline) -> Result<Solver<'a>, Unsolved> {
        let solver = Solver::new(self.procedure, &of.scene, &of.state, deadline)?;
        Ok(solver.resuming(of.under_way.clone()))
    }

    fn lines(&self, deadline: Deadline) -> Result<Vec<String>, Unsolved> {
        let mut solver = self.solver(&self.main, deadline)?;
        let odds = solver.solve(0)?;
        let strategies = solver.strategies();
        if self.is_brief {
            let assumes = Some(&strategies[0].1).filter(|it| !it.is_empty());
            let assumes = assumes.map(|it| format!("Assumed: {it}"));
            return Ok(self.in_brief(&odds).into_iter().chain(assumes).collect());
        }
        let mut lines = vec![self.title(&strategies)];
        lines.extend(headline(&odds));

        // Two lines are kept for the times, two for the usual notes, and one for a hopeless case.
        let kept = 4 + usize::from(!odds.success().is_possible);
        let room = MOST_LINES.saturating_sub(lines.len() + kept);
        let (sections, is_whole) = thread::scope(|scope| {
            let times = scope.spawn(|| self.times(&odds, deadline));
            let sections = self.sections(&mut solver, room, deadline);
            lines.extend(joined(times));
            sections
        });
        let rows = || sections.iter().flat_map(|section| &section.rows).map(|(_, odds)| odds);
        if !odds.success().is_possible {
            let has_a_way = rows().any(|odds| odds.success().is_possible);
            let how = if has_a_way { "Played this way" } else { "As things stand" };
            lines.insert(1, format!("{how}, this cannot succeed."));
        }
        for section in &sections {
            lines.extend(self.section_lines(section, &odds));
        }
        if !is_whole {
            lines.push("Some comparisons are left out, for lack of room or time.".to_owned());
        }
        let assumes = &strategies[0].1;
        if !assumes.is_empty() {
            lines.push(format!("Assumed, unless a line says otherwise: {assumes}"));
        }
        if rows().chain([&odds]).any(|odds| odds.cut.is_some()) {
            lines.push("The longest runs are cut off: each chance is within 0.01%.".to_owned());
        }
        Ok(lines)
    }

    fn in_brief(&self, odds: &Odds) -> Vec<String> {
        let mut lines =
            vec![format!("Chance: {} {}", bar(odds.success()), percent(odds.success()))];
        if let Some(mean) = odds.mean.filter(|mean| *mean != MeanTime::default()) {
            let downtime = (mean.downtime > 0.0)
                .then(|| format!("{} of downtime", span(mean.downtime, self.workday)));
            let waiting = (mean.calendar > 0.0)
                .then(|| format!("{} of waiting", span(mean.calendar, Minutes::DAY)));
            lines.push(format!(
                "Time: {}{}",
                name::some_of(downtime.into_iter().chain(waiting), "and"),
                if odds.is_certain() { "" } else { " on average" }
            ));
        }
        lines
    }

    fn title(&self, strategies: &[(String, String)]) -> String {
        let label = name::clipped(&self.main.label, LABEL_CHARS);
        let strategy = if strategies.len() > 1 { strategies[0].0.as_str() } else { "" };
        let parts = ["Odds", &label, strategy].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" · ")
    }

    fn times(&self, odds: &Odds, deadline: Deadline) -> Vec<String> {
        let workday = self.workday;
        let Some(mean) = odds.mean.filter(|mean| *mean != MeanTime::default()) else {
            return Vec::new();
        };
        let downtime = span(mean.downtime, workday);
        let mut average = format!("Average: {downtime} of downtime");
        if mean.downtime.round() >= workday.0 as f64 {
            average += &format!(" ({workday} a day)");
        }
        if mean.calendar > 0.0 {
            average += &format!(", and {} of waiting", span(mean.calendar, Minutes::DAY));
        }
        let spread = match odds.spread(workday, deadline.halfway()) {
            // With no spread, as in a single test, the average has said it all.
            Ok(Some(Spread { median, ninetieth, .. }))
                if median == ninetieth && (median.0 as f64 - mean.total(workday)).abs() < 1e-6 =>
            {
                return vec![average + "."];
            }
            Ok(Some(Spread { median, ninetieth, is_exact })) => {
                let show = if is_exact { exactly } else { roughly };
                match (show(median, workday), show(ninetieth, workday)) {
                    (half, most) if half == most => {
                        format!("Done by {most} at least nine times in ten.")
                    }
                    (half, most) => {
                        format!("Done by {half} half the time, and by {most} nine times in ten.")
                    }
                }
            }
            _ => "The spread of times is too wide to work out.".to_owned(),
        };
        vec![average + ".", spread]
    }

    /// The alternatives that fit in `room` lines and the time left, and whether that is all of them.
    fn sections(&self, main: &mut Solver, room: usize, deadline: Deadline) -> (Vec<Section>, bool) {
        let strategies = main.strategies();
        let ways = strategies.len() - 1;
        let is_sampled = ways > LONG_SERIES && !self.comparisons.is_empty();
        let mut wanted = vec![if is_sampled { SERIES_SAMPLE } else { ways }];
        wanted.extend(self.comparisons.iter().map(|(_, prospects)| prospects.len()));
        let shares = shared_out(&wanted, room);

        let other_ways = spread_out(ways, shares[0])
            .map(|index| Ok((strategies[index + 1].0.clone(), main.solve(index + 1)?)));
        let mut sections = vec![Section::of_solved("Other ways to go on", other_ways)];
        for ((heading, prospects), &share) in self.comparisons.iter().zip(&shares[1..]) {
            let solve = |prospect: &Prospect| {
                Ok((prospect.label.clone(), self.solver(prospect, deadline)?.solve(0)?))
            };
            sections.push(thread::scope(|scope| {
                let rows = prospects[..share].iter().map(|each| scope.spawn(move || solve(each)));
                Section::of_solved(heading, Vec::from_iter(rows).into_iter().map(joined))
            }));
        }
        let is_whole = sections.iter().map(|section| section.rows.len()).eq(wanted);
        sections.retain(|section| !section.rows.is_empty());
        (sections, is_whole)
    }

    fn section_lines(&self, section: &Section, main: &Odds) -> Vec<String> {
        let details = telling_outcomes(section, main);
        let row = |(label, odds): &(String, Odds)| {
            let mut parts = vec![charted(odds.success(), &name::clipped(label, LABEL_CHARS))];
            if !odds.success().is_possible {
                parts.push("cannot succeed".to_owned());
                return parts.join(" · ");
            }
            parts.push(match odds.mean {
                Some(mean) => span(mean.total(self.workday), self.workday),
                None => "may never finish".to_owned(),
            });
            let detail = |name: &&str| format!("{name} {}", percent(odds.chance_of(name)));
            parts.extend(details.iter().map(detail));
            parts.join(" · ")
        };
        let heading = format!("{} (success, average time):", section.heading.trim_end_matches('?'));
        [heading].into_iter().chain(section.rows.iter().map(row)).collect()
    }
}

impl Section {
    fn of_solved(
        heading: &str,
        rows: impl Iterator<Item = Result<(String, Odds), Unsolved>>,
    ) -> Self {
        Self { heading: heading.to_owned(), rows: rows.flatten().collect() }
    }
}

fn joined<T>(work: ScopedJoinHandle<'_, T>) -> T {
    work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn charted(chance: Chance, label: &str) -> String {
    format!("{} {} {label}", bar(chance), percent(chance))
}

fn headline(odds: &Odds) -> Vec<String> {
    let mut lines: Vec<_> =
        outcomes([odds]).into_iter().map(|name| charted(odds.chance_of(name), name)).collect();
    if let Some(value) = odds.never {
        let is_certain = odds.endings.is_empty() && odds.cut.is_none();
        lines.push(charted(Chance { value, is_possible: true, is_certain }, "Never finished"));
    }
    lines
}

/// Every label that can come, and then every mark.
fn outcomes<'a>(all: impl IntoIterator<Item = &'a Odds>) -> Vec<&'a str> {
    let endings: Vec<_> = all.into_iter().flat_map(|odds| &odds.endings).collect();
    let labels = endings.iter().map(|(ending, _)| ending.label);
    let marks = endings.iter().flat_map(|(ending, _)| ending.marks.iter().map(AsRef::as_ref));
    let mut names = Vec::new();
    for name in labels.chain(marks) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The outcomes that differ most between the alternatives, other than those that success implies.
fn telling_outcomes<'a>(section: &'a Section, main: &'a Odds) -> Vec<&'a str> {
    const SAME: f64 = 1e-9;
    let all: Vec<_> = section.rows.iter().map(|(_, odds)| odds).chain([main]).collect();
    let restates_success = |name: &str| {
        let mirrors = |succeeded: bool| {
            all.iter().all(|odds| {
                let side = odds.chance(|ending| ending.succeeded == succeeded);
                (odds.chance_of(name).value - side.value).abs() < SAME
            })
        };
        mirrors(true) || mirrors(false)
    };
    let range = |name: &str| {
        let chances = || all.iter().map(|odds| odds.chance_of(name).value);
        chances().fold(0.0, f64::max) - chances().fold(1.0, f64::min)
    };
    let mut names = outcomes(all.iter().copied());
    names.retain(|name| range(name) > SAME && !restates_success(name));
    names.sort_by_key(|name| -(range(name) / SAME).round() as i64);
    names.truncate(MOST_DETAILS);
    names
}

/// Deals lines to sections in turn. A section's first row also pays for its heading.
fn shared_out(wanted: &[usize], mut room: usize) -> Vec<usize> {
    let mut shares = vec![0; wanted.len()];
    for _ in 0..MOST_LINES {
        for (share, &wanted) in shares.iter_mut().zip(wanted) {
            let cost = if *share == 0 { 2 } else { 1 };
            if *share < wanted && room >= cost {
                *share += 1;
                room -= cost;
            }
        }
    }
    shares
}

/// `share` of `count` indexes: the first few, then at even steps to the last.
fn spread_out(count: usize, share: usize) -> impl Iterator<Item = usize> {
    let near = (share * 2 / 3).min(share.saturating_sub(1));
    let far = (1..=share - near).map(move |step| near + step * (count - near) / (share - near) - 1);
    (0..near).chain(far)
}
