//! Putting a verdict into words. A sentence is built from claims, and is said only if they all hold.

mod advice;
mod board;
mod causes;
mod claim;
mod deed;
mod edge;
mod gain;
mod inquiry;
mod material_won;
mod motifs;
mod pawns;
mod phrase;
mod play;
mod praise;
mod probe;
mod purpose;
#[cfg(test)]
mod replay_tests;
mod standing;
#[cfg(test)]
mod tests;
mod what_if;

use std::fmt;

pub(crate) use board::lead;
pub(super) use praise::may_deserve_praise;
pub(super) use probe::Prober;

use super::{Judgement, Kind, Motif, Verdict, figures, time_spent};
use crate::chess::{Move, Position, Square, State};
use crate::engine::Score;
use crate::game::{Game, NodeId};
use causes::Why;
use claim::Claim;
use inquiry::Inquiry;
use phrase::{Phrase, phrase};

/// It displays as `why`, `better` and `clock`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub kind: Kind,
    /// Those of the line that the explanation is about, the main one first.
    pub motifs: Vec<Motif>,
    /// One or two sentences on the move played. They never name the best move, so a retry can show them.
    pub why: String,
    /// One sentence on the best move; empty if that is the move played.
    pub better: String,
    /// One sentence on the time that a mistake took, if that may be to blame.
    pub clock: String,
    /// How much of the best line makes its point.
    pub best_plies: usize,
    /// The replies that make the point of `why`.
    pub replies: Vec<Move>,
    claims: Vec<Claim>,
}

impl Explanation {
    /// Those that its sentences name.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares: Vec<Square> = self.claims.iter().filter_map(Claim::named_square).collect();
        squares.sort_by_key(|square| square.index());
        squares.dedup();
        squares
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.why, &self.better, &self.clock].into_iter().filter(|part| !part.is_empty());
        f.write_str(&parts.map(String::as_str).collect::<Vec<_>>().join(" "))
    }
}

/// The move at `node`, and what the engine found. Both scores are the mover's.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub game: &'a Game,
    pub node: NodeId,
    pub before: Score,
    pub after: Score,
    pub best: &'a [Move],
    pub refutation: &'a [Move],
}

impl Case<'_> {
    fn is_worse(&self) -> bool {
        Judgement::of(self.before, self.after).is_some() || figures::loss(self.before, self.after) >= Verdict::TOLERANCE
    }

    /// Asks about the move played as if there were no better one.
    fn on_its_own<T>(&self, prober: &Prober, ask: impl FnOnce(&Inquiry) -> T) -> T {
        let best = [&[self.game.mv(self.node)], self.refutation].concat();
        ask(&Inquiry::new(Case { before: self.after, best: &best, ..*self }, prober))
    }
}

pub(super) fn explain(case: Case, prober: &Prober) -> Explanation {
    const USUAL_PLIES: usize = 6;
    let inquiry = Inquiry::new(case, prober);
    let (why, mut claims) = (fault(&inquiry), Vec::new());
    let mut words_of = |phrase: Phrase| phrase.leaving_claims_in(&mut claims);
    let sentences: Vec<String> = match &why {
        Some(why) => why.sentences(inquiry.played()).map(&mut words_of).collect(),
        None => vec![words_of(approval(&inquiry))],
    };
    let better = advice::better(&inquiry, why.as_ref()).map(words_of).unwrap_or_default();
    let point = match inquiry.own_mate() {
        Some(mate) => mate.steps.len(),
        None => inquiry.own_gain().map_or(0, |gain| gain.steps.len() + 1),
    };
    let is_error = Judgement::of(case.before, case.after) >= Some(Judgement::Mistake);
    let clock = time_spent::remark(case.game, case.node).filter(|_| is_error).unwrap_or_default();
    let (kind, motifs, replies) =
        why.map(|why| (why.kind, why.motifs, play::moves_of(&why.replies))).unwrap_or_default();
    let best_plies = point.max(USUAL_PLIES).min(case.best.len());
    Explanation { kind, motifs, why: sentences.join(" "), better, clock, best_plies, replies, claims }
}

/// The motifs of a line by which the side to move wins, the main one first.
pub(crate) fn motifs_of(start: &Position, line: &[Move]) -> Vec<Motif> {
    let steps = play::LineMove::along(start, line);
    if steps.last().is_some_and(|last| last.after.is_checkmate()) {
        return gain::Mate { moves: steps.len().div_ceil(2) as i32, steps: &steps }.motifs(None);
    }
    gain::distinct(motifs::find(&steps, steps.len(), None).iter().map(|tactic| tactic.motif))
}

/// A sentence on a good move, if it deserves one.
pub(super) fn praise(case: Case, follows_error: bool, prober: &Prober) -> Option<String> {
    let is_good = figures::loss(case.before, case.after) < 2.0 && !case.is_worse();
    is_good.then(|| case.on_its_own(prober, |inquiry| praise::praise(inquiry, follows_error)))?.map(|it| it.words)
}

/// What the move does or, if it is a bad one, what it allows: "develops the knight", "lets Qa4+ fork ...".
pub(super) fn summary(case: Case, prober: &Prober) -> String {
    let inquiry = Inquiry::new(case, prober);
    let merit = || merit(&inquiry).unwrap_or_else(|| purpose::manoeuvre(&inquiry.actual));
    fault(&inquiry).map_or_else(merit, |why| why.predicate).words
}

/// What the move played achieves, whatever else there was.
fn merit(inquiry: &Inquiry) -> Option<Phrase> {
    inquiry.case.on_its_own(inquiry.prober, advice::achievement)
}

/// None if the move is as good as the best, or nearly.
fn fault(inquiry: &Inquiry) -> Option<Why> {
    if inquiry.case.is_worse() {
        Some(causes::of_mistake(inquiry))
    } else if inquiry.drop() >= 200 && inquiry.own_mate().is_none() || inquiry.enemy_mate().is_some() {
        causes::of_slip(inquiry)
    } else {
        None
    }
}

fn approval(inquiry: &Inquiry) -> Phrase {
    let (case, played, side) = (&inquiry.case, inquiry.played(), inquiry.mover());
    let verdict = match case.game.state_at(case.node) {
        State::Checkmate => return phrase!("{} is checkmate.", played),
        state if state.is_claimable() => {
            return phrase!("With {}, {side} can claim a draw by {}.", played, state.words());
        }
        _ if inquiry.is_best() => "is the best move",
        _ if case.after.centipawns() <= -550 => "changes little in a lost position",
        _ => "is a sound move",
    };
    let with_merit = merit(inquiry).map(|merit| phrase!("{} {verdict}: it {}.", played, merit));
    with_merit.filter(Phrase::is_sound).unwrap_or_else(|| phrase!("{} {verdict}.", played))
}
