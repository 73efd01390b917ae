//! The computer as a player. It owns the board of a game that is played against it.

use std::time::Duration;

use crate::app::core::{
    Activity, BoardOwner, Command, CommandId, Core, Feature, Hint, Pending, Place, Rank, Reply, Search, command,
    commands, ending, need, play,
};
use crate::app::widgets::{Action, action};
use crate::chess::{Color, Move};
use crate::engine::{Clocks, EngineSpec, Level, Limit, Score, SearchRequest};
use crate::game::GameResult;

/// A reply that comes sooner hides the user's own move.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);
const UNTIMED_THOUGHT: Duration = Duration::from_millis(1500);
/// Even on a long clock, nobody wants to wait longer.
const LONGEST_THOUGHT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(crate) struct Opponent {
    thinking: Option<Thinking>,
    /// What the computer made of its position at its last move.
    opinion: Option<(Place, Score)>,
}

/// A move that the computer owes.
#[derive(Clone, PartialEq)]
struct Turn {
    place: Place,
    level: Level,
    engine: EngineSpec,
}

struct Thinking {
    turn: Turn,
    job: Pending,
    started: Duration,
    reply: Option<(Move, Score)>,
}

impl Feature for Opponent {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Play {
                "move-now" "Make the computer move now" Assists Game [] need::play => Opponent::move_now;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        let turn = owed(core);
        self.thinking.take_if(|thinking| Some(&thinking.turn) != turn.as_ref());
        if self.deadline(core).is_some_and(|due| due <= core.now) {
            self.play_reply(core);
        }
        if self.thinking.is_none()
            && let Some(turn) = owed(core)
        {
            self.think(core, turn)?;
        }
        Ok(())
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        let is_unfinished = core.tab.document.game().is_some_and(|game| game.tags.result() == GameResult::Unfinished);
        match core.tab.activity {
            Activity::PlayingComputer if is_unfinished => Rank::Suggested.of(&[(command::HINT, "hint")]),
            _ => Vec::new(),
        }
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.thinking.is_some()
    }

    /// Returns when a reply that is ready may be played.
    fn deadline(&self, core: &Core) -> Option<Duration> {
        let Thinking { turn, started, .. } = self.thinking.as_ref().filter(|thinking| thinking.reply.is_some())?;
        let left = core.tab.document.sheet().clock.map(|clock| clock.left(turn.place.position.turn(), core.now));
        let is_hurried = left.is_some_and(|left| left < 60 * SHORTEST_REPLY);
        Some(if is_hurried { *started } else { *started + SHORTEST_REPLY })
    }
}

impl BoardOwner for Opponent {
    fn instead_of(&self, core: &Core, command: CommandId) -> Option<Action> {
        let seats = core.tab.document.sheet().seats;
        let has_person = Color::ALL.into_iter().any(|color| seats[color].level().is_none());
        let is_offer = command == command::DRAW && has_person && ending::need_unfinished(core).is_ok();
        is_offer.then(|| action(Opponent::answer_draw_offer))
    }
}

fn owed(core: &Core) -> Option<Turn> {
    if !play::is_computers_turn(core) {
        return None;
    }
    let place = core.tab.place_of(core.tab.document.game()?.end())?;
    let level = core.tab.document.sheet().seats[place.position.turn()].level()?;
    Some(Turn { place, level, engine: core.engine() })
}

fn limit(core: &Core, side: Color) -> Limit {
    let Some(clock) = core.tab.document.sheet().clock else { return Limit::time(UNTIMED_THOUGHT) };
    let (own, opponent) = (clock.left(side, core.now), clock.left(!side, core.now));
    let (own_increment, opponent_increment) = (clock.grace(side), clock.grace(!side));
    let clocks = Clocks { own, opponent, own_increment, opponent_increment, moves_to_go: clock.moves_to_go(side) };
    Limit { time: Some(LONGEST_THOUGHT), ..Limit::clocks(clocks) }
}

impl Opponent {
    fn think(&mut self, core: &mut Core, turn: Turn) -> Reply {
        let mut request = SearchRequest::at(core.game()?, turn.place.node, limit(core, turn.place.position.turn()));
        (request.level, request.seed) = (turn.level, Some(core.dice.u64(..)));
        let job =
            core.start(Search { engine: turn.engine.clone(), request }, |opponent: &mut Opponent, core, found| {
                let reply =
                    found.and_then(|found| Ok((found.best_move().ok_or("The engine gave no move")?, found.score)));
                match (reply, &mut opponent.thinking) {
                    (Ok(reply), Some(thinking)) => thinking.reply = Some(reply),
                    (Ok(_), None) => {}
                    (Err(why), _) => return pause_for(core, &why),
                }
                Ok(())
            });
        self.thinking = Some(Thinking { turn, job, started: core.now, reply: None });
        Ok(())
    }

    fn play_reply(&mut self, core: &mut Core) {
        let Some(Thinking { turn, reply: Some((mv, score)), .. }) = self.thinking.take() else { return };
        self.opinion = Some((turn.place, score));
        let looking_at = core.here();
        core.tab.document.go_to(turn.place.node);
        core.tab.document.sheet_mut().is_paused = play::make(core, mv).is_err();
        // A user who is looking at an earlier move is left there.
        if looking_at != turn.place.node {
            core.tab.document.go_to(looking_at);
        }
    }

    fn move_now(&mut self, core: &mut Core) -> Reply {
        core.hurry(&self.thinking.as_ref().ok_or("The computer is not thinking")?.job);
        core.say("The computer moves now")
    }

    fn answer_draw_offer(&mut self, core: &mut Core) -> Reply {
        match ending::claim_draw(core) {
            Some(reply) => reply,
            None if self.accepts_draw(core) => ending::agree_draw(core),
            None => core.say("The computer declines the draw"),
        }
    }

    /// The computer takes a draw when it stands worse, or level once the opening is over.
    fn accepts_draw(&self, core: &Core) -> bool {
        let (Some(game), Some((place, score))) = (core.tab.document.game(), self.opinion) else { return false };
        let is_recent = game.ancestry(game.end()).take(3).any(|node| core.tab.place_of(node) == Some(place));
        is_recent && score.centipawns() < if game.end_position().move_number() > 20 { 20 } else { -100 }
    }
}

fn pause_for(core: &mut Core, error: &str) -> Reply {
    core.tab.document.sheet_mut().is_paused = true;
    let [pause, choose] = [command::PAUSE, command::CHOOSE_ENGINE].map(|command| core.label(command));
    let error = error.trim_end_matches('.');
    Err(format!("{error}. The game is paused: {pause} tries again, {choose} picks another").into())
}
