//! All that a card can read. A [`Viewer`] is asked for things by id, and returns them with whatever
//! its viewer does not know taken out.

mod catalogue;
mod commerce;
mod gm;
mod goods;
mod odds;
mod plan;
mod project;
mod record;

use crate::campaign::{Campaign, GmProof, Moment, Snowflake};
use crate::catalogue::{Id, PUBLIC_NOTES};
use crate::fields::Fields;
use crate::money::Coins;
use crate::refuse;
use crate::rules::{Audience, Book, Ruleset};
use crate::time::Minutes;
use crate::world::{Result, Sight, World, characters, claims, downtime, scene};

pub use self::catalogue::{Readiness, SeenRecipe};
pub use self::commerce::{Outlook, SeenSite};
pub use self::gm::GmViewer;
pub use self::goods::SeenItem;
pub use self::odds::Comparison;
pub use self::plan::SeenPlan;
pub use self::project::{SeenAction, SeenCurse, SeenProject};
pub use self::record::{SeenBeat, SeenRecord, SeenRoll};
pub use super::belongings::{Stack, curse_lines, in_one_line};
pub use super::shop::OnSale;
pub use crate::store::{
    Business, Capacity, Change, Character, InboxEntry, Search, Stage, Standing, Turn,
};
pub use crate::store::{Deal, OfferStage, PostedOffer, Site, Summary};

pub struct Viewer<'w> {
    world: &'w World<'w>,
    sight: Sight,
    pub campaign: &'w Campaign,
    pub rules: &'static dyn Ruleset,
    pub rulebook: &'static Book,
    pub house: &'w Fields,
    pub now: Moment,
}

impl<'w> Viewer<'w> {
    /// Only a card that is drawn for this viewer can be posted in a channel.
    pub fn everyone(world: &'w World<'w>) -> Result<Self> {
        Self::of(world, None)
    }

    pub fn of(world: &'w World<'w>, character: Option<Id>) -> Result<Self> {
        Ok(Self::with(world, Sight::of(world, character)?))
    }

    fn with(world: &'w World<'w>, sight: Sight) -> Self {
        let World { campaign, house, rules, rulebook, now, .. } = world;
        Self { world, sight, campaign, house, rules: *rules, rulebook, now: *now }
    }

    /// Still from the character's side, but with every secret.
    pub fn with_gm_view(self, _: GmProof) -> Self {
        Self { sight: self.sight.with_gm_view(), ..self }
    }

    pub fn is_gm(&self) -> bool {
        self.sight.gm
    }

    pub fn is_everyone(&self) -> bool {
        !self.sight.gm && self.sight.character.is_none()
    }

    /// The character through whose eyes this looks.
    pub fn own(&self) -> Option<Id> {
        self.sight.character
    }

    /// Whether the viewer is this character's player, or a GM.
    pub fn is_privy_to(&self, character: Id) -> bool {
        self.sight.hears(Audience::Crafter, Some(character))
    }

    fn require_privy_to(&self, character: Id) -> Result<()> {
        if !self.is_privy_to(character) {
            refuse!("Only that character's player and the GMs can see this.");
        }
        Ok(())
    }

    pub fn name_of(&self, character: Id) -> Result<String> {
        Ok(self.world.store.get::<Character>(character)?.name)
    }

    pub fn player_of(&self, character: Id) -> Result<Option<Snowflake>> {
        Ok(self.world.store.get::<Character>(character)?.member)
    }

    /// With the stats that the campaign and the rules supply.
    pub fn sheet(&self, character: Id) -> Result<Character> {
        self.require_privy_to(character)?;
        let character: Character = self.world.store.get(character)?;
        let mut notes = if self.is_gm() {
            character.notes
        } else {
            Fields::default().with(PUBLIC_NOTES, character.notes.text(PUBLIC_NOTES))
        };
        if notes.text(PUBLIC_NOTES).is_empty() {
            notes.remove(PUBLIC_NOTES);
        }
        Ok(Character { stats: scene::stats_of(self.world, &character.stats), notes, ..character })
    }

    /// For each request to change the character's stats that waits for a GM, what it would change.
    pub fn stats_asked_for(&self, character: Id) -> Result<Vec<Vec<String>>> {
        self.require_privy_to(character)?;
        let own = self.world.store.get::<Character>(character)?.stats;
        let asked = |waiting: InboxEntry| match waiting.business {
            Business::Stats(edits) if waiting.character == character => {
                Some(characters::changes(self.world, &own, &edits.applied_to(own.clone())))
            }
            _ => None,
        };
        Ok(self.world.store.inbox(Turn::Gm)?.into_iter().filter_map(asked).collect())
    }

    /// The others who could be given something.
    pub fn companions(&self, character: Id) -> Result<Vec<(Id, String)>> {
        let all = self.world.store.characters()?.into_iter();
        let others = all.filter(|it| {
            it.id != character && matches!(it.standing, Standing::Active | Standing::Paused)
        });
        Ok(others.map(|it| (it.id, it.name)).collect())
    }

    pub fn unclaimed(&self) -> Result<Vec<String>> {
        Ok(claims::unclaimed(self.world)?.into_iter().map(|it| it.name).collect())
    }

    pub fn purse(&self, character: Id) -> Result<Coins> {
        self.require_privy_to(character)?;
        self.world.purse(character)
    }

    pub fn downtime(&self, character: Id) -> Result<Minutes> {
        downtime::in_hand(self.world, character)
    }
}
