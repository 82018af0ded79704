//! Carries out one step of a script.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::card::Card;
use super::markdown::Reader;
use super::step::{Change, Step, VERBS};
use super::text::{Style, Text};
use super::{Host, Terminal};
use crate::sandbox::world::ChannelKind;
use crate::sandbox::{Channel, Control, Message, Reply};

impl<H: Host, W: Write> Terminal<H, W> {
    pub(super) async fn perform(&mut self, step: &Step<'_>) -> Result<()> {
        let member = self.member.clone();
        match *step {
            Step::Command(line) => self.open_form(member.command(line).await?),
            Step::Suggest(line) => {
                let card = Card::suggestions(&member.suggest(line).await?, &member.name);
                Ok(self.screen.show_private(&card)?)
            }
            Step::Press { label, on } => {
                self.tap(label, on, &format!("enabled [{label}] button")).await
            }
            Step::PressTwice { label, on } => {
                let message = self.with_button(label, on)?;
                let (first, second) =
                    tokio::join!(member.press(&message, label), member.press(&message, label));
                self.open_form(first?).and(self.open_form(second?))
            }
            Step::Choose { option, on } => {
                self.tap(
                    option,
                    on,
                    &format!("menu that offers `{}`", option.split(" | ").next().unwrap_or(option)),
                )
                .await
            }
            Step::Show(number) => {
                let (message, now) = (self.screen.card(number)?.clone(), self.host.now());
                let card = Card::message(
                    &Reader { world: &self.sandbox.state().world, now },
                    &message,
                    number,
                    &[],
                );
                Ok(self.screen.show(&card, message.origin, message.is_private())?)
            }
            Step::Fill(ref answers) => {
                let form = self
                    .forms
                    .get(&member.id)
                    .with_context(|| format!("{} has no form open", member.name))?;
                let answers: Vec<_> =
                    answers.iter().map(|(label, text)| (*label, text.as_str())).collect();
                member.submit(form, &answers).await?;
                self.forms.remove(&member.id);
                Ok(())
            }
            Step::Wait { seconds } => self.host.advance(seconds.cast_signed()).await,
            Step::Rewind { seconds } => self.host.advance(-seconds.cast_signed()).await,
            Step::Restart => {
                let earlier = self.sandbox.connections();
                self.host.restart().await?;
                Ok(self.sandbox.connected_after(earlier).await?)
            }
            Step::Arrange(ref change) => self.arrange(change),
            Step::Save { file, path } => std::fs::write(path, &self.screen.file(file)?.data)
                .with_context(|| format!("cannot write {path}")),
            Step::Help => self.help(),
        }
    }

    pub(super) fn find_channel(&self, name: &str) -> Result<Channel> {
        let found = self.member.guild.find(name);
        found.with_context(|| format!("there is no #{name}; `channel #{name}` makes it"))
    }

    /// A list is drawn as buttons or as a menu by its length, so either verb takes either.
    async fn tap(&mut self, label: &str, on: Option<usize>, wanted: &str) -> Result<()> {
        let first = label.split(" | ").next().unwrap_or(label);
        let offers =
            |message: &Message| message.button(label).is_some() || message.select(first).is_some();
        let (member, message) = (self.member.clone(), self.target(on, offers, wanted)?);
        let is_exact =
            |select: &Control| select.options.iter().any(|it| it.label.eq_ignore_ascii_case(first));
        let is_option = match message.button(label) {
            Some(button) => {
                !button.label.eq_ignore_ascii_case(label)
                    && message.select(first).is_some_and(is_exact)
            }
            None => message.select(first).is_some(),
        };
        self.open_form(match is_option {
            true => member.choose(&message, label).await?,
            false => member.press(&message, label).await?,
        })
    }

    fn open_form(&mut self, reply: Reply) -> Result<()> {
        if let Some(form) = reply.form {
            self.screen.show_private(&Card::form(&form, &self.member.name))?;
            self.forms.insert(self.member.id, form);
        }
        Ok(())
    }

    fn with_button(&self, label: &str, on: Option<usize>) -> Result<Message> {
        self.target(
            on,
            |message| message.button(label).is_some(),
            &format!("enabled [{label}] button"),
        )
    }

    /// The card with this number, or else the newest of this guild that the member sees and that fits.
    fn target(
        &self,
        on: Option<usize>,
        fits: impl Fn(&Message) -> bool,
        wanted: &str,
    ) -> Result<Message> {
        if let Some(number) = on {
            return self.screen.card(number).cloned();
        }
        let here = |message: &Message| {
            self.sandbox.state().world.channels[&message.channel].guild == self.member.guild.id()
        };
        let found = self
            .screen
            .current()
            .find(|message| fits(message) && here(message) && self.member.can_see(message));
        found.cloned().with_context(|| format!("{} sees no {wanted}", self.member.name))
    }

    fn arrange(&mut self, change: &Change) -> Result<()> {
        let guild = self.member.guild.clone();
        let category = |name: Option<&str>| name.map(|name| guild.category(name));
        match *change {
            Change::AddRole { member, role } => guild.member(member).add_role(role),
            Change::RemoveRole { member, role } => {
                let known = self.sandbox.state().world.find_role(guild.id(), role).is_some();
                ensure!(known, "there is no role called {role}");
                guild.member(member).remove_role(role);
            }
            Change::Mentionable(role) => {
                let role = guild.role(role);
                self.sandbox.state().world.mentionable.push(role);
            }
            Change::Admin(member) => guild.member(member).grant_manage_server(),
            Change::Category(name) => drop(guild.category(name)),
            Change::Channel { name, category: parent } => {
                drop(guild.channel(name, category(parent).as_ref()))
            }
            Change::Forum { name, category: parent } => {
                drop(guild.forum(name, category(parent).as_ref()))
            }
            Change::Thread { name, parent } => {
                let parent = self.find_channel(parent)?;
                let holds_threads = matches!(parent.kind(), ChannelKind::Text | ChannelKind::Forum);
                ensure!(holds_threads, "only a channel or a forum can hold a thread");
                guild.thread(name, &parent);
            }
            Change::Delete(name) => self.find_channel(name)?.delete(),
            Change::Forbid(name) => self.find_channel(name)?.forbid(),
            Change::Hide(name) => self.find_channel(name)?.hide(),
            Change::Lock(name) => {
                let thread = self.find_channel(name)?;
                ensure!(
                    thread.kind() == ChannelKind::Thread,
                    "only a thread can be locked; try `forbid #{name}`"
                );
                thread.lock();
            }
            Change::Reopen(name) => self.find_channel(name)?.reopen(),
            Change::Guild(name) => self.member = self.sandbox.guild(name).member(&self.member.name),
            Change::Outage => guild.outage(),
            Change::Kick => guild.kick(),
            Change::CommandsOnly => guild.keep_commands_only(),
            Change::Invite => guild.invite(),
        }
        Ok(())
    }

    fn help(&mut self) -> Result<()> {
        let commands = self.sandbox.state().commands()?;
        for usage in commands.iter().flat_map(|command| command.usage("/")) {
            self.screen.say(&Text::new(Style::PLAIN, &usage), "    ")?;
        }
        self.screen.separate()?;
        for (usage, purpose) in VERBS {
            self.screen.say(
                &Text::new(Style::BOLD, &format!("{usage:32}")).then(Style::PLAIN, purpose),
                "",
            )?;
        }
        Ok(())
    }
}
