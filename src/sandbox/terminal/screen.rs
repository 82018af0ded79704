//! What has been printed: the numbered cards, and the last step's output for `expect`.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};

use super::card::Card;
use super::markdown::Reader;
use super::step::Expectation;
use super::text::{Ink, Style, Text};
use crate::sandbox::{File, Id, Message, Origin};

pub(super) struct Screen<W> {
    pub out: W,
    pub ink: Ink,
    pub silent: bool,
    /// Card N is entry N − 1. An edit is a new card, so the old one's buttons can still be pressed.
    cards: Vec<Message>,
    last: Printed,
    above: Above,
}

/// What the next line will follow, which decides whether a blank line comes between.
#[derive(PartialEq)]
enum Above {
    Nothing,
    Narration,
    Other,
}

#[derive(Default)]
struct Printed {
    drawn: String,
    words: String,
    /// For each card, how it came and whether it was private.
    cards: Vec<(Origin, bool)>,
}

impl<W: Write> Screen<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            ink: Ink::Plain,
            silent: false,
            cards: Vec::new(),
            last: Printed::default(),
            above: Above::Nothing,
        }
    }

    pub fn begin_step(&mut self) {
        self.last = Printed::default();
    }

    pub fn forget(&mut self) {
        self.cards.clear();
        self.begin_step();
    }

    /// Prints what is not the bot's, which `expect` does not see.
    pub fn say(&mut self, text: &Text, hang: &str) -> io::Result<()> {
        self.write(&text.wrap(self.ink, "", hang))
    }

    pub fn separate(&mut self) -> io::Result<()> {
        if self.above == Above::Nothing { Ok(()) } else { self.write("\n") }
    }

    pub fn narrate(&mut self, text: &Text) -> io::Result<()> {
        if self.above != Above::Narration {
            self.separate()?;
        }
        self.write(&text.wrap(self.ink, "# ", "# "))?;
        if !self.silent {
            self.above = Above::Narration;
        }
        Ok(())
    }

    pub fn show_private(&mut self, card: &Card) -> io::Result<()> {
        self.show(card, Origin::Reply, true)
    }

    /// Numbers a message and lays it out. One from outside `guild` says where it is.
    pub fn number(&mut self, reader: &Reader, message: &Message, guild: Id) -> Card {
        let mut notes = Vec::new();
        let home = reader.world.channels[&message.channel].guild;
        if home != guild {
            notes.push(format!("in {}", reader.world.guilds[&home].name));
        }
        if let Some(earlier) = self.cards.iter().rposition(|card| card.id == message.id) {
            notes.push(format!("replaces {}", earlier + 1));
        }
        self.cards.push(message.clone());
        Card::message(reader, message, self.cards.len(), &notes)
    }

    pub fn show(&mut self, card: &Card, origin: Origin, private: bool) -> io::Result<()> {
        self.last.drawn += &card.draw(Ink::Plain);
        self.last.words += &card.words();
        self.last.cards.push((origin, private));
        self.write(&card.draw(self.ink))
    }

    /// An edit that nobody asked for changes its card where it stands. False for a new message.
    pub fn bring_up_to_date(&mut self, message: &Message) -> io::Result<bool> {
        let Some(at) = self.cards.iter().rposition(|card| card.id == message.id) else {
            return Ok(false);
        };
        self.cards[at] = message.clone();
        self.say(&Text::new(Style::DIM, &format!("(card {} is brought up to date)", at + 1)), "")?;
        Ok(true)
    }

    pub fn card(&self, number: usize) -> Result<&Message> {
        let card = number.checked_sub(1).and_then(|index| self.cards.get(index));
        card.with_context(|| format!("there is no card {number}; the last is {}", self.cards.len()))
    }

    /// Each message as it now stands, newest first.
    pub fn current(&self) -> impl Iterator<Item = &Message> {
        let mut seen = HashSet::new();
        self.cards.iter().rev().filter(move |card| seen.insert(card.id))
    }

    pub fn file(&self, name: &str) -> Result<&File> {
        let mut files = self.cards.iter().rev().flat_map(|card| &card.files);
        files
            .find(|file| file.name == name)
            .with_context(|| format!("the bot has sent no file called {name}"))
    }

    pub fn check(&self, expectation: &Expectation) -> Result<()> {
        let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let Printed { drawn, words, cards } = &self.last;
        // Notices count only where there was no reply, as after `wait`.
        let foremost = cards.iter().map(|(origin, _)| *origin).min();
        let any_public =
            cards.iter().any(|(origin, private)| Some(*origin) == foremost && !private);
        let holds = match expectation {
            Expectation::Text(text) => squeeze(words).contains(&squeeze(text)),
            Expectation::NoText(text) => {
                // Otherwise a bot that stopped answering would pass for one that keeps a secret.
                ensure!(
                    !cards.is_empty(),
                    "the step before printed nothing; if that is right, write `expect silence`"
                );
                !squeeze(words).to_lowercase().contains(&squeeze(text).to_lowercase())
            }
            Expectation::Silence => cards.is_empty(),
            Expectation::Private => !cards.is_empty() && !any_public,
            Expectation::Public => any_public,
        };
        let printed = if drawn.is_empty() { "nothing" } else { drawn.trim_end() };
        ensure!(holds, "not so; the step before printed:\n{printed}");
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if !self.silent {
            self.out.write_all(text.as_bytes())?;
            self.out.flush()?;
            self.above = Above::Other;
        }
        Ok(())
    }
}
