//! What a command needs before it can run. A need is a function that returns `Ok`, or says what is missing. It takes
//! the core, or its own feature's state and then the core.

use crate::app::core::handler::{TakesCore, TakesState, state};
use crate::app::core::{Core, Feature, Features, Reply};
use crate::game::NodeId;

pub(super) type Need = Box<dyn Fn(&Core, &dyn Features) -> Reply>;

pub(crate) trait IntoNeed<Form> {
    fn into_need(self) -> Need;
}

impl<F: Fn(&Core) -> Reply + 'static> IntoNeed<TakesCore> for F {
    fn into_need(self) -> Need {
        Box::new(move |core, _| self(core))
    }
}

impl<State: Feature, F: Fn(&State, &Core) -> Reply + 'static> IntoNeed<TakesState<State>> for F {
    fn into_need(self) -> Need {
        Box::new(move |core, features| self(state(features)?, core))
    }
}

pub(crate) fn nothing(_: &Core) -> Reply {
    Ok(())
}

/// The rules are on.
pub(crate) fn game(core: &Core) -> Reply {
    core.game().map(drop)
}

/// The board shows the position after a move.
pub(crate) fn a_move(core: &Core) -> Reply {
    game(core)?;
    if core.here() == NodeId::ROOT { Err("Go to a move first: this is the start position".into()) } else { Ok(()) }
}

/// The position has a move left to play.
pub(crate) fn play(core: &Core) -> Reply {
    Ok(core.game()?.ensure_in_play(core.here())?)
}
