//! What a member can do: run a command, ask for suggestions, press, choose and fill in a form.

use serde_json::{Value, json};
use tokio::time::timeout;

use super::definition::Definition;
use super::message::best_label;
use super::options::Resolver;
use super::server::{Action, FIRST_RESPONSE, Interaction, Stage};
use super::typed_line::{TypedLine, TypedValue};
use super::{
    Audience, Channel, Control, ControlKind, Error, Form, Guild, Id, Message, Reply, Result,
    Suggestion, impossible,
};

const LONGEST_INPUT: usize = 4000;

/// A user in one guild, looking at one channel. Each action returns once the bot has answered it.
#[derive(Clone)]
pub struct Member {
    pub(super) guild: Guild,
    pub(super) id: Id,
    pub(super) name: String,
    pub(super) channel: Id,
}

impl Member {
    pub fn id(&self) -> Id {
        self.id
    }

    /// The same member, looking at another channel or thread of the guild.
    pub fn at(&self, channel: &Channel) -> Self {
        Self { channel: channel.id(), ..self.clone() }
    }

    pub fn add_role(&self, name: &str) {
        self.remove_role(name);
        let role = self.guild.role(name);
        self.guild.sandbox.state().world.membership(self.guild.id(), self.id).roles.push(role);
    }

    pub fn remove_role(&self, name: &str) {
        let world = &mut self.guild.sandbox.state().world;
        let role = world.find_role(self.guild.id(), name);
        world.membership(self.guild.id(), self.id).roles.retain(|held| Some(*held) != role);
    }

    pub fn grant_manage_server(&self) {
        self.guild.sandbox.state().world.membership(self.guild.id(), self.id).manages_server = true;
    }

    pub fn can_see(&self, message: &Message) -> bool {
        let in_sight = self.guild.sandbox.state().world.can_see(self.id, message.channel);
        in_sight && !message.deleted && !self.is_shut_out_of(message)
    }

    /// Runs a slash command written as Discord shows it: `/gm grant character:Brenna what:2 Steel`.
    pub async fn command(&self, line: &str) -> Result<Reply> {
        let commands = self.guild.sandbox.state().commands()?;
        let line = TypedLine::parse(&commands, line)?;
        let data =
            Resolver::new(&mut self.guild.sandbox.state(), self.guild.id()).command(&line)?;
        self.send(Action::Command, data, self.channel, None).await
    }

    /// What Discord would offer for the last option of a half-typed command.
    pub async fn suggest(&self, line: &str) -> Result<Vec<Suggestion>> {
        let commands = self.guild.sandbox.state().commands()?;
        let mut line = TypedLine::parse(&commands, line)?;
        if line.values.is_empty() {
            let first = line.command.options.first();
            line.values.extend(first.map(|option| TypedValue { option, text: "", start: 0 }));
        }
        match line.values.last() {
            Some(last) if last.option.autocomplete => {}
            Some(last) => return fixed_choices(last.option, last.text),
            None => return Err(impossible(format!("{} has no options", line.name()))),
        }
        let data =
            Resolver::new(&mut self.guild.sandbox.state(), self.guild.id()).autocomplete(&line);
        Ok(self.send(Action::Autocomplete, data, self.channel, None).await?.suggestions)
    }

    /// Presses a button of this copy of the message, even if the bot has since removed it.
    pub async fn press(&self, message: &Message, label: &str) -> Result<Reply> {
        let button = message.button(label);
        let button = button
            .ok_or_else(|| impossible(format!("that message has no enabled [{label}] button")))?;
        let data = json!({"custom_id": button.custom_id, "component_type": button.kind as u8});
        self.operate(message, data).await
    }

    /// Picks an option of a select menu, or several written as `Oak | Ash`.
    pub async fn choose(&self, message: &Message, options: &str) -> Result<Reply> {
        let not_offered =
            |option| impossible(format!("that message's menu does not offer `{option}`"));
        let first = options.split(" | ").next().unwrap_or(options);
        let select = message.select(first).ok_or_else(|| not_offered(first))?;
        let values = options
            .split(" | ")
            .map(|typed| Ok(&select.option(typed).ok_or_else(|| not_offered(typed))?.value));
        let values = values.collect::<Result<Vec<_>>>()?;
        let (least, most) = (select.min_values.unwrap_or(1), select.max_values.unwrap_or(1));
        if !(least..=most).contains(&values.len()) {
            return Err(impossible(format!("that menu takes {least} to {most} options")));
        }
        let data = json!({"custom_id": select.custom_id, "component_type": select.kind as u8, "values": values});
        self.operate(message, data).await
    }

    /// Submits a form with `(label, text)` answers. Other inputs keep what they were prefilled with.
    pub async fn submit(&self, form: &Form, answers: &[(&str, &str)]) -> Result<Reply> {
        let mut inputs = form.inputs.clone();
        for (label, text) in answers {
            let found = best_label(&form.inputs, label, Control::caption).ok_or_else(|| {
                let labels: Vec<_> = form.inputs.iter().map(Control::caption).collect();
                impossible(format!("the form has no `{label}`; it asks for: {}", labels.join(", ")))
            })?;
            for input in inputs.iter_mut().filter(|input| input.custom_id == found.custom_id) {
                input.value = (*text).to_owned();
            }
        }
        let rows = inputs.iter().map(submitted_row).collect::<Result<Vec<_>>>()?;
        let data = json!({"custom_id": form.custom_id, "components": rows});
        let source =
            form.source.and_then(|id| self.guild.sandbox.state().messages.get(id).cloned());
        self.send(Action::Submit, data, form.channel, source.as_ref()).await
    }

    /// Waits for the first message that the bot adds to its reply.
    pub async fn follow_up(&self, reply: &Reply) -> Result<Message> {
        let added = self.guild.sandbox.until("a follow-up", |state| {
            state.messages_of(reply.interaction).into_iter().nth(reply.messages.len())
        });
        added.await
    }

    fn is_shut_out_of(&self, message: &Message) -> bool {
        matches!(&message.audience, Audience::Only(reader) if *reader != self.name)
    }

    async fn operate(&self, message: &Message, data: Value) -> Result<Reply> {
        if self.is_shut_out_of(message) {
            return Err(impossible(format!(
                "that message is private, and {} cannot see it",
                self.name
            )));
        }
        self.send(Action::Control, data, message.channel, Some(message)).await
    }

    async fn send(
        &self,
        action: Action,
        data: Value,
        channel: Id,
        source: Option<&Message>,
    ) -> Result<Reply> {
        let sandbox = &self.guild.sandbox;
        let interaction = Interaction { action, data, user: self.id, channel, source };
        let (id, mut answer) = sandbox.state().interact(interaction)?;
        let mut outcome = timeout(FIRST_RESPONSE, &mut answer).await;
        if outcome.is_err() {
            let stage = sandbox.state().stage(id);
            if stage == Some(Stage::Unacknowledged) {
                return Err(Error::Unanswered);
            }
            outcome = timeout(sandbox.patience, answer).await;
        }
        outcome.ok().and_then(Result::ok).ok_or(Error::TimedOut("the answer that the bot deferred"))
    }
}

fn fixed_choices(option: &Definition, typed: &str) -> Result<Vec<Suggestion>> {
    if option.choices.is_empty() {
        return Err(impossible(format!("`{}` has no suggestions", option.name)));
    }
    let typed = typed.to_lowercase();
    Ok(option
        .choices
        .iter()
        .filter(|choice| choice.name.to_lowercase().contains(&typed))
        .cloned()
        .collect())
}

fn submitted_row(input: &Control) -> Result<Value> {
    let Control { label, value, custom_id, .. } = input;
    let (least, most) = (input.min_length.unwrap_or(0), input.max_length.unwrap_or(LONGEST_INPUT));
    if value.is_empty() && input.required != Some(false) {
        return Err(impossible(format!("the form needs `{label}`")));
    }
    if !value.is_empty() && !(least..=most).contains(&value.chars().count()) {
        return Err(impossible(format!("`{label}` takes {least} to {most} characters")));
    }
    let input =
        json!({"type": ControlKind::TextInput as u8, "custom_id": custom_id, "value": value});
    Ok(json!({"type": 1, "components": [input]}))
}
