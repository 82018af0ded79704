//! Optional options as a struct, for a command that has too many for one signature.
//!
//! The command names the struct's `declared()` as its `custom_data`, and calls its `read`.

use std::sync::Arc;

use poise::{SlashArgError, SlashArgument};

use super::{Command, Context};
use crate::bot::Bot;

pub type Parameter = poise::CommandParameter<Arc<Bot>, anyhow::Error>;

/// Each field is `name: Option<Type> = "description"`, then any `; suggest list` or `; among kinds`.
macro_rules! options {
    (struct $name:ident {$(
        $field:ident: Option<$type:ty> = $description:literal
            $(; suggest $list:ident)? $(; among $kinds:expr)?,
    )*}) => {
        struct $name {
            $($field: Option<$type>,)*
        }

        impl $name {
            fn declared() -> Vec<super::options::Parameter> {
                vec![$(super::options::Parameter {
                    $(autocomplete_callback: Some(|ctx, typed| Box::pin(suggest::$list(ctx, typed))),)?
                    $(channel_types: Some($kinds.into()),)?
                    description: Some($description.into()),
                    ..super::options::declare::<$type>(stringify!($field))
                },)*]
            }

            async fn read(ctx: Context<'_>) -> Result<Self, poise::SlashArgError> {
                Ok(Self { $($field: super::options::read(ctx, stringify!($field)).await?,)* })
            }
        }
    };
}
pub(super) use options;

/// Adds each struct's options after those in its command's signature.
pub fn attach(command: &mut Command) {
    if let Some(declared) = command.custom_data.downcast_mut::<Vec<Parameter>>() {
        command.parameters.append(declared);
    }
    command.subcommands.iter_mut().for_each(attach);
}

pub fn declare<T: SlashArgument>(name: &'static str) -> Parameter {
    Parameter {
        name: name.into(),
        name_localizations: Default::default(),
        description: None,
        description_localizations: Default::default(),
        required: false,
        channel_types: None,
        choices: T::choices(),
        type_setter: Some(T::create),
        autocomplete_callback: None,
        __non_exhaustive: (),
    }
}

pub async fn read<T: SlashArgument>(
    ctx: Context<'_>,
    name: &str,
) -> Result<Option<T>, SlashArgError> {
    let Some(given) = ctx.args.iter().find(|option| option.name == name) else { return Ok(None) };
    T::extract(ctx.serenity_context(), ctx.interaction, &given.value).await.map(Some)
}
