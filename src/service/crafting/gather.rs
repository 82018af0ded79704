//! Fills a recipe's slots from the materials that a player names or holds.

use std::collections::HashMap;

use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::refusal::Refusal;
use crate::rules::{Extras, Lack, Needs};
use crate::service::desk::Desk;
use crate::service::property::belongings;
use crate::service::view::Outcome;
use crate::store::Visible;
use crate::{name, refuse, typed};

/// Every material that a character can see, with how many they could use.
pub struct Supplies {
    materials: Vec<(Entry, i64)>,
    /// By the key of a name or of a kind.
    fitting: HashMap<String, Vec<usize>>,
}

/// So many of one of the supplies, in a slot or as an extra.
#[derive(Clone)]
struct Use {
    material: usize,
    count: i64,
    slot: Option<usize>,
    substitute: bool,
}

/// Other materials that could fill a slot, each with the `materials` text that would choose it.
pub struct Swap {
    pub slot: String,
    pub options: Vec<(String, String)>,
    pub chosen: Option<usize>,
}

#[derive(Default)]
pub struct Gathered {
    pub materials: Vec<Ingredient>,
    pub lacks: Vec<Lack>,
    pub swaps: Vec<Swap>,
    pub open_choices: usize,
}

impl Supplies {
    pub fn of(desk: &Desk<'_>, character: Id) -> Outcome<Self> {
        let mut held: HashMap<Id, (Entry, i64)> = belongings::stock(desk, character)?
            .into_iter()
            .map(|held| (held.entry.id, (held.entry, held.quantity)))
            .collect();
        let listed = desk.books.catalogue(EntryKind::Material, Visible::To(Some(character)))?;
        let mut materials: Vec<_> =
            listed.into_iter().map(|entry| held.remove(&entry.id).unwrap_or((entry, 0))).collect();
        materials.extend(held.into_values());
        materials.sort_by_key(|(entry, _)| entry.id);
        let mut fitting: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, (entry, _)) in materials.iter().enumerate() {
            let mut keys = vec![name::key(&entry.name), name::key(entry.fields.text("kind"))];
            keys.dedup();
            keys.into_iter().for_each(|key| fitting.entry(key).or_default().push(at));
        }
        Ok(Self { materials, fitting })
    }

    pub fn for_sale(&self, material: &str) -> Option<&Entry> {
        let mut entries = self.fitting(material).iter().map(|at| &self.materials[*at].0);
        entries.find(|entry| entry.is_for_sale() && name::same(&entry.name, material))
    }

    fn fitting(&self, slot: &str) -> &[usize] {
        self.fitting.get(&name::key(slot)).map_or(&[], Vec::as_slice)
    }

    pub fn gather(&self, needs: &Needs, named: &str) -> Result<Gathered, Refusal> {
        let mut filling = Filling {
            supplies: self,
            needs,
            open: needs.slots.iter().map(|(count, _)| *count).collect(),
            uses: Vec::new(),
            undecided: Vec::new(),
        };
        filling.place_named(self.read(named)?)?;
        let mut lacks = filling.fill_from_stock();
        let mut materials: Vec<Ingredient> = Vec::new();
        for used in &filling.uses {
            let (entry, held) = &self.materials[used.material];
            if materials.iter().all(|listed| listed.id != entry.id) {
                let total = filling.used(used.material);
                lacks
                    .extend((total > *held).then(|| Lack::Goods(entry.name.clone(), total - held)));
                materials.push(Ingredient { substitute: used.substitute, ..entry.times(total) });
            }
        }
        Ok(Gathered {
            materials,
            lacks,
            swaps: filling.swaps(),
            open_choices: filling.undecided.len(),
        })
    }

    fn read(&self, named: &str) -> Result<Vec<(usize, Option<i64>)>, Refusal> {
        let names = || self.materials.iter().map(|(entry, _)| entry.name.as_str()).enumerate();
        let whole =
            |text: &str| names().find(|(_, name)| name::same(name, text)).map(|(at, _)| (at, None));
        if let Some(only) = (!named.is_empty()).then(|| whole(named)).flatten() {
            return Ok(vec![only]);
        }
        let read = |piece: &String| {
            if let Some(found) = whole(piece) {
                return Ok(found);
            }
            let typed::Counted { count, name } = typed::counted(piece)?;
            Ok((
                name::find(&name, "material that you hold or know of", names(), |(_, name)| name)?
                    .0,
                count,
            ))
        };
        typed::pieces(named)?.iter().map(read).collect()
    }
}

struct Filling<'a> {
    supplies: &'a Supplies,
    needs: &'a Needs,
    /// How many each slot still takes.
    open: Vec<i64>,
    uses: Vec<Use>,
    /// Slots filled only for show, until the player chooses.
    undecided: Vec<usize>,
}

impl Filling<'_> {
    fn used(&self, material: usize) -> i64 {
        self.uses.iter().filter(|used| used.material == material).map(|used| used.count).sum()
    }

    fn spare(&self, material: usize) -> i64 {
        self.supplies.materials[material].1 - self.used(material)
    }

    fn candidates(&self, slot: usize) -> &[usize] {
        self.supplies.fitting(&self.needs.slots[slot].1)
    }

    /// The slots that fewest materials fit come first, so that a named slot is not robbed by a kind.
    fn slots(&self) -> Vec<usize> {
        let mut slots: Vec<_> = (0..self.open.len()).filter(|slot| self.open[*slot] > 0).collect();
        slots.sort_by_key(|slot| self.candidates(*slot).len());
        slots
    }

    fn put(&mut self, material: usize, count: i64, slot: usize) {
        self.open[slot] -= count;
        let substitute = !self.candidates(slot).contains(&material);
        self.uses.push(Use { material, count, slot: Some(slot), substitute });
    }

    fn place_named(&mut self, mut named: Vec<(usize, Option<i64>)>) -> Result<(), Refusal> {
        named.sort_by_key(|(_, count)| count.is_none());
        let mut left_over = Vec::new();
        for (at, &(material, mut count)) in named.iter().enumerate() {
            let mut placed = false;
            for slot in self.slots() {
                // One named without a count takes the slot, less one for each other that wants it.
                let rivals = named[at + 1..]
                    .iter()
                    .filter(|(other, _)| self.candidates(slot).contains(other))
                    .count() as i64;
                let taking = match count {
                    Some(count) => count.min(self.open[slot]),
                    None if placed && rivals > 0 => 0,
                    None => (self.open[slot] - rivals).max(1),
                };
                if taking > 0 && self.candidates(slot).contains(&material) {
                    self.put(material, taking, slot);
                    (placed, count) = (true, count.map(|count| count - taking));
                }
            }
            if count.map_or(!placed, |count| count > 0) {
                left_over.push((material, count));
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
            self.candidates(*slot).iter().any(|other| self.spare(*other) >= self.open[*slot])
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

    /// With one way to fill a slot, takes it. With none, pencils in what is for sale.
    fn fill_from_stock(&mut self) -> Vec<Lack> {
        let mut lacks = Vec::new();
        for slot in self.slots() {
            let (wanted, what) = (self.open[slot], &self.needs.slots[slot].1);
            let entry = |material: &usize| &self.supplies.materials[*material].0;
            let held: Vec<_> = self
                .candidates(slot)
                .iter()
                .copied()
                .filter(|material| self.spare(*material) > 0)
                .collect();
            let enough: Vec<_> =
                held.iter().copied().filter(|material| self.spare(*material) >= wanted).collect();
            let in_all: i64 = held.iter().map(|material| self.spare(*material)).sum();
            if enough.len() > 1 || (enough.is_empty() && in_all > wanted) {
                let names = name::some_of(held.iter().map(|material| &entry(material).name), "or");
                let choice =
                    format!("A choice of {what}: {names}. Pick below, or name it in materials.");
                lacks.insert(self.undecided.len(), Lack::Other(choice));
                self.undecided.push(slot);
            }
            if enough.is_empty() && in_all >= wanted {
                for material in held {
                    let taking = self.spare(material).min(self.open[slot]);
                    if taking > 0 {
                        self.put(material, taking, slot);
                    }
                }
                continue;
            }
            let on_sale =
                || self.candidates(slot).iter().find(|material| entry(material).is_for_sale());
            match enough.first().or(held.first()).or_else(on_sale).copied() {
                Some(material) => self.put(material, wanted, slot),
                None => lacks.push(Lack::Goods(what.clone(), wanted)),
            }
        }
        lacks
    }

    fn swaps(&self) -> Vec<Swap> {
        let swap = |slot: usize| {
            let (count, what) = &self.needs.slots[slot];
            let mut options: Vec<_> = self
                .candidates(slot)
                .iter()
                .map(|at| (*at, &self.supplies.materials[*at]))
                .collect();
            options.retain(|(_, (entry, held))| *held > 0 || entry.is_for_sale());
            options.sort_by_key(|(_, (_, held))| *held == 0);
            let in_slot: Vec<_> = self
                .uses
                .iter()
                .filter(|used| used.slot == Some(slot))
                .map(|used| used.material)
                .collect();
            let chosen = options
                .iter()
                .position(|(at, _)| in_slot == [*at] && !self.undecided.contains(&slot));
            let listed =
                |count: i64, entry: &Entry| format!("{count} {}", typed::quoted(&entry.name));
            let kept = self.uses.iter().filter(|used| {
                used.slot.is_none_or(|other| other != slot && !self.undecided.contains(&other))
            });
            let kept: Vec<_> = kept
                .map(|used| listed(used.count, &self.supplies.materials[used.material].0))
                .collect();
            let option = |entry: &Entry| {
                (
                    entry.name.clone(),
                    [vec![listed(*count, entry)], kept.clone()].concat().join(", "),
                )
            };
            let options: Vec<_> = options.iter().map(|(_, (entry, _))| option(entry)).collect();
            (options.len() > 1).then(|| Swap { slot: what.clone(), options, chosen })
        };
        (0..self.open.len()).filter_map(swap).collect()
    }
}
