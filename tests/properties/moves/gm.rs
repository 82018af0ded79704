//! GMs' commands, which now and then someone else tries.

use forgehand::catalogue::{EntryKind, Id};
use forgehand::service::{
    Approval, CharacterEdit, Clock, EntryEdit, GmRequest, PlayerRequest, ProjectEdit, Request,
    Settings, Standing, Suggest,
};
use forgehand::typed::quoted;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Chooser;
use crate::properties::books::{Row, with_id};
use crate::properties::cast::{CHANNEL, GM_CHANNEL, Who};
use crate::properties::setup::{STRANGE, grant, settings, strange_material};
use crate::properties::table::{Move, Table};

impl Chooser {
    /// Opens something that waits, from the newest control that leads to it.
    pub(super) fn attend_to_inbox(&mut self, table: &Table) -> Option<Move> {
        let waiting = table.books.matters.iter().filter(|matter| matter.text("turn") != "settled");
        let matter = waiting.choose(&mut self.chance)?;
        if matter.text("turn") == "crafter" {
            let character = with_id(&table.books.characters, matter.int("character"))?;
            return self.acting(character, PlayerRequest::Projects);
        }
        let opens = Request::Gm(GmRequest::InboxEntry { inbox_entry: Id(matter.id()) });
        Some(match table.drawn.iter().flatten().rfind(|control| control.request == opens) {
            Some(control) => {
                let who =
                    control.drawn_for.unwrap_or_else(|| self.pick(&[Who::Gm, Who::PlayingGm]));
                Move::Press(who, control.place.clone(), None)
            }
            None => Move::command(Who::Gm, GmRequest::Inbox),
        })
    }

    pub(super) fn rule(&mut self, table: &Table) -> Option<Move> {
        let who = match self.chance.random_range(0..100) {
            0..8 => self.intruder(),
            8..25 => Who::PlayingGm,
            _ => Who::Gm,
        };
        let character = self.character(table);
        let request = match self.chance.random_range(0..100) {
            0..18 => self.move_goods(table, character)?,
            18..46 => self.touch_item(table, character)?,
            46..56 => self.correct_project(table, character)?,
            56..68 => self.edit_catalogue(table),
            68..73 => self.reveal(table, STRANGE[self.serial as usize % 2].to_owned(), None),
            73..78 => self.edit_character(table, character),
            78..88 => {
                let latest = table.books.entry().id();
                GmRequest::Undo {
                    entry: self.maybe(75, |this| latest - this.chance.random_range(0..8)),
                }
            }
            88..91 => GmRequest::Advance { days: self.pick(&[0, 1, 30, 400]) },
            91..93 => self.pick(&[GmRequest::Overview, GmRequest::Inbox]),
            93..95 => GmRequest::House { set: self.setting(table, &table.book.house), reset: None },
            _ => return Some(Move::command(who, settings(self.settings()))),
        };
        Some(Move::command(who, request))
    }

    pub fn settings(&mut self) -> Settings {
        Settings {
            gm_channel: self.maybe(30, |_| GM_CHANNEL),
            clock: self.maybe(30, |this| this.pick(&[Clock::Realtime, Clock::Manual, Clock::Free])),
            pace: self.maybe(20, |this| this.pick(&[0.5, 7.0])),
            typed_dice: self.maybe(60, |this| this.percent(80)),
            approval: self
                .maybe(50, |this| this.pick(&[Approval::None, Approval::Sheets, Approval::All])),
            purse: self.maybe(30, |this| this.percent(60)),
            craft_profit: self.maybe(20, |_| true),
            cap_days: self.maybe(20, |this| this.pick(&[1, 400])),
            schedule: self
                .maybe(10, |this| this.pick(&["2 days every day 18:00", "off"]).to_owned()),
            approve_over: self.maybe(15, |this| this.pick(&["20 gp", "off"]).to_owned()),
            log_channel: self.maybe(40, |_| CHANNEL),
            ping_gms: self.maybe(20, |_| true),
            stash_approval: self.maybe(30, |this| this.percent(60)),
            ..Settings::default()
        }
    }

    fn move_goods(&mut self, table: &Table, character: &Row) -> Option<GmRequest> {
        let (count, characters) = (self.pick(&[1, 2, 7]), character.text("name").to_owned());
        let what = match self.chance.random_range(0..8) {
            0..2 => {
                format!("{count} material {}", quoted(&self.starter(table, EntryKind::Material)))
            }
            2..4 => {
                format!("{} item {}", count.min(2), quoted(&self.starter(table, EntryKind::Recipe)))
            }
            4 => format!("recipe {}", quoted(&self.starter(table, EntryKind::Recipe))),
            5 => format!("{count} gp"),
            _ => format!("{} days", count * 20),
        };
        Some(match self.chance.random_range(0..4) {
            0 => GmRequest::Take {
                characters,
                what: self.belonging(table, character)?,
                reason: None,
            },
            1 => GmRequest::Loot {
                characters: "everyone".into(),
                what,
                reason: None,
                announce: false,
            },
            _ => grant(&characters, &what),
        })
    }

    fn touch_item(&mut self, table: &Table, holder: &Row) -> Option<GmRequest> {
        let (character, item) =
            (holder.text("name").to_owned(), self.offered(table, Suggest::GmItems, holder)?);
        Some(match self.chance.random_range(0..10) {
            0..4 => GmRequest::Curse { character, item, secretly: self.percent(40) },
            4..7 => {
                let ruined = self.maybe(30, |this| this.percent(80));
                GmRequest::Damage { character, item, amount: self.pick(&[-1, 1, 2, 5]), ruined }
            }
            7 => self.reveal(table, item, Some(character)),
            _ => {
                let common =
                    self.pick(&["cursed=no", "false face=no", "name=Old Faithful"]).to_owned();
                let own = self.maybe(40, |this| this.setting(table, &table.book.item)).flatten();
                GmRequest::Item { character, item, stats: own.or(Some(common)), reason: None }
            }
        })
    }

    fn reveal(&mut self, table: &Table, name: String, holder: Option<String>) -> GmRequest {
        let to = self.maybe(85, |this| this.character_name(table));
        GmRequest::Reveal { name, to, holder, category: self.maybe(25, |_| "weapon".to_owned()) }
    }

    fn correct_project(&mut self, table: &Table, character: &Row) -> Option<GmRequest> {
        let label = self.offered(table, Suggest::GmProjects, character)?;
        let mut edit = ProjectEdit {
            character: character.text("name").to_owned().into(),
            project: Some(label.clone().into()),
            stats: None,
            hand_to: None,
            end: false,
            reason: None,
        };
        match self.chance.random_range(0..8) {
            0..2 => edit.end = true,
            2..4 => edit.hand_to = Some(self.character_name(table)),
            4..7 => {
                let project =
                    table.books.open_projects().find(|it| label.starts_with(it.text("name")))?;
                let state = project.json("state");
                let settable = state
                    .as_object()?
                    .iter()
                    .filter(|(_, value)| value.is_i64() || value.is_boolean());
                let (key, old) = settable.choose(&mut self.chance)?;
                let values: &[_] = if old.is_i64() {
                    &["-1", "0", "1", "3", "200", "9999"]
                } else {
                    &["yes", "no"]
                };
                edit.stats = Some(format!("{key}={}", self.pick(values)));
            }
            _ => {}
        }
        Some(GmRequest::Project(edit))
    }

    fn edit_catalogue(&mut self, table: &Table) -> GmRequest {
        let kind = self.pick(&EntryKind::ALL);
        let name = self.starter(table, kind);
        let edit = EntryEdit { of: kind, name: name.clone(), ..EntryEdit::default() };
        match self.chance.random_range(0..10) {
            0..4 => strange_material(self.pick(&[0, 1]), self.serial(), self.secret_stats(table)),
            4 => GmRequest::Remove { name: format!("{} {name}", kind.word()) },
            5 => GmRequest::Entry(EntryEdit {
                rename: Some(format!("{name} {}", self.serial())),
                ..edit
            }),
            _ => GmRequest::Entry(EntryEdit {
                stats: self.setting(table, table.book.fields_of(kind)),
                ..edit
            }),
        }
    }

    fn edit_character(&mut self, table: &Table, character: &Row) -> GmRequest {
        let idle = table
            .books
            .characters
            .iter()
            .find(|each| ["paused", "retired", "dead"].contains(&each.text("standing")));
        let mut edit = CharacterEdit {
            name: idle.unwrap_or(character).text("name").to_owned(),
            ..CharacterEdit::default()
        };
        match self.chance.random_range(0..8) {
            _ if idle.is_some() => edit.standing = Some(Standing::Active),
            0..2 => edit.standing = Some(self.pick(&[Standing::Paused, Standing::Dead])),
            2 => edit.player = Some(self.pick(&[Who::Ann, Who::Bob]).member()),
            3 => {
                (edit.name, edit.stats) = (
                    format!("Stranger {}", self.serial() * 1111),
                    Some(table.book.example_stats.clone()),
                )
            }
            _ => edit.stats = self.setting(table, &table.book.stat),
        }
        GmRequest::Character(edit)
    }
}
