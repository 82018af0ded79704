//! The rights that a route can ask for. A use case can be reached only through one of them, which
//! is checked anew on every command, press and form.

use crate::cards::Outcome;
use crate::request::{PlayerRequest, Ref, Request};
use crate::service::shared::{AsGm, Interaction, RequestState, Transaction, acting, founding};
use crate::store::{Capacity, Character};

type InServer<'r> = Box<dyn FnOnce(Interaction<'_>, &mut RequestState) -> Outcome + 'r>;
type InCampaign<'r> = Box<dyn FnOnce(&mut Transaction<'_>, &Actor<'_>) -> Outcome + 'r>;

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

fn in_campaign<'r>(
    run: impl FnOnce(&mut Transaction<'_>, &Actor<'_>) -> Outcome + 'r,
) -> Route<'r> {
    UseCase::InCampaign(Box::new(run)).into()
}

/// Anyone in the server, which need have no campaign.
pub fn anyone<'r>(
    run: impl FnOnce(Interaction<'_>, &mut RequestState) -> Outcome + 'r,
) -> Route<'r> {
    UseCase::InServer(Box::new(run)).into()
}

/// Someone with Manage Server.
pub fn manager<'r>(
    run: impl FnOnce(Interaction<'_>, &mut RequestState) -> Outcome + 'r,
) -> Route<'r> {
    anyone(|interaction, state| {
        founding::require_manager(&interaction).and_then(|()| run(interaction, state))
    })
}

/// Anyone in the campaign, with or without a character.
pub fn member<'r>(run: impl FnOnce(&mut Transaction<'_>) -> Outcome + 'r) -> Route<'r> {
    in_campaign(|tx, _| run(tx))
}

/// [`owner`], or anyone who has no character.
pub fn viewer<'r>(
    run: impl FnOnce(&mut Transaction<'_>, Option<&Character>) -> Outcome + 'r,
) -> Route<'r> {
    in_campaign(|tx, actor| {
        let has_one = actor.named.is_some() || acting::has_character(tx)?;
        let character = has_one.then(|| actor.character(tx)).transpose()?;
        run(tx, character.as_ref())
    })
}

/// [`owner`], also of a character that a GM refused. With no character, a GM reads everyone's.
pub fn reader<'r>(
    run: impl FnOnce(&mut Transaction<'_>, Option<&Character>) -> Outcome + 'r,
) -> Route<'r> {
    in_campaign(|tx, actor| {
        if actor.named.is_none() && tx.is_gm() && (tx.gm_view() || !acting::has_character(tx)?) {
            tx.as_gm()?;
            return run(tx, None);
        }
        let character = match acting::refused(tx, actor.named)? {
            Some(refused) => refused,
            None => actor.character(tx)?,
        };
        run(tx, Some(&character))
    })
}

/// The character's player, or a GM who stands in for them.
pub fn owner<'r>(run: impl FnOnce(&mut Transaction<'_>, &Character) -> Outcome + 'r) -> Route<'r> {
    in_campaign(|tx, actor| actor.character(tx).and_then(|character| run(tx, &character)))
}

/// [`owner`], of a character who is in play.
pub fn active<'r>(run: impl FnOnce(&mut Transaction<'_>, &Character) -> Outcome + 'r) -> Route<'r> {
    owner(|tx, character| {
        acting::require_active(character)?;
        tx.acted_by(character.id);
        run(tx, character)
    })
}

pub fn gm<'r>(run: impl FnOnce(&mut AsGm<'_, '_>) -> Outcome + 'r) -> Route<'r> {
    member(|tx| {
        let mut tx = tx.as_gm()?;
        tx.entry.capacity = Capacity::Gm;
        run(&mut tx)
    })
}

/// A GM, or someone with Manage Server, who by that alone sees no secret.
pub fn gm_or_manager<'r>(run: impl FnOnce(&mut Transaction<'_>) -> Outcome + 'r) -> Route<'r> {
    member(|tx| {
        if !tx.caller().manages_server {
            tx.require_gm()?;
        }
        run(tx)
    })
}

impl Actor<'_> {
    fn character(&self, tx: &mut Transaction<'_>) -> Outcome<Character> {
        let request = self.request.unwrap_or(&PlayerRequest::Sheet);
        let character = acting::character(tx, self.named.cloned(), request)?;
        if character.member != Some(tx.caller().member) {
            tx.entry.capacity = Capacity::Gm;
            // A GM who also plays must ask for secrets with GM view, and so must one who may roll.
            let may_roll =
                matches!(request, PlayerRequest::Plan(_) | PlayerRequest::PlanPage { .. });
            if self.only_looks && !may_roll && !acting::has_character(tx)? {
                tx.as_gm()?;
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

    pub fn follow(self, interaction: Interaction<'_>, state: &mut RequestState) -> Outcome {
        let use_case = match self.use_case {
            UseCase::InServer(run) => return run(interaction, state),
            UseCase::InCampaign(run) => run,
        };
        let mut tx = Transaction::open(interaction, state)?;
        if self.is_in_gm_view {
            tx.as_gm()?;
        }
        let outcome = use_case(&mut tx, &self.actor);
        state.gm_only |= tx.gm_view();
        let mut view = outcome?;
        if self.reason.is_some() {
            tx.because(self.reason)?;
        }
        if let Actor { named, request: Some(request), only_looks: true } = self.actor
            && tx.is_gm()
            && !tx.gm_view()
            && !tx.has_changes()
        {
            let again = Request::Player { character: named.cloned(), request: request.clone() };
            view = view.with_gm_view_of(again);
        }
        if view.is_private() && self.actor.request.is_some_and(PlayerRequest::shows_rules) {
            view.offer_terms(tx.rulebook);
        }
        // A deleted campaign has no ledger to write to, but the reply is still kept.
        state.changed |= self.kind == Kind::Deletion;
        tx.close(state, view)
    }
}
