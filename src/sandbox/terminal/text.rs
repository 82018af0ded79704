//! Styled text that is safe to print: no character from a user can drive the terminal.

use textwrap::{Options, WordSplitter};

pub(super) const WIDTH: usize = 72;

/// A set of ANSI attributes, one bit for each code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Style(u64);

impl Style {
    pub const PLAIN: Self = Self(0);
    pub const BOLD: Self = Self(1 << 1);
    pub const DIM: Self = Self(1 << 2);
    pub const ITALIC: Self = Self(1 << 3);
    pub const UNDERLINE: Self = Self(1 << 4);
    pub const STRUCK: Self = Self(1 << 9);
    pub const RED: Self = Self(1 << 31);
    pub const GREEN: Self = Self(1 << 32);
    pub const YELLOW: Self = Self(1 << 33);
    pub const CYAN: Self = Self(1 << 36);

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Styles each word by itself, so that wrapping never carries a style onto a card's border.
    fn paint(self, text: &str) -> String {
        if self == Self::PLAIN {
            return text.to_owned();
        }
        let codes: Vec<_> =
            (0..64).filter(|code| self.0 >> code & 1 == 1).map(|code| code.to_string()).collect();
        let codes = codes.join(";");
        let painted = text.split_inclusive([' ', '\n']).map(|piece| {
            let (word, gap) = piece.split_at(piece.trim_end_matches([' ', '\n']).len());
            if word.is_empty() {
                gap.to_owned()
            } else {
                format!("\x1b[{codes}m{word}\x1b[0m{gap}")
            }
        });
        painted.collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Ansi,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Text(Vec<(Style, String)>);

impl Text {
    pub fn new(style: Style, text: &str) -> Self {
        Self::default().then(style, text)
    }

    pub fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            Some((last, span)) if *last == style => span.push_str(&harmless(text)),
            _ => self.0.push((style, harmless(text))),
        }
    }

    pub fn then(mut self, style: Style, text: &str) -> Self {
        self.push(style, text);
        self
    }

    pub fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn render(&self, ink: Ink) -> String {
        let spans = self.0.iter().map(|(style, text)| match ink {
            Ink::Plain => text.clone(),
            Ink::Ansi => style.paint(text),
        });
        spans.collect()
    }

    /// Lines of at most `WIDTH` columns: the first after the margin `first`, the others after `rest`.
    pub fn wrap(&self, ink: Ink, first: &str, rest: &str) -> String {
        let [first, rest] = [first, rest].map(|margin| Self::new(Style::DIM, margin).render(ink));
        let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
        let options = options.initial_indent(&first).subsequent_indent(&rest);
        let mut wrapped = String::new();
        for line in textwrap::wrap(&self.render(ink), options) {
            // Non-breaking spaces have done their work, and plain ones can be searched for.
            wrapped += &line.trim_end().replace('\u{a0}', " ");
            wrapped.push('\n');
        }
        wrapped
    }
}

/// Drops control characters, and the marks that reorder text.
pub(super) fn harmless(text: &str) -> String {
    let kept = text.chars().filter_map(|c| match c {
        '\n' => Some(c),
        '\t' => Some(' '),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => (!c.is_control()).then_some(c),
    });
    kept.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_escape_codes_never_reach_the_terminal() {
        let text = Text::new(Style::BOLD, "a\x1b[2J\u{9b}\r\x07\u{202e} b");
        assert_eq!(text.render(Ink::Plain), "a[2J b");
        assert_eq!(text.render(Ink::Ansi), "\x1b[1ma[2J\x1b[0m \x1b[1mb\x1b[0m");
    }

    #[test]
    fn wide_characters_and_long_words_stay_inside_the_width() {
        let text = Text::new(Style::BOLD, &format!("{} {}", "鍛冶 ".repeat(40), "x".repeat(200)));
        for ink in [Ink::Plain, Ink::Ansi] {
            let widest =
                text.wrap(ink, "│ ", "│ ").lines().map(textwrap::core::display_width).max();
            assert_eq!(widest, Some(WIDTH));
        }
    }
}
