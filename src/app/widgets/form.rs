//! Labelled fields, filled in and submitted together. A prompt is a form of one field.

use ratatui::layout::Size;

use super::dialog::{numbered, option_named};
use super::field::{Control, FieldId, Value};
use super::{
    Action, Answers, Dialog, Field, FieldError, FieldKey, Input, Key, Outcome, Row, Selection, TextField, Tone,
    TypedText, key_hints, paragraph,
};

const WIDTH: u16 = 62;
const WIDEST_LABEL: usize = 18;
/// Nobody wants to be asked this many questions one by one, so the dialogue offers short cuts.
const MANY_FIELDS: usize = 10;
const SHORT_CUTS: &str = "To skip to any field, type its name, a colon and the answer. Type done to leave the rest.";

type Submit = Box<dyn Fn(Answers<'_>) -> Result<Action, FieldError>>;

#[derive(Default)]
pub(crate) struct Form {
    title: String,
    intro: String,
    fields: Vec<Control>,
    /// What the fields held when they were added.
    offered: Vec<String>,
    focus: Selection,
    error: String,
    submit: Option<Submit>,
}

impl Form {
    pub fn new(title: impl Into<String>) -> Form {
        Form { title: title.into(), ..Form::default() }
    }

    pub fn prompt<T: 'static>(
        title: impl Into<String>,
        field: Field<T>,
        submit: impl Fn(T) -> Action + 'static,
    ) -> Form {
        let mut form = Form::new(title);
        let key = form.add(field);
        form.on_submit(move |answers| answers.get(&key).map(&submit))
    }

    /// Adds a field under the others, and returns the key to its value.
    pub fn add<T>(&mut self, field: Field<T>) -> FieldKey<T> {
        let (control, key) = field.split(FieldId(self.fields.len()));
        self.offered.push(control.text().into());
        self.fields.push(control);
        key
    }

    /// `submit` turns the answers into an action. If either refuses, the form stays open with the reason.
    pub fn on_submit(self, submit: impl Fn(Answers<'_>) -> Result<Action, FieldError> + 'static) -> Form {
        Form { submit: Some(Box::new(submit)), ..self }
    }

    pub fn intro(self, intro: impl Into<String>) -> Form {
        Form { intro: intro.into(), ..self }
    }

    fn submit(&mut self) -> Outcome {
        match self.submit.as_ref().map(|submit| submit(Answers(&self.fields))) {
            Some(Ok(action)) => Outcome::Submit(action),
            Some(Err(FieldError { field, reason })) => {
                (self.focus.index, self.error) = (field.0, reason);
                Outcome::Stay
            }
            None => Outcome::Close,
        }
    }

    fn applies(&self, index: usize) -> bool {
        self.fields.get(index).is_some_and(|field| (field.applies)(Answers(&self.fields)))
    }

    /// Puts the focus on the first field that applies from `start` on, going round by `step`.
    fn focus_from(&mut self, start: usize, step: isize) {
        let count = self.fields.len() as isize;
        let mut order = (0..count).map(|steps| (start as isize + steps * step).rem_euclid(count) as usize);
        self.focus.index = order.find(|&index| self.applies(index)).unwrap_or(0);
    }

    /// The field that a line such as `Pieces: Pd4` names, and the answer.
    fn field_named_in<'a>(&self, line: &'a str) -> Option<(usize, &'a str)> {
        let (label, answer) = line.split_once(':')?;
        let index = self.fields.iter().position(|field| field.label.eq_ignore_ascii_case(label.trim()))?;
        Some((index, answer.trim()))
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
        let visible = self.focus.visible(self.fields.len(), height);
        for index in visible.clone() {
            let (field, has_focus) = (&self.fields[index], index == self.focus.index);
            let label = Row::of(if has_focus { Tone::Accent } else { Tone::Dim }, &field.label)
                .fit(label_width)
                .add(Tone::Plain, "  ");
            let room = usize::from(size.width).saturating_sub(label_width + 2);
            rows.push(if self.applies(index) { label.join(field.row(has_focus, room)) } else { label });
        }
        let mut footer = self.footer(size.width);
        let hidden = [("↑", visible.start), ("↓", self.fields.len() - visible.end)];
        for (arrow, count) in hidden.into_iter().filter(|hidden| hidden.1 > 0) {
            footer[0] = std::mem::take(&mut footer[0]).add(Tone::Dim, format!("{arrow} {count} more  "));
        }
        rows.extend(footer);
        rows
    }

    /// One field at a time.
    fn question(&self, _: Size) -> Vec<String> {
        let Some(field) = self.fields.get(self.focus.index) else { return Vec::new() };
        let lead = if self.error.is_empty() && self.focus.index == 0 { &self.intro } else { &self.error };
        let kept =
            if field.text().is_empty() { String::new() } else { format!(" An empty line keeps {}.", field.text()) };
        let detail = match &field.value {
            Value::Choice { options, .. } => {
                format!(" {}.", numbered(options.iter().map(String::as_str)).collect::<Vec<_>>().join(", "))
            }
            Value::Text(_) if field.help.ends_with(char::is_alphanumeric) && !kept.is_empty() => {
                format!(" {}.", field.help)
            }
            Value::Text(_) => format!(" {}", field.help),
        };
        let is_first_of_many = self.fields.len() >= MANY_FIELDS && self.focus.index == 0 && self.error.is_empty();
        let lead = lead.lines().chain(is_first_of_many.then_some(SHORT_CUTS));
        lead.map(String::from).chain([format!("{}?{detail}{kept}", field.label)]).collect()
    }

    fn hear(&mut self, mut line: &str, _: Size) -> Outcome {
        self.error.clear();
        if self.fields.len() >= MANY_FIELDS {
            if line.eq_ignore_ascii_case("done") {
                return self.submit();
            } else if let Some((index, answer)) = self.field_named_in(line) {
                if !self.applies(index) {
                    let label = &self.fields[index].label;
                    return Outcome::Complain(format!("{label} does not apply to the answers so far"));
                }
                (self.focus.index, line) = (index, answer);
                if answer.is_empty() {
                    return Outcome::Stay;
                }
            }
        }
        match self.fields.get_mut(self.focus.index).map(|field| &mut field.value) {
            _ if line.is_empty() => {}
            Some(Value::Text(field)) => *field = TextField::new(if line == "-" { "" } else { line }),
            Some(Value::Choice { options, chosen }) => match option_named(line, options.iter().map(String::as_str)) {
                Ok(index) => *chosen = index,
                Err(complaint) => return Outcome::Complain(complaint),
            },
            None => {}
        }
        self.focus_from(self.focus.index + 1, 1);
        if self.focus.index > 0 {
            return Outcome::Stay;
        }
        let outcome = self.submit();
        // A refused answer to a lone question is not one to keep.
        if let [Control { value: Value::Text(field), .. }] = &mut self.fields[..] {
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
            Input::Key(Key::Enter | Key::Ctrl('s')) => return self.submit(),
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
        self.error = reason.into();
    }

    fn typed(&self) -> Option<TypedText> {
        if self.fields.iter().map(Control::text).eq(&self.offered) {
            return None;
        }
        Some(self.fields.iter().map(|field| (field.label.clone(), field.text().into())).collect())
    }

    fn refill(&mut self, typed: &TypedText) {
        for field in &mut self.fields {
            if let Some((_, text)) = typed.iter().find(|(label, _)| *label == field.label) {
                field.set_text(text);
            }
        }
    }
}
