//! The materials that a character could put into a project, and the choices that a plan offers.

use std::collections::HashMap;

use super::filling::Filling;
use crate::catalogue::{Entry, EntryKind, Id, Ingredient, Slots};
use crate::fields::Fields;
use crate::name::{self, Dialogue, Names};
use crate::refusal::Refusal;
use crate::rules::{Lack, Needs};
use crate::store::Visible;
use crate::typed;
use crate::world::{World, belongings};

/// More than a menu shows, so that it can say that there are others.
const MOST_OPTIONS: usize = 30;

/// Every material that a character can see, the first choice first.
pub struct Supplies {
    /// Each with how many they could use.
    pub(super) materials: Vec<(Entry, i64)>,
    /// The places of those of which they have any.
    pub(super) held: Vec<usize>,
    pub(super) slots: Slots,
    names: Names,
}

/// The ways to fill a slot, each with a label and the `materials` text that would choose it.
pub struct Swap {
    pub slot: String,
    /// Each fills it with one material alone.
    pub options: Vec<(String, String)>,
    /// How it is filled now.
    pub current: Option<(String, String)>,
}

#[derive(Default)]
pub struct Gathered {
    pub materials: Vec<Ingredient>,
    pub lacks: Vec<Lack>,
    pub swaps: Vec<Swap>,
    /// Something unnamed was taken where something else in hand would do as well.
    pub has_presumed: bool,
}

/// Plain before secret, then cheap before dear. What has no price cannot be replaced, so it is dear.
fn preference(entry: &Entry) -> impl Ord + use<> {
    let has_secret = !entry.fields.text("secret").is_empty();
    (has_secret, entry.fields.maybe_number("price").unwrap_or(i64::MAX), entry.id)
}

impl Supplies {
    pub fn of(world: &World<'_>, character: Id) -> super::Result<Self> {
        let mut held: HashMap<Id, (Entry, i64)> = belongings::stock(world, character)?
            .into_iter()
            .map(|held| (held.entry.id, (held.entry, held.quantity)))
            .collect();
        let listed = world.store.catalogue(EntryKind::Material, Visible::To(Some(character)))?;
        let mut materials: Vec<_> =
            listed.into_iter().map(|entry| held.remove(&entry.id).unwrap_or((entry, 0))).collect();
        materials.extend(held.into_values());
        Ok(Self::from(materials))
    }

    pub fn holds_any(&self, slot: &str) -> bool {
        let fitting = self.slots.fitting(slot);
        self.held.iter().any(|at| fitting.binary_search(at).is_ok())
    }

    pub fn has(&self, material: &str) -> bool {
        self.names.has(material)
    }

    /// Writes a recipe's `2 Rubies` as `2 Ruby`, since the rules compare names to the letter.
    pub fn respell(&self, recipe: &mut Fields) {
        let slots = recipe.amounts("materials");
        let respelt = slots.iter().map(|(count, slot)| (*count, self.slots.spelling(slot).into()));
        let respelt: Vec<(i64, String)> = respelt.collect();
        if respelt != slots {
            recipe.set("materials", respelt);
        }
    }

    /// The materials in a typed list, each with its count if it has one.
    pub fn read(
        &self,
        dialogue: &Dialogue,
        text: &str,
    ) -> Result<Vec<(usize, Option<i64>)>, Refusal> {
        let pieces = match self.names.has_exactly(text) {
            true => vec![text.to_owned()],
            false => typed::pieces_around(text, |name| {
                self.names.has(typed::after_all(name).unwrap_or(name))
            })?,
        };
        let what = "material that you hold or know of";
        let find = |name: &str| dialogue.pick(name, what, &self.names, &Names::default());
        let read = |piece: &String| match typed::after_all(piece) {
            _ if typed::is_amount(piece) => Err(Refusal(format!(
                "“{piece}” is an amount of coins or time, and materials takes only names. The plan works out any cost."
            ))),
            _ if self.names.has(piece) => Ok((find(piece)?, None)),
            Some(name) => {
                let material = find(&typed::unquoted(name))?;
                Ok((material, Some(self.materials[material].1.max(1))))
            }
            None => {
                let typed::Counted { count, name } = typed::counted(piece)?;
                Ok((find(&name)?, count))
            }
        };
        pieces.iter().map(read).collect()
    }

    pub fn id(&self, material: usize) -> Id {
        self.materials[material].0.id
    }

    /// Fills the slots from what is `named`, then from the stock, leaving `passed_over` alone.
    pub fn gather(
        &self,
        needs: &Needs,
        named: &[(usize, Option<i64>)],
        passed_over: &[Id],
    ) -> Result<Gathered, Refusal> {
        let mut filling = Filling::new(self, needs);
        filling.place_named(named)?;
        let has_presumed = filling.fill_from_stock(passed_over);
        let mut lacks = filling.pencil_in_purchases(passed_over);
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
        let swaps = (0..needs.slots.len()).filter_map(|slot| self.swap(&filling, slot)).collect();
        Ok(Gathered { materials, lacks, swaps, has_presumed })
    }

    fn swap(&self, filling: &Filling<'_>, slot: usize) -> Option<Swap> {
        let (count, what) = &filling.needs.slots[slot];
        let fitting = filling.candidates[slot];
        let held = self.held.iter().filter(|at| fitting.binary_search(at).is_ok());
        let on_sale = fitting
            .iter()
            .filter(|at| matches!(&self.materials[**at], (it, 0) if it.is_for_sale()));
        let candidates: Vec<usize> = held.chain(on_sale).copied().take(MOST_OPTIONS).collect();
        if candidates.len() < 2 {
            return None;
        }
        let name = |material: usize| &self.materials[material].0.name;
        let listed = |count: i64, material| format!("{count} {}", typed::quoted(name(material)));
        let (in_slot, kept): (Vec<_>, Vec<_>) =
            filling.uses.iter().partition(|used| used.slot == Some(slot));
        let kept: Vec<_> = kept.iter().map(|used| listed(used.count, used.material)).collect();
        let option = |parts: &[(i64, usize)]| {
            let label = match parts {
                [(_, only)] => name(*only).clone(),
                _ => name::some_of(
                    parts.iter().map(|(count, at)| format!("{count} {}", name(*at))),
                    "and",
                ),
            };
            let text = parts.iter().map(|(count, at)| listed(*count, *at)).chain(kept.clone());
            (label, text.collect::<Vec<_>>().join(", "))
        };
        let now: Vec<_> = in_slot.iter().map(|used| (used.count, used.material)).collect();
        Some(Swap {
            slot: what.clone(),
            options: candidates.iter().map(|at| option(&[(*count, *at)])).collect(),
            current: (!now.is_empty()).then(|| option(&now)),
        })
    }
}

impl From<Vec<(Entry, i64)>> for Supplies {
    fn from(mut materials: Vec<(Entry, i64)>) -> Self {
        materials.sort_by_cached_key(|(entry, _)| preference(entry));
        let entries = || materials.iter().map(|(entry, _)| entry);
        let (slots, names) = (Slots::of(entries()), entries().map(|it| &it.name).collect());
        let held = (0..materials.len()).filter(|at| materials[*at].1 > 0).collect();
        Self { materials, held, slots, names }
    }
}

impl Swap {
    /// Whether the slot is filled now in a way that no option would fill it.
    pub fn is_mixed(&self) -> bool {
        let is_option = |label: &String| self.options.iter().any(|(each, _)| each == label);
        self.current.as_ref().is_some_and(|(label, _)| !is_option(label))
    }

    /// The options with the current one among them, and its place.
    pub fn menu(&self) -> (Vec<(String, String)>, Option<usize>) {
        let mixed = self.current.iter().filter(|_| self.is_mixed());
        let menu: Vec<_> = mixed.chain(&self.options).cloned().collect();
        let current = self.current.as_ref().map(|(label, _)| label);
        let chosen = menu.iter().position(|(label, _)| Some(label) == current);
        (menu, chosen)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Each is a name, a kind, a price and how many are held. A price of 0 stands for a secret.
    fn supplies(stock: &[(&str, &str, i64, i64)]) -> Supplies {
        let material = |(at, &(name, kind, price, held)): (usize, &(&str, &str, i64, i64))| {
            let fields = Fields::default().with("kind", kind).with("price", price);
            let fields = if price == 0 { fields.with("secret", "It hums.") } else { fields };
            (Entry { id: Id(at as i64 + 1), ..Entry::new(EntryKind::Material, name, fields) }, held)
        };
        stock.iter().enumerate().map(material).collect::<Vec<_>>().into()
    }

    fn gather(supplies: &Supplies, slots: &[(i64, &str)], named: &str) -> Gathered {
        let slots = slots.iter().map(|(count, what)| (*count, (*what).to_owned())).collect();
        let named = supplies.read(&Dialogue::default(), named).unwrap();
        supplies.gather(&Needs { slots, ..Needs::default() }, &named, &[]).unwrap()
    }

    fn taken(gathered: &Gathered) -> Vec<(i64, &str)> {
        let mut taken: Vec<_> =
            gathered.materials.iter().map(|it| (it.quantity, &*it.name)).collect();
        taken.sort_by_key(|(_, name)| *name);
        taken
    }

    const CLOAK: [(i64, &str); 2] = [(10, "pelt"), (1, "Wolf Hide")];

    #[test]
    fn a_slot_is_filled_from_several_stacks_whether_or_not_they_are_named() {
        let supplies = supplies(&[("Wolf Hide", "pelt", 1, 6), ("Bear Hide", "pelt", 2, 7)]);
        for named in ["", "Wolf Hide, Bear Hide", "all Wolf Hide", "5 Bear Hides"] {
            let gathered = gather(&supplies, &CLOAK, named);
            assert_eq!(taken(&gathered), [(5, "Bear Hide"), (6, "Wolf Hide")], "{named}");
            assert_eq!(gathered.lacks, [], "{named}");
        }
    }

    #[test]
    fn only_the_shortfall_is_missing() {
        let supplies = supplies(&[("Wolf Hide", "pelt", 1, 6), ("Bear Hide", "pelt", 2, 4)]);
        assert_eq!(gather(&supplies, &CLOAK, "").lacks, [Lack::Goods("pelt".into(), 1)]);
    }

    #[test]
    fn the_default_is_the_cheapest_plain_material_and_is_marked_in_the_menu() {
        let stock =
            [("Dragon Scale", "hide", 300, 9), ("Wyrm", "hide", 0, 9), ("Leather", "hide", 1, 2)];
        let gathered = gather(&supplies(&stock), &[(2, "hide")], "");
        assert_eq!(taken(&gathered), [(2, "Leather")]);
        let (menu, chosen) = gathered.swaps[0].menu();
        assert_eq!(menu[chosen.unwrap()].0, "Leather");
        let more = gather(&supplies(&stock), &[(12, "hide")], "");
        assert_eq!(taken(&more), [(9, "Dragon Scale"), (2, "Leather"), (1, "Wyrm")]);
    }

    /// By Hall's theorem, the least shortfall is that of the worst-supplied set of slots.
    #[test]
    fn a_way_is_found_whenever_one_exists() {
        const WORDS: [&str; 5] = ["Aa", "Bb", "Cc", "Dd", "Ee"];
        let mut chance = StdRng::seed_from_u64(1);
        for _ in 0..500 {
            let stock = WORDS.map(|name| {
                (
                    name,
                    WORDS[chance.random_range(0..5)],
                    chance.random_range(1..9),
                    chance.random_range(0..5),
                )
            });
            let slots: Vec<_> =
                WORDS[..4].iter().map(|what| (chance.random_range(1..4), *what)).collect();
            let shortfall = |set: usize| {
                let slots = || slots.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
                let fits = |it: &&(&str, &str, i64, i64)| {
                    slots().any(|(_, slot)| [it.0, it.1].contains(&slot.1))
                };
                slots().map(|(_, slot)| slot.0).sum::<i64>()
                    - stock.iter().filter(fits).map(|it| it.3).sum::<i64>()
            };
            let lacks = gather(&supplies(&stock), &slots, "").lacks;
            let missing =
                lacks.iter().map(|lack| if let Lack::Goods(_, count) = lack { *count } else { 0 });
            assert_eq!(Some(missing.sum()), (0..16).map(shortfall).max(), "{stock:?} {slots:?}");
        }
    }
}
