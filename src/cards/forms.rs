//! Cards that open a form.

use crate::cards::{Delivery, Look, View};
use crate::fields::{Field, FieldKind, Fields, LEAST_SCORE, Value};
use crate::request::{Control, Input, Request};

/// As many boxes as a form can have.
pub const BOXES: usize = 5;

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
    let input =
        Input::new(&field.label(), &field.help).holding(field.default.clone().unwrap_or_default());
    Input { required: field.required, long: field.kind == FieldKind::Text, ..input }
}

/// [`input_for`], with the present value in it.
pub fn filled_input(field: &Field, values: &Fields) -> Input {
    let value = match values.get(&field.key) {
        // Without its sign, a high modifier would be asked about as a score.
        Some(Value::Number(high @ LEAST_SCORE..)) if field.ability => format!("{high:+}"),
        value => value.map(|value| field.show(value)).unwrap_or_default(),
    };
    input_for(field).holding(value)
}

/// A form whose answers go into a request, each under its key.
pub(super) struct Form {
    title: String,
    inputs: Vec<Input>,
    submit: Request,
}

impl Form {
    pub fn new<'a>(
        title: &str,
        boxes: impl IntoIterator<Item = (&'a str, Input)>,
        request: impl Into<Request>,
    ) -> Self {
        let (keys, inputs): (Vec<_>, Vec<_>) = boxes.into_iter().take(BOXES).unzip();
        let submit = keys.into_iter().fold(request.into(), Request::asking);
        Self { title: title.to_owned(), inputs, submit }
    }

    pub fn opened(self) -> View {
        form(&self.title, self.inputs, self.submit)
    }
}

impl From<Form> for Control {
    fn from(Form { title, inputs, submit }: Form) -> Self {
        Self::form(&title, inputs, submit)
    }
}
