//! Looks typed text up among the names that its typist may know.

use std::rc::Rc;

use super::desk::Desk;
use super::view::Outcome;
use crate::catalogue::EntryKind;
use crate::fields::Reader;
use crate::name::Names;
use crate::store::Visible;

impl Desk<'_> {
    /// Reads what the caller typed into fields.
    pub fn reader(&self) -> Reader<'_> {
        let (workday, dialogue) = (Some(self.book.workday()), Some(&*self.dialogue));
        Reader { workday, dialogue, comma_names: None }
    }

    /// Every name in the catalogue, as far as it is visible.
    pub fn known_names(&self, visible: Visible) -> Outcome<Rc<Names>> {
        let kept = self.known_names.take().filter(|(whose, _)| *whose == visible);
        let names = match kept {
            Some((_, names)) => names,
            None => Rc::new(self.names_containing(visible, "")?),
        };
        self.known_names.replace(Some((visible, names.clone())));
        Ok(names)
    }

    /// The known names that a list must not split.
    pub fn comma_names(&self, visible: Visible) -> Outcome<Names> {
        self.names_containing(visible, ",")
    }

    fn names_containing(&self, visible: Visible, part: &str) -> Outcome<Names> {
        let mut names = Vec::new();
        for kind in EntryKind::ALL {
            names.extend(self.books.names(kind, visible, part, i64::MAX)?);
        }
        Ok(names.into_iter().map(|(_, name)| name).collect())
    }

    /// The place in `held` of what `typed` means. The whole name of something else in the catalogue
    /// never stands for a longer one that happens to be held.
    pub fn pick_held(
        &self,
        visible: Visible,
        typed: &str,
        what: &str,
        held: &Names,
    ) -> Outcome<usize> {
        let known =
            if held.has_exactly(typed) { Rc::default() } else { self.known_names(visible)? };
        Ok(self.dialogue.pick(typed, what, held, &known)?)
    }

    /// [`Self::pick_held`], among things that go by their handles.
    pub fn find_held<T>(
        &self,
        visible: Visible,
        typed: &str,
        what: &str,
        mut held: Vec<T>,
        handle: impl Fn(&T) -> &str,
    ) -> Outcome<T> {
        let handles = Names::of_handles(held.iter().map(handle));
        Ok(held.swap_remove(self.pick_held(visible, typed, what, &handles)?))
    }
}
