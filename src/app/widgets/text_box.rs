//! Several lines of editable text. The view draws the text area itself.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui_textarea::{self as textarea, TextArea, WrapMode};

use super::{Action, Dialog, Input, Key, Outcome, Row, TypedText, key_hints};
use crate::text::printable;

pub(crate) struct TextBox {
    title: String,
    area: TextArea<'static>,
    /// Stored text may hold characters that are never shown, so text that was not touched is not written back.
    is_touched: bool,
    submit: Box<dyn Fn(String) -> Action>,
}

impl TextBox {
    pub fn new(title: impl Into<String>, text: &str, submit: impl Fn(String) -> Action + 'static) -> TextBox {
        TextBox { title: title.into(), area: area_with(text), is_touched: false, submit: Box::new(submit) }
    }

    fn text(&self) -> String {
        self.area.lines().join("\n")
    }
}

fn area_with(text: &str) -> TextArea<'static> {
    let mut area = TextArea::default();
    area.set_wrap_mode(WrapMode::WordOrGlyph);
    area.set_cursor_line_style(Style::new());
    area.insert_str(printable_lines(text));
    area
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
        Outcome::Done((self.submit)(if line == "-" { String::new() } else { line.to_owned() }))
    }

    fn text_area(&self) -> Option<&TextArea<'static>> {
        Some(&self.area)
    }

    fn parting_action(&self) -> Option<Action> {
        self.is_touched.then(|| (self.submit)(self.text()))
    }

    fn typed(&self) -> Option<TypedText> {
        self.is_touched.then(|| vec![(self.title.clone(), self.text())])
    }

    fn refill(&mut self, typed: &TypedText) {
        if let Some((_, text)) = typed.first() {
            (self.area, self.is_touched) = (area_with(text), true);
        }
    }

    fn hints(&self) -> Row {
        key_hints(&[("⏎", "done"), ("^N", "new line"), ("^Z", "undo typing"), ("Esc", "close, keeping the text")])
    }

    fn update(&mut self, input: Input<'_>, _: Size) -> Outcome {
        use textarea::Key as Editing;
        let key = match input {
            Input::Key(Key::Esc | Key::Enter | Key::Ctrl('s')) => {
                return self.parting_action().map_or(Outcome::Cancel, Outcome::Done);
            }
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
