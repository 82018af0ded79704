//! Setting a test's table with the SRD's items.

use crate::catalogue::{EntryKind, Id};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::rules::testing::{Table, edited};
use crate::rules::{Crafter, Effect, Lack, Step, StoredState, Task};

impl Table {
    pub fn house(mut self, settings: &str) -> Self {
        let terms = &mut self.scene.terms;
        terms.house = edited(&self.rules.book().house, &terms.house, settings);
        self
    }

    pub fn stats(mut self, stats: &str) -> Self {
        let crafter = &mut self.scene.crafter;
        crafter.stats = edited(&self.rules.book().stat, &crafter.stats, stats);
        self
    }

    /// Edits the recipe or enchantment, as a GM would have.
    pub fn subject(mut self, fields: &str) -> Self {
        let subject = &mut self.scene.terms.subject;
        subject.fields = edited(self.rules.book().fields_of(subject.kind), &subject.fields, fields);
        self
    }

    pub fn based_on(mut self, base: &str) -> Self {
        self.scene.terms.model = Some(self.starter(EntryKind::Recipe, base));
        self
    }

    pub fn holding(mut self, material: &str) -> Self {
        let held = self.starter(EntryKind::Material, material).times(1);
        self.scene.crafter.stock.push(held);
        self
    }

    /// Aims a task at a plain item of the crafter's.
    pub fn about(mut self, task: Task, item: &str) -> Self {
        let recipe = self.starter(EntryKind::Recipe, item);
        let owner = Some(self.scene.crafter.id);
        self.scene.item = Some(Item { owner, ..Item::new(Nature::of(&recipe), Vec::new()) });
        (self.scene.terms.task, self.scene.terms.subject) = (task, recipe);
        self
    }

    pub fn enchanting(self, item: &str, enchantment: &str) -> Self {
        let mut table = self.about(Task::Enchant, item);
        table.scene.terms.subject = table.starter(EntryKind::Enchantment, enchantment);
        table
    }

    pub fn helper(&self, stats: &str) -> Crafter {
        let stats = edited(&self.rules.book().stat, &Default::default(), stats);
        Crafter { id: Id(9_001), name: "Corin".into(), stats, ..Crafter::default() }
    }

    /// Adds helpers who have the crafter's stats.
    pub fn helped_by(mut self, count: usize) -> Self {
        self.scene.assistants = vec![self.scene.crafter.clone(); count];
        self
    }

    pub fn joining(&self, stats: &str) -> Option<Vec<String>> {
        self.procedure().assistant_lacks(&self.shown(), &self.state, &self.helper(stats)).unwrap()
    }

    /// The good that each lack names, or the word that opens it.
    pub fn lacking(&self) -> Vec<String> {
        let word = |lack| match lack {
            Lack::Goods(name, _) => name,
            Lack::Other(text) => text.split(':').next().unwrap().to_owned(),
        };
        self.plan().lacks.into_iter().map(word).collect()
    }

    pub fn refusal(&self) -> String {
        self.procedure().plan(&self.shown()).unwrap_err().0
    }
}

pub fn gold(pieces: f64) -> Coins {
    Coins((pieces * 100.0).round() as i64)
}

/// The items that a step makes or reworks, each with its count.
pub fn made(step: &Step<StoredState>) -> Vec<(Item, i64)> {
    let item = |effect: &Effect| match effect {
        Effect::Make(item, count) => Some(((**item).clone(), *count)),
        Effect::Rework(item) => Some(((**item).clone(), 1)),
        _ => None,
    };
    step.effects.iter().filter_map(item).collect()
}
