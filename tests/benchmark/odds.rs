//! The `/craft` plan of starter recipes, or the page of odds behind it if that is slower.

use anyhow::{Context, Result};
use forgehand::catalogue::EntryKind;
use forgehand::rules::{Book, RULESETS};
use forgehand::sandbox::Guild;

use crate::bot::{Site, press, run};
use crate::figures::{Target, Timings, judge};

const REPEATS: usize = 5;
/// Of a longer catalogue, an even spread of at most so many is planned.
const MOST_RECIPES: usize = 50;
const QUICK: f64 = 20.0;

pub async fn measure() -> Result<()> {
    let bot = Site::with_guilds(RULESETS.len()).await?.start_forgehand().await?;
    for (number, rules) in RULESETS.iter().enumerate() {
        let book = rules.book();
        let plans = plan_each(&bot.site.guild(number), book).await?;
        let slowest = plans.iter().max_by(|one, other| one.1.total_cmp(&other.1));
        let (recipe, time) = slowest.context("there is no starter recipe")?;
        let what = format!("{}, slowest of {}: {recipe}", book.name, plans.len());
        judge(&what, *time, "ms", Target::AtMost(QUICK));
        let slow = plans.iter().filter(|(_, time)| *time > QUICK).count();
        if slow > 0 {
            println!("    {slow} of them missed");
        }
    }
    Ok(())
}

/// Each recipe's median time, for the ruleset's example character.
async fn plan_each(guild: &Guild, book: &'static Book) -> Result<Vec<(&'static str, f64)>> {
    let (gm, player) = (guild.member("gm"), guild.member("ann"));
    run(&gm, &format!("/campaign create name:Marches rules:{}", book.name), "Marches").await?;
    let create = format!("/character create name:Brenna stats:{}", book.example_stats);
    run(&player, &create, "Brenna").await?;

    let recipes: Vec<_> = book.starters.iter().filter(|it| it.kind == EntryKind::Recipe).collect();
    let mut plans = Vec::new();
    for recipe in recipes.iter().step_by(recipes.len().div_ceil(MOST_RECIPES)) {
        let name = recipe.name.as_str();
        gm.command(&format!("/gm grant character:Brenna what:recipe \"{name}\"")).await?;
        let mut timings = Timings::default();
        for _ in 0..REPEATS {
            let plan = run(&player, &format!("/craft item:{name}"), "plan").await?;
            timings.add(match plan.messages[0].button("Odds") {
                Some(_) => plan.elapsed.max(press(&player, &plan, "Odds", "Odds").await?.elapsed),
                None => plan.elapsed,
            });
        }
        plans.push((name, timings.median()));
    }
    Ok(plans)
}
