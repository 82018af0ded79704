//! Gathering and salvage, and the GM's commands that say what there is to find and to buy.

use forgehand::service::{Gathering, GmRequest, PlayerRequest, Ref, SiteEdit};
use serenity::all::ChannelId;

use super::{Context, Outcome, ask_as, ask_as_gm, snowflake, suggest};

/// Spend downtime looking for materials, or see where you can
#[poise::command(slash_command)]
pub async fn gather(
    ctx: Context<'_>,
    #[description = "Where to look"]
    #[autocomplete = "suggest::sites"]
    site: Option<String>,
    #[description = "Try this often, stopping when the tries or the downtime run out"]
    times: Option<i64>,
    #[description = "Faces that you rolled yourself, such as 17"] dice: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(
        ctx,
        character,
        PlayerRequest::Gather(Gathering { site: site.map(Ref::Typed), times, dice }),
    )
    .await
}

/// Take an item apart for some of its materials, after confirming
#[poise::command(slash_command)]
pub async fn salvage(
    ctx: Context<'_>,
    #[description = "The item to take apart"]
    #[autocomplete = "suggest::items"]
    item: String,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    ask_as(ctx, character, PlayerRequest::Salvage { item: item.into(), confirmed: false }).await
}

/// See, create or change a place where characters gather
#[poise::command(slash_command)]
pub async fn site(
    ctx: Context<'_>,
    #[description = "The site"]
    #[autocomplete = "suggest::gm_sites"]
    name: String,
    #[description = "What it yields, such as 6: 1d4 Iron, 3: nothing, 1: Mithril [dc 18, stock 2, hidden]"]
    table: Option<String>,
    #[description = "Such as dc=12, step=4 hours, limit=2 a day, open=yes"]
    #[autocomplete = "suggest::gm_site_fields"]
    stats: Option<String>,
    #[description = "The only channel or category from which it can be reached"] channel: Option<
        ChannelId,
    >,
) -> Outcome {
    let edit =
        SiteEdit { name, table, stats, channel: channel.map(snowflake), ..SiteEdit::default() };
    ask_as_gm(ctx, GmRequest::Site(edit)).await
}

/// Post a slain creature for someone to harvest
#[poise::command(slash_command)]
pub async fn harvest(
    ctx: Context<'_>,
    #[description = "The creature"] name: String,
    #[description = "What it yields, such as 2 Leather [dc 10], 1d4 Fang [dc 15]"] table: String,
    #[description = "Who may harvest it, with commas between; without this, anyone"]
    #[autocomplete = "suggest::gm_party"]
    character: Option<String>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Harvest { name, table, characters: character }).await
}

/// Put materials and items on sale with a limited stock, or see the stock
#[poise::command(slash_command)]
pub async fn shop(
    ctx: Context<'_>,
    #[description = "What, and how many there are, such as 5 Steel"]
    #[autocomplete = "suggest::gm_goods"]
    what: Option<String>,
    #[description = "What one costs, if not the catalogue's price"] price: Option<String>,
    #[description = "Game days between refills; 0 for none"] restock: Option<i64>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Shop { what, price, restock }).await
}
