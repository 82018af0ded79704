//! A crafting rule that a GM writes in house settings: its forms, its presets and its preview.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Book, Crafter, Lack, Ruleset, Scene, Task, Terms};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::{Field, Fields, Value, read_edits};
use crate::money::Coins;
use crate::name;
use crate::odds::{Prospect, Question};
use crate::refusal::Refusal;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnRule {
    #[serde(rename = "form")]
    pub forms: Vec<RuleForm>,
    #[serde(rename = "preset")]
    pub presets: Vec<Preset>,
    /// The names of the recipes that a preview shows.
    pub samples: Vec<String>,
    /// Who makes them, in words.
    pub sample_crafter: String,
    /// That crafter has the whole kit besides, and is trained in all of it.
    sample_stats: String,
}

/// Up to five of the book's house fields.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleForm {
    pub title: String,
    keys: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub name: String,
    /// One line, short enough for a select.
    pub summary: String,
    settings: BTreeMap<String, String>,
}

/// What a rule does, for a GM to see before the players do.
pub struct Preview {
    /// Each sample's name, with its plan or why it cannot be made.
    pub samples: Vec<(String, Result<Sample, Refusal>)>,
    /// The recipes that the rule cannot make, each with the reason.
    pub unmakeable: Vec<(String, Refusal)>,
}

pub struct Sample {
    /// Paid at the start.
    pub coins: Coins,
    pub lines: Vec<String>,
    /// What stops the sample crafter from starting it.
    pub lacks: Vec<Lack>,
    /// Slow to answer, like a plan's.
    pub odds: Question,
}

impl RuleForm {
    pub fn fields(&self, book: &Book) -> Vec<Field> {
        let declared = |key: &String| book.house.iter().find(|field| field.key == *key).cloned();
        self.keys.iter().filter_map(declared).collect()
    }
}

impl OwnRule {
    /// The house fields that make up the rule.
    pub fn fields(&self, book: &Book) -> Vec<Field> {
        self.forms.iter().flat_map(|form| form.fields(book)).collect()
    }

    fn keys(&self) -> impl Iterator<Item = &String> {
        self.forms.iter().flat_map(|form| &form.keys)
    }

    /// A campaign's own house fields, with the whole rule replaced by a preset's.
    pub fn with_preset(&self, preset: &Preset, mut own: Fields) -> Fields {
        self.keys().for_each(|key| own.remove(key));
        preset.settings.iter().for_each(|(key, text)| own.set(key, text.as_str()));
        own
    }

    /// The preset that these house fields spell, if any does.
    pub fn preset_of(&self, book: &Book, house: &Fields) -> Option<&Preset> {
        let house = house.clone().or_defaults(&book.house);
        self.presets.iter().find(|preset| {
            self.with_preset(preset, house.clone()).or_defaults(&book.house) == house
        })
    }

    /// Plans the campaign's `recipes` for the sample crafter. A sample that has been removed is
    /// taken from the starters.
    pub fn preview(
        &self,
        rules: &dyn Ruleset,
        house: &Fields,
        recipes: &[Entry],
    ) -> Result<Preview, Refusal> {
        let book = rules.book();
        let house = house.clone().or_defaults(&book.house);
        rules.check_house(&house)?;
        let Some(procedure) = rules.procedure(Task::Craft) else {
            crate::refuse!("The {} rules have no crafting to preview.", book.name)
        };
        let crafter = self.crafter(rules, &house)?;
        let options = Fields::default().or_defaults(&book.option);
        let terms = Terms { quantity: 1, options, house, ..Terms::default() };
        let mut scene = Scene { terms, crafter, ..Scene::default() };
        let mut unmakeable = Vec::new();
        for recipe in recipes {
            scene.terms.subject = recipe.clone();
            unmakeable.extend(procedure.plan(&scene).err().map(|why| (recipe.name.clone(), why)));
        }
        let sample = |recipe: &Entry| {
            let mut scene = scene.clone();
            scene.terms.subject = recipe.clone();
            let plan = procedure.plan(&scene)?;
            scene.terms.coins = plan.coins;
            let main =
                Prospect { label: recipe.name.clone(), scene, state: plan.state, under_way: None };
            let odds = Question {
                is_brief: true,
                procedure,
                workday: book.workday(),
                main,
                comparisons: Vec::new(),
            };
            Ok(Sample { coins: plan.coins, lines: plan.lines, lacks: plan.lacks, odds })
        };
        let named = |wanted: &String| {
            let mut all = recipes.iter().chain(&book.starters);
            all.find(|entry| entry.kind == EntryKind::Recipe && name::same(&entry.name, wanted))
        };
        let samples = self.samples.iter().filter_map(named);
        let samples = samples.map(|recipe| (recipe.name.clone(), sample(recipe))).collect();
        Ok(Preview { samples, unmakeable })
    }

    fn crafter(&self, rules: &dyn Ruleset, house: &Fields) -> Result<Crafter, Refusal> {
        let (declared, kit) = (rules.stats(house), &rules.book().kit);
        let mut stats = read_edits(&declared, &self.sample_stats)?.applied_to(Fields::default());
        if let Some(training) = declared.iter().find(|field| field.bare) {
            stats.set(&training.key, Value::List(training.options.clone()));
        }
        let tool =
            |name: &String| Entry::new(EntryKind::Material, name, Fields::default()).times(1);
        Ok(Crafter {
            name: "the sample crafter".to_owned(),
            stats: stats.or_defaults(&declared),
            coins: Coins::COUNTLESS,
            stock: kit.iter().map(tool).collect(),
            ..Crafter::default()
        })
    }
}
