//! Putting a verdict into words. Every claim comes from the engine's lines and is checked on the board.

mod advice;
mod fault;
mod gain;
mod material_won;
mod play;
mod purpose;
mod sides;
mod tactics;
#[cfg(test)]
mod tests;

use std::fmt;

use super::{Judgement, Kind, Motif, Verdict, figures};
use crate::chess::{Move, PieceKind, State};
use crate::engine::Score;
use crate::game::{Game, NodeId};
use advice::{achievement, better};
use sides::Sides;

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

struct Why {
    kind: Kind,
    motifs: Vec<Motif>,
    sentence: String,
    /// Of the refutation.
    plies: usize,
}

impl Why {
    fn plain(kind: Kind, sentence: String) -> Why {
        Why { kind, motifs: Vec::new(), sentence, plies: 1 }
    }
}

pub(super) fn explain(case: &Case) -> Explanation {
    const USUAL_PLIES: usize = 6;
    let sides = Sides::new(case);
    let why = fault_of(case, &sides).unwrap_or_else(|| Why::plain(Kind::Positional, approval(case, &sides)));
    let better = better(case, &sides, why.kind);
    let point = match (sides.own_mate(), sides.own_gain()) {
        (Some(mate), _) => mate.steps.len(),
        (_, gain) => gain.map_or(0, |gain| gain.steps.len()),
    };
    Explanation {
        kind: why.kind,
        motifs: why.motifs,
        why: why.sentence,
        better,
        best_plies: point.max(USUAL_PLIES).min(sides.best.len()),
        refutation_plies: why.plies.min(sides.replies().len()),
    }
}

/// What the move does or, if it is a bad one, what it allows: "develops the knight", "lets Qa4+ fork ...".
pub(super) fn summary(case: &Case) -> String {
    let sides = Sides::new(case);
    let merit = merit(case).unwrap_or_else(|| purpose::manoeuvre(&sides.actual));
    let Some(Why { kind, sentence, .. }) = fault_of(case, &sides) else { return merit };
    let predicate = sentence.split_once(' ').map_or("", |parts| parts.1).trim_end_matches('.');
    match (kind, sides.replies().first()) {
        (Kind::Positional, Some(reply)) => format!("{merit}, but is met by {}", reply.san()),
        (Kind::Positional, None) => merit,
        _ => predicate.into(),
    }
}

/// What the move played achieves, whatever else there was.
fn merit(case: &Case) -> Option<String> {
    let best = [&[case.game.mv(case.node)], case.refutation].concat();
    achievement(&Sides::new(&Case { before: case.after, best: &best, ..*case }))
}

/// None if the move is as good as the best, or nearly.
fn fault_of(case: &Case, sides: &Sides) -> Option<Why> {
    let (played, san) = (sides.played(), sides.played().san());
    let is_worse = Judgement::of(case.before, case.after).is_some()
        || figures::loss(case.before, case.after) >= Verdict::TOLERANCE;
    if let Some(mate) = sides.enemy_mate() {
        let verb = if is_worse { "allows" } else { "does not stop" };
        let (sentence, motifs) = (format!("{san} {verb} {}{}.", mate.name(), mate.course()), mate.motifs(Some(played)));
        return Some(Why { kind: Kind::Allowed(motifs[0]), motifs, sentence, plies: mate.steps.len().min(7) });
    }
    let state = case.game.state_at(case.node);
    let is_drawn = case.after.centipawns().abs() <= 10 || state.is_claimable();
    if let Some(sentence) = fault::allows_draw(played, state, sides.replies())
        && is_worse
        && is_drawn
    {
        return Some(Why::plain(Kind::AllowedDraw, sentence));
    }
    if is_worse
        && is_drawn
        && let Some(sentence) = fault::allows_claim(case, played)
    {
        return Some(Why::plain(Kind::AllowedDraw, sentence));
    }
    // Where the game is decided, win% hardly moves, and yet a piece given away is worth a word.
    let (lost, missed) = (sides.enemy_gain(), sides.own_gain());
    if !is_worse && (lost.is_none() || sides.drop() < 200 || matches!(case.after, Score::Mate(_))) {
        return None;
    }
    // A pawn is not the story of a move that throws the game away.
    let is_the_story = |gain: &gain::Gain| gain.won.value() >= 200 || sides.drop() <= 300;
    let value = |gain: &Option<gain::Gain>| gain.as_ref().map_or(0, |gain| gain.won.value());
    let is_loss_first = value(&lost) >= if sides.own_mate().is_some() { 200 } else { value(&missed).min(200) };
    if let Some(gain) = lost
        && is_loss_first
    {
        let kind = gain.main_tactic().map_or(Kind::LostMaterial, |tactic| Kind::Allowed(tactic.motif));
        let mut sentence = fault::loses_material(played, &gain);
        if !is_the_story(&gain) && kind == Kind::LostMaterial {
            sentence = format!(
                "{}; {}.",
                sentence.trim_end_matches('.'),
                fault::change(played.side(), case.before, case.after)
            );
        }
        return Some(Why { kind, motifs: gain.motifs(), sentence, plies: gain.steps.len() });
    }
    if let Some(mate) = sides.own_mate() {
        let motifs = mate.motifs(sides.last.as_ref());
        return Some(Why {
            kind: Kind::Missed(motifs[0]),
            motifs,
            sentence: format!("{san} misses {}.", mate.name()),
            plies: 0,
        });
    }
    if let Some(gain) = missed.filter(|gain| sides.wins_less_than(gain) && is_the_story(gain)) {
        let motif = gain.main_tactic().map(|tactic| tactic.motif);
        let chance = match motif {
            Some(Motif::TrappedPiece) => "a chance to trap a piece",
            Some(Motif::HangingPiece) => "a chance to take an undefended piece",
            Some(motif) => motif.words(),
            None => "a chance to win material",
        };
        let kind = motif.map_or(Kind::MissedMaterial, Kind::Missed);
        return Some(Why { kind, motifs: gain.motifs(), sentence: format!("{san} misses {chance}."), plies: 0 });
    }
    if let Some(last) = sides.unanswered_capture() {
        let taken = last.captured().map_or("piece", PieceKind::name);
        let sentence =
            format!("{san} leaves {} without anything for the {taken} lost on {}.", played.side(), last.to());
        return Some(Why::plain(Kind::LostMaterial, sentence));
    }
    Some(Why::plain(Kind::Positional, fault::worsens(played, sides.replies(), case.before, case.after)))
}

fn approval(case: &Case, sides: &Sides) -> String {
    let san = sides.played().san();
    let verdict = match case.game.state_at(case.node) {
        State::Checkmate => return format!("{san} is checkmate."),
        state if state.is_claimable() => {
            return format!("With {san}, {} can claim a draw by {}.", sides.played().side(), state.words());
        }
        _ if sides.is_best() => "is the best move",
        _ if case.after.centipawns() <= -300 => "changes little in a lost position",
        _ => "is a sound move",
    };
    match merit(case) {
        Some(merit) => format!("{san} {verdict}: it {merit}."),
        None => format!("{san} {verdict}."),
    }
}
