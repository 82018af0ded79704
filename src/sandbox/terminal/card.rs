//! Lays out messages, forms and suggestions as cards.

use super::markdown::Reader;
use super::text::{Ink, Style, Text};
use crate::sandbox::{Audience, Control, ControlKind, Embed, Form, Message, Suggestion};

pub(super) struct Card {
    header: Text,
    /// Each paragraph, with how far its later lines hang.
    body: Vec<(Text, &'static str)>,
}

impl Card {
    /// `notes` follow the audience in the header.
    pub fn message(reader: &Reader, message: &Message, number: usize, notes: &[String]) -> Self {
        let mut header = Text::new(Style::BOLD, &number.to_string()).then(Style::DIM, " · ");
        match &message.audience {
            Audience::Only(name) => header.push(Style::YELLOW, &format!("only {name} sees this")),
            Audience::Channel => {
                let channel = &reader.world.channels[&message.channel].name;
                header.push(Style::CYAN, &format!("everyone in #{channel}"));
            }
        }
        let pings =
            (!message.pinged.is_empty()).then(|| format!("pings {}", message.pinged.join(", ")));
        for note in pings.iter().chain(notes) {
            header.push(Style::DIM, &format!(" · {note}"));
        }

        let mut card = Self { header, body: Vec::new() };
        if message.deleted {
            card.add(Text::new(Style::DIM, "(deleted)"));
            return card;
        }
        card.add(reader.read(&message.content, Style::PLAIN));
        for embed in &message.embeds {
            card.gap();
            card.embed(reader, embed);
        }
        if !message.files.is_empty() || !message.rows.is_empty() {
            card.gap();
        }
        for file in &message.files {
            card.add(Text::new(Style::DIM, "file: ").then(Style::UNDERLINE, &file.name));
        }
        message.rows.iter().for_each(|row| card.row(row));
        card
    }

    pub fn form(form: &Form, member: &str) -> Self {
        let mut card = Self::private("form", member);
        card.add(Text::new(Style::BOLD, &form.title));
        for input in &form.inputs {
            let optional = if input.required == Some(false) { " (optional)" } else { "" };
            let label = Text::new(Style::BOLD, &input.label)
                .then(Style::DIM, optional)
                .then(Style::PLAIN, ": ");
            card.hang(match (input.value.as_str(), input.placeholder.as_str()) {
                ("", "") => label.then(Style::DIM, "____"),
                ("", hint) => label.then(Style::DIM, &format!("____ ({hint})")),
                (value, _) => label.then(Style::PLAIN, value),
            });
        }
        card
    }

    pub fn suggestions(suggestions: &[Suggestion], member: &str) -> Self {
        let mut card = Self::private("suggestions", member);
        for suggestion in suggestions {
            card.hang(Text::new(Style::PLAIN, &suggestion.name));
        }
        if suggestions.is_empty() {
            card.add(Text::new(Style::DIM, "(none)"));
        }
        card
    }

    pub fn draw(&self, ink: Ink) -> String {
        let body = self.body.iter().map(|(text, hang)| text.wrap(ink, "│ ", &format!("│ {hang}")));
        let foot = Text::new(Style::DIM, "└─").wrap(ink, "", "");
        self.header.wrap(ink, "┌─ ", "│  ") + &body.collect::<String>() + &foot
    }

    /// The card's words without borders or wrapping, to be searched.
    pub fn words(&self) -> String {
        let texts = [&self.header].into_iter().chain(self.body.iter().map(|(text, _)| text));
        texts.map(|text| text.render(Ink::Plain) + "\n").collect()
    }

    fn private(what: &str, member: &str) -> Self {
        let header = Text::new(Style::BOLD, what).then(Style::DIM, " · ");
        Self {
            header: header.then(Style::YELLOW, &format!("only {member} sees this")),
            body: Vec::new(),
        }
    }

    fn add(&mut self, text: Text) {
        if !text.render(Ink::Plain).trim().is_empty() {
            self.body.push((text, ""));
        }
    }

    fn hang(&mut self, text: Text) {
        self.body.push((text, "  "));
    }

    fn gap(&mut self) {
        if self.body.last().is_some_and(|(text, _)| !text.render(Ink::Plain).is_empty()) {
            self.body.push((Text::default(), ""));
        }
    }

    /// Discord reads no markdown in an author, a footer or a control, so neither does this.
    fn embed(&mut self, reader: &Reader, embed: &Embed) {
        self.add(Text::new(Style::DIM, &embed.author));
        self.add(reader.read(&embed.title, Style::BOLD.and(nearest(embed.color))));
        self.add(reader.read(&embed.description, Style::PLAIN));
        let mut in_a_run = false;
        for field in &embed.fields {
            let (name, value) =
                (reader.read(&field.name, Style::BOLD), reader.read(&field.value, Style::PLAIN));
            let brief = field.inline && !field.value.contains('\n');
            if !(brief && in_a_run) {
                self.gap();
            }
            in_a_run = brief;
            if brief {
                self.hang(name.then(Style::PLAIN, ": ").join(value));
            } else {
                self.add(name);
                self.add(value);
            }
        }
        if !embed.image.is_empty() {
            self.add(Text::new(Style::DIM, "picture: ").then(Style::UNDERLINE, &embed.image));
        }
        if !embed.footer.is_empty() {
            self.gap();
            self.add(Text::new(Style::DIM, &embed.footer));
        }
    }

    fn row(&mut self, controls: &[Control]) {
        let mut line = Text::default();
        for (index, control) in controls.iter().enumerate() {
            let label = match (control.kind, control.placeholder.as_str()) {
                (ControlKind::Select, "") => "Choose ▾".to_owned(),
                (ControlKind::Select, placeholder) => format!("{placeholder} ▾"),
                _ => format!("{} {}", control.caption(), control.url),
            };
            let (style, label) = match control.disabled {
                true => (Style::DIM, format!("({})", label.trim())),
                false => (button_style(control), format!("[{}]", label.trim())),
            };
            line.push(Style::PLAIN, if index == 0 { "" } else { " " });
            line.push(style, &label.replace(' ', "\u{a0}"));
        }
        self.add(line);
        for option in controls.iter().flat_map(|control| &control.options) {
            let mark = if option.default { "●" } else { "○" };
            let entry = Text::new(Style::PLAIN, &format!("  {mark} {}", option.label));
            let detail = if option.description.is_empty() {
                String::new()
            } else {
                format!(" · {}", option.description)
            };
            self.body.push((entry.then(Style::DIM, &detail), "    "));
        }
    }
}

/// The terminal's colour for an embed's.
fn nearest(colour: u32) -> Style {
    match colour.to_be_bytes().map(u32::from) {
        [_, red, green, _] if red > 2 * green => Style::RED,
        [_, red, green, _] if green > 2 * red => Style::GREEN,
        _ => Style::PLAIN,
    }
}

fn button_style(control: &Control) -> Style {
    match control.style {
        1 => Style::BOLD.and(Style::CYAN),
        4 => Style::BOLD.and(Style::RED),
        _ => Style::BOLD,
    }
}
