//! A question with a few answers, each on its own letter.

use ratatui::layout::Size;

use super::dialog::{numbered, option_named};
use super::{Action, Dialog, Input, IntoAction, Key, Outcome, Row, Tone, key_hints, paragraph};

const WIDTH: u16 = 58;

struct Answer {
    letter: char,
    label: String,
    action: Action,
}

/// The first answer is the one that Enter gives, so it must destroy nothing. Cancel is always the last.
pub(crate) struct Confirm {
    title: String,
    question: String,
    answers: Vec<Answer>,
    selected: usize,
}

impl Confirm {
    pub fn new(title: &str, question: impl Into<String>) -> Confirm {
        Confirm { title: title.into(), question: question.into(), answers: Vec::new(), selected: 0 }
    }

    pub fn answer<F>(mut self, letter: char, label: impl Into<String>, run: impl IntoAction<F>) -> Confirm {
        self.answers.push(Answer { letter, label: label.into(), action: run.into_action() });
        self
    }

    /// Puts Enter on Cancel, for a question whose every answer gives something up.
    pub fn cautious(self) -> Confirm {
        Confirm { selected: self.answers.len(), ..self }
    }

    fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        self.answers.iter().map(|answer| answer.label.as_str()).chain(["Cancel"])
    }

    fn choose(&self, index: usize) -> Outcome {
        self.answers.get(index).map_or(Outcome::Cancel, |answer| Outcome::Done(answer.action.clone()))
    }

    /// The question, cut if need be so that the answers stay in sight.
    fn preamble(&self, size: Size) -> Vec<Row> {
        let mut rows = paragraph(Tone::Plain, &self.question, size.width.into());
        let room = usize::from(size.height).saturating_sub(self.answers.len() + 1);
        if rows.len() > room && room > 1 {
            rows.truncate(room - 1);
            rows.push(Row::of(Tone::Dim, "… and more"));
        }
        rows.push(Row::default());
        rows.truncate(room);
        rows
    }
}

impl Dialog for Confirm {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, room: Size) -> Size {
        let width = WIDTH.min(room.width);
        Size::new(width, self.rows(Size::new(width, room.height)).len() as u16)
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let answers = self.answers.iter().map(|answer| (answer.letter.to_string(), answer.label.as_str()));
        let answers = answers.chain([("Esc".into(), "Cancel")]).enumerate().map(|(index, (key, label))| {
            let row = Row::of(Tone::Accent, format!(" {key:<4}")).add(Tone::Plain, label);
            if index == self.selected { row.selected(size.width.into()) } else { row }
        });
        self.preamble(size).into_iter().chain(answers).collect()
    }

    fn question(&self, _: Size) -> Vec<String> {
        self.question.lines().map(String::from).chain(numbered(self.labels())).collect()
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        let by_letter = self.answers.iter().position(|answer| line.eq_ignore_ascii_case(&answer.letter.to_string()));
        by_letter
            .map_or_else(|| option_named(line, self.labels()), Ok)
            .map_or_else(Outcome::Complain, |index| self.choose(index))
    }

    fn hints(&self) -> Row {
        key_hints(&[("↑↓", "choose"), ("⏎", "confirm"), ("Esc", "cancel")])
    }

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome {
        let count = self.answers.len() + 1;
        match input {
            Input::Key(Key::Esc) => return Outcome::Cancel,
            Input::Key(Key::Enter) => return self.choose(self.selected),
            Input::Key(Key::Down | Key::Right | Key::Tab) => self.selected = (self.selected + 1) % count,
            Input::Key(Key::Up | Key::Left | Key::BackTab) => self.selected = (self.selected + count - 1) % count,
            Input::Key(Key::Char(letter)) => {
                if let Some(index) = self.answers.iter().position(|answer| answer.letter.eq_ignore_ascii_case(&letter))
                {
                    return self.choose(index);
                }
            }
            Input::Click(cell) => {
                if let Some(index) = usize::from(cell.y).checked_sub(self.preamble(size).len()) {
                    return self.choose(index);
                }
            }
            _ => {}
        }
        Outcome::Stay
    }
}
