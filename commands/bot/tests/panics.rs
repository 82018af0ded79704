//! Panics. No input makes the shipped commands panic, so these tests bring their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use forgehand::sandbox::{Options, Origin, Sandbox, TOKEN};
use forgehand::service::{Moment, Service};
use tokio::sync::Notify;

use crate::bot::{Access, Bot, Running, Timing};

type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, anyhow::Error>;

/// Panics before the responder is reached
#[poise::command(slash_command)]
async fn early(_: Context<'_>) -> anyhow::Result<()> {
    panic!("in a command")
}

/// Panics in the work that the responder runs
#[poise::command(slash_command)]
async fn late(ctx: Context<'_>) -> anyhow::Result<()> {
    ctx.data().respond(ctx.interaction.into(), |_, _| async { panic!("in its work") }).await;
    Ok(())
}

#[tokio::test]
async fn a_panic_anywhere_gets_an_apology_and_harms_nothing_else() {
    let sandbox = Sandbox::start(Options::default()).await.unwrap();
    let folder = tempfile::tempdir().unwrap();
    // The clock is read in transactions, in autocomplete and in each round of notices.
    let (broken, read) = (Arc::new(AtomicBool::new(true)), Arc::new(Notify::new()));
    let clock = {
        let (broken, read) = (broken.clone(), read.clone());
        move || {
            read.notify_one();
            assert!(!broken.load(Ordering::SeqCst), "in the clock");
            Moment(0)
        }
    };
    let service = Service::open(&folder.path().join("game.db"), Arc::new(clock), None).unwrap();
    let access = Access { token: TOKEN.to_owned(), api_url: Some(sandbox.url()) };
    let commands = crate::slash::commands().into_iter().chain([early(), late()]).collect();
    let _bot = Running::offering(commands, &access, service, Timing::REAL).await.unwrap();
    sandbox.connected().await.unwrap();
    read.notified().await;

    let [gm, ann] = ["gm", "ann"].map(|name| sandbox.home().member(name));
    for line in ["/early", "/late", "/inventory"] {
        let reply = ann.command(line).await.unwrap();
        let text = reply.text();
        assert!(reply.is_private() && text.contains("Sorry"), "{line}: {text}");
        assert!(text.contains(&reply.interaction.to_string()) && !text.contains("panic"), "{text}");
    }
    assert_eq!(ann.suggest("/craft item:").await.unwrap(), []);

    broken.store(false, Ordering::SeqCst);
    let mark = sandbox.mark();
    gm.command("/campaign create name:Marches rules:smithing").await.unwrap();
    gm.command("/campaign settings approval:sheets").await.unwrap();
    let joined = ann.command("/character create name:Brenna stats:strength=3").await.unwrap();
    assert!(joined.text().contains("Brenna joins"), "{}", joined.text());
    sandbox.wait_for_message(mark, |message| message.origin == Origin::Notice).await.unwrap();
    assert_ne!(ann.suggest("/craft item:").await.unwrap(), []);
    assert_eq!(sandbox.violations(), [""; 0]);
}
