//! Menus and forms for any set of declared fields, filled with their present values.

use crate::cards::forms::{self, Form};
use crate::cards::list::Pick;
use crate::cards::{Line, Look, View};
use crate::fields::{Field, FieldKind, Fields, find_field};
use crate::name;
use crate::request::{Input, Request, blank};

/// Any field beyond these is in the menu.
const MOST_FORMS: usize = 2;

pub(super) struct Editor<'a> {
    pub declared: &'a [Field],
    pub values: &'a Fields,
    /// Takes each change as a value.
    pub request: Request,
}

impl<'a> Editor<'a> {
    /// The boxes of the fields that must be typed, the required ones first.
    pub fn boxes(&self) -> Vec<(&'a str, Input)> {
        let mut typed: Vec<_> =
            self.declared.iter().filter(|it| it.required || !is_tapped(it)).collect();
        typed.sort_by_key(|field| (!field.required, field.gm_only));
        typed
            .into_iter()
            .map(|it| (it.key.as_str(), forms::filled_input(it, self.values)))
            .collect()
    }

    /// A form with the name, and as many of the fields as fit.
    pub fn form(&self, title: &str, name: &str) -> Form {
        let name = (blank::NAME, Input::new("Name", "").required().holding(name));
        Form::new(title, [name].into_iter().chain(self.boxes()), self.request.clone())
    }

    /// **Edit** opens the first form, and a longer one continues behind further buttons.
    pub fn add_forms(&self, view: &mut View, name: &str) {
        view.button("Edit", Look::Plain, self.form(name, name));
        for more in self
            .boxes()
            .get(forms::BOXES - 1..)
            .unwrap_or_default()
            .chunks(forms::BOXES)
            .take(MOST_FORMS)
        {
            let labels: Vec<_> = more.iter().map(|(_, input)| input.label.as_str()).collect();
            let label = name::clipped(&format!("More: {}", labels.join(", ")), 36);
            view.button(label, Look::Plain, Form::new(name, more.to_vec(), self.request.clone()));
        }
    }

    /// The menu of all the fields or, with `focus`, the card for one field's options.
    pub fn add_to(&self, view: &mut View, focus: Option<&str>) {
        match focus.and_then(|key| find_field(self.declared, key)) {
            Some(field) => *view = self.options(field, std::mem::take(&mut view.card.title)),
            None => {
                view.picker("Change…", self.declared.iter().map(|field| self.pick(field)));
                view.list.again = Some(self.request.clone());
            }
        }
    }

    /// Opens the menu of one field's options.
    pub fn focused(&self, field: &Field) -> Request {
        self.request.clone().with(blank::FIELD, &field.key)
    }

    fn typing(&self, field: &Field) -> Form {
        let only = (field.key.as_str(), forms::filled_input(field, self.values));
        Form::new(&field.label(), [only], self.request.clone())
    }

    fn pick(&self, field: &Field) -> Pick {
        let label = format!("{}: {}", field.label(), field.show_among(self.values));
        match field.kind {
            FieldKind::Flag => {
                let (now, other) =
                    if self.values.flag(&field.key) { ("yes", "no") } else { ("no", "yes") };
                let label = format!("{}: {now}. Make it {other}", field.label());
                Pick::new(label, &field.help, self.request.clone().with(&field.key, other))
            }
            _ if is_tapped(field) => Pick::new(label, &field.help, self.focused(field)),
            _ => Pick::new(label, &field.help, self.typing(field)),
        }
    }

    fn options(&self, field: &Field, title: String) -> View {
        let mut view =
            View::new(title).with(Line::labelled(&field.label(), field.show_among(self.values)));
        view.line(field.help.as_str());
        let pick = |option: &String| {
            if field.kind == FieldKind::Choice {
                return Pick::new(option, "", self.request.clone().with(&field.key, option));
            }
            let mut list = self.values.list(&field.key).to_vec();
            let is_listed = self.values.lists(&field.key, option);
            list.retain(|each| !name::same(each, option));
            list.extend((!is_listed).then(|| option.clone()));
            let toggled = self.focused(field).with(&field.key, field.show(&list.into()));
            Pick::new(option, if is_listed { "Chosen. Tap to take it off." } else { "" }, toggled)
        };
        view.picker("Choose…", field.options.iter().map(pick));
        view.list.again = Some(self.focused(field));
        if field.open {
            view.button("Type another", Look::Plain, self.typing(field));
        }
        view.with_back(Look::Main, self.request.clone())
    }
}

/// Whether it is set from a menu, and not typed.
fn is_tapped(field: &Field) -> bool {
    field.kind == FieldKind::Flag || field.has_options()
}
