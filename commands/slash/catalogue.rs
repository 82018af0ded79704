//! `/gm`: the campaign's materials, recipes, enchantments and house rules.

use forgehand::catalogue::EntryKind;
use forgehand::service::{EntryEdit, GmRequest};

use super::{Context, Outcome, ask_as_gm, suggest};

/// See, create or change a material
#[poise::command(slash_command)]
pub async fn material(
    ctx: Context<'_>,
    #[description = "The material"]
    #[autocomplete = "suggest::gm_materials"]
    name: String,
    #[description = "What sort of material it is, such as metal"] kind: Option<String>,
    #[description = "A hidden effect. Giving one also hides the fields that bend a roll"]
    secret: Option<String>,
    #[description = "The ruleset's fields, as key=value"]
    #[autocomplete = "suggest::gm_material_fields"]
    stats: Option<String>,
    #[description = "What players read about it"] description: Option<String>,
    #[description = "A new name"] rename: Option<String>,
) -> Outcome {
    let edit = EntryEdit {
        of: EntryKind::Material,
        name,
        rename,
        description,
        stats,
        kind,
        secret,
        id: None,
    };
    ask_as_gm(ctx, GmRequest::Entry(edit)).await
}

/// See, create or change a recipe
#[poise::command(slash_command)]
pub async fn recipe(
    ctx: Context<'_>,
    #[description = "The recipe"]
    #[autocomplete = "suggest::gm_recipes"]
    name: String,
    #[description = "The ruleset's fields, as key=value"]
    #[autocomplete = "suggest::gm_recipe_fields"]
    stats: Option<String>,
    #[description = "What players read about it"] description: Option<String>,
    #[description = "A new name"] rename: Option<String>,
) -> Outcome {
    let edit = EntryEdit {
        of: EntryKind::Recipe,
        name,
        rename,
        description,
        stats,
        ..EntryEdit::default()
    };
    ask_as_gm(ctx, GmRequest::Entry(edit)).await
}

/// See, create or change an enchantment
#[poise::command(slash_command)]
pub async fn enchantment(
    ctx: Context<'_>,
    #[description = "The enchantment"]
    #[autocomplete = "suggest::gm_enchantments"]
    name: String,
    #[description = "The ruleset's fields, as key=value"]
    #[autocomplete = "suggest::gm_enchantment_fields"]
    stats: Option<String>,
    #[description = "What players read about it"] description: Option<String>,
    #[description = "A new name"] rename: Option<String>,
) -> Outcome {
    let edit = EntryEdit {
        of: EntryKind::Enchantment,
        name,
        rename,
        description,
        stats,
        ..EntryEdit::default()
    };
    ask_as_gm(ctx, GmRequest::Entry(edit)).await
}

/// Remove materials, recipes or enchantments from the catalogue
#[poise::command(slash_command)]
pub async fn remove(
    ctx: Context<'_>,
    #[description = "A name, a list, a kind such as all metal or all recipes, or unused starters"]
    #[autocomplete = "suggest::gm_entries"]
    name: String,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Remove { name }).await
}

/// See or change the house rules
#[poise::command(slash_command)]
pub async fn house(
    ctx: Context<'_>,
    #[description = "The numbers to change, as key=value"]
    #[autocomplete = "suggest::gm_house"]
    set: Option<String>,
    #[description = "The keys to put back to their defaults, or all"]
    #[autocomplete = "suggest::gm_house"]
    reset: Option<String>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::House { set, reset }).await
}

/// See or write the crafting rule of a campaign under the custom rules
#[poise::command(slash_command)]
pub async fn rule(
    ctx: Context<'_>,
    #[description = "A ready rule, which replaces the present one"]
    #[autocomplete = "suggest::gm_presets"]
    preset: Option<String>,
    #[description = "The settings to change, such as cost=price / 3, step=1 day"]
    #[autocomplete = "suggest::gm_rule"]
    set: Option<String>,
) -> Outcome {
    ask_as_gm(ctx, GmRequest::Rule { preset, set, form: None }).await
}
