//! Finding the puzzles of a game: positions that are won, in which only one move keeps the win at each step.

use std::sync::atomic::AtomicBool;

use super::{Solution, difficulty, themes};
use crate::chess::{ByColor, Color, Position};
use crate::coach::players::Career;
use crate::coach::review::{lead, win_percent};
use crate::engine::exchange::best_capture;
use crate::engine::{Engine, EngineError, Limit, Line, Score, SearchRequest};
use crate::game::files::{Entry, Problem};
use crate::game::{Game, NodeId};
use crate::library::NameRules;

/// Every position gets the first. A puzzle has to hold at each of the others in turn, at every step.
const NODES: [u64; 3] = [2_500, 12_000, 90_000];
/// The centipawns that the answer must reach, and that no other move may.
const WINNING: i32 = 260;
const NOT_WINNING: i32 = 190;
/// Beside a mate another move may do better than that: at the start of a long one, and otherwise.
const FAR_FROM_MATE: [i32; 2] = [380, 650];
/// In points of win%: what a mistake gives away, and what every other move gives back.
const LEAST_SWING: f64 = 18.0;
const LEAST_GAP: f64 = 28.0;
const LEAST_GAIN: i32 = 180;
const MOST_MOVES: usize = 5;

/// A game to look through.
pub(crate) struct PuzzleSource {
    pub entry: Entry,
    /// Whose chances are wanted; none for both sides'.
    pub side: Option<Color>,
}

type Sources<'a> = Box<dyn Iterator<Item = Result<PuzzleSource, Problem>> + 'a>;

/// All the games, or one player's, and what the user is to be told of the choice.
pub(crate) fn puzzle_sources<'a>(
    entries: impl Iterator<Item = Result<Entry, Problem>> + 'a,
    player: Option<&str>,
    rules: &NameRules,
    stop: &AtomicBool,
) -> Result<(Sources<'a>, Vec<String>), Problem> {
    let Some(player) = player else {
        return Ok((Box::new(entries.map(|entry| Ok(PuzzleSource { entry: entry?, side: None }))), Vec::new()));
    };
    let Career { games, notes, .. } = Career::of(entries, player, rules, stop)?;
    Ok((Box::new(games.into_iter().map(|it| Ok(PuzzleSource { entry: it.entry, side: Some(it.color) }))), notes))
}

struct Seeker<'a> {
    engine: Engine,
    stop: &'a AtomicBool,
}

/// The puzzles of the main line, each as a game. They are the same on every run.
pub(crate) fn puzzles_in(game: &Game, side: Option<Color>, stop: &AtomicBool) -> Result<Vec<Game>, EngineError> {
    let mut seeker = Seeker { engine: Engine::repeatable(), stop };
    let nodes: Vec<NodeId> = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT)).collect();
    let (scores, mut puzzles) = (seeker.scores(game, &nodes)?, Vec::new());
    let mut last_found: ByColor<Option<(usize, Solution)>> = ByColor::from_fn(|_| None);
    for (ply, (pair, &node)) in scores.windows(2).zip(&nodes[1..]).enumerate() {
        let (start, solver) = (*game.position(node), game.position(node).turn());
        let is_chance = pair[1].centipawns() >= WINNING && start.legal_moves().count() > 1 && !game.mv(node).is_null();
        let earlier = last_found[solver].as_ref().filter(|(at, _)| ply - at <= 2 * MOST_MOVES).map(|it| &it.1);
        let is_sequel = earlier.is_some_and(|earlier| earlier.own_moves().any(|(at, _)| at.repeats(&start)));
        if !is_chance || is_sequel || side.is_some_and(|side| side != solver) {
            continue;
        }
        // To take back what has just been taken is no gain.
        let base = lead(&start, solver).max(lead(game.position_before(node), solver));
        let follows_mistake = win_percent(pair[1]) - win_percent(pair[0].for_previous_mover()) >= LEAST_SWING;
        // A lone capture that no mistake has allowed is only the end of something else.
        let is_worth_asking = |it: &Solution| {
            (follows_mistake || it.length() > 1 || it.end().is_checkmate())
                && earlier.is_none_or(|old| old.line[0] != it.line[0])
        };
        let mut solution = None;
        for nodes in NODES.into_iter().skip(follows_mistake.into()) {
            solution = seeker.solve(start, base, nodes)?.filter(is_worth_asking);
            if solution.is_none() {
                break;
            }
        }
        if let Some(solution) = solution {
            puzzles.push(written(&solution, game, node));
            last_found[solver] = Some((ply, solution));
        }
    }
    Ok(puzzles)
}

/// It says where it comes from and, once it is solved, what was played instead.
fn written(solution: &Solution, source: &Game, node: NodeId) -> Game {
    let mut puzzle = solution.to_game(&themes::of(solution).join(" "), difficulty::rating(solution));
    let [white, black] = Color::ALL.map(|color| source.tags.player(color).map_or(color.to_string(), String::from));
    puzzle.set_tag("Event", &format!("{white} - {black}"));
    for (name, value) in ["Site", "Date"].into_iter().filter_map(|name| Some((name, source.tags.known(name)?))) {
        puzzle.set_tag(name, value);
    }
    if let Some(played) = source.next(node).filter(|&played| source.mv(played) != solution.line[0]) {
        let words = format!("In the game {} missed this, and played {}.", solution.start.turn(), source.san(played));
        puzzle.notes_mut(puzzle.end()).set_prose(&words);
    }
    puzzle
}

impl Seeker<'_> {
    fn search(&mut self, request: &SearchRequest) -> Result<(Score, Vec<Line>), EngineError> {
        let result = self.engine.search(request, self.stop, |_| {})?;
        let is_stopped = self.stop.load(std::sync::atomic::Ordering::Relaxed);
        if is_stopped { Err(EngineError::Stopped) } else { Ok((result.score, result.lines)) }
    }

    /// For the side to move at each node. The last is looked at first, so that a combination that was played counts
    /// even where it is too deep for a quick look.
    fn scores(&mut self, game: &Game, nodes: &[NodeId]) -> Result<Vec<Score>, EngineError> {
        let mut scores: Vec<Score> = Vec::new();
        for &node in nodes.iter().rev() {
            let own = self.search(&SearchRequest::new(*game.position(node), Limit::nodes(NODES[0])))?.0;
            let played = scores.last().map(|next| next.for_previous_mover());
            scores.push(played.filter(|played| played.centipawns() > own.centipawns()).unwrap_or(own));
        }
        scores.reverse();
        Ok(scores)
    }

    fn best_lines(&mut self, at: Position, lines: usize, nodes: u64) -> Result<Vec<Line>, EngineError> {
        Ok(self.search(&SearchRequest { lines, ..SearchRequest::new(at, Limit::nodes(nodes)) })?.1)
    }

    /// None if some step has a second answer, or if the gain over `base` is not plain soon enough.
    fn solve(&mut self, start: Position, base: i32, nodes: u64) -> Result<Option<Solution>, EngineError> {
        let mut solution = Solution { start, line: Vec::new() };
        for step in 0..MOST_MOVES {
            let at = solution.end();
            let lines = self.best_lines(at, 2, nodes)?;
            let Some(best) = lines.first().filter(|best| is_alone(best, lines.get(1), step)) else { break };
            solution.line.push(best.moves[0]);
            let after = solution.end();
            if after.is_checkmate() || !matches!(best.score, Score::Mate(_)) && is_plain(&at, best, base) {
                return Ok(Some(solution));
            }
            let Some(defence) = self.best_lines(after, 1, nodes / 3)?.into_iter().next() else { break };
            solution.line.push(defence.moves[0]);
        }
        Ok(None)
    }
}

fn is_alone(best: &Line, second: Option<&Line>, step: usize) -> bool {
    let stands_out = |second: &Line| match best.score {
        Score::Mate(moves) => second.score.centipawns() <= FAR_FROM_MATE[usize::from(step > 0 || moves == 1)],
        _ => {
            second.score.centipawns() <= NOT_WINNING && win_percent(best.score) - win_percent(second.score) >= LEAST_GAP
        }
    };
    best.score.centipawns() >= WINNING && second.is_none_or(stands_out)
}

/// Whether the first move of `line` leaves its side ahead and with a gain that no capture, and no move of the line soon
/// after, takes away.
fn is_plain(before: &Position, line: &Line, base: i32) -> bool {
    let (side, after) = (before.turn(), before.after(line.moves[0]));
    let later = before.along(&line.moves).step_by(2).skip(1).take(2).map(|(at, mv)| lead(&at.after(mv), side));
    let kept = later.fold(lead(&after, side) - best_capture(&after), i32::min);
    kept >= base + LEAST_GAIN && kept >= 100
}
