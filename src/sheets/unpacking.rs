//! Bounds the work of unpacking a workbook, in which a few bytes can stand for a great many.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use quick_xml::events::Event;

use crate::refusal::Refusal;
use crate::{limits, refuse};

/// A tab is read three times: for its merges, its cells and its formats.
const MOST_PASSES: u64 = 5;
/// About what a style takes in memory, besides its text.
const STYLE_BYTES: usize = 256;

/// A workbook's bytes, which fail once its parts have been unpacked too often. That happens when
/// its tabs all point to one part.
pub struct Metered<'a> {
    bytes: Cursor<&'a [u8]>,
    /// The unpacked size of the part whose data begins at each offset.
    parts: HashMap<u64, u64>,
    left: u64,
}

impl<'a> Metered<'a> {
    /// Really unpacks it, since the sizes that an archive states can be false.
    pub fn new(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (most, mut total, mut parts) = (limits::SHEET_UNPACKED_BYTES as u64, 0, HashMap::new());
        for at in 0..archive.len() {
            let mut part = archive.by_index(at).map_err(unreadable)?;
            let size = io::copy(&mut (&mut part).take(most - total + 1), &mut io::sink());
            let size = size.map_err(unreadable)?;
            total += size;
            if total > most {
                refuse!(
                    "That workbook unpacks to more than the limit of {} MB. Split it, or save its tabs as CSV.",
                    most >> 20
                );
            }
            *parts.entry(part.data_start().unwrap_or_default()).or_default() += size;
            if part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
                drop(part);
                check_styles(archive.by_index(at).map_err(unreadable)?)?;
            }
        }
        Ok(Self { bytes: Cursor::new(bytes), parts, left: total * MOST_PASSES })
    }
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.parts.get(&self.bytes.position()).copied().unwrap_or_default();
        self.left = self.left.checked_sub(size).ok_or(io::ErrorKind::QuotaExceeded)?;
        self.bytes.read(buffer)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// Opening a workbook gives each style a copy of its own of a number format and a font's name.
fn check_styles(part: impl Read) -> Result<(), Refusal> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    xml.config_mut().check_end_names = false;
    let (mut styles, mut longest) = (0, 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "xf" | "font" | "fill" | "border" => styles += 1,
                "numFmt" | "name" => longest = tag.len().max(longest),
                _ => {}
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
        if (STYLE_BYTES + longest).saturating_mul(styles) > limits::SHEET_UNPACKED_BYTES {
            refuse!("That workbook has too much formatting. Clear it, or save its tabs as CSV.");
        }
    }
}

pub fn unreadable<Error>(_: Error) -> Refusal {
    Refusal("That file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.".to_owned())
}
