//! A plan, as its crafter or a GM knows it.

use crate::world::outputs;
use std::collections::HashMap;

use crate::campaign::Moment;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::good::Quote;
use crate::money::Coins;
use crate::name::{self, Names};
use crate::odds::Question;
use crate::rules::{Extras, Lack, Plan, Task, Terms};
use crate::world::ingredients::ItemSlot;
use crate::world::planner::{Draft, Planner};
use crate::world::shop::{self, OnSale};
use crate::world::supplies::Swap;
use crate::world::viewer::{Comparison, Viewer};
use crate::world::{Result, approval, downtime, scene};

pub struct SeenPlan {
    pub character: Id,
    pub crafter: String,
    pub purse: Coins,
    pub name: String,
    pub terms: Terms,
    pub item: Option<Id>,
    pub is_veiled: bool,
    pub needs_approval: bool,
    /// Without its state. A choice between recipes has its options filled in.
    pub plan: Plan<()>,
    /// Whether the crafter can name any materials for it.
    pub takes_materials: bool,
    pub swaps: Vec<Swap>,
    pub item_slots: Vec<ItemSlot>,
    /// For each of the lacking goods that the crafter could make, the recipe.
    pub sources: HashMap<String, (Id, String)>,
    pub quote: Quote,
    /// Each of the lacking goods that is for sale.
    pub prices: HashMap<String, OnSale>,
    /// The known recipe that a new invention's name comes close to.
    pub namesake: Option<(Id, String)>,
    pub odds: Option<Question>,
    /// For work with no roll in it, when it would be done; `None` within if that is at once.
    pub done_at: Option<Option<Moment>>,
    pub owed: Option<Coins>,
}

impl Viewer<'_> {
    pub fn plan(
        &self,
        planner: &Planner,
        draft: Draft,
        comparisons: Vec<Comparison>,
    ) -> Result<SeenPlan> {
        self.require_privy_to(planner.crafter.id)?;
        let (name, quote) = (draft.name(), draft.quote());
        let needs_approval = approval::is_needed(self.world, &draft.scene.terms, &draft.plan);
        let has_odds = draft.scene.terms.task != Task::Learn;
        let odds = has_odds.then(|| self.odds_of_plan(&draft, comparisons));
        let scene = scene::veiled(draft.scene, &self.sight);
        let stretch = draft.procedure.stretch(&scene, &draft.plan.state)?.filter(|it| it.finishes);
        let held = self.downtime(planner.crafter.id)?;
        let owed = draft.procedure.owed(&draft.plan.state);
        let needs = draft.procedure.needs(&scene.terms);
        let mut plan = draft.plan.map(drop);
        if self.is_gm() {
            let Plan { lines, risk, warnings, .. } = draft.procedure.plan(&scene)?;
            (plan.lines, plan.risk, plan.warnings) = (lines, risk, warnings);
        }
        if outputs::is_cursed(&scene.terms.subject) {
            plan.warnings
                .push("Cursed: a GM will design its curse when it is finished.".to_owned());
        } else if scene.terms.task == Task::Craft {
            let cursed =
                outputs::cursed_among(self.world, &scene.terms.subject, self.sight.visible())?;
            plan.warnings.extend((!cursed.is_empty()).then(|| {
                let cursed = name::some_of(cursed, "and");
                format!("Cursed: a GM will design a curse for each {cursed} when it is finished.")
            }));
        }
        for choice in plan.choices.iter_mut().filter(|choice| choice.options.is_empty()) {
            choice.options = self.other_recipes(planner, &scene.terms.subject)?;
        }
        let shop = if plan.lacks.is_empty() { Vec::new() } else { shop::everything(self.world)? };
        let price = |lack: &Lack| match lack {
            Lack::Goods(name, _) => {
                shop::remedy(&shop, lack).map(|(it, _)| (name.clone(), it.clone()))
            }
            Lack::Other(_) => None,
        };
        Ok(SeenPlan {
            character: planner.crafter.id,
            crafter: planner.crafter.name.clone(),
            purse: planner.crafter.coins,
            name,
            item: scene.item.as_ref().map(|item| item.id),
            is_veiled: scene::is_veiled(&scene),
            needs_approval,
            sources: self.sources(planner, &plan.lacks, scene.terms.subject.id)?,
            item_slots: draft.item_slots,
            prices: plan.lacks.iter().filter_map(price).collect(),
            namesake: self.namesake(planner, &scene.terms)?,
            terms: scene.terms,
            plan,
            takes_materials: !needs.slots.is_empty() || needs.extras != Extras::Refused,
            swaps: draft.swaps,
            quote,
            odds,
            owed,
            done_at: stretch.map(|it| downtime::when_in_hand(self.world, it.downtime, held)),
        })
    }

    fn sources(
        &self,
        planner: &Planner,
        lacks: &[Lack],
        own: Id,
    ) -> Result<HashMap<String, (Id, String)>> {
        let (store, visible, mut sources) =
            (&self.world.store, planner.sight.visible(), HashMap::new());
        let wanted: Vec<_> = lacks
            .iter()
            .filter_map(|lack| match lack {
                Lack::Goods(name, _) => Some(name),
                Lack::Other(_) => None,
            })
            .collect();
        let converters =
            if wanted.is_empty() { Vec::new() } else { store.recipes_with_outputs(visible)? };
        for goods in wanted {
            let gives = |it: &&Entry| {
                it.makes().is_ok_and(|all| all.iter().any(|(_, name)| name::same(name, goods)))
            };
            let namesake = store
                .entry_named(EntryKind::Recipe, goods)?
                .filter(|it| it.fields.get("makes").is_none());
            if let Some(recipe) = converters.iter().find(gives).cloned().or(namesake)
                && recipe.id != own
                && store.is_visible(recipe.id, visible)?
            {
                sources.insert(goods.clone(), (recipe.id, recipe.name));
            }
        }
        Ok(sources)
    }

    /// Those of the subject's kind come first.
    fn other_recipes(&self, planner: &Planner, subject: &Entry) -> Result<Vec<(String, String)>> {
        let mut recipes = self.world.store.catalogue(EntryKind::Recipe, planner.sight.visible())?;
        recipes.retain(|recipe| recipe.id != subject.id);
        recipes.sort_by_key(|recipe| recipe.category() != subject.category());
        Ok(recipes.into_iter().map(|recipe| (recipe.name.clone(), recipe.name)).collect())
    }

    /// Where any name can be invented, a slip or part of a name would otherwise pass for a new one.
    fn namesake(&self, planner: &Planner, terms: &Terms) -> Result<Option<(Id, String)>> {
        if terms.task != Task::Craft || !terms.is_invention() {
            return Ok(None);
        }
        let known =
            self.world.store.names(EntryKind::Recipe, planner.sight.visible(), "", i64::MAX)?;
        let names: Names = known.iter().map(|(_, name)| name).collect();
        let meant = names.likeliest(&terms.subject.name);
        Ok(known.into_iter().find(|(_, name)| Some(name.as_str()) == meant))
    }
}
