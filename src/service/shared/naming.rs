//! Looks typed text up among the names that its typist may know.

use std::rc::Rc;

use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::{Edits, Field, Reader, find_field};
use crate::name::{self, Names};
use crate::refuse;
use crate::request::Ref;
use crate::rules::Task;
use crate::service::shared::Transaction;
use crate::store::{Character, Project, Visible};
use crate::world::{belongings, listings, scene};

impl Transaction<'_> {
    /// Reads what the caller typed into fields.
    pub fn reader(&self) -> Reader<'_> {
        let (workday, dialogue) = (Some(self.rulebook.workday()), Some(&*self.dialogue));
        Reader { workday, dialogue, comma_names: None }
    }

    /// The changes that were typed as `key=value`, with those that came from taps and forms.
    pub fn edits(
        &self,
        reader: Reader<'_>,
        declared: &[Field],
        typed: Option<&str>,
    ) -> Outcome<Edits> {
        let mut edits = reader.edits(declared, typed.unwrap_or_default())?;
        for (key, text) in self.blanks.of_fields() {
            let Some(field) = find_field(declared, key) else {
                refuse!("{key} can no longer be set here. Go back, and open it again.");
            };
            edits.set.push((field.key.clone(), reader.answer(field, text)?));
        }
        Ok(edits)
    }

    /// Every name in the catalogue, as far as it is visible.
    pub fn known_names(&self, visible: Visible) -> Outcome<Rc<Names>> {
        self.names_containing(visible, "")
    }

    /// The known names that a list must not split.
    pub fn comma_names(&self, visible: Visible) -> Outcome<Rc<Names>> {
        self.names_containing(visible, ",")
    }

    fn names_containing(&self, visible: Visible, part: &'static str) -> Outcome<Rc<Names>> {
        if let Some(kept) = self.known_names.borrow().get(&(visible, part)) {
            return Ok(kept.clone());
        }
        let mut names = Vec::new();
        for kind in EntryKind::ALL {
            names.extend(self.store.names(kind, visible, part, i64::MAX)?);
        }
        let names: Rc<Names> = Rc::new(names.into_iter().map(|(_, name)| name).collect());
        self.known_names.borrow_mut().insert((visible, part), names.clone());
        Ok(names)
    }

    /// The place in `held` of what `typed` means. The whole name of something else in the catalogue
    /// never stands for a longer one that happens to be held.
    pub fn pick_held(
        &self,
        visible: Visible,
        typed: &str,
        what: &str,
        held: &Names,
    ) -> Outcome<usize> {
        let known =
            if held.has_exactly(typed) { Rc::default() } else { self.known_names(visible)? };
        Ok(self.dialogue.pick(typed, what, held, &known)?)
    }

    /// [`Self::pick_held`], among things that go by their handles.
    pub fn find_held<T>(
        &self,
        visible: Visible,
        typed: &str,
        what: &str,
        mut held: Vec<T>,
        handle: impl Fn(&T) -> &str,
    ) -> Outcome<T> {
        let handles = Names::of_handles(held.iter().map(handle));
        Ok(held.swap_remove(self.pick_held(visible, typed, what, &handles)?))
    }
}

/// The entry whose whole name this is.
pub fn entry_called(
    tx: &Transaction<'_>,
    kind: EntryKind,
    visible: Visible,
    typed: &str,
) -> Outcome<Option<Entry>> {
    if let Some(entry) = entry_spelt(tx, kind, visible, typed)? {
        return Ok(Some(entry));
    }
    listings::names(tx, kind, visible)?
        .has(typed)
        .then(|| entry(tx, kind, visible, typed))
        .transpose()
}

pub fn entry_spelt(
    tx: &Transaction<'_>,
    kind: EntryKind,
    visible: Visible,
    typed: &str,
) -> Outcome<Option<Entry>> {
    match tx.store.entry_named(kind, typed)? {
        Some(entry) if tx.store.is_visible(entry.id, visible)? => Ok(Some(entry)),
        _ => Ok(None),
    }
}

pub fn entry(
    tx: &Transaction<'_>,
    kind: EntryKind,
    visible: Visible,
    typed: &str,
) -> Outcome<Entry> {
    if let Some(entry) = entry_spelt(tx, kind, visible, typed)? {
        return Ok(entry);
    }
    let what = format!(
        "{} {}",
        kind.word(),
        if matches!(visible, Visible::ToGm) { "in the catalogue" } else { "that you know of" }
    );
    let (id, _) = tx.dialogue.find(
        typed,
        &what,
        tx.store.names(kind, visible, "", i64::MAX)?,
        |(_, name)| name,
    )?;
    Ok(tx.store.entry(id)?)
}

/// Any kind of entry, for a GM. `recipe Name` settles a name that two kinds share.
pub fn any_entry(tx: &Transaction<'_>, typed: &str) -> Outcome<Entry> {
    let mut all = Vec::new();
    for kind in EntryKind::ALL {
        all.extend(
            tx.store
                .names(kind, Visible::ToGm, "", i64::MAX)?
                .into_iter()
                .map(|(id, name)| (id, format!("{} {name}", kind.word()), name)),
        );
    }
    let has_prefix = EntryKind::ALL
        .iter()
        .any(|kind| typed.split_once(' ').is_some_and(|(word, _)| name::same(word, kind.word())));
    let what = "entry in the catalogue";
    let bare: Names = all.iter().map(|(.., name)| name).collect();
    if has_prefix && !bare.has(typed) {
        let (id, ..) = tx.dialogue.find(typed, what, all, |(_, prefixed, _)| prefixed)?;
        return Ok(tx.store.entry(id)?);
    }
    let meant = bare.name(tx.dialogue.pick(typed, what, &bare, &Names::default())?);
    all.retain(|(.., name)| name::same(name, meant));
    if all.len() > 1 {
        let options: Vec<_> = all.iter().map(|(_, it, _)| (it.clone(), it.clone())).collect();
        let kinds = name::some_of(options.iter().map(|(label, _)| label), "or");
        let chosen = tx.dialogue.ask(&format!("“{meant}” could mean {kinds}."), options)?;
        all.retain(|(_, prefixed, _)| *prefixed == chosen);
    }
    let Some((id, ..)) = all.first() else { refuse!("{meant} is no longer in the catalogue.") };
    Ok(tx.store.entry(*id)?)
}

/// Work on an item, such as `Repair of Longsword`, also goes by the item's name.
pub fn project_among(
    tx: &Transaction<'_>,
    character: Option<&Character>,
    typed: &str,
    what: &str,
    projects: Vec<(String, Project)>,
) -> Outcome<Project> {
    let is_on_item = |(_, project): &(String, Project)| {
        let item = project.name.split_once(if project.terms.task == Task::Enchant {
            " on "
        } else {
            " of "
        });
        project.terms.task != Task::Craft
            && (name::same(&project.terms.subject.name, typed)
                || item.is_some_and(|(_, item)| name::same(item, typed)))
    };
    let found = if projects.iter().any(is_on_item) {
        tx.dialogue.find(typed, what, projects, |(label, _)| label)?
    } else {
        let visible = Visible::To(character.map(|each| each.id));
        tx.find_held(visible, typed, what, projects, |(label, _)| label)?
    };
    Ok(found.1)
}

/// The character's project that `named` means; with no name, their only one.
pub fn project(
    tx: &Transaction<'_>,
    character: &Character,
    named: Option<&Ref>,
) -> Outcome<Option<Project>> {
    if let Some(Ref::Row(id)) = named {
        return Ok(match tx.store.find::<Project>(*id)? {
            Some(project) if project.character == character.id => Some(project),
            Some(_) => refuse!(
                "A GM has handed that project to someone else. /projects lists {}'s.",
                character.name
            ),
            None => refuse!("A GM has undone that project. /projects lists what is under way."),
        });
    }
    let open = tx.store.open_project_names(character.id)?;
    let handles = belongings::handles(open.iter().map(|(_, name)| name.as_str()));
    let at = match named {
        _ if open.is_empty() => {
            refuse!("{} has no project under way. Start one with /craft.", character.name)
        }
        Some(Ref::Typed(typed)) => match handles.iter().position(|handle| handle == typed) {
            Some(at) => at,
            None => {
                let what = format!("project of {}'s", character.name);
                let all = scene::labelled(tx.store.open_projects_of(character.id)?);
                return project_among(tx, Some(character), typed, &what, all).map(Some);
            }
        },
        _ if open.len() == 1 => 0,
        _ => return Ok(None),
    };
    Ok(Some(tx.store.get(open[at].0)?))
}

/// A character's projects or, with none named, everyone's, finished ones too.
pub fn projects_on_record(
    tx: &Transaction<'_>,
    character: Option<&Character>,
) -> Outcome<Vec<(String, Project)>> {
    Ok(scene::labelled(match character {
        Some(character) => tx.store.projects_of(character.id)?,
        None => tx.store.all()?,
    }))
}
