//! Clears the unused middle of each page. When SQLite moves rows between pages it leaves copies there,
//! which `secure_delete` never reaches. Only a vacuum would, and that stops every guild while it runs.
//!
//! The layout is that of <https://sqlite.org/fileformat2.html#b_tree_pages>.

use std::ops::Range;
use std::thread::sleep;

use rusqlite::{Connection, OptionalExtension, params};

use super::database::STINT;
use super::{Database, Host, Result};

const PAGES_AT_ONCE: usize = 1024;
/// Other pages begin with a page number or a pointer map. Within these bounds, neither can be taken
/// for a b-tree page's first byte.
const IS_POSSIBLE: &str = "SELECT sqlite_compileoption_used('ENABLE_DBPAGE_VTAB')
    AND auto_vacuum = 0 AND page_count < 30000000 FROM pragma_auto_vacuum, pragma_page_count";

impl Host<'_> {
    pub(super) fn ask_for_wipe(self) -> Result<()> {
        self.execute("INSERT INTO wipes DEFAULT VALUES", [])
    }

    /// The page as it should be, if it has anything to clear.
    fn wiped_page(self, number: u32) -> Result<Option<Vec<u8>>> {
        let mut read = self.0.prepare_cached("SELECT data FROM sqlite_dbpage WHERE pgno = ?1")?;
        let page: Option<Vec<u8>> = read.query_row([number], |row| row.get(0)).optional()?;
        Ok(page.and_then(|mut page| {
            let unused = unused_space(&page).and_then(|range| page.get_mut(range))?;
            let is_clear = *unused == vec![0; unused.len()];
            unused.fill(0);
            (!is_clear).then_some(page)
        }))
    }

    fn wipe_page(self, number: u32) -> Result<()> {
        let Some(page) = self.wiped_page(number)? else { return Ok(()) };
        self.execute("UPDATE sqlite_dbpage SET data = ?2 WHERE pgno = ?1", params![number, page])
    }
}

impl Database {
    /// If a deletion has asked for it, reads the whole file beside the writer, and writes only the
    /// pages that need it.
    pub(super) fn wipe(&self) -> anyhow::Result<()> {
        let _alone = self.wiping.blocking_lock();
        let mut reader = Connection::open(self.path())?;
        let sql = "SELECT (SELECT max(id) FROM wipes), page_count FROM pragma_page_count";
        let (asked, last): (Option<i64>, u32) = reader.query_row(sql, [], |row| row.try_into())?;
        if asked.is_none() {
            return Ok(());
        }
        if !reader.query_row(IS_POSSIBLE, [], |row| row.get::<_, bool>(0))? {
            tracing::warn!("scraps of deleted text may stay in the database until it is vacuumed");
            return Ok(());
        }
        // The first page holds only the schema, under a header of its own.
        for first in (2..=last).step_by(PAGES_AT_ONCE) {
            let (reading, mut stale) = (reader.transaction()?, Vec::new());
            for number in (first..=last).take(PAGES_AT_ONCE) {
                stale.extend(Host(&reading).wiped_page(number)?.map(|_| number));
            }
            drop(reading);
            if !stale.is_empty() {
                self.write_blocking(|host| {
                    Ok(stale.into_iter().try_for_each(|number| host.wipe_page(number))?)
                })?;
                sleep(STINT);
            }
        }
        self.write_blocking(|host| Ok(host.execute("DELETE FROM wipes WHERE id <= ?1", [asked])?))
    }
}

/// Between a b-tree page's cell pointers and its cells.
fn unused_space(page: &[u8]) -> Option<Range<usize>> {
    let &[kind, _, _, cells_high, cells_low, start_high, start_low] = page.first_chunk()?;
    let header = match kind {
        2 | 5 => 12,
        10 | 13 => 8,
        _ => return None,
    };
    let cells = usize::from(u16::from_be_bytes([cells_high, cells_low]));
    Some(header + 2 * cells..usize::from(u16::from_be_bytes([start_high, start_low])))
}
