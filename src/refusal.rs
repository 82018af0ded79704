//! Why something was not done, in words for the person who asked.

/// Says what is wrong and what to do about it. Plain text, never markdown.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Returns early with a [`Refusal`], formatted like `format!`.
#[macro_export]
macro_rules! refuse {
    ($($words:tt)*) => {
        return Err($crate::refusal::Refusal(format!($($words)*)).into())
    };
}
