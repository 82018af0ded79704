//! Gathering, salvage, the shop, the stash and orders.

use forgehand::catalogue::{EntryKind, Id};
use forgehand::service::{Gathering, GmRequest, NewOrder, PlayerRequest, Request, Suggest};
use forgehand::typed::quoted;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{Chooser, player_of};
use crate::properties::books::with_id;
use crate::properties::cast::Who;
use crate::properties::setup::{SITE, STRANGE, plain_recipe};
use crate::properties::table::{Move, Table};

impl Chooser {
    pub(super) fn do_business(&mut self, table: &Table) -> Option<Move> {
        let (character, plain) = (self.character(table), &plain_recipe(table.book).name);
        let request = match self.chance.random_range(0..20) {
            0..3 => PlayerRequest::Gather(Gathering {
                site: Some(SITE.to_owned().into()),
                times: self.maybe(40, |_| 3),
                dice: None,
            }),
            3..5 => PlayerRequest::Salvage {
                item: self.offered(table, Suggest::Items, character)?.into(),
                confirmed: false,
            },
            5..7 => {
                PlayerRequest::UseStash { what: self.belonging(table, character)?, takes: false }
            }
            7..9 => PlayerRequest::UseStash {
                what: self.offered(table, Suggest::Stashed, character)?,
                takes: true,
            },
            9 => PlayerRequest::Buy {
                what: Some(format!("2 {}", quoted(self.pick(&[STRANGE[0], plain])))),
            },
            10..13 => PlayerRequest::Commission(NewOrder {
                item: plain.clone().into(),
                price: self.pick(&["7 gp", "0 gp", "9999 gp"]).to_owned(),
                crafter: self.maybe(20, |this| this.character_name(table)),
                materials: self.maybe(30, |this| this.entry_name(table, EntryKind::Material)),
            }),
            13 => self.pick(&[PlayerRequest::Offers, PlayerRequest::Stash]),
            14 => {
                let (name, table) =
                    (format!("Wyrm {}", self.serial() * 1111), format!("2 {}", STRANGE[1]));
                return Some(Move::command(
                    Who::Gm,
                    GmRequest::Harvest { name, table, characters: None },
                ));
            }
            _ => return self.attend_to_an_order(table),
        };
        self.acting(character, request)
    }

    /// It presses, since twins number their rows differently.
    fn attend_to_an_order(&mut self, table: &Table) -> Option<Move> {
        let orders =
            table.books.offers.iter().filter(|it| {
                it.text("stage") != "closed" && it.text("deal").contains("commission")
            });
        let order = orders.choose(&mut self.chance)?;
        let (offer, side) =
            (Id(order.id()), |column| with_id(&table.books.characters, order.int(column)));
        let crafter = side("receiver").unwrap_or_else(|| self.character(table));
        let (presser, wanted) = match self.chance.random_range(0..10) {
            0 => (side("sender")?, PlayerRequest::WithdrawOrder { offer }),
            1 => (crafter, PlayerRequest::WithdrawOrder { offer }),
            _ if order.text("stage") == "open" => (crafter, PlayerRequest::AcceptOrder { offer }),
            _ => (crafter, PlayerRequest::Deliver { offer, item: None }),
        };
        let mut public = table.drawn.iter().flatten().filter(|it| it.message.is_some());
        let control = public.rfind(
            |it| matches!(&it.request, Request::Player { request, .. } if *request == wanted),
        )?;
        Some(Move::Press(player_of(presser)?, control.place.clone(), None))
    }
}
