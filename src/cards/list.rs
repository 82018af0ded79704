//! The one picker behind every list: a menu, with pages and **Search** when it is long.

use std::ops::Range;

use crate::cards::{Line, Look, Select, Span, View};
use crate::name;
use crate::request::{Control, Input, Request, blank};

pub(super) const SELECT_OPTIONS: usize = 25;
const PAGE_LINES: usize = 20;
/// Leaves room for escaping within the platform's 4,096.
const PAGE_CHARS: usize = 2_800;

/// One thing that can be chosen.
pub(super) struct Pick {
    label: String,
    /// A line that helps to choose.
    hint: String,
    control: Control,
    /// The card's line about it, which it follows to its page.
    line: Option<usize>,
}

impl Pick {
    pub fn new(
        label: impl Into<String>,
        hint: impl Into<String>,
        control: impl Into<Control>,
    ) -> Self {
        Self { label: label.into(), hint: hint.into(), control: control.into(), line: None }
    }
}

#[derive(Default)]
pub(super) struct List {
    picks: Vec<Pick>,
    /// Without one, a few picks are drawn as buttons.
    pub prompt: Option<&'static str>,
    is_whole: bool,
    /// The card has applied any search already.
    is_narrowed: bool,
    /// How many pages there are, if the lines are already those of one.
    pages: Option<usize>,
    /// What to ask for another page, in place of the request that drew this one.
    pub again: Option<Request>,
}

impl List {
    pub fn move_down(&mut self, lines: usize) {
        self.picks.iter_mut().flat_map(|pick| &mut pick.line).for_each(|line| *line += lines);
    }
}

impl View {
    /// A menu whose options need no lines on the card.
    pub(super) fn picker(&mut self, prompt: &'static str, picks: impl IntoIterator<Item = Pick>) {
        self.list.prompt = Some(prompt);
        self.list.picks.extend(picks);
    }

    /// A line of a list, with the control that opens it.
    pub(super) fn row(
        &mut self,
        line: impl Into<Line>,
        label: impl Into<String>,
        control: impl Into<Control>,
    ) {
        self.listed(line, Pick::new(label, "", control));
    }

    pub(super) fn listed(&mut self, line: impl Into<Line>, pick: Pick) {
        self.list.picks.push(Pick { line: Some(self.card.lines.len()), ..pick });
        self.line(line);
    }

    pub(super) fn narrows_itself(&mut self) {
        self.list.is_narrowed = true;
    }

    pub(super) fn rows(&self) -> usize {
        self.list.picks.len()
    }

    /// For a card that would read differently if it were asked for again.
    pub(super) fn keep_whole(&mut self) {
        self.list.is_whole = true;
    }

    /// For a list too long to draw whole: the places of the rows that are to be drawn.
    pub(super) fn one_page(&mut self, page: usize, rows: usize) -> Range<usize> {
        let pages = *self.list.pages.insert(rows.div_ceil(PAGE_LINES).max(1));
        let first = page.min(pages - 1) * PAGE_LINES;
        self.keep_whole();
        first..first + PAGE_LINES
    }

    /// Cuts the card down to one page, and draws its menu. `request` asks for the other pages, and
    /// there is none if asking again would do something twice.
    pub fn turn_to(&mut self, page: usize, search: Option<&str>, request: Option<&Request>) {
        let request = self.list.again.take().or(request.cloned());
        self.list.is_whole |= request.is_none() || !self.can_be_paged();
        let is_long = self.rows() > SELECT_OPTIONS || search.is_some();
        if let Some(text) = search.filter(|_| !self.list.is_narrowed) {
            self.narrow(text);
        }
        let (page, pages) = match self.list.picks.iter().any(|pick| pick.line.is_none()) {
            true => self.cut_menu(page),
            false => self.cut_lines(page),
        };
        let picks = std::mem::take(&mut self.list.picks);
        let hints: Vec<_> = picks.iter().take(SELECT_OPTIONS).map(|it| it.hint.clone()).collect();
        let options: Vec<_> = picks.into_iter().map(|pick| (pick.label, pick.control)).collect();
        match self.list.prompt.filter(|_| !options.is_empty()) {
            Some(prompt) => {
                let options = options.into_iter().take(SELECT_OPTIONS).collect();
                self.card
                    .selects
                    .insert(0, Select { prompt: prompt.to_owned(), options, chosen: None, hints });
            }
            None => self.offer(options),
        }
        let Some(request) = request else { return };
        if pages > 1 {
            self.card.footer =
                format!("Page {} of {pages}. {}", page + 1, self.card.footer).trim().to_owned();
        }
        let searched =
            search.into_iter().fold(request.clone(), |it, text| it.with(blank::SEARCH, text));
        let next = Some(page + 1).filter(|next| *next < pages);
        for (label, page) in [("Previous", page.checked_sub(1)), ("Next", next)] {
            if let Some(page) = page {
                let turned = Request::Page { of: Box::new(searched.clone()), page };
                self.button(label, Look::Plain, turned);
            }
        }
        if self.list.prompt.is_some() && (is_long || pages > 1) {
            let input = Input::new("Search", "Part of a name. Leave it blank to see all.");
            let inputs = vec![input.holding(search.unwrap_or_default())];
            self.button(
                "Search",
                Look::Plain,
                Control::form("Search", inputs, request.asking(blank::SEARCH)),
            );
        }
    }

    fn narrow(&mut self, search: &str) {
        let wanted = name::plain(search);
        let fits = |pick: &Pick| {
            [&pick.label, &pick.hint].iter().any(|it| name::plain(it).contains(&wanted))
        };
        self.list.picks.retain(fits);
        if self.list.picks.iter().all(|pick| pick.line.is_some()) {
            let lines = std::mem::take(&mut self.card.lines);
            for (at, line) in self.list.picks.iter_mut().flat_map(|pick| &mut pick.line).enumerate()
            {
                self.card.lines.push(lines[std::mem::replace(line, at)].clone());
            }
        }
        if self.list.picks.is_empty() {
            self.line(format!("Nothing here has “{}” in it.", name::clipped(search, 40)));
        }
    }

    /// Each returns the page that is left, and how many there were.
    fn cut_menu(&mut self, page: usize) -> (usize, usize) {
        let pages = self.rows().div_ceil(SELECT_OPTIONS);
        let page = page.min(pages - 1);
        self.list.picks.drain(..page * SELECT_OPTIONS);
        self.list.picks.truncate(SELECT_OPTIONS);
        (page, pages)
    }

    fn cut_lines(&mut self, page: usize) -> (usize, usize) {
        let starts = self.page_starts();
        let pages = self.list.pages.unwrap_or(starts.len());
        let (page, part) = (page.min(pages - 1), page.min(starts.len() - 1));
        let shown = starts[part]..starts.get(part + 1).copied().unwrap_or(self.card.lines.len());
        self.card.lines = self.card.lines[shown.clone()].to_vec();
        self.list.picks.retain(|pick| pick.line.is_some_and(|line| shown.contains(&line)));
        (page, pages)
    }

    fn page_starts(&self) -> Vec<usize> {
        let width = |span: &Span| match span {
            Span::Text(text) | Span::Strong(text) => text.chars().count() + 4,
            _ => 24,
        };
        let rows_before = |at: usize| self.list.picks.partition_point(|pick| pick.line < Some(at));
        let (mut starts, mut start, mut used) = (vec![0], 0, 0);
        for (at, line) in self.card.lines.iter().enumerate() {
            let length: usize = line.0.iter().map(width).sum();
            let rows = rows_before(at) - rows_before(start);
            // Short lines cost little room, so only rows that open count against the lower limit.
            let is_full =
                rows >= PAGE_LINES || at - start >= 2 * PAGE_LINES || used + length > PAGE_CHARS;
            if !self.list.is_whole && at > start && is_full {
                starts.push(at);
                (start, used) = (at, 0);
            }
            used += length;
        }
        starts
    }
}
