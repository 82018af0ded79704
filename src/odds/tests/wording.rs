//! The lines that a player reads.

use super::*;
use crate::odds::Chance;
use crate::odds::figures::{bar, exactly, percent, span};
use crate::rules::Task;
use crate::time::Minutes;

fn answer(question: &Question) -> Vec<String> {
    question.answer_by(unhurried())
}

#[test]
fn a_plan_gives_endings_times_other_ways_and_other_metals() {
    let mut question = question("Steel", breastplate("strength=12", "Steel"));
    let iron = prospect("Iron", breastplate("strength=12", "Iron"));
    question.comparisons.push(("Other metals".into(), vec![iron]));
    assert_eq!(
        answer(&question),
        [
            "Odds · Steel · Finish when ready",
            "███████░ 90% Made",
            "█░░░░░░░ 10% Slag",
            "███░░░░░ 40% Master Craft",
            "Average: 1.3 days of downtime (8 h a day).",
            "Other ways to go on (success, average time):",
            "███████░ 95% 1 further success · 1.7 days",
            "████████ 100% 2 further successes · 2 days",
            "Other metals (success, average time):",
            "█████░░░ 65% Iron · 1.7 days · Master Craft 15%",
        ]
    );
}

#[test]
fn what_cannot_succeed_says_so() {
    let hopeless = answer(&question("", breastplate("strength=1", "Adamantine")));
    assert_eq!(
        hopeless[1..3],
        ["As things stand, this cannot succeed.", "████████ 100% Never finished"]
    );
    // At +2 the Work DC of 22 can be met, and the Craft DC of 25 only after 3 further successes.
    let distant = answer(&question("", breastplate("strength=2", "Adamantine")));
    assert_eq!(distant[1..3], ["Played this way, this cannot succeed.", "████████ 100% Slag"]);
    assert_eq!(distant[6], "█░░░░░░░ 5% 3 further successes · 46.7 days");
}

#[test]
fn many_alternatives_are_thinned_to_fit_and_the_safest_is_kept() {
    let plate = |metal| breastplate("strength=5", metal);
    let mut question = question("Adamantine", plate("Adamantine"));
    question.comparisons.push(("Metals".into(), vec![prospect("Steel", plate("Steel")); 30]));
    let lines = answer(&question);
    assert!(lines.len() <= 25, "{lines:#?}");
    for expected in ["10% 1 further success", "100% 19 further", "55% Steel", "left out"] {
        assert!(lines.iter().any(|line| line.contains(expected)), "{expected}: {lines:#?}");
    }
}

#[test]
fn beside_other_metals_a_long_series_is_sampled() {
    let mut question = question("Steel", breastplate("strength=5", "Steel"));
    let ways = |question: &Question| {
        answer(question).iter().filter(|line| line.contains("further")).count()
    };
    // The Craft DC of 15 is certain at +5 once it has fallen by 9.
    assert_eq!(ways(&question), 9);
    let iron = prospect("Iron", breastplate("strength=5", "Iron"));
    question.comparisons.push(("Other metals".into(), vec![iron]));
    assert_eq!(ways(&question), 4);
}

#[test]
fn with_no_time_left_or_no_check_to_make_one_line_says_why() {
    let late = Deadline::after(Duration::ZERO);
    let lines = question("", breastplate("strength=5", "Steel")).answer_by(late);
    assert!(matches!(&lines[..], [line] if line.contains("too large")));
    let mut learner = table("smithing", "strength=5");
    learner.scene.terms.task = Task::Learn;
    learner.state = learner.plan().state;
    assert!(matches!(&answer(&question("", learner))[..], [line] if line.contains("decision")));
}

#[test]
fn only_the_impossible_and_the_certain_round_to_the_ends() {
    let open = |value| Chance { value, is_possible: true, is_certain: false };
    let shown = [0.0, 0.0004, 0.001, 0.12345, 0.9996, 1.0].map(|value| percent(open(value)));
    assert_eq!(shown, ["<0.1%", "<0.1%", "0.1%", "12.3%", ">99.9%", ">99.9%"]);
    assert_eq!([bar(open(0.0)), bar(open(1.0))], ["█░░░░░░░", "███████░"]);
}

#[test]
fn a_question_can_be_answered_on_another_thread() {
    let question = question("", breastplate("strength=5", "Steel"));
    let lines = std::thread::spawn(move || answer(&question)).join().unwrap();
    assert_eq!(lines[1], "████░░░░ 55% Made");
}

#[test]
fn thousands_of_days_are_grouped() {
    let day = Minutes::hours(12);
    let shown = [999, 1_005, 206_972, 1_000_000].map(|days| span(day.times(days).0 as f64, day));
    assert_eq!(shown, ["999 days", "1,005 days", "206,972 days", "1,000,000 days"]);
    assert_eq!(exactly(Minutes(day.times(7_665).0 + 90), day), "7,665 days 1 h 30 min");
}

#[test]
fn a_ruling_that_would_be_refused_is_not_explained_to_the_player() {
    let stats = &named("soulcraft").unwrap().book().example_stats;
    let mut table = table("soulcraft", stats).crafting("Plate Armour", &[], "style=experiment");
    table.scene.crafter.stock.clear();
    table.state = table.plan().state;
    assert!(table.try_take("accept", "", "").is_err());
    assert_eq!(
        answer(&question("", table)),
        ["No odds: this rests on a decision, not on the dice."]
    );
}

#[test]
fn a_compared_line_with_no_average_says_why() {
    // Setbacks use up the ladder, and with it the slower pace's bonus, which this roll needs.
    let solar = table("artifact", "craft=3, exalt=Solar, scale=1, resources=3, workshop=-6");
    let lines = answer(&question("", solar.crafting("Daiklave", &[], "").started()));
    let line = lines.iter().find(|line| line.contains("2 rows slower ·")).unwrap();
    assert!(line.contains("may never finish"), "{lines:#?}");
}
