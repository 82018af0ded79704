//! A request's workplace within one campaign. Every change goes through it, into one ledger entry.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::dispatch::{Trail, Visit};
use super::view::{Outcome, View};
use super::{Caller, Line, Moment, Request, campaigns, downtime, notices};
use crate::campaign::Campaign;
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::money::Coins;
use crate::name::{Dialogue, Names};
use crate::rules::{Book, Crafter, Fact, Ruleset};
use crate::store::{
    Asset, Books, Capacity, Character, Journaled, LedgerEntry, Move, Project, Record, Visible,
};
use crate::story::Beat;
use crate::time::Minutes;
use crate::{limits, name, refuse};

const MOST_HELD: i64 = 100 * limits::COINS;

pub struct Desk<'a> {
    pub visit: Visit<'a>,
    pub books: Books<'a>,
    pub campaign: Campaign,
    pub rules: &'static dyn Ruleset,
    pub book: &'static Book,
    /// The house rules in force, defaults included.
    pub house: Fields,
    /// Whether what is shown may hold a GM's knowledge.
    pub gm_view: bool,
    pub own_card: bool,
    pub answers: Option<Vec<String>>,
    pub dialogue: Arc<Dialogue>,
    pub entry: LedgerEntry,
    pub queued_notice: bool,
    pub called_gms: bool,
    /// The last one loaded, until a change may have made it stale. One step asks for it many times.
    pub crafter: RefCell<Option<Crafter>>,
    pub(super) known_names: RefCell<Option<(Visible, Rc<Names>)>>,
    mentions: BTreeSet<Id>,
    /// The characters whose history this entry is part of.
    involved: BTreeSet<Id>,
    moves: Vec<Move>,
    ids: i64,
}

impl<'a> Desk<'a> {
    pub fn open(visit: Visit<'a>, trail: &mut Trail) -> Outcome<Self> {
        let campaign = visit.campaign(trail.campaign)?;
        trail.campaign = Some(campaign.id);
        Ok(Self {
            own_card: trail.own_card,
            answers: trail.answers.clone(),
            dialogue: trail.dialogue.clone(),
            ..Self::for_campaign(visit, campaign)?
        })
    }

    pub fn for_campaign(visit: Visit<'a>, campaign: Campaign) -> Outcome<Self> {
        let books = visit.host.books(campaign.id);
        let rules = crate::rules::named(&campaign.ruleset)?;
        let entry = LedgerEntry {
            id: Id(books.last_entry()? + 1),
            at: visit.now,
            member: Some(visit.caller.member),
            reversible: true,
            ..LedgerEntry::default()
        };
        Ok(Self {
            house: campaign.house.clone().or_defaults(&rules.book().house),
            book: rules.book(),
            visit,
            books,
            campaign,
            rules,
            entry,
            gm_view: false,
            own_card: false,
            answers: None,
            dialogue: Arc::default(),
            known_names: RefCell::default(),
            queued_notice: false,
            called_gms: false,
            crafter: RefCell::default(),
            mentions: BTreeSet::new(),
            involved: BTreeSet::new(),
            moves: Vec::new(),
            ids: 0,
        })
    }

    pub fn caller(&self) -> &'a Caller {
        self.visit.caller
    }

    pub fn now(&self) -> Moment {
        self.visit.now
    }

    pub fn is_gm(&self) -> bool {
        self.visit.is_gm_of(&self.campaign)
    }

    pub fn require_gm(&self) -> Outcome<()> {
        if self.is_gm() {
            return Ok(());
        }
        let needs = campaigns::gms(&self.campaign);
        Err(View::new("GMs only")
            .with(Line::from("This needs ").then(needs).text(", which you do not have. Ask a GM."))
            .refused())
    }

    /// For a control that looks further, with the same knowledge as this card.
    pub fn in_this_view(&self, request: Request) -> Request {
        if self.gm_view { Request::GmView(Box::new(request)) } else { request }
    }

    /// The newest ledger entry that a card drawn now takes into account.
    pub fn last_entry_seen(&self) -> i64 {
        self.entry.id.0 - i64::from(!self.has_changes())
    }

    pub fn new_id(&mut self) -> Id {
        self.ids += 1;
        Id(self.entry.id.0 * Id::PER_ENTRY + self.ids)
    }

    /// Names the ledger entry, which is written only if it has a name.
    pub fn tell(&mut self, title: impl Into<String>) {
        self.entry.story.title = title.into();
    }

    /// For an entry that can never be undone, and should not head every row's history.
    pub fn forget_changes(&mut self) {
        self.entry.changes.clear();
        self.mentions.clear();
    }

    pub fn has_changes(&self) -> bool {
        !self.entry.story.title.is_empty()
            || !self.moves.is_empty()
            || !self.entry.changes.is_empty()
    }

    pub fn say(&mut self, fact: Fact) {
        self.entry.story.beats.push(Beat::Fact(fact));
    }

    /// Tells one of several characters their own part.
    pub fn say_to(&mut self, character: Id, text: String) {
        self.involve(character);
        self.entry.story.beats.push(Beat::Aside(character, text));
    }

    pub fn because(&mut self, reason: Option<String>) -> Outcome<&mut Self> {
        self.entry.story.note = name::checked_text(&reason.unwrap_or_default())?;
        Ok(self)
    }

    pub fn acted_by(&mut self, character: Id) {
        self.entry.character = Some(character);
        self.involve(character);
    }

    /// Puts the entry in a character's history.
    pub fn involve(&mut self, character: Id) {
        self.involved.insert(character);
        self.mention(character);
    }

    /// Notes that the entry depends on a row, which undo then respects.
    pub fn mention(&mut self, row: Id) {
        self.mentions.insert(row);
    }

    pub fn save<R: Journaled>(&mut self, row: &R) -> Outcome<()> {
        if let Some(change) = self.books.save(row)? {
            if R::TABLE != Project::TABLE {
                self.crafter.take();
                self.known_names.take();
            }
            self.mention(row.id());
            self.entry.changes.push(change);
        }
        Ok(())
    }

    /// Edits the stored row, so that a stale copy can never bring spent downtime back.
    pub fn edit_character(
        &mut self,
        id: Id,
        edit: impl FnOnce(&mut Character),
    ) -> Outcome<Character> {
        downtime::catch_up(self, id)?;
        let mut character = self.books.get(id)?;
        edit(&mut character);
        self.involve(id);
        self.save(&character)?;
        Ok(character)
    }

    pub fn save_campaign(&self) -> Outcome<()> {
        self.crafter.take();
        Ok(self.visit.host.save_campaign(&self.campaign)?)
    }

    /// Where gold is kept elsewhere, every purse is taken to be deep enough.
    pub fn purse(&self, character: Id) -> Outcome<Coins> {
        Ok(Coins(if self.campaign.purse {
            self.books.holding(character, &Asset::Coins)?
        } else {
            i64::MAX
        }))
    }

    /// Adds to a holding, or takes from it. It refuses to go below nothing.
    pub fn shift(&mut self, character: Id, asset: Asset, amount: i64) -> Outcome<()> {
        match asset {
            Asset::Coins if amount.abs() > MOST_HELD => refuse!(
                "That comes to more than {}, which is the most that a purse holds. Move less at a time.",
                Coins(MOST_HELD)
            ),
            Asset::Coins if !self.campaign.purse => return Ok(()),
            Asset::Downtime => downtime::catch_up(self, character)?,
            _ => {}
        }
        self.involve(character);
        self.record_move(character, asset, amount, false)
    }

    pub(super) fn record_move(
        &mut self,
        character: Id,
        asset: Asset,
        amount: i64,
        earned: bool,
    ) -> Outcome<()> {
        if amount == 0 {
            return Ok(());
        }
        let held = self.books.holding(character, &asset)?;
        let after = held.saturating_add(amount);
        if !(0..=MOST_HELD).contains(&after) {
            let name = self.books.get::<Character>(character)?.name;
            let held = self.amount_of(&asset, held)?;
            match after < 0 {
                true => refuse!(
                    "{name} has {held}, and this takes {}.",
                    self.amount_of(&asset, -amount)?
                ),
                false => refuse!("{name} has {held}, and cannot hold that much more."),
            }
        }
        if let Asset::Material(id) | Asset::Kit(id) = asset {
            self.mention(id);
        }
        if asset != Asset::Downtime {
            self.crafter.take();
        }
        let position = self.moves.len() as i64 + 1;
        let moved =
            Move { entry: self.entry.id, position, character, asset, amount, after, earned };
        self.books.apply(&moved)?;
        self.moves.push(moved);
        Ok(())
    }

    /// What this entry has taken of a character's downtime, if any.
    pub fn downtime_spent(&self, character: Id) -> Option<Minutes> {
        let own = self.moves.iter().filter(|it| it.character == character && !it.earned);
        let gained: i64 = own.filter(|it| it.asset == Asset::Downtime).map(|it| it.amount).sum();
        (gained < 0).then_some(Minutes(-gained))
    }

    /// A counter that the rules keep for themselves, as opposed to a token.
    pub fn is_hidden_tally(&self, asset: &Asset) -> bool {
        matches!(asset, Asset::Tally(key) if !self.book.tokens.contains(key))
    }

    pub fn amount_of(&self, asset: &Asset, amount: i64) -> Outcome<String> {
        Ok(match asset {
            Asset::Coins => Coins(amount).to_string(),
            Asset::Downtime => {
                format!("{} of downtime", Minutes(amount).in_days(self.book.workday()))
            }
            Asset::Material(id) | Asset::Kit(id) => {
                format!("{amount} {}", self.books.entry(*id)?.name)
            }
            Asset::Tally(key) if self.book.tokens.contains(key) => name::counted(amount, key),
            Asset::Tally(key) => format!("{amount} ({key})"),
        })
    }

    /// Writes the ledger entry, if anything happened.
    pub fn close(mut self, trail: &mut Trail, mut view: View) -> Outcome {
        if !self.has_changes() {
            return Ok(view);
        }
        let passes_time = self.entry.changes.iter().any(|change| change.row().is_none());
        for id in self.involved.clone() {
            let character: Character = self.books.get(id)?;
            if self.entry.capacity == Capacity::Gm
                && character.member == self.entry.member
                && !passes_time
            {
                self.entry.capacity = Capacity::GmOnOwn;
                view.line(format!(
                    "{} is your own character, and the record says so.",
                    character.name
                ));
            }
            notices::plan_reminders(&mut self, &character)?;
        }
        notices::note_channel(&self, &view)?;
        self.books.record(&self.entry, &self.mentions)?;
        if self.entry.capacity != Capacity::Player && self.gm_view && self.entry.reversible {
            view.card.footer =
                format!("Entry {0}. /gm undo entry:{0} takes it back.", self.entry.id.0);
        }
        trail.changed = true;
        trail.queued_notice |= self.queued_notice;
        Ok(view)
    }
}
