//! Shares materials out between a recipe's slots.

use std::collections::HashMap;

use super::supplies::Supplies;
use crate::catalogue::Id;
use crate::refusal::Refusal;
use crate::rules::{Extras, Lack, Needs};
use crate::{name, refuse};

/// So many of one of the supplies, in a slot or as an extra.
pub struct Use {
    pub material: usize,
    pub count: i64,
    pub slot: Option<usize>,
    pub substitute: bool,
}

/// How many of each material may still be placed.
type Spare = HashMap<usize, i64>;

pub struct Filling<'a> {
    supplies: &'a Supplies,
    pub needs: &'a Needs,
    /// The materials that fit each slot, the first choice first.
    pub candidates: Vec<&'a [usize]>,
    /// How many each slot still takes.
    open: Vec<i64>,
    pub uses: Vec<Use>,
}

impl<'a> Filling<'a> {
    pub fn new(supplies: &'a Supplies, needs: &'a Needs) -> Self {
        let candidates = needs.slots.iter().map(|(_, what)| supplies.slots.fitting(what)).collect();
        let open = needs.slots.iter().map(|(count, _)| *count).collect();
        Self { supplies, needs, candidates, open, uses: Vec::new() }
    }

    pub fn used(&self, material: usize) -> i64 {
        self.uses.iter().filter(|used| used.material == material).map(|used| used.count).sum()
    }

    fn spare(&self, material: usize) -> i64 {
        self.supplies.materials[material].1 - self.used(material)
    }

    fn fits(&self, material: usize, slot: usize) -> bool {
        self.candidates[slot].binary_search(&material).is_ok()
    }

    fn is_for_sale(&self, material: usize) -> bool {
        self.supplies.materials[material].0.is_for_sale()
    }

    /// Those that are hardest to fill come first, so that what is left open can be bought.
    fn open_slots(&self) -> Vec<usize> {
        let mut slots: Vec<_> = (0..self.open.len()).filter(|slot| self.open[*slot] > 0).collect();
        slots.sort_by_cached_key(|slot| {
            let candidates = &self.candidates[*slot];
            (candidates.iter().any(|material| self.is_for_sale(*material)), candidates.len())
        });
        slots
    }

    /// A negative count takes some back out.
    fn put(&mut self, material: usize, count: i64, slot: usize) {
        self.open[slot] -= count;
        let substitute = !self.fits(material, slot);
        match self.uses.iter_mut().find(|it| (it.material, it.slot) == (material, Some(slot))) {
            Some(used) => used.count += count,
            None => self.uses.push(Use { material, count, slot: Some(slot), substitute }),
        }
        self.uses.retain(|used| used.count > 0);
    }

    /// Places all of `spare` that there is room for. Where nothing spare fits a slot, it takes
    /// from another slot that can be filled again, so it finds a way whenever there is one.
    fn fill(&mut self, spare: &mut Spare) {
        for slot in self.open_slots() {
            while self.open[slot] > 0 && self.pass_along(slot, spare) {}
        }
    }

    fn pass_along(&mut self, needy: usize, spare: &mut Spare) -> bool {
        // Each slot reached, with the use that it can give up and the place of the slot that takes it.
        let mut reached = vec![(needy, None)];
        let mut next = 0;
        while let Some(&(taker, _)) = reached.get(next) {
            for used in
                self.uses.iter().filter(|it| !it.substitute && self.fits(it.material, taker))
            {
                if let Some(giver) =
                    used.slot.filter(|it| reached.iter().all(|(slot, _)| slot != it))
                {
                    reached.push((giver, Some((used.material, used.count, next))));
                }
            }
            next += 1;
        }
        let offers = reached.iter().enumerate().filter_map(|(at, (slot, _))| {
            let fitting = spare.iter().filter(|(it, left)| **left > 0 && self.fits(**it, *slot));
            Some((*fitting.min()?.0, at))
        });
        let Some((material, last)) = offers.min() else { return false };
        let mut count = spare[&material].min(self.open[needy]);
        let (mut moves, mut at) = (Vec::new(), last);
        while let (giver, Some((given, most, taker))) = reached[at] {
            moves.push((given, giver, reached[taker].0));
            (count, at) = (count.min(most), taker);
        }
        for (given, giver, taker) in moves {
            self.put(given, count, taker);
            self.put(given, -count, giver);
        }
        self.put(material, count, reached[last].0);
        spare.entry(material).and_modify(|left| *left -= count);
        true
    }

    /// Places up to `count` of one material, and returns how many found no place.
    fn place(&mut self, material: usize, count: i64) -> i64 {
        let mut spare = Spare::from([(material, count)]);
        self.fill(&mut spare);
        spare[&material]
    }

    /// One that is named without a count gets a place, and then as many more as there is room for.
    pub fn place_named(&mut self, named: &[(usize, Option<i64>)]) -> Result<(), Refusal> {
        let mut named = named.to_vec();
        named.sort_by_key(|(_, count)| count.is_none());
        let (mut left_over, mut uncounted) = (Vec::new(), Vec::new());
        for (material, count) in named {
            match self.place(material, count.unwrap_or(1)) {
                0 => uncounted.extend(count.is_none().then_some(material)),
                left => left_over.push((material, count.map(|_| left))),
            }
        }
        for material in &uncounted {
            self.place(*material, self.spare(*material));
        }
        uncounted.sort_by_key(|material| !self.is_for_sale(*material));
        for slot in self.open_slots() {
            if let Some(material) = uncounted.iter().find(|material| self.fits(**material, slot)) {
                self.put(*material, self.open[slot], slot);
            }
        }
        left_over.into_iter().try_for_each(|(material, count)| self.place_extra(material, count))
    }

    fn place_extra(&mut self, material: usize, mut count: Option<i64>) -> Result<(), Refusal> {
        if self.needs.extras == Extras::Refused {
            let slots = self.needs.slots.iter().map(|(count, what)| format!("{count} {what}"));
            let takes = if self.needs.slots.is_empty() {
                "no materials".to_owned()
            } else {
                name::some_of(slots, "and")
            };
            refuse!(
                "There is no place for that much {}: this takes {takes}.",
                self.supplies.materials[material].0.name
            );
        }
        let is_stocked = |slot: &usize| {
            let spare = self.candidates[*slot].iter().map(|other| self.spare(*other).max(0));
            spare.sum::<i64>() >= self.open[*slot]
        };
        let hardest =
            (0..self.open.len()).filter(|slot| self.open[*slot] > 0).min_by_key(is_stocked);
        if let Some(slot) = hardest.filter(|_| self.needs.extras == Extras::Substituted) {
            let taking = count.unwrap_or(self.spare(material).max(1)).min(self.open[slot]);
            self.put(material, taking, slot);
            count = Some(count.map_or(0, |count| count - taking));
        }
        if let count @ 1.. = count.unwrap_or(1) {
            self.uses.push(Use { material, count, slot: None, substitute: false });
        }
        Ok(())
    }

    /// Fills what is open from what is held. Says whether something else would have done as well.
    pub fn fill_from_stock(&mut self, passed_over: &[Id]) -> bool {
        let held = self.supplies.held.iter().copied().filter(|material| {
            (0..self.open.len()).any(|slot| self.fits(*material, slot))
                && !passed_over.contains(&self.supplies.id(*material))
        });
        let before: Spare = held.map(|material| (material, self.spare(material))).collect();
        let mut spare = before.clone();
        self.fill(&mut spare);
        let was_presumed = |used: &Use| {
            let is_rival = |(other, left): (&usize, &i64)| {
                *other != used.material
                    && *left > 0
                    && used.slot.is_some_and(|it| self.fits(*other, it))
            };
            spare.get(&used.material) < before.get(&used.material) && spare.iter().any(is_rival)
        };
        self.uses.iter().any(was_presumed)
    }

    /// Fills what is still open with what is for sale, and returns what is not.
    pub fn pencil_in_purchases(&mut self, passed_over: &[Id]) -> Vec<Lack> {
        let mut lacks = Vec::new();
        for slot in self.open_slots() {
            let on_sale = self.candidates[slot].iter().copied().find(|material| {
                self.is_for_sale(*material) && !passed_over.contains(&self.supplies.id(*material))
            });
            match on_sale {
                Some(material) => self.put(material, self.open[slot], slot),
                None => lacks.push(Lack::Goods(self.needs.slots[slot].1.clone(), self.open[slot])),
            }
        }
        lacks
    }
}
