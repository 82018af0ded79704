//! Reads a field that is a list, from all of the columns that share it.

use super::{Read, RowReader};
use crate::fields::{Field, FieldKind, Value};
use crate::refusal::Refusal;
use crate::sheets::layout::Source;
use crate::sheets::{Kind, cell, column, lists};
use crate::{limits, name, typed};

impl<'a> RowReader<'a> {
    /// A list, gathered from all of its columns. An ingredient listed twice is added up.
    pub(super) fn many(&mut self, field: &Field, sources: &'a [Source]) -> Read<'a, Option<Value>> {
        let (mut names, mut amounts) = (Vec::<String>::new(), Vec::<(i64, String)>::new());
        for source in sources {
            let text = self.part(field, source)?;
            match self.reader.value(field, &text).map_err(|why| (source, why))? {
                Some(Value::List(more)) => names.extend(more),
                Some(Value::Amounts(more)) if amounts.is_empty() => amounts = more,
                Some(Value::Amounts(more)) => {
                    let mut keys: Vec<_> =
                        amounts.iter().map(|(_, name)| name::key(name)).collect();
                    for (count, name) in more {
                        let key = name::key(&name);
                        match keys.iter().position(|listed| *listed == key) {
                            Some(at) => amounts[at].0 += count,
                            None => {
                                keys.push(key);
                                amounts.push((count, name));
                            }
                        }
                    }
                }
                _ => {}
            }
            // Only what a character holds or knows may be longer than one list.
            let is_holding =
                [column::STOCK, column::ITEMS, column::RECIPES, column::ENCHANTMENTS, column::LORE]
                    .contains(&field.key.as_str());
            let most = if is_holding { limits::ITEMS_PER_CHARACTER } else { limits::LIST_LENGTH };
            if names.len() + amounts.len() > most
                || amounts.iter().any(|(count, _)| *count > limits::QUANTITY)
            {
                let why = format!("Use at most {most} names, and {} of each.", limits::QUANTITY);
                return Err((source, Refusal(why)));
            }
        }
        Ok((!names.is_empty())
            .then(|| names.into())
            .or((!amounts.is_empty()).then(|| amounts.into())))
    }

    /// One column's share of a list, as it would be typed.
    fn part(&mut self, field: &Field, source: &'a Source) -> Read<'a, String> {
        let line = self.line;
        let text = |source: &'a Source| match cell::read(line.cell(source.at)) {
            Ok(text) => Ok(if cell::is_nothing(text) { "" } else { text }),
            Err(why) => Err((source, why)),
        };
        let (name, count) = match (text(source)?, source.counted_in.as_deref()) {
            ("" | "0", _) if source.is_a_thing() => return Ok(String::new()),
            (count, _) if source.is_a_thing() => (&*source.title, Some((source, count))),
            (name, Some(counter)) => (name, Some((counter, text(counter)?))),
            (name, None) => (name, None),
        };
        match (name, count) {
            ("", Some((_, "0"))) | (_, None | Some((_, ""))) => {
                Ok(self.as_typed(field, source, name))
            }
            ("", Some((counter, _))) => {
                let label = &counter.label;
                let why = format!(
                    "Column {label} counts this blank cell. Name the material, or clear that."
                );
                Err((source, Refusal(why)))
            }
            (name, Some((counter, count))) => {
                let count = typed::whole_number(&cell::plain_number(count), 1, limits::QUANTITY);
                let count = count.map_err(|why| (counter, why))?;
                Ok(format!("{count} {}", typed::quoted(&typed::unquoted(name))))
            }
        }
    }

    /// Respells `Moss (2) + Vial` as `2 Moss, Vial`, but for the names that are known as they stand.
    fn as_typed(&mut self, field: &Field, source: &Source, text: &str) -> String {
        if field.key == column::SITE && self.layout.kind == Kind::Site {
            return lists::places(text);
        }
        if field.kind != FieldKind::Amounts || self.layout.is_exported(self.line) {
            return text.to_owned();
        }
        let text = &*lists::without_braces(text);
        if lists::may_end_in_counts(text) {
            let text = "The numbers are taken as parts of the names. If they are counts, write them first, as in 2 Moss.";
            self.warn(&source.label, text);
        }
        if !lists::may_need_respelling(text) {
            return text.to_owned();
        }
        let has_counts = source.unit.as_deref() == Some(column::IN_BRACKETS);
        let known = self.reader.comma_names;
        let is_known = |name: &str| known.is_some_and(|known| known.has(name));
        let Ok(pieces) = typed::pieces_around(text, is_known) else { return text.to_owned() };
        let is_whole = |piece: &str| {
            piece.contains('"') || typed::counted(piece).is_ok_and(|it| is_known(&it.name))
        };
        let things = pieces.iter().flat_map(|piece| match is_whole(piece) {
            true => vec![piece.as_str()],
            false => lists::things(piece),
        });
        let respelt = |thing: &str| match lists::coins_worth(thing) {
            _ if is_whole(thing) => thing.to_owned(),
            Some(coins) => {
                self.keep_whole(source, thing, coins);
                coins.to_owned()
            }
            None => match lists::in_portions(thing) {
                Some(counted) => {
                    self.keep_whole(source, thing, &counted);
                    counted
                }
                None => lists::count_first(thing, has_counts),
            },
        };
        things.map(respelt).collect::<Vec<_>>().join(", ")
    }
}
