//! Even trades that should not have been made, or were made the wrong way.

use super::{Why, start_of};
use crate::chess::{PieceKind, Position};
use crate::coach::review::Kind;
use crate::coach::review::explain::board::{attacks_from, is_central, is_pawn_ending, lead, mobility};
use crate::coach::review::explain::claim::Fact;
use crate::coach::review::explain::inquiry::Inquiry;
use crate::coach::review::explain::pawns::{is_doubled, is_isolated, is_passed, pawns_of};
use crate::coach::review::explain::phrase::{Phrase, phrase, piece, square};
use crate::coach::review::explain::play::LineMove;
use crate::coach::review::explain::purpose::side_effect;
use crate::coach::review::explain::standing::change;

/// The ply of the move or its reply at which an even trade starts.
fn trade_in(line: &[LineMove]) -> Option<usize> {
    line.windows(2).take(2).position(is_even_trade)
}

fn is_even_trade(pair: &[LineMove]) -> bool {
    pair[1].captures_on(pair[0].to()) && pair[0].taken() == pair[1].taken()
}

pub(super) fn into_pawn_ending(inquiry: &Inquiry) -> Option<Why> {
    let (line, before, after) = (&inquiry.actual, inquiry.case.before.centipawns(), inquiry.case.after.centipawns());
    let end = line.iter().take(7).position(|step| is_pawn_ending(&step.after)).filter(|&end| end > 0)?;
    let is_even = (lead(&line[end].after, inquiry.mover()) - lead(&line[0].before, inquiry.mover())).abs() <= 100;
    if !is_even || is_pawn_ending(&line[0].before) || line[1..=end].iter().any(|step| step.captured().is_none()) {
        return None;
    }
    let outcome = match after {
        _ if inquiry.best.iter().take(end.max(2) + 1).any(|step| is_pawn_ending(&step.after)) => return None,
        ..-300 => "is lost",
        -30..=30 if before >= 150 => "cannot be won",
        _ => return None,
    };
    let cause = inquiry.if_another_move(|step| step.captured().is_none()).or_else(|| inquiry.if_no_reply())?;
    let why = |predicate: Phrase| Why::new(Kind::BadTrade, predicate.given(cause), &line[1..=end]);
    Some(match end {
        ..=2 => why(phrase!("trades the last pieces, and after {} the pawn ending {outcome}", &line[1..=end])),
        _ => why(phrase!("lets all the pieces be traded off, and the pawn ending {outcome}"))
            .with_detail(phrase!("The captures start {}", start_of(&line[1..]))),
    })
}

pub(super) fn missed_pawn_ending(inquiry: &Inquiry) -> Option<Why> {
    let (best, answer) = (inquiry.best.first()?, inquiry.best.get(1)?);
    let is_won =
        trade_in(&inquiry.best) == Some(0) && is_pawn_ending(&answer.after) && inquiry.case.before.centipawns() > 300;
    let cause = (is_won && !is_pawn_ending(&best.before)).then(|| inquiry.if_no_best())??;
    let why = Why::new(Kind::BadTrade, phrase!("passes up a trade of the last pieces").given(cause), &[]);
    Some(why.with_remedy(phrase!("trades, and after {} the pawn ending is won", answer)))
}

pub(super) fn bad_trade(inquiry: &Inquiry) -> Option<Why> {
    let (played, best) = (inquiry.played(), inquiry.best.first()?);
    if played.captured().is_some() && best.captures_on(played.to()) {
        return wrong_piece(inquiry);
    }
    let why = trade_with_drawback(inquiry).filter(|_| inquiry.drop() <= 400)?;
    let cause = inquiry.if_not_moved().or_else(|| inquiry.if_another_move(|step| step.captured().is_none()))?;
    Some(Why { predicate: why.predicate.given(cause), ..why })
}

/// What the move trades or offers to, and what is plainly the matter with that.
pub(super) fn trade_with_drawback(inquiry: &Inquiry) -> Option<Why> {
    let (line, played) = (&inquiry.actual, inquiry.played());
    let ply = trade_in(line).filter(|&ply| ply == 0 || line[1].captures_on(played.to()))?;
    let (take, retake) = (&line[ply], &line[ply + 1]);
    let (own, other) = (played.kind(), if ply == 0 { take.captured()? } else { take.kind() });
    let deed = match ply {
        0 if own == other => phrase!("trades {own}s on {}", square(&played.before, played.to())),
        0 => phrase!("trades the {own} for {}", piece(&played.before, take.captured_on()?)),
        _ => phrase!("lets {} trade off the {own}", take),
    };
    let gained =
        (ply == 0).then(|| gain_by_recapture(retake)).flatten().map(|gain| phrase!(", and {} {}", retake, gain));
    let spoiled = (ply == 1).then(|| damage(retake)).flatten().map(|harm| phrase!(", and {} {}", retake, harm));
    let reason = gained.or(spoiled).or_else(|| drawback(inquiry, take, retake))?;
    Some(Why::new(Kind::BadTrade, phrase!("{}{}", deed, reason), &line[1..=ply + 1]))
}

/// What a pawn's capture does to its own side's pawns.
fn damage(step: &LineMove) -> Option<Phrase> {
    let (at, to, side) = (&step.after, step.to(), step.side());
    match step.kind() {
        PieceKind::Pawn if is_doubled(at, to) && !is_doubled(&step.before, step.from()) => {
            Some(phrase!("doubles {side}'s pawns").stating(at, to, Fact::Doubled))
        }
        PieceKind::Pawn if is_isolated(at, to) && !is_isolated(&step.before, step.from()) => {
            Some(phrase!("leaves a pawn that no other can guard").stating(at, to, Fact::Isolated))
        }
        _ => None,
    }
}

/// What taking back does for the opponent.
fn gain_by_recapture(step: &LineMove) -> Option<Phrase> {
    let (kind, to, side) = (step.kind(), step.to(), step.side());
    if kind != PieceKind::Pawn {
        let (file, board) = (to.file(), step.after.board());
        let rivals = board.kind(PieceKind::Pawn) | board.pieces(!side, PieceKind::Rook);
        let takes_file = kind == PieceKind::Rook && step.from().file() != file && (rivals & file.squares()).is_empty();
        return match side_effect(step) {
            _ if step.develops() => Some(phrase!("brings the {kind} into play for free")),
            Some(threat) => Some(phrase!("then {}", threat)),
            None if takes_file => Some(phrase!("takes over the open {file}-file")),
            None => None,
        };
    }
    let file = step.from().file();
    let has_rook = (step.after.board().pieces(side, PieceKind::Rook) & file.squares()).any();
    if is_passed(&step.after, to) && !is_passed(&step.before, step.from()) {
        Some(phrase!("makes a passed pawn").stating(&step.after, to, Fact::Passed))
    } else if has_rook && (pawns_of(&step.after, side) & file.squares()).is_empty() {
        Some(phrase!("opens the {file}-file for the rook"))
    } else if is_doubled(&step.before, step.from()) && !is_doubled(&step.after, to) {
        Some(phrase!("straightens out {side}'s doubled pawns").stating(&step.before, step.from(), Fact::Doubled))
    } else {
        side_effect(step)
            .map(|threat| phrase!("then {}", threat))
            .or_else(|| is_central(to).then(|| phrase!("leaves {side} a pawn in the centre")))
    }
}

fn drawback(inquiry: &Inquiry, take: &LineMove, retake: &LineMove) -> Option<Phrase> {
    let (played, side) = (inquiry.played(), inquiry.mover());
    let bishops = |at: &Position, side| at.board().pieces(side, PieceKind::Bishop).len();
    let (at, own) = (&played.before, played.from());
    let other = if take.side() == side { take.to() } else { take.from() };
    let (ours, theirs) = (mobility(at, own), mobility(at, other));
    if played.kind() == PieceKind::Pawn {
        None
    } else if lead(at, side) < 0 && lead(&retake.after, side) < 0 && inquiry.case.before.centipawns() < -120 {
        Some(phrase!(", when {side} is behind in material and needs pieces to fight with"))
    } else if bishops(at, side) == 2
        && bishops(&retake.after, side) == 1
        && bishops(&retake.after, !side) >= bishops(at, !side)
    {
        Some(phrase!(", giving up the pair of bishops"))
    } else {
        let words = phrase!(", though it had {ours} squares to go to and the other only {theirs}");
        (ours >= theirs + 3 && take.side() == side)
            .then(|| words.stating(at, own, Fact::Mobility(ours)).stating(at, other, Fact::Mobility(theirs)))
    }
}

fn wrong_piece(inquiry: &Inquiry) -> Option<Why> {
    let (played, best, reply) = (inquiry.played(), inquiry.best.first()?, inquiry.replies().first()?);
    let (own, target) = (played.kind(), square(&played.before, played.to()));
    let harm = damage(played).map(|harm| phrase!(", which {}", harm));
    let predicate = match &harm {
        Some(harm) => phrase!("takes on {} with the {own}{}", target, harm.clone()),
        None => phrase!("takes on {} with the {own}, which is the wrong way", target),
    };
    let price = inquiry
        .reply_deed()
        .filter(|deed| reply.captured().is_none() && deed.aim.is_pressing() && !inquiry.does_reply_come_anyway())
        .map(|deed| phrase!("Then {} {}", reply, deed.does()))
        .or_else(|| {
            let trades_it = reply.captures_on(played.to()) && reply.kind() == own && own != PieceKind::Pawn;
            trades_it.then(|| phrase!("Then {} trades the {own}s off", reply))
        });
    let remedy = gain_by_recapture(best)
        .filter(|gain| !gain.words.starts_with("then"))
        .or_else(|| side_effect(best))
        .or_else(|| {
            let wards = attacks_from(&best.after, best.to()) & pawns_of(&best.after, best.side());
            let ward = wards.into_iter().find(|&pawn| best.kind() == PieceKind::Pawn && is_central(pawn))?;
            Some(phrase!("gives {} a pawn's support", piece(&best.after, ward)).stating(
                &best.after,
                best.to(),
                Fact::Reaches(ward),
            ))
        });
    if own == best.kind() || price.is_none() && remedy.is_none() && harm.is_none() {
        return None;
    }
    // The two moves take the same thing, so the choice of piece is all that parts them.
    Some(Why { detail: price, remedy, ..Why::new(Kind::BadTrade, predicate, &[*reply]) })
}

/// The move trades a piece, and other moves that keep it would do.
pub(super) fn needless_trade(inquiry: &Inquiry) -> Option<Why> {
    let is_piece_trade = trade_in(&inquiry.actual) == Some(0) && inquiry.played().taken() > 100;
    let why = is_piece_trade.then(|| plain_trade(inquiry))??;
    let cause = inquiry.if_another_move(|step| step.captured().is_none())?;
    Some(Why { predicate: why.predicate.given(cause), ..why })
}

/// The move starts or allows an even trade that the best line does without.
pub(super) fn plain_trade(inquiry: &Inquiry) -> Option<Why> {
    let (line, played, enemy) = (&inquiry.actual, inquiry.played(), !inquiry.mover());
    let ply = line.windows(2).take(4).position(is_even_trade)?;
    let (take, own) = (&line[ply], line[ply].kind());
    let is_avoided = inquiry.best.iter().take(6).all(|step| step.taken() != take.taken());
    let deed = match (ply, take.captured()?) {
        _ if !is_avoided => return None,
        (0, other) if other == own => phrase!("trades {own}s on {}", square(&played.before, played.to())),
        (0, _) => phrase!("trades the {own} for {}", piece(&played.before, take.captured_on()?)),
        (_, PieceKind::Queen) => phrase!("leads to a trade of queens"),
        (1 | 3, kind) if kind != PieceKind::Pawn && take.captures_on(played.to()) => {
            phrase!("lets {enemy} trade off the {kind}")
        }
        _ => return None,
    };
    let (outcome, shown) =
        (change(inquiry.mover(), inquiry.case.before, inquiry.case.after), start_of(inquiry.replies()));
    let why = Why::new(Kind::BadTrade, phrase!("{}, which {}", deed, outcome), shown);
    Some(why.with_detail(phrase!("Play could continue {}", shown)))
}
