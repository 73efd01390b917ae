//! What else was possible: the best few moves beside the one played, each of which can be walked through.

use super::{CompareMoves, Reviews, WHAT_ELSE, answers, is_attached};
use crate::app::core::document::{Seat, SheetId};
use crate::app::core::{Core, Focus, Pending, Reply, command};
use crate::app::widgets::{Panel, ids};
use crate::chess::{Move, Position};
use crate::coach::review::Alternative;
use crate::game::{Ink, Mark, NodeId};

ids!(PanelId: ANSWERS_PANEL);

const COUNT: usize = 3;
/// Further on, an engine's line is guesswork.
pub(super) const LONGEST_WALK: usize = 8;

pub(super) struct Question {
    _job: Pending,
    sheet: SheetId,
    focus_before: Focus,
    /// Where the user asked.
    asked_at: NodeId,
    /// The node before the moves in question, and its position.
    fork: NodeId,
    pub position: Position,
    /// There is none at the start position.
    pub played: Option<Move>,
    /// It is empty until the engine has answered.
    pub answers: Vec<Alternative>,
}

impl Question {
    /// Returns the moves from the fork to the board, if they follow one of the answers.
    fn walked(&self, core: &Core) -> Option<Vec<Move>> {
        let game = core.tab.document.game()?;
        let mut moves = Vec::new();
        for node in game.ancestry(core.here()).take(LONGEST_WALK + 1) {
            if node == self.fork && *game.position(node) == self.position {
                moves.reverse();
                return self.answers.iter().any(|answer| answer.line.starts_with(&moves)).then_some(moves);
            }
            moves.push(game.mv(node));
        }
        None
    }

    fn highlighted(&self, core: &Core) -> Option<usize> {
        let last = self.answers.len().checked_sub(1)?;
        if let Focus::Panel { id: ANSWERS_PANEL, choice } = core.tab.view.focus { Some(choice.min(last)) } else { None }
    }

    fn start_walk(&self, core: &mut Core, choice: usize, line: &[Move]) -> Reply {
        let mut line = &line[..line.len().min(LONGEST_WALK)];
        // A computer opponent would take a line that ends on its turn as an invitation to play on.
        let last_turn = if line.len().is_multiple_of(2) { self.position.turn() } else { !self.position.turn() };
        if core.tab.document.sheet().seats[last_turn] != Seat::Person && line.len() > 1 {
            line = &line[..line.len() - 1];
        }
        core.tab.document.add_variation(self.fork, line, &Default::default());
        // After the last move of the game, the line hangs from a twin of that move.
        let game = core.game()?;
        let twins = game.children(self.fork).filter(|&child| game.mv(child) == line[0]);
        let first = twins.max_by_key(|&twin| line.get(1).is_some_and(|&reply| game.child_with(twin, reply).is_some()));
        core.tab.document.go_to(first.unwrap_or(self.fork));
        core.tab.view.focus = Focus::Panel { id: ANSWERS_PANEL, choice };
        let [forward, close] = [command::FORWARD, WHAT_ELSE].map(|command| core.label(command));
        let san = self.position.numbered_san(line[0]);
        core.say(format!("{san} is on the board. Enter or {forward} steps on, {close} returns to the game"))
    }

    fn return_to_the_game(self, core: &mut Core) {
        if core.tab.document.game().is_some_and(|game| is_attached(game, self.asked_at)) {
            core.tab.document.go_to(self.asked_at);
        }
    }
}

impl Reviews {
    pub(super) fn is_asking(&self) -> bool {
        self.question.as_ref().is_some_and(|question| question.answers.is_empty())
    }

    pub(super) fn ask_or_close(&mut self, core: &mut Core) -> Reply {
        if let Some(question) = self.question.take() {
            if matches!(core.tab.view.focus, Focus::Panel { id: ANSWERS_PANEL, .. }) {
                core.tab.view.focus = question.focus_before;
            }
            question.return_to_the_game(core);
            return core.say("Back to the game");
        }
        let (game, asked_at) = (core.game()?.clone(), core.here());
        let fork = game.parent(asked_at).unwrap_or(asked_at);
        game.ensure_in_play(fork)?;
        let (played, position) = (Some(game.mv(asked_at)).filter(|mv| !mv.is_null()), *game.position(fork));
        let compare = CompareMoves { engine: core.engine(), game, node: fork, played, count: COUNT };
        let (job, sheet) = (core.start(compare, Reviews::answers_arrived), core.tab.document.sheet_id());
        let focus_before = core.tab.view.focus;
        self.question =
            Some(Question { _job: job, sheet, focus_before, asked_at, fork, position, played, answers: Vec::new() });
        core.say("Looking at what else was possible")
    }

    fn answers_arrived(&mut self, core: &mut Core, outcome: Result<Vec<Alternative>, String>) -> Reply {
        let (Some(question), answers) = (self.question.take(), outcome?) else { return Ok(()) };
        // The board stays as it is under a dialog or a half-typed move, which were begun for that position.
        if answers.is_empty() || !core.dialogs.is_empty() || !core.tab.view.entry.text().is_empty() {
            return Ok(());
        }
        core.tab.document.go_to(question.fork);
        core.tab.view.focus = Focus::Panel { id: ANSWERS_PANEL, choice: 0 };
        self.question = Some(Question { answers, ..question });
        core.say("Up and down choose a move, Enter walks through it, Esc goes back")
    }

    /// The question lasts while its panel has the focus and the board is at the fork or in one of the answers.
    pub(super) fn settle_question(&mut self, core: &mut Core) {
        let Some(question) = self.question.take() else { return };
        if core.tab.document.sheet_id() != question.sheet || !core.may_assist() {
            return;
        }
        let lasts = match question.answers[..] {
            [] => core.here() == question.asked_at,
            _ => question.walked(core).is_some() && question.highlighted(core).is_some(),
        };
        if lasts {
            self.question = Some(question);
        } else if !question.answers.is_empty() && core.here() == question.fork {
            question.return_to_the_game(core);
        }
    }

    /// Enter on an answer starts its line or, if the board is in that line already, plays its next move.
    pub(super) fn choose_answer(&mut self, core: &mut Core, choice: usize) -> Reply {
        let Some(question) = &self.question else { return Ok(()) };
        let Some(Alternative { line, .. }) = question.answers.get(choice) else { return Ok(()) };
        let Some(moves) = question.walked(core).filter(|moves| moves.first() == line.first()) else {
            return question.start_walk(core, choice, line);
        };
        let game = core.game()?;
        match line.get(moves.len()).and_then(|&mv| game.child_with(core.here(), mv)) {
            Some(next) if moves.len() < LONGEST_WALK => {
                core.tab.document.go_to(next);
                core.say(question.position.numbered_line(&line[..=moves.len()]))
            }
            _ => core.say(format!("That is the end of the line. {} returns to the game", core.label(WHAT_ELSE))),
        }
    }

    pub(super) fn question_panel<'a>(&'a self, core: &'a Core) -> Option<Panel<'a>> {
        let question = self.question.as_ref()?;
        let title = match question.played {
            Some(mv) => format!("Instead of {}", question.position.numbered_san(mv)),
            None => "The best moves".into(),
        };
        let chosen = question.highlighted(core).unwrap_or(0);
        Some(Panel::new(ANSWERS_PANEL, title, move |room| answers::rows(question, chosen, room)).tall())
    }

    /// Returns none unless the panel is open. At the fork, the highlighted move is green and the one played blue.
    pub(super) fn question_marks(&self, core: &Core) -> Option<Vec<Mark>> {
        let question = self.question.as_ref()?;
        let (line, moves) = (&question.answers[question.highlighted(core)?].line, question.walked(core)?);
        let is_on_line = line.starts_with(&moves) && moves.len() < LONGEST_WALK;
        let next = if is_on_line { line.get(moves.len()).copied() } else { None };
        let played = question.played.filter(|&played| moves.is_empty() && Some(played) != next);
        let marks = [(Ink::Blue, played), (Ink::Green, next)].into_iter();
        Some(marks.filter_map(|(ink, mv)| Some(Mark::along(ink, mv?))).collect())
    }
}
