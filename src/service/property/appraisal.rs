//! What goods fetch when they are sold. Buyers go by an item's face.

use crate::catalogue::{Entry, Id, Ingredient};
use crate::item::Item;
use crate::money::Coins;
use crate::refuse;
use crate::service::Good;
use crate::service::crafting::draft::Bench;
use crate::service::desk::Desk;
use crate::service::view::Outcome;
use crate::store::{Character, Project};

/// The price, with anything that the seller should hear first.
pub fn appraise(
    desk: &Desk<'_>,
    seller: &Character,
    goods: &[Good],
) -> Outcome<(Coins, Vec<String>)> {
    let rate = desk.campaign.sell_percent;
    let mut costs = Costs { desk, seller, bench: None, of_recipes: Vec::new() };
    // The rate is taken of the whole, so that it is rounded once.
    let (mut at_rate, mut at_cost, mut cautions) = (Coins::NONE, Coins::NONE, Vec::new());
    for good in goods {
        let (name, worth, cost) = match good {
            Good::Material(id, count) => {
                let entry = desk.books.entry(*id)?;
                (entry.name.clone(), entry.price().times(*count), None)
            }
            Good::Item(id) => {
                let Some(item) = desk.books.find::<Item>(*id)? else {
                    refuse!("One of those items is gone. Run /sell again.")
                };
                if item.ruined {
                    cautions.push(format!(
                        "{} is {}, so it fetches nothing. /repair can mend it.",
                        item.face.name, desk.book.ruined
                    ));
                    continue;
                }
                let is_capped = item.maker.is_some() && !desk.campaign.craft_profit;
                let cost = is_capped.then(|| costs.of(&item)).transpose()?;
                (item.face.name.clone(), desk.rules.worth(&item.face, &desk.house), cost)
            }
            _ => refuse!("Only materials and items can be sold."),
        };
        match cost.filter(|cost| worth.cost(rate) > *cost) {
            Some(cost) => {
                at_cost = at_cost.plus(cost);
                cautions.push(format!("{name} fetches {cost}, what it costs to make: this campaign has craft_profit off."));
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
    cautions.sort();
    cautions.dedup();
    Ok((at_rate.refund(rate).plus(at_cost), cautions))
}

/// What the seller's items cost to make. Each recipe is planned once, however many are sold.
struct Costs<'a, 'desk> {
    desk: &'a Desk<'desk>,
    seller: &'a Character,
    bench: Option<Bench>,
    of_recipes: Vec<(Entry, Coins)>,
}

impl Costs<'_, '_> {
    /// A fake costs what it really took, but only to a seller who knows: the price must not betray it.
    fn of(&mut self, item: &Item) -> Outcome<Coins> {
        let desk = self.desk;
        let bench = match &mut self.bench {
            Some(bench) => bench,
            none => none.insert(Bench::of(desk, self.seller)?),
        };
        let is_known_fake = bench.sight.item(item.clone()).truth.is_some();
        let making = item.project.filter(|_| is_known_fake).unwrap_or(Id::NONE);
        if let Some(Project { terms, .. }) = desk.books.find(making)? {
            return Ok(with_materials(terms.coins, &terms.materials));
        }
        let recipe = &item.face.recipe;
        let coins = match self.of_recipes.iter().find(|(planned, _)| planned == recipe) {
            Some((_, coins)) => *coins,
            None => {
                let coins = bench
                    .draft_recipe(desk, recipe.clone())
                    .map_or(Coins::NONE, |it| it.plan.coins);
                self.of_recipes.push((recipe.clone(), coins));
                coins
            }
        };
        Ok(with_materials(coins, &item.materials))
    }
}

fn with_materials(coins: Coins, materials: &[Ingredient]) -> Coins {
    let prices = materials.iter().map(|used| used.fields.coins("price").times(used.quantity));
    prices.fold(coins, Coins::plus)
}
