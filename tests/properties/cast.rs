//! The people at the table, and those who should not be.

use forgehand::service::{Caller, Snowflake};

pub const GM_ROLE: Snowflake = Snowflake(701);
pub const RIVAL_ROLE: Snowflake = Snowflake(702);
pub const CHANNEL: Snowflake = Snowflake(801);
pub const GM_CHANNEL: Snowflake = Snowflake(802);
const RIVAL_CHANNEL: Snowflake = Snowflake(803);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Who {
    Gm,
    /// A second GM, who has a character.
    PlayingGm,
    Ann,
    Bob,
    Bystander,
    /// Has Manage Server, and no GM role.
    Admin,
    /// Runs the server's other campaign, and is visiting this one's channel.
    RivalGm,
    /// `Gm`, after losing the role.
    Demoted,
    /// `PlayingGm`, after losing the role.
    DemotedPlayer,
    /// `Gm`, after losing the role, in the channel of the other campaign, which they now run.
    Defector,
    /// `Gm`, with the same role id, in another guild.
    Abroad,
}

pub const PLAYERS: [(Who, &str); 3] =
    [(Who::Ann, "Brenna"), (Who::Bob, "Tormund"), (Who::PlayingGm, "Isolde")];

impl Who {
    pub const INTRUDERS: [Self; 9] = [
        Self::Ann,
        Self::Bob,
        Self::Bystander,
        Self::Admin,
        Self::RivalGm,
        Self::Demoted,
        Self::DemotedPlayer,
        Self::Defector,
        Self::Abroad,
    ];

    pub fn member(self) -> Snowflake {
        let first_role = match self {
            Self::Demoted | Self::Defector | Self::Abroad => Self::Gm,
            Self::DemotedPlayer => Self::PlayingGm,
            who => who,
        };
        Snowflake(900_000_000_000_000_000 + first_role as u64)
    }

    pub fn is_gm(self) -> bool {
        matches!(self, Self::Gm | Self::PlayingGm)
    }

    /// Whether their commands reach the campaign under test.
    pub fn is_here(self) -> bool {
        !matches!(self, Self::Defector | Self::Abroad)
    }

    pub fn caller(self, interaction: u64) -> Caller {
        let roles = match self {
            Self::Gm | Self::PlayingGm | Self::Abroad => vec![GM_ROLE],
            Self::RivalGm | Self::Defector => vec![RIVAL_ROLE],
            _ => Vec::new(),
        };
        Caller {
            interaction: Snowflake(interaction),
            guild: Snowflake(if self == Self::Abroad { 602 } else { 601 }),
            member: self.member(),
            roles,
            manages_server: matches!(self, Self::Admin | Self::Abroad),
            channel: if self == Self::Defector { RIVAL_CHANNEL } else { CHANNEL },
            can_post: true,
            ..Caller::default()
        }
    }
}
