//! One request's work on one campaign: its world, and who is asking.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use super::{Interaction, RequestState, notices};
use crate::campaign::Campaign;
use crate::cards::{Line, Outcome, View};
use crate::catalogue::Id;
use crate::name::{self, Dialogue, Names};
use crate::request::{Caller, Request};
use crate::service::campaigns;
use crate::store::{Capacity, Character, Visible};
use crate::world::{Sight, World};

pub struct Transaction<'a> {
    world: World<'a>,
    pub interaction: Interaction<'a>,
    /// Whether what is shown may hold a GM's knowledge.
    gm_view: bool,
    /// The request came from a control on the caller's own private card.
    pub own_card: bool,
    /// The values of the form that came with the request.
    pub answers: Option<Vec<String>>,
    pub dialogue: Arc<Dialogue>,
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

/// Proof that the caller holds the GM role, which only [`Transaction::as_gm`] can make.
pub struct AsGm<'d, 'a>(&'d mut Transaction<'a>);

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
    pub fn open(interaction: Interaction<'a>, progress: &mut RequestState) -> Outcome<Self> {
        let campaign = interaction.campaign(progress.campaign)?;
        progress.campaign = Some(campaign.id);
        Ok(Self {
            own_card: progress.own_card,
            answers: progress.answers.clone(),
            dialogue: progress.dialogue.clone(),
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
            gm_view: false,
            own_card: false,
            answers: None,
            dialogue: Arc::default(),
            queued_notice: false,
            known_names: RefCell::default(),
        })
    }

    /// What the caller may be shown in private: the character's knowledge, or in GM view all of it.
    pub fn sight(&self, character: Option<Id>) -> Outcome<Sight> {
        let sight = Sight::of(self, character)?;
        Ok(if self.gm_view { sight.with_gm_view() } else { sight })
    }

    pub fn caller(&self) -> &'a Caller {
        self.interaction.caller
    }

    pub fn is_gm(&self) -> bool {
        self.interaction.is_gm_of(&self.campaign)
    }

    pub fn require_gm(&self) -> Outcome<()> {
        if self.is_gm() {
            return Ok(());
        }
        let needs = campaigns::gms(&self.campaign);
        Err(View::new("GMs only")
            .with(Line::from("This needs ").then(needs).text(", which you do not have. Ask a GM."))
            .refused())
    }

    /// Checks the role. From here on, what is shown may hold a GM's knowledge.
    pub fn as_gm(&mut self) -> Outcome<AsGm<'_, 'a>> {
        self.require_gm()?;
        self.gm_view = true;
        Ok(AsGm(self))
    }

    pub fn gm_view(&self) -> bool {
        self.gm_view
    }

    /// For a control that looks further, with the same knowledge as this card.
    pub fn in_this_view(&self, request: Request) -> Request {
        if self.gm_view { Request::GmView(Box::new(request)) } else { request }
    }

    pub fn because(&mut self, reason: Option<&str>) -> Outcome<()> {
        self.entry.story.note = name::checked_text(reason.unwrap_or_default())?;
        Ok(())
    }

    /// Writes the ledger entry, if anything happened.
    pub fn close(mut self, progress: &mut RequestState, mut view: View) -> Outcome {
        if !self.has_changes() {
            return Ok(view);
        }
        // A GM has no need to be called to what they have just done.
        if let Some(call) = self.call_to_gms.take().filter(|_| !self.gm_view) {
            notices::alert_gms(&mut self, call.inbox_entry, call.is_private)?;
        }
        let passes_time = self.entry.changes.iter().any(|change| change.row().is_none());
        for id in self.involved() {
            let character: Character = self.store.get(id)?;
            if self.entry.capacity == Capacity::Gm
                && character.member == self.entry.member
                && !passes_time
            {
                self.entry.capacity = Capacity::GmOnOwn;
                view.line(format!(
                    "{} is your own character, and the record says so.",
                    character.name
                ));
            }
            notices::plan_reminders(&mut self, &character)?;
        }
        notices::note_channel(&self, &view)?;
        self.record()?;
        if self.entry.capacity != Capacity::Player && self.gm_view && self.entry.reversible {
            view.card.footer =
                format!("Entry {0}. /gm undo entry:{0} takes it back.", self.entry.id.0);
        }
        progress.changed = true;
        progress.queued_notice |= self.queued_notice;
        Ok(view)
    }
}
