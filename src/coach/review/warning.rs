//! A word in time: what is wrong with a move that can still be taken back.

use super::{Judgement, Kind, Motif, Verdict};
use crate::chess::Move;
use crate::engine::Score;
use crate::engine::exchange::{exchange, piece_value};

/// Giving this much away is worth a warning even in a game that is already decided.
const A_PIECE: i32 = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    /// "Your knight on f3 is attacked". It never names the better move.
    pub words: String,
    /// The capture that it speaks of.
    pub threat: Option<Move>,
}

/// None unless the move is a blunder that a learner could see for themselves.
pub(crate) fn warning(verdict: &Verdict) -> Option<Warning> {
    let after = verdict.position.after(verdict.played);
    let (them, taken) = (after.turn(), verdict.position.captured(verdict.played).map_or(0, piece_value));
    let capture = verdict.refutation.first().copied().filter(|&reply| exchange(&after, reply) > taken);
    let capture = capture.and_then(|reply| Some((reply, after.captured(reply)?)));
    let drop = verdict.before.centipawns().saturating_sub(verdict.after.centipawns());
    let hangs_a_piece =
        capture.is_some_and(|(reply, _)| exchange(&after, reply) - taken >= A_PIECE) && drop >= A_PIECE / 2;
    let is_mated = |score| matches!(score, Score::Mate(..=0));
    let allows_mate = matches!(verdict.after, Score::Mate(-2..=0)) && !is_mated(verdict.before);
    if verdict.judgement != Some(Judgement::Blunder) && !hangs_a_piece && !allows_mate {
        return None;
    }
    let plain = |words: String| Some(Warning { words, threat: None });
    match (verdict.explanation.kind, capture) {
        _ if allows_mate => plain("Your king can be checkmated".into()),
        (Kind::Allowed(Motif::Mate | Motif::BackRankMate), _) => plain("Your king would be in great danger".into()),
        (_, Some((reply, victim))) => {
            let words = match reply.is_en_passant() {
                true => "Your pawn can be taken en passant".into(),
                false => format!("Your {victim} on {} is attacked", reply.to()),
            };
            Some(Warning { words, threat: Some(reply) })
        }
        (Kind::Allowed(Motif::TrappedPiece), _) => plain("One of your pieces could be trapped".into()),
        (Kind::OpenKing | Kind::KingInCentre, _) => plain("Your king would come under attack".into()),
        (Kind::PassedPawn | Kind::PawnRace, _) => plain("Look at the passed pawns".into()),
        (Kind::Allowed(Motif::HangingPiece) | Kind::LostMaterial | Kind::IgnoredThreat | Kind::DefenderMoved, _) => {
            plain(format!("{them} could win material"))
        }
        (Kind::MiscountedExchange, _) => plain("Count the captures again".into()),
        (Kind::Allowed(motif), _) => plain(format!("{them} would have {}", motif.words())),
        (Kind::Missed(Motif::Mate | Motif::BackRankMate), _) => plain("You had a checkmate".into()),
        (Kind::MissedCapture, _) => plain("You had a good capture".into()),
        (Kind::Missed(_) | Kind::MissedMaterial, _) => plain("You had a strong move".into()),
        (Kind::AllowedDraw, _) => plain("That lets a better game be drawn".into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::coach::review::{Effort, judge_move};
    use crate::engine::{Engine, EngineChoice};
    use crate::game::Game;

    fn words(moves: &str) -> Option<String> {
        let mut game = Game::default();
        moves.split(' ').for_each(|san| game.push(game.end_position().parse_move(san).unwrap()).unwrap());
        let (mut engine, last) = (Engine::start(&EngineChoice::BuiltIn, 1, 1).unwrap(), game.end());
        let (node, stop) = (game.parent(last).unwrap(), AtomicBool::new(false));
        let verdict = judge_move(&mut engine, &game, node, game.mv(last), Effort::Usual, &stop).unwrap();
        warning(&verdict).map(|warning| warning.words)
    }

    #[test]
    fn a_piece_that_can_be_taken_is_named() {
        assert_eq!(words("e4 e5 Nf3 d6 Ng5").unwrap(), "Your knight on g5 is attacked");
    }

    #[test]
    fn a_mate_comes_before_all_else() {
        assert_eq!(words("e4 e5 Bc4 Nc6 Qh5 Nf6").unwrap(), "Your king can be checkmated");
    }

    #[test]
    fn a_sound_move_or_an_even_trade_gets_no_warning() {
        assert_eq!([words("e4 e5 Nf3"), words("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6")], [None, None]);
    }
}
