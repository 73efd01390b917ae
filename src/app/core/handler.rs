//! Handlers: the pieces of `update` that commands, clicks and answers run, and how they say no.
//!
//! An action can be made from a `CommandId`, or from a function or closure of one of three forms:
//!
//! | form | for |
//! | --- | --- |
//! | `fn(&mut Core) -> Reply` | Most handlers |
//! | `fn(&mut State, &mut Core) -> Reply` | One that needs its own feature's state |
//! | `fn(&mut Core, &dyn Features) -> Reply` | One that asks what is on the screen, or which commands can run |
//!
//! A closure must name the types of its arguments.

use std::any::{Any, type_name};
use std::fmt::Display;
use std::marker::PhantomData;

use super::{CommandId, Core, Feature, Features, Request};
use crate::app::widgets::{Action, IntoAction};

/// Why something was not done. It goes to the message line, or stays in the dialog that asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refused(pub String);

impl<E: Display> From<E> for Refused {
    fn from(reason: E) -> Refused {
        Refused(reason.to_string())
    }
}

pub(crate) type Reply = Result<(), Refused>;

type WithFeatures = Box<dyn Fn(&mut Core, &mut dyn Features) -> Reply>;

pub(super) enum Handler {
    OfCore(Box<dyn Fn(&mut Core) -> Reply>),
    OfFeatures(WithFeatures),
}

pub(crate) struct TakesCore;
pub(crate) struct TakesState<State>(PhantomData<State>);
pub(crate) struct TakesFeatures;

impl<F: Fn(&mut Core) -> Reply + 'static> IntoAction<TakesCore> for F {
    fn into_action(self) -> Action {
        Action::holding(Handler::OfCore(Box::new(self)))
    }
}

impl<State: Feature, F: Fn(&mut State, &mut Core) -> Reply + 'static> IntoAction<TakesState<State>> for F {
    fn into_action(self) -> Action {
        Action::holding(Handler::OfFeatures(Box::new(move |core, features| self(state_mut(features)?, core))))
    }
}

impl<F: Fn(&mut Core, &dyn Features) -> Reply + 'static> IntoAction<TakesFeatures> for F {
    fn into_action(self) -> Action {
        Action::holding(Handler::OfFeatures(Box::new(move |core, features| self(core, features))))
    }
}

impl IntoAction<CommandId> for CommandId {
    fn into_action(self) -> Action {
        (move |core: &mut Core| core.post(Request::Command(self))).into_action()
    }
}

fn unlisted<State>() -> Refused {
    format!("{} is not among the features of model.rs", type_name::<State>()).into()
}

pub(super) fn state<State: Feature>(features: &dyn Features) -> Result<&State, Refused> {
    features.all().into_iter().find_map(|feature| (feature as &dyn Any).downcast_ref()).ok_or_else(unlisted::<State>)
}

pub(super) fn state_mut<State: Feature>(features: &mut dyn Features) -> Result<&mut State, Refused> {
    let mut all = features.all_mut().into_iter();
    all.find_map(|feature| (feature as &mut dyn Any).downcast_mut()).ok_or_else(unlisted::<State>)
}

pub(crate) fn run_action(action: &Action, core: &mut Core, features: &mut dyn Features) -> Reply {
    match action.handler() {
        Some(Handler::OfCore(run)) => run(core),
        Some(Handler::OfFeatures(run)) => run(core, features),
        None => Ok(()),
    }
}
