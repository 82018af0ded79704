//! The stash, and orders between characters.

use forgehand::service::{NewOrder, PlayerRequest};

use super::{Context, Outcome, ask_as, needs_subcommand, suggest};

/// The campaign's shared store
#[poise::command(slash_command, subcommands("see", "put", "take"))]
pub async fn stash(_: Context<'_>) -> Outcome {
    needs_subcommand()
}

/// See what is in the stash
#[poise::command(slash_command)]
async fn see(ctx: Context<'_>) -> Outcome {
    ask_as(ctx, None, PlayerRequest::Stash).await
}

/// Put goods or coins in the stash
#[poise::command(slash_command)]
async fn put(
    ctx: Context<'_>,
    #[description = "What to put in, such as 2 Steel, 15 gp"]
    #[autocomplete = "suggest::belongings"]
    what: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::UseStash { what, takes: false }).await
}

/// Take goods or coins from the stash
#[poise::command(slash_command)]
async fn take(
    ctx: Context<'_>,
    #[description = "What to take, such as 2 Steel, 15 gp"]
    #[autocomplete = "suggest::stashed"]
    what: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::UseStash { what, takes: true }).await
}

/// Order an item from another character; your pay is held until it is delivered
#[poise::command(slash_command)]
pub async fn commission(
    ctx: Context<'_>,
    #[description = "What you want made"]
    #[autocomplete = "suggest::recipes"]
    item: String,
    #[description = "What you will pay, such as 50 gp"] price: String,
    #[description = "Who is to make it; without this, anyone"]
    #[autocomplete = "suggest::characters"]
    crafter: Option<String>,
    #[description = "Materials that you supply, such as 2 Steel"]
    #[autocomplete = "suggest::materials"]
    materials: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    let order = NewOrder { item: item.into(), price, crafter, materials };
    ask_as(ctx, character, PlayerRequest::Commission(order)).await
}

/// See the orders and trades that are open
#[poise::command(slash_command)]
pub async fn offers(ctx: Context<'_>) -> Outcome {
    ask_as(ctx, None, PlayerRequest::Offers).await
}
