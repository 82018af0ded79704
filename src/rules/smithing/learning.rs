//! Spending Revelations on a design that is unknown until it is paid for.

use serde::{Deserialize, Serialize};

use super::fields::{Options, Recipe};
use super::smith::{self, REVELATION};
use crate::catalogue::{Entry, EntryKind};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::Item;
use crate::name::counted;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::{
    Action, Choice, Crafter, Effect, Ending, Fact, Lack, Plan, Procedure, Role, Scene, Status,
    Step, Strategy,
};

const CATEGORIES: [&str; 3] = ["weapon", "armor", "utility"];
/// With the first design's cost in Revelations.
const RARITIES: [(&str, i64); 3] = [("exotic", 1), ("magical", 2), ("divine", 3)];

pub struct Learning;

/// Learning is one step, so there is no progress to keep.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Inspiration {}

/// One category at one rarity.
struct Cell {
    category: &'static str,
    rarity: &'static str,
    base_cost: i64,
}

impl Cell {
    fn row(category: &'static str) -> [Self; 3] {
        RARITIES.map(|(rarity, base_cost)| Self { category, rarity, base_cost })
    }

    fn chosen(scene: &Scene) -> Option<Self> {
        let options = Options::of(scene);
        CATEGORIES
            .into_iter()
            .flat_map(Self::row)
            .find(|cell| cell.category == options.category() && cell.rarity == options.rarity())
    }

    fn name(&self) -> String {
        format!("{} {}", self.rarity, self.category)
    }

    fn bought_key(&self) -> String {
        format!("designs bought:{}", self.name())
    }

    fn cost(&self, smith: &Crafter) -> i64 {
        self.base_cost.saturating_mul(smith.tally(&self.bought_key()).saturating_add(1))
    }

    fn unknown_designs<'a>(&self, scene: &'a Scene) -> Vec<&'a Entry> {
        (scene.catalogue.iter())
            .filter(|entry| entry.kind == EntryKind::Recipe && !entry.removed)
            .filter(|recipe| recipe.category() == self.category)
            .filter(|recipe| Recipe::of(recipe).rarity() == self.rarity)
            .filter(|recipe| !smith::knows(&scene.crafter, recipe))
            .collect()
    }
}

fn lacks(scene: &Scene) -> Vec<Lack> {
    let Some(cell) = Cell::chosen(scene) else {
        let remedy = "A category and a rarity: choose both, as in /learn what:exotic weapon.";
        return vec![Lack::Other(remedy.to_owned())];
    };
    let smith = &scene.crafter;
    let (cost, held) = (cell.cost(smith), smith.tally(REVELATION));
    let mut lacks = Vec::new();
    if cell.unknown_designs(scene).is_empty() {
        lacks.push(Lack::Other(format!(
            "Designs: no {} design is left for {} to learn. Choose another category or rarity.",
            cell.name(),
            smith.name
        )));
    }
    if held < cost {
        lacks.push(Lack::Other(format!(
            "Revelations: this costs {cost}, and {} has {held}. High Work checks earn them, and other smiths can /give them.",
            smith.name
        )));
    }
    lacks
}

fn choice(key: &'static str, words: [&str; 3]) -> Choice {
    Choice::new(key, format!("Which {key}?"), words.map(|word| (word, format!("{word} design"))))
}

impl Procedure for Learning {
    type State = Inspiration;

    fn invents(&self, _: &Fields, _: Option<&Item>) -> bool {
        true
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Inspiration>, Refusal> {
        let smith = &scene.crafter;
        let warnings = vec![format!(
            "{} has {}. You choose a category and a rarity; chance chooses the design.",
            smith.name,
            counted(smith.tally(REVELATION), REVELATION)
        )];
        let lines = Vec::from(CATEGORIES.map(|category| {
            let costs =
                Cell::row(category).map(|cell| format!("{} {}", cell.rarity, cell.cost(smith)));
            format!("Cost for {category}: {}", costs.join(" · "))
        }));
        Ok(Plan {
            lines,
            warnings,
            lacks: lacks(scene),
            choices: vec![
                choice("category", CATEGORIES),
                choice("rarity", RARITIES.map(|(rarity, _)| rarity)),
            ],
            at_once: Cell::chosen(scene).is_some(),
            ..Plan::new(Inspiration {})
        })
    }

    fn actions(&self, scene: &Scene, _: &Inspiration) -> Vec<Action> {
        vec![Action::new("learn", "Spend the Revelations", Role::Default).lacking(lacks(scene))]
    }

    fn step(
        &self,
        scene: &Scene,
        _: &Inspiration,
        _: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Inspiration>, Refusal> {
        let Some(cell) = Cell::chosen(scene) else {
            refuse!("No category and rarity were chosen. Abandon this, and use /learn again.");
        };
        let (smith, designs) = (&scene.crafter, cell.unknown_designs(scene));
        let die = Die::Plain(designs.len().try_into().unwrap_or(u16::MAX));
        let Some(design) = designs.get(dice.roll_hidden(die).value() as usize - 1) else {
            refuse!("No {} design is left to learn. Choose another with /learn.", cell.name());
        };
        let cost = cell.cost(smith);
        let mut step = Step::to(Inspiration {});
        step.say(format!(
            "{} spends {} on a new {} design.",
            smith.name,
            counted(cost, REVELATION),
            cell.name()
        ));
        let learnt = format!("The design: {}. {}", design.name, Recipe::of(design).description());
        step.facts.push(Fact::for_crafter(learnt.trim_end()));
        step.effects = vec![
            Effect::Tally(REVELATION.to_owned(), -cost),
            Effect::Tally(cell.bought_key(), 1),
            Effect::Teach(design.id),
        ];
        step.ending = Some(Ending::success("Learnt"));
        Ok(step)
    }

    fn status(&self, scene: &Scene, _: &Inspiration) -> Status {
        let price = Cell::chosen(scene).map(|cell| {
            let cost = counted(cell.cost(&scene.crafter), REVELATION);
            Fact::open(format!("One {} design, for {cost}.", cell.name()))
        });
        Status { facts: price.into_iter().collect(), ..Status::default() }
    }

    fn conceal(&self, _: &Inspiration) -> Inspiration {
        Inspiration::default()
    }

    /// No check is made, so there are no odds.
    fn strategies(&self, _: &Scene, _: &Inspiration) -> Vec<Strategy<Inspiration>> {
        Vec::new()
    }

    fn abandon(&self, _: &Scene, _: &Inspiration, _: bool) -> Step<Inspiration> {
        let mut step = Step::to(Inspiration {});
        step.say("No Revelations are spent.");
        step.ending = Some(Ending::failure("Abandoned"));
        step
    }
}
