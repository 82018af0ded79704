//! Orders of events that random play reaches too rarely to guard them.

use forgehand::rules::Task;
use forgehand::service::{Clock, GmRequest, Order, PlayerRequest, ProjectEdit, Settings, Work};

use super::cast::Who;
use super::setup::{STRANGE, curse_text, give, grant, own, settings, strange_material};
use super::table::Table;

fn equipped(ruleset: &str) -> Table {
    let mut table = Table::new(ruleset, 0, Clock::Free);
    table.equip();
    table
}

fn plan(task: Task, subject: &str, item: Option<&str>) -> Order {
    let (subject, item) = (Some(subject.to_owned().into()), item.map(|it| it.to_owned().into()));
    Order { task, subject, item, ..Order::default() }
}

fn start(table: &mut Table, order: Order) {
    table.command(Who::Ann, own(PlayerRequest::Plan(order)));
    assert!(table.press(Who::Ann, "Start").changed());
}

/// In the challenge rules, enchanting is a project.
fn start_enchanting_in_private(table: &mut Table) {
    table.command(Who::Gm, grant("Brenna", "1 Wisp Essence, enchantment Glimmer"));
    for item in ["Longsword", "Longsword #2"] {
        let (character, stats) = ("Brenna".into(), Some("masterwork=yes".into()));
        table.must(Who::Gm, GmRequest::Item { character, item: item.into(), stats, reason: None });
    }
    start(
        table,
        Order { private: Some(true), ..plan(Task::Enchant, "Glimmer", Some("Longsword")) },
    );
}

fn ending() -> ProjectEdit {
    let character = "Brenna".to_owned().into();
    ProjectEdit { character, project: None, stats: None, hand_to: None, end: true, reason: None }
}

#[test]
fn a_trade_that_falls_through_does_not_say_what_the_other_side_is_doing() {
    let mut table = equipped("challenge");
    let offer =
        PlayerRequest::Trade { with: "Tormund".into(), give: Some("Longsword".into()), get: None };
    table.command(Who::Ann, own(offer));
    start_enchanting_in_private(&mut table);
    let refusal = table.press(Who::Bob, "Accept");
    assert!(refusal.looks_refused() && !refusal.text().contains("Glimmer"), "{}", refusal.text());
}

#[test]
fn undo_does_not_reopen_a_project_whose_item_has_left() {
    let mut table = equipped("challenge");
    start_enchanting_in_private(&mut table);
    let ended = table.command(Who::Gm, GmRequest::Project(ending())).after.entry().id();
    assert!(table.command(Who::Ann, give("Tormund", "2 Longsword")).changed());
    let refusal = table.command(Who::Gm, GmRequest::Undo { entry: Some(ended) });
    assert!(refusal.looks_refused() && refusal.text().contains("A gift"), "{}", refusal.text());
}

#[test]
fn undoing_a_new_secret_does_not_show_the_old_one_to_those_told_the_new() {
    let mut table = equipped("smithing");
    let edit = table.command(Who::Gm, strange_material(0, 1, String::new())).after.entry().id();
    let (name, to) = (STRANGE[0].to_owned(), Some("Brenna".to_owned()));
    table.command(Who::Gm, GmRequest::Reveal { name, to, holder: None, category: None });
    table.command(Who::Gm, GmRequest::Undo { entry: Some(edit) });
    assert!(table.press(Who::Gm, "Confirm").changed());
    let name = STRANGE[0].to_owned().into();
    let seen = table.command(Who::Ann, own(PlayerRequest::Inspect { name })).text();
    assert!(seen.contains("a secret that you have not learnt"), "{seen}");
}

#[test]
fn a_project_that_a_gm_ends_asks_for_no_more_rulings() {
    let mut table = equipped("soulcraft");
    let (style, materials) = (Some("experiment".into()), Some("Steel".into()));
    start(&mut table, Order { style, materials, ..plan(Task::Craft, "Gadget", None) });
    let ended = table.command(Who::Gm, GmRequest::Project(ending()));
    assert!(ended.changed() && !ended.text().contains("[Decline]"), "{}", ended.text());
}

#[test]
fn asking_for_a_secret_curse_never_opens_one_that_the_holder_will_read() {
    let mut table = equipped("smithing");
    for secretly in [false, true] {
        let (character, item) = ("Brenna".into(), "Dagger".into());
        table.command(Who::Gm, GmRequest::Curse { character, item, secretly });
    }
    assert!(table.submit(Who::Gm, "Design curse", curse_text(1)).text().contains("Nobody is told"));
}

#[test]
fn a_bad_typed_face_is_refused_whether_or_not_the_run_would_reach_it() {
    let mut table = equipped("soulcraft");
    start(
        &mut table,
        Order {
            materials: Some(format!("2 {}", STRANGE[0])),
            ..plan(Task::Craft, "Longsword", None)
        },
    );
    table.command(Who::Gm, settings(Settings { typed_dice: Some(true), ..Default::default() }));
    // A natural 20 reaches the goal, so the second face would go unused.
    let work = Work { times: Some(2), dice: Some("20 99".into()), ..Work::default() };
    assert!(table.command(Who::Ann, own(PlayerRequest::Work(work))).looks_refused());
}

#[test]
fn a_run_that_is_short_of_typed_faces_keeps_the_steps_it_took() {
    let mut table = equipped("soulcraft");
    let (style, materials) = (Some("experiment".into()), Some("Steel".into()));
    start(&mut table, Order { style, materials, ..plan(Task::Craft, "Gadget", None) });
    table.press(Who::Gm, "Notice: Reveal");
    table.press(Who::Gm, "Accept as");
    table.command(Who::Gm, settings(Settings { typed_dice: Some(true), ..Settings::default() }));
    // An experiment rolls two dice, and its progress is hidden.
    let work = Work { times: Some(2), dice: Some("3 3 3".into()), ..Work::default() };
    let run = table.command(Who::Ann, own(PlayerRequest::Work(work)));
    assert!(run.changed() && run.text().contains("Stopped after 1 step"), "{}", run.text());
}

#[test]
fn a_correction_cannot_leave_a_project_without_a_next_step() {
    let mut table = equipped("rise");
    start(&mut table, plan(Task::Learn, "old ways", None));
    let done = ProjectEdit { stats: Some("done=yes".into()), end: false, ..ending() };
    let refusal = table.command(Who::Gm, GmRequest::Project(done));
    assert!(refusal.text().contains("no next step"), "{}", refusal.text());
}
