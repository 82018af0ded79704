//! `/campaign`: setting campaigns up.

use forgehand::limits;
use forgehand::service::{Caller, CampaignRequest, Home, Reply, Request, Service, Settings};
use serenity::all::{Attachment, ChannelId, ChannelType, RoleId};

use super::choices::{ApprovalChoice, ClockChoice, RulesName};
use super::options::options;
use super::{Context, Outcome, ask, needs_subcommand, snowflake, suggest};

const POSTABLE: &[ChannelType] =
    &[ChannelType::Text, ChannelType::News, ChannelType::PublicThread, ChannelType::PrivateThread];

/// Set up and manage campaigns
#[poise::command(
    slash_command,
    subcommands(
        "create", "panel", "settings", "here", "list", "report", "export", "restore", "delete"
    )
)]
pub async fn campaign(_: Context<'_>) -> Outcome {
    needs_subcommand()
}

/// Start a campaign (needs Manage Server)
#[poise::command(slash_command)]
async fn create(
    ctx: Context<'_>,
    #[description = "The campaign's name"] name: String,
    #[description = "The crafting rules to play by"] rules: RulesName,
    #[description = "The role that makes a member a GM; without one, Manage Server does"]
    gm_role: Option<RoleId>,
    #[description = "Where GMs are told that something waits for them"]
    #[channel_types("Text", "News", "PublicThread", "PrivateThread")]
    gm_channel: Option<ChannelId>,
    #[description = "How game days pass"] clock: Option<ClockChoice>,
    #[description = "False begins with an empty catalogue, but for what the rules need"]
    starters: Option<bool>,
) -> Outcome {
    let request = CampaignRequest::Create {
        name,
        rules: rules.0,
        gm_role: gm_role.map(snowflake),
        gm_channel: gm_channel.map(snowflake),
        clock: clock.map(Into::into),
        starters,
    };
    set_up(ctx, gm_channel, |service, caller| async move {
        service.handle(caller, Request::Campaign(request)).await
    })
    .await
}

/// Runs a command after which the bot expects to post, and warns if it cannot.
async fn set_up<Work>(
    ctx: Context<'_>,
    gm_channel: Option<ChannelId>,
    work: impl FnOnce(Service, Caller) -> Work,
) -> Outcome
where
    Work: Future<Output = Reply> + Send + 'static,
{
    let bot = ctx.data().clone();
    let work = |service, caller: Caller| {
        let reply = work(service, caller.clone());
        async move { bot.with_warnings(&caller, gm_channel.map(snowflake), reply.await).await }
    };
    ctx.data().respond_after_calls(ctx.interaction.into(), work).await;
    Ok(())
}

options! {
    struct SettingsOptions {
        clock: Option<ClockChoice> = "How game days pass",
        pace: Option<f64> = "Game days to a real day, on the realtime clock",
        typed_dice: Option<bool> = "Let players type dice that they rolled themselves",
        approval: Option<ApprovalChoice> = "What waits for a GM",
        name: Option<String> = "A new name",
        gm_role: Option<RoleId> =
            "The role that makes a member a GM; without one, Manage Server does",
        gm_channel: Option<ChannelId> = "Where GMs are told that something waits for them";
            among POSTABLE,
        purse: Option<bool> =
            "False if gold is kept elsewhere: costs are stated, and no coins move",
        sell_percent: Option<i64> = "The share of its price that a thing sells for",
        craft_profit: Option<bool> = "Let a made item sell for more than its materials cost",
        cap_days: Option<i64> = "The most days of downtime that a character can save up",
        characters_each: Option<i64> = "How many characters a member may have",
        surroundings: Option<String> =
            "Stats for characters who have none of their own, such as forge=2"; suggest gm_stats,
        schedule: Option<String> = "Such as 7 days every Sunday 18:00 Europe/Berlin, or off",
        carry_over: Option<bool> = "False makes each turn of the schedule replace unspent downtime",
        log_channel: Option<ChannelId> = "Gets a line for each finished item, trade, haul and advance of time"; among POSTABLE,
        approve_over: Option<String> = "A price or a rarity: only projects above it wait for a GM. Or off",
        ping_gms: Option<bool> = "Ping the GM role when something waits, at most once an hour",
        second_gm: Option<bool> = "A GM's own character needs another GM's approval",
        stash_approval: Option<bool> = "Taking from the stash waits for a GM",
    }
}

/// See or change the campaign's settings
#[poise::command(slash_command, custom_data = "SettingsOptions::declared()")]
async fn settings(ctx: Context<'_>) -> Outcome {
    let given = SettingsOptions::read(ctx).await?;
    let settings = Settings {
        name: given.name,
        gm_role: given.gm_role.map(snowflake),
        gm_channel: given.gm_channel.map(snowflake),
        clock: given.clock.map(Into::into),
        pace: given.pace,
        typed_dice: given.typed_dice,
        approval: given.approval.map(Into::into),
        purse: given.purse,
        sell_percent: given.sell_percent,
        craft_profit: given.craft_profit,
        cap_days: given.cap_days,
        characters_each: given.characters_each,
        surroundings: given.surroundings,
        schedule: given.schedule,
        carry_over: given.carry_over,
        log_channel: given.log_channel.map(snowflake),
        log_here: None,
        approve_over: given.approve_over,
        ping_gms: given.ping_gms,
        second_gm: given.second_gm,
        stash_approval: given.stash_approval,
    };
    let request = Request::Campaign(CampaignRequest::Settings(settings));
    if given.gm_channel.is_none() {
        return ask(ctx, request).await;
    }
    set_up(
        ctx,
        given.gm_channel,
        |service, caller| async move { service.handle(caller, request).await },
    )
    .await
}

/// Bind a channel or category to a campaign; its threads follow
#[poise::command(slash_command)]
async fn here(
    ctx: Context<'_>,
    #[description = "The campaign"]
    #[autocomplete = "suggest::campaigns"]
    name: String,
    #[description = "The channel or category, if not this channel"] place: Option<ChannelId>,
) -> Outcome {
    let request = CampaignRequest::Here { name, place: place.map(snowflake) };
    ask(ctx, Request::Campaign(request)).await
}

/// Post a card whose button opens the forge, for players who know no command
#[poise::command(slash_command)]
async fn panel(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Campaign(CampaignRequest::Panel)).await
}

/// See this server's campaigns
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Campaign(CampaignRequest::List)).await
}

/// See coins made and spent, what was made, and who is active
#[poise::command(slash_command)]
async fn report(
    ctx: Context<'_>,
    #[description = "How many real days to look back; without this, 30"] days: Option<i64>,
) -> Outcome {
    ask(ctx, Request::Campaign(CampaignRequest::Report { days })).await
}

/// Get this whole campaign as one file, with its history and secrets
#[poise::command(slash_command)]
async fn export(ctx: Context<'_>) -> Outcome {
    let work = |service: Service, caller| async move { service.export_campaign(caller).await };
    ctx.data().respond(ctx.interaction.into(), work).await;
    Ok(())
}

/// Make a new campaign from an exported file (needs Manage Server)
#[poise::command(slash_command)]
async fn restore(
    ctx: Context<'_>,
    #[description = "The file from /campaign export"] file: Attachment,
    #[description = "A name in place of the one in the file"] name: Option<String>,
    #[description = "The role that makes a member a GM; without one, Manage Server does"]
    gm_role: Option<RoleId>,
    #[description = "Where GMs are told that something waits for them"]
    #[channel_types("Text", "News", "PublicThread", "PrivateThread")]
    gm_channel: Option<ChannelId>,
) -> Outcome {
    let home =
        Home { name, gm_role: gm_role.map(snowflake), gm_channel: gm_channel.map(snowflake) };
    let download = async move {
        if u64::from(file.size) > limits::EXPORT_BYTES {
            forgehand::refuse!(
                "That file is over the limit of {} MB. Ask the bot's host to run forgehand restore on it.",
                limits::EXPORT_BYTES / limits::MEGABYTE
            );
        }
        crate::download::attachment(&file, limits::EXPORT_BYTES as usize).await
    };
    set_up(ctx, gm_channel, |service, caller| async move {
        service.restore_campaign(caller, home, download).await
    })
    .await
}

/// Delete this campaign and all that it holds, after confirming
#[poise::command(slash_command)]
async fn delete(ctx: Context<'_>) -> Outcome {
    ask(ctx, Request::Campaign(CampaignRequest::Delete { confirmed: false })).await
}
