//! The REST routes, and the layer around them that checks the token and causes faults.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{self, DefaultBodyLimit, Path, Request, WebSocketUpgrade};
use axum::http::header::{AUTHORIZATION, RETRY_AFTER};
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Body;
use super::refusal::{Answer, Refusal, Refused, invalid};
use super::{GatewayFault, Server, State, gateway, limits, wire};
use crate::sandbox::definition::Definition;
use crate::sandbox::world::{Condition, Presence};
use crate::sandbox::{Id, Message, Origin, Reply, TOKEN};

/// How a REST call goes wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RestFault {
    /// 429, with a short `retry_after`.
    RateLimit,
    /// 500, and nothing is done.
    ServerError,
    /// No answer ever, and nothing is done.
    Silence,
    /// The call is carried out, yet answered with 500.
    LostAnswer,
}

type Shared = extract::State<Arc<Server>>;

pub(super) fn routes(server: Arc<Server>) -> Router {
    let api = Router::new()
        .route("/gateway", get(gateway_info))
        .route("/gateway/bot", get(gateway_info))
        .route("/users/@me", get(async || Json(wire::bot())))
        .route("/applications/@me", get(application))
        .route("/oauth2/applications/@me", get(application))
        .route("/applications/{app}/commands", put(register))
        .route("/interactions/{id}/{token}/callback", post(respond))
        .route("/webhooks/{app}/{token}", post(follow_up))
        .route(
            "/webhooks/{app}/{token}/messages/{which}",
            get(read_reply).patch(edit_reply).delete(delete_reply),
        )
        .route("/guilds/{guild}/roles", get(read_roles))
        .route("/channels/{channel}", get(read_channel))
        .route("/channels/{channel}/messages", post(post_notice))
        .route("/channels/{channel}/messages/{message}", patch(edit_notice).delete(delete_notice));
    Router::new()
        .nest("/api/v10", api)
        .route("/attachments/{id}", get(download))
        .fallback(no_route)
        .method_not_allowed_fallback(no_route)
        .layer(DefaultBodyLimit::max(limits::REQUEST_LIMIT))
        .layer(middleware::from_fn_with_state(server.clone(), oversee))
        .route("/", get(connect))
        .with_state(server)
}

async fn oversee(server: Shared, request: Request, next: Next) -> Response {
    if !is_authorized(&request) {
        return Refused::from(Refusal::Unauthorized).into_response();
    }
    let (fault, delay) = {
        let mut state = server.state();
        (state.take_fault(request.uri().path()), state.delay)
    };
    let server_error = || Refused::from(Refusal::Unavailable).into_response();
    match fault {
        Some(RestFault::RateLimit) => {
            let body = json!({"code": 0, "message": "You are being rate limited.", "retry_after": 0.1, "global": false});
            return (StatusCode::TOO_MANY_REQUESTS, [(RETRY_AFTER, "1")], Json(body))
                .into_response();
        }
        Some(RestFault::ServerError) => return server_error(),
        Some(RestFault::Silence) => return std::future::pending().await,
        Some(RestFault::LostAnswer) | None => {}
    }
    let mut response = match delay {
        Duration::ZERO => next.run(request).await,
        _ => delayed(delay, request, next).await.unwrap_or_else(server_error),
    };
    if let Some(violation) =
        response.extensions_mut().remove::<Refused>().and_then(|refused| refused.violation)
    {
        server.state().record(violation);
    }
    if fault.is_some() { server_error() } else { response }
}

/// A call that has been sent arrives, even if its sender stops waiting.
async fn delayed(delay: Duration, request: Request, next: Next) -> Option<Response> {
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.ok()?;
    let arrival = tokio::spawn(async move {
        tokio::time::sleep(delay).await;
        next.run(Request::from_parts(head, body.into())).await
    });
    arrival.await.ok()
}

/// An interaction's own token is all that its routes need.
fn is_authorized(request: &Request) -> bool {
    let path = request.uri().path();
    let open = ["/api/v10/interactions/", "/api/v10/webhooks/", "/attachments/"];
    let token = request
        .headers()
        .get(AUTHORIZATION)
        .and_then(|value| value.as_bytes().strip_prefix(b"Bot "));
    path == "/api/v10/gateway"
        || open.iter().any(|prefix| path.starts_with(prefix))
        || token == Some(TOKEN.as_bytes())
}

impl State {
    fn take_fault(&mut self, path: &str) -> Option<RestFault> {
        let (calls, fault) = self.fault?;
        self.fault = (calls > 1).then_some((calls - 1, fault));
        if let Some(interaction) = path.split('/').find_map(wire::interaction_of) {
            self.excuse(interaction);
        }
        Some(fault)
    }

    fn echo(&self, message: Id) -> Answer<Json<Value>> {
        Ok(Json(wire::message(&self.url, self.message(message)?)))
    }
}

fn interaction(token: &str) -> Answer<Id> {
    wire::interaction_of(token)
        .ok_or_else(|| Refusal::UnknownWebhook.blaming("an interaction's token is wrong"))
}

async fn connect(extract::State(server): Shared, upgrade: WebSocketUpgrade) -> Response {
    if server.state().gateway_fault == Some(GatewayFault::Silence) {
        return std::future::pending().await;
    }
    upgrade.on_upgrade(|socket| gateway::converse(socket, server))
}

async fn application(server: Shared) -> Json<Value> {
    Json(wire::application(server.state().endpoint.as_deref()))
}

async fn gateway_info(server: Shared) -> Json<Value> {
    let state = server.state();
    let (total, day) = (gateway::DAILY_IDENTIFIES, 24 * 60 * 60 * 1000);
    let remaining = total.saturating_sub(state.identifies);
    let limit =
        json!({"total": total, "remaining": remaining, "reset_after": day, "max_concurrency": 1});
    Json(
        json!({"url": state.gateway_url(), "shards": state.gateway.shard_count(), "session_start_limit": limit}),
    )
}

async fn register(server: Shared, body: Body) -> Answer<Json<Vec<Value>>> {
    let commands = Vec::<Definition>::deserialize(&body.json).map_err(invalid)?;
    limits::commands(&commands)?;
    server.change(|state| state.commands = commands.into());
    Ok(Json(body.json.as_array().into_iter().flatten().map(wire::command).collect()))
}

async fn respond(
    server: Shared,
    Path((id, token)): Path<(u64, String)>,
    body: Body,
) -> Answer<StatusCode> {
    if interaction(&token)? != Id(id) {
        return Err(
            Refusal::UnknownInteraction.blaming("a response has another interaction's token")
        );
    }
    server.change(|state| state.respond(Id(id), body))?;
    Ok(StatusCode::NO_CONTENT)
}

async fn follow_up(
    server: Shared,
    Path((_, token)): Path<(u64, String)>,
    body: Body,
) -> Answer<Json<Value>> {
    server.change(|state| {
        let message = state.follow_up(interaction(&token)?, body)?;
        state.echo(message)
    })
}

type ReplyPath = Path<(u64, String, String)>;

async fn read_reply(server: Shared, Path((_, token, which)): ReplyPath) -> Answer<Json<Value>> {
    let state = server.state();
    state.echo(state.webhook_message(interaction(&token)?, &which)?)
}

async fn edit_reply(
    server: Shared,
    Path((_, token, which)): ReplyPath,
    body: Body,
) -> Answer<Json<Value>> {
    let id = interaction(&token)?;
    server.change(|state| {
        let message = state.edit(state.webhook_message(id, &which)?, body)?;
        state.answer(id, Some(message), Reply::default());
        state.echo(message)
    })
}

async fn delete_reply(server: Shared, Path((_, token, which)): ReplyPath) -> Answer<StatusCode> {
    let id = interaction(&token)?;
    server.change(|state| {
        let message = state.webhook_message(id, &which)?;
        state.delete(message)?;
        state.answer(id, Some(message), Reply::default());
        Ok(StatusCode::NO_CONTENT)
    })
}

async fn read_channel(server: Shared, Path(id): Path<u64>) -> Answer<Json<Value>> {
    let world = &server.state().world;
    let found =
        world.channels.get(&Id(id)).filter(|channel| channel.condition != Condition::Deleted);
    let channel = found.ok_or(Refusal::UnknownChannel)?;
    if world.guilds[&channel.guild].presence != Presence::Present {
        return Err(Refusal::MissingAccess.into());
    }
    Ok(Json(wire::channel(channel)))
}

async fn read_roles(server: Shared, Path(id): Path<u64>) -> Answer<Json<Vec<Value>>> {
    let world = &server.state().world;
    let guild = world.guilds.get(&Id(id)).filter(|it| it.presence == Presence::Present);
    Ok(Json(
        guild
            .ok_or(Refusal::MissingAccess)?
            .roles
            .iter()
            .map(|role| wire::role(world, *role))
            .collect(),
    ))
}

async fn post_notice(server: Shared, Path(channel): Path<u64>, body: Body) -> Answer<Json<Value>> {
    server.change(|state| {
        let message = state.post_notice(Id(channel), body)?;
        state.echo(message)
    })
}

async fn edit_notice(
    server: Shared,
    Path((channel, id)): Path<(u64, u64)>,
    body: Body,
) -> Answer<Json<Value>> {
    server.change(|state| {
        let unasked = state.message(state.in_channel(Id(channel), Id(id))?)?.clone();
        let message =
            state.write(Message { origin: Origin::Notice, ..unasked }, body.draft()?, body)?;
        state.echo(message)
    })
}

async fn delete_notice(
    server: Shared,
    Path((channel, id)): Path<(u64, u64)>,
) -> Answer<StatusCode> {
    server.change(|state| state.delete(state.in_channel(Id(channel), Id(id))?))?;
    Ok(StatusCode::NO_CONTENT)
}

async fn download(server: Shared, Path(id): Path<u64>) -> Result<Bytes, StatusCode> {
    server.state().files.get(Id(id)).cloned().ok_or(StatusCode::NOT_FOUND)
}

async fn no_route(method: Method, uri: Uri) -> Refused {
    Refusal::NoRoute.blaming(format!("the sandbox has no route for {method} {}", uri.path()))
}
