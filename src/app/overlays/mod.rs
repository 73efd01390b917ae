//! Dialogs: one stack, built from a few kinds. Each owns its state and its update, and returns an outcome.

mod confirm;
mod field;
mod form;
mod page;
mod picker;
mod text_box;

use ratatui::layout::{Position as Cell, Rect, Size};

pub(crate) use confirm::Confirm;
pub(crate) use field::TextField;
pub(crate) use form::{Field, Form};
pub(crate) use page::Page;
pub(crate) use picker::{Item, Picker, Selection};
pub(crate) use text_box::TextBox;

use super::files::FileDialog;
use super::layout::inside;
use super::library::GameList;
use super::rich::Row;
use super::{Action, Gesture, Key, Model, Mouse, Refused, Reply};

/// What reaches the dialog on top. Clicks are in its text area's own cells.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'a> {
    Key(Key),
    Paste(&'a str),
    Click(Cell),
    Scroll(isize),
    /// A whole answer, in the line-by-line dialogue.
    Line(&'a str),
}

pub(crate) enum Outcome {
    Stay,
    Cancel,
    /// Close, then act.
    Done(Action),
    /// Close and act; but if the action is refused, stay open and show why.
    Submit(Action),
    /// Stay open, and act.
    Act(Action),
}

pub(crate) trait Dialog {
    fn title(&self) -> String;

    /// The text area that it would like, given the most that it can have.
    fn size(&self, room: Size) -> Size;

    fn rows(&self, size: Size) -> Vec<Row>;

    fn hints(&self) -> Row;

    fn update(&mut self, input: Input<'_>, size: Size) -> Outcome;

    /// What the line-by-line dialogue says.
    fn question(&self, size: Size) -> Vec<String>;

    /// Takes the answer to `question`.
    fn hear(&mut self, line: &str, size: Size) -> Outcome;

    /// Shows why its `Submit` was refused.
    fn refuse(&mut self, _reason: &str) {}
}

macro_rules! overlays {
    ($($kind:ident),*) => {
        pub(crate) enum Overlay {
            $($kind(Box<$kind>)),*
        }

        impl Overlay {
            pub fn dialog(&self) -> &dyn Dialog {
                match self {
                    $(Overlay::$kind(dialog) => &**dialog),*
                }
            }

            fn dialog_mut(&mut self) -> &mut dyn Dialog {
                match self {
                    $(Overlay::$kind(dialog) => &mut **dialog),*
                }
            }
        }

        $(impl From<$kind> for Overlay {
            fn from(dialog: $kind) -> Overlay {
                Overlay::$kind(Box::new(dialog))
            }
        })*
    };
}

overlays!(Confirm, Form, Page, Picker, TextBox, FileDialog, GameList);

impl Outcome {
    /// Stays open, and says why on the message line.
    fn complaint(reason: String) -> Outcome {
        Outcome::Act(Action::new(move |_| Err(Refused(reason.clone()))))
    }
}

/// The option that `line` names: by its number from 1, or by the start of its words or of one of them.
fn option_named<'a>(line: &str, options: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    let (words, count) = (line.to_lowercase(), options.clone().count());
    let by_start = |start: &str| {
        options.clone().position(|option| format!("^ {}", option.to_lowercase()).contains(&format!("{start} {words}")))
    };
    let found = line.parse::<usize>().map_or_else(
        |_| by_start("^").or_else(|| by_start("")).filter(|_| !words.is_empty()),
        |number| number.checked_sub(1),
    );
    found
        .filter(|&index| index < count)
        .ok_or_else(|| format!("That is not one of the choices. Type a number from 1 to {count}, or cancel"))
}

fn numbered<'a>(options: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    options.zip(1..).map(|(option, number)| format!("{number} {option}"))
}

impl Overlay {
    /// With its border, centred above the message line.
    pub fn frame(&self, screen: Size) -> Rect {
        let body = Size::new(screen.width, screen.height.saturating_sub(2));
        let room = Size::new(body.width.saturating_sub(4), body.height.saturating_sub(2));
        let wanted = self.dialog().size(room);
        let (width, height) =
            ((wanted.width.min(room.width) + 4).min(body.width), (wanted.height.min(room.height) + 2).min(body.height));
        // A sliver of the panes on either side would only be noise.
        let width = if width + 4 >= body.width { body.width } else { width };
        Rect::new((body.width - width) / 2, (body.height - height) / 2, width, height)
    }
}

/// Hands `input` to the dialog on top and carries out its outcome.
pub(super) fn update(model: &mut Model, input: Input<'_>) -> Reply {
    let Some(mut overlay) = model.overlays.pop() else { return Ok(()) };
    let size = inside(overlay.frame(model.size)).as_size();
    let dialog = overlay.dialog_mut();
    match if let Input::Line(line) = input { dialog.hear(line, size) } else { dialog.update(input, size) } {
        Outcome::Stay => model.overlays.push(overlay),
        Outcome::Cancel => return model.say("Cancelled"),
        Outcome::Done(action) => return action.run(model),
        Outcome::Submit(action) => {
            if let Err(Refused(reason)) = action.run(model) {
                overlay.dialog_mut().refuse(&reason);
                model.overlays.push(overlay);
            }
        }
        Outcome::Act(action) => {
            model.overlays.push(overlay);
            return action.run(model);
        }
    }
    Ok(())
}

pub(super) fn mouse(model: &mut Model, Mouse { gesture, cell }: Mouse) -> Reply {
    let Some(overlay) = model.overlays.last() else { return Ok(()) };
    let area = inside(overlay.frame(model.size));
    match gesture {
        Gesture::Scroll(rows) => update(model, Input::Scroll(rows)),
        Gesture::Press if area.contains(cell) => {
            update(model, Input::Click(Cell::new(cell.x - area.x, cell.y - area.y)))
        }
        // A stray click closes a menu, but never a dialog that holds typed text or a question.
        Gesture::Press if matches!(overlay, Overlay::Picker(_) | Overlay::Page(_)) => {
            update(model, Input::Key(Key::Esc))
        }
        _ => Ok(()),
    }
}
