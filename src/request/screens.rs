//! Which requests **Back** may ask again. Only one that can never change anything is a screen.

use crate::request::{
    CampaignRequest, CharacterEdit, EntryEdit, Gathering, GmRequest, Order, PlanPage,
    PlayerRequest, Ref, Request, Settings, SiteEdit, blank,
};
use crate::rules::Task;

impl Request {
    /// The request that shows what this one showed, without doing what it did.
    pub(crate) fn screen(&self) -> Option<Self> {
        let same = || Some(self.clone());
        match self {
            Self::Help { .. } | Self::Campaign(CampaignRequest::List) => same(),
            Self::Campaign(CampaignRequest::Settings(_)) => {
                Some(Self::Campaign(CampaignRequest::Settings(Settings::default())))
            }
            Self::Campaign(_) | Self::Erase { .. } => None,
            Self::Page { of, page } => Some(Self::Page { of: of.screen()?.into(), page: *page }),
            Self::GmView(of) => Some(Self::GmView(of.screen()?.into())),
            Self::With { of, .. } if of.order().is_some() => of.screen().and(same()),
            Self::With { of, .. } => match self.blanks().get(blank::SEARCH) {
                Some(text) => Some(of.screen()?.with(blank::SEARCH, text)),
                None => of.screen(),
            },
            Self::Player { character, request } => {
                Some(Self::Player { character: character.clone(), request: request.screen()? })
            }
            Self::Gm(request) => request.screen().map(Self::Gm),
        }
    }

    fn unwrapped(&self) -> &Self {
        match self {
            Self::Page { of, .. } | Self::GmView(of) | Self::With { of, .. } => of.unwrapped(),
            other => other,
        }
    }

    fn order(&self) -> Option<&Order> {
        match self.unwrapped() {
            Self::Player {
                request:
                    PlayerRequest::Plan(order)
                    | PlayerRequest::PlanPage { order, page: PlanPage::Brief },
                ..
            } => Some(order),
            _ => None,
        }
    }

    /// Another page, search or choice of one screen is no new step on the way back.
    pub(crate) fn is_same_screen(&self, other: &Self) -> bool {
        if let (Some(one), Some(other)) = (self.order(), other.order()) {
            let is_pinned = |it: &Order| matches!(it.subject, Some(Ref::Row(_)));
            return one.task == other.task && (one.subject == other.subject || !is_pinned(one));
        }
        match (self.unwrapped(), other.unwrapped()) {
            (Self::Player { request: one, .. }, Self::Player { request: other, .. }) => {
                one == other
            }
            (Self::Help { .. }, Self::Help { .. }) => true,
            (one, other) => one == other,
        }
    }

    /// Whether a change made from this screen is likely to have taken its subject away.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(
            self.unwrapped(),
            Self::Player {
                request: PlayerRequest::Inspect { .. }
                    | PlayerRequest::ShowOffer { .. }
                    | PlayerRequest::Plan(_)
                    | PlayerRequest::PlanPage { .. },
                ..
            } | Self::Gm(GmRequest::InboxEntry { .. } | GmRequest::Site(_))
        )
    }
}

impl PlayerRequest {
    fn screen(&self) -> Option<Self> {
        match self {
            // Identifying rolls as soon as it can.
            Self::Plan(order) if order.task == Task::Identify => None,
            Self::EditCharacter { .. } => Some(Self::Sheet),
            Self::Gather(gathering) if *gathering == Gathering::default() => Some(self.clone()),
            Self::Switch => Some(Self::Home),
            Self::BuyForPlan { order, .. } => {
                Some(Self::PlanPage { order: order.clone(), page: PlanPage::Brief })
            }
            Self::Home
            | Self::Plan(_)
            | Self::PlanPage { .. }
            | Self::Projects
            | Self::Project { .. }
            | Self::Inventory
            | Self::Recipes { .. }
            | Self::Browse { .. }
            | Self::Enchantments { .. }
            | Self::Inspect { .. }
            | Self::History(_)
            | Self::Details { .. }
            | Self::Buy { what: None }
            | Self::Stash
            | Self::Offers
            | Self::Orderable
            | Self::Site { .. }
            | Self::ShowOffer { .. }
            | Self::Sheet => Some(self.clone()),
            _ => None,
        }
    }
}

impl GmRequest {
    fn screen(&self) -> Option<Self> {
        match self {
            Self::House { .. } => Some(Self::SHOW_HOUSE),
            Self::Sites { .. } => Some(Self::Sites { add_starters: false }),
            Self::Shop { .. } => Some(Self::Shop { what: None, price: None, restock: None }),
            Self::Site(SiteEdit { id: Some(id), remove: None, .. }) => {
                Some(Self::Site(SiteEdit::of(*id)))
            }
            Self::Rule { .. } => Some(Self::SHOW_RULE),
            Self::Entry(EntryEdit { id: Some(id), .. }) => Some(Self::entry(*id)),
            Self::Character(CharacterEdit { id: Some(id), .. }) => Some(Self::character(*id)),
            Self::Home
            | Self::Inbox
            | Self::InboxEntry { .. }
            | Self::Overview
            | Self::Catalogue { .. }
            | Self::Characters
            | Self::HeldItem { .. }
            | Self::Ware { .. }
            | Self::Granting(_) => Some(self.clone()),
            _ => None,
        }
    }
}
