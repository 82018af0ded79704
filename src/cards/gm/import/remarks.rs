//! Errors and warnings, with each repeated message said once.

use std::collections::HashMap;

use crate::name;
use crate::sheets::Remark;

/// With `is_brief`, remarks that differ only in what they quote count as repeats too, and only some
/// of their rows are named.
pub fn grouped(remarks: &[Remark], is_brief: bool) -> Vec<String> {
    let (mut groups, mut places) = (Vec::<Vec<&Remark>>::new(), HashMap::new());
    for remark in remarks {
        let text = if is_brief { pattern(&remark.text) } else { remark.text.clone() };
        let place = *places.entry((&remark.tab, &remark.column, text)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(remark);
    }
    let rows = |group: &[&Remark]| {
        let mut numbers: Vec<_> = group.iter().map(|remark| remark.row.to_string()).collect();
        numbers.dedup();
        match &numbers[..] {
            [only] => format!("row {only}"),
            [a, b, c, rest @ ..] if is_brief && rest.len() > 1 => {
                format!("rows {a}, {b}, {c} and {} more", name::grouped(rest.len() as i64))
            }
            _ => format!("rows {}", numbers.join(", ")),
        }
    };
    let line = |group: &Vec<&Remark>| match group.iter().all(|it| it.text == group[0].text) {
        true => group[0].about(&rows(group)),
        false => format!("{} Likewise in {}.", group[0], rows(&group[1..])),
    };
    groups.iter().map(line).collect()
}

/// A remark's own words, without its numbers and what it quotes.
fn pattern(text: &str) -> String {
    let own = text.split(['“', '”']).step_by(2).flat_map(str::chars);
    own.filter(|letter| !letter.is_ascii_digit()).collect()
}
