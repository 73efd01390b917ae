//! What a menu item, an answer or a click does, and how it says no.

use std::fmt::Display;
use std::rc::Rc;

use super::Model;

/// Why something was not done. It goes to the message line, or stays in the dialog that asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refused(pub String);

impl<E: Display> From<E> for Refused {
    fn from(reason: E) -> Refused {
        Refused(reason.to_string())
    }
}

pub(crate) type Reply = Result<(), Refused>;

/// A deferred piece of `update`: it changes the model and does no I/O.
#[derive(Clone)]
pub(crate) struct Action(Rc<dyn Fn(&mut Model) -> Reply>);

impl Action {
    pub fn new(run: impl Fn(&mut Model) -> Reply + 'static) -> Action {
        Action(Rc::new(run))
    }

    pub fn run(&self, model: &mut Model) -> Reply {
        (self.0)(model)
    }
}
