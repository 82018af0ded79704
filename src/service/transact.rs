//! Takes a request to the database: to the one writer or, if it would keep other guilds waiting
//! there, to a connection of its own.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, PoisonError};

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::dispatch::{self, Answered, Asked, Visit};
use super::view::Error;
use super::{
    Caller, CampaignRequest, GmRequest, Moment, PlayerRequest, Request, Service, wrong_clock,
};
use crate::store::Host;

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
            match kind_asked(&visit, &asked) {
                Kind::Survey => Ok(Continue(asked)),
                kind => dispatch::answer(visit, asked).map(|answered| Break((answered, kind))),
            }
        });
        let survey = match self.database.write(answer).await? {
            Break(answered) => return Ok(answered),
            Continue(survey) => errand.doing(|visit| dispatch::run(visit, survey)),
        };
        let (trail, view) = self.database.read_apart(survey).await?;
        // No card may be stored for a campaign that was deleted meanwhile.
        let keep =
            errand.doing(move |visit| match trail.campaign.map(|id| visit.campaign(Some(id))) {
                Some(Err(Error::Refused(gone))) => dispatch::keep(visit, &trail, *gone),
                _ => dispatch::keep(visit, &trail, view),
            });
        Ok((self.database.write(keep).await?, Kind::Survey))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Plain,
    /// It changes nothing, and its work grows with a whole catalogue or campaign.
    Survey,
    /// It is answered once what it deleted is off the disk.
    Deletion,
}

fn kind_asked(visit: &Visit<'_>, asked: &Asked) -> Kind {
    match asked {
        Asked::Command(request) => kind_of(request),
        Asked::Press(press) => dispatch::control_of(visit, press)
            .map_or(Kind::Plain, |(_, control)| kind_of(&control.request)),
    }
}

fn kind_of(request: &Request) -> Kind {
    match request {
        Request::Page { of: request, .. } | Request::GmView(request) => kind_of(request),
        Request::Player { request: PlayerRequest::Recipes { .. }, .. }
        | Request::Gm(GmRequest::Overview) => Kind::Survey,
        Request::Erase { confirmed: true }
        | Request::Campaign(CampaignRequest::Delete { confirmed: true }) => Kind::Deletion,
        _ => Kind::Plain,
    }
}
