//! Turns the service's cards, forms and notices into Discord's, within Discord's limits.

mod controls;
mod text;

use std::num::NonZeroU64;

use forgehand::service::{Card, Line, Notice, Snowflake, Span, Tone};
use serenity::all::{
    CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateEmbed, CreateEmbedFooter,
    CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateMessage,
    EditAttachments, EditInteractionResponse, EditMessage, InteractionId, MessageFlags, Nonce,
};

pub use self::controls::form;
use self::text::{clip, length, markdown, plain};

const TITLE: usize = 256;
const DESCRIPTION: usize = 4096;
/// Discord allows 2,048, but with this the three parts stay inside an embed's 6,000.
const FOOTER: usize = 6000 - TITLE - DESCRIPTION;
const CONTENT: usize = 2000;
const CONTINUED: &str = "\n*The whole text is in the attached file.*";
const BELATED: &str = "Discord said that this command failed, but it went through.";
const TRIAL: &str = "Checking that the bot can post here.";

/// A card, ready to be sent in any of the ways that an interaction can be answered.
#[derive(Clone)]
pub struct Drawn {
    embed: CreateEmbed,
    rows: Vec<CreateActionRow>,
    files: Vec<CreateAttachment>,
    ping: Option<Snowflake>,
}

impl From<&Card> for Drawn {
    fn from(card: &Card) -> Self {
        let attach = |bytes: &[u8], name: &str| CreateAttachment::bytes(bytes, name);
        let mut files: Vec<_> =
            card.files.iter().map(|file| attach(&file.bytes, &file.name)).collect();
        let title = markdown(&card.title.as_str().into());
        let lines: Vec<_> = card.lines.iter().map(markdown).collect();
        let mut description = lines.join("\n");
        if length(&title) > TITLE
            || length(&description) > DESCRIPTION
            || length(&card.footer) > FOOTER
        {
            description = opening(&lines, DESCRIPTION - length(CONTINUED)) + CONTINUED;
            files.push(attach(whole_text(card).as_bytes(), "card.txt"));
        }

        let mut embed = CreateEmbed::new().colour(colour(card.tone));
        if !title.trim().is_empty() {
            embed = embed.title(clip(&title, TITLE));
        }
        if !description.trim().is_empty() {
            embed = embed.description(description);
        }
        if let Some(image) = &card.image {
            embed = embed.image(image);
        }
        // Discord reads no markdown in a footer.
        if !card.footer.trim().is_empty() {
            embed = embed.footer(CreateEmbedFooter::new(clip(&card.footer, FOOTER)));
        }
        Self { embed, rows: controls::rows(&card.selects, &card.buttons), files, ping: card.ping }
    }
}

impl Drawn {
    /// A mention inside an embed pings nobody, so it also stands in the message's own text.
    fn mention(&self) -> Option<String> {
        self.ping.map(|member| markdown(&Line::GAP.then(Span::Member(member))))
    }

    pub fn response(self) -> CreateInteractionResponseMessage {
        let message = CreateInteractionResponseMessage::new().allowed_mentions(only(self.ping));
        let message =
            self.mention().into_iter().fold(message, CreateInteractionResponseMessage::content);
        message.embed(self.embed).components(self.rows).files(self.files)
    }

    pub fn follow_up(self) -> CreateInteractionResponseFollowup {
        let message = CreateInteractionResponseFollowup::new().allowed_mentions(only(self.ping));
        let message =
            self.mention().into_iter().fold(message, CreateInteractionResponseFollowup::content);
        message.embed(self.embed).components(self.rows).files(self.files)
    }

    /// As an ordinary message, in place of the answer that an interaction can no longer be given.
    pub fn belated(self, interaction: InteractionId) -> CreateMessage {
        let text = self.mention().into_iter().fold(BELATED.to_owned(), |text, it| text + " " + &it);
        let message = posted_once(interaction).content(text).allowed_mentions(only(self.ping));
        message.embed(self.embed).components(self.rows).files(self.files)
    }

    pub fn message(self, nonce: String) -> CreateMessage {
        posted_once(nonce).allowed_mentions(nobody()).embed(self.embed).components(self.rows)
    }

    pub fn message_edit(self) -> EditMessage {
        EditMessage::new().allowed_mentions(nobody()).embed(self.embed).components(self.rows)
    }

    pub fn edit(self) -> EditInteractionResponse {
        let files = self.files.into_iter().fold(EditAttachments::new(), EditAttachments::add);
        let message = EditInteractionResponse::new().allowed_mentions(nobody());
        message.embed(self.embed).components(self.rows).attachments(files)
    }
}

pub fn notice(notice: &Notice) -> CreateMessage {
    let mut line = notice.line.clone();
    if let Some(mention) = notice.ping.map(Span::Member).filter(|mention| !line.0.contains(mention))
    {
        line.0.splice(..0, [mention, Span::Text(" ".to_owned())]);
    }
    posted_once(notice.id)
        .content(clip(&markdown(&line), CONTENT))
        .allowed_mentions(
            only(notice.ping).roles(notice.role.and_then(|role| NonZeroU64::new(role.0))),
        )
        .components(controls::rows(&[], notice.button.as_slice()))
}

/// For finding out whether a channel takes notices.
pub fn trial(interaction: InteractionId) -> CreateMessage {
    let message = posted_once(format!("t{interaction}")).content(TRIAL);
    message.allowed_mentions(nobody()).flags(MessageFlags::SUPPRESS_NOTIFICATIONS)
}

/// For a few minutes, Discord takes a second message with the same nonce for the first.
fn posted_once(nonce: impl ToString) -> CreateMessage {
    CreateMessage::new().nonce(Nonce::String(nonce.to_string())).enforce_nonce(true)
}

fn nobody() -> CreateAllowedMentions {
    CreateAllowedMentions::new()
}

fn only(member: Option<Snowflake>) -> CreateAllowedMentions {
    nobody().users(member.and_then(|member| NonZeroU64::new(member.0)))
}

fn colour(tone: Tone) -> u32 {
    match tone {
        Tone::Plain => 0x8A_94_A6,
        Tone::Good => 0x3B_A5_5D,
        Tone::Bad => 0xD8_3C_3E,
    }
}

/// As many whole lines as fit.
fn opening(lines: &[String], room: usize) -> String {
    let mut used = 0;
    let fitting = lines.iter().take_while(|line| {
        used += length(line) + 1;
        used <= room
    });
    fitting.flat_map(|line| [line, "\n"]).collect()
}

fn whole_text(card: &Card) -> String {
    let lines: Vec<_> = card.lines.iter().map(plain).collect();
    format!("{}\n\n{}\n\n{}", card.title, lines.join("\n"), card.footer).trim_end().to_owned()
        + "\n"
}

#[cfg(test)]
mod tests {
    use forgehand::service::{Button, Look, Snowflake};
    use serde_json::{json, to_value};

    use super::*;

    #[test]
    fn a_card_that_is_too_long_goes_whole_into_a_file() {
        let lines: Vec<_> = (0..500).map(|number| format!("Sword_{number} 🗡")).collect();
        let card = Card {
            lines: lines.iter().map(|line| line.as_str().into()).collect(),
            ..Card::titled("Hoard")
        };
        let drawn = Drawn::from(&card);
        let embed = to_value(&drawn.embed).unwrap();
        let description = embed["description"].as_str().unwrap();
        assert!(description.starts_with(r"Sword\_0") && description.ends_with(CONTINUED));
        assert!(description.encode_utf16().count() <= 4096);
        assert_eq!(drawn.files[0].data, format!("Hoard\n\n{}\n", lines.join("\n")).as_bytes());
    }

    #[test]
    fn a_card_that_just_fits_has_no_file() {
        let card = |size| Card { lines: vec!["a".repeat(size).into()], ..Card::titled("Hoard") };
        assert_eq!([4096, 4097].map(|size| Drawn::from(&card(size)).files.len()), [0, 1]);
    }

    #[test]
    fn a_notice_pings_only_its_member() {
        let sent = to_value(notice(&Notice {
            id: 7,
            role: None,
            channels: Vec::new(),
            ping: Some(Snowflake(5)),
            line: "@everyone <@6> is ready".into(),
            button: Some(Button { label: "Reveal".into(), look: Look::Main, target: "x".into() }),
        }))
        .unwrap();
        assert_eq!(sent["content"], r"<@5> @everyone \<@6> is ready");
        assert_eq!(sent["allowed_mentions"], json!({"parse": [], "users": ["5"], "roles": []}));
        assert_eq!((&sent["nonce"], &sent["enforce_nonce"]), (&json!("7"), &json!(true)));
    }
}
