//! Players' commands.

use forgehand::catalogue::EntryKind;
use forgehand::rules::Task;
use forgehand::service::{HistoryFilter, Order, PlayerRequest, Ref, Request, Suggest, Work};
use forgehand::typed::quoted;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Chooser;
use crate::properties::books::{Row, with_id};
use crate::properties::cast::Who;
use crate::properties::setup::{STRANGE, own, starters};
use crate::properties::table::{Move, Table};

impl Chooser {
    pub(super) fn plan(&mut self, table: &Table) -> Option<Move> {
        use Task::{Craft, Enchant, Identify, Learn, Repair};
        let character = self.character(table);
        let task = self
            .pick(&[Craft, Craft, Craft, Craft, Craft, Enchant, Enchant, Repair, Learn, Identify]);
        let subject = match task {
            Craft if self.percent(10) => Some(format!("Gadget {}", self.serial())),
            Craft => Some(self.entry_name(table, EntryKind::Recipe)),
            Enchant => Some(self.entry_name(table, EntryKind::Enchantment)),
            Learn => Some(self.pick(&["exotic weapon", "magical armor", "old ways"]).to_owned()),
            _ => None,
        };
        let item = match task {
            Craft | Learn => None,
            _ => Some(self.offered(table, Suggest::Items, character)?),
        };
        let materials = match task {
            Craft => self.materials_for(table, subject.as_deref()?),
            _ => self.maybe(15, |this| this.entry_name(table, EntryKind::Material)),
        };
        let order = Order {
            task,
            subject: subject.map(Ref::Typed),
            item: item.map(Ref::Typed),
            materials,
            quantity: self.maybe(8, |this| this.pick(&[0, 2, 2, 4])),
            options: self.maybe(35, |this| this.setting(table, &table.book.option)).flatten(),
            note: self.maybe(20, |_| "By lamplight".to_owned()),
            private: self.maybe(35, |this| this.percent(40)),
            dice: self.maybe(5, Self::dice),
            ..Order::default()
        };
        self.acting(character, PlayerRequest::Plan(order))
    }

    /// Fills the recipe's slots, often with something strange.
    fn materials_for(&mut self, table: &Table, recipe: &str) -> Option<String> {
        let recipe = starters(table.book, EntryKind::Recipe).find(|entry| entry.name == recipe);
        let mut pieces = Vec::new();
        for (count, slot) in recipe.iter().flat_map(|recipe| recipe.fields.amounts("materials")) {
            let mut common = starters(table.book, EntryKind::Material);
            let fitting =
                common.find(|entry| entry.name == *slot || entry.fields.text("kind") == slot);
            let name = match fitting {
                _ if slot == "metal" && self.percent(40) => STRANGE[0].to_owned(),
                Some(entry) if self.percent(90) => entry.name.clone(),
                _ => self.entry_name(table, EntryKind::Material),
            };
            pieces.push(format!("{count} {}", quoted(&name)));
        }
        if self.percent(if pieces.is_empty() { 50 } else { 15 }) {
            pieces.push(self.pick(&STRANGE).to_owned());
        }
        Some(pieces.join(", ")).filter(|list| !list.is_empty() && self.percent(90))
    }

    pub(super) fn work(&mut self, table: &Table) -> Option<Move> {
        let Some(project) = table.books.open_projects().choose(&mut self.chance) else {
            return self.plan(table);
        };
        self.work_on(table, project)
    }

    pub(super) fn work_on(&mut self, table: &Table, project: &Row) -> Option<Move> {
        let character = with_id(&table.books.characters, project.int("character"))?;
        let mut labels = table.suggest(
            Who::Gm,
            Suggest::GmProjects,
            Some(character.text("name").to_owned()),
            project.text("name"),
        );
        let label = labels.drain(..).choose(&mut self.chance)?.value;
        let action = match self.chance.random_range(0..100) {
            0..3 => Some("abandon".to_owned()),
            3..5 => Some(self.pick(&["allow", "decline", "finish", "dismiss"]).to_owned()),
            5..25 => {
                self.offered(table, Suggest::Actions { project: Some(label.clone()) }, character)
            }
            _ => None,
        };
        let work = Work {
            project: Some(Ref::Typed(label)).filter(|_| self.percent(92)),
            action,
            times: self
                .maybe(75, |this| this.pick(&[0, 2, 3, 5, 5, 10, 10, 10, 10, 10, 10, 10, 10, 10])),
            dice: self.maybe(12, Self::dice),
            note: self.maybe(8, |_| "Sparks fly".to_owned()),
            ..Work::default()
        };
        self.acting(character, PlayerRequest::Work(work))
    }

    pub(super) fn look(&mut self, table: &Table) -> Option<Move> {
        let character = self.character(table);
        let kind = self.pick(&EntryKind::ALL);
        let request = match self.chance.random_range(0..20) {
            0..3 => PlayerRequest::Inventory,
            3..7 => PlayerRequest::Projects,
            7..10 => PlayerRequest::History(HistoryFilter {
                material: self.maybe(25, |this| this.entry_name(table, EntryKind::Material)),
                secret_rolls: self.percent(20),
                ..HistoryFilter::default()
            }),
            10..13 => PlayerRequest::Inspect { name: self.entry_name(table, kind).into() },
            13..16 => PlayerRequest::Inspect {
                name: self.offered(table, Suggest::Items, character)?.into(),
            },
            16 => PlayerRequest::Recipes {
                search: self.maybe(85, |this| this.entry_name(table, kind)),
            },
            17 => self.pick(&[PlayerRequest::Sheet, PlayerRequest::Buy { what: None }]),
            _ => PlayerRequest::Odds {
                project: self.offered(table, Suggest::Projects, character).map(Ref::Typed),
                item: self
                    .maybe(30, |this| this.offered(table, Suggest::Items, character))
                    .flatten(),
                enchantment: self.maybe(25, |this| this.entry_name(table, EntryKind::Enchantment)),
            },
        };
        self.acting(character, request)
    }

    pub(super) fn handle_goods(&mut self, table: &Table) -> Option<Move> {
        let (character, other) = (self.character(table), self.character(table));
        let (what, other_name) = (self.belonging(table, character)?, other.text("name").to_owned());
        let request = match self.chance.random_range(0..12) {
            0..3 => PlayerRequest::Give { to: other_name, what },
            3 => PlayerRequest::Give { to: other_name, what: format!("{what}, {what}") },
            4..8 => PlayerRequest::Trade {
                with: other_name,
                give: Some(what),
                get: self.belonging(table, other),
            },
            8 => PlayerRequest::Drop { what },
            9 | 10 => PlayerRequest::Sell { what },
            _ => PlayerRequest::Buy {
                what: Some(format!("2 {}", quoted(&self.entry_name(table, EntryKind::Material)))),
            },
        };
        self.acting(character, request)
    }

    pub(super) fn manage_character(&mut self, table: &Table) -> Option<Move> {
        let (character, who) = (self.character(table), self.pick(&[Who::Ann, Who::Bob]));
        let request = match self.chance.random_range(0..12) {
            0..2 => {
                let stats = self.maybe(70, |_| table.book.example_stats.clone());
                PlayerRequest::CreateCharacter { name: format!("Hero {}", self.serial()), stats }
            }
            2..5 => PlayerRequest::EditCharacter {
                name: None,
                stats: self.setting(table, &table.book.stat),
            },
            5..8 => PlayerRequest::Reminders { on: self.percent(85) },
            8 => PlayerRequest::Switch,
            9 => PlayerRequest::Retire { confirmed: self.percent(50) },
            10 => {
                return Some(Move::command(
                    who,
                    own(PlayerRequest::Claim { name: self.character_name(table) }),
                ));
            }
            _ => return Some(Move::command(who, Request::Erase { confirmed: self.percent(30) })),
        };
        self.acting(character, request)
    }
}
