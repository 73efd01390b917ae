//! What a click, an answer or a menu item does.

use std::any::Any;
use std::rc::Rc;

/// Something to do later. A widget only hands it back; the core knows what is inside and runs it.
#[derive(Clone)]
pub(crate) struct Action(Rc<dyn Any>);

impl Action {
    pub fn holding(handler: impl Any) -> Action {
        Action(Rc::new(handler))
    }

    pub fn handler<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}

/// Whatever can stand for an action; `core/handler.rs` lists the forms. `Form` only tells them apart, and is always
/// inferred.
pub(crate) trait IntoAction<Form> {
    fn into_action(self) -> Action;
}

impl IntoAction<Action> for Action {
    fn into_action(self) -> Action {
        self
    }
}

pub(crate) fn action<Form>(run: impl IntoAction<Form>) -> Action {
    run.into_action()
}
