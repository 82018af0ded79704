//! A small poise bot with one command for each thing that the sandbox models.

use std::sync::{Arc, Mutex};

use anyhow::{Error, Result};
use poise::serenity_prelude::{self as discord, CreateInteractionResponse as Response};
use poise::{CreateReply, Modal};
use tokio::task::JoinHandle;

use crate::sandbox::{Host, Options, Sandbox, TOKEN};

type Context<'a> = poise::Context<'a, Events, Error>;

/// The guild and channel events that the bot has understood.
#[derive(Clone, Default)]
pub struct Events(Arc<Mutex<Vec<String>>>);

#[derive(poise::ChoiceParameter)]
enum Metal {
    Iron,
    #[name = "Cold steel"]
    Steel,
}

#[derive(Modal)]
#[name = "Engrave"]
struct Engraving {
    #[name = "Words"]
    words: String,
    #[name = "Script"]
    script: Option<String>,
}

async fn items(_: Context<'_>, typed: &str) -> discord::CreateAutocompleteResponse {
    let found = ["Axe", "Breastplate", "Bread knife"].into_iter();
    let found = found.filter(|item| item.to_lowercase().starts_with(&typed.to_lowercase()));
    discord::CreateAutocompleteResponse::new().set_choices(found.map(Into::into).collect())
}

/// Plan an item
#[poise::command(slash_command)]
async fn craft(
    ctx: Context<'_>,
    #[autocomplete = "items"] item: String,
    #[min = 1] quantity: Option<u8>,
    metal: Option<Metal>,
) -> Result<()> {
    let metal = poise::ChoiceParameter::name(&metal.unwrap_or(Metal::Iron));
    let plan = discord::CreateEmbed::new()
        .title(format!("{item} ×{}", quantity.unwrap_or(1)))
        .description("Ready **<t:259200:R>**.")
        .field("Metal", metal, true)
        .footer(discord::CreateEmbedFooter::new("Nothing is spent yet"));
    let buttons = ["Start", "Engrave"].map(|label| discord::CreateButton::new(label).label(label));
    let options = ["Plain", "Ornate"]
        .map(|style| discord::CreateSelectMenuOption::new(style, style.to_lowercase()));
    let menu = discord::CreateSelectMenu::new(
        "style",
        discord::CreateSelectMenuKind::String { options: options.into() },
    );
    let rows = vec![
        discord::CreateActionRow::SelectMenu(menu.placeholder("Style")),
        discord::CreateActionRow::Buttons(buttons.into()),
    ];
    ctx.send(CreateReply::default().embed(plan).components(rows).ephemeral(true)).await?;
    Ok(())
}

/// For the GM
#[poise::command(slash_command, subcommands("who", "call", "shout"))]
async fn gm(_: Context<'_>) -> Result<()> {
    Ok(())
}

/// Describe the caller
#[poise::command(slash_command)]
async fn who(ctx: poise::ApplicationContext<'_, Events, Error>, role: discord::Role) -> Result<()> {
    let (member, channel) =
        (ctx.interaction.member.as_ref().unwrap(), ctx.interaction.channel.as_ref().unwrap());
    let (holds, manages) =
        (member.roles.contains(&role.id), member.permissions.unwrap().manage_guild());
    let (kind, parent) = (channel.kind, channel.parent_id.unwrap());
    ctx.say(format!("holds {holds}, manages {manages}, {kind:?} under <#{parent}>")).await?;
    Ok(())
}

/// Post a notice
#[poise::command(slash_command)]
async fn call(ctx: Context<'_>, user: discord::User, channel: discord::ChannelId) -> Result<()> {
    let notice = discord::CreateMessage::new()
        .content(format!("<@{}> is wanted by <@{}>", user.id, ctx.author().id))
        .allowed_mentions(discord::CreateAllowedMentions::new().users([user.id]))
        .button(discord::CreateButton::new("Reveal").label("Reveal"));
    let code = channel.send_message(ctx, notice).await.err().map_or(0, |error| error_code(&error));
    ctx.send(CreateReply::default().content(format!("code {code}")).ephemeral(true)).await?;
    Ok(())
}

/// Send a file back in capitals, after deferring
#[poise::command(slash_command)]
async fn shout(
    ctx: poise::ApplicationContext<'_, Events, Error>,
    file: discord::Attachment,
) -> Result<()> {
    ctx.defer_ephemeral().await?;
    let client = reqwest::Client::builder().no_proxy().build()?;
    let loud = client.get(&file.url).send().await?.text().await?.to_uppercase();
    let edit = discord::EditInteractionResponse::new()
        .new_attachment(discord::CreateAttachment::bytes(loud, "loud.txt"));
    ctx.interaction.edit_response(ctx, edit).await?;
    Ok(())
}

/// Say something
#[poise::command(slash_command)]
async fn say(ctx: Context<'_>, text: String) -> Result<()> {
    ctx.say(text).await?;
    Ok(())
}

/// Leave the answer to the test
#[poise::command(slash_command)]
async fn idle(ctx: poise::ApplicationContext<'_, Events, Error>) -> Result<()> {
    ctx.data()
        .0
        .lock()
        .unwrap()
        .push(format!("idle {} {}", ctx.interaction.id, ctx.interaction.token));
    Ok(())
}

async fn handle(
    ctx: poise::FrameworkContext<'_, Events, Error>,
    event: &discord::FullEvent,
) -> Result<()> {
    use discord::FullEvent::*;
    let heard = match event {
        InteractionCreate { interaction } => {
            return answer(ctx.serenity_context, interaction).await;
        }
        GuildCreate { guild, .. } => {
            format!("guild {} with {} threads", guild.name, guild.threads.len())
        }
        GuildDelete { incomplete, .. } => format!("unavailable {}", incomplete.unavailable),
        CategoryCreate { category: made }
        | ChannelCreate { channel: made }
        | ThreadCreate { thread: made } => {
            format!("made {}", made.name)
        }
        ChannelDelete { channel, .. } => format!("deleted {}", channel.name),
        ThreadDelete { .. } => "deleted a thread".to_owned(),
        _ => return Ok(()),
    };
    ctx.user_data.0.lock().unwrap().push(heard);
    Ok(())
}

async fn answer(ctx: &discord::Context, interaction: &discord::Interaction) -> Result<()> {
    let message = |text: String| discord::CreateInteractionResponseMessage::new().content(text);
    if let Some(submitted) = interaction.as_modal_submit() {
        let Engraving { words, script } =
            Engraving::parse(submitted.data.clone()).map_err(Error::msg)?;
        let text = format!("{words} in {}", script.unwrap_or_default());
        submitted.create_response(ctx, Response::Message(message(text))).await?;
    }
    let Some(press) = interaction.as_message_component() else { return Ok(()) };
    let response = match (&press.data.kind, press.data.custom_id.as_str()) {
        (discord::ComponentInteractionDataKind::StringSelect { values }, _) => {
            Response::UpdateMessage(
                message(format!("Now {}", values[0])).embeds(vec![]).components(vec![]),
            )
        }
        (_, "Engrave") => Engraving::create(
            Some(Engraving { words: "Mine".into(), script: Some("runes".into()) }),
            "form".into(),
        ),
        (_, label) => Response::Message(message(format!("{} pressed {label}", press.user.name))),
    };
    Ok(press.create_response(ctx, response).await?)
}

pub fn error_code(error: &discord::Error) -> isize {
    match error {
        discord::Error::Http(discord::HttpError::UnsuccessfulRequest(response)) => {
            response.error.code
        }
        other => panic!("not a refusal: {other}"),
    }
}

/// With the rate limiter on, serenity would ignore the proxy and call Discord itself.
pub fn http(sandbox: &Sandbox, token: &str) -> discord::Http {
    discord::HttpBuilder::new(token)
        .client(reqwest::Client::builder().no_proxy().build().unwrap())
        .proxy(sandbox.url())
        .ratelimiter_disabled(true)
        .default_allowed_mentions(discord::CreateAllowedMentions::new())
        .build()
}

pub async fn client(sandbox: &Sandbox, token: &str, events: Events) -> discord::Client {
    let options = poise::FrameworkOptions {
        commands: commands(),
        event_handler: |ctx, event| Box::pin(handle(ctx, event)),
        on_error: |_| Box::pin(async {}),
        allowed_mentions: Some(discord::CreateAllowedMentions::new()),
        initialize_owners: false,
        ..Default::default()
    };
    let framework = poise::Framework::builder()
        .options(options)
        .setup(|_, _, _| Box::pin(async { Ok(events) }));
    let builder = discord::ClientBuilder::new_with_http(
        http(sandbox, token),
        discord::GatewayIntents::GUILDS,
    );
    let client = builder.framework(framework.build()).await.unwrap();
    *client.ws_url.lock().await = sandbox.url().replace("http", "ws") + "/";
    client
}

fn commands() -> Vec<poise::Command<Events, Error>> {
    vec![craft(), gm(), say(), idle()]
}

pub struct Bot {
    pub sandbox: Sandbox,
    pub http: Arc<discord::Http>,
    events: Events,
    shards: Arc<discord::ShardManager>,
    running: JoinHandle<discord::Result<()>>,
    clock: i64,
}

impl Bot {
    pub async fn start() -> Self {
        Self::join(Sandbox::start(Options::default()).await.unwrap()).await
    }

    pub async fn join(sandbox: Sandbox) -> Self {
        let (events, earlier) = (Events::default(), sandbox.connections());
        let mut client = client(&sandbox, TOKEN, events.clone()).await;
        let (http, shards) = (client.http.clone(), client.shard_manager.clone());
        http.set_application_id(http.get_current_application_info().await.unwrap().id);
        poise::builtins::register_globally(&http, &commands()).await.unwrap();
        let running = tokio::spawn(async move { client.start_autosharded().await });
        sandbox.connected_after(earlier).await.unwrap();
        Self { sandbox, http, events, shards, running, clock: 0 }
    }

    /// Takes the first event that begins with these words, waiting for it if need be.
    pub async fn heard(&self, words: &str) -> String {
        for _ in 0..1000 {
            let found = self
                .events
                .0
                .lock()
                .unwrap()
                .extract_if(.., |event| event.starts_with(words))
                .next();
            if let Some(event) = found {
                return event;
            }
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
        panic!("the bot never heard {words:?}, only {:?}", self.events.0.lock().unwrap());
    }
}

impl Host for Bot {
    async fn restart(&mut self) -> Result<()> {
        self.shards.shutdown_all().await;
        (&mut self.running).await??;
        *self = Self { clock: self.clock, ..Self::join(self.sandbox.clone()).await };
        Ok(())
    }

    async fn advance(&mut self, seconds: i64) -> Result<()> {
        self.clock += seconds;
        Ok(())
    }

    fn now(&self) -> i64 {
        self.clock
    }

    /// Each of this bot's handlers ends with its answer, so nothing is ever left to wait for.
    async fn settle(&mut self) -> Result<()> {
        Ok(())
    }
}
