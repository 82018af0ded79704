//! Tells a list of made things from a list of materials, by the words in it.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Kind, heading, spellings};

/// A shorter word ends too many others.
const SHORTEST_ENDING: usize = 4;

static KINDS: LazyLock<HashMap<String, Kind>> = LazyLock::new(|| {
    let words = |kind| spellings::things(kind).map(move |word| (word, kind));
    [Kind::Material, Kind::Recipe].into_iter().flat_map(words).collect()
});

/// By its last known word, so that `Iron Longsword` is made and `Swordfish Scale` is not. Whatever
/// follows `of`, a comma or a bracket counts only if nothing before it does.
pub fn kind_of(text: &str) -> Option<Kind> {
    let text = super::grid::label(text);
    let mut parts = text.split(" of ").flat_map(|part| part.split([',', '(']));
    parts.find_map(|part| heading::words(part).iter().rev().find_map(|word| of_word(word)))
}

fn of_word(word: &str) -> Option<Kind> {
    let mut forms = ["", "s", "es"].into_iter().filter_map(|plural| word.strip_suffix(plural));
    forms.find_map(|form| {
        let endings = form.char_indices().map(|(at, _)| &form[at..]);
        let mut endings = endings.filter(|it| *it == form || it.len() >= SHORTEST_ENDING);
        endings.find_map(|ending| KINDS.get(ending).copied())
    })
}

/// The kind that most of the known ones are, if that is `least` of them and a quarter of all.
pub fn usual_kind<'t>(texts: impl IntoIterator<Item = &'t str>, least: usize) -> Option<Kind> {
    let kinds: Vec<_> = texts.into_iter().map(kind_of).collect();
    let count = |kind| kinds.iter().filter(|it| **it == Some(kind)).count();
    let (raw, made) = (count(Kind::Material), count(Kind::Recipe));
    let is_clear = raw != made && raw.max(made) >= least.max(kinds.len().div_ceil(4));
    is_clear.then_some(if raw > made { Kind::Material } else { Kind::Recipe })
}
