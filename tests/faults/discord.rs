//! Discord repeats an interaction, holds one up, drops the gateway or fails to take an answer.

use std::time::Duration;

use forgehand::sandbox::{Error, Message, Origin, RestFault};

use super::{GIFT, eventually, expect, settled, start_breastplate};
use crate::hosted::Hosted;

fn roll_on(card: &Message) -> String {
    card.text().lines().find(|line| line.contains("d20")).unwrap().to_owned()
}

#[tokio::test]
async fn a_repeated_interaction_is_one_roll_even_after_a_crash() {
    let hosted = Hosted::new().await;
    let mut process = hosted.start_campaign().await;
    let (sandbox, ann) = (&hosted.sandbox, hosted.member("ann"));
    start_breastplate(&hosted.member("gm"), &ann, "Brenna").await;

    let mark = sandbox.mark();
    sandbox.deliver_next_twice();
    let typed = expect(&ann, "/work", "d20").await;
    sandbox.deliver_next_twice();
    let pressed = settled(&ann, ann.press(&typed.messages[0], "Work").await.unwrap()).await;
    sandbox.deliver_again(&typed).unwrap();
    process.kill().await.unwrap();
    let _process = hosted.start(&mut hosted.command()).await;
    sandbox.deliver_again(&typed).unwrap();
    sandbox.deliver_again(&pressed).unwrap();
    sandbox.caught_up().await.unwrap();

    expect(&ann, "/history", &roll_on(&pressed.messages[0])).await;
    assert_eq!(hosted.rolls(), 2);
    let cards = sandbox.messages_since(mark);
    // The press has edited the typed command's card in place, and so may the bot have since.
    let others = cards.iter().filter(|card| !card.is_private() && card.id != typed.messages[0].id);
    assert_eq!(others.filter(|card| card.origin == Origin::Reply).count(), 0);
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_refused_command_stays_refused_when_it_is_delivered_again() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let refused = expect(&hosted.member("ann"), "/give to:Corin what:150 gp", "100 gp").await;
    expect(&hosted.member("gm"), "/gm grant character:Brenna what:100 gp", "Granted").await;
    hosted.sandbox.deliver_again(&refused).unwrap();
    hosted.sandbox.caught_up().await.unwrap();
    hosted.assert_purse(200).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_command_that_arrives_after_discord_gave_up_on_it_is_not_run() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let ann = hosted.member("ann");
    // The sandbox shares this thread, so blocking it holds the interaction at the gateway.
    let hold_up = async { std::thread::sleep(Duration::from_millis(3100)) };
    let (held, ()) = tokio::join!(biased; ann.command(GIFT), hold_up);
    assert_eq!(held.unwrap_err(), Error::Unanswered);
    eventually("it turned away", || hosted.log().contains("came late, and was not run")).await;

    // Told that it failed, the member sends it again.
    assert!(!expect(&ann, GIFT, "7 gp").await.is_private());
    hosted.assert_purse(93).await;
    hosted.assert_no_token_logged();
}

#[tokio::test]
async fn a_command_sent_while_the_gateway_is_down_runs_once_on_resume() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (sandbox, ann) = (&hosted.sandbox, hosted.member("ann"));
    for _ in 0..2 {
        let mark = sandbox.mark();
        sandbox.drop_gateway();
        ann.command(GIFT).await.unwrap();
        sandbox.wait_for_message(mark, |message| !message.is_private()).await.unwrap();
    }
    assert_eq!(sandbox.connections(), 3);
    hosted.assert_purse(86).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_roll_whose_answer_is_lost_is_posted_later_and_can_be_looked_up() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (sandbox, ann) = (&hosted.sandbox, hosted.member("ann"));
    start_breastplate(&hosted.member("gm"), &ann, "Brenna").await;

    let mark = sandbox.mark();
    sandbox.fail_next(usize::MAX, RestFault::RateLimit);
    // The GM's answer is private, so it has nowhere else to go.
    let gm = hosted.member("gm");
    let lost =
        tokio::join!(ann.command("/work"), gm.command("/gm grant character:Brenna what:7 gp"));
    assert_eq!([lost.0.unwrap_err(), lost.1.unwrap_err()], [Error::Unanswered, Error::Unanswered]);
    sandbox.fail_next(0, RestFault::RateLimit);

    // A grant's notice and the project's own card may be posted around it.
    let is_late = |card: &Message| card.text().contains("it went through");
    let card = sandbox.wait_for_message(mark, is_late).await.unwrap();
    assert!(card.origin == Origin::Notice && card.pinged.is_empty());
    expect(&ann, "/projects", &roll_on(&card)).await;
    let history = expect(&ann, "/history", &roll_on(&card)).await;
    assert!(history.text().contains("Brenna gets 7 gp"));
    assert_eq!(hosted.rolls(), 1);
    let posted = sandbox.messages_since(mark);
    assert_eq!(posted.iter().filter(|message| is_late(message)).count(), 1);
    assert!(posted.iter().all(|message| message.is_private() || !message.text().contains("7 gp")));
    hosted.assert_well_behaved();
}
