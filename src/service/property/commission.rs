//! `/commission`: an order whose pay is held until a crafter delivers.

use crate::campaign::Snowflake;
use crate::cards::{self, Outcome};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::request::{NewOrder, Order, Ref, blank};
use crate::rules::Fact;
use crate::service::shared::range::Range;
use crate::service::shared::{AsGm, Transaction, acting, naming, notices, orders};
use crate::store::{
    Asset, Character, Commission, Deal, OfferStage, PostedOffer, Standing, Visible,
};
use crate::story::Cause;
use crate::world::holders::{self, Holder};
use crate::world::planner::Planner;
use crate::world::viewer::Viewer;
use crate::world::{belongings, goods};
use crate::{name, refuse};

pub fn post(tx: &mut Transaction<'_>, buyer: &Character, asked: &NewOrder) -> Outcome {
    let answer = |key| tx.blanks.get(key).filter(|text| !text.trim().is_empty());
    let (recipe, price) = (
        ordered(tx, buyer, &asked.item)?,
        Coins::read(answer(blank::PRICE).unwrap_or(&asked.price))?,
    );
    let crafter = answer(blank::NAME).or(asked.crafter.as_deref());
    let crafter = crafter
        .map(|typed| orders::able_to_receive(buyer, acting::anyone(tx, typed)?))
        .transpose()?;
    let materials = answer(blank::MATERIALS).or(asked.materials.as_deref());
    let materials =
        materials.map(|typed| supplies(tx, buyer, &recipe, typed)).transpose()?.unwrap_or_default();
    holders::transfer(
        tx,
        Holder::Character(buyer.id),
        Holder::Escrow,
        &[&materials[..], &[Good::Coins(price)]].concat(),
    )?;
    tx.mention(recipe.id);
    let deal = Deal::Commission(Commission {
        recipe: recipe.id,
        price,
        in_purse: tx.campaign.purse,
        materials,
    });
    let posted = orders::post(tx, buyer, crafter.as_ref().map(|it| it.id), deal)?;
    let told = crafter.and_then(|it| orders::to_be_told(tx, &it));
    finish(tx, format!("{} orders {}", buyer.name, recipe.name), &posted, told)
}

fn ordered(tx: &Transaction<'_>, buyer: &Character, item: &Ref) -> Outcome<Entry> {
    let visible = Visible::To(Some(buyer.id));
    let recipe = match item {
        Ref::Typed(typed) => naming::entry(tx, EntryKind::Recipe, visible, typed)?,
        Ref::Row(id) if tx.store.is_visible(*id, visible)? => tx.store.entry(*id)?,
        Ref::Row(_) => refuse!("That recipe is no longer in the catalogue."),
    };
    if recipe.fields.get("makes").is_some() {
        refuse!(
            "{} makes other things than one item, so it cannot be ordered. Offer a /trade for them.",
            recipe.name
        );
    }
    Ok(recipe)
}

fn supplies(
    tx: &Transaction<'_>,
    buyer: &Character,
    recipe: &Entry,
    typed: &str,
) -> Outcome<Vec<Good>> {
    let goods = Range::held_by(tx, buyer)?.read(tx, typed)?;
    if !goods.iter().all(|good| matches!(good, Good::Material(..))) {
        refuse!("Only materials can be supplied with an order. Put coins in the price.");
    }
    // An order whose supplies fit no plan could never be delivered.
    let (planner, plain) = (Planner::of(tx, buyer)?, Order::of_recipe(recipe.id));
    if planner.draft(tx, &plain).is_ok() {
        planner.draft(tx, &Order { materials: goods::as_materials(tx, &goods)?, ..plain })?;
    }
    Ok(goods)
}

fn finish(
    tx: &mut Transaction<'_>,
    title: String,
    posted: &PostedOffer,
    told: Option<Snowflake>,
) -> Outcome {
    tx.set_title(title);
    tx.entry.story.cause = Cause::Orders;
    [posted.sender].into_iter().chain(posted.receiver).for_each(|side| tx.involve(side));
    cards::offers::changed(&Viewer::everyone(tx)?, posted, told)
}

/// An open commission, with its buyer and the name of what they ordered.
fn open(tx: &Transaction<'_>, offer: Id) -> Outcome<(PostedOffer, Commission, Character, String)> {
    let posted = orders::still_open(tx, offer)?;
    let Deal::Commission(order) = posted.deal.clone() else {
        refuse!("That is a trade, and not an order.")
    };
    let (buyer, item) = (tx.store.get(posted.sender)?, tx.store.entry(order.recipe)?.name);
    Ok((posted, order, buyer, item))
}

pub fn accept(tx: &mut Transaction<'_>, crafter: &Character, offer: Id) -> Outcome {
    let (posted, order, buyer, item) = open(tx, offer)?;
    match posted.receiver.map(|it| tx.store.get::<Character>(it)).transpose()? {
        Some(other) if posted.stage == OfferStage::Accepted => {
            refuse!("{} has accepted that order already.", other.name)
        }
        Some(other) if other.id != crafter.id => refuse!("That order is for {}.", other.name),
        _ if crafter.id == buyer.id => {
            refuse!("That is {}'s own order. Withdraw takes it back.", buyer.name)
        }
        _ if !matches!(buyer.standing, Standing::Active | Standing::Paused) => {
            refuse!(
                "{} is {}, so that order can only be withdrawn.",
                buyer.name,
                buyer.standing.word()
            )
        }
        _ if !tx.store.is_visible(order.recipe, Visible::To(Some(crafter.id)))? => {
            refuse!(
                "{} does not know how to make {item}. /learn it first, or have it taught.",
                crafter.name
            )
        }
        _ => {
            holders::transfer(tx, Holder::Escrow, Holder::Character(crafter.id), &order.materials)?
        }
    }
    let posted = PostedOffer { receiver: Some(crafter.id), stage: OfferStage::Accepted, ..posted };
    tx.save(&posted)?;
    let told = orders::to_be_told(tx, &buyer);
    finish(tx, format!("{} accepts {}'s order for {item}", crafter.name, buyer.name), &posted, told)
}

/// It goes by each item's face, so a forged or cursed one delivers as what it seems to be. The crafter
/// is paid even if the buyer has died since.
pub fn deliver(
    tx: &mut Transaction<'_>,
    crafter: &Character,
    offer: Id,
    chosen: Option<Id>,
) -> Outcome {
    let (posted, order, buyer, item) = open(tx, offer)?;
    if (posted.stage, posted.receiver) != (OfferStage::Accepted, Some(crafter.id)) {
        refuse!("{} has not accepted that order. /offers shows where it stands.", crafter.name);
    }

    let mut stacks = Viewer::of(tx, Some(crafter.id))?.stacks(crafter.id)?;
    stacks.retain(|stack| {
        fulfils(&stack.sample, &item, &order) && chosen.is_none_or(|it| stack.ids.contains(&it))
    });
    let (made, sample) = match &stacks[..] {
        [] if order.materials.is_empty() => {
            refuse!("{} holds no undamaged {item} yet.", crafter.name)
        }
        [] => refuse!(
            "{} holds no undamaged {item} with the supplied materials in it yet.",
            crafter.name
        ),
        [only] => (belongings::free_items(tx, crafter.id, &only.ids, 1, None)?[0], &only.sample),
        several => return Ok(cards::offers::which_to_deliver(crafter.id, offer, several)),
    };
    let goods = [vec![Good::Item(made)], spare_supplies(tx, crafter, sample, &order)?].concat();
    holders::transfer(tx, Holder::Character(crafter.id), Holder::Character(buyer.id), &goods)?;
    tx.pay_out(order.in_purse, crafter.id, order.price)?;
    let words = format!(
        "{} delivers {} to {}, for {}.",
        crafter.name,
        goods::in_words(tx, &goods)?,
        buyer.name,
        order.price
    );
    tx.say(Fact::open(&words));
    notices::log(tx, words)?;
    let (posted, told) = (orders::close(tx, posted)?, orders::to_be_told(tx, &buyer));
    finish(tx, format!("{}'s order for {item} is delivered", buyer.name), &posted, told)
}

/// What did not go into the item goes back with it.
fn spare_supplies(
    tx: &Transaction<'_>,
    crafter: &Character,
    item: &Item,
    order: &Commission,
) -> Outcome<Vec<Good>> {
    let mut spare = Vec::new();
    for supplied in &order.materials {
        let Good::Material(id, count) = *supplied else { continue };
        let used = item.materials.iter().filter(|it| it.id == id).map(|it| it.quantity);
        let left @ 1.. = count - used.sum::<i64>() else { continue };
        spare.push(Good::Material(id, left));
        if tx.store.holding(crafter.id, &Asset::Material(id))? < left {
            refuse!(
                "The supplies that did not go into the item go back with it, and {} lacks {}.",
                crafter.name,
                goods::in_words(tx, &[Good::Material(id, left)])?
            );
        }
    }
    Ok(spare)
}

/// Where an enchantment has the recipe's name, as Weapon +1 does, an item that bears it will do.
fn fulfils(item: &Item, ordered: &str, order: &Commission) -> bool {
    let is_in_it = |good: &Good| {
        item.materials.iter().any(|used| matches!(good, Good::Material(id, _) if *id == used.id))
    };
    (item.face.recipe.id == order.recipe
        || item.enchantments.iter().any(|it| name::same(&it.name, ordered)))
        && !item.ruined
        && item.damage == 0
        && order.materials.iter().all(is_in_it)
}

pub fn withdraw(tx: &mut Transaction<'_>, offer: Id) -> Outcome {
    let (posted, _, buyer, item) = open(tx, offer)?;
    let crafter = posted.receiver.filter(|_| posted.stage == OfferStage::Accepted);
    let crafter = crafter.map(|it| tx.store.get::<Character>(it)).transpose()?;
    let sides: Vec<_> = [Some(&buyer), crafter.as_ref()].into_iter().flatten().collect();
    let (own, others): (Vec<&Character>, Vec<_>) =
        sides.into_iter().partition(|it| it.member == Some(tx.caller().member));
    let Some(side) = own.first() else {
        refuse!(
            "Only the buyer can withdraw an order, with its crafter once it is accepted. A GM can end it under /offers."
        );
    };
    tx.acted_by(side.id);
    match others[..] {
        [other] if posted.wants_out == Some(side.id) => {
            refuse!("You have asked already. It ends when {} presses Withdraw too.", other.name)
        }
        [other] if posted.wants_out.is_none() => {
            let (posted, told) =
                (PostedOffer { wants_out: Some(side.id), ..posted }, orders::to_be_told(tx, other));
            tx.save(&posted)?;
            finish(tx, format!("{} asks to end the order for {item}", side.name), &posted, told)
        }
        _ => end(tx, offer),
    }
}

pub fn end_as_gm(tx: &mut AsGm<'_, '_>, offer: Id, confirmed: bool) -> Outcome {
    if confirmed {
        end(tx, offer)
    } else {
        open(tx, offer).map(|_| cards::offers::ask_to_end(offer))
    }
}

/// Hands back the pay, and as much of the supplies as has not been used.
fn end(tx: &mut Transaction<'_>, offer: Id) -> Outcome {
    let (posted, Commission { price, in_purse, mut materials, .. }, buyer, item) = open(tx, offer)?;
    let mut used = Vec::new();
    match posted.receiver.filter(|_| posted.stage == OfferStage::Accepted) {
        Some(crafter) => {
            for supplied in std::mem::take(&mut materials) {
                let Some((asset, count)) = goods::as_holding(&supplied) else { continue };
                let held = count.min(tx.store.holding(crafter, &asset)?);
                used.extend((held < count).then(|| supplied.clone().counted(count - held)));
                let left = [supplied.counted(held)];
                holders::transfer(
                    tx,
                    Holder::Character(crafter),
                    Holder::Character(buyer.id),
                    &left,
                )?;
                materials.extend(left.into_iter().filter(|left| left.count() > Some(0)));
            }
        }
        None => holders::transfer(tx, Holder::Escrow, Holder::Character(buyer.id), &materials)?,
    }
    tx.pay_out(in_purse, buyer.id, price)?;
    let mut words = format!(
        "{} gets back {}.",
        buyer.name,
        goods::in_words(tx, &[materials, vec![Good::Coins(price)]].concat())?
    );
    if !used.is_empty() {
        words.push_str(&format!(
            " The crafter has used or parted with {}, which does not come back.",
            goods::in_words(tx, &used)?
        ));
    }
    tx.say(Fact::open(words));
    let (posted, told) = (orders::close(tx, posted)?, orders::to_be_told(tx, &buyer));
    finish(tx, format!("{}'s order for {item} is withdrawn", buyer.name), &posted, told)
}
