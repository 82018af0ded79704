//! Discord's limits on messages, forms, suggestions and command definitions.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::body::Draft;
use super::refusal::{Answer, Refusal, invalid};
use crate::sandbox::definition::{Definition, Kind};
use crate::sandbox::{Control, ControlKind, Embed, Message, Suggestion};

pub const FILE_LIMIT: usize = 10 << 20;
pub(super) const REQUEST_LIMIT: usize = 25 << 20;

fn require(holds: bool, otherwise: &str) -> Answer<()> {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}

fn count(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Answer<()> {
    if allowed.contains(&found) {
        return Ok(());
    }
    Err(invalid(format!(
        "{what}: {found}, where Discord takes {} to {}",
        allowed.start(),
        allowed.end()
    )))
}

fn length(what: &str, text: &str, allowed: RangeInclusive<usize>) -> Answer<()> {
    let found = if text.trim().is_empty() { 0 } else { text.chars().count() };
    if allowed.contains(&found) {
        return Ok(());
    }
    let opening: String = text.chars().take(30).collect();
    count(&format!("characters in {what} ({opening:?})"), found, allowed)
}

fn distinct<'a>(what: &str, texts: impl IntoIterator<Item = &'a String>) -> Answer<()> {
    let mut seen = HashSet::new();
    match texts.into_iter().find(|text| !text.is_empty() && !seen.insert(*text)) {
        Some(repeated) => Err(invalid(format!("the {what} {repeated:?} is used twice"))),
        None => Ok(()),
    }
}

pub(super) fn message(message: &Message) -> Answer<()> {
    let Message { content, embeds, rows, files, .. } = message;
    if content.trim().is_empty() && embeds.is_empty() && rows.is_empty() && files.is_empty() {
        return Err(Refusal::EmptyMessage.blaming("a message is empty"));
    }
    length("the content", content, 0..=2000)?;
    count("embeds", embeds.len(), 0..=10)?;
    embeds.iter().try_for_each(embed)?;
    let total = embeds.iter().flat_map(Embed::texts).map(|text| text.chars().count()).sum();
    count("characters in all embeds", total, 0..=6000)?;
    count("rows of controls", rows.len(), 0..=5)?;
    rows.iter().try_for_each(|controls| row(controls))?;
    distinct("custom_id", message.controls().map(|control| &control.custom_id))?;
    count("files", files.len(), 0..=10)?;
    match files.iter().find(|file| file.data.len() > FILE_LIMIT) {
        Some(file) => Err(Refusal::TooLarge.blaming(format!("{} is over 10 MiB", file.name))),
        None => Ok(()),
    }
}

/// Discord would take these, and ping whomever a member had typed into the text.
pub(super) fn mentions(draft: &Draft) -> Answer<()> {
    let Some(allowed) = &draft.allowed_mentions else {
        let silent = draft.content.as_deref().is_none_or(str::is_empty);
        return require(
            silent,
            "a message has content but no allowed_mentions, so it could ping anyone",
        );
    };
    let listed_only = allowed.parse.is_empty() && allowed.roles.len() <= 1;
    require(
        listed_only,
        "allowed_mentions lets a message ping more than the users it lists and one role",
    )?;
    count("users in allowed_mentions", allowed.users.len(), 0..=100)
}

pub(super) fn nonce(nonce: &str) -> Answer<()> {
    length("the nonce", nonce, 0..=25)
}

fn embed(embed: &Embed) -> Answer<()> {
    require(embed.texts().any(|text| !text.trim().is_empty()), "an embed is empty")?;
    length("an embed's title", &embed.title, 0..=256)?;
    length("an embed's description", &embed.description, 0..=4096)?;
    length("an embed's footer", &embed.footer, 0..=2048)?;
    length("an embed's author", &embed.author, 0..=256)?;
    count("fields in an embed", embed.fields.len(), 0..=25)?;
    embed.fields.iter().try_for_each(|field| {
        length("a field's name", &field.name, 0..=256)?;
        length("a field's value", &field.value, 0..=1024)
    })
}

fn row(controls: &[Control]) -> Answer<()> {
    count("controls in a row", controls.len(), 1..=5)?;
    controls.iter().try_for_each(|control| match control.kind {
        ControlKind::Button => button(control),
        ControlKind::Select if controls.len() == 1 => select(control),
        ControlKind::Select => Err(invalid("a select menu shares its row")),
        ControlKind::TextInput => Err(invalid("a text input is outside a form")),
    })
}

fn custom_id(id: &str) -> Answer<()> {
    length("a custom_id", id, 1..=100)
}

fn button(button: &Control) -> Answer<()> {
    length("a button's label", &button.label, usize::from(button.emoji.is_empty())..=80)?;
    if button.url.is_empty() {
        return custom_id(&button.custom_id);
    }
    require(button.custom_id.is_empty(), "a link button has a custom_id")
}

fn select(select: &Control) -> Answer<()> {
    custom_id(&select.custom_id)?;
    length("a select's placeholder", &select.placeholder, 0..=150)?;
    count("options in a select", select.options.len(), 1..=25)?;
    let most = select.max_values.unwrap_or(1);
    count("a select's max_values", most, 1..=select.options.len())?;
    count("a select's min_values", select.min_values.unwrap_or(1), 0..=most)?;
    count(
        "default options",
        select.options.iter().filter(|option| option.default).count(),
        0..=most,
    )?;
    distinct("option value", select.options.iter().map(|option| &option.value))?;
    select.options.iter().try_for_each(|option| {
        length("an option's label", &option.label, 1..=100)?;
        length("an option's value", &option.value, 1..=100)?;
        length("an option's description", &option.description, 0..=100)
    })
}

pub(super) fn form(draft: &Draft) -> Answer<()> {
    custom_id(&draft.custom_id)?;
    length("a form's title", &draft.title, 1..=45)?;
    let rows = draft.components.as_deref().unwrap_or_default();
    count("rows in a form", rows.len(), 1..=5)?;
    rows.iter().try_for_each(|row| count("inputs in a row", row.components.len(), 1..=1))?;
    let inputs = || rows.iter().flat_map(|row| &row.components);
    distinct("custom_id", inputs().map(|input| &input.custom_id))?;
    inputs().try_for_each(|input| {
        require(input.kind == ControlKind::TextInput, "a form's row holds no text input")?;
        custom_id(&input.custom_id)?;
        length("an input's label", &input.label, 1..=45)?;
        length("an input's placeholder", &input.placeholder, 0..=100)?;
        let most = input.max_length.unwrap_or(4000);
        count("an input's max_length", most, 1..=4000)?;
        count("an input's min_length", input.min_length.unwrap_or(0), 0..=most)?;
        length("an input's value", &input.value, 0..=most)
    })
}

pub(super) fn choices(choices: &[Suggestion]) -> Answer<()> {
    count("choices", choices.len(), 0..=25)?;
    choices.iter().try_for_each(|choice| {
        length("a choice's name", &choice.name, 1..=100)?;
        length("a choice's value", &choice.typed(), 0..=100)
    })
}

pub(super) fn commands(commands: &[Definition]) -> Answer<()> {
    count("commands", commands.len(), 0..=100)?;
    distinct("command name", commands.iter().map(|command| &command.name))?;
    commands.iter().try_for_each(|command| {
        require(command.kind == Kind::Command, "the sandbox has slash commands only")?;
        count(&format!("characters in /{}", command.name), size(command), 0..=8000)?;
        definition(command)
    })
}

fn size(node: &Definition) -> usize {
    let choices = node.choices.iter().flat_map(|choice| [choice.name.clone(), choice.typed()]);
    let texts = choices.chain([node.name.clone(), node.description.clone()]);
    texts.map(|text| text.chars().count()).chain(node.options.iter().map(size)).sum()
}

fn definition(node: &Definition) -> Answer<()> {
    let Definition { name, options, .. } = node;
    let rule = |holds, broken: &str| require(holds, &format!("`{name}` {broken}"));
    length("a name", name, 1..=32)?;
    let allowed = |c: char| "-_'".contains(c) || (c.is_alphanumeric() && !c.is_uppercase());
    rule(name.chars().all(allowed), "may hold only lowercase letters, digits and -_'")?;
    length(&format!("the description of `{name}`"), &node.description, 1..=100)?;
    count(&format!("options of `{name}`"), options.len(), 0..=25)?;
    distinct("option name", options.iter().map(|option| &option.name))?;
    rule(
        options.is_sorted_by_key(|option| !option.required),
        "has a required option after an optional one",
    )?;
    rule(!node.autocomplete || node.choices.is_empty(), "has both choices and autocomplete")?;
    count("an option's max_length", node.max_length.unwrap_or(1), 1..=6000)?;
    choices(&node.choices)?;
    let mixed = node.has_subcommands() && options.iter().any(Definition::is_option);
    rule(!mixed, "has both subcommands and options")?;
    let too_deep = |child: &Definition| match child.kind {
        Kind::Group => child.options.iter().any(|inner| inner.kind != Kind::Command),
        _ => child.has_subcommands(),
    };
    rule(!options.iter().any(too_deep), "nests deeper than command, group, subcommand")?;
    options.iter().try_for_each(definition)
}
