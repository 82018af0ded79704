//! Sites, the stash and posted offers, as far as the viewer knows them.

use crate::campaign::Snowflake;
use crate::catalogue::Id;
use crate::rules::Lack;
use crate::rules::gathering::SiteRule;
use crate::store::{Commission, PostedOffer, Site};
use crate::time::Minutes;
use crate::world::viewer::Viewer;
use crate::world::{Result, goods, scene, sites, stash};

/// An open site, with no trace of its hidden finds or of any stock.
pub struct SeenSite {
    pub id: Id,
    pub name: String,
    pub description: String,
    pub channel: Option<Snowflake>,
    pub is_creature: bool,
    /// A try gives each find that it reaches, instead of drawing one.
    pub gives_all: bool,
    pub hunters: Vec<String>,
    /// Each with its quantity, and any DC of its own.
    pub finds: Vec<(String, Option<i64>)>,
}

/// What a try would be for one character.
pub struct Outlook {
    pub time: Minutes,
    pub check: String,
    pub chance: f64,
    pub tries_left: Option<i64>,
}

impl<'w> Viewer<'w> {
    pub fn sites(&self, character: Id) -> Result<Vec<SeenSite>> {
        let open =
            self.world.store.sites()?.into_iter().filter(|it| it.is_open() && it.admits(character));
        open.map(|site| self.seen_site(site)).collect()
    }

    /// The caller has made sure that it is open, or has only just been used up.
    pub fn site(&self, id: Id) -> Result<SeenSite> {
        self.seen_site(self.world.store.get(id)?)
    }

    fn seen_site(
        &self,
        Site { id, name, fields, finds, channel, creature, hunters, tries: _, removed: _ }: Site,
    ) -> Result<SeenSite> {
        let mut shown = Vec::new();
        for find in finds.into_iter().filter(|find| !find.hidden) {
            let Some(entry) = find.entry else { continue };
            shown.push((
                format!("{} {}", find.quantity, self.world.store.entry(entry)?.name),
                find.dc,
            ));
        }
        let hunters = hunters.into_iter().map(|it| self.name_of(it)).collect::<Result<_>>()?;
        let description = fields.text("description").to_owned();
        Ok(SeenSite {
            id,
            name,
            description,
            channel,
            is_creature: creature,
            gives_all: crate::name::same(fields.text("finds"), "all"),
            hunters,
            finds: shown,
        })
    }

    /// Whether an open site is known to yield what is lacking.
    pub fn could_gather(&self, character: Id, lack: &Lack) -> bool {
        let (Lack::Goods(wanted, _), Ok(sites)) = (lack, self.world.store.sites()) else {
            return false;
        };
        let finds = sites
            .iter()
            .filter(|it| it.is_open() && it.admits(character))
            .flat_map(|site| &site.finds);
        let mut entries = finds
            .filter(|find| !find.hidden)
            .filter_map(|find| self.world.store.entry(find.entry?).ok());
        entries.any(|entry| entry.times(1).fits(wanted))
    }

    pub fn outlook(&self, site: Id, character: Id) -> Result<Outlook> {
        self.require_privy_to(character)?;
        let (site, crafter): (Site, _) =
            (self.world.store.get(site)?, scene::crafter(self.world, character)?);
        let rule = SiteRule::of(self.rules, &site.fields)?;
        let (check, chance) = rule.outlook(&crafter)?;
        let tries_left = sites::tries_left(self.world, &site, rule.limit, character)?;
        Ok(Outlook { time: rule.time(&crafter)?, check, chance, tries_left })
    }

    /// A viewer who is privy to the stash, and knows of its goods only what everyone does.
    pub fn of_stash(&self) -> Result<Option<(Viewer<'w>, Id)>> {
        self.world
            .store
            .stash()?
            .map(|stash| Ok((Self::of(self.world, Some(stash.id))?, stash.id)))
            .transpose()
    }

    pub fn has_an_estate(&self, character: Id) -> Result<bool> {
        self.require_privy_to(character)?;
        Ok(!stash::estate(self.world, character)?.is_empty())
    }

    /// Every one was posted for the whole channel.
    pub fn offers(&self) -> Result<Vec<PostedOffer>> {
        Ok(self.world.store.open_offers()?)
    }

    pub fn ordered(&self, commission: &Commission) -> Result<String> {
        Ok(self.world.store.entry(commission.recipe)?.name)
    }

    /// As a plan's `materials` would name them.
    pub fn supplied(&self, commission: &Commission) -> Result<Option<String>> {
        goods::as_materials(self.world, &commission.materials)
    }
}
