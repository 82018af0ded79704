//! What construction needs in hand, and the lesser artifacts that can stand in for some of it.

use std::rc::Rc;

use super::document;
use super::exotics::Exotic;
use super::fields::{Material, Recipe};
use super::level::Level;
use super::project::{Project, Request};
use crate::catalogue::{Id, Ingredient};
use crate::fields::{Field, FieldKind, Fields};
use crate::good::Good;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::shared::{dearness, is_strange};
use crate::rules::{Action, Effect, Fact, Lack, Role, Scene, Step};
use crate::{name, refuse};

/// How the crafter stands for the next construction roll.
#[derive(Default)]
pub struct Supplies<'a> {
    /// Still in stock, for the first roll to take.
    pub to_take: Vec<(&'a Ingredient, i64)>,
    stand_ins: Vec<&'a Item>,
    pub goods_lacking: Vec<Lack>,
    pub exotics_lacking: Vec<&'a Exotic>,
    pub thaumaturgy: bool,
}

/// A material in the project or in stock, and how much of it no need has claimed.
struct Pile<'a> {
    material: &'a Ingredient,
    left: i64,
    in_stock: bool,
}

impl<'a> Supplies<'a> {
    pub fn of(scene: &'a Scene, project: &'a Project) -> Self {
        let pile = |in_stock| {
            move |material: &'a Ingredient| Pile { material, left: material.quantity, in_stock }
        };
        let held = scene.terms.materials.iter().map(pile(false));
        let mut piles: Vec<_> = held.chain(scene.crafter.stock.iter().map(pile(true))).collect();
        let thaumaturgy = scene.terms.materials.iter().any(|held| Material::of(held).thaumaturgy());
        let mut supplies = Self { thaumaturgy, ..Self::default() };
        for exotic in project.exotics.iter().filter(|exotic| is_needed(project, exotic)) {
            let is_missing = supplies.claim(&mut piles, &exotic.name, 1, !exotic.tool) > 0;
            // The real thing comes first, so finding it spares the stand-in.
            if let Some(item) = stand_in(scene, exotic).filter(|_| is_missing) {
                supplies.thaumaturgy |= document::is_thaumaturgic(item);
                supplies.stand_ins.extend((!exotic.tool).then_some(item));
            } else {
                supplies.thaumaturgy |= exotic.thaumaturgy;
                supplies.exotics_lacking.extend(is_missing.then_some(exotic));
            }
        }
        if !project.building {
            let magical = project.magical.iter().map(|name| (1, name));
            let mut mundane = Vec::from_iter(Recipe::of(&scene.terms.subject).materials());
            // A slot that takes any of a kind comes last, or it might rob one that names a material.
            mundane
                .sort_by_key(|(_, what)| piles.iter().any(|pile| is_of_kind(pile.material, what)));
            let mundane = mundane.into_iter().map(|(count, what)| (*count, what));
            for (count, what) in magical.chain(mundane) {
                let short = supplies.claim(&mut piles, what, count, true);
                if short > 0 {
                    supplies.goods_lacking.push(Lack::Goods(ordinary(scene, what), short));
                }
            }
        }
        supplies
    }

    /// Claims this many of a name or kind, and gives the shortfall. The project's own go first, and
    /// then the cheapest in stock.
    fn claim(&mut self, piles: &mut [Pile<'a>], what: &str, mut count: i64, used_up: bool) -> i64 {
        let serves = |pile: &&mut Pile| {
            pile.left > 0 && (is_of_kind(pile.material, what) || pile.material.is_called(what))
        };
        let order = |pile: &&mut Pile| (pile.in_stock, dearness(pile.material));
        while count > 0
            && let Some(pile) = piles.iter_mut().filter(serves).min_by_key(order)
        {
            let share = pile.left.min(count);
            pile.left -= share;
            count -= share;
            self.thaumaturgy |= Material::of(pile.material).thaumaturgy();
            self.to_take.extend((pile.in_stock && used_up).then_some((pile.material, share)));
        }
        count
    }

    /// A roll can feel a hidden property only once the project holds the material.
    pub fn must_be_laid_out(&self, project: &Project) -> bool {
        !project.laid_out && self.to_take.iter().any(|(each, _)| is_strange(each))
    }

    pub fn take_materials(&self) -> impl Iterator<Item = Effect> {
        self.to_take.iter().map(|(material, count)| Effect::Consume(material.name.clone(), *count))
    }

    pub fn take_stand_ins(&self) -> impl Iterator<Item = Effect> {
        self.stand_ins.iter().map(|item| Effect::Spend(Good::Item(item.id)))
    }

    pub fn to_seek(&self, project: &Project) -> impl Iterator<Item = Lack> {
        self.exotics_lacking.iter().map(move |Exotic { name, .. }| {
            Lack::Other(match project.level.below() {
                Some(level) => {
                    format!("{name} (exotic): find it in play, or offer a level {level} artifact.")
                }
                None => format!("{name} (exotic): find it in play."),
            })
        })
    }
}

fn is_of_kind(material: &Ingredient, kind: &str) -> bool {
    material.kind().eq_ignore_ascii_case(kind)
}

/// The cheapest material of a kind that is for sale, or else the name as it stands.
fn ordinary(scene: &Scene, what: &str) -> String {
    let known = scene.crafter.known_materials.iter();
    let on_sale = known.filter(|each| is_of_kind(each, what) && Material::of(each).for_sale());
    on_sale.min_by_key(|each| dearness(each)).map_or(what, |each| &each.name).to_owned()
}

/// The first construction roll uses up every exotic material but the tools.
fn is_needed(project: &Project, exotic: &Exotic) -> bool {
    exotic.tool || !project.building
}

fn stand_in<'a>(scene: &'a Scene, exotic: &Exotic) -> Option<&'a Item> {
    let allowed = exotic.stand_in?;
    scene.crafter.items.iter().find(|item| item.id == allowed && !item.ruined)
}

/// For the crafter who offers this item, and the GM who is asked about it.
pub fn magitech_warning(scene: &Scene, project: &Project, item: Id) -> Option<String> {
    let item = scene.crafter.items.iter().find(|each| each.id == item)?;
    (!project.magitech && document::is_thaumaturgic(item)).then(|| {
        format!(
            "It was made with Thaumaturgy, so building with it makes the artifact magitech, which takes Craft (Magitech) {}.",
            project.figures().minimum
        )
    })
}

fn spare_artifacts<'a>(scene: &'a Scene, project: &'a Project) -> impl Iterator<Item = &'a Item> {
    scene.crafter.items.iter().filter(|item| {
        let is_promised = project.exotics.iter().any(|exotic| exotic.stand_in == Some(item.id));
        let level = Level::of(&document::properties(item));
        !item.ruined && !is_promised && Some(level) == project.level.below()
    })
}

/// Open while an exotic material is missing and there is a lower level to build.
pub fn stand_in_offer(scene: &Scene, project: &Project, supplies: &Supplies) -> Option<Action> {
    let level = project.level.below().filter(|_| !supplies.exotics_lacking.is_empty())?;
    let lack = spare_artifacts(scene, project).next().is_none().then(|| {
        Lack::Other(format!("A level {level} artifact to stand in: make one with /craft."))
    });
    let form = vec![
        Field {
            required: true,
            ..Field::new("artifact", FieldKind::Text, "One of yours, one level lower.")
        },
        Field::new(
            "in place of",
            FieldKind::Text,
            "Which exotic material. Blank for the first missing.",
        ),
    ];
    let offer = Action::new("stand in", "Offer a stand-in artifact", Role::Choice);
    Some(offer.asking(form).lacking(lack.into_iter().collect()))
}

pub fn offer_stand_in(
    scene: &Scene,
    step: &mut Step<Project>,
    form: &Fields,
) -> Result<(), Refusal> {
    let project = &step.state;
    let mut spares: Vec<_> = spare_artifacts(scene, project).collect();
    spares.sort_by_key(|item| (&item.face.name, item.id));
    spares.dedup_by(|later, oldest| later.face.name == oldest.face.name);
    let what = "artifact of yours that is one level lower";
    let item = name::find(form.text("artifact"), what, spares, |item| &item.face.name)?;
    let missing = Supplies::of(scene, project).exotics_lacking;
    let replaced = match form.text("in place of") {
        "" => missing.first().copied(),
        typed => Some(name::find(typed, "missing exotic material", missing, |each| &each.name)?),
    };
    let Some(exotic) = project.exotics.iter().position(|each| Some(each) == replaced) else {
        refuse!("No exotic material is missing, so nothing needs a stand-in.");
    };
    let (item, name) = (item.id, item.face.name.clone());
    let warning = magitech_warning(scene, project, item);
    step.say(format!("{name} is offered as a stand-in, which needs a GM's yes."));
    step.facts.extend(warning.map(Fact::open));
    step.state.request = Some(Request::StandIn { exotic, item, name });
    Ok(())
}

/// The exotic materials for which an allowed stand-in could yet be used.
fn stood_in_for(project: &Project) -> impl Iterator<Item = &Exotic> {
    project.exotics.iter().filter(|exotic| exotic.stand_in.is_some() && is_needed(project, exotic))
}

pub fn stand_in_withdrawal(project: &Project) -> Option<Action> {
    let form = match stood_in_for(project).count() {
        0 => return None,
        1 => Vec::new(),
        _ => vec![Field::new(
            "in place of",
            FieldKind::Text,
            "Which exotic material. Blank for all.",
        )],
    };
    Some(Action::new("withdraw stand in", "Withdraw a stand-in", Role::Choice).asking(form))
}

pub fn withdraw_stand_in(step: &mut Step<Project>, form: &Fields) -> Result<(), Refusal> {
    let mut names: Vec<_> = stood_in_for(&step.state).map(|exotic| exotic.name.clone()).collect();
    let typed = form.text("in place of");
    if !typed.is_empty() {
        names = vec![name::find(typed, "exotic material with a stand-in", names, |name| name)?];
    }
    let exotics = Rc::make_mut(&mut step.state.exotics);
    for exotic in exotics.iter_mut().filter(|exotic| names.contains(&exotic.name)) {
        exotic.stand_in = None;
    }
    step.say(format!("{} withdrawn.", name::counted(names.len() as i64, "stand-in")));
    Ok(())
}
