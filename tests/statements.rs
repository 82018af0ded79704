//! How much the common commands ask of SQLite, counted by SQLite itself.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::{Arc, Mutex};

use forgehand::service::{Caller, Moment, Press, Reply, Service, Snowflake, Tone};
use rusqlite::auto_extension::register_auto_extension;
use rusqlite::ffi;
use serde_json::{Value, json};

use crate::released::text;

/// Other tests' databases have other names, and are not watched.
const WATCHED: &str = "watched.db";

static USAGE: Mutex<Usage> = Mutex::new(Usage { statements: Vec::new(), rows_read: 0 });

#[derive(Debug, Default)]
struct Usage {
    /// With their values filled in.
    statements: Vec<String>,
    rows_read: usize,
}

/// SQLite calls this for every connection that the process opens.
unsafe extern "C" fn watch(
    connection: *mut ffi::sqlite3,
    _: *mut *mut c_char,
    _: *const ffi::sqlite3_api_routines,
) -> c_int {
    // SAFETY: the connection is open, and its file's name is null or a C string.
    unsafe {
        let file = ffi::sqlite3_db_filename(connection, c"main".as_ptr());
        if file.is_null() || !CStr::from_ptr(file).to_bytes().ends_with(WATCHED.as_bytes()) {
            return ffi::SQLITE_OK;
        }
        let events = ffi::SQLITE_TRACE_STMT | ffi::SQLITE_TRACE_ROW;
        ffi::sqlite3_trace_v2(connection, events, Some(note), std::ptr::null_mut())
    }
}

unsafe extern "C" fn note(
    event: c_uint,
    _: *mut c_void,
    statement: *mut c_void,
    _: *mut c_void,
) -> c_int {
    // SAFETY: both events pass a live statement, and its text is freed only after it is copied.
    unsafe {
        let sql = ffi::sqlite3_expanded_sql(statement.cast());
        // What SQLite runs for itself has no text.
        if !sql.is_null() {
            let mut usage = USAGE.lock().unwrap();
            match event {
                ffi::SQLITE_TRACE_ROW => usage.rows_read += 1,
                _ => usage.statements.push(CStr::from_ptr(sql).to_string_lossy().into_owned()),
            }
        }
        ffi::sqlite3_free(sql.cast());
    }
    0
}

/// A smithing campaign whose GM plays Brenna.
struct Smithy(Service);

impl Smithy {
    fn caller() -> Caller {
        let (interaction, one) = (Snowflake(rand::random::<u32>().into()), Snowflake(1));
        Caller { interaction, guild: one, member: one, manages_server: true, ..Caller::default() }
    }

    async fn watched(answer: impl Future<Output = Reply>) -> (Reply, Usage) {
        *USAGE.lock().unwrap() = Usage::default();
        let reply = answer.await;
        assert_ne!(reply.card.tone, Tone::Bad, "{}", text(&reply));
        (reply, std::mem::take(&mut USAGE.lock().unwrap()))
    }

    async fn send(&self, request: Value) -> (Reply, Usage) {
        Self::watched(self.0.handle(Self::caller(), serde_json::from_value(request).unwrap())).await
    }

    async fn play(&self, request: Value) -> (Reply, Usage) {
        self.send(json!({"player": {"request": request}})).await
    }

    async fn press(&self, reply: &Reply, label: &str) -> (Reply, Usage) {
        let button = reply.card.buttons.iter().find(|button| button.label == label);
        let id = button.unwrap_or_else(|| panic!("no {label}: {}", text(reply))).target.clone();
        Self::watched(self.0.press(Self::caller(), Press { id, answers: None })).await
    }

    async fn grant(&self, what: &str) {
        self.send(json!({"gm": {"grant": {"characters": "Brenna", "what": what}}})).await;
    }
}

#[tokio::test]
async fn common_commands_run_few_statements_and_read_only_what_they_need() {
    // SAFETY: `watch` opens and closes no connection, and registers nothing.
    unsafe { register_auto_extension(watch) }.unwrap();
    let folder = tempfile::tempdir().unwrap();
    let service = Service::open(&folder.path().join(WATCHED), Arc::new(|| Moment(1)), Some(1));
    let smithy = Smithy(service.unwrap());
    smithy.send(json!({"campaign": {"create": {"name": "Marches", "rules": "smithing"}}})).await;
    smithy.play(json!({"create_character": {"name": "Brenna", "stats": "strength=3"}})).await;
    smithy.grant("500 gp, 30 days, 20 Steel, 20 Leather, 1 Longsword").await;

    let (_, buy) = smithy.play(json!({"buy": {"what": "1 Steel"}})).await;
    let (plan, craft) = smithy.play(json!({"plan": {"subject": "Breastplate"}})).await;
    let (started, start) = smithy.press(&plan, "Start").await;
    let (_, button) = smithy.press(&started, &started.card.buttons[0].label).await;
    let work_on_breastplate =
        || smithy.play(json!({"work": {"project": "Breastplate", "dice": "3"}}));
    let (_, work) = work_on_breastplate().await;
    let (_, inventory) = smithy.play(json!("inventory")).await;
    let (_, projects) = smithy.play(json!("projects")).await;
    let budgets = [
        ("/buy", &buy, 27),
        ("/craft", &craft, 35),
        ("Start", &start, 40),
        ("Work", &button, 38),
        ("/work", &work, 33),
        ("/inventory", &inventory, 21),
        ("/projects", &projects, 26),
    ];
    let over =
        budgets.iter().filter(|(_, usage, most)| !(1..=*most).contains(&usage.statements.len()));
    let over = over.map(|(command, Usage { statements, .. }, _)| {
        format!("{command} ran {}: {statements:#?}", statements.len())
    });
    let over = over.collect::<Vec<_>>().join("\n");
    assert!(over.is_empty(), "{over}");

    let mut queries = work.statements.clone();
    queries.retain(|sql| sql.contains("SELECT"));
    queries.sort();
    assert_eq!(queries.windows(2).find(|pair| pair[0] == pair[1]), None, "/work asked twice");

    const OTHER_PROJECTS: usize = 5;
    smithy.grant("100 Longsword").await;
    for _ in 0..OTHER_PROJECTS {
        let (plan, _) = smithy.play(json!({"plan": {"subject": "Dagger"}})).await;
        smithy.press(&plan, "Start").await;
    }
    let (_, laden) = work_on_breastplate().await;
    assert_eq!(laden.statements.len(), work.statements.len(), "{laden:#?}");
    // Only the other projects' names are read, to find the one that is meant.
    assert_eq!(laden.rows_read, work.rows_read + OTHER_PROJECTS);
}
