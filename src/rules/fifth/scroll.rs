//! Scribing a spell scroll.

use super::fields::{Caster, Options, Scribed};
use super::requirements::{ARCANA, unprepared};
use crate::fields::Fields;
use crate::item::Item;
use crate::rules::srd::fields::{Recipe, Subject};
use crate::rules::srd::{catalogue, tools};
use crate::rules::{Choice, Effect, Lack, Scene};

/// A Spell Scroll of some level, whose scribe says which spell it holds.
fn is_blank(scene: &Scene) -> bool {
    Subject::of(&scene.terms.subject).spells().is_empty()
}

pub fn lacks(scene: &Scene) -> Vec<Lack> {
    let (crafter, recipe) = (&scene.crafter, Recipe::of(&scene.terms.subject));
    let mut lacks = Vec::new();
    if !tools::is_proficient(crafter, ARCANA) {
        let supplies = tools::for_project(scene);
        match tools::untrained(crafter, &[&[ARCANA], &supplies[..]].concat()) {
            Some(untrained) => lacks.push(Lack::Other(untrained)),
            None => lacks.extend(tools::lacks(crafter, &supplies)),
        }
    }
    lacks.extend(spell_lack(scene));
    for component in [recipe.spell_focus(), recipe.spell_consumes()] {
        if !component.is_empty() && crafter.stock_of(component) == 0 {
            lacks.push(Lack::Goods(component.to_owned(), 1));
        }
    }
    lacks
}

fn spell_lack(scene: &Scene) -> Option<Lack> {
    if !is_blank(scene) {
        let spells = Subject::of(&scene.terms.subject).spells();
        return unprepared(&scene.crafter, spells.iter().map(String::as_str));
    }
    let spell = Options::of(scene).spell();
    let why = match catalogue::spell_named(spell) {
        Some(listed) => format!("Spell: {listed} has its own recipe, Scroll of {listed}."),
        None if spell.is_empty() => "Spell: name it under Details. The SRD's spells have recipes of their own, such as Scroll of Bless.".to_owned(),
        None => return unprepared(&scene.crafter, [spell].into_iter()),
    };
    Some(Lack::Other(why))
}

pub fn choice(scene: &Scene) -> Option<Choice> {
    let prepared = Caster::of(scene).prepared().iter().filter(|_| is_blank(scene));
    let unlisted = prepared.filter(|spell| catalogue::spell_named(spell).is_none());
    let options: Vec<_> = unlisted.map(|spell| (spell.clone(), spell.clone())).collect();
    (!options.is_empty()).then(|| Choice::new(Options::SPELL, "Which spell?", options))
}

/// The option that names the spell, if the recipe names none.
pub fn typed(scene: &Scene) -> Option<&'static str> {
    is_blank(scene).then_some(Options::SPELL)
}

pub fn lines(scene: &Scene) -> Vec<String> {
    let (recipe, caster) = (Recipe::of(&scene.terms.subject), Caster::of(scene));
    let mut lines = Vec::new();
    if !recipe.spell_focus().is_empty() {
        lines.push(format!("{} must be at hand, and is kept.", recipe.spell_focus()));
    }
    if caster.save_dc().is_none() || caster.spell_attack().is_none() {
        lines.push(
            "The scroll records your save DC and spell attack, if your sheet has them.".into(),
        );
    }
    lines
}

pub fn warning(scene: &Scene) -> Option<String> {
    let component = Recipe::of(&scene.terms.subject).spell_consumes();
    (!component.is_empty())
        .then(|| format!("{component} must be at hand, and is used up at the end."))
}

pub fn consumed(scene: &Scene) -> Option<Effect> {
    let component = Recipe::of(&scene.terms.subject).spell_consumes();
    (!component.is_empty()).then(|| Effect::Consume(component.to_owned(), 1))
}

/// What the scroll keeps of its scribe.
pub fn scribed(scene: &Scene) -> Fields {
    let caster = Caster::of(scene);
    let is_cantrip = Recipe::of(&scene.terms.subject).spell_level() == Some(0);
    let mut fields = Fields::default();
    for (key, number) in [
        (Scribed::SAVE_DC, caster.save_dc()),
        (Scribed::SPELL_ATTACK, caster.spell_attack()),
        (Scribed::CASTER_LEVEL, is_cantrip.then(|| caster.level())),
    ] {
        number.into_iter().for_each(|number| fields.set(key, number));
    }
    if is_blank(scene) {
        fields.set(Scribed::SPELL, Options::of(scene).spell());
    }
    fields
}

pub fn describe(item: &Item) -> Vec<String> {
    let scribed = Scribed::of(item);
    let phrases = [
        (!scribed.spell().is_empty()).then(|| format!("Holds {}", scribed.spell())),
        scribed.save_dc().map(|dc| format!("Save DC {dc}")),
        scribed.spell_attack().map(|bonus| format!("Spell attack {bonus:+}")),
        scribed.caster_level().map(|level| format!("Cast at level {level}")),
    ];
    phrases.into_iter().flatten().collect()
}
