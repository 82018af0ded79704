//! Design documents, and building from them.

use super::*;
use crate::good::Good;
use crate::rules::Lack;

fn consumed(name: &str) -> Effect {
    Effect::Consume(name.to_owned(), 1)
}

#[test]
fn rule_9_anyone_able_builds_from_a_design_and_inherits_its_flaws() {
    let mut designer = daiklave();
    play(&mut designer, &[("theorise", TIE), ("cost", ""), ("experiment", SUCCESS)]);
    answer(&mut designer, "gm word 1", "flaw=It sings.");
    let step = answer(&mut designer, "gm name exotic", "name=Frozen Lightning");
    let design = invented(&step, EntryKind::Recipe).remove(0);
    assert!(!Artifact.is_public(&design));
    assert_eq!(Artifact.check_entry(&design, &Fields::default()), Ok(()));
    assert_eq!(designer.take("finish", "").ending.unwrap().label, "Designed");

    let mut builder = planning("craft=5, exalt=Lunar, scale=1, resources=3", "Daiklave", "");
    builder.scene.terms.subject = Entry { id: Id(500), ..design };
    assert!(builder.plan().lines.contains(&"Flaw 1, rated 1: It sings.".to_owned()));
    assert_eq!(builder.plan().lacks, [Lack::Goods("Orichalcum".to_owned(), 1)]);
    grant(&mut builder, &["Orichalcum", "Frozen Lightning"]);
    let item = made(&play(&mut builder.started(), &[("build", SUCCESS); 2]));
    assert_eq!(item.face.name, "Daiklave");
    assert_eq!(described(&item), ["Level 2 artifact", "Minor flaw (1): It sings."]);
}

#[test]
fn rule_10_construction_needs_everything_first_and_takes_it_once() {
    let lacking = lacks(&designed("tool=no"), "build");
    assert!(lacking.contains("Orichalcum") && lacking.contains("Frozen Lightning"));
    let mut table = ready_to_build();
    let first = table.take("build", SUCCESS);
    assert_eq!(first.effects, [consumed("Frozen Lightning"), consumed("Orichalcum")]);
    let last = table.take("build", SUCCESS);
    assert!(matches!(last.effects[..], [Effect::Make(_, 1)]));
    assert_eq!(described(&made(&last)), described(&granted(&table, "Daiklave", 1)));
}

#[test]
fn rule_10_the_worst_workshop_of_a_roll_counts_for_its_reroll_and_for_no_later_roll() {
    let mut table = ready_to_build();
    for workshop in ["workshop=1", "workshop=-1", "workshop=2"] {
        set_stats(&mut table, workshop);
        table.procedure().spend_time(&table.shown(), &mut table.state, "build").unwrap();
    }
    crate::odds::longhand::assert_short_cuts_hold(super::super::craft::Craft, &table);
    play(&mut table, &[("build", FAILURE), ("gm reroll", "")]);
    assert_eq!(table.take("reroll", STYLE).checks[0].total(), 2 + 5 - 1);
    assert_eq!(terms_of(&mut table, "build"), (5 + 2, 4));
}

#[test]
fn rule_10_a_stored_workshop_of_earlier_rolls_does_not_count() {
    let mut table = ready_to_build();
    table.state["worst_workshop"] = (-2).into();
    table.procedure().spend_time(&table.shown(), &mut table.state, "build").unwrap();
    assert_eq!(terms_of(&mut table, "build"), (5, 4));
}

#[test]
fn a_kind_is_filled_with_the_cheapest_plain_material_that_no_other_slot_names() {
    let taken = |slots: &str| {
        let mut table = ready_to_build();
        let recipe = &mut table.scene.terms.subject.fields;
        *recipe = edited(&BOOK.recipe, recipe, &format!("materials={slots}"));
        for (name, fields) in
            [("Odd Ore", "price=1, secret=Hums"), ("Silver", "price=9"), ("Tin", "price=2")]
        {
            let fields = edited(&BOOK.material, &Fields::default(), fields).with("kind", "metal");
            table.scene.crafter.stock.push(Entry::new(EntryKind::Material, name, fields).times(1));
        }
        table.take("build", SUCCESS).effects.split_off(2)
    };
    assert_eq!(taken("1 metal"), [consumed("Tin")]);
    assert_eq!(taken("1 metal, 1 Tin"), [consumed("Tin"), consumed("Silver")]);
}

#[test]
fn rule_10_a_setback_is_a_complication_or_a_slowdown() {
    let mut table = ready_to_build();
    play(&mut table, &[("build", FAILURE), ("fail", ""), ("complication", "")]);
    assert!(lacks(&table, "build").contains("complication"));
    table.take("gm clear", "");
    assert_eq!(table.action("build").cost, workdays(30));
    play(&mut table, &[("build", TIE), ("cost", ""), ("slow", "")]);
    assert_eq!(table.action("build").cost, workdays(90));
}

#[test]
fn a_one_roll_construction_puts_its_materials_in_the_item() {
    let mut table = planning(SOLAR, "Everwarm Kettle", "").started();
    grant(&mut table, &["Orichalcum", "Bronze"]);
    let item = made(&play(&mut table, &[("experiment", SUCCESS), ("build", SUCCESS)]));
    let names: Vec<_> = item.materials.iter().map(|material| &material.name).collect();
    assert_eq!(names, ["Orichalcum", "Bronze"]);
}

#[test]
fn rule_7_an_exotic_tool_is_needed_throughout_and_not_used_up() {
    let mut table = designed("tool=yes");
    grant(&mut table, &["Orichalcum", "Frozen Lightning"]);
    assert_eq!(table.take("build", SUCCESS).effects, [consumed("Orichalcum")]);
    table.scene.crafter.stock.pop();
    assert!(lacks(&table, "build").contains("Frozen Lightning"));
}

#[test]
fn rules_7_and_15_a_lesser_artifact_stands_in_and_passes_on_its_thaumaturgy() {
    let mut table = designed("tool=no");
    grant(&mut table, &["Orichalcum"]);
    set_stats(&mut table, "magitech=3");
    table.scene.crafter.items =
        vec![granted(&table, "Powerbow", 1), granted(&table, "Warding Charm", 2)];
    assert!(table.try_take("stand in", "", "artifact=Powerbow").is_err());
    answer(&mut table, "stand in", "artifact=warding charm");
    assert!(lacks(&table, "build").contains("Frozen Lightning"));
    table.take("gm allow", "");
    assert_eq!(
        table.take("build", SUCCESS).effects,
        [consumed("Orichalcum"), Effect::Spend(Good::Item(Id(2)))]
    );
    assert_eq!(
        described(&made(&table.take("build", SUCCESS))),
        ["Level 2 artifact", "Magitech: needs maintenance", "Made with Thaumaturgy"]
    );
}

/// A Warding Charm, which Thaumaturgy made, is allowed in place of Frozen Lightning.
fn with_stand_in() -> Table {
    let mut table = designed("tool=no");
    grant(&mut table, &["Orichalcum"]);
    table.scene.crafter.items = vec![granted(&table, "Warding Charm", 2)];
    let offer = answer(&mut table, "stand in", "artifact=Warding Charm");
    for warned in [format!("{:?}", offer.facts), format!("{:?}", table.action("gm allow").role)] {
        assert!(warned.contains("takes Craft (Magitech) 3"), "{warned}");
    }
    table.take("gm allow", "");
    assert!(lacks(&table, "build").contains("Craft (Magitech) 3"));
    table
}

#[test]
fn rule_7_the_real_exotic_material_spares_its_stand_in() {
    let mut table = with_stand_in();
    grant(&mut table, &["Frozen Lightning"]);
    let first = table.take("build", SUCCESS);
    assert_eq!(first.effects, [consumed("Frozen Lightning"), consumed("Orichalcum")]);
    assert!(!offers(&table, "withdraw stand in"));
    assert_eq!(described(&made(&table.take("build", SUCCESS))), ["Level 2 artifact"]);
}

#[test]
fn rule_7_a_stand_in_can_be_withdrawn() {
    let mut table = with_stand_in();
    table.take("withdraw stand in", "");
    let lacking = lacks(&table, "build");
    assert!(lacking.contains("Frozen Lightning") && !lacking.contains("Magitech"), "{lacking}");
    assert!(offers(&table, "stand in") && !offers(&table, "withdraw stand in"));
}

#[test]
fn rule_7_one_of_several_stand_ins_can_be_withdrawn() {
    let mut table = mirror();
    play(&mut table, &[("experiment", SUCCESS); 3]);
    table.scene.crafter.items =
        vec![granted(&table, "Daiklave", 1), granted(&table, "Daiklave", 2)];
    for exotic in ["name=Noon Dew", "name=Moon Tear"] {
        answer(&mut table, "gm name exotic", exotic);
    }
    for _ in 0..2 {
        answer(&mut table, "stand in", "artifact=Daiklave");
        table.take("gm allow", "");
    }
    assert!(table.try_take("withdraw stand in", "", "in place of=Steel").is_err());
    answer(&mut table, "withdraw stand in", "in place of=moon tear");
    let lacking = lacks(&table, "build");
    assert!(lacking.contains("Moon Tear") && !lacking.contains("Noon Dew"), "{lacking}");
}

#[test]
fn the_house_table_passes_over_what_a_gm_has_put_on_sale() {
    let named = |on_sale: &str| {
        let mut table = daiklave();
        let fields = Fields::default().with("for sale", true);
        table.scene.crafter.known_materials =
            [Entry::new(EntryKind::Material, on_sale, fields).times(0)].into();
        table.take("experiment", "++00");
        invented(&table.take("gm exotic table", ""), EntryKind::Material).remove(0).name
    };
    let usual = named("Steel");
    assert_ne!(named(&usual), usual);
}

#[test]
fn named_materials_come_back_if_the_crafter_stops_at_the_design() {
    let table = Table::new(&Artifact, SOLAR).crafting("Scribe's Brush", &[(1, "Orichalcum")], "");
    let mut table = table.started();
    let step = play(&mut table, &[("experiment", SUCCESS), ("finish", "")]);
    assert_eq!(
        step.effects,
        [Effect::Return(Good::Material(table.scene.terms.materials[0].id, 1))]
    );
}

#[test]
fn a_hidden_material_is_laid_out_first_and_bends_the_roll_unseen() {
    let seen_with = |modifier: i64| {
        let mut table = ready_to_build();
        let strange = table.scene.crafter.stock.last_mut().unwrap();
        strange.fields =
            strange.fields.clone().with("secret", "Brittle").with("modifier", modifier);
        let truth = strange.clone();
        strange.veil(&BOOK.material);
        assert_eq!(table.action("build").cost, Cost::Free);
        assert!(table.take("build", "").effects.contains(&consumed("Frozen Lightning")));
        table.scene.terms.materials.push(truth);
        let step = table.take("build", SUCCESS);
        assert_eq!(step.checks[0].total(), 5 + modifier);
        assert!(step.checks[0].modifiers.last().unwrap().from_materials);
        (step.facts, table.actions(), table.procedure().conceal(&table.state).unwrap())
    };
    assert_eq!(seen_with(-2), seen_with(-4));
}
