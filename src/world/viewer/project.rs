//! Projects, as far as the viewer knows them.

use crate::campaign::Moment;
use crate::catalogue::{Id, Ingredient};
use crate::fields::Field;
use crate::item::{Curse, Item};
use crate::rules::{Action, Bar, Cost, Fact, Lack, Role, Status, Stretch, Task, Terms};
use crate::store::{InboxEntry, Project, Search, Stage, Turn};
use crate::time::Minutes;
use crate::world::curses::Design;
use crate::world::scene::{self, Running};
use crate::world::viewer::{SeenRecord, Viewer};
use crate::world::{Result, belongings, downtime, inbox};

pub struct SeenProject<'v> {
    viewer: &'v Viewer<'v>,
    project: Project,
    running: Running,
    pub id: Id,
    pub character: Id,
    pub crafter: String,
    pub name: String,
    pub stage: Stage,
    pub private: bool,
    pub ending: Option<String>,
    pub invented: Option<Id>,
    /// Instalments towards the next step.
    pub paid: Minutes,
    /// The ledger entry that last changed it.
    pub step: i64,
    pub touched: Moment,
    pub by_itself: bool,
    /// A GM's actions are among them only for a GM.
    pub actions: Vec<SeenAction>,
}

pub struct SeenAction {
    pub id: String,
    pub label: String,
    pub role: Role,
    pub is_preferred: bool,
    pub cost: Cost,
    pub form: Vec<Field>,
    /// Plain `/work` takes it.
    pub is_next: bool,
    pub is_ready: bool,
    /// Why it is not ready, which only the crafter and the GMs learn.
    pub lacks: Vec<Lack>,
}

/// A curse's inbox entry, as its crafter knows it.
pub struct SeenCurse {
    pub crafter: String,
    pub item: String,
    /// What waits for the crafter's answer, or else what was laid, if they were told.
    pub curse: Option<Curse>,
    pub awaits_answer: bool,
    pub step: i64,
}

impl Viewer<'_> {
    pub fn project(&self, id: Id) -> Result<SeenProject<'_>> {
        self.seen_project(self.world.store.get(id)?)
    }

    pub(super) fn seen_project(&self, project: Project) -> Result<SeenProject<'_>> {
        if project.private {
            self.require_privy_to(project.character)?;
        }
        let running = Running::seen(self.world, &project, &self.sight)?;
        let (next, is_privy) = (running.next_action(), self.is_privy_to(project.character));
        let seen = |action: &Action| {
            let Action { id, label, role, is_preferred, cost, lacks, form } = action.clone();
            let (is_next, is_ready) = (Some(action) == next.as_ref(), lacks.is_empty());
            let lacks = if is_privy { lacks } else { Vec::new() };
            SeenAction { id, label, role, is_preferred, cost, form, is_next, is_ready, lacks }
        };
        let actions = running.actions.iter().filter(|action| self.is_gm() || !action.is_for_gm());
        Ok(SeenProject {
            viewer: self,
            id: project.id,
            character: project.character,
            crafter: running.scene.crafter.name.clone(),
            name: project.name.clone(),
            stage: project.stage,
            private: project.private,
            ending: project.ending.clone(),
            invented: project.invented,
            paid: project.paid,
            step: project.step,
            touched: project.touched,
            by_itself: project.by_itself,
            actions: actions.map(seen).collect(),
            project,
            running,
        })
    }

    /// Whether a project has ended with an item, which has the project's id.
    pub fn has_made_its_item(&self, project: Id) -> Result<bool> {
        let store = &self.world.store;
        let is_ended = store.find::<Project>(project)?.is_some_and(|it| it.stage == Stage::Ended);
        Ok(is_ended && store.find::<Item>(project)?.is_some_and(|made| made.owner.is_some()))
    }

    /// A character's open projects, each with the name that tells it apart.
    pub fn projects_of(&self, character: Id) -> Result<Vec<(String, Id)>> {
        self.require_privy_to(character)?;
        let open = self.world.store.open_project_names(character)?;
        let labels = belongings::handles(open.iter().map(|(_, name)| name.as_str()));
        Ok(labels.into_iter().zip(open.iter().map(|(id, _)| *id)).collect())
    }

    /// The inbox entries that wait for a character's answer, each with its step.
    pub fn awaiting_answer(&self, character: Id) -> Result<Vec<(Id, i64)>> {
        self.require_privy_to(character)?;
        let offered = self.world.store.inbox(Turn::Crafter)?.into_iter();
        Ok(offered.filter(|it| it.character == character).map(|it| (it.id, it.step)).collect())
    }

    pub fn curse(&self, inbox_entry: Id) -> Result<SeenCurse> {
        let InboxEntry { character, turn, step, .. } = inbox::stored(self.world, inbox_entry)?;
        self.require_privy_to(character)?;
        let design = Design::of(self.world, &self.world.store.get(inbox_entry)?)?;
        let offered = design.finished().cloned().filter(|_| turn == Turn::Crafter);
        let item = self.sight.item(design.item);
        Ok(SeenCurse {
            crafter: self.name_of(character)?,
            item: item.face.name,
            awaits_answer: offered.is_some(),
            curse: offered.or(item.curse.filter(|_| turn == Turn::Settled)),
            step,
        })
    }
}

impl SeenProject<'_> {
    pub fn terms(&self) -> &Terms {
        &self.running.scene.terms
    }

    pub fn is_veiled(&self) -> bool {
        scene::is_veiled(&self.running.scene)
    }

    /// Its bars, and the lines that go under them.
    pub fn status(&self) -> Result<(Vec<Bar>, Vec<String>)> {
        let Status { bars, facts, .. } = self.running.status()?;
        Ok((bars, self.heard(facts)))
    }

    /// What abandoning it would cost.
    pub fn abandoning(&self) -> Result<Vec<String>> {
        let Running { procedure, scene, state, .. } = &self.running;
        let mut step = procedure.abandon(scene, state, self.project.rolled)?;
        if step.spares_items() && !scene.terms.items.is_empty() {
            step.say("The made items that went into it come back.");
        }
        Ok(self.heard(step.facts))
    }

    fn heard(&self, facts: Vec<Fact>) -> Vec<String> {
        let hears = |fact: &Fact| self.viewer.sight.hears(fact.audience, Some(self.character));
        facts.into_iter().filter(hears).map(|fact| fact.text).collect()
    }

    pub fn next(&self) -> Option<&SeenAction> {
        self.actions.iter().find(|action| action.is_next)
    }

    /// When the next step's time will all be there; `None` if it is there now.
    pub fn ready_at(&self) -> Result<Option<Moment>> {
        let Some(next) = self.running.next_action() else { return Ok(None) };
        downtime::ready_at(self.viewer.world, &self.project, &next)
    }

    /// The most that can be paid towards the next step before downtime stops piling up.
    pub fn most_payable(&self) -> Minutes {
        Minutes(self.paid.0 + downtime::cap(self.viewer.world).0)
    }

    pub fn can_afford(&self, cost: Cost, times: i64) -> Result<bool> {
        downtime::can_afford(self.viewer.world, &self.project, cost, times)
    }

    /// The unrolled work ahead, and when it will be over if that is not at once.
    pub fn stretch(&self) -> Result<Option<(Stretch, Option<Moment>)>> {
        let Some((stretch, _)) = self.running.stretch()? else { return Ok(None) };
        let done = downtime::done_at(self.viewer.world, &self.project, stretch.downtime)?;
        Ok(Some((stretch, done)))
    }

    pub fn owed(&self) -> Option<crate::money::Coins> {
        self.running.procedure.owed(&self.running.state)
    }

    pub fn waits_for_ruling(&self) -> bool {
        !self.running.questions().is_empty()
    }

    /// Empty for anyone but a GM.
    pub fn questions(&self) -> Vec<&str> {
        if self.viewer.is_gm() { self.running.questions() } else { Vec::new() }
    }

    pub fn assistants(&self) -> Vec<&str> {
        self.running.scene.assistants.iter().map(|assistant| assistant.name.as_str()).collect()
    }

    pub fn takes_assistants(&self) -> Result<bool> {
        let Running { procedure, scene, state, .. } = &self.running;
        Ok(procedure.assistant_lacks(scene, state, &scene.crafter)?.is_some())
    }

    pub fn has_laid_its_enchantment(&self) -> bool {
        let (item, terms) = (self.running.scene.item.as_ref(), self.terms());
        (self.stage, terms.task) == (Stage::Ended, Task::Enchant)
            && item.is_some_and(|item| item.has_enchantment(&terms.subject))
    }

    /// The item that it worked on, if the crafter still has it and the work has not taken.
    pub fn item_to_try_again(&self) -> Option<Id> {
        let (item, terms) = (self.running.scene.item.as_ref()?, self.terms());
        let has_failed = match terms.task {
            Task::Repair => item.damage > 0 || item.ruined,
            Task::Enchant => !item.has_enchantment(&terms.subject) && !item.is_unidentified(),
            _ => false,
        };
        (has_failed && item.owner == Some(self.character)).then_some(item.id)
    }

    /// Its earlier entries that still stand, newest first.
    pub fn records(&self, most: usize) -> Result<Vec<SeenRecord>> {
        let mut records =
            self.viewer.history(Search { about: vec![self.id], ..Search::default() }, most)?;
        records.retain(|record| !record.is_undone);
        Ok(records)
    }

    /// All of the crafter's downtime that has gone into it.
    pub fn downtime_taken(&self) -> Result<Minutes> {
        let earlier = self.viewer.world.store.downtime_put_into(self.id, self.character)?;
        Ok(Minutes(earlier + self.viewer.downtime_spent(self.character).unwrap_or_default().0))
    }

    /// Its materials, less any that have been renamed or removed since.
    pub fn current_materials(&self) -> impl Iterator<Item = &Ingredient> {
        self.terms().materials.iter().filter(|used| {
            self.viewer
                .world
                .store
                .entry(used.id)
                .is_ok_and(|it| !it.removed && it.name == used.name)
        })
    }
}
