//! Mates and draws, allowed and missed.

use super::{Why, start_of};
use crate::chess::{PieceKind, State};
use crate::coach::review::Kind;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::phrase::{phrase, piece, square};
use crate::coach::review::explain::play::LineMove;
use crate::engine::Score;

pub(super) fn allowed_mate(inquiry: &Inquiry) -> Option<Why> {
    let mate = inquiry.enemy_mate()?;
    let verb = if matches!(inquiry.case.before, Score::Mate(..0)) { "does not stop" } else { "allows" };
    let (name, motifs) = (phrase!("{verb} {}", mate.name()), mate.motifs(Some(inquiry.played())));
    let why = |predicate| Why {
        motifs: motifs.clone(),
        ..Why::new(Kind::Allowed(motifs[0]), predicate, &mate.steps[..mate.steps.len().min(7)])
    };
    Some(match (mate.end(), mate.steps) {
        (Some(end), [_]) => {
            let king = square(&end.after, end.after.king(end.after.turn()));
            let fate = if mate.is_back_rank() { "is shut in by its own men" } else { "has no escape" };
            why(phrase!("{}: after {} the king on {} {fate}", name, end, king))
        }
        (Some(_), [_, _, _]) => why(name).with_detail(phrase!("It goes {}", mate.steps)),
        (_, [first, ..]) => match first.captured_on().filter(|_| first.captured() != Some(PieceKind::Pawn)) {
            Some(at) => why(phrase!("{}, starting with {}, which takes {}", name, first, piece(&first.before, at))),
            None => why(name).with_detail(phrase!("It starts {}", start_of(mate.steps))),
        },
        (_, []) => why(name),
    })
}

/// One that a player can be expected to see comes before whatever else is wrong with the move, unless that is worse.
pub(super) fn missed_short_mate(inquiry: &Inquiry) -> Option<Why> {
    let is_short = inquiry.own_mate()?.moves <= 3;
    if is_short && inquiry.case.after.centipawns() > -100 { missed_mate(inquiry) } else { None }
}

pub(super) fn missed_mate(inquiry: &Inquiry) -> Option<Why> {
    let mate = inquiry.own_mate()?;
    let motifs = mate.motifs(inquiry.last.as_ref());
    let why = Why::new(Kind::Missed(motifs[0]), phrase!("misses {}", mate.name()), &[]);
    Some(Why { motifs, ..why })
}

/// How many of `line`'s moves it takes to repeat a position, if the side that starts it checks all the while.
fn perpetual_check(line: &[LineMove]) -> Option<usize> {
    let mut seen = vec![line.first()?.before];
    let end = line.iter().position(|step| {
        let is_repeat = seen.iter().any(|earlier| earlier.repeats(&step.after));
        seen.push(step.after);
        is_repeat
    })?;
    line[..=end].iter().step_by(2).all(LineMove::gives_check).then_some(end + 1)
}

pub(super) fn allowed_draw(inquiry: &Inquiry) -> Option<Why> {
    let (case, played, replies, enemy) = (&inquiry.case, inquiry.played(), inquiry.replies(), !inquiry.mover());
    let state = case.game.state_at(case.node);
    if case.after.centipawns().abs() > 10 && !state.is_claimable() {
        return None;
    }
    let why = |predicate, plies: usize| Some(Why::new(Kind::AllowedDraw, predicate, &replies[..plies]));
    let rule = state.words();
    if state == State::Stalemate {
        return why(phrase!("is stalemate: {enemy} has no move and is not in check, so it is a draw"), 0);
    } else if state.is_over() {
        return why(phrase!("ends the game in a draw by {rule}"), 0);
    } else if state.is_claimable() {
        return why(phrase!("lets {enemy} claim a draw by {rule}"), 0);
    }
    // That depends on the game so far, not on the engine's line.
    let claim = |mv| Some((mv, case.game.state_after(case.node, mv).filter(|state| state.is_claimable())?.words()));
    if let Some((reply, rule)) = played.after.legal_moves().find_map(claim) {
        let reply = LineMove::new(played.after, reply);
        return Some(Why::new(
            Kind::AllowedDraw,
            phrase!("lets {enemy} claim a draw by {rule} with {}", &reply),
            &[reply],
        ));
    }
    if let Some(plies) = perpetual_check(replies) {
        return why(phrase!("lets {enemy} draw by checking again and again, starting with {}", &replies[0]), plies);
    }
    let end = replies.last().filter(|_| replies.len() <= 5)?.after.state(1);
    let rule = matches!(end, State::Stalemate | State::InsufficientMaterial).then(|| end.words())?;
    why(phrase!("lets {enemy} draw by {rule}, starting with {}", &replies[0]), replies.len())
}

pub(super) fn missed_draw(inquiry: &Inquiry) -> Option<Why> {
    let (case, best) = (&inquiry.case, inquiry.best.first()?);
    let state = case.game.state_after(case.game.parent(case.node)?, best.mv)?;
    let remedy = if state.is_claimable() || state.is_over() && state != State::Checkmate {
        let rule = state.words();
        phrase!("draws by {rule}")
    } else {
        perpetual_check(&inquiry.best).filter(|_| case.before.centipawns().abs() <= 10)?;
        phrase!("draws by checking again and again")
    };
    Some(Why::new(Kind::MissedDraw, phrase!("misses a draw"), &[]).with_remedy(remedy))
}
