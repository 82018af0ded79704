//! The only emoji on cards. Each has one meaning, which words beside it also carry.

pub const COINS: &str = "💰";
pub const DOWNTIME: &str = "⏳";
pub const WAITING_FOR_YOU: &str = "📬";
pub const FINISHED: &str = "✨";
pub const WARNING: &str = "⚠️";
