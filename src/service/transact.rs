//! Takes a request to the database: to the one writer or, if it would keep other guilds waiting
//! there, to a connection of its own.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, PoisonError};

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::dispatch::{self, Answered, Asked, Trail, Visit};
use super::rights::Kind;
use super::routes::route;
use super::view::{Error, View};
use super::{Caller, Moment, Service, wrong_clock};
use crate::campaign::CampaignId;
use crate::store::{Host, Rehearsal};

/// What a request takes along to each connection.
#[derive(Clone)]
struct Errand {
    caller: Arc<Caller>,
    clock: Arc<dyn Fn() -> Moment + Send + Sync>,
    seed: <StdRng as SeedableRng>::Seed,
}

impl Errand {
    fn doing<T, Work>(&self, work: Work) -> impl FnOnce(Host<'_>) -> T + use<T, Work>
    where
        Work: FnOnce(Visit<'_>) -> T,
    {
        let Self { caller, clock, seed } = self.clone();
        move |host| {
            work(Visit {
                host,
                caller: &caller,
                now: clock(),
                chance: &mut StdRng::from_seed(seed),
            })
        }
    }
}

impl Service {
    pub(super) async fn transact(&self, caller: Caller, asked: Asked) -> Result<(Answered, Kind)> {
        let mut errand = Errand { caller: caller.into(), clock: self.clock.clone(), seed: [0; _] };
        self.chance.lock().unwrap_or_else(PoisonError::into_inner).fill_bytes(&mut errand.seed);

        let answer = errand.doing(|mut visit| {
            let guild = visit.caller.guild;
            wrong_clock::mend(visit.again(), Some(guild))?;
            if let Some(answered) = dispatch::answered_before(&visit)? {
                return Ok(Break((answered, Kind::Plain)));
            }
            let (kind, pinned) = kind_asked(&visit, &asked);
            if matches!(kind, Kind::Survey | Kind::Rehearsed)
                && let Ok(campaign) = visit.campaign(pinned)
            {
                return Ok(Continue((asked, kind, campaign.id)));
            }
            dispatch::answer(visit, asked).map(|answered| Break((answered, kind)))
        });
        match self.database.write(answer).await? {
            Break(answered) => Ok(answered),
            Continue((asked, Kind::Survey, _)) => {
                let ran =
                    self.database.read_apart(errand.doing(|visit| dispatch::run(visit, asked)));
                let (trail, view) = ran.await?;
                let keep = errand.doing(move |visit| keep_if_there(visit, &trail, view));
                Ok((self.database.write(keep).await?, Kind::Survey))
            }
            Continue((asked, kind, campaign)) => {
                Ok((self.rehearse(errand, asked, campaign).await?, kind))
            }
        }
    }

    async fn rehearse(
        &self,
        errand: Errand,
        asked: Asked,
        campaign: CampaignId,
    ) -> Result<Answered> {
        let (database, again) = (self.database.clone(), asked.clone());
        let Caller { guild, member, .. } = *errand.caller;
        let run = errand.doing(|visit| dispatch::run(visit, asked));
        let rehearsing = tokio::task::spawn_blocking(move || {
            let rehearsal = Rehearsal::of(database.path(), guild, campaign, member)?;
            let (trail, view) = run(rehearsal.host())?;
            let writes = trail.changed.then(|| rehearsal.finish()).transpose()?;
            anyhow::Ok((trail, view, writes))
        });
        let (trail, view, writes) = rehearsing.await??;
        let perform = errand.doing(move |visit| match writes {
            // Only another process can have changed it, since a guild's requests take turns.
            Some(writes) if !writes.perform(visit.host)? => dispatch::answer(visit, again),
            _ => keep_if_there(visit, &trail, view),
        });
        self.database.write(perform).await
    }
}

/// No card may be stored for a campaign that was deleted meanwhile.
fn keep_if_there(visit: Visit<'_>, trail: &Trail, view: View) -> Result<Answered> {
    match trail.campaign.map(|id| visit.campaign(Some(id))) {
        Some(Err(Error::Refused(gone))) => dispatch::keep(visit, trail, *gone),
        _ => dispatch::keep(visit, trail, view),
    }
}

/// With the campaign that its button was drawn for, if it comes from one.
fn kind_asked(visit: &Visit<'_>, asked: &Asked) -> (Kind, Option<CampaignId>) {
    match asked {
        Asked::Command(request) => (route(request).kind, None),
        Asked::Press(press) => match dispatch::control_of(visit, press) {
            Ok((card, control)) => (route(&control.request).kind, card.campaign),
            Err(_) => (Kind::Plain, None),
        },
    }
}
