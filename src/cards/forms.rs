//! Cards that open a form.

use crate::cards::{Delivery, Look, View};
use crate::fields::{Field, FieldKind, Fields};
use crate::request::{Control, Input, Request};

pub fn form(title: &str, inputs: Vec<Input>, submit: Request) -> View {
    let mut view = View::new(title).with("Press the button to open the form.");
    view.button("Open form", Look::Main, Control::form(title, inputs.clone(), submit));
    view.delivery = Delivery::Form(inputs);
    view
}

pub fn for_fields(title: &str, fields: &[Field], submit: Request) -> View {
    form(title, fields.iter().map(input_for).collect(), submit)
}

/// A form's box for a declared field.
pub fn input_for(field: &Field) -> Input {
    let (label, value) = (field.key.clone(), field.default.clone().unwrap_or_default());
    Input {
        label,
        hint: field.help.clone(),
        value,
        required: field.required,
        long: field.kind == FieldKind::Text,
    }
}

/// [`input_for`], with the present value in it.
pub fn filled_input(field: &Field, values: &Fields) -> Input {
    let value = values.get(&field.key).map(|value| field.show(value)).unwrap_or_default();
    Input { value, ..input_for(field) }
}
