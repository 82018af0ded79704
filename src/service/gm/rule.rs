//! `/gm rule`: the crafting rule that a GM writes, by preset, by `key=value` or in its forms.

use crate::cards::{self, Outcome};
use crate::fields::{Edits, Field};
use crate::service::shared::{AsGm, house_rules};
use crate::{name, refuse};

/// `form` is the place of the form whose answers have come with the request.
pub fn rule(
    tx: &mut AsGm<'_, '_>,
    preset: Option<&str>,
    set: Option<&str>,
    form: Option<usize>,
) -> Outcome {
    let book = tx.rulebook;
    let Some(rule) = &book.own_rule else {
        let others = crate::rules::RULESETS
            .iter()
            .map(|rules| rules.book())
            .filter(|it| it.own_rule.is_some());
        refuse!(
            "The {} rules come from their book, and /gm house changes their numbers. For a rule of your own, start a campaign with rules:{}.",
            book.name,
            name::some_of(others.map(|it| &it.name), "or")
        );
    };
    let mut own = tx.campaign.house.clone();
    if let Some(typed) = preset {
        own =
            rule.with_preset(tx.dialogue.find(typed, "preset", &rule.presets, |it| &it.name)?, own);
    }
    own = tx.reader().edits(&rule.fields(book), set.unwrap_or_default())?.applied_to(own);
    if let (Some(form), Some(answers)) = (form.and_then(|at| rule.forms.get(at)), &tx.answers) {
        let read = |(field, answer): (Field, &String)| {
            Ok((field.key.clone(), tx.reader().answer(&field, answer)?))
        };
        let set = form.fields(book).into_iter().zip(answers).map(read).collect::<Outcome<_>>()?;
        own = Edits { set, added: Vec::new() }.applied_to(own);
    }
    house_rules::adopt(tx, own)?;
    cards::gm::rule::card(&tx.gm_viewer(), rule)
}
