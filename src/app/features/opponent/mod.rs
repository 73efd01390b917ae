//! The computer as a player. It owns the board of a game that is played against it.

mod adapting;
mod book;
mod coach;
mod pondering;
#[cfg(test)]
mod tests;
mod timing;

use std::time::Duration;

pub(crate) use book::CheckBook;

use crate::app::core::command::COACH;
use crate::app::core::document::SheetId;
use crate::app::core::{
    Activity, BoardOwner, Command, CommandId, Core, Decorations, Feature, Hint, Pending, Place, Rank, Reply, Search,
    command, commands, ending, need, play,
};
use crate::app::widgets::{Action, Panel, action};
use crate::chess::{Color, Move};
use crate::engine::{EngineSpec, Level, Score, SearchRequest, SearchResult};
use crate::game::{Ending, GameResult};

#[derive(Default)]
pub(crate) struct Opponent {
    thinking: Option<Thinking>,
    /// What the computer made of its position at its last move.
    opinion: Option<(Place, Score)>,
    /// The answer that it expects to that move.
    expected: Option<(Place, Move)>,
    pondering: Option<pondering::Pondering>,
    /// How long that went on in the position in which the computer now owes a move.
    pondered: Duration,
    /// A user who takes a resignation back wants to play on to mate.
    resigned: Vec<SheetId>,
    look: Option<coach::Look>,
    /// The games that have moved the adaptive level.
    counted: Vec<SheetId>,
    checking_book: Option<Pending>,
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
    /// What was found, and when it is to be played.
    reply: Option<(SearchResult, Duration)>,
    /// The user has asked for the move at once.
    is_hurried: bool,
}

impl Feature for Opponent {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Play {
                "move-now" "Make the computer move now" Assists Game [] need::play => Opponent::move_now;
                COACH "Coach: a warning before a blunder" Assists Game [] need::nothing => coach::toggle;
                "book" "Choose the computer's opening book" Assists Game [] need::nothing => book::ask;
                "ponder" "Let the computer think on your time" Assists Game [] need::nothing => pondering::toggle;
            }
        }
    }

    fn settle(&mut self, core: &mut Core) -> Reply {
        self.resume_if_taken_back(core);
        let turn = owed(core);
        self.thinking.take_if(|thinking| Some(&thinking.turn) != turn.as_ref());
        if self.deadline(core).is_some_and(|due| due <= core.now) {
            self.play_reply(core);
        }
        let (pondered, turn) = (self.settle_pondering(core), owed(core));
        self.pondered = if turn.is_some() { self.pondered.max(pondered) } else { Duration::ZERO };
        self.drop_stale_look(turn.as_ref().map(|turn| turn.place));
        self.adapt_to_result(core);
        match turn {
            Some(turn) if self.thinking.is_none() && self.coach_lets_pass(core, turn.place) => self.think(core, turn),
            _ => Ok(()),
        }
    }

    fn panels<'a>(&'a self, core: &'a Core) -> Vec<Panel<'a>> {
        Vec::from_iter(self.coach_panel(core))
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        decorations.marks.extend(self.coach_mark(core));
    }

    fn hints(&self, core: &Core) -> Vec<Hint> {
        let is_unfinished = core.tab.document.game().is_some_and(|game| game.tags.result() == GameResult::Unfinished);
        match core.tab.activity {
            _ if self.standing_warning(core).is_some() => Rank::Urgent.of(&[(command::PAUSE, "play on")]),
            Activity::PlayingComputer if is_unfinished => Rank::Suggested.of(&[(command::HINT, "hint")]),
            _ => Vec::new(),
        }
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.thinking.is_some()
            || self.is_coach_looking()
            || self.checking_book.as_ref().is_some_and(Pending::is_running)
    }

    /// Returns when a reply that is ready may be played.
    fn deadline(&self, core: &Core) -> Option<Duration> {
        let thinking = self.thinking.as_ref()?;
        thinking.reply.as_ref().map(|&(_, due)| if thinking.is_hurried { core.now } else { due })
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

impl Opponent {
    fn think(&mut self, core: &mut Core, turn: Turn) -> Reply {
        let side = turn.place.position.turn();
        let mut request = SearchRequest::at(core.game()?, turn.place.node, timing::limit(core, side, self.pondered));
        (request.level, request.seed) = (turn.level, Some(core.dice.u64(..)));
        let search = Search { engine: turn.engine.clone(), request };
        let job = core.start(search, move |opponent: &mut Opponent, core, found| {
            let found =
                found.and_then(|found| found.best_move().map(|_| found).ok_or("The engine gave no move".into()));
            match (found, &mut opponent.thinking) {
                (Ok(found), Some(thinking)) => {
                    let due = thinking.started + timing::pause(core, side, found.manner);
                    thinking.reply = Some((found, due));
                }
                (Ok(_), None) => {}
                (Err(why), _) => return pause_for(core, &why),
            }
            Ok(())
        });
        self.thinking = Some(Thinking { turn, job, started: core.now, reply: None, is_hurried: false });
        Ok(())
    }

    fn play_reply(&mut self, core: &mut Core) {
        let Some(Thinking { turn, reply: Some((found, _)), .. }) = self.thinking.take() else { return };
        let Some(moves @ [mv, ..]) = found.lines.first().map(|line| &line.moves[..]) else { return };
        self.opinion = Some((turn.place, found.score));
        if found.manner.is_some_and(|manner| manner.resigns) && self.resign(core, turn.place) {
            return;
        }
        let looking_at = core.here();
        core.tab.document.go_to(turn.place.node);
        core.tab.document.sheet_mut().is_paused = play::make(core, *mv).is_err();
        self.expected = core.tab.place().zip(moves.get(1).copied());
        // A user who is looking at an earlier move is left there.
        if looking_at != turn.place.node {
            core.tab.document.go_to(looking_at);
        }
    }

    /// Returns false if it plays on.
    fn resign(&mut self, core: &mut Core, Place { position, .. }: Place) -> bool {
        let sheet = core.tab.document.sheet_id();
        if self.resigned.contains(&sheet)
            || ending::finish(core, &Ending::resignation(&position, position.turn())).is_err()
        {
            return false;
        }
        self.resigned.push(sheet);
        let [undo, resume] = [command::UNDO, command::PAUSE].map(|command| core.label(command));
        core.message.text += &format!(". {undo} and {resume} make it play on");
        true
    }

    fn move_now(&mut self, core: &mut Core) -> Reply {
        let thinking = self.thinking.as_mut().ok_or("The computer is not thinking")?;
        thinking.is_hurried = true;
        core.hurry(&thinking.job);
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
