//! Questions for the odds, set up from only what the viewer knows.

use crate::catalogue::Id;
use crate::item::Item;
use crate::odds::{Prospect, Question, UnderWay};
use crate::rules::{Action, Cost};
use crate::store::{Project, Stage};
use crate::time::Minutes;
use crate::world::Result;
use crate::world::planner::Draft;
use crate::world::scene::{self, Running};
use crate::world::viewer::Viewer;

/// Other ways to start a project, each with its label, under a heading.
pub type Comparison = (String, Vec<(String, Draft)>);

pub struct SeenOdds {
    pub crafter: String,
    pub project: String,
    pub assumes_no_secret: bool,
    pub is_unidentified: bool,
    /// The label of the action whose calendar time is running, and how much of that is left.
    pub under_way: Option<(String, Minutes)>,
    pub paid: Minutes,
    pub question: Question,
}

impl Viewer<'_> {
    pub fn odds(&self, project: Id) -> Result<SeenOdds> {
        let project = Project { stage: Stage::Active, ..self.world.store.get(project)? };
        self.require_privy_to(project.character)?;
        let Running { procedure, scene, state, actions, .. } =
            Running::seen(self.world, &project, &self.sight)?;
        let awaited = self.awaited(&project, &actions);
        let under_way = awaited.map(|(action, left)| UnderWay { action: action.id.clone(), left });
        let label = self.whose_knowledge(&scene.crafter.name);
        Ok(SeenOdds {
            crafter: scene.crafter.name.clone(),
            assumes_no_secret: scene::is_veiled(&scene)
                || !procedure.are_alike(&state, &project.state)?,
            is_unidentified: scene.item.as_ref().is_some_and(Item::is_unidentified),
            under_way: awaited.map(|(action, left)| (action.label.clone(), left)),
            paid: project.paid,
            project: project.name,
            question: Question {
                is_brief: false,
                procedure,
                workday: self.rulebook.workday(),
                main: Prospect { label, scene, state, under_way },
                comparisons: Vec::new(),
            },
        })
    }

    fn awaited<'a>(
        &self,
        project: &Project,
        actions: &'a [Action],
    ) -> Option<(&'a Action, Minutes)> {
        let wait = project.waiting.as_ref()?;
        let action = actions.iter().find(|action| action.id == wait.action)?;
        let Cost::Calendar(time) = action.cost else { return None };
        let left = wait.since.0 + time.0 - self.campaign.calendar(self.now).0;
        Some((action, Minutes(left.max(0))))
    }

    fn whose_knowledge(&self, crafter: &str) -> String {
        if self.is_gm() {
            "secrets included".to_owned()
        } else {
            format!("from what {crafter} knows")
        }
    }

    pub(super) fn odds_of_plan(&self, draft: &Draft, comparisons: Vec<Comparison>) -> Question {
        let prospect = |label: String, draft: &Draft| {
            let mut scene = scene::veiled(draft.scene.clone(), &self.sight);
            scene.terms.coins = draft.plan.coins;
            Prospect { label, scene, state: draft.plan.state.clone(), under_way: None }
        };
        let compared = |(heading, ways): Comparison| {
            (heading, ways.into_iter().map(|(label, draft)| prospect(label, &draft)).collect())
        };
        Question {
            is_brief: false,
            procedure: draft.procedure,
            workday: self.rulebook.workday(),
            main: prospect(self.whose_knowledge(&draft.scene.crafter.name), draft),
            comparisons: comparisons.into_iter().map(compared).collect(),
        }
    }
}
