//! The catalogue, as far as the viewer knows it.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::catalogue::{Entry, EntryKind, FORMER_NAMES, Id, Secret};
use crate::fields::{Field, FieldKind, Fields, labelled};
use crate::item::Item;
use crate::money::Coins;
use crate::rules::{Lack, Task};
use crate::store::Listing;
use crate::world::planner::{Draft, Planner};
use crate::world::shop::{self, OnSale};
use crate::world::viewer::Viewer;
use crate::world::{Error, Result, belongings, lore};
use crate::{link, name, refuse};

/// Whether a character could start a recipe now.
pub enum Readiness {
    Ready,
    /// All that it lacks is for sale, and the purse covers that.
    AfterBuying,
    Lacking(Vec<Lack>),
    /// The rules cannot plan it until the crafter has said more.
    Unplanned,
}

pub struct SeenRecipe {
    pub id: Id,
    pub name: String,
    pub category: String,
    pub readiness: Readiness,
    /// What starting it would take from the purse, with any purchases.
    pub cost: Coins,
}

/// What a search has found, not yet read.
pub struct Matches {
    ids: Vec<Id>,
    /// How many of them are recipes.
    pub recipes: usize,
}

impl Matches {
    pub fn count(&self) -> usize {
        self.ids.len()
    }
}

impl Viewer<'_> {
    /// The entries that the viewer can look up: what they hold, and what is listed or taught.
    pub fn entries_in_reach(&self) -> Result<Vec<(Id, String)>> {
        self.some_in_reach("", i64::MAX)
    }

    /// What they hold, and of each kind that is listed or taught, the `most` that best fit `part`.
    pub fn some_in_reach(&self, part: &str, most: i64) -> Result<Vec<(Id, String)>> {
        let mut entries = BTreeSet::new();
        if let Some(character) = self.sight.character {
            entries.extend(
                belongings::stock(self.world, character)?
                    .into_iter()
                    .map(|held| (held.entry.id, held.entry.name)),
            );
            let in_projects = self
                .world
                .store
                .open_projects_of(character)?
                .into_iter()
                .flat_map(|project| project.terms.materials);
            let in_items =
                self.world.store.items_of(character)?.into_iter().flat_map(|item| item.materials);
            for id in in_projects.chain(in_items).map(|used| used.id).collect::<BTreeSet<_>>() {
                entries.extend(
                    self.world.store.find::<Listing>(id)?.map(|listing| (id, listing.name)),
                );
            }
        }
        for kind in EntryKind::ALL {
            entries.extend(self.world.store.names(kind, self.sight.visible(), part, most)?);
        }
        Ok(entries.into_iter().collect())
    }

    /// The recipes, and then the enchantments, with `search` in their name or category.
    pub fn matching(&self, search: Option<&str>) -> Result<Matches> {
        let (visible, part) = (self.sight.visible(), search.unwrap_or_default());
        let mut ids = self.world.store.catalogue_ids(EntryKind::Recipe, visible, part)?;
        let recipes = ids.len();
        ids.extend(self.world.store.catalogue_ids(EntryKind::Enchantment, visible, part)?);
        Ok(Matches { ids, recipes })
    }

    /// The entries at some places among the matches, neither kind of which has secret fields.
    pub fn matched(&self, matches: &Matches, places: Range<usize>) -> Result<Vec<Entry>> {
        let ids = matches.ids.iter().take(places.end).skip(places.start);
        ids.map(|id| Ok(self.world.store.entry(*id)?)).collect()
    }

    /// How near a character is to starting each recipe.
    pub fn recipes_of(&self, character: Id, recipes: Vec<Entry>) -> Result<Vec<SeenRecipe>> {
        self.assessed(character, recipes, |planner, it| planner.draft_recipe(self.world, it))
    }

    /// [`Self::recipes_of`], for laying enchantments on an item that the character holds.
    pub fn enchantments_on(
        &self,
        character: Id,
        item: Id,
        known: Vec<Entry>,
    ) -> Result<Vec<SeenRecipe>> {
        let Some(item) =
            self.world.store.find::<Item>(item)?.filter(|it| it.owner == Some(character))
        else {
            refuse!("You no longer have that item. /inventory shows what you have.");
        };
        self.assessed(character, known, |planner, it| {
            planner.draft_plain(self.world, Task::Enchant, it, Some(item.clone()))
        })
    }

    fn assessed(
        &self,
        character: Id,
        recipes: Vec<Entry>,
        draft: impl Fn(&Planner, Entry) -> Result<Draft>,
    ) -> Result<Vec<SeenRecipe>> {
        self.require_privy_to(character)?;
        let planner = Planner::of(self.world, &self.world.store.get(character)?)?;
        let shop = shop::everything(self.world)?;
        let assess = |recipe: Entry| {
            let (id, name, category) =
                (recipe.id, recipe.name.clone(), recipe.category().to_owned());
            let (readiness, cost) = match draft(&planner, recipe) {
                Ok(Draft { plan, .. }) => {
                    let lacks = [plan.lacks, plan.later].concat();
                    let bought: Vec<_> =
                        lacks.iter().filter_map(|it| shop::remedy(&shop, it)).collect();
                    let cost = bought
                        .iter()
                        .fold(plan.coins, |sum, (it, count)| sum.plus(it.price.times(*count)));
                    let readiness = match lacks.len() {
                        0 => Readiness::Ready,
                        all if all == bought.len() && cost <= planner.crafter.coins => {
                            Readiness::AfterBuying
                        }
                        _ => Readiness::Lacking(lacks),
                    };
                    (readiness, cost)
                }
                Err(Error::Refused(_)) => (Readiness::Unplanned, Coins::NONE),
                Err(fault) => return Err(fault),
            };
            Ok(SeenRecipe { id, name, category, readiness, cost })
        };
        recipes.into_iter().map(assess).collect()
    }

    /// The recipes or enchantments that the viewer can look up. Neither kind has secret fields.
    pub fn designs(&self, task: Task) -> Result<Vec<Entry>> {
        let kind = if task == Task::Enchant { EntryKind::Enchantment } else { EntryKind::Recipe };
        Ok(self.world.store.catalogue(kind, self.sight.visible())?)
    }

    /// Whether the rules take a name that is not in the catalogue.
    pub fn can_invent(&self, task: Task) -> bool {
        let options = Fields::default().or_defaults(&self.rulebook.option);
        self.rules.procedure(task).is_some_and(|it| it.invents(&options, None))
    }

    pub fn can_teach(&self, entry: Id) -> Result<bool> {
        Ok(lore::teachable(self.world, &self.sight)?.iter().any(|it| it.id == entry))
    }

    /// Of one of [`Self::entries_in_reach`].
    pub fn image(&self, entry: Id) -> Result<Option<String>> {
        Ok(link::picture(self.world.store.entry(entry)?.fields.text("image")).ok().flatten())
    }

    /// What the shop has.
    pub fn for_sale(&self) -> Result<Vec<OnSale>> {
        shop::everything(self.world)
    }

    /// The kind of one of [`Self::entries_in_reach`], and what the viewer knows of it.
    pub fn entry(&self, id: Id) -> Result<(EntryKind, Vec<String>)> {
        let entry = self.world.store.entry(id)?;
        Ok((entry.kind, self.entry_lines(&entry)))
    }

    fn entry_lines(&self, entry: &Entry) -> Vec<String> {
        let sight = &self.sight;
        let has_secret = !entry.fields.text("secret").is_empty();
        let learnt: Vec<_> = sight
            .kinds_learnt(Secret::of(entry.id, &entry.fields, &self.rulebook.material))
            .collect();
        let knows_all = sight.gm || !has_secret || learnt.contains(&None);
        // Lists, and effects for other kinds of item, would tell of kinds that were never tried.
        let is_learnt = |field: &Field| {
            learnt.iter().flatten().any(|category| match field.kind {
                FieldKind::List => false,
                FieldKind::Text => ["secret", "effect", &format!("{category} effect")]
                    .iter()
                    .any(|key| name::same(key, &field.key)),
                _ => true,
            })
        };
        let is_shown = |field: &Field| match field.kind {
            _ if field.secret && !knows_all && !is_learnt(field) => false,
            _ if field.gm_only || field.key == FORMER_NAMES || field.key == "image" => sight.gm,
            FieldKind::Flag => entry.fields.flag(&field.key) && (sight.gm || field.key != "listed"),
            _ => true,
        };
        let mark = |(field, line): (&Field, String)| {
            if sight.gm && has_secret && field.secret { format!("{line} (hidden)") } else { line }
        };
        let mut lines: Vec<_> = labelled(self.rulebook.fields_of(entry.kind), &entry.fields)
            .filter(|(field, _)| is_shown(field))
            .map(mark)
            .collect();
        match (knows_all, learnt.is_empty()) {
            (true, _) => {}
            (false, true) => lines.push("It has a secret that you have not learnt.".to_owned()),
            (false, false) => lines.push(format!(
                "Learnt only for {}.",
                name::some_of(learnt.into_iter().flatten(), "and")
            )),
        }
        if lines.is_empty() {
            lines.push("There is nothing more to tell.".to_owned());
        }
        lines
    }
}
