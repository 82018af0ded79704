//! Everything that a GM can be shown, tried by everyone who is not a GM of this campaign.

use forgehand::catalogue::EntryKind;
use forgehand::service::{
    Approval, CampaignRequest, Clock, EntryEdit, GmRequest, HistoryFilter, PlayerRequest, Request,
    Settings, Tone,
};

use super::cast::Who;
use super::markers::markers;
use super::moves::every_list;
use super::seeds::in_every_ruleset;
use super::setup::{SITE, STRANGE, curse_text, own, plain_recipe, settings};
use super::table::{Table, bare, in_words, is_for_gms};

in_every_ruleset!(get_nothing);

fn get_nothing(ruleset: &str) {
    let mut table = Table::new(ruleset, 0, Clock::Free);
    table.hide_entries();
    table.equip();
    table.open_for_business();
    look_behind_the_screen(&mut table);
    tap_behind_the_screen(&mut table);
    let before = table.books.clone();

    let is_gms = |request: &Request| match bare(request) {
        Request::Campaign(CampaignRequest::Settings(new)) => {
            *new != Settings::default() || request != bare(request)
        }
        request => matches!(request, Request::Gm(_) | Request::GmView(_)),
    };
    let mut controls: Vec<_> = table.drawn.concat();
    controls.retain(|control| is_gms(&control.request));
    // The options of a long menu differ only in what they name.
    controls.dedup_by(|one, other| {
        one.is_in_menu && other.is_in_menu && shape(&one.request) == shape(&other.request)
    });
    assert!(controls.iter().any(|control| matches!(control.request, Request::With { .. })));
    assert!(controls.iter().any(|control| control.place.label == "Notice: Reveal"));
    assert!(controls.iter().any(|control| control.form.is_some()));
    for who in Who::INTRUDERS {
        for control in &controls {
            let answers = control.form.as_ref().map(|_| curse_text(9));
            let reply = table.push(who, &control.id, answers);
            let (text, label) = (in_words(&reply), &control.place.label);
            assert_eq!(reply.card.tone, Tone::Bad, "{who:?} pressed {label}:\n{text}");
            assert_eq!(markers(&text).next(), None, "{who:?} pressed {label}:\n{text}");
        }
        // A card's owner is checked first, so the same requests are also made with no card.
        for control in controls.iter().filter(|_| who.is_here()) {
            let reply = table.ask(who, control.request.clone());
            let (text, request) = (in_words(&reply), &control.request);
            assert_eq!(reply.card.tone, Tone::Bad, "{who:?} asked for {request:?}:\n{text}");
            assert_eq!(markers(&text).next(), None, "{who:?} asked for {request:?}:\n{text}");
        }
        for reply in table.ask_for_files(who) {
            // A defector gets the files of the campaign that they now run.
            assert!(reply.card.files.is_empty() || who == Who::Defector, "{who:?} got a file");
            assert!(!in_words(&reply).contains(STRANGE[0]), "{who:?} got the catalogue");
        }
        for what in every_list().into_iter().filter(|what| is_for_gms(what) && who.is_here()) {
            let found = table.suggest(who, what.clone(), Some("Isolde".to_owned()), "");
            assert_eq!(found, [], "{who:?} asked for {what:?}");
        }
    }
    table.reread();
    assert!(table.books == before, "an intruder changed something");
}

/// Which request it is, and whether values go with it.
fn shape(request: &Request) -> (bool, String) {
    let name = format!("{:?}", bare(request));
    (request == bare(request), name.chars().take_while(|it| *it != ' ').collect())
}

/// Draws each card and form that **GM** on the home card leads to.
fn tap_behind_the_screen(table: &mut Table) {
    let item = &plain_recipe(table.book).name;
    let house_rule = table.book.house[0].label();
    let paths: [&[&str]; 9] = [
        &["Sites", SITE, "Edit"],
        &["Shop", &plain_recipe(table.book).name],
        &["Advance time"],
        &["Grant", "Brenna", "Coins"],
        &["Characters", "Brenna", "Edit"],
        &["Catalogue", "Materials", "New material"],
        &["House rules", &house_rule],
        &["Settings", "Pace"],
        &["Characters", "Isolde", "Inventory", item, "Correct"],
    ];
    for path in paths {
        table.command(Who::Gm, own(PlayerRequest::Home));
        for label in ["GM"].iter().chain(path) {
            assert!(!table.press(Who::Gm, label).looks_refused(), "{label} was refused");
        }
    }
    let strange =
        EntryEdit { of: EntryKind::Material, name: STRANGE[0].into(), ..EntryEdit::default() };
    assert!(markers(&table.command(Who::Gm, GmRequest::Entry(strange)).text()).next().is_some());
    table.press(Who::Gm, "Edit");
    table.press(Who::Gm, "Remove");
}

/// Draws the cards that hold secrets, and makes sure that they do.
fn look_behind_the_screen(table: &mut Table) {
    let item = &plain_recipe(table.book).name;
    let shows_secret = |text: String| markers(&text).next().is_some();
    assert!(shows_secret(table.curse("Isolde", item, true, 1).text()));

    let [sheets, campaign] = table.ask_for_files(Who::Gm);
    assert!(shows_secret(in_words(&sheets)) && !campaign.card.files.is_empty());

    // A change that Ann asks for leaves a draft in the inbox, and in its form.
    table.curse("Brenna", item, false, 2);
    assert!(shows_secret(table.press(Who::Ann, "Notice: Reveal").text()));
    table.submit(Who::Ann, "Ask for a change", vec!["Gentler, please".to_owned()]);
    table.command(Who::Gm, GmRequest::Inbox);
    assert!(shows_secret(table.press(Who::Gm, "Design curse").text()));
    assert!(shows_secret(table.press(Who::Gm, "Design curse").text()));
    table.command(Who::Gm, GmRequest::Undo { entry: None });
    table.command(Who::Gm, own(PlayerRequest::History(HistoryFilter::default())));

    let looks = [
        PlayerRequest::Inspect { name: item.clone().into() },
        PlayerRequest::Inspect { name: STRANGE[0].to_owned().into() },
        PlayerRequest::History(HistoryFilter::default()),
    ];
    for look in looks {
        assert!(!shows_secret(table.command(Who::PlayingGm, own(look)).text()));
        assert!(shows_secret(table.press(Who::PlayingGm, "GM view").text()));
    }

    // With approval on, a new character calls the GMs with a notice that anyone can press.
    let approval = Some(Approval::Sheets);
    table.command(Who::Gm, settings(Settings { approval, ..Default::default() }));
    let stats = Some(table.book.example_stats.clone());
    table.command(Who::Bob, own(PlayerRequest::CreateCharacter { name: "Newcomer".into(), stats }));
}
