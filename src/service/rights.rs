//! The rights that a route can ask for. A use case can be reached only through one of them, which
//! is checked anew on every command, press and form.

use super::desk::{AsGm, Desk};
use super::dispatch::{Trail, Visit};
use super::people::acting;
use super::view::{Control, Outcome};
use super::{Look, PlayerRequest, Ref, Request, campaigns};
use crate::store::{Capacity, Character};

type InServer<'r> = Box<dyn FnOnce(Visit<'_>, &mut Trail) -> Outcome + 'r>;
type InCampaign<'r> = Box<dyn FnOnce(&mut Desk<'_>, &Actor<'_>) -> Outcome + 'r>;

enum UseCase<'r> {
    InServer(InServer<'r>),
    InCampaign(InCampaign<'r>),
}

/// Whom a player's request names, if it is one.
#[derive(Default)]
struct Actor<'r> {
    named: Option<&'r Ref>,
    request: Option<&'r PlayerRequest>,
    only_looks: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    /// It changes nothing, and its work grows with a whole catalogue or campaign.
    Survey,
    /// It can take seconds to work out, so it runs on a copy of the campaign without its history.
    Rehearsed,
    /// It is answered once what it deleted is off the disk.
    Deletion,
}

pub struct Route<'r> {
    use_case: UseCase<'r>,
    actor: Actor<'r>,
    pub kind: Kind,
    is_in_gm_view: bool,
    reason: Option<&'r str>,
}

impl<'r> From<UseCase<'r>> for Route<'r> {
    fn from(use_case: UseCase<'r>) -> Self {
        Self {
            use_case,
            actor: Actor::default(),
            kind: Kind::Plain,
            is_in_gm_view: false,
            reason: None,
        }
    }
}

fn in_campaign<'r>(run: impl FnOnce(&mut Desk<'_>, &Actor<'_>) -> Outcome + 'r) -> Route<'r> {
    UseCase::InCampaign(Box::new(run)).into()
}

/// Anyone in the server, which need have no campaign.
pub fn anyone<'r>(run: impl FnOnce(Visit<'_>, &mut Trail) -> Outcome + 'r) -> Route<'r> {
    UseCase::InServer(Box::new(run)).into()
}

/// Someone with Manage Server.
pub fn manager<'r>(run: impl FnOnce(Visit<'_>, &mut Trail) -> Outcome + 'r) -> Route<'r> {
    anyone(|visit, trail| campaigns::require_manager(&visit).and_then(|()| run(visit, trail)))
}

/// Anyone in the campaign, with or without a character.
pub fn member<'r>(run: impl FnOnce(&mut Desk<'_>) -> Outcome + 'r) -> Route<'r> {
    in_campaign(|desk, _| run(desk))
}

/// [`owner`], or anyone who has no character.
pub fn viewer<'r>(
    run: impl FnOnce(&mut Desk<'_>, Option<&Character>) -> Outcome + 'r,
) -> Route<'r> {
    in_campaign(|desk, actor| {
        let has_one = actor.named.is_some() || acting::has_character(desk)?;
        let character = has_one.then(|| actor.character(desk)).transpose()?;
        run(desk, character.as_ref())
    })
}

/// [`owner`], also of a character that a GM refused. With no character, a GM reads everyone's.
pub fn reader<'r>(
    run: impl FnOnce(&mut Desk<'_>, Option<&Character>) -> Outcome + 'r,
) -> Route<'r> {
    in_campaign(|desk, actor| {
        if actor.named.is_none()
            && desk.is_gm()
            && (desk.gm_view() || !acting::has_character(desk)?)
        {
            desk.as_gm()?;
            return run(desk, None);
        }
        let character = match acting::refused(desk, actor.named)? {
            Some(refused) => refused,
            None => actor.character(desk)?,
        };
        run(desk, Some(&character))
    })
}

/// The character's player, or a GM who stands in for them.
pub fn owner<'r>(run: impl FnOnce(&mut Desk<'_>, &Character) -> Outcome + 'r) -> Route<'r> {
    in_campaign(|desk, actor| actor.character(desk).and_then(|character| run(desk, &character)))
}

/// [`owner`], of a character who is in play.
pub fn active<'r>(run: impl FnOnce(&mut Desk<'_>, &Character) -> Outcome + 'r) -> Route<'r> {
    owner(|desk, character| {
        acting::require_active(character)?;
        desk.acted_by(character.id);
        run(desk, character)
    })
}

pub fn gm<'r>(run: impl FnOnce(&mut AsGm<'_, '_>) -> Outcome + 'r) -> Route<'r> {
    member(|desk| {
        let mut desk = desk.as_gm()?;
        desk.entry.capacity = Capacity::Gm;
        run(&mut desk)
    })
}

/// A GM, or someone with Manage Server, who by that alone sees no secret.
pub fn gm_or_manager<'r>(run: impl FnOnce(&mut Desk<'_>) -> Outcome + 'r) -> Route<'r> {
    member(|desk| {
        if !desk.caller().manages_server {
            desk.require_gm()?;
        }
        run(desk)
    })
}

impl Actor<'_> {
    fn character(&self, desk: &mut Desk<'_>) -> Outcome<Character> {
        let request = self.request.unwrap_or(&PlayerRequest::Sheet);
        let character = acting::character(desk, self.named.cloned(), request)?;
        if character.member != Some(desk.caller().member) {
            desk.entry.capacity = Capacity::Gm;
            // A GM who also plays must ask for secrets with GM view, and so must one who may roll.
            let may_roll = matches!(request, PlayerRequest::Plan(_));
            if self.only_looks && !may_roll && !acting::has_character(desk)? {
                desk.as_gm()?;
            }
        }
        Ok(character)
    }
}

impl<'r> Route<'r> {
    pub fn acting_as(self, named: Option<&'r Ref>, request: &'r PlayerRequest) -> Self {
        Self { actor: Actor { named, request: Some(request), ..self.actor }, ..self }
    }

    /// A GM can ask to see it again with their own knowledge.
    pub fn looking(self) -> Self {
        Self { actor: Actor { only_looks: true, ..self.actor }, ..self }
    }

    pub fn surveying(self) -> Self {
        Self { kind: Kind::Survey, ..self }
    }

    pub fn rehearsed(self) -> Self {
        Self { kind: Kind::Rehearsed, ..self }
    }

    pub fn deleting(self, is_confirmed: bool) -> Self {
        if is_confirmed { Self { kind: Kind::Deletion, ..self } } else { self }
    }

    pub fn in_gm_view(self) -> Self {
        Self { is_in_gm_view: true, ..self }
    }

    /// The ledger keeps a GM's reason.
    pub fn because(self, reason: &'r Option<String>) -> Self {
        Self { reason: reason.as_deref(), ..self }
    }

    pub fn follow(self, visit: Visit<'_>, trail: &mut Trail) -> Outcome {
        let use_case = match self.use_case {
            UseCase::InServer(run) => return run(visit, trail),
            UseCase::InCampaign(run) => run,
        };
        let mut desk = Desk::open(visit, trail)?;
        if self.is_in_gm_view {
            desk.as_gm()?;
        }
        let outcome = use_case(&mut desk, &self.actor);
        trail.gm_only |= desk.gm_view();
        let mut view = outcome?;
        if self.reason.is_some() {
            desk.because(self.reason)?;
        }
        if let Actor { named, request: Some(request), only_looks: true } = self.actor
            && desk.is_gm()
            && !desk.gm_view()
            && !desk.has_changes()
        {
            let again = Request::Player { character: named.cloned(), request: request.clone() };
            view.button("GM view", Look::Plain, Control::redraw(Request::GmView(again.into())));
        }
        // A deleted campaign has no ledger to write to, but the reply is still kept.
        trail.changed |= self.kind == Kind::Deletion;
        desk.close(trail, view)
    }
}
