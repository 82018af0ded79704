//! `/character`: a member's own characters.

use forgehand::service::{PlayerRequest, Request};

use super::{Context, Outcome, ask, ask_as, needs_subcommand, suggest};

/// Your characters
#[poise::command(
    slash_command,
    subcommands("create", "sheet", "edit", "switch", "retire", "claim", "reminders", "erase")
)]
pub async fn character(_: Context<'_>) -> Outcome {
    needs_subcommand()
}

/// Make a character
#[poise::command(slash_command)]
async fn create(
    ctx: Context<'_>,
    #[description = "The character's name"] name: String,
    #[description = "Such as strength=3, Smith's Tools; leave it out to get a form"]
    #[autocomplete = "suggest::stats"]
    stats: Option<String>,
) -> Outcome {
    ask_as(ctx, None, PlayerRequest::CreateCharacter { name, stats }).await
}

/// See your character's stats
#[poise::command(slash_command)]
async fn sheet(
    ctx: Context<'_>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Sheet).await
}

/// Change your character's name or stats
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "A new name"] name: Option<String>,
    #[description = "The stats to change, such as strength=4"]
    #[autocomplete = "suggest::stats"]
    stats: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::EditCharacter { name, stats }).await
}

/// Choose which of your characters acts by default
#[poise::command(slash_command)]
async fn switch(
    ctx: Context<'_>,
    #[description = "The character to play"]
    #[autocomplete = "suggest::own"]
    name: String,
) -> Outcome {
    ask_as(ctx, Some(name), PlayerRequest::Switch).await
}

/// Retire a character, whose record stays
#[poise::command(slash_command)]
async fn retire(
    ctx: Context<'_>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Retire { confirmed: false }).await
}

/// Take on a character who has no player
#[poise::command(slash_command)]
async fn claim(
    ctx: Context<'_>,
    #[description = "The character to play"]
    #[autocomplete = "suggest::unclaimed"]
    name: String,
) -> Outcome {
    ask_as(ctx, None, PlayerRequest::Claim { name }).await
}

/// Be pinged when downtime is ready, a roll is due or a GM has ruled
#[poise::command(slash_command)]
async fn reminders(
    ctx: Context<'_>,
    #[description = "False turns them off"] on: Option<bool>,
) -> Outcome {
    ask_as(ctx, None, PlayerRequest::Reminders { on: on.unwrap_or(true) }).await
}

/// Erase your data from this server's campaigns, after confirming
#[poise::command(slash_command)]
async fn erase(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Erase { confirmed: false }).await
}
