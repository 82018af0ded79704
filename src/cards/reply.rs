//! A finished card, whose controls have been swapped for custom ids.

use crate::cards::{Button, Card, Delivery, Line, Reply, Select, View};
use crate::odds::Question;
use crate::request::Control;

pub fn custom_id(card: i64, control: usize) -> String {
    format!("{card:016x}:{control}")
}

impl View {
    /// `store` keeps the controls, if there are any, and returns the id that they are kept under.
    pub fn seal<E>(self, store: impl FnOnce(&[Control]) -> Result<i64, E>) -> Result<Reply, E> {
        let Card { title, mut lines, footer, tone, buttons, selects, files, ping, image } =
            self.card;
        lines.pop_if(|last| *last == Line::GAP);
        let options = selects.iter().flat_map(|select| &select.options).map(|(_, control)| control);
        let controls: Vec<Control> =
            buttons.iter().map(|button| &button.target).chain(options).cloned().collect();
        let id = if controls.is_empty() { 0 } else { store(&controls)? };

        let mut ids = (0..).map(|at| custom_id(id, at));
        let buttons = buttons
            .into_iter()
            .zip(&mut ids)
            .map(|(Button { label, look, .. }, target)| Button { label, look, target })
            .collect();
        let select = |Select { prompt, options, chosen, hints }: Select<Control>| Select {
            prompt,
            chosen,
            hints,
            options: options.into_iter().map(|(label, _)| label).zip(&mut ids).collect(),
        };
        let selects = selects.into_iter().map(select).collect();
        let card = Card { title, lines, footer, tone, buttons, selects, files, ping, image };
        Ok(Reply { card, delivery: self.delivery, sequel: self.sequel })
    }

    /// For a request that has nowhere to store controls.
    pub fn without_controls(self) -> Reply {
        let Card { title, lines, footer, tone, files, .. } = self.card;
        let card = Card { lines, footer, tone, files, ..Card::titled(title) };
        Reply { card, delivery: Delivery::Private, sequel: None }
    }
}

impl Reply {
    /// Puts the answer in before line `at`. Any but a brief one has a heading for its first line.
    pub fn add_odds(&mut self, at: usize, question: &Question, answer: Vec<String>) {
        let lines = &mut self.card.lines;
        let (at, mut answer) = (at.min(lines.len()), answer.into_iter());
        let mut added = Vec::new();
        if question.is_brief {
            added.extend(answer.map(|line| match line.split_once(": ") {
                Some((label, value)) => Line::labelled(label, value),
                None => line.into(),
            }));
        } else {
            added.extend((at > 0).then_some(Line::GAP));
            added.extend(answer.next().map(Line::strong).into_iter().chain(answer.map(Line::from)));
        }
        lines.splice(at..at, added);
    }
}
