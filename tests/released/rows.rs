//! The released database's tables and rows, read and written by today's code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use forgehand::archive::Exporter;
use forgehand::campaign::CampaignId;
use forgehand::fields::Fields;
use forgehand::rules;
use forgehand::service::{Home, Reply, Request, Service, Snowflake};
use forgehand::sheets::Sheet;
use serde_json::Value;

use super::meaning::{assert_kept, assert_survives};
use super::{CAMPAIGNS, NOW, Released, fixture, json, unpacked, variant, words};

fn released_export(ruleset: &str) -> Vec<u8> {
    fixture(&format!("every-kind/{ruleset}.json.gz"))
}

pub fn export(database: &Path, campaign: CampaignId) -> Value {
    let mut file = Vec::new();
    Exporter::open(database).unwrap().write(campaign, &mut file).unwrap();
    json(unpacked(&file))
}

fn tables(export: &Value) -> impl Iterator<Item = (&String, &Vec<Value>)> {
    export.as_object().unwrap().iter().filter_map(|(name, rows)| Some((name, rows.as_array()?)))
}

/// `written` may have more rows, as it does after a restore.
pub fn assert_rows_kept(ruleset: &str, stored: &Value, written: &Value) {
    let key = |row: &Value| match row.get("id") {
        Some(id) => id.to_string(),
        None => ["entry", "position", "subject", "character", "asset"]
            .map(|column| row.get(column).unwrap_or(&0.into()).to_string())
            .join(" "),
    };
    for (table, rows) in tables(stored) {
        let now = written[table].as_array().unwrap_or_else(|| panic!("{table} is gone"));
        let now: BTreeMap<_, _> = now.iter().map(|row| (key(row), row)).collect();
        for row in rows {
            let what = format!("Row {} of {ruleset}'s {table}", key(row));
            assert_kept(&what, row, now.get(&key(row)).unwrap_or(&&Value::Null));
        }
    }
}

#[test]
fn every_table_and_column_keeps_its_name() {
    let released = Released::new();
    let columns = "SELECT tables.name || '.' || columns.name
        FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'";
    let before = released.distinct(columns);
    released.service();
    let gone = &before - &released.distinct(columns);
    assert!(before.contains("ledger.changes") && gone.is_empty(), "{gone:?}");
}

#[test]
fn every_row_is_exported_as_it_was() {
    let released = Released::new();
    released.service();
    for (campaign, ruleset) in CAMPAIGNS {
        let written = export(&released.path, CampaignId(campaign));
        let stored = json(unpacked(&released_export(ruleset)));
        assert_kept(ruleset, &stored["campaign"], &written["campaign"]);
        assert_rows_kept(ruleset, &stored, &written);
    }
}

#[test]
fn every_row_is_restored_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("restored.db");
    for (_, ruleset) in CAMPAIGNS {
        let (open, file) =
            (|| Service::open(&path, Arc::new(|| NOW), None), released_export(ruleset));
        let restored = Service::restore_as_host(open, Snowflake(1), Home::default(), &file[..]);
        assert_rows_kept(
            ruleset,
            &json(unpacked(&file)),
            &export(&path, restored.unwrap().campaign.id),
        );
    }
}

#[test]
fn what_no_export_holds_survives_too() {
    let released = Released::new();
    let stored = |query| {
        let values: Vec<_> = released.all::<String>(query).iter().map(json).collect();
        assert!(!values.is_empty(), "{query}");
        values
    };
    let requests = stored("SELECT value -> 'request' FROM cards, json_each(controls)");
    requests.iter().for_each(assert_survives::<Request>);
    stored("SELECT reply FROM interactions").iter().for_each(assert_survives::<Reply>);
    stored("SELECT sheet FROM uploads").iter().for_each(assert_survives::<Sheet>);
}

/// Fields are stored untyped, so one that the book no longer declares would only be passed over.
#[test]
fn stored_field_keys_are_still_declared() {
    let released = Released::new();
    for (campaign, ruleset) in CAMPAIGNS {
        let book = rules::named(ruleset).unwrap().book();
        for (declared, source) in [
            (&book.house, "projects, json_each(terms, '$.house')"),
            (&book.option, "projects, json_each(terms, '$.options')"),
            (&book.item, "items, json_each(face, '$.fields')"),
        ] {
            let keys = format!("SELECT key FROM {source} WHERE campaign = {campaign}");
            let declared: BTreeSet<_> = declared.iter().map(|field| field.key.clone()).collect();
            let unknown = &released.distinct(&keys) - &declared;
            assert!(unknown.is_empty(), "{ruleset}, {source}: {unknown:?}");
        }
    }
}

#[test]
fn the_fixture_holds_every_kind_of_row() {
    let released = Released::new();
    let variants = |query| -> BTreeSet<_> {
        released.all::<String>(query).iter().map(|each| variant(&json(each)).to_owned()).collect()
    };
    for (query, kinds) in [
        ("SELECT business FROM matters", "ruling curse new_character claim stats new_project news"),
        ("SELECT value FROM ledger, json_each(changes)", "added edited skipped"),
        ("SELECT value FROM ledger, json_each(story, '$.beats')", "check fact aside"),
    ] {
        assert_eq!(variants(query), words(kinds));
    }
    for (query, kinds) in [
        ("SELECT standing FROM characters", "pending active paused retired dead struck"),
        ("SELECT stage FROM projects", "requested active ended"),
        ("SELECT terms ->> 'task' FROM projects", "craft enchant repair learn identify"),
        ("SELECT topic FROM knowledge", "lore material curse truth"),
        ("SELECT turn FROM matters", "gm crafter settled"),
        ("SELECT capacity FROM ledger", "player gm gm_on_own"),
        ("SELECT clock FROM campaigns", "realtime manual free"),
        ("SELECT approval FROM campaigns", "none sheets all"),
        (
            "SELECT substr(asset, 1, instr(asset || ':', ':') - 1) FROM holdings",
            "coins downtime material kit tally",
        ),
    ] {
        assert_eq!(released.distinct(query), words(kinds));
    }
}

/// A project stores only the house rules that a GM has set. To change a default, a migration must
/// first write the old one into the terms of every project that lacks it.
#[test]
fn no_house_rule_changes_its_default() {
    let released = json(include_str!("house_defaults.json"));
    let defaults = rules::RULESETS.iter().map(|rules| rules.book()).map(|book| {
        (book.name.clone(), serde_json::json!(Fields::default().or_defaults(&book.house)))
    });
    let defaults = Value::Object(defaults.collect());
    assert!(defaults == released, "a new rule goes in house_defaults.json. Today's are {defaults}");
}
