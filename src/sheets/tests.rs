//! Files as people save them.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Formula, Workbook};

use super::*;
use crate::money::Coins;
use crate::rules::{self, RULESETS};

const RECIPES: &str = "name,category,rarity,materials,work checks,work dc,craft dc,threshold";
const MATERIALS: &str = "name,kind,rarity,difficulty,price,secret";

fn schema_of(rules: &dyn rules::Ruleset) -> Schema {
    Schema::new(rules, &Fields::default().or_defaults(&rules.book().house))
}

fn smithing() -> Schema {
    schema_of(rules::named("smithing").unwrap())
}

fn sheet(bytes: impl AsRef<[u8]>) -> Sheet {
    read("upload.csv", bytes.as_ref(), &smithing(), &[]).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read("upload.csv", bytes.as_ref(), &smithing(), &[]).unwrap_err().0
}

fn contents(sheet: &Sheet) -> Vec<(Kind, &str, &Fields)> {
    assert_eq!(sheet.errors, []);
    let tables = sheet.tables.iter();
    tables
        .flat_map(|table| table.rows.iter().map(|row| (table.kind, &*row.name, &row.values)))
        .collect()
}

fn shown(remarks: &[Remark]) -> Vec<String> {
    remarks.iter().map(Remark::to_string).collect()
}

fn amounts(amounts: &[(i64, &str)]) -> Vec<(i64, String)> {
    amounts.iter().map(|(count, name)| (*count, (*name).to_owned())).collect()
}

#[test]
fn every_way_of_saving_a_table_reads_alike() {
    let clean = format!(
        "{MATERIALS}\n\"Fée’s Iron, cold\",metal,rare,2,\"1,500 gp\",Hums\nTin,metal,common,0,2.5,\nMud,,common,0,,\n"
    );
    let semicolons = "name;kind;rarity;difficulty;price;secret\nFée’s Iron, cold;metal;rare;2;1,500 gp;Hums\nTin;metal;common;0;2,5;\nMud;;common;0;;\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", semicolons.replace(';', "\t"))
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let forms: [Vec<u8>; 14] = [
        clean.replace("2.5", "2.5E+00").replace(",2,", ",２,").into(),
        semicolons.replace(';', "\t").replacen('\t', ";", 5).into(),
        clean.clone().into(),
        format!("\u{FEFF}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        semicolons.into(),
        format!("sep=;\n{semicolons}").into(),
        encoding_rs::WINDOWS_1252.encode(&clean).0.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("Ores of the Marches, 3rd draft\n\n{semicolons}").into(),
        clean.replace('\n', "\n,,,,,\n\n").into(),
        "SECRET, Cost (gp) ,Name,Type,difficulty,RARITY\nHums,1500,\"Fée’s Iron, cold\",metal,+2,Rare\nno,2.50, Tin ,metal,0.0,COMMON\n-,,Mud,,0,common".into(),
    ];
    let plain = Fields::default().with("rarity", "common").with("difficulty", 0);
    let tin = plain.clone().with("kind", "metal").with("price", Coins(250));
    let iron = tin
        .clone()
        .with("rarity", "rare")
        .with("difficulty", 2)
        .with("price", Coins::gold(1500))
        .with("secret", "Hums");
    let expected = [("Fée’s Iron, cold", &iron), ("Tin", &tin), ("Mud", &plain)]
        .map(|(name, values)| (Kind::Material, name, values));
    for (at, form) in forms.iter().enumerate() {
        assert_eq!(contents(&sheet(form)), expected, "form {at}");
    }
}

#[test]
fn ingredients_are_read_in_every_layout() {
    for (header, cells) in [
        ("materials", "\"2 Steel, Leather\""),
        ("ingredients", "Steel:2;Leather:1"),
        ("materials", "\"Steel, Leather, steel\""),
        ("Ingredient 1,Ingredient 2,Ingredient 3", "2 Steel,Leather,"),
        ("material1,material2,material3", "Steel,Leather,Steel"),
        ("ingredient 1,qty 1,ingredient 2,qty 2,ingredient 3,qty 3", "Steel,2,Leather,,,"),
        ("quantity 2,quantity 1,material 1,material 2", "1,2,Steel,Leather"),
        ("Material 1,Material 1 Qty,Material 2,Material 2 Qty", "Steel,2,Leather,1"),
        ("qty,ingredient,qty,ingredient", "2,Steel,1,Leather"),
        ("ingredient,amount,ingredient,amount", "Steel,2,Leather,1"),
    ] {
        let sheet = sheet(format!(
            "name,category,work checks,work dc,craft dc,{header}\nAxe,weapon,3,10,12,{cells}"
        ));
        let (kind, _, values) = contents(&sheet)[0];
        assert_eq!(
            (kind, values.amounts("materials")),
            (Kind::Recipe, &*amounts(&[(2, "Steel"), (1, "Leather")])),
            "{header}"
        );
        assert_eq!(sheet.warnings, [], "{header}");
    }
}

#[test]
fn a_known_name_needs_no_quotes_for_its_comma() {
    for list in ["2 Hide, Wolf, Hide, Bear", "Hide, Wolf:2;Hide, Bear:1"] {
        let file = format!("{RECIPES}\nCoat,armor,common,\"{list}\",3,10,12,");
        let known = ["Hide, Wolf".to_owned(), "Hide, Bear".to_owned()];
        let sheet = read("a.csv", file.as_bytes(), &smithing(), &known).unwrap();
        assert_eq!(
            contents(&sheet)[0].2.amounts("materials"),
            amounts(&[(2, "Hide, Wolf"), (1, "Hide, Bear")])
        );
    }
}

#[test]
fn a_unit_in_the_header_applies_to_bare_numbers() {
    let sheet = sheet("name,kind,Price (sp)\nTin,metal,5\nGold,metal,2 gp");
    let prices: Vec<_> =
        contents(&sheet).iter().map(|(.., values)| values.coins("price")).collect();
    assert_eq!(prices, [Coins(50), Coins(200)]);
}

#[test]
fn a_unit_may_be_spelt_out() {
    for aside in ["(silver pieces)", "(in sp)", "(sp each)", "[SP, per unit]"] {
        let sheet = sheet(format!("name;kind;Price {aside};Secret (GM only)\nTin;metal;2;Hums"));
        let values = contents(&sheet)[0].2;
        assert_eq!((values.coins("price"), values.text("secret")), (Coins(20), "Hums"), "{aside}");
    }
}

#[test]
fn a_column_whose_bracket_is_not_understood_is_a_note_for_gms() {
    for (header, cause) in [
        ("Notes (secret)", "“(secret)” says that it is not for the players"),
        ("Effect (secret)", "“(secret)” says that it is not for the players"),
        ("Description (GM only)", "“(GM only)” says that it is not for the players"),
        ("Description (spoilers)", "“(spoilers)” is not understood for description"),
        ("Difficulty (sp)", "“(sp)” is not understood for difficulty"),
        ("Price (sp/lb)", "“(sp/lb)” is not understood for price"),
        ("Price (ryo)", "“(ryo)” is not understood for price"),
        ("Price (thousands)", "“(thousands)” is not understood for price"),
        ("Price (100 gp)", "“(100 gp)” is not understood for price"),
        ("Price (100gp)", "“(100gp)” is not understood for price"),
        ("Price (gp) per 10", "“(gp) per 10” is not understood for price"),
        ("Price (days)", "“(days)” is not understood for price"),
    ] {
        let sheet = sheet(format!("material,kind,{header}\nTin,metal,2"));
        let noted =
            Fields::default().with("kind", "metal").with("gm notes", format!("{header}: 2"));
        assert_eq!(*contents(&sheet)[0].2, noted);
        assert_eq!(sheet.readings[0].columns[2].doubt.as_deref(), Some(cause));
    }
    let counted = sheet("recipe,ingredient,qty (dozens)\nAxe,Steel,2");
    assert!(counted.readings[0].columns[2].doubt.as_ref().unwrap().contains("“(dozens)”"));
}

#[test]
fn a_stray_quote_loses_no_row_unremarked() {
    let with = |rows: &str| sheet(format!("name,kind,description\n{rows}"));
    let stray = "Row 2, column C (description): A quotation mark";
    for rows in ["Bb,metal,\"open\nCc,metal,six\" long\n", "Aa,metal,\"Big\" ore", "Aa,metal,\"x"] {
        assert!(shown(&with(rows).errors)[0].starts_with(stray), "{rows}");
    }
    let swallowed = with("Bb,metal,\"open\nCc,metal,soft\nDd,metal,hard");
    let names: Vec<_> =
        swallowed.tables[0].rows.iter().map(|row| (row.number, &*row.name)).collect();
    assert_eq!(names, [(3, "Cc"), (4, "Dd")]);
    let dittos = with("Bb,metal,\"\nCc,metal,\"\n");
    assert!(shown(&dittos.warnings)[0].starts_with("Row 2: A cell in quotes runs on"));
    let titled = sheet("\"Ores\nname,kind\nTin,metal");
    assert!(shown(&titled.errors)[0].starts_with("Row 1, column A: A quotation mark"));

    let sound = with("Aa,\"\",\"\"\"Big\"\" ore,\nsoft\" \n6\" Bar,metal,\"é\"");
    let texts: Vec<_> = contents(&sound)
        .iter()
        .map(|(_, name, values)| (*name, values.text("description")))
        .collect();
    assert_eq!(texts, [("Aa", "\"Big\" ore, soft"), ("6\" Bar", "é")]);
    assert_eq!(sound.warnings, []);
}

#[test]
fn a_cell_has_the_unit_that_its_format_shows() {
    let price = |format: &str| {
        let (mut workbook, format) =
            (Workbook::new(), rust_xlsxwriter::Format::new().set_num_format(format));
        let tab = workbook.add_worksheet();
        tab.write_row(0, 0, ["name", "kind", "price"]).unwrap();
        tab.write_row(1, 0, ["Tin", "metal"])
            .unwrap()
            .write_with_format(1, 2, 50, &format)
            .unwrap();
        let sheet = sheet(workbook.save_to_buffer().unwrap());
        sheet.errors.is_empty().then(|| contents(&sheet)[0].2.coins("price"))
    };
    for format in ["0\" sp\"", "0\\ \\s\\p", "#,##0[$sp-409]", "0\" sp\";[Red]-0\" sp\""] {
        assert_eq!(price(format), Some(Coins(500)), "{format}");
    }
    for format in ["General", "\"$\"#,##0.00", "0.00E+00", "[Blue]0"] {
        assert_eq!(price(format), Some(Coins::gold(50)), "{format}");
    }
    assert_eq!([price("0\" ryo\""), price("[>99]0\" gp\";0\" sp\"")], [None, None]);
}

#[test]
fn errors_name_the_row_as_a_spreadsheet_numbers_it() {
    let file = format!(
        "Ores\r\n\r\n{MATERIALS}\r\nTin,metal,common,0,1,\"two\r\nlines\"\r\n\r\nZinc,metal,common,hard,#N/A,\r\n,metal,common,0,1,\r\nLead,metal,common,0,1.500,\r\nGold,metal,rare,0,1,500 gp,\r\n\"Iron,metal,common,0,1,\r\nMud,,common,0,,\r\n"
    );
    let errors = shown(&sheet(file).errors);
    let expected = [
        "Row 6, column D (difficulty): “hard” is not a number",
        "Row 6, column E (price): #N/A is a spreadsheet error",
        "Row 7, column A (name): This cell is blank",
        "Row 8, column E (price): “1.500” could be a decimal or thousands",
        "Row 9: This row has 7 cells, and the header has 6",
        "Row 10, column A (name): A quotation mark opens here",
    ];
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
    for (error, start) in errors.iter().zip(expected) {
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn columns_that_have_no_field_are_kept_as_notes() {
    let sheet = sheet("name,Weight,kind,,price,cost\nTin,3,metal,x,1,2");
    let values = contents(&sheet)[0].2;
    assert_eq!(values.coins("price"), Coins::gold(1));
    assert_eq!(values.text("gm notes"), "Weight: 3 | Column D: x | cost: 2");
}

#[test]
fn a_total_or_a_divider_is_no_row() {
    let sheet = sheet("name,kind,price\n---,---,---\nSum,metal,1\nTotal:,,1 gp");
    assert_eq!(contents(&sheet).iter().map(|(_, name, _)| *name).collect::<Vec<_>>(), ["Sum"]);
    assert_eq!(sheet.warnings.iter().map(|warning| warning.row).collect::<Vec<_>>(), [2, 4]);
}

#[test]
fn a_second_table_is_an_error_in_each_of_its_rows() {
    let stacked = sheet(format!("{MATERIALS},,\nTin,metal,common,0,1,,,\n{RECIPES}\n"));
    assert!(shown(&stacked.errors)[0].starts_with("Row 3: A second table"));
    let wider = sheet(format!("name,kind\nTin,metal\n{RECIPES}\nAxe,weapon,common,Tin,3,10,12,"));
    let errors = shown(&wider.errors);
    assert!(errors.len() == 2 && errors[0].starts_with("Row 3: A second table"), "{errors:?}");
}

#[test]
fn the_columns_decide_the_kind_and_a_name_breaks_a_tie() {
    let kind = |file: &str, header: &str| {
        let sheet = read(file, header.as_bytes(), &smithing(), &[]).unwrap();
        (sheet.tables[0].kind, sheet.readings[0].is_guess)
    };
    assert_eq!(kind("materials.csv", RECIPES), (Kind::Recipe, false));
    assert_eq!(kind("a.csv", "name,difficulty,effect,rare"), (Kind::Enchantment, false));
    assert_eq!(kind("a.csv", "Character,Player,Str,Gold,Inventory"), (Kind::Character, false));
    assert_eq!(kind("a.csv", "Character,Recipe,Materials,Progress"), (Kind::Project, false));
    assert_eq!(kind("a.csv", "Character,Item"), (Kind::Project, true));
    assert_eq!(kind("a.csv", "Character,Item,Quantity"), (Kind::Holding, false));
    assert_eq!(kind("materials.csv", "name,owner,value").0, Kind::Material);
    assert_eq!(kind("a.csv", "name,kind,price,quantity").0, Kind::Material);
    assert_eq!(kind("a.csv", "name,difficulty,price"), (Kind::Material, true));
    assert_eq!(kind("My Enchantments.csv", "name,difficulty,price"), (Kind::Enchantment, false));
    assert_eq!(kind("a.csv", "Enchantment,difficulty,price"), (Kind::Enchantment, false));
}

#[test]
fn every_exported_header_is_known_by_its_columns_alone() {
    for rules in RULESETS {
        let schema = schema_of(*rules);
        for kind in Kind::EXPORTED {
            let files = write(&schema, &[(kind, Vec::new())], Format::Csv).unwrap();
            let sheet = read("a.csv", &files[0].1, &schema, &[]).unwrap();
            assert_eq!(
                (&*sheet.errors, &*sheet.warnings),
                (&[][..], &[][..]),
                "{}",
                rules.book().name
            );
            assert_eq!(
                (sheet.tables[0].kind, sheet.tables[0].columns.len()),
                (kind, schema.exported_columns(kind).len())
            );
        }
    }
}

#[test]
fn one_name_twice_is_taken_once_unless_the_rows_disagree() {
    let with = |dc: i64| {
        sheet(format!(
            "{RECIPES}\nMariner's Mail,armor,exotic,Steel,3,10,12,\nMariner’s mail,armor,exotic,Steel,3,{dc},12,"
        ))
    };
    assert_eq!(contents(&with(10)).len(), 1);
    assert!(
        shown(&with(10).warnings)[0].contains("“Mariner’s mail” repeats “Mariner's Mail” in row 2")
    );
    assert_eq!(with(10).readings[0].questions, []);
    assert!(with(11).readings[0].questions[0].text.contains("variants to keep apart"));
}

#[test]
fn lookalikes_differ_in_punctuation_accents_or_plurals() {
    let mut names = Lookalikes::default();
    ["Mariner's Mail", "Épée", "Sword 1"].iter().for_each(|name| names.add(name));
    assert_eq!(names.of("mariners-mail"), Some("Mariner's Mail"));
    assert_eq!(names.of("Epees"), Some("Épée"));
    assert_eq!(names.of("Sword 2"), None);
}

#[test]
fn a_workbook_is_read_tab_by_tab() {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Read me")
        .unwrap()
        .write(0, 0, "Ask before editing")
        .unwrap();
    let tab = workbook.add_worksheet().set_name("Ores").unwrap();
    tab.write_row(2, 1, ["Name", "Kind", "Price", "For sale"]).unwrap();
    tab.write_column(3, 1, ["Tin", "Zinc", "Lead"]).unwrap().write(3, 4, true).unwrap();
    tab.merge_range(3, 2, 4, 2, "metal", &rust_xlsxwriter::Format::new()).unwrap();
    tab.write(3, 3, 0.1 + 0.2).unwrap().write(4, 3, Formula::new("=1+1").set_result("2")).unwrap();
    tab.write(5, 3, Formula::new("=NA()").set_result("#N/A")).unwrap();
    workbook
        .add_worksheet()
        .set_name("Old")
        .unwrap()
        .set_hidden(true)
        .write_row(0, 0, ["name", "kind"])
        .unwrap();
    let sheet = sheet(workbook.save_to_buffer().unwrap());
    let metal = Fields::default().with("kind", "metal");
    assert_eq!(
        sheet.tables[0].rows[0].values,
        metal.clone().with("price", Coins(30)).with("for sale", true)
    );
    assert_eq!(sheet.tables[0].rows[1].values, metal.with("price", Coins(200)));
    assert!(shown(&sheet.errors)[0].starts_with("Tab Ores, row 6, column D (Price): #N/A"));
    assert_eq!(
        shown(&sheet.warnings),
        [
            "Tab Old: Ignored: it is hidden.",
            "Tab Read me: Left out: no column seems to hold names. Choose one with Change.",
            "Tab Ores: Column D (Price) names no coin, so its numbers are read as gp. For another coin, choose the column under Change and set its unit."
        ]
    );
}

#[test]
fn text_that_looks_like_a_formula_stays_text_and_comes_back() {
    let texts =
        ["=1+1", "+1 Sword", "-", "-2", "@all", "'=x", "'Tis", "007", "12", "#N/A", "'#REF!", "—"];
    let row = |text: &str| Row {
        name: format!("{text}! {}", text.len()),
        values: Fields::default().with("description", text),
        ..Row::default()
    };
    let tables = [(Kind::Material, texts.map(row).to_vec())];
    let expected: Vec<_> =
        tables[0].1.iter().map(|row| (Kind::Material, &*row.name, &row.values)).collect();
    let [csv, xlsx] = [Format::Csv, Format::Xlsx]
        .map(|format| write(&smithing(), &tables, format).unwrap().remove(0).1);
    for record in csv::Reader::from_reader(&*csv).records() {
        assert!(record.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    }
    let mut opened: calamine::Xlsx<_> = calamine::Reader::new(Cursor::new(&xlsx)).unwrap();
    assert!(calamine::Reader::worksheet_formula(&mut opened, "materials").unwrap().is_empty());
    assert_eq!(contents(&sheet(&csv)), expected);
    assert_eq!(contents(&sheet(&xlsx)), expected);
}

#[test]
fn a_long_list_runs_on_into_numbered_columns() {
    let stock: Vec<_> = (1..=250).map(|number| (number, format!("Ore {number}"))).collect();
    let row = Row {
        name: "Brenna".into(),
        values: Fields::default().with(column::STOCK, stock.clone()),
        ..Row::default()
    };
    let files = write(&smithing(), &[(Kind::Character, vec![row])], Format::Csv).unwrap();
    assert_eq!(contents(&sheet(&files[0].1))[0].2.amounts(column::STOCK), stock);
}

#[test]
fn the_limit_on_rows_is_exact_and_an_export_keeps_within_it() {
    let rows = (0..=limits::SHEET_ROWS)
        .map(|number| Row { name: format!("Ore {number}"), ..Row::default() });
    let rows: Vec<_> = rows.collect();
    let file = |rows: &[Row]| {
        rows.iter().fold("material\n".to_owned(), |file, row| file + &row.name + "\n")
    };
    assert_eq!(contents(&sheet(file(&rows[1..]))).len(), 20_000);
    assert!(refusal(file(&rows)).contains("20,000 rows"));
    let files = write(&smithing(), &[(Kind::Material, rows)], Format::Csv).unwrap();
    let lines = |bytes: &[u8]| {
        bytes.split(|byte| *byte == b'\n').filter(|line| line.starts_with(b"Ore")).count()
    };
    let parts: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), lines(bytes))).collect();
    assert_eq!(parts, [("materials-1.csv", 10_000), ("materials-2.csv", 10_001)]);
}

#[test]
fn what_is_too_large_or_no_table_is_refused() {
    assert!(refusal(vec![b'a'; limits::SHEET_BYTES + 1]).contains("5 MB"));
    assert!(refusal("").contains("empty"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("not CSV, TSV or xlsx"));
    assert!(refusal(b"PK\x03\x04 cut short").contains("damaged"));

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default();
    archive.start_file("0", options).unwrap();
    archive.write_all(&[0; 1 << 20]).unwrap();
    for copy in 1..=limits::SHEET_UNPACKED_BYTES >> 20 {
        archive.deep_copy_file("0", &copy.to_string()).unwrap();
    }
    assert!(refusal(archive.finish().unwrap().into_inner()).contains("unpacks to more than"));
}
