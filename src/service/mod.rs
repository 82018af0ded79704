//! The use cases. Each authorises, loads, applies the rules, records, and returns a view; one
//! request is one transaction. Nothing here knows Discord, or which ruleset is running.

mod campaigns;
mod crafting;
mod dispatch;
mod finding;
mod gm;
mod looking;
mod people;
mod property;
mod shared;
mod spreadsheet;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio::sync::{Notify, Semaphore};

use self::dispatch::Asked;
use self::dispatch::queue::Queue;
use self::dispatch::rights::Kind;
use crate::cards::{self, Error, Outcome};
use crate::odds::Question;
use crate::service::shared::{Interaction, notices};
use crate::store::Database;

pub use crate::campaign::{Approval, Clock, Moment, Snowflake};
pub use crate::cards::campaigns::Restored;
pub use crate::cards::gm::import::Findings;
pub use crate::cards::{
    Button, Card, Delivery, File, Line, Look, Notice, Refresh, Reply, Select, Sequel, Span,
    Suggestion, Tone,
};
pub use crate::request::*;
pub use crate::store::IDENTIFY_EVERY;
pub use campaigns::files::Home;

/// Puts the odds into words.
pub type Oddsmaker = Arc<dyn Fn(&Question) -> Vec<String> + Send + Sync>;

/// Each takes a thread, and more threads than cores only take memory.
const ODDS_AT_ONCE: usize = 3;

#[derive(Clone)]
pub struct Service {
    database: Database,
    clock: Arc<dyn Fn() -> Moment + Send + Sync>,
    /// The source of each transaction's dice and ids.
    chance: Arc<Mutex<StdRng>>,
    oddsmaker: Oddsmaker,
    solving: Arc<Semaphore>,
    queue: Arc<Queue>,
    moves: Arc<campaigns::files::Moves>,
    outbox: Arc<Notify>,
    /// Something deleted may still be on disk, as it may after any kill.
    unswept: Arc<AtomicBool>,
}

impl Service {
    /// `seed` fixes the dice and ids, for `forgehand play`.
    pub fn open(
        path: &Path,
        clock: Arc<dyn Fn() -> Moment + Send + Sync>,
        seed: Option<u64>,
    ) -> anyhow::Result<Self> {
        let chance = seed.map_or_else(rand::make_rng, StdRng::seed_from_u64);
        let database = Database::open(path)?;
        Ok(Self {
            database,
            clock,
            chance: Arc::new(Mutex::new(chance)),
            solving: Semaphore::new(ODDS_AT_ONCE).into(),
            oddsmaker: Arc::new(Question::answer),
            queue: Arc::default(),
            moves: Arc::default(),
            outbox: Arc::default(),
            unswept: Arc::new(true.into()),
        })
    }

    /// For tests that need to see what the odds are worked out from, or cannot wait for them.
    pub fn with_oddsmaker(self, oddsmaker: Oddsmaker) -> Self {
        Self { oddsmaker, ..self }
    }

    pub async fn handle(&self, caller: Caller, request: Request) -> Reply {
        self.answer(caller, Asked::Command(Box::new(request))).await
    }

    pub async fn press(&self, caller: Caller, press: Press) -> Reply {
        self.answer(caller, Asked::Press(press)).await
    }

    async fn answer(&self, caller: Caller, asked: Asked) -> Reply {
        let Some(mut turn) = self.queue.turn(&caller).await else {
            return cards::refusals::too_fast();
        };
        let (reference, guild) = (caller.interaction.0, caller.guild);
        let answered = self.transact(caller, asked).await;
        turn.step_aside();
        let (mut answered, kind) = match answered {
            Ok(answered) => answered,
            Err(fault) => return apology(&fault, reference),
        };
        if kind == Kind::Deletion
            && let Err(fault) = self.sweep(Some(guild)).await
        {
            tracing::warn!("deleted data stays on disk until the next try: {fault:#}");
        }
        if answered.queued_notice {
            self.outbox.notify_one();
        }
        // The last goes in first, so that the others keep their places.
        for (at, question) in answered.odds.into_iter().rev() {
            let (oddsmaker, question) = (self.oddsmaker.clone(), Arc::new(question));
            let (asked, _place) = (question.clone(), self.solving.acquire().await);
            let odds = tokio::task::spawn_blocking(move || oddsmaker(&asked)).await;
            let odds =
                odds.unwrap_or_else(|_| vec!["The odds could not be worked out.".to_owned()]);
            answered.reply.add_odds(at, &question, odds);
        }
        answered.reply
    }

    /// Autocomplete. It never waits for a write, and offers nothing where a command would refuse.
    pub async fn suggest(
        &self,
        caller: Caller,
        what: Suggest,
        character: Option<String>,
        typed: String,
    ) -> Vec<Suggestion> {
        let now = (self.clock)();
        let found = self.database.read(move |host| {
            let interaction =
                Interaction { host, caller: &caller, now, chance: &mut StdRng::seed_from_u64(0) };
            match looking::suggest::suggest(interaction, &what, character, &typed) {
                Err(crate::cards::Error::Fault(fault)) => Err(fault),
                found => Ok(found.unwrap_or_default()),
            }
        });
        found
            .await
            .inspect_err(|fault| tracing::error!(?fault, "autocomplete failed"))
            .unwrap_or_default()
    }

    pub async fn due_notices(&self) -> anyhow::Result<Vec<Notice>> {
        let now = (self.clock)();
        self.database.read(move |host| Ok(notices::due(host, now)?)).await
    }

    pub async fn notice_sent(&self, id: i64) -> anyhow::Result<()> {
        self.database.write(move |host| Ok(host.drop_notice(id)?)).await
    }

    pub async fn notice_failed(&self, id: i64) -> anyhow::Result<()> {
        let now = (self.clock)();
        self.database.write(move |host| Ok(host.postpone_notice(id, now)?)).await
    }

    /// Resolves after a commit that queued a notice or woke a job.
    pub async fn outbox_changed(&self) {
        self.outbox.notified().await;
    }
}

fn apology(fault: &anyhow::Error, reference: u64) -> Reply {
    tracing::error!(reference, fault = ?format!("{fault:#}"), "a request failed");
    let cause = match crate::store::trouble(fault) {
        Some(crate::store::Trouble::Locked) => {
            "Another program has the bot's database locked. Try again in a moment."
        }
        Some(crate::store::Trouble::Full) => {
            "The bot's disk is full or failing. Ask its host to make room, then try again."
        }
        None => {
            "The fault is the bot's, not yours. Try again, and tell its host if it keeps happening."
        }
    };
    cards::refusals::apology(cause, reference)
}

/// For a request that goes past the dispatcher, and so has nowhere to store controls.
fn without_controls(outcome: Outcome, caller: &Caller) -> Reply {
    match outcome {
        Ok(view) => view.without_controls(),
        Err(Error::Refused(view)) => view.without_controls(),
        Err(Error::Fault(fault)) => apology(&fault, caller.interaction.0),
    }
}
