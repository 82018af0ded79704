//! What the second format stored. The stories in `tests/archive/earlier.rs` play on from the same files.

use forgehand::campaign::CampaignId;
use forgehand::service::{GmRequest, Reply, Request};

use super::meaning::{assert_kept, assert_survives};
use super::rows::{assert_rows_kept, export};
use super::{Released, fixture_of, json, text, unpacked};

const NEWER: [(i64, &str); 3] = [(6, "5e"), (7, "custom"), (8, "pf2e")];

fn released() -> Released {
    Released::of(&unpacked(&fixture_of(2, "forgehand.db.gz")))
}

#[test]
fn every_row_is_exported_as_it_was() {
    let released = released();
    released.service();
    for (campaign, ruleset) in NEWER {
        let stored = json(unpacked(&fixture_of(2, &format!("{ruleset}.json.gz"))));
        let written = export(&released.path, CampaignId(campaign));
        assert_kept(ruleset, &stored["campaign"], &written["campaign"]);
        assert_rows_kept(ruleset, &stored, &written);
    }
}

#[test]
fn every_posted_control_and_stored_reply_survives() {
    let released = released();
    let requests =
        released.all::<String>("SELECT value -> 'request' FROM cards, json_each(unpack(controls))");
    let replies = released.all::<String>("SELECT unpack(reply) FROM interactions");
    assert!(!requests.is_empty() && !replies.is_empty());
    requests.iter().for_each(|request| assert_survives::<Request>(&json(request)));
    replies.iter().for_each(|reply| assert_survives::<Reply>(&json(reply)));
}

#[tokio::test]
async fn the_entries_about_sites_the_shop_the_stash_and_orders_are_undone() {
    let (released, campaign) = (released(), NEWER[0].0);
    let (service, of) = (released.service(), format!("WHERE campaign = {campaign}"));
    service.run_jobs().await.unwrap();
    for entry in
        released.all::<i64>(&format!("SELECT id FROM ledger {of} AND reversible ORDER BY id DESC"))
    {
        let reply =
            service.handle(released.gm(campaign), GmRequest::ConfirmUndo { entry }.into()).await;
        let is_undone = format!("SELECT undone_by NOT NULL FROM ledger {of} AND id = {entry}");
        assert!(released.one::<bool>(&is_undone), "entry {entry}: {}", text(&reply));
    }
    for table in ["offers", "wares", "items", "projects"] {
        assert_eq!(
            released.one::<i64>(&format!("SELECT count(*) FROM {table} {of}")),
            0,
            "{table}"
        );
    }
}
