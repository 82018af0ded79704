//! Autocomplete. It offers only what the same person's command could name.

use super::complete::{best, fields, list, names};
use super::{help, history, inspect};
use crate::catalogue::EntryKind;
use crate::fields::find_field;
use crate::money::Coins;
use crate::rules::Task;
use crate::rules::shared::LORE;
use crate::service::crafting::work;
use crate::service::desk::{AsGm, Desk};
use crate::service::dispatch::{Trail, Visit};
use crate::service::gm::{grants, items};
use crate::service::people::{acting, claims};
use crate::service::property::range::Range;
use crate::service::view::Outcome;
use crate::service::{Order, PlayerRequest, Ref, Suggest, Suggestion, campaigns, naming};
use crate::store::{Character, Visible};
use crate::world::planner::{self, Bench};
use crate::world::scene::{self, Running};
use crate::world::{Sight, belongings};
use crate::{name, typed};

/// The platform's limits.
const MOST: usize = 25;
const CHARS: usize = 100;

pub fn suggest(
    visit: Visit<'_>,
    what: &Suggest,
    character: Option<String>,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let found = match what {
        Suggest::HelpTopics => names(typed, help::topics()),
        Suggest::Campaigns => names(
            typed,
            campaigns::run_by_caller(&visit)?.into_iter().map(|campaign| campaign.name),
        ),
        _ => {
            let mut desk = Desk::open(visit, &mut Trail::default())?;
            match for_player(&desk, what, character.clone(), typed)? {
                Some(found) => found,
                None => {
                    for_gm(&desk.as_gm()?, what, character.as_deref().unwrap_or_default(), typed)?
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
    desk: &Desk<'_>,
    what: &Suggest,
    character: Option<String>,
    typed: &str,
) -> Outcome<Option<Vec<Suggestion>>> {
    let acting =
        || acting::character(desk, character.clone().map(Ref::Typed), &PlayerRequest::Sheet);
    let anyone = || acting().ok().map(|character| character.id);
    Ok(Some(match what {
        Suggest::Known(EntryKind::Enchantment) => enchantments(desk, Visible::To(anyone()), typed)?,
        Suggest::Known(kind) => names(typed, catalogue(desk, *kind, Visible::To(anyone()), typed)?),
        Suggest::Lessons => names(typed, lessons(desk, &acting()?)),
        Suggest::Materials => list(typed, |_| {
            Ok(belongings::stock(desk, acting()?.id)?
                .iter()
                .filter(|held| held.quantity > 0)
                .map(|held| typed::quoted(&held.entry.name))
                .collect())
        })?,
        Suggest::Items => {
            let character = acting()?.id;
            let under_way = planner::targets(desk, character, true)?
                .into_iter()
                .map(|(label, _)| label)
                .filter(|label| label.ends_with(name::UNDER_WAY));
            [
                stacks(desk, character, &Sight::of(desk, Some(character))?, typed)?,
                names(typed, under_way),
            ]
            .concat()
        }
        Suggest::Projects => open_projects(desk, &acting()?, typed)?,
        Suggest::AllProjects => {
            let character = if desk.is_gm() && character.is_none() && !acting::has_character(desk)?
            {
                None
            } else {
                Some(acting()?)
            };
            names(
                typed,
                history::projects(desk, character.as_ref())?
                    .into_iter()
                    .rev()
                    .map(|(label, _)| label),
            )
        }
        Suggest::Actions { project } => actions(desk, &acting()?, project.clone(), typed)?,
        Suggest::Styles => names(
            typed,
            find_field(&desk.book.option, "style").into_iter().flat_map(|field| &field.options),
        ),
        Suggest::Options => fields(&desk.book.option, typed),
        Suggest::Inspectable => {
            let sight = Sight::of(desk, anyone())?;
            let held = sight
                .character
                .map(|character| stacks(desk, character, &sight, typed))
                .transpose()?
                .unwrap_or_default();
            let entries = inspect::some_in_reach(desk, &sight, typed, MOST as i64)?
                .into_iter()
                .map(|(_, name)| name)
                .filter(|name| held.iter().all(|each| each.value != *name));
            let entries = names(typed, entries);
            [held, entries].concat()
        }
        Suggest::Shop => list(typed, |_| Ok(Range::for_sale(desk, None)?.spellings()))?,
        Suggest::Belongings => list(typed, |_| held(desk, &acting()?))?,
        Suggest::OwnCharacters if !desk.is_gm() => {
            characters(typed, desk.books.characters_of(desk.caller().member)?)
        }
        Suggest::OwnCharacters => {
            let mut all = desk.books.characters()?;
            all.sort_by_key(|each| each.member != Some(desk.caller().member));
            characters(typed, all)
        }
        Suggest::Characters => characters(
            typed,
            desk.books.characters()?.into_iter().filter(|each| !each.standing.is_frozen()),
        ),
        Suggest::Unclaimed => characters(typed, claims::unclaimed(desk)?),
        Suggest::Stats => fields(
            &desk
                .rules
                .stats(&desk.house)
                .into_iter()
                .filter(|field| !field.gm_only)
                .collect::<Vec<_>>(),
            typed,
        ),
        _ => return Ok(None),
    }))
}

fn for_gm(
    desk: &AsGm<'_, '_>,
    what: &Suggest,
    character: &str,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let holder = || acting::anyone(desk, character);
    Ok(match what {
        Suggest::GmCharacters => characters(typed, desk.books.characters()?),
        Suggest::GmParty => list(typed, |_| {
            let characters = desk.books.characters()?.into_iter().map(|it| typed::quoted(&it.name));
            Ok([grants::EVERYONE.to_owned()].into_iter().chain(characters).collect())
        })?,
        Suggest::GmGoods => list(typed, |part| grantable(desk, part))?,
        Suggest::GmBelongings => list(typed, |_| held(desk, &holder()?))?,
        Suggest::GmEntries(Some(kind)) => {
            names(typed, catalogue(desk, *kind, Visible::ToGm, typed)?)
        }
        Suggest::GmEntries(None) => {
            let mut entries = Vec::new();
            for kind in EntryKind::ALL {
                entries.extend(
                    catalogue(desk, kind, Visible::ToGm, typed)?
                        .iter()
                        .map(|name| format!("{} {name}", kind.word())),
                );
            }
            names(typed, entries)
        }
        Suggest::GmFields(kind) => fields(desk.book.fields_of(*kind), typed),
        Suggest::GmStats => fields(&desk.rules.stats(&desk.house), typed),
        Suggest::GmHouse => fields(&desk.book.house, typed),
        Suggest::GmItemFields => fields(&items::declared(desk), typed),
        Suggest::GmProjects => open_projects(desk, &holder()?, typed)?,
        Suggest::GmSecrets if character.is_empty() => {
            let materials = desk.books.catalogue(EntryKind::Material, Visible::ToGm)?.into_iter();
            names(
                typed,
                materials
                    .filter(|entry| !entry.fields.text("secret").is_empty())
                    .map(|entry| entry.name),
            )
        }
        Suggest::GmItems | Suggest::GmSecrets => {
            stacks(desk, holder()?.id, &Sight::of_gm(desk), typed)?
        }
        _ => Vec::new(),
    })
}

fn held(desk: &Desk<'_>, character: &Character) -> Outcome<Vec<String>> {
    Ok(Range::held_by(desk, character)?.without_spent_tokens(desk)?.spellings())
}

fn catalogue(
    desk: &Desk<'_>,
    kind: EntryKind,
    visible: Visible,
    part: &str,
) -> Outcome<Vec<String>> {
    Ok(desk
        .books
        .names(kind, visible, part, MOST as i64)?
        .into_iter()
        .map(|(_, name)| name)
        .collect())
}

/// Each label says what it costs, since enchanting may take that with no plan shown first.
fn enchantments(desk: &Desk<'_>, visible: Visible, typed: &str) -> Outcome<Vec<Suggestion>> {
    let mut found = Vec::new();
    for (id, value) in desk.books.names(EntryKind::Enchantment, visible, typed, MOST as i64)? {
        let entry = desk.books.entry(id)?;
        let coins = desk.rules.enchanting_cost(&entry, &desk.house);
        let materials = entry.fields.amounts("materials").iter();
        let mut cost: Vec<_> = materials.map(|(count, what)| format!("{count} {what}")).collect();
        cost.extend((coins > Coins::NONE).then(|| coins.to_string()));
        let cost = if cost.is_empty() { "only time".to_owned() } else { cost.join(", ") };
        found.push(Suggestion { label: format!("{value}{}takes {cost}", name::LABEL_MARK), value });
    }
    Ok(found)
}

/// Each way to make the choices that learning offers. Free research has none.
fn lessons(desk: &Desk<'_>, character: &Character) -> Vec<String> {
    let order = Order { task: Task::Learn, ..Order::default() };
    let draft = Bench::of(desk, character).ok().and_then(|bench| bench.draft(desk, &order).ok());
    let choices = draft.into_iter().flat_map(|draft| draft.plan.choices);
    let words = choices.map(|choice| Vec::from_iter(choice.options.into_iter().map(|each| each.0)));
    let combine = |nouns: Vec<String>, adjectives: Vec<String>| {
        let each = |noun| adjectives.iter().map(move |adjective| format!("{adjective} {noun}"));
        nouns.iter().flat_map(each).collect()
    };
    words.reduce(combine).unwrap_or_default()
}

fn grantable(desk: &Desk<'_>, part: &str) -> Outcome<Vec<String>> {
    let lore = desk.book.teaches_materials().then_some((LORE, EntryKind::Material));
    let taught = [EntryKind::Recipe, EntryKind::Enchantment].map(|kind| (kind.word(), kind));
    let taught = taught
        .into_iter()
        .chain(lore)
        .find_map(|(word, kind)| Some((word, kind, part.strip_prefix(word)?)));
    if let Some((word, kind, rest)) = taught {
        return Ok(catalogue(desk, kind, Visible::ToGm, rest)?
            .iter()
            .map(|name| format!("{word} {}", typed::quoted(name)))
            .collect());
    }
    let mut goods = desk.book.tokens.clone();
    for kind in EntryKind::ALL {
        goods.extend(
            catalogue(desk, kind, Visible::ToGm, part)?.iter().map(|name| typed::quoted(name)),
        );
    }
    Ok(goods)
}

fn characters(typed: &str, all: impl IntoIterator<Item = Character>) -> Vec<Suggestion> {
    names(typed, all.into_iter().map(|each| each.name))
}

fn open_projects(desk: &Desk<'_>, character: &Character, typed: &str) -> Outcome<Vec<Suggestion>> {
    Ok(names(
        typed,
        scene::labelled(desk.books.open_projects_of(character.id)?)
            .into_iter()
            .map(|(label, _)| label),
    ))
}

/// Numbered handles say what sets each apart.
fn stacks(
    desk: &Desk<'_>,
    character: crate::catalogue::Id,
    sight: &Sight,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let labelled = belongings::stacks(desk, character, sight)?.into_iter().map(|stack| {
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
    desk: &Desk<'_>,
    character: &Character,
    project: Option<String>,
    typed: &str,
) -> Outcome<Vec<Suggestion>> {
    let Some(project) = naming::project(desk, character, project.map(Ref::Typed).as_ref())? else {
        return Ok(Vec::new());
    };
    let open = Running::for_crafter(desk, &project)?
        .actions
        .into_iter()
        .filter(|action| !action.is_for_gm() && action.lacks.is_empty());
    let abandon = Suggestion { label: "Abandon".to_owned(), value: work::ABANDON.to_owned() };
    Ok(best(
        typed,
        open.map(|action| Suggestion { label: action.label, value: action.id }).chain([abandon]),
    ))
}
