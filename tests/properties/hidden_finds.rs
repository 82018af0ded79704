//! To anyone but its finder, a hidden find is a draw of nothing.

use forgehand::service::{
    CampaignRequest, Clock, Gathering, GmRequest, HistoryFilter, PlayerRequest, Request, Settings,
    SiteEdit,
};

use super::cast::{CHANNEL, Who};
use super::setup::{HIDDEN, STRANGE, own, settings};
use super::table::Table;

#[test]
fn others_cannot_tell_a_hidden_find_from_none() {
    let hidden = HIDDEN[0].1;
    let [lucky, unlucky] = [format!("2 {hidden} [hidden]"), "nothing".to_owned()].map(|find| {
        let mut table = Table::new("smithing", 3, Clock::Free);
        table.hide_entries();
        table.must(
            Who::Gm,
            settings(Settings { log_channel: Some(CHANNEL), ..Settings::default() }),
        );
        let lines = Some(format!("1: {find}, 1: {}", STRANGE[0]));
        let site = SiteEdit {
            name: "Barrow".into(),
            table: lines,
            stats: Some("dc=0".into()),
            ..SiteEdit::default()
        };
        table.must(Who::Gm, GmRequest::Site(site));
        table.reread();
        let gather =
            own(PlayerRequest::Gather(Gathering { times: Some(1), ..Gathering::default() }));
        let mut seen = Vec::new();
        for _ in 0..8 {
            let turn = table.command(Who::Ann, gather.clone());
            assert!(turn.is_public());
            seen.push(format!(
                "{} {:?}",
                turn.text(),
                Vec::from_iter(turn.notices.iter().map(|it| &it.line))
            ));
        }
        let looks = [
            own(PlayerRequest::History(HistoryFilter::default())),
            own(PlayerRequest::Gather(Gathering::default())),
            own(PlayerRequest::Inspect { name: hidden.to_owned().into() }),
            Request::Campaign(CampaignRequest::Report { days: None }),
        ];
        seen.extend(looks.map(|look| table.command(Who::Bob, look).text()));
        seen.push(table.press(Who::Bob, "Barrow").text());
        (seen, table.command(Who::Ann, own(PlayerRequest::Inventory)).text())
    });
    assert!(lucky.1.contains(hidden) && !unlucky.1.contains(hidden), "{}", lucky.1);
    assert_eq!(lucky.0, unlucky.0);
}
