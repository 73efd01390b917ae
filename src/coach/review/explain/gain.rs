//! What a line wins by force, a mate or material, and the words for how.

use super::board::{is_back_rank_mate, is_in_danger, mate_threat};
use super::claim::Claim;
use super::material_won::{MaterialWon, Means};
use super::motifs::{self, Tactic};
use super::phrase::{Phrase, phrase, square};
use super::play::{LineMove, is_trade, moves_of};
use super::probe::Prober;
use crate::coach::review::Motif;
use crate::engine::{Line, Score};

/// The search finds the shortest mate up to this length. A longer one is not given a number.
const SURE_MATE: i32 = 3;
/// A defence within so many centipawns of the best is one that a player might as well choose.
const NEARLY_AS_GOOD: i32 = 90;

/// A forced mate for the side that starts `steps`.
pub(super) struct Mate<'a> {
    pub moves: i32,
    /// As far as the engine gave them.
    pub steps: &'a [LineMove],
}

impl Mate<'_> {
    /// The mating move, if the line reaches it in time.
    pub fn end(&self) -> Option<&LineMove> {
        self.steps.last().filter(|last| last.after.is_checkmate() && (self.steps.len() as i32) < 2 * self.moves)
    }

    pub fn is_back_rank(&self) -> bool {
        self.end().is_some_and(|end| is_back_rank_mate(&end.after))
    }

    pub fn motifs(&self, last: Option<&LineMove>) -> Vec<Motif> {
        let means = if self.end().is_some() { motifs::find(self.steps, self.steps.len(), last) } else { Vec::new() };
        let named = self.is_back_rank().then_some(Motif::BackRankMate).into_iter().chain([Motif::Mate]);
        distinct(named.chain(means.iter().map(|tactic| tactic.motif)))
    }

    /// "mate in 2", "a back-rank mate".
    pub fn name(&self) -> Phrase {
        let name = match (self.is_back_rank(), self.moves) {
            (_, moves) if moves > SURE_MATE => phrase!("a forced mate"),
            (true, 1) => phrase!("a back-rank mate"),
            (true, moves) => phrase!("a back-rank mate in {moves}"),
            (false, moves) => phrase!("mate in {moves}"),
        };
        match self.end() {
            Some(_) => name.given(Claim::Mates { from: self.steps[0].before, line: moves_of(self.steps) }),
            None => name,
        }
    }
}

/// What is left of a gain once the other good defences have been tried.
enum Certainty {
    /// A defence that is about as good loses no material, though it loses something else.
    Avoidable,
    /// The defender can choose to lose this instead, which is less.
    AtLeast(MaterialWon),
    Exact,
}

/// A win of material for the side that starts `steps`.
pub(super) struct Gain {
    pub won: MaterialWon,
    /// Up to the last capture that counts; never empty.
    pub steps: Vec<LineMove>,
    certainty: Certainty,
    tactics: Vec<Tactic>,
}

impl Gain {
    /// `last` is the move before `line`, and `count` says what a line from the same position wins.
    pub fn find(
        line: &[LineMove],
        last: Option<&LineMove>,
        (prober, means): (&Prober, Means),
        count: impl Fn(&[LineMove], Means) -> Option<MaterialWon>,
    ) -> Option<Gain> {
        let won = count(line, means)?;
        let steps = line.get(..won.plies)?.to_vec();
        if won.value() < 200 && is_gift(&steps) {
            return None;
        }
        let is_one_exchange = steps.iter().all(|step| step.captures_on(steps[0].to()));
        // A pawn is often won back, by a move that the line did not choose.
        let certainty = if is_one_exchange && won.value() >= 200 {
            Certainty::Exact
        } else {
            // The other defences need only lose as much in the end.
            certainty(&steps, &won, prober, |line| count(line, Means::Any))
        };
        let tactics = motifs::find(motifs::forcing_start(line), steps.len(), last);
        Some(Gain { tactics, won, steps, certainty })
    }

    pub fn motifs(&self) -> Vec<Motif> {
        distinct(self.tactics.iter().map(|tactic| tactic.motif))
    }

    /// The tactic that accounts for most of the gain, if it comes at once or after one forced answer.
    pub fn main_tactic(&self) -> Option<&Tactic> {
        let is_forced = |first: &LineMove, answer: &LineMove| first.gives_check() || answer.captures_on(first.to());
        let is_in_sight = |tactic: &Tactic| match tactic.ply {
            0 => true,
            2 if self.steps.len() > 2 => tactic.motif == Motif::Promotion || is_forced(&self.steps[0], &self.steps[1]),
            _ => false,
        };
        self.tactics.iter().find(|tactic| is_in_sight(tactic) && 3 * tactic.stake >= 2 * self.won.value())
    }

    /// Whether the first move takes something, and nothing else is taken but on that square.
    pub fn is_plain_capture(&self) -> bool {
        let first = &self.steps[0];
        first.captured().is_some_and(|kind| {
            let is_kept = self.won.is_just(kind) && !self.steps.get(1).is_some_and(|it| it.captures_on(first.to()));
            is_kept || self.steps[1..].iter().all(|step| step.captures_on(first.to()))
        })
    }

    /// The mate that the first move threatens, unless the piece that makes it is simply taken.
    pub fn mate_threat(&self) -> Option<LineMove> {
        let (first, answer) = (&self.steps[0], self.steps.get(1));
        mate_threat(&first.after).filter(|_| !answer.is_some_and(|answer| is_trade(first, answer)))
    }

    /// Whether the winner's every move takes something or gives check, and most of them take.
    pub fn is_all_blows(&self) -> bool {
        let own = || self.steps.iter().step_by(2);
        own().all(|step| step.changes_material() || step.gives_check())
            && own().filter(|step| !step.changes_material()).count() <= 1
    }

    /// "a rook for a knight", or "at least a pawn"; none if the defender need lose nothing.
    pub fn prize(&self) -> Option<Phrase> {
        match &self.certainty {
            Certainty::Exact => Some(self.won.phrase()),
            Certainty::AtLeast(least) if least.is_mixed() => Some(least.phrase()),
            Certainty::AtLeast(least) => Some(phrase!("at least {}", least.phrase())),
            Certainty::Avoidable => None,
        }
    }

    /// What the tactic does, after its verb: "the king and the rook on a8, winning a rook".
    pub fn object_of(&self, tactic: &Tactic) -> Phrase {
        let is_all_said =
            tactic.motif == Motif::Promotion || tactic.verb == "take" && (self.won.value() - tactic.stake).abs() <= 100;
        // A threat of mate is why the other side has no time to save its piece.
        let step = self.steps.get(tactic.ply).filter(|_| !matches!(tactic.verb, "threaten" | "take"));
        let object = match step.and_then(|step| Some((step, mate_threat(&step.after)?))) {
            Some((step, mate)) => {
                phrase!("{}, with a threat of mate on {}", tactic.object.clone(), square(&step.after, mate.to()))
                    .given(Claim::Mates { from: mate.before, line: vec![mate.mv] })
            }
            None => tactic.object.clone(),
        };
        match self.prize() {
            Some(_) if is_all_said => self.won.told_as(object),
            Some(prize) => phrase!("{}, winning {}", object, prize),
            None => object,
        }
    }
}

/// Whether the loser puts a pawn or piece where it is taken at once, which it need not have done.
fn is_gift(steps: &[LineMove]) -> bool {
    let is_offered = |pair: &[LineMove]| {
        let is_free_choice = pair[0].captured().is_none() && !pair[0].before.is_check();
        is_free_choice && pair[1].captures_on(pair[0].to()) && !is_in_danger(&pair[0].before, pair[0].from())
    };
    steps[1..].chunks_exact(2).any(is_offered)
}

fn certainty(
    steps: &[LineMove],
    won: &MaterialWon,
    prober: &Prober,
    count: impl Fn(&[LineMove]) -> Option<MaterialWon>,
) -> Certainty {
    let (first, defences) = (steps[0], prober.best_lines(&steps[0].after, 3));
    let best = defences.first().map_or(0, |line| line.score.centipawns());
    let others = defences.iter().filter(|line| {
        let is_tried = steps.get(1).is_some_and(|answer| answer.mv == line.moves[0]);
        !is_tried && matches!(line.score, Score::Cp(score) if score >= best - NEARLY_AS_GOOD)
    });
    let outcome = |line: &Line| count(&[vec![first], prober.played_out(&first.after, &line.moves)].concat());
    let Some(outcomes) = others.map(outcome).collect::<Option<Vec<_>>>() else { return Certainty::Avoidable };
    let least = outcomes.into_iter().min_by_key(MaterialWon::value);
    least.filter(|least| 4 * least.value() < 3 * won.value()).map_or(Certainty::Exact, Certainty::AtLeast)
}

pub(super) fn distinct(motifs: impl Iterator<Item = Motif>) -> Vec<Motif> {
    motifs.fold(Vec::new(), |mut seen, motif| {
        seen.extend((!seen.contains(&motif)).then_some(motif));
        seen
    })
}
