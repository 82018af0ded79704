//! What taking an item apart returns.

use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::refuse;
use crate::store::Character;
use crate::time::Minutes;
use crate::world::appraisal::{self, Making};
use crate::world::{Result, Sight, World};

pub const TIME: Minutes = Minutes::hours(1);

/// It goes by what the holder knows, so that it shows no secret.
pub fn returns(world: &World<'_>, holder: &Character, item: Id) -> Result<Vec<Good>> {
    let percent = world.house.number("salvage");
    if percent == 0 {
        refuse!(
            "This campaign's house rules have salvage turned off. /sell or /drop the item instead."
        );
    }
    let item = Sight::of(world, Some(holder.id))?.item(world.store.get(item)?);
    let half_price = world.rules.worth(&item.face, &world.house).refund(50);
    let making = match item.maker {
        Some(_) => appraisal::making(world, holder, &item)?,
        None => Making { coins: half_price, materials: Vec::new(), parts: 1 },
    };
    Ok(share(making, half_price, percent))
}

fn share(
    Making { coins, mut materials, parts }: Making,
    most_coins: Coins,
    percent: i64,
) -> Vec<Good> {
    materials.sort_by_key(|it| it.fields.maybe_number("price").unwrap_or(i64::MAX));
    let (whole, shares) = (100 * parts, materials.iter().map(|it| (it.id, it.quantity * percent)));
    // The fractions add up to further whole ones, the cheapest first and one of each.
    let mut further = shares.clone().map(|(_, share)| share % whole).sum::<i64>() / whole;
    let mut goods = Vec::new();
    for (id, share) in shares {
        let extra = i64::from(further > 0 && share % whole > 0);
        further -= extra;
        goods.push(Good::Material(id, share / whole + extra));
    }
    goods.push(Good::Coins(Coins(coins.0 / parts).min(most_coins).refund(percent)));
    goods.retain(|good| good.count() > Some(0));
    goods
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::catalogue::{Entry, EntryKind, Ingredient};
    use crate::fields::Fields;

    fn material(id: i64, price: i64, count: i64) -> Ingredient {
        let entry =
            Entry::new(EntryKind::Material, "Any", Fields::default().with("price", Coins(price)));
        Ingredient { id: Id(id), ..entry.times(count) }
    }

    #[test]
    fn half_of_three_steel_and_a_leather_is_one_of_each() {
        let making = Making {
            coins: Coins(755),
            materials: vec![material(1, 1000, 3), material(2, 200, 1)],
            parts: 1,
        };
        let expected =
            [Good::Material(Id(2), 1), Good::Material(Id(1), 1), Good::Coins(Coins(377))];
        assert_eq!(share(making, Coins::gold(50), 50), expected);
    }

    #[test]
    fn coins_count_for_at_most_half_the_price() {
        let making = Making { coins: Coins::gold(15), materials: Vec::new(), parts: 1 };
        assert_eq!(share(making, Coins(750), 50), [Good::Coins(Coins(375))]);
    }

    #[test]
    fn a_whole_batch_never_returns_more_than_its_share_of_what_went_in() {
        let mut chance = StdRng::seed_from_u64(1);
        for _ in 0..2_000 {
            let [kinds, parts, percent, coins] =
                [5, 6, 100, 900].map(|most| chance.random_range(1..=most));
            let materials: Vec<_> = (0..kinds)
                .map(|id| material(id, chance.random_range(1..500), chance.random_range(1..9)))
                .collect();
            let (paid, prices) =
                (appraisal::with_materials(Coins(coins), &materials), materials.clone());
            let worth = |good: Good| match good {
                Good::Material(id, count) => prices[id.0 as usize].fields.number("price") * count,
                coins => coins.count().unwrap(),
            };
            let returned: i64 =
                share(Making { coins: Coins(coins), materials, parts }, Coins::COUNTLESS, percent)
                    .into_iter()
                    .map(worth)
                    .sum();
            assert!(
                returned * parts * 100 <= paid.0 * percent,
                "{returned} of {paid} at {percent}%"
            );
        }
    }
}
