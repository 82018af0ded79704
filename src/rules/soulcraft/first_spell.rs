//! The first fitting spell that a Masterwork meets, which it keeps once a GM agrees.

use super::enchant::Casting;
use super::fields::Made;
use super::materials;
use super::properties::{self, ItemKind};
use crate::fields::{Field, FieldKind, Fields};
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{Action, Effect, Ending, Fact, Plan, Role, Scene, Step};
use crate::{name, refuse};

/// Which spell each kind of Masterwork keeps.
fn fitting_spell(kind: ItemKind) -> Option<&'static str> {
    Some(match kind {
        ItemKind::Accessory => {
            "the first Cantrip, Talent, 1st Circle spell or 1st Grade power of 1 or 2 AP that its holder uses"
        }
        ItemKind::Armour => "the first damaging spell or power that its bearer uses or is hit by",
        ItemKind::Tool => "the first spell or power that its wielder uses",
        ItemKind::Weapon => {
            "the first of these to be cast on it: Cosmic Strike, Elemental Weapon, Eternal Strike, Eternal's Weapon, Keen Edge, Magic Weapon, Psiblade Strike, Psionic Edge or Psionic Strike"
        }
        ItemKind::Other => return None,
    })
}

/// Whether a name that is no enchantment's could be this item's first spell.
pub fn is_awaited(item: &Item) -> bool {
    properties::is_masterwork(item)
        && fitting_spell(ItemKind::of(item.category())).is_some()
        && Made::of(item).spell().is_empty()
}

fn check_open(scene: &Scene, item: &Item) -> Result<&'static str, Refusal> {
    let (name, spell) = (&item.face.name, &scene.terms.subject.name);
    let fitting = fitting_spell(ItemKind::of(item.category()));
    let Some(fitting) = fitting.filter(|_| properties::is_masterwork(item)) else {
        refuse!(
            "“{spell}” is no enchantment that you know. Pick one from the suggestions. Only a Masterwork weapon, armour, shield, tool or accessory can keep another spell."
        );
    };
    match Made::of(item).spell() {
        "" if item.ruined => refuse!("{name} is Shattered. Use /repair first."),
        "" => Ok(fitting),
        kept => refuse!(
            "“{spell}” is no enchantment that you know, and {name} has already taken its one spell, {kept}. Pick an enchantment from the suggestions."
        ),
    }
}

pub fn plan<State>(scene: &Scene, item: &Item, state: State) -> Result<Plan<State>, Refusal> {
    let fitting = check_open(scene, item)?;
    Ok(Plan {
        lines: vec![
            format!("It keeps {fitting}."),
            "It needs a GM's yes, and no caster, test or time.".to_owned(),
        ],
        warnings: vec![format!(
            "“{}” is no enchantment's whole name, so this records it as the Masterwork's one spell.",
            scene.terms.subject.name
        )],
        ..Plan::new(state)
    })
}

fn form(kind: ItemKind) -> Vec<Field> {
    let required = |key, kind, help| Field { required: true, ..Field::new(key, kind, help) };
    match kind {
        ItemKind::Accessory => vec![
            Field {
                default: Some("no".to_owned()),
                ..Field::new(
                    "cantrip",
                    FieldKind::Flag,
                    "Yes for a Cantrip or Talent, used at will.",
                )
            },
            Field {
                min: Some(-10),
                ..required("casting", FieldKind::Number, "The first caster's casting Trait.")
            },
        ],
        ItemKind::Armour => {
            vec![required("damage type", FieldKind::Text, "What the spell dealt, such as Fire.")]
        }
        ItemKind::Tool => vec![
            required("school", FieldKind::Text, "The spell's school."),
            Field::new("tags", FieldKind::List, "The spell's tags, such as Fire, Light."),
        ],
        ItemKind::Weapon | ItemKind::Other => {
            vec![required(
                "effect",
                FieldKind::Text,
                "Its full effect, with any Damage Type chosen.",
            )]
        }
    }
}

pub fn rulings(scene: &Scene, item: &Item) -> Vec<Action> {
    let kind = ItemKind::of(item.category());
    let question = Role::Ruling(format!(
        "Does {}'s Masterwork {} keep {}? It keeps {}.",
        scene.crafter.name,
        item.face.name,
        scene.terms.subject.name,
        fitting_spell(kind).unwrap_or("no spell")
    ));
    vec![
        Action::new("keep", "It keeps the spell", question.clone()).asking(form(kind)),
        Action::new("decline", "It does not", question),
    ]
}

pub fn keep(scene: &Scene, item: &Item, input: &Fields) -> Result<Step<Casting>, Refusal> {
    check_open(scene, item)?;
    if let Some(material) = materials::repelling_magic(&item.materials) {
        let mut step = pass_over();
        step.facts.push(Fact::for_gm(format!("{} cannot hold magic.", material.name)));
        return Ok(step);
    }
    let (spell, mut item) = (&scene.terms.subject.name, item.clone());
    let effect = match ItemKind::of(item.category()) {
        ItemKind::Accessory => format!(
            "its holder can use it {}, at no cost and with casting {:+}",
            if input.flag("cantrip") { "at will" } else { "once a day" },
            input.number("casting")
        ),
        ItemKind::Armour => format!("Damage Reduction 2 against {}", input.text("damage type")),
        ItemKind::Tool => {
            let tags = [&[input.text("school").to_owned()], input.list("tags")].concat();
            let named = name::some_of(&tags, "or");
            item.face.fields.set(Made::SPELL_TAGS, tags);
            format!(
                "for {named}, double its Item Bonus as a focus, and +1 Degree to craft or gather"
            )
        }
        ItemKind::Weapon | ItemKind::Other => input.text("effect").to_owned(),
    };
    let mut step = Step::to(Casting::SETTLED);
    step.say(format!("{} keeps {spell}: {effect}", item.face.name));
    item.face.fields.set(Made::SPELL, spell.as_str());
    item.face.fields.set(Made::SPELL_EFFECT, effect);
    step.effects.push(Effect::Rework(item.into()));
    step.ending = Some(Ending::success("Spell kept"));
    Ok(step)
}

pub fn pass_over() -> Step<Casting> {
    let mut step = Step::to(Casting::SETTLED);
    step.say("The item does not keep that spell.");
    step.ending = Some(Ending::failure("Not kept"));
    step
}
