//! The item that a finished project leaves, and how it reads.

use super::base::{self, Base, Source};
use super::fields::{Made, Subject};
use super::rarity;
use crate::catalogue::Entry;
use crate::fields::Fields;
use crate::good::Good;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::name;
use crate::refusal::Refusal;
use crate::rules::shared::{item_of, materials_of_one};
use crate::rules::{Effect, Ending, Scene, Step, Task};

/// The entry that says whether an item is magic: its enchantment, or else its recipe.
pub fn magic_of(item: &Item) -> &Entry {
    item.enchantments.first().unwrap_or(&item.face.recipe)
}

/// `Longsword +1` for a Weapon +1, `Flame Tongue (Longsword)`, or `Sun Blade`, which has one base.
fn name_on(subject: &Entry, base: &Entry) -> String {
    let full = match (subject.name.split_once(' '), Subject::of(subject).base()) {
        (_, [only]) if name::same(only, &base.name) => subject.name.clone(),
        (Some((kind, rest)), _) if name::same(kind, base.category()) => {
            format!("{} {rest}", base.name)
        }
        _ => format!("{} ({})", subject.name, base.name),
    };
    name::clipped(&full, crate::limits::NAME_CHARS)
}

pub fn value(scene: &Scene) -> Coins {
    let of_base = Base::of(scene).map_or(Coins::NONE, |base| base.price());
    rarity::price(&scene.terms.subject).plus(of_base)
}

/// Nothing for a recipe that `makes` other things, whose worth is their own.
pub fn value_in_words(scene: &Scene) -> Option<String> {
    let makes_itself = scene.terms.subject.fields.get("makes").is_none();
    makes_itself.then(|| format!("It will be worth {}.", value(scene).times(scene.terms.quantity)))
}

/// Makes the item, with these fields on it, and ends the project.
pub fn finish<State>(scene: &Scene, fields: Fields, step: &mut Step<State>) -> Result<(), Refusal> {
    let (terms, base) = (&scene.terms, Base::of(scene));
    let subject = &terms.subject;
    let name = base.as_ref().map_or(subject.name.clone(), |base| name_on(subject, base.recipe));
    step.say(format!("Work on {name}{} is finished.", name::batch(terms.quantity)));
    let face = Nature { name, value: value(scene), fields, ..Nature::of(subject) };
    let (effect, label) = match terms.task {
        Task::Enchant => {
            (Effect::Rework(enchanted(scene, face, &step.effects)?.into()), "Enchanted")
        }
        _ => {
            (Effect::Make(Item::new(face, materials_of_one(terms)).into(), terms.quantity), "Made")
        }
    };
    let is_cursed = Subject::of(subject).cursed();
    step.effects.push(effect);
    step.effects.extend(is_cursed.then_some(Effect::Curse));
    if let Some(rest) = base.and_then(|base| rest_of_bundle(scene, &base)) {
        step.say(format!("{} {} are left over.", base::pieces(&rest), rest.face.name));
        step.effects.push(Effect::Make(rest.into(), 1));
    }
    step.ending = Some(Ending::success(label).marked("Cursed", is_cursed));
    Ok(())
}

/// The held base keeps its own recipe, materials and history.
fn enchanted(scene: &Scene, face: Nature, last_step: &[Effect]) -> Result<Item, Refusal> {
    let mut item = item_of(scene)?.clone();
    let mut fields = face.fields.or(&item.face.fields);
    let paid = last_step.iter().fold(scene.terms.coins, |paid, effect| match effect {
        Effect::Spend(Good::Coins(more)) => paid.plus(*more),
        _ => paid,
    });
    fields.set(Made::ENCHANTING_COST, paid);
    if let Some(base) = Base::of(scene).filter(|base| base::bundle(base.recipe) > 1) {
        fields.set(Made::PIECES, base.pieces);
    }
    item.face = Nature { recipe: item.face.recipe, fields, ..face };
    item.enchantments.push(scene.terms.subject.clone());
    item.materials.extend(scene.terms.materials.iter().cloned());
    Ok(item)
}

fn rest_of_bundle(scene: &Scene, base: &Base<'_>) -> Option<Item> {
    let had = match base.source {
        Source::Bought => return None,
        Source::Crafted => base::bundle(base.recipe),
        Source::Held => base::pieces(scene.item.as_ref()?),
    };
    let left = Some(had - base.pieces).filter(|left| *left > 0)?;
    let value = Coins(base.recipe.price().times(left).0 / base::bundle(base.recipe));
    let fields = Fields::default().with(Made::PIECES, left);
    Some(Item::new(Nature { value, fields, ..Nature::of(base.recipe) }, Vec::new()))
}

pub fn describe(item: &Item) -> Vec<String> {
    let magic = magic_of(item);
    let mut phrases = Vec::new();
    if rarity::is_magic(magic) {
        let (initial, rest) = rarity::of(magic).split_at(1);
        let category = Some(magic.category()).filter(|it| !it.is_empty());
        let kind =
            format!("{}{rest} {}", initial.to_uppercase(), category.unwrap_or(item.category()));
        phrases.push(kind.trim_end().to_owned());
    }
    match Subject::of(magic).attunement() {
        "" => {}
        "anyone" => phrases.push("Needs attunement".to_owned()),
        who => phrases.push(format!("Needs attunement: {who}")),
    }
    if base::bundle(&item.face.recipe) > 1 {
        phrases.push(name::counted(base::pieces(item), "piece"));
    }
    phrases
}
