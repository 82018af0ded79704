//! Questions about one campaign's present state.

use rusqlite::types::FromSqlError;

use super::column::column;
use super::{
    CampaignStore, Character, Host, InboxEntry, Knowledge, Listing, Member, Outgoing, Project,
    Result, Turn,
};
use crate::campaign::{Moment, Snowflake};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::item::Item;
use crate::name;
use crate::rules::Task;

/// An item's recipe and category as a JSON pair, spelt as in the index `items_by_recipe`.
const RECIPE: &str = "json_extract(face, '$.recipe.name', '$.recipe.fields.category')";

/// Whose view of the catalogue a search takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Visible {
    ToGm,
    /// What is public or known to everyone, and what this character was taught.
    To(Option<Id>),
}

impl Visible {
    /// Uses `?2` and `?3`.
    const FILTER: &str = "NOT removed AND (?2 OR public OR id IN
        (SELECT subject FROM knowledge WHERE campaign = ?1 AND NOT lapsed AND (character = ?3 OR character IS NULL)))";

    fn values(self) -> (bool, Option<Id>) {
        match self {
            Self::ToGm => (true, None),
            Self::To(character) => (false, character),
        }
    }
}

fn entries(listings: Vec<Listing>) -> Vec<Entry> {
    listings.into_iter().map(Entry::from).collect()
}

impl Host<'_> {
    /// Grows with every row that this connection writes.
    pub fn rows_written(self) -> u64 {
        self.0.total_changes()
    }
}

impl CampaignStore<'_> {
    /// The entry with this name, or else the latest removed one.
    pub fn entry_named(&self, kind: EntryKind, name: &str) -> Result<Option<Entry>> {
        let filter = "kind = ?2 AND key = ?3 ORDER BY removed, id DESC LIMIT 1";
        Ok(entries(self.select(filter, &[&kind, &name::key(name)])?).pop())
    }

    /// In the order in which they were added.
    pub fn catalogue(&self, kind: EntryKind, visible: Visible) -> Result<Vec<Entry>> {
        let (gm, character) = visible.values();
        let filter = format!("kind = ?4 AND {} ORDER BY id", Visible::FILTER);
        self.select(&filter, &[&gm, &character, &kind]).map(entries)
    }

    /// The recipes that say what they make.
    pub fn recipes_with_outputs(&self, visible: Visible) -> Result<Vec<Entry>> {
        let (gm, character) = visible.values();
        let filter = format!(
            "kind = 'recipe' AND fields ->> 'makes' NOT NULL AND {} ORDER BY id",
            Visible::FILTER
        );
        self.select(&filter, &[&gm, &character]).map(entries)
    }

    /// The ids of [`Self::catalogue`], or of those with `part` in their name or category. With no
    /// part, only an index is read.
    pub fn catalogue_ids(&self, kind: EntryKind, visible: Visible, part: &str) -> Result<Vec<Id>> {
        let ((gm, character), part) = (visible.values(), name::plain(part));
        let texts =
            if part.is_empty() { "" } else { ", name, coalesce(fields ->> 'category', '')" };
        let sql = format!(
            "SELECT id {texts} FROM catalogue INDEXED BY catalogue_search
             WHERE campaign = ?1 AND kind = ?4 AND {}",
            Visible::FILTER
        );
        let found = self.rows(&sql, &[&gm, &character, &kind], |row| {
            let has_part = |at| row.get(at).map(|text: String| name::plain(&text).contains(&part));
            (part.is_empty() || has_part(1)? || has_part(2)?).then(|| column(row, 0)).transpose()
        })?;
        let mut ids: Vec<Id> = found.into_iter().flatten().collect();
        ids.sort_unstable();
        Ok(ids)
    }

    /// Names that contain `part`, whatever their accents. Those that start with it come first.
    pub fn names(
        &self,
        kind: EntryKind,
        visible: Visible,
        part: &str,
        most: i64,
    ) -> Result<Vec<(Id, String)>> {
        let (gm, character) = visible.values();
        let part = name::plain(part);
        // A key keeps its accents, so the few that are not ASCII are compared here.
        let select = |filter: &str, most: i64| {
            let sql = format!(
                "SELECT id, name FROM catalogue INDEXED BY catalogue_search
                 WHERE campaign = ?1 AND kind = ?4 AND {filter} AND {}
                 ORDER BY instr(key, ?5) > 1, key LIMIT ?6",
                Visible::FILTER
            );
            self.rows(&sql, &[&gm, &character, &kind, &part, &most], |row| {
                Ok((column(row, 0)?, row.get::<_, String>(1)?))
            })
        };
        let mut names = select("instr(key, ?5)", most)?;
        if !part.is_empty() {
            let accented = select("octet_length(key) > length(key) AND NOT instr(key, ?5)", -1)?;
            let before = names.len();
            names.extend(accented.into_iter().filter(|(_, it)| name::plain(it).contains(&part)));
            if names.len() > before {
                names.sort_by_cached_key(|(_, it)| !name::plain(it).starts_with(&part));
                names.truncate(most.try_into().unwrap_or(usize::MAX));
            }
        }
        Ok(names)
    }

    pub fn is_visible(&self, entry: Id, visible: Visible) -> Result<bool> {
        let (gm, character) = visible.values();
        let sql = format!(
            "SELECT count(*) FROM catalogue WHERE campaign = ?1 AND id = ?4 AND {}",
            Visible::FILTER
        );
        Ok(self.number(&sql, &[&gm, &character, &entry])? > 0)
    }

    pub(super) fn read_member(&self, id: Snowflake) -> Result<Member> {
        Ok(self.select("id = ?2", &[&id])?.pop().unwrap_or(Member { id, ..Member::default() }))
    }

    pub(super) fn write_member(&self, member: &Member) -> Result<()> {
        self.execute("DELETE FROM members WHERE campaign = ?1 AND id = ?2", &[&member.id])?;
        self.insert(member)
    }

    pub fn characters(&self) -> Result<Vec<Character>> {
        self.select("standing NOT IN ('struck', 'stash') ORDER BY id", &[])
    }

    pub fn stash(&self) -> Result<Option<Character>> {
        Ok(self.select("standing = 'stash'", &[])?.pop())
    }

    pub fn characters_of(&self, member: Snowflake) -> Result<Vec<Character>> {
        // Asked directly, SQLite would pass over the index and read every character.
        let filter = "id IN (SELECT id FROM characters WHERE campaign = ?1 AND member = ?2)
            AND standing != 'struck' ORDER BY id";
        self.select(filter, &[&member])
    }

    /// Those that a GM refused, newest first.
    pub fn struck_characters_of(&self, member: Snowflake) -> Result<Vec<Character>> {
        self.select("member = ?2 AND standing = 'struck' ORDER BY id DESC", &[&member])
    }

    /// Oldest first.
    pub fn items_of(&self, owner: Id) -> Result<Vec<Item>> {
        self.select("owner = ?2 ORDER BY id", &[&owner])
    }

    /// The owner's items whose recipe `is_wanted` by its name and category, oldest first. The rest
    /// cost one step through an index for each recipe, however many items it made.
    pub fn items_by_recipe(
        &self,
        owner: Id,
        is_wanted: impl Fn(&str, &str) -> bool,
    ) -> Result<Vec<Item>> {
        let sql = format!(
            "WITH RECURSIVE held (recipe) AS (SELECT '' UNION ALL SELECT (
                SELECT {RECIPE} FROM items INDEXED BY items_by_recipe
                WHERE campaign = ?1 AND owner = ?2 AND {RECIPE} > recipe ORDER BY 1 LIMIT 1
             ) FROM held WHERE recipe NOT NULL)
             SELECT recipe FROM held WHERE recipe > ''"
        );
        let mut items: Vec<Item> = Vec::new();
        for recipe in self.rows(&sql, &[&owner], |row| row.get::<_, String>(0))? {
            let (name, category): (String, Option<String>) =
                serde_json::from_str(&recipe).map_err(FromSqlError::other)?;
            if is_wanted(&name, &category.unwrap_or_default()) {
                let filter = format!("owner = ?2 AND {RECIPE} = ?3");
                items.extend(self.select(&filter, &[&owner, &recipe])?);
            }
        }
        items.sort_by_key(|item| item.id);
        Ok(items)
    }

    pub fn count_items_of(&self, owner: Id) -> Result<usize> {
        Ok(self
            .number("SELECT count(*) FROM items WHERE campaign = ?1 AND owner = ?2", &[&owner])?
            as usize)
    }

    pub fn open_projects_of(&self, character: Id) -> Result<Vec<Project>> {
        let mut projects: Vec<Project> =
            self.select("character = ?2 AND stage IN ('active', 'requested')", &[&character])?;
        projects.sort_by_key(|project| project.id);
        Ok(projects)
    }

    /// The id and name of each of [`Self::open_projects_of`].
    pub fn open_project_names(&self, character: Id) -> Result<Vec<(Id, String)>> {
        let sql = "SELECT id, name FROM projects INDEXED BY open_projects
            WHERE campaign = ?1 AND character = ?2 AND stage != 'ended' ORDER BY id";
        self.rows(sql, &[&character], |row| Ok((column(row, 0)?, row.get(1)?)))
    }

    /// The item, name and task of each open project that works on an item.
    pub fn items_in_use(&self, character: Id) -> Result<Vec<(Id, String, Task)>> {
        let sql = "SELECT item, name, unpack(terms) -> 'task' FROM projects INDEXED BY projects_on_items
            WHERE campaign = ?1 AND character = ?2 AND item NOT NULL AND stage != 'ended' ORDER BY id";
        self.rows(sql, &[&character], |row| Ok((column(row, 0)?, row.get(1)?, column(row, 2)?)))
    }

    pub fn projects_of(&self, character: Id) -> Result<Vec<Project>> {
        // The plus keeps SQLite from scanning all the campaign's projects to spare a sort.
        self.select("character = ?2 ORDER BY +id", &[&character])
    }

    pub fn open_projects(&self) -> Result<Vec<Project>> {
        self.select("stage != 'ended' ORDER BY id", &[])
    }

    /// `None` is what everyone knows.
    pub(super) fn read_knowledge(&self, character: Option<Id>) -> Result<Vec<Knowledge>> {
        self.select("character IS ?2 AND NOT lapsed", &[&character])
    }

    pub fn knowledge_about(&self, subject: Id) -> Result<Vec<Knowledge>> {
        self.select("subject = ?2 AND NOT lapsed ORDER BY id", &[&subject])
    }

    /// Oldest first.
    pub fn inbox(&self, turn: Turn) -> Result<Vec<InboxEntry>> {
        self.select("turn = ?2 ORDER BY id", &[&turn])
    }

    pub fn inbox_of_project(&self, project: Id) -> Result<Vec<InboxEntry>> {
        self.select("turn = 'gm' AND project = ?2 ORDER BY id", &[&project])
    }

    pub fn lately_settled(&self, most: i64) -> Result<Vec<InboxEntry>> {
        self.select("turn = 'settled' ORDER BY step DESC LIMIT ?2", &[&most])
    }

    pub fn places(&self) -> Result<Vec<Snowflake>> {
        self.rows("SELECT place FROM bindings WHERE campaign = ?1", &[], |row| column(row, 0))
    }

    pub fn bind(&self, place: Snowflake) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO bindings (campaign, place) VALUES (?1, ?2)", &[&place])
            .map(drop)
    }

    pub fn reminders_for(&self, member: Snowflake) -> Result<Vec<Outgoing>> {
        self.select("member = ?2 AND reminder NOT NULL", &[&member])
    }

    pub fn reschedule(&self, notice: i64, due: Moment) -> Result<()> {
        self.execute("UPDATE outbox SET due = ?3 WHERE campaign = ?1 AND id = ?2", &[&notice, &due])
            .map(drop)
    }

    pub fn failing_notices(&self) -> Result<i64> {
        self.number("SELECT count(*) FROM outbox WHERE campaign = ?1 AND failures > 0", &[])
    }

    pub fn retry_notices(&self, now: Moment) -> Result<()> {
        self.execute("UPDATE outbox SET due = ?2 WHERE campaign = ?1 AND failures > 0", &[&now])
            .map(drop)
    }

    /// Blanks what a person wrote on their characters' projects, and to the GMs.
    pub fn forget_notes(&self, member: Snowflake) -> Result<()> {
        let theirs = "campaign = ?1 AND character IN (SELECT id FROM characters WHERE campaign = ?1 AND member = ?2)";
        for sql in [
            format!(
                "UPDATE projects SET terms = pack(json_remove(unpack(terms), '$.note')) WHERE {theirs}"
            ),
            format!(
                "UPDATE matters SET business = json_object('question', '') WHERE {theirs} AND business ->> 'question' NOT NULL"
            ),
        ] {
            self.execute(&sql, &[&member])?;
        }
        Ok(())
    }

    /// Drops the changes that hold a reservation under this name, which an undo would bring back.
    pub fn forget_username(&self, username: &str) -> Result<()> {
        let sql = "UPDATE ledger SET changes = '[]', reversible = 0
             WHERE campaign = ?1 AND instr(lower(unpack(changes)), lower(?2))";
        self.execute(sql, &[&format!("\"@{username}\"")])?;
        Ok(())
    }

    /// Cuts every tie between a person and this campaign's record.
    pub fn forget(&self, member: Snowflake) -> Result<()> {
        for sql in [
            "DELETE FROM members WHERE campaign = ?1 AND id = ?2",
            "DELETE FROM outbox WHERE campaign = ?1 AND member = ?2",
            "UPDATE characters SET member = NULL WHERE campaign = ?1 AND member = ?2",
            "UPDATE ledger SET member = NULL, story = pack(json_remove(unpack(story), '$.note'))
             WHERE campaign = ?1 AND member = ?2",
            "UPDATE ledger SET changes = '[]', reversible = 0 WHERE campaign = ?1 AND instr(unpack(changes), ?2)",
            "UPDATE matters SET business = json_object('news', 'A member asked for this character.'), turn = 'settled'
             WHERE campaign = ?1 AND business ->> '$.claim' = ?2",
        ] {
            self.execute(sql, &[&member])?;
        }
        Ok(())
    }
}
