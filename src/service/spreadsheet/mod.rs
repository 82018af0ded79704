//! `/gm import` and `/gm export`. Files are read and written off the database's thread.
//!
//! A preview is the import itself, run on a scratch copy, so the two cannot disagree.

mod cautions;
mod characters;
mod entries;
mod export;
mod origin;
mod projects;

mod scores;

use std::cell::OnceCell;
use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;

use self::origin::Seal;
use super::Reply;
use crate::campaign::{CampaignId, Snowflake};
use crate::cards::gm::import::{Findings, Report};
use crate::cards::{Error, Look, Outcome, View};
use crate::catalogue::{Entry, EntryKind};
use crate::name::{self, Dialogue, Names};
use crate::refusal::Refusal;
use crate::request::{Caller, Control, GmRequest, Request};
use crate::rules::Fact;
use crate::service::shared::{AsGm, Interaction, RequestState, Transaction};
use crate::service::{Service, without_controls};
use crate::sheets::{self, Format, Kind, Row, Schema, Sheet, Table};
use crate::store::Visible;
use crate::world::listings;
use crate::{limits, refuse};

impl Service {
    /// Previews a file. `download` runs only for a GM.
    pub async fn import(
        &self,
        caller: Caller,
        file: String,
        download: impl Future<Output = Result<Vec<u8>, Refusal>>,
    ) -> Reply {
        let stored = async {
            let (campaign, sheet) = self.read_sheet(&caller, file, download).await?;
            let sheet = off_thread(move || serde_json::to_string(&sheet)).await?.map_err(fault)?;
            let (upload, now) = (caller.interaction, (self.clock)());
            let kept = self.database.write(move |host| {
                let exists = host.campaign(campaign)?.is_some();
                if exists {
                    host.store(campaign).keep_upload(upload, now, &sheet)?;
                }
                Ok(exists)
            });
            if !kept.await.map_err(Error::Fault)? {
                refuse!(
                    "The campaign was deleted while that file was being read, so nothing was imported."
                );
            }
            Ok(())
        };
        match stored.await {
            Ok(()) => {
                let request = GmRequest::Import { upload: caller.interaction, previewed: None };
                self.handle(caller, request.into()).await
            }
            Err(error) => without_controls(Err(error), &caller),
        }
    }

    /// Imports a file unasked and keeps it, errors or not, so it is only for a scratch database.
    pub async fn rehearse_import(
        &self,
        caller: Caller,
        file: String,
        bytes: Vec<u8>,
    ) -> anyhow::Result<Findings> {
        let rehearsal = async {
            let (_, sheet) = self.read_sheet(&caller, file, async { Ok(bytes) }).await?;
            let now = (self.clock)();
            let applied = self.database.write(move |host| {
                let (mut chance, mut state) = (StdRng::seed_from_u64(0), RequestState::default());
                let applied = Transaction::open(
                    Interaction { host, caller: &caller, now, chance: &mut chance },
                    &mut state,
                )
                .and_then(|mut tx| {
                    let report = apply(&mut tx, sheet)?;
                    tx.close(&mut state, View::note("", &[])).map(|_| report.findings())
                });
                Ok(applied)
            });
            applied.await.map_err(Error::Fault)?
        };
        rehearsal.await.map_err(|error| match error {
            Error::Refused(view) => anyhow::Error::msg(view.words()),
            Error::Fault(fault) => fault,
        })
    }

    pub async fn export(&self, caller: Caller, format: Format) -> Reply {
        let exported = async {
            let _turn = self.queue.turn(&caller).await.ok_or_else(busy)?;
            let gathered = self.as_gm(&caller, export::gather).await?;
            Ok(off_thread(move || gathered.view(format)).await??)
        };
        without_controls(exported.await, &caller)
    }

    /// With the campaign by whose columns it was read.
    async fn read_sheet(
        &self,
        caller: &Caller,
        file: String,
        download: impl Future<Output = Result<Vec<u8>, Refusal>>,
    ) -> Outcome<(CampaignId, Sheet)> {
        let (campaign, schema, comma_names) =
            self.as_gm(caller, |tx| Ok((tx.campaign.id, schema(tx), comma_names(tx)?))).await?;
        let bytes = download.await?;
        // One file at a time, so that a guild cannot take every core.
        let _turn = self.queue.turn(caller).await.ok_or_else(busy)?;
        Ok((
            campaign,
            off_thread(move || sheets::read(&file, &bytes, &schema, &comma_names)).await??,
        ))
    }

    /// Looks at the caller's campaign, if they are a GM of it.
    async fn as_gm<T: Send + 'static>(
        &self,
        caller: &Caller,
        look: impl FnOnce(&AsGm<'_, '_>) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let (caller, now) = (caller.clone(), (self.clock)());
        let seen = self.database.read_apart(move |host| {
            let interaction =
                Interaction { host, caller: &caller, now, chance: &mut StdRng::seed_from_u64(0) };
            Ok(Transaction::open(interaction, &mut RequestState::default())
                .and_then(|mut tx| look(&tx.as_gm()?)))
        });
        seen.await.map_err(Error::Fault)?
    }
}

/// Previews an upload or, if it would still do what was `previewed`, imports it.
pub fn import(tx: &mut AsGm<'_, '_>, upload: Snowflake, previewed: Option<u64>) -> Outcome {
    let Some(sheet) = tx.store.upload(upload)? else {
        refuse!("The bot no longer has that file. Give it to /gm import again.");
    };
    let report = apply(tx, serde_json::from_str(&sheet).map_err(fault)?)?;
    if report.can_be_imported() && previewed == Some(report.digest()) {
        tx.store.drop_upload(upload)?;
        return Ok(report.receipt(tx.proof()));
    }
    let mut view = report.preview(tx.proof(), previewed.is_some());
    if report.can_be_imported() {
        let confirm = GmRequest::Import { upload, previewed: Some(report.digest()) };
        view = view.with_button("Confirm", Look::Main, Control::once(Request::Gm(confirm)));
    }
    Err(Error::Refused(Box::new(view)))
}

fn apply(
    tx: &mut Transaction<'_>,
    Sheet { file, mut tables, errors, warnings }: Sheet,
) -> Outcome<Report> {
    let mut report = Report::new(file, errors, warnings);
    let (schema, seal) = (schema(tx), Seal::of(tx)?);
    let mut import = Import {
        schema,
        seal,
        tx,
        report: &mut report,
        holdings: 0,
        lost_kinds: Vec::new(),
        names: Default::default(),
    };
    origin::follow_renames(&mut import, &mut tables)?;
    origin::follow_spellings(&mut import, &mut tables)?;
    tables.iter_mut().try_for_each(|table| scores::settle(&mut import, table))?;
    for kind in Kind::ALL {
        let tables: Vec<_> = tables.iter().filter(|table| table.kind == kind).collect();
        match kind.of_entries() {
            _ if tables.is_empty() => {}
            Some(entries) => entries::import(&mut import, entries, &tables)?,
            None if kind == Kind::Character => characters::import(&mut import, &tables)?,
            None => projects::import(&mut import, &tables)?,
        }
    }
    cautions::raise_lost_kinds(&mut import)?;
    report.sort();
    tx.entry.gm_only = true;
    tx.set_title(format!("Import of {}", report.file));
    report.summary().into_iter().for_each(|line| tx.say(Fact::for_gm(line)));
    Ok(report)
}

struct Import<'i, 'a> {
    tx: &'i mut Transaction<'a>,
    report: &'i mut Report,
    schema: Schema,
    seal: Seal,
    holdings: usize,
    lost_kinds: Vec<cautions::LostKind>,
    /// By kind. They are first needed once the file's own entries are in.
    names: [OnceCell<Names>; EntryKind::ALL.len()],
}

/// Why a row cannot be taken, with the key of the field to blame, if one is.
struct Rejection(&'static str, Error);

type Taken<T = ()> = Result<T, Rejection>;

impl<E: Into<Error>> From<E> for Rejection {
    fn from(error: E) -> Self {
        Self("", error.into())
    }
}

fn in_column<E: Into<Error>>(key: &'static str) -> impl Fn(E) -> Rejection {
    move |error| Rejection(key, error.into())
}

impl Import<'_, '_> {
    /// Goes on past a refused row, so that every error is found in one go.
    fn each_row(
        &mut self,
        tables: &[&Table],
        mut take: impl FnMut(&mut Self, &Table, &Row) -> Taken,
    ) -> Outcome<()> {
        for (table, row) in
            tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)))
        {
            let outcome = take(self, table, row);
            self.note(table, row, outcome)?;
            sheets::require_few(&self.report.errors)?;
            if self.holdings > limits::SHEET_HOLDINGS {
                refuse!(
                    "That file hands out more than {} stocks, items, recipes and projects. Split it, and import each part.",
                    limits::SHEET_HOLDINGS
                );
            }
        }
        Ok(())
    }

    fn note(&mut self, table: &Table, row: &Row, outcome: Taken) -> Outcome<()> {
        match outcome {
            Err(Rejection(_, Error::Fault(fault))) => return Err(Error::Fault(fault)),
            // A complaint about the row as a whole would only repeat its unreadable cell.
            Err(Rejection(key, Error::Refused(view))) if !(row.faulty && key.is_empty()) => {
                self.report.errors.push(table.remark(row.number, key, &view.words()));
            }
            _ => {}
        }
        Ok(())
    }

    fn warn(&mut self, table: &Table, row: &Row, key: &str, text: &str) {
        self.report.warn(|| table.remark(row.number, key, text));
    }

    /// The entry of this whole name. Part of a name will not do, since nobody reads each row's answer.
    fn entry(&self, kind: EntryKind, typed: &str) -> Outcome<Option<Entry>> {
        let store = &self.tx.store;
        if let Some(entry) = store.entry_named(kind, typed)?.filter(|entry| !entry.removed) {
            return Ok(Some(entry));
        }
        let kept = &self.names[kind as usize];
        let names = match kept.get() {
            Some(names) => names,
            None => {
                let names = listings::names(self.tx, kind, Visible::ToGm)?;
                kept.get_or_init(|| names)
            }
        };
        if !names.has(typed) {
            return Ok(None);
        }
        let at = Dialogue::default().pick(typed, kind.word(), names, &Names::default())?;
        Ok(store.entry_named(kind, names.name(at))?)
    }
}

fn not_in_catalogue(names: &[&str], kind: EntryKind) -> Result<(), Refusal> {
    if names.is_empty() {
        return Ok(());
    }
    let names = name::some_of(names.iter().map(|name| format!("“{name}”")), "or");
    refuse!("There is no {0} {names}. Correct the spelling, or add it to the {0}s.", kind.word())
}

fn schema(tx: &Transaction<'_>) -> Schema {
    Schema::new(tx.rules, &tx.house)
}

fn comma_names(tx: &Transaction<'_>) -> Outcome<Vec<String>> {
    let mut names = HashSet::new();
    for kind in EntryKind::ALL {
        let found =
            tx.store.names(kind, Visible::ToGm, ",", limits::ENTRIES_PER_CAMPAIGN as i64)?;
        names.extend(found.into_iter().map(|(_, name)| name));
    }
    Ok(names.into_iter().collect())
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Outcome<T> {
    tokio::task::spawn_blocking(work).await.map_err(fault)
}

fn fault(cause: impl Into<anyhow::Error>) -> Error {
    Error::Fault(cause.into())
}

fn busy() -> Refusal {
    Refusal(
        "Several of your commands are still waiting. Let them finish, then try again.".to_owned(),
    )
}
