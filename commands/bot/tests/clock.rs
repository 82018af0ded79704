//! The host's clock jumps a year ahead, and is put right.

use std::time::Duration;

use forgehand::sandbox::Origin;
use tokio::time::sleep;

use super::{DAY, Rig};
use crate::bot::Timing;

const CREATE: &str = "/campaign create name:Marches rules:smithing";

#[tokio::test]
async fn nothing_expires_by_a_wrong_clock_and_nothing_it_stamped_outstays_its_time() {
    let (rig, between_tidies) = (Rig::new().await, Duration::from_millis(20));
    let bot = rig.start(Timing { between_tidies, ..Timing::REAL }).await;
    rig.sandbox.connected().await.unwrap();
    let leave = async |name| {
        let guild = rig.sandbox.guild(name);
        guild.member("gm").command(CREATE).await.unwrap();
        guild.member("gm").command("/help").await.unwrap();
        guild.kick();
    };
    leave("Before").await;
    rig.wait_for(1, "removed_guilds").await;
    rig.set_lead(365 * DAY);
    leave("During").await;
    sleep(between_tidies * 15).await;
    rig.wait_for(2, "removed_guilds").await;
    assert_eq!(rig.count("campaigns WHERE guild"), 2);

    rig.set_lead(0);
    rig.wait_for(0, "removed_guilds WHERE since > unixepoch()").await;
    assert_eq!(rig.count("cards WHERE drawn > unixepoch()"), 0);
    assert_eq!(rig.count("interactions WHERE at > unixepoch()"), 0);
    rig.set_lead(31 * DAY);
    bot.tidy().await.unwrap();
    assert_eq!(["campaigns", "cards", "interactions"].map(|rows| rig.count(rows)), [0; 3]);
}

#[tokio::test]
async fn a_notice_put_off_by_a_wrong_clock_does_not_wait_a_year() {
    let rig = Rig::new().await;
    let bot = rig.start(Timing::REAL).await;
    rig.sandbox.connected().await.unwrap();
    let (guild, forge) = (rig.sandbox.home(), rig.sandbox.home().channel("forge", None));
    guild.member("gm").command(CREATE).await.unwrap();
    guild.member("gm").command("/campaign settings approval:sheets").await.unwrap();
    forge.forbid();
    rig.set_lead(365 * DAY);
    guild.member("ann").command("/character create name:Brenna stats:strength=3").await.unwrap();
    bot.settle().await.unwrap();
    assert_eq!(rig.count("outbox WHERE failures = 1"), 1);

    let mark = rig.sandbox.mark();
    forge.reopen();
    rig.set_lead(0);
    bot.settle().await.unwrap();
    let posted = rig.sandbox.messages_since(mark);
    assert_eq!(posted.iter().filter(|message| message.origin == Origin::Notice).count(), 1);
}
