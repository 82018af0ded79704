//! The odds of a whole project, with and without the solver's short cuts.

use super::*;
use crate::odds::longhand::assert_short_cuts_hold;
use crate::rules::soulcraft::craft::Craft;

#[test]
fn the_short_cuts_keep_the_odds_whatever_the_metal_or_the_smith() {
    for metal in ["Scrap Iron", "Steel", "Folded Steel"] {
        assert_short_cuts_hold(Craft, &sword_of(metal).started());
    }
    for stats in ["trait=-3, sb=1", "trait=5, sb=6, Smith's Tools"] {
        let table = Table::new(&Soulcraft, stats).crafting("Greatsword", &[(3, "Steel")], "");
        assert_short_cuts_hold(Craft, &table.started());
    }
}

#[test]
fn the_short_cuts_keep_the_odds_of_an_experiment_and_of_a_house_degree() {
    let table = Table::new(&Soulcraft, SMITH);
    let mut table = table.crafting("Longsword", &[(2, "Steel")], "style=experiment").started();
    table.scene.terms.house.set("degree", 2);
    assert_short_cuts_hold(Craft, &table);
}
