//! A workbench whose settings point at a stand-in for both sites.

#[path = "../../../tests/online/stand_in/mod.rs"]
mod stand_in;

pub(crate) use stand_in::{Archived, Fault, StandIn, TOKEN_START};

use super::App;

impl App {
    pub fn online() -> (App, StandIn) {
        let (mut app, sites) = (App::new(), StandIn::start());
        let online = &mut app.model.core.settings.online;
        (online.lichess, online.chess_com) = (sites.address.clone(), sites.address.clone());
        (app, sites)
    }

    pub fn logged_in() -> (App, StandIn) {
        let (mut app, sites) = App::online();
        app.write(".local/state/tabiya/lichess.json", include_str!("../../../tests/fixtures/stored/lichess-1.json"));
        (app, sites)
    }
}
