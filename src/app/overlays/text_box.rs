//! Several lines of editable text. The view draws the text area itself.

use std::rc::Rc;

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui_textarea::{self as textarea, TextArea, WrapMode};

use super::{Dialog, Input, Outcome};
use crate::app::rich::{Row, key_hints};
use crate::app::{Action, Key, Model, Reply};
use crate::text::printable;

type Submit = Rc<dyn Fn(&mut Model, &str) -> Reply>;

pub(crate) struct TextBox {
    title: String,
    pub area: TextArea<'static>,
    /// Stored text may hold characters that are never shown, so text that was not touched is not written back.
    is_touched: bool,
    submit: Submit,
}

impl TextBox {
    pub fn new(title: impl Into<String>, text: &str, submit: impl Fn(&mut Model, &str) -> Reply + 'static) -> TextBox {
        let mut area = TextArea::default();
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Style::new());
        area.insert_str(printable_lines(text));
        TextBox { title: title.into(), area, is_touched: false, submit: Rc::new(submit) }
    }
}

fn printable_lines(text: &str) -> String {
    text.replace("\r\n", "\n").split(['\n', '\r']).map(printable).collect::<Vec<_>>().join("\n")
}

impl Dialog for TextBox {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn size(&self, _: Size) -> Size {
        Size::new(60, 8)
    }

    fn rows(&self, _: Size) -> Vec<Row> {
        Vec::new()
    }

    fn question(&self, _: Size) -> Vec<String> {
        vec![format!("{}? Type one line, - for none, or cancel.", self.title), self.area.lines().join(" ")]
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        if line.is_empty() {
            return Outcome::Cancel;
        }
        let (submit, text) = (self.submit.clone(), if line == "-" { String::new() } else { line.to_owned() });
        Outcome::Done(Action::new(move |model| submit(model, &text)))
    }

    fn hints(&self) -> Row {
        key_hints(&[("⏎", "done"), ("^N", "new line"), ("^Z", "undo typing"), ("Esc", "close, keeping the text")])
    }

    fn update(&mut self, input: Input<'_>, _: Size) -> Outcome {
        use textarea::Key as Editing;
        let key = match input {
            Input::Key(Key::Esc | Key::Enter | Key::Ctrl('s')) if self.is_touched => {
                let (submit, text) = (self.submit.clone(), self.area.lines().join("\n"));
                return Outcome::Done(Action::new(move |model| submit(model, &text)));
            }
            Input::Key(Key::Esc | Key::Enter | Key::Ctrl('s')) => return Outcome::Cancel,
            Input::Paste(text) => {
                self.is_touched |= self.area.insert_str(printable_lines(text));
                return Outcome::Stay;
            }
            Input::Key(Key::Ctrl('z')) => {
                self.is_touched |= self.area.undo();
                return Outcome::Stay;
            }
            Input::Key(Key::Ctrl('n' | 'j')) => Editing::Enter,
            Input::Key(Key::Char(symbol) | Key::Ctrl(symbol @ ('a' | 'e' | 'k' | 'w'))) => Editing::Char(symbol),
            Input::Key(Key::Backspace) => Editing::Backspace,
            Input::Key(Key::Delete) => Editing::Delete,
            Input::Key(Key::Left) => Editing::Left,
            Input::Key(Key::Right) => Editing::Right,
            Input::Key(Key::Up) | Input::Scroll(..0) => Editing::Up,
            Input::Key(Key::Down) | Input::Scroll(_) => Editing::Down,
            Input::Key(Key::Home) => Editing::Home,
            Input::Key(Key::End) => Editing::End,
            _ => return Outcome::Stay,
        };
        let ctrl = matches!(input, Input::Key(Key::Ctrl(_))) && key != Editing::Enter;
        self.is_touched |= self.area.input(textarea::Input { key, ctrl, alt: false, shift: false });
        Outcome::Stay
    }
}
