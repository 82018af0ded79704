//! Identifying an item or a forgery, and how an item reads to those who have and have not.
//!
//! Until a fake is seen through, examining it has the same dice, facts and effects as a true item.

use serde::{Deserialize, Serialize};

use super::fields::{Enchantment, House, Made, Recipe};
use super::rank::{self, Rank};
use super::{deception, skill};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::{Grasp, Item, Nature};
use crate::refusal::Refusal;
use crate::rules::shared::item_of;
use crate::rules::{
    Action, Audience, Check, Crafter, Effect, Ending, Fact, Lack, Modifier, Onlooker, Plan,
    Procedure, Role, Scene, Status, Step,
};
use crate::{name, refuse};

const BASE_DIFFICULTY: i64 = 5;
const CRITICAL_MARGIN: i64 = 10;
const DEFECTIVE: &str = "A forgery: if it has a function, it works once or twice at most";

fn examined(item: &Item) -> String {
    format!("examined:{}", item.id.0)
}

fn spent_try(crafter: &Crafter, item: &Item) -> Option<String> {
    (crafter.tally(&examined(item)) > 0).then(|| {
        format!(
            "{} has had their one try at this {}. Someone else could examine it.",
            crafter.name, item.face.name
        )
    })
}

/// Rank, value, purpose and use.
fn particulars(nature: &Nature, house: House<'_>) -> Vec<String> {
    let (recipe, rank) = (Recipe::of(&nature.recipe), Rank::of(&nature.recipe));
    let value = rank::worth(nature, house);
    let purpose =
        [recipe.purpose(), recipe.description()].into_iter().find(|text| !text.is_empty());
    let mut phrases = vec![format!("A {rank} item, worth {value}")];
    phrases.extend(purpose.map(|text| text.trim_end_matches('.').to_owned()));
    phrases
}

fn exposed(truth: &Nature) -> String {
    if deception::is_forgery(truth) {
        DEFECTIVE.to_owned()
    } else {
        format!("Disguised: really {}", truth.name)
    }
}

pub fn describe(item: &Item, onlooker: Onlooker<'_>, house: House<'_>) -> Vec<String> {
    let is_known = matches!(onlooker, Onlooker::Gm) || item.face.grasp == Grasp::Identified;
    let was_examined =
        matches!(onlooker, Onlooker::Character(crafter) if crafter.tally(&examined(item)) > 0);
    // A forgery stays defective once a GM has taken its false face away.
    let unmasked = Some(&item.face).filter(|face| deception::is_forgery(face));
    let mut phrases: Vec<_> = item.truth.iter().chain(unmasked).map(exposed).collect();
    let unseen = Made::of(item.truth.as_ref().unwrap_or(&item.face)).unseen_materials();
    let unseen = name::some_of(unseen, "and");
    phrases.extend((!unseen.is_empty()).then(|| format!("Hidden inside: {unseen}")));
    if is_known {
        phrases.extend(particulars(item.truth.as_ref().unwrap_or(&item.face), house));
    } else if was_examined {
        // This parts it from its lookalikes, so that the next of them can be examined.
        phrases.push("Examined, but not identified".to_owned());
    } else if item.is_unidentified() {
        phrases.push("Unidentified".to_owned());
    }
    // With no recipe to look up, its looks are all that there is to go on.
    let recipe = Recipe::of(item);
    let looks = Some(recipe.description().trim_end_matches('.'));
    let looks = looks.filter(|looks| !is_known && recipe.rare() && !looks.is_empty());
    phrases.extend(looks.map(str::to_owned));
    let flaws = item.truth.iter().chain([&item.face]).map(|nature| Made::of(nature).flaw());
    phrases.extend(flaws.filter(|flaw| !flaw.is_empty()).map(|flaw| format!("Marred: {flaw}")));
    phrases
}

/// The examiner's d10 against the maker's. Rolling ties again leaves every untied pair equally
/// likely, so one draw picks among those: the count of draws then says nothing about the item.
fn opposed_check(item: &Item, own: Modifier, dice: &mut dyn Dice) -> (Check, bool) {
    let forgery = item.truth.as_ref().filter(|truth| deception::is_forgery(truth));
    let maker = forgery.map_or(own.amount, |truth| Made::of(truth).maker_modifier());
    let faces = || Die::D10.faces();
    let pairs = faces().flat_map(|mine| faces().map(move |theirs| (mine, theirs)));
    let untied: Vec<_> =
        pairs.filter(|(mine, theirs)| mine + own.amount != theirs + maker).collect();
    let drawn = dice.roll_hidden(Die::Plain(untied.len() as u16)).value();
    let (mine, theirs) = untied[drawn as usize - 1];
    let mut check =
        Check::new("Forgery check", Die::D10.showing(vec![mine]), vec![own], theirs + maker);
    let is_caught = forgery.is_some() && check.margin() > 0;
    check.verdict = match forgery {
        None => "No forgery to find".to_owned(),
        Some(_) if is_caught => format!("Caught: the forger rolled {theirs}{maker:+}"),
        Some(_) => format!("Fooled: the forger rolled {theirs}{maker:+}"),
    };
    (Check { audience: Audience::Gm, arithmetic: Audience::Gm, ..check }, is_caught)
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Examination {}

pub struct Identify;

impl Procedure for Identify {
    type State = Examination;

    fn plan(&self, scene: &Scene) -> Result<Plan<Examination>, Refusal> {
        let (item, crafter) = (item_of(scene)?, &scene.crafter);
        if item.maker == Some(crafter.id) {
            refuse!("{} made this, and /inspect already tells them all about it.", crafter.name);
        }
        if let Some(why) = spent_try(crafter, item) {
            refuse!("{why}");
        }
        let risk = Some("Your one try at this item".to_owned());
        Ok(Plan { risk, at_once: true, secret: true, ..Plan::new(Examination {}) })
    }

    fn actions(&self, scene: &Scene, _: &Examination) -> Vec<Action> {
        let spent = scene.item.iter().filter_map(|item| spent_try(&scene.crafter, item));
        let identify = Action::new("identify", "Identify", Role::Default);
        vec![identify.lacking(spent.map(Lack::Other).collect())]
    }

    fn step(
        &self,
        scene: &Scene,
        _: &Examination,
        _: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Examination>, Refusal> {
        let item = item_of(scene)?;
        let recipe = &item.face.recipe;
        let skill = skill::modifier(&scene.crafter, recipe);
        let target = BASE_DIFFICULTY + Rank::of(recipe).twice() - Recipe::of(recipe).common();
        let mut check = Check::new("Identify", dice.roll(Die::D10)?, vec![skill.clone()], target);
        let (succeeded, is_critical) = (check.margin() >= 0, check.margin() >= CRITICAL_MARGIN);
        if is_critical {
            check.verdict = "Critical success".to_owned();
        }
        if !succeeded {
            // The target would give away the rank that they failed to learn.
            check.arithmetic = Audience::Gm;
        }
        let (opposed, is_caught) = opposed_check(item, skill, dice);
        let truth = item.truth.as_ref();
        let seen = truth
            .filter(|truth| if deception::is_forgery(truth) { is_caught } else { is_critical });

        let mut step = Step::to(Examination {});
        step.checks = vec![check, opposed];
        step.effects.push(Effect::Tally(examined(item), 1));
        let mut findings: Vec<_> = seen.into_iter().map(exposed).collect();
        if succeeded {
            step.effects.push(Effect::Tally(item.identified_tally(), 1));
            findings.extend(particulars(seen.unwrap_or(&item.face), House::of(scene)));
            findings.extend(item.enchantments.iter().map(|magic| {
                match Enchantment::of(magic).effect() {
                    "" => magic.name.clone(),
                    effect => format!("{}: {}", magic.name, effect.trim_end_matches('.')),
                }
            }));
        } else {
            findings.push("You learn nothing new of its purpose, rank or value".to_owned());
        }
        step.effects.extend(seen.map(|_| Effect::LearnTruth));
        step.facts.extend(findings.iter().map(|text| Fact::for_crafter(format!("{text}."))));
        step.ending = Some(match succeeded {
            true => Ending::success("Identified"),
            false => Ending::failure("Not identified"),
        });
        Ok(step)
    }

    fn status(&self, _: &Scene, _: &Examination) -> Status {
        Status::default()
    }

    fn conceal(&self, _: &Examination) -> Examination {
        Examination::default()
    }
}
