//! Inserts a file's rows on a second thread, while the first reads on. The two take about as long.

use std::sync::mpsc::{self, SyncSender};
use std::{mem, panic, thread};

use anyhow::{Result, anyhow};

use crate::store::Staging;

/// Rows cross to the other thread in batches of about this much JSON, one batch at a time.
const BATCH_BYTES: usize = 64 << 10;

pub type Insertion = Box<dyn FnOnce(&Staging) -> Result<()> + Send>;

pub struct Inserter {
    batches: SyncSender<Vec<Insertion>>,
    batch: Vec<Insertion>,
    bytes: usize,
}

impl Inserter {
    /// Fails if an earlier insertion has, and [`alongside`] then says why.
    pub fn queue(&mut self, insertion: Insertion, bytes: usize) -> Result<()> {
        self.batch.push(insertion);
        self.bytes += bytes;
        if self.bytes >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.bytes = 0;
        self.batches.send(mem::take(&mut self.batch)).map_err(|_| anyhow!("inserting has stopped"))
    }
}

/// Runs `read`, and all that it queues. An insertion's error wins, since it is earlier in the file.
pub fn alongside<T>(
    staging: &mut Staging,
    read: impl FnOnce(&mut Inserter) -> Result<T>,
) -> Result<T> {
    let (batches, waiting) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        let mut inserter = Inserter { batches, batch: Vec::new(), bytes: 0 };
        let inserting =
            scope.spawn(move || waiting.into_iter().flatten().try_for_each(|it| it(&*staging)));
        let (read, flushed) = (read(&mut inserter), inserter.flush());
        drop(inserter);
        inserting.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        flushed.and(read)
    })
}
