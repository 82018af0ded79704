//! Requests, the values in columns and procedures' states, each with every key and variant set.

use std::collections::BTreeSet;

use forgehand::campaign::Campaign;
use forgehand::fields::Edits;
use forgehand::item::Item;
use forgehand::rules::{self, Terms};
use forgehand::service::{Reply, Request};
use forgehand::sheets::Sheet;
use forgehand::story::Story;
use serde_json::Value;

use super::meaning::{assert_kept, assert_survives};
use super::{fixture, json, kind_of};

fn requests() -> Vec<Value> {
    serde_json::from_slice(&fixture("requests.json")).unwrap()
}

pub fn kinds_of_request() -> BTreeSet<String> {
    requests().iter().map(kind_of).collect()
}

#[test]
fn every_kind_of_request_survives() {
    assert_eq!(kinds_of_request().len(), 59);
    requests().iter().for_each(assert_survives::<Request>);
}

#[test]
fn every_kind_of_value_survives() {
    let values = json(fixture("values.json"));
    let samples = |kind: &str| values[kind].as_array().unwrap().iter();
    samples("campaign").for_each(assert_survives::<Campaign>);
    samples("item").for_each(assert_survives::<Item>);
    samples("terms").for_each(assert_survives::<Terms>);
    samples("story").for_each(assert_survives::<Story>);
    samples("edits").for_each(assert_survives::<Edits>);
    samples("reply").for_each(assert_survives::<Reply>);
    samples("sheet").for_each(assert_survives::<Sheet>);
}

#[test]
fn every_procedures_state_survives() {
    for (ruleset, tasks) in json(fixture("states.json")).as_object().unwrap() {
        for (task, states) in tasks.as_object().unwrap() {
            let what = format!("{ruleset}'s state for {task}");
            let task = serde_json::from_value(task.as_str().into()).unwrap();
            let procedure = rules::named(ruleset).unwrap().procedure(task).expect(&what);
            for state in states.as_array().unwrap() {
                // No sample has anything to conceal, so this only reads and writes it.
                assert_kept(&what, state, &procedure.conceal(state).expect(&what));
            }
        }
    }
}
