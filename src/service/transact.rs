//! Takes a request to the database: to the one writer or, if it would keep other guilds waiting
//! there, to a connection of its own.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, PoisonError};

use anyhow::Result;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::dispatch::{self, Answered, Asked, Visit};
use super::{Caller, GmRequest, Moment, PlayerRequest, Request, Service};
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
    pub(super) async fn transact(&self, caller: Caller, asked: Asked) -> Result<Answered> {
        let mut errand = Errand { caller: caller.into(), clock: self.clock.clone(), seed: [0; _] };
        self.chance.lock().unwrap_or_else(PoisonError::into_inner).fill_bytes(&mut errand.seed);

        let answer = errand.doing(|visit| match asks_for_survey(&visit, &asked) {
            true => Ok(Continue(asked)),
            false => dispatch::answer(visit, asked).map(Break),
        });
        let survey = match self.database.write(answer).await? {
            Break(answered) => return Ok(answered),
            Continue(survey) => errand.doing(|visit| dispatch::run(visit, survey)),
        };
        let (trail, view) = self.database.read_apart(survey).await?;
        self.database.write(errand.doing(move |visit| dispatch::keep(visit, &trail, view))).await
    }
}

fn asks_for_survey(visit: &Visit<'_>, asked: &Asked) -> bool {
    match asked {
        Asked::Command(request) => is_survey(request),
        Asked::Press(press) => {
            dispatch::control_of(visit, press).is_ok_and(|(_, control)| is_survey(&control.request))
        }
    }
}

/// It changes nothing, and its work grows with a whole catalogue or campaign.
fn is_survey(request: &Request) -> bool {
    match request {
        Request::Page { of: request, .. } | Request::GmView(request) => is_survey(request),
        Request::Player { request, .. } => matches!(request, PlayerRequest::Recipes { .. }),
        request => matches!(request, Request::Gm(GmRequest::Overview)),
    }
}
