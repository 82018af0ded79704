//! A campaign that is ready to play, and the secrets that a GM can put in it.

use forgehand::catalogue::{Entry, EntryKind};
use forgehand::fields::find_field;
use forgehand::rules::Book;
use forgehand::service::{
    CampaignRequest, Clock, EntryEdit, GmRequest, NewOrder, PlayerRequest, Request, Settings,
    SiteEdit, Tone,
};
use forgehand::typed::quoted;

use super::cast::{CHANNEL, GM_ROLE, PLAYERS, RIVAL_ROLE, Who};
use super::markers::marker;
use super::table::{Move, Table, Turn, in_words};

/// Materials that have a secret, and that the characters hold.
pub const STRANGE: [&str; 2] = ["Comet Ore", "Wyrm Pelt"];
/// Entries that no player has been told of.
pub const HIDDEN: [(EntryKind, &str); 3] = [
    (EntryKind::Material, "Moonshard"),
    (EntryKind::Recipe, "Kingslayer"),
    (EntryKind::Enchantment, "Doomcall"),
];

/// Where [`STRANGE`] can be gathered.
pub const SITE: &str = "Crater";

const ROLLED_RULE: &str = "fee=1, step=4 hours, goal=2, roll=d20 + tool, advantage if helpers, \
    bands=nat 20: 1d4, mark Fine; nat 1: strike, pay 2; dc: 1; else: strike, strikes=2, refund 50%, safe=10";

pub fn starters(book: &Book, kind: EntryKind) -> impl Iterator<Item = &Entry> {
    book.starters.iter().filter(move |entry| entry.kind == kind)
}

/// The first recipe of every ruleset is a plain one that anybody can make.
pub fn plain_recipe(book: &Book) -> &Entry {
    starters(book, EntryKind::Recipe).next().unwrap()
}

/// Where no starter is hidden, it is the first with the flag that hides one, if there is such a flag.
fn hidden_starter(
    book: &Book,
    kind: EntryKind,
    is_hidden: impl Fn(&Entry) -> bool,
) -> Option<Entry> {
    starters(book, kind).find(|entry| is_hidden(entry)).cloned().or_else(|| {
        let flag = find_field(book.fields_of(kind), "hidden")?;
        let mut entry = starters(book, kind).next()?.clone();
        entry.fields.set(&flag.key, true);
        Some(entry)
    })
}

pub fn as_stats(book: &Book, entry: &Entry) -> String {
    let declared = book.fields_of(entry.kind).iter().filter(|field| field.key != "description");
    let set = declared.filter_map(|field| Some((field, entry.fields.get(&field.key)?)));
    let each = set.map(|(field, value)| format!("{}={}", field.key, field.show(value)));
    each.collect::<Vec<_>>().join(", ")
}

pub fn grant(characters: &str, what: &str) -> GmRequest {
    GmRequest::Grant {
        characters: characters.into(),
        what: what.into(),
        reason: None,
        announce: false,
    }
}

pub fn settings(settings: Settings) -> Request {
    Request::Campaign(CampaignRequest::Settings(settings))
}

pub fn own(request: PlayerRequest) -> Request {
    Request::player(None, request)
}

pub fn give(to: &str, what: &str) -> Request {
    own(PlayerRequest::Give { to: to.into(), what: what.into() })
}

/// Makes or rewrites one of [`STRANGE`].
pub fn strange_material(which: usize, version: u32, stats: String) -> GmRequest {
    GmRequest::Entry(EntryEdit {
        of: EntryKind::Material,
        name: STRANGE[which].into(),
        kind: Some(["metal", "hide"][which].into()),
        secret: Some(format!("{} hums", marker(&format!("m{which}"), version))),
        stats: Some(stats).filter(|stats| !stats.is_empty()),
        ..EntryEdit::default()
    })
}

pub fn curse_text(number: u32) -> Vec<String> {
    ["helps", "hurts", "at dusk"]
        .map(|part| format!("{} {part}", marker(&format!("c{number}"), 0)))
        .into()
}

impl Table {
    /// Two campaigns in one guild. The first has [`PLAYERS`], and materials with secrets.
    pub fn new(ruleset: &str, seed: u64, clock: Clock) -> Self {
        let mut table = Self::empty(ruleset, seed);
        for (name, role) in [("The Marches", GM_ROLE), ("The Rivals", RIVAL_ROLE)] {
            let create = CampaignRequest::Create {
                starters: None,
                name: name.into(),
                rules: ruleset.into(),
                gm_role: Some(role),
                gm_channel: None,
                clock: Some(clock),
            };
            table.must(Who::Admin, Request::Campaign(create));
        }
        for (name, place) in
            [("The Marches", CHANNEL), ("The Rivals", Who::Defector.caller(0).channel)]
        {
            let here = CampaignRequest::Here { name: name.into(), place: Some(place) };
            table.must(Who::Admin, Request::Campaign(here));
        }
        for (who, name) in PLAYERS {
            let stats = Some(table.book.example_stats.clone());
            table.must(who, own(PlayerRequest::CreateCharacter { name: name.into(), stats }));
        }
        for which in 0..STRANGE.len() {
            table.must(Who::Gm, strange_material(which, 0, String::new()));
        }
        // With a roll, strikes and helpers, so that play reaches all of such a rule.
        if table.book.own_rule.is_some() && !seed.is_multiple_of(4) {
            table.must(Who::Gm, GmRequest::House { set: Some(ROLLED_RULE.into()), reset: None });
        }
        table.reread();
        table
    }

    pub fn must(&mut self, who: Who, request: impl Into<Request>) {
        let reply = self.ask(who, request);
        assert_ne!(reply.card.tone, Tone::Bad, "{}", in_words(&reply));
        // What setting up announces is not a later move's doing.
        self.deliver_notices();
        self.deliver_refreshes();
    }

    /// Gives everyone coins, time, two plain items, and the commonest materials.
    pub fn equip(&mut self) {
        let common = starters(self.book, EntryKind::Material)
            .filter(|it| it.fields.text("kind") != "tool")
            .take(12);
        let names = common.map(|entry| entry.name.as_str()).chain(STRANGE);
        let mut goods: Vec<_> = names.map(|name| format!("30 {}", quoted(name))).collect();
        goods.extend(self.book.tokens.iter().map(|token| format!("3 {token}")));
        goods.push(format!("2 {}", quoted(&plain_recipe(self.book).name)));
        goods.push("3000 gp".to_owned());
        // On the other clocks, time is earned.
        goods.extend(
            (self.books.settings().text("clock") == "manual").then(|| "200 days".to_owned()),
        );
        self.must(Who::Gm, grant("everyone", &goods.join(", ")));
        self.play(&Move::Wait { seconds: 20 * 86_400 });
        self.reread();
    }

    /// Gives everyone something to repair, of a quality that any ruleset will enchant.
    pub fn hand_out_worn_items(&mut self) {
        let item = &starters(self.book, EntryKind::Recipe).nth(2).unwrap().name;
        let is_graded = self.book.item.iter().any(|field| field.key == "masterwork");
        self.must(Who::Gm, grant("everyone", &format!("item {}", quoted(item))));
        for ((_, name), damage) in PLAYERS.into_iter().zip(["damage=2", "ruined=yes", "damage=1"]) {
            let stats =
                Some(format!("{damage}{}", if is_graded { ", masterwork=yes" } else { "" }));
            self.must(
                Who::Gm,
                GmRequest::Item { character: name.into(), item: item.clone(), stats, reason: None },
            );
        }
        self.reread();
    }

    /// Opens [`SITE`], stocks the shop with a material and an item, and posts an order.
    pub fn open_for_business(&mut self) {
        let table = format!("2: 1d3 {}, 1: {} [stock 2], 1: nothing", STRANGE[0], STRANGE[1]);
        let site = SiteEdit {
            name: SITE.into(),
            table: Some(table),
            stats: Some("dc=8".into()),
            ..SiteEdit::default()
        };
        self.must(Who::Gm, GmRequest::Site(site));
        let what =
            Some(format!("5 {}, 3 item {}", STRANGE[0], quoted(&plain_recipe(self.book).name)));
        self.must(Who::Gm, GmRequest::Shop { what, price: Some("9 gp".into()), restock: Some(2) });
        self.reread();
        let item = plain_recipe(self.book).name.clone().into();
        let order = NewOrder { item, price: "7 gp".into(), crafter: None, materials: None };
        assert!(self.command(Who::Bob, own(PlayerRequest::Commission(order))).changed());
    }

    /// Adds [`HIDDEN`], with a marker in each description.
    pub fn hide_entries(&mut self) {
        let rules = forgehand::rules::named(&self.book.name).unwrap();
        for (number, (kind, name)) in HIDDEN.into_iter().enumerate() {
            let rare = match kind {
                EntryKind::Material => None,
                EntryKind::Recipe => hidden_starter(self.book, kind, |it| !rules.is_public(it)),
                EntryKind::Enchantment => {
                    hidden_starter(self.book, kind, |it| it.fields.flag("rare"))
                }
            };
            if rare.is_none() && kind != EntryKind::Material {
                continue;
            }
            let words = marker(&format!("h{number}"), 0);
            let mut entry = rare.unwrap_or_else(|| Entry::new(kind, name, Default::default()));
            entry.fields.set(
                if kind == EntryKind::Enchantment { "effect" } else { "description" },
                words.as_str(),
            );
            let edit = EntryEdit {
                of: kind,
                name: name.into(),
                kind: (kind == EntryKind::Material).then(|| "metal".into()),
                description: (kind != EntryKind::Enchantment).then_some(words),
                stats: Some(as_stats(self.book, &entry)).filter(|stats| !stats.is_empty()),
                ..EntryEdit::default()
            };
            self.must(Who::Gm, GmRequest::Entry(edit));
        }
        self.reread();
    }

    /// Fills in the curse form. Unless it is secret, the curse then waits for its holder's answer.
    pub fn curse(&mut self, character: &str, item: &str, secretly: bool, number: u32) -> Turn {
        let (character, item) = (character.into(), item.into());
        let begun = self.command(Who::Gm, GmRequest::Curse { character, item, secretly });
        if begun.changed() {
            self.submit(Who::Gm, "Design curse", curse_text(number))
        } else {
            begun
        }
    }
}
