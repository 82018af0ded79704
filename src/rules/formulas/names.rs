//! The names that a formula can use, and where each is in place.

use crate::fields::{Field, FieldKind, find_field};
use crate::refusal::Refusal;
use crate::{name, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Price,
    Tier,
    Consumable,
    Rarity,
    Category,
    Level,
    /// With the key of its stat.
    Ability(&'static str),
    Proficiency,
    Proficient,
    Tool,
    Rank,
    Cost,
    Goal,
    Progress,
    Strikes,
    Helpers,
    Dc,
    Total,
    Margin,
}

const SPELLINGS: [(&str, Name); 24] = [
    ("price", Name::Price),
    ("tier", Name::Tier),
    ("consumable", Name::Consumable),
    ("rarity", Name::Rarity),
    ("category", Name::Category),
    ("level", Name::Level),
    ("str", Name::Ability("strength")),
    ("dex", Name::Ability("dexterity")),
    ("con", Name::Ability("constitution")),
    ("int", Name::Ability("intelligence")),
    ("wis", Name::Ability("wisdom")),
    ("cha", Name::Ability("charisma")),
    ("proficiency", Name::Proficiency),
    ("proficient", Name::Proficient),
    ("tool", Name::Tool),
    ("rank", Name::Rank),
    ("cost", Name::Cost),
    ("goal", Name::Goal),
    ("progress", Name::Progress),
    ("strikes", Name::Strikes),
    ("helpers", Name::Helpers),
    ("dc", Name::Dc),
    ("total", Name::Total),
    ("margin", Name::Margin),
];

/// When a value is known. A formula can use whatever is known by the time that it is worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Known {
    AtStart,
    AtEachStep,
    InBands,
    AfterRoll,
}

impl Name {
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let word = typed.to_ascii_lowercase();
        let spells = |(spelling, name): &&(&str, Self)| {
            *spelling == word || matches!(name, Self::Ability(stat) if *stat == word)
        };
        if let Some((_, name)) = SPELLINGS.iter().find(spells) {
            return Ok(*name);
        }
        let (shown, all) = (name::clipped(typed, 40), SPELLINGS.map(|(spelling, _)| spelling));
        let distances =
            all.map(|spelling| (strsim::damerau_levenshtein(spelling, &word), spelling));
        match distances.into_iter().min() {
            Some((distance, near)) if distance <= 2 && distance * 2 < word.len() => {
                refuse!("I don't know “{shown}”. Did you mean “{near}”?")
            }
            _ => refuse!("I don't know “{shown}”. The names are: {}.", all.join(", ")),
        }
    }

    /// One of a ruleset's numeric stats, or a name for the roll.
    pub fn among(stats: &'static [Field], typed: &str) -> Result<Self, Refusal> {
        let numeric = || {
            let is_number = |stat: &Field| stat.kind == FieldKind::Number || stat.counted;
            stats.iter().filter(move |stat| is_number(stat) && !stat.key.contains(' '))
        };
        let stat =
            find_field(stats, typed).filter(|found| numeric().any(|stat| stat.key == found.key));
        match (stat, Self::read(typed)) {
            (Some(stat), _) => Ok(Self::Ability(&stat.key)),
            (_, Ok(name @ (Self::Dc | Self::Total | Self::Margin))) => Ok(name),
            _ => {
                let keys: Vec<_> = numeric().map(|stat| stat.key.as_str()).collect();
                refuse!(
                    "I don't know “{}”. The names are: {}, total and margin.",
                    name::clipped(typed, 40),
                    keys.join(", ")
                )
            }
        }
    }

    pub fn spelling(self) -> &'static str {
        SPELLINGS.iter().find(|(_, name)| *name == self).map_or("", |(spelling, _)| spelling)
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Rarity | Self::Category)
    }

    pub fn known(self) -> Known {
        match self {
            Self::Cost | Self::Goal | Self::Progress | Self::Strikes | Self::Helpers => {
                Known::AtEachStep
            }
            Self::Dc => Known::InBands,
            Self::Total | Self::Margin => Known::AfterRoll,
            _ => Known::AtStart,
        }
    }
}

impl Known {
    /// Ends a sentence on something that is known this late.
    pub fn where_allowed(self) -> &'static str {
        match self {
            Self::AtStart => "anywhere",
            Self::AtEachStep => "only in fee, step, roll, dc and bands",
            Self::InBands => "only in bands",
            Self::AfterRoll => "only in the progress of a row of bands",
        }
    }
}
