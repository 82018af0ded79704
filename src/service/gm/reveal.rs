//! `/gm reveal`: telling one character, or everyone, a secret.

use std::collections::BTreeSet;

use crate::cards::{self, Outcome};
use crate::catalogue::{Entry, EntryKind, Id, Secret};
use crate::fields::find_field;
use crate::item::{Grasp, Item};
use crate::request::{PlayerRequest, Ref};
use crate::rules::Fact;
use crate::service::shared::{AsGm, Transaction, acting, held_items, naming, notices};
use crate::store::{Topic, Visible};
use crate::world::{Sight, knowledge, lore};
use crate::{name, refuse};

pub fn reveal(
    tx: &mut AsGm<'_, '_>,
    typed: &str,
    to: Option<&str>,
    holder: Option<&str>,
    category: Option<&str>,
) -> Outcome {
    let listener = to.map(|to| acting::anyone(tx, to)).transpose()?;
    let hearer = listener.as_ref().map(|each| each.id);
    let kind = category.map(name::checked).transpose()?;
    let (subject, name, hidden) = match holder {
        Some(holder) => secret_of_item(tx, holder, typed, kind.as_deref())?,
        None => secret_of_entry(tx, typed, kind.as_deref())?,
    };
    let (mut is_news, mut category) = (false, None);
    match hidden {
        Hidden::Whole(topic) => is_news = knowledge::teach(tx, hearer, topic, subject)?,
        Hidden::Lore => is_news = lore::teach(tx, hearer, subject)?,
        Hidden::Identity(item) => {
            is_news = knowledge::teach_part(tx, hearer, &item, knowledge::IDENTITY)?
        }
        Hidden::Materials(secrets, kind) => {
            for secret in secrets {
                is_news |= knowledge::teach_secret(tx, hearer, secret, kind.as_deref())?;
            }
            category = kind;
        }
    }
    let who = listener.as_ref().map_or("everyone", |each| &each.name);
    if !is_news {
        refuse!("That is already known to {who}.");
    }
    let limit = category.map(|category| format!(", for {category}")).unwrap_or_default();
    let words = format!("The secret of {name} is revealed to {who}{limit}. /inspect shows it.");
    let opens = PlayerRequest::Inspect { name: Ref::Row(subject) };
    tx.set_title("A GM reveals a secret");
    match &listener {
        Some(listener) => {
            tx.say_to(listener.id, words.clone());
            notices::alert_player(tx, listener, None, opens)?;
        }
        None => {
            tx.say(Fact::open(&words));
            notices::alert_everyone(tx, opens)?;
        }
    }
    Ok(cards::gm::report(tx.proof(), "Revealed", [words]))
}

enum Hidden {
    Whole(Topic),
    /// All that there is to learn of a catalogue entry.
    Lore,
    /// All that identifying the item would tell.
    Identity(Box<Item>),
    /// For one kind of item, or with `None` for all.
    Materials(Vec<Secret>, Option<String>),
}

fn secret_of_item(
    tx: &Transaction<'_>,
    holder: &str,
    typed: &str,
    kind: Option<&str>,
) -> Outcome<(Id, String, Hidden)> {
    let (_, item) = held_items::find(tx, holder, typed)?;
    let mut secrets = Vec::new();
    secrets.extend(item.curse.as_ref().map(|_| ("curse", Hidden::Whole(Topic::Curse))));
    secrets.extend(item.truth.as_ref().map(|_| ("false face", Hidden::Whole(Topic::Truth))));
    if Sight::of_everyone(tx)?.grasp(&item) == Grasp::Unidentified {
        secrets.push(("identity", Hidden::Identity(item.clone().into())));
    }
    let hidden = match (kind, secrets.len()) {
        (None, 0) => refuse!(
            "{} has no curse and is what it seems. To reveal what its materials hide, add kind:materials.",
            item.face.name
        ),
        (None, 1) => secrets.remove(0).1,
        (None, count) => refuse!(
            "{} has {} secrets. Say which to reveal, with {}.",
            item.face.name,
            if count == 2 { "two" } else { "three" },
            name::some_of(secrets.iter().map(|(word, _)| format!("kind:{word}")), "or")
        ),
        (Some(kind), _) => {
            let held = item.materials.iter().filter_map(|held| held.secret(&tx.rulebook.material));
            let held: Vec<_> = held.collect();
            if !held.is_empty() {
                let category = Some(item.category().to_owned()).filter(|kind| !kind.is_empty());
                secrets.push(("materials", Hidden::Materials(held, category)));
            }
            tx.dialogue.find(kind, "secret of that item's", secrets, |(word, _)| word)?.1
        }
    };
    Ok((item.id, item.face.name, hidden))
}

fn secret_of_entry(
    tx: &Transaction<'_>,
    typed: &str,
    kind: Option<&str>,
) -> Outcome<(Id, String, Hidden)> {
    let entry = match naming::entry_called(tx, EntryKind::Material, Visible::ToGm, typed)? {
        Some(material) => material,
        None => naming::any_entry(tx, typed)?,
    };
    let hidden = match entry.kind {
        EntryKind::Material if kind.is_none() && entry.fields.flag("rare") => Hidden::Lore,
        EntryKind::Material => match entry.times(1).secret(&tx.rulebook.material) {
            Some(secret) => {
                Hidden::Materials(vec![secret], kind.map(|it| kind_of_item(tx, it)).transpose()?)
            }
            None => refuse!(
                "{} has no secret. For an item made of it when it had one, name the item and its holder, with kind:materials.",
                entry.name
            ),
        },
        _ if tx.store.is_visible(entry.id, Visible::To(None))? => refuse!(
            "The {} {} is no secret. For an item, name its holder too.",
            entry.kind.word(),
            entry.name
        ),
        _ => Hidden::Lore,
    };
    Ok((entry.id, entry.name, hidden))
}

/// As the recipes spell it, since knowledge under any other spelling would never apply.
fn kind_of_item(tx: &Transaction<'_>, typed: &str) -> Outcome<String> {
    let field = find_field(&tx.rulebook.recipe, "category");
    if let Some(kind) = field.and_then(|field| field.exact_option(typed)) {
        return Ok(kind.clone());
    }
    let recipes = tx.store.catalogue(EntryKind::Recipe, Visible::ToGm)?;
    let mut kinds: BTreeSet<_> = recipes.iter().map(Entry::category).collect();
    kinds.extend(field.iter().flat_map(|field| &field.options).map(String::as_str));
    kinds.remove("");
    Ok(tx.dialogue.find(typed, "kind of item", kinds, |kind| kind)?.to_owned())
}
