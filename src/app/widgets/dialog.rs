//! What every dialog has in common. A dialog owns its state, takes input and returns an outcome.

use std::any::Any;

use ratatui::layout::{Margin, Position as Cell, Rect, Size};
use ratatui_textarea::TextArea;

use super::{Action, Key, Row};

/// What reaches the dialog on top. Clicks are in the cells of its own text area.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'a> {
    Key(Key),
    Paste(&'a str),
    Click(Cell),
    Scroll(isize),
}

pub(crate) enum Outcome {
    Stay,
    /// Stays open, and gives this reason on the message line.
    Complain(String),
    /// Stays open, and acts.
    Act(Action),
    /// Closes without a word.
    Close,
    Cancel,
    /// Closes, and then acts.
    Done(Action),
    /// Closes and acts; but if the action is refused, it opens again and shows why.
    Submit(Action),
}

/// The label and the text of each field.
pub(crate) type TypedText = Vec<(String, String)>;

pub(crate) trait Dialog: Any {
    fn title(&self) -> String;

    /// Returns the text area that it would like, given the most that it can have.
    fn size(&self, room: Size) -> Size;

    fn rows(&self, size: Size) -> Vec<Row>;

    fn hints(&self) -> Row;

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome;

    /// Returns what the line-by-line dialogue says.
    fn question(&self, size: Size) -> Vec<String>;

    /// Takes the answer to `question`.
    fn hear(&mut self, line: &str, size: Size) -> Outcome;

    /// Shows why what it asked for was refused.
    fn refuse(&mut self, _reason: &str) {}

    /// A click outside closes a menu, but never a dialog that holds typed text or a question.
    fn closes_on_stray_click(&self) -> bool {
        false
    }

    /// A dialog that fills the screen stays in sight under the dialogs that it opens.
    fn stays_in_sight(&self) -> bool {
        false
    }

    /// Returns a text area that is drawn in place of rows.
    fn text_area(&self) -> Option<&TextArea<'static>> {
        None
    }

    /// Returns what keeps its text if the program has to close it.
    fn parting_action(&self) -> Option<Action> {
        None
    }

    /// Returns what a crash would lose, once the user has typed something.
    fn typed(&self) -> Option<TypedText> {
        None
    }

    /// Puts back what `typed` returned.
    fn refill(&mut self, _typed: &TypedText) {}
}

/// Returns the text area of a bordered pane.
pub(crate) fn inside(pane: Rect) -> Rect {
    pane.inner(Margin::new(2, 1))
}

/// Returns the dialog's place with its border, centred above the message line.
pub(crate) fn frame_of(dialog: &dyn Dialog, screen: Size) -> Rect {
    let body = Size::new(screen.width, screen.height.saturating_sub(2));
    let room = Size::new(body.width.saturating_sub(4), body.height.saturating_sub(2));
    let wanted = dialog.size(room);
    let width = wanted.width.min(room.width) + 4;
    let height = (wanted.height.min(room.height) + 2).min(body.height);
    // A sliver of the panes on either side would only be noise.
    let width = if width + 4 >= body.width { body.width } else { width };
    Rect::new((body.width - width) / 2, (body.height - height) / 2, width, height)
}

/// Finds the option that `line` names: by its number from 1, or by the start of its words or of one of them.
pub(super) fn option_named<'a>(line: &str, options: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    let (words, count) = (line.to_lowercase(), options.clone().count());
    let by_start = |start: &str| {
        options.clone().position(|option| format!("^ {}", option.to_lowercase()).contains(&format!("{start} {words}")))
    };
    let found = match line.parse::<usize>() {
        Ok(number) => number.checked_sub(1),
        Err(_) if words.is_empty() => None,
        Err(_) => by_start("^").or_else(|| by_start("")),
    };
    found
        .filter(|&index| index < count)
        .ok_or_else(|| format!("That is not one of the choices. Type a number from 1 to {count}, or cancel"))
}

pub(super) fn numbered<'a>(options: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    options.zip(1..).map(|(option, number)| format!("{number} {option}"))
}
