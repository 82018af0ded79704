//! Turns a typed line into an interaction's data, checking values as Discord's client does.

use std::path::Path;

use serde_json::{Value, json};

use super::definition::{Definition, Kind, names};
use super::server::{FILE_LIMIT, State, wire};
use super::typed_line::TypedLine;
use super::{Id, Result, impossible};

const LARGEST_INTEGER: i64 = (1 << 53) - 1;
const LONGEST_TEXT: usize = 6000;

pub(super) struct Resolver<'a> {
    state: &'a mut State,
    guild: Id,
    resolved: Value,
}

impl<'a> Resolver<'a> {
    pub fn new(state: &'a mut State, guild: Id) -> Self {
        Self { state, guild, resolved: json!({}) }
    }

    pub fn command(mut self, line: &TypedLine) -> Result<Value> {
        let blank = line.values.iter().filter(|value| value.text.is_empty());
        let missing = line.unused().chain(blank.map(|value| value.option));
        let missing = names(missing.filter(|option| option.required));
        if !missing.is_empty() {
            return Err(impossible(format!("{} also needs: {missing}", line.name())));
        }
        let given = line.values.iter().filter(|value| !value.text.is_empty());
        let options =
            given.map(|value| self.option(value.option, value.text)).collect::<Result<_>>()?;
        Ok(self.nest(line, options))
    }

    /// The last value is the focused one. Others that are not yet valid are left out.
    pub fn autocomplete(mut self, line: &TypedLine) -> Value {
        let mut options = Vec::new();
        if let Some((focused, others)) = line.values.split_last() {
            let others = others.iter().filter(|value| !value.text.is_empty());
            options.extend(others.filter_map(|value| self.option(value.option, value.text).ok()));
            let Definition { name, kind, .. } = focused.option;
            options.push(
                json!({"name": name, "type": *kind as u8, "value": focused.text, "focused": true}),
            );
        }
        self.nest(line, options)
    }

    fn nest(self, line: &TypedLine, options: Vec<Value>) -> Value {
        let mut inner = Value::from(options);
        for level in line.path.iter().rev() {
            let mut outer = json!({"name": level.name, "type": level.kind as u8});
            outer["options"] = inner;
            inner = Value::from(vec![outer]);
        }
        let mut data = inner[0].take();
        data["id"] = json!(wire::command_id(&line.path[0].name));
        data["resolved"] = self.resolved;
        data
    }

    fn option(&mut self, option: &Definition, text: &str) -> Result<Value> {
        let value = self
            .value(option, text)
            .map_err(|why| impossible(format!("`{}` {why}", option.name)))?;
        Ok(json!({"name": option.name, "type": option.kind as u8, "value": value}))
    }

    fn value(&mut self, option: &Definition, text: &str) -> Result<Value, String> {
        if !option.choices.is_empty() {
            return choice(option, text);
        }
        let name = text.strip_prefix(['@', '#']).unwrap_or(text);
        match option.kind {
            Kind::Text | Kind::Command | Kind::Group => {
                let (least, most) =
                    (option.min_length.unwrap_or(0), option.max_length.unwrap_or(LONGEST_TEXT));
                let fits = (least..=most).contains(&text.chars().count());
                fits.then(|| json!(text)).ok_or(format!("takes {least} to {most} characters"))
            }
            Kind::Integer => {
                let number =
                    text.parse().ok().filter(|n| (-LARGEST_INTEGER..=LARGEST_INTEGER).contains(n));
                let number: i64 =
                    number.ok_or(format!("takes a whole number below 2^53, not `{text}`"))?;
                within_bounds(option, number as f64).map(|()| json!(number))
            }
            Kind::Number => {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                let number = number.ok_or(format!("takes a number, not `{text}`"))?;
                within_bounds(option, number).map(|()| json!(number))
            }
            Kind::Boolean => match text.to_lowercase().as_str() {
                "true" | "yes" | "on" => Ok(json!(true)),
                "false" | "no" | "off" => Ok(json!(false)),
                _ => Err(format!("takes true or false, not `{text}`")),
            },
            Kind::User => Ok(self.user(name)),
            Kind::Role => self.role(name),
            Kind::Mentionable => self.role(name).or_else(|_| Ok(self.user(name))),
            Kind::Channel => self.channel(option, name),
            Kind::Attachment => self.attachment(text),
        }
    }

    fn resolve(&mut self, table: &str, id: Id, entry: Value) -> Value {
        self.resolved[table][id.to_string()] = entry;
        json!(id)
    }

    fn user(&mut self, name: &str) -> Value {
        let id = self.state.world.join(self.guild, name);
        self.resolve("members", id, wire::member(&self.state.world, self.guild, id));
        self.resolve("users", id, wire::user(id, name))
    }

    fn role(&mut self, name: &str) -> Result<Value, String> {
        let world = &self.state.world;
        let id = match name {
            "everyone" => self.guild,
            _ => world
                .find_role(self.guild, name)
                .ok_or(format!("takes a role, and there is no @{name}"))?,
        };
        let role = wire::role(world, id);
        Ok(self.resolve("roles", id, role))
    }

    fn channel(&mut self, option: &Definition, name: &str) -> Result<Value, String> {
        let found = self.state.world.find_channel(self.guild, name);
        let channel = found.ok_or(format!("takes a channel, and there is no #{name}"))?;
        if !option.channel_types.is_empty() && !option.channel_types.contains(&(channel.kind as u8))
        {
            return Err(format!("does not take the kind of channel that #{name} is"));
        }
        let (id, entry) = (channel.id, wire::channel(channel));
        Ok(self.resolve("channels", id, entry))
    }

    fn attachment(&mut self, text: &str) -> Result<Value, String> {
        let sent = self.state.messages.entries.values().rev().flat_map(|message| &message.files);
        let sent = sent.filter(|file| file.name == text).map(|file| file.data.clone()).next();
        let data = match sent {
            Some(data) => data,
            None => read_file(text)?.into(),
        };
        let name = Path::new(text).file_name().unwrap_or_default().to_string_lossy();
        let file = self.state.host_file(name.into_owned(), data);
        Ok(self.resolve("attachments", file.id, wire::attachment(&self.state.url, &file)))
    }
}

fn read_file(path: &str) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("takes a file, and `{path}` cannot be read: {error}");
    if std::fs::metadata(path).map_err(unreadable)?.len() > FILE_LIMIT as u64 {
        return Err("takes a file of at most 10 MiB".to_owned());
    }
    std::fs::read(path).map_err(unreadable)
}

fn choice(option: &Definition, text: &str) -> Result<Value, String> {
    let by_value = option.choices.iter().find(|choice| choice.typed() == text);
    let by_name =
        || super::message::best_label(&option.choices, text, |choice| choice.name.clone());
    by_value.or_else(by_name).map(|choice| choice.value.clone()).ok_or_else(|| {
        let names: Vec<_> = option.choices.iter().map(|choice| choice.name.as_str()).collect();
        format!("takes one of: {}", names.join(", "))
    })
}

fn within_bounds(option: &Definition, number: f64) -> Result<(), String> {
    match (option.min_value, option.max_value) {
        (Some(least), _) if number < least => Err(format!("must be at least {least}")),
        (_, Some(most)) if number > most => Err(format!("must be at most {most}")),
        _ => Ok(()),
    }
}
