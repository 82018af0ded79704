//! A card being put together, whose controls are still requests.

use super::list::{List, SELECT_OPTIONS};
use crate::campaign::Snowflake;
use crate::cards::{Button, Card, Delivery, Error, Line, Look, Select, Sequel, Span, Tone};
use crate::catalogue::Id;
use crate::odds::Question;
use crate::request::{Control, PlayerRequest, Request};
use crate::rules::Book;
use crate::world::viewer::Viewer;

pub struct View {
    pub(super) card: Card<Control>,
    pub(super) delivery: Delivery,
    /// Solved after the transaction. Each goes in before the line of that number.
    odds: Vec<(usize, Question)>,
    pub(super) list: List,
    pub(super) sequel: Option<Sequel>,
}

impl View {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self {
            card: Card::titled(title),
            delivery: Delivery::Private,
            odds: Vec::new(),
            list: List::default(),
            sequel: None,
        }
    }

    /// A card that was drawn for anyone in particular stays private.
    pub(super) fn public(self, viewer: &Viewer<'_>) -> Self {
        if viewer.is_everyone() { Self { delivery: Delivery::Public, ..self } } else { self }
    }

    pub(super) fn in_private(self) -> Self {
        Self { delivery: Delivery::Private, card: Card { ping: None, ..self.card }, ..self }
    }

    /// A card of fixed words, which can hold no secret.
    pub fn note(title: &'static str, lines: &[&'static str]) -> Self {
        let mut view = Self::new(title);
        view.lines(lines.iter().copied());
        view
    }

    /// For work whose reply nobody reads, such as the clock's.
    pub fn unread() -> Self {
        Self::new("")
    }

    pub fn noting(self, line: &'static str) -> Self {
        self.with(line)
    }

    pub fn with_button(
        mut self,
        label: &'static str,
        look: Look,
        control: impl Into<Control>,
    ) -> Self {
        self.button(label, look, control);
        self
    }

    pub fn with_gm_view_of(self, request: Request) -> Self {
        self.with_button("GM view", Look::Plain, Request::GmView(request.into()))
    }

    pub fn is_public(&self) -> bool {
        self.delivery.is_public()
    }

    /// Whether it can be cut into pages that are each asked for again.
    pub fn can_be_paged(&self) -> bool {
        self.is_private() && self.odds.is_empty()
    }

    /// Neither for the channel, nor a form.
    pub fn is_private(&self) -> bool {
        self.delivery == Delivery::Private
    }

    /// Adds **Back**, unless the card has its own.
    pub fn with_back(self, look: Look, to: Request) -> Self {
        const BACK: &str = "Back";
        if self.offers(BACK) { self } else { self.with_button(BACK, look, to) }
    }

    pub(super) fn offers(&self, label: &str) -> bool {
        self.card.buttons.iter().any(|button| button.label == label)
    }

    /// Makes a project's public card replace the one whose control was used.
    pub fn redraw_in_public(&mut self) {
        if self.delivery == Delivery::Public {
            self.delivery = Delivery::PublicRedraw;
        }
    }

    pub fn is_the_card_of(&self, subject: Id) -> bool {
        matches!(self.sequel, Some(Sequel::ProjectCard(_, id)) if id == subject)
    }

    pub fn then(&mut self, sequel: Sequel) {
        self.sequel = Some(sequel);
    }

    /// Offers to explain any of the ruleset's own words that the card uses.
    pub fn offer_terms(&mut self, book: &Book) {
        let used = book.term.iter().filter(|term| self.states(&term.name));
        let terms: Vec<_> = used.map(|term| term.name.clone()).collect();
        if !terms.is_empty() {
            let explain = Request::player(None, PlayerRequest::Explain { terms });
            self.button("What's this?", Look::Plain, explain);
        }
    }

    /// Makes a private card replace the one whose control was used.
    pub fn redraw(&mut self) {
        if self.delivery == Delivery::Private {
            self.delivery = Delivery::Redraw;
        }
    }

    /// Keeps the next place on the card for the answer.
    pub(super) fn ask_odds(&mut self, question: Question) {
        self.odds.push((self.card.lines.len(), question));
    }

    pub fn take_odds(&mut self) -> Vec<(usize, Question)> {
        std::mem::take(&mut self.odds)
    }

    pub(super) fn prepend(&mut self, lines: impl IntoIterator<Item = Line>) {
        let before = self.card.lines.len();
        self.card.lines.splice(0..0, lines);
        let added = self.card.lines.len() - before;
        self.odds.iter_mut().for_each(|(line, _)| *line += added);
        self.list.move_down(added);
    }

    /// Its text without the card, for a report or the command line.
    pub fn words(&self) -> String {
        let texts = self.card.lines.iter().flat_map(|line| &line.0).filter_map(|span| match span {
            Span::Text(text) | Span::Strong(text) => Some(text.trim()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    /// Public, with a ping for one member.
    pub(super) fn addressed_to(mut self, viewer: &Viewer<'_>, member: Option<Snowflake>) -> Self {
        self.card.ping = member;
        self.public(viewer)
    }

    pub fn refused(mut self) -> Error {
        self.card.tone = Tone::Bad;
        self.delivery = Delivery::Private;
        Error::Refused(Box::new(self))
    }

    pub(super) fn with(mut self, line: impl Into<Line>) -> Self {
        self.line(line);
        self
    }

    pub(super) fn line(&mut self, line: impl Into<Line>) {
        self.card.lines.push(line.into());
    }

    pub(super) fn lines<L: Into<Line>>(&mut self, lines: impl IntoIterator<Item = L>) {
        self.card.lines.extend(lines.into_iter().map(Into::into));
    }

    pub(super) fn gap(&mut self) {
        if self.card.lines.last().is_some_and(|last| *last != Line::GAP) {
            self.line(Line::GAP);
        }
    }

    pub(super) fn heading(&mut self, heading: impl Into<String>) {
        self.gap();
        self.line(Line::strong(heading));
    }

    /// Nothing at all if there are no lines.
    pub(super) fn section<L: Into<Line>>(&mut self, heading: &str, lines: Vec<L>) {
        if !lines.is_empty() {
            self.heading(heading);
            self.lines(lines);
        }
    }

    pub(super) fn button(
        &mut self,
        label: impl Into<String>,
        look: Look,
        control: impl Into<Control>,
    ) {
        // Only the usual next step is coloured, and that is the first to ask for it.
        let has_main = self.card.buttons.iter().any(|button| button.look == Look::Main);
        let look = if look == Look::Main && has_main { Look::Plain } else { look };
        self.card.buttons.push(Button { label: label.into(), look, target: control.into() });
    }

    pub(super) fn select(
        &mut self,
        prompt: impl Into<String>,
        mut options: Vec<(String, Control)>,
        chosen: Option<usize>,
    ) {
        let mut prompt = prompt.into();
        if options.len() > SELECT_OPTIONS {
            options.truncate(SELECT_OPTIONS);
            prompt = format!("{prompt} (or type another in the command)");
        }
        if !options.is_empty() {
            self.card.selects.push(Select {
                prompt,
                chosen: chosen.filter(|at| *at < options.len()),
                options,
                hints: Vec::new(),
            });
        }
    }

    /// Buttons for a few options, and selects for more.
    pub(super) fn offer(&mut self, mut options: Vec<(String, Control)>) {
        if options.len() > 5 {
            let rest = options.split_off(options.len().min(SELECT_OPTIONS));
            [options, rest].into_iter().for_each(|some| self.select("Choose…", some, None));
        } else {
            let look = if options.len() == 1 { Look::Main } else { Look::Plain };
            options.into_iter().for_each(|(label, control)| self.button(label, look, control));
        }
    }

    pub fn controls(&mut self) -> impl Iterator<Item = &mut Control> {
        let options = self.card.selects.iter_mut().flat_map(|select| &mut select.options);
        let buttons = self.card.buttons.iter_mut().map(|button| &mut button.target);
        buttons.chain(options.map(|(_, control)| control))
    }

    /// Whether the card has these words in it.
    pub fn states(&self, words: &str) -> bool {
        let has =
            |span: &Span| matches!(span, Span::Text(it) | Span::Strong(it) if it.contains(words));
        self.card.title.contains(words) || self.card.lines.iter().flat_map(|line| &line.0).any(has)
    }
}
