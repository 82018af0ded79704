//! Exporting and restoring a campaign. Both take long, so they run beside the queue of commands.

use std::io;
use std::io::{BufRead, Cursor, Write};

use super::dispatch::queue::Queue;
use anyhow::anyhow;
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio::sync::Semaphore;

use super::shared::{Interaction, RequestState, Transaction};
use super::{
    Caller, File, Line, Reply, Service, Snowflake, Span, Tone, campaigns, without_controls,
};
use crate::archive::{Allowance, Arrival, Exporter};
use crate::campaign::Campaign;
use crate::cards::{Error, Outcome, View};
use crate::refusal::Refusal;
use crate::store::Host;
use crate::{limits, name, refuse};

/// One move at a time for each guild, and few at all, which bounds their memory and scratch disk.
pub struct Moves {
    queue: Queue,
    at_once: Semaphore,
}

impl Default for Moves {
    fn default() -> Self {
        Self { queue: Queue::default(), at_once: Semaphore::new(2) }
    }
}

/// What a restored campaign takes from its new guild.
#[derive(Debug, Clone, Default)]
pub struct Home {
    /// In place of the name in the file.
    pub name: Option<String>,
    pub gm_role: Option<Snowflake>,
    pub gm_channel: Option<Snowflake>,
}

impl Service {
    pub async fn export_campaign(&self, caller: Caller) -> Reply {
        let export = async {
            let campaign = self.look(&caller, |interaction| {
                let tx = Transaction::open(interaction, &mut RequestState::default())?;
                tx.require_gm()?;
                Ok(tx.campaign.clone())
            });
            let (campaign, service) = (campaign.await?, self.clone());
            self.in_turn(&caller, off_thread(move || service.packed(&campaign))).await
        };
        without_controls(export.await, &caller)
    }

    /// `download` is not started for someone who may not restore.
    pub async fn restore_campaign(
        &self,
        caller: Caller,
        home: Home,
        download: impl Future<Output = Result<Vec<u8>, Refusal>>,
    ) -> Reply {
        let restore = async {
            self.look(&caller, |interaction| campaigns::require_manager(&interaction)).await?;
            let (service, restorer) = (self.clone(), caller.clone());
            let work = async {
                let file = Cursor::new(download.await?);
                off_thread(move || {
                    let arrival = checked(file, &home, Allowance::MEMBER)?;
                    service.settle(&restorer, home, &arrival)
                })
                .await
            };
            self.in_turn(&caller, work).await
        };
        without_controls(restore.await.map(|restored| restored.view()), &caller)
    }

    /// For the host's command line. It blocks its thread. Since `open` may make a database, it is
    /// called only for a sound file.
    pub fn restore_as_host(
        open: impl FnOnce() -> anyhow::Result<Self>,
        guild: Snowflake,
        home: Home,
        file: impl BufRead,
    ) -> anyhow::Result<Restored> {
        let arrival = checked(file, &home, Allowance::HOST)?;
        open()?.settle(&Caller { guild, ..Caller::default() }, home, &arrival)
    }

    async fn look<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce(Interaction<'_>) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let (service, caller) = (self.clone(), caller.clone());
        self.database
            .read(move |host| Ok(service.interaction(host, &caller, work)))
            .await
            .map_err(Error::Fault)?
    }

    /// For work that rolls no dice and draws no buttons.
    pub(super) fn interaction<T>(
        &self,
        host: Host<'_>,
        caller: &Caller,
        work: impl FnOnce(Interaction<'_>) -> T,
    ) -> T {
        work(Interaction {
            host,
            caller,
            now: (self.clock)(),
            chance: &mut StdRng::seed_from_u64(0),
        })
    }

    async fn in_turn<T>(
        &self,
        caller: &Caller,
        work: impl Future<Output = Outcome<T>>,
    ) -> Outcome<T> {
        let Some(_turn) = self.moves.queue.turn(caller).await else {
            refuse!("Several of your exports or restores are still waiting. Let them finish.");
        };
        let _place = self.moves.at_once.acquire().await;
        work.await
    }

    fn packed(&self, campaign: &Campaign) -> anyhow::Result<View> {
        let mut file = Attachable::default();
        let written = Exporter::open(self.database.path())?.write(campaign.id, &mut file);
        if file.overflowed {
            refuse!(
                "{0} packs to more than {1} MB, which is too large for Discord. Ask the bot's host to run: forgehand export FILE --guild {2} --campaign \"{0}\"",
                campaign.name,
                limits::EXPORT_BYTES / limits::MEGABYTE,
                campaign.guild.0,
            );
        }
        let mut view = View::new(format!("{} is exported", campaign.name))
            .with(format!(
                "The file has the whole campaign, with {} of history.",
                entries(written?)
            ))
            .with(Line::strong("It holds every secret, so share it only with GMs."))
            .with("/campaign restore makes a new campaign from it, here or on another server.");
        view.card.files.push(File { name: file_name(&campaign.name), bytes: file.bytes });
        Ok(view)
    }

    fn settle(&self, caller: &Caller, home: Home, arrival: &Arrival) -> anyhow::Result<Restored> {
        let name = &arrival.campaign.name;
        let require_room = |host: Host<'_>| {
            self.interaction(host, caller, |interaction| {
                campaigns::require_room(&interaction, name)
            })
            .map_err(flattened)
        };
        self.database.write_blocking(require_room)?;
        arrival.settle(&self.database, (self.clock)(), |host, id| {
            // Another campaign may have taken the name, or the last place, during the copy.
            require_room(host)?;
            let (name, guild, Home { gm_role, gm_channel, .. }) =
                (name.clone(), caller.guild, home);
            let campaign =
                Campaign { id, guild, name, gm_role, gm_channel, ..arrival.campaign.clone() };
            host.save_campaign(&campaign)?;
            let (store, has_company) = (host.store(id), host.campaigns(guild)?.len() > 1);
            let (characters, projects) = (store.characters()?.len(), store.open_projects()?.len());
            Ok(Restored {
                campaign,
                characters,
                projects,
                entries: store.last_entry()?,
                has_company,
            })
        })
    }
}

/// The campaign in a file, under the name that it is to have.
fn checked(file: impl BufRead, home: &Home, allowance: Allowance) -> anyhow::Result<Arrival> {
    let mut arrival = Arrival::check(file, allowance)?;
    arrival.campaign.name = name::checked(home.name.as_ref().unwrap_or(&arrival.campaign.name))?;
    Ok(arrival)
}

pub struct Restored {
    pub campaign: Campaign,
    characters: usize,
    projects: usize,
    entries: i64,
    has_company: bool,
}

impl Restored {
    /// What came back, and what to do next.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![
            format!(
                "It has {}, {} under way and {} of history, under the {} rules.",
                name::counted(self.characters as i64, "character"),
                name::counted(self.projects as i64, "project"),
                entries(self.entries),
                self.campaign.ruleset,
            ),
            "Buttons on old messages do not reach it: /projects and /gm inbox draw what is open. Players who want reminders turn them on again.".to_owned(),
        ];
        if self.has_company {
            sentences.push(
                "This server has several campaigns. Use /campaign here in each one's channel."
                    .to_owned(),
            );
        }
        sentences
    }

    fn view(&self) -> View {
        let gms = campaigns::gms(&self.campaign);
        let mut view = View::new(format!("{} is restored", self.campaign.name));
        view.lines(self.sentences());
        view.card.tone = Tone::Good;
        view.with(
            Line::from("Its GMs, who can see its secrets, are those with ").then(gms).text("."),
        )
    }
}

fn entries(count: i64) -> String {
    format!("{count} {}", if count == 1 { "entry" } else { "entries" })
}

/// Discord drops anything but ASCII from a file's name.
fn file_name(campaign: &str) -> String {
    let words = campaign
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let words: Vec<_> = words.chain(["campaign"]).collect();
    format!("{}.json.gz", words.join("-").to_lowercase())
}

/// Fails the export as soon as it is too large to attach.
#[derive(Default)]
struct Attachable {
    bytes: Vec<u8>,
    overflowed: bool,
}

impl Write for Attachable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.overflowed |= (self.bytes.len() + bytes.len()) as u64 > limits::EXPORT_BYTES;
        if self.overflowed {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Outcome<T> {
    let outcome =
        tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| Err(anyhow!(panic)));
    outcome.map_err(|error| error.downcast::<Refusal>().map_or_else(Error::Fault, Error::from))
}

/// A refusal as bare words, which the command line can print too.
fn flattened(error: Error) -> anyhow::Error {
    let words = |span| match span {
        Span::Text(text) | Span::Strong(text) => Some(text),
        _ => None,
    };
    match error {
        Error::Refused(view) => {
            Refusal(view.card.lines.into_iter().flat_map(|line| line.0).filter_map(words).collect())
                .into()
        }
        Error::Fault(fault) => fault,
    }
}
