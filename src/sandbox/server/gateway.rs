//! One gateway websocket: HELLO, heartbeats, IDENTIFY and RESUME.

use std::sync::Arc;

use axum::extract::ws::{Message as Frame, WebSocket};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::sessions::{Link, Signal, close, text};
use super::{Server, State, wire};
use crate::sandbox::TOKEN;
use crate::sandbox::world::{BOT, Presence};

const HEARTBEAT: u8 = 1;
const IDENTIFY: u8 = 2;
const RESUME: u8 = 6;
const INVALID_SESSION: u8 = 9;
const HELLO: u8 = 10;
const HEARTBEAT_ACK: u8 = 11;

const DECODE_ERROR: u16 = 4002;
const AUTHENTICATION_FAILED: u16 = 4004;
const INVALID_SHARD: u16 = 4010;
const DISALLOWED_INTENTS: u16 = 4014;

const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

/// Past this many identifies in a day, Discord resets the token.
pub(super) const DAILY_IDENTIFIES: u64 = 1000;

/// How the gateway goes wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GatewayFault {
    /// Every connection is closed with this code, once.
    Close(u16),
    /// Every connection is reset, once.
    Reset,
    /// Open connections fall silent for good, and new ones get no answer.
    Silence,
    /// Every session, identify and resume is answered with op 9.
    InvalidSession,
}

#[derive(Deserialize)]
struct Payload {
    op: u8,
    #[serde(default)]
    d: Value,
}

pub(super) async fn converse(mut socket: WebSocket, server: Arc<Server>) {
    let (link, mut outbox) = mpsc::unbounded_channel();
    link.send(text(&json!({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))).ok();
    loop {
        tokio::select! {
            Some(signal) = outbox.recv() => match signal {
                Signal::Send(frame) => {
                    let Ok(()) = socket.send(frame).await else { break };
                }
                Signal::Reset => break,
                Signal::FallSilent => {
                    while let Some(Ok(_)) = socket.recv().await {}
                    break;
                }
            },
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(payload))) => {
                    if let Err(code) = server.change(|state| state.hear(&payload, &link)) {
                        link.send(close(code)).ok();
                    }
                }
                Some(Ok(Frame::Close(Some(frame)))) if matches!(frame.code, 1000 | 1001) => {
                    server.change(|state| state.gateway.end(&link));
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
        }
    }
    server.change(|state| state.gateway.unlink(&link));
}

fn invalid_session() -> Signal {
    text(&json!({"op": INVALID_SESSION, "d": false}))
}

impl State {
    pub fn fail_gateway(&mut self, fault: GatewayFault) {
        self.gateway.drop_links(&match fault {
            GatewayFault::Close(code) => close(code),
            GatewayFault::Reset => Signal::Reset,
            GatewayFault::Silence => Signal::FallSilent,
            GatewayFault::InvalidSession => invalid_session(),
        });
        self.gateway_fault = Some(fault);
    }

    /// An error is the code to close with.
    fn hear(&mut self, payload: &str, link: &Link) -> Result<(), u16> {
        let Payload { op, d: data } = serde_json::from_str(payload).map_err(|_| DECODE_ERROR)?;
        let token = data["token"].as_str().unwrap_or_default();
        self.identifies += u64::from(op == IDENTIFY);
        match op {
            HEARTBEAT => {
                self.gateway.heartbeat(link, data.as_u64().unwrap_or_default());
                link.send(text(&json!({"op": HEARTBEAT_ACK}))).ok();
            }
            IDENTIFY | RESUME if token.trim_start_matches("Bot ") != TOKEN => {
                return Err(AUTHENTICATION_FAILED);
            }
            IDENTIFY if self.identifies > DAILY_IDENTIFIES => {
                self.record(
                    "the bot identified over 1,000 times, so its token is reset".to_owned(),
                );
                return Err(AUTHENTICATION_FAILED);
            }
            IDENTIFY | RESUME if self.gateway_fault == Some(GatewayFault::InvalidSession) => {
                link.send(invalid_session()).ok();
            }
            IDENTIFY => self.identify(&data, link)?,
            RESUME => {
                let session = data["session_id"].as_str().unwrap_or_default();
                let seen = data["seq"].as_u64().unwrap_or_default();
                if self.gateway.resume(session, seen, link).is_none() {
                    link.send(invalid_session()).ok();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn identify(&mut self, data: &Value, link: &Link) -> Result<(), u16> {
        let intents = data["intents"].as_u64().unwrap_or_default();
        if intents & PRIVILEGED_INTENTS != 0 {
            self.record("the bot asked for a privileged intent".to_owned());
            return Err(DISALLOWED_INTENTS);
        }
        let [shard, shards] = <[usize; 2]>::deserialize(&data["shard"]).unwrap_or([0, 1]);
        if shards != self.gateway.shard_count() || shard >= shards {
            self.record(format!(
                "the bot identified as shard {shard} of {shards}, against the gateway's advice"
            ));
            return Err(INVALID_SHARD);
        }

        let url = self.gateway_url();
        let guilds = || {
            let own = self.world.guilds.values().filter(|guild| guild.id.shard(shards) == shard);
            own.filter(|guild| guild.presence.has_bot())
        };
        let session = self.gateway.open(shard, intents, link);
        let listed: Vec<_> =
            guilds().map(|guild| json!({"id": guild.id, "unavailable": true})).collect();
        let ready = json!({
            "v": 10, "user": wire::bot(), "guilds": listed, "session_id": session.id,
            "resume_gateway_url": url, "shard": [shard, shards], "application": {"id": BOT, "flags": 0},
        });
        session.dispatch("READY", &ready);
        if session.wants_guild_events() {
            for guild in guilds().filter(|guild| guild.presence == Presence::Present) {
                session.dispatch("GUILD_CREATE", &wire::guild(&self.world, guild.id));
            }
        }
        Ok(())
    }
}
