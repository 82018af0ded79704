//! The files that the released `/gm export` wrote, and that GMs still have.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Reader, Xlsx};
use forgehand::service::{Caller, CampaignRequest, File, Request, Snowflake};
use forgehand::sheets::Format;

use super::{CAMPAIGNS, Released, fixture, text};

const TABLES: [&str; 5] = ["materials", "recipes", "enchantments", "characters", "projects"];

/// The cells under each table's each header.
type Columns = BTreeMap<(String, String), Vec<String>>;

fn released_files(ruleset: &str, format: Format) -> Vec<File> {
    let file = |name: &str, stored| File {
        name: name.to_owned(),
        bytes: fixture(&format!("every-kind/{stored}")),
    };
    match format {
        Format::Xlsx => vec![file("campaign.xlsx", format!("{ruleset}.xlsx"))],
        Format::Csv => TABLES
            .map(|table| file(&format!("{table}.csv"), format!("{ruleset}-{table}.csv")))
            .into(),
    }
}

fn tables(file: &File) -> Vec<(String, Vec<Vec<String>>)> {
    if let Some(table) = file.name.strip_suffix(".csv") {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&file.bytes[..]);
        let rows =
            reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect());
        return vec![(table.to_owned(), rows.collect())];
    }
    let tabs = Xlsx::new(Cursor::new(&file.bytes)).unwrap().worksheets().into_iter();
    let texts = |row: &[calamine::Data]| row.iter().map(ToString::to_string).collect();
    tabs.map(|(tab, cells)| (tab, cells.rows().map(texts).collect())).collect()
}

fn columns(files: &[File]) -> Columns {
    let mut columns = Columns::new();
    for (table, rows) in files.iter().flat_map(tables) {
        for (at, header) in rows[0].iter().enumerate() {
            let cells = rows[1..].iter().map(|row| row[at].clone());
            columns.insert((table.clone(), header.clone()), cells.collect());
        }
    }
    columns
}

/// A saved state is JSON, and so is compared by its meaning.
fn assert_cells_kept(what: &str, then: &[String], now: Option<&Vec<String>>) {
    let read = |cells: &[String]| -> serde_json::Value {
        let cell = |cell: &String| match cell.as_str() {
            "" => serde_json::json!({}),
            state if state.starts_with('{') => super::json(state),
            text => text.into(),
        };
        cells.iter().map(cell).collect()
    };
    let now = now.unwrap_or_else(|| panic!("{what} is gone"));
    let filled = |cells: &[String]| cells.iter().map(|cell| !cell.is_empty()).collect::<Vec<_>>();
    assert!(what.contains("saved state") || filled(then) == filled(now), "{what}: {now:?}");
    super::meaning::assert_kept(what, &read(then), &read(now));
}

#[tokio::test]
async fn every_column_is_still_exported_with_the_same_cells() {
    let released = Released::new();
    let service = released.service();
    for (campaign, ruleset) in CAMPAIGNS {
        for format in [Format::Xlsx, Format::Csv] {
            let now = columns(&service.export(released.gm(campaign), format).await.card.files);
            for (column, cells) in columns(&released_files(ruleset, format)) {
                assert_cells_kept(&format!("{ruleset}'s {column:?}"), &cells, now.get(&column));
            }
        }
    }
}

#[tokio::test]
async fn each_changes_nothing_in_the_campaign_that_wrote_it() {
    let released = Released::new();
    let service = released.service();
    for (campaign, ruleset) in CAMPAIGNS {
        let files = [Format::Xlsx, Format::Csv].map(|format| released_files(ruleset, format));
        for File { name, bytes } in files.concat() {
            let preview = service.import(released.gm(campaign), name, async { Ok(bytes) }).await;
            let preview = text(&preview);
            assert!(
                preview.contains("There is nothing to import") && !preview.contains("Warnings"),
                "{ruleset}: {preview}"
            );
        }
    }
}

#[tokio::test]
async fn each_brings_its_characters_and_projects_to_a_new_campaign() {
    let released = Released::new();
    let (service, mut guilds) = (released.service(), 1..);
    for (_, ruleset) in CAMPAIGNS {
        for format in [Format::Xlsx, Format::Csv] {
            let guild = Snowflake(guilds.next().unwrap());
            let gm =
                Caller { interaction: guild, guild, manages_server: true, ..Caller::default() };
            let create = serde_json::json!({"create": {"name": "New", "rules": ruleset}});
            let create: CampaignRequest = serde_json::from_value(create).unwrap();
            service.handle(gm.clone(), Request::Campaign(create)).await;
            let files = released_files(ruleset, format);
            for File { name, bytes } in files.clone() {
                let found = service.rehearse_import(gm.clone(), name, bytes).await.unwrap();
                assert_eq!(found.errors, 0, "{ruleset}: {:#?}", found.lines);
            }

            let now = columns(&service.export(gm, format).await.card.files);
            for (column, cells) in columns(&files) {
                // A blank column may take a default in its new campaign.
                let is_carried = column.1 != "export id" && !cells.concat().is_empty();
                if is_carried && ["characters", "projects"].contains(&&*column.0) {
                    assert_cells_kept(&format!("{ruleset}'s {column:?}"), &cells, now.get(&column));
                }
            }
        }
    }
}
