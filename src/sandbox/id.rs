//! Snowflakes: stable ones for named things, fresh ones for events, and a bounded store of the latter.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const DISCORD_EPOCH_MS: i64 = 1_420_070_400_000;
const TIMESTAMP_SHIFT: u32 = 22;

/// A Discord id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl Id {
    /// The same in every run, so that a reopened database finds its members and channels again.
    pub(super) fn named(path: &str) -> Self {
        // FNV-1a, because the standard hasher may change between Rust releases.
        let hash = path.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        Self(hash & (u64::MAX >> 4) | 1 << 60)
    }

    /// Later than the events of any earlier run, whose ids a reopened database remembers.
    pub(super) fn now() -> Self {
        let elapsed = jiff::Timestamp::now().as_millisecond() - DISCORD_EPOCH_MS;
        Self(elapsed.unsigned_abs() << TIMESTAMP_SHIFT)
    }

    pub(super) fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }

    pub(super) fn shard(self, shards: usize) -> usize {
        ((self.0 >> TIMESTAMP_SHIFT) % shards as u64) as usize
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(u64),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(number) => Ok(Self(number)),
            Written::Text(text) => text.parse().map(Self).map_err(de::Error::custom),
        }
    }
}

/// Keeps the entries with the newest ids and forgets the rest.
pub(super) struct Recent<T> {
    pub entries: BTreeMap<Id, T>,
    pub capacity: usize,
}

impl<T> Recent<T> {
    pub fn new(capacity: usize) -> Self {
        Self { entries: BTreeMap::new(), capacity }
    }

    pub fn insert(&mut self, id: Id, entry: T) {
        self.entries.insert(id, entry);
        if self.entries.len() > self.capacity {
            self.entries.pop_first();
        }
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.entries.get(&id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.entries.get_mut(&id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_id_is_the_published_fnv_hash_cut_to_fit_sqlite() {
        // FNV-1a of "foobar" is 0x85944171f73967e8.
        assert_eq!(Id::named("foobar"), Id(0x1594_4171_f739_67e8));
    }

    #[test]
    fn the_oldest_entry_is_forgotten() {
        let mut recent = Recent::new(2);
        (1..=3).for_each(|n| recent.insert(Id(n), n));
        assert_eq!(recent.entries.into_values().collect::<Vec<_>>(), [2, 3]);
    }
}
