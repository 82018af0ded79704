//! Splits a slash command, typed as Discord shows it, into its path and its options' text.

use super::definition::{Definition, names};
use super::{Result, impossible};

pub(super) struct TypedLine<'a> {
    /// The top-level command first, and the one to run last.
    pub path: Vec<&'a Definition>,
    pub command: &'a Definition,
    /// In the order typed.
    pub values: Vec<TypedValue<'a>>,
}

pub(super) struct TypedValue<'a> {
    pub option: &'a Definition,
    pub text: &'a str,
    /// Where the text begins in the line.
    pub start: usize,
}

/// Follows the words that name commands, and returns them with the rest of the line.
pub(super) fn descend<'a>(
    commands: &'a [Definition],
    line: &'a str,
) -> (Vec<&'a Definition>, &'a str) {
    let line = line.trim_start();
    let mut rest = line.strip_prefix('/').unwrap_or(line);
    let mut path: Vec<&Definition> = Vec::new();
    while path.last().is_none_or(|last| last.has_subcommands()) {
        let level = path.last().map_or(commands, |last| &last.options);
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let Some(found) = level.iter().find(|d| d.name.eq_ignore_ascii_case(word)) else {
            break;
        };
        path.push(found);
        rest = after.trim_start();
    }
    (path, rest)
}

impl<'a> TypedLine<'a> {
    pub fn parse(commands: &'a [Definition], line: &'a str) -> Result<Self> {
        let (path, rest) = descend(commands, line);
        let Some(&command) = path.last() else {
            let word = rest.split_whitespace().next().unwrap_or_default();
            return Err(impossible(format!(
                "there is no /{word}; the commands are {}",
                names(commands)
            )));
        };
        let mut typed = Self { path, command, values: Vec::new() };
        if command.has_subcommands() {
            let choices = names(&command.options);
            return Err(impossible(format!("{} needs one of: {choices}", typed.name())));
        }
        typed.read_values(rest, line.len() - rest.len())?;
        Ok(typed)
    }

    pub fn name(&self) -> String {
        let words: Vec<_> = self.path.iter().map(|level| level.name.as_str()).collect();
        format!("/{}", words.join(" "))
    }

    pub fn unused(&self) -> impl Iterator<Item = &'a Definition> {
        let options = self.command.options.iter();
        options.filter(|option| self.values.iter().all(|value| value.option.name != option.name))
    }

    fn read_values(&mut self, rest: &'a str, offset: usize) -> Result<()> {
        let word_starts = rest.match_indices(char::is_whitespace).map(|(at, gap)| at + gap.len());
        let markers: Vec<_> = [0]
            .into_iter()
            .chain(word_starts)
            .filter_map(|at| {
                let (name, _) = rest[at..].split_once(':')?;
                Some((at, self.command.options.iter().find(|option| option.name == name)?))
            })
            .collect();
        let end_of = |marker: usize| markers.get(marker).map_or(rest.len(), |(at, _)| *at);

        for (index, &(at, option)) in markers.iter().enumerate() {
            if !self.unused().any(|unused| unused.name == option.name) {
                return Err(impossible(format!("`{}:` is given twice", option.name)));
            }
            let start = at + option.name.len() + 1;
            let text = rest[start..end_of(index + 1)].trim();
            self.values.push(TypedValue { option, text, start: offset + start });
        }

        let text = rest[..end_of(0)].trim();
        if !text.is_empty() {
            let is_meant = |required| required || self.command.options.len() == 1;
            let option = self.unused().find(|option| is_meant(option.required));
            let option = option.ok_or_else(|| self.stray(text))?;
            self.values.insert(0, TypedValue { option, text, start: offset });
        }
        Ok(())
    }

    fn stray(&self, text: &str) -> super::Error {
        impossible(match self.command.options.as_slice() {
            [] => format!("{} takes no options, so leave out `{text}`", self.name()),
            options => {
                format!("put an option's name and a colon before `{text}`: {}", names(options))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(line: &str) -> Result<Vec<String>> {
        let text = |name, required| json!({"type": 3, "name": name, "required": required});
        let options = [text("character", true), text("what", true), text("reason", false)];
        let gm =
            json!({"name": "gm", "options": [{"type": 1, "name": "grant", "options": options}]});
        let commands = [serde_json::from_value(gm).unwrap()];
        let typed = TypedLine::parse(&commands, line)?;
        Ok(typed.values.iter().map(|v| format!("{}={}", v.option.name, v.text)).collect())
    }

    #[test]
    fn a_value_runs_to_the_next_option_of_this_command() {
        assert_eq!(
            read(r#"/gm grant what: Steel:2, "Shield, +1" note:somewhat:odd character:Ydrǣsk"#)
                .unwrap(),
            [r#"what=Steel:2, "Shield, +1" note:somewhat:odd"#, "character=Ydrǣsk"]
        );
    }

    #[test]
    fn leading_text_fills_the_first_required_option_left() {
        assert_eq!(
            read("/gm grant Old Tom what:Steel").unwrap(),
            ["character=Old Tom", "what=Steel"]
        );
        assert_eq!(read("/gm grant Steel character:Tom").unwrap(), ["what=Steel", "character=Tom"]);
    }

    #[test]
    fn a_mistake_names_its_remedy() {
        for (line, remedy) in [
            ("/mg", "the commands are gm"),
            ("/gm give", "needs one of: grant"),
            ("/gm grant what:a what:b", "given twice"),
            ("/gm grant x character:a what:b", "character, what, reason"),
        ] {
            assert!(read(line).unwrap_err().to_string().contains(remedy), "{line}");
        }
    }
}
