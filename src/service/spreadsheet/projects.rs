//! Importing half-finished craft projects. Their materials and coins are already in them, so
//! nothing leaves the crafter's stock.

use std::collections::{HashMap, HashSet, hash_map};

use serde_json::{Map, Value as Json};

use super::{Import, Rejection, Taken, characters, export, in_column, not_in_catalogue};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::fields::{FieldKind, Fields, Value, read_edits};
use crate::money::Coins;
use crate::name::{self, Closeness, Names};
use crate::refusal::Refusal;
use crate::rules::{AnyProcedure, Crafter, Extras, Role, StoredState, Task, Terms};
use crate::sheets::{Kind, Row, Table, column, notes};
use crate::store::{Business, Character, Project, Stage};
use crate::world;
use crate::world::ingredients::Others;
use crate::world::scene::{self, Running};
use crate::{limits, refuse};

/// A character, with those of their craft projects that no row has yet matched.
struct Crafts {
    unmatched: Vec<Project>,
    open: usize,
    crafter: Crafter,
}

pub fn import(import: &mut Import<'_, '_>, tables: &[&Table]) -> Outcome<()> {
    let characters = import.tx.store.characters()?;
    let names: Names = characters.iter().map(|each| &each.name).collect();
    let mut seen: HashMap<Id, Crafts> = HashMap::new();
    let rows = tables.iter().flat_map(|table| &table.rows);
    let exported: HashSet<_> =
        rows.filter_map(|row| import.seal.origin(Kind::Project, row)).collect();
    // A second copy of an exported row asks for a second project.
    let mut unmet = exported.clone();
    import.each_row(tables, |import, table, row| {
        if row.faulty {
            return Ok(());
        }
        let row = &Row { values: import.completed(table, row)?, ..row.clone() };
        let named = row.values.text(column::CHARACTER);
        let character = match names.whole(named) {
            Some((Closeness::Exact | Closeness::ButForAccents, places)) if places.len() == 1 => Some(&characters[places[0]]),
            _ => None,
        };
        if let Some(id) = import.seal.origin(Kind::Project, row).filter(|id| unmet.remove(id)) {
            let is_new = |character: &Character| character.id.0 / Id::PER_ENTRY == import.tx.entry.id.0;
            match import.tx.store.find::<Project>(id)? {
                Some(project) => return keep(import, table, row, &project),
                // Undoing it gave its materials back, unless its crafter was undone with it.
                None if !character.is_some_and(is_new) => {
                    let text = format!("{named}'s {} was undone, so this row is not used. To add it anyway, clear its export id.", row.name);
                    import.report.keep(Kind::Project);
                    import.warn(table, row, "", &text);
                    return Ok(());
                }
                None => {}
            }
        }
        let unknown = || Refusal(format!("There is no character “{named}”. Correct the spelling, or add them to the characters."));
        let character = character.ok_or_else(unknown).map_err(in_column(column::CHARACTER))?;
        let crafts = match seen.entry(character.id) {
            hash_map::Entry::Occupied(crafts) => crafts.into_mut(),
            hash_map::Entry::Vacant(place) => place.insert(Crafts::of(import, character, &exported)?),
        };
        let recipe = import.entry(EntryKind::Recipe, &row.name)?;
        let is_same = |Project { terms, .. }: &Project| name::same(&terms.subject.name, &row.name) || recipe.as_ref().is_some_and(|recipe| recipe.id == terms.subject.id);
        match crafts.unmatched.iter().position(is_same) {
            Some(at) => keep(import, table, row, &crafts.unmatched.remove(at)),
            None => add(import, table, row, crafts, recipe),
        }
    })
}

fn keep(import: &mut Import<'_, '_>, table: &Table, row: &Row, project: &Project) -> Taken {
    import.report.keep(Kind::Project);
    let (_, now) = export::project_row(import.tx, &import.schema, project)?.unwrap_or_default();
    let differs = row.values.iter().any(|(key, value)| {
        key != column::CHARACTER && !notes::KEYS.contains(&key) && now.get(key) != Some(value)
    });
    let named = row.values.text(column::CHARACTER);
    let whose = format!("{named}'s {}", row.name);
    let crafter = import.tx.store.get::<Character>(project.character)?.name;
    if project.stage == Stage::Ended {
        import.warn(
            table,
            row,
            "",
            &format!("{whose} has ended, so this row is not used. For another, use /craft."),
        );
    } else if !name::same(named, &crafter) {
        import.warn(
            table,
            row,
            "",
            &format!("{whose} is now {crafter}'s, so this row is not used."),
        );
    } else if differs {
        import.warn(
            table,
            row,
            "",
            &format!("{whose} is under way, so this row is not used. /gm project corrects it."),
        );
    }
    Ok(())
}

impl Crafts {
    /// Ended projects count too, or an old copy of a file would make their items a second time.
    /// Those that are `exported` have rows of their own.
    fn of(import: &Import<'_, '_>, character: &Character, exported: &HashSet<Id>) -> Outcome<Self> {
        let mut unmatched = import.tx.store.projects_of(character.id)?;
        let open = unmatched.iter().filter(|project| project.stage != Stage::Ended).count();
        unmatched
            .retain(|project| project.terms.task == Task::Craft && !exported.contains(&project.id));
        unmatched.sort_by_key(|project| project.stage == Stage::Ended);
        Ok(Self { unmatched, open, crafter: scene::crafter(import.tx, character.id)? })
    }
}

fn add(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    crafts: &mut Crafts,
    recipe: Option<Entry>,
) -> Taken {
    if crafts.open >= limits::PROJECTS_PER_CHARACTER {
        refuse!(
            "{} can have {} projects under way. Delete this row.",
            crafts.crafter.name,
            limits::PROJECTS_PER_CHARACTER
        );
    }
    let procedure = scene::procedure(import.tx, Task::Craft)?;
    let mut terms = terms(import, row, procedure, recipe)?;
    if terms.is_invention() {
        import.warn(
            table,
            row,
            column::ITEM,
            &format!("“{}” is no recipe, so it is taken as an invention.", row.name),
        );
    }
    terms.materials = materials(import, table, row, procedure, &terms)?;
    let mut scene = scene::set(import.tx, crafts.crafter.clone(), terms, None)?;
    let plan = procedure.plan(&scene).or_else(|why| {
        if row.values.text(column::SAVED_STATE).is_empty() {
            return Err(why);
        }
        // A saved state has its choices in it, and they may no longer be open to a new project.
        let mut plain = scene.clone();
        plain.terms.options = Fields::default().or_defaults(&import.tx.rulebook.option);
        procedure.plan(&plain).or(Err(why))
    })?;
    if scene.terms.quantity > plan.batch {
        let why = Refusal(format!("Only {} of this can be made at a time. Lower it.", plan.batch));
        return Err(Rejection(column::QUANTITY, why.into()));
    }
    scene.terms.coins = row.values.maybe_number(column::COINS_PAID).map_or(plan.coins, Coins);
    let Some(state) = state(import, table, row, procedure, &plan.state)? else { return Ok(()) };
    let actions = procedure.actions(&scene, &state)?;
    if actions.iter().all(|action| action.role == Role::Intervention) {
        refuse!(
            "With this progress, the project has nothing left to do. Lower it, or list the item among the character's items."
        );
    }
    let flag = |key, otherwise| row.values.get(key).map_or(otherwise, |_| row.values.flag(key));
    let notes = characters::notes_with(import, Some(crafts.crafter.id), row)?;
    let tx = &mut *import.tx;
    let project = Project {
        id: tx.new_id(),
        character: crafts.crafter.id,
        name: scene.terms.subject.name.clone(),
        private: plan.secret || flag(column::PRIVATE, tx.rulebook.private_projects),
        rolled: flag(column::ROLLED, state != plan.state),
        paid: row.values.minutes(column::TIME_PAID),
        terms: scene::stored_terms(tx, scene.terms),
        state,
        step: tx.entry.id.0,
        touched: tx.now,
        ..Project::default()
    };
    tx.involve(project.character);
    tx.save(&project)?;
    if actions.iter().any(|action| matches!(action.role, Role::Ruling(_))) {
        for question in Running::truly(tx, &project)?.questions() {
            world::inbox::raise(
                tx,
                project.character,
                Some(&project),
                Business::Ruling(question.to_owned()),
            )?;
        }
    }
    (crafts.open, import.holdings) = (crafts.open + 1, import.holdings + 1);
    import.report.add(
        Kind::Project,
        &project.name,
        import.schema.columns(Kind::Project),
        &row.values,
    );
    characters::keep_notes(import, project.character, notes)
}

fn terms(
    import: &Import<'_, '_>,
    row: &Row,
    procedure: &dyn AnyProcedure,
    recipe: Option<Entry>,
) -> Taken<Terms> {
    let (book, house) = (import.tx.rulebook, import.tx.house.clone());
    let edits = read_edits(&book.option, row.values.text(column::OPTIONS))
        .map_err(in_column(column::OPTIONS))?;
    let options = edits.applied_to(Fields::default()).or_defaults(&book.option);
    let mut model = None;
    for field in book
        .option
        .iter()
        .filter(|field| field.kind == FieldKind::Recipe && options.get(&field.key).is_some())
    {
        let name = options.text(&field.key);
        model = import.entry(EntryKind::Recipe, name)?;
        not_in_catalogue(model.is_none().then_some(name).as_slice(), EntryKind::Recipe)
            .map_err(in_column(column::OPTIONS))?;
    }
    if recipe.is_none() && !procedure.invents(&options, None) {
        not_in_catalogue(&[&row.name], EntryKind::Recipe).map_err(in_column(column::ITEM))?;
    }
    let mut subject = recipe.unwrap_or_else(|| {
        Entry::new(EntryKind::Recipe, &row.name, Fields::default().or_defaults(&book.recipe))
    });
    let (quantity, note) =
        (row.values.number(column::QUANTITY).max(1), row.values.text(column::NOTE).to_owned());
    let is_item = |slot: &str| {
        let store = &import.tx.store;
        Ok(store.entry_named(EntryKind::Material, slot)?.is_none()
            && store.entry_named(EntryKind::Recipe, slot)?.is_some())
    };
    let others = Others::take_from(&mut subject, is_item)?;
    Ok(Terms {
        subject,
        has_other_ingredients: !others.is_empty(),
        recipe_coins: others.coins.times(quantity),
        quantity,
        options,
        model,
        note,
        house,
        ..Terms::default()
    })
}

/// The row's materials as the GM gives them, or else those that the recipe names.
fn materials(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    procedure: &dyn AnyProcedure,
    terms: &Terms,
) -> Taken<Vec<Ingredient>> {
    let (needs, given) = (procedure.needs(terms), row.values.amounts(column::MATERIALS));
    let (mut materials, mut unknown) = (Vec::<Ingredient>::new(), Vec::new());
    for (count, name) in if given.is_empty() { &needs.slots } else { given } {
        match import.entry(EntryKind::Material, name)? {
            Some(entry) => match materials.iter_mut().find(|held| held.id == entry.id) {
                Some(held) => held.quantity += count,
                None => materials.push(entry.times(*count)),
            },
            None => unknown.push(name.as_str()),
        }
    }
    if given.is_empty() && !unknown.is_empty() {
        let why = format!(
            "{} takes a choice of {}. Name what is in it, in a materials column.",
            row.name,
            name::some_of(unknown, "and")
        );
        return Err(Rejection(column::MATERIALS, Refusal(why).into()));
    }
    not_in_catalogue(&unknown, EntryKind::Material).map_err(in_column(column::MATERIALS))?;
    let in_slot = |slot: &str| {
        materials.iter().filter(|held| held.fits(slot)).map(|held| held.quantity).sum::<i64>()
    };
    let short: Vec<_> = needs
        .slots
        .iter()
        .filter(|(count, slot)| in_slot(slot) < *count)
        .map(|(count, slot)| format!("{count} {slot}"))
        .collect();
    for held in &mut materials {
        held.substitute = needs.extras == Extras::Substituted
            && !short.is_empty()
            && !needs.slots.iter().any(|(_, slot)| held.fits(slot));
    }
    if !short.is_empty() && !materials.iter().any(|held| held.substitute) {
        let text = format!(
            "The recipe takes {}, which these fall short of. They are taken as they are.",
            name::some_of(short, "and")
        );
        import.warn(table, row, column::MATERIALS, &text);
    }
    materials.iter().for_each(|held| import.tx.mention(held.id));
    Ok(materials)
}

/// The plan's state, then whatever was saved, then each column of progress. With `None`, one of those
/// is wrong and has been reported.
fn state(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    procedure: &dyn AnyProcedure,
    planned: &StoredState,
) -> Taken<Option<StoredState>> {
    let errors_before = import.report.errors.len();
    let is_sound = |state: &StoredState| procedure.conceal(state).is_ok();
    let mut state = planned.clone();
    let saved = row.values.text(column::SAVED_STATE);
    if !saved.is_empty() {
        let parts = serde_json::from_str::<Map<String, Json>>(saved).ok();
        parts.iter().flatten().for_each(|(key, part)| state[key] = part.clone());
        if parts.is_none() || !is_sound(&state) {
            let why = Refusal(
                "This is not as /gm export wrote it. Put it back, or clear the cell.".to_owned(),
            );
            return Err(Rejection(column::SAVED_STATE, why.into()));
        }
    }
    for (field, key) in &import.schema.progress {
        let Some(value) = row.values.get(&field.key) else { continue };
        let spellings = match value {
            Value::Text(text) => {
                vec![Json::from(text.as_str()), text.to_lowercase().replace(' ', "_").into()]
            }
            Value::Flag(flag) => vec![(*flag).into()],
            _ => vec![row.values.number(&field.key).into()],
        };
        let with = |spelling| {
            let mut state = state.clone();
            state[key] = spelling;
            state
        };
        match spellings.into_iter().map(with).find(is_sound) {
            Some(sound) => state = sound,
            None => {
                let text = format!(
                    "These rules have no {} “{}”. Clear the cell, or use a value such as {}.",
                    field.key,
                    field.show(value),
                    planned[key]
                );
                import.report.errors.push(table.remark(row.number, &field.key, &text));
            }
        }
    }
    Ok((import.report.errors.len() == errors_before).then_some(state))
}
