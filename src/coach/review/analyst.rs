//! Putting an engine to work for the coach: how long it looks, and on how many cores.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::chess::Move;
use crate::engine::{Engine, EngineError, Limit, Line, Score, SearchRequest};
use crate::game::{Game, NodeId};

/// How hard the coach looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Effort {
    /// The built-in engine is limited by nodes, and gives the same answer every time. Another gets a usual time.
    #[default]
    Usual,
    /// For each look at a position.
    Time(Duration),
}

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// What the engine makes of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Analysis {
    /// For the side to move.
    pub score: Score,
    pub line: Vec<Move>,
}

pub(super) struct Analyst<'a> {
    engine: &'a mut Engine,
    stop: &'a AtomicBool,
    /// Whether it is limited by nodes, and so forgets one task before the next.
    is_repeatable: bool,
}

impl Analyst<'_> {
    /// `nodes` if the answer has to be repeatable, and otherwise `time`.
    pub fn limit(&self, nodes: u64, time: Duration) -> Limit {
        if self.is_repeatable { Limit::nodes(nodes) } else { Limit::time(time) }
    }

    /// None if it is limited by time, all of which is spoken for.
    pub fn extra_limit(&self, nodes: u64) -> Option<Limit> {
        self.is_repeatable.then_some(Limit::nodes(nodes))
    }

    pub fn lines(&mut self, request: &SearchRequest) -> Result<(Score, Vec<Line>), EngineError> {
        let result = self.engine.search(request, self.stop, |_| {})?;
        if self.stop.load(Relaxed) { Err(EngineError::Stopped) } else { Ok((result.score, result.lines)) }
    }

    pub fn look(&mut self, game: &Game, node: NodeId, limit: Limit) -> Result<Analysis, EngineError> {
        let (score, lines) = self.lines(&SearchRequest::at(game, node, limit))?;
        Ok(Analysis { score, line: lines.into_iter().next().map(|line| line.moves).unwrap_or_default() })
    }

    /// The position after `mv`, as an outcome of that move. An engine plays on past a third repetition or the fiftieth
    /// move, but whichever side stands worse would claim the draw.
    pub fn look_after(&mut self, game: &Game, node: NodeId, mv: Move, limit: Limit) -> Result<Analysis, EngineError> {
        if !mv.is_null() && game.state_after(node, mv).is_some_and(|state| state.is_claimable()) {
            return Ok(Analysis::DRAW);
        }
        let mut request = SearchRequest::at(game, node, limit);
        request.moves.push(mv);
        let (score, lines) = self.lines(&request)?;
        Ok(Analysis { score, line: lines.into_iter().next().map(|line| line.moves).unwrap_or_default() })
    }
}

/// One analyst, or several whose answers do not depend on which of them is asked.
pub(super) struct Team<'a> {
    engine: &'a mut Engine,
    /// Empty unless the work is repeatable.
    copies: Vec<Engine>,
    stop: &'a AtomicBool,
}

impl<'a> Team<'a> {
    pub fn new(engine: &'a mut Engine, effort: Effort, cores: usize, stop: &'a AtomicBool) -> Team<'a> {
        let count = if effort == Effort::Usual { cores.max(1) } else { 0 };
        Team { copies: (0..count).map_while(|_| engine.repeatable_copy()).collect(), engine, stop }
    }

    pub fn alone<T>(&mut self, work: impl FnOnce(&mut Analyst) -> T) -> T {
        match self.copies.first_mut() {
            Some(copy) => work(&mut afresh(copy, self.stop)),
            None => work(&mut Analyst { engine: self.engine, stop: self.stop, is_repeatable: false }),
        }
    }

    /// Does every task, and hands each result to `on_done` as it comes, in any order.
    pub fn share<Task: Sync, Done: Send>(
        &mut self,
        tasks: &[Task],
        work: impl Fn(&mut Analyst, &Task) -> Result<Done, EngineError> + Sync,
        mut on_done: impl FnMut(&Task, Done),
    ) -> Result<(), EngineError> {
        if self.copies.len() <= 1 {
            return tasks.iter().try_for_each(|task| self.alone(|it| work(it, task)).map(|done| on_done(task, done)));
        }
        let (next, stop, work, (sender, results)) = (&AtomicUsize::new(0), self.stop, &work, mpsc::channel());
        thread::scope(|scope| {
            for (copy, sender) in
                self.copies.iter_mut().take(tasks.len()).zip(std::iter::repeat_with(|| sender.clone()))
            {
                scope.spawn(move || {
                    while let Some(task) = tasks.get(next.fetch_add(1, Relaxed))
                        && sender.send((task, work(&mut afresh(copy, stop), task))).is_ok()
                    {}
                });
            }
            drop(sender);
            results.into_iter().try_for_each(|(task, done)| done.map(|done| on_done(task, done)))
        })
    }
}

fn afresh<'a>(copy: &'a mut Engine, stop: &'a AtomicBool) -> Analyst<'a> {
    copy.new_game();
    Analyst { engine: copy, stop, is_repeatable: true }
}

impl Analysis {
    pub const DRAW: Analysis = Analysis { score: Score::Cp(0), line: Vec::new() };

    /// What this analysis of the position at `node` means for the move that led there.
    pub fn as_outcome_of(&self, game: &Game, node: NodeId) -> Analysis {
        if game.state_at(node).is_claimable() { Analysis::DRAW } else { self.clone() }
    }

    /// The analysis of the position before `mv`, if that is the best move and this is what follows it.
    pub fn preceded_by(&self, mv: Move) -> Analysis {
        Analysis { score: self.score.for_previous_mover(), line: [&[mv], &self.line[..]].concat() }
    }

    /// Takes in what is known of the position after `played`. That search saw a ply further, so it has the last word
    /// on that move: the engine's own choice is never called a mistake.
    pub fn knowing(&self, played: Move, next: &Analysis) -> Analysis {
        let score = next.score.for_previous_mover();
        let is_choice = self.line.first().is_none_or(|&best| best == played);
        if played.is_null() {
            Analysis { score, line: Vec::new() }
        } else if is_choice || score.centipawns() >= self.score.centipawns() {
            next.preceded_by(played)
        } else {
            self.clone()
        }
    }

    /// `line` is SAN, parted by spaces.
    #[cfg(test)]
    pub fn of_text(start: &crate::chess::Position, score: Score, line: &str) -> Analysis {
        let play = |position: &mut crate::chess::Position, san| {
            let mv = position.parse_move(san).unwrap_or_else(|refusal| panic!("{san} in {line}: {refusal}"));
            *position = position.after(mv);
            Some(mv)
        };
        Analysis { score, line: line.split_whitespace().scan(*start, play).collect() }
    }
}
