//! Reads the body of a request: JSON, or a multipart form with files.

use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use serde::Deserialize;
use serde_json::Value;

use super::refusal::{Answer, Refusal, Refused, invalid};
use crate::sandbox::{Control, Embed, Id, Suggestion};

const EPHEMERAL: u64 = 1 << 6;

#[derive(Default)]
pub(super) struct Body {
    pub json: Value,
    pub uploads: Vec<(String, Bytes)>,
}

/// What a request says of a message, a form or a list of suggestions. An edit omits what it keeps.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Draft {
    pub content: Option<String>,
    pub embeds: Option<Vec<Embed>>,
    pub components: Option<Vec<Row>>,
    pub attachments: Option<Vec<Kept>>,
    pub allowed_mentions: Option<Mentions>,
    pub flags: u64,
    pub nonce: Option<Value>,
    pub enforce_nonce: bool,
    pub title: String,
    pub custom_id: String,
    pub choices: Vec<Suggestion>,
}

#[derive(Deserialize)]
pub(super) struct Row {
    pub components: Vec<Control>,
}

#[derive(Deserialize)]
pub(super) struct Kept {
    pub id: Id,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Mentions {
    pub parse: Vec<String>,
    pub users: Vec<Id>,
    pub roles: Vec<Id>,
}

impl Draft {
    pub fn is_ephemeral(&self) -> bool {
        self.flags & EPHEMERAL != 0
    }
}

impl Body {
    pub fn draft(&self) -> Answer<Draft> {
        Ok(Option::deserialize(&self.json).map_err(invalid)?.unwrap_or_default())
    }
}

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = Refused;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        let content_type = request.headers().get(CONTENT_TYPE);
        if !content_type.is_some_and(|value| value.as_bytes().starts_with(b"multipart/")) {
            let bytes =
                Bytes::from_request(request, state).await.map_err(|e| unreadable(e.status()))?;
            return Ok(Self { json: parse(&bytes)?, uploads: Vec::new() });
        }
        let mut form = Multipart::from_request(request, state).await.map_err(invalid)?;
        let mut body = Self::default();
        while let Some(part) = form.next_field().await.map_err(|e| unreadable(e.status()))? {
            let file_name = part.file_name().map(str::to_owned);
            let bytes = part.bytes().await.map_err(|e| unreadable(e.status()))?;
            match file_name {
                Some(name) => body.uploads.push((name, bytes)),
                None => body.json = parse(&bytes)?,
            }
        }
        Ok(body)
    }
}

/// A body cut short is no violation: the bot may have been killed while sending it.
fn unreadable(status: StatusCode) -> Refused {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge.blaming("a request is over 25 MiB"),
        _ => Refusal::InvalidBody("the body was cut short".to_owned()).into(),
    }
}

fn parse(bytes: &[u8]) -> Answer<Value> {
    let mut json = serde_json::from_slice(bytes).map_err(invalid)?;
    drop_nulls(&mut json);
    Ok(json)
}

/// serenity writes `null` for fields that it leaves unset.
fn drop_nulls(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
