//! `/gm reveal`: telling one character, or everyone, a secret.

use super::{catalogue, items};
use crate::catalogue::{EntryKind, Id};
use crate::rules::Fact;
use crate::service::desk::Desk;
use crate::service::people::acting;
use crate::service::sight;
use crate::service::view::{Outcome, View};
use crate::service::{PlayerRequest, Ref, notices};
use crate::store::{Topic, Visible};
use crate::{name, refuse};

pub fn reveal(
    desk: &mut Desk<'_>,
    typed: &str,
    to: Option<&str>,
    holder: Option<&str>,
    category: Option<&str>,
) -> Outcome {
    let listener = to.map(|to| acting::anyone(desk, to)).transpose()?;
    let category = category.map(name::checked).transpose()?;
    let (subject, name, topic) = secret_of(desk, typed, holder, category.as_deref())?;
    let category = category.as_deref().filter(|_| topic == Topic::Material);
    let is_news =
        sight::teach(desk, listener.as_ref().map(|each| each.id), topic, subject, category)?;
    let who = listener.as_ref().map_or("everyone", |each| &each.name);
    if !is_news {
        refuse!("That is already known to {who}.");
    }
    let limit = category.map(|category| format!(", for {category}")).unwrap_or_default();
    let words = format!("The secret of {name} is revealed to {who}{limit}. /inspect shows it.");
    let opens = PlayerRequest::Inspect { name: Ref::Row(subject) };
    desk.tell("A GM reveals a secret");
    match &listener {
        Some(listener) => {
            desk.say_to(listener.id, words.clone());
            notices::alert_player(desk, listener, None, opens)?;
        }
        None => {
            desk.say(Fact::open(&words));
            notices::alert_everyone(desk, opens)?;
        }
    }
    Ok(View::new("Revealed").with(words))
}

fn secret_of(
    desk: &Desk<'_>,
    typed: &str,
    holder: Option<&str>,
    kind: Option<&str>,
) -> Outcome<(Id, String, Topic)> {
    if let Some(holder) = holder {
        let (_, item) = items::find(desk, holder, typed)?;
        let curse = item.curse.map(|_| ("curse", Topic::Curse));
        let secrets: Vec<_> =
            curse.into_iter().chain(item.truth.map(|_| ("false face", Topic::Truth))).collect();
        if secrets.is_empty() {
            refuse!(
                "{} has no curse and is what it seems. To reveal one of its materials, name that and leave holder out.",
                item.face.name
            );
        }
        let (_, topic) = match (kind, &secrets[..]) {
            (None, [only]) => *only,
            (None, _) => refuse!(
                "{} has two secrets. Say which to reveal, with kind:curse or kind:false face.",
                item.face.name
            ),
            (Some(kind), _) => {
                name::find(kind, "secret of that item's", secrets, |(word, _)| word)?
            }
        };
        return Ok((item.id, item.face.name, topic));
    }
    let entry = match catalogue::exact(desk, EntryKind::Material, Visible::ToGm, typed)? {
        Some(material) => material,
        None => catalogue::find_any(desk, typed)?,
    };
    let topic = match entry.kind {
        EntryKind::Material if entry.fields.text("secret").is_empty() => {
            refuse!("{} has no secret. /gm material gives it one.", entry.name)
        }
        EntryKind::Material => Topic::Material,
        _ if desk.books.is_visible(entry.id, Visible::To(None))? => refuse!(
            "The {} {} is no secret. For an item, name its holder too.",
            entry.kind.word(),
            entry.name
        ),
        _ => Topic::Lore,
    };
    Ok((entry.id, entry.name, topic))
}
