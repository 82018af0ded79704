//! The terminal client: reads lines from a script or a person, and prints what the bot shows.

mod card;
mod markdown;
mod perform;
pub(super) mod prompt;
mod screen;
mod step;
mod text;

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};

use self::markdown::Reader;
use self::screen::Screen;
use self::step::{Line, Step};
use self::text::{Ink, Style, Text, harmless};
use super::world::OWNER;
use super::{Form, Id, Member, Origin, Sandbox};

/// Whoever runs the bot. Each method can be written as an `async fn`.
pub trait Host {
    /// Stops the bot and starts it again. The terminal waits for it to connect.
    fn restart(&mut self) -> impl Future<Output = Result<()>>;
    /// Moves the bot's clock on.
    fn advance(&mut self, seconds: i64) -> impl Future<Output = Result<()>>;
    /// The bot's time, in seconds since 1970.
    fn now(&self) -> i64;
    /// Returns when the bot has finished its handlers and delivered the notices that are due.
    fn settle(&mut self) -> impl Future<Output = Result<()>>;
}

/// Starts as `gm`, in `#forge` of the sandbox's home guild.
pub struct Terminal<H, W> {
    sandbox: Sandbox,
    host: H,
    screen: Screen<W>,
    member: Member,
    /// Each member's open form.
    forms: HashMap<Id, Form>,
    /// How far messages and violations have been reported.
    shown: Id,
    violations_shown: usize,
}

/// A person at a prompt has already seen the line.
#[derive(Clone, Copy, PartialEq)]
enum Echo {
    On,
    Off,
}

impl<H: Host, W: Write> Terminal<H, W> {
    pub fn new(sandbox: &Sandbox, host: H, out: W) -> Self {
        Self {
            sandbox: sandbox.clone(),
            host,
            screen: Screen::new(out),
            member: sandbox.home().member(OWNER),
            forms: HashMap::new(),
            shown: sandbox.mark(),
            violations_shown: 0,
        }
    }

    /// Styles the output if standard output is a terminal and `NO_COLOR` is not set.
    pub fn styled_for_stdout(mut self) -> Self {
        if io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            self.screen.ink = Ink::Ansi;
        }
        self
    }

    pub fn host(&mut self) -> &mut H {
        &mut self.host
    }

    pub fn output(&mut self) -> &mut W {
        &mut self.screen.out
    }

    /// Runs a script up to its first failed step, failed `expect` or violation.
    pub async fn run(&mut self, script: &str) -> Result<()> {
        self.sandbox.connected().await?;
        for (index, line) in script.lines().enumerate() {
            if self.script_line(index + 1, line).await?.is_break() {
                break;
            }
        }
        self.check_violations()
    }

    /// Runs a script without printing. Cards are numbered from 1 again after it.
    pub async fn prelude(&mut self, script: &str) -> Result<()> {
        self.screen.silent = true;
        let outcome = self.run(script).await;
        self.screen.silent = false;
        self.screen.forget();
        outcome
    }

    /// Prompts for steps if standard input is a terminal, and otherwise runs it as a script.
    pub async fn run_stdin(&mut self) -> Result<()> {
        self.sandbox.connected().await?;
        if io::stdin().is_terminal() {
            return self.converse().await;
        }
        for number in 1.. {
            let Some(line) = tokio::task::spawn_blocking(|| io::stdin().lines().next()).await?
            else {
                break;
            };
            if self.script_line(number, &line?).await?.is_break() {
                break;
            }
        }
        self.check_violations()
    }

    async fn converse(&mut self) -> Result<()> {
        let mut prompt = prompt::Prompt::new()?;
        loop {
            self.screen.say(&Text::default(), "")?;
            let Some(line) = prompt.read(self.whereabouts(), &self.member).await? else {
                return Ok(());
            };
            match self.line(&line, Echo::Off).await {
                Ok(ControlFlow::Break(())) => return Ok(()),
                Ok(ControlFlow::Continue(())) => {}
                Err(error) => {
                    self.screen.say(&Text::new(Style::YELLOW, &format!("{error:#}")), "")?
                }
            }
        }
    }

    async fn script_line(&mut self, number: usize, line: &str) -> Result<ControlFlow<()>> {
        // Some editors begin a file with a byte order mark.
        let line = line.trim_start_matches('\u{feff}').trim();
        let outcome = self.line(line, Echo::On).await;
        outcome.map_err(|error| anyhow!(harmless(&format!("line {number}, `{line}`: {error:#}"))))
    }

    async fn line(&mut self, line: &str, echo: Echo) -> Result<ControlFlow<()>> {
        match step::parse(line)? {
            Line::Quit => return Ok(ControlFlow::Break(())),
            Line::Blank => {}
            Line::Narration(words) => self.screen.narrate(&Text::new(Style::ITALIC, words))?,
            Line::Expect(expectation) => self.screen.check(&expectation)?,
            Line::As(name) => {
                self.member =
                    Member { channel: self.member.channel, ..self.member.guild.member(name) };
            }
            Line::In(name) => self.member = self.member.at(&self.find_channel(name)?),
            Line::Step(step) => {
                if echo == Echo::On {
                    let echoed = Text::new(Style::DIM, &self.whereabouts()).then(Style::BOLD, line);
                    self.screen.separate()?;
                    self.screen.say(&echoed, "    ")?;
                }
                self.screen.begin_step();
                let performed = self.perform(&step).await;
                let shown = self.show_news(&step).await;
                // A violation is the likely cause of any other failure, so it is told first.
                self.check_violations().and(performed).and(shown)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    async fn show_news(&mut self, step: &Step<'_>) -> Result<()> {
        self.sandbox.caught_up().await?;
        self.host.settle().await?;
        let (mut messages, mark) = self.sandbox.messages_and_mark(self.shown);
        self.shown = mark;
        // One that came and went within the step leaves nothing to see.
        messages.retain(|it| !it.deleted || self.screen.current().any(|card| card.id == it.id));
        // A reply races its notices, and two presses race each other; the output must not.
        if matches!(step, Step::PressTwice { .. }) {
            let is_new = |id| self.screen.current().all(|card| card.id != id);
            messages.sort_by_cached_key(|message| {
                (is_new(message.id), message.is_private(), message.text())
            });
        }
        messages.sort_by_key(|message| message.origin);

        let now = self.host.now();
        for message in messages {
            if message.origin == Origin::Notice
                && !message.deleted
                && self.screen.bring_up_to_date(&message)?
            {
                continue;
            }
            let card = {
                let reader = Reader { world: &self.sandbox.state().world, now };
                self.screen.number(&reader, &message, self.member.guild.id())
            };
            self.screen.show(&card, message.origin, message.is_private())?;
        }
        Ok(())
    }

    fn check_violations(&mut self) -> Result<()> {
        let fresh = self.sandbox.violations().split_off(self.violations_shown);
        self.violations_shown += fresh.len();
        ensure!(fresh.is_empty(), "the bot broke Discord's rules: {}", fresh.join("; "));
        Ok(())
    }

    fn whereabouts(&self) -> String {
        let channel = &self.sandbox.state().world.channels[&self.member.channel].name;
        harmless(&format!("{} in #{channel}> ", self.member.name))
    }
}
