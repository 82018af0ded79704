//! Stories played through the real bot. Each is a `play` script that checks itself with `expect`.

use std::process::{Command, Stdio};

/// One test for each `tests/transcripts/NAME.play`.
macro_rules! transcripts {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            play(stringify!($name));
        }
    )*};
}

transcripts! {
    approval,
    artifact,
    artifact_rolls,
    bad_input,
    batch_sale,
    by_itself,
    campaigns,
    challenge,
    challenge_needs,
    claims,
    controls,
    curse,
    cursed_outputs,
    custom,
    enchanting,
    experiment,
    fifth,
    forms,
    guarantees,
    gathering,
    gm_words,
    house,
    item_card,
    logged,
    orders,
    orders_astray,
    schedule,
    shop_and_stash,
    west_marches,
    ingredients,
    month,
    names,
    nothing_lost,
    own_rule,
    people,
    pf2e,
    plan_details,
    public_card,
    reminders,
    renamed,
    repair,
    reveal,
    rise,
    rise_fakes,
    rise_identify,
    secret_odds,
    smithing,
    soulcraft,
    soulcraft_lore,
    soulcraft_magic,
    stale_forms,
    stalled,
    taps_gm,
    taps_player,
    told,
    trade,
    typing,
    undo,
    wrong_clock,
}

/// Plays a script from an empty guild, in a folder of its own, and returns what it printed.
pub fn play(name: &str) -> String {
    let script = format!("{}/tests/transcripts/{name}.play", env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("played.db");
    let printed = forgehand(&[
        "play",
        "--empty",
        "--seed",
        "1",
        &script,
        "--database",
        database.to_str().unwrap(),
    ]);
    crate::archive::assert_restorable(&database);
    printed
}

/// Runs the binary, and fails with its output unless it succeeds and logs no fault.
pub fn forgehand(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_forgehand"))
        .args(arguments)
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let [printed, logged] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && !logged.contains("ERROR"), "{printed}\n{logged}");
    printed.into_owned()
}
