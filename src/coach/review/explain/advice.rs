//! The sentences on the best move.

use super::board::{is_in_danger, mate_threat};
use super::causes::Why;
use super::deed::{Aim, Deed, opening_threat, threat};
use super::edge::Advantage;
use super::gain::Gain;
use super::inquiry::Inquiry;
use super::phrase::{MOST_MOVES, Phrase, phrase, piece, square};
use super::play::{LineMove, capture_of, is_trade};
use super::purpose::{defence, prevention, purpose, rescue, side_effect};
use super::standing::kept;
use crate::chess::{PieceKind, Position};
use crate::coach::review::Kind;
use crate::engine::Score;
use crate::engine::exchange::exchange;

/// In centipawns.
const CLOSE_CALL: i32 = 110;

/// What the best line wins, to follow "it": "forks the king and the rook on a8, winning a rook".
pub(super) fn winnings(inquiry: &Inquiry) -> Option<Phrase> {
    match inquiry.own_mate() {
        Some(mate) if mate.moves == 1 => Some(phrase!("gives checkmate")),
        Some(mate) if mate.moves == 2 && mate.end().is_some() => {
            Some(phrase!("leads to mate, by {}", &mate.steps[1..]))
        }
        Some(mate) => Some(phrase!("leads to {}", mate.name())),
        None if matches!(inquiry.case.before, Score::Mate(_)) => None,
        None => how_it_wins(inquiry.own_gain()?),
    }
}

pub(super) fn how_it_wins(gain: &Gain) -> Option<Phrase> {
    let first = &gain.steps[0];
    let is_carried_out = |aim| !matches!(aim, Aim::Attack(target) if capture_of(&gain.steps[1..], target).is_none());
    Some(match gain.main_tactic() {
        Some(tactic) if tactic.ply == 0 => phrase!("{}s {}", tactic.verb, gain.object_of(tactic)),
        Some(tactic) => {
            phrase!(
                "is answered by {}, and then {} {}s {}",
                &gain.steps[1],
                &gain.steps[2],
                tactic.verb,
                gain.object_of(tactic)
            )
        }
        None if gain.is_plain_capture() && first.captured().is_some_and(|kind| gain.won.is_just(kind)) => {
            gain.prize()?;
            gain.won.told_as(phrase!("wins {}", piece(&first.before, first.captured_on()?)))
        }
        None if let Some(deed) = threat(first, None).filter(|_| gain.mate_threat().is_some()) => {
            phrase!("{}, and goes on to win {}", deed.does(), gain.prize()?)
        }
        None if (2..=3).contains(&gain.steps.len()) => phrase!("wins {} after {}", gain.prize()?, &gain.steps[1..]),
        None => match opening_threat(&gain.steps) {
            Some(deed) if first.captured().is_none() && is_carried_out(deed.aim) => {
                phrase!("{}, and goes on to win {}", deed.does(), gain.prize()?)
            }
            _ if gain.won.value() < 200 => return None,
            _ => phrase!("wins {} in a line that continues {}", gain.prize()?, gain.steps.get(1..3)?),
        },
    })
}

/// What the best line achieves, to follow "it".
pub(super) fn achievement(inquiry: &Inquiry) -> Option<Phrase> {
    winnings(inquiry).filter(Phrase::is_sound).or_else(|| purpose(&inquiry.best, inquiry.last.as_ref(), inquiry.prober))
}

/// The best line's next move, if the first one makes it possible or safe and it has a point.
fn preparation(inquiry: &Inquiry) -> Option<Phrase> {
    let [best, answer, next, after_that, ..] = &inquiry.best[..] else { return None };
    let is_possible = |at: &Position| at.is_legal(next.mv) && exchange(at, next.mv) >= exchange(&next.before, next.mv);
    let was_possible =
        is_possible(&best.before) || inquiry.played().after.after_null().is_some_and(|it| is_possible(&it));
    let has_capture = [best, next, after_that].iter().any(|step| step.captured().is_some());
    if was_possible || answer.is_forcing() || has_capture {
        return None;
    }
    let is_a_plan = |deed: &Deed| matches!(deed.aim, Aim::Centre | Aim::Break | Aim::Mate | Aim::DoubleAttack);
    Some(phrase!("prepares {}, which {}", next, Deed::of(&inquiry.best[2..], inquiry.prober).filter(is_a_plan)?.does()))
}

/// Where the piece is going, if the best move is the first of two that it makes, and the other has a point.
fn route(inquiry: &Inquiry) -> Option<Phrase> {
    let (line, best) = (&inquiry.best, inquiry.best.first()?);
    let ply = [2, 4].into_iter().find(|&ply| line.get(ply).is_some_and(|next| next.from() == best.to()))?;
    let (next, kind) = (&line[ply], best.kind());
    let is_driven = is_in_danger(&next.before, best.to()) || line[..ply].iter().any(|step| step.captured().is_some());
    let is_manoeuvre =
        inquiry.is_slight() && !best.is_aggressive() && !matches!(kind, PieceKind::King | PieceKind::Queen);
    if is_driven || next.captured().is_some() || next.to() == best.from() || !is_manoeuvre {
        return None;
    }
    let deed = Deed::of(&line[ply..], inquiry.prober).filter(|deed| deed.aim.is_pressing())?;
    Some(phrase!("sends the {kind} on its way to {}, where it {}", square(&next.before, next.to()), deed.does()))
}

/// What the best move does and the move played does not, if that can be why it is better.
fn own_purpose(inquiry: &Inquiry) -> Option<Phrase> {
    let (best, played, last, prober) = (inquiry.best.first()?, inquiry.played(), inquiry.last.as_ref(), inquiry.prober);
    let own = purpose(&inquiry.best, last, prober)?;
    // Saving something counts only if the move played fails to.
    let is_saving = defence(best).is_some_and(|saves| saves.words == own.words);
    let is_lost = |step: &LineMove| step.captured_on().is_some_and(|victim| rescue(best, victim).is_some());
    let is_needed = inquiry.replies().iter().step_by(2).take(3).any(is_lost) || mate_threat(&best.before).is_some();
    if best.captured().is_some() || is_saving && is_needed {
        best.captured_on().is_none_or(|at| !played.captures_on(at) || side_effect(best).is_some()).then_some(())?;
        return purpose(&inquiry.actual, last, prober).is_none_or(|shared| shared.words != own.words).then_some(own);
    }
    let deed = inquiry.best_deed().filter(|deed| match deed.aim {
        Aim::Nuance => false,
        // A rule of thumb does not account for a large loss, and it is not what a check or an answer to one is for.
        Aim::Placement if best.gives_check() || best.before.is_check() => false,
        Aim::Placement => inquiry.drop() <= 350 || best.mv.is_castling(),
        _ => true,
    })?;
    let shared = Deed::of(&inquiry.actual, prober).filter(|_| played.captured().is_none());
    shared.is_none_or(|shared| shared.does().words != deed.does().words).then(|| deed.does())
}

/// The lasting advantage that only the best line brings.
fn lasting_gain(inquiry: &Inquiry) -> Option<Phrase> {
    let Advantage { ply, words } = Advantage::of(&inquiry.best, MOST_MOVES, &inquiry.actual, inquiry.mover())?;
    let lead_in = &inquiry.best[1..=ply];
    (inquiry.is_slight() && inquiry.is_undecided())
        .then(|| if ply == 0 { words } else { phrase!("{}, after {}", words, lead_in) })
}

/// `why` is the fault of the move played, if it has one.
pub(super) fn better(inquiry: &Inquiry, why: Option<&Why>) -> Option<Phrase> {
    let best = inquiry.best.first().filter(|_| !inquiry.is_best())?;
    match (inquiry.case.before, why.map(|why| why.kind)) {
        (Score::Mate(..=0), _) => return Some(phrase!("No other move would have saved the game.")),
        (Score::Mate(1), _) => return Some(phrase!("{} was checkmate.", best)),
        (Score::Mate(3..), Some(Kind::Missed(_))) => {
            return Some(phrase!("It starts {}.", &inquiry.best[..inquiry.best.len().min(3)]));
        }
        (Score::Cp(..-900), _) => return Some(phrase!("{} would have held out longer.", best)),
        _ => {}
    }
    let is_tactical = why.is_some_and(|why| why.victim.is_some() || !why.motifs.is_empty());
    // Two engines often disagree about so small a difference, unless something concrete lies behind it.
    let is_close = inquiry.drop() < CLOSE_CALL && why.is_some_and(|why| why.kind == Kind::Positional);
    let rank = if why.is_none() || is_close { "looks a little better" } else { "was better" };
    let is_quiet_trade = best.captured().is_some() && inquiry.best.get(1).is_some_and(|it| is_trade(best, it));
    let is_pressing = inquiry.best_deed().is_some_and(|deed| deed.aim.is_pressing());
    let is_the_point = |gain: &Gain| inquiry.is_in_scale(gain) || side_effect(best).is_none();
    let wins_more = || inquiry.own_gain().is_none_or(|gain| inquiry.wins_less_than(gain) && is_the_point(gain));
    let reasons: [&dyn Fn() -> Option<Phrase>; 8] = [
        &|| why?.remedy.clone(),
        &|| winnings(inquiry).filter(|_| inquiry.own_mate().is_some() || wins_more()),
        &|| rescue(best, why?.victim?),
        &|| {
            prevention(best, why?.replies.first().filter(|_| inquiry.does_reply_matter())?)
                .filter(|_| !best.is_aggressive())
        },
        &|| {
            (!is_tactical && (is_quiet_trade || best.captured().is_none() && !is_pressing))
                .then(|| lasting_gain(inquiry))?
        },
        &|| (!is_tactical || best.captured().is_some()).then(|| own_purpose(inquiry))?,
        &|| (!is_tactical).then(|| lasting_gain(inquiry))?,
        &|| (!is_tactical).then(|| route(inquiry))?,
    ];
    let with_reason = |reason: &&dyn Fn() -> Option<Phrase>| {
        let sentence = match why.is_some_and(|why| why.kind.is_missed_chance()) {
            true => phrase!("Instead, {} {}.", best, reason()?),
            false => phrase!("{} {rank}: it {}.", best, reason()?),
        };
        sentence.is_sound().then_some(sentence)
    };
    reasons
        .iter()
        .find_map(with_reason)
        .or_else(|| match kept(inquiry.mover(), inquiry.case.before) {
            Some(state) if is_tactical => Some(phrase!("{} would have kept {}.", best, state)),
            _ => preparation(inquiry).map(|plan| phrase!("{} {rank}: it {}.", best, plan)).filter(Phrase::is_sound),
        })
        .or_else(|| {
            let has_cause = why.is_some_and(|why| why.kind != Kind::Positional);
            let sequel = inquiry.best.get(1..MOST_MOVES).filter(|_| best.is_aggressive() || !has_cause)?;
            Some(phrase!("{} {rank}, when play continues {}.", best, sequel))
        })
        .or_else(|| Some(phrase!("{} {rank}.", best)))
}
