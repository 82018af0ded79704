//! Discord's error responses, and which of them are the bot's own fault.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Refusal {
    Unauthorized,
    UnknownChannel,
    UnknownMessage,
    UnknownInteraction,
    UnknownWebhook,
    ExpiredWebhook,
    AlreadyAcknowledged,
    MissingAccess,
    MissingPermissions,
    LockedThread,
    NotTextChannel,
    Unavailable,
    NoRoute,
    TooLarge,
    EmptyMessage,
    InvalidBody(String),
}

/// A refusal, with the violation to record if the bot could have known better.
#[derive(Debug, Clone)]
pub(super) struct Refused {
    pub refusal: Refusal,
    pub violation: Option<String>,
}

pub(super) type Answer<T> = Result<T, Refused>;

impl Refusal {
    pub fn blaming(self, violation: impl Into<String>) -> Refused {
        Refused { refusal: self, violation: Some(violation.into()) }
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, violation: None }
    }
}

pub(super) fn invalid(why: impl ToString) -> Refused {
    Refusal::InvalidBody(why.to_string()).blaming(why.to_string())
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        use Refusal::*;
        let (status, code, text) = match &self.refusal {
            Unauthorized => (StatusCode::UNAUTHORIZED, 0, "401: Unauthorized"),
            UnknownChannel => (StatusCode::NOT_FOUND, 10003, "Unknown Channel"),
            UnknownMessage => (StatusCode::NOT_FOUND, 10008, "Unknown Message"),
            UnknownInteraction => (StatusCode::NOT_FOUND, 10062, "Unknown interaction"),
            UnknownWebhook => (StatusCode::NOT_FOUND, 10015, "Unknown Webhook"),
            ExpiredWebhook => (StatusCode::UNAUTHORIZED, 50027, "Invalid Webhook Token"),
            AlreadyAcknowledged => (StatusCode::BAD_REQUEST, 40060, "Already acknowledged"),
            MissingAccess => (StatusCode::FORBIDDEN, 50001, "Missing Access"),
            MissingPermissions => (StatusCode::FORBIDDEN, 50013, "Missing Permissions"),
            LockedThread => (StatusCode::FORBIDDEN, 160005, "Thread is locked"),
            NotTextChannel => (StatusCode::BAD_REQUEST, 40058, "Cannot send messages here"),
            Unavailable => (StatusCode::INTERNAL_SERVER_ERROR, 0, "500: Internal Server Error"),
            NoRoute => (StatusCode::NOT_FOUND, 0, "404: Not Found"),
            TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, 40005, "Request entity too large"),
            EmptyMessage => (StatusCode::BAD_REQUEST, 50006, "Cannot send an empty message"),
            InvalidBody(why) => (StatusCode::BAD_REQUEST, 50035, why.as_str()),
        };
        let mut response = (status, Json(json!({"code": code, "message": text}))).into_response();
        // The layer around every route records the violation.
        response.extensions_mut().insert(self);
        response
    }
}
