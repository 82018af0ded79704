//! Craft skills and tools: what a character adds to a check, and what stops them.

use super::BOOK;
use super::fields::{House, Recipe, Stats};
use crate::catalogue::Entry;
use crate::fields::{Field, FieldKind, find_field};
use crate::refusal::Refusal;
use crate::rules::{Crafter, Lack, Modifier};
use crate::{name, refuse};

pub fn extra_stats(house: House<'_>) -> impl Iterator<Item = Field> {
    house.extra_skills().iter().map(|skill| Field {
        min: Some(-20),
        max: Some(50),
        ..Field::new(
            &skill.to_lowercase(),
            FieldKind::Number,
            "Your modifier in this Craft skill. Leave it out if untrained.",
        )
    })
}

pub fn check_extra_skills(house: House<'_>) -> Result<(), Refusal> {
    // A stat's key has to fit the label of a form.
    const MOST_CHARS: usize = 45;
    let mut stats = BOOK.stat.clone();
    for skill in extra_stats(house) {
        let key = &skill.key;
        let is_plain = key.chars().all(|each| each.is_alphanumeric() || " -'’".contains(each));
        if key.is_empty() || !is_plain || key.chars().count() > MOST_CHARS {
            refuse!(
                "“{}” cannot name a skill. Use up to {MOST_CHARS} letters, digits and spaces.",
                name::clipped(key, MOST_CHARS)
            );
        }
        if find_field(&stats, key).is_some() {
            refuse!("There is already a stat called {key}. Take it out of extra skills.");
        }
        stats.push(skill);
    }
    Ok(())
}

pub fn check_recipe(recipe: &Entry, house: House<'_>) -> Result<(), Refusal> {
    let usual =
        find_field(&BOOK.recipe, Recipe::SKILL).into_iter().flat_map(|field| &field.options);
    let skills: Vec<_> = usual.chain(house.extra_skills()).collect();
    let skill = Recipe::of(recipe).skill();
    if !skills.iter().any(|each| name::same(each, skill)) {
        refuse!(
            "{skill} is not a Craft skill here. Choose {}, or add it to the house list of extra skills.",
            name::some_of(skills, "or")
        );
    }
    Ok(())
}

pub fn modifier(crafter: &Crafter, recipe: &Entry) -> Modifier {
    let (skill, stats) = (Recipe::of(recipe).skill(), &crafter.stats);
    let trained = stats.maybe_number(skill).or_else(|| {
        let (key, _) = stats.iter().find(|(key, _)| name::same(key, skill))?;
        stats.maybe_number(key)
    });
    match trained {
        Some(amount) => Modifier::new(format!("Craft ({skill})"), amount),
        None => Modifier::new("Intelligence (untrained)", Stats::of(crafter).intelligence()),
    }
}

/// What improvised tools take off a check, if the crafter is reduced to them.
pub fn improvised_penalty(crafter: &Crafter, recipe: &Entry) -> Option<i64> {
    let (stats, recipe) = (Stats::of(crafter), Recipe::of(recipe));
    let is_equipped = stats.tools() == "own" && crafter.has_tool(recipe.tool());
    (!is_equipped).then(|| stats.improvised_penalty().max(recipe.improvised_penalty()))
}

pub fn with_tools(crafter: &Crafter, recipe: &Entry) -> Vec<Modifier> {
    let improvised = improvised_penalty(crafter, recipe);
    let improvised = improvised.map(|penalty| Modifier::new("Improvised tools", -penalty));
    [modifier(crafter, recipe)].into_iter().chain(improvised).collect()
}

pub fn tool_lacks(crafter: &Crafter, recipe: &Entry) -> Vec<Lack> {
    let tool = Recipe::of(recipe).tool();
    let needs_proper_tools = !Recipe::of(recipe).improvisable();
    let mut lacks = Vec::new();
    if needs_proper_tools && !crafter.has_tool(tool) {
        lacks.push(Lack::Goods(tool.to_owned(), 1));
    }
    let ruled = Stats::of(crafter).tools();
    if ruled == "impossible" || (ruled == "improvised" && needs_proper_tools) {
        lacks.push(Lack::Other(
            "Tools: what you have to hand cannot do this. Ask a GM when you reach better ones."
                .to_owned(),
        ));
    }
    lacks
}

pub fn lacks(crafter: &Crafter, recipe: &Entry) -> Vec<Lack> {
    let mut lacks = tool_lacks(crafter, recipe);
    if Recipe::of(recipe).engineering() && !Stats::of(crafter).engineering() {
        lacks.push(Lack::Other(
            "Knowledge (engineering): once you have it, add it with /character edit.".to_owned(),
        ));
    }
    lacks
}
