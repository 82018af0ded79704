//! Takes a request to the database: to the one writer or, if it would keep other guilds waiting
//! there, to a connection of its own.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, PoisonError};

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::rights::Kind;
use super::routes::route;
use super::{Answered, Asked, jobs, wrong_clock};
use crate::campaign::{CampaignId, Moment};
use crate::cards::{Error, View};
use crate::request::Caller;
use crate::service::Service;
use crate::service::shared::{Interaction, RequestState};
use crate::store::{Host, Rehearsal};

/// What a request takes along to each connection.
#[derive(Clone)]
pub(super) struct PendingInteraction {
    caller: Arc<Caller>,
    clock: Arc<dyn Fn() -> Moment + Send + Sync>,
    seed: <StdRng as SeedableRng>::Seed,
}

impl PendingInteraction {
    pub(super) fn doing<T, Work>(&self, work: Work) -> impl FnOnce(Host<'_>) -> T + use<T, Work>
    where
        Work: FnOnce(Interaction<'_>) -> T,
    {
        let Self { caller, clock, seed } = self.clone();
        move |host| {
            work(Interaction {
                host,
                caller: &caller,
                now: clock(),
                chance: &mut StdRng::from_seed(seed),
            })
        }
    }
}

impl Service {
    pub(in crate::service) async fn transact(
        &self,
        caller: Caller,
        asked: Asked,
    ) -> Result<(Answered, Kind)> {
        let pending = self.pending(caller);

        let begun = loop {
            let asked = asked.clone();
            match self
                .database
                .write(pending.doing(|interaction| begin(interaction, asked)))
                .await?
            {
                Some(begun) => break begun,
                None => self.outbox.notify_one(),
            }
        };
        match begun {
            Break(answered) => Ok(answered),
            Continue((asked, Kind::Survey, _)) => {
                let ran = self
                    .database
                    .read_apart(pending.doing(|interaction| super::run(interaction, asked)));
                let (state, view) = ran.await?;
                let keep =
                    pending.doing(move |interaction| keep_if_there(interaction, &state, view));
                Ok((self.database.write(keep).await?, Kind::Survey))
            }
            Continue((asked, kind, campaign)) => {
                Ok((self.rehearse(pending, asked, campaign).await?, kind))
            }
        }
    }

    /// Runs every job that is due, in each guild's turn.
    pub async fn run_jobs(&self) -> Result<()> {
        let now = self.now();
        for guild in self.database.read(move |host| Ok(host.guilds_with_jobs_due(now)?)).await? {
            let caller = Caller { guild, ..Caller::default() };
            let _turn = self.queue.turn(&caller).await;
            let pending = self.pending(caller);
            while self.database.write(pending.doing(jobs::run_due)).await? {}
        }
        Ok(())
    }

    pub(super) fn pending(&self, caller: Caller) -> PendingInteraction {
        let mut seed = [0; _];
        self.chance.lock().unwrap_or_else(PoisonError::into_inner).fill_bytes(&mut seed);
        PendingInteraction { caller: caller.into(), clock: self.clock.clone(), seed }
    }

    async fn rehearse(
        &self,
        pending: PendingInteraction,
        asked: Asked,
        campaign: CampaignId,
    ) -> Result<Answered> {
        let (database, again) = (self.database.clone(), asked.clone());
        let Caller { guild, member, .. } = *pending.caller;
        let run = pending.doing(|interaction| super::run(interaction, asked));
        let rehearsing = tokio::task::spawn_blocking(move || {
            let rehearsal = Rehearsal::of(database.path(), guild, campaign, member)?;
            let (state, view) = run(rehearsal.host())?;
            let writes = state.changed.then(|| rehearsal.finish()).transpose()?;
            anyhow::Ok((state, view, writes))
        });
        let (state, view, writes) = rehearsing.await??;
        let perform = pending.doing(move |interaction| match writes {
            // Only another process can have changed it, since a guild's requests take turns.
            Some(writes) if !writes.perform(interaction.host)? => super::answer(interaction, again),
            _ => keep_if_there(interaction, &state, view),
        });
        self.database.write(perform).await
    }
}

type Begun = ControlFlow<(Answered, Kind), (Asked, Kind, CampaignId)>;

/// Answers a request, or says where else it must run. With `None` it ran the guild's jobs instead,
/// which come first.
fn begin(mut interaction: Interaction<'_>, asked: Asked) -> Result<Option<Begun>> {
    let guild = interaction.caller.guild;
    wrong_clock::mend(interaction.again(), Some(guild))?;
    if let Some(answered) = super::answered_before(&interaction)? {
        return Ok(Some(Break((answered, Kind::Plain))));
    }
    if jobs::run_due(interaction.again())? {
        return Ok(None);
    }
    let (kind, pinned) = kind_asked(&interaction, &asked);
    if matches!(kind, Kind::Survey | Kind::Rehearsed)
        && let Ok(campaign) = interaction.campaign(pinned)
    {
        return Ok(Some(Continue((asked, kind, campaign.id))));
    }
    super::answer(interaction, asked).map(|answered| Some(Break((answered, kind))))
}

/// No card may be stored for a campaign that was deleted meanwhile.
fn keep_if_there(
    interaction: Interaction<'_>,
    state: &RequestState,
    view: View,
) -> Result<Answered> {
    match state.campaign.map(|id| interaction.campaign(Some(id))) {
        Some(Err(Error::Refused(gone))) => super::keep(interaction, state, *gone),
        _ => super::keep(interaction, state, view),
    }
}

/// With the campaign that its button was drawn for, if it comes from one.
fn kind_asked(interaction: &Interaction<'_>, asked: &Asked) -> (Kind, Option<CampaignId>) {
    match asked {
        Asked::Command(request) => (route(request).kind, None),
        Asked::Press(press) => match super::control_of(interaction, press) {
            Ok((card, control)) => (route(&control.request).kind, card.campaign),
            Err(_) => (Kind::Plain, None),
        },
    }
}
