//! A learner's way through one exercise: which moves are right, and what is said about the others.

mod guess;
mod play_out;

use super::exercise::{Exercise, answer_at, card_key, is_marked_wrong};
use super::remarks;
use crate::chess::{Move, PieceKind, Position};
use crate::coach::review::{Motif, Verdict};
use crate::coach::training::ExerciseKind;
use crate::engine::Score;
use crate::game::{Game, NodeId, Notes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Asking,
    /// The other side is to play its move of the script, or the engine's.
    Replying,
    Solved,
    /// It was played out, and the goal was not reached.
    Failed,
}

impl Stage {
    pub fn is_over(self) -> bool {
        matches!(self, Stage::Solved | Stage::Failed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rebuke {
    pub why: String,
    /// The move that was tried, and what punishes it.
    pub line: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    /// The move has been played.
    Right,
    Wrong(Rebuke),
    /// As good as the answer, as far as the engine sees, but it leaves the script.
    Playable(Rebuke),
    /// The guess was another move than the game's, which has been played in its place.
    Scored(String),
}

#[derive(Clone)]
pub(crate) struct Attempt {
    pub exercise: Exercise,
    /// The exercise's game, with the right moves that it did not list.
    tree: Game,
    node: NodeId,
    is_cut_short: bool,
    /// The notes of the learner's last move and of the reply, or else of the start.
    said: Vec<String>,
    /// In a game that is guessed: those won, and those that could have been.
    pub points: [usize; 2],
    /// In a position that is played out: what the engine made of it at the learner's first move.
    first_score: Option<i32>,
}

fn rebuke(verdict: &Verdict) -> Rebuke {
    let line = std::iter::once(verdict.played).chain(verdict.explanation.replies.iter().copied()).collect();
    Rebuke { why: verdict.explanation.why.clone(), line }
}

/// Line breaks in a note only wrap the file.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Attempt {
    pub fn new(exercise: Exercise) -> Attempt {
        let tree = exercise.game.clone();
        let (node, said) = (exercise.start, vec![tree.notes(exercise.start).prose()]);
        Attempt { exercise, tree, node, is_cut_short: false, said, points: [0, 0], first_score: None }
    }

    pub fn position(&self) -> &Position {
        self.tree.position(self.node)
    }

    pub fn notes(&self) -> &Notes {
        self.tree.notes(self.node)
    }

    /// The moves so far and then `more`, with nothing that would give the answer away.
    pub fn played(&self, more: &[Move]) -> Game {
        let mut game = Game::of_variant(self.tree.start_position(), self.tree.variant());
        let mut moves = self.tree.moves_to(self.node).into_iter().chain(more.iter().copied());
        _ = moves.try_fold(NodeId::ROOT, |node, mv| game.add_move(node, mv));
        game
    }

    pub fn stage(&self) -> Stage {
        let is_learners_turn = self.position().turn() == self.exercise.learner;
        match is_learners_turn {
            _ if let Some(goal) = self.exercise.goal => self.stage_towards(goal),
            _ if self.is_cut_short || self.tree.state_at(self.node).is_over() => Stage::Solved,
            true if self.answer().is_some() => Stage::Asking,
            false if self.tree.next(self.node).is_some() => Stage::Replying,
            _ => Stage::Solved,
        }
    }

    /// The prompt while there is a question, and the last word once it is solved. It may be empty.
    pub fn text(&self) -> String {
        unwrapped(&self.said.join(" "))
    }

    /// What was said at the start.
    pub fn first_text(&self) -> String {
        unwrapped(&self.tree.notes(self.exercise.start).prose())
    }

    /// What the prompt adds for a learner who has a cursor and a board to look at. It may be empty.
    pub fn screen_advice(&self) -> String {
        self.command("screen").unwrap_or_default()
    }

    pub fn answer(&self) -> Option<Move> {
        answer_at(&self.tree, self.node).map(|child| self.tree.mv(child))
    }

    /// Names the question on the board and its answer in the schedule.
    pub fn card(&self) -> Option<String> {
        Some(card_key(self.position(), self.answer()?))
    }

    /// How many moves the learner has made.
    pub fn moves_made(&self) -> usize {
        let made = self.tree.ancestry(self.node).take_while(|&node| node != self.exercise.start);
        made.filter(|&node| self.tree.position_before(node).turn() == self.exercise.learner).count()
    }

    /// Once it is solved: how play would go on.
    pub fn sequel(&self) -> Vec<Move> {
        self.tree.line_after(self.node).map(|node| self.tree.mv(node)).collect()
    }

    fn command(&self, name: &str) -> Option<String> {
        self.notes().commands(name).next().map(unwrapped)
    }

    /// In how many moves the answer mates, if it does.
    fn mate_distance(&self) -> Option<usize> {
        let answer = answer_at(&self.tree, self.node)?;
        let plies = self.tree.line_after(answer).count();
        (plies.is_multiple_of(2) && self.tree.position(self.tree.line_end(answer)).is_checkmate())
            .then_some(plies / 2 + 1)
    }

    /// A nudge that does not name the move.
    pub fn hint(&self) -> Option<String> {
        let mate = || match self.exercise.kind {
            ExerciseKind::Drill => self.mate_distance().map(|it| format!("There is a mate in {it}.")),
            _ => None,
        };
        let is_theme = |motif: &Motif| self.exercise.themes().split_whitespace().any(|theme| theme == motif.key());
        let motif = || Motif::ALL.into_iter().find(is_theme).map(|motif| format!("Look for {}.", motif.words()));
        self.command("hint").or_else(mate).or_else(motif)
    }

    /// Plays the other side's move, which may be a pass.
    pub fn reply(&mut self) -> Option<Move> {
        if self.stage() != Stage::Replying {
            return None;
        }
        self.node = self.tree.next(self.node)?;
        self.said.push(self.notes().prose());
        Some(self.tree.mv(self.node))
    }

    /// Rules on a legal move while there is a question. None if it takes the engine: see `weigh`.
    pub fn try_move(&mut self, mv: Move) -> Option<Ruling> {
        let listed = self.tree.child_with(self.node, mv);
        match self.exercise.kind {
            _ if self.exercise.goal.is_some() => return None,
            ExerciseKind::Guess => return listed.map(|child| self.guessed(child)),
            ExerciseKind::Line | ExerciseKind::NewLine => return self.try_in_line(mv),
            ExerciseKind::LessonStep | ExerciseKind::Drill => {}
        }
        if let Some(child) = listed {
            let why = unwrapped(&self.tree.notes(child).prose());
            if !is_marked_wrong(&self.tree, child) {
                self.is_cut_short = self.command("accept").is_some();
                return Some(self.advance(child));
            } else if !why.is_empty() {
                let line = std::iter::once(child).chain(self.tree.line_after(child));
                return Some(Ruling::Wrong(Rebuke { why, line: line.map(|node| self.tree.mv(node)).collect() }));
            }
        }
        let may_mate = self.exercise.kind == ExerciseKind::Drill || self.mate_distance().is_some();
        if may_mate && self.position().after(mv).is_checkmate() {
            Some(self.branch(mv, &[], "Checkmate. Any mate is right.".into()))
        } else if listed.is_none() && self.is_of_accepted_kind(mv) {
            Some(self.branch(mv, &[], self.praise()))
        } else {
            (self.exercise.kind == ExerciseKind::LessonStep).then(|| self.refuse(mv))
        }
    }

    /// The first move that is listed is the line's own, and the others are the repertoire's too.
    fn try_in_line(&mut self, mv: Move) -> Option<Ruling> {
        let san = self.position().san(mv);
        match self.tree.child_with(self.node, mv) {
            Some(child) if self.answer() == Some(mv) => Some(self.advance(child)),
            None if self.exercise.kind == ExerciseKind::NewLine => {
                Some(Ruling::Playable(Rebuke { why: format!("{san} is not the move of this line."), line: vec![mv] }))
            }
            listed => {
                let why = format!("{san} is in your repertoire too, but this line goes on with another move.");
                listed.map(|_| Ruling::Playable(Rebuke { why, line: vec![mv] }))
            }
        }
    }

    /// "Your repertoire has c6 here."
    pub fn reminder(&self) -> String {
        format!("Your repertoire has {} here.", self.answer().map(|mv| self.position().san(mv)).unwrap_or_default())
    }

    /// Explains a wrong move from the notes and the board alone.
    fn refuse(&self, mv: Move) -> Ruling {
        let remark = remarks::about(self.position(), mv, self.mate_distance() == Some(1));
        let words = remark.as_ref().map(|remark| remark.why.clone()).into_iter().chain(self.command("wrong"));
        let why = Some(words.collect::<Vec<_>>().join(" ")).filter(|why| !why.is_empty());
        let why = why.unwrap_or_else(|| "That is a legal move, but not the one that is asked for.".into());
        Ruling::Wrong(Rebuke { why, line: remark.map_or(vec![mv], |remark| remark.line) })
    }

    /// Rules on the move that `try_move` left to the engine.
    pub fn weigh(&mut self, verdict: &Verdict) -> Ruling {
        let (mv, san) = (verdict.played, self.position().san(verdict.played));
        let is_known_wrong = self.tree.child_with(self.node, mv).is_some();
        let takes_any_good_move = self.command("accept").as_deref() == Some("sound");
        let alone = |why| Rebuke { why, line: vec![mv] };
        match verdict.after {
            _ if let Some(goal) = self.exercise.goal => self.weigh_towards(goal, verdict),
            _ if self.exercise.kind == ExerciseKind::Guess => self.score(verdict),
            _ if self.exercise.kind == ExerciseKind::Line => {
                let Rebuke { why, line } =
                    if verdict.is_right() { alone(format!("{san} is sound.")) } else { rebuke(verdict) };
                Ruling::Wrong(Rebuke { why: format!("{why} {}", self.reminder()), line })
            }
            _ if is_known_wrong && verdict.is_right() => Ruling::Wrong(alone(format!("There is better than {san}."))),
            Score::Mate(moves @ 1..) if self.mate_distance().is_some() && !takes_any_good_move => {
                let mates = verdict.refutation.len() + 2 == 2 * moves as usize;
                let rest = if mates { &verdict.refutation[..] } else { &[] };
                self.branch(mv, rest, format!("{san} forces mate too."))
            }
            _ if verdict.is_right() && takes_any_good_move => {
                self.branch(mv, &[], format!("{san} is good too. {}", self.praise()))
            }
            _ if verdict.is_right() => Ruling::Playable(alone(format!("{san} is not bad, but look for another move."))),
            _ => Ruling::Wrong(rebuke(verdict)),
        }
    }

    fn is_of_accepted_kind(&self, mv: Move) -> bool {
        let is_of_kind = |kind: &str| match kind {
            "check" => self.position().after(mv).is_check(),
            "capture" => self.position().captured(mv).is_some(),
            piece => PieceKind::from_name(piece) == Some(mv.kind()),
        };
        self.command("accept").is_some_and(|kinds| kinds.split(' ').all(is_of_kind))
    }

    fn praise(&self) -> String {
        answer_at(&self.tree, self.node).map(|answer| self.tree.notes(answer).prose()).unwrap_or_default()
    }

    fn advance(&mut self, child: NodeId) -> Ruling {
        self.node = child;
        self.said = vec![self.notes().prose()];
        Ruling::Right
    }

    /// Plays a right move that the script lacks, with `rest` as the script from there on.
    fn branch(&mut self, mv: Move, rest: &[Move], words: String) -> Ruling {
        let Ok(child) = self.tree.child_with(self.node, mv).map_or_else(|| self.tree.add_move(self.node, mv), Ok)
        else {
            return self.refuse(mv);
        };
        _ = rest.iter().try_fold(child, |node, &mv| self.tree.add_move(node, mv));
        self.tree.notes_mut(child).comment = words;
        self.advance(child)
    }
}
