//! The gateway goes wrong in the ways from which serenity does not recover by itself.

use std::time::Duration;

use forgehand::sandbox::GatewayFault;
use tokio::time::sleep;

use super::{DAY, QUICK, Rig};
use crate::bot::connection::SILENT_TICKS;

const NOT_AUTHENTICATED: u16 = 4003;

/// Lets the trouble last for some ticks, and expects the bot back on one new session.
async fn survives(ticks: u32, trouble: impl FnOnce(&Rig)) {
    let rig = Rig::new().await;
    let _bot = rig.start(QUICK).await;
    rig.assert_answers_after(0).await;
    trouble(&rig);
    sleep(QUICK.tick * ticks).await;
    rig.sandbox.recover().unwrap();
    rig.assert_answers_after(1).await;
    assert_eq!(rig.sandbox.identifies(), 2);
    assert_eq!(rig.count("identifies WHERE credit >= 248 * 120"), 1);
}

#[tokio::test]
async fn a_connection_that_falls_silent_is_replaced() {
    survives(1, |rig| rig.sandbox.fail_gateway(GatewayFault::Silence)).await;
}

#[tokio::test]
async fn a_reconnect_that_meets_silence_is_given_up() {
    survives(5, |rig| {
        rig.sandbox.drop_gateway();
        rig.sandbox.fail_gateway(GatewayFault::Silence);
    })
    .await;
}

/// The sandbox and the bot share one thread here, so a spin on it would hang the test.
#[tokio::test]
async fn a_reset_and_then_refusals_starve_nothing_and_cost_no_budget() {
    survives(SILENT_TICKS, |rig| {
        rig.sandbox.refuse_connections().unwrap();
        rig.sandbox.fail_gateway(GatewayFault::Reset);
    })
    .await;
}

#[tokio::test]
async fn a_close_code_that_serenity_ignores_ends_the_session() {
    survives(1, |rig| rig.sandbox.fail_gateway(GatewayFault::Close(NOT_AUTHENTICATED))).await;
}

#[tokio::test]
async fn an_idle_session_is_kept_even_after_a_resume() {
    let rig = Rig::new().await;
    let _bot = rig.start(QUICK).await;
    rig.assert_answers_after(0).await;
    rig.sandbox.drop_gateway();
    sleep(QUICK.tick * (SILENT_TICKS + 10)).await;
    rig.assert_answers_after(1).await;
    assert_eq!(rig.sandbox.identifies(), 1);
}

#[tokio::test]
async fn invalid_sessions_stop_at_a_budget_that_outlives_the_process() {
    let rig = Rig::new().await;
    let now = rig.service().now().0;
    rig.sql().execute("INSERT INTO identifies VALUES (1, 3 * 120, ?1)", [now]).unwrap();
    rig.sandbox.fail_gateway(GatewayFault::InvalidSession);
    for _ in 0..2 {
        let mut bot = rig.start(QUICK).await;
        rig.wait_for(1, "identifies WHERE credit < 120").await;
        sleep(Duration::from_millis(500)).await;
        bot.stop().await;
        assert_eq!(rig.sandbox.identifies(), 3);
    }
    rig.sandbox.recover().unwrap();
    rig.set_lead(DAY);
    let _bot = rig.start(QUICK).await;
    rig.assert_answers_after(0).await;
}
