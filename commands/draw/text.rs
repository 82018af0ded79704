//! Lines as Discord's markdown, in which users' text shows as typed, or as plain text.

use forgehand::service::{Line, Span};

const BOLD: &str = "**";

/// In UTF-16 units, which is never less than Discord's count.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn clip(text: &str, limit: usize) -> String {
    if length(text) <= limit {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.chars().take_while(|character| {
        used += character.len_utf16();
        used < limit
    });
    kept.chain(['…']).collect()
}

pub fn markdown(line: &Line) -> String {
    let mut writer = Writer::default();
    for span in &line.0 {
        match span {
            Span::Text(text) => writer.text(text, false),
            Span::Strong(text) => writer.text(text, true),
            Span::Time(moment) => writer.tag(&format!("<t:{}:R>", moment.0)),
            Span::Date(moment) => writer.tag(&format!("<t:{}:D>", moment.0)),
            Span::Member(id) => writer.tag(&format!("<@{}>", id.0)),
            Span::Role(id) => writer.tag(&format!("<@&{}>", id.0)),
            Span::Channel(id) => writer.tag(&format!("<#{}>", id.0)),
            Span::Link(address) => writer.tag(address),
            Span::Code(line) => writer.tag(&format!("`{line}`")),
        }
    }
    writer.embolden(false);
    writer.written
}

pub fn plain(line: &Line) -> String {
    let words = |span: &Span| match span {
        Span::Text(text) | Span::Strong(text) | Span::Link(text) | Span::Code(text) => text.clone(),
        Span::Time(moment) | Span::Date(moment) => jiff::Timestamp::from_second(moment.0)
            .map_or_else(|_| "never".to_owned(), |time| time.strftime("%F %R UTC").to_string()),
        Span::Member(id) => format!("member {}", id.0),
        Span::Role(id) => format!("role {}", id.0),
        Span::Channel(id) => format!("channel {}", id.0),
    };
    line.0.iter().map(words).collect()
}

/// What the current line holds so far, which decides whether a mark would start a block.
#[derive(Clone, Copy, Default, PartialEq)]
enum SoFar {
    #[default]
    Nothing,
    Digits,
    More,
}

#[derive(Default)]
struct Writer {
    written: String,
    so_far: SoFar,
    bold: bool,
}

impl Writer {
    fn text(&mut self, text: &str, bold: bool) {
        for (at, character) in text.char_indices() {
            self.embolden(bold);
            let rest = &text[at + character.len_utf8()..];
            let is_mark = match character {
                '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '[' => true,
                '#' | '-' | '>' | '+' => self.so_far == SoFar::Nothing,
                '.' => self.so_far == SoFar::Digits && !rest.starts_with(char::is_alphanumeric),
                // Inside a link, Discord would show the backslashes.
                ':' => rest.starts_with("//"),
                _ => false,
            };
            if is_mark {
                self.written.push('\\');
            }
            self.written.push(character);
            self.so_far = match (character, self.so_far) {
                ('\n' | '\r', _) => SoFar::Nothing,
                (_, SoFar::Nothing) if character.is_whitespace() => SoFar::Nothing,
                ('0'..='9', SoFar::Nothing | SoFar::Digits) => SoFar::Digits,
                _ => SoFar::More,
            };
        }
    }

    fn tag(&mut self, tag: &str) {
        self.embolden(false);
        self.written.push_str(tag);
        self.so_far = SoFar::More;
    }

    fn embolden(&mut self, bold: bool) {
        if std::mem::replace(&mut self.bold, bold) != bold {
            self.written.push_str(BOLD);
        }
    }
}

#[cfg(test)]
mod tests {
    use forgehand::service::{Moment, Snowflake};

    use super::*;

    #[test]
    fn marks_are_escaped_only_where_they_would_act() {
        for (typed, sent) in [
            (r"a_b*c ~~x~~ ||y|| `z` \", r"a\_b\*c \~\~x\~\~ \|\|y\|\| \`z\` \\"),
            ("<@1> [a](https://b.c/d_e)", r"\<@1> \[a](https\://b.c/d\_e)"),
            ("Longsword #2, +1 - 3 > 2. Ydrǣsk", "Longsword #2, +1 - 3 > 2. Ydrǣsk"),
            ("# a\n  - b\n> c\n+ d\n-# e", "\\# a\n  \\- b\n\\> c\n\\+ d\n\\-# e"),
            ("12. twelve\n1.5 gp", "12\\. twelve\n1.5 gp"),
        ] {
            assert_eq!(markdown(&typed.into()), sent);
        }
    }

    #[test]
    fn spans_join_without_making_new_marks() {
        let strong = |text: &str| Span::Strong(text.to_owned());
        assert_eq!(markdown(&Line(vec![strong("a*"), strong("b"), strong("")])), r"**a\*b**");
        assert_eq!(markdown(&Line::from("1").text(". one")), r"1\. one");
        let line =
            Line::GAP.then(Span::Member(Snowflake(5))).text(" - ").then(Span::Time(Moment(60)));
        assert_eq!(markdown(&line), "<@5> - <t:60:R>");
        assert_eq!(plain(&line), "member 5 - 1970-01-01 00:01 UTC");
    }

    #[test]
    fn clipping_counts_an_emoji_as_two() {
        assert_eq!([clip("abcd", 4), clip("abcde", 4), clip("🗡🗡🗡", 4)], ["abcd", "abc…", "🗡…"]);
    }
}
