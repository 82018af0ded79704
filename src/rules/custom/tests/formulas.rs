//! What formulas come to, and what is refused with which words.

use super::{played, table};
use crate::fields::Fields;
use crate::money::Coins;
use crate::rules::custom::Custom;
use crate::rules::srd::testing::gold;
use crate::rules::{Cost, Ruleset};
use crate::time::Minutes;

fn cost(recipe: &str, formula: &str) -> Coins {
    table(recipe, &format!("cost={formula}")).plan().coins
}

#[test]
fn arithmetic_is_exact_and_in_the_usual_order() {
    for (formula, expected) in [
        ("2 + 3 * 4 - 6 / 2", 11.0),
        ("10 - 4 - 3", 3.0),
        ("(2 + 3) * --2 + -1", 9.0),
        ("1 / 3 * 3", 1.0),
        ("0.1 + 0.2", 0.3),
        ("min(7, 3, 5) + MAX(1, 2)", 5.0),
        ("floor(7 / 2) + ceil(7 / 2) - floor(-0.5)", 8.0),
    ] {
        assert_eq!(cost("Dart", formula), gold(expected), "{formula}");
    }
}

#[test]
fn each_name_stands_for_its_figure() {
    let stats =
        "level=9, str=1, dex=2, con=3, int=4, wis=5, cha=6, rank=7, expertise=Herbalism Kit";
    let names =
        "price tier consumable level str dex con int wis cha proficiency proficient tool rank";
    let expected = [200, 2, 1, 9, 1, 2, 3, 4, 5, 6, 4, 2, 12, 7];
    for (name, expected) in names.split(' ').zip(expected) {
        let potion = table("Potion of Growth", &format!("cost={name}")).stats(stats);
        assert_eq!(potion.plan().coins, Coins::gold(expected), "{name}");
    }
    assert_eq!(table("Armor +1", "cost=price").based_on("Plate Armor").plan().coins, gold(5_500.0));
}

#[test]
fn a_table_picks_the_word_or_the_greatest_number_not_above_or_else() {
    assert_eq!(cost("Chain Mail", "price[100: 3, 75: 2, 0: 1]"), gold(2.0));
    assert_eq!(cost("Dart", "price[1: 2, else: 9]"), gold(9.0));
    assert_eq!(cost("Dart", "cha[-2: 1, 1: 2]"), gold(1.0));
    assert_eq!(
        cost("Crystal Ball", "rarity[else: 1, Very Rare: category[wondrous item: 4]]"),
        gold(4.0)
    );
    assert!(
        table("Dart", "cost=tier[1: 2]")
            .refusal()
            .contains("cost: Its table has no row for tier 0")
    );
}

#[test]
fn gold_time_and_the_goal_round_up_and_all_else_down() {
    let dart = table(
        "Dart",
        "cost=1 / 3, step=1 / 7 hours, goal=2.1, roll=d20 + 1.9, dc=11.9, bands=dc: 1.9; else: 0",
    );
    let dart = dart.started();
    assert_eq!(
        (dart.scene.terms.coins, dart.action("work").cost),
        (Coins(34), Cost::Downtime(Minutes(9)))
    );
    let run = played(dart, &["9", "10", "10", "10"]);
    assert_eq!((run.ending(), &run.progress[..]), ("Made", &[0, 1, 2, 3][..]));
}

#[test]
fn a_bad_setting_is_named_with_the_piece_and_a_fix() {
    let long = format!("1{}", " + 1".repeat(100));
    for (key, text, expected) in [
        ("dc", "10 + levle", "I don't know “levle”. Did you mean “level”?"),
        ("dc", "moon", "The names are: price, tier"),
        ("cost", "1,500", "Type 1500"),
        ("cost", "price +", "stops too soon. It needs a number or a name next."),
        ("cost", "price gp", "I can't read “gp”. Take it out"),
        ("cost", "min(1, 2", "“)”"),
        ("cost", "floor(1, 2)", "rounds one value"),
        ("cost", "rarity", "Put it in a table"),
        ("cost", "rarity[rear: 1]", "“rear” is not a rarity"),
        ("cost", "tier[rare: 1]", "cannot be a key of tier"),
        ("cost", "tier[1: 1, 1: 2]", "same key twice"),
        ("cost", &long, "the limit is 400"),
        ("cost", "helpers", "“helpers” is out of place"),
        ("goal", "1d4", "“1d4” is out of place"),
        ("needs", "progress", "“progress” is out of place"),
        ("needs", "level > 3", "“>=”"),
        ("strikes", "goal", "“goal” is out of place"),
        ("strikes", "3, refund 150%", "Use 0% to 100%"),
        ("fee", "dc", "Use it only in bands"),
        ("fee", "progress[0: 1]", "else: 0"),
        ("step", "3", "no unit"),
        ("step", "3 weeks", "“weeks” is not a unit"),
        ("roll", "tool + d20", "d20, 2d6 or pool"),
        ("roll", "2d6, advantage if helpers", "for a single die"),
        ("roll", "d20 + total", "“total” is out of place"),
        ("roll", "99d6", "1 to 20 dice"),
        ("bands", "dc: 1", "last row"),
        ("bands", "else: 1; dc: 1", "Put it last"),
        ("bands", "nat 21: 1; else: 0", "cannot show 21"),
        ("bands", "total: 1; else: 0", "“total” is out of place"),
        ("bands", "else: pay 1d6", "“1d6” is out of place"),
        ("bands", "else: 10 / (1 + margin)", "divides by total, margin or dice"),
        ("bands", "else: mark", "mark Fine"),
        ("safe", "0", "cannot show 0"),
    ] {
        let house = Fields::default().with("roll", "d20").with(key, text);
        let why = Custom.check_house(&house).unwrap_err().0;
        assert!(why.starts_with(&format!("{key}: ")) && why.contains(expected), "{text}: {why}");
    }
    for (key, text) in [("bands", "dc: 2; else: 0"), ("safe", "10")] {
        let why = Custom.check_house(&Fields::default().with(key, text)).unwrap_err().0;
        assert!(why.starts_with(&format!("{key}: There is no roll")), "{why}");
    }
}

#[test]
fn a_result_that_makes_no_sense_refuses_the_plan() {
    for (settings, expected) in [
        ("cost=1 / tier", "cost: It divides by zero"),
        ("cost=-1", "cost: It comes to less than nothing"),
        ("step=-1 days", "step: It comes to less than nothing"),
        ("goal=tier", "goal: It comes to 0"),
        ("fee=1000000001", "fee: It comes to more than 1,000,000,000"),
        ("roll=d20, bands=nat 20: total * 60000000; else: 0", "bands: It comes to more than"),
        ("roll=d20, bands=nat 1: pay -1; else: 0", "bands: It comes to less than nothing"),
    ] {
        let why = table("Dart", settings).refusal();
        assert!(why.contains(expected), "{why}");
    }
}
