//! Keeping a cell's text from being taken for a formula, on the way out and back.

use crate::refusal::Refusal;
use crate::refuse;

/// Stands in for a formula whose result the workbook does not hold.
pub const UNCALCULATED: &str = "#UNCALCULATED!";

/// Text that a spreadsheet or [`read`] would take for something else. Any apostrophes are looked
/// past, so that text which has its own survives too.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@']) || is_dash(text) || is_error(text)
}

fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—")
}

fn is_error(text: &str) -> bool {
    let shouts = text.starts_with('#') && !text.contains(|c: char| c.is_lowercase() || c == ' ');
    text == "#N/A" || (shouts && text.len() > 4 && text.ends_with(['!', '?']))
}

/// For a text file, where only an apostrophe can mark a cell as text.
pub fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// For a workbook, whose cells are typed: only what [`read`] would otherwise change is marked.
pub fn guarded_in_workbook(text: &str) -> String {
    if read(text) == Ok(text) { text.to_owned() } else { guarded(text) }
}

/// What a cell says. A lone dash is how people write "nothing".
pub fn read(text: &str) -> Result<&str, Refusal> {
    if text == UNCALCULATED {
        refuse!("This formula has no saved result. Open the file in a spreadsheet and save it.");
    }
    if is_error(text) {
        refuse!("{text} is a spreadsheet error. Fix the formula, type a value or clear the cell.");
    }
    Ok(match text.strip_prefix('\'') {
        Some(rest) if needs_guard(rest) => rest,
        _ if is_dash(text) => "",
        _ => text,
    })
}
