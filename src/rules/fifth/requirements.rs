//! What the crafter and their assistants must have on every day of the work.

use super::fields::{Caster, Overrides, Surroundings};
use super::job::{self, Method};
use super::scroll;
use crate::name;
use crate::rules::srd::base::{Base, Source};
use crate::rules::srd::fields::Subject;
use crate::rules::srd::helpers::Crew;
use crate::rules::srd::{self, tools};
use crate::rules::typed::Includes;
use crate::rules::{Crafter, Lack, Scene};

pub const ARCANA: &str = "Arcana";

pub fn to_work(scene: &Scene) -> Vec<Lack> {
    let (crafter, method) = (&scene.crafter, job::method(scene));
    if job::is_2014(scene) && method != Method::Nonmagical {
        let why = "Edition: the 2014 rules make no magic items. A GM changes it with /gm house.";
        return vec![Lack::Other(why.to_owned())];
    }
    let mut lacks = Vec::from_iter(srd::unsettled(scene));
    if method == Method::Scribing {
        lacks.extend(scroll::lacks(scene));
    } else {
        let needs_arcana = method == Method::Magic;
        lacks
            .extend(tools::untrained(crafter, &[ARCANA]).filter(|_| needs_arcana).map(Lack::Other));
        lacks.extend(tool_lists(scene).iter().flat_map(|any_of| tools::lacks(crafter, any_of)));
        let spells = Subject::of(&scene.terms.subject).spells();
        lacks.extend(unprepared(crafter, spells.iter().map(String::as_str)));
    }
    lacks.extend(site(scene));
    lacks.extend(crew(scene).iter().flat_map(|crew| crew.to_work(scene)));
    lacks
}

/// A project gathers only its own recipe's needs, so a base with needs of its own is made apart.
pub fn base_apart(scene: &Scene) -> Option<Lack> {
    let base = Base::of(scene).filter(|base| base.source == Source::Crafted)?.recipe;
    let has_own_needs = scene.terms.model_has_other_ingredients
        || !base.fields.amounts("materials").is_empty()
        || !base.fields.list("keeps").is_empty()
        || !Overrides::of(base).site().is_empty();
    has_own_needs.then(|| {
        Lack::Other(format!(
            "Base: the recipe for {} has needs of its own. Craft it first and use /enchant, or buy the base.",
            base.name
        ))
    })
}

/// One tool of each list is needed. A crafted base adds a list if the item's tools cannot make it.
fn tool_lists(scene: &Scene) -> Vec<Vec<&str>> {
    let base = Base::of(scene);
    // Until the base is chosen, so is the tool.
    if base.is_none() && !Subject::of(&scene.terms.subject).base().is_empty() {
        return Vec::new();
    }
    let own = tools::for_project(scene);
    let crafted = base.filter(|base| base.source == Source::Crafted);
    let of_base = crafted.map(|base| tools::for_making(base.recipe, None));
    let of_base = of_base.filter(|of_base| !own.iter().all(|tool| of_base.contains(tool)));
    [own].into_iter().chain(of_base).collect()
}

pub fn unprepared<'a>(crafter: &Crafter, spells: impl Iterator<Item = &'a str>) -> Option<Lack> {
    let prepared = Caster::of(crafter).prepared();
    let missing: Vec<_> = spells.filter(|spell| !prepared.includes(spell)).collect();
    (!missing.is_empty()).then(|| {
        Lack::Other(format!(
            "Spells: {} must be prepared on each day. /character edit sets your prepared list.",
            name::some_of(&missing, "and")
        ))
    })
}

fn site(scene: &Scene) -> Option<Lack> {
    let site = Overrides::of(&scene.terms.subject).site();
    (!site.is_empty() && !Surroundings::of(scene).sites().includes(site))
        .then(|| Lack::Other(format!("Site: this needs a {site}, which a GM adds to your sites.")))
}

/// `None` where nobody can assist.
pub fn crew(scene: &Scene) -> Option<Crew<'_>> {
    let mut crew = Crew::new(scene, tool_lists(scene));
    match job::method(scene) {
        Method::Brewing | Method::Scribing => return None,
        Method::Magic => crew.proficiencies.push(vec![ARCANA]),
        Method::Nonmagical if job::is_2014(scene) => crew.limit = i64::MAX,
        Method::Nonmagical => {}
    }
    Some(crew)
}

/// The 2014 rules ask that everyone works in one place.
pub fn elsewhere(scene: &Scene, helper: &Crafter) -> Option<String> {
    let (here, there) =
        (Surroundings::of(scene).settlement(), Surroundings::of(helper).settlement());
    (job::is_2014(scene) && here != there).then(|| {
        format!("Place: the work is in the {here}, and {} is in the {there}.", helper.name)
    })
}
