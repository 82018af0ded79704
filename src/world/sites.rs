//! Gathering sites: keeping them, who may try at one, and those with which a campaign begins.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::campaign::Moment;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::Fields;
use crate::good::Good;
use crate::rules::gathering::{self, Find, Limit, SiteRule};
use crate::store::{Asset, Site, Visible};
use crate::time::Minutes;
use crate::world::{Result, World};
use crate::{limits, name, refuse};

const FINDS_OF_A_STARTER: usize = 4;

impl Site {
    pub fn is_open(&self) -> bool {
        !self.removed && self.fields.clone().or_defaults(&gathering::FIELDS).flag("open")
    }

    pub fn admits(&self, character: Id) -> bool {
        self.hunters.is_empty() || self.hunters.contains(&character)
    }
}

/// Adds a site that has no id yet, or else replaces the one with its id.
pub fn save(world: &mut World<'_>, mut site: Site) -> Result<Site> {
    SiteRule::of(world.rules, &site.fields)?;
    gathering::check_table(world.rulebook, &site.finds)?;
    if site.id == Id::NONE {
        if world.store.count_sites()? >= limits::SITES_PER_CAMPAIGN {
            refuse!(
                "A campaign has at most {} sites and creatures. Remove some first.",
                limits::SITES_PER_CAMPAIGN
            );
        }
        site.id = world.new_id();
    }
    site.finds.iter().filter_map(|find| find.entry).for_each(|entry| world.mention(entry));
    world.save(&site).map(|()| site)
}

/// The places, without the creatures.
pub fn named(world: &World<'_>, name: &str) -> Result<Option<Site>> {
    Ok(world.store.sites()?.into_iter().find(|site| !site.creature && name::same(&site.name, name)))
}

pub fn good_of(world: &World<'_>, entry: Id, count: i64) -> Result<Good> {
    let is_material = world.store.entry(entry)?.kind == EntryKind::Material;
    Ok(if is_material { Good::Material(entry, count) } else { Good::NewItems(entry, count) })
}

fn tally(site: &Site, day: Option<i64>) -> String {
    format!("tries:{}:{}", site.id.0, day.map(|day| day.to_string()).unwrap_or_default())
}

fn today(world: &World<'_>) -> i64 {
    world.campaign.calendar(world.now).0 / Minutes::DAY.0
}

pub fn tomorrow(world: &World<'_>) -> Moment {
    world.campaign.when_dated(world.now, Minutes::DAY.times(today(world) + 1))
}

/// `None` where there is no limit.
pub fn tries_left(
    world: &World<'_>,
    site: &Site,
    limit: Limit,
    character: Id,
) -> Result<Option<i64>> {
    Ok(match limit {
        Limit::None => None,
        Limit::InAll(most) => Some((most - site.tries).max(0)),
        Limit::ADay(most) => Some(
            (most
                - world
                    .store
                    .holding(character, &Asset::Tally(tally(site, Some(today(world)))))?)
            .max(0),
        ),
    })
}

pub fn count_try(
    world: &mut World<'_>,
    site: &mut Site,
    limit: Limit,
    character: Id,
) -> Result<()> {
    match limit {
        Limit::None => {}
        Limit::InAll(most) => {
            site.tries += 1;
            site.removed = site.creature && site.tries >= most;
        }
        Limit::ADay(_) => {
            let (any_day, this_day) = (tally(site, None), tally(site, Some(today(world))));
            // Earlier days' counts are cleared, so that they do not pile up.
            for (asset, count) in world.store.holdings(character)? {
                if matches!(&asset, Asset::Tally(key) if key.starts_with(&any_day) && *key != this_day)
                {
                    world.shift(character, asset, -count)?;
                }
            }
            world.shift(character, Asset::Tally(this_day), 1)?;
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct Starter {
    name: String,
    description: String,
    kinds: Vec<String>,
}

static STARTERS: LazyLock<Vec<Starter>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Declared {
        starter: Vec<Starter>,
    }
    toml::from_str::<Declared>(include_str!("../../data/sites.toml")).expect("site data").starter
});

/// Adds a few closed sites that yield the catalogue's plainest materials, and says how many.
pub fn add_starters(world: &mut World<'_>) -> Result<usize> {
    let mut plain = world.store.catalogue(EntryKind::Material, Visible::To(None))?;
    plain.retain(|it| {
        it.fields.text("secret").is_empty()
            && !it.fields.flag("rare")
            && it.fields.text("kind") != "tool"
    });
    plain.sort_by_key(|it| it.fields.maybe_number("price").unwrap_or(i64::MAX));
    let mut added = 0;
    for Starter { name, description, kinds } in STARTERS.iter() {
        let fits = |it: &mut Entry| {
            kinds.is_empty() || kinds.iter().any(|kind| name::same(kind, it.fields.text("kind")))
        };
        let yielded: Vec<_> = plain.extract_if(.., fits).collect();
        // Each is half as likely as the cheaper one before it.
        let find = |(at, entry): (usize, &Entry)| Find {
            weight: 1 << (FINDS_OF_A_STARTER - 1 - at),
            quantity: if at == 0 { "1d2" } else { "1" }.to_owned(),
            entry: Some(entry.id),
            ..Find::default()
        };
        let finds: Vec<_> = yielded.iter().take(FINDS_OF_A_STARTER).enumerate().map(find).collect();
        if !finds.is_empty() && named(world, name)?.is_none() {
            let fields =
                Fields::default().with("description", description.as_str()).with("step", "4 hours");
            let fields = fields.with("limit", "2 a day").with("open", false);
            save(world, Site { name: name.clone(), fields, finds, ..Site::default() })?;
            added += 1;
        }
    }
    Ok(added)
}
