//! Autocomplete. It offers only what the same person's command could name.

mod complete;

use self::complete::{best, fields, list, names};
use crate::cards::{self, Outcome};
use crate::catalogue::EntryKind;
use crate::fields::find_field;
use crate::money::Coins;
use crate::request::{Order, PlayerRequest, Ref, Work};
use crate::rules::shared::LORE;
use crate::rules::{Task, gathering};
use crate::service::shared::range::Range;
use crate::service::shared::{
    AsGm, Interaction, RequestState, Transaction, acting, founding, held_items, naming, parties,
};
use crate::service::{Suggest, Suggestion};
use crate::store::{Character, Visible};
use crate::world::planner::{self, Planner};
use crate::world::scene::{self, Running};
use crate::world::{Sight, belongings, claims, starters};
use crate::{name, typed};

/// The platform's limits.
const MOST: usize = 25;
const CHARS: usize = 100;

pub fn suggest(
    interaction: Interaction<'_>,
    what: &Suggest,
    character: Option<String>,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let found = match what {
        Suggest::HelpTopics => names(typed, cards::help::topics()),
        Suggest::Campaigns => names(
            typed,
            founding::run_by_caller(&interaction)?.into_iter().map(|campaign| campaign.name),
        ),
        _ => {
            let mut tx = Transaction::open(interaction, &mut RequestState::default())?;
            match for_player(&tx, what, character.clone(), typed)? {
                Some(found) => found,
                None => {
                    for_gm(&tx.as_gm()?, what, character.as_deref().unwrap_or_default(), typed)?
                }
            }
        }
    };
    let fitting = found.into_iter().filter(|each| each.value.chars().count() <= CHARS).take(MOST);
    Ok(fitting
        .map(|each| Suggestion { label: name::clipped(&each.label, CHARS), ..each })
        .collect())
}

/// `None` for a list that is not a player's.
fn for_player(
    tx: &Transaction<'_>,
    what: &Suggest,
    character: Option<String>,
    typed: &str,
) -> Outcome<Option<Vec<Suggestion>>> {
    let acting = || acting::character(tx, character.clone().map(Ref::Typed), &PlayerRequest::Sheet);
    let anyone = || acting().ok().map(|character| character.id);
    Ok(Some(match what {
        Suggest::Known(EntryKind::Enchantment) => enchantments(tx, Visible::To(anyone()), typed)?,
        Suggest::Known(kind) => names(typed, catalogue(tx, *kind, Visible::To(anyone()), typed)?),
        Suggest::Lessons => names(typed, lessons(tx, &acting()?)),
        Suggest::Materials => list(typed, |_| {
            Ok(belongings::stock(tx, acting()?.id)?
                .iter()
                .filter(|held| held.quantity > 0)
                .map(|held| typed::quoted(&held.entry.name))
                .collect())
        })?,
        Suggest::Items => {
            let character = acting()?.id;
            let under_way = planner::targets(tx, character, true)?
                .into_iter()
                .map(|(label, _)| label)
                .filter(|label| label.ends_with(name::UNDER_WAY));
            [
                stacks(tx, character, &Sight::of(tx, Some(character))?, typed)?,
                names(typed, under_way),
            ]
            .concat()
        }
        Suggest::Projects => open_projects(tx, &acting()?, typed)?,
        Suggest::AllProjects => {
            let character = if tx.is_gm() && character.is_none() && !acting::has_character(tx)? {
                None
            } else {
                Some(acting()?)
            };
            names(
                typed,
                naming::projects_on_record(tx, character.as_ref())?
                    .into_iter()
                    .rev()
                    .map(|(label, _)| label),
            )
        }
        Suggest::Actions { project } => actions(tx, &acting()?, project.clone(), typed)?,
        Suggest::Styles => names(
            typed,
            find_field(&tx.rulebook.option, "style").into_iter().flat_map(|field| &field.options),
        ),
        Suggest::Options => fields(&tx.rulebook.option, typed),
        Suggest::Inspectable => {
            let sight = Sight::of(tx, anyone())?;
            let held = sight
                .character
                .map(|character| stacks(tx, character, &sight, typed))
                .transpose()?
                .unwrap_or_default();
            let entries = tx
                .viewer(sight.character)?
                .some_in_reach(typed, MOST as i64)?
                .into_iter()
                .map(|(_, name)| name)
                .filter(|name| held.iter().all(|each| each.value != *name));
            let entries = names(typed, entries);
            [held, entries].concat()
        }
        Suggest::Shop => list(typed, |_| Ok(Range::for_sale(tx, None)?.spellings()))?,
        Suggest::Stashed => {
            list(typed, |_| tx.store.stash()?.map_or(Ok(Vec::new()), |stash| held(tx, &stash)))?
        }
        Suggest::Sites => {
            names(typed, tx.viewer(None)?.sites(acting()?.id)?.into_iter().map(|site| site.name))
        }
        Suggest::Belongings => list(typed, |_| held(tx, &acting()?))?,
        Suggest::OwnCharacters if !tx.is_gm() => {
            characters(typed, tx.store.characters_of(tx.caller().member)?)
        }
        Suggest::OwnCharacters => {
            let mut all = tx.store.characters()?;
            all.sort_by_key(|each| each.member != Some(tx.caller().member));
            characters(typed, all)
        }
        Suggest::Characters => characters(
            typed,
            tx.store.characters()?.into_iter().filter(|each| !each.standing.is_frozen()),
        ),
        Suggest::Unclaimed => characters(typed, claims::unclaimed(tx)?),
        Suggest::Stats => fields(
            &tx.rules
                .stats(&tx.house)
                .into_iter()
                .filter(|field| !field.gm_only)
                .collect::<Vec<_>>(),
            typed,
        ),
        _ => return Ok(None),
    }))
}

fn for_gm(
    tx: &AsGm<'_, '_>,
    what: &Suggest,
    character: &str,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let holder = || acting::anyone(tx, character);
    let own_rule = tx.rulebook.own_rule.as_ref();
    Ok(match what {
        Suggest::GmCharacters => characters(typed, tx.store.characters()?),
        Suggest::GmParty => list(typed, |_| {
            let characters = tx.store.characters()?.into_iter().map(|it| typed::quoted(&it.name));
            Ok([parties::EVERYONE.to_owned()].into_iter().chain(characters).collect())
        })?,
        Suggest::GmGoods => list(typed, |part| grantable(tx, part))?,
        Suggest::GmBelongings => list(typed, |_| held(tx, &holder()?))?,
        Suggest::GmEntries(Some(kind)) => names(typed, catalogue(tx, *kind, Visible::ToGm, typed)?),
        Suggest::GmEntries(None) => {
            let mut entries = vec![starters::UNUSED.to_owned()];
            for kind in EntryKind::ALL {
                entries.extend(
                    catalogue(tx, kind, Visible::ToGm, typed)?
                        .iter()
                        .map(|name| format!("{} {name}", kind.word())),
                );
            }
            names(typed, entries)
        }
        Suggest::GmFields(kind) => fields(tx.rulebook.fields_of(*kind), typed),
        Suggest::GmStats => fields(&tx.rules.stats(&tx.house), typed),
        Suggest::GmSites => names(typed, tx.store.sites()?.into_iter().map(|site| site.name)),
        Suggest::GmSiteFields => fields(&gathering::FIELDS, typed),
        Suggest::GmHouse => fields(&tx.rulebook.house, typed),
        Suggest::GmRule => {
            fields(&own_rule.map(|it| it.fields(tx.rulebook)).unwrap_or_default(), typed)
        }
        Suggest::GmPresets => {
            let labelled = |it: &crate::rules::Preset| Suggestion {
                label: [&it.name, name::LABEL_MARK, &it.summary].concat(),
                value: it.name.clone(),
            };
            best(typed, own_rule.iter().flat_map(|rule| &rule.presets).map(labelled))
        }
        Suggest::GmItemFields => fields(&held_items::declared(tx), typed),
        Suggest::GmProjects => open_projects(tx, &holder()?, typed)?,
        Suggest::GmSecrets if character.is_empty() => {
            let materials = tx.store.catalogue(EntryKind::Material, Visible::ToGm)?.into_iter();
            names(
                typed,
                materials
                    .filter(|entry| !entry.fields.text("secret").is_empty())
                    .map(|entry| entry.name),
            )
        }
        Suggest::GmItems | Suggest::GmSecrets => {
            stacks(tx, holder()?.id, &Sight::of_gm(tx), typed)?
        }
        _ => Vec::new(),
    })
}

fn held(tx: &Transaction<'_>, character: &Character) -> Outcome<Vec<String>> {
    Ok(Range::held_by(tx, character)?.without_spent_tokens(tx)?.spellings())
}

fn catalogue(
    tx: &Transaction<'_>,
    kind: EntryKind,
    visible: Visible,
    part: &str,
) -> Outcome<Vec<String>> {
    Ok(tx
        .store
        .names(kind, visible, part, MOST as i64)?
        .into_iter()
        .map(|(_, name)| name)
        .collect())
}

/// Each label says what it costs, since enchanting may take that with no plan shown first.
fn enchantments(tx: &Transaction<'_>, visible: Visible, typed: &str) -> Outcome<Vec<Suggestion>> {
    let mut found = Vec::new();
    for (id, value) in tx.store.names(EntryKind::Enchantment, visible, typed, MOST as i64)? {
        let entry = tx.store.entry(id)?;
        let coins = tx.rules.enchanting_cost(&entry, &tx.house);
        let materials = entry.fields.amounts("materials").iter();
        let mut cost: Vec<_> = materials.map(|(count, what)| format!("{count} {what}")).collect();
        cost.extend((coins > Coins::NONE).then(|| coins.to_string()));
        let cost = if cost.is_empty() { "only time".to_owned() } else { cost.join(", ") };
        found.push(Suggestion { label: format!("{value}{}takes {cost}", name::LABEL_MARK), value });
    }
    Ok(found)
}

/// Each way to make the choices that learning offers. Free research has none.
fn lessons(tx: &Transaction<'_>, character: &Character) -> Vec<String> {
    let order = Order { task: Task::Learn, ..Order::default() };
    let draft = Planner::of(tx, character).ok().and_then(|planner| planner.draft(tx, &order).ok());
    let choices = draft.into_iter().flat_map(|draft| draft.plan.choices);
    let words = choices.map(|choice| Vec::from_iter(choice.options.into_iter().map(|each| each.0)));
    let combine = |nouns: Vec<String>, adjectives: Vec<String>| {
        let each = |noun| adjectives.iter().map(move |adjective| format!("{adjective} {noun}"));
        nouns.iter().flat_map(each).collect()
    };
    words.reduce(combine).unwrap_or_default()
}

fn grantable(tx: &Transaction<'_>, part: &str) -> Outcome<Vec<String>> {
    let lore = tx.rulebook.teaches_materials().then_some((LORE, EntryKind::Material));
    let taught = [EntryKind::Recipe, EntryKind::Enchantment].map(|kind| (kind.word(), kind));
    let taught = taught
        .into_iter()
        .chain(lore)
        .find_map(|(word, kind)| Some((word, kind, part.strip_prefix(word)?)));
    if let Some((word, kind, rest)) = taught {
        return Ok(catalogue(tx, kind, Visible::ToGm, rest)?
            .iter()
            .map(|name| format!("{word} {}", typed::quoted(name)))
            .collect());
    }
    let mut goods = tx.rulebook.tokens.clone();
    for kind in EntryKind::ALL {
        goods.extend(
            catalogue(tx, kind, Visible::ToGm, part)?.iter().map(|name| typed::quoted(name)),
        );
    }
    Ok(goods)
}

fn characters(typed: &str, all: impl IntoIterator<Item = Character>) -> Vec<Suggestion> {
    names(typed, all.into_iter().map(|each| each.name))
}

fn open_projects(
    tx: &Transaction<'_>,
    character: &Character,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    Ok(names(
        typed,
        scene::labelled(tx.store.open_projects_of(character.id)?)
            .into_iter()
            .map(|(label, _)| label),
    ))
}

/// Numbered handles say what sets each apart.
fn stacks(
    tx: &Transaction<'_>,
    character: crate::catalogue::Id,
    sight: &Sight,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let labelled = belongings::stacks(tx, character, sight)?.into_iter().map(|stack| {
        let label = if stack.handle == stack.name {
            stack.name
        } else {
            [&stack.handle, name::LABEL_MARK, &belongings::in_one_line(&stack.properties)].concat()
        };
        Suggestion { label, value: stack.handle }
    });
    Ok(best(typed, labelled))
}

fn actions(
    tx: &Transaction<'_>,
    character: &Character,
    project: Option<String>,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let Some(project) = naming::project(tx, character, project.map(Ref::Typed).as_ref())? else {
        return Ok(Vec::new());
    };
    let open = Running::for_crafter(tx, &project)?
        .actions
        .into_iter()
        .filter(|action| !action.is_for_gm() && action.lacks.is_empty());
    let abandon = Suggestion { label: "Abandon".to_owned(), value: Work::ABANDON.to_owned() };
    Ok(best(
        typed,
        open.map(|action| Suggestion { label: action.label, value: action.id }).chain([abandon]),
    ))
}
