//! One request's work on one campaign: its world, and who is asking.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::campaign::{Campaign, GmProof};
use crate::cards::{self, Error, Outcome, View};
use crate::catalogue::Id;
use crate::money::Coins;
use crate::name::{self, Dialogue, Names};
use crate::request::{Blanks, Caller, Request, blank};
use crate::service::shared::{Interaction, RequestState, notices, project_cards, reminders};
use crate::store::{Capacity, Change, Character, Visible};
use crate::world::viewer::{GmViewer, Viewer};
use crate::world::{Sight, World};

pub struct Transaction<'a> {
    world: World<'a>,
    pub interaction: Interaction<'a>,
    /// Whether what is shown may hold a GM's knowledge.
    gm_view: Option<GmProof>,
    /// The request came from a control on the caller's own private card.
    pub own_card: bool,
    /// The page that was asked for, counted from 0.
    pub page: usize,
    /// The values of the form that came with the request.
    pub answers: Option<Vec<String>>,
    pub dialogue: Arc<Dialogue>,
    /// The values that taps and forms have added to the request.
    pub blanks: Blanks,
    pub asked: Option<Request>,
    /// The project whose public card, or whose item's card, the reply is.
    pub shows_project: Option<Id>,
    pub queued_notice: bool,
    /// As the catalogue stood when a typed name first needed them.
    pub(super) known_names: RefCell<HashMap<(Visible, &'static str), Rc<Names>>>,
}

impl<'a> Deref for Transaction<'a> {
    type Target = World<'a>;

    fn deref(&self) -> &World<'a> {
        &self.world
    }
}

impl DerefMut for Transaction<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.world
    }
}

/// A transaction whose caller holds the GM role, which only [`Transaction::as_gm`] can make.
pub struct AsGm<'d, 'a>(&'d mut Transaction<'a>, GmProof);

impl AsGm<'_, '_> {
    pub fn proof(&self) -> GmProof {
        self.1
    }

    pub fn gm_viewer(&self) -> GmViewer<'_> {
        GmViewer::new(self, self.1)
    }

    /// A card with the ledger entry's title.
    pub fn report(&self, lines: impl IntoIterator<Item = String>) -> View {
        cards::gm::report(self.1, &self.entry.story.title, lines)
    }
}

impl<'a> Deref for AsGm<'_, 'a> {
    type Target = Transaction<'a>;

    fn deref(&self) -> &Transaction<'a> {
        self.0
    }
}

impl DerefMut for AsGm<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0
    }
}

impl<'a> Transaction<'a> {
    pub fn open(interaction: Interaction<'a>, state: &mut RequestState) -> Outcome<Self> {
        let campaign = interaction.campaign(state.campaign)?;
        state.campaign = Some(campaign.id);
        Ok(Self {
            own_card: state.own_card,
            page: state.page,
            answers: state.answers.clone(),
            dialogue: state.dialogue.clone(),
            blanks: state.blanks.clone(),
            asked: state.asked.clone(),
            ..Self::for_campaign(interaction, campaign)?
        })
    }

    pub fn for_campaign(interaction: Interaction<'a>, campaign: Campaign) -> Outcome<Self> {
        Ok(Self {
            world: World::open(
                interaction.host,
                campaign,
                interaction.now,
                Some(interaction.caller.member),
            )?,
            interaction,
            gm_view: None,
            own_card: false,
            page: 0,
            answers: None,
            dialogue: Arc::default(),
            blanks: Blanks::default(),
            asked: None,
            shows_project: None,
            queued_notice: false,
            known_names: RefCell::default(),
        })
    }

    /// What the caller may be shown in private: the character's knowledge, or in GM view all of it.
    pub fn sight(&self, character: Option<Id>) -> Outcome<Sight> {
        let sight = Sight::of(self, character)?;
        Ok(if self.gm_view() { sight.with_gm_view() } else { sight })
    }

    /// [`Self::sight`], for drawing a card.
    pub fn viewer(&self, character: Option<Id>) -> Outcome<Viewer<'_>> {
        let viewer = Viewer::of(self, character)?;
        Ok(match self.gm_view {
            Some(proof) => viewer.with_gm_view(proof),
            None => viewer,
        })
    }

    pub fn caller(&self) -> &'a Caller {
        self.interaction.caller
    }

    /// A generator of its own, which can be held while the world is changed.
    pub fn chance(&mut self) -> StdRng {
        StdRng::from_rng(self.interaction.chance)
    }

    pub fn is_gm(&self) -> bool {
        self.interaction.is_gm_of(&self.campaign)
    }

    pub fn require_gm(&self) -> Outcome<GmProof> {
        self.interaction
            .check_gm(&self.campaign)
            .ok_or_else(|| cards::refusals::gms_only(&self.campaign))
    }

    /// Checks the role. From here on, what is shown may hold a GM's knowledge.
    pub fn as_gm(&mut self) -> Outcome<AsGm<'_, 'a>> {
        let proof = self.require_gm()?;
        self.gm_view = Some(proof);
        Ok(AsGm(self, proof))
    }

    pub fn gm_view(&self) -> bool {
        self.gm_view.is_some()
    }

    /// The field whose options the caller has asked to see.
    pub fn focus(&self) -> Option<&str> {
        self.blanks.get(blank::FIELD)
    }

    pub fn because(&mut self, reason: Option<&str>) -> Outcome<()> {
        self.entry.story.note = name::checked_text(reason.unwrap_or_default())?;
        Ok(())
    }

    /// Where the purse is off, gives each character the line that makes the change in Avrae.
    fn state_coins_elsewhere(&mut self, view: &mut View) -> Outcome<()> {
        let mut changes = Vec::from_iter(std::mem::take(&mut self.coins_elsewhere));
        changes.retain(|(_, coins)| *coins != Coins::NONE);
        for (character, coins) in &changes {
            self.say_to(*character, format!("For Avrae: {}", coins.for_avrae()));
        }
        cards::market::add_lines_for_avrae(view, &Viewer::everyone(self)?, &changes)
    }

    /// Writes the ledger entry, if anything happened.
    pub fn close(mut self, state: &mut RequestState, mut view: View) -> Outcome {
        if !self.has_changes() {
            return Ok(view);
        }
        // A GM has no need to be called to what they have just done.
        if let Some(call) = self.call_to_gms.take().filter(|_| !self.gm_view()) {
            // The clock stands in no channel.
            let is_private = call.is_private || self.entry.by_clock;
            notices::alert_gms(&mut self, call.inbox_entry, is_private)?;
        }
        let passes_time =
            self.entry.changes.iter().any(|change| matches!(change, Change::Skipped(_)));
        if !self.coins_elsewhere.is_empty() {
            self.state_coins_elsewhere(&mut view)?;
        }
        notices::log_any_finished_item(&mut self)?;
        for id in self.involved() {
            let character: Character = self.store.get(id)?;
            if self.entry.capacity == Capacity::Gm
                && character.member == self.entry.member
                && !passes_time
            {
                self.entry.capacity = Capacity::GmOnOwn;
                cards::sheet::add_own_character(&mut view, &self.viewer(None)?, id)?;
            }
            reminders::plan(&mut self, &character)?;
        }
        notices::note_channel(&self, &view)?;
        self.record()?;
        project_cards::follow_changes(&mut self, &view)?;
        self.queued_notice |= self.store.wake_jobs(Some(&self.involved()), self.now)?;
        if self.entry.capacity != Capacity::Player
            && self.entry.reversible
            && !view.is_public()
            && let Some(proof) = self.gm_view
        {
            view.name_entry_to_undo(proof, self.entry.id);
        }
        state.changed = true;
        state.queued_notice |= self.queued_notice;
        Ok(view)
    }
}

impl From<crate::store::Error> for Error {
    fn from(fault: crate::store::Error) -> Self {
        Self::Fault(fault.into())
    }
}
