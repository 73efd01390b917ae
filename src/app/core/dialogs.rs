//! The stack of open dialogs. The one on top takes all the input.

use std::any::Any;

use ratatui::layout::{Position as Cell, Size};

use super::handler::Handler;
use super::{CommandId, Core, Refused, Reply, Request};
use crate::app::widgets::{Dialog, DialogId, Gesture, Input, Key, Mouse, Outcome, frame_of, inside};
use crate::game::NodeId;
use crate::storage::Typing;

struct OpenDialog {
    id: Option<DialogId>,
    dialog: Box<dyn Dialog>,
    /// The command that opens it again after a crash, and the node to run it at.
    reopening: Option<(CommandId, NodeId)>,
}

#[derive(Default)]
pub(crate) struct Dialogs {
    stack: Vec<OpenDialog>,
    /// Recovered text, which waits until its dialog opens.
    recovered: Option<Typing>,
}

impl Dialogs {
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn count(&self) -> usize {
        self.stack.len()
    }

    /// Returns them from the bottom to the top.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &dyn Dialog> {
        self.stack.iter().map(|open| &*open.dialog)
    }

    pub fn top(&self) -> Option<&dyn Dialog> {
        self.all().next_back()
    }

    /// Returns the dialog on top, if it is a `D`.
    pub fn top_as<D: Dialog>(&self) -> Option<&D> {
        (self.top()? as &dyn Any).downcast_ref()
    }

    /// Returns the topmost `D`.
    pub fn find<D: Dialog>(&mut self) -> Option<&mut D> {
        self.stack.iter_mut().rev().find_map(|open| (&mut *open.dialog as &mut dyn Any).downcast_mut())
    }

    pub fn find_by_id<D: Dialog>(&mut self, id: DialogId) -> Option<&mut D> {
        let open = self.stack.iter_mut().rfind(|open| open.id == Some(id))?;
        (&mut *open.dialog as &mut dyn Any).downcast_mut()
    }

    pub fn is_open(&self, id: DialogId) -> bool {
        self.stack.iter().any(|open| open.id == Some(id))
    }

    pub fn is_on_top(&self, id: DialogId) -> bool {
        self.stack.last().is_some_and(|open| open.id == Some(id))
    }

    pub fn close(&mut self, id: DialogId) {
        self.stack.retain(|open| open.id != Some(id));
    }

    pub fn close_top(&mut self) {
        self.stack.pop();
    }

    /// Shows `reason` in that dialog. Returns false if it is not open.
    pub fn refuse(&mut self, id: DialogId, reason: &str) -> bool {
        let found = self.stack.iter_mut().rfind(|open| open.id == Some(id));
        found.map(|open| open.dialog.refuse(reason)).is_some()
    }

    /// Returns the text that a crash would lose.
    pub fn typing(&self) -> Option<Typing> {
        let typed = self.stack.iter().rev().find_map(|open| {
            let (command, node) = open.reopening?;
            Some(Typing { command: command.name().into(), node, fields: open.dialog.typed()? })
        });
        typed.or_else(|| self.recovered.clone())
    }

    /// Has `typing` put back when its command next opens its dialog.
    pub fn recover(&mut self, typing: Typing) {
        self.recovered = Some(typing);
    }
}

impl Core {
    pub fn open(&mut self, dialog: impl Dialog) -> Reply {
        self.dialogs.stack.push(OpenDialog { id: None, dialog: Box::new(dialog), reopening: None });
        self.say("")
    }

    /// Opens a dialog that has to be found again.
    pub fn open_as(&mut self, id: DialogId, dialog: impl Dialog) -> Reply {
        self.dialogs.stack.push(OpenDialog { id: Some(id), dialog: Box::new(dialog), reopening: None });
        self.say("")
    }

    /// Opens a dialog in which the user types. After a crash, `command` opens it again with the text in it.
    pub fn open_for_typing(&mut self, command: CommandId, mut dialog: impl Dialog) -> Reply {
        if let Some(typing) = self.dialogs.recovered.take_if(|typing| typing.command == command.name()) {
            dialog.refill(&typing.fields);
        }
        let reopening = Some((command, self.here()));
        self.dialogs.stack.push(OpenDialog { id: None, dialog: Box::new(dialog), reopening });
        self.say("")
    }

    /// Closes the dialogs, but for the one called `spared`. A comment that is being typed is written first.
    pub fn close_dialogs(&mut self, spared: Option<DialogId>) {
        self.write_open_text();
        self.dialogs.stack.retain(|open| spared.is_some() && open.id == spared);
    }

    /// Closes the dialog on top if closing it keeps its text.
    pub fn write_open_text(&mut self) {
        let Some(action) = self.dialogs.top().and_then(Dialog::parting_action) else { return };
        self.dialogs.close_top();
        // It must run now, while its game is still on the board. A refusal has nobody left to correct it.
        match action.handler() {
            Some(Handler::OfCore(run)) => _ = run(self),
            _ => _ = self.run(action),
        }
    }

    pub(in crate::app) fn send_to_dialog(&mut self, input: Input<'_>) -> Reply {
        self.with_top_dialog(|dialog, size| dialog.update(input, size))
    }

    pub(in crate::app) fn send_line_to_dialog(&mut self, line: &str) -> Reply {
        self.with_top_dialog(|dialog, size| dialog.hear(line, size))
    }

    pub(in crate::app) fn send_mouse_to_dialog(&mut self, Mouse { gesture, cell }: Mouse) -> Reply {
        let Some(dialog) = self.dialogs.top() else { return Ok(()) };
        let area = inside(frame_of(dialog, self.size));
        let input = match gesture {
            Gesture::Scroll(rows) => Input::Scroll(rows),
            Gesture::Press if area.contains(cell) => Input::Click(Cell::new(cell.x - area.x, cell.y - area.y)),
            Gesture::Press if dialog.closes_on_stray_click() => Input::Key(Key::Esc),
            _ => return Ok(()),
        };
        self.send_to_dialog(input)
    }

    fn with_top_dialog(&mut self, send: impl FnOnce(&mut dyn Dialog, Size) -> Outcome) -> Reply {
        let Some(mut open) = self.dialogs.stack.pop() else { return Ok(()) };
        let size = inside(frame_of(&*open.dialog, self.size)).as_size();
        let outcome = send(&mut *open.dialog, size);
        if let Outcome::Submit(action) = outcome {
            let reopen = move |core: &mut Core, Refused(reason)| {
                open.dialog.refuse(&reason);
                core.dialogs.stack.push(open);
                Ok(())
            };
            return self.post(Request::Attempt(action, Box::new(reopen)));
        }
        if matches!(outcome, Outcome::Stay | Outcome::Complain(_) | Outcome::Act(_)) {
            self.dialogs.stack.push(open);
        }
        match outcome {
            Outcome::Stay | Outcome::Close => Ok(()),
            Outcome::Complain(reason) => Err(Refused(reason)),
            Outcome::Cancel => self.say("Cancelled"),
            Outcome::Act(action) | Outcome::Done(action) | Outcome::Submit(action) => self.run(action),
        }
    }
}
