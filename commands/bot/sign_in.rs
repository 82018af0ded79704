//! What the bot asks of Discord before it connects.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serenity::all::{
    ApplicationId, BotGateway, Command, Http, LightMethod, Permissions, Request, Route,
};
use tokio::time::sleep;

use super::Timing;
use super::calls::{Attempts, Failure};
use crate::slash;

const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// Only what is needed, since serenity's own type cannot read every team's application.
#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    interactions_endpoint_url: Option<String>,
}

/// Checks the token and the application, registers the commands, and finds the gateway.
pub async fn sign_in(
    http: &Http,
    commands: &[slash::Command],
    timing: Timing,
) -> Result<(ApplicationId, BotGateway)> {
    let ask = || http.fire(Request::new(Route::Oauth2ApplicationCurrent, LightMethod::Get));
    let application: Application = insist("sign in", timing, ask).await?;
    if application.interactions_endpoint_url.is_some_and(|url| !url.is_empty()) {
        bail!(
            "the application has an Interactions Endpoint URL, so Discord would send every command there \
            and none to this bot. Clear that field on its General Information page at \
            https://discord.com/developers/applications, or make another application for this bot"
        );
    }
    http.set_application_id(application.id);

    let definitions = poise::builtins::create_application_commands(commands);
    let register = || Command::set_global_commands(http, definitions.clone());
    insist("register the commands", timing, register).await?;
    let advice = insist("find the gateway", timing, || http.get_bot_gateway()).await?;
    // Discord's own count also knows of sessions that this database does not.
    let limit = &advice.session_start_limit;
    if limit.remaining < advice.shards.into() {
        let wait = Duration::from_millis(limit.reset_after);
        tracing::warn!("this token has used the day's connections; waiting {} s", wait.as_secs());
        sleep(wait).await;
    }
    Ok((application.id, advice))
}

pub fn invite_link(application: ApplicationId) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}\
        &scope=bot%20applications.commands&permissions={}",
        PERMISSIONS.bits()
    )
}

/// Outlasts an outage, or a network that is not up yet.
async fn insist<T, Call>(aim: &str, timing: Timing, call: impl Fn() -> Call) -> Result<T>
where
    Call: Future<Output = serenity::Result<T>>,
{
    let mut failures = 0;
    loop {
        match Attempts::BRIEF.make(&call).await {
            Err(failure @ Failure::Unavailable(_)) => {
                tracing::warn!("cannot {aim} yet, and will keep trying: {failure}");
            }
            outcome => return outcome.with_context(|| format!("cannot {aim}")),
        }
        sleep(timing.pause_after(failures)).await;
        failures += 1;
    }
}
