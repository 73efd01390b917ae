//! Ann plays at the keyboard, and Bob through the stand-in.

mod fair_play;
mod faults;
mod lobby;
mod playing;

use crate::app::tests::App;
use crate::app::tests::online::StandIn;

const GAME: &str = "live0001";
const RAPID: &str = "clock.limit=600&clock.increment=5";

struct LichessTable {
    ann: App,
    sites: StandIn,
}

impl LichessTable {
    fn in_the_lobby() -> LichessTable {
        let (mut ann, sites) = App::logged_in();
        ann.run("lichess").until("Seek an opponent");
        LichessTable { ann, sites }
    }

    /// Ann is White.
    fn with_terms(terms: &str) -> LichessTable {
        let mut table = LichessTable::in_the_lobby();
        table.sites.act("bob", &format!("/api/challenge/ann?color=black&{terms}"));
        table.ann.keys("⎋").until("challenges you").run("accept").until("You play White against Bob");
        table
    }

    fn new() -> LichessTable {
        LichessTable::with_terms(RAPID)
    }

    #[track_caller]
    fn bob(&mut self, act: &str) -> &mut App {
        assert_eq!(self.sites.act("bob", &format!("/api/board/game/{GAME}/{act}")), 200, "{act}");
        &mut self.ann
    }

    /// Ann's moves are typed, and Bob's are in UCI.
    #[track_caller]
    fn play(&mut self, moves: &str) -> &mut LichessTable {
        for (index, mv) in moves.split(' ').enumerate() {
            _ = if index % 2 == 0 {
                self.ann.play(mv).until_idle()
            } else {
                self.bob(&format!("move/{mv}")).wait_for(is_anns_turn)
            };
        }
        self
    }

    fn line(&self) -> String {
        self.sites.world().games[0].line()
    }

    fn saved(&mut self) -> String {
        self.ann.until("~/Tabiya/lichess-ann.pgn").read("Tabiya/lichess-ann.pgn")
    }
}

fn is_anns_turn(app: &App) -> bool {
    app.model.core.remote_turn().is_none_or(|turn| *turn == crate::app::core::RemoteTurn::User)
}
