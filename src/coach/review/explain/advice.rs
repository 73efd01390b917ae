//! The sentences on the best move.

use super::causes::Why;
use super::deed::{Deed, threat};
use super::gain::Gain;
use super::inquiry::Inquiry;
use super::phrase::{Phrase, phrase, piece};
use super::purpose::{prevention, purpose, rescue};
use super::standing::kept;
use crate::chess::Position;
use crate::coach::review::Kind;
use crate::engine::Score;
use crate::engine::exchange::exchange;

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

fn how_it_wins(gain: &Gain) -> Option<Phrase> {
    let first = &gain.steps[0];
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
        None if (2..=3).contains(&gain.steps.len()) => phrase!("wins {} after {}", gain.prize()?, &gain.steps[1..]),
        None => match threat(first, None) {
            Some(deed) if first.captured().is_none() => {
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
    Some(phrase!("prepares {}, which {}", next, Deed::of(&inquiry.best[2..], inquiry.prober)?.does()))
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
    let rank = if why.is_some() { "was better" } else { "was the engine's choice" };
    let is_tactical = why.is_some_and(|why| why.victim.is_some() || !why.motifs.is_empty());
    let (last, prober) = (inquiry.last.as_ref(), inquiry.prober);
    // What the move played does as well is no reason to prefer another.
    let own_purpose = || {
        let own = purpose(&inquiry.best, last, prober)?;
        purpose(&inquiry.actual, last, prober).is_none_or(|shared| shared.words != own.words).then_some(own)
    };
    let reasons: [&dyn Fn() -> Option<Phrase>; 5] = [
        &|| why?.remedy.clone(),
        &|| winnings(inquiry).filter(|_| inquiry.own_gain().is_none_or(|gain| inquiry.wins_less_than(gain))),
        &|| rescue(best, why?.victim?),
        &|| prevention(best, why?.replies.first()?),
        &|| own_purpose().filter(|_| !is_tactical || best.captured().is_some()),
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
            Some(phrase!(
                "{} {rank}, when play continues {}.",
                best,
                inquiry.best.get(1..3).filter(|_| best.is_forcing())?
            ))
        })
        .or_else(|| Some(phrase!("{} {rank}.", best)))
}
