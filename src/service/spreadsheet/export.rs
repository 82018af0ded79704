//! A campaign as the five tables.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value as Json;

use super::origin::Seal;
use crate::campaign::GmProof;
use crate::cards::{self, Outcome, View};
use crate::catalogue::{EntryKind, Id};
use crate::fields::{FieldKind, Fields, Value};
use crate::refusal::Refusal;
use crate::rules::Task;
use crate::service::Standing;
use crate::service::shared::{AsGm, Transaction};
use crate::sheets::{self, Format, Kind, Row, Schema, column};
use crate::store::{Asset, Character, Project, Stage, Topic, Visible};
use crate::world::downtime;
use crate::{name, typed};

pub struct Gathered {
    proof: GmProof,
    campaign: String,
    schema: Schema,
    tables: Vec<(Kind, Vec<Row>)>,
    /// Goods and projects that no row could bring back.
    left_out: i64,
}

pub fn gather(tx: &AsGm<'_, '_>) -> Outcome<Gathered> {
    let (schema, mut tables, mut left_out) = (super::schema(tx), Vec::new(), 0);
    let seal = Seal::of(tx)?;
    let row = |kind, id, name, values| {
        let mut row = Row { name, values, ..Row::default() };
        let export_id = seal.export_id(kind, id, &row);
        row.values.set(column::EXPORT_ID, export_id);
        row
    };
    for (kind, entries) in Kind::ALL.into_iter().filter_map(|kind| Some((kind, kind.of_entries()?)))
    {
        let entries = tx.store.catalogue(entries, Visible::ToGm)?;
        tables.push((
            kind,
            entries
                .into_iter()
                .map(|entry| row(kind, entry.id, entry.name, entry.fields))
                .collect(),
        ));
    }
    let (mut characters, mut names) = (Vec::new(), HashMap::new());
    for character in
        tx.store.characters()?.into_iter().filter(|each| each.standing != Standing::Pending)
    {
        characters.push(row(
            Kind::Character,
            character.id,
            character.name.clone(),
            holdings(tx, &character, &mut left_out)?.or(&character.stats).or(&character.notes),
        ));
        names.insert(character.id, character.name);
    }
    let mut projects = Vec::new();
    for project in tx.store.open_projects()? {
        match project_row(tx, &schema, &project)?.zip(names.get(&project.character)) {
            Some(((item, values), crafter)) => projects.push(row(
                Kind::Project,
                project.id,
                item,
                values.with(column::CHARACTER, crafter.as_str()),
            )),
            None => left_out += 1,
        }
    }
    tables.extend([(Kind::Character, characters), (Kind::Project, projects)]);
    Ok(Gathered { proof: tx.proof(), campaign: tx.campaign.name.clone(), schema, tables, left_out })
}

impl Gathered {
    pub fn view(self, format: Format) -> Result<View, Refusal> {
        let counts =
            self.tables.iter().map(|(kind, rows)| name::counted(rows.len() as i64, kind.word()));
        let files = sheets::write(&self.schema, &self.tables, format)?;
        Ok(cards::gm::export::tables(
            self.proof,
            &self.campaign,
            counts.collect(),
            self.left_out,
            files,
        ))
    }
}

/// An entry's name today, if it is still in the catalogue.
fn listed(tx: &Transaction<'_>, id: Id) -> Outcome<Option<(EntryKind, String)>> {
    let entry = if id == Id::NONE { None } else { Some(tx.store.entry(id)?) };
    Ok(entry.filter(|entry| !entry.removed).map(|entry| (entry.kind, entry.name)))
}

/// Every column of a character's row but their stats.
pub fn holdings(
    tx: &Transaction<'_>,
    character: &Character,
    left_out: &mut i64,
) -> Outcome<Fields> {
    let time = downtime::in_hand(tx, character.id)?.in_days(tx.rulebook.workday());
    let mut values = Fields::default()
        .with(column::DOWNTIME, time)
        .with(column::STANDING, character.standing.word());
    if tx.campaign.purse {
        values.set(column::COINS, tx.purse(character.id)?);
    }
    let (mut stock, mut items) = (BTreeMap::new(), BTreeMap::new());
    let mut count =
        |among: &mut BTreeMap<String, i64>, name: Option<String>, amount: i64| match name {
            Some(name) => *among.entry(name).or_default() += amount,
            None => *left_out += 1,
        };
    let name_of = |id| listed(tx, id).map(|found| found.map(|(_, name)| name));
    for (asset, amount) in tx.store.holdings(character.id)? {
        match asset {
            Asset::Material(id) => count(&mut stock, name_of(id)?, amount),
            Asset::Tally(token) if tx.rulebook.tokens.contains(&token) => {
                count(&mut stock, Some(token), amount)
            }
            _ => {}
        }
    }
    for item in tx.store.items_of(character.id)? {
        let nature = item.truth.as_ref().unwrap_or(&item.face);
        count(&mut items, name_of(nature.recipe.id)?.filter(|_| !item.ruined), 1);
    }
    for (key, amounts) in [(column::STOCK, stock), (column::ITEMS, items)] {
        values.set(key, amounts.into_iter().map(|(name, count)| (count, name)).collect::<Vec<_>>());
    }
    let mut lore = Vec::new();
    for known in tx.store.knowledge_of(Some(character.id))?.iter() {
        if known.topic == Topic::Lore && known.character.is_some() {
            lore.extend(listed(tx, known.subject)?);
        }
    }
    lore.sort();
    for (key, kind) in super::characters::LESSONS {
        values.set(
            key,
            lore.iter()
                .filter(|known| known.0 == kind)
                .map(|known| known.1.clone())
                .collect::<Vec<_>>(),
        );
    }
    Ok(values)
}

/// The item and the values of a craft project whose recipe and materials are still listed.
pub fn project_row(
    tx: &Transaction<'_>,
    schema: &Schema,
    project: &Project,
) -> Outcome<Option<(String, Fields)>> {
    let terms = &project.terms;
    let mut materials = Vec::new();
    for held in &terms.materials {
        materials.extend(listed(tx, held.id)?.map(|(_, name)| (held.quantity, name)));
    }
    let item = listed(tx, terms.subject.id)?
        .map(|(_, name)| name)
        .or(terms.is_invention().then(|| terms.subject.name.clone()));
    let fits = terms.task == Task::Craft
        && project.stage == Stage::Active
        && materials.len() == terms.materials.len()
        && terms.items.is_empty();
    let Some(item) = item.filter(|_| fits) else { return Ok(None) };

    let mut options = Vec::new();
    for field in &tx.rulebook.option {
        let Some(value) = terms
            .options
            .get(&field.key)
            .filter(|value| Some(*value) != field.default_value().as_ref())
        else {
            continue;
        };
        let model = terms.model.as_ref().filter(|_| field.kind == FieldKind::Recipe);
        let text = match model.map(|model| listed(tx, model.id)).transpose()? {
            Some(Some((_, name))) => typed::quoted(&name),
            Some(None) => return Ok(None),
            None => field.show(value),
        };
        options.push(format!("{}={text}", field.key));
    }
    let mut values = Fields::default()
        .with(column::MATERIALS, materials)
        .with(column::QUANTITY, terms.quantity)
        .with(column::OPTIONS, options.join(", "))
        .with(column::COINS_PAID, terms.coins)
        .with(column::TIME_PAID, project.paid)
        .with(column::PRIVATE, project.private)
        .with(column::ROLLED, project.rolled)
        .with(column::NOTE, terms.note.as_str());
    let mut rest = project.state.as_object().cloned().unwrap_or_default();
    for (field, key) in &schema.progress {
        let value = match rest.remove(key) {
            Some(Json::Bool(flag)) => Value::from(flag),
            Some(Json::Number(number)) => number.as_i64().unwrap_or_default().into(),
            Some(Json::String(text)) => text.into(),
            _ => continue,
        };
        values.set(&field.key, value);
    }
    if rest.iter().any(|(key, part)| schema.blank_state.get(key) != Some(part)) {
        values.set(column::SAVED_STATE, Json::Object(rest).to_string());
    }
    Ok(Some((item, values)))
}
