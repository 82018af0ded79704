//! Small files that stand for a great deal are refused before they cost much.

use std::io::{Cursor, Write};

use forgehand::fields::Fields;
use forgehand::rules;
use forgehand::sheets::{self, Format, Kind, Row, Schema};

use super::{Campaign, assert_says};

/// The XML inside a workbook's parts. Every tab points to the one sheet.
#[derive(Default)]
struct Workbook {
    strings: Vec<String>,
    rows: String,
    merges: String,
    styles: String,
    more_tabs: usize,
}

impl Workbook {
    fn bytes(&self) -> Vec<u8> {
        let Self { strings, rows, merges, styles, more_tabs } = self;
        let link = |kind, target| {
            format!(
                r#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let tabs: String = (0..=*more_tabs)
            .map(|tab| format!(r#"<sheet name="Materials {tab}" r:id="a"/>"#))
            .collect();
        let strings: String = strings
            .iter()
            .map(|text| format!(r#"<si><t xml:space="preserve">{text}</t></si>"#))
            .collect();
        let header = row(&[text("name"), text("secret"), text("description")]);
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, xml) in [
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
            ("xl/workbook.xml", format!("<workbook><sheets>{tabs}</sheets></workbook>")),
            ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
            ("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>")),
            (
                "xl/worksheets/sheet1.xml",
                format!(
                    "<worksheet><sheetData>{header}{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
                ),
            ),
        ] {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(xml.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }
}

const SHARED: &str = r#"<c t="s"><v>0</v></c>"#;

fn text(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

fn row(cells: &[String]) -> String {
    format!("<row>{}</row>", cells.concat())
}

/// Materials whose secret and description are both the first shared string.
fn sharing(string: String, count: usize) -> Workbook {
    let rows = (0..count).map(|n| row(&[text(&format!("Ore {n}")), SHARED.repeat(2)])).collect();
    Workbook { strings: vec![string], rows, ..Workbook::default() }
}

fn styles(format: &str, count: usize) -> String {
    let styles = r#"<xf numFmtId="200"/>"#.repeat(count);
    format!(
        r#"<numFmts><numFmt numFmtId="200" formatCode="{format}"/></numFmts><cellXfs>{styles}</cellXfs>"#
    )
}

async fn assert_refused(file: impl Into<Vec<u8>>, why: &str) {
    let campaign = Campaign::new("smithing").await;
    assert_says(&campaign.preview(file).await, &[why]);
    assert_eq!(campaign.uploads(), 0);
}

#[tokio::test]
async fn a_workbook_may_share_strings_and_styles_within_the_limits() {
    let workbook = Workbook { styles: styles("0 \\s\\p", 1_000), ..sharing("x".repeat(1_000), 50) };
    let card = Campaign::new("smithing").await.preview(workbook.bytes()).await;
    assert_says(&card, &["Materials: 50 new"]);
}

#[tokio::test]
async fn text_counts_each_time_that_it_is_read() {
    let long = || sharing("1".repeat(1_000_000), 1);
    let restyled = format!(r#"<row r="2">{}</row>"#, r#"<c r="B2" s="1"/>"#.repeat(100));
    for workbook in [
        sharing(" ".repeat(1_000_000), 10_000),
        sharing("x".repeat(1_000), 20_000),
        Workbook { merges: r#"<mergeCell ref="B2:B3"/>"#.repeat(100), ..long() },
        Workbook { rows: long().rows + &restyled, styles: styles("0 \\s\\p", 2), ..long() },
    ] {
        assert_refused(workbook.bytes(), "limit of 10 MB of text").await;
    }
}

#[tokio::test]
async fn styles_count_the_format_that_they_share() {
    let workbook = Workbook { styles: styles(&"0".repeat(100_000), 1_000), ..Workbook::default() };
    assert_refused(workbook.bytes(), "too much formatting").await;
}

#[tokio::test]
async fn tabs_cannot_share_one_part() {
    let workbook = Workbook { rows: "<row/>".repeat(10_000), more_tabs: 29, ..Workbook::default() };
    assert_refused(workbook.bytes(), "damaged").await;
}

#[tokio::test]
async fn errors_are_listed_up_to_a_limit_and_a_repeated_warning_once() {
    let faulty = "Ore,1.500,1.500\n".repeat(11_000);
    let why = "too many errors to list. This is the first. Row 2, column";
    assert_refused(format!("material,price,difficulty\n{faulty}"), why).await;

    let rows = (0..11_000).map(|n| format!("Ore {n},{},often\n", ["1", "1", "varies"][n % 3]));
    let file = format!("material,price,rarity\n{}", rows.collect::<String>());
    let card = Campaign::new("smithing").await.preview(file).await;
    assert_says(
        &card,
        &["Materials: 11000 new", "Rows 4, 7, 10 and 3,663 more, column B (price): “varies”"],
    );
}

#[test]
fn an_export_is_cut_where_one_file_would_be_refused() {
    let rules = rules::named("smithing").unwrap();
    let schema = Schema::new(rules, &Fields::default().or_defaults(&rules.book().house));
    let (long, names) = ("𝔵".repeat(1_000), vec!["a".to_owned(); 2_000]);
    for (kind, values, count, limit) in [
        (Kind::Material, Fields::default().with("secret", &*long), 2_700, "10 MB of text"),
        (Kind::Character, Fields::default().with("recipes", names), 251, "500,000 names"),
    ] {
        let row = |n| Row { name: format!("No {n}"), values: values.clone(), ..Row::default() };
        let table = [(kind, (0..count).map(row).collect())];
        let files = sheets::write(&schema, &table, Format::Xlsx).unwrap();
        let read = |(name, bytes): &(String, Vec<u8>)| sheets::read(name, bytes, &schema, &[]);
        let rows: Vec<_> =
            files.iter().map(|file| read(file).unwrap().tables[0].rows.len()).collect();
        assert_eq!(rows, [count / 2, count - count / 2], "{limit}");
    }
}

#[tokio::test]
async fn the_names_in_lists_count() {
    let columns: String = (1..=20).map(|n| format!(",recipes {n}")).collect();
    let cells = format!(",{}", ["a"; 100].join(";")).repeat(20);
    let rows: String = (0..251).map(|n| format!("Smith {n}{cells}\n")).collect();
    assert_refused(format!("character{columns}\n{rows}"), "limit of 500,000 names").await;
}
