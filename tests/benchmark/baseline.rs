//! The least that a bot can do durably: one poise command that makes one SQLite insert.

use std::sync::{Arc, Mutex};

use anyhow::{Error, Result};
use forgehand::sandbox::TOKEN;
use rusqlite::Connection;
use serenity::all::{ClientBuilder, CreateAllowedMentions, GatewayIntents, HttpBuilder};

type Database = Arc<Mutex<Connection>>;

pub const ANSWER: &str = "Saved.";

/// Save a row
#[poise::command(slash_command)]
async fn work(ctx: poise::Context<'_, Database, Error>) -> Result<()> {
    let (database, member) = (ctx.data().clone(), ctx.author().id.get().cast_signed());
    let insert = move || {
        let connection = database.lock().expect("no insert panics");
        connection.prepare_cached("INSERT INTO work VALUES (?1)")?.execute([member])
    };
    tokio::task::spawn_blocking(insert).await??;
    ctx.say(ANSWER).await?;
    Ok(())
}

#[tokio::main]
pub async fn serve(sandbox: String) -> Result<()> {
    let connection = Connection::open("baseline.db")?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE work (member INTEGER)",
    )?;
    let database = Arc::new(Mutex::new(connection));
    let framework = poise::Framework::builder()
        .options(poise::FrameworkOptions {
            commands: vec![work()],
            allowed_mentions: Some(CreateAllowedMentions::new()),
            initialize_owners: false,
            ..Default::default()
        })
        .setup(|context, _, framework| {
            Box::pin(async move {
                poise::builtins::register_globally(context, &framework.options().commands).await?;
                Ok(database)
            })
        });
    // Serenity's rate limiter ignores the proxy, and would call Discord itself.
    let http = HttpBuilder::new(TOKEN).proxy(sandbox).ratelimiter_disabled(true);
    let http = http.client(reqwest::Client::builder().no_proxy().build()?).build();
    let gateway = http.get_gateway().await?.url;
    let builder = ClientBuilder::new_with_http(http, GatewayIntents::GUILDS);
    let mut client = builder.framework(framework.build()).await?;
    *client.ws_url.lock().await = gateway;
    Ok(client.start().await?)
}
