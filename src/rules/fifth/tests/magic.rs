//! Potions, scrolls, magic items, their bases and the search for their materials.

use super::{MAKER, finished, table, table_for};
use crate::catalogue::EntryKind;
use crate::odds::longhand::assert_short_cuts_hold;
use crate::rules::fifth::Fifth;
use crate::rules::fifth::project::Project;
use crate::rules::srd::testing::{gold, made};
use crate::rules::srd::tools;
use crate::rules::testing::{Table, edited};
use crate::rules::{Effect, Onlooker, Ruleset};

fn described(table: Table) -> Vec<String> {
    Fifth.describe(&finished(table).item, Onlooker::Anyone, &Default::default())
}

fn enchanting(item: &str, enchantment: &str) -> Table {
    Table::new(&Fifth, MAKER).enchanting(item, enchantment)
}

#[test]
fn rule_6_a_potion_of_healing_needs_herbalism_and_no_arcana() {
    assert!(table_for("Herbalism Kit", "Potion of Healing").lacking().is_empty());
    assert_eq!(table_for("Alchemist's Supplies", "Potion of Healing").lacking(), ["Proficiency"]);
    assert_eq!(
        table_for("Herbalism Kit", "Potion of Healing (greater)").lacking(),
        ["Proficiency"]
    );
}

#[test]
fn rule_7_a_scroll_needs_arcana_or_calligraphy_and_the_spell() {
    let scroll = |stats| {
        let mut table = table_for(stats, "Scroll of Fireball");
        table.scene.crafter.stock.clear();
        table.lacking()
    };
    assert!(scroll("Arcana, prepared=fireball").is_empty());
    assert_eq!(scroll("Calligrapher's Supplies, prepared=Fireball"), ["Calligrapher's Supplies"]);
    assert_eq!(scroll(""), ["Proficiency", "Spells"]);
}

#[test]
fn rule_7_the_spell_is_prepared_on_each_day() {
    let mut scroll = table("Scroll of Fireball").started();
    scroll.take("work", "");
    assert_eq!(scroll.stats("prepared=Shield").action("work").lacks.len(), 1);
}

#[test]
fn rule_7_components_are_at_hand_and_go_only_at_the_end() {
    assert_eq!(table("Scroll of Identify").lacking(), ["Identify Focus"]);
    assert_eq!(table("Dart").starter(EntryKind::Material, "Identify Focus").price(), gold(100.0));
    assert_eq!(table("Scroll of Revivify").lacking(), ["Revivify Component"]);
    let mut scroll = table("Scroll of Revivify").holding("Revivify Component").started();
    assert!((0..4).all(|_| scroll.take("work", "").effects.is_empty()));
    assert_eq!(scroll.take("work", "").effects[0], Effect::Consume("Revivify Component".into(), 1));
}

#[test]
fn rule_7_a_scroll_keeps_its_scribes_numbers() {
    let scribed = |recipe| described(table(recipe).stats("save dc=15, spell attack=7, level=5"));
    assert_eq!(scribed("Scroll of Fireball"), ["Uncommon scroll", "Save DC 15", "Spell attack +7"]);
    assert_eq!(scribed("Scroll of Fire Bolt")[3], "Cast at level 5");
}

#[test]
fn rule_8_a_blank_scroll_takes_no_spell_of_the_srd() {
    let blank =
        |options| Table::new(&Fifth, MAKER).crafting("Spell Scroll (cantrip)", &[], options);
    assert_eq!(blank("").lacking(), ["Spell"]);
    assert_eq!(blank("spell=Fireball").lacking(), ["Spell"]);
    assert_eq!(blank("spell=Home Brew").lacking(), ["Spells"]);
}

#[test]
fn rule_8_brewing_and_scribing_take_no_assistant_and_no_search() {
    for recipe in ["Potion of Healing", "Scroll of Fireball"] {
        let table = table(recipe).stats("settlement=wilds, hirelings=1").started();
        assert_eq!((table.joining(MAKER), table.actions().len()), (None, 1));
        assert_eq!(table.actions()[0].id, "work");
    }
}

#[test]
fn rule_9_a_magic_item_needs_arcana_its_tool_and_every_spell() {
    assert_eq!(
        table_for("", "Wand of Fireballs").lacking(),
        ["Proficiency", "Proficiency", "Spells"]
    );
    assert_eq!(table("Staff of Fire").lacking(), ["Spells"]);
    let wand = table("Wand of Fireballs").started();
    assert_eq!(wand.joining("Arcana, Woodcarver's Tools"), Some(Vec::new()));
    assert_eq!(wand.joining("Woodcarver's Tools").unwrap().len(), 1);
}

#[test]
fn rule_9_the_tool_follows_the_category_and_the_base() {
    for (recipe, base, expected) in [
        ("Armor +1", "Padded Armor", &["Weaver's Tools"][..]),
        ("Shield +1", "Shield", &["Smith's Tools"]),
        ("Weapon +1", "Whip", &["Leatherworker's Tools"]),
        ("Weapon +1", "Club", &["Woodcarver's Tools"]),
        ("Weapon +1", "Musket", &["Tinker's Tools"]),
        ("Potion of Flying", "", &["Alchemist's Supplies", "Herbalism Kit"]),
        ("Ring of Warmth", "", &["Jeweler's Tools"]),
        ("Staff of Striking", "", &["Woodcarver's Tools"]),
        ("Bag of Holding", "", &["Tinker's Tools"]),
    ] {
        let table = if base.is_empty() { table(recipe) } else { table(recipe).based_on(base) };
        assert_eq!(tools::for_project(&table.scene), expected, "{recipe}");
    }
    let bag = table("Bag of Holding").subject("tools=Weaver's Tools");
    assert_eq!(tools::for_project(&bag.scene), ["Weaver's Tools"]);
}

#[test]
fn rule_10_an_artifact_cannot_be_made() {
    assert_eq!(table("Dragon Orb").lacking()[0], "Rarity");
}

#[test]
fn rule_11_the_base_must_be_chosen_and_must_suit() {
    assert_eq!(table("Weapon +1").lacking(), ["Base"]);
    let offered = |recipe| -> Vec<_> {
        table(recipe).plan().choices.remove(0).options.into_iter().map(|(name, _)| name).collect()
    };
    assert_eq!(offered("Sun Blade"), ["Longsword"]);
    assert_eq!((offered("Armor +1").len(), offered("Mithral Armor").len()), (12, 8));
    for (recipe, base) in [
        ("Armor +1", "Shield"),
        ("Mithral Armor", "Hide Armor"),
        ("Flame Tongue", "Longbow"),
        ("Weapon +1", "Sun Blade"),
    ] {
        assert!(table(recipe).based_on(base).refusal().contains("cannot be made from"), "{recipe}");
    }
    assert!(table("Dart").based_on("Longsword").refusal().contains("Leave base out"));
}

#[test]
fn rule_11_enchanting_turns_a_held_base_into_the_magic_item() {
    let done = finished(enchanting("Plate Armor", "Armor +1"));
    assert_eq!((done.cost, done.days), (gold(2_000.0), 50.0));
    assert_eq!((&*done.item.face.name, done.item.face.value), ("Plate Armor +1", gold(5_500.0)));
    let mut again = enchanting("Plate Armor", "Armor +2");
    again.scene.item = Some(done.item);
    assert!(again.refusal().contains("already a magic item"));
    assert_eq!(finished(enchanting("Maul", "Flame Tongue")).item.face.name, "Flame Tongue (Maul)");
}

#[test]
fn rule_11_the_rest_of_a_bundle_is_kept() {
    let halves = made(&finished(enchanting("Arrows", "Ammunition +1")).last);
    let halves: Vec<_> = halves
        .iter()
        .map(|(it, _)| (&*it.face.name, it.face.value, it.face.fields.number("pieces")))
        .collect();
    assert_eq!(halves, [("Arrows +1", gold(200.5), 10), ("Arrows", gold(0.5), 10)]);
}

#[test]
fn rule_12_materials_are_on_sale_at_or_under_the_chance() {
    for (settlement, chance) in [("city", 75), ("town", 25)] {
        for (face, next) in [(chance, "work"), (chance + 1, "look")] {
            let mut rod =
                table("Immovable Rod").stats(&format!("settlement={settlement}")).started();
            rod.take("look", &face.to_string());
            assert_eq!(rod.actions()[0].id, next);
        }
    }
    assert_eq!(table("Immovable Rod").stats("settlement=wilds").lacking(), ["Materials"]);
    assert_eq!(table("Immovable Rod").house("city chance=100").started().actions()[0].id, "work");
}

#[test]
fn rule_12_a_miss_bars_that_item_for_seven_days_even_in_a_new_project() {
    let mut rod = table("Immovable Rod").started();
    assert_short_cuts_hold(Project, &rod);
    rod.take("look", "100");
    let mut rod = rod.started();
    for (today, lacks) in [(0, 1), (6, 1), (7, 0)] {
        rod.scene.today = today;
        assert_eq!(rod.action("look").lacks.len(), lacks, "day {today}");
    }
    rod.scene.today = 0;
    assert_eq!(rod.crafting("Wand of Secrets", &[], "").started().action("look").lacks, []);
}

#[test]
fn an_item_that_the_srd_curses_asks_for_its_curse() {
    let axe = finished(table("Berserker Axe").based_on("Greataxe"));
    assert_eq!(axe.last.effects[1], Effect::Curse);
    assert_eq!(
        described(table("Berserker Axe").based_on("Greataxe")),
        ["Rare weapon", "Needs attunement"]
    );
}

#[test]
fn rule_11_a_base_with_needs_of_its_own_is_crafted_first() {
    for needs in ["materials=3 Iron", "keeps=Anvil", "site=forge"] {
        for (source, lacks) in [("bought", &[][..]), ("crafted", &["Base"])] {
            let mut sword = Table::new(&Fifth, MAKER)
                .crafting("Weapon +1", &[], &format!("base from={source}"))
                .based_on("Greatsword");
            let base = sword.scene.terms.model.as_mut().unwrap();
            base.fields = edited(&Fifth.book().recipe, &base.fields, needs);
            assert_eq!(sword.lacking(), lacks, "{needs}");
        }
    }
}

#[test]
fn magic_ammunition_reads_alike_however_it_is_made() {
    for arrows in [table("Ammunition +1").based_on("Arrows"), enchanting("Arrows", "Ammunition +1")]
    {
        assert_eq!(described(arrows), ["Uncommon weapon", "10 pieces"]);
    }
}

#[test]
fn what_cannot_be_made_has_no_date() {
    for table in [table("Dragon Orb"), table("Potion of Climbing").house("edition=2014")] {
        assert_eq!(table.procedure().stretch(&table.scene, &table.plan().state), Ok(None));
    }
}
