//! Rows such as `Light Armor,,,`, which say something of the rows below them.

use super::grid::Line;
use super::{Kind, Schema, column, content, things};
use crate::fields::Field;

/// A row with only a name could as well be an entry, so these must look like a habit.
pub fn are_likely(rows: &[&Line], width: usize) -> bool {
    let is_lone = |at: usize| rows.get(at).is_none_or(|line| line.cells.len() == 1);
    let lone: Vec<_> = (0..rows.len()).filter(|at| is_lone(*at)).collect();
    let heads = |least: usize| lone.iter().all(|at| (1..=least).all(|on| !is_lone(at + on)));
    let is_first = lone.first() == Some(&0) && !is_lone(1) && 2 * lone.len() <= rows.len() + 1;
    match width {
        ..=2 => is_first && lone.len() > 1 && heads(1) && 2 * lone.len() < rows.len(),
        _ => is_first || lone.len() > 1 && heads(2),
    }
}

/// The field that a section gives to its rows, unless a column gives it. `None` makes it a note.
pub fn field<'a>(
    kind: Kind,
    schema: &'a Schema,
    titles: &[&str],
    has: impl Fn(&str) -> bool,
) -> Option<&'a Field> {
    // An inventory may be parted by sort of thing, as well as by owner.
    let sorts = || titles.iter().filter_map(|title| things::kind_of(title));
    let key = match kind {
        _ if titles.iter().all(|title| content::is_rarity(title)) => column::RARITY,
        Kind::Material | Kind::Stock => "kind",
        Kind::Recipe | Kind::Enchantment => "category",
        Kind::Site => column::SITE,
        Kind::Holding if 3 * sorts().count() >= titles.len() => return None,
        Kind::Holding => column::OWNER,
        Kind::Project => column::CHARACTER,
        Kind::Character => return None,
    };
    let suits = |field: &&Field| titles.iter().all(|title| text_for(field, title).is_some());
    schema.field(kind, key).filter(|_| !has(key)).filter(suits)
}

/// Where a field has only a few choices, `Light Armor` is `armor`.
pub fn text_for<'a>(field: &'a Field, title: &'a str) -> Option<&'a str> {
    let words = [title].into_iter().chain(title.rsplit(' '));
    let mut options = words.flat_map(|word| [word, word.trim_end_matches('s')]);
    match options.find_map(|word| field.exact_option(word)) {
        Some(option) => Some(option),
        None => (field.open || field.options.is_empty()).then_some(title),
    }
}
