//! What a line wins, a mate or material, and the words for how.

use super::material_won::MaterialWon;
use super::play::{LineMove, mate_threat, named, sans};
use super::tactics::{self, Tactic};

use crate::chess::PieceKind;
use crate::coach::review::Motif;

/// A longer mate is not spelled out.
const LONGEST_MATE: i32 = 4;
/// A tactic that comes later than this ply is not what a player could be told to see.
const LATEST_TACTIC: usize = 4;

/// A forced mate for the side that starts `steps`.
pub(super) struct Mate<'a> {
    pub moves: i32,
    /// As far as the engine gave them.
    pub steps: &'a [LineMove],
}

impl Mate<'_> {
    /// The mating move, if the line reaches it in time.
    fn end(&self) -> Option<&LineMove> {
        self.steps.last().filter(|last| last.after.is_checkmate() && self.steps.len() as i32 == 2 * self.moves - 1)
    }

    pub fn is_back_rank(&self) -> bool {
        self.end().is_some_and(|end| tactics::is_back_rank_mate(&end.after))
    }

    pub fn motifs(&self, last: Option<&LineMove>) -> Vec<Motif> {
        let means = if self.end().is_some() { tactics::find(self.steps, last) } else { Vec::new() };
        let named = self.is_back_rank().then_some(Motif::BackRankMate).into_iter().chain([Motif::Mate]);
        distinct(named.chain(means.iter().map(|tactic| tactic.motif)))
    }

    /// "mate in 2", "a back-rank mate".
    pub fn name(&self) -> String {
        match (self.is_back_rank(), self.moves) {
            (true, 1) => "a back-rank mate".into(),
            (true, moves) => format!("a back-rank mate in {moves}"),
            (false, moves) => format!("mate in {moves}"),
        }
    }

    /// What follows the name: ": Qxh7+ Kxh7 Rh3#".
    pub fn course(&self) -> String {
        match (self.end(), self.steps.first()) {
            (Some(end), _) if self.moves <= 2 && self.is_back_rank() => {
                let king = end.after.king(end.after.turn());
                format!(": {}, with the king on {king} shut in by its own men", sans(self.steps))
            }
            (Some(end), _) if self.moves == 1 => {
                let king = end.after.king(end.after.turn());
                format!(": after {} the king on {king} has no escape", end.san())
            }
            (Some(_), _) if self.moves <= LONGEST_MATE => format!(": {}", sans(self.steps)),
            (_, Some(first)) => {
                let prize = first.captured().filter(|&kind| kind != PieceKind::Pawn);
                format!(
                    ", starting with {}{}",
                    first.san(),
                    prize.map_or(String::new(), |kind| format!(", which takes the {kind}"))
                )
            }
            (_, None) => String::new(),
        }
    }
}

/// A win of material for the side that starts `steps`.
pub(super) struct Gain<'a> {
    pub won: MaterialWon,
    /// Up to the last capture that counts; never empty.
    pub steps: &'a [LineMove],
    tactics: Vec<Tactic>,
}

/// One move of a line and what it does, ready for a sentence in any mood.
pub(super) struct ToldMove {
    /// The move's index in the line.
    pub ply: usize,
    /// It takes a plain -s in the third person.
    pub verb: &'static str,
    pub rest: String,
}

impl<'a> Gain<'a> {
    /// `last` is the move before the line.
    pub fn new(won: MaterialWon, line: &'a [LineMove], last: Option<&LineMove>) -> Gain<'a> {
        let steps = &line[..won.plies];
        let mut tactics = tactics::find(steps, last);
        tactics.retain(|tactic| tactic.ply <= LATEST_TACTIC || tactic.motif == Motif::Promotion);
        Gain { won, steps, tactics }
    }

    pub fn motifs(&self) -> Vec<Motif> {
        distinct(self.tactics.iter().map(|tactic| tactic.motif))
    }

    /// The tactic that accounts for most of the gain.
    pub fn main_tactic(&self) -> Option<&Tactic> {
        self.tactics.first().filter(|tactic| 3 * tactic.stake >= 2 * self.won.value())
    }

    pub fn told_move(&self) -> ToldMove {
        let (won, first) = (self.won.words(), &self.steps[0]);
        if let Some(Tactic { motif, ply, verb, object, stake }) = self.main_tactic() {
            let is_all_said = *motif == Motif::Promotion || (*verb == "take" && self.won.value() + 10 >= *stake);
            let rest = if is_all_said { object.clone() } else { format!("{object}, winning {won}") };
            return ToldMove { ply: *ply, verb, rest };
        }
        if let Some(threat) = mate_threat(&first.after)
            && self.steps.len() > 2
            && !first.changes_material()
        {
            let (mate, next) = (format!("mate by {}", threat.san()), &self.steps[2]);
            let rest = match next.captured_on().filter(|&square| first.threats().has(square)) {
                Some(square) => format!("both {mate} and {}", named(&first.after, square)),
                None => mate,
            };
            return ToldMove { ply: 0, verb: "threaten", rest: format!("{rest}, winning {won}") };
        }
        let ply = (self.steps.len() - 1) / 2 * 2;
        let step = &self.steps[ply];
        let whole = step.captured().filter(|&kind| self.won.is_just(kind)).and(step.captured_on());
        ToldMove { ply, verb: "win", rest: whole.map_or(won, |square| named(&step.before, square)) }
    }

    /// Whether every move of the winner's captures or checks, so that the loser has little choice.
    pub fn is_forcing(&self) -> bool {
        self.steps.iter().step_by(2).all(|step| step.changes_material() || step.after.is_check())
    }

    /// Whether the first move captures, and at most one recapture follows.
    pub fn is_one_exchange(&self) -> bool {
        self.steps.len() <= 2 && self.steps[0].captured().is_some()
    }
}

fn distinct(motifs: impl Iterator<Item = Motif>) -> Vec<Motif> {
    motifs.fold(Vec::new(), |mut seen, motif| {
        seen.extend((!seen.contains(&motif)).then_some(motif));
        seen
    })
}
