//! What goods fetch when they are sold. Buyers go by an item's face, as its seller knows it.

use std::collections::BTreeMap;

use super::planner::Planner;
use crate::catalogue::{Entry, Id, Ingredient};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::refuse;
use crate::store::{Character, Project};
use crate::world::{Result, Sight, World};

/// Coins with their fractions of a copper, so that a whole sale is rounded once.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Exact(u128);

impl Exact {
    const COPPER: u128 = 1_000_000_000_000;

    /// Its last place rounds up, so that the shares of a batch never add up to less than the whole.
    fn share(coins: Coins, parts: i64, of: i64) -> Self {
        let whole = coins.0.max(0) as u128 * Self::COPPER;
        Self(whole.saturating_mul(parts.max(0) as u128).div_ceil(of.max(1) as u128))
    }

    fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    fn rounded_down(self) -> Coins {
        i64::try_from(self.0 / Self::COPPER).map_or(Coins::COUNTLESS, Coins)
    }
}

/// The price, with anything that the seller should hear first.
pub fn appraise(
    world: &World<'_>,
    seller: &Character,
    goods: &[Good],
) -> Result<(Coins, Vec<String>)> {
    let (rate, sight) = (world.campaign.sell_percent, Sight::of(world, Some(seller.id))?);
    let mut costs = Costs { world, seller, planner: None, of_recipes: Vec::new() };
    let (mut at_rate, mut in_full, mut cautions) = (Coins::NONE, Coins::NONE, Vec::new());
    let offered: BTreeMap<_, _> =
        world.store.wares()?.into_iter().filter_map(|it| Some((it.entry, it.pays?))).collect();
    let mut at_cost: BTreeMap<(String, bool), (i64, Exact)> = BTreeMap::new();
    for good in goods {
        let mut is_doubted = false;
        let (name, worth, cost) = match good {
            Good::Material(id, count) => {
                let entry = world.store.entry(*id)?;
                let whole = world.rules.sells_in_full(&entry).then(|| entry.price());
                if let Some(each) = offered.get(id).copied().or(whole) {
                    in_full = in_full.plus(each.times(*count));
                    continue;
                }
                (entry.name.clone(), entry.price().times(*count), None)
            }
            Good::Item(id) => {
                let Some(item) = world.store.find::<Item>(*id)?.map(|item| sight.item(item)) else {
                    refuse!("One of those items is gone. Run /sell again.")
                };
                if item.ruined {
                    let is_final = world.rules.is_destroyed(&item);
                    let remedy = if is_final { "" } else { " /repair can mend it." };
                    cautions.push(format!(
                        "{} is {}, so it fetches nothing.{remedy}",
                        item.face.name, world.rulebook.ruined
                    ));
                    continue;
                }
                if item.is_unidentified() {
                    cautions.push(format!(
                        "{} is unidentified, so buyers pay only what the plainest item would fetch. Identify it from /inspect first.",
                        item.face.name
                    ));
                }
                is_doubted = costs.if_faked(&item).is_some();
                let is_capped = item.maker.is_some() && !world.campaign.craft_profit;
                let cost = is_capped.then(|| costs.of(&item)).transpose()?;
                let enchanting = Exact::share(world.rules.paid_to_enchant(&item), 1, 1);
                let cost = cost.map(|cost| cost.plus(enchanting));
                // The shop's own offer is for a plain one, and does not lift the cap on a made one.
                let is_plain =
                    item.enchantments.is_empty() && item.face.value == item.face.recipe.price();
                if let Some(pays) = offered.get(&item.face.recipe.id).filter(|_| is_plain) {
                    in_full =
                        in_full.plus(cost.map_or(*pays, |cost| cost.rounded_down().min(*pays)));
                    continue;
                }
                (item.face.name.clone(), world.rules.worth(&item.face, &world.house), cost)
            }
            _ => refuse!("Only materials and items can be sold."),
        };
        match cost.filter(|cost| Exact::share(worth, rate, 100) > *cost) {
            Some(cost) => {
                let (count, total) = at_cost.entry((name, is_doubted)).or_default();
                (*count, *total) = (*count + 1, total.plus(cost));
            }
            None if worth == Coins::NONE => {
                cautions.push(format!(
                    "{name} has no price, so it fetches nothing. A GM can give it one."
                ));
            }
            None => at_rate = at_rate.plus(worth),
        }
    }
    if at_rate > Coins::NONE && at_rate.refund(rate) == Coins::NONE {
        cautions.push(format!(
            "Buyers pay {rate}% of {at_rate}, which is less than a copper. Sell more at once."
        ));
    }
    let mut price = Exact::share(at_rate, rate, 100);
    for ((name, is_doubted), (count, cost)) in at_cost {
        price = price.plus(cost);
        let cost = cost.rounded_down();
        let (fetches, it_costs) = match count {
            1 => (format!("{name} fetches {cost}"), "it costs"),
            _ => (format!("{count} {name} fetch {cost}"), "they cost"),
        };
        cautions.push(match is_doubted {
            true => format!(
                "{fetches}. For anything that someone else made, buyers pay only what a fake would cost. Its maker may get more."
            ),
            false => format!(
                "{fetches}, what {it_costs} to make: this campaign allows no profit from crafting."
            ),
        });
    }
    cautions.sort();
    cautions.dedup();
    Ok((price.rounded_down().plus(in_full), cautions))
}

/// What went into an item, and into however many were made with it.
pub struct Making {
    pub coins: Coins,
    pub materials: Vec<Ingredient>,
    pub parts: i64,
}

/// As far as its holder can know it. `item` has passed through their [`Sight`].
pub fn making(world: &World<'_>, holder: &Character, item: &Item) -> Result<Making> {
    Costs { world, seller: holder, planner: None, of_recipes: Vec::new() }.making(item)
}

/// What the seller's items cost to make. Each recipe is planned once, however many are sold.
struct Costs<'a, 'world> {
    world: &'a World<'world>,
    seller: &'a Character,
    planner: Option<Planner>,
    of_recipes: Vec<(Entry, Coins)>,
}

impl Costs<'_, '_> {
    /// Its share of what its project took. `item` has passed through the seller's [`Sight`].
    fn of(&mut self, item: &Item) -> Result<Exact> {
        let Making { coins, materials, parts } = self.making(item)?;
        Ok(Exact::share(with_materials(coins, &materials), 1, parts))
    }

    /// The least that could have gone into an item whose making the seller cannot vouch for. Its real
    /// cost would betray a fake or a rank, and an honest one's cost would pay a forger's friend.
    fn if_faked(&self, item: &Item) -> Option<Making> {
        let is_known =
            item.maker == Some(self.seller.id) || (item.truth.is_some() && !item.is_unidentified());
        let coins = self.world.rules.cheapest_fake(&item.face.recipe, &self.world.house);
        let one_of = |listed: &Ingredient| Ingredient { quantity: 1, ..listed.clone() };
        let materials = item.materials.iter().map(one_of);
        coins.filter(|_| !is_known).map(|coins| Making {
            coins,
            materials: materials.collect(),
            parts: 1,
        })
    }

    fn making(&mut self, item: &Item) -> Result<Making> {
        if let Some(least) = self.if_faked(item) {
            return Ok(least);
        }
        let (is_known_fake, making) = (item.truth.is_some(), item.project.unwrap_or(Id::NONE));
        if let Some(Project { terms, .. }) = self.world.store.find(making)? {
            // A lone, honest item lists its materials in full, with any that a rebuild added.
            let lists_all = terms.quantity == 1 && !is_known_fake;
            let materials = if lists_all { &item.materials } else { &terms.materials };
            let (sight, mut coins) = (Sight::of(self.world, Some(self.seller.id))?, terms.coins);
            for used in &terms.items {
                let used = sight.item(self.world.store.get(*used)?);
                coins = coins.plus(self.world.rules.worth(&used.face, &self.world.house));
            }
            // An imported project may not say what was paid.
            if coins > Coins::NONE || !materials.is_empty() {
                let parts = terms.quantity.max(1) * most_made(&terms.subject);
                return Ok(Making { coins, materials: materials.clone(), parts });
            }
        }
        Ok(Making {
            coins: self.planned(&item.face.recipe)?,
            materials: item.materials.clone(),
            parts: 1,
        })
    }

    /// The coins that a plain one would take today.
    fn planned(&mut self, recipe: &Entry) -> Result<Coins> {
        if let Some((_, coins)) = self.of_recipes.iter().find(|(planned, _)| planned == recipe) {
            return Ok(*coins);
        }
        let planner = match &mut self.planner {
            Some(planner) => planner,
            none => none.insert(Planner::of(self.world, self.seller)?),
        };
        let draft = planner.draft_recipe(self.world, recipe.clone());
        let coins = draft.map_or(Coins::NONE, |it| it.plan.coins);
        self.of_recipes.push((recipe.clone(), coins));
        Ok(coins)
    }
}

pub fn with_materials(coins: Coins, materials: &[Ingredient]) -> Coins {
    let prices = materials.iter().map(|used| used.fields.coins("price").times(used.quantity));
    prices.fold(coins, Coins::plus)
}

/// The most things that one making gives, among which its cost is shared.
fn most_made(recipe: &Entry) -> i64 {
    recipe.makes().unwrap_or_default().iter().map(|(amount, _)| amount.most()).sum::<i64>().max(1)
}
