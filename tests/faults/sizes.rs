//! The longest replies fit Discord's limits, which the sandbox enforces, and lose nothing.

use forgehand::limits::{NAME_CHARS, TEXT_CHARS};
use forgehand::rules::RULESETS;
use forgehand::sandbox::{Member, Message, Reply};

use super::{expect, run, start_breastplate};
use crate::hosted::Hosted;

/// Text that escaping doubles in length, told from others by its ending.
fn marked(length: usize, ending: &str) -> String {
    "*_~|🗡".chars().cycle().take(length - ending.len()).chain(ending.chars()).collect()
}

/// What a reader can get from a message and its files, as it was typed.
fn readable(message: &Message) -> String {
    let files = message.files.iter().map(|file| String::from_utf8_lossy(&file.data));
    message.text().replace('\\', "") + &files.collect::<String>()
}

async fn pages(member: &Member, reply: Reply) -> Vec<Message> {
    let mut pages = reply.messages;
    while let Some(last) = pages.last().filter(|last| last.button("Next").is_some()) {
        let next = member.press(last, "Next").await.unwrap();
        pages.extend(next.messages);
    }
    pages
}

async fn read(member: &Member, reply: Reply) -> String {
    pages(member, reply).await.iter().map(readable).collect()
}

/// Runs a command, whose pages and files must hold each of the texts whole.
async fn expect_whole(member: &Member, line: &str, texts: &[impl AsRef<str>]) -> Message {
    let reply = run(member, line).await;
    let first = reply.messages[0].clone();
    let all = read(member, reply).await;
    for text in texts {
        assert!(all.contains(text.as_ref()), "{line}: no {} in {all}", text.as_ref());
    }
    first
}

fn assert_all_was_shown(hosted: &Hosted) {
    hosted.assert_well_behaved();
    assert!(!hosted.log().contains("ERROR"), "{}", hosted.log());
}

#[tokio::test]
async fn the_longest_names_and_texts_are_shown_whole() {
    let hosted = Hosted::new().await;
    let _process = hosted.start(&mut hosted.command()).await;
    let (gm, ann) = (hosted.member("gm"), hosted.member("ann"));
    let names = ["Campaign", "Smith", "Metal", "Blade"].map(|ending| marked(NAME_CHARS, ending));
    let [campaign, smith, metal, blade] = &names;
    let texts = ["about", "secret", "note"].map(|ending| marked(TEXT_CHARS, ending));
    let [about, secret, note] = &texts;

    let line = format!("/campaign create name:{campaign} rules:smithing clock:free");
    expect_whole(&gm, &line, &[campaign]).await;
    expect_whole(&ann, &format!("/character create name:{smith} stats:strength=3"), &[smith]).await;
    let line = format!("/gm material name:{metal} kind:metal description:{about} secret:{secret}");
    expect_whole(&gm, &line, &[metal, about, secret]).await;
    let line = format!("/gm recipe name:Breastplate rename:{blade} description:{about}");
    expect_whole(&gm, &line, &[blade, about]).await;
    let line = format!("/gm grant character:Smith what:1 {metal}, 1 {blade} reason:{note}");
    expect_whole(&gm, &line, &[smith, metal, blade]).await;
    expect_whole(&gm, &format!("/gm reveal name:{metal} character:Smith"), &[metal]).await;
    expect_whole(&ann, &format!("/inspect name:{metal}"), &[metal, about, secret]).await;

    let line = format!("/craft item:{blade} note:{note}");
    let plan = expect_whole(&ann, &line, &[smith, blade]).await;
    let details = ann.press(&plan, "Details").await.unwrap();
    assert!(read(&ann, details).await.contains(about));
    ann.press(&plan, "Start").await.unwrap();
    expect_whole(&ann, &format!("/work times:100 note:{note}"), &[smith, blade, note]).await;
    expect_whole(&ann, "/projects", &[smith, blade]).await;
    expect_whole(&ann, "/inventory", &[smith, blade]).await;
    expect_whole(&ann, "/history", &[note, metal]).await;
    expect_whole(&gm, "/history", &[campaign, note]).await;
    expect_whole(&gm, "/gm overview", &[smith, blade]).await;
    expect_whole(&gm, "/gm undo", &[smith, blade]).await;
    for line in ["/craft item:Blade", "/inspect name:Metal", "/work project:", "/drop what:Blade"] {
        assert_ne!(ann.suggest(line).await.unwrap(), [], "{line}");
    }

    // Discord lets an option hold 6,000 characters.
    let huge = marked(6000, "");
    for start in
        ["/craft item:", "/drop what:", "/work dice:", "/character edit stats:", "/help topic:"]
    {
        assert!(ann.command(&format!("{start}{huge}")).await.unwrap().is_private());
    }
    assert_all_was_shown(&hosted);
}

#[tokio::test]
async fn a_curse_with_a_full_draft_is_shown_whole_with_its_buttons() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (gm, ann) = (hosted.member("gm"), hosted.member("ann"));
    let parts = ["Benefit", "Drawback", "Trigger"].map(|part| (part, marked(TEXT_CHARS, part)));
    let mut texts: Vec<_> = parts.iter().map(|(_, text)| text.as_str()).collect();
    let curse = "/gm curse character:Brenna item:Dagger";
    expect(&gm, "/gm grant character:Brenna what:1 Dagger", "Granted").await;
    let prompt = expect_whole(&gm, curse, &["Idea 1"]).await;
    let form = gm.press(&prompt, "Design curse").await.unwrap().form.unwrap();
    let answers = parts.each_ref().map(|(label, text)| (*label, text.as_str()));
    gm.submit(&form, &answers).await.unwrap();

    let projects = expect_whole(&ann, "/projects", &["Reveal"]).await;
    let offer = ann.press(&projects, "Reveal").await.unwrap();
    let (card, offered) = (offer.messages[0].clone(), read(&ann, offer).await);
    assert!(texts.iter().all(|text| offered.contains(text)), "{offered}");
    let form = ann.press(&card, "Ask for a change").await.unwrap().form.unwrap();
    let objection = marked(TEXT_CHARS, "objection");
    ann.submit(&form, &[("What should change", &objection)]).await.unwrap();

    texts.extend([&objection, "Idea 1"]);
    let prompt = expect_whole(&gm, curse, &texts).await;
    for label in ["Use idea 1", "New ideas", "Impose", "No curse"] {
        assert!(prompt.button(label).is_some(), "{label}");
    }
    let form = gm.press(&prompt, "Design curse").await.unwrap().form.unwrap();
    assert!(form.inputs.iter().map(|input| &input.value).eq(&texts[..3]));
    assert_all_was_shown(&hosted);
}

#[tokio::test]
async fn a_grant_to_85_characters_names_them_all() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let gm = hosted.member("gm");
    let endings: Vec<_> = (0..85).map(|number| format!("No{number:02}")).collect();
    let names: Vec<_> = endings.iter().map(|ending| marked(NAME_CHARS, ending)).collect();
    for (ending, name) in endings.iter().zip(&names) {
        let line = format!("/character create name:{name} stats:strength=1");
        expect(&hosted.member(ending), &line, "joins").await;
    }
    let line = format!("/gm grant character:{} what:3 gp, 2 Steel", endings.join(", "));
    expect_whole(&gm, &line, &names).await;
    let preview = expect_whole(&gm, "/gm undo", &names).await;
    assert!(preview.button("Confirm").is_some());
    expect_whole(&gm, "/gm loot character:everyone what:1000 gp", &names).await;
    assert_all_was_shown(&hosted);
}

#[tokio::test]
async fn a_run_of_100_steps_keeps_every_roll_under_details() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (gm, ann) = (hosted.member("gm"), hosted.member("ann"));
    start_breastplate(&gm, &ann, "Brenna").await;
    expect(&gm, "/campaign settings clock:free typed_dice:true", "Changed").await;
    let line = format!("/work times:100 dice:{}", "2 ".repeat(100));
    let card = expect_whole(&ann, &line, &["Failure ×100", "0/4 successes"]).await;
    assert!(card.files.is_empty());
    let details = ann.press(&card, "Details").await.unwrap();
    assert_eq!(read(&ann, details).await.matches("d20 (2)").count(), 100);
    assert_all_was_shown(&hosted);
}

#[tokio::test]
async fn a_menu_that_cannot_hold_every_option_says_so() {
    let hosted = Hosted::new().await;
    let _process = hosted.start_campaign().await;
    let (gm, ann) = (hosted.member("gm"), hosted.member("ann"));
    let alloys: Vec<_> = (10..40).map(|number| format!("Alloy{number}")).collect();
    for alloy in &alloys {
        expect(&gm, &format!("/gm material name:{alloy} kind:metal"), "added").await;
    }
    expect(&gm, &format!("/gm grant character:Brenna what:{}", alloys.join(", ")), "Granted").await;
    expect(&ann, "/craft item:Breastplate", "type another in the command").await;
    expect(&ann, "/craft item:Breastplate materials:Alloy39", "Start").await;
    assert_all_was_shown(&hosted);
}

#[tokio::test]
async fn every_page_of_help_fits_its_card() {
    let hosted = Hosted::new().await;
    let _process = hosted.start(&mut hosted.command()).await;
    for (at, rules) in RULESETS.iter().enumerate() {
        let name = &rules.book().name;
        let gm = hosted.sandbox.guild(name).member("gm");
        expect(&gm, &format!("/campaign create name:Marches rules:{name}"), "begins").await;
        let offered = gm.suggest("/help topic:").await.unwrap();
        let topics = offered.iter().map(|topic| topic.typed());
        // The other topics are the same under any rules.
        for topic in topics.filter(|topic| at == 0 || ["stats", "fields"].contains(&&**topic)) {
            let reply = gm.command(&format!("/help topic:{topic}")).await.unwrap();
            for page in pages(&gm, reply).await {
                assert!(page.files.is_empty() && page.select(name).is_some(), "{name}, {topic}");
            }
        }
    }
    assert_all_was_shown(&hosted);
}
