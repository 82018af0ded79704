//! One command, press or form: who sent it, when, and which campaign it is for.

use std::sync::Arc;

use rand::rngs::StdRng;
use rand::{Rng, RngExt, SeedableRng};

use crate::campaign::{Campaign, CampaignId, GmProof, Moment, Snowflake};
use crate::cards::Outcome;
use crate::name::Dialogue;
use crate::refusal::Refusal;
use crate::request::{Blanks, Caller, Control, Request};
use crate::service::Service;
use crate::store::{self, Host, StoredCard};
use crate::{limits, refuse};

/// What a request has to hand before its campaign is known.
pub struct Interaction<'a> {
    pub host: Host<'a>,
    pub caller: &'a Caller,
    pub now: Moment,
    pub chance: &'a mut dyn Rng,
}

/// What running a request found out, which outlives a rollback.
#[derive(Default)]
pub struct RequestState {
    pub campaign: Option<CampaignId>,
    /// The view holds a GM's knowledge, so its controls need the role too.
    pub gm_only: bool,
    pub changed: bool,
    pub queued_notice: bool,
    /// The control was on the caller's own private card.
    pub own_card: bool,
    pub page: usize,
    /// The request, with any form's answers in it, once it has been followed.
    pub asked: Option<Request>,
    pub blanks: Blanks,
    /// The screens behind the reply, as they are stored with it.
    pub trail: Option<String>,
    pub answers: Option<Vec<String>>,
    pub dialogue: Arc<Dialogue>,
}

impl Interaction<'_> {
    pub fn again(&mut self) -> Interaction<'_> {
        Interaction { host: self.host, caller: self.caller, now: self.now, chance: self.chance }
    }

    pub fn check_gm(&self, campaign: &Campaign) -> Option<GmProof> {
        campaign.check_gm(&self.caller.roles, self.caller.manages_server)
    }

    pub fn is_gm_of(&self, campaign: &Campaign) -> bool {
        self.check_gm(campaign).is_some()
    }

    /// The campaign that a button was drawn for, or else the one that the channel belongs to.
    pub fn campaign(&self, pinned: Option<CampaignId>) -> Outcome<Campaign> {
        let mut campaigns = self.host.campaigns(self.caller.guild)?;
        if let Some(pinned) = pinned {
            let found = campaigns.into_iter().find(|campaign| campaign.id == pinned);
            return Ok(found.ok_or_else(|| {
                Refusal("The campaign that this belonged to has been deleted.".to_owned())
            })?);
        }
        match campaigns.len() {
            0 => refuse!(
                "This server has no campaign yet. Someone with Manage Server can start one with /campaign create."
            ),
            1 => return Ok(campaigns.remove(0)),
            _ => {}
        }
        match self.claimant(&campaigns, &self.places())? {
            Some(campaign) => Ok(campaign.clone()),
            None => refuse!(
                "This server has several campaigns, and this channel belongs to none. Go to your campaign's channel, or have a GM use /campaign here."
            ),
        }
    }

    /// The caller's channel, then what it is inside.
    pub fn places(&self) -> Vec<Snowflake> {
        [self.caller.channel].into_iter().chain(self.caller.parents.iter().copied()).collect()
    }

    /// The campaign with the first of these places that any has.
    pub fn claimant<'c>(
        &self,
        campaigns: &'c [Campaign],
        places: &[Snowflake],
    ) -> Outcome<Option<&'c Campaign>> {
        for place in places {
            let bound = self.host.bound_to(*place)?;
            let claims = |campaign: &&Campaign| {
                bound.map_or(campaign.gm_channel == Some(*place), |bound| campaign.id == bound)
            };
            if let [campaign] = campaigns.iter().filter(claims).collect::<Vec<_>>()[..] {
                return Ok(Some(campaign));
            }
        }
        Ok(None)
    }

    /// Stores a message's controls under a random id, which reveals nothing and is never reused.
    pub fn store_card(&mut self, mut card: StoredCard, controls: &[Control]) -> store::Result<i64> {
        card.controls = serde_json::to_string(controls)
            .map_err(|error| store::Error::ToSqlConversionFailure(error.into()))?;
        (card.guild, card.drawn) = (self.caller.guild, self.now);
        // A seeded generator repeats itself after a restart.
        while card.id == 0 || self.host.card(card.id)?.is_some() {
            card.id = self.chance.random_range(1..i64::MAX);
        }
        self.host.add_card(&card)?;
        // Now and then is often enough.
        if let Some(owner) = card.owner.filter(|_| card.id % 16 == 0) {
            self.host.trim_private_cards(card.guild, owner, limits::PRIVATE_CARDS_PER_MEMBER)?;
        }
        Ok(card.id)
    }
}

impl Service {
    /// For work that rolls no dice and draws no buttons.
    pub(in crate::service) fn interaction<T>(
        &self,
        host: Host<'_>,
        caller: &Caller,
        work: impl FnOnce(Interaction<'_>) -> T,
    ) -> T {
        work(Interaction {
            host,
            caller,
            now: (self.clock)(),
            chance: &mut StdRng::seed_from_u64(0),
        })
    }
}
