//! Replacing a move that was entered wrongly, and keeping the moves after it.

use crate::app::core::{Core, Reply, command};
use crate::app::widgets::{Field, Form, action};
use crate::chess::{Move, MovePattern, Position};
use crate::coach::review;
use crate::game::{EditKind, Game, NodeId, Step, Transaction};

pub(super) fn ask(core: &mut Core) -> Reply {
    let (game, wrong) = (core.game()?, core.here());
    let (before, sheet) = (*game.position_before(wrong), core.tab.document.sheet_id());
    let field = Field::text("The right move", "")
        .help("The moves after it are kept, as far as they are still legal.")
        .read_by(move |text| before.parse_move(text));
    let submit = move |right: Move| {
        action(move |core: &mut Core| {
            if core.tab.document.sheet_id() != sheet {
                return Err("Another game is on the board by now".into());
            }
            replace(core, wrong, right)
        })
    };
    core.open(Form::prompt(format!("Replace {}", game.numbered_san(wrong)), field, submit))
}

/// The old line goes only if every move of it has found a place in the new one.
fn replace(core: &mut Core, wrong: NodeId, right: Move) -> Reply {
    let mut source = core.game()?.clone();
    let (Some(parent), Some(place)) = (source.parent(wrong), source.place_of(wrong)) else {
        return Err("That move is no longer in the game".into());
    };
    if source.mv(wrong) == right {
        return Err("That is the move that stands there".into());
    }
    let (old, new) = (source.numbered_san(wrong), source.position(parent).numbered_san(right));
    // What a review said of the old positions is not true of the new ones.
    review::erase(&mut source);
    let mut misfit = None;
    core.tab.document.edit(EditKind::Other, format!("replacing {old}"), |edit| {
        let Some(twin) = edit.follow_or_add(parent, right) else { return wrong };
        edit.reorder(twin, place);
        misfit = copy_after(edit, &source, wrong, twin);
        if misfit.is_none() {
            edit.apply(Step::Detach(wrong));
        }
        twin
    });
    let undo = core.label(command::UNDO);
    core.say(match misfit {
        None => format!("Replaced {old} with {new}, and kept the rest. {undo} takes that back"),
        Some(node) => {
            let misfit = source.numbered_san(node);
            format!("Replaced {old} with {new}. {misfit} is no longer legal, so the old line stays as a variation")
        }
    })
}

/// Copies the notes of `top` and all that follows it to `twin`. Returns the first move that could not be played.
fn copy_after(edit: &mut Transaction<'_>, source: &Game, top: NodeId, twin: NodeId) -> Option<NodeId> {
    let (mut waiting, mut misfit) = (vec![(top, twin)], None);
    while let Some((old, new)) = waiting.pop() {
        edit.change_notes(new, |notes| notes.absorb(source.notes(old)));
        let mut copied = Vec::new();
        for child in source.children(old) {
            let same = same_move(edit.game().position(new), source, child);
            match same.and_then(|mv| edit.follow_or_add(new, mv)) {
                Some(copy) => {
                    edit.reorder(copy, copied.len());
                    copied.push((child, copy));
                }
                None => misfit = misfit.or(Some(child)),
            }
        }
        waiting.extend(copied.into_iter().rev());
    }
    misfit
}

/// Returns the same piece's move between the same squares, or else the move that is written the same way.
fn same_move(position: &Position, source: &Game, node: NodeId) -> Option<Move> {
    let mv = source.mv(node);
    if mv.is_null() {
        return Some(mv);
    }
    let by_squares = position.find(&MovePattern::between(mv.from(), mv.to(), mv.promotion()));
    by_squares.filter(|found| found.kind() == mv.kind()).or_else(|| position.parse_move(&source.san(node)).ok())
}
