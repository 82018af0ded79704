//! A table at which a ruleset's tests play, with no service and no database.

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{
    Action, AnyProcedure, Crafter, Effect, Plan, Ruleset, Scene, Step, StoredState, Task, Terms,
};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::dice::TableDice;
use crate::fields::{Field, Fields, read_edits};
use crate::money::Coins;
use crate::refusal::Refusal;

pub struct Table {
    pub rules: &'static dyn Ruleset,
    pub scene: Scene,
    pub state: StoredState,
    pub chance: StdRng,
}

pub fn edited(declared: &[Field], fields: &Fields, text: &str) -> Fields {
    read_edits(declared, text).unwrap().applied_to(fields.clone()).or_defaults(declared)
}

/// The starter recipes, or of a very long list the tools and an even spread of the rest.
pub fn some_recipes(entries: &[Entry]) -> Vec<Entry> {
    const MOST: usize = 80;
    let recipes: Vec<_> = entries.iter().filter(|it| it.kind == EntryKind::Recipe).collect();
    let every = recipes.len().div_ceil(MOST);
    let kept = recipes.into_iter().enumerate();
    let kept = kept.filter(|(at, recipe)| at % every == 0 || recipe.category() == "tool");
    kept.map(|(_, recipe)| recipe.clone()).collect()
}

impl Table {
    /// A crafter with these stats, the kit and 1,000 gp, under the default house rules.
    pub fn new(rules: &'static dyn Ruleset, stats: &str) -> Self {
        let book = rules.book();
        let house = book.first_house().or_defaults(&book.house);
        let stats = edited(&rules.stats(&house), &Fields::default(), stats);
        let numbered =
            book.starters.iter().zip(1..).map(|(entry, id)| Entry { id: Id(id), ..entry.clone() });
        let scene = Scene {
            terms: Terms { quantity: 1, house, ..Terms::default() },
            crafter: Crafter {
                id: Id(9_000),
                name: "Brenna".into(),
                stats,
                coins: Coins::gold(1_000),
                ..Crafter::default()
            },
            catalogue: numbered.collect(),
            ..Scene::default()
        };
        let mut table =
            Self { rules, scene, state: StoredState::Null, chance: StdRng::seed_from_u64(1) };
        table.scene.crafter.stock =
            book.kit.iter().map(|tool| table.starter(EntryKind::Material, tool).times(1)).collect();
        if rules.looks_up_materials() {
            let listed = table.scene.catalogue.iter().filter(|entry| {
                entry.kind == EntryKind::Material
                    && (entry.fields.flag("listed") || entry.is_for_sale())
            });
            table.scene.crafter.known_materials = listed.map(|entry| entry.times(0)).collect();
        }
        table
    }

    pub fn starter(&self, kind: EntryKind, name: &str) -> Entry {
        let found =
            self.scene.catalogue.iter().find(|entry| entry.kind == kind && entry.name == name);
        found.unwrap_or_else(|| panic!("no starter {name}")).clone()
    }

    /// Sets out to craft a starter recipe from starter materials, with options as they are typed.
    pub fn crafting(mut self, recipe: &str, materials: &[(i64, &str)], options: &str) -> Self {
        let materials = materials
            .iter()
            .map(|(count, name)| self.starter(EntryKind::Material, name).times(*count));
        self.scene.terms.materials = materials.collect();
        self.scene.terms.task = Task::Craft;
        self.scene.terms.subject = self.starter(EntryKind::Recipe, recipe);
        self.scene.terms.options = edited(&self.rules.book().option, &Fields::default(), options);
        self
    }

    pub fn procedure(&self) -> &'static dyn AnyProcedure {
        self.rules.procedure(self.scene.terms.task).unwrap()
    }

    /// The scene with no more than the service must supply for a project under way.
    pub fn shown(&self) -> Scene {
        let mut scene = Scene { occupied: Vec::new(), ..self.scene.clone() };
        let consulted = self.rules.items_consulted(&scene.terms, scene.item.as_ref());
        let own = scene.item.as_ref().map(|item| item.id);
        scene.crafter.items.retain(|held| consulted.includes(held) || own == Some(held.id));
        scene
    }

    pub fn plan(&self) -> Plan<StoredState> {
        let scene = Scene { occupied: self.scene.occupied.clone(), ..self.shown() };
        self.procedure().plan(&scene).unwrap()
    }

    pub fn started(mut self) -> Self {
        let plan = self.plan();
        assert_eq!(plan.lacks, []);
        self.scene.terms.coins = plan.coins;
        self.state = plan.state;
        self
    }

    pub fn actions(&self) -> Vec<Action> {
        self.procedure().actions(&self.shown(), &self.state).unwrap()
    }

    pub fn action(&self, id: &str) -> Action {
        let actions = self.actions();
        actions
            .iter()
            .find(|action| action.id == id)
            .unwrap_or_else(|| panic!("no {id} in {actions:#?}"))
            .clone()
    }

    pub fn take(&mut self, action: &str, faces: &str) -> Step<StoredState> {
        self.try_take(action, faces, "").unwrap()
    }

    /// Takes an action with typed faces and form values. Of the effects, it carries out those
    /// that the rules read back: tallies, teaching and changes to the item.
    pub fn try_take(
        &mut self,
        action: &str,
        faces: &str,
        form: &str,
    ) -> Result<Step<StoredState>, Refusal> {
        let action = self.action(action);
        assert_eq!(action.lacks, []);
        let input = edited(&action.form, &Fields::default(), form);
        let (procedure, scene) = (self.procedure(), self.shown());
        let mut dice = TableDice::new(&mut self.chance, Some(faces));
        let step = procedure.step(&scene, &self.state, &action.id, &input, &mut dice)?;
        assert_eq!(dice.faces_left(), Some(0), "unused faces");
        self.state = step.state.clone();
        for effect in &step.effects {
            match effect {
                Effect::Tally(key, by) => {
                    *self.scene.crafter.tallies.entry(key.clone()).or_default() += by
                }
                Effect::Teach(id) => self.scene.crafter.taught.extend([*id]),
                Effect::Rework(item) => self.scene.item = Some((**item).clone()),
                _ => {}
            }
        }
        Ok(step)
    }
}
