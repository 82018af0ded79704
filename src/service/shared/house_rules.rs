//! Changes the house rules, if all that the campaign holds still fits them.

use crate::campaign::Campaign;
use crate::cards::Outcome;
use crate::catalogue::EntryKind;
use crate::fields::{Field, Fields, changes_between, find_field};
use crate::refusal::Refusal;
use crate::rules::Fact;
use crate::service::shared::{AsGm, Transaction};
use crate::sheets::Schema;
use crate::store::Visible;
use crate::{name, refuse};

/// `own` are all the rules in which the campaign is to differ from the book.
pub fn adopt(tx: &mut AsGm<'_, '_>, own: Fields) -> Outcome<()> {
    let declared = &tx.rulebook.house;
    let house = own.clone().or_defaults(declared);
    let changed = changes_between(declared, &tx.house, &house);
    if !changed.is_empty() {
        check(tx, &house)?;
        let new = Campaign { house: own, ..tx.campaign.clone() };
        tx.change_settings(new)?;
        tx.set_title("The house rules are changed");
        changed.into_iter().for_each(|change| tx.say(Fact::open(change)));
    }
    Ok(())
}

/// Refuses rules under which something that the campaign holds could not be typed or imported again.
pub fn check(tx: &Transaction<'_>, house: &Fields) -> Outcome<()> {
    let declared = &tx.rulebook.house;
    tx.rules
        .check_house(house)
        .map_err(|why| if tx.own_card { by_label(declared, why) } else { why })?;
    let schema = Schema::new(tx.rules, house);
    if let Some(key) = schema.mistakable_stat() {
        refuse!(
            "A spreadsheet could not tell a stat called {key} from a character's other columns. Choose another name, without digits."
        );
    }
    let stats_before = tx.rules.stats(&tx.house);
    for character in tx.store.characters()? {
        if let Some(key) = misfit(&schema.stats, &character.stats)
            && misfit(&stats_before, &character.stats).is_none()
        {
            refuse!(
                "{}'s {key} would no longer be allowed. Keep what it uses in the house rules, or first change it with /gm character.",
                character.name
            );
        }
    }
    for kind in EntryKind::ALL {
        for entry in tx.store.catalogue(kind, Visible::ToGm)? {
            if let Err(Refusal(why)) = tx.rules.check_entry(&entry, house)
                && tx.rules.check_entry(&entry, &tx.house).is_ok()
            {
                refuse!(
                    "The {} {} would no longer be allowed, so first change or remove it. {why}",
                    kind.word(),
                    entry.name
                );
            }
        }
    }
    Ok(())
}

/// The key of a stat that would not read back as it is shown.
fn misfit<'a>(declared: &'a [Field], stats: &Fields) -> Option<&'a str> {
    let is_misfit = |field: &&Field| {
        stats.get(&field.key).map(|value| field.show(value)).is_some_and(|shown| {
            let again = field.read(&shown).map(|read| read.map(|value| field.show(&value)));
            !again.is_ok_and(|again| again.is_none_or(|again| name::same(&again, &shown)))
        })
    };
    declared.iter().find(is_misfit).map(|field| &*field.key)
}

/// The rules name a setting by its key, which someone who filled in a form has never seen.
pub fn by_label(declared: &[Field], Refusal(why): Refusal) -> Refusal {
    let named =
        why.split_once(": ").and_then(|(key, rest)| Some((find_field(declared, key)?, rest)));
    Refusal(named.map_or_else(|| why.clone(), |(field, rest)| format!("{}: {rest}", field.label())))
}
