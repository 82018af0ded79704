//! The interactive prompt, and what Tab offers there.

use anyhow::{Context, Result};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};
use tokio::runtime::Handle;

use super::step::{VERBS, verb_of};
use super::text::harmless;
use crate::sandbox::Member;
use crate::sandbox::definition::{Definition, Kind};
use crate::sandbox::typed_line::{TypedLine, descend};

/// The editor is lent to a blocking thread while a line is typed, so that the bot keeps running.
pub(super) struct Prompt(Option<Editor<Tab, DefaultHistory>>);

impl Prompt {
    pub fn new() -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
        Ok(Self(Some(Editor::with_config(config.build())?)))
    }

    /// `None` at the end of input. Ctrl-C abandons the line.
    pub async fn read(&mut self, prompt: String, member: &Member) -> Result<Option<String>> {
        let mut editor = self.0.take().context("the prompt was interrupted")?;
        editor.set_helper(Some(Tab { member: member.clone(), runtime: Handle::current() }));
        let (line, editor) =
            tokio::task::spawn_blocking(move || (editor.readline(&prompt), editor)).await?;
        self.0 = Some(editor);
        match line {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted) => {
                Ok(Some("# Type quit, or press Ctrl-D, to leave.".to_owned()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

struct Tab {
    member: Member,
    runtime: Handle,
}

impl rustyline::Helper for Tab {}
impl rustyline::highlight::Highlighter for Tab {}
impl rustyline::validate::Validator for Tab {}
impl rustyline::hint::Hinter for Tab {
    type Hint = String;
}

impl Completer for Tab {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(self.runtime.block_on(completions(&self.member, &line[..cursor])))
    }
}

/// Where the text to replace begins, and what could replace it.
pub(in crate::sandbox) async fn completions(member: &Member, line: &str) -> (usize, Vec<Pair>) {
    let word = line.rsplit(char::is_whitespace).next().unwrap_or(line);
    let word_start = line.len() - word.len();
    let command = line.trim_start().trim_start_matches("suggest ").trim_start();
    let commands = member.guild.sandbox.state().commands().unwrap_or_default();

    if !command.starts_with('/') {
        let words = match line[..word_start].trim() {
            "" => VERBS.iter().skip(1).map(|(usage, _)| format!("{} ", verb_of(usage))).collect(),
            _ => names(member, Kind::Channel),
        };
        return (word_start, starting_with(word, words));
    }
    let (path, _) = descend(&commands, &command[..command.len() - word.len()]);
    match path.last() {
        None => (word_start, starting_with(word, commands.iter().map(|c| format!("/{} ", c.name)))),
        Some(parent) if parent.has_subcommands() => {
            (word_start, starting_with(word, parent.options.iter().map(|c| format!("{} ", c.name))))
        }
        Some(_) => {
            let (start, offers) = option_completions(member, &commands, command, word).await;
            (line.len() - command.len() + start, offers)
        }
    }
}

/// Offers options' names between values, and values within one.
async fn option_completions(
    member: &Member,
    commands: &[Definition],
    line: &str,
    word: &str,
) -> (usize, Vec<Pair>) {
    let word_start = line.len() - word.len();
    let before = TypedLine::parse(commands, &line[..word_start]);
    let unused =
        before.iter().flat_map(TypedLine::unused).map(|option| format!("{}:", option.name));
    let option_names = if word.contains(':') { Vec::new() } else { starting_with(word, unused) };

    let typed = TypedLine::parse(commands, line);
    let Some(value) = typed.as_ref().ok().and_then(|typed| typed.values.last()) else {
        return (word_start, option_names);
    };
    let values = match member.suggest(line).await {
        Ok(suggestions) => suggestions.iter().map(|s| pair(&s.name, &s.typed())).collect(),
        Err(_) => starting_with(value.text, names(member, value.option.kind)),
    };
    // A suggestion that carries on from the typed text wins over a name: `Long s` may be `Long sword`.
    let so_far = line[value.start..].trim_start().to_lowercase();
    let continues =
        values.iter().any(|value: &Pair| value.replacement.to_lowercase().starts_with(&so_far));
    if continues || option_names.is_empty() {
        (value.start, values)
    } else {
        (word_start, option_names)
    }
}

/// What Discord's own pickers would list.
fn names(member: &Member, kind: Kind) -> Vec<String> {
    let world = &member.guild.sandbox.state().world;
    let guild = &world.guilds[&member.guild.id()];
    let mut names = match kind {
        Kind::Boolean => vec!["true".to_owned(), "false".to_owned()],
        Kind::Channel => {
            world.channels_of(guild.id).map(|channel| format!("#{}", channel.name)).collect()
        }
        Kind::Role => guild.roles.iter().map(|id| format!("@{}", world.names[id])).collect(),
        Kind::User => guild.members.keys().map(|id| format!("@{}", world.names[id])).collect(),
        _ => Vec::new(),
    };
    names.sort();
    names
}

fn starting_with(typed: &str, words: impl IntoIterator<Item = String>) -> Vec<Pair> {
    let mut words: Vec<_> = words.into_iter().filter(|word| word.starts_with(typed)).collect();
    words.dedup();
    words.iter().map(|word| pair(word.trim_end(), word)).collect()
}

fn pair(display: &str, replacement: &str) -> Pair {
    let one_line = |text| harmless(text).replace('\n', " ");
    Pair { display: one_line(display), replacement: one_line(replacement) }
}
