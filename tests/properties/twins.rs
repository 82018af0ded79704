//! Two campaigns that differ only in their secrets get the same moves and dice. Whoever is not
//! entitled to a secret must not be able to tell them apart.
//!
//! A secret may change how a roll comes out, and a GM may act on what they know. Such a move is
//! taken back in both campaigns, and play goes on from the point where they agree.

use forgehand::catalogue::{Id, Secret};
use forgehand::rules::Task;
use forgehand::service::{
    GmRequest, HistoryFilter, Notice, PlayerRequest, Request, Settings, Suggest,
};
use forgehand::typed::quoted;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::books::{Books, Row, with_id, without_ids};
use super::cast::{CHANNEL, PLAYERS, Who};
use super::moves::{Chooser, every_list};
use super::seeds::{CLOCKS, Coverage, clock_for, in_every_ruleset, play_each};
use super::setup::{HIDDEN, STRANGE, give, own, plain_recipe, settings, strange_material};
use super::table::{Move, Table, Turn, card_in_words};

const USUAL_SEEDS: u64 = CLOCKS.len() as u64;
const MOVES: usize = 120;
const MOVES_BETWEEN_SECRETS: usize = 25;
/// After each secret, the next of these walks from `/forge`.
const WALKERS: [Who; 4] = [Who::Ann, Who::PlayingGm, Who::Bystander, Who::Ann];
const TAPS: usize = 12;
/// May learn a material's secrets, so that items of it get made. Only his public cards must agree.
const SAGE: &str = "Tormund";

in_every_ruleset!(look_the_same);

fn look_the_same(ruleset: &str) {
    play_each(USUAL_SEEDS, |seed, coverage| {
        let tables = [(); 2].map(|()| Table::new(ruleset, seed, clock_for(seed)));
        let mut twins = Twins { tables, chooser: Chooser::new(ruleset, seed), coverage };
        twins.begin();
        for number in 1..=MOVES {
            let next = twins.chooser.next(&twins.tables[0]);
            twins.play(&next);
            if number % MOVES_BETWEEN_SECRETS == 0 {
                twins.add_a_secret();
                twins.walk(WALKERS[number / MOVES_BETWEEN_SECRETS % WALKERS.len()]);
            }
        }
        twins.look_at_everything();
    });
}

struct Twins<'a> {
    tables: [Table; 2],
    chooser: Chooser,
    coverage: &'a mut Coverage,
}

impl Twins<'_> {
    fn begin(&mut self) {
        self.tables[0].hide_entries();
        (0..STRANGE.len()).for_each(|which| self.rewrite_material(which));
        let chosen = Settings { clock: None, ..self.chooser.settings() };
        for table in &mut self.tables {
            table.equip();
            table.hand_out_worn_items();
            table.open_for_business();
            table.must(Who::Gm, settings(chosen.clone()));
            table.reread();
        }
        let (item, number) = (&plain_recipe(self.tables[0].book).name, self.chooser.serial());
        let turns = self.tables[0].drawn.len();
        assert!(self.tables[0].curse(PLAYERS[0].1, item, true, number).changed());
        self.fall_into_step(turns, PLAYERS[0].0);
        self.play(&Move::command(Who::Ann, give(PLAYERS[2].1, &quoted(item))));
    }

    fn rewrite_material(&mut self, which: usize) {
        for table in &mut self.tables {
            loop {
                let (version, stats) = (self.chooser.serial(), self.chooser.secret_stats(table));
                if table.command(Who::Gm, strange_material(which, version, stats)).changed() {
                    break;
                }
            }
        }
    }

    /// Forgets the GM's cards since `turns`, and gives both campaigns the same dice again. The
    /// player whom the secret concerns then looks for a trace of it.
    fn fall_into_step(&mut self, turns: usize, player: Who) {
        let seed = self.chooser.chance.random();
        for table in &mut self.tables {
            let notice = table.drawn.drain(turns..).flatten().find(|it| it.drawn_for.is_none());
            assert!(notice.is_none(), "a secret was announced: {notice:?}");
            table.restart(seed);
        }
        self.play(&Move::command(player, own(PlayerRequest::History(HistoryFilter::default()))));
    }

    /// The GM does something behind the screen, in one campaign or differently in each.
    fn add_a_secret(&mut self) {
        let (saved, turns) = (self.tables.each_ref().map(Table::save), self.tables[0].drawn.len());
        let ((player, holder), number) = (self.chooser.pick(&PLAYERS), self.chooser.serial());
        let table = &mut self.tables[self.chooser.pick(&[0, 1])];
        let items = table.suggest(Who::Gm, Suggest::GmItems, Some(holder.into()), "");
        let item = items.choose(&mut self.chooser.chance).map(|each| each.value.clone());
        match (self.chooser.chance.random_range(0..6), item) {
            (0..3, Some(item)) => {
                let was_laid = table.curse(holder, &item, true, number).changed();
                if was_laid && self.chooser.percent(25) {
                    table.command(Who::Gm, GmRequest::Undo { entry: None });
                    table.press(Who::Gm, "Confirm");
                    table.command(
                        Who::Gm,
                        GmRequest::Curse { character: holder.into(), item, secretly: true },
                    );
                    table.press(Who::Gm, "No curse");
                }
            }
            (3, Some(item)) => {
                let stats = Some("cursed=no".to_owned());
                table.command(
                    Who::Gm,
                    GmRequest::Item { character: holder.into(), item, stats, reason: None },
                );
            }
            _ => self.rewrite_material(number as usize % STRANGE.len()),
        }
        // Replacing a curse that someone knows is no secret from them.
        if outcome(&self.tables[0].books) != outcome(&self.tables[1].books) {
            self.tables.iter_mut().zip(saved).for_each(|(table, saved)| table.go_back(saved));
        }
        self.fall_into_step(turns, player);
    }

    fn walk(&mut self, who: Who) {
        self.play(&Chooser::forge(who));
        for _ in 0..TAPS {
            let next = self.chooser.tap(&self.tables[0], who);
            self.play(&next);
        }
    }

    fn play(&mut self, next: &Move) {
        if let Move::Press(_, place, _) = next
            && self.tables[1].control(place).is_none()
        {
            // Had it been on a card that must agree, that card would have failed.
            return;
        }
        self.coverage
            .note("a command or a tap", matches!(next, Move::Command(..) | Move::Press(..)));
        let saved = self.tables.each_ref().map(Table::save);
        let turns = self.tables.each_mut().map(|table| table.play(next));
        let [one, other] = &turns;
        let is_entitled = turns.iter().any(|turn| turn.behind_screen || plays_the_sage(turn));
        let has_changed = one.changed() || other.changed();
        let did_the_same = one.changed() == other.changed()
            && one.is_public() == other.is_public()
            && (!has_changed
                || (deed(one) == deed(other) && outcome(&one.after) == outcome(&other.after)));
        if !did_the_same {
            let fell_differently =
                one.changed() && other.changed() && turns.iter().any(is_left_to_chance);
            assert!(
                is_entitled || fell_differently,
                "a secret changed what {:?} could do:\n{}\n\n{}\n\n{:?}",
                one.who,
                one.text(),
                other.text(),
                outcome(&one.after)
                    .into_iter()
                    .zip(outcome(&other.after))
                    .find(|(one, other)| one != other),
            );
            self.tables.iter_mut().zip(saved).for_each(|(table, saved)| table.go_back(saved));
            // One of them may have drawn more dice than the other.
            self.tables.iter_mut().for_each(|table| table.restart(table.drawn.len() as u64));
            return self.coverage.note("a move taken back", true);
        }
        if !is_entitled || one.is_public() {
            let (text, twin) = (as_a_player(one), as_a_player(other));
            assert!(text == twin, "{:?} can tell the twins apart:\n{text}\n\n{twin}", one.who);
        }
        assert_eq!(posted(one), posted(other), "the channel can tell the twins apart");
        self.count(one, is_entitled);
    }

    fn count(&mut self, turn: &Turn, is_entitled: bool) {
        let is_compared = turn.changed() && (!is_entitled || turn.is_public());
        let changed =
            turn.after.items.iter().filter(|item| is_compared && !turn.before.items.contains(item));
        let changed: Vec<_> = changed.collect();
        if self.tables[0].book.secrets_bend_rolls() {
            let is_unseen = is_compared && turn.text().contains("something unseen");
            self.coverage.count("a roll with something unseen", is_unseen);
        }
        self.coverage.count(
            "an item made",
            changed.iter().any(|item| {
                item.int("maker") != 0 && with_id(&turn.before.items, item.id()).is_none()
            }),
        );
        self.coverage.count(
            "a cursed item handled",
            changed.iter().any(|item| !item.text("curse").is_empty()),
        );
        // A GM may change the clock in play, so the one that a game begins with proves nothing.
        let is_work = is_compared && turn.after.entry().int("project") != 0;
        for (clock, what) in [
            ("free", "work compared on the free clock"),
            ("realtime", "work compared on the real-time clock"),
            ("manual", "work compared on the manual clock"),
        ] {
            self.coverage.count(what, is_work && turn.after.settings().text("clock") == clock);
        }
        let card = turn.reply.as_ref().filter(|_| !is_entitled).map(|reply| &reply.card);
        let has_hints = card.is_some_and(|card| card.selects.iter().any(|it| !it.hints.is_empty()));
        self.coverage.count("a menu with hints", has_hints);
        // Where projects are private, few have a public card.
        if !self.tables[0].book.private_projects {
            self.coverage.count("a public card refreshed", !turn.refreshes.is_empty());
        }
        self.coverage.note("a change compared", is_compared);
        self.coverage.count("a refusal", !is_entitled && turn.looks_refused());
        self.coverage.count("a suggestion", !is_entitled && !turn.suggestions.is_empty());
    }

    /// Ends with the lists that random play may have passed over.
    fn look_at_everything(&mut self) {
        for what in every_list() {
            self.play(&Move::Suggest(Who::Ann, what, Some(PLAYERS[0].1.into()), String::new()));
        }
        for who in [Who::Ann, Who::PlayingGm, Who::Bystander] {
            let name =
                self.tables[0].books.played_by(who).next().map(|it| it.text("name").to_owned());
            let mut looks = vec![
                PlayerRequest::Home,
                PlayerRequest::Browse { category: None },
                PlayerRequest::Buy { what: None },
                PlayerRequest::Inventory,
                PlayerRequest::Projects,
                PlayerRequest::History(HistoryFilter::default()),
            ];
            for entry in STRANGE.into_iter().chain(HIDDEN.map(|(_, name)| name)) {
                looks.push(PlayerRequest::Inspect { name: entry.to_owned().into() });
            }
            looks.push(PlayerRequest::Recipes { search: Some("slay".to_owned()) });
            for request in looks {
                self.play(&Move::command(who, Request::player(name.clone(), request)));
            }
            for (kind, name) in HIDDEN {
                for what in
                    [Suggest::Known(kind), Suggest::Inspectable, Suggest::GmEntries(Some(kind))]
                {
                    self.play(&Move::Suggest(who, what, None, name[..4].to_owned()));
                }
            }
        }
    }
}

/// A GM's home card counts their inbox even while they play.
fn as_a_player(turn: &Turn) -> String {
    let text = turn.text();
    let is_for_the_gm = |line: &str| line.is_empty() || line.contains("In the GMs' inbox");
    Vec::from_iter(text.lines().filter(|line| !(turn.who.is_gm() && is_for_the_gm(line))))
        .join("\n")
}

fn plays_the_sage(turn: &Turn) -> bool {
    [&turn.before, &turn.after]
        .iter()
        .any(|books| books.played_by(turn.who).any(|it| it.text("name") == SAGE))
}

fn is_left_to_chance(turn: &Turn) -> bool {
    let project = with_id(&turn.after.projects, turn.after.entry().int("project"));
    project.is_some_and(|project| {
        !project.text("ending").is_empty() && project.text("ending") != "Abandoned"
    }) || turn.after.entry().text("story").contains("\"check\"")
}

/// The ledger entry's title, how its rolls came out and by what degree, and any secret that it taught.
fn deed(turn: &Turn) -> Vec<String> {
    let (entry, story) = (turn.after.entry(), turn.after.entry().json("story"));
    let is_sage = with_id(&turn.after.characters, entry.int("character"))
        .is_some_and(|it| it.text("name") == SAGE);
    let mut deed = vec![entry.text("title").to_owned()];
    for beat in story["beats"].as_array().into_iter().flatten() {
        deed.extend(beat["check"]["verdict"].as_str().map(str::to_owned));
        let fact = beat["fact"]["text"].as_str().unwrap_or_default();
        let is_degree = beat["fact"]["audience"] == "everyone" && fact.starts_with('+');
        let teaches = !is_sage && fact.contains("learns the secret");
        deed.extend((is_degree || teaches).then(|| fact.to_owned()));
    }
    deed
}

/// What has happened in the open, and what each character is entitled to know.
fn outcome(books: &Books) -> Vec<String> {
    let name = |id: i64| {
        let row = with_id(&books.characters, id).or_else(|| with_id(&books.catalogue, id));
        row.map_or("", |row| row.text("name"))
    };
    let place = |id: i64| books.items.iter().position(|item| item.id() == id);
    let texts = |row: &Row, columns: &[&str]| {
        columns.iter().map(|column| row.text(column)).collect::<Vec<_>>().join(" ")
    };
    let mut facts: Vec<String> = Vec::new();
    for ((character, asset), amount) in &books.holdings {
        let id = asset.rsplit(':').next().unwrap().parse().unwrap_or(0);
        facts.push(format!("{} {} {:?} {asset} {amount}", name(*character), name(id), place(id)));
    }
    facts.iter_mut().for_each(|fact| *fact = without_ids(fact));
    facts.sort();
    for character in &books.characters {
        facts.push(texts(character, &["name", "standing", "stats"]));
    }
    for item in &books.items {
        let (owner, harm) = (name(item.int("owner")), (item.int("damage"), item.int("ruined")));
        facts.push(format!("{owner} {harm:?} {}", texts(item, &["face", "truth", "enchantments"])));
    }
    let rules = forgehand::rules::named(books.settings().text("ruleset")).unwrap();
    for project in &books.projects {
        let mut state = String::new();
        if project.text("stage") != "ended" {
            let task: Task = serde_json::from_value(project.json("terms")["task"].take()).unwrap();
            state =
                rules.procedure(task).unwrap().conceal(&project.json("state")).unwrap().to_string();
        }
        let about =
            (name(project.int("character")), place(project.int("item")), project.int("paid"));
        facts.push(format!("{about:?} {state} {}", texts(project, &["name", "stage", "ending"])));
    }
    for known in books.knowledge.iter().filter(|known| known.int("lapsed") == 0) {
        let (knower, subject) = (name(known.int("character")), known.int("subject"));
        let is_sage = knower == SAGE && known.text("topic") == "material";
        let is_outdated = with_id(&books.catalogue, subject).is_some_and(|entry| {
            let fields = serde_json::from_str(entry.text("fields")).unwrap();
            let current = Secret::of(Id(subject), &fields, &rules.book().material);
            known.text("topic") == "material" && known.int("edition") != current.edition
        });
        let secret = match (is_outdated, is_sage) {
            (true, _) => "an earlier secret",
            (_, true) => "",
            _ => books.secret_behind(known),
        };
        facts.push(format!("{knower} knows {} {:?} {secret}", name(subject), place(subject)));
    }
    let lists = [(&books.wares, "sold"), (&books.sites, "tries"), (&books.offers, "wants_out")];
    for (rows, column) in lists {
        facts.extend(rows.iter().map(|row| format!("{column} {}", row.int(column))));
    }
    facts.extend(books.offers.iter().map(|offer| offer.text("stage").to_owned()));
    for offer in books.matters.iter().filter(|matter| matter.text("turn") == "crafter") {
        let item = offer.json("business")["curse"]["item"].as_i64().and_then(place);
        facts.push(format!("{item:?} {}", offer.text("business")));
    }
    facts.iter().map(|fact| without_ids(fact)).collect()
}

/// The notices that may land where players read, and the public cards that were refreshed.
fn posted(turn: &Turn) -> Vec<String> {
    let open = turn.notices.iter().filter(|notice| notice.channels.contains(&CHANNEL));
    let refreshed =
        turn.refreshes.iter().map(|it| format!("{:?} {}", it.message, card_in_words(&it.card)));
    let label = |notice: &Notice| notice.button.as_ref().map(|it| it.label.clone());
    open.map(|notice| format!("{:?} {:?} {:?}", notice.ping, notice.line, label(notice)))
        .chain(refreshed)
        .collect()
}
