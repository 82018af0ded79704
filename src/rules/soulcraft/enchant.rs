//! Enchanting: laying an enchantment, or activating a dormant material, with one test.

use serde::{Deserialize, Serialize};

use super::fields::{Enchantment, House, Made, Material, Options, Stats};
use super::materials::{self, Quality};
use super::{bench, dormant, first_spell, gemstones, properties, trait_test};
use crate::catalogue::{Entry, Id};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::good::Good;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::shared::{RestBar, item_of};
use crate::rules::typed::Includes;
use crate::rules::{
    Action, Audience, Choice, Cost, Effect, Ending, Extras, Fact, Lack, Modifier, Needs, Plan,
    Procedure, Role, Scene, Status, Step, Strategy, Terms, showing,
};
use crate::{name, refuse};

const LONG_REST: RestBar = RestBar("magic");

pub struct Enchant;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Casting {
    /// A GM has nothing more to answer about a Masterwork's first spell.
    settled: bool,
    /// The material that an activation works on.
    #[serde(skip_serializing_if = "Option::is_none")]
    material: Option<String>,
}

impl Casting {
    pub const SETTLED: Self = Self { settled: true, material: None };

    /// The material to activate. A stored attempt that names none takes the first.
    fn material<'a>(&'a self, scene: &Scene, item: &'a Item) -> Option<&'a str> {
        let first = || dormant::candidates(item, needs_binding(item)).first().copied();
        self.material.as_deref().or_else(first).filter(|_| activates(scene))
    }
}

/// Each variant is a spell list and the effect that it gives, as in `Primal: It glows green`.
pub fn check_variants(entry: &Entry) -> Result<(), Refusal> {
    if let Some(odd) = Enchantment::of(entry).variants().iter().find(|each| !each.contains(':')) {
        refuse!(
            "variants: “{}” names no spell list. Type each as in Primal: It glows green, and put quotes round one that holds a comma.",
            name::clipped(odd, 40)
        );
    }
    Ok(())
}

/// The enchantment as the crafter's spell list shapes it.
fn as_cast(scene: &Scene) -> Entry {
    let mut laid = scene.terms.subject.clone();
    let mut variants = Enchantment::of(&scene.terms.subject)
        .variants()
        .iter()
        .filter_map(|each| each.split_once(':'));
    if let Some((_, effect)) =
        variants.find(|(list, _)| Stats::of(scene).spell_list().includes(list))
    {
        laid.fields.set(Enchantment::EFFECT, effect.trim());
    }
    laid
}

fn activates(scene: &Scene) -> bool {
    Enchantment::of(&scene.terms.subject).activates()
}

/// Laying magic again on the pieces is how a Shattered item's magic is made safe.
fn needs_binding(item: &Item) -> bool {
    item.ruined && !Made::of(item).magic_bound()
}

fn target(scene: &Scene, item: &Item, material: Option<&str>) -> i64 {
    let own = material.and_then(|name| Material::of(dormant::named(item, name)?).dormant_ttv());
    own.unwrap_or_else(|| Enchantment::of(&scene.terms.subject).difficulty())
}

fn test_in_words(scene: &Scene, item: &Item, material: Option<&str>) -> String {
    let (bonus, ttv) = (Modifier::total(&modifiers(scene, item)), target(scene, item, material));
    let purpose = material.map(|name| format!(" for {name}")).unwrap_or_default();
    format!("One Enchanting Test{purpose}: {} {bonus:+} against TTV {ttv}.", die(item))
}

/// The crafter picks the material, unless only one could be dormant.
fn plan_activation(scene: &Scene, item: &Item, plan: &mut Plan<Casting>) -> Result<(), Refusal> {
    let candidates = dormant::candidates(item, needs_binding(item));
    let picked = match (Options::of(scene).activate(), candidates.as_slice()) {
        (_, []) => refuse!("Nothing in {} is dormant. Choose another enchantment.", item.face.name),
        ("", [only]) => Some(*only),
        ("", _) => None,
        (typed, all) => Some(*name::find(typed, "material left to activate", all, |name| name)?),
    };
    let shown = candidates.iter().filter(|name| picked.is_none_or(|picked| picked == **name));
    plan.lines.extend(shown.map(|name| test_in_words(scene, item, Some(name))));
    plan.state.material = picked.map(str::to_owned);
    if picked.is_none() {
        plan.lacks.push(Lack::Other("A material to activate: pick one below.".to_owned()));
    }
    if candidates.len() > 1 {
        let names = candidates.iter().map(|&name| (name, name));
        let choice = Choice::new("activate", "Activate which material?", names);
        plan.choices.push(Choice { chosen: plan.state.material.clone(), ..choice });
    }
    Ok(())
}

fn die(item: &Item) -> Die {
    Die::d20_with(properties::is_masterwork(item), false)
}

fn modifiers(scene: &Scene, item: &Item) -> Vec<Modifier> {
    let stats = Stats::of(scene);
    let mut skills = Enchantment::of(&scene.terms.subject).skills().iter();
    let skill = skills.find(|skill| stats.training().includes(skill));
    let quality = Quality::lowest(&item.materials).max(Quality::Standard);
    let mut modifiers = vec![Modifier::new("Casting", stats.casting().unwrap_or_default())];
    modifiers.extend(skill.map(|skill| Modifier::new(format!("SB ({skill})"), stats.sb())));
    modifiers.push(quality.modifier(House::of(scene)));
    modifiers
}

/// What stops the crafter, apart from materials that repel magic.
fn lacks(scene: &Scene) -> Vec<Lack> {
    let (crafter, subject) = (&scene.crafter, &scene.terms.subject);
    let name = &subject.name;
    let (enchantment, lists) = (Enchantment::of(subject), Stats::of(crafter).spell_list());
    let mut lacks = Vec::new();
    if Stats::of(crafter).casting().is_none() {
        lacks.push(
            "Magic: only a caster can enchant. A caster sets casting with /character edit.".into(),
        );
    }
    if enchantment.rare() && !crafter.taught.contains(&subject.id) {
        lacks.push(format!("Knowledge: {name} is rare. Find a teacher, or study it with /learn."));
    }
    if !lists.is_empty() && lists.iter().all(|list| enchantment.barred_lists().includes(list)) {
        let lists = name::some_of(lists, "or");
        lacks.push(format!("Spell list: {lists} magic cannot lay {name}. Ask another caster."));
    }
    let coins = crafter.coin_lack("a success uses up", subject.price());
    let rest = scene.item.as_ref().and_then(|item| LONG_REST.lack(scene, item));
    let slot = scene.item.as_ref().and_then(|item| gemstones::lack(subject, item));
    lacks.into_iter().map(Lack::Other).chain(coins).chain(rest).chain(slot).collect()
}

/// Refuses what the item cannot take, whatever it is made of.
fn check_item(subject: &Entry, item: &Item) -> Result<(), Refusal> {
    let enchantment = Enchantment::of(subject);
    let (name, fits) = (&item.face.name, enchantment.fits());
    let is_experiment = item.owner.is_none() && item.face.recipe.id == Id::NONE;
    if !fits.is_empty() && is_experiment {
        refuse!(
            "{} fits only some kinds of item, and an experiment's kind is hidden. Finish {name} first.",
            subject.name
        );
    }
    if !fits.is_empty() && !fits.includes(item.category()) {
        let kinds = name::some_of(fits, "or");
        refuse!(
            "{} fits only these kinds of item: {kinds}. Choose another for {name}.",
            subject.name
        );
    }
    if item.has_enchantment(subject) && !needs_binding(item) && !enchantment.activates() {
        refuse!("{name} already has {}. Choose another enchantment.", subject.name);
    }
    Ok(())
}

fn lay(scene: &Scene, item: &Item, material: Option<&str>, step: &mut Step<Casting>) {
    let (mut laid, mut item) = (as_cast(scene), item.clone());
    if let Some(material) = material {
        // The same words whether or not it was dormant, which may be a secret.
        step.say(format!("Whatever lay dormant in the {material} is now active."));
        step.facts.push(Fact::for_gm(match dormant::named(&item, material) {
            Some(_) => format!("Activated: {material}."),
            None => format!("{material} was not dormant."),
        }));
        dormant::work_on(&mut item, material);
        // The item says of each material whether it is active.
        laid.fields.remove(Enchantment::EFFECT);
    } else {
        let line = format!(
            "{} takes hold in {}. {}",
            laid.name,
            item.face.name,
            Enchantment::of(&laid).effect()
        );
        step.say(line.trim_end());
    }
    if item.ruined {
        item.face.fields.set(Made::MAGIC_BOUND, true);
        step.say("Its magic will survive the rebuilding.");
    }
    step.effects.push(Effect::Spend(Good::Coins(laid.price())));
    if !item.has_enchantment(&laid) {
        item.enchantments.push(laid);
    }
    step.effects.push(Effect::Rework(item.into()));
    step.ending = Some(Ending::success("Enchanted"));
}

fn attempt(
    scene: &Scene,
    casting: &Casting,
    dice: &mut dyn Dice,
) -> Result<Step<Casting>, Refusal> {
    let item = item_of(scene)?;
    check_item(&scene.terms.subject, item)?;
    let material = casting.material(scene, item);
    let roll = dice.roll(die(item))?;
    let (mut check, outcome) = trait_test::judge(
        "Enchanting Test",
        roll,
        modifiers(scene, item),
        target(scene, item, material),
    );
    let mut step = Step::to(Casting::SETTLED);
    let repelling = materials::repelling_magic(&item.materials);
    if let Some(material) = repelling {
        "Magic finds no hold".clone_into(&mut check.verdict);
        check.arithmetic = Audience::Gm;
        step.facts.push(Fact::for_gm(format!("{} cannot hold magic.", material.name)));
    }
    step.checks.push(check);
    if outcome.succeeded() && repelling.is_none() {
        lay(scene, item, material, &mut step);
    } else {
        step.say("Only the time is lost. No more magic on this item until after a Long Rest, on the next game day.");
        step.effects.push(LONG_REST.impose(scene, item));
        bench::hand_back(scene, &mut step, if repelling.is_some() { "No hold" } else { "Failed" });
    }
    Ok(step)
}

impl Procedure for Enchant {
    type State = Casting;

    fn needs(&self, terms: &Terms) -> Needs {
        Needs::of_recipe(terms, Extras::Refused)
    }

    fn invents(&self, _: &Fields, item: Option<&Item>) -> bool {
        item.is_some_and(first_spell::is_awaited)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Casting>, Refusal> {
        let (item, mut plan) = (item_of(scene)?, Plan::new(Casting::default()));
        if scene.terms.is_invention() {
            plan = first_spell::plan(scene, item, plan.state)?;
        } else {
            check_item(&scene.terms.subject, item)?;
            (plan.lacks, plan.at_once) = (lacks(scene), true);
            if activates(scene) {
                plan_activation(scene, item, &mut plan)?;
            } else {
                plan.lines.push(test_in_words(scene, item, None));
            }
            plan.risk = Some("No second try until after a Long Rest".to_owned());
        }
        plan.lacks.extend(materials::repelling_magic(&item.materials).map(|material| {
            Lack::Other(format!(
                "Materials: magic finds no hold in {}. Use an item with nothing antimagic or below Standard.",
                material.name
            ))
        }));
        Ok(plan)
    }

    fn actions(&self, scene: &Scene, state: &Casting) -> Vec<Action> {
        if !scene.terms.is_invention() {
            let time = Cost::Downtime(House::of(scene).enchanting_time());
            let test = Action::new("enchant", "Enchanting Test", Role::Default);
            return vec![test.costing(time).lacking(lacks(scene))];
        }
        match &scene.item {
            Some(item) if !state.settled => first_spell::rulings(scene, item),
            _ => vec![Action::new("finish", "Finish", Role::Default)],
        }
    }

    fn step(
        &self,
        scene: &Scene,
        casting: &Casting,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Casting>, Refusal> {
        match action {
            "enchant" => attempt(scene, casting, dice),
            "keep" => first_spell::keep(scene, item_of(scene)?, input),
            _ => Ok(first_spell::pass_over()),
        }
    }

    fn status(&self, scene: &Scene, casting: &Casting) -> Status {
        let item = scene.item.iter().filter(|_| !scene.terms.is_invention());
        let next =
            item.map(|item| Fact::open(test_in_words(scene, item, casting.material(scene, item))));
        Status { facts: next.collect(), ..Status::default() }
    }

    fn conceal(&self, casting: &Casting) -> Casting {
        showing!(casting => Casting { settled, material })
    }

    /// A first spell rests on a GM alone, so it has no odds. An activation has them once its
    /// material is picked.
    fn strategies(&self, scene: &Scene, casting: &Casting) -> Vec<Strategy<Casting>> {
        let is_unpicked = activates(scene) && casting.material.is_none();
        Vec::from_iter(
            (!scene.terms.is_invention() && !is_unpicked)
                .then(|| Strategy::plain("Working on", "")),
        )
    }

    fn abandon(&self, scene: &Scene, _: &Casting, _: bool) -> Step<Casting> {
        let mut step = Step::to(Casting::SETTLED);
        step.say("The item stays as it is, and any materials come back.");
        bench::hand_back(scene, &mut step, "Abandoned");
        step
    }
}
