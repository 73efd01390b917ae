//! Labelled fields, filled in and submitted together. A prompt is a form of one field.

use std::rc::Rc;

use ratatui::layout::Size;

use super::{Dialog, Input, Outcome, Selection, TextField};
use crate::app::rich::{Row, Tone, key_hints, paragraph};
use crate::app::{Action, Key, Model, Reply};

const WIDTH: u16 = 62;
const WIDEST_LABEL: usize = 18;

#[derive(Clone)]
enum Value {
    Text(TextField),
    Choice { options: Vec<String>, chosen: usize },
}

#[derive(Clone)]
pub(crate) struct Field {
    pub label: String,
    value: Value,
    /// Shown under the fields while this one has the focus.
    help: String,
    /// Whether the other answers leave this one any meaning. If not, it is passed over.
    applies: fn(&[Field]) -> bool,
}

impl Field {
    /// Typing replaces `text`, and an arrow key keeps it for editing.
    pub fn text(label: &str, text: &str) -> Field {
        Field {
            label: label.into(),
            value: Value::Text(TextField::suggesting(text)),
            help: String::new(),
            applies: |_| true,
        }
    }

    /// Typing goes on after `text`.
    pub fn begun(label: &str, text: &str) -> Field {
        Field { value: Value::Text(TextField::new(text)), ..Field::text(label, "") }
    }

    pub fn choice(label: &str, options: impl IntoIterator<Item = impl Into<String>>, chosen: usize) -> Field {
        let options = options.into_iter().map(Into::into).collect();
        Field { label: label.into(), value: Value::Choice { options, chosen }, help: String::new(), applies: |_| true }
    }

    pub fn help(self, help: &str) -> Field {
        Field { help: help.into(), ..self }
    }

    pub fn only_if(self, applies: fn(&[Field]) -> bool) -> Field {
        Field { applies, ..self }
    }

    /// The text, or the chosen option.
    pub fn value(&self) -> &str {
        match &self.value {
            Value::Text(field) => field.text(),
            Value::Choice { options, chosen } => options.get(*chosen).map_or("", String::as_str),
        }
    }

    /// The index of the chosen option; 0 for text.
    pub fn chosen(&self) -> usize {
        if let Value::Choice { chosen, .. } = self.value { chosen } else { 0 }
    }

    fn update(&mut self, input: Input<'_>) {
        let (options, chosen) = match &mut self.value {
            Value::Text(field) => {
                field.update(input);
                return;
            }
            Value::Choice { options, chosen } => (options, chosen),
        };
        let count = options.len().max(1);
        *chosen = match input {
            Input::Key(Key::Right | Key::Char(' ')) | Input::Click(_) => (*chosen + 1) % count,
            Input::Key(Key::Left) => (*chosen + count - 1) % count,
            Input::Key(Key::Char(key)) => {
                let starts_with_key = |index: &usize| {
                    options
                        .get(*index)
                        .is_some_and(|option| option.to_lowercase().starts_with(key.to_ascii_lowercase()))
                };
                (1..=count).map(|step| (*chosen + step) % count).find(starts_with_key).unwrap_or(*chosen)
            }
            _ => *chosen,
        };
    }

    fn row(&self, has_focus: bool, width: usize) -> Row {
        match &self.value {
            Value::Text(field) if has_focus => field.row(width),
            Value::Choice { .. } if has_focus => Row::of(Tone::Selected, format!("◂ {} ▸", self.value())),
            _ if self.value().is_empty() => Row::of(Tone::Dim, "-"),
            _ => Row::of(Tone::Plain, self.value()),
        }
    }
}

type Submit = Rc<dyn Fn(&mut Model, &[Field]) -> Reply>;

pub(crate) struct Form {
    title: String,
    intro: String,
    fields: Vec<Field>,
    focus: Selection,
    error: String,
    submit: Submit,
}

impl Form {
    /// If `submit` refuses, the form stays open with the reason.
    pub fn new(
        title: impl Into<String>,
        fields: Vec<Field>,
        submit: impl Fn(&mut Model, &[Field]) -> Reply + 'static,
    ) -> Form {
        Form {
            title: title.into(),
            intro: String::new(),
            fields,
            focus: Selection::default(),
            error: String::new(),
            submit: Rc::new(submit),
        }
    }

    pub fn prompt(
        title: impl Into<String>,
        field: Field,
        submit: impl Fn(&mut Model, &str) -> Reply + 'static,
    ) -> Form {
        Form::new(title, vec![field], move |model, fields| submit(model, fields[0].value()))
    }

    pub fn intro(self, intro: impl Into<String>) -> Form {
        Form { intro: intro.into(), ..self }
    }

    fn applies(&self, index: usize) -> bool {
        self.fields.get(index).is_some_and(|field| (field.applies)(&self.fields))
    }

    /// Puts the focus on the first field that applies from `start` on, going round by `step`.
    fn focus_from(&mut self, start: usize, step: isize) {
        let count = self.fields.len() as isize;
        let mut order = (0..count).map(|steps| (start as isize + steps * step).rem_euclid(count) as usize);
        self.focus.index = order.find(|&index| self.applies(index)).unwrap_or(0);
    }

    /// The rows above the fields, and how many fields fit. The fields win when there is no room for both.
    fn heading(&self, size: Size) -> (Vec<Row>, usize) {
        let mut rows = paragraph(Tone::Plain, &self.intro, size.width.into());
        rows.extend((!rows.is_empty()).then(Row::default));
        let room = usize::from(size.height).saturating_sub(self.footer(size.width).len()).max(1);
        rows.drain(..rows.len().saturating_sub(room.saturating_sub(self.fields.len())));
        let fields = room - rows.len();
        (rows, fields)
    }

    /// A gap and two rows at least, so that the form does not jump as help and errors come and go.
    fn footer(&self, width: u16) -> Vec<Row> {
        let help = self.fields.get(self.focus.index).map_or("", |field| &field.help);
        let (tone, text) = if self.error.is_empty() { (Tone::Dim, help) } else { (Tone::Bad, self.error.as_str()) };
        let mut rows = vec![Row::default()];
        rows.extend(paragraph(tone, text, width.into()));
        rows.resize_with(rows.len().max(3), Row::default);
        rows
    }
}

impl Dialog for Form {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, room: Size) -> Size {
        let width = WIDTH.min(room.width);
        Size::new(width, self.rows(Size::new(width, room.height)).len() as u16)
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let (mut rows, height) = self.heading(size);
        let label_width =
            self.fields.iter().map(|field| field.label.chars().count()).max().unwrap_or(0).min(WIDEST_LABEL);
        for index in self.focus.visible(self.fields.len(), height) {
            let (field, has_focus) = (&self.fields[index], index == self.focus.index);
            let label = Row::of(if has_focus { Tone::Accent } else { Tone::Dim }, &field.label)
                .fit(label_width)
                .add(Tone::Plain, "  ");
            let room = usize::from(size.width).saturating_sub(label_width + 2);
            rows.push(if self.applies(index) { label.join(field.row(has_focus, room)) } else { label });
        }
        rows.extend(self.footer(size.width));
        rows
    }

    /// One field at a time.
    fn question(&self, _: Size) -> Vec<String> {
        let Some(field) = self.fields.get(self.focus.index) else { return Vec::new() };
        let lead = if self.error.is_empty() && self.focus.index == 0 { &self.intro } else { &self.error };
        let kept =
            if field.value().is_empty() { String::new() } else { format!(" An empty line keeps {}.", field.value()) };
        let detail = match &field.value {
            Value::Choice { options, .. } => {
                format!(" {}.", super::numbered(options.iter().map(String::as_str)).collect::<Vec<_>>().join(", "))
            }
            Value::Text(_) => format!(" {}", field.help),
        };
        lead.lines().map(String::from).chain([format!("{}?{detail}{kept}", field.label)]).collect()
    }

    fn hear(&mut self, line: &str, size: Size) -> Outcome {
        self.error.clear();
        match self.fields.get_mut(self.focus.index).map(|field| &mut field.value).filter(|_| !line.is_empty()) {
            Some(Value::Text(field)) => *field = TextField::new(if line == "-" { "" } else { line }),
            Some(Value::Choice { options, chosen }) => {
                match super::option_named(line, options.iter().map(String::as_str)) {
                    Ok(index) => *chosen = index,
                    Err(complaint) => return Outcome::complaint(complaint),
                }
            }
            None => {}
        }
        self.focus_from(self.focus.index + 1, 1);
        if self.focus.index > 0 {
            return Outcome::Stay;
        }
        let outcome = self.update(Input::Key(Key::Enter), size);
        // A refused answer to a lone question is not one to keep.
        if let [Field { value: Value::Text(field), .. }] = &mut self.fields[..] {
            *field = TextField::default();
        }
        outcome
    }

    fn hints(&self) -> Row {
        let moving = if self.fields.len() > 1 {
            key_hints(&[("↑↓ Tab", "next field"), ("←→", "change")])
        } else {
            Row::default()
        };
        moving.join(key_hints(&[("⏎", "done"), ("Esc", "cancel")]))
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let ((heading, height), count, old) = (self.heading(size), self.fields.len().max(1), self.focus.index);
        self.error.clear();
        match input {
            Input::Key(Key::Esc) => return Outcome::Cancel,
            Input::Key(Key::Enter | Key::Ctrl('s')) => {
                let (submit, fields) = (self.submit.clone(), self.fields.clone());
                return Outcome::Submit(Action::new(move |model| submit(model, &fields)));
            }
            Input::Key(Key::Tab) => self.focus_from(old + 1, 1),
            Input::Key(Key::BackTab) => self.focus_from(old + count - 1, -1),
            Input::Key(Key::Up | Key::Down | Key::PageUp | Key::PageDown) | Input::Scroll(_) => {
                self.focus.update(input, count, height);
                self.focus_from(self.focus.index, if self.focus.index < old { -1 } else { 1 });
            }
            Input::Click(cell)
                if !usize::from(cell.y)
                    .checked_sub(heading.len())
                    .is_some_and(|row| self.focus.click(row, count, height) && self.applies(self.focus.index)) =>
            {
                self.focus.index = old
            }
            _ => self.fields.get_mut(self.focus.index).into_iter().for_each(|field| field.update(input)),
        }
        Outcome::Stay
    }

    fn refuse(&mut self, reason: &str) {
        let is_named = |field: &Field| {
            reason.starts_with(&field.label)
                || !field.value().is_empty() && reason.contains(&format!("\"{}\"", field.value()))
        };
        self.focus.index = self.fields.iter().position(is_named).unwrap_or(self.focus.index);
        self.error = reason.into();
    }
}
