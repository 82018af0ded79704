//! One service on a scratch database, with every control that it has drawn. Whatever it says is
//! checked for faults and for secrets.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use forgehand::odds::Question;
use forgehand::rules::Book;
use forgehand::service::{
    Caller, Card, Delivery, Input, Line, Look, Moment, Notice, Oddsmaker, Press, Ref, Refresh,
    Reply, Request, Sequel, Service, Snowflake, Span, Suggest, Suggestion, Tone,
};
use forgehand::sheets::Format;
use rusqlite::Connection;
use rusqlite::backup::Backup;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::books::{Books, without_ids};
use super::cast::Who;
use super::markers::Told;

#[derive(Debug, Clone)]
pub enum Move {
    Command(Who, Box<Request>),
    Press(Who, Place, Option<Vec<String>>),
    Suggest(Who, Suggest, Option<String>, String),
    Wait { seconds: i64 },
    Restart { seed: u64 },
}

impl Move {
    pub fn command(who: Who, request: impl Into<Request>) -> Self {
        Self::Command(who, Box::new(request.into()))
    }
}

/// Where a control was drawn, in terms that also find it in a twin campaign.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub turn: usize,
    pub label: String,
    pub namesakes_before: usize,
}

#[derive(Debug, Clone)]
pub struct Control {
    pub place: Place,
    pub id: String,
    pub request: Request,
    pub is_main: bool,
    pub is_in_menu: bool,
    /// The message that it is on, if the whole channel sees that.
    pub message: Option<Snowflake>,
    /// Whose command drew it; nobody's, on a notice or a refreshed card.
    pub drawn_for: Option<Who>,
    /// The boxes of the open form that it submits.
    pub form: Option<Vec<Input>>,
}

/// One move, and all that came of it.
pub struct Turn {
    pub who: Who,
    pub request: Option<Request>,
    pub reply: Option<Reply>,
    pub suggestions: Vec<Suggestion>,
    pub notices: Vec<Notice>,
    pub refreshes: Vec<Refresh>,
    /// Whether a GM asked, in a way that calls for a GM's knowledge.
    pub behind_screen: bool,
    pub before: Rc<Books>,
    pub after: Rc<Books>,
}

impl Turn {
    pub fn changed(&self) -> bool {
        self.before.latest.first().map(|entry| entry.id()) != Some(self.after.entry().id())
    }

    pub fn is_public(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.delivery.is_public())
    }

    pub fn looks_refused(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.card.tone == Tone::Bad)
    }

    pub fn text(&self) -> String {
        self.reply.as_ref().map_or_else(|| format!("{:?}", self.suggestions), in_words)
    }
}

pub fn line_in_words(line: &Line) -> String {
    let words = |span: &Span| match span {
        Span::Text(text) | Span::Strong(text) => text.clone(),
        span => format!("{span:?}"),
    };
    line.0.iter().map(words).collect()
}

/// All of a reply but the random ids of its controls.
pub fn in_words(Reply { card, delivery, .. }: &Reply) -> String {
    format!("{}\n{delivery:?}", card_in_words(card))
}

pub fn card_in_words(card: &Card) -> String {
    let mut lines = vec![card.title.clone()];
    lines.extend(card.lines.iter().map(line_in_words));
    lines.push(card.footer.clone());
    lines.extend(card.buttons.iter().map(|each| format!("[{}] {:?}", each.label, each.look)));
    for select in &card.selects {
        let labels: Vec<_> = select.options.iter().map(|(label, _)| label).collect();
        lines
            .push(format!("<{}> {labels:?} {:?} {:?}", select.prompt, select.hints, select.chosen));
    }
    let files = card.files.iter();
    lines.extend(files.map(|file| format!("{}: {}", file.name, file.bytes.escape_ascii())));
    lines.push(format!("{:?} {:?} {:?}", card.tone, card.image, card.ping));
    lines.join("\n")
}

/// In place of the odds, what they would be worked out from. That is quick, and shows a secret
/// that reaches the solver even when it would not move a figure.
fn show_the_question(question: &Question) -> Vec<String> {
    let others = question.comparisons.iter().flat_map(|(_, prospects)| prospects);
    let each = [&question.main].into_iter().chain(others).map(|prospect| {
        let scene = &prospect.scene;
        let item = scene.item.as_ref().map(|item| (&item.materials, &item.curse, &item.truth));
        let known = (&prospect.label, &scene.terms.materials, item, &prospect.state);
        without_ids(&serde_json::to_string(&known).unwrap())
    });
    each.collect()
}

pub struct Table {
    pub book: &'static Book,
    pub books: Rc<Books>,
    pub database: Connection,
    /// By turn.
    pub drawn: Vec<Vec<Control>>,
    pub told: Told,
    pub oddsmaker: Oddsmaker,
    service: Option<Service>,
    runtime: Runtime,
    now: Arc<AtomicI64>,
    interactions: u64,
    log: Vec<(Move, String)>,
    folder: TempDir,
}

/// A table as it was, to go back to.
pub struct Saved(Connection, usize);

impl Table {
    pub fn empty(ruleset: &str, seed: u64) -> Self {
        let faults = tracing_subscriber::fmt().with_max_level(tracing::Level::ERROR);
        faults.with_test_writer().try_init().ok();
        // In memory where the system offers it, since every request waits for the disk.
        let folder = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap();
        let mut table = Self {
            book: forgehand::rules::named(ruleset).unwrap().book(),
            books: Rc::default(),
            database: forgehand::upkeep::connect(&folder.path().join("forgehand.db")).unwrap(),
            drawn: Vec::new(),
            told: Told::default(),
            oddsmaker: Arc::new(show_the_question),
            service: None,
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap(),
            now: Arc::new(AtomicI64::new(1_800_000_000)),
            interactions: 0,
            log: Vec::new(),
            folder,
        };
        table.restart(seed);
        table
    }

    pub fn restart(&mut self, seed: u64) {
        self.service = None;
        let (path, now) = (self.path(), self.now.clone());
        let clock = Arc::new(move || Moment(now.load(Ordering::Relaxed)));
        let service = Service::open(&path, clock, Some(seed)).unwrap();
        self.service = Some(service.with_oddsmaker(self.oddsmaker.clone()));
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("forgehand.db")
    }

    pub fn now(&self) -> i64 {
        self.now.load(Ordering::Relaxed)
    }

    fn service(&self) -> &Service {
        self.service.as_ref().unwrap()
    }

    fn caller(&mut self, who: Who) -> Caller {
        self.interactions += 1;
        who.caller(self.interactions)
    }

    pub fn control(&self, place: &Place) -> Option<&Control> {
        self.drawn.get(place.turn)?.iter().find(|control| control.place == *place)
    }

    /// A request with no bookkeeping, for setting up and for the laws' own questions.
    pub fn ask(&mut self, who: Who, request: impl Into<Request>) -> Reply {
        let caller = self.caller(who);
        sound(self.runtime.block_on(self.service().handle(caller, request.into())))
    }

    /// A press with no bookkeeping.
    pub fn push(&mut self, who: Who, id: &str, answers: Option<Vec<String>>) -> Reply {
        self.push_on(None, who, Press { id: id.to_owned(), answers })
    }

    fn push_on(&mut self, public_message: Option<Snowflake>, who: Who, press: Press) -> Reply {
        let caller = Caller { public_message, ..self.caller(who) };
        sound(self.runtime.block_on(self.service().press(caller, press)))
    }

    /// Both kinds of export.
    pub fn ask_for_files(&mut self, who: Who) -> [Reply; 2] {
        let (caller, service) = (self.caller(who), self.service());
        let sheets = self.runtime.block_on(service.export(caller.clone(), Format::Csv));
        [sheets, self.runtime.block_on(service.export_campaign(caller))].map(sound)
    }

    pub fn suggest(
        &self,
        who: Who,
        what: Suggest,
        character: Option<String>,
        typed: &str,
    ) -> Vec<Suggestion> {
        let found = self.service().suggest(who.caller(0), what, character, typed.to_owned());
        self.runtime.block_on(found)
    }

    pub fn play(&mut self, next: &Move) -> Turn {
        self.log.push((next.clone(), String::new()));
        let (mut request, mut reply, mut suggestions) = (None, None, Vec::new());
        let (mut who, mut pressed) = (Who::Bystander, None);
        match next.clone() {
            Move::Command(by, asked) => {
                (who, reply, request) = (by, Some(self.ask(by, (*asked).clone())), Some(*asked));
            }
            Move::Press(by, place, answers) => {
                let control = self.control(&place).expect("a control that was drawn").clone();
                request = Some(filled_in(control.request, answers.as_deref()));
                (who, pressed) = (by, control.message);
                reply = Some(self.push_on(pressed, by, Press { id: control.id, answers }));
            }
            Move::Suggest(by, what, character, typed) => {
                (who, suggestions) = (by, self.suggest(by, what, character, &typed));
            }
            Move::Wait { seconds } => {
                self.now.fetch_add(seconds, Ordering::Relaxed);
                // What the clock does is not the next move's doing.
                self.runtime.block_on(self.service().run_jobs()).unwrap();
                self.reread();
            }
            Move::Restart { seed } => self.restart(seed),
        }
        let before = self.books.clone();
        if reply.is_some() {
            self.reread();
        }
        let behind_screen = who.is_gm()
            && match next {
                Move::Suggest(_, what, character, _) => is_for_gms(what) || character.is_some(),
                _ => request.as_ref().is_some_and(|request| asks_as_gm(&before, who, request)),
            };
        let message = reply.as_ref().and_then(|reply| self.post(who, reply, pressed));
        let (notices, refreshes) = (self.deliver_notices(), self.deliver_refreshes());
        let after = self.books.clone();
        let turn = Turn {
            who,
            request,
            reply,
            suggestions,
            notices,
            refreshes,
            behind_screen,
            before,
            after,
        };
        self.log.last_mut().unwrap().1 = turn.text();
        self.keep_controls(&turn, message);
        self.told.check(&turn);
        turn
    }

    pub fn command(&mut self, who: Who, request: impl Into<Request>) -> Turn {
        self.play(&Move::command(who, request))
    }

    /// The newest control whose label starts this way.
    pub fn latest(&self, label: &str) -> Place {
        let mut controls = self.drawn.iter().rev().flatten();
        let found = controls.find(|control| control.place.label.starts_with(label));
        found.unwrap_or_else(|| panic!("no control says {label}")).place.clone()
    }

    pub fn press(&mut self, who: Who, label: &str) -> Turn {
        self.play(&Move::Press(who, self.latest(label), None))
    }

    pub fn submit(&mut self, who: Who, label: &str, answers: Vec<String>) -> Turn {
        self.play(&Move::Press(who, self.latest(label), Some(answers)))
    }

    pub fn reread(&mut self) {
        self.books = Rc::new(Books::read(&self.database));
    }

    pub fn deliver_notices(&self) -> Vec<Notice> {
        let notices = self.runtime.block_on(self.service().due_notices()).unwrap();
        for notice in &notices {
            self.runtime.block_on(self.service().notice_sent(notice.id)).unwrap();
        }
        notices
    }

    /// The public message that a reply's controls belong to. A form's is the one that opened it.
    fn post(&self, who: Who, reply: &Reply, pressed: Option<Snowflake>) -> Option<Snowflake> {
        let message = match reply.delivery {
            Delivery::Public => self.new_message(0),
            Delivery::PublicRedraw => pressed.expect("only a public card is redrawn in public"),
            Delivery::Form(_) => return pressed,
            Delivery::Private | Delivery::Redraw => return None,
        };
        if let Some(Sequel::ProjectCard(campaign, project)) = reply.sequel {
            let posted =
                self.service().card_posted(campaign, project, who.caller(0).channel, message);
            self.runtime.block_on(posted).unwrap();
        }
        Some(message)
    }

    /// Numbered by the turn, so that twins agree.
    fn new_message(&self, in_turn: usize) -> Snowflake {
        Snowflake((1_000 * (self.drawn.len() + 1) + in_turn) as u64)
    }

    /// Each comes back with the message that it ended up in.
    pub fn deliver_refreshes(&self) -> Vec<Refresh> {
        let mut done = Vec::new();
        for card in self.runtime.block_on(self.service().cards_behind()).unwrap() {
            while let Some(refresh) =
                self.runtime.block_on(self.service().due_refresh(card)).unwrap()
            {
                assert_fits_discord(&refresh.card);
                let message = Some(refresh.message.unwrap_or(self.new_message(done.len() + 1)));
                self.runtime.block_on(self.service().refresh_done(&refresh, message)).unwrap();
                done.push(Refresh { message, ..refresh });
                assert!(done.len() < 1_000, "a card never stops being refreshed");
            }
        }
        done
    }

    /// The latest move, with the words that it was answered with.
    pub fn last_move(&self) -> Option<&(Move, String)> {
        self.log.last()
    }

    fn keep_controls(&mut self, turn: &Turn, message: Option<Snowflake>) {
        let mut controls: Vec<Control> = Vec::new();
        let mut add = |label: String, id: &str, look: Option<Look>, (drawn_for, message), form| {
            let namesakes_before = controls.iter().filter(|each| each.place.label == label).count();
            let place = Place { turn: self.drawn.len(), label, namesakes_before };
            let (id, request) = (id.to_owned(), self.request_behind(id));
            let (is_main, is_in_menu) = (look == Some(Look::Main), look.is_none());
            controls.push(Control {
                place,
                id,
                request,
                is_main,
                is_in_menu,
                message,
                drawn_for,
                form,
            });
        };
        let reply = turn.reply.iter().map(|Reply { card, delivery, .. }| {
            let form = if let Delivery::Form(inputs) = delivery { Some(inputs) } else { None };
            ("", card, (Some(turn.who), message), form)
        });
        let refreshed =
            turn.refreshes.iter().map(|it| ("Refreshed: ", &it.card, (None, it.message), None));
        for (prefix, card, home, form) in reply.chain(refreshed) {
            for button in &card.buttons {
                let label = format!("{prefix}{}", button.label);
                add(label, &button.target, Some(button.look), home, form.cloned());
            }
            for (label, id) in card.selects.iter().flat_map(|select| &select.options) {
                add(format!("{prefix}{label}"), id, None, home, None);
            }
        }
        for (at, button) in turn.notices.iter().flat_map(|notice| &notice.button).enumerate() {
            let home = (None, Some(self.new_message(999 - at)));
            add(format!("Notice: {}", button.label), &button.target, Some(Look::Main), home, None);
        }
        self.drawn.push(controls);
    }

    pub fn request_behind(&self, custom_id: &str) -> Request {
        let (card, at) = custom_id.split_once(':').unwrap();
        let sql = "SELECT unpack(controls) -> ?2 FROM cards WHERE id = ?1";
        let address = (i64::from_str_radix(card, 16).unwrap(), format!("$[{at}].request"));
        let mut query = self.database.prepare_cached(sql).unwrap();
        serde_json::from_value(query.query_row(address, |row| row.get(0)).unwrap()).unwrap()
    }

    pub fn save(&self) -> Saved {
        let mut copy = Connection::open_in_memory().unwrap();
        Backup::new(&self.database, &mut copy).unwrap().step(-1).unwrap();
        Saved(copy, self.drawn.len())
    }

    pub fn go_back(&mut self, Saved(copy, turns): Saved) {
        Backup::new(&copy, &mut self.database).unwrap().step(-1).unwrap();
        self.drawn.truncate(turns);
        self.log.last_mut().unwrap().1.push_str("\n(taken back)");
        self.reread();
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("The last moves in {}:", self.book.name);
            for (made, answer) in &self.log[self.log.len().saturating_sub(6)..] {
                println!("> {made:?}\n{answer}\n");
            }
        }
    }
}

/// The limits that drawing a card could meet only by leaving a control out.
fn assert_fits_discord(card: &Card) {
    let rows = card.selects.len() + card.buttons.len().div_ceil(5);
    let has_bad_menu = card.selects.iter().any(|menu| !(1..=25).contains(&menu.options.len()));
    assert!(rows <= 5 && !has_bad_menu, "Discord cannot show this:\n{}", card_in_words(card));
    let coloured = card.buttons.iter().filter(|button| button.look == Look::Main).count();
    assert!(coloured <= 1, "several usual next steps:\n{}", card_in_words(card));
}

/// A request with a form's answers in the places that wait for them.
fn filled_in(mut request: Request, answers: Option<&[String]>) -> Request {
    if let (Request::With { values, .. }, Some(answers)) = (&mut request, answers) {
        let waiting = values.iter_mut().filter(|(_, text)| text.is_none());
        waiting.zip(answers).for_each(|((_, text), answer)| *text = Some(answer.clone()));
    }
    request
}

/// What a request asks, whatever page or values go with it.
pub fn bare(request: &Request) -> &Request {
    match request {
        Request::Page { of, .. } | Request::With { of, .. } => bare(of),
        request => request,
    }
}

fn sound(reply: Reply) -> Reply {
    assert_fits_discord(&reply.card);
    if let Delivery::Form(inputs) = &reply.delivery {
        assert!((1..=5).contains(&inputs.len()), "Discord cannot show this form: {inputs:?}");
    }
    let text = in_words(&reply);
    let is_fault = text.starts_with("Sorry") || text.contains("odds could not be worked out");
    assert!(!is_fault, "a fault: {text}");
    reply
}

pub fn is_for_gms(what: &Suggest) -> bool {
    format!("{what:?}").starts_with("Gm")
}

/// A GM who plays is a player until they press **GM view**, or act for someone else's character.
fn asks_as_gm(books: &Books, who: Who, request: &Request) -> bool {
    let mut own = books.played_by(who);
    match bare(request) {
        Request::Player { character: None, .. } => {
            own.all(|each| each.text("standing") == "struck")
        }
        Request::Player { character: Some(Ref::Row(id)), .. } => own.all(|each| each.id() != id.0),
        Request::Player { character: Some(Ref::Typed(name)), .. } => {
            own.all(|each| each.text("name") != name)
        }
        _ => true,
    }
}
