//! One interaction from end to end: apply it once, run it or roll it back, and store its controls.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::desk::Desk;
use super::view::{Control, Error, Manner, Outcome, View};
use super::{
    Button, Caller, Card, Delivery, Line, Look, Moment, Press, Reply, Request, Select, Span,
    clarify, routes,
};
use crate::campaign::{Campaign, CampaignId, Snowflake};
use crate::name::{self, Dialogue};
use crate::odds::Question;
use crate::refusal::Refusal;
use crate::refuse;
use crate::store::{self, Host, StoredCard};

#[derive(Clone)]
pub enum Asked {
    Command(Box<Request>),
    Press(Press),
}

pub struct Answered {
    pub reply: Reply,
    pub odds: Option<Box<Question>>,
    pub queued_notice: bool,
}

/// What a request has to hand before its campaign is known.
pub struct Visit<'a> {
    pub host: Host<'a>,
    pub caller: &'a Caller,
    pub now: Moment,
    pub chance: &'a mut dyn Rng,
}

/// What running a request found out, which outlives a rollback.
#[derive(Default)]
pub struct Trail {
    pub campaign: Option<CampaignId>,
    /// The view holds a GM's knowledge, so its controls need the role too.
    pub gm_only: bool,
    pub changed: bool,
    pub queued_notice: bool,
    /// The control was on the caller's own private card.
    pub own_card: bool,
    pub answers: Option<Vec<String>>,
    pub dialogue: Arc<Dialogue>,
}

impl Visit<'_> {
    pub fn again(&mut self) -> Visit<'_> {
        Visit { host: self.host, caller: self.caller, now: self.now, chance: self.chance }
    }

    pub fn is_gm_of(&self, campaign: &Campaign) -> bool {
        campaign
            .gm_role
            .map_or(self.caller.manages_server, |role| self.caller.roles.contains(&role))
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
        Ok(card.id)
    }
}

pub fn custom_id(card: i64, control: usize) -> String {
    format!("{card:016x}:{control}")
}

/// The stored answer, if Discord has delivered this interaction before.
pub fn answered_before(visit: &Visit<'_>) -> anyhow::Result<Option<Answered>> {
    let Some(reply) = visit.host.reply_to(visit.caller.interaction, visit.caller.member)? else {
        return Ok(None);
    };
    Ok(Some(Answered { reply: serde_json::from_str(&reply)?, odds: None, queued_notice: false }))
}

pub fn answer(mut visit: Visit<'_>, asked: Asked) -> anyhow::Result<Answered> {
    let (trail, view) = run(visit.again(), asked)?;
    keep(visit, &trail, view)
}

/// Runs a request, and rolls it back if it is refused.
pub fn run(visit: Visit<'_>, asked: Asked) -> anyhow::Result<(Trail, View)> {
    let (host, dialogue) = (visit.host, Dialogue::after(Vec::new()).into());
    let mut trail = Trail { dialogue, ..Trail::default() };
    let outcome = host.attempt(|| match asked {
        Asked::Command(request) => follow(visit, &mut trail, *request),
        Asked::Press(press) => pressed(visit, &mut trail, press),
    })?;
    match outcome {
        Ok(view) => Ok((trail, view)),
        Err(Error::Refused(view)) => Ok((trail, *view)),
        Err(Error::Fault(fault)) => Err(fault),
    }
}

/// Stores a view's controls and, if anything changed, the reply itself.
pub fn keep(mut visit: Visit<'_>, trail: &Trail, mut view: View) -> anyhow::Result<Answered> {
    let (host, caller, odds) = (visit.host, visit.caller, view.odds.take());
    let reply = sealed(&mut visit, trail, view)?;
    if trail.changed {
        host.keep_reply(
            caller.interaction,
            caller.member,
            trail.campaign,
            visit.now,
            &serde_json::to_string(&reply)?,
        )?;
    }
    Ok(Answered { reply, odds, queued_notice: trail.queued_notice })
}

/// Takes a request along its route, and asks back if any of its text was unclear.
fn follow(visit: Visit<'_>, trail: &mut Trail, request: Request) -> Outcome {
    let (host, written) = (visit.host, visit.host.rows_written());
    let mut outcome = routes::route(&request).follow(visit, trail);
    // Turning a page asks again, which is only safe for a request that changes nothing.
    if let Ok(view) = &mut outcome
        && !trail.changed
        && view.delivery == Delivery::Private
        && view.odds.is_none()
    {
        match &request {
            Request::Page { of, page } => view.turn_to(*page, of),
            request => view.turn_to(0, request),
        }
    }
    let is_posted = outcome.as_ref().is_ok_and(|view| view.delivery == Delivery::Public);
    clarify::settle(trail, &request, outcome, is_posted || host.rows_written() > written)
}

fn pressed(mut visit: Visit<'_>, trail: &mut Trail, press: Press) -> Outcome {
    let (card, Control { request, manner, given }) = control_of(&visit, &press)?;
    (trail.dialogue, trail.answers) = (Dialogue::after(given.meant).into(), given.form);
    (trail.campaign, trail.own_card) = (card.campaign, card.owner.is_some());
    if card.gm_only {
        Desk::open(visit.again(), trail)?.require_gm()?;
        trail.gm_only = true;
    }
    match (manner, press.answers) {
        (Manner::Form(title, inputs), None) => Ok(View::form(&title, inputs, request)),
        (Manner::Form(title, mut inputs), Some(answers)) => {
            inputs
                .iter_mut()
                .zip(&answers)
                .for_each(|(input, answer)| input.value.clone_from(answer));
            trail.answers = Some(answers);
            let mut outcome = follow(visit, trail, request.clone());
            if let Err(Error::Refused(view)) = &mut outcome {
                view.button(
                    "Edit what I typed",
                    Look::Main,
                    Control::form(&title, inputs, request),
                );
            }
            outcome
        }
        (Manner::Once, _) => once(visit, trail, request, &card),
        (Manner::InPlaceOf(first), _) => match visit.host.card(first)? {
            Some(first) => once(visit, trail, request, &first),
            None => refuse!("The card that this came from is gone. Run the command again."),
        },
        (manner, _) => {
            let mut view = follow(visit, trail, request)?;
            if manner == Manner::Redraw && trail.own_card && view.delivery == Delivery::Private {
                view.delivery = Delivery::Redraw;
            }
            Ok(view)
        }
    }
}

/// Runs a request unless the card is spent. If it asks a question back, the answer spends that card.
fn once(mut visit: Visit<'_>, trail: &mut Trail, request: Request, card: &StoredCard) -> Outcome {
    if let Some(at) = card.spent_at {
        return Err(already_settled(card.spent_by, at).refused());
    }
    let mut outcome = follow(visit.again(), trail, request);
    match &mut outcome {
        // An offer changes nothing, yet must not be posted twice.
        Ok(view) if trail.changed || view.delivery == Delivery::Public => {
            visit.host.spend_card(card.id, visit.caller.member, visit.now)?
        }
        Err(Error::Refused(question)) => {
            let answers = question.controls().filter(|control| control.manner == Manner::Once);
            answers.for_each(|control| control.manner = Manner::InPlaceOf(card.id));
        }
        _ => {}
    }
    outcome
}

pub fn control_of(visit: &Visit<'_>, press: &Press) -> Outcome<(StoredCard, Control)> {
    let address = press.id.split_once(':').and_then(|(card, at)| {
        Some((i64::from_str_radix(card, 16).ok()?, at.parse::<usize>().ok()?))
    });
    let (card, at) = address.unwrap_or_default();
    let card = visit.host.card(card)?.filter(|card| card.guild == visit.caller.guild);
    let Some(card) = card else {
        refuse!(
            "The bot no longer knows that button. /projects or /gm inbox draws whatever is still open."
        );
    };
    if card.owner.is_some_and(|owner| owner != visit.caller.member) {
        refuse!("That button is on someone else's card. Run the command yourself to get your own.");
    }
    let controls: Vec<Control> =
        serde_json::from_str(&card.controls).map_err(|fault| Error::Fault(fault.into()))?;
    match controls.into_iter().nth(at) {
        Some(control) => Ok((card, control)),
        None => refuse!(
            "The bot does not know the button “{}”. Run the command again.",
            name::clipped(&press.id, 40)
        ),
    }
}

pub fn already_settled(by: Option<super::Snowflake>, at: Moment) -> View {
    let who = by.map_or_else(|| Span::Text("Someone".to_owned()), Span::Member);
    View::new("Already settled").with(
        Line::GAP
            .then(who)
            .text(" already settled this, ")
            .then(Span::Time(at))
            .text(". Nothing was done twice."),
    )
}

/// Swaps each control for a custom id.
fn sealed(visit: &mut Visit<'_>, trail: &Trail, view: View) -> store::Result<Reply> {
    let Card { title, mut lines, footer, tone, buttons, selects, files, ping } = view.card;
    lines.pop_if(|last| *last == Line::GAP);
    let options = selects.iter().flat_map(|select| &select.options).map(|(_, control)| control);
    let controls: Vec<Control> =
        buttons.iter().map(|button| &button.target).chain(options).cloned().collect();
    let owner = (view.delivery != Delivery::Public).then_some(visit.caller.member);
    let stored = StoredCard {
        campaign: trail.campaign,
        owner,
        gm_only: trail.gm_only,
        ..StoredCard::default()
    };
    let id = if controls.is_empty() { 0 } else { visit.store_card(stored, &controls)? };
    let mut ids = (0..).map(|at| custom_id(id, at));
    let buttons = buttons
        .into_iter()
        .zip(&mut ids)
        .map(|(Button { label, look, .. }, target)| Button { label, look, target })
        .collect();
    let mut select = |Select { prompt, options, chosen }: Select<Control>| Select {
        prompt,
        chosen,
        options: options.into_iter().map(|(label, _)| label).zip(&mut ids).collect(),
    };
    let selects = selects.into_iter().map(&mut select).collect();
    Ok(Reply {
        card: Card { title, lines, footer, tone, buttons, selects, files, ping },
        delivery: view.delivery,
    })
}
