//! Whether a campaign's holdings are the sums of its ledger.

use std::collections::BTreeMap;

use super::{Asset, CampaignStore, Holding, Move, Result};
use crate::catalogue::Id;

impl CampaignStore<'_> {
    /// One sentence for each holding that does not add up, at the first place where it fails to.
    pub fn ledger_faults(&self) -> Result<Vec<String>> {
        let mut sums: BTreeMap<(Id, Asset), i64> = BTreeMap::new();
        let mut faults = BTreeMap::new();
        self.each(|Move { entry, character, asset, amount, after, .. }| {
            let sum = sums.entry((character, asset.clone())).or_default();
            *sum = sum.saturating_add(amount);
            if *sum != after {
                let fault = || {
                    format!(
                        "entry {} leaves {after}, but the moves up to it add up to {sum}",
                        entry.0
                    )
                };
                faults.entry((character, asset)).or_insert_with(fault);
            }
            Result::Ok(())
        })?;
        let mut held = BTreeMap::new();
        self.each(|Holding { character, asset, amount }| {
            sums.entry((character, asset.clone())).or_default();
            held.insert((character, asset), amount);
            Result::Ok(())
        })?;
        for (holding, sum) in sums {
            let held = held.get(&holding).copied().unwrap_or_default();
            if held != sum {
                faults
                    .entry(holding)
                    .or_insert_with(|| format!("{held} is held, but the moves add up to {sum}"));
            }
        }
        let in_words = |((character, asset), fault): ((Id, Asset), String)| {
            format!("character {}, {:?}: {fault}", character.0, String::from(asset))
        };
        Ok(faults.into_iter().map(in_words).collect())
    }
}
