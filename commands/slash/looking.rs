//! The commands that only look, and spend nothing.

use forgehand::service::{HistoryFilter, PlayerRequest, Ref, Request};

use super::{Context, Outcome, ask, ask_as, suggest};

/// Start here: everything else is a tap away
#[poise::command(slash_command)]
pub async fn forge(ctx: Context<'_>) -> Outcome {
    ask_as(ctx, None, PlayerRequest::Home).await
}

/// See your projects, and what each is waiting for
#[poise::command(slash_command)]
pub async fn projects(
    ctx: Context<'_>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Projects).await
}

/// See your coins, downtime, materials and items
#[poise::command(slash_command)]
pub async fn inventory(
    ctx: Context<'_>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Inventory).await
}

/// See what you can make
#[poise::command(slash_command)]
pub async fn recipes(
    ctx: Context<'_>,
    #[description = "Part of a name"]
    #[autocomplete = "suggest::recipes"]
    search: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Recipes { search }).await
}

/// Look closely at an item, material, recipe or enchantment
#[poise::command(slash_command)]
pub async fn inspect(
    ctx: Context<'_>,
    #[description = "What to look at"]
    #[autocomplete = "suggest::inspectable"]
    name: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Inspect { name: name.into() }).await
}

/// See the chances of a project, an enchantment or a repair
#[poise::command(slash_command)]
pub async fn odds(
    ctx: Context<'_>,
    #[description = "A project under way"]
    #[autocomplete = "suggest::projects"]
    project: Option<String>,
    #[description = "An item to enchant or repair"]
    #[autocomplete = "suggest::items"]
    item: Option<String>,
    #[description = "The enchantment to lay on it"]
    #[autocomplete = "suggest::enchantments"]
    enchantment: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    let project = project.map(Ref::Typed);
    ask_as(ctx, character, PlayerRequest::Odds { project, item, enchantment }).await
}

/// See the record: who did what and when, with the dice
#[poise::command(slash_command)]
pub async fn history(
    ctx: Context<'_>,
    #[description = "Whose record; only a GM sees other players'"]
    #[autocomplete = "suggest::characters"]
    character: Option<String>,
    #[description = "Only this project"]
    #[autocomplete = "suggest::all_projects"]
    project: Option<String>,
    #[description = "Only what moved this material"]
    #[autocomplete = "suggest::materials"]
    material: Option<String>,
) -> Outcome {
    let filter =
        HistoryFilter { project: project.map(Ref::Typed), material, ..HistoryFilter::default() };
    ask_as(ctx, character, PlayerRequest::History(filter)).await
}

/// Learn how crafting works here
#[poise::command(slash_command)]
pub async fn help(
    ctx: Context<'_>,
    #[description = "What to explain"]
    #[autocomplete = "suggest::topics"]
    topic: Option<String>,
) -> Outcome {
    ask(ctx, Request::Help { topic }).await
}
