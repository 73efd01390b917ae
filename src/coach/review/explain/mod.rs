//! Putting a verdict into words. Every claim comes from the engine's lines and is checked on the board.

use std::fmt;

use super::{Judgement, Kind, Motif};
use crate::chess::Move;
use crate::engine::Score;
use crate::game::{Game, NodeId};

/// It displays as `why` and then `better`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub kind: Kind,
    /// Those of the line that the explanation is about, the main one first.
    pub motifs: Vec<Motif>,
    /// One sentence on the move played. It never names the best move, so a retry can show it.
    pub why: String,
    /// One sentence on the best move; empty if that is the move played.
    pub better: String,
    /// A nudge towards the best move that does not name it: "Look for a fork."
    pub hint: String,
    /// How much of each line makes its point.
    pub best_plies: usize,
    pub refutation_plies: usize,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.why, self.better).trim_end())
    }
}

/// The move at `node`, and what the engine found. Both scores are the mover's.
pub(super) struct Case<'a> {
    pub game: &'a Game,
    pub node: NodeId,
    pub before: Score,
    pub after: Score,
    pub best: &'a [Move],
    pub refutation: &'a [Move],
}

pub(super) fn explain(case: &Case) -> Explanation {
    let (position, played) = (case.game.position_before(case.node), case.game.san(case.node));
    let best = case.best.first().map(|&best| position.san(best)).filter(|best| *best != played);
    let (kind, why) = match (Judgement::of(case.before, case.after), case.before, case.after) {
        (None, ..) => (Kind::Positional, format!("{played} is a sound move.")),
        (_, _, Score::Mate(moves @ ..0)) => {
            (Kind::Allowed(Motif::Mate), format!("{played} allows mate in {}.", -moves))
        }
        (_, Score::Mate(moves), _) => (Kind::Missed(Motif::Mate), format!("{played} misses mate in {moves}.")),
        _ => (Kind::Positional, format!("{played} makes {}'s position worse.", position.turn())),
    };
    Explanation {
        kind,
        motifs: if kind == Kind::Positional { Vec::new() } else { vec![Motif::Mate] },
        why,
        better: best.map(|best| format!("{best} was best.")).unwrap_or_default(),
        hint: case.best.first().map(|best| format!("Look for a {} move.", best.kind())).unwrap_or_default(),
        best_plies: case.best.len().min(6),
        refutation_plies: case.refutation.len().min(3),
    }
}
