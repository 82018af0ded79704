//! `cargo bench [PART]`: the release binary, timed through the sandbox. `docs/figures.md` gives
//! the method.

mod baseline;
mod bot;
mod campaigns;
mod catalogue;
mod figures;
mod largest;
mod month;
mod moving;
mod odds;
mod starters;
mod work;

use anyhow::{Result, ensure};
use clap::Parser;
use futures_util::future::LocalBoxFuture;

type Part = fn() -> LocalBoxFuture<'static, Result<()>>;

const PARTS: [(&str, Part); 9] = [
    ("work", || Box::pin(work::beside_baseline())),
    ("hoard", || Box::pin(work::with_a_hoard())),
    ("scale", || Box::pin(work::at_scale())),
    ("starters", || Box::pin(starters::measure())),
    ("catalogue", || Box::pin(catalogue::measure())),
    ("moving", || Box::pin(moving::measure())),
    ("largest", || Box::pin(largest::measure())),
    ("month", || Box::pin(month::measure())),
    ("odds", || Box::pin(odds::measure())),
];

#[derive(Parser)]
struct Arguments {
    #[arg(value_parser = PARTS.map(|(name, _)| name))]
    part: Option<String>,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the baseline bot, connected to the sandbox at this URL
    #[arg(long, hide = true)]
    baseline: Option<String>,
}

fn main() -> Result<()> {
    match Arguments::parse() {
        Arguments { baseline: Some(url), .. } => baseline::serve(url),
        Arguments { bench: true, part, .. } => measure(part.as_deref()),
        _ => Ok(()),
    }
}

/// One thread, so that the sandbox leaves the other cores to the bot.
#[tokio::main(flavor = "current_thread")]
async fn measure(only: Option<&str>) -> Result<()> {
    ensure!(!cfg!(debug_assertions), "the figures need a release build");
    for (name, part) in PARTS {
        if only.is_none_or(|only| only == name) {
            println!("\n{name}");
            part().await?;
        }
    }
    Ok(())
}
