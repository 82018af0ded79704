//! Whatever a file holds, it is refused with a reason or it plays without a fault.

use std::io::Write;

use forgehand::service::{
    GmRequest, HistoryFilter, Home, PlayerRequest, Press, Reply, Request, Service, Work,
};
use forgehand::{limits, upkeep};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::{Folder, GUILDS, first_export, manager, text, unpacked};

async fn restore(service: &Service, guild: u64, file: Vec<u8>) -> String {
    text(&service.restore_campaign(manager(guild, 1), Home::default(), async { Ok(file) }).await)
}

fn with(export: &Value, pointer: &str, value: Value) -> Vec<u8> {
    let mut export = export.clone();
    *export.pointer_mut(pointer).unwrap_or_else(|| panic!("no {pointer}")) = value;
    export.to_string().into_bytes()
}

/// The JSON pointer of every value below this one.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, part)| (index.to_string(), part)).collect()
        }
        Value::Object(map) => {
            map.iter().map(|(key, part)| (key.replace('/', "~1"), part)).collect()
        }
        _ => Vec::new(),
    };
    let below = |(key, part): (String, &Value)| {
        [vec![format!("{at}/{key}")], pointers(part, &format!("{at}/{key}"))].concat()
    };
    parts.into_iter().flat_map(below).collect()
}

#[tokio::test]
async fn an_altered_export_is_refused_with_the_place_and_the_cause() {
    let (host, export) = (Folder::empty(), unpacked(&first_export("smithing")));
    let (service, all) = (host.service(), pointers(&export, ""));
    let undone_state = all.iter().find(|at| at.ends_with("/before/state")).unwrap();
    let work_dc = all.iter().find(|at| at.ends_with("/work dc")).unwrap();
    let catalogue = export["catalogue"].as_array().unwrap();
    let recipe = catalogue.iter().position(|entry| entry["kind"] == "recipe").unwrap();
    let recipe_fields = format!("/catalogue/{recipe}/fields");
    for (pointer, value, cause) in [
        ("/forgehand_format", json!(999), "A newer Forgehand made that file (format 999"),
        ("/campaign/ruleset", json!("chess"), "the rules “chess”"),
        ("/campaign/pace", json!(0), "In campaign: CHECK constraint failed: pace"),
        (
            "/campaign/house",
            json!({"rare forge": 3, "very rare forge": 2}),
            "cannot need a better forge",
        ),
        ("/catalogue/1/name", export["catalogue"][0]["name"].clone(), "UNIQUE constraint failed"),
        (work_dc, json!(1_000_000), "work dc is 1000000"),
        (work_dc, json!("hard"), "work dc holds the wrong kind of value"),
        (
            "/characters/0/name",
            json!("n".repeat(81)),
            "characters, row 1: That name has 81 characters",
        ),
        ("/characters/0/member", json!(0), "a member's id is 0"),
        ("/characters/1/id", export["characters"][0]["id"].clone(), "characters, row 2: UNIQUE"),
        ("/catalogue/0/id", json!(i64::MAX), "an id is 9223372036854775807"),
        ("/holdings/0/amount", json!(55_001), "55001 is held, but the moves add up to 55000"),
        ("/holdings/0/asset", json!("material:7"), "no material with the id 7"),
        ("/items/0/owner", json!(7), "items, row 1: there is no id 7 in characters"),
        ("/projects/0/state", json!({"successes": "many"}), "progress does not fit"),
        (&recipe_fields, json!({}), "category is missing"),
        ("/projects/0/terms/subject/fields", json!({}), "projects, row 1: category is missing"),
        ("/projects/0/terms/quantity", json!(1_000_000_000), "quantity is 1000000000"),
        ("/projects/0/step", json!(9_999), "an entry's number is 9999"),
        (undone_state, json!(7), "progress does not fit"),
        ("/ledger/0/id", json!(9_999), "the ledger has a gap"),
        ("/ledger/0/story/title", json!("t".repeat(40_000)), "more than 32000 characters"),
        ("/moves/0/amount", json!(i64::MIN), "moves, row 1: CHECK"),
        ("/moves/0/after", json!(3), "leaves 3, but"),
        ("/mentions", json!(null), "expected the rows of mentions"),
    ] {
        let answer = restore(&service, 5, with(&export, pointer, value)).await;
        assert!(answer.contains(cause), "{pointer}: {answer}");
    }
    assert_eq!(host.number("SELECT count(*) FROM campaigns"), 0);
}

#[tokio::test]
async fn other_files_are_told_from_damaged_exports() {
    let (host, whole) = (Folder::empty(), std::fs::read(first_export("rise")).unwrap());
    let mut wrong_checksum = whole.clone();
    wrong_checksum[whole.len() - 6] ^= 1;
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(bomb, "{{\"ledger\":[\"{}", "a".repeat(2 * limits::EXPORT_ROW_BYTES as usize)).unwrap();
    let nested = "[".repeat(9_999) + &"]".repeat(9_999);
    for (file, cause) in [
        (Vec::new(), "not a campaign export"),
        (b"name,price\nSteel,5".into(), "not a campaign export"),
        (br#"{"name": "Steel"}"#.into(), "not a campaign export"),
        (br#"{"forgehand_format": 1}"#.into(), "catalogue: it is missing"),
        ("\u{FEFF}{\"forgehand_format\": 1}".into(), "catalogue: it is missing"),
        (br#"{"forgehand_format": 1, "items": [], "items": []}"#.into(), "items comes twice"),
        (format!(r#"{{"forgehand_format": 1, "items": {nested}}}"#).into(), "recursion limit"),
        (whole[..whole.len() / 2].into(), "cut short or corrupt"),
        (wrong_checksum, "cut short or corrupt"),
        (bomb.finish().unwrap(), "a row of more than 3 MB"),
    ] {
        let answer = restore(&host.service(), 5, file).await;
        assert!(answer.contains(cause), "{cause}: {answer}");
    }
    assert_eq!(host.number("SELECT count(*) FROM campaigns"), 0);
}

#[tokio::test]
async fn a_file_brings_no_channel_role_or_control_character() {
    let (host, mut export) = (Folder::empty(), unpacked(&first_export("smithing")));
    let foreign = json!(424_242_424_242_u64);
    for pointer in [
        "/campaign/guild",
        "/campaign/gm_role",
        "/campaign/gm_channel",
        "/members/0/reminders",
        "/projects/0/channel",
    ] {
        *export.pointer_mut(pointer).unwrap() = foreign.clone();
    }
    let edit = pointers(&export, "").into_iter().find(|at| at.ends_with("/before/state")).unwrap();
    export.pointer_mut(edit.trim_end_matches("/state")).unwrap()["channel"] = foreign;
    let answer = restore(
        &host.service(),
        5,
        with(&export, "/campaign/name", json!("Red\u{1b}\u{202e}well")),
    )
    .await;
    assert!(answer.starts_with("Redwell is restored"), "{answer}");
    let ties = "SELECT (SELECT count(*) FROM campaigns WHERE guild != 5 OR gm_role OR gm_channel)
        + (SELECT count(reminders) FROM members) + (SELECT count(channel) FROM projects)
        + (SELECT count(*) FROM ledger WHERE instr(unpack(changes), 424242424242))";
    assert_eq!(host.number(ties), 0);
}

#[tokio::test]
async fn undoing_a_project_takes_its_request_along_whatever_the_ledger_says() {
    let (host, export) = (Folder::empty(), unpacked(&first_export("challenge")));
    let service = host.service();
    assert!(
        restore(&service, 5, with(&export, "/matters/0/id", json!(255)))
            .await
            .contains("is restored")
    );
    let entry = export["matters"][0]["step"].as_i64().unwrap();
    service.handle(manager(5, 1), Request::Gm(GmRequest::ConfirmUndo { entry })).await;
    assert_eq!(host.number("SELECT count(*) FROM matters"), 0);
}

/// `FORGEHAND_ALTERATIONS=2000` tries harder.
#[tokio::test]
async fn an_alteration_that_is_accepted_causes_no_fault_later() {
    let rounds =
        std::env::var("FORGEHAND_ALTERATIONS").map_or(30, |rounds| rounds.parse().unwrap());
    let odd_values = json!([
        null,
        true,
        0,
        1,
        -1,
        100,
        255,
        1_000_000_000_000_u64,
        i64::MAX,
        i64::MIN,
        "",
        "x",
        [],
        {}
    ]);
    let exports = GUILDS.map(|(rules, _)| unpacked(&first_export(rules)));
    let tables = [
        "campaign",
        "catalogue",
        "characters",
        "items",
        "projects",
        "projects",
        "knowledge",
        "matters",
        "ledger",
    ];
    let (host, mut chance, mut accepted) = (Folder::empty(), StdRng::seed_from_u64(1), 0);
    let (service, mut faults) = (host.service(), Vec::new());
    for guild in 1..=rounds {
        let (export, table) =
            (exports.choose(&mut chance).unwrap(), tables.choose(&mut chance).unwrap());
        let Some(pointer) =
            pointers(&export[table], &format!("/{table}")).choose(&mut chance).cloned()
        else {
            continue;
        };
        let value = odd_values.as_array().unwrap().choose(&mut chance).unwrap();
        let alteration = format!("{}: {pointer} = {value}", export["campaign"]["ruleset"]);
        let answer = restore(&service, guild, with(export, &pointer, value.clone())).await;
        assert!(!answer.starts_with("Sorry"), "{alteration}");
        if answer.contains("is restored") {
            accepted += 1;
            let member = export["characters"][0]["member"].as_u64().unwrap();
            let failed = exercise(&service, guild, member).await;
            faults.extend(failed.first().map(|request| format!("{alteration}, then {request}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!((1..rounds).contains(&accepted));
    assert_eq!(upkeep::ledger_faults(&host.database()).unwrap(), [""; 0]);
}

/// Looks at everything, undoes and works, and presses the buttons that come back. Returns what met a fault.
async fn exercise(service: &Service, guild: u64, member: u64) -> Vec<String> {
    let mut failed = Vec::new();
    let mut sound = |reply: Reply, cause: &dyn std::fmt::Debug| {
        failed.extend(reply.card.title.starts_with("Sorry").then(|| format!("{cause:?}")));
        reply
    };
    let as_player = [
        PlayerRequest::Inventory,
        PlayerRequest::Sheet,
        PlayerRequest::Recipes { search: None },
        PlayerRequest::History(HistoryFilter::default()),
        PlayerRequest::Projects,
        PlayerRequest::Work(Work { times: Some(3), ..Work::default() }),
    ];
    let as_gm = [
        GmRequest::Overview,
        GmRequest::Undo { entry: None },
        GmRequest::Inbox,
        GmRequest::Advance { days: 30 },
    ];
    for request in as_gm
        .map(Request::Gm)
        .into_iter()
        .chain(as_player.map(|request| Request::player(None, request)))
    {
        let reply = sound(service.handle(manager(guild, member), request.clone()).await, &request);
        for button in reply.card.buttons.into_iter().take(3) {
            let press = Press { id: button.target, answers: None };
            sound(service.press(manager(guild, member), press).await, &(&request, button.label));
        }
    }
    failed
}
