//! The outbox of project cards that a change has left behind.

use crate::campaign::{CampaignId, Snowflake};
use crate::cards::{self, Error, Outcome, Refresh, View};
use crate::catalogue::Id;
use crate::request::Caller;
use crate::service::Service;
use crate::service::shared::{Interaction, RequestState, Transaction};
use crate::store::{CardBehind, Project, ProjectCard, StoredCard};
use crate::world::viewer::Viewer;

impl Service {
    pub async fn cards_behind(&self) -> anyhow::Result<Vec<CardBehind>> {
        self.database.read(|host| Ok(host.cards_behind()?)).await
    }

    /// Draws a card, if it is still behind. It stays so until it is reported done.
    pub async fn due_refresh(&self, card: CardBehind) -> anyhow::Result<Option<Refresh>> {
        let pending = self.pending(Caller { guild: card.guild, ..Caller::default() });
        let drawing =
            pending.doing(move |interaction| refreshed(interaction, card.campaign, card.id));
        self.database.write(drawing).await
    }

    /// `message` is where the card now is, or `None` if Discord will take it nowhere.
    pub async fn refresh_done(
        &self,
        done: &Refresh,
        message: Option<Snowflake>,
    ) -> anyhow::Result<()> {
        let (campaign, project, entry, was) =
            (done.campaign, done.project, done.entry, done.message);
        self.database
            .write(move |host| {
                let store = host.store(campaign);
                let Some(mut card) = store.find::<ProjectCard>(project)? else { return Ok(()) };
                match was {
                    None => {
                        card.announces = false;
                        if message.is_some() {
                            let id = ProjectCard::of_item(project);
                            let of_item = ProjectCard { id, message, behind: None, ..card };
                            store.save_project_card(&of_item)?;
                        }
                    }
                    // A reply may have taken the card's place meanwhile.
                    was if was != card.message => return Ok(()),
                    Some(_) => {
                        (card.message, card.behind) =
                            (message, card.behind.filter(|it| *it != entry))
                    }
                }
                Ok(match card.message {
                    Some(_) => store.save_project_card(&card),
                    None => store.drop_project_card(project),
                }?)
            })
            .await
    }

    /// Takes note of the message that a reply with [`cards::Sequel::ProjectCard`] became.
    pub async fn card_posted(
        &self,
        campaign: CampaignId,
        project: Id,
        channel: Snowflake,
        message: Snowflake,
    ) -> anyhow::Result<()> {
        self.database
            .write(move |host| {
                let (store, message) = (host.store(campaign), Some(message));
                if host.campaign(campaign)?.is_some() {
                    let old = store.find::<ProjectCard>(project)?.unwrap_or_default();
                    store.save_project_card(&ProjectCard {
                        id: project,
                        channel,
                        message,
                        ..old
                    })?;
                }
                Ok(())
            })
            .await
    }
}

fn refreshed(
    mut interaction: Interaction<'_>,
    campaign: CampaignId,
    project: Id,
) -> anyhow::Result<Option<Refresh>> {
    let store = interaction.host.store(campaign);
    let Some(posted @ ProjectCard { behind: Some(entry), channel, .. }) = store.find(project)?
    else {
        return Ok(None);
    };
    let view = match drawn(interaction.again(), campaign, posted) {
        Ok(view) => view,
        Err(Error::Refused(_)) => return Ok(store.drop_project_card(project).map(|()| None)?),
        Err(Error::Fault(fault)) => return Err(fault),
    };
    let stored = StoredCard { campaign: Some(campaign), ..StoredCard::default() };
    let card = view.seal(|controls| interaction.store_card(stored, controls))?.card;
    let message = posted.message.filter(|_| !posted.announces);
    Ok(Some(Refresh { campaign, project, entry, channel, message, card }))
}

fn drawn(interaction: Interaction<'_>, campaign: CampaignId, posted: ProjectCard) -> Outcome {
    let mut state = RequestState { campaign: Some(campaign), ..RequestState::default() };
    let tx = Transaction::open(interaction, &mut state)?;
    let viewer = Viewer::everyone(&tx)?;
    let project = posted.item().unwrap_or(posted.id);
    match tx.store.find::<Project>(project)? {
        None => Ok(View::note("Undone", &["A GM has undone this project."])),
        Some(_) if posted.announces || posted.item().is_some() => {
            cards::finished::announced(&viewer, project)
        }
        Some(_) => cards::project::kept(&viewer, project),
    }
}
