//! Scripts played through the terminal client.

use super::bot::Bot;
use crate::sandbox::Terminal;
use crate::sandbox::terminal::prompt::completions;

async fn terminal() -> Terminal<Bot, Vec<u8>> {
    let bot = Bot::start().await;
    Terminal::new(&bot.sandbox.clone(), bot, Vec::new())
}

#[tokio::test]
async fn a_story_is_drawn_as_numbered_cards() {
    let mut terminal = terminal().await;
    terminal.prelude("/say unseen\nas ann").await.unwrap();
    let script = "# Ann plans.
        suggest /craft item:brea
        /craft Bread knife metal:cold steel quantity:2
        press Engrave
        fill Words: For Tom
        choose Ornate
        restart
        press Start on 1
        /gm call user:@gm channel:#gm
        quit
        /say never";
    terminal.run(script).await.unwrap();
    let expected = "\
# Ann plans.

ann in #forge> suggest /craft item:brea
┌─ suggestions · only ann sees this
│ Breastplate
│ Bread knife
└─

ann in #forge> /craft Bread knife metal:cold steel quantity:2
┌─ 1 · only ann sees this
│ Bread knife ×2
│ Ready in 3 days.
│
│ Metal: Cold steel
│
│ Nothing is spent yet
│
│ [Style ▾]
│   ○ Plain
│   ○ Ornate
│ [Start] [Engrave]
└─

ann in #forge> press Engrave
┌─ form · only ann sees this
│ Engrave
│ Words: Mine
│ Script (optional): runes
└─

ann in #forge> fill Words: For Tom
┌─ 2 · everyone in #forge
│ For Tom in runes
└─

ann in #forge> choose Ornate
┌─ 3 · only ann sees this · replaces 1
│ Now ornate
└─

ann in #forge> restart

ann in #forge> press Start on 1
┌─ 4 · everyone in #forge
│ ann pressed Start
└─

ann in #forge> /gm call user:@gm channel:#gm
┌─ 5 · only ann sees this
│ code 0
└─
┌─ 6 · everyone in #gm · pings gm
│ @gm is wanted by @ann
│
│ [Reveal]
└─
";
    assert_eq!(std::str::from_utf8(terminal.output()).unwrap(), expected);
}

#[tokio::test]
async fn roles_places_and_time_reach_the_bot() {
    let script = "/gm who @GM
        expect holds true, manages true, Text under #Marches
        expect public
        as ann
        role ann +GM2
        forum #orders in Marches
        thread #axe in #orders
        in #axe
        /gm who @GM2
        expect holds true, manages false, PublicThread under #orders
        guild Elsewhere
        admin ann
        /gm who @GM2
        expect holds false, manages true
        wait 2 days
        expect silence
        /craft Axe
        expect private
        expect Ready in 1 day
        expect no 3 days
        press Start twice
        expect ann pressed Start 6 · everyone in #forge ann pressed Start";
    terminal().await.run(script).await.unwrap();
}

#[tokio::test]
async fn a_notice_is_refused_where_discord_would_refuse_it() {
    let script = "thread #axe in #gm
        lock #axe
        /gm call @ann channel:#axe
        expect code 160005
        reopen #axe
        forbid #gm
        /gm call @ann channel:#axe
        expect code 50013
        reopen #gm
        /gm call @ann channel:#axe
        expect everyone in #axe · pings ann
        forum #orders
        /gm call @ann channel:#orders
        expect code 40058";
    terminal().await.run(script).await.unwrap();
}

#[tokio::test]
async fn files_travel_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let [quiet, loud] = ["quiet one.txt", "out.txt"].map(|name| folder.path().join(name));
    std::fs::write(&quiet, "steel").unwrap();
    let script = format!(
        "/gm shout {}\nexpect private\nexpect file: loud.txt\n/gm shout loud.txt\nsave loud.txt {}",
        quiet.display(),
        loud.display()
    );
    terminal().await.run(&script).await.unwrap();
    assert_eq!(std::fs::read_to_string(loud).unwrap(), "STEEL");
}

#[tokio::test]
async fn a_script_stops_at_the_line_that_fails_and_says_why() {
    let mut terminal = terminal().await;
    for (script, cause) in [
        (
            "/say hello\n\nexpect goodbye",
            "line 3, `expect goodbye`: not so; the step before printed:\n┌─ 1",
        ),
        ("/say Hello\nexpect no hello", "not so"),
        ("/say hello\nexpect private", "not so"),
        ("wait 1 day\nexpect no hello", "write `expect silence`"),
        ("/craft Axe\nexpect public", "not so"),
        ("wait 1 day\nexpect private", "printed:\nnothing"),
        ("as ann\npress Start", "ann sees no enabled [Start] button"),
        ("press Start on 4", "private"),
        ("press Start on 99", "no card 99"),
        ("/say hello\nexpect silence", "not so"),
        ("/gm call @gm channel:#gm\npress Reveal", "ann sees no"),
        ("/craft quantity:2", "/craft also needs: item"),
        ("/craft Axe quantity:0", "at least 1"),
        ("/craft Axe quantity:1000000000000000000", "whole number"),
        ("/craft Axe metal:tin", "Iron, Cold steel"),
        ("/gm who @Bards", "no @Bards"),
        ("fill Words: x", "no form open"),
        ("/craft Axe\npress Engrave\nfill Words:", "the form needs `Words`"),
        ("in #gm\n/say hi", "ann cannot see #gm"),
        ("in #forge\nkick\n/say hi", "not in this guild"),
    ] {
        let error = terminal.run(script).await.unwrap_err().to_string();
        assert!(error.contains(cause), "{script:?} gave {error:?}");
    }
}

#[tokio::test]
async fn a_violation_fails_the_script() {
    let mut terminal = terminal().await;
    let error = terminal.run(&format!("/craft {}", "x".repeat(300))).await.unwrap_err();
    assert!(
        error.to_string().contains("broke Discord's rules: characters in an embed's title"),
        "{error}"
    );
}

#[tokio::test]
async fn tab_completes_names_and_asks_the_bot_for_values() {
    let bot = Bot::start().await;
    let ann = bot.sandbox.home().member("ann");
    for (typed, expected) in [
        ("pr", &["press "][..]),
        ("in #f", &["in #forge"]),
        ("/cr", &["/craft "]),
        ("/gm c", &["/gm call "]),
        ("/craft ", &["/craft item:", "/craft quantity:", "/craft metal:"]),
        ("/craft item:bre", &["/craft item:Breastplate", "/craft item:Bread knife"]),
        ("/craft Bread k", &["/craft Bread knife"]),
        ("suggest /craft item:Axe q", &["suggest /craft item:Axe quantity:"]),
        ("/gm who role:@GM", &["/gm who role:@GM", "/gm who role:@GM2"]),
    ] {
        let (start, offers) = completions(&ann, typed).await;
        let lines: Vec<_> = offers
            .iter()
            .map(|offer| format!("{}{}", &typed[..start], offer.replacement))
            .collect();
        assert_eq!(lines, expected);
    }
}
