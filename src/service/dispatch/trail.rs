//! The screens that led to a private card, so that every tap has a way back.

use crate::cards::{Look, View};
use crate::request::{PlayerRequest, Request};
use crate::store::StoredCard;

const LONGEST: usize = 8;

/// Oldest first. The last is the card's own, if the card is a screen.
#[derive(Default)]
pub struct Trail(Vec<Request>);

impl Trail {
    pub fn of(card: &StoredCard) -> Self {
        Self(
            card.trail
                .as_deref()
                .and_then(|json| serde_json::from_str(json).ok())
                .unwrap_or_default(),
        )
    }

    pub fn stored(&self) -> Option<String> {
        serde_json::to_string(&self.0).ok().filter(|_| !self.0.is_empty())
    }

    /// Goes on to a card, and returns the screen behind it.
    pub fn step(&mut self, screen: Option<Request>, has_changed: bool) -> Option<Request> {
        while has_changed && self.0.pop_if(|last| last.is_passing()).is_some() {}
        let Some(screen) = screen else { return self.0.last().cloned() };
        let earlier = self.0.iter().position(|each| each.is_same_screen(&screen));
        self.0.truncate(earlier.unwrap_or(self.0.len()));
        let behind = self.0.last().cloned();
        self.0.push(screen);
        self.0.drain(..self.0.len().saturating_sub(LONGEST));
        behind
    }
}

/// For a private card that a tap has led to.
pub fn with_way_back(mut view: View, behind: Option<Request>, is_home: bool) -> View {
    let home = Request::player(None, PlayerRequest::Home);
    let leads_home = is_home || behind.as_ref().is_some_and(|it| it.is_same_screen(&home));
    if let Some(behind) = behind {
        view = view.with_back(Look::Plain, behind);
    }
    if leads_home { view } else { view.with_button("Home", Look::Plain, home) }
}
