//! Faults, gateway events and load, through the programmatic API.

use std::time::Duration;

use futures_util::future::try_join_all;
use poise::serenity_prelude::{self as discord, ChannelId};
use serde_json::json;

use super::bot::{Bot, error_code};
use crate::sandbox::{Options, RestFault, Sandbox};

#[tokio::test]
async fn guild_and_channel_events_are_understood_by_serenity() {
    let bot = Bot::start().await;
    let guild = bot.sandbox.home();
    bot.heard("guild Tavern with 0 threads").await;
    let yard = guild.channel("yard", Some(&guild.category("West")));
    let thread = guild.thread("axe", &yard);
    guild.outage();
    guild.invite();
    thread.delete();
    yard.delete();
    guild.kick();
    for event in [
        "made West",
        "made yard",
        "made axe",
        "unavailable true",
        "guild Tavern with 1 threads",
        "deleted a thread",
        "deleted yard",
        "unavailable false",
    ] {
        bot.heard(event).await;
    }
    let post =
        async || bot.http.send_message(ChannelId::new(yard.id().0), vec![], &json!({})).await;
    assert_eq!(error_code(&post().await.unwrap_err()), 50001);
    guild.invite();
    assert_eq!(error_code(&post().await.unwrap_err()), 10003);
    assert_ne!(guild.channel("yard", None).id(), yard.id());
}

#[tokio::test]
async fn a_command_sent_while_the_gateway_is_down_arrives_on_resume() {
    let bot = Bot::start().await;
    bot.sandbox.drop_gateway();
    let reply = bot.sandbox.home().member("ann").command("/say still here").await.unwrap();
    assert_eq!((reply.text().as_str(), bot.sandbox.connections()), ("still here", 2));
}

#[tokio::test]
async fn a_doubled_interaction_is_handled_twice_and_answered_once() {
    let bot = Bot::start().await;
    let (sandbox, mark) = (&bot.sandbox, bot.sandbox.mark());
    sandbox.deliver_next_twice();
    let reply = sandbox.home().member("ann").command("/gm call @gm channel:#gm").await.unwrap();
    sandbox.deliver_again(&reply).unwrap();
    let mut notices = Vec::new();
    for _ in 0..3 {
        let fresh = sandbox.wait_for_message(mark, |message| {
            !message.is_private() && !notices.contains(&message.id)
        });
        let id = fresh.await.unwrap().id;
        notices.push(id);
    }
    assert_eq!(sandbox.messages_of(&reply).len(), 1);
    assert_eq!(sandbox.violations(), [""; 0]);
}

#[tokio::test]
async fn a_notice_retried_through_every_fault_is_posted_once() {
    let bot = Bot::start().await;
    let (sandbox, mark) = (&bot.sandbox, bot.sandbox.mark());
    let forge = ChannelId::new(sandbox.home().channel("forge", None).id().0);
    let body = json!({"embeds": [{"title": "Due"}], "nonce": "7", "enforce_nonce": true});
    let post = || bot.http.send_message(forge, vec![], &body);
    for (fault, status, posted) in [
        (RestFault::RateLimit, 429, 0),
        (RestFault::ServerError, 500, 0),
        (RestFault::LostAnswer, 500, 1),
    ] {
        sandbox.fail_next(2, fault);
        for _ in 0..2 {
            let error = post().await.unwrap_err();
            assert!(
                matches!(error, discord::Error::Http(error) if error.status_code().unwrap() == status)
            );
        }
        assert_eq!(sandbox.messages_since(mark).len(), posted);
    }
    post().await.unwrap();
    assert_eq!(sandbox.messages_since(mark).len(), 1);
    sandbox.fail_next(1, RestFault::Silence);
    assert!(tokio::time::timeout(Duration::from_millis(200), post()).await.is_err());
}

#[tokio::test(flavor = "multi_thread")]
async fn many_commands_in_flight_get_their_own_answers_in_bounded_memory() {
    let sandbox = Sandbox::start(Options { history: 100, ..Options::default() }).await.unwrap();
    let members: Vec<_> =
        (0..64).map(|n| sandbox.guild(&format!("guild {n}")).member("ann")).collect();
    let _bot = Bot::join(sandbox.clone()).await;
    for round in 0..3 {
        try_join_all(members.iter().enumerate().map(async |(n, member)| {
            let reply = member.command(&format!("/say {round} {n}")).await;
            reply.map(|reply| assert_eq!(reply.text(), format!("{round} {n}")))
        }))
        .await
        .unwrap();
    }
    assert_eq!(sandbox.messages_since(Default::default()).len(), 100);
}

#[tokio::test]
async fn each_shard_serves_its_own_guilds() {
    let bot =
        Bot::join(Sandbox::start(Options { shards: 2, ..Options::default() }).await.unwrap()).await;
    for shard in 0..2 {
        let mut guilds = (0..).map(|n| bot.sandbox.guild(&format!("{n} leagues out")));
        let guild = guilds.find(|guild| (guild.id().0 >> 22) % 2 == shard).unwrap();
        assert_eq!(guild.member("ann").command("/say hi").await.unwrap().text(), "hi");
    }
    assert_eq!(bot.sandbox.connections(), 2);
}
