//! The one responder. It answers inside Discord's 3 seconds, and never runs a request twice.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use forgehand::service::{Caller, Card, Delivery, Press, Reply, Service, Tone};
use jiff::Timestamp;
use serenity::all::{
    Builder, CreateAutocompleteResponse, CreateInteractionResponse as Response,
    CreateInteractionResponseMessage, EditInteractionResponse,
};
use tokio::task::JoinError;
use tokio::time::timeout;

use super::calls::{Attempts, Failure};
use super::{Bot, Exchange};
use crate::draw::{self, Drawn};

/// From when the member sent it. Leaves time to try the deferral twice.
const DEFER_AFTER: Duration = Duration::from_millis(1800);
/// The same, when the deferral itself may take most of the 3 seconds.
const DEFER_EARLY: Duration = Duration::from_millis(200);
/// Discord's 3 seconds, less a margin.
const ANSWER_WITHIN: Duration = Duration::from_millis(2700);
/// More bytes of files than this might not upload in time for a first response.
const QUICK_UPLOAD: usize = 100_000;

/// How long Discord took over the last first response, in milliseconds.
#[derive(Default)]
pub struct Lag(AtomicU64);

impl Lag {
    fn note(&self, taken: Duration) {
        self.0.store(taken.as_millis() as u64, Ordering::Relaxed);
    }

    fn defer_after(&self) -> Duration {
        let lag = Duration::from_millis(self.0.load(Ordering::Relaxed));
        ANSWER_WITHIN.saturating_sub(lag).clamp(DEFER_EARLY, DEFER_AFTER)
    }
}

impl Bot {
    pub(super) async fn press(&self, exchange: Exchange<'_>, press: Press) {
        self.respond(exchange, |service, caller| async move { service.press(caller, press).await })
            .await;
    }

    /// Runs `work` to its end, whatever becomes of the interaction, and delivers its reply.
    pub async fn respond<Work>(
        &self,
        exchange: Exchange<'_>,
        work: impl FnOnce(Service, Caller) -> Work,
    ) where
        Work: Future<Output = Reply> + Send + 'static,
    {
        self.respond_within(self.lag.defer_after(), exchange, work).await;
    }

    /// For work that itself calls Discord, and so is slow exactly when a deferral would be.
    pub async fn respond_after_calls<Work>(
        &self,
        exchange: Exchange<'_>,
        work: impl FnOnce(Service, Caller) -> Work,
    ) where
        Work: Future<Output = Reply> + Send + 'static,
    {
        self.respond_within(DEFER_EARLY, exchange, work).await;
    }

    async fn respond_within<Work>(
        &self,
        patience: Duration,
        exchange: Exchange<'_>,
        work: impl FnOnce(Service, Caller) -> Work,
    ) where
        Work: Future<Output = Reply> + Send + 'static,
    {
        let arrived = Timestamp::now();
        let Some(age) = self.arrivals.admit(exchange.id, arrived) else { return };
        let Some(caller) = self.caller(exchange) else {
            let reply = bad_news("Not here", "Campaigns live in servers. Use this command in one.");
            return log_loss(exchange, self.answer_now(exchange, &reply).await);
        };
        let start = || self.tasks.spawn(work(self.service.clone(), caller));
        let or_apology = |finished: Result<Reply, JoinError>| {
            finished.unwrap_or_else(|panic| apology(exchange, &panic.to_string()))
        };

        if age > DEFER_AFTER {
            // Once Discord has told the member that it failed they will send it again, so an
            // interaction that was held up runs only if it can still be answered.
            if let Err(failure) = self.defer(exchange).await {
                return tracing::warn!("{} came late, and was not run: {failure}", exchange.id);
            }
            self.arrivals.was_in_time(exchange.id, arrived);
            let reply = or_apology(start().await);
            return self
                .conclude(exchange, &reply, self.answer_later(exchange, &reply).await)
                .await;
        }
        let mut task = start();
        match timeout(patience.saturating_sub(age), &mut task).await.map(or_apology) {
            Ok(reply) if upload_size(&reply) <= QUICK_UPLOAD => {
                self.conclude(exchange, &reply, self.answer_now(exchange, &reply).await).await;
            }
            slow_or_large => {
                let mut delivered = self.defer(exchange).await;
                let reply = match slow_or_large {
                    Ok(reply) => reply,
                    Err(_) => or_apology(task.await),
                };
                if delivered.is_ok() {
                    delivered = self.answer_later(exchange, &reply).await;
                }
                self.conclude(exchange, &reply, delivered).await;
            }
        }
    }

    pub(super) async fn apologise(&self, exchange: Exchange<'_>, cause: &str) {
        let apology = apology(exchange, cause);
        let response = match exchange.wants_suggestions() {
            true => Response::Autocomplete(CreateAutocompleteResponse::new()),
            false => first_response(exchange, &apology),
        };
        log_loss(exchange, self.acknowledge(exchange, response).await);
    }

    async fn answer_now(&self, exchange: Exchange<'_>, reply: &Reply) -> Result<(), Failure> {
        match self.acknowledge(exchange, first_response(exchange, reply)).await {
            Err(Failure::Refused { told: why, .. }) => {
                self.acknowledge(exchange, first_response(exchange, &unshown(exchange, &why))).await
            }
            Err(failure) => Err(failure),
            Ok(()) => {
                let is_redrawn = reply.delivery == Delivery::PublicRedraw;
                self.follow_up(exchange, reply, exchange.public_source().filter(|_| is_redrawn))
                    .await;
                Ok(())
            }
        }
    }

    /// Deferring fixes who sees the answer before that is known, so the placeholder is private.
    async fn defer(&self, exchange: Exchange<'_>) -> Result<(), Failure> {
        let placeholder = CreateInteractionResponseMessage::new().ephemeral(true);
        self.acknowledge(exchange, Response::Defer(placeholder)).await
    }

    async fn answer_later(&self, exchange: Exchange<'_>, reply: &Reply) -> Result<(), Failure> {
        let drawn = Drawn::from(&reply.card);
        if reply.delivery.is_public() {
            // Until the placeholder is edited, a follow-up would take its place and be private.
            let done = Card::titled("Done. The result follows in the channel.");
            self.edit(exchange, Drawn::from(&done).edit()).await?;
            let post = || drawn.clone().follow_up().execute(&self.http, (None, exchange.token));
            match Attempts::PATIENT.make(post).await {
                Ok(posted) => {
                    self.follow_up(exchange, reply, Some(posted.id)).await;
                    return Ok(());
                }
                Err(failure) => tracing::warn!("answering {} privately: {failure}", exchange.id),
            }
        }
        match self.edit(exchange, drawn.edit()).await {
            Err(Failure::Refused { told: why, .. }) => {
                self.edit(exchange, Drawn::from(&unshown(exchange, &why).card).edit()).await
            }
            Ok(()) if !reply.delivery.is_public() => {
                self.follow_up(exchange, reply, None).await;
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// A public card that was lost becomes an ordinary message, lest the member take the step again.
    async fn conclude(
        &self,
        exchange: Exchange<'_>,
        reply: &Reply,
        mut delivered: Result<(), Failure>,
    ) {
        if reply.delivery.is_public()
            && matches!(delivered, Err(Failure::Expired | Failure::Unavailable(_)))
        {
            let message = Drawn::from(&reply.card).belated(exchange.id);
            delivered =
                self.courier.post(exchange.channel_id, &message, Attempts::PATIENT).await.map(drop);
        }
        log_loss(exchange, delivered);
    }

    async fn acknowledge(&self, exchange: Exchange<'_>, response: Response) -> Result<(), Failure> {
        let (attempts, began) = (AtomicUsize::new(0), Instant::now());
        let send = || {
            attempts.fetch_add(1, Ordering::Relaxed);
            response.clone().execute(&self.http, (exchange.id, exchange.token))
        };
        let outcome = Attempts::HURRIED.make(send).await;
        self.lag.note(began.elapsed());
        match outcome {
            // An earlier attempt arrived, though its answer did not.
            Err(Failure::AlreadyAnswered) if attempts.load(Ordering::Relaxed) > 1 => Ok(()),
            outcome => outcome,
        }
    }

    async fn edit(
        &self,
        exchange: Exchange<'_>,
        edit: EditInteractionResponse,
    ) -> Result<(), Failure> {
        Attempts::PATIENT.make(|| edit.clone().execute(&self.http, exchange.token)).await.map(drop)
    }
}

fn first_response(exchange: Exchange<'_>, Reply { card, delivery, .. }: &Reply) -> Response {
    let message = || Drawn::from(card).response();
    match (delivery, card.buttons.first()) {
        (Delivery::PublicRedraw, _) if exchange.public_source().is_some() => {
            Response::UpdateMessage(message())
        }
        (Delivery::Public | Delivery::PublicRedraw, _) => Response::Message(message()),
        (Delivery::Redraw, _) if exchange.can_redraw() => Response::UpdateMessage(message()),
        (Delivery::Form(inputs), Some(button)) if exchange.can_open_form() => {
            Response::Modal(draw::form(&button.target, &card.title, inputs))
        }
        _ => Response::Message(message().ephemeral(true)),
    }
}

fn upload_size(reply: &Reply) -> usize {
    reply.card.files.iter().map(|file| file.bytes.len()).sum()
}

fn log_loss(exchange: Exchange<'_>, delivered: Result<(), Failure>) {
    match delivered {
        // A repeat of an interaction that was answered before a restart.
        Ok(()) | Err(Failure::AlreadyAnswered) => {}
        Err(failure) => tracing::warn!("the answer to {} was lost: {failure}", exchange.id),
    }
}

fn apology(exchange: Exchange<'_>, cause: &str) -> Reply {
    fault(
        exchange,
        cause,
        "Sorry, the bot could not handle that. Check /history before trying again.",
    )
}

fn unshown(exchange: Exchange<'_>, cause: &str) -> Reply {
    fault(exchange, cause, "Discord would not show the answer. Check /history before trying again.")
}

/// Logs the cause under a reference, which is all that the member is told of it.
fn fault(exchange: Exchange<'_>, cause: &str, advice: &str) -> Reply {
    let reference = exchange.id;
    tracing::error!("reference {reference}: {:?}", cause.replace(exchange.token, "[token]"));
    let text =
        format!("{advice} If it happens again, give the bot's host the reference {reference}.");
    bad_news("Something went wrong", &text)
}

fn bad_news(title: &str, text: &str) -> Reply {
    let card = Card { lines: vec![text.into()], tone: Tone::Bad, ..Card::titled(title) };
    Reply { card, delivery: Delivery::Private, sequel: None }
}
