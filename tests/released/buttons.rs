//! Presses the buttons that the released version posted. `buttons.toml` says what each must do.

use std::collections::BTreeSet;

use forgehand::service::{Caller, Delivery, Press, Reply, Service, Snowflake, Tone};
use serde::Deserialize;
use serde_json::Value;

use super::meaning::assert_kept;
use super::{Released, json, kind_of, samples, text, variant, words};

/// The requests that only a command makes.
const NEVER_POSTED: &str = "campaign.create campaign.settings campaign.here campaign.list
    player.switch player.claim player.reminders gm.grant gm.take gm.loot gm.advance gm.entry gm.character
    gm.remove gm.reveal gm.curse gm.damage gm.house gm.overview gm.item";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    kind: String,
    #[serde(default)]
    has: String,
    by: Option<i64>,
    answers: Option<Vec<String>>,
    says: Option<String>,
    then: Option<String>,
}

#[derive(Deserialize)]
struct Cases {
    press: Vec<Case>,
}

struct Posted {
    card: i64,
    at: i64,
    /// The first campaign, for a card that belongs to none.
    campaign: i64,
    owner: Option<i64>,
    stored: String,
    control: Value,
}

impl Posted {
    fn all(released: &Released) -> Vec<Self> {
        let query = "SELECT cards.id, key, coalesce(campaign, 1), owner, value
            FROM cards, json_each(controls) WHERE spent_at IS NULL ORDER BY campaign, cards.id, key";
        let mut statement = released.sql.prepare(query).unwrap();
        let posted = statement.query_map([], |row| {
            let (card, at, campaign, owner, stored): (_, _, _, _, String) = row.try_into()?;
            Ok(Self { card, at, campaign, owner, control: json(&stored), stored })
        });
        posted.unwrap().map(Result::unwrap).collect()
    }

    fn kind(&self) -> String {
        format!("{} {}", kind_of(&self.control["request"]), variant(&self.control["manner"]))
    }

    /// The card's owner, or else the player of the character `by` or of the button's own, or a GM.
    fn presser(&self, released: &Released, by: Option<i64>) -> Caller {
        let (gm, campaign) = (released.gm(self.campaign), self.campaign);
        let character = by.or(self.control["request"]["player"]["character"].as_i64());
        let player = |id| {
            released.one(&format!(
                "SELECT member FROM characters WHERE campaign = {campaign} AND id = {id}"
            ))
        };
        match self.owner.or_else(|| character.map(player)).map(|id| Snowflake(id.cast_unsigned())) {
            Some(member) if member != gm.member => {
                Caller { member, roles: Vec::new(), manages_server: false, ..gm }
            }
            _ => gm,
        }
    }

    async fn press(
        &self,
        service: &Service,
        caller: Caller,
        answers: Option<Vec<String>>,
    ) -> Reply {
        service
            .press(caller, Press { id: format!("{:016x}:{}", self.card, self.at), answers })
            .await
    }
}

fn cases() -> Vec<Case> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/buttons.toml");
    toml::from_str::<Cases>(&std::fs::read_to_string(path).unwrap()).unwrap().press
}

async fn check(case: &Case, button: &Posted) {
    let released = Released::new();
    let (service, presser) = (released.service(), || button.presser(&released, case.by));
    let holds = |then: String| released.one::<bool>(&format!("SELECT (SELECT {then}) IS TRUE"));
    let is_spent = |card| holds(format!("spent_at NOT NULL FROM cards WHERE id = {card}"));
    assert!(case.says.is_some() || case.then.is_some(), "{case:?} checks nothing");
    assert!(!case.then.clone().is_some_and(holds), "{case:?} holds before the press");
    let manner = &button.control["manner"];
    if let Some(form) = manner.get("form") {
        let opened = button.press(&service, presser(), None).await;
        assert_eq!(opened.card.title, form[0]);
        let delivery = serde_json::to_value(opened.delivery).unwrap();
        assert_kept(&case.kind, &form[1], &delivery["form"]);
    }

    let reply = button.press(&service, presser(), case.answers.clone()).await;
    let what = format!("{case:?} answered:\n{}", text(&reply));
    assert!(case.says.iter().all(|says| text(&reply).contains(says)), "{what}");
    assert!(case.then.clone().is_none_or(holds), "{what}");
    match variant(manner) {
        "once" if case.then.is_some() => assert!(is_spent(button.card), "{what}"),
        "in_place_of" => assert!(is_spent(manner["in_place_of"].as_i64().unwrap()), "{what}"),
        "redraw" => assert_eq!(reply.delivery, Delivery::Redraw, "{what}"),
        "repeatable" => assert!(!is_spent(button.card), "{what}"),
        _ => {}
    }
}

#[tokio::test]
async fn every_kind_of_button_has_its_effect() {
    let posted = Posted::all(&Released::new());
    for case in cases() {
        let is_meant =
            |button: &&Posted| button.kind() == case.kind && button.stored.contains(&case.has);
        check(&case, posted.iter().find(is_meant).unwrap_or_else(|| panic!("{case:?}"))).await;
    }
}

#[test]
fn every_kind_of_button_is_in_the_fixture_and_has_a_case() {
    let posted = Posted::all(&Released::new());
    let kinds: BTreeSet<_> = posted.iter().map(Posted::kind).collect();
    assert_eq!(kinds, cases().into_iter().map(|case| case.kind).collect());
    let (requests, manners): (BTreeSet<_>, BTreeSet<_>) = (kinds.iter())
        .map(|kind| kind.split_once(' ').unwrap())
        .map(|(request, manner)| (request.to_owned(), manner.to_owned()))
        .unzip();
    assert_eq!(&samples::kinds_of_request() - &requests, words(NEVER_POSTED));
    assert_eq!(manners, words("repeatable once in_place_of redraw form"));
}

/// A button names its action by an id that only the ruleset knows.
#[tokio::test]
async fn every_action_on_a_current_card_is_still_known() {
    let (fixture, mut pressed) = (Released::new(), BTreeSet::new());
    for button in Posted::all(&fixture) {
        let (request, campaign) = (&button.control["request"], button.campaign);
        let work = [&request["player"]["request"]["work"], &request["gm"]["act"]];
        let Some(work) = work.into_iter().find(|work| work["step"].is_i64()) else { continue };
        let (project, step, action) = (&work["project"], &work["step"], work["action"].to_string());
        let is_current = format!(
            "SELECT step = {step} FROM projects WHERE campaign = {campaign} AND id = {project}"
        );
        if !fixture.one::<bool>(&is_current) || !pressed.insert((campaign, action.clone())) {
            continue;
        }
        let released = Released::new();
        let reply = button.press(&released.service(), button.presser(&released, None), None).await;
        let entries = "SELECT count(*) FROM ledger";
        let has_acted = released.one::<i64>(entries) > fixture.one(entries);
        // One that lacks something is refused under this title, but has been understood.
        let is_known = has_acted || reply.card.tone != Tone::Bad || reply.card.title == "Not yet";
        assert!(is_known, "{action} in campaign {campaign}: {}", text(&reply));
    }
    assert_eq!(pressed.len(), 27);
}
