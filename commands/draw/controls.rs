//! Buttons, selects and forms.

use forgehand::service::{Button, Input, Look, Select};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateInputText, CreateModal, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption, InputTextStyle,
};

use super::text::clip;

const ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const OPTIONS: usize = 25;
const BUTTON_LABEL: usize = 80;
const OPTION_LABEL: usize = 100;
const PROMPT: usize = 150;
const FORM_LABEL: usize = 45;
const HINT: usize = 100;
const ANSWER: usize = 4000;

/// Selects, then buttons. Buttons that do not fit become the options of a last select.
pub fn rows(selects: &[Select<String>], buttons: &[Button<String>]) -> Vec<CreateActionRow> {
    let selects = selects.iter().filter(|select| !select.options.is_empty());
    let selects = selects.take(ROWS - usize::from(!buttons.is_empty()));
    let mut rows: Vec<_> = selects.enumerate().map(|(row, select)| menu(row, select)).collect();

    let free = ROWS - rows.len();
    let fitting = match buttons.len() <= free * BUTTONS_IN_A_ROW {
        true => buttons.len(),
        false => (free - 1) * BUTTONS_IN_A_ROW,
    };
    let (shown, folded) = buttons.split_at(fitting);
    let shown: Vec<_> = shown.iter().enumerate().map(button).collect();
    rows.extend(shown.chunks(BUTTONS_IN_A_ROW).map(|row| CreateActionRow::Buttons(row.to_vec())));

    let folded = folded.iter().filter(|button| button.look != Look::Disabled);
    let options: Vec<_> =
        folded.map(|button| (button.label.clone(), button.target.clone())).collect();
    if !options.is_empty() {
        rows.push(menu(
            rows.len(),
            &Select { prompt: "More…".to_owned(), options, chosen: None, hints: Vec::new() },
        ));
    }
    rows
}

fn button((place, button): (usize, &Button<String>)) -> CreateButton {
    let live = || CreateButton::new(&button.target);
    let drawn = match button.look {
        Look::Main => live().style(ButtonStyle::Primary),
        Look::Plain => live().style(ButtonStyle::Secondary),
        Look::Danger => live().style(ButtonStyle::Danger),
        Look::Disabled => CreateButton::new(format!("disabled-{place}"))
            .style(ButtonStyle::Secondary)
            .disabled(true),
    };
    drawn.label(clip(&button.label, BUTTON_LABEL))
}

/// The chosen option's value is what gets pressed, so the select's own id need only be unique.
fn menu(row: usize, select: &Select<String>) -> CreateActionRow {
    let options =
        select.options.iter().take(OPTIONS).enumerate().map(|(place, (label, target))| {
            let option = CreateSelectMenuOption::new(clip(label, OPTION_LABEL), target)
                .default_selection(select.chosen == Some(place));
            let hint = select.hints.get(place).filter(|hint| !hint.trim().is_empty());
            hint.into_iter().fold(option, |option, hint| option.description(clip(hint, HINT)))
        });
    let kind = CreateSelectMenuKind::String { options: options.collect() };
    let menu = CreateSelectMenu::new(format!("select-{row}"), kind);
    CreateActionRow::SelectMenu(menu.placeholder(clip(&select.prompt, PROMPT)))
}

pub fn form(id: &str, title: &str, inputs: &[Input]) -> CreateModal {
    let rows = inputs.iter().take(ROWS).enumerate().map(|(place, input)| {
        let style = if input.long { InputTextStyle::Paragraph } else { InputTextStyle::Short };
        let mut drawn =
            CreateInputText::new(style, clip(&input.label, FORM_LABEL), place.to_string())
                .required(input.required);
        if !input.hint.is_empty() {
            drawn = drawn.placeholder(clip(&input.hint, HINT));
        }
        if !input.value.is_empty() {
            drawn = drawn.value(clip(&input.value, ANSWER));
        }
        CreateActionRow::InputText(drawn)
    });
    CreateModal::new(id, clip(title, FORM_LABEL)).components(rows.collect())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn every_button_can_be_reached_within_five_rows() {
        let select = Select {
            hints: Vec::new(),
            prompt: "Style".into(),
            options: vec![("A".into(), "a".into())],
            chosen: None,
        };
        for selects in 0..=6 {
            for count in 0..=25 {
                let targets: Vec<_> = (0..count).map(|number| format!("b{number}")).collect();
                let buttons: Vec<_> = (targets.iter().cloned())
                    .map(|target| Button { label: "x".repeat(200), look: Look::Plain, target })
                    .collect();
                let rows = rows(&vec![select.clone(); selects], &buttons);
                assert!(rows.len() <= 5);
                let sent = serde_json::to_value(rows).unwrap();
                let reached: Vec<_> = items(&sent)
                    .flat_map(|row| items(&row["components"]))
                    .flat_map(|control| {
                        items(&control["options"])
                            .map(|option| &option["value"])
                            .chain([&control["custom_id"]])
                    })
                    .filter_map(|id| id.as_str().filter(|id| id.starts_with('b')))
                    .collect();
                assert_eq!(reached, targets, "beside {selects} selects");
            }
        }
    }

    fn items(list: &Value) -> impl Iterator<Item = &Value> {
        list.as_array().into_iter().flatten()
    }
}
