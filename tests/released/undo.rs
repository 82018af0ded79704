//! Undoes the released database's entries, whose changes name tables and columns.

use std::collections::{BTreeMap, BTreeSet};

use forgehand::service::{GmRequest, Press, Reply, Service};
use rusqlite::types::Value as Cell;
use serde_json::Value;

use super::meaning::assert_kept;
use super::{CAMPAIGNS, Released, json, text, variant, words};

/// What the released version's undoable entries can add, edit and move.
const UNDOABLE: &str = "skipped coins downtime material tally
    catalogue catalogue.name catalogue.key catalogue.public catalogue.removed catalogue.fields
    characters characters.member characters.name characters.standing characters.stats kit
    items items.owner items.face items.truth items.enchantments items.damage items.ruined items.curse
    projects projects.character projects.stage projects.item projects.invented projects.state projects.rolled
    projects.paid projects.waiting projects.assistants projects.ending projects.step
    knowledge knowledge.lapsed
    matters matters.business matters.turn matters.step matters.outcome";

async fn undo(released: &Released, service: &Service, campaign: i64, entry: i64) -> Reply {
    let request = GmRequest::Undo { entry: Some(entry) };
    let preview = service.handle(released.gm(campaign), request.into()).await;
    let confirm = preview.card.buttons.first().unwrap_or_else(|| panic!("{}", text(&preview)));
    let press = Press { id: confirm.target.clone(), ..Press::default() };
    service.press(released.gm(campaign), press).await
}

/// Each holding less what `entry` and time itself have added to it.
fn holdings_without(released: &Released, campaign: i64, entry: i64) -> BTreeSet<String> {
    released.distinct(&format!(
        "SELECT concat_ws(' ', character, asset, sum(amount)) FROM (
            SELECT character, asset, amount FROM holdings WHERE campaign = {campaign} UNION ALL
            SELECT character, asset, -amount FROM moves WHERE campaign = {campaign} AND (entry = {entry} OR earned))
        GROUP BY character, asset HAVING sum(amount) != 0"
    ))
}

/// A column as the ledger would record it. `like` says what its text or number stands for.
fn as_recorded(cell: Cell, like: &Value) -> Value {
    match cell {
        Cell::Integer(flag) if like.is_boolean() => (flag != 0).into(),
        Cell::Integer(number) => number.into(),
        Cell::Text(text) => serde_json::from_str(&text).unwrap_or(text.into()),
        _ => Value::Null,
    }
}

/// Checks that the rows are as they were before these changes, and returns what kinds they were.
fn assert_reverted(released: &Released, campaign: i64, changes: &[Value]) -> BTreeSet<String> {
    let (mut added, mut earliest) = (BTreeSet::new(), BTreeMap::new());
    for change in changes.iter().filter(|change| variant(change) != "skipped") {
        let change = &change[variant(change)];
        let row = (change["table"].as_str().unwrap(), change["id"].as_i64().unwrap());
        match change["before"].as_object() {
            None => drop(added.insert(row)),
            Some(_) if added.contains(&row) => {}
            Some(before) => before.iter().for_each(|(column, value)| {
                earliest.entry((row, column)).or_insert(value);
            }),
        }
    }
    let from = |(table, id)| format!("FROM {table} WHERE campaign = {campaign} AND id = {id}");
    for row in &added {
        let in_play = match row.0 {
            "catalogue" => "NOT removed",
            "characters" => "standing != 'struck'",
            _ => "true",
        };
        let left = format!("SELECT count(*) {} AND {in_play}", from(*row));
        assert_eq!(released.one::<i64>(&left), 0, "{left}");
    }
    for ((row, column), before) in &earliest {
        let query = format!("SELECT {column} {}", from(*row));
        assert_kept(&query, before, &as_recorded(released.one(&query), before));
    }
    let edited = earliest.keys().map(|((table, _), column)| format!("{table}.{column}"));
    added.iter().map(|(table, _)| (*table).to_owned()).chain(edited).collect()
}

#[tokio::test]
async fn every_kind_of_entry_is_undone() {
    let (released, mut undone) = (Released::new(), BTreeSet::new());
    let service = released.service();
    for (campaign, ruleset) in CAMPAIGNS {
        let skipped =
            || released.one::<i64>(&format!("SELECT skipped FROM campaigns WHERE id = {campaign}"));
        for entry in released.all::<i64>(&format!(
            "SELECT id FROM ledger WHERE campaign = {campaign} AND reversible AND undone_by IS NULL ORDER BY id DESC"
        )) {
            let this = format!("FROM ledger WHERE campaign = {campaign} AND id = {entry}");
            let changes = json(released.one::<String>(&format!("SELECT changes {this}")));
            let changes = changes.as_array().unwrap();
            let skip: i64 = changes.iter().filter_map(|change| change["skipped"].as_i64()).sum();
            let expected = (holdings_without(&released, campaign, entry), skipped() - skip);

            let reply = text(&undo(&released, &service, campaign, entry).await);
            let what = format!("{ruleset}, entry {entry}: {reply}");
            assert!(released.one::<bool>(&format!("SELECT undone_by NOT NULL {this}")), "{what}");
            assert_eq!((holdings_without(&released, campaign, 0), skipped()), expected, "{what}");
            undone.extend(assert_reverted(&released, campaign, changes));
            undone.extend((skip != 0).then(|| "skipped".to_owned()));
            undone.extend(released.distinct(&format!(
                "SELECT substr(asset, 1, instr(asset || ':', ':') - 1) FROM moves
                WHERE campaign = {campaign} AND entry = {entry} AND NOT earned"
            )));
        }
    }
    assert_eq!(undone, words(UNDOABLE));
}

#[tokio::test]
async fn a_change_to_an_unknown_table_or_column_is_not_passed_over() {
    for (known, unknown) in [("\"items\"", "\"things\""), ("\"damage\"", "\"dents\"")] {
        let released = Released::new();
        let damaging = "campaign = 1 AND changes ->> '$[0].edited.after.damage' = 2";
        let entry: i64 = released.one(&format!("SELECT id FROM ledger WHERE {damaging}"));
        let rename =
            format!("UPDATE ledger SET changes = replace(changes, ?1, ?2) WHERE {damaging}");
        released.sql.execute(&rename, [known, unknown]).unwrap();
        let entries = || released.one::<i64>("SELECT count(*) FROM ledger");
        let (before, confirm) = (entries(), GmRequest::ConfirmUndo { entry });

        let reply = text(&released.service().handle(released.gm(1), confirm.into()).await);
        assert!(reply.contains("Nothing was changed"), "{reply}");
        assert_eq!(entries(), before);
    }
}
