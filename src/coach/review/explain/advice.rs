//! The sentences on the best move.

use super::gain::{Mate, ToldMove};
use super::play::{LineMove, sans};
use super::sides::Sides;
use super::{Case, fault, purpose};
use crate::coach::review::{Judgement, Kind};
use crate::engine::Score;

/// What the best line achieves, in the third person.
pub(super) fn achievement(sides: &Sides) -> Option<String> {
    if let Some(mate) = sides.own_mate() {
        return Some(if mate.moves == 1 { "gives checkmate".into() } else { format!("forces {}", mate.name()) });
    }
    let Some(gain) = sides.own_gain() else {
        return purpose::purpose(&sides.best, sides.last.as_ref());
    };
    Some(match gain.told_move() {
        ToldMove { ply: 0, verb, rest } => format!("{verb}s {rest}"),
        _ => format!("wins {} after {}", gain.won.words(), sans(&gain.steps[1..])),
    })
}

pub(super) fn better(case: &Case, sides: &Sides, kind: Kind) -> String {
    if sides.is_best() {
        return String::new();
    }
    let Some(best) = sides.best.first().map(LineMove::san) else { return String::new() };
    let state_after_best =
        case.game.parent(case.node).and_then(|node| case.game.state_after(node, *case.best.first()?));
    if let Some(state) = state_after_best.filter(|state| state.is_claimable()) {
        return format!("{best} would have drawn by {}.", state.words());
    }
    match (sides.own_mate(), sides.own_gain()) {
        (Some(Mate { moves: 1, .. }), _) => format!("{best} was checkmate."),
        (Some(Mate { moves: moves @ 2..=4, steps }), _) if steps.len() as i32 == 2 * moves - 1 => {
            format!("{} would have mated.", sans(steps))
        }
        (Some(_), _) if matches!(kind, Kind::Missed(_)) => format!("It starts with {best}."),
        (Some(mate), _) => format!("{best} would force {}.", mate.name()),
        (None, Some(gain)) if !matches!(case.before, Score::Mate(_)) => match gain.told_move() {
            ToldMove { ply: 0, verb, rest } => format!("{best} would {verb} {rest}."),
            ToldMove { ply: ply @ ..=4, verb, rest } if gain.main_tactic().is_some() => {
                format!("After {}, {} would {verb} {rest}.", sans(&gain.steps[..ply]), gain.steps[ply].san())
            }
            _ if gain.steps.len() <= 5 => format!("{} would win {}.", sans(gain.steps), gain.won.words()),
            _ => format!("{best} starts a line that wins {}.", gain.won.words()),
        },
        (None, _) if matches!(case.before, Score::Mate(_)) => "No other move would have saved the game.".into(),
        (None, _) => {
            let is_close = Judgement::of(case.before, case.after).is_none() && sides.drop() < 200;
            let rank = if is_close { "was the engine's choice" } else { "was better" };
            // What the move played does as well is no reason to prefer another.
            let reason = if kind == Kind::Positional { purpose::purpose } else { purpose::remedy };
            let shared = reason(&sides.actual, sides.last.as_ref());
            match reason(&sides.best, sides.last.as_ref()).filter(|own| Some(own) != shared.as_ref()) {
                Some(purpose) => format!("{best} {rank}: it {purpose}."),
                None if kind == Kind::Positional || is_close || case.before.centipawns() <= -130 => {
                    format!("{best} {rank}.")
                }
                None => format!("{best} would have kept {}.", fault::state_of(sides.played().side(), case.before)),
            }
        }
    }
}
