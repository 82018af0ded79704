//! `/gm import`, `/gm export` and `forgehand check`, through the real binary.

use std::fs;
use std::process::{Command, Output};

use forgehand::fields::Fields;
use forgehand::rules::RULESETS;
use forgehand::sheets::{Schema, notes};
use tempfile::TempDir;

const TABLES: [&str; 5] = ["materials", "recipes", "enchantments", "characters", "projects"];
const IMPORT_SAMPLES: &str = "as gm
    /gm import materials.csv\npress Confirm
    /gm import recipes.csv\npress Confirm
    /gm import characters.csv\npress Confirm
    /gm import projects.csv\npress Confirm";

/// A scratch folder that starts with a copy of `tests/spreadsheets/`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for sample in
            fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/spreadsheets")).unwrap()
        {
            let sample = sample.unwrap();
            fs::copy(sample.path(), folder.path().join(sample.file_name())).unwrap();
        }
        Self(folder)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forgehand"));
        command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap()
    }

    /// Plays in the ready campaign, which carries on from any earlier script.
    fn play(&self, rules: &str, script: &str) -> String {
        fs::write(self.0.path().join("script"), script).unwrap();
        let output = self.run(&format!("play script --seed 1 --database game.db --rules {rules}"));
        let [printed, logged] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(output.status.success() && !logged.contains("ERROR"), "{printed}\n{logged}");
        printed.into_owned()
    }
}

fn save_tables(prefix: &str) -> String {
    TABLES.iter().fold("/gm export format:csv".to_owned(), |script, table| {
        format!("{script}\nsave {table}.csv {prefix}-{table}.csv")
    })
}

fn without_export_ids(table: &str) -> String {
    table.lines().map(|row| format!("{}\n", row.rsplit_once(',').unwrap().0)).collect()
}

/// Plays `work` to leave a project that shows `progress`, then carries the campaign to a new guild
/// in each format. Every table and the project's card must arrive as they left.
fn round_trip(rules: &str, work: &str, progress: &str) {
    let folder = Folder::new();
    let show = format!("/projects character:Brenna\nexpect {progress}");
    folder.play(rules, &format!("{work}\nas gm\n{show}\n{}", save_tables("first")));

    // A new campaign has the starters already, so copies of them stand for homebrew.
    let folder = TABLES[..3].iter().fold(folder, |folder, table| {
        let exported = folder.read(&format!("first-{table}.csv"));
        let (header, rows) = exported.split_once('\n').unwrap();
        let copies: String = rows.lines().map(|row| format!("=Copy {row}\n")).collect();
        folder.with(&format!("copied-{table}.csv"), format!("{header}\n{copies}"))
    });
    let import = |prefix: &str, tables: &[&str]| -> String {
        tables.iter().map(|table| format!("/gm import {prefix}-{table}.csv\nexpect no Error\npress Confirm\nexpect Imported\n")).collect()
    };
    let create = format!("/campaign create name:New rules:{rules} gm_role:@GM");
    folder.play(
        rules,
        &format!(
            "as gm\n{}{}\n/gm export\nsave campaign.xlsx all.xlsx
            /gm import all.xlsx\nexpect There is nothing to import\nexpect no Warning
            guild Workbook\n{create}\n/gm import all.xlsx\npress Confirm\n{show}\n{}
            guild Text\n{create}\n{}{show}\n{}",
            import("copied", &TABLES[..3]),
            save_tables("source"),
            save_tables("workbook"),
            import("source", &TABLES),
            save_tables("text"),
        ),
    );
    for table in TABLES {
        let [first, source, workbook, text] = ["first", "source", "workbook", "text"]
            .map(|prefix| without_export_ids(&folder.read(&format!("{prefix}-{table}.csv"))));
        assert!(first.lines().count() > 1, "{table}");
        if TABLES[..3].contains(&table) {
            let copies: String =
                first.lines().skip(1).map(|row| format!("'=Copy {row}\n")).collect();
            assert_eq!(source, first + &copies);
        }
        assert_eq!(workbook, source);
        assert_eq!(text, source);
    }
}

#[test]
fn smithing_makes_the_round_trip() {
    let work = "/craft item:Breastplate materials:Steel\npress Start\n/work dice:15";
    round_trip("smithing", work, "1/4 successes");
}

#[test]
fn soulcraft_makes_the_round_trip() {
    let work = "/craft item:Longsword materials:2 Steel\npress Start\n/work dice:6";
    round_trip("soulcraft", work, "1/3 progress");
}

#[test]
fn challenge_makes_the_round_trip() {
    let work = "/craft item:Longsword style:masterwork\npress Start\n/work\n/work dice:15";
    round_trip("challenge", work, "1/3 successes");
}

#[test]
fn artifact_makes_the_round_trip() {
    let work = "as gm\n/gm grant character:Brenna what:30 days\nas ann
        /craft item:Scribe's Brush options:material=Orichalcum\npress Start\n/work dice:0 0 0 0";
    round_trip("artifact", work, "construction successes");
}

#[test]
fn rise_makes_the_round_trip() {
    round_trip("rise", "/craft item:Broadsword\npress Start\n/work dice:2", "8/12 hours");
}

#[test]
fn a_player_claims_an_imported_character_and_finishes_their_project() {
    Folder::new().play(
        "smithing",
        &format!(
            "{IMPORT_SAMPLES}\nexpect private
            as cat
            /character claim Osk\nas gm\npress Reveal\npress Approve
            as cat\n/character sheet\nexpect 15 gp 5 sp
            /inventory\nexpect 2 Revelations
            /projects\nexpect 1/3 successes\nexpect no new\nexpect no import
            /work dice:15\n/work dice:15\n/work action:finish dice:15
            /inventory\nexpect Boathook
            as dan
            /character claim Maren\nas gm\npress Reveal\npress Approve\nas dan
            /inventory\nexpect Sea Iron ×4\nexpect Dagger\nexpect no Never rusts
            /history\nexpect no import
            /recipes search:Mariner\nexpect Mariner's Mail"
        ),
    );
}

#[test]
fn an_old_export_brings_back_nothing_that_was_spent() {
    let folder = Folder::new();
    folder.play(
        "smithing",
        &format!(
            "{IMPORT_SAMPLES}\n{}
            /give to:Osk what:20 gp, 3 Steel character:Maren
            /work character:Osk dice:15\n/work character:Osk dice:15
            /work character:Osk action:finish dice:15",
            save_tables("old")
        ),
    );
    let edited = folder.read("old-characters.csv").replace("Maren,3,", "Maren,4,");
    folder.with("old-characters.csv", edited).play(
        "smithing",
        "as gm
        /gm import old-characters.csv
        expect 1 changed, 3 unchanged\nexpect strength modifier: 3 → 4
        expect Maren is in play, so the file's coins and stock will not be used
        press Confirm
        /inventory character:Maren\nexpect 100 gp\nexpect no Steel ×
        /gm import old-projects.csv\nexpect Osk's Boathook has ended\nexpect no Confirm",
    );
}

const EXPORT_A_DAGGER: &str = "/craft item:Dagger materials:Steel\npress Start
    as gm\n/gm export\nsave campaign.xlsx old.xlsx";

#[test]
fn an_old_export_doubles_no_project_that_was_handed_over_ended_or_undone() {
    let hand_over = "/gm project character:Brenna project:Dagger hand_to:Corin";
    for (change, remark) in [
        (hand_over.to_owned(), "is now Corin's"),
        (format!("{hand_over}\n/gm project character:Corin project:Dagger end:true"), "has ended"),
        ("/gm undo\npress Confirm".to_owned(), "was undone"),
    ] {
        Folder::new().play(
            "smithing",
            &format!(
                "{EXPORT_A_DAGGER}\n{change}
                /gm import old.xlsx\nexpect Brenna's Dagger {remark}\nexpect nothing to import"
            ),
        );
    }
}

#[test]
fn an_old_export_follows_renames_and_a_typed_sheet_does_not() {
    Folder::new().with("typed.csv", "name,coins\nBrenna,5").play(
        "smithing",
        &format!(
            "{EXPORT_A_DAGGER}
            /gm character name:Brenna rename:Brenna Stone
            /gm recipe name:Dagger rename:Dirk\n/gm material name:Steel rename:Pig Iron
            /gm import old.xlsx\nexpect nothing to import\nexpect renamed “Pig Iron”
            /gm import typed.csv\nexpect Characters: 1 new\nexpect no Warning"
        ),
    );
}

#[test]
fn an_exported_row_and_a_typed_one_cannot_share_a_new_name() {
    let folder = Folder::new();
    let rename = "/gm character name:Brenna rename:Bree";
    folder.play("smithing", &format!("as gm\n{}\n{rename}", save_tables("old")));
    let both = folder.read("old-characters.csv") + "Bree\n";
    folder.with("both.csv", both).play(
        "smithing",
        "as gm\n/gm import both.csv\nexpect An earlier row is “Bree” too\nexpect no Confirm",
    );
}

#[test]
fn an_export_id_means_nothing_in_another_campaign() {
    Folder::new().with("a.csv", "character\nMaren").with("b.csv", "character\nOsk").play(
        "smithing",
        "as gm\nguild One\n/campaign create name:New rules:smithing gm_role:@GM
        /gm import a.csv\npress Confirm\n/gm export\nsave campaign.xlsx one.xlsx
        guild Two\n/campaign create name:New rules:smithing gm_role:@GM
        /gm import b.csv\npress Confirm
        /gm import one.xlsx\nexpect Characters: 1 new\nexpect no Warning",
    );
}

#[test]
fn an_exported_row_is_never_taken_for_a_total_a_header_or_an_error() {
    Folder::new().play(
        "smithing",
        "as gm\n/gm material name:Total kind:metal description:#N/A\n/gm material name:Name kind:kind
        /gm export\nsave campaign.xlsx all.xlsx
        /gm import all.xlsx\nexpect Materials: 22 unchanged\nexpect no Warning",
    );
}

#[test]
fn a_house_rule_that_would_spoil_the_export_is_refused() {
    let round_trip = "/gm export\nsave campaign.xlsx all.xlsx
        /gm import all.xlsx\nexpect nothing to import\nexpect no Warning";
    Folder::new().play(
        "challenge",
        &format!(
            "as gm\n/gm house set:tool sets=Alchemy\nexpect training would no longer be allowed
            {round_trip}"
        ),
    );
    Folder::new().play(
        "rise",
        &format!(
            "as gm\n/gm house set:extra skills=coins, stock\nexpect a stat called coins
            /gm house set:extra skills=glass 2\nexpect a stat called glass 2
            /gm house set:extra skills=glass\n/gm recipe name:Harp stats:skill=glass, rank=1
            /gm house reset:all\nexpect The recipe Harp would no longer be allowed
            {round_trip}"
        ),
    );
}

#[test]
fn a_row_changes_only_its_own_columns_and_a_blank_cell_clears() {
    Folder::new().with("edit.csv", "name,kind,secret\nSEA IRON,metal,\n").play(
        "smithing",
        "as gm\n/gm import materials.csv\npress Confirm
        /gm import edit.csv\nexpect secret effect: Never rusts → none\nexpect existing “Sea Iron”
        press Confirm
        /gm material Sea Iron\nexpect 1,500 gp\nexpect no Never rusts",
    );
}

#[test]
fn only_a_gm_imports_exports_or_confirms() {
    Folder::new().play(
        "smithing",
        "/gm import materials.csv\nexpect GMs only\n/gm export\nexpect GMs only\nexpect no file:
        role ann +GM\n/gm import materials.csv\nexpect private
        role ann -GM\npress Confirm\nexpect GMs only
        as gm\n/gm export\nexpect private\nexpect 20 materials",
    );
}

#[test]
fn confirm_works_once_after_a_restart_and_can_be_undone() {
    Folder::new().with("party.csv", "name,coins,stock\nMaren,9,2 Steel").play(
        "smithing",
        "as gm\n/gm import party.csv\n/gm export\nexpect 2 characters
        wait 3 weeks\nrestart\npress Confirm twice\nexpect Imported\nexpect Already settled
        /gm export\nexpect 3 characters
        /gm undo\npress Confirm\n/gm export\nexpect 2 characters
        /gm import materials.csv\npress Confirm\n/gm undo\npress Confirm
        /gm export\nexpect 20 materials
        /gm import materials.csv\nexpect 3 new\npress Confirm\n/gm export\nexpect 23 materials",
    );
}

#[test]
fn a_preview_that_has_gone_stale_is_shown_again() {
    Folder::new().play(
        "smithing",
        "as gm\n/gm import materials.csv
        /gm material Sea Iron stats:price=7 gp
        press Confirm\nexpect Not imported\nexpect price: 7 gp → 1,500 gp
        /gm export\nexpect 21 materials
        press Confirm\nexpect 2 new, 1 changed",
    );
}

#[test]
fn the_good_rows_are_imported_and_the_others_come_back_with_their_causes() {
    let rows: String = (3..=60).map(|row| format!("Smith {row},2 Steel,Plan {row}\n")).collect();
    let party = format!("name,stock,recipes\nMaren,Steel,\n{rows}Osk,\"Steel,\nPip,Steel,");
    let folder = Folder::new().with("party.csv", party);
    folder.play(
        "smithing",
        "as gm\n/gm import party.csv\nexpect Errors (59)\nexpect no Confirm
        expect Likewise in rows 4, 5, 6 and 54 more
        expect Row 61, column B (stock): A quotation mark
        save import-report.txt report.txt\n/gm export\nexpect 2 characters
        press Import the rest\nexpect Characters: 2 new\nexpect Left out: 59 rows
        save rows-to-correct.csv bad.csv\n/gm export\nexpect 4 characters",
    );
    let (report, bad) = (folder.read("report.txt"), folder.read("bad.csv"));
    for row in 3..=60 {
        let cause = format!("C (recipes): There is no recipe “Plan {row}”");
        assert!(report.contains(&format!("Row {row}, column {cause}")) && bad.contains(&cause));
    }
    assert_eq!(bad.lines().count(), 60);
    folder.with("bad.csv", bad.replace(",Plan 3\n", ",Dagger\n")).play(
        "smithing",
        "as gm\n/gm import bad.csv\nexpect Characters: 1 new\nexpect no import error",
    );
}

#[test]
fn a_project_that_the_rules_cannot_run_is_refused() {
    let projects = "character,item,materials,successes,saved state
        Nobody,Dagger,Steel,1,\nBrenna,Dager,Steel,1,\nBrenna,Dagger,,1,\nBrenna,Dagger,Steel,-1,\nBrenna,Dagger,Steel,1,{";
    Folder::new().with("bad.csv", projects).play(
        "smithing",
        "as gm\n/gm import bad.csv\nexpect Errors (5)
        expect Row 2, column A (character): There is no character
        expect Row 3, column B (item): There is no recipe
        expect Row 4, column C (materials): Dagger takes a choice of metal
        expect Row 5, column D (successes)\nexpect Row 6, column E (saved state)",
    );
}

#[test]
fn a_pasted_table_is_corrected_by_menu_and_its_notes_reach_only_gms() {
    Folder::new().play(
        "smithing",
        "as gm\n/gm import
        fill The table: Herb;In town;Lore;Smell;for sale\\nMoss;3;Poisons kings;Damp;yes
        expect Kept as notes for GMs: In town, Lore, Smell
        press Change\nchoose In town\nchoose price\nchoose In town\nchoose price in sp
        choose Lore\npress Back\nchoose Smell\nchoose a public note
        press Preview\nexpect price: 3 sp\npress Confirm\nexpect Imported
        as ann\n/inspect Moss\nexpect Smell: Damp\nexpect no kings
        /buy what:Moss\n/inspect Moss\nexpect no kings\n/history\nexpect no kings
        as gm\n/gm material Moss\nexpect Lore: Poisons kings\npress Make the notes public
        as ann\n/inspect Moss\nexpect Lore: Poisons kings",
    );
}

#[test]
fn a_character_is_reserved_for_the_member_whom_the_sheet_names() {
    let party = "Character,Player,STR,Gold,Past\nMaren,@cat,16,1E+02,Spy\nOsk,dan,9,900,";
    Folder::new().with("party.csv", party).play(
        "smithing",
        "as gm\n/gm import party.csv\npress Scores\npress Confirm
        as dan\n/character claim Maren\nexpect reserved for another member
        /character claim Osk\nexpect A GM must approve
        as cat\n/character claim Maren\nexpect You now play Maren
        expect Strength modifier: 3\nexpect 100 gp\nexpect no Spy\n/character sheet\nexpect no Spy
        as gm\n/gm character Maren\nexpect Past: Spy\nexpect no Meant for",
    );
}

#[test]
fn corrections_and_notes_survive_a_restore() {
    let folder = Folder::new().with("a.csv", "Name,Past\nOsk,Spy").with("b.csv", "Name,Past\nPip,");
    folder.play(
        "smithing",
        "as gm\n/gm import a.csv\npress Change\nchoose Read as characters\npress Preview
        press Confirm\n/campaign export\nsave the-marches-campaign.json.gz all.json.gz
        guild Elsewhere\n/campaign restore file:all.json.gz gm_role:@GM
        /gm character Osk\nexpect Past: Spy\n/gm import b.csv\nexpect Characters: 1 new",
    );
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::new().with("large.csv", vec![b'a'; (5 << 20) + 1]);
    folder.play("smithing", "as gm\n/gm import large.csv\nexpect limit of 5 MB");
    let checked = folder.run("check large.csv --rules smithing");
    assert!(!checked.status.success() && String::from_utf8_lossy(&checked.stderr).contains("5 MB"));
}

#[test]
fn check_prints_what_it_would_import_and_fails_on_errors() {
    let folder = Folder::new();
    let good =
        folder.run("check materials.csv recipes.csv characters.csv projects.csv --rules smithing");
    let printed = String::from_utf8_lossy(&good.stdout);
    assert!(
        good.status.success()
            && printed.contains("price: 2 gp 5 sp")
            && printed.contains("Projects: 2 new")
    );

    let bad = folder.run("check faulty.csv --rules smithing");
    let printed = String::from_utf8_lossy(&bad.stdout);
    assert_eq!(bad.status.code(), Some(1));
    for remark in
        ["Row 5, column E (Work DC): #N/A", "notes for GMs: Weight", "duplicate of “Chain Shirt”"]
    {
        assert!(printed.contains(remark), "{printed}");
    }
}

/// The tables that end the manual's page, one for each ruleset.
#[test]
fn the_reference_lists_every_column() {
    const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/spreadsheets.md");
    let old = std::fs::read_to_string(PAGE).unwrap();
    let first = format!("\n### {}\n", RULESETS[0].book().name);
    let mut page = old.split_once(&first).unwrap().0.to_owned();
    for rules in RULESETS {
        let book = rules.book();
        let schema = Schema::new(*rules, &Fields::default().or_defaults(&book.house));
        let progress = schema.progress.iter().map(|(field, _)| field.clone()).collect();
        page += &format!("\n### {}\n\n| Table | Columns |\n|---|---|\n", book.name);
        for (table, fields) in [
            ("Materials", &book.material),
            ("Recipes", &book.recipe),
            ("Enchantments", &book.enchantment),
            ("Stats", &schema.stats),
            ("Progress", &progress),
        ] {
            let keys: Vec<_> = (fields.iter())
                .filter(|field| !notes::KEYS.contains(&&*field.key))
                .map(|field| format!("{}{}", field.key, if field.required { "*" } else { "" }))
                .collect();
            page += &format!("| {table} | `{}` |\n", keys.join(", "));
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(PAGE, page).unwrap();
    }
    assert!(
        old == page,
        "docs/spreadsheets.md is out of date: run UPDATE_DOCS=1 cargo test reference"
    );
}
