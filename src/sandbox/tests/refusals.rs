//! What the sandbox refuses, and what it records as a violation.

use poise::serenity_prelude::{self as discord, ChannelId, InteractionId};
use serde_json::{Value, json};

use super::bot::{Bot, Events, client, error_code, http};
use crate::sandbox::{Error, Options, Reply, Sandbox, TOKEN};

/// An interaction that the bot has left for the test to answer.
struct Open<'a> {
    bot: &'a Bot,
    id: InteractionId,
    token: String,
    reply: tokio::task::JoinHandle<Result<Reply, Error>>,
}

impl<'a> Open<'a> {
    async fn new(bot: &'a Bot) -> Self {
        let ann = bot.sandbox.home().member("ann");
        let reply = tokio::spawn(async move { ann.command("/idle").await });
        let event = bot.heard("idle").await;
        let words: Vec<_> = event.split(' ').collect();
        Self { bot, id: words[1].parse().unwrap(), token: words[2].to_owned(), reply }
    }

    async fn respond(&self, kind: u8, data: Value) -> Result<(), isize> {
        let body = json!({"type": kind, "data": data});
        let sent =
            self.bot.http.create_interaction_response(self.id, &self.token, &body, vec![]).await;
        sent.map_err(|error| error_code(&error))
    }

    async fn follow_up(&self, flags: u8) -> Result<(), isize> {
        let body = json!({"embeds": [{"title": "Secret"}], "flags": flags});
        let sent = self.bot.http.create_followup_message(&self.token, &body, vec![]).await;
        sent.map(drop).map_err(|error| error_code(&error))
    }
}

fn row(controls: Vec<Value>) -> Value {
    json!({"type": 1, "components": controls})
}

fn button(id: impl ToString) -> Value {
    json!({"type": 2, "style": 1, "label": "Go", "custom_id": id.to_string()})
}

#[tokio::test]
async fn each_limit_admits_its_last_value_and_refuses_the_next() {
    let sandbox = Sandbox::start(Options::default()).await.unwrap();
    let (http, forge) =
        (http(&sandbox, TOKEN), ChannelId::new(sandbox.home().channel("forge", None).id().0));
    fn text(length: usize) -> String {
        "ǣ".repeat(length)
    }
    type Build = fn(usize) -> Value;
    let limits: [(usize, Build); 12] = [
        (2000, |n| json!({"content": text(n), "allowed_mentions": {}})),
        (256, |n| json!({"embeds": [{"title": text(n)}]})),
        (4096, |n| json!({"embeds": [{"description": text(n)}]})),
        (
            1024,
            |n| json!({"embeds": [{"fields": [{"name": "a", "value": text(n), "inline": false}]}]}),
        ),
        (
            25,
            |n| json!({"embeds": [{"fields": vec![json!({"name": "a", "value": "b", "inline": false}); n]}]}),
        ),
        (10, |n| json!({"embeds": vec![json!({"title": "a"}); n]})),
        (2000, |n| json!({"embeds": [{"description": text(4000), "footer": {"text": text(n)}}]})),
        (5, |n| json!({"components": [row((0..n).map(button).collect())]})),
        (5, |n| json!({"components": (0..n).map(|id| row(vec![button(id)])).collect::<Vec<_>>()})),
        (100, |n| json!({"components": [row(vec![button(text(n))])]})),
        (1, |n| json!({"components": [row(vec![button("same"); n])]})),
        (25, |n| {
            let options: Vec<_> =
                (0..n).map(|n| json!({"label": "a", "value": n.to_string()})).collect();
            json!({"components": [row(vec![json!({"type": 3, "custom_id": "s", "options": options})])]})
        }),
    ];
    for (index, (limit, build)) in limits.into_iter().enumerate() {
        http.send_message(forge, vec![], &build(limit)).await.unwrap();
        let refusal = http.send_message(forge, vec![], &build(limit + 1)).await.unwrap_err();
        assert_eq!((error_code(&refusal), sandbox.violations().len()), (50035, index + 1));
    }
    for (body, code) in [
        (json!({}), 50006),
        (json!({"content": "hi"}), 50035),
        (json!({"content": "hi", "allowed_mentions": {"parse": ["users"]}}), 50035),
        (json!({"content": "hi", "allowed_mentions": {"roles": ["1", "2"]}}), 50035),
    ] {
        assert_eq!(error_code(&http.send_message(forge, vec![], &body).await.unwrap_err()), code);
    }
    assert_eq!(sandbox.messages_since(Default::default()).len(), limits.len());
}

#[tokio::test]
async fn a_bad_command_definition_is_refused() {
    let bot = Bot::start().await;
    let option =
        |name, required| json!({"type": 3, "name": name, "description": "d", "required": required});
    for (name, options, cause) in [
        ("Craft", json!([]), "lowercase"),
        ("craft", json!([option("a", false), option("b", true)]), "required option after"),
        ("craft", json!([option("a", true), option("a", true)]), "used twice"),
    ] {
        let body = json!([{"name": name, "description": "d", "options": options}]);
        assert_eq!(error_code(&bot.http.create_global_commands(&body).await.unwrap_err()), 50035);
        assert!(bot.sandbox.violations().last().unwrap().contains(cause));
    }
}

#[tokio::test]
async fn an_interaction_takes_one_fitting_first_response() {
    let bot = Bot::start().await;
    let open = Open::new(&bot).await;
    assert_eq!(open.follow_up(0).await, Err(10015));
    assert_eq!(open.respond(7, json!({"embeds": [{"title": "a"}]})).await, Err(50035));
    let input = json!({"type": 4, "custom_id": "a", "label": "A", "style": 1});
    let form = json!({"title": "T", "custom_id": "unheeded", "components": [row(vec![input])]});
    assert_eq!(open.respond(9, form.clone()).await, Ok(()));
    assert_eq!(open.respond(9, form).await, Err(40060));
    assert_eq!(bot.sandbox.violations().len(), 2);
    assert_eq!(open.respond(5, json!({})).await, Err(40060));
    assert_eq!(bot.sandbox.violations().len(), 3);
}

#[tokio::test]
async fn deferring_fixes_the_visibility_of_the_first_follow_up_only() {
    let bot = Bot::start().await;
    for (deferred, follow_ups, private, violations) in
        [(64, 0, [true, false], 0), (0, 64, [false, true], 1)]
    {
        let open = Open::new(&bot).await;
        open.respond(5, json!({"flags": deferred})).await.unwrap();
        open.follow_up(follow_ups).await.unwrap();
        open.follow_up(follow_ups).await.unwrap();
        let messages = bot.sandbox.messages_of(&open.reply.await.unwrap().unwrap());
        assert_eq!(
            messages.iter().map(|message| message.is_private()).collect::<Vec<_>>(),
            private
        );
        assert_eq!(bot.sandbox.violations().len(), violations);
    }
}

#[tokio::test]
async fn a_first_response_after_three_seconds_is_too_late() {
    let bot = Bot::start().await;
    let mut open = Open::new(&bot).await;
    assert_eq!((&mut open.reply).await.unwrap().unwrap_err(), Error::Unanswered);
    assert_eq!(open.respond(5, json!({})).await, Err(10062));
    assert!(bot.sandbox.violations()[0].contains("3 seconds"));
}

#[tokio::test]
async fn a_wrong_token_is_turned_away_by_rest_and_gateway() {
    let sandbox = Sandbox::start(Options::default()).await.unwrap();
    assert!(http(&sandbox, TOKEN).get_current_user().await.unwrap().bot);
    let refusal = http(&sandbox, "wrong").get_current_user().await.unwrap_err();
    assert!(matches!(refusal, discord::Error::Http(error) if error.status_code().unwrap() == 401));
    let ending = client(&sandbox, "wrong", Events::default()).await.start().await;
    assert!(matches!(
        ending,
        Err(discord::Error::Gateway(discord::GatewayError::InvalidAuthentication))
    ));
}
