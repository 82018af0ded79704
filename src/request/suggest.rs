//! The lists behind autocomplete.

use crate::catalogue::EntryKind;

/// What an option's autocomplete offers. `character` is the sibling option, if it is filled.
#[derive(Debug, Clone, PartialEq)]
pub enum Suggest {
    /// Recipes or enchantments that the character can see.
    Known(EntryKind),
    /// What `/learn` can be asked for.
    Lessons,
    /// A list of the character's materials.
    Materials,
    /// The character's items, and for enchanting their projects under way.
    Items,
    Projects,
    /// Finished ones too.
    AllProjects,
    Actions {
        project: Option<String>,
    },
    Styles,
    Options,
    /// Anything that `/inspect` can show.
    Inspectable,
    /// A list of what is for sale.
    Shop,
    /// A list of what the character holds.
    Belongings,
    /// A list of what the stash holds.
    Stashed,
    Sites,
    OwnCharacters,
    /// Any active character.
    Characters,
    Unclaimed,
    Stats,
    Campaigns,
    HelpTopics,

    // The rest are for a GM, and are empty for anyone else.
    GmCharacters,
    /// A list of characters.
    GmParty,
    /// A list of anything in the catalogue.
    GmGoods,
    /// A list of what the character holds.
    GmBelongings,
    GmEntries(Option<EntryKind>),
    GmFields(EntryKind),
    GmStats,
    GmHouse,
    GmSites,
    GmSiteFields,
    GmRule,
    GmPresets,
    GmItems,
    GmItemFields,
    GmProjects,
    /// Materials with a secret, or else the character's items.
    GmSecrets,
}
