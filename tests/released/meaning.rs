//! Compares JSON by what it means: a later version may add keys, and leave out those with defaults.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Everything in `stored` that `written` has changed or dropped, by its path.
pub fn lost(stored: &Value, written: &Value) -> Vec<String> {
    let within = |step: String, lost: Vec<String>| {
        lost.into_iter().map(move |rest| format!("/{step}{rest}"))
    };
    match (stored, written) {
        (Value::Object(stored), Value::Object(written)) => (stored.iter())
            .filter(|(key, value)| written.contains_key(*key) || !is_default(key, value))
            .flat_map(|(key, value)| {
                within(key.clone(), lost(value, written.get(key).unwrap_or(&Value::Null)))
            })
            .collect(),
        (Value::Array(stored), Value::Array(written)) if stored.len() == written.len() => {
            let pairs = stored.iter().zip(written).enumerate();
            pairs.flat_map(|(at, (one, other))| within(at.to_string(), lost(one, other))).collect()
        }
        _ if stored == written => Vec::new(),
        _ => vec![format!(": {stored} became {written}")],
    }
}

/// Each key also has a sample with some other value, so that this hides no rename.
fn is_default(key: &str, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        // The fixture's one wait began at 0, so that key must always be written.
        Value::Number(number) => key != "since" && *number == i64::from(key == "level").into(),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.iter().all(|(key, value)| is_default(key, value)),
        Value::String(word) => matches!(
            (key, word.as_str()),
            (_, "")
                | ("task", "craft")
                | ("of" | "kind", "recipe")
                | ("standing", "active")
                | ("stage", "active" | "first_half" | "open")
                | ("phase", "design")
                | ("capacity", "player")
                | ("clock", "realtime")
                | ("approval", "none")
                | ("tone" | "look", "plain")
                | ("delivery", "private")
        ),
    }
}

#[track_caller]
pub fn assert_kept(what: &str, stored: &Value, written: &Value) {
    let lost = lost(stored, written);
    assert!(lost.is_empty(), "{what} has lost:\n{}", lost.join("\n"));
}

#[track_caller]
pub fn assert_survives<T: Serialize + DeserializeOwned>(stored: &Value) {
    let read = T::deserialize(stored).unwrap_or_else(|error| panic!("{stored}: {error}"));
    assert_kept(&stored.to_string(), stored, &serde_json::to_value(read).unwrap());
}

#[test]
fn a_renamed_key_is_lost_but_a_default_left_out_is_not() {
    let stored = json!({"order": {"task": "craft", "note": null, "dice": "17", "chosen": [[1]]}});
    assert!(lost(&stored, &json!({"order": {"dice": "17", "chosen": [[1]], "new": 1}})).is_empty());
    assert_eq!(
        lost(&stored, &json!({"order": {"task": "make", "faces": "17", "chosen": [[2]]}})),
        [
            "/order/chosen/0/0: 1 became 2",
            r#"/order/dice: "17" became null"#,
            r#"/order/task: "craft" became "make""#
        ]
    );
}
