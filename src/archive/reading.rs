//! Unpacks a file into staging, in bounded memory whatever it holds.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::Result;
use flate2::bufread::GzDecoder;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::inserting::{self, Inserter};
use super::tables::{TABLES, Table};
use super::vetting::{constrained, damaged, within_place};
use super::{FORMAT, FORMAT_KEY, SETTINGS_KEY, values};
use crate::campaign::Campaign;
use crate::refusal::Refusal;
use crate::store::Staging;
use crate::{limits, name, refuse};

const NOT_AN_EXPORT: &str =
    "That file is not a campaign export. Use the .json.gz file from /campaign export.";
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// Returns the settings, which are staged too.
pub fn read(mut file: impl BufRead, staging: &mut Staging, most_bytes: u64) -> Result<Campaign> {
    if file.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        file.consume(BYTE_ORDER_MARK.len());
    }
    // Some browsers unpack what they download.
    let json: Box<dyn Read + '_> = match file.fill_buf()?.starts_with(GZIP_MAGIC) {
        true => Box::new(GzDecoder::new(file)),
        false => Box::new(file),
    };
    let meter = Meter { most_bytes, in_all: Cell::new(0), in_row: Cell::new(0) };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Metered(json, &meter)));
    inserting::alongside(staging, |inserter| {
        let mut reading = Reading {
            inserter,
            meter: &meter,
            seen: BTreeSet::new(),
            format: FORMAT,
            campaign: None,
            stopped_by: None,
        };
        let parsed = json.deserialize_map(&mut reading).and_then(|()| json.end());
        reading.finish(parsed)
    })
}

struct Meter {
    most_bytes: u64,
    in_all: Cell<u64>,
    in_row: Cell<u64>,
}

impl Meter {
    fn check(&self) -> Result<(), Refusal> {
        if self.in_all.get() > self.most_bytes {
            refuse!(
                "That file unpacks to more than {} MB, which is the limit. The bot's host can restore up to {} MB with forgehand restore.",
                self.most_bytes / limits::MEGABYTE,
                limits::UNPACKED_EXPORT_BYTES_FOR_HOST / limits::MEGABYTE,
            );
        }
        if self.in_row.get() > limits::EXPORT_ROW_BYTES {
            refuse!(
                "That file has a row of more than {} MB, which no export has.",
                limits::EXPORT_ROW_BYTES / limits::MEGABYTE
            );
        }
        Ok(())
    }
}

struct Metered<'a, R>(R, &'a Meter);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(source, meter) = self;
        let length = source.read(buffer)?;
        for count in [&meter.in_all, &meter.in_row] {
            count.set(count.get() + length as u64);
        }
        meter.check().map(|()| length).map_err(io::Error::other)
    }
}

struct Reading<'a> {
    inserter: &'a mut Inserter,
    meter: &'a Meter,
    seen: BTreeSet<String>,
    format: u64,
    campaign: Option<Campaign>,
    /// Serde's errors carry only text, so the real one waits here.
    stopped_by: Option<anyhow::Error>,
}

impl Reading<'_> {
    fn go_on<E: de::Error>(&mut self, outcome: Result<()>) -> Result<(), E> {
        self.meter.in_row.set(0);
        outcome.map_err(|error| {
            self.stopped_by = Some(error);
            E::custom("stopped")
        })
    }

    fn settings(&mut self, settings: Box<RawValue>) -> Result<()> {
        let mut campaign = super::detached(values::cleaned(&settings)?);
        self.campaign = Some(campaign.clone());
        let add = move |staging: &Staging| {
            let added = constrained(staging.host().add_campaign(&mut campaign));
            within_place(added, || SETTINGS_KEY.to_owned())
        };
        self.inserter.queue(Box::new(add), settings.get().len())
    }

    fn finish(self, parsed: serde_json::Result<()>) -> Result<Campaign> {
        if let Some(error) = self.stopped_by {
            return Err(error);
        }
        self.meter.check()?;
        match parsed {
            Err(error) if error.is_io() || (error.is_eof() && !self.seen.is_empty()) => {
                refuse!(
                    "That file is cut short or corrupt. Download it again, or make a new export."
                )
            }
            _ if !self.seen.contains(FORMAT_KEY) => refuse!("{NOT_AN_EXPORT}"),
            parsed => within_place(parsed.map_err(damaged), || "its JSON".to_owned())?,
        }
        match (self.campaign, missing_table(&TABLES, self.format, &self.seen)) {
            (Some(campaign), None) => Ok(campaign),
            (_, missing) => within_place(Err(damaged("it is missing")), || {
                missing.unwrap_or(SETTINGS_KEY).to_owned()
            }),
        }
    }
}

fn missing_table(tables: &[Table], format: u64, seen: &BTreeSet<String>) -> Option<&'static str> {
    let expected = tables.iter().filter(|table| table.since <= format);
    expected.map(|table| table.name).find(|name| !seen.contains(*name))
}

fn checked_format(format: &Value) -> Result<u64> {
    match format.as_u64() {
        Some(known @ 1..=FORMAT) => Ok(known),
        Some(newer @ 1..) => refuse!(
            "A newer Forgehand made that file (format {newer}; this one reads up to {FORMAT}). Ask the bot's host to upgrade."
        ),
        _ => refuse!("{NOT_AN_EXPORT}"),
    }
}

impl<'de> Visitor<'de> for &mut Reading<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a campaign")
    }

    fn visit_map<Parts: MapAccess<'de>>(self, mut parts: Parts) -> Result<(), Parts::Error> {
        while let Some(key) = parts.next_key::<String>()? {
            if self.seen.contains(&key) {
                return Err(de::Error::custom(format!("{key} comes twice")));
            }
            let outcome = match TABLES.iter().find(|table| table.name == key) {
                Some(table) => Ok(parts.next_value_seed(Rows(self, table))?),
                None if key == FORMAT_KEY => {
                    checked_format(&parts.next_value()?).map(|format| self.format = format)
                }
                None if key == SETTINGS_KEY => {
                    within_place(self.settings(parts.next_value()?), || key.clone())
                }
                None => {
                    return Err(de::Error::custom(format!(
                        "no export has “{}”",
                        name::clipped(&key, 40)
                    )));
                }
            };
            self.go_on(outcome)?;
            self.seen.insert(key);
        }
        Ok(())
    }
}

struct Rows<'a, 'reading>(&'a mut Reading<'reading>, &'a Table);

impl<'de> DeserializeSeed<'de> for Rows<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, rows: D) -> Result<(), D::Error> {
        rows.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Rows<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the rows of {}", self.1.name)
    }

    fn visit_seq<Seq: SeqAccess<'de>>(self, mut rows: Seq) -> Result<(), Seq::Error> {
        let (Self(reading, table), mut number) = (self, 0);
        while let Some(row) = rows.next_element::<Box<RawValue>>()? {
            number += 1;
            let read = (table.read)(&row, number);
            let queued = read.and_then(|it| reading.inserter.queue(it, row.get().len()));
            reading.go_on(queued)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_may_lack_only_the_tables_that_came_after_its_format() {
        let tables =
            [Table { name: "old", ..TABLES[0] }, Table { name: "new", since: 2, ..TABLES[0] }];
        let seen = BTreeSet::from(["old".to_owned()]);
        assert_eq!(missing_table(&tables, 1, &seen), None);
        assert_eq!(missing_table(&tables, 2, &seen), Some("new"));
        assert_eq!(missing_table(&tables, 1, &BTreeSet::new()), Some("old"));
    }

    #[test]
    fn the_limit_is_on_what_a_file_unpacks_to() {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        write!(packer, "{{{}", " ".repeat(1_500_000)).unwrap();
        let file = packer.finish().unwrap();
        let refusal = read(&file[..], &mut Staging::new().unwrap(), limits::MEGABYTE).unwrap_err();
        assert!(refusal.to_string().contains("unpacks to more than 1 MB"), "{refusal}");
    }
}
