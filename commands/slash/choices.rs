//! The options that have a fixed set of values.

use forgehand::rules::RULESETS;
use forgehand::service::{Approval, Clock, Standing};
use poise::{ChoiceParameter, SlashArgError, SlashArgument};
use serenity::all::{CommandInteraction, Context, CreateCommandOption, ResolvedValue};

/// Sent by name, since a new ruleset would shift the numbers that poise gives to choices.
pub struct RulesName(pub String);

#[serenity::async_trait]
impl SlashArgument for RulesName {
    async fn extract(
        context: &Context,
        interaction: &CommandInteraction,
        value: &ResolvedValue<'_>,
    ) -> Result<Self, SlashArgError> {
        <String as SlashArgument>::extract(context, interaction, value).await.map(Self)
    }

    fn create(option: CreateCommandOption) -> CreateCommandOption {
        let books = RULESETS.iter().map(|rules| rules.book());
        books.fold(<String as SlashArgument>::create(option), |option, book| {
            option.add_string_choice(format!("{} ({})", book.name, book.tagline), &book.name)
        })
    }
}

/// Declares a choice whose variants are those of one of the service's enums.
macro_rules! choice {
    ($choice:ident for $meaning:ident { $($variant:ident: $label:literal,)* }) => {
        #[derive(ChoiceParameter)]
        pub enum $choice {
            $(#[name = $label] $variant,)*
        }

        impl From<$choice> for $meaning {
            fn from(choice: $choice) -> Self {
                match choice {
                    $($choice::$variant => Self::$variant,)*
                }
            }
        }
    };
}

choice!(ClockChoice for Clock {
    Realtime: "realtime (days pass by themselves)",
    Manual: "manual (days pass by /gm advance)",
    Free: "free (nothing waits, for a live table)",
});

choice!(ApprovalChoice for Approval {
    None: "none (only what the rules leave to a GM)",
    Sheets: "sheets (new characters and changed stats too)",
    All: "all (every project too)",
});

choice!(StandingChoice for Standing {
    Active: "active",
    Paused: "paused (away, and earning no downtime)",
    Retired: "retired",
    Dead: "dead",
});
