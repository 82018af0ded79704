//! Takes the count, the dice, the yield or the sum that a row gives as a part of its name.

use super::{RowReader, amount};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::sheets::heading::{self, Heading};
use crate::sheets::layout::Source;
use crate::sheets::spellings::Sense;
use crate::sheets::{Kind, column, content, lists, units};
use crate::typed;

impl<'a> RowReader<'a> {
    pub(super) fn take_from_name(&mut self) {
        let is_counted = self.row.values.get(column::QUANTITY).is_some();
        match self.layout.kind {
            Kind::Holding if is_purse(&self.row.name) => self.take_coins(),
            Kind::Holding if !is_counted => self.take_count_from_name(),
            Kind::Site if !is_counted && lists::has_times(&self.row.name) => {
                self.take_count_from_name()
            }
            Kind::Site if !is_counted => self.take_dice_from_name(),
            Kind::Recipe if !self.layout.is_exported(self.line) => self.take_yield_from_name(),
            _ => {}
        }
    }

    /// The sum of a row such as `Coins (from the chest)`, which must stand in just one place.
    fn take_coins(&mut self) {
        let (layout, name) = (self.layout, self.row.name.clone());
        let (field, names) = &layout.fields[0];
        let in_column = |(_, source): &'a (_, Source)| {
            let (text, heading) = (self.line.cell(source.at), Heading::of(&source.title));
            let words = heading::words(&source.title);
            let coin = words.iter().find(|it| it.len() > 1 && units::coin(it).is_some());
            // `LB/GP` is a ratio.
            let coin = coin.filter(|_| content::is_number(text) && !source.title.contains('/'));
            let sum = Coins::in_list(&coin.map_or(text.to_owned(), |it| format!("{text} {it}")))?;
            Some((source, sum.ok().filter(|_| !Sense::Spent.has(&heading.spelling()))))
        };
        let in_name = aside(&name).and_then(Coins::in_list).map(|sum| (&names[0], sum.ok()));
        let sums: Vec<_> = layout.notes.iter().filter_map(in_column).chain(in_name).collect();
        let is_one = self.row.values.maybe_number(column::QUANTITY).is_none_or(|it| it == 1);
        let cause = match sums[..] {
            [(source, Some(sum))] if is_one => {
                self.row.values.set(column::COINS, sum);
                return self
                    .warn(&source.label, "This row is money, so this sum goes into the purse.");
            }
            [] => "no column gives its sum".to_owned(),
            [(source, Some(_))] => format!("column {} may give each or all of it", source.label),
            [(source, None)] => format!("column {} gives no sum that is held", source.label),
            [(one, _), (other, _), ..] => {
                format!("columns {} and {} both give a sum", one.label, other.label)
            }
        };
        let why = format!(
            "This row is money, and {cause}. Name one coin, as in Gold pieces, and give its quantity."
        );
        self.fail(&names[0].label, Refusal(why), field);
    }

    /// As in `1d4 Moss`.
    fn take_dice_from_name(&mut self) {
        let name = self.row.name.clone();
        if let Some((dice, thing)) = name.split_once(' ')
            && (content::is_dice(dice) && !content::is_coins_found(&name))
            && thing.starts_with(char::is_alphabetic)
            && let Ok(amount) = amount(dice)
        {
            self.row.values.set(column::QUANTITY, amount.to_string());
            thing.clone_into(&mut self.row.name);
        }
    }

    /// As in `10x Bandage`.
    fn take_yield_from_name(&mut self) {
        let (layout, name) = (self.layout, self.row.name.clone());
        let Some((count, thing)) = lists::times(&name) else { return };
        // With no ingredients it is more likely a pack, priced as a whole.
        let text = if layout.is_literal || layout.has("makes") || !layout.has(column::MATERIALS) {
            format!(
                "“{name}” keeps its number in its name. If that is its yield, give it in a column makes."
            )
        } else {
            self.row.values.set("makes", format!("{count} {}", typed::quoted(thing)));
            thing.clone_into(&mut self.row.name);
            format!(
                "“{name}” is taken as a recipe for “{thing}” that makes {count}. Any price is that of one."
            )
        };
        self.warn(&layout.fields[0].1[0].label, &text);
    }

    /// As in `Bandage ×10` or `3 javelins`. A number in front may be a part of the name, as in `10 foot pole`.
    fn take_count_from_name(&mut self) {
        let (source, name) = (&self.layout.fields[0].1[0], &self.row.name);
        let respelt = lists::count_first(name, source.unit.as_deref() == Some(column::IN_BRACKETS));
        let Ok(typed::Counted { count: Some(count), name: thing }) = typed::counted(&respelt)
        else {
            return;
        };
        let is_measure =
            ["ft", "foot ", "feet ", "lb", "pound", "inch"].iter().any(|it| thing.starts_with(it));
        let is_listed = source.unit.as_deref() == Some(column::SEVERAL);
        // A sum in several coins is counted in the smallest.
        let (thing, count) = match Coins::in_list(name) {
            Some(Ok(sum)) if content::has_digit(&thing) => ("cp".to_owned(), sum.0),
            _ => (thing, count),
        };
        let is_plural =
            (thing.ends_with('s') || is_listed || units::coin(&thing).is_some()) && !is_measure;
        if name.starts_with(&format!("{count} ")) && !name.contains(" x ") && !is_plural {
            let text = format!(
                "“{name}” is taken as the name of one thing. If it is a count, write “{thing} x{count}”."
            );
            return self.warn(&source.label, &text);
        }
        self.row.name = thing;
        match self.layout.kind {
            Kind::Site => self.row.values.set(column::QUANTITY, count.to_string()),
            _ => self.row.values.set(column::QUANTITY, count),
        }
    }
}

/// What is in the brackets that end a name.
fn aside(name: &str) -> Option<&str> {
    Some(name.strip_suffix(')')?.split_once('(')?.1)
}

/// Whether a name says that it is money, and not in which coin its quantity is.
fn is_purse(name: &str) -> bool {
    let is_coin = |text: &str| text.split(' ').next().and_then(units::coin).is_some();
    Sense::Money.has(name.split('(').next().unwrap_or_default().trim())
        && !aside(name).is_some_and(is_coin)
}
