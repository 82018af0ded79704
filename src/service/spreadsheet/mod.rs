//! `/gm import` and `/gm export`. Files are read and written off the database's thread.
//!
//! A preview is the import itself, run on a scratch copy, so the two cannot disagree.

mod cautions;
mod characters;
mod entries;
mod export;
mod holdings;
mod origin;
mod projects;
mod scores;
mod shop;
mod sites;
mod things;
mod uploads;

use std::cell::OnceCell;

use rand::SeedableRng;
use rand::rngs::StdRng;

use self::origin::Seal;
use self::uploads::Upload;
use super::Reply;
use crate::campaign::{CampaignId, Snowflake};
use crate::cards::gm::import::{self as import_cards, Draft, Findings, Report};
use crate::cards::{Error, Outcome, View};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::name::{self, Dialogue, Names};
use crate::refusal::Refusal;
use crate::request::{Caller, GmRequest, ImportChoices, ImportPart};
use crate::rules::Fact;
use crate::service::shared::{AsGm, Interaction, RequestState, Transaction};
use crate::service::{Service, without_controls};
use crate::sheets::{self, Cells, Format, Kind, Row, Schema, Sheet, Table};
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
            let (campaign, cells, _) = self.read_sheet(&caller, file, download).await?;
            let sheet = off_thread(move || serde_json::to_string(&cells)).await?.map_err(fault)?;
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
                let request = GmRequest::Import {
                    upload: caller.interaction,
                    previewed: None,
                    choices: ImportChoices::default(),
                };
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
            let (.., sheet) = self.read_sheet(&caller, file, async { Ok(bytes) }).await?;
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

    /// With the campaign by whose columns it was read. Reading it at once refuses a file that is past
    /// the limits before it is stored.
    async fn read_sheet(
        &self,
        caller: &Caller,
        file: String,
        download: impl Future<Output = Result<Vec<u8>, Refusal>>,
    ) -> Outcome<(CampaignId, Cells, Sheet)> {
        let (campaign, schema, whole_names) = self
            .as_gm(caller, |tx| Ok((tx.campaign.id, schema(tx), uploads::whole_names(tx)?)))
            .await?;
        let bytes = download.await?;
        // One file at a time, so that a guild cannot take every core.
        let _turn = self.queue.turn(caller).await.ok_or_else(busy)?;
        let read = off_thread(move || {
            let cells = Cells::of(&file, &bytes, &schema)?;
            let sheet = cells.read(&schema, &whole_names, |_, _| Default::default())?;
            Ok::<_, Refusal>((campaign, cells, sheet))
        });
        Ok(read.await??)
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
pub fn import(
    tx: &mut AsGm<'_, '_>,
    upload: Snowflake,
    choices: &ImportChoices,
    previewed: Option<u64>,
) -> Outcome {
    let mut draft = Draft { upload, choices: choices.clone() };
    if upload == Draft::PASTED && choices.pasted.is_empty() {
        draft.choices.pasted = tx.answers.iter().flatten().cloned().collect();
    }
    let Upload { cells, sheet } = Upload::read(tx, &draft)?;
    let report = apply(tx, sheet)?;
    if report.can_be_imported() && previewed == Some(report.digest()) {
        uploads::finish(tx, &draft, &report.readings)?;
        let rejects = cells.map(|cells| cells.rejects(&report.readings, &report.errors));
        return Ok(report.receipt(tx.proof(), rejects.transpose()?.unwrap_or_default()));
    }
    let view = report.preview(tx.proof(), &draft, &schema(tx), previewed.is_some());
    Err(Error::Refused(Box::new(view)))
}

/// The menus that correct how a tab is read.
pub fn change(
    tx: &mut AsGm<'_, '_>,
    upload: Snowflake,
    choices: &ImportChoices,
    tab: usize,
    part: ImportPart,
) -> Outcome {
    let draft = Draft { upload, choices: choices.clone() };
    let sheet = Upload::read(tx, &draft)?.sheet;
    import_cards::change(tx.proof(), &draft, &schema(tx), &sheet, tab, part)
}

/// Sets the required fields that a tab lacks, from a form.
pub fn fill(
    tx: &mut AsGm<'_, '_>,
    upload: Snowflake,
    choices: &ImportChoices,
    tab: usize,
    keys: &[String],
) -> Outcome {
    let (schema, mut choices) = (schema(tx), choices.clone());
    let correction = choices.corrections.entry(tab).or_default();
    for (key, typed) in keys.iter().zip(tx.answers.iter().flatten()) {
        if let Some(field) = correction.kind.and_then(|kind| schema.field(kind, key)) {
            field.read(typed)?;
            correction.values.insert(key.clone(), typed.clone());
        }
    }
    import(tx, upload, &choices, None)
}

fn apply(
    tx: &mut Transaction<'_>,
    Sheet { file, mut tables, errors, warnings, readings }: Sheet,
) -> Outcome<Report> {
    let mut report = Report::new(file, errors, warnings, readings);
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
    tables.iter().for_each(|table| import.report.sample(table, import.schema.columns(table.kind)));
    for kind in Kind::ALL {
        let tables: Vec<_> = tables.iter().filter(|table| table.kind == kind).collect();
        match (kind, kind.of_entries()) {
            _ if tables.is_empty() => {}
            (_, Some(entries)) => entries::import(&mut import, entries, &tables)?,
            (Kind::Character, _) => characters::import(&mut import, &tables)?,
            (Kind::Holding, _) => holdings::import(&mut import, &tables)?,
            (Kind::Stock, _) => shop::import(&mut import, &tables)?,
            (Kind::Site, _) => sites::import(&mut import, &tables)?,
            _ => projects::import(&mut import, &tables)?,
        }
    }
    listings::require_room(import.tx, 0)?;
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
    /// By kind, from when they are first needed.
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
    /// Goes on past a refused row, so that every error is found in one go. `take` changes nothing for
    /// a row that is faulty or that it refuses, and so the others can be imported without it.
    fn each_row<'t>(
        &mut self,
        tables: &[&'t Table],
        mut take: impl FnMut(&mut Self, &'t Table, &'t Row) -> Taken,
    ) -> Outcome<()> {
        for (table, row) in
            tables.iter().flat_map(|table| table.rows.iter().map(move |row| (*table, row)))
        {
            let outcome = take(self, table, row);
            self.note(table, row, outcome)?;
            sheets::require_few(&self.report.errors)?;
            if self.report.unknown_names() > limits::ENTRIES_PER_CAMPAIGN {
                listings::require_room(self.tx, 0)?;
            }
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

    /// A new row's values, with the GM's own for the required fields that it lacks.
    fn completed(&self, table: &Table, row: &Row) -> Taken<Fields> {
        let values = table.laid_over(row, Fields::default())?.or(&table.fixed);
        let required = self.schema.columns(table.kind).iter().filter(|field| field.required);
        let missing: Vec<_> =
            required.filter(|it| values.get(&it.key).is_none()).map(sheets::called).collect();
        if !missing.is_empty() {
            let (kind, missing) = (table.kind.word(), name::some_of(missing, "and"));
            refuse!("A new {kind} needs a value for {missing}. Add a column, or press Set values.");
        }
        Ok(values)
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
