//! Each rule and worked example of the challenge ruleset.

use std::collections::BTreeMap;

use super::Challenge;
use crate::catalogue::{EntryKind, Id};
use crate::fields::Fields;
use crate::good::Good;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::rules::testing::{Table, edited};
use crate::rules::{Cost, Effect, Lack, Onlooker, Role, Ruleset, Step, StoredState, Task};
use crate::time::Minutes;

/// Checks at +7.
const SMITH: &str = "level=5, intellect=3, ranks=4, Smithing, Woodworking, Magical Crafting";

fn table(stats: &str, recipe: &str, options: &str) -> Table {
    Table::new(&Challenge, stats).crafting(recipe, &[], options)
}

fn sword(options: &str) -> Table {
    table(SMITH, "Longsword", options)
}

/// Works the first half, and makes a check for each face.
fn played(table: Table, faces: &str) -> Table {
    let mut table = table.started();
    table.take("work", "");
    for face in faces.split_whitespace() {
        table.take("check", face);
    }
    table
}

fn tallies(table: &Table) -> (i64, i64) {
    let bars = table.procedure().status(&table.shown(), &table.state).unwrap().bars;
    (bars[0].done, bars[1].done)
}

fn hours(count: i64) -> Cost {
    Cost::Downtime(Minutes::hours(count))
}

/// The word that opens each lack.
fn lacking(table: &Table) -> Vec<String> {
    let word = |lack| match lack {
        Lack::Goods(name, _) => name,
        Lack::Other(text) => text.split([':', ' ']).next().unwrap().to_owned(),
    };
    table.plan().lacks.into_iter().map(word).collect()
}

fn made(step: &Step<StoredState>) -> (Item, i64) {
    match &step.effects[..] {
        [Effect::Make(item, count)] => ((**item).clone(), *count),
        other => panic!("nothing made: {other:?}"),
    }
}

fn edit_subject(table: &mut Table, text: &str) {
    let subject = &mut table.scene.terms.subject;
    subject.fields = edited(Challenge.book().fields_of(subject.kind), &subject.fields, text);
}

fn owned(table: &Table, recipe: &str, masterwork: bool) -> Item {
    let mut face = Nature::of(&table.starter(EntryKind::Recipe, recipe));
    face.fields.set("masterwork", masterwork);
    Item { owner: Some(table.scene.crafter.id), ..Item::new(face, Vec::new()) }
}

fn enchanting(recipe: &str, masterwork: bool) -> Table {
    let mut table = Table::new(&Challenge, SMITH).crafting(recipe, &[(1, "Wisp Essence")], "");
    table.scene.item = Some(owned(&table, recipe, masterwork));
    table.scene.terms.task = Task::Enchant;
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Keen Edge");
    table
}

#[test]
fn rule_1_tool_sets_come_at_odd_ranks() {
    let sets = ["Smithing", "Alchemy", "Tailoring", "Scribing", "Tinkering", "Woodworking"];
    let allows = |ranks: i64, count: usize| {
        let text = format!("ranks={ranks}, Snare Crafting, {}", sets[..count].join(", "));
        Challenge
            .check_stats(&Table::new(&Challenge, &text).scene.crafter.stats, &Fields::default())
    };
    for (ranks, count) in [(1, 1), (3, 2), (5, 3), (7, 4), (9, 5), (11, 6)] {
        assert!(allows(ranks, count).is_ok() && allows(ranks - 1, count).is_err(), "{ranks}");
    }
}

#[test]
fn rule_1_the_house_can_replace_the_tool_sets() {
    let table = sword("");
    let house = edited(&Challenge.book().house, &Fields::default(), "tool sets=Glassblowing");
    let stats = edited(&Challenge.stats(&house), &Fields::default(), "glassblowing");
    assert_eq!(stats.list("training"), ["Glassblowing"]);
    assert!(Challenge.check_entry(&table.scene.terms.subject, &house).is_err());
}

#[test]
fn rule_2_every_unmet_requirement_is_listed() {
    let mut elixir = table("level=10, ranks=5, Alchemy", "Elixir of Vigor", "");
    elixir.scene.crafter.stock.clear();
    assert_eq!(
        lacking(&elixir),
        ["Level", "Ranks", "Talent", "Workshop", "Formula", "Alchemy Tools"]
    );
    let stats = "level=11, ranks=6, Alchemy, Alchemical Crafting, workshops=laboratory";
    let mut elixir = table(stats, "Elixir of Vigor", "");
    elixir.scene.crafter.taught.insert(elixir.scene.terms.subject.id);
    assert_eq!(elixir.plan().lacks, []);
    assert_eq!(lacking(&table("ranks=0", "Longsword", "")), ["Ranks"]);
    assert_eq!(lacking(&table(SMITH, "Tripwire Snare", "")), ["Talent"]);
}

#[test]
fn rule_2_materials_are_half_the_price_unless_named() {
    assert_eq!(sword("").plan().coins, Coins(750));
    assert_eq!(table(SMITH, "Battleaxe", "").plan().coins, Coins::NONE);
}

#[test]
fn rule_2_an_example_stands_in_for_a_formula_if_a_gm_accepts_it() {
    let offered = || table(SMITH, "Repeating Crossbow", "example=yes").started();
    let mut table = offered();
    assert!(table.actions().iter().all(|action| matches!(action.role, Role::Ruling(_))));
    table.take("accept example", "");
    table.take("work", "");
    assert_eq!(table.take("check", "2 19").checks[0].roll.value(), 19);
    let mut table = offered();
    assert_eq!(
        table.take("reject example", "").effects,
        [Effect::Return(Good::Coins(Coins::gold(60)))]
    );
    assert_eq!(table.actions(), []);
}

#[test]
fn rule_3_without_the_tool_set_only_intellect_counts() {
    let outsider = "level=5, intellect=3, ranks=4, Alchemy, Magical Crafting";
    let total =
        |stats| played(table(stats, "Longsword", ""), "").take("check", "10").checks[0].total();
    assert_eq!((total(SMITH), total(outsider)), (17, 13));
    assert_eq!(lacking(&table(outsider, "Longsword", "style=masterwork")), ["Tool"]);
    assert_eq!(lacking(&table(outsider, "Warding Rune", "")), ["Tool"]);
    assert_eq!(played(table(outsider, "Longsword", ""), "20 20").actions().len(), 1);
}

#[test]
fn rule_4_ratings_set_dc_and_time_apart() {
    let mut mail = table(SMITH, "Chain Mail", "").started();
    assert_eq!(mail.action("work").cost, hours(40));
    mail.take("work", "");
    assert_eq!(mail.take("check", "10").checks[0].target, 15);
    edit_subject(&mut mail, "time=8 h");
    assert!(Challenge.check_entry(&mail.scene.terms.subject, &mail.scene.terms.house).is_err());
}

#[test]
fn rule_4_level_sets_a_floor_under_alchemy_and_magic() {
    for (level, dc) in [(4, 10), (5, 15), (10, 15), (11, 20), (16, 20), (17, 25)] {
        for (recipe, dc) in [("Healing Salve", dc), ("Dagger", 10)] {
            let mut table = table(SMITH, recipe, "");
            edit_subject(&mut table, &format!("level={level}"));
            assert_eq!(super::job::dc(&table.scene.terms), dc, "{recipe} {level}");
        }
    }
}

#[test]
fn rule_5_fortune_and_misfortune_touch_the_first_check_and_cancel() {
    for (workspace, formula, faces, kept) in [
        (1, false, "9 12", 12),
        (0, true, "9 12", 12),
        (1, true, "9 12", 12),
        (-1, false, "9 12", 9),
        (-1, true, "10", 10),
    ] {
        let mut table = table(&format!("{SMITH}, workspace={workspace}"), "Longsword", "");
        table.scene.crafter.taught.extend(formula.then_some(table.scene.terms.subject.id));
        let mut table = played(table, "");
        assert_eq!(table.take("check", faces).checks[0].roll.value(), kept);
        assert_eq!(table.take("check", "10").checks[0].roll.faces, [10]);
    }
}

#[test]
fn rule_6_checks_come_at_half_time_and_take_none() {
    assert_eq!(sword("").started().action("work").cost, hours(8));
    assert_eq!(played(sword(""), "8 8").action("check").cost, Cost::Free);
    assert_eq!(played(sword(""), "8 8 8").action("finish").cost, hours(8));
}

#[test]
fn rule_7_criticals_erase_or_count_twice() {
    for (faces, expected) in [("20", (2, 0)), ("1", (0, 2)), ("8 1", (0, 1)), ("7 20 1", (0, 1))] {
        assert_eq!(tallies(&played(sword(""), faces)), expected, "{faces}");
    }
    let after = |stats, recipe, face| tallies(&played(table(stats, recipe, ""), face));
    assert_eq!((after(SMITH, "Dagger", "18"), after(SMITH, "Dagger", "17")), ((2, 0), (1, 0)));
    let clumsy = "intellect=-5";
    assert_eq!(
        (after(clumsy, "Longsword", "5"), after(clumsy, "Longsword", "6")),
        ((0, 2), (0, 1))
    );
    assert_eq!(after("intellect=30", "Dagger", "1"), (0, 2));
}

#[test]
fn rule_8_the_outcome_sets_the_time_left() {
    for (faces, left) in
        [("20 8", 4), ("20 7 8", 8), ("8 7 7 7", 16), ("7 7 7", 24), ("8 7 7 1", 24)]
    {
        assert_eq!(played(sword(""), faces).action("finish").cost, hours(left), "{faces}");
    }
    let lost = played(sword("style=masterwork"), "7 7 7").take("finish", "");
    assert!(!made(&lost).0.face.fields.flag("masterwork"));
}

#[test]
fn rule_9_abandoning_costs_half_once_a_check_is_made() {
    let give_up =
        |table: &Table| table.procedure().abandon(&table.shown(), &table.state, false).unwrap();
    assert_eq!(give_up(&played(sword(""), "")).effects, [Effect::Return(Good::Coins(Coins(750)))]);
    assert_eq!(give_up(&played(sword(""), "7")).effects, [Effect::Return(Good::Coins(Coins(375)))]);
    let axe = Table::new(&Challenge, SMITH).crafting("Battleaxe", &[(2, "Steel"), (1, "Oak")], "");
    let steel = axe.scene.terms.materials[0].id;
    let expected =
        [Effect::Return(Good::Material(steel, 1)), Effect::Return(Good::Coins(Coins::NONE))];
    assert_eq!(give_up(&played(axe, "7")).effects, expected);
    assert!(played(sword(""), "7 7").take("check", "7").decision);
}

#[test]
fn rule_9_the_half_is_of_the_whole_and_the_dearer_odd_one_is_lost() {
    let returned = |counts: [i64; 3]| {
        let used = [(counts[0], "Steel"), (counts[1], "Crucible Steel"), (counts[2], "Oak")];
        let axe = played(Table::new(&Challenge, SMITH).crafting("Battleaxe", &used, ""), "7");
        let effects = axe.procedure().abandon(&axe.shown(), &axe.state, true).unwrap().effects;
        let back = |held: &crate::catalogue::Ingredient| {
            (1..9)
                .find(|count| effects.contains(&Effect::Return(Good::Material(held.id, *count))))
                .unwrap_or(0)
        };
        axe.scene.terms.materials.iter().map(back).collect::<Vec<_>>()
    };
    // Crucible Steel is dearer than Steel, and Steel than Oak.
    assert_eq!(returned([1, 1, 1]), [1, 0, 0]);
    assert_eq!(returned([2, 1, 1]), [1, 0, 1]);
    assert_eq!(returned([3, 3, 2]), [2, 1, 1]);
}

#[test]
fn rule_9_a_gm_rules_on_the_essence_after_the_ending() {
    for (ruling, returned) in [("return essence", true), ("waste essence", false)] {
        let mut table = played(enchanting("Longsword", true), "7");
        let step = table.procedure().abandon(&table.shown(), &table.state, true).unwrap();
        assert_eq!(step.effects, [Effect::Return(Good::Coins(Coins::gold(15)))]);
        table.state = step.state;
        let essence = Effect::Return(Good::Material(table.scene.terms.materials[0].id, 1));
        assert_eq!(table.take(ruling, "").effects.contains(&essence), returned);
        assert_eq!(table.actions(), []);
    }
}

#[test]
fn rule_10_a_batch_shares_its_time_but_not_its_materials() {
    let mut arrows = table(SMITH, "Arrows", "");
    arrows.scene.terms.quantity = 4;
    assert_eq!((arrows.plan().batch, arrows.plan().coins), (4, Coins::gold(2)));
    assert_eq!(sword("").plan().batch, 1);
    let mut arrows = played(arrows, "8 8 8");
    assert_eq!(arrows.action("finish").cost, hours(2));
    assert_eq!(made(&arrows.take("finish", "")).1, 4);
}

#[test]
fn rule_11_a_declared_masterwork_is_harder_and_dearer() {
    assert_eq!(sword("style=masterwork").plan().coins, Coins(1_125));
    let mut declared = played(sword("style=masterwork"), "12 13 13 13");
    assert_eq!(tallies(&declared), (3, 1));
    assert!(made(&declared.take("finish", "")).0.face.fields.flag("masterwork"));
    let mail = table(SMITH, "Chain Mail", "style=masterwork");
    assert_eq!(mail.procedure().needs(&mail.scene.terms).slots, [(15, "metal".to_owned())]);
    assert_eq!(lacking(&table(SMITH, "Arrows", "style=masterwork")), ["Style"]);
}

#[test]
fn rule_11_a_critical_offers_an_undeclared_masterwork() {
    let mut declined = played(sword(""), "20 8");
    assert_eq!(declined.action("finish").role, Role::Default);
    assert!(!made(&declined.take("finish", "")).0.face.fields.flag("masterwork"));
    let mut paid = played(sword(""), "20 8");
    assert_eq!(paid.take("masterwork", "").effects, [Effect::Spend(Good::Coins(Coins(375)))]);
    assert_eq!(paid.actions().len(), 1);
    assert!(made(&paid.take("finish", "")).0.face.fields.flag("masterwork"));
    let mail = Table::new(&Challenge, SMITH).crafting("Chain Mail", &[(10, "Steel")], "");
    assert_eq!(played(mail, "20 8").action("masterwork").lacks, [Lack::Goods("Steel".into(), 5)]);
}

#[test]
fn rule_12_each_kind_of_masterwork_has_its_benefit() {
    let table = sword("");
    let read = |item: &Item| Challenge.describe(item, Onlooker::Anyone, &table.scene.terms.house);
    for (recipe, benefit) in [
        ("Longsword", "attack"),
        ("Chain Mail", "Soak"),
        ("Steel Shield", "shield bonus"),
        ("Lockpicks", "Advantage"),
    ] {
        assert!(read(&owned(&table, recipe, true))[2].contains(benefit));
        assert_eq!(read(&owned(&table, recipe, false)).len(), 1);
    }
    let mut ring = owned(&table, "Signet Ring", true);
    ring.face.recipe.fields.set("durability", 6);
    assert_eq!(read(&ring)[1..], ["Masterwork", "Durability 12", "double Broken Threshold"]);
}

#[test]
fn rule_12_a_masterwork_tool_helps_its_own_work() {
    for (tool, masterwork, total) in
        [("Forging Hammer", true, 19), ("Forging Hammer", false, 17), ("Alembic", true, 17)]
    {
        let mut table = played(sword(""), "");
        table.scene.crafter.items = vec![owned(&table, tool, masterwork)];
        assert_eq!(table.take("check", "10").checks[0].total(), total);
    }
}

#[test]
fn rule_13_an_essence_binds_only_into_a_suitable_masterwork() {
    assert_eq!(lacking(&enchanting("Longsword", false)), ["Base"]);
    assert_eq!(lacking(&enchanting("Steel Shield", true)), ["Base"]);
    let mut table = played(enchanting("Longsword", true), "7 7 7");
    assert_eq!(table.procedure().needs(&table.scene.terms).slots, [(1, "essence".to_owned())]);
    table.take("finish", "");
    assert_eq!(table.scene.item.as_ref().unwrap().enchantments[0].name, "Keen Edge");
    assert_eq!(lacking(&table), ["Base"]);
    let mut magic = sword("");
    edit_subject(&mut magic, "talent=Magical Crafting");
    assert!(Challenge.check_entry(&magic.scene.terms.subject, &magic.scene.terms.house).is_err());
}

#[test]
fn worked_example_7_20_8_8_is_a_critical() {
    let mut table = played(sword(""), "");
    for (face, expected) in [("7", (0, 1)), ("20", (1, 0)), ("8", (2, 0)), ("8", (3, 0))] {
        table.take("check", face);
        assert_eq!(tallies(&table), expected);
    }
    assert_eq!(table.take("finish", "").ending.unwrap().marks, ["Challenge won", "Won critically"]);
}

#[test]
fn worked_example_the_marks_carry_the_chances_of_winning() {
    let mut table = played(sword(""), "");
    let mut open = BTreeMap::from([(table.state.to_string(), 1.0)]);
    let mut marked = BTreeMap::<String, f64>::new();
    while let Some((state, chance)) = open.pop_first() {
        let state: StoredState = state.parse().unwrap();
        table.state = state.clone();
        if table.actions()[0].id == "finish" {
            for mark in table.take("finish", "").ending.unwrap().marks {
                *marked.entry(mark.into_owned()).or_default() += chance;
            }
        } else if chance > 1e-14 {
            for face in 1..=20 {
                table.state = state.clone();
                let next = table.take("check", &face.to_string()).state.to_string();
                *open.entry(next).or_default() += chance / 20.0;
            }
        }
    }
    assert!((marked["Challenge won"] - 394_397.0 / 529_340.0).abs() < 1e-9);
    assert!((marked["Won critically"] - 106_374_481.0 / 880_027_750.0).abs() < 1e-9);
}

#[test]
fn a_hidden_modifier_bends_the_check_and_is_marked_as_the_materials() {
    let mut table = Table::new(&Challenge, SMITH).crafting("Longsword", &[(1, "Steel")], "");
    table.scene.terms.materials[0].fields.set("modifier", -3);
    let check = played(table, "").take("check", "10").checks.remove(0);
    assert_eq!(check.total(), 14);
    assert!(check.modifiers.last().unwrap().from_materials);
}

#[test]
fn any_tallies_that_a_gm_sets_leave_a_way_to_finish() {
    for (successes, failures) in [(i64::MAX, i64::MAX), (i64::MIN, i64::MIN), (-1, 9)] {
        let mut table = played(sword(""), "");
        table.state["successes"] = successes.into();
        table.state["failures"] = failures.into();
        while table.actions()[0].id == "check" {
            table.take("check", "10");
        }
        assert!(table.take("finish", "").ending.is_some());
    }
}

#[test]
fn a_repair_is_one_check_against_the_items_dc() {
    let mut table = sword("");
    table.scene.terms.task = Task::Repair;
    table.scene.item = Some(Item { id: Id(1), damage: 2, ..owned(&table, "Longsword", false) });
    let mut table = table.started();
    assert_eq!(table.take("attempt", "8").checks[0].margin(), 0);
    assert_eq!(table.scene.item.unwrap().damage, 0);
}

#[test]
fn every_starter_is_valid_and_can_be_planned_from_starter_materials() {
    let book = Challenge.book();
    let mut table = enchanting("Longsword", true);
    let house = table.scene.terms.house.clone();
    Challenge.check_house(&house).unwrap();
    let example = Table::new(&Challenge, &book.example_stats).scene.crafter.stats;
    Challenge.check_stats(&example, &house).unwrap();
    for entry in table.scene.catalogue.clone() {
        Challenge.check_entry(&entry, &house).unwrap();
        table.scene.terms.task = match entry.kind {
            EntryKind::Material => continue,
            EntryKind::Recipe => Task::Craft,
            EntryKind::Enchantment => Task::Enchant,
        };
        table.scene.terms.subject = entry.clone();
        let mut cost = table.plan().coins;
        for (count, slot) in table.procedure().needs(&table.scene.terms).slots {
            let fitting = book.starters.iter().find(|each| each.times(1).fits(&slot));
            cost = cost.plus(fitting.unwrap().price().times(count));
        }
        assert!(cost >= entry.price().cost(50), "{} is too cheap to make", entry.name);
    }
}

#[test]
fn a_cost_is_rounded_once_on_its_total() {
    let priced = |price: &str, options| {
        let mut table = sword(options);
        edit_subject(&mut table, &format!("price={price}"));
        table
    };
    let mut tacks = priced("1 cp", "");
    tacks.scene.terms.quantity = 10;
    assert_eq!(tacks.plan().coins, Coins(5));
    // Half of 5 cp, and half as much again, is 3.75 cp, whether or not it was declared.
    assert_eq!(priced("5 cp", "style=masterwork").plan().coins, Coins(4));
    let mut undeclared = played(priced("5 cp", ""), "20 20");
    assert_eq!(undeclared.scene.terms.coins, Coins(3));
    assert_eq!(undeclared.take("masterwork", "").effects, [Effect::Spend(Good::Coins(Coins(1)))]);
}

#[test]
fn a_project_that_began_as_ordinary_work_does_not_turn_alchemical() {
    let mut table = table("level=11, ranks=6, Alchemy", "Longsword", "");
    edit_subject(&mut table, "tool set=Alchemy, level=11, dc rating=Simple");
    assert_eq!(lacking(&table), ["Talent"]);
    table.state = serde_json::json!({"stage": "second_half"});
    assert_eq!(table.take("check", "10").checks[0].target, 10);
}

#[test]
fn each_half_is_a_stretch_unless_a_masterwork_is_on_offer() {
    let stretch = |table: &Table| {
        let stretch = table.procedure().stretch(&table.shown(), &table.state).unwrap()?;
        assert_eq!(table.action(stretch.action).cost, Cost::Downtime(stretch.downtime));
        Some((stretch.action, stretch.finishes))
    };
    assert_eq!(stretch(&sword("").started()), Some(("work", false)));
    assert_eq!(stretch(&played(sword(""), "10")), None);
    assert_eq!(stretch(&played(sword(""), "10 10 10")), Some(("finish", true)));
    assert_eq!(stretch(&played(sword(""), "20 10")), None);
}
