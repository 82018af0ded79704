//! The host's settings, from the environment and `.env`.

use std::env::{self, VarError};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use reqwest::Url;

use crate::bot::Access;

pub const HELP: &str = "\
Settings, from the environment or a .env file in this folder:
  DISCORD_TOKEN    The bot's token
  DATABASE_PATH    The SQLite file [default: forgehand.db]
  DISCORD_API_URL  A base URL in place of https://discord.com, for a proxy or a stand-in";

const NO_TOKEN: &str = "\
DISCORD_TOKEN is not set.
To get a token, create an application at https://discord.com/developers/applications, open its Bot
page and press Reset Token. Set it in the environment, or in a .env file in this folder.
To see the bot without one, run `forgehand demo`.";

/// Having one means that `.env` has been read.
pub struct Settings(());

impl Settings {
    pub fn load() -> Result<Self> {
        match dotenvy::from_path(".env") {
            // This error quotes the line, which may hold the token.
            Err(dotenvy::Error::LineParse(..)) => {
                bail!("a line of .env is not NAME=value; put quotes around a value with spaces")
            }
            Err(error) if !error.not_found() => Err(error).context("cannot read .env"),
            _ => Ok(Self(())),
        }
    }

    pub fn database(&self) -> PathBuf {
        let path = env::var_os("DATABASE_PATH").filter(|path| !path.is_empty());
        path.map_or_else(|| "forgehand.db".into(), PathBuf::from)
    }

    pub fn access(&self) -> Result<Access> {
        let token = text("DISCORD_TOKEN")?.filter(|token| !token.is_empty()).context(NO_TOKEN)?;
        ensure!(
            token.trim_start_matches("Bot ").chars().all(|c| c.is_ascii_graphic()),
            "DISCORD_TOKEN holds characters that no token has; copy it again"
        );
        let api_url = text("DISCORD_API_URL")?;
        let is_web =
            |url| Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        ensure!(
            api_url.as_deref().is_none_or(is_web),
            "DISCORD_API_URL must be a URL such as http://127.0.0.1:3000; unset it to use Discord"
        );
        Ok(Access { token, api_url })
    }
}

fn text(name: &str) -> Result<Option<String>> {
    match env::var(name) {
        Ok(value) => Ok(Some(value.trim().to_owned())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => bail!("{name} is not UTF-8 text"),
    }
}
