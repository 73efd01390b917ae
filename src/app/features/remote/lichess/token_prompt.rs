//! The dialog that waits for the browser or takes a token. It never shows, says or stores what is typed.

use ratatui::layout::Size;

use super::jobs::LoginPages;
use crate::app::core::{Core, Effect};
use crate::app::widgets::{Action, Dialog, Input, Key, Outcome, Row, TextField, Tone, action, key_hints, paragraph};
use crate::online::Token;

const WIDTH: u16 = 70;

pub(super) struct TokenPrompt {
    pages: LoginPages,
    field: TextField,
    error: String,
    submit: fn(Token) -> Action,
}

impl TokenPrompt {
    pub fn new(pages: LoginPages, submit: fn(Token) -> Action) -> TokenPrompt {
        TokenPrompt { pages, field: TextField::default(), error: String::new(), submit }
    }

    fn advice(&self) -> &'static str {
        if self.pages.has_browser {
            "Allow the login in the browser that has just opened. Or make a token on this page, and paste it here:"
        } else {
            "Make a token on this page, with a browser on any device, and paste it here:"
        }
    }

    fn take(&mut self, text: &str) -> Outcome {
        self.field = TextField::default();
        match text.parse() {
            Ok(token) => Outcome::Act((self.submit)(token)),
            Err(why) => {
                self.error = why.to_owned();
                Outcome::Stay
            }
        }
    }
}

impl Dialog for TokenPrompt {
    fn title(&self) -> String {
        "Log in to Lichess".into()
    }

    fn size(&self, room: Size) -> Size {
        let width = WIDTH.min(room.width);
        Size::new(width, (self.rows(Size::new(width, room.height)).len() as u16).min(room.height))
    }

    fn rows(&self, size: Size) -> Vec<Row> {
        let width = usize::from(size.width);
        let dots = "•".repeat(self.field.text().chars().count().min(width.saturating_sub(9)));
        let mut rows = paragraph(Tone::Plain, self.advice(), width);
        rows.extend(paragraph(Tone::Accent, &self.pages.token_page, width));
        rows.extend([Row::default(), Row::of(Tone::Accent, "Token  ").add(Tone::Plain, dots).add(Tone::Caret, " ")]);
        rows.extend(paragraph(Tone::Bad, &self.error, width));
        rows
    }

    fn hints(&self) -> Row {
        key_hints(&[("Tab", "copy the address"), ("⏎", "log in"), ("Esc", "cancel")])
    }

    fn update(&mut self, input: Input<'_>, _: Size) -> Outcome {
        self.error.clear();
        match input {
            Input::Key(Key::Esc) => Outcome::Cancel,
            Input::Key(Key::Enter) => {
                let typed = self.field.text().to_owned();
                self.take(&typed)
            }
            Input::Key(Key::Tab) => {
                let page = self.pages.token_page.clone();
                Outcome::Act(action(move |core: &mut Core| {
                    core.emit(Effect::Copy(page.clone()));
                    core.say("Copied the address, if this terminal lets programs set the clipboard")
                }))
            }
            _ => {
                self.field.update(input);
                Outcome::Stay
            }
        }
    }

    fn question(&self, _: Size) -> Vec<String> {
        let LoginPages { page, token_page, .. } = &self.pages;
        let lead = match self.error.as_str() {
            "" => vec![
                self.advice().into(),
                token_page.clone(),
                format!("A browser on this computer can also log in at {page}"),
            ],
            error => vec![error.into()],
        };
        [lead, vec!["Token? Type cancel to give up.".into()]].concat()
    }

    fn hear(&mut self, line: &str, _: Size) -> Outcome {
        self.error.clear();
        self.take(line)
    }

    fn refuse(&mut self, reason: &str) {
        self.error = reason.into();
    }
}
