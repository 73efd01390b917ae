//! Turning a mistake of a game into an exercise: the position before it, where any good move is right.

use super::Exercise;
use crate::chess::{Color, Move};
use crate::coach::review::{Finding, Judgement, Kind, Motif, Verdict};
use crate::coach::training::ExerciseKind;
use crate::game::{Game, Nag, NodeId};

const LONGEST_LINE: usize = 8;

struct Mistake<'a> {
    node: NodeId,
    judgement: Judgement,
    kind: Kind,
    best: &'a [Move],
    explanation: &'a str,
}

impl Exercise {
    pub fn of_finding(game: &Game, finding: &Finding) -> Option<Exercise> {
        let Finding { node, judgement, kind, best, ref explanation, .. } = *finding;
        let variation = game.child_with(game.parent(node)?, best);
        let rest = variation.into_iter().flat_map(|first| game.line_after(first)).map(|node| game.mv(node));
        let best: Vec<Move> = std::iter::once(best).chain(rest).collect();
        Mistake { node, judgement, kind, best: &best, explanation }.into_exercise(game)
    }

    /// `verdict` is that of the move at `node`.
    pub fn of_verdict(game: &Game, node: NodeId, verdict: &Verdict) -> Option<Exercise> {
        let (judgement, kind) = (verdict.judgement.unwrap_or(Judgement::Inaccuracy), verdict.explanation.kind);
        let explanation = &verdict.explanation.to_string();
        Mistake { node, judgement, kind, best: &verdict.best, explanation }.into_exercise(game)
    }
}

impl Mistake<'_> {
    /// It starts a move early, so that the learner sees what the other side has just done.
    fn into_exercise(self, source: &Game) -> Option<Exercise> {
        let (before, played) = (source.parent(self.node)?, source.mv(self.node));
        let (&best, rest) = self.best.split_first().filter(|(best, _)| **best != played)?;
        let mut game = Game::of_variant(*source.position_before(before), source.variant());
        let has_lead_in = before != NodeId::ROOT;
        let question = if has_lead_in { game.add_move(NodeId::ROOT, source.mv(before)).ok()? } else { NodeId::ROOT };
        let answer = game.add_move(question, best).ok()?;
        _ = rest.iter().take(LONGEST_LINE).try_fold(answer, |node, &mv| game.add_move(node, mv));
        if !self.explanation.is_empty() {
            game.notes_mut(answer).set_prose(&format!("In the game: {}", self.explanation));
        }
        let mistake = game.add_move(question, played).ok()?;
        game.notes_mut(mistake).nags.push(Nag::MISTAKE);

        let (mover, san) = (source.position(before).turn(), source.numbered_san(self.node));
        let article = if self.judgement == Judgement::Inaccuracy { "an" } else { "a" };
        let notes = game.notes_mut(question);
        notes
            .set_prose(&format!("{mover} played {san} here, {article} {}. Find a better move.", self.judgement.name()));
        notes.set_command("accept", Some("sound"));
        notes.set_command("hint", self.hint(&source.san(self.node)).as_deref());

        let [white, black] = Color::ALL.map(|color| source.tags.player(color));
        if white.or(black).is_some() {
            game.set_tag("Event", &format!("{} - {}", white.unwrap_or("White"), black.unwrap_or("Black")));
        }
        game.set_tag("Orientation", mover.adjective());
        game.set_tag("Themes", &self.themes());
        Exercise::new(game, ExerciseKind::Drill)
    }

    fn hint(&self, san: &str) -> Option<String> {
        match self.kind {
            Kind::Missed(motif) => Some(format!("Look for {}.", motif.words())),
            Kind::MissedMaterial => Some("There is material to be won.".into()),
            Kind::MissedCapture => Some("Look at every capture.".into()),
            Kind::MissedAttack | Kind::MissedBreak => Some("Look for a move that attacks something.".into()),
            Kind::MissedDraw => Some("There is a draw to be had.".into()),
            Kind::Positional => None,
            kind => Some(format!("With {san} you {kind}. Find a move that does not.")),
        }
    }

    /// A missed fork is drilled under `fork` too, and any piece that was left to be taken under `hangingPiece`.
    fn themes(&self) -> String {
        let motif = match self.kind {
            Kind::Missed(motif) => motif.key(),
            Kind::IgnoredThreat | Kind::DefenderMoved => Motif::HangingPiece.key(),
            _ => "",
        };
        format!("{} {} {motif}", self.judgement.name(), self.kind.key()).trim_end().into()
    }
}
