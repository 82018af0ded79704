//! Tests of crafting, experiments, Awakenings and Curses.

use super::*;
use crate::catalogue::Entry;
use crate::dice::Die;
use crate::fields::Fields;
use crate::good::Good;
use crate::rules::{Cost, Lack};
use crate::time::Minutes;

fn progress(table: &Table) -> i64 {
    table.state["progress"].as_i64().unwrap()
}

fn experiment() -> Table {
    let materials = [(2, "Steel"), (1, "Oak")];
    let mut table =
        Table::new(&Soulcraft, SMITH).crafting("Longsword", &materials, "style=experiment");
    let blank = Fields::default().or_defaults(&BOOK.recipe);
    table.scene.terms.subject = Entry::new(EntryKind::Recipe, "Hook Sword", blank);
    table.started()
}

fn asks_gm(table: &Table) -> bool {
    table.actions().iter().any(|action| action.is_for_gm())
}

#[test]
fn worked_example_a_steel_longsword() {
    let mut table = sword_of("Steel").started();
    table.take("test", "4");
    assert_eq!(progress(&table), 0);
    table.take("test", "5");
    assert_eq!(progress(&table), 1);
    assert_eq!(made(&table.take("test", "10")).face.name, "Longsword");
}

#[test]
fn rule_1_only_the_best_trained_fitting_tool_adds_its_bonus() {
    let total = |table: Table| table.started().take("test", "4").checks[0].total();
    let untrained = Table::new(&Soulcraft, "trait=2, sb=2, Leatherworker's Tools");
    assert_eq!(total(untrained.crafting("Longsword", &[(2, "Steel")], "")), 8);
    let mut table = sword_of("Steel");
    let anvil = table.starter(EntryKind::Recipe, "Grandmaster's Anvil Set");
    table.scene.crafter.items.push(Item::new(Nature::of(&anvil), Vec::new()));
    assert_eq!(total(table), 11);
}

#[test]
fn rule_1_natural_rolls_decide_whatever_the_total() {
    for (stats, face, gain) in [("trait=30", "1", 0), ("trait=-10, sb=0", "20", 1)] {
        let mut table = Table::new(&Soulcraft, stats).crafting("Chain Shirt", &[], "").started();
        table.take("test", face);
        assert_eq!(progress(&table), gain);
    }
}

#[test]
fn rule_2_each_grade_has_its_ttv_and_goal() {
    for (grade, ttv, goal) in [(1_i64, 10, 3), (2, 13, 5), (3, 16, 8), (4, 19, 12), (5, 22, 16)] {
        let mut table = sword_of("Steel").started();
        table.scene.terms.subject.fields.set("grade", grade);
        assert_eq!(table.action("test").cost, Cost::Downtime(Minutes::hours(4)));
        assert_eq!(table.take("test", "2").checks[0].target, ttv);
        assert_eq!(
            table.procedure().status(&table.shown(), &table.state).unwrap().bars[0].goal,
            goal
        );
    }
}

#[test]
fn rule_3_the_lowest_quality_is_added() {
    for (other, modifier) in [
        ("Scrap Iron", -2),
        ("Rawhide", -1),
        ("Steel", 0),
        ("Yew", 1),
        ("Mithral", 2),
        ("Star Iron", 3),
    ] {
        let materials = [(1, "Star Iron"), (1, other)];
        let mut table =
            Table::new(&Soulcraft, SMITH).crafting("Longsword", &materials, "").started();
        assert_eq!(table.take("test", "2").checks[0].total(), 7 + modifier);
    }
}

#[test]
fn rule_4_a_masterwork_needs_fine_materials_and_no_failure() {
    let flawless = sword_of("Folded Steel").started().take("test", "19");
    assert!(reads(made(&flawless), "Masterwork") && reads(made(&flawless), "Silvered"));
    assert!(!reads(made(&sword_of("Steel").started().take("test", "19")), "Masterwork"));
    let mut table = sword_of("Folded Steel").started();
    table.take("test", "2");
    assert!(!reads(made(&table.take("test", "19")), "Masterwork"));
}

#[test]
fn rules_4_and_12_the_second_critical_failure_curses() {
    for (failures, is_cursed) in [(1, false), (2, true), (3, true)] {
        let mut table = sword_of("Steel").started();
        for _ in 0..failures {
            let step = table.take("test", "1");
            assert!(step.facts.iter().all(|fact| fact.audience == Audience::Crafter));
        }
        assert_eq!(table.take("test", "19").effects.contains(&Effect::Curse), is_cursed);
    }
}

#[test]
fn rule_5_every_tool_and_a_rare_recipe_are_needed() {
    let lacks = Table::new(&Soulcraft, SMITH).crafting("Cloak of Mists", &[], "").plan().lacks;
    let tools = ["Weaver's Tools", "Alchemist's Supplies"].map(|tool| Lack::Goods(tool.into(), 1));
    assert_eq!(lacks[..2], tools);
    assert!(matches!(&lacks[2], Lack::Other(text) if text.contains("/learn")));
}

#[test]
fn rule_6_a_hidden_quality_bends_the_roll_and_finishing_teaches_it() {
    let mut table = with_secret(sword_of("Steel"), "quality=Fine, effect=It sings").started();
    let first = table.take("test", "4");
    assert_eq!(seen(&first), seen(&sword_of("Steel").started().take("test", "5")));
    assert_eq!(first.effects, []);
    let last = table.take("test", "19");
    assert!(last.effects.contains(&Effect::LearnMaterials("weapon".into())));
    let mut sword = made(&last).clone();
    assert!(reads(&sword, "It sings"));
    sword.materials[0].veil(&BOOK.material);
    assert!(!reads(&sword, "It sings") && !reads(&sword, "Fine"));
}

#[test]
fn an_ordinary_stand_in_needs_a_gm_and_a_strange_one_does_not() {
    let mut table = sword_of("Antler");
    table.scene.terms.materials[0].substitute = true;
    let mut table = table.started();
    assert!(asks_gm(&table));
    let waiting = table.state.clone();
    table.take("allow", "");
    assert!(!asks_gm(&table));
    table.state = waiting;
    assert!(!asks_gm(&with_secret(table, "quality=Fine")));
}

#[test]
fn rule_7_an_experiment_is_hidden_at_disadvantage_and_teaches_a_recipe() {
    let mut table = experiment();
    assert!(
        table.try_take("details", "", "tools=Tinker's Tools").unwrap_err().0.contains("Tinker")
    );
    table.try_take("details", "", "category=weapon, grade=2, tools=Smith's Tools").unwrap();
    let check = table.take("test", "20 18").checks.remove(0);
    assert_eq!(
        (check.roll.die, check.target, check.arithmetic),
        (Die::Lower(20), 13, Audience::Gm)
    );
    let last = table.take("test", "19 19");
    let recipe = &made(&last).face.recipe;
    assert_eq!(recipe.fields.amounts("materials"), [(2, "Steel".into()), (1, "Oak".into())]);
    assert!(last.effects.contains(&Effect::Invent(recipe.clone().into())));
    assert!(last.effects.contains(&Effect::LearnMaterials("weapon".into())));
    assert!(!Soulcraft.is_public(recipe));
}

#[test]
fn rule_7_every_answer_of_the_gm_looks_alike() {
    let answered = |action, form| {
        let mut table = experiment();
        let step = table.try_take(action, "", form).unwrap();
        (seen(&step), table.procedure().conceal(&table.state).unwrap(), table.actions())
    };
    assert_eq!(answered("details", "category=tool, grade=5"), answered("accept", ""));
    assert_eq!(answered("unsuitable", "material=oak"), answered("accept", ""));
}

#[test]
fn an_experiment_that_ends_early_leaves_no_question_for_the_gm() {
    let mut table = experiment();
    let abandoned = table.procedure().abandon(&table.shown(), &table.state, false).unwrap();
    let declined = table.take("decline", "");
    for step in [abandoned, declined] {
        assert_eq!(step.effects.len(), 2);
        table.state = step.state;
        assert!(!asks_gm(&table));
    }
}

#[test]
fn rule_8_an_unsuitable_material_is_lost_after_one_test_whatever_the_roll() {
    for (fields, face) in [("unsuitable=weapon", "20"), ("suits=armor", "1")] {
        let materials = [(1, "Mithral"), (1, "Steel")];
        let table = Table::new(&Soulcraft, SMITH).crafting("Longsword", &materials, "");
        let mut table = with_secret(table, fields).started();
        let step = table.take("test", face);
        assert_eq!(ending(&step), "Unsuitable");
        let returned = step
            .effects
            .iter()
            .filter(|effect| matches!(effect, Effect::Return(Good::Material(..))));
        assert!(
            returned.eq([&Effect::Return(Good::Material(table.scene.terms.materials[1].id, 1))])
        );
        table.scene.terms.materials[0].veil(&BOOK.material);
        assert!(table.plan().warnings.concat().contains("Mithral has proved unsuitable"));
    }
    let mut table = experiment();
    table.try_take("unsuitable", "", "material=Oak").unwrap();
    assert_eq!(ending(&table.take("test", "19 19")), "Unsuitable");
}

#[test]
fn rule_11_awakenings_stop_at_tier_3_and_the_crafter_picks_each_power() {
    let mut table = sword_of("Steel").started();
    table.scene.terms.subject.fields.set("grade", 4_i64);
    let decisions: Vec<_> = (0..6).map(|_| table.take("test", "20").decision).collect();
    assert_eq!(decisions, [false, false, false, false, false, true]);
    table.take("awaken 1", "");
    table.take("awaken 2", "");
    let last = table.take("awaken 3", "");
    for phrase in ["tier 3", "Keen", "Elemental", "Swift"] {
        assert!(reads(made(&last), phrase), "{phrase}");
    }
}

#[test]
fn rule_13_a_tool_whose_spell_shares_a_tag_adds_1_progress() {
    for (tag, gain) in [("fire", 2), ("Cold", 1)] {
        let mut table = sword_of("Steel").started();
        table.scene.terms.subject.fields.set("tags", vec!["Fire".to_owned()]);
        let mut hammer = Nature::of(&table.starter(EntryKind::Recipe, "Forge Hammer"));
        hammer.fields.set("spell tags", vec![tag.to_owned()]);
        table.scene.crafter.items.push(Item::new(hammer, Vec::new()));
        table.take("test", "5");
        assert_eq!(progress(&table), gain);
    }
}
