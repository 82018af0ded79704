//! Discord's markdown, mentions and timestamps, as styled text.

use jiff::Timestamp;

use super::text::{Style, Text};
use crate::sandbox::Id;
use crate::sandbox::world::World;

const EMPHASES: [(&str, Style); 6] = [
    ("**", Style::BOLD),
    ("__", Style::UNDERLINE),
    ("~~", Style::STRUCK),
    ("||", Style::DIM),
    ("*", Style::ITALIC),
    ("_", Style::ITALIC),
];
const HEADINGS: [(&str, Style); 4] =
    [("# ", Style::BOLD), ("## ", Style::BOLD), ("### ", Style::BOLD), ("-# ", Style::DIM)];

/// What a reader's client knows: names, and the time. Its time zone is UTC.
pub(super) struct Reader<'a> {
    pub world: &'a World,
    pub now: i64,
}

impl Reader<'_> {
    pub fn read(&self, source: &str, style: Style) -> Text {
        let mut text = Text::default();
        self.spans(source, style, Some('\n'), &mut text);
        text
    }

    fn spans(&self, source: &str, style: Style, mut previous: Option<char>, text: &mut Text) {
        let mut rest = source;
        while let Some(first) = rest.chars().next() {
            let line_start =
                if previous == Some('\n') { self.block(rest, style, text) } else { None };
            let after = line_start
                .or_else(|| escape(rest, style, text))
                .or_else(|| code(rest, style, text))
                .or_else(|| self.tag(rest, style, text))
                .or_else(|| self.link(rest, style, text))
                .or_else(|| self.emphasis(rest, style, previous, text))
                .unwrap_or_else(|| {
                    let (plain, after) = rest.split_at(first.len_utf8());
                    text.push(style, plain);
                    after
                });
            previous = rest[..rest.len() - after.len()].chars().next_back();
            rest = after;
        }
    }

    fn block<'s>(&self, source: &'s str, style: Style, text: &mut Text) -> Option<&'s str> {
        if let Some(quoted) = source.strip_prefix("> ").or(source.strip_prefix(">>> ")) {
            text.push(Style::DIM, "▎ ");
            return Some(quoted);
        }
        let (heading, added) =
            HEADINGS.iter().find_map(|(mark, added)| Some((source.strip_prefix(mark)?, *added)))?;
        let (line, after) = heading.split_at(heading.find('\n').unwrap_or(heading.len()));
        self.spans(line, style.and(added), None, text);
        Some(after)
    }

    fn emphasis<'s>(
        &self,
        source: &'s str,
        style: Style,
        previous: Option<char>,
        text: &mut Text,
    ) -> Option<&'s str> {
        let (inner, after, added) = EMPHASES.iter().find_map(|&(mark, added)| {
            let (inner, after) = closed(source.strip_prefix(mark)?, mark)?;
            let in_a_word = previous.is_some_and(char::is_alphanumeric)
                || after.starts_with(char::is_alphanumeric);
            let literal = (mark == "_" && in_a_word) || (mark == "*" && inner.trim() != inner);
            (!literal).then_some((inner, after, added))
        })?;
        self.spans(inner, style.and(added), None, text);
        Some(after)
    }

    fn link<'s>(&self, source: &'s str, style: Style, text: &mut Text) -> Option<&'s str> {
        let (label, after) = closed(source.strip_prefix('[')?, "]")?;
        let (url, after) =
            after.strip_prefix('(').filter(|url| url.starts_with("http"))?.split_once(')')?;
        self.spans(label, style.and(Style::UNDERLINE), None, text);
        text.push(Style::DIM, &format!(" ({url})"));
        Some(after)
    }

    fn tag<'s>(&self, source: &'s str, style: Style, text: &mut Text) -> Option<&'s str> {
        let (tag, after) = source.strip_prefix('<')?.split_once('>')?;
        let name = |id: &str| Some(self.world.name_of(Id(id.parse().ok()?)).unwrap_or("unknown"));
        let shown = match tag.split_at_checked(1)? {
            ("@", id) => format!("@{}", name(id.trim_start_matches(['!', '&']))?),
            ("#", id) => format!("#{}", name(id)?),
            ("/", command) => format!("/{}", command.split_once(':')?.0),
            ("t", time) => timestamp(time.strip_prefix(':')?, self.now)?,
            _ => return None,
        };
        text.push(style.and(Style::CYAN), &shown);
        Some(after)
    }
}

fn escape<'s>(source: &'s str, style: Style, text: &mut Text) -> Option<&'s str> {
    let rest = source.strip_prefix('\\')?;
    let escaped =
        rest.chars().next().filter(|c| !c.is_ascii_alphanumeric() && !c.is_whitespace())?;
    let (literal, after) = rest.split_at(escaped.len_utf8());
    text.push(style, literal);
    Some(after)
}

fn code<'s>(source: &'s str, style: Style, text: &mut Text) -> Option<&'s str> {
    let (fence, (mut inner, after)) = ["```", "``", "`"].into_iter().find_map(|fence| {
        let split = source.strip_prefix(fence)?.split_once(fence);
        split.filter(|(inner, _)| !inner.is_empty()).map(|split| (fence, split))
    })?;
    if let ("```", Some((language, block))) = (fence, inner.split_once('\n')) {
        inner = if language.chars().all(char::is_alphanumeric) { block } else { inner }
            .trim_end_matches('\n');
    }
    text.push(style.and(Style::YELLOW), inner);
    Some(after)
}

/// Splits at the mark that closes a span, passing over escapes and the other half of a doubled mark.
fn closed<'s>(source: &'s str, mark: &str) -> Option<(&'s str, &'s str)> {
    let mut characters = source.char_indices();
    while let Some((at, character)) = characters.next() {
        let doubled = source[at + character.len_utf8()..].starts_with(mark);
        match source[at..].strip_prefix(mark) {
            Some(_) if doubled && mark.len() == 1 => drop(characters.next()),
            Some(after) if at > 0 && !doubled => return Some((&source[..at], after)),
            None if character == '\\' => drop(characters.next()),
            _ => {}
        }
    }
    None
}

fn timestamp(tag: &str, now: i64) -> Option<String> {
    let (seconds, style) = tag.split_once(':').unwrap_or((tag, "f"));
    let time = Timestamp::from_second(seconds.parse().ok()?).ok()?;
    let pattern = match style {
        "R" => return Some(relative(time.as_second().saturating_sub(now))),
        "t" => "%H:%M",
        "T" => "%H:%M:%S",
        "d" => "%d/%m/%Y",
        "D" => "%-d %B %Y",
        "f" => "%-d %B %Y %H:%M",
        "F" => "%A, %-d %B %Y %H:%M",
        "s" => "%d/%m/%Y %H:%M",
        "S" => "%d/%m/%Y %H:%M:%S",
        _ => return None,
    };
    Some(time.strftime(pattern).to_string())
}

fn relative(ahead: i64) -> String {
    const DAY: u64 = 24 * 60 * 60;
    const UNITS: [(&str, u64); 6] = [
        ("year", 365 * DAY),
        ("month", 30 * DAY),
        ("day", DAY),
        ("hour", 3600),
        ("minute", 60),
        ("second", 1),
    ];
    let distance = ahead.unsigned_abs();
    let Some((unit, length)) = UNITS.into_iter().find(|(_, length)| distance >= *length) else {
        return "now".to_owned();
    };
    let count = (distance + length / 2) / length;
    let span = format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    if ahead > 0 { format!("in {span}") } else { format!("{span} ago") }
}

#[cfg(test)]
mod tests {
    use super::super::text::Ink;
    use super::*;
    use crate::sandbox::world::user_id;

    fn plain(source: &str) -> String {
        let mut world = World::default();
        world.found_guild("Tavern");
        Reader { world: &world, now: 86_400 }.read(source, Style::PLAIN).render(Ink::Plain)
    }

    #[test]
    fn markup_goes_and_escaped_text_stays() {
        for (source, shown) in [
            ("**bold *and* more** ***both*** ~~x~~", "bold and more both x"),
            (r"**a\_b\*c\*** \\ \<@1\>", r"a_b*c* \ <@1>"),
            ("snake_case_name, 2 * 3 * 4, _it_", "snake_case_name, 2 * 3 * 4, it"),
            ("`**raw** \\_` **open", "**raw** \\_ **open"),
            ("```text\n a\nb\n```", " a\nb"),
            ("## Head\n-# small\n> said # so", "Head\nsmall\n▎ said # so"),
            (
                "[site](https://example.org) [x] Ydrǣsk <ǣ>",
                "site (https://example.org) [x] Ydrǣsk <ǣ>",
            ),
        ] {
            assert_eq!(plain(source), shown);
        }
    }

    #[test]
    fn mentions_and_times_read_as_words() {
        assert_eq!(
            plain(&format!("<@{}> <#5> </gm grant:7>", user_id("gm"))),
            "@gm #unknown /gm grant"
        );
        assert_eq!(plain("<t:345600:R>, <t:82800:R>, <t:86400:R>"), "in 3 days, 1 hour ago, now");
        assert_eq!(
            plain("<t:0:F> / <t:60>"),
            "Thursday, 1 January 1970 00:00 / 1 January 1970 00:01"
        );
    }
}
