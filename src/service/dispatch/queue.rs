//! Takes turns between guilds, so that a flood in one cannot starve the rest.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{Mutex as FairMutex, OwnedMutexGuard};

use crate::campaign::Snowflake;
use crate::limits;
use crate::request::Caller;

/// Each guild has one request at the database at a time, and the others line up behind it.
#[derive(Default)]
pub struct Queue(Mutex<HashMap<Snowflake, GuildLine>>);

#[derive(Default)]
struct GuildLine {
    head: Arc<FairMutex<()>>,
    members: Vec<Snowflake>,
}

pub struct Turn<'a> {
    queue: &'a Queue,
    guild: Snowflake,
    member: Snowflake,
    at_head: Option<OwnedMutexGuard<()>>,
}

impl Queue {
    /// `None` if the member has too much waiting already.
    pub async fn turn(&self, &Caller { guild, member, .. }: &Caller) -> Option<Turn<'_>> {
        let head = {
            let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let line = lines.entry(guild).or_default();
            if line.members.iter().filter(|waiting| **waiting == member).count()
                >= limits::COMMANDS_WAITING_PER_MEMBER
            {
                return None;
            }
            line.members.push(member);
            line.head.clone()
        };
        let mut turn = Turn { queue: self, guild, member, at_head: None };
        turn.at_head = Some(head.lock_owned().await);
        Some(turn)
    }
}

impl Turn<'_> {
    /// Lets the guild's next request go ahead. This one still counts against its member.
    pub fn step_aside(&mut self) {
        self.at_head = None;
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut lines = self.queue.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(line) = lines.get_mut(&self.guild) else { return };
        if let Some(at) = line.members.iter().position(|waiting| *waiting == self.member) {
            line.members.swap_remove(at);
        }
        if line.members.is_empty() {
            lines.remove(&self.guild);
        }
    }
}
