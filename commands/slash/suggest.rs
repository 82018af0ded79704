//! Autocomplete: which of the service's lists each option offers.

use forgehand::catalogue::EntryKind::{Enchantment, Material, Recipe};
use forgehand::service::Suggest;
use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse as Choices, ResolvedValue};

use super::Context;

/// Each list is for the character named in the `character` option.
macro_rules! lists {
    ($($name:ident => $list:expr,)*) => {$(
        pub async fn $name(ctx: Context<'_>, typed: &str) -> Choices {
            offer(ctx, $list, "character", typed).await
        }
    )*};
}

lists! {
    recipes => Suggest::Known(Recipe),
    enchantments => Suggest::Known(Enchantment),
    lessons => Suggest::Lessons,
    materials => Suggest::Materials,
    items => Suggest::Items,
    projects => Suggest::Projects,
    all_projects => Suggest::AllProjects,
    styles => Suggest::Styles,
    options => Suggest::Options,
    inspectable => Suggest::Inspectable,
    shop => Suggest::Shop,
    belongings => Suggest::Belongings,
    stashed => Suggest::Stashed,
    sites => Suggest::Sites,
    gm_sites => Suggest::GmSites,
    gm_site_fields => Suggest::GmSiteFields,
    own => Suggest::OwnCharacters,
    characters => Suggest::Characters,
    unclaimed => Suggest::Unclaimed,
    stats => Suggest::Stats,
    campaigns => Suggest::Campaigns,
    topics => Suggest::HelpTopics,
    gm_characters => Suggest::GmCharacters,
    gm_rule => Suggest::GmRule,
    gm_presets => Suggest::GmPresets,
    gm_party => Suggest::GmParty,
    gm_goods => Suggest::GmGoods,
    gm_belongings => Suggest::GmBelongings,
    gm_entries => Suggest::GmEntries(None),
    gm_materials => Suggest::GmEntries(Some(Material)),
    gm_recipes => Suggest::GmEntries(Some(Recipe)),
    gm_enchantments => Suggest::GmEntries(Some(Enchantment)),
    gm_material_fields => Suggest::GmFields(Material),
    gm_recipe_fields => Suggest::GmFields(Recipe),
    gm_enchantment_fields => Suggest::GmFields(Enchantment),
    gm_stats => Suggest::GmStats,
    gm_house => Suggest::GmHouse,
    gm_items => Suggest::GmItems,
    gm_item_fields => Suggest::GmItemFields,
    gm_projects => Suggest::GmProjects,
}

pub async fn actions(ctx: Context<'_>, typed: &str) -> Choices {
    offer(ctx, Suggest::Actions { project: sibling(ctx, "project") }, "character", typed).await
}

pub async fn gm_secrets(ctx: Context<'_>, typed: &str) -> Choices {
    offer(ctx, Suggest::GmSecrets, "holder", typed).await
}

async fn offer(ctx: Context<'_>, list: Suggest, character_option: &str, typed: &str) -> Choices {
    let bot = ctx.data();
    let Some(caller) = bot.caller(ctx.interaction.into()) else { return Choices::new() };
    let character = sibling(ctx, character_option);
    let found = bot.service.suggest(caller, list, character, typed.to_owned()).await;
    let choices = found.into_iter().map(|found| AutocompleteChoice::new(found.label, found.value));
    Choices::new().set_choices(choices.collect())
}

/// Another option of the command, if it has been filled in.
fn sibling(ctx: Context<'_>, name: &str) -> Option<String> {
    match ctx.args.iter().find(|option| option.name == name)?.value {
        ResolvedValue::String(text) if !text.trim().is_empty() => Some(text.to_owned()),
        _ => None,
    }
}
