//! Notices that wait in the outbox until a player who asked for them can act.

use crate::campaign::{Clock, Moment, Snowflake};
use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::request::{PlayerRequest, Request};
use crate::rules::Cost;
use crate::service::shared::{Transaction, notices};
use crate::store::{Character, Member, Outgoing, Project, Stage, Standing};
use crate::time::Minutes;
use crate::world::downtime;
use crate::world::scene::Running;

/// A reminder that a character could have, with when it falls due; `None` if that time has come.
struct Wanted {
    about: Id,
    due: Option<Moment>,
    channel: Option<Snowflake>,
    text: String,
    opens: PlayerRequest,
}

/// Brings a character's stored reminders in line with their projects and downtime.
pub fn plan(tx: &mut Transaction<'_>, character: &Character) -> Outcome<()> {
    let Some(member) = character.member.map(|member| tx.store.member(member)).transpose()? else {
        return Ok(());
    };
    if member.reminders.is_none() {
        return Ok(());
    }
    let mut wanted = wanted_reminders(tx, character, &member)?;
    for stored in tx.store.reminders_for(member.id)? {
        let Some(about) = stored.reminder else { continue };
        let owner = tx.store.find::<Project>(about)?.map(|project| project.character);
        let is_another_character =
            about != character.id && tx.store.find::<Character>(about)?.is_some();
        if is_another_character
            || owner
                .is_some_and(|owner| owner != character.id && is_played_by(tx, owner, member.id))
        {
            continue;
        }
        // Someone else, such as a GM advancing time, has made it come true.
        let came_true = tx.caller().member != member.id
            && wanted.iter().any(|each| each.about == about && each.due.is_none());
        if came_true {
            tx.store.reschedule(stored.id, tx.now)?;
            tx.queued_notice = true;
        } else {
            tx.interaction.host.drop_notice(stored.id)?;
        }
    }
    wanted.retain(|each| each.due.is_some());
    for Wanted { about, due, channel, text, opens } in wanted {
        let due = due.unwrap_or(Moment::NEVER);
        let notice =
            Outgoing { reminder: Some(about), ..notices::ping(member.id, channel, text, due) };
        notices::queue(tx, notice, Request::by(character.id, opens))?;
    }
    Ok(())
}

fn is_played_by(tx: &Transaction<'_>, character: Id, member: Snowflake) -> bool {
    tx.store.get::<Character>(character).is_ok_and(|character| character.member == Some(member))
}

fn wanted_reminders(
    tx: &Transaction<'_>,
    character: &Character,
    member: &Member,
) -> Outcome<Vec<Wanted>> {
    let mut wanted = Vec::new();
    if character.standing != Standing::Active {
        return Ok(wanted);
    }
    let projects = tx.store.open_projects_of(character.id)?;
    for project in projects
        .iter()
        .filter(|project| !project.private && !project.by_itself && project.stage == Stage::Active)
    {
        let Some(next) = Running::for_crafter(tx, project)?.next_action() else { continue };
        let text = match next.cost {
            Cost::Calendar(_) => format!("{}'s roll for {} is due.", character.name, project.name),
            _ => format!("{} has the downtime to go on with {}.", character.name, project.name),
        };
        let (due, opens) = (
            downtime::ready_at(tx, project, &next)?,
            PlayerRequest::Project { project: project.id },
        );
        // A restored project has no channel until it is worked on.
        let channel = project.channel.or(member.reminders);
        wanted.push(Wanted { about: project.id, due, channel, text, opens });
    }
    let workday = tx.rulebook.workday();
    let room = downtime::cap(tx).0 - workday.0 - downtime::in_hand(tx, character.id)?.0;
    if tx.campaign.clock == Clock::Realtime {
        wanted.push(Wanted {
            about: character.id,
            due: (room > 0).then(|| tx.campaign.when_earned(tx.now, workday, Minutes(room))),
            channel: notices::usual_channel(&projects, member),
            text: format!("{}'s downtime is about to reach its cap. Spend some, or the days after that are lost.", character.name),
            opens: PlayerRequest::Projects,
        });
    }
    Ok(wanted)
}
