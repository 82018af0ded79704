//! `/gm`: rulings on characters, their goods and their projects. The service checks the GM role.

use super::finding::{harvest, shop, site};
use forgehand::service::{CharacterEdit, GmRequest, ProjectEdit, Ref};
use serenity::all::UserId;

use super::catalogue::{enchantment, house, material, recipe, remove, rule};
use super::choices::StandingChoice;
use super::files::{export, import};
use super::options::options;
use super::{Context, Outcome, ask_as_gm, needs_subcommand, snowflake, suggest};

/// Run the campaign
#[poise::command(
    slash_command,
    subcommands(
        "inbox",
        "overview",
        "grant",
        "take",
        "loot",
        "advance",
        "material",
        "recipe",
        "enchantment",
        "remove",
        "site",
        "harvest",
        "shop",
        "house",
        "rule",
        "character",
        "project",
        "item",
        "reveal",
        "curse",
        "damage",
        "undo",
        "import",
        "export"
    )
)]
pub async fn gm(_: Context<'_>) -> Outcome {
    needs_subcommand()
}

/// See what is waiting for a GM
#[poise::command(slash_command)]
async fn inbox(ctx: Context<'_>) -> Outcome {
    ask_as_gm(ctx, GmRequest::Inbox).await
}

/// See who is making what, and what has stalled
#[poise::command(slash_command)]
async fn overview(ctx: Context<'_>) -> Outcome {
    ask_as_gm(ctx, GmRequest::Overview).await
}

/// Give each character materials, items, coins, recipes or downtime
#[poise::command(slash_command)]
async fn grant(
    ctx: Context<'_>,
    #[description = "One character, several with commas between, or everyone"]
    #[autocomplete = "suggest::gm_party"]
    character: String,
    #[description = "Such as 2 Steel, 2d6 gp, recipe Longsword, 3 days"]
    #[autocomplete = "suggest::gm_goods"]
    what: String,
    #[description = "Why. The player can read this in /history"] reason: Option<String>,
    #[description = "Post it for the whole channel"] announce: Option<bool>,
) -> Outcome {
    let announce = announce.unwrap_or(false);
    ask_as_gm(ctx, GmRequest::Grant { characters: character, what, reason, announce }).await
}

/// Take materials, items, coins, recipes or downtime from each character
#[poise::command(slash_command)]
async fn take(
    ctx: Context<'_>,
    #[description = "One character, several with commas between, or everyone"]
    #[autocomplete = "suggest::gm_party"]
    character: String,
    #[description = "Such as 2 Steel, 15 gp, 3 days, or all days"]
    #[autocomplete = "suggest::gm_belongings"]
    what: String,
    #[description = "Why. The player can read this in /history"] reason: Option<String>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Take { characters: character, what, reason }).await
}

/// Split loot between characters
#[poise::command(slash_command)]
async fn loot(
    ctx: Context<'_>,
    #[description = "The characters, with commas between"]
    #[autocomplete = "suggest::gm_party"]
    character: String,
    #[description = "The whole haul, such as 100 gp, 6 Steel"]
    #[autocomplete = "suggest::gm_goods"]
    what: String,
    #[description = "Why. The player can read this in /history"] reason: Option<String>,
    #[description = "Post it for the whole channel"] announce: Option<bool>,
) -> Outcome {
    let announce = announce.unwrap_or(false);
    ask_as_gm(ctx, GmRequest::Loot { characters: character, what, reason, announce }).await
}

/// Move the calendar on, giving every active character downtime
#[poise::command(slash_command)]
async fn advance(
    ctx: Context<'_>,
    #[description = "How many game days pass"] days: i64,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Advance { days }).await
}

options! {
    struct CharacterOptions {
        stats: Option<String> = "The stats to change, such as strength=4"; suggest gm_stats,
        status: Option<StandingChoice> = "Whether the character is in play",
        player: Option<UserId> = "Hand the character to this member",
        allowance: Option<i64> = "How many characters this one's player may have",
        rename: Option<String> = "A new name",
        reason: Option<String> = "Why. The player can read this in /history",
    }
}

/// See, create or change a character
#[poise::command(slash_command, custom_data = "CharacterOptions::declared()")]
async fn character(
    ctx: Context<'_>,
    #[description = "The character"]
    #[autocomplete = "suggest::gm_characters"]
    name: String,
) -> Outcome {
    let CharacterOptions { stats, status, player, allowance, rename, reason } =
        CharacterOptions::read(ctx).await?;
    let (standing, player) = (status.map(Into::into), player.map(snowflake));
    let edit = CharacterEdit { name, rename, stats, standing, player, allowance, reason, id: None };
    ask_as_gm(ctx, GmRequest::Character(edit)).await
}

/// See, correct, hand over or end a project
#[poise::command(slash_command)]
async fn project(
    ctx: Context<'_>,
    #[description = "Whose project"]
    #[autocomplete = "suggest::gm_characters"]
    character: String,
    #[description = "Which project, if they have several"]
    #[autocomplete = "suggest::gm_projects"]
    project: Option<String>,
    #[description = "The progress to set, as key=value"] stats: Option<String>,
    #[description = "The character who takes it over"]
    #[autocomplete = "suggest::gm_characters"]
    hand_to: Option<String>,
    #[description = "End it, handing back everything that it holds"] end: Option<bool>,
    #[description = "Why. The player can read this in /history"] reason: Option<String>,
) -> Outcome {
    let edit = ProjectEdit {
        character: character.into(),
        project: project.map(Ref::Typed),
        stats,
        hand_to,
        end: end.unwrap_or(false),
        reason,
    };
    ask_as_gm(ctx, GmRequest::Project(edit)).await
}

/// See an item with its secrets, or correct it
#[poise::command(slash_command)]
async fn item(
    ctx: Context<'_>,
    #[description = "Who holds the item"]
    #[autocomplete = "suggest::gm_characters"]
    character: String,
    #[description = "The item"]
    #[autocomplete = "suggest::gm_items"]
    item: String,
    #[description = "The properties to set, as key=value"]
    #[autocomplete = "suggest::gm_item_fields"]
    stats: Option<String>,
    #[description = "Why. The player can read this in /history"] reason: Option<String>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Item { character, item, stats, reason }).await
}

/// Tell a material's or an item's secret
#[poise::command(slash_command)]
async fn reveal(
    ctx: Context<'_>,
    #[description = "The material, or the holder's item"]
    #[autocomplete = "suggest::gm_secrets"]
    name: String,
    #[description = "Who is told; without this, everyone"]
    #[autocomplete = "suggest::gm_characters"]
    character: Option<String>,
    #[description = "Who holds it, if it is an item"]
    #[autocomplete = "suggest::gm_characters"]
    holder: Option<String>,
    #[description = "For a material, only this kind of item. For an item, curse, false face, identity or materials"]
    kind: Option<String>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Reveal { name, to: character, holder, category: kind }).await
}

/// Design a curse for an item
#[poise::command(slash_command)]
async fn curse(
    ctx: Context<'_>,
    #[description = "Who holds the item"]
    #[autocomplete = "suggest::gm_characters"]
    character: String,
    #[description = "The item to curse"]
    #[autocomplete = "suggest::gm_items"]
    item: String,
    #[description = "Neither ask nor tell its holder"] secretly: Option<bool>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Curse { character, item, secretly: secretly.unwrap_or(false) }).await
}

/// Damage an item, or take damage away
#[poise::command(slash_command)]
async fn damage(
    ctx: Context<'_>,
    #[description = "Who holds the item"]
    #[autocomplete = "suggest::gm_characters"]
    character: String,
    #[description = "The item"]
    #[autocomplete = "suggest::gm_items"]
    item: String,
    #[description = "How much to add to its penalty; a negative amount mends"] amount: i64,
    #[description = "True ruins it outright, and false restores it"] ruined: Option<bool>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Damage { character, item, amount, ruined }).await
}

/// Preview undoing an entry of the history
#[poise::command(slash_command)]
async fn undo(
    ctx: Context<'_>,
    #[description = "Its number in /history; without this, the latest"] entry: Option<i64>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Undo { entry }).await
}
