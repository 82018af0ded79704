//! The slash commands. Each builds one request and hands it to the responder.

mod campaign;
mod catalogue;
mod character;
mod choices;
mod crafting;
mod files;
mod finding;
mod gm;
mod goods;
mod looking;
mod options;
#[cfg(test)]
mod reference;
mod sharing;
mod suggest;

use std::sync::Arc;

use forgehand::service::{GmRequest, PlayerRequest, Request, Snowflake};
use serenity::all::{InstallationContext, InteractionContext};

use crate::bot::Bot;

pub type Command = poise::Command<Arc<Bot>, anyhow::Error>;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, anyhow::Error>;
type Outcome = anyhow::Result<()>;

pub fn commands() -> Vec<Command> {
    let mut commands = vec![
        looking::forge(),
        crafting::craft(),
        crafting::work(),
        crafting::enchant(),
        crafting::repair(),
        crafting::learn(),
        looking::projects(),
        looking::inventory(),
        looking::recipes(),
        looking::inspect(),
        looking::odds(),
        looking::history(),
        looking::help(),
        goods::buy(),
        goods::sell(),
        goods::discard(),
        goods::give(),
        goods::trade(),
        finding::gather(),
        finding::salvage(),
        sharing::stash(),
        sharing::commission(),
        sharing::offers(),
        character::character(),
        campaign::campaign(),
        gm::gm(),
    ];
    for command in &mut commands {
        options::attach(command);
        command.install_context = Some(vec![InstallationContext::Guild]);
        command.interaction_context = Some(vec![InteractionContext::Guild]);
    }
    commands
}

async fn ask(ctx: Context<'_>, request: Request) -> Outcome {
    let work = |service: forgehand::service::Service, caller| async move {
        service.handle(caller, request).await
    };
    ctx.data().respond(ctx.interaction.into(), work).await;
    Ok(())
}

async fn ask_as(ctx: Context<'_>, character: Option<String>, request: PlayerRequest) -> Outcome {
    ask(ctx, Request::player(character, request)).await
}

async fn ask_as_gm(ctx: Context<'_>, request: GmRequest) -> Outcome {
    ask(ctx, Request::Gm(request)).await
}

/// The body of a command that only groups others, which Discord does not let anyone run.
fn needs_subcommand() -> Outcome {
    anyhow::bail!("no subcommand was given")
}

fn snowflake(id: impl Into<u64>) -> Snowflake {
    Snowflake(id.into())
}
