//! A cursed item keeps its curse from hand to hand, and a new owner cannot tell it from a plain one.

use forgehand::service::{Clock, HistoryFilter, PlayerRequest, Suggest};
use forgehand::typed::quoted;

use super::cast::Who;
use super::markers::marker;
use super::seeds::in_every_ruleset;
use super::setup::{give, grant, own, plain_recipe};
use super::table::Table;

in_every_ruleset!(stays_cursed_and_unseen);

fn stays_cursed_and_unseen(ruleset: &str) {
    let [mut cursed, mut plain] = [(); 2].map(|()| Table::new(ruleset, 0, Clock::Free));
    let name = &plain_recipe(cursed.book).name;
    for table in [&mut cursed, &mut plain] {
        table.command(Who::Gm, grant("Brenna, Tormund, Isolde", &quoted(name)));
    }
    cursed.curse("Brenna", name, false, 1);
    cursed.press(Who::Ann, "Notice: Reveal");
    cursed.press(Who::Ann, "Accept");

    let seen = change_hands(&mut cursed, name);
    assert_eq!(seen, change_hands(&mut plain, name));
    assert!(seen.iter().any(|card| card.contains(&format!("{name} ×2"))), "{seen:#?}");

    // The oldest of a stack is drawn first, so it has come back to the one who knows it.
    let inspect = own(PlayerRequest::Inspect { name: name.clone().into() });
    assert!(cursed.command(Who::Ann, inspect).text().contains(&marker("c1", 0)));
}

/// A gift, a trade and a gift back, with all that the channel and the two new owners see.
fn change_hands(table: &mut Table, name: &str) -> Vec<String> {
    let what = quoted(name);
    let mut seen = vec![table.command(Who::Ann, give("Tormund", &what)).text()];
    seen.extend(examine(table, Who::Bob, name));
    let offer = PlayerRequest::Trade {
        with: "Tormund".into(),
        give: Some("1 gp".into()),
        get: Some(what.clone()),
    };
    table.command(Who::Gm, grant("Isolde", "1 gp"));
    seen.push(table.command(Who::PlayingGm, own(offer)).text());
    seen.push(table.press(Who::Bob, "Accept").text());
    seen.extend(examine(table, Who::PlayingGm, name));
    seen.push(table.command(Who::PlayingGm, give("Brenna", &what)).text());
    seen
}

fn examine(table: &mut Table, who: Who, name: &str) -> Vec<String> {
    let looks = [
        PlayerRequest::Inventory,
        PlayerRequest::Inspect { name: name.to_owned().into() },
        PlayerRequest::History(HistoryFilter::default()),
        PlayerRequest::Drop { what: format!("{name} #2") },
    ];
    let mut seen: Vec<_> = looks.map(|look| table.command(who, own(look)).text()).into();
    for what in [Suggest::Items, Suggest::Belongings, Suggest::Inspectable] {
        seen.push(format!("{:?}", table.suggest(who, what, None, "")));
    }
    seen
}
