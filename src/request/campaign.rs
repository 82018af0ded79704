//! What can be asked about a campaign as a whole. Buttons store these too, so they are a released
//! format.

use serde::{Deserialize, Serialize};

use crate::campaign::{Approval, Clock, Snowflake};
use crate::defaults::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CampaignRequest {
    Create {
        name: String,
        rules: String,
        gm_role: Option<Snowflake>,
        gm_channel: Option<Snowflake>,
        clock: Option<Clock>,
        /// Whether the catalogue begins with the ruleset's starters, as it does by default.
        #[serde(default, skip_serializing_if = "is_default")]
        starters: Option<bool>,
    },
    /// Shows the settings, after changing any that are given.
    Settings(Settings),
    /// Binds `place`, a channel or category, or else the caller's channel.
    Here {
        name: String,
        place: Option<Snowflake>,
    },
    List,
    /// The public card that opens the forge.
    Panel,
    Report {
        days: Option<i64>,
    },
    Delete {
        confirmed: bool,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<String>,
    pub gm_role: Option<Snowflake>,
    pub gm_channel: Option<Snowflake>,
    pub clock: Option<Clock>,
    /// Game days to a real day.
    pub pace: Option<f64>,
    pub typed_dice: Option<bool>,
    pub approval: Option<Approval>,
    pub purse: Option<bool>,
    pub sell_percent: Option<i64>,
    pub craft_profit: Option<bool>,
    pub cap_days: Option<i64>,
    pub characters_each: Option<i64>,
    /// Default stats, such as `forge=2`.
    pub surroundings: Option<String>,
    /// These two take `off`.
    #[serde(skip_serializing_if = "is_default")]
    pub schedule: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub approve_over: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub carry_over: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub log_channel: Option<Snowflake>,
    /// Makes the caller's channel the log, or with `false` stops the log.
    #[serde(skip_serializing_if = "is_default")]
    pub log_here: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub ping_gms: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub second_gm: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub stash_approval: Option<bool>,
}
