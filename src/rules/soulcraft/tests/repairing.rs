//! Tests of repair, and of rebuilding Shattered items.

use super::*;
use crate::item::Curse;

fn damaged(penalty: i64) -> Table {
    let mut table = holding(sword_of("Steel"), Task::Repair);
    item(&mut table).damage = penalty;
    table.started()
}

fn shattered_and_glowing() -> Table {
    let mut table = holding(sword_of("Steel"), Task::Repair);
    let glow = table.starter(EntryKind::Enchantment, "Glow");
    let sword = item(&mut table);
    sword.ruined = true;
    sword.enchantments.push(glow);
    table.started()
}

#[test]
fn worked_example_a_penalty_of_3() {
    let mut table = damaged(3);
    assert_eq!(table.take("mend", "7").checks[0].target, 13);
    assert_eq!(item(&mut table).damage, 2);
    let mut table = table.started();
    assert_eq!(ending(&table.take("mend", "7")), "Repaired");
    assert_eq!(item(&mut table).damage, 0);
    assert!(table.procedure().plan(&table.shown()).is_err());
}

#[test]
fn rule_9_a_failure_can_mend_it_whole_and_a_critical_failure_shatters() {
    assert_eq!(ending(&damaged(1).take("mend", "2")), "Repaired");
    let mut table = damaged(1);
    assert_eq!(ending(&table.take("mend", "1")), "Shattered");
    assert!(item(&mut table).ruined);
}

#[test]
fn rule_9_an_inspired_event_awakens_it_up_to_tier_3() {
    let mut table = damaged(30);
    item(&mut table).face.fields.set("awakening", 2_i64);
    assert!(table.take("mend", "20").decision);
    assert_eq!(ending(&table.take("awaken 1", "")), "Repaired");
    assert!(reads(item(&mut table), "tier 3") && reads(item(&mut table), "Deadly"));
    item(&mut table).damage = 1;
    assert_eq!(ending(&table.started().take("mend", "20")), "Repaired");
}

#[test]
fn rule_10_a_plain_d20_decides_the_magic_and_awakenings_stay() {
    for (face, enchantments) in [("16", 0), ("17", 1)] {
        let mut table = shattered_and_glowing();
        item(&mut table).face.fields.set("awakening", 1_i64);
        assert_eq!(ending(&table.take("test", "19")), "");
        assert_eq!(ending(&table.take("magic", face)), "Rebuilt");
        let sword = item(&mut table);
        assert_eq!((sword.ruined, sword.enchantments.len()), (false, enchantments));
        assert!(reads(sword, "tier 1"));
    }
}

#[test]
fn rule_10_added_materials_reinforce_the_magic_and_add_effects() {
    let mut table = shattered_and_glowing();
    let added =
        ["Binding Resin", "Mithral"].map(|name| table.starter(EntryKind::Material, name).times(1));
    table.scene.terms.materials = added.into();
    assert_eq!(ending(&table.take("test", "19")), "Rebuilt");
    assert!(reads(item(&mut table), "Magic") && reads(item(&mut table), "weighs half"));
}

#[test]
fn rule_10_enchanting_the_pieces_saves_the_magic() {
    let mut table = shattered_and_glowing();
    let repair = table.scene.terms.clone();
    table.scene.terms.task = Task::Enchant;
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Glow");
    let mut table = table.started();
    table.take("enchant", "19");
    table.scene.terms = repair;
    let mut table = table.started();
    assert_eq!(ending(&table.take("test", "19")), "Rebuilt");
    assert_eq!(item(&mut table).enchantments.len(), 1);
}

#[test]
fn rule_10_an_old_curse_stays_and_does_not_show_in_the_rebuilding() {
    for curse in [None, Some(Curse::default())] {
        let mut table = shattered_and_glowing();
        item(&mut table).curse.clone_from(&curse);
        for face in ["1", "1", "19"] {
            table.take("test", face);
        }
        assert!(table.take("magic", "20").effects.contains(&Effect::Curse));
        assert_eq!(item(&mut table).curse, curse);
    }
}

#[test]
fn rule_14_a_dormant_material_added_at_a_rebuilding_needs_its_own_test() {
    let mut table = shattered_and_glowing();
    let activation = table.starter(EntryKind::Enchantment, "Activate Material");
    item(&mut table).enchantments.push(activation.clone());
    let added = ["Binding Resin", "Star Iron"];
    table.scene.terms.materials =
        added.map(|name| table.starter(EntryKind::Material, name).times(1)).into();
    assert_eq!(ending(&table.take("test", "19")), "Rebuilt");
    assert!(reads(item(&mut table), "Star Iron lies dormant"));

    (table.scene.terms.task, table.scene.terms.subject) = (Task::Enchant, activation);
    table.scene.terms.materials.clear();
    let mut table = table.started();
    assert_eq!(table.take("enchant", "19").checks[0].target, 18);
    assert!(reads(item(&mut table), "leaf"));
}
