//! Answers arrive, once and with the right visibility, when Discord or the database misbehaves.

use std::time::Duration;

use forgehand::sandbox::RestFault;

use crate::hosted::Hosted;

const GIFT: &str = "/give to:Corin what:7 gp";
/// Longer than the responder waits before it defers.
const SLOW: Duration = Duration::from_millis(2300);

async fn assert_purse(hosted: &Hosted, coins: &str) {
    let inventory = hosted.member("ann").command("/inventory").await.unwrap().text();
    assert!(inventory.contains(coins), "{inventory}");
    assert_eq!(hosted.sandbox.violations(), [""; 0]);
    assert!(!hosted.log().contains("token-"), "{}", hosted.log());
}

#[tokio::test]
async fn a_failed_answer_is_sent_again_but_the_command_runs_once() {
    use RestFault::{LostAnswer, RateLimit, ServerError, Silence};
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    for fault in [RateLimit, ServerError, Silence, LostAnswer] {
        hosted.sandbox.fail_next(1, fault);
        let mark = hosted.sandbox.mark();
        hosted.member("ann").command(GIFT).await.unwrap();
        let card = hosted.sandbox.wait_for_message(mark, |message| !message.is_private()).await;
        assert!(card.unwrap().text().contains("7 gp"), "{fault:?}");
    }
    assert_purse(&hosted, "72 gp").await;
}

#[tokio::test]
async fn a_slow_public_answer_follows_a_private_placeholder_once() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (lock, ann, mark) = (hosted.lock_database(), hosted.member("ann"), hosted.sandbox.mark());
    hosted.sandbox.deliver_next_twice();
    let (reply, ()) = tokio::join!(ann.command(GIFT), async {
        tokio::time::sleep(SLOW).await;
        drop(lock);
    });
    let card =
        hosted.sandbox.wait_for_message(mark, |message| !message.is_private()).await.unwrap();
    assert!(card.text().contains("7 gp"));
    assert_purse(&hosted, "93 gp").await;
    let messages = hosted.sandbox.messages_of(&reply.unwrap());
    assert_eq!(
        messages.iter().map(|message| message.is_private()).collect::<Vec<_>>(),
        [true, false]
    );
}

#[tokio::test]
async fn a_slow_private_answer_stays_private() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (lock, gm) = (hosted.lock_database(), hosted.member("gm"));
    let (reply, ()) = tokio::join!(gm.command("/gm grant character:Brenna what:7 gp"), async {
        tokio::time::sleep(SLOW).await;
        drop(lock);
    });
    let reply = reply.unwrap();
    assert!(reply.is_private() && reply.text().contains("7 gp"), "{}", reply.text());
    assert_purse(&hosted, "107 gp").await;
}

/// The first response takes long enough for a second to be sent beside it.
#[tokio::test]
async fn when_every_call_is_slow_each_command_has_one_card() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (sandbox, [ann, gm]) = (&hosted.sandbox, ["ann", "gm"].map(|name| hosted.member(name)));
    let mark = sandbox.mark();
    sandbox.delay_calls(Duration::from_millis(2100));
    let (gift, purse, settings) = tokio::join!(
        ann.command(GIFT),
        ann.command("/inventory"),
        gm.command("/campaign settings gm_channel:#forge")
    );
    sandbox.delay_calls(Duration::ZERO);
    assert!(settings.unwrap().text().contains("Changed: GM channel"));
    assert!(!gift.unwrap().is_private() && purse.unwrap().is_private());
    let cards = sandbox.messages_since(mark);
    assert_eq!(cards.iter().filter(|card| !card.deleted).count(), 3, "{cards:#?}");
    assert_purse(&hosted, "93 gp").await;
}

#[tokio::test]
async fn an_interaction_that_cannot_be_read_is_answered_and_not_run() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let ann = hosted.member("ann");
    hosted.sandbox.garble_next();
    hosted.sandbox.deliver_next_twice();
    let reply = ann.command(GIFT).await.unwrap();
    assert!(reply.is_private() && reply.text().contains("Sorry"), "{}", reply.text());
    assert!(hosted.log().contains(&format!("reference {}", reply.interaction)));
    hosted.sandbox.garble_next();
    assert_eq!(ann.suggest("/give to:Cor").await.unwrap(), []);
    assert_purse(&hosted, "100 gp").await;
}
