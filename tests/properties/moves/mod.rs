//! Chooses the next move: mostly what someone at a table would do, and sometimes what they may not.

mod commerce;
mod gm;
mod player;
mod taps;
mod words;

use std::collections::BTreeMap;

use forgehand::catalogue::EntryKind;
use forgehand::service::{GmRequest, PlayerRequest, Ref, Request, Suggest};
use forgehand::typed::quoted;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::books::{Row, with_id};
use super::cast::{PLAYERS, Who};
use super::setup::{HIDDEN, grant};
use super::table::{Control, Move, Table};

pub struct Chooser {
    pub chance: StdRng,
    /// Makes each secret, and each new name, different from the last.
    serial: u32,
    /// A command to try again, once the GM has supplied what it lacked.
    retry: Option<Move>,
    /// How often a walk has pressed each label.
    tapped: BTreeMap<String, usize>,
}

impl Chooser {
    pub fn new(ruleset: &str, seed: u64) -> Self {
        let seed =
            ruleset.bytes().fold(seed, |seed, byte| seed.wrapping_mul(131) ^ u64::from(byte));
        Self {
            chance: StdRng::seed_from_u64(seed),
            serial: 0,
            retry: None,
            tapped: BTreeMap::new(),
        }
    }

    pub fn percent(&mut self, percent: u32) -> bool {
        self.chance.random_ratio(percent, 100)
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.chance).unwrap().clone()
    }

    pub fn serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    fn maybe<T>(&mut self, percent: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.percent(percent).then(|| make(self))
    }

    pub fn next(&mut self, table: &Table) -> Move {
        let mut next = self
            .retry
            .take()
            .or_else(|| self.supply(table))
            .or_else(|| self.keep_working(table))
            .or_else(|| self.follow_up(table));
        loop {
            match next {
                Some(next) => return next,
                None => next = self.fresh(table),
            }
        }
    }

    /// The GM grants whatever the last card listed as missing.
    fn supply(&mut self, table: &Table) -> Option<Move> {
        let (made, answer) = table.last_move()?;
        let lacks: String = answer.lines().filter(|line| line.starts_with('•')).collect();
        let is_wanted =
            |name: &&str| lacks.contains(*name) && HIDDEN.iter().all(|(_, hidden)| hidden != name);
        let materials = table
            .books
            .catalogue
            .iter()
            .filter(|entry| entry.text("kind") == "material" && entry.int("removed") == 0);
        let wanted = materials.map(|entry| entry.text("name")).filter(is_wanted);
        let what = match wanted.choose(&mut self.chance) {
            Some(name) => format!("5 material {}", quoted(name)),
            None if answer.contains("There will be enough") => "100 days".to_owned(),
            None => return None,
        };
        let (Move::Command(who, _) | Move::Press(who, ..)) = made else { return None };
        let character = table.books.played_by(*who).next().filter(|_| self.percent(75))?;
        self.retry = Some(made.clone()).filter(|made| matches!(made, Move::Command(..)));
        Some(Move::command(Who::Gm, grant(character.text("name"), &what)))
    }

    /// Stays with a project that can go on, so that things get finished.
    fn keep_working(&mut self, table: &Table) -> Option<Move> {
        let project =
            table.books.open_projects().find(|it| it.id() == table.books.entry().int("project"))?;
        let can_go_on = table.last_move()?.1.contains("Next: ");
        (can_go_on && self.percent(55)).then(|| self.work_on(table, project))?
    }

    fn fresh(&mut self, table: &Table) -> Option<Move> {
        match self.chance.random_range(0..116) {
            0..19 => self.plan(table),
            19..38 => self.work(table),
            38..47 => self.look(table),
            47..55 => self.handle_goods(table),
            55..57 => self.manage_character(table),
            57..66 => self.attend_to_inbox(table),
            66..82 => self.rule(table),
            82..91 => self.press_anything(table),
            91..96 => self.autocomplete(table),
            96..99 => Some(Move::Wait { seconds: self.pick(&[60, 20_000, 86_400, 4_000_000]) }),
            99 => Some(Move::Restart { seed: self.chance.random_range(0..3) }),
            _ => self.do_business(table),
        }
    }

    /// Goes on with the card that was just drawn.
    fn follow_up(&mut self, table: &Table) -> Option<Move> {
        let controls = table.drawn.last()?;
        let leads_on = |control: &&Control| match &control.request {
            Request::Player {
                request: PlayerRequest::Plan(_) | PlayerRequest::Details { .. },
                ..
            } => false,
            Request::Gm(request) => !matches!(
                request,
                GmRequest::Inbox | GmRequest::InboxEntry { .. } | GmRequest::Undo { .. }
            ),
            Request::Player {
                request:
                    PlayerRequest::ConfirmSale { .. }
                    | PlayerRequest::Abandon { .. }
                    | PlayerRequest::Salvage { confirmed: true, .. }
                    | PlayerRequest::Work(_),
                ..
            } => true,
            _ => control.is_main,
        };
        let leading: Vec<_> = controls.iter().filter(leads_on).collect();
        let control = match leading.first() {
            Some(first) if self.percent(60) => first,
            Some(_) if self.percent(50) => self.pick(&leading),
            _ if self.percent(25) => controls.choose(&mut self.chance)?,
            _ => return None,
        };
        let who = self.rightful(table, control);
        Some(self.press(table, who, control))
    }

    fn press_anything(&mut self, table: &Table) -> Option<Move> {
        let since = if self.percent(50) { table.drawn.len().saturating_sub(12) } else { 0 };
        let card =
            table.drawn[since..].iter().filter(|card| !card.is_empty()).choose(&mut self.chance)?;
        let control = card.choose(&mut self.chance)?;
        let who = match self.chance.random_range(0..10) {
            0..5 => self.rightful(table, control),
            5 => self.pick(&[Who::Gm, Who::PlayingGm]),
            _ => self.pick(&Who::INTRUDERS),
        };
        Some(self.press(table, who, control))
    }

    fn press(&mut self, table: &Table, who: Who, control: &Control) -> Move {
        let answers = control.form.as_ref().map(|form| self.answers(table, form));
        Move::Press(who, control.place.clone(), answers)
    }

    /// The person whom a control is meant for.
    fn rightful(&mut self, table: &Table, control: &Control) -> Who {
        let player_of = |id: i64| player_of(with_id(&table.books.characters, id)?);
        let addressee = match &control.request {
            Request::Player { request: PlayerRequest::AnswerTrade { offer, .. }, .. } => {
                player_of(offer.to.0)
            }
            Request::Player {
                request: PlayerRequest::Assist { .. } | PlayerRequest::AcceptOrder { .. },
                ..
            } => Some(self.pick(&PLAYERS).0),
            Request::Player { character: Some(Ref::Row(id)), .. }
                if control.drawn_for.is_none() =>
            {
                player_of(id.0)
            }
            _ => control.drawn_for,
        };
        addressee.unwrap_or(Who::Gm)
    }

    fn character<'a>(&mut self, table: &'a Table) -> &'a Row {
        let all: Vec<_> =
            table.books.characters.iter().filter(|it| it.text("standing") != "stash").collect();
        let active = all.iter().filter(|each| each.text("standing") == "active");
        let active = active.choose(&mut self.chance).filter(|_| self.percent(90));
        active.unwrap_or_else(|| all.choose(&mut self.chance).unwrap())
    }

    fn character_name(&mut self, table: &Table) -> String {
        self.character(table).text("name").to_owned()
    }

    /// Usually the character's own player, and now and then a GM or someone with no right.
    fn acting(&mut self, character: &Row, request: PlayerRequest) -> Option<Move> {
        let name = Some(character.text("name").to_owned());
        let (who, name) = match self.chance.random_range(0..100) {
            0..4 => (self.intruder(), name.filter(|_| self.percent(70))),
            4..8 => (self.pick(&[Who::Gm, Who::PlayingGm]), name),
            8..40 => (player_of(character)?, None),
            _ => (player_of(character)?, name),
        };
        Some(Move::command(who, Request::player(name, request)))
    }

    fn intruder(&mut self) -> Who {
        Who::INTRUDERS.into_iter().filter(|who| who.is_here()).choose(&mut self.chance).unwrap()
    }

    /// One of the values that autocomplete offers a GM.
    fn offered(&mut self, table: &Table, what: Suggest, character: &Row) -> Option<String> {
        let found = table.suggest(Who::Gm, what, Some(character.text("name").to_owned()), "");
        Some(found.choose(&mut self.chance)?.value.clone())
    }

    fn autocomplete(&mut self, table: &Table) -> Option<Move> {
        let who = if self.percent(60) { self.pick(&PLAYERS).0 } else { self.pick(&Who::INTRUDERS) };
        let character = self.maybe(40, |this| this.character_name(table));
        let typed = self.pick(&["", "", "", "o", "Moon", "King", "Doom", "2 ", "recipe ", "zq"]);
        Some(Move::Suggest(who, self.pick(&every_list()), character, typed.to_owned()))
    }
}

pub fn player_of(character: &Row) -> Option<Who> {
    let members = [Who::Ann, Who::Bob, Who::PlayingGm, Who::Bystander];
    members.into_iter().find(|who| who.member().0 == character.int("member") as u64)
}

/// An array of `Suggest`s, which does not compile unless it has one of each variant.
macro_rules! each_variant {
    ($($variant:ident $(($value:expr))? $({ $($fields:tt)* })?,)*) => {{
        #[allow(unreachable_patterns, reason = "a variant may be listed with several values")]
        let _ = |what: Suggest| match what {
            $(Suggest::$variant { .. } => (),)*
        };
        [$(Suggest::$variant $(($value))? $({ $($fields)* })?,)*]
    }};
}

pub fn every_list() -> Vec<Suggest> {
    let mut lists = Vec::new();
    for kind in EntryKind::ALL {
        let each = each_variant![
            Known(kind),
            Lessons,
            Materials,
            Items,
            Projects,
            AllProjects,
            Actions { project: None },
            Styles,
            Options,
            Inspectable,
            Shop,
            Belongings,
            OwnCharacters,
            Characters,
            Unclaimed,
            Stats,
            Campaigns,
            HelpTopics,
            GmCharacters,
            GmParty,
            GmGoods,
            GmBelongings,
            GmEntries(None),
            GmEntries(Some(kind)),
            GmFields(kind),
            GmStats,
            GmHouse,
            GmSites,
            GmSiteFields,
            Sites,
            Stashed,
            GmRule,
            GmPresets,
            GmItems,
            GmItemFields,
            GmProjects,
            GmSecrets,
        ];
        for what in each {
            if !lists.contains(&what) {
                lists.push(what);
            }
        }
    }
    lists
}
