//! The commands that start and advance projects.

use forgehand::rules::Task;
use forgehand::service::{Order, PlayerRequest, Ref, Work};

use super::options::options;
use super::{Context, Outcome, ask_as, suggest};

options! {
    struct CraftOptions {
        materials: Option<String> = "What to use, such as 2 Steel, Leather"; suggest materials,
        quantity: Option<i64> = "How many to make",
        style: Option<String> = "How to go about it, where the rules give a choice";
            suggest styles,
        options: Option<String> = "The ruleset's other choices, as key=value"; suggest options,
        note: Option<String> = "Describe the piece, or what it is for",
        private: Option<bool> = "Keep the project out of the channel",
        character: Option<String> = "Which of your characters, if you have several"; suggest own,
    }
}

/// Plan an item: see its cost, time and risks before you start
#[poise::command(slash_command, custom_data = "CraftOptions::declared()")]
pub async fn craft(
    ctx: Context<'_>,
    #[description = "What to make"]
    #[autocomplete = "suggest::recipes"]
    item: String,
) -> Outcome {
    let CraftOptions { materials, quantity, style, options, note, private, character } =
        CraftOptions::read(ctx).await?;
    let order = Order {
        task: Task::Craft,
        subject: Some(item.into()),
        materials,
        quantity,
        style,
        options,
        note,
        private,
        ..Order::default()
    };
    ask_as(ctx, character, PlayerRequest::Plan(order)).await
}

/// Take the next step of a project
#[poise::command(slash_command)]
pub async fn work(
    ctx: Context<'_>,
    #[description = "Which project, if you have several"]
    #[autocomplete = "suggest::projects"]
    project: Option<String>,
    #[description = "What to do, if not the usual next step"]
    #[autocomplete = "suggest::actions"]
    action: Option<String>,
    #[description = "Repeat this often, stopping at a decision or when downtime runs out"]
    times: Option<i64>,
    #[description = "Faces that you rolled yourself: 17, or 17 4, or + - 0 +"] dice: Option<String>,
    #[description = "Role-play to show with the roll"] note: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    let work = Work { project: project.map(Ref::Typed), action, times, dice, note, step: None };
    ask_as(ctx, character, PlayerRequest::Work(work)).await
}

options! {
    struct EnchantOptions {
        dice: Option<String> = "Faces that you rolled yourself: 17, or 17 4, or + - 0 +",
        materials: Option<String> = "What to use, such as 2 Steel, Leather"; suggest materials,
        options: Option<String> = "The ruleset's other choices, as key=value"; suggest options,
        note: Option<String> = "Describe the working, or what a GM should know of it",
        private: Option<bool> = "Keep the project out of the channel",
        character: Option<String> = "Which of your characters, if you have several"; suggest own,
    }
}

/// Lay an enchantment on an item
#[poise::command(slash_command, custom_data = "EnchantOptions::declared()")]
pub async fn enchant(
    ctx: Context<'_>,
    #[description = "The item to enchant"]
    #[autocomplete = "suggest::items"]
    item: String,
    #[description = "The enchantment to lay"]
    #[autocomplete = "suggest::enchantments"]
    enchantment: String,
) -> Outcome {
    let EnchantOptions { dice, materials, options, note, private, character } =
        EnchantOptions::read(ctx).await?;
    let (item, subject) = (Some(item.into()), Some(enchantment.into()));
    let order = Order {
        task: Task::Enchant,
        item,
        subject,
        dice,
        materials,
        options,
        note,
        private,
        ..Order::default()
    };
    ask_as(ctx, character, PlayerRequest::Plan(order)).await
}

/// Mend a damaged item
#[poise::command(slash_command)]
pub async fn repair(
    ctx: Context<'_>,
    #[description = "The item to mend"]
    #[autocomplete = "suggest::items"]
    item: String,
    #[description = "What to use, such as 2 Steel, Leather"]
    #[autocomplete = "suggest::materials"]
    materials: Option<String>,
    #[description = "Faces that you rolled yourself: 17, or 17 4, or + - 0 +"] dice: Option<String>,
    #[description = "Keep the project out of the channel"] private: Option<bool>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    let order = Order {
        task: Task::Repair,
        item: Some(item.into()),
        materials,
        dice,
        private,
        ..Order::default()
    };
    ask_as(ctx, character, PlayerRequest::Plan(order)).await
}

/// Learn a new design
#[poise::command(slash_command)]
pub async fn learn(
    ctx: Context<'_>,
    #[description = "What to learn"]
    #[autocomplete = "suggest::lessons"]
    what: Option<String>,
    #[description = "The ruleset's other choices, as key=value"]
    #[autocomplete = "suggest::options"]
    options: Option<String>,
    #[description = "Which of your characters, if you have several"]
    #[autocomplete = "suggest::own"]
    character: Option<String>,
) -> Outcome {
    let order =
        Order { task: Task::Learn, subject: what.map(Ref::Typed), options, ..Order::default() };
    ask_as(ctx, character, PlayerRequest::Plan(order)).await
}
