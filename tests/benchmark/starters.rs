//! What it costs that every 5e campaign has its own copy of the SRD's catalogue.

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::bot::{Site, run};
use crate::campaigns::copied;
use crate::figures::{Target, Timings, judge, report};
use crate::work::{GUILDS, IN_FLIGHT, MOST_MEGABYTES};

const CREATE: &str = "/campaign create name:Marches rules:5e";
const CREATIONS: usize = 50;

pub async fn measure() -> Result<()> {
    creating().await?;
    at_scale().await
}

async fn creating() -> Result<()> {
    let bot = Site::with_guilds(CREATIONS).await?.start_forgehand().await?;
    let mut timings = Timings::default();
    for number in 0..CREATIONS {
        timings.add(run(&bot.site.guild(number).member("gm"), CREATE, "Marches").await?.elapsed);
    }
    judge("creating a 5e campaign, median", timings.median(), "ms", Target::AtMost(100.0));
    // The first one also reads the SRD's files.
    report(&format!("  and the slowest of {CREATIONS}"), timings.percentile(100), "ms");
    Ok(())
}

async fn at_scale() -> Result<()> {
    let original = Site::with_guilds(1).await?.start_forgehand().await?;
    let guild = original.site.guild(0);
    run(&guild.member("gm"), CREATE, "Marches").await?;
    let create = "/character create name:Brenna stats:Smith's Tools";
    run(&guild.member("ann"), create, "Brenna").await?;

    let bot = copied(&original, GUILDS).await?;
    let bytes = std::fs::metadata(bot.site.database())?.len() as f64;
    report("database, for each 5e campaign", bytes / GUILDS as f64 / 1e3, "kB");
    // Every catalogue is read, so that anything kept for each campaign would show.
    let lane = async |first| {
        for number in (first..GUILDS).step_by(IN_FLIGHT) {
            let player = bot.site.guild(number).member("ann");
            run(&player, "/craft item:Longsword", "Start").await?;
            run(&player, "/recipes search:sword", "Longsword").await?;
        }
        anyhow::Ok(())
    };
    try_join_all((0..IN_FLIGHT).map(lane)).await?;
    if let Some(peak) = bot.peak_megabytes() {
        let what = format!("peak memory, {GUILDS} 5e campaigns");
        judge(&what, peak, "MB", Target::AtMost(MOST_MEGABYTES));
    }
    Ok(())
}
