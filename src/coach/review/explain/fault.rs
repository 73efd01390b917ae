//! The sentence on what a bad move allows.

use super::Case;
use super::gain::{Gain, ToldMove};
use super::play::{LineMove, attacks_from, defenders, is_in_danger, named, sans, worth};
use super::purpose::purpose;
use crate::chess::{CastlingSide, Color, PieceKind, Position, State};
use crate::coach::review::Motif;
use crate::engine::Score;
use crate::engine::exchange::piece_value;

pub(super) fn loses_material(played: &LineMove, gain: &Gain) -> String {
    let motif = gain.main_tactic().map(|tactic| tactic.motif);
    let reply = &gain.steps[0];
    let is_clean = reply.captured().is_some_and(|kind| gain.won.is_just(kind))
        && !gain.steps.get(1).is_some_and(|answer| answer.captures_on(reply.to()));
    if (is_clean || gain.is_one_exchange()) && matches!(motif, None | Some(Motif::HangingPiece)) {
        return loses_at_once(played, gain);
    }
    let (san, ToldMove { ply, verb, rest }) = (played.san(), gain.told_move());
    let (first, key) = (gain.steps[0].san(), gain.steps[ply].san());
    match ply {
        0 => format!("{san} lets {key} {verb} {rest}."),
        5.. if motif == Some(Motif::Promotion) => {
            format!("{san} lets a pawn promote on {}, in a line that starts with {first}.", gain.steps[ply].to())
        }
        _ if motif.is_none() => {
            format!("{san} loses {} after {}.", gain.won.words(), sans(gain.steps))
        }
        _ => format!("{san} allows {}, and then {key} {verb}s {rest}.", sans(&gain.steps[..ply])),
    }
}

/// The reply simply takes something: says how the move made that possible.
fn loses_at_once(played: &LineMove, gain: &Gain) -> String {
    let (reply, san) = (&gain.steps[0], played.san());
    let (square, capture) = (reply.captured_on().unwrap_or(reply.to()), reply.san());
    let victim = named(&reply.before, square);
    let is_whole = reply.captured().is_some_and(|kind| gain.won.is_just(kind));
    let outcome = if is_whole { "takes it".into() } else { format!("wins {}", gain.won.words()) };
    if square == played.to() {
        let kind = reply.captured().unwrap_or(played.mv.kind());
        return match played.captured() {
            Some(_) => format!("{san} loses {}, as {capture} takes back.", gain.won.words()),
            None if reply.mv.is_en_passant() => format!("{san} lets {capture} take the pawn en passant."),
            None if is_whole => format!("{san} puts the {kind} on a square where {capture} wins it."),
            None => {
                format!("{san} puts the {kind} on a square where {capture} takes it, winning {}.", gain.won.words())
            }
        };
    }
    let was_attacked = attacks_from(&played.before, reply.from()).has(square);
    let had_guarded = attacks_from(&played.before, played.from()).has(square);
    if !was_attacked {
        format!("{san} opens the way for {capture}, which wins {}.", if is_whole { victim } else { gain.won.words() })
    } else if is_in_danger(&played.before, square) {
        format!("{san} leaves {victim} under attack, and {capture} {outcome}.")
    } else if defenders(&reply.before, square, reply.from()).is_empty() {
        format!("{san} leaves {victim} undefended, and {capture} {outcome}.")
    } else if had_guarded && !attacks_from(&played.after, played.to()).has(square) {
        format!("{san} takes a defender away from {victim}, and {capture} {outcome}.")
    } else {
        format!("{san} lets {capture} win {}.", if is_whole { victim } else { gain.won.words() })
    }
}

/// `state` is the game's after the move, and the score must be level.
pub(super) fn allows_draw(played: &LineMove, state: State, replies: &[LineMove]) -> Option<String> {
    let (san, enemy) = (played.san(), !played.side());
    let mut seen = vec![played.before, played.after];
    let repetition = replies.iter().position(|step| {
        let is_repeat = seen.iter().any(|earlier| earlier.repeats(&step.after));
        seen.push(step.after);
        is_repeat
    });
    let only_checks = |end: usize| replies[..=end].iter().step_by(2).all(|step| step.after.is_check());
    Some(match (state, replies.last().map(|last| last.after.state(1))) {
        (State::Stalemate, _) => {
            format!("{san} is stalemate: {enemy} has no move and is not in check, so it is a draw.")
        }
        (state, _) if state.is_over() => format!("{san} ends the game in a draw by {}.", state.words()),
        (state, _) if state.is_claimable() => format!("{san} lets {enemy} claim a draw by {}.", state.words()),
        _ if repetition.is_some_and(only_checks) => {
            format!("{san} lets {enemy} draw by checking again and again, starting with {}.", replies[0].san())
        }
        (_, Some(end @ (State::Stalemate | State::InsufficientMaterial))) if replies.len() <= 5 => {
            format!("{san} lets {enemy} draw by {} after {}.", end.words(), sans(replies))
        }
        _ => return None,
    })
}

/// The opponent can claim a draw with the next move. That depends on the game so far, not on the engine's line.
pub(super) fn allows_claim(case: &Case, played: &LineMove) -> Option<String> {
    let claim = |mv| Some((mv, case.game.state_after(case.node, mv).filter(|state| state.is_claimable())?));
    let (reply, state) = played.after.legal_moves().find_map(claim)?;
    let (san, enemy, reply) = (played.san(), !played.side(), played.after.san(reply));
    Some(format!("{san} lets {enemy} claim a draw by {} with {reply}.", state.words()))
}

/// No tactic was found: states what can be seen on the board, and how the engine's opinion changed.
pub(super) fn worsens(played: &LineMove, replies: &[LineMove], before: Score, after: Score) -> String {
    let (san, change) = (played.san(), change(played.side(), before, after));
    // A recapture or a retreat is what anyone would expect.
    let is_news = |reply: &LineMove| match reply.captured() {
        Some(_) => !(played.captured().is_some() && reply.captures_on(played.to())),
        None => !is_in_danger(&reply.before, reply.from()) || reply.threats().any(),
    };
    match (concession(played, replies), replies.first()) {
        (Some(fact), _) => format!("{san} {fact}, and {change}."),
        (None, Some(reply)) => match purpose(replies, Some(played)).filter(|_| is_news(reply)) {
            Some(purpose) => format!("{san} is met by {}, which {purpose}; {change}.", reply.san()),
            None => format!("{san} is met by {}, and {change}.", sans(forcing_start(replies))),
        },
        (None, None) => format!("After {san} {change}."),
    }
}

/// The reply and, if it checks or captures, the next two such moves with their answers.
fn forcing_start(replies: &[LineMove]) -> &[LineMove] {
    let is_forcing = |step: &&LineMove| step.changes_material() || step.after.is_check();
    let count = replies.iter().step_by(2).take(3).take_while(is_forcing).count();
    &replies[..2 * count.max(1) - 1]
}

fn concession(played: &LineMove, replies: &[LineMove]) -> Option<String> {
    let may_castle = |position: &Position| {
        CastlingSide::ALL.into_iter().any(|wing| position.castling_rook(played.side(), wing).is_some())
    };
    if may_castle(&played.before) && !may_castle(&played.after) && !played.mv.is_castling() {
        return Some("gives up the right to castle".into());
    }
    let [reply, answer, ..] = replies else { return None };
    let (kind, key) = (played.mv.kind(), reply.san());
    if let Some(square) = played.captured_on()
        && reply.captures_on(played.to())
    {
        let victim = named(&played.before, square);
        let is_even = played.captured().map(piece_value) == Some(piece_value(kind));
        if answer.captures_on(played.to()) {
            return Some(format!("starts a series of captures on {square}"));
        }
        return (is_even && answer.captured().is_none()).then(|| match played.captured() {
            Some(other) if other == kind => format!("only trades {kind}s after {key}"),
            _ => format!("trades the {kind} for {victim} after {key}"),
        });
    }
    if answer.mv.kind() == PieceKind::King && reply.after.is_check() && may_castle(&reply.after) {
        return Some(format!("lets {key} drive the king to {} before it has castled", answer.to()));
    }
    let is_chased = reply.threats().has(answer.from()) && answer.captured().is_none();
    (is_chased && worth(&reply.after, answer.from()) > 100 && reply.captured().is_none())
        .then(|| format!("lets {key} chase {}", named(&reply.after, answer.from())))
}

/// "White goes from slightly better to clearly worse".
pub(super) fn change(side: Color, before: Score, after: Score) -> String {
    match (standing(before), standing(after)) {
        (old, new) if old != new => format!("{side} goes from {old} to {new}"),
        (same, _) if after.centipawns() >= 50 => format!("{side} is still {same}, but by less"),
        _ if before.centipawns() > -50 => format!("the game tips a little towards {}", !side),
        _ => format!("{side}'s position gets worse still"),
    }
}

/// "White clearly better", "the game level".
pub(super) fn state_of(side: Color, score: Score) -> String {
    match score.centipawns() {
        50.. => format!("{side} {}", standing(score)),
        -49.. => "the game level".into(),
        _ => format!("{side} in the game"),
    }
}

/// How the side whose score it is stands.
fn standing(score: Score) -> &'static str {
    match score.centipawns() {
        300.. => "winning",
        130.. => "clearly better",
        50.. => "slightly better",
        -49.. => "level",
        -129.. => "slightly worse",
        -299.. => "clearly worse",
        _ => "losing",
    }
}
