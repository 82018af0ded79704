//! Calls to Discord's REST API: where they go, when they are tried again, and how they fail.

use std::time::Duration;

use reqwest::StatusCode;
use serenity::all::{CreateAllowedMentions, Http, HttpBuilder, HttpError};
use tokio::time::{sleep, timeout};

const ALREADY_ACKNOWLEDGED: isize = 40060;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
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
    #[error("Discord rejected DISCORD_TOKEN; copy a new one from the application's Bot page")]
    WrongToken,
    /// Trying again would not help.
    #[error("Discord refused: {0:?}")]
    Refused(String),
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
                    StatusCode::UNAUTHORIZED if code <= 0 => Self::WrongToken,
                    StatusCode::TOO_MANY_REQUESTS => Self::Unavailable(told),
                    _ if status.is_server_error() => Self::Unavailable(told),
                    _ => Self::Refused(told),
                }
            }
            serenity::Error::Http(HttpError::Request(error)) => {
                Self::Unavailable(format!("{:#}", anyhow::Error::new(error.without_url())))
            }
            _ => Self::Refused(told),
        }
    }
}

/// How long each attempt at a call may take.
#[derive(Clone, Copy)]
pub struct Attempts(&'static [Duration]);

impl Attempts {
    /// A first response has 3 seconds, so silence is given up on early.
    pub const HURRIED: Self = Self(&[
        Duration::from_millis(700),
        Duration::from_millis(1200),
        Duration::from_secs(3),
        Duration::from_secs(3),
        Duration::from_secs(3),
    ]);
    /// The later attempts leave time for an upload, or for a rate limit to pass.
    pub const PATIENT: Self = Self(&[
        Duration::from_secs(3),
        Duration::from_secs(10),
        Duration::from_secs(30),
        LONGEST_CALL,
        LONGEST_CALL,
    ]);

    /// Makes a call, and again after a 429, a server error or silence.
    pub async fn make<T, Call>(self, call: impl Fn() -> Call) -> Result<T, Failure>
    where
        Call: Future<Output = serenity::Result<T>>,
    {
        let (mut pause, mut cause) = (Duration::ZERO, String::new());
        for &limit in self.0 {
            if !pause.is_zero() {
                sleep(pause).await;
            }
            cause = match timeout(limit, call()).await.map(|answer| answer.map_err(Failure::from)) {
                Ok(Err(Failure::Unavailable(cause))) => cause,
                Ok(settled) => return settled,
                Err(_) => "timed out".to_owned(),
            };
            pause = FIRST_PAUSE.max(pause * 2);
        }
        Err(Failure::Unavailable(cause))
    }
}
