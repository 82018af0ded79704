//! Fetches a member's upload. Serenity's own download has no bound on size or time.

use std::time::Duration;

use forgehand::refusal::Refusal;
use forgehand::refuse;
use reqwest::{Client, Url, redirect};
use serenity::all::Attachment;

const LONGEST_DOWNLOAD: Duration = Duration::from_secs(20);
const DISCORD_DOMAINS: [&str; 5] =
    ["discord.com", "discordapp.com", "discordapp.net", "discord.gg", "discord.media"];

pub async fn attachment(file: &Attachment, most_bytes: usize) -> Result<Vec<u8>, Refusal> {
    if file.size as usize > most_bytes {
        return Err(too_large(most_bytes));
    }
    let Ok(url) = Url::parse(&file.url) else {
        refuse!("Discord gave no address for that file. Attach it again.");
    };
    if is_discords(&url) && std::env::var_os("DISCORD_API_URL").is_some() {
        refuse!(
            "This bot's host has set DISCORD_API_URL, so it fetches no files from Discord itself. Ask the host to unset it."
        );
    }
    fetch(url, most_bytes, LONGEST_DOWNLOAD).await
}

fn is_discords(url: &Url) -> bool {
    let host = format!(".{}", url.domain().unwrap_or_default().trim_end_matches('.'));
    DISCORD_DOMAINS.iter().any(|domain| host.ends_with(&format!(".{domain}")))
}

async fn fetch(url: Url, most_bytes: usize, patience: Duration) -> Result<Vec<u8>, Refusal> {
    let client = Client::builder().timeout(patience).redirect(redirect::Policy::none());
    // A stand-in is reached directly, as it is for every other call.
    let client = if is_discords(&url) { client } else { client.no_proxy() };
    let mut response = client.build().map_err(failed)?.get(url).send().await.map_err(failed)?;
    if !response.status().is_success() {
        refuse!("Discord would not hand over that file ({}). Attach it again.", response.status());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        if bytes.len() + chunk.len() > most_bytes {
            return Err(too_large(most_bytes));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

fn too_large(most_bytes: usize) -> Refusal {
    Refusal(format!("That file is larger than the limit of {} MB.", most_bytes.div_ceil(1 << 20)))
}

/// The error itself is not shown, since its address grants access to the file.
fn failed(error: reqwest::Error) -> Refusal {
    let what = if error.is_timeout() { "took too long" } else { "failed" };
    Refusal(format!("The download of that file {what}. Nothing was changed; try again."))
}

#[cfg(test)]
mod tests {
    use axum::Router;
    use axum::response::Redirect;
    use axum::routing::get;

    use super::*;

    const PATIENT: Duration = Duration::from_secs(30);

    async fn served(path: &str) -> Url {
        let routes = Router::new()
            .route("/file", get(async || "0123456789"))
            .route("/moved", get(async || Redirect::to("/file")))
            .route("/stalled", get(std::future::pending::<()>));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}{path}", listener.local_addr().unwrap());
        tokio::spawn(async { axum::serve(listener, routes).await });
        url.parse().unwrap()
    }

    #[tokio::test]
    async fn the_bytes_that_arrive_are_counted() {
        assert_eq!(fetch(served("/file").await, 10, PATIENT).await.unwrap(), b"0123456789");
        assert!(fetch(served("/file").await, 9, PATIENT).await.unwrap_err().0.contains("limit"));
    }

    #[tokio::test]
    async fn an_error_page_a_redirect_or_a_stall_is_no_file() {
        let brief = Duration::from_millis(50);
        for (path, patience, cause) in
            [("/gone", PATIENT, "404"), ("/moved", PATIENT, "303"), ("/stalled", brief, "too long")]
        {
            let refusal = fetch(served(path).await, 10, patience).await.unwrap_err();
            assert!(refusal.0.contains(cause), "{refusal}");
        }
    }

    #[test]
    fn discords_hosts_are_told_from_others() {
        let is = |url: &str| is_discords(&url.parse().unwrap());
        assert!(is("https://cdn.discordapp.com/a") && is("https://Media.Discordapp.net./a"));
        assert!(!is("http://127.0.0.1:3000/discord.com") && !is("https://notdiscord.com/a"));
    }
}
