//! The fields of a form. Each yields a value of its own type, or an error that names it.

use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

use super::{Input, Key, Row, TextField, Tone};

pub(super) enum Value {
    Text(TextField),
    Choice { options: Vec<String>, chosen: usize },
}

/// A field as the user sees it, whatever it yields.
pub(super) struct Control {
    pub label: String,
    pub value: Value,
    /// It is shown under the fields while this one has the focus.
    pub help: String,
    pub applies: Box<dyn Fn(Answers<'_>) -> bool>,
}

type Read<T> = Rc<dyn Fn(&Control) -> Result<T, String>>;

/// A field that yields a `T`, before it is added to a form.
pub(crate) struct Field<T> {
    control: Control,
    read: Read<T>,
}

/// Names a field of a form, and reads its value from the form's answers.
#[derive(Clone)]
pub(crate) struct FieldKey<T> {
    id: FieldId,
    read: Read<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FieldId(pub usize);

/// Why a form cannot be submitted. The focus goes to the field at fault.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FieldError {
    pub(super) field: FieldId,
    pub(super) reason: String,
}

/// What the fields of a form hold.
#[derive(Clone, Copy)]
pub(crate) struct Answers<'a>(pub(super) &'a [Control]);

impl Answers<'_> {
    pub fn get<T>(self, key: &FieldKey<T>) -> Result<T, FieldError> {
        let control = self.0.get(key.id.0).ok_or_else(|| key.fault("That field belongs to another form"))?;
        (key.read)(control).map_err(|reason| key.fault(reason))
    }
}

impl<T> FieldKey<T> {
    /// Blames this field for a fault that only the form as a whole can see.
    pub fn fault(&self, reason: impl Display) -> FieldError {
        FieldError { field: self.id, reason: reason.to_string() }
    }
}

impl Field<String> {
    /// Typing replaces `text`, and an arrow key keeps it for editing.
    pub fn text(label: &str, text: &str) -> Field<String> {
        Field::new(label, Value::Text(TextField::suggesting(text)), |control| Ok(control.text().to_owned()))
    }

    /// Typing goes on after `text`.
    pub fn begun(label: &str, text: &str) -> Field<String> {
        Field::new(label, Value::Text(TextField::new(text)), |control| Ok(control.text().to_owned()))
    }

    /// The field yields what `read` makes of its trimmed text.
    pub fn read_by<T, E: Display>(self, read: impl Fn(&str) -> Result<T, E> + 'static) -> Field<T> {
        let read = move |control: &Control| read(control.text().trim()).map_err(|error| error.to_string());
        Field { control: self.control, read: Rc::new(read) }
    }

    pub fn parsed<T: FromStr<Err: Display> + 'static>(self) -> Field<T> {
        self.read_by(str::parse)
    }

    /// An empty field yields none.
    pub fn optional<T: FromStr<Err: Display>>(self) -> Field<Option<T>> {
        self.read_by(|text| if text.is_empty() { Ok(None) } else { text.parse().map(Some) })
    }
}

impl Field<bool> {
    pub fn switch(label: &str, is_on: bool) -> Field<bool> {
        Field::choice(label, [(false, "off"), (true, "on")], &is_on)
    }
}

impl<T: Clone + PartialEq + 'static> Field<T> {
    /// Each option is a value and the words for it.
    pub fn choice(label: &str, options: impl IntoIterator<Item = (T, impl Into<String>)>, current: &T) -> Field<T> {
        let (values, options): (Vec<T>, _) = options.into_iter().map(|(value, words)| (value, words.into())).unzip();
        let chosen = values.iter().position(|value| value == current).unwrap_or(0);
        Field::new(label, Value::Choice { options, chosen }, move |control| match control.value {
            Value::Choice { chosen, .. } if chosen < values.len() => Ok(values[chosen].clone()),
            _ => Err("There is nothing to choose".into()),
        })
    }
}

impl<T> Field<T> {
    fn new(label: &str, value: Value, read: impl Fn(&Control) -> Result<T, String> + 'static) -> Field<T> {
        let control = Control { label: label.into(), value, help: String::new(), applies: Box::new(|_| true) };
        Field { control, read: Rc::new(read) }
    }

    pub fn help(mut self, help: &str) -> Field<T> {
        self.control.help = help.into();
        self
    }

    /// The field is passed over while the other answers leave it no meaning.
    pub fn only_if(mut self, applies: impl Fn(Answers<'_>) -> bool + 'static) -> Field<T> {
        self.control.applies = Box::new(applies);
        self
    }

    pub(super) fn split(self, id: FieldId) -> (Control, FieldKey<T>) {
        (self.control, FieldKey { id, read: self.read })
    }
}

impl Control {
    /// Returns the text, or the words of the chosen option.
    pub fn text(&self) -> &str {
        match &self.value {
            Value::Text(field) => field.text(),
            Value::Choice { options, chosen } => options.get(*chosen).map_or("", String::as_str),
        }
    }

    /// The inverse of `text`. Words that name no option change nothing.
    pub fn set_text(&mut self, text: &str) {
        match &mut self.value {
            Value::Text(field) if field.text() != text => *field = TextField::new(text),
            Value::Text(_) => {}
            Value::Choice { options, chosen } => {
                *chosen = options.iter().position(|option| option == text).unwrap_or(*chosen);
            }
        }
    }

    pub fn update(&mut self, input: Input<'_>) {
        match &mut self.value {
            Value::Text(field) => _ = field.update(input),
            Value::Choice { options, chosen } => *chosen = next_choice(options, *chosen, input),
        }
    }

    pub fn row(&self, has_focus: bool, width: usize) -> Row {
        match &self.value {
            Value::Text(field) if has_focus => field.row(width),
            Value::Choice { .. } if has_focus => Row::of(Tone::Selected, format!("◂ {} ▸", self.text())),
            _ if self.text().is_empty() => Row::of(Tone::Dim, "-"),
            _ => Row::of(Tone::Plain, self.text()),
        }
    }
}

fn next_choice(options: &[String], chosen: usize, input: Input<'_>) -> usize {
    let count = options.len().max(1);
    match input {
        Input::Key(Key::Right | Key::Char(' ')) | Input::Click(_) => (chosen + 1) % count,
        Input::Key(Key::Left) => (chosen + count - 1) % count,
        Input::Key(Key::Char(key)) => {
            let starts_with_key = |index: &usize| {
                options.get(*index).is_some_and(|option| option.to_lowercase().starts_with(key.to_ascii_lowercase()))
            };
            (1..=count).map(|step| (chosen + step) % count).find(starts_with_key).unwrap_or(chosen)
        }
        _ => chosen,
    }
}
