//! Gemstone slots. A gemstone is an enchantment with a size, and fills one slot at least that large.

use super::fields::{Enchantment, Recipe};
use super::{magic, properties};
use crate::catalogue::Entry;
use crate::item::Item;
use crate::name;
use crate::rules::Lack;

fn size_of(enchantment: &Entry) -> Option<i64> {
    Enchantment::of(enchantment).gemstone()
}

struct Slots {
    count: i64,
    free: i64,
    size: i64,
}

impl Slots {
    fn of(item: &Item) -> Self {
        let recipe = Recipe::of(item);
        let has_extra = properties::is_masterwork(item) && magic::is_magic(item);
        let count = recipe.gemstone_slots() + i64::from(has_extra);
        let filled = item.enchantments.iter().filter_map(size_of).count() as i64;
        Self { count, free: (count - filled).max(0), size: recipe.grade() }
    }
}

pub fn phrase(item: &Item) -> Option<String> {
    let Slots { count, free, size } = Slots::of(item);
    (count > 0)
        .then(|| format!("{}, of size {size} ({free} free)", name::counted(count, "gemstone slot")))
}

pub fn lack(enchantment: &Entry, item: &Item) -> Option<Lack> {
    // One that is laid again, on Shattered pieces, has its slot already.
    let wanted = size_of(enchantment).filter(|_| !item.has_enchantment(enchantment))?;
    let (slots, name) = (Slots::of(item), &item.face.name);
    let why = match slots {
        Slots { count: 0, .. } => {
            format!("{name} has none. A Masterwork gains one once it is magic.")
        }
        Slots { free: 0, .. } => format!("{name} has none free. Choose another item."),
        Slots { size, .. } if size < wanted => format!(
            "{} needs size {wanted}, and {name} has size {size}. Choose an item of a higher Grade.",
            enchantment.name
        ),
        _ => return None,
    };
    Some(Lack::Other(format!("Gemstone slot: {why}")))
}
