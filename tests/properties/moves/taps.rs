//! The moves of someone who types nothing but `/forge` and the answers to forms.

use forgehand::service::PlayerRequest;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Chooser;
use crate::properties::cast::Who;
use crate::properties::setup::own;
use crate::properties::table::{Control, Move, Table};

impl Chooser {
    pub fn forge(who: Who) -> Move {
        Move::command(who, own(PlayerRequest::Home))
    }

    /// Presses something on the card that `who` has just been shown.
    pub fn tap(&mut self, table: &Table, who: Who) -> Move {
        let shown = table.drawn.last().into_iter().flatten();
        let shown: Vec<_> = shown.filter(|control| control.drawn_for == Some(who)).collect();
        // A public card does not lead home.
        let is_leaving = shown.iter().all(|it| it.message.is_some() && it.form.is_none());
        if shown.is_empty() || (is_leaving && self.percent(15)) {
            return Self::forge(who);
        }
        let control = self.likely(shown);
        *self.tapped.entry(control.place.label.clone()).or_default() += 1;
        self.press(table, who, control)
    }

    /// Often the usual next step, so that things get finished, and otherwise something untried.
    fn likely<'a>(&mut self, shown: Vec<&'a Control>) -> &'a Control {
        if let Some(main) = shown.iter().find(|it| it.is_main).filter(|_| self.percent(60)) {
            return main;
        }
        let (options, mut buttons): (Vec<_>, Vec<_>) =
            shown.into_iter().partition(|it| it.is_in_menu);
        if !options.is_empty() && (buttons.is_empty() || self.percent(55)) {
            // The makeable come first.
            let among = self.pick(&[3, usize::MAX]).min(options.len());
            return options[..among].choose(&mut self.chance).unwrap();
        }
        buttons.shuffle(&mut self.chance);
        let tried = |it: &&Control| self.tapped.get(&it.place.label).copied();
        buttons.into_iter().min_by_key(tried).unwrap()
    }
}
