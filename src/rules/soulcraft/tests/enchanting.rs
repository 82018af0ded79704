//! Tests of enchanting, dormant materials and a Masterwork's first spell.

use super::*;
use crate::catalogue::Entry;
use crate::fields::Fields;
use crate::rules::Cost;

fn laying(enchantment: &str, table: Table) -> Table {
    let mut table = holding(table, Task::Enchant);
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, enchantment);
    table
}

fn with_stats(mut table: Table, stats: &str) -> Table {
    table.scene.crafter.stats = edited(&BOOK.stat, &Fields::default(), stats);
    table
}

/// Starts as a crafter who does not know the material, then goes back to the true scene.
fn started_unaware(mut table: Table) -> Table {
    let truth = item(&mut table).clone();
    item(&mut table).materials[0].veil(&BOOK.material);
    let mut table = table.started();
    table.scene.item = Some(truth);
    table
}

#[test]
fn worked_example_glow_fails_on_8_and_holds_on_9() {
    for (face, enchantments) in [("8", 0), ("9", 1)] {
        let mut table = laying("Glow", sword_of("Steel")).started();
        table.take("enchant", face);
        assert_eq!(item(&mut table).enchantments.len(), enchantments);
        assert_eq!(table.procedure().plan(&table.shown()).is_err(), enchantments == 1);
    }
}

#[test]
fn rule_4_enchanting_never_awakens_or_curses() {
    for face in ["1", "20"] {
        let mut table = laying("Glow", sword_of("Steel")).started();
        assert!(!table.take("enchant", face).effects.contains(&Effect::Curse));
        assert!(!reads(item(&mut table), "Awakened"));
    }
}

#[test]
fn rule_13_a_masterwork_has_advantage_and_a_gemstone_slot_once_magic() {
    let mut table = laying("Glow", sword_of("Folded Steel")).started();
    item(&mut table).face.fields.set("masterwork", true);
    assert!(!reads(item(&mut table), "gemstone"));
    table.take("enchant", "1 8");
    assert!(reads(item(&mut table), "gemstone slot, of size 1"));
}

#[test]
fn rule_13_each_kind_of_masterwork_keeps_one_spell_with_no_caster_or_time() {
    for (recipe, form, phrase) in [
        ("Longsword", "effect=It burns", "It burns"),
        ("Round Shield", "damage type=Fire", "Damage Reduction 2 against Fire"),
        ("Forge Hammer", "school=Evocation, tags=Fire", "Evocation or Fire"),
        ("Signet Ring", "cantrip=yes, casting=3", "at will"),
        ("Signet Ring", "casting=3", "once a day"),
    ] {
        let mut table =
            holding(Table::new(&Soulcraft, "").crafting(recipe, &[], ""), Task::Enchant);
        table.scene.terms.subject = Entry::new(EntryKind::Enchantment, "Spark", Fields::default());
        assert!(table.procedure().plan(&table.shown()).is_err());
        item(&mut table).face.fields.set("masterwork", true);
        let mut table = table.started();
        assert!(
            table.actions().iter().all(|action| action.is_for_gm() && action.cost == Cost::Free)
        );
        table.try_take("keep", "", form).unwrap();
        assert!(reads(item(&mut table), phrase), "{phrase}");
        assert_eq!(reads(item(&mut table), "Reinforced"), recipe == "Round Shield");
        assert!(table.procedure().plan(&table.shown()).unwrap_err().0.contains("already"));
    }
}

#[test]
fn rule_14_a_caster_adds_skill_and_quality_even_to_a_project_under_way() {
    assert_eq!(with_stats(laying("Glow", sword_of("Steel")), "trait=2").plan().lacks.len(), 1);
    let mut table = with_stats(laying("Glow", sword_of("Mithral")), "casting=3, sb=2, Nature");
    item(&mut table).owner = None;
    let step = table.started().take("enchant", "5");
    assert_eq!((step.checks[0].total(), ending(&step)), (12, "Enchanted"));
}

#[test]
fn rule_14_a_dormant_material_wakes_against_its_own_ttv() {
    let mut table = laying("Activate Material", sword_of("Star Iron")).started();
    assert!(!reads(item(&mut table), "leaf"));
    assert_eq!(table.take("enchant", "12").checks[0].target, 18);
    assert!(reads(item(&mut table), "leaf"));
}

#[test]
fn rule_14_activating_does_not_betray_whether_an_unknown_material_is_dormant() {
    let tried = |fields, face| {
        let table = laying("Activate Material", with_secret(sword_of("Steel"), fields));
        seen(&started_unaware(table).take("enchant", face))
    };
    for face in ["2", "19"] {
        assert_eq!(tried("dormant=yes", face), tried("dormant=no", face));
    }
}

#[test]
fn rule_14_some_materials_enchant_by_themselves() {
    assert!(reads(made(&sword_of("Ember Opal").started().take("test", "19")), "Magic"));
}

#[test]
fn rule_15_failure_bars_all_magic_on_the_item_until_the_next_day() {
    let mut table = laying("Glow", sword_of("Steel")).started();
    table.take("enchant", "2");
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Everclean");
    assert_eq!(table.plan().lacks.len(), 1);
    table.scene.today += 1;
    assert_eq!(table.plan().lacks, []);
}

#[test]
fn rule_16_poor_or_antimagic_materials_refuse_magic_without_saying_why() {
    for known in ["Scrap Iron", "Cold Iron"] {
        assert_eq!(laying("Glow", sword_of(known)).plan().lacks.len(), 1);
    }
    let tried = |fields, face| {
        let table = laying("Glow", with_secret(sword_of("Steel"), fields));
        seen(&started_unaware(table).take("enchant", face))
    };
    assert!(tried("antimagic", "20").contains(&"Magic finds no hold".to_owned()));
    assert_eq!(tried("antimagic", "20"), tried("quality=Poor", "3"));
}

#[test]
fn rule_17_rare_enchantments_are_learnt_and_spell_lists_bar_or_change_them() {
    let mut table = laying("Hallowed", sword_of("Steel"));
    assert_eq!(table.plan().lacks.len(), 1);
    table.scene.crafter.taught.insert(table.scene.terms.subject.id);
    assert_eq!(table.plan().lacks, []);
    assert_eq!(with_stats(table, "casting=3, spell list=Arcane").plan().lacks.len(), 1);
    let mut table =
        with_stats(laying("Glow", sword_of("Steel")), "casting=3, spell list=primal").started();
    table.take("enchant", "19");
    assert!(item(&mut table).enchantments[0].fields.text("effect").contains("green"));
}

#[test]
fn rule_14_an_activation_that_lists_no_material_has_woken_them_all() {
    let spear = Table::new(&Soulcraft, SMITH);
    let spear = spear.crafting("Spear", &[(1, "Stormwood"), (1, "Star Iron")], "");
    let mut table = laying("Activate Material", spear);
    let activation = table.scene.terms.subject.clone();
    item(&mut table).enchantments.push(activation);
    assert!(reads(item(&mut table), "spark") && reads(item(&mut table), "leaf"));
}

#[test]
fn rule_16_a_hidden_material_leaves_a_magic_recipe_mundane_without_saying_why() {
    let finished = |fields| {
        let mut table = with_secret(sword_of("Steel"), fields);
        table.scene.terms.subject.fields.set("magic", true);
        let step = table.started().take("test", "19");
        let mut sword = made(&step).clone();
        sword.materials[0].veil(&BOOK.material);
        (reads(&sword, "Magic"), seen(&step))
    };
    assert!(finished("quality=Standard").0 && !finished("antimagic").0);
    assert_eq!(finished("antimagic"), finished("quality=Poor"));
}

#[test]
fn rule_16_a_correction_cannot_enchant_what_repels_magic() {
    for (metal, is_allowed) in [("Steel", true), ("Cold Iron", false), ("Scrap Iron", false)] {
        let mut table = laying("Glow", sword_of(metal));
        let glow = table.scene.terms.subject.clone();
        assert_eq!(Soulcraft.check_item(item(&mut table)), Ok(()));
        item(&mut table).enchantments.push(glow);
        assert_eq!(Soulcraft.check_item(item(&mut table)).is_ok(), is_allowed);
        assert_eq!(reads(item(&mut table), "Magic"), is_allowed);
    }
}
