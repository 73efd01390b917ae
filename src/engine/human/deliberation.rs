//! What a player of some rating makes of one position: the moves considered, and the chance of each.

use super::instinct::{self, Attention};
use super::judgement::{self, ConsideredMove, best_values};
use super::{RatedPlayer, Recent, Temperament};
use crate::chess::{Move, PieceKind, Position};
use crate::engine::Limit;
use crate::engine::exchange::{best_capture, exchange};
use crate::engine::request::Root;
use crate::engine::search::{Appraisal, Appraiser};

/// The search for a good move that instinct has not thought of.
const INSPIRATION: Limit = Limit { depth: Some(6), ..Limit::nodes(20_000) };
const MOST_CANDIDATES: usize = 9;
const LEAST_CHANCE: f32 = 0.008;
/// What a capture must win to count as taking a piece.
const A_PIECE: i32 = 250;

pub struct Deliberation {
    pub candidates: Vec<ConsideredMove>,
    /// The chance of each candidate when the player takes care.
    pub careful: Vec<f32>,
    /// The same when the player moves at a glance.
    glancing: Vec<f32>,
    /// Whether the position is one in which everybody takes care.
    is_alert: bool,
    /// For each candidate, whether it is one that nobody would be believed to play.
    is_ruled_out: Vec<bool>,
    /// The moves that take back what the other side has just taken.
    recaptures: Vec<Move>,
    pub(super) nodes: u64,
}

/// The likeliest moves, likeliest first.
fn likeliest(moves: &[Move], chances: &[f32], least_chance: f32) -> Vec<Move> {
    let mut ranked: Vec<(Move, f32)> = moves.iter().copied().zip(chances.iter().copied()).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let count = ranked.partition_point(|&(_, chance)| chance >= least_chance).clamp(2, MOST_CANDIDATES);
    ranked.into_iter().take(count).map(|(mv, _)| mv).collect()
}

impl Deliberation {
    /// The root must have a legal move. The player chooses among `only`, or among all moves if that is empty.
    pub(in crate::engine) fn new(root: &Root, only: &[Move], player: RatedPlayer) -> Deliberation {
        let (position, moves) = (&root.position, root.position.move_list());
        let recent = root.moves.iter().fold(Recent::NONE, |recent, &mv| recent.then(mv));
        let [careful, glancing] = [Attention::Careful, Attention::Glancing].map(|attention| {
            let mut chances = instinct::chances(position, recent, player, attention, &moves);
            moves
                .iter()
                .zip(&mut chances)
                .filter(|(mv, _)| !only.is_empty() && !only.contains(mv))
                .for_each(|it| *it.1 = 0.0);
            chances
        });
        let chance_of = |chances: &[f32], mv: Move| moves.iter().position(|&it| it == mv).map_or(0.0, |at| chances[at]);
        let mut appraiser = Appraiser::new(root);
        let best = appraiser.best_line(only, INSPIRATION).and_then(|line| line.moves.first().copied());
        let mut considered: Vec<Move> = Vec::new();
        let occurring = likeliest(&moves, &careful, LEAST_CHANCE).into_iter().chain(best);
        for mv in occurring.chain(likeliest(&moves, &glancing, 5.0 * LEAST_CHANCE)) {
            if !considered.contains(&mv) && chance_of(&careful, mv) > 0.0 {
                considered.push(mv);
            }
        }
        let candidate =
            |(&mv, Appraisal { scores, line })| ConsideredMove { mv, instinct: chance_of(&careful, mv), scores, line };
        let candidates: Vec<ConsideredMove> =
            considered.iter().zip(appraiser.appraise(&considered)).map(candidate).collect();

        let takes_back =
            |mv: &Move| recent.was_capture(position) && mv.to() == recent.theirs.to() && exchange(position, *mv) > 0;
        let recaptures: Vec<Move> = moves.iter().copied().filter(takes_back).collect();
        let is_alert = !recaptures.is_empty() || has_hung_for_a_move(root);
        let best = best_values(&candidates);
        let is_ruled_out = |candidate: &ConsideredMove| {
            let lost = |depth: usize| best[depth] - candidate.centipawns(depth);
            is_alert && lost(0) >= 220.0 && lost(2) >= 150.0 || is_king_walk(position, candidate.mv) && lost(2) > 50.0
        };
        Deliberation {
            careful: judgement::chances(&candidates, player),
            glancing: considered.iter().map(|&mv| chance_of(&glancing, mv)).collect(),
            is_alert,
            is_ruled_out: candidates.iter().map(is_ruled_out).collect(),
            candidates,
            recaptures,
            nodes: appraiser.nodes,
        }
    }

    /// The chance that each candidate is played.
    pub fn chances(&self, temperament: Temperament) -> Vec<f32> {
        let tempered = |chances: &[f32]| {
            let score = |at: usize| {
                let win_percent = 100.0 * judgement::expected_points(self.candidates[at].centipawns(2));
                let score = chances[at].ln() / temperament.spread + temperament.vigilance * win_percent;
                if self.is_ruled_out[at] { f32::MIN } else { score }
            };
            let mut scores: Vec<f32> = (0..chances.len()).map(score).collect();
            super::into_chances(&mut scores);
            scores
        };
        let glances = if self.is_alert { 0.0 } else { temperament.glances };
        let mixed = |(careful, glancing): (f32, f32)| (1.0 - glances) * careful + glances * glancing;
        tempered(&self.careful).into_iter().zip(tempered(&self.glancing)).map(mixed).collect()
    }

    /// How torn the player is: the entropy of the careful chances, from 0 to about 2.
    pub fn doubt(&self) -> f32 {
        self.careful.iter().map(|chance| -chance * chance.ln()).sum()
    }

    pub fn takes_back(&self, mv: Move) -> bool {
        self.recaptures.contains(&mv)
    }
}

/// Whether a piece of either side is there for the taking, and already was when the mover last moved.
fn has_hung_for_a_move(root: &Root) -> bool {
    let [earlier @ .., ours, _] = &root.moves[..] else { return false };
    let before = earlier.iter().fold(root.start, |position, &mv| position.after(mv));
    let hangs = |position: &Position| best_capture(position) >= A_PIECE;
    let was_passed_over = hangs(&before) && before.captured(*ours).is_none() && hangs(&root.position);
    let was_left = hangs(&before.after(*ours)) && root.position.after_null().is_some_and(|passed| hangs(&passed));
    was_passed_over || was_left
}

/// A step of the king up the board, or out of its right to castle, with no need and with the enemy queen about.
fn is_king_walk(position: &Position, mv: Move) -> bool {
    let (board, us) = (position.board(), position.turn());
    let is_needless = !position.is_check() && position.captured(mv).is_none() && !mv.is_castling();
    let pieces = board.side(!us) & !board.kind(PieceKind::Pawn);
    let is_dangerous = board.pieces(!us, PieceKind::Queen).any() && pieces.len() > 3;
    let is_forward = us.pick(mv.to().rank() > mv.from().rank(), mv.to().rank() < mv.from().rank());
    let may_castle = (position.to_setup().castling & board.side(us)).any();
    mv.kind() == PieceKind::King && is_needless && is_dangerous && (is_forward || may_castle)
}
