//! The pages of `/help`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::campaign::Campaign;
use crate::cards::{Line, Outcome, View};
use crate::fields::Field;
use crate::name;
use crate::request::Request;
use crate::rules::{self, Book, Origin};

#[derive(Deserialize)]
struct Page {
    topic: String,
    title: String,
    lines: Vec<String>,
}

#[derive(Deserialize)]
struct Pages {
    page: Vec<Page>,
}

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let pages = toml::from_str::<Pages>(include_str!("../../data/help.toml")).expect("help data");
    pages.page.into_iter().chain([privacy_page()]).collect()
});

/// The notice that a host publishes, so that the two cannot differ.
fn privacy_page() -> Page {
    let mut lines = include_str!("../../docs/privacy.md").lines();
    let title = lines.next().unwrap_or_default().trim_start_matches("# ").to_owned();
    let lines = lines.skip(1).map(|line| line.replace('`', "")).collect();
    Page { topic: "privacy".to_owned(), title, lines }
}

/// Pages that are written from the campaign's ruleset.
const OF_THE_RULES: [&str; 3] = ["rules", "stats", "fields"];

pub fn topics() -> Vec<&'static str> {
    let rulesets = rules::RULESETS.iter().map(|rules| rules.book().name.as_str());
    PAGES.iter().map(|page| page.topic.as_str()).chain(OF_THE_RULES).chain(rulesets).collect()
}

pub fn first_topic() -> &'static str {
    &PAGES[0].topic
}

/// `campaign` is the channel's, or else why it has none. `has_any` says whether the server has one.
pub fn page(topic: &str, campaign: Outcome<Campaign>, has_any: bool) -> Outcome {
    let mut view = if let Some(page) = PAGES.iter().find(|page| page.topic == topic) {
        let mut view = View::new(&page.title);
        if let (Ok(campaign), true) = (&campaign, topic == first_topic()) {
            let summary = &rules::named(&campaign.ruleset)?.book().summary;
            view.line(format!("{} uses the {} rules. {summary}", campaign.name, campaign.ruleset));
        } else if !has_any {
            view.line("This server has no campaign yet. Someone with Manage Server starts one with /campaign create.");
        }
        view.lines(page.lines.clone());
        view
    } else if OF_THE_RULES.contains(&topic) {
        let campaign = campaign?;
        let rules = rules::named(&campaign.ruleset)?;
        match (topic, rules.book()) {
            ("stats", book) => {
                stats_page(book, &rules.stats(&campaign.house.or_defaults(&book.house)))
            }
            ("fields", book) => fields_page(book),
            (_, book) => rules_page(book),
        }
    } else {
        rules_page(rules::named(topic)?.book())
    };
    let others = topics()
        .into_iter()
        .map(|topic| (topic.to_owned(), Request::Help { topic: Some(topic.to_owned()) }.into()));
    view.select("Another topic…", others.collect(), None);
    Ok(view)
}

fn rules_page(book: &Book) -> View {
    let mut view = View::new(format!("The {} rules", book.name))
        .with(book.summary.as_str())
        .with(book.credit.as_str());
    view.line("“Ruling” marks our reading of an unclear text. “House” marks our numbers where its table is missing.");
    view.gap();
    view.lines(book.rule.iter().map(|rule| match rule.origin {
        Origin::Text => format!("• {}", rule.text),
        Origin::Ruling => format!("• {} (Ruling)", rule.text),
        Origin::House => format!("• {} (House)", rule.text),
    }));
    view.section("Licence", book.attribution.clone());
    view
}

fn stats_page(book: &Book, stats: &[Field]) -> View {
    let mut view = View::new(format!("Stats in {}", book.name))
        .with(format!("Type them like: {}", book.example_stats));
    view.lines(stats.iter().map(explained));
    view.section("Options for /craft", book.option.iter().map(explained).collect());
    view
}

fn fields_page(book: &Book) -> View {
    let mut view = View::new(format!("Fields in {}", book.name))
        .with("A GM types these as key=value in stats, or uses them as spreadsheet columns.");
    for (heading, fields) in [
        ("Materials", &book.material),
        ("Recipes", &book.recipe),
        ("Enchantments", &book.enchantment),
    ] {
        view.section(heading, fields.iter().map(explained).collect());
    }
    view
}

fn explained(field: &Field) -> Line {
    let notes = [
        field.has_options().then(|| format!(" From: {}.", name::some_of(&field.options, "or"))),
        field.required.then(|| " Required.".to_owned()),
        field.gm_only.then(|| " A GM sets it.".to_owned()),
    ];
    Line::strong(&field.key).text(format!(
        ": {}{}",
        field.help,
        notes.into_iter().flatten().collect::<String>()
    ))
}
