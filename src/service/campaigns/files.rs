//! Exporting and restoring a campaign. Both take long, so they run beside the queue of commands.

use std::io::{self, BufRead, Cursor, Write};

use anyhow::anyhow;
use tokio::sync::Semaphore;

use crate::archive::{Allowance, Arrival, Exporter};
use crate::campaign::{Campaign, GmProof, Snowflake};
use crate::cards::campaigns::Restored;
use crate::cards::{self, Error, Outcome, View};
use crate::refusal::Refusal;
use crate::request::Caller;
use crate::service::dispatch::queue::Queue;
use crate::service::shared::{Interaction, RequestState, Transaction, founding};
use crate::service::{Reply, Service, without_controls};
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
                Ok((tx.require_gm()?, tx.campaign.clone()))
            });
            let ((proof, campaign), service) = (campaign.await?, self.clone());
            self.in_turn(&caller, off_thread(move || service.packed(proof, &campaign))).await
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
            self.look(&caller, |interaction| founding::require_manager(&interaction)).await?;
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

    fn packed(&self, proof: GmProof, campaign: &Campaign) -> anyhow::Result<View> {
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
        Ok(cards::campaigns::exported(proof, campaign, written?, file.bytes))
    }

    fn settle(&self, caller: &Caller, home: Home, arrival: &Arrival) -> anyhow::Result<Restored> {
        let name = &arrival.campaign.name;
        let require_room = |host: Host<'_>| {
            self.interaction(host, caller, |interaction| founding::require_room(&interaction, name))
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
            host.store(id).wake_jobs(None, (self.clock)())?;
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
    match error {
        Error::Refused(view) => Refusal(view.words()).into(),
        Error::Fault(fault) => fault,
    }
}
