//! The commands that move a character's goods and coins.

use forgehand::service::PlayerRequest;

use super::{Context, Outcome, ask_as, suggest};

/// Buy materials, or see what is for sale
#[poise::command(slash_command)]
pub async fn buy(
    ctx: Context<'_>,
    #[description = "What to buy, such as 2 Steel, Leather"]
    #[autocomplete = "suggest::shop"]
    what: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Buy { what }).await
}

/// Sell materials or items
#[poise::command(slash_command)]
pub async fn sell(
    ctx: Context<'_>,
    #[description = "What to sell, such as 2 Steel, Longsword"]
    #[autocomplete = "suggest::belongings"]
    what: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Sell { what }).await
}

/// Use up or throw away something that you hold
#[poise::command(slash_command, rename = "drop")]
pub async fn discard(
    ctx: Context<'_>,
    #[description = "What goes, such as 2 Steel, 5 gp"]
    #[autocomplete = "suggest::belongings"]
    what: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Drop { what }).await
}

/// Give goods, coins or a recipe to another character
#[poise::command(slash_command)]
pub async fn give(
    ctx: Context<'_>,
    #[description = "Who gets it"]
    #[autocomplete = "suggest::characters"]
    to: String,
    #[description = "What to give, such as 2 Steel, 15 gp, recipe Longsword"]
    #[autocomplete = "suggest::belongings"]
    what: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Give { to, what }).await
}

/// Offer a trade, which happens when the other side accepts
#[poise::command(slash_command)]
pub async fn trade(
    ctx: Context<'_>,
    #[description = "Who to trade with"]
    #[autocomplete = "suggest::characters"]
    with: String,
    #[description = "What you offer, such as 50 gp, 2 Steel"]
    #[autocomplete = "suggest::belongings"]
    give: Option<String>,
    #[description = "What you ask for, such as Longsword"] get: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Trade { with, give, get }).await
}
