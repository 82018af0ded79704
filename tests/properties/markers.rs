//! Every secret starts with a marker word. This keeps its own account of who has been told which,
//! and fails when one reaches anyone else.

use std::collections::BTreeSet;

use forgehand::service::{GmRequest, Request};

use super::books::with_id;
use super::table::{Turn, card_in_words};

/// In place of a character's id.
const EVERYONE: i64 = 0;

/// `secret` names what is hidden, and `version` tells its rewritings apart.
pub fn marker(secret: &str, version: u32) -> String {
    format!("zq{secret}v{version}qz")
}

pub fn markers(text: &str) -> impl Iterator<Item = &str> {
    text.split("zq").skip(1).filter_map(|rest| Some(rest.split_once("qz")?.0))
}

/// Characters, with the markers that they may see.
#[derive(Default)]
pub struct Told(BTreeSet<(i64, String)>);

impl Told {
    pub fn check(&mut self, turn: &Turn) {
        if turn.changed() {
            self.learn(turn);
        }
        let notices = format!("{:?}", turn.notices);
        assert_eq!(markers(&notices).next(), None, "a secret in a notice: {notices}");
        for text in turn.refreshes.iter().map(|refresh| card_in_words(&refresh.card)) {
            let is_known = |marker: &str| self.0.contains(&(EVERYONE, marker.to_owned()));
            assert!(markers(&text).all(is_known), "a secret on a project's card:\n{text}");
        }
        if turn.behind_screen && !turn.is_public() {
            return;
        }
        let mut listeners = vec![EVERYONE];
        if !turn.is_public() {
            listeners.extend(turn.after.played_by(turn.who).map(|each| each.id()));
        }
        let text = turn.text();
        for marker in markers(&text) {
            let may_see = listeners.iter().any(|who| self.0.contains(&(*who, marker.to_owned())));
            assert!(may_see, "the secret {marker} reached {:?}:\n{text}", turn.who);
        }
    }

    fn tell(&mut self, listener: i64, text: &str) {
        self.0.extend(markers(text).map(|marker| (listener, marker.to_owned())));
    }

    /// The only ways to a secret: a GM's reveal, a lesson, a curse offered, or work seen through.
    fn learn(&mut self, turn: &Turn) {
        let (before, after) = (&turn.before, &turn.after);
        for known in after.knowledge.iter().filter(|row| !before.knowledge.contains(row)) {
            let listener = match &turn.request {
                Some(Request::Gm(GmRequest::Reveal { to: None, .. })) => EVERYONE,
                Some(Request::Gm(GmRequest::Reveal { to: Some(to), .. })) => {
                    after.character_named(to).unwrap().id()
                }
                // Whoever has learnt a hidden recipe can make it in the open.
                _ if known.text("topic") == "lore" => EVERYONE,
                _ => continue,
            };
            self.tell(listener, after.secret_behind(known));
        }
        for matter in after.matters.iter().filter(|row| !before.matters.contains(row)) {
            let curse = &matter.json("business")["curse"];
            let is_offered = matter.text("turn") == "crafter" || matter.text("outcome") == "Cursed";
            if curse["secretly"] == false && matter.text("turn") != "gm" && is_offered {
                self.tell(matter.int("character"), &curse["draft"].to_string());
            }
        }
        if let Some(project) = with_id(&after.projects, after.entry().int("project"))
            && !["", "Abandoned", "Ended by a GM", "Refused"].contains(&project.text("ending"))
        {
            self.tell(project.int("character"), &project.json("terms")["materials"].to_string());
        }
    }
}
