//! How a table was read, in words.

use crate::name;
use crate::sheets::{ColumnReading, Correction, Reading, Use, column};

/// What a column becomes. `field` is what its field is called, if it has one.
pub fn fate(used: &Use, field: &str) -> String {
    match used {
        Use::Field { unit: Some(unit), .. } if unit == column::IN_BRACKETS => {
            format!("{field}, with counts in brackets")
        }
        Use::Field { unit: Some(unit), .. } if unit == column::OF_ITS_HEADING => {
            format!("so many of it in {field}")
        }
        Use::Field { unit: Some(unit), .. } if unit == column::DESCRIBED => {
            format!("{field} and then description")
        }
        Use::Field { unit: Some(unit), .. } if unit == column::AS_GOLD => format!("{field} in gp"),
        Use::Field { unit: Some(unit), .. } => format!("{field} in {unit}"),
        Use::Field { unit: None, .. } => field.to_owned(),
        Use::Count if !field.is_empty() => format!("the coin of the {field}"),
        Use::Count => "an ingredient's count".to_owned(),
        Use::GmNote => "a note for GMs".to_owned(),
        Use::PublicNote => "a public note".to_owned(),
        Use::LeftOut => "left out".to_owned(),
    }
}

/// What is least sure comes first, where no lack of room can cut it.
pub fn lines(reading: &Reading) -> Vec<String> {
    let Reading { tab, correction, columns, .. } = reading;
    let table = if tab.is_empty() { "The table".to_owned() } else { format!("Tab {tab}") };
    let Some(kind) = reading.kind else { return vec![format!("{table} is left out.")] };
    let manner = match () {
        _ if reading.is_guess => ", which is a guess",
        _ if *correction != Correction::default() => ", as you corrected it",
        _ => "",
    };
    let header = match reading.header_row {
        None => " It has no header, so its first row is data.".to_owned(),
        Some(1) => String::new(),
        Some(row) => format!(" Its header is in row {row}."),
    };
    let mut lines = vec![format!("{table} is read as {}{manner}.{header}", kind.plural())];
    let mut list = |label: &str, parts: Vec<String>| {
        lines.extend((!parts.is_empty()).then(|| format!("{label}: {}.", parts.join(", "))));
    };
    let those = |test: &dyn Fn(&ColumnReading) -> bool,
                 words: &dyn Fn(&ColumnReading) -> String| {
        columns.iter().filter(|column| test(column)).map(words).collect::<Vec<_>>()
    };
    let is_as_named = |it: &ColumnReading| {
        let names = [it.field.as_str(), it.used.key().unwrap_or_default()];
        // A bare `cost` or `time` can mean more than one thing.
        let names = &names[..if ["cost", "time"].contains(&names[1]) { 1 } else { 2 }];
        names.iter().any(|name| name::same(&fate(&it.used, name), &it.title))
    };
    let arrow = |it: &ColumnReading| match is_as_named(it) {
        true => it.title.clone(),
        false => format!("{} → {}", it.title, fate(&it.used, &it.field)),
    };
    let titled = |it: &ColumnReading| match &it.doubt {
        Some(doubt) => format!("{} ({doubt})", it.title),
        None => it.title.clone(),
    };
    let is_read = |it: &ColumnReading| matches!(it.used, Use::Field { .. } | Use::Count);
    list("Guessed", those(&|it| it.is_guess, &arrow));
    match columns.iter().all(is_as_named) {
        true => list("Columns", vec!["each as it is named".to_owned()]),
        false => list("Columns", those(&|it| is_read(it) && !it.is_guess, &arrow)),
    }
    let has_cells = |it: &ColumnReading| !it.example.is_empty();
    list("Kept as notes for GMs", those(&|it| it.used == Use::GmNote && has_cells(it), &titled));
    list("Kept as public notes", those(&|it| it.used == Use::PublicNote, &titled));
    list("Left out", those(&|it| it.used == Use::LeftOut, &titled));
    list(
        "For every new row",
        correction.values.iter().map(|(key, it)| format!("{key} {it}")).collect(),
    );
    if !reading.sections.is_empty() {
        let rows = name::some_of(reading.sections.iter().map(usize::to_string), "and");
        list("Rows that head a section", vec![rows]);
    }
    lines
}
