//! Reading a review back from a game's notes.

use super::seal::find_sealed;
use super::{FIRST_VERSION, VERSION, verdict_field};
use crate::chess::{ByColor, Color, Move, Position, Square};
use crate::coach::review::{Evaluation, Judgement, Kind, figures};
use crate::engine::Score;
use crate::game::{Game, NodeId, Notes};

/// A mistake that a review marked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    /// The node of the bad move.
    pub node: NodeId,
    pub mover: Color,
    pub judgement: Judgement,
    /// Points of win%.
    pub loss: f64,
    pub kind: Kind,
    /// Legal in the position before the move. Its line is the variation `game.child_with(parent, best)`.
    pub best: Move,
    /// The first moves of the best play after the bad one.
    pub refutation: Vec<Move>,
    /// If the user has rewritten it, the comment as it now stands. Not yet safe to display.
    pub explanation: String,
}

pub(crate) fn is_reviewed(game: &Game) -> bool {
    game.notes(NodeId::ROOT).commands("review").any(|version| [FIRST_VERSION, VERSION].contains(&version))
}

/// Whether the review is of this release's layout, and covers the whole of the main line.
pub(crate) fn has_current_review(game: &Game) -> bool {
    game.notes(NodeId::ROOT).commands("review").any(|version| version == VERSION)
        && evaluations(game).iter().all(|(_, evaluation)| evaluation.is_some())
}

/// The review's praise of a move, if it still stands as it was written.
pub(crate) fn praise_at(game: &Game, node: NodeId) -> Option<String> {
    verdict_field(game.notes(node), "good").and_then(|_| own_explanation(game.notes(node)))
}

/// The squares that the review's words on a move name.
pub(crate) fn named_squares(notes: &Notes) -> Vec<Square> {
    let names = verdict_field(notes, "squares").filter(|_| own_explanation(notes).is_some()).unwrap_or_default();
    names.split(',').filter_map(|name| name.parse().ok()).take(64).collect()
}

/// The mistakes of the main line, in order.
pub(crate) fn findings(game: &Game) -> Vec<Finding> {
    game.line_after(NodeId::ROOT).filter_map(|node| finding_at(game, node)).collect()
}

pub(crate) fn finding_at(game: &Game, node: NodeId) -> Option<Finding> {
    let (notes, position) = (game.notes(node), game.position_before(node));
    let field = |name| verdict_field(notes, name);
    let judgement = Judgement::ALL.into_iter().find(|judgement| field(judgement.name()).is_some())?;

    Some(Finding {
        node,
        mover: position.turn(),
        judgement,
        loss: field("loss")?.parse().ok().filter(|loss| (0.0..=100.0).contains(loss))?,
        kind: field("kind").and_then(Kind::from_key).unwrap_or(Kind::Positional),
        best: position.parse_move(field("best")?).ok()?,
        refutation: read_line(*game.position(node), field("reply").unwrap_or_default()),
        explanation: own_explanation(notes).unwrap_or_else(|| notes.prose()),
    })
}

/// Returns the review's explanation of a move, if it still stands as it was written.
pub(crate) fn own_explanation(notes: &Notes) -> Option<String> {
    let (seal, prose) = (verdict_field(notes, "text")?, notes.prose());
    Some(prose[find_sealed(&prose, seal)?].into())
}

/// Returns the comment without its commands and without the review's own explanation.
pub(crate) fn users_prose(notes: &Notes) -> String {
    let prose = notes.prose();
    match verdict_field(notes, "text").and_then(|seal| find_sealed(&prose, seal)) {
        Some(written) => {
            format!("{} {}", prose[..written.start].trim_end(), prose[written.end..].trim_start()).trim().into()
        }
        None => prose,
    }
}

fn read_line(mut position: Position, text: &str) -> Vec<Move> {
    let play = |san| {
        let mv = position.parse_move(san).ok()?;
        position = position.after(mv);
        Some(mv)
    };
    text.split(',').map_while(play).collect()
}

/// The start and each main-line move, with its `[%eval]` if it has one, whichever program wrote it.
pub(super) fn evaluations(game: &Game) -> Vec<(NodeId, Option<Evaluation>)> {
    let nodes = std::iter::once(NodeId::ROOT).chain(game.line_after(NodeId::ROOT));
    nodes.map(|node| (node, evaluation_at(game, node))).collect()
}

pub(crate) fn evaluation_at(game: &Game, node: NodeId) -> Option<Evaluation> {
    let turn = game.position(node).turn();
    if game.position(node).is_checkmate() {
        return Some(Evaluation { score: Score::Mate(0), turn });
    }
    // Some programs add the depth after a comma.
    let text = game.notes(node).commands("eval").next()?.split(',').next()?.trim();
    let white = match text.strip_prefix('#') {
        Some(moves) => Score::Mate(moves.parse::<i16>().ok().filter(|&moves| moves != 0)?.into()),
        None => Score::Cp((text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 900.0)? * 100.0).round() as i32),
    };
    Some(Evaluation { score: white.for_white(turn), turn })
}

/// Each side's accuracy, as far as the main line has evaluations.
pub(crate) fn accuracy(game: &Game) -> ByColor<Option<f64>> {
    accuracy_of(evaluations(game).into_iter().map(|entry| entry.1))
}

/// The same, from the evaluations of the start and of each move.
pub(crate) fn accuracy_of(evaluations: impl Iterator<Item = Option<Evaluation>>) -> ByColor<Option<f64>> {
    let known = evaluations.skip_while(Option::is_none);
    figures::game_accuracy(&known.map_while(|evaluation| evaluation).collect::<Vec<_>>())
}
