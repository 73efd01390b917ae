//! Writing a review into a game's notes, in place of the last one.

use std::collections::HashSet;

use super::seal::seal;
use super::{VERSION, is_reviewed, own_explanation, users_prose, verdict_field};
use crate::chess::Move;
use crate::coach::review::{Evaluation, Judgement, Review, Verdict};
use crate::engine::Score;
use crate::game::{Game, NodeId, Notes};

/// The game may have changed since it was reviewed: each verdict goes to its move, wherever that now stands, and
/// those of deleted moves are dropped. Returns how many were placed.
pub(crate) fn annotate(game: &mut Game, review: &Review) -> usize {
    if review.verdicts.first().is_none_or(|first| first.position != game.start_position()) {
        return 0;
    }
    let is_first = !is_reviewed(game);
    set_evaluation(game.notes_mut(NodeId::ROOT), review.start, is_first);
    game.notes_mut(NodeId::ROOT).set_command("review", Some(VERSION));
    let mut parent = NodeId::ROOT;
    for (placed, verdict) in review.verdicts.iter().enumerate() {
        let Some(node) = game.child_with(parent, verdict.played) else { return placed };
        let better = if verdict.judgement.is_some() { &verdict.best[..verdict.explanation.best_plies] } else { &[] };
        replace_better_line(game, node, better);
        let notes = game.notes_mut(node);
        erase_verdict(notes);
        if let Some(judgement) = verdict.judgement {
            write_verdict(notes, verdict, judgement);
        } else if let Some(praise) = &verdict.praise {
            write_words(notes, vec!["good".into()], praise);
        }
        set_evaluation(notes, verdict.evaluation(), is_first);
        parent = node;
    }
    review.verdicts.len()
}

/// Takes out all that a review wrote and the user has not touched, and puts back the evaluations that it set aside.
pub(crate) fn erase(game: &mut Game) {
    if !is_reviewed(game) {
        return;
    }
    for first in Vec::from_iter(game.subtree(NodeId::ROOT).filter(|&node| starts_own_line(game, node))) {
        game.detach(first);
    }
    let main_line: HashSet<NodeId> = game.ancestry(game.end()).chain([NodeId::ROOT]).collect();
    for node in Vec::from_iter(game.subtree(NodeId::ROOT)) {
        let mut notes = game.notes(node).clone();
        let old = notes.commands("oldeval").next().map(String::from);
        // In a variation, an evaluation with no sign of the review beside it is another program's.
        if main_line.contains(&node) || old.is_some() || notes.commands("verdict").next().is_some() {
            notes.set_command("eval", old.as_deref());
            erase_verdict(&mut notes);
        }
        for name in ["oldeval", "better", "review"] {
            if notes.commands(name).next().is_some() {
                notes.set_command(name, None);
            }
        }
        if notes != *game.notes(node) {
            *game.notes_mut(node) = notes;
        }
    }
}

/// An evaluation that the first review meets is another program's, and is kept under another name.
fn set_evaluation(notes: &mut Notes, evaluation: Evaluation, is_first: bool) {
    // It is put in front each time, so that a second review leaves the commands in the order that the first did.
    let old = notes.commands(if is_first { "eval" } else { "oldeval" }).map(|value| format!("[%oldeval {value}] "));
    let old: String = old.collect();
    if !is_first {
        notes.set_command("oldeval", None);
    }
    notes.comment.insert_str(0, &old);
    let text = evaluation.for_white().to_string();
    notes.set_command("eval", (evaluation.score != Score::Mate(0)).then(|| text.trim_start_matches('+')));
}

fn erase_verdict(notes: &mut Notes) {
    let has = |name| verdict_field(notes, name).is_some();
    let symbol = Judgement::ALL.into_iter().find(|old| has(old.name()) && has("symbol")).map(Judgement::nag);
    if own_explanation(notes).is_some() {
        notes.set_prose(&users_prose(notes));
    }
    notes.nags.retain(|&nag| Some(nag) != symbol);
    notes.set_command("verdict", None);
}

fn write_verdict(notes: &mut Notes, verdict: &Verdict, judgement: Judgement) {
    let Verdict { position, explanation, .. } = verdict;
    let mut fields = vec![judgement.name().to_owned(), format!("kind={}", explanation.kind.key())];
    fields.push(format!("loss={:.1}", verdict.loss()));
    fields.extend(verdict.best.first().map(|&best| format!("best={}", position.san(best))));
    let replies = position.after(verdict.played).along(&explanation.replies);
    let replies: Vec<String> = replies.map(|(before, mv)| before.san(mv)).collect();
    fields.extend((!replies.is_empty()).then(|| format!("reply={}", replies.join(","))));
    let squares: Vec<String> = explanation.squares().iter().map(ToString::to_string).collect();
    fields.extend((!squares.is_empty()).then(|| format!("squares={}", squares.join(","))));
    if notes.judgement().is_none() {
        notes.nags.insert(0, judgement.nag());
        fields.push("symbol".into());
    }
    write_words(notes, fields, &explanation.to_string());
}

fn write_words(notes: &mut Notes, mut fields: Vec<String>, text: &str) {
    fields.push(format!("text={}", seal(text.split_whitespace())));
    notes.set_prose(&format!("{} {text}", notes.prose()));
    notes.set_command("verdict", Some(&fields.join(" ")));
}

/// Puts `line` beside `played`, unless a variation of the user's already starts that way.
fn replace_better_line(game: &mut Game, played: NodeId, line: &[Move]) {
    let Some(parent) = game.parent(played) else { return };
    let is_marked = |&child: &NodeId| game.notes(child).commands("better").next().is_some();
    for old in game.children(parent).filter(is_marked).collect::<Vec<_>>() {
        if old == played || !is_untouched(game, old) {
            game.notes_mut(old).set_command("better", None);
        } else if !game.subtree(old).map(|node| game.mv(node)).eq(line.iter().copied()) {
            game.detach(old);
        }
    }
    if line.first().is_some_and(|&best| game.child_with(parent, best).is_none()) {
        let mut end = parent;
        let added: Vec<NodeId> =
            line.iter().map_while(|&mv| game.add_move(end, mv).ok().inspect(|&id| end = id)).collect();
        if let Some(&first) = added.first() {
            let seal = line_seal(game, first);
            game.notes_mut(first).set_command("better", Some(&seal));
        }
    }
}

fn line_seal(game: &Game, first: NodeId) -> String {
    let moves: Vec<String> = game.subtree(first).map(|node| game.san(node)).collect();
    seal(moves.iter().map(String::as_str))
}

/// Returns whether a better line starts here that is still exactly as a review wrote it.
pub(crate) fn starts_own_line(game: &Game, node: NodeId) -> bool {
    game.notes(node).commands("better").next().is_some() && is_untouched(game, node)
}

fn is_untouched(game: &Game, first: NodeId) -> bool {
    let mut as_written = Notes::default();
    as_written.set_command("better", Some(&line_seal(game, first)));
    game.starts_variation(first)
        && *game.notes(first) == as_written
        && game.subtree(first).skip(1).all(|node| *game.notes(node) == Notes::default())
}
