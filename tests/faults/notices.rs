//! A notice reaches its reader, whatever becomes of the process or the channel.

use forgehand::sandbox::{Id, Member, Message, Origin, RestFault};
use tokio::process::Child;

use super::{eventually, expect};
use crate::hosted::Hosted;
use crate::transcripts::forgehand;

/// A campaign in which each new character calls the GMs.
async fn campaign() -> (Hosted, Child) {
    let hosted = Hosted::new().await;
    let process = hosted.start_campaign().await;
    expect(&hosted.member("gm"), "/campaign settings approval:sheets", "Changed: Approval").await;
    (hosted, process)
}

async fn call_the_gms(member: &Member, character: &str) {
    expect(member, &format!("/character create name:{character} stats:strength=3"), "inbox").await;
}

async fn notice_since(hosted: &Hosted, mark: Id) -> Message {
    hosted.sandbox.wait_for_message(mark, |message| message.origin == Origin::Notice).await.unwrap()
}

#[tokio::test]
async fn a_notice_and_its_button_survive_a_crash() {
    let (hosted, mut process) = campaign().await;
    let (sandbox, mark, cy) = (&hosted.sandbox, hosted.sandbox.mark(), hosted.member("cy"));
    sandbox.fail_next(usize::MAX, RestFault::Silence);
    tokio::select! {
        () = call_the_gms(&cy, "Cy") => panic!("Discord took an answer"),
        () = eventually("the commit", || hosted.count("outbox") == 1) => {}
    }
    process.kill().await.unwrap();
    sandbox.fail_next(0, RestFault::Silence);

    let _process = hosted.start(&mut hosted.command()).await;
    let notice = notice_since(&hosted, mark).await;
    let matter = hosted.member("gm").press(&notice, "Reveal").await.unwrap();
    assert!(matter.is_private() && matter.text().contains("Cy"), "{}", matter.text());
    eventually("an empty outbox", || hosted.count("outbox") == 0).await;
    hosted.assert_well_behaved();
}

#[tokio::test]
async fn a_notice_is_not_posted_again_because_it_could_not_be_struck_off() {
    let (hosted, _process) = campaign().await;
    let (guild, mark) = (hosted.sandbox.home(), hosted.sandbox.mark());
    let fail = "CREATE TRIGGER fail BEFORE DELETE ON outbox BEGIN SELECT RAISE(FAIL, 'boom'); END";
    hosted.sql().execute_batch(fail).unwrap();
    call_the_gms(&hosted.member("cy"), "Cy").await;
    notice_since(&hosted, mark).await;
    eventually("the failure", || hosted.log().contains("boom")).await;

    // From here on, a second try at the first notice would be refused and stay in the outbox.
    ["gm", "forge"].iter().for_each(|name| guild.channel(name, None).forbid());
    hosted.sql().execute_batch("DROP TRIGGER fail").unwrap();
    call_the_gms(&hosted.member("di").at(&guild.channel("yard", None)), "Di").await;
    eventually("an empty outbox", || hosted.count("outbox") == 0).await;
    hosted.assert_well_behaved();
}

#[test]
fn a_notice_goes_round_a_lost_channel_or_waits_for_it() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/lost_channels.play");
    forgehand(&["play", "--empty", "--seed", "1", script]);
}

#[test]
fn a_gm_is_told_where_the_bot_cannot_post() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/reach.play");
    forgehand(&["play", "--empty", "--seed", "1", script]);
}
