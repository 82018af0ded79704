//! Reads the text of one field into its value.

use super::{Field, FieldKind, Value, formulas};
use crate::catalogue::{GM_NOTES, PUBLIC_NOTES};
use crate::money::Coins;
use crate::name::{self, Dialogue, Names};
use crate::refusal::Refusal;
use crate::time::Minutes;
use crate::{limits, refuse, typed};

/// No ordinary character has a modifier this high, and most have a score that is.
pub const LEAST_SCORE: i64 = 8;

/// What reading a value may need to know. The default suits text that the bot wrote itself.
#[derive(Default, Clone, Copy)]
pub struct Reader<'a> {
    /// How long a day of work is.
    pub workday: Option<Minutes>,
    /// The known names that a list must not split at their commas.
    pub comma_names: Option<&'a Names>,
    /// The typist, if there is one to ask.
    pub dialogue: Option<&'a Dialogue>,
}

impl Reader<'_> {
    /// Blank text reads as no value.
    pub fn value(&self, field: &Field, text: &str) -> Result<Option<Value>, Refusal> {
        self.value_called(&field.key, field, text)
    }

    /// [`Self::value`], from a form's box or a menu, where the field goes by its label.
    pub fn answer(&self, field: &Field, text: &str) -> Result<Option<Value>, Refusal> {
        self.value_called(&field.label(), field, text)
    }

    fn value_called(
        &self,
        called: &str,
        field: &Field,
        text: &str,
    ) -> Result<Option<Value>, Refusal> {
        let text = text.trim();
        let is_words = matches!(field.kind, FieldKind::Text | FieldKind::Choice);
        if text.is_empty() || (!is_words && ["none", "-"].contains(&name::key(text).as_str())) {
            return Ok(None);
        }
        self.read(field, text).map(Some).map_err(|why| Refusal(format!("{called}: {why}")))
    }

    fn read(&self, field: &Field, text: &str) -> Result<Value, Refusal> {
        Ok(match field.kind {
            FieldKind::Number => self.number(field, text)?.into(),
            FieldKind::Coins => bounded(field, Coins::read(text)?.0)?,
            FieldKind::Time => bounded(field, Minutes::read(text, self.workday)?.0)?,
            FieldKind::Flag => read_flag(text)?.into(),
            FieldKind::Text if field.formula => {
                name::checked_text(&formulas::on_one_line(text))?.into()
            }
            FieldKind::Text if [GM_NOTES, PUBLIC_NOTES].contains(&&*field.key) => {
                name::checked_note(text)?.into()
            }
            FieldKind::Text => name::checked_text(text)?.into(),
            FieldKind::Recipe => name::checked(text)?.into(),
            FieldKind::Choice => self.option(field, text)?.into(),
            FieldKind::List => self.list(field, text)?.into(),
            FieldKind::Amounts => self.amounts(field, text)?.into(),
        })
    }

    fn number(&self, field: &Field, text: &str) -> Result<i64, Refusal> {
        let (least, most) = (field.min.unwrap_or(0), field.max.unwrap_or(100));
        let number = typed::whole_number(text, least, most)?;
        let Some(dialogue) = self.dialogue.filter(|_| looks_like_score(field, text)) else {
            return Ok(number);
        };
        let modifier = modifier_of(number);
        let question = format!(
            "Is {number} the ability score, or the modifier? These rules use the modifier, and a score of {number} gives {modifier:+}."
        );
        let options = [
            (format!("Score {number} ({modifier:+})"), modifier),
            (format!("Modifier {number:+}"), number),
        ];
        let options = options.map(|(label, meant)| (label, meant.to_string()));
        typed::whole_number(&dialogue.ask(&question, options.into())?, least, most)
    }

    fn option(&self, field: &Field, text: &str) -> Result<String, Refusal> {
        if let Some(option) = field.exact_option(text) {
            return Ok(option.clone());
        }
        if field.open || field.options.is_empty() {
            return name::checked(text);
        }
        let (nobody, what) = (Dialogue::default(), format!("choice of {}", field.key));
        self.dialogue.unwrap_or(&nobody).find(text, &what, &field.options, |it| it).cloned()
    }

    fn pieces(&self, text: &str) -> Result<Vec<String>, Refusal> {
        match self.comma_names.filter(|known| !known.is_empty()) {
            Some(known) => typed::pieces_around(text, |name| known.has(name)),
            None => typed::pieces(text),
        }
    }

    fn list(&self, field: &Field, text: &str) -> Result<Vec<String>, Refusal> {
        let mut names: Vec<String> = Vec::new();
        for piece in self.pieces(text)? {
            let piece = typed::unquoted(&piece);
            if field.options.is_empty() {
                names.push(name::checked_text(&piece)?);
            } else if let option = self.option(field, &piece)?
                && !names.contains(&option)
            {
                names.push(option);
            }
        }
        Ok(names)
    }

    /// A name listed twice is added up.
    fn amounts(&self, field: &Field, text: &str) -> Result<Vec<(i64, String)>, Refusal> {
        let mut amounts: Vec<(i64, String)> = Vec::new();
        let mut coins = Coins::NONE;
        for piece in self.pieces(text)? {
            if let Some(more) =
                Coins::in_list(&piece).filter(|_| field.takes_coins && typed::is_amount(&piece))
            {
                coins = coins.plus(more?);
                continue;
            }
            if typed::is_amount(&piece) {
                refuse!(
                    "“{piece}” is an amount of coins or time, which this list does not take. Take it out."
                );
            }
            let typed::Counted { count, name } = typed::counted(&piece)?;
            let count = count.unwrap_or(1);
            match amounts.iter_mut().find(|(_, listed)| name::same(listed, &name)) {
                Some((total, _)) if *total + count > limits::QUANTITY => {
                    refuse!("Use at most {} {name}.", limits::QUANTITY)
                }
                Some((total, _)) => *total += count,
                None => amounts.push((count, name::checked(&name)?)),
            }
        }
        if coins > Coins::NONE {
            amounts.insert(0, coins.as_amount()?);
        }
        Ok(amounts)
    }
}

/// A plus sign says that a modifier is meant, however high.
pub fn looks_like_score(field: &Field, text: &str) -> bool {
    field.ability && !text.starts_with('+') && typed::whole_number(text, LEAST_SCORE, 100).is_ok()
}

pub fn modifier_of(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

fn bounded(field: &Field, number: i64) -> Result<Value, Refusal> {
    match (field.min, field.max) {
        (Some(least), _) if number < least => {
            refuse!("Use at least {}.", field.show(&least.into()))
        }
        (_, Some(most)) if number > most => refuse!("Use at most {}.", field.show(&most.into())),
        _ => Ok(number.into()),
    }
}

fn read_flag(text: &str) -> Result<bool, Refusal> {
    match name::key(text).as_str() {
        "yes" | "y" | "true" | "on" | "1" | "x" | "✓" => Ok(true),
        "no" | "n" | "false" | "off" | "0" => Ok(false),
        _ => refuse!("“{}” is neither yes nor no. Type one of them.", name::clipped(text, 40)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_gives_the_d20_modifier() {
        assert_eq!([8, 9, 10, 11, 18, 19, 30].map(modifier_of), [-1, -1, 0, 0, 4, 4, 10]);
    }

    #[test]
    fn only_an_unsigned_high_ability_is_asked_about() {
        let strength = Field { ability: true, ..Field::new("strength", FieldKind::Number, "") };
        let dialogue = Dialogue::after(Vec::new());
        let reader = Reader { dialogue: Some(&dialogue), ..Reader::default() };
        assert_eq!(reader.value(&strength, "5"), Ok(Some(5.into())));
        assert_eq!(reader.value(&strength, "+18"), Ok(Some(18.into())));
        assert!(reader.value(&strength, "18").is_err());
        let meant: Vec<_> =
            dialogue.doubts()[0].answers.iter().map(|it| it.1.meant.clone()).collect();
        assert_eq!(meant, ["4", "18"]);
    }

    #[test]
    fn a_list_of_materials_keeps_known_commas_and_takes_no_coins() {
        let materials = Field::new("materials", FieldKind::Amounts, "");
        let known = Names::from_iter(["Shield, +1"]);
        let reader = Reader { comma_names: Some(&known), ..Reader::default() };
        let listed = vec![(2, "Shield, +1".to_owned()), (3, "Silver".to_owned())];
        assert_eq!(reader.value(&materials, "2 Shield, +1, 3 Silver"), Ok(Some(listed.into())));
        for amount in ["25 gp", "20 ep", "3 days"] {
            assert!(reader.value(&materials, amount).unwrap_err().0.contains("an amount of"));
        }
    }
}
