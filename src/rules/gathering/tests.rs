use std::collections::VecDeque;

use super::*;
use crate::catalogue::Id;

/// Each die that a try must ask for, with the face that it shows.
struct Script(VecDeque<(u16, i64)>);

impl Dice for Script {
    fn roll(&mut self, die: Die) -> Result<crate::dice::Roll, Refusal> {
        Ok(self.roll_hidden(die))
    }

    fn roll_hidden(&mut self, die: Die) -> crate::dice::Roll {
        let (sides, face) = self.0.pop_front().expect("one die too many");
        assert_eq!(die, Die::Plain(sides));
        die.showing(vec![face])
    }
}

fn site(settings: &str, table: &str) -> (SiteRule, Vec<Find>) {
    let fields =
        crate::fields::read_edits(&FIELDS, settings).unwrap().applied_to(Fields::default());
    let listed = |(find, name): (Find, Option<String>)| Find { entry: name.map(|_| Id(1)), ..find };
    let table = read_table(table).unwrap().into_iter().map(listed).collect();
    (SiteRule::of(crate::rules::named("5e").unwrap(), &fields).unwrap(), table)
}

fn forager() -> Crafter {
    Crafter { stats: Fields::default().with("wisdom", 5), ..Crafter::default() }
}

fn found(rule: &SiteRule, table: &mut [Find], faces: &[(u16, i64)]) -> Vec<(usize, i64)> {
    let mut dice = Script(faces.iter().copied().collect());
    let (_, found) = rule.attempt(&forager(), table, &mut dice).unwrap();
    assert!(dice.0.is_empty(), "a die went unused");
    found
}

#[test]
fn a_margin_of_five_draws_twice_and_an_emptied_entry_leaves_the_die() {
    let (rule, mut table) = site(
        "dc=12, finds=margin[0: 1, 5: 2, else: 0], limit=2 a day",
        "6: 1d4 Iron, 3: nothing, 1: 1d4 Mithril [dc 18, stock 2, hidden]",
    );
    assert_eq!(
        found(&rule, &mut table, &[(20, 13), (10, 10), (4, 3), (9, 6), (4, 4)]),
        [(2, 2), (0, 4)]
    );
    assert_eq!(table[2].stock, Some(0));
    assert_eq!(found(&rule, &mut table, &[(20, 6)]), []);
    assert_eq!((rule.limit, rule.time(&forager())), (Limit::ADay(2), Ok(Minutes::hours(1))));
}

#[test]
fn a_creature_yields_each_entry_whose_dc_is_met() {
    let (rule, mut table) = site("finds=all", "2 Leather [dc 10]; 1d4 Fang [dc 15]; Venom [dc 20]");
    assert_eq!(found(&rule, &mut table, &[(20, 10), (4, 3)]), [(0, 2), (1, 3)]);
}

#[test]
fn a_quantity_can_follow_the_roll_and_is_never_below_nothing() {
    let (rule, mut table) = site("finds=all", "(margin / 2) Moss");
    assert_eq!(found(&rule, &mut table, &[(20, 12)]), [(0, 3)]);
    assert_eq!(found(&rule, &mut table, &[(20, 1)]), []);
}

#[test]
fn the_chance_is_that_of_meeting_the_dc() {
    let (check, chance) = site("dc=12", "Moss").0.outlook(&forager()).unwrap();
    assert_eq!(check, "d20 +5 against 12");
    assert!((chance - 0.7).abs() < 1e-9);
}

#[test]
fn a_line_reads_back_as_it_is_shown() {
    let line = "3: 1d4+1 \"Shield, +1\" [dc 15, stock 0, hidden]";
    let [(find, name)] = &read_table(line).unwrap()[..] else { panic!("not one line") };
    assert_eq!(find.line(name.as_deref()), line);
}

#[test]
fn every_ruleset_has_a_check_and_refuses_a_name_that_is_not_its_stat() {
    for rules in crate::rules::RULESETS {
        SiteRule::of(*rules, &Fields::default()).unwrap();
        let why =
            SiteRule::of(*rules, &Fields::default().with("roll", "d20 + price")).err().unwrap();
        assert!(why.0.contains("I don't know “price”"), "{why}");
    }
}

#[test]
fn a_table_reads_as_people_write_one() {
    let spelt = |text| {
        Vec::from_iter(
            read_table(text).unwrap().iter().map(|(find, name)| find.line(name.as_deref())),
        )
    };
    assert_eq!(
        spelt("1-3: Iron, 50%: Tin, Lead (dc 12), Gold [dc 5] [stock 3], Oil (flask)"),
        [
            "3: 1 Iron",
            "50: 1 Tin",
            "1: 1 Lead [dc 12]",
            "1: 1 Gold [dc 5, stock 3]",
            "1: 1 Oil (flask)"
        ]
    );
}
