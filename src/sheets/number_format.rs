//! The words that a workbook's number format shows beside a number, as `0" sp"` does.

use super::grid;

/// Each word once, so that a format with several units makes a cell that is refused.
pub fn words(format: &str) -> String {
    let (mut shown, mut marks) = (String::new(), format.chars());
    while let Some(mark) = marks.next() {
        match mark {
            '"' => shown.extend(marks.by_ref().take_while(|mark| *mark != '"')),
            '\\' => shown.extend(marks.next()),
            // A currency is like `[$sp-409]`. Other brackets hold colours and conditions.
            '[' => {
                let inside: String = marks.by_ref().take_while(|mark| *mark != ']').collect();
                shown.extend(inside.strip_prefix('$').and_then(|rest| rest.split('-').next()));
            }
            _ => shown.push(' '),
        }
    }
    let mut words: Vec<_> =
        shown.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    words.dedup();
    grid::label(&words.join(" "))
}
