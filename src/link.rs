//! The address of a picture. Discord fetches it, and the bot never does.

use reqwest::Url;

use crate::refusal::Refusal;
use crate::{name, refuse};

/// In the form that Discord takes. Blank text is no picture.
pub fn picture(typed: &str) -> Result<Option<String>, Refusal> {
    let typed = name::checked_text(typed)?;
    match Url::parse(&typed) {
        _ if typed.is_empty() => Ok(None),
        Ok(url) if url.scheme() == "https" && url.domain().is_some_and(|it| it.contains('.')) => {
            Ok(Some(name::checked_text(url.as_str())?))
        }
        _ => refuse!(
            "“{}” is not a link to a picture. Paste one that begins with https://.",
            name::clipped(&typed, 60)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::picture;

    #[test]
    fn only_a_secure_link_to_a_named_host_is_a_picture() {
        let spaced = picture(" https://example.com/a sword.png ");
        assert_eq!(spaced, Ok(Some("https://example.com/a%20sword.png".to_owned())));
        assert_eq!(picture(""), Ok(None));
        for bad in
            ["sword.png", "http://example.com/a.png", "attachment://card.txt", "https://sword"]
        {
            assert!(picture(bad).is_err(), "{bad}");
        }
    }
}
