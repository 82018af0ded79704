//! Disguises, forgeries, and the attempts to see through them.

use super::{Rise, blade, disguising, figures, finished, holding, status, table};
use crate::dice::{Dice, Die, Roll};
use crate::fields::Fields;
use crate::item::{Grasp, Item};
use crate::refusal::Refusal;
use crate::rules::testing::Table;
use crate::rules::{Audience, Effect, Onlooker, Ruleset, Step, StoredState, Task};

/// Shows chosen faces, and records each hidden die that is asked for.
struct Loaded {
    open: i64,
    hidden: i64,
    drawn: Vec<Die>,
}

impl Dice for Loaded {
    fn roll(&mut self, die: Die) -> Result<Roll, Refusal> {
        Ok(die.showing(vec![self.open]))
    }

    fn roll_hidden(&mut self, die: Die) -> Roll {
        self.drawn.push(die);
        die.showing(vec![self.hidden])
    }
}

fn examine(stats: &str, item: &Item, open: i64, hidden: i64) -> (Step<StoredState>, Vec<Die>) {
    let table = holding(stats, Task::Identify, item.clone()).started();
    let mut dice = Loaded { open, hidden, drawn: Vec::new() };
    let none = Fields::default();
    let step = table.procedure().step(&table.shown(), &table.state, "identify", &none, &mut dice);
    (step.unwrap(), dice.drawn)
}

/// All of a step that reaches a player.
fn seen(mut step: Step<StoredState>) -> String {
    step.checks.retain(|check| check.audience != Audience::Gm);
    format!("{step:?}")
}

fn hidden_blade() -> Item {
    finished(disguising("Runed Blade", &[], "Broadsword").started())
}

fn broadsword() -> Item {
    finished(table("metal=6", "Broadsword", "").started())
}

#[test]
fn rule_4_a_disguise_needs_another_item_to_pass_for() {
    assert_eq!(table("", "Runed Blade", "style=disguised").plan().lacks.len(), 1);
    assert_eq!(disguising("Dagger", &[], "Dagger").plan().lacks.len(), 1);
    assert_eq!(hidden_blade().truth.unwrap().name, "Runed Blade");
}

#[test]
fn rule_4_a_gm_judges_a_far_fetched_disguise() {
    let mut table = disguising("Sleeping Venom", &[], "Healing Potion").started();
    assert!(table.actions().iter().all(|action| action.is_for_gm()));
    table.take("allow disguise", "");
    assert_eq!(finished(table).face.name, "Healing Potion");
}

#[test]
fn rule_4_a_gm_judges_any_disguise_within_the_catch_all_category() {
    for skill in ["bone", "wood"] {
        let mut table = disguising("Bone Dice", &[], "Ballista");
        table.scene.terms.model.as_mut().unwrap().fields.set("skill", skill);
        assert!(table.started().action("allow disguise").is_for_gm());
    }
    let honest = table("bone=6", "Bone Dice", "");
    assert!(honest.plan().warnings.is_empty());
}

#[test]
fn rule_4_a_disguise_can_be_made_above_the_top_rank() {
    let mut table = disguising("Runed Blade", &[], "Dagger");
    table.scene.terms.subject.fields.set("rank", 7);
    assert_eq!(figures(table), (625_000, 21, 192));
}

#[test]
fn rule_5_a_forgery_is_a_rank_lower_but_never_below_0() {
    assert_eq!(figures(table("", "Broadsword", "style=forgery")), (10, 5, 12));
    let mut whip = table("", "Chain Whip", "style=forgery");
    whip.scene.terms.subject.fields.set("rank", 2);
    // A quarter of 5 metal, as 10 gp is of 40.
    assert_eq!(whip.procedure().needs(&whip.scene.terms).slots, [(2, "metal".to_owned())]);
}

#[test]
fn rule_6_a_fake_is_private_and_equals_an_honest_item_but_for_its_truth() {
    let secret = |options| table("", "Dagger", options).plan().secret;
    assert_eq!(["", "style=forgery", "style=disguised"].map(secret), [false, true, true]);
    let outside = |item| Item { truth: None, ..item };
    assert_eq!(outside(blade("style=forgery")), blade(""));
    assert_eq!(outside(hidden_blade()), broadsword());

    let bow = Table::new(&Rise, "wood=6").crafting("Longbow", &[(5, "Ash Wood")], "");
    let spear = disguising("Antler Spear", &[(2, "Antler"), (3, "Ash Wood")], "Longbow");
    let sword = disguising("Runed Blade", &[(1, "Ash Wood")], "Longbow");
    assert_eq!(sword.procedure().needs(&sword.scene.terms).slots, [(1, "wood".to_owned())]);
    let bow = finished(bow.started());
    for fake in [spear, sword] {
        assert_eq!(outside(finished(fake.started())), bow);
    }
}

#[test]
fn rule_7_identifying_takes_one_try_and_tells_only_the_examiner() {
    for (face, learnt) in [("2", false), ("3", true)] {
        let mut table = holding("metal=6", Task::Identify, blade("")).started();
        let read = |table: &Table, onlooker: Onlooker<'_>| {
            let item = table.scene.item.as_ref().unwrap();
            Rise.describe(item, onlooker, &table.scene.terms.house).join("; ")
        };
        assert_eq!(read(&table, Onlooker::Character(&table.scene.crafter)), "");
        let check = table.take("identify", face).checks.remove(0);
        assert_eq!(check.arithmetic == Audience::Everyone, learnt);
        assert_eq!(table.scene.crafter.tally("identified:77") > 0, learnt);
        assert_eq!(read(&table, Onlooker::Anyone), "");
        assert!(read(&table, Onlooker::Gm).contains("rank 2"));
        assert!(table.procedure().plan(&table.shown()).unwrap_err().0.contains("one try"));
        table.scene.item.as_mut().unwrap().face.grasp = Grasp::Identified;
        assert!(
            read(&table, Onlooker::Anyone).contains("rank 2 item, worth 200 gp; Trace the runes")
        );
    }
}

#[test]
fn rule_7_only_a_critical_sees_through_a_disguise() {
    // A Broadsword is rank 0 and common: 5 − 2.
    let (fooled, drawn) = examine("metal=6", &hidden_blade(), 6, 90);
    assert_eq!(fooled.checks[0].target, 3);
    let (honest, honest_drawn) = examine("metal=6", &broadsword(), 6, 90);
    assert_eq!((seen(fooled), drawn), (seen(honest), honest_drawn));
    let (critical, _) = examine("metal=6", &hidden_blade(), 7, 1);
    assert!(critical.effects.contains(&Effect::LearnTruth));
    assert!(critical.facts[0].text.contains("Runed Blade"));
}

#[test]
fn rule_8_a_forgery_is_caught_by_an_opposed_check_without_ties() {
    let (forgery, honest) = (blade("style=forgery"), blade(""));
    // Against the maker's +6, equals tie on 10 pairs and win 45; +8 ties on 8 and wins 64.
    for (stats, pairs, wins) in [("metal=6", 90, 45), ("metal=8", 92, 64), ("metal=-4", 100, 0)] {
        let mut caught = 0;
        for hidden in 1..=pairs {
            let open = 1 + hidden % 10;
            let (step, drawn) = examine(stats, &forgery, open, hidden);
            assert_eq!(drawn, [Die::Plain(pairs as u16)]);
            if step.effects.contains(&Effect::LearnTruth) {
                caught += 1;
            } else {
                let (same, drawn) = examine(stats, &honest, open, 1);
                assert_eq!((seen(step), drawn.len()), (seen(same), 1));
            }
        }
        assert_eq!(caught, wins, "{stats}");
    }
}

#[test]
fn rule_9_repairing_a_fake_looks_like_repairing_the_real_thing_and_it_stays_fake() {
    for (fake, honest) in [(hidden_blade(), broadsword()), (blade("style=forgery"), blade(""))] {
        for ruined in [false, true] {
            let mend = |item: &Item| {
                let item = Item { damage: 1, ruined, ..item.clone() };
                let mut table = holding("metal=20", Task::Repair, item).started();
                let before = format!("{:?} {:?}", table.plan(), status(&table));
                let mut step = table.take("work", "10");
                step.effects.clear();
                (before + &seen(step), table.scene.item.unwrap())
            };
            let (looks, mended) = mend(&fake);
            assert_eq!(looks, mend(&honest).0);
            assert_eq!((mended.damage, &mended.truth), (0, &fake.truth));
        }
    }
}

#[test]
fn a_fake_shows_its_extra_materials_and_records_those_that_it_hides() {
    let blade = |options| {
        let table = Table::new(&Rise, "metal=6");
        finished(table.crafting("Runed Blade", &[(1, "Star Iron")], options).started())
    };
    assert_eq!(Item { truth: None, ..blade("style=forgery") }, blade(""));

    let used = [(2, "Antler"), (3, "Ash Wood"), (1, "Star Iron")];
    let spear = finished(disguising("Antler Spear", &used, "Longbow").started());
    let shown: Vec<_> = spear.materials.iter().map(|used| used.name.as_str()).collect();
    assert_eq!(shown, ["Ash Wood", "Star Iron"]);
    let house = Fields::default().or_defaults(&Rise.book().house);
    assert!(Rise.describe(&spear, Onlooker::Gm, &house).contains(&"Hidden inside: Antler".into()));
}

#[test]
fn a_fake_lists_a_surplus_as_an_honest_item_does() {
    let bow = |options| {
        finished(
            Table::new(&Rise, "wood=6").crafting("Longbow", &[(8, "Ash Wood")], options).started(),
        )
    };
    assert_eq!(Item { truth: None, ..bow("style=forgery") }, bow(""));
}

#[test]
fn a_disguise_that_began_without_a_gm_goes_on_without_one() {
    let mut table = disguising("Dagger", &[], "Breastplate").started();
    assert!(table.action("allow disguise").is_for_gm());
    table.state = serde_json::json!({"minutes": 480, "disguise_allowed": false});
    assert_eq!(finished(table).face.name, "Breastplate");
}
