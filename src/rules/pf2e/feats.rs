//! The feats that bear on crafting, and who may take each.

use super::fields::Stats;
use super::rank::{Rank, Skill};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::typed::Includes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Feat {
    pub name: &'static str,
    level: i64,
    rank: Rank,
}

macro_rules! feats {
    ($($constant:ident: $name:literal, $level:literal, $rank:ident;)+) => {
        impl Feat {
            $(pub const $constant: Self = Self { name: $name, level: $level, rank: Rank::$rank };)+
            pub const ALL: &[Self] = &[$(Self::$constant),+];
        }
    };
}

feats! {
    ALCHEMICAL: "Alchemical Crafting", 1, Trained;
    MAGICAL: "Magical Crafting", 2, Expert;
    SNARE: "Snare Crafting", 1, Trained;
    SPECIALTY: "Specialty Crafting", 1, Trained;
    IMPECCABLE: "Impeccable Crafting", 7, Master;
    SEASONED: "Seasoned", 1, Trained;
    ASSURANCE: "Assurance", 1, Trained;
    QUICK_REPAIR: "Quick Repair", 1, Trained;
    INVENTOR: "Inventor", 2, Expert;
    COMMUNAL: "Communal Crafting", 2, Expert;
    MONSTER: "Monster Crafting", 7, Master;
    JUNK_TINKER: "Junk Tinker", 1, Untrained;
    EFFICIENT_ALCHEMY: "Efficient Alchemy", 4, Untrained;
    CRAFT_ANYTHING: "Craft Anything", 15, Legendary;
}

impl Feat {
    pub fn is_in(self, stats: Stats<'_>) -> bool {
        stats.feats().includes(self.name)
    }
}

pub fn check_prerequisites(stats: Stats<'_>) -> Result<(), Refusal> {
    for &feat in Feat::ALL.iter().filter(|feat| feat.is_in(stats)) {
        let Feat { name, level, rank } = feat;
        let skill =
            if feat == Feat::MONSTER { Skill::survival(stats) } else { Skill::crafting(stats) };
        if skill.level < level {
            refuse!("{name} is a level {level} feat. Raise the level, or leave the feat out.");
        }
        if skill.rank < rank {
            refuse!(
                "{name} needs the rank of {rank} in {}. Raise the rank, or leave the feat out.",
                skill.name
            );
        }
    }
    if Feat::IMPECCABLE.is_in(stats) && !Feat::SPECIALTY.is_in(stats) {
        refuse!("Impeccable Crafting needs Specialty Crafting. Add that feat too.");
    }
    Ok(())
}
