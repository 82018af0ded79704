//! Calls to Discord's REST API: where they go, when they are tried again, and how they fail.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use reqwest::StatusCode;
use serenity::all::{CreateAllowedMentions, Http, HttpBuilder, HttpError};
use tokio::time::{Instant, sleep_until};

const ALREADY_ACKNOWLEDGED: isize = 40060;
/// Unknown interaction, unknown webhook and invalid webhook token.
const EXPIRED: [isize; 3] = [10062, 10015, 50027];
const LONGEST_CALL: Duration = Duration::from_secs(60);

/// How to reach Discord. It has no `Debug`, so that the token cannot be logged.
pub struct Access {
    pub token: String,
    /// In place of `https://discord.com`.
    pub api_url: Option<String>,
}

impl Access {
    /// For interactions, which Discord's global limit exempts. Serenity's rate limiter would keep
    /// a bucket for each one for ever.
    pub fn unmetered(&self) -> reqwest::Result<Http> {
        Ok(self.builder()?.ratelimiter_disabled(true).build())
    }

    /// For the rest. The rate limiter ignores `api_url` and calls Discord itself, so the two never mix.
    pub fn metered(&self) -> reqwest::Result<Http> {
        Ok(self.builder()?.ratelimiter_disabled(self.api_url.is_some()).build())
    }

    fn builder(&self) -> reqwest::Result<HttpBuilder> {
        let client = reqwest::Client::builder().timeout(LONGEST_CALL);
        let http =
            HttpBuilder::new(&self.token).default_allowed_mentions(CreateAllowedMentions::new());
        Ok(match &self.api_url {
            Some(url) => http.proxy(url).client(client.no_proxy().build()?),
            None => http.client(client.build()?),
        })
    }
}

/// Why a call failed. Unlike serenity's errors it holds no URL, where an interaction's token would be.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the interaction was already answered")]
    AlreadyAnswered,
    #[error("Discord had stopped waiting")]
    Expired,
    #[error("Discord rejected DISCORD_TOKEN; copy a new one from the application's Bot page")]
    WrongToken,
    /// Trying again would not help.
    #[error("Discord refused: {told:?}")]
    Refused { code: Option<isize>, told: String },
    #[error("Discord is not answering: {0:?}")]
    Unavailable(String),
}

impl From<serenity::Error> for Failure {
    fn from(error: serenity::Error) -> Self {
        let told = error.to_string();
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
                let (status, code) = (response.status_code, response.error.code);
                let told = format!("{status}, code {code}: {told}");
                match status {
                    _ if code == ALREADY_ACKNOWLEDGED => Self::AlreadyAnswered,
                    _ if EXPIRED.contains(&code) => Self::Expired,
                    StatusCode::UNAUTHORIZED if code <= 0 => Self::WrongToken,
                    StatusCode::TOO_MANY_REQUESTS => Self::Unavailable(told),
                    _ if status.is_server_error() => Self::Unavailable(told),
                    _ => Self::Refused { code: Some(code), told },
                }
            }
            serenity::Error::Http(HttpError::Request(error)) => {
                Self::Unavailable(format!("{:#}", anyhow::Error::new(error.without_url())))
            }
            _ => Self::Refused { code: None, told },
        }
    }
}

/// For each attempt at a call, in seconds: how long the next waits if this one is met with silence,
/// and how long if it fails. Serenity does not pass on a 429's `retry_after`, so the pauses are fixed.
#[derive(Clone, Copy)]
pub struct Attempts(&'static [(f32, f32)]);

impl Attempts {
    /// A first response has 3 seconds, and Discord takes only one, so a second may run beside it.
    pub const HURRIED: Self =
        Self(&[(1.0, 0.1), (2.0, 0.2), (3.0, 0.4), (3.0, 0.8), (3.0, 1.0), (3.0, 0.0)]);
    /// For what does no harm twice, and can be tried again later.
    pub const BRIEF: Self = Self(&[(3.0, 0.1), (3.0, 0.2), (3.0, 0.4), (3.0, 0.8), (10.0, 0.0)]);
    /// For a deferred answer, which has 15 minutes: time for an upload, or for an outage to pass.
    /// A second follow-up would be a second card, so each waits out the longest call.
    pub const PATIENT: Self = Self(&[
        (61.0, 0.1),
        (61.0, 0.5),
        (61.0, 1.0),
        (61.0, 4.0),
        (61.0, 15.0),
        (61.0, 60.0),
        (61.0, 0.0),
    ]);

    /// Makes a call, and again after a 429, a server error or silence. A silent one may yet arrive, so
    /// it is left in flight.
    pub async fn make<T, Call>(self, call: impl Fn() -> Call) -> Result<T, Failure>
    where
        Call: Future<Output = serenity::Result<T>>,
    {
        let after = |seconds| Instant::now() + Duration::from_secs_f32(seconds);
        let mut in_flight = FuturesUnordered::new();
        let mut failure = Failure::Unavailable("timed out".to_owned());
        for &(patience, pause) in self.0 {
            if !matches!(failure, Failure::Expired) {
                in_flight.push(call());
            }
            let mut next = after(patience);
            loop {
                let answer = tokio::select! {
                    Some(answer) = in_flight.next() => answer.map_err(Failure::from),
                    () = sleep_until(next) => break,
                };
                match answer {
                    // This attempt came too late, but an earlier one may not have.
                    Err(Failure::Expired) if !in_flight.is_empty() => failure = Failure::Expired,
                    Err(cause @ Failure::Unavailable(_)) => {
                        (failure, next) = (cause, next.min(after(pause)));
                    }
                    settled => return settled,
                }
            }
        }
        Err(failure)
    }
}

#[cfg(test)]
mod tests {
    use serenity::all::{Builder, CreateInteractionResponse, InteractionId};

    use super::*;

    #[tokio::test]
    async fn a_broken_connection_is_worth_a_retry_and_shows_no_token() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let api_url = Some(format!("http://{}", listener.local_addr().unwrap()));
        let http = Access { token: "hunter1".to_owned(), api_url }.unmetered().unwrap();
        let call =
            CreateInteractionResponse::Pong.execute(&http, (InteractionId::new(1), "hunter2"));
        let (answer, ()) = tokio::join!(call, async { drop(listener.accept().await) });
        let error = answer.unwrap_err();
        assert!(format!("{error:?}").contains("hunter2"));
        // This is the form in which poise logs a failed autocomplete.
        assert!(!error.to_string().contains("hunter"), "{error}");
        let failure = Failure::from(error);
        assert!(
            matches!(&failure, Failure::Unavailable(cause) if !cause.contains("hunter")),
            "{failure}"
        );
    }
}
