//! A card being put together, whose controls are still requests.

use std::ops::Range;

use crate::campaign::Snowflake;
use crate::cards::{Button, Card, Delivery, Error, Line, Look, Select, Span, Tone};
use crate::odds::Question;
use crate::request::{Control, Request};
use crate::world::viewer::Viewer;

pub struct View {
    pub(super) card: Card<Control>,
    pub(super) delivery: Delivery,
    /// Solved after the transaction. Each goes in before the line of that number.
    odds: Vec<(usize, Question)>,
    /// Controls that belong to a line, and so follow it to its page.
    openers: Vec<(usize, String, Control)>,
    is_paged: bool,
    /// How many pages there are, if the lines are already those of one.
    pages: Option<usize>,
}

const SELECT_OPTIONS: usize = 25;
const PAGE_LINES: usize = 20;
/// Leaves room for escaping within the platform's 4,096.
const PAGE_CHARS: usize = 2_800;

impl View {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self {
            card: Card::titled(title),
            delivery: Delivery::Private,
            odds: Vec::new(),
            openers: Vec::new(),
            is_paged: true,
            pages: None,
        }
    }

    /// A card that was drawn for anyone in particular stays private.
    pub(super) fn public(self, viewer: &Viewer<'_>) -> Self {
        if viewer.is_everyone() { Self { delivery: Delivery::Public, ..self } } else { self }
    }

    /// A card of fixed words, which can hold no secret.
    pub fn note(title: &'static str, lines: &[&'static str]) -> Self {
        let mut view = Self::new(title);
        view.lines(lines.iter().copied());
        view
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
        self.with_button("GM view", Look::Plain, Control::redraw(Request::GmView(request.into())))
    }

    pub fn is_public(&self) -> bool {
        self.delivery == Delivery::Public
    }

    /// Whether it can be cut into pages that are each asked for again.
    pub fn can_be_paged(&self) -> bool {
        self.delivery == Delivery::Private && self.odds.is_empty()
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
        self.openers.iter_mut().for_each(|(line, ..)| *line += added);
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
            });
        }
    }

    /// Buttons for a few options, and selects for more.
    pub(super) fn offer(&mut self, mut options: Vec<(String, Control)>) {
        if options.len() > 5 {
            let rest = options.split_off(options.len().min(SELECT_OPTIONS));
            [options, rest].into_iter().for_each(|some| self.select("Choose…", some, None));
        } else {
            options
                .into_iter()
                .for_each(|(label, control)| self.button(label, Look::Main, control));
        }
    }

    /// A line of a list, with the control that opens it.
    pub(super) fn row(
        &mut self,
        line: impl Into<Line>,
        label: impl Into<String>,
        control: impl Into<Control>,
    ) {
        self.openers.push((self.card.lines.len(), label.into(), control.into()));
        self.line(line);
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

    pub(super) fn rows(&self) -> usize {
        self.openers.len()
    }

    /// For a card that would read differently if it were asked for again.
    pub(super) fn keep_whole(&mut self) {
        self.is_paged = false;
    }

    /// For a list too long to draw whole: the places of the rows that are to be drawn.
    pub(super) fn one_page(&mut self, page: usize, rows: usize) -> Range<usize> {
        let pages = *self.pages.insert(rows.div_ceil(PAGE_LINES).max(1));
        let first = page.min(pages - 1) * PAGE_LINES;
        self.keep_whole();
        first..first + PAGE_LINES
    }

    /// Cuts the lines down to one page, with buttons that ask `request` for the others.
    pub fn turn_to(&mut self, page: usize, request: &Request) {
        let starts = self.page_starts();
        let pages = self.pages.unwrap_or(starts.len());
        let (page, part) = (page.min(pages - 1), page.min(starts.len() - 1));
        let shown = starts[part]..starts.get(part + 1).copied().unwrap_or(self.card.lines.len());
        self.card.lines = self.card.lines[shown.clone()].to_vec();
        let openers =
            std::mem::take(&mut self.openers).into_iter().filter(|(line, ..)| shown.contains(line));
        let openers: Vec<_> = openers.map(|(_, label, control)| (label, control)).collect();
        self.offer(openers);
        if pages > 1 {
            self.card.footer =
                format!("Page {} of {pages}. {}", page + 1, self.card.footer).trim().to_owned();
            let others = [
                ("Previous", page.checked_sub(1)),
                ("Next", Some(page + 1).filter(|next| *next < pages)),
            ];
            for (label, page) in others.into_iter().filter_map(|(label, page)| Some((label, page?)))
            {
                self.button(
                    label,
                    Look::Plain,
                    Control::redraw(Request::Page { of: Box::new(request.clone()), page }),
                );
            }
        }
    }

    fn page_starts(&self) -> Vec<usize> {
        let width = |span: &Span| match span {
            Span::Text(text) | Span::Strong(text) => text.chars().count() + 4,
            _ => 24,
        };
        let rows_before = |at: usize| self.openers.partition_point(|(line, ..)| *line < at);
        let (mut starts, mut start, mut used) = (vec![0], 0, 0);
        for (at, line) in self.card.lines.iter().enumerate() {
            let length: usize = line.0.iter().map(width).sum();
            let rows = rows_before(at) - rows_before(start);
            // Short lines cost little room, so only rows that open count against the lower limit.
            if self.is_paged
                && at > start
                && (rows >= PAGE_LINES
                    || at - start >= 2 * PAGE_LINES
                    || used + length > PAGE_CHARS)
            {
                starts.push(at);
                (start, used) = (at, 0);
            }
            used += length;
        }
        starts
    }
}
