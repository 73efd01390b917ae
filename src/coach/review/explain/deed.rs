//! What the first move of a line plainly does when it wins nothing by force. These are facts of the board; whether one
//! is the reason for a score is for `what_if` to say.

use super::board::{
    attacks_from, behind, is_central, is_pawn_ending, lead, mate_threat, mobility, officers, pin_on, undeveloped, worth,
};
use super::claim::{Claim, Fact};
use super::gain::Gain;
use super::material_won::{MaterialWon, Means};
use super::pawns::{advance, is_hole, is_passed, pawns_of};
use super::phrase::{Phrase, phrase, piece, square};
use super::play::{LineMove, capture_of, is_trade};
use super::probe::Prober;
use super::purpose::rescue;
use crate::chess::{PieceKind, Square, attacks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Mate,
    DoubleAttack,
    Pin,
    Skewer,
    /// The piece on this square is attacked, and gives way.
    Chase(Square),
    Attack(Square),
    /// It threatens a combination.
    Plan,
    /// A piece or pawn gets into the other side's position.
    Entry,
    Centre,
    /// A pawn challenges a pawn, or marches on the king.
    Break,
    /// It follows a rule of thumb: a piece comes out, a rook takes a file, the king castles or comes up.
    Placement,
    /// True of the move, but seldom the reason for it.
    Nuance,
}

impl Aim {
    /// Whether the opponent has something to see to.
    pub fn is_pressing(self) -> bool {
        !matches!(self, Aim::Placement | Aim::Nuance)
    }

    /// Whether something would be lost to it.
    pub fn is_threat(self) -> bool {
        self.is_pressing() && !matches!(self, Aim::Entry | Aim::Centre | Aim::Break)
    }
}

pub(super) struct Deed {
    pub aim: Aim,
    /// It takes a plain -s in the third person.
    verb: &'static str,
    object: Phrase,
}

impl Deed {
    fn new(aim: Aim, verb: &'static str, object: Phrase) -> Option<Deed> {
        Some(Deed { aim, verb, object })
    }

    /// `line` must not be empty. A move that is taken at once does nothing but a pawn's work.
    pub fn of(line: &[LineMove], prober: &Prober) -> Option<Deed> {
        let (step, answer) = (&line[0], line.get(1));
        if answer.is_some_and(|answer| answer.captures_on(step.to())) {
            // If the piece can only be traded, its threat is real.
            let is_trade =
                line.get(2).is_some_and(|next| next.captures_on(step.to()) && next.taken() >= line[1].taken());
            if is_trade && step.kind() == PieceKind::Queen && line[1].kind() == PieceKind::Queen {
                return Deed::new(Aim::Placement, "get", phrase!("the queens off the board"));
            }
            return pawn_play(step)
                .or_else(|| threat(step, None).or_else(|| entry(step)).filter(|_| is_trade))
                .or_else(|| offer(step, prober));
        }
        // An attack on a pawn is of no account if the line neither takes the pawn nor sees to it.
        let is_idle = |pawn| {
            let is_met = answer.is_some_and(|answer| answer.from() != pawn && rescue(answer, pawn).is_some());
            worth(&step.after, pawn) == 100 && !is_met && capture_of(&line[1..], pawn).is_none_or(|at| at > 5)
        };
        let is_lever = |at| {
            let is_swapped = line.windows(2).take(5).any(|pair| is_trade(&pair[0], &pair[1]) && pair[0].from() == at);
            step.kind() == PieceKind::Pawn && worth(&step.after, at) == 100 && is_swapped
        };
        let wins_neither = || step.threats().into_iter().all(|at| capture_of(&line[1..], at).is_none_or(|ply| ply > 5));
        let is_real_threat = |at| {
            let is_seen_to = answer.is_some_and(|answer| rescue(answer, at).is_some() || answer.is_aggressive());
            worth(&step.after, at) > 100 || is_seen_to
        };
        let is_of_account = |deed: &Deed| match deed.aim {
            Aim::Attack(at) => !is_idle(at) && !is_lever(at),
            Aim::DoubleAttack => !wins_neither() || step.threats().into_iter().all(is_real_threat),
            _ => true,
        };
        with_second_target(line, threat(step, answer))
            .and_then(|deed| if is_of_account(&deed) { Some(deed) } else { attack_on_piece(step) })
            .or_else(|| plan(step, prober))
            .or_else(|| entry(step))
            .or_else(|| pawn_play(step))
            .or_else(|| offer(step, prober))
            .or_else(|| placement(step))
    }

    /// "attack the queen on d1".
    pub fn to_do(&self) -> Phrase {
        phrase!("{} {}", self.verb, self.object.clone())
    }

    /// "attacks the queen on d1".
    pub fn does(&self) -> Phrase {
        phrase!("{}s {}", self.verb, self.object.clone())
    }
}

/// What the first move of `line` threatens, seen in the light of what the line goes on to take.
pub(super) fn opening_threat(line: &[LineMove]) -> Option<Deed> {
    with_second_target(line, threat(line.first()?, None))
}

/// An attack on one piece is a double attack if the attacker takes another as soon as the first has been seen to.
fn with_second_target(line: &[LineMove], deed: Option<Deed>) -> Option<Deed> {
    let (step, at) = (&line[0], &line[0].after);
    let (Some(Aim::Attack(first) | Aim::Chase(first)), Some(next)) = (deed.as_ref().map(|it| it.aim), line.get(2))
    else {
        return deed;
    };
    let are_pieces = worth(at, first) > 100 && next.taken() > 100;
    let is_second =
        |&second: &Square| are_pieces && second != first && second != line[1].to() && next.from() == step.to();
    let Some(second) = next.captured_on().filter(is_second) else { return deed };
    let [first, second] = [first, second].map(|target| piece(at, target).stating(at, step.to(), Fact::Reaches(target)));
    let both = phrase!("both {} and {}", first, second);
    if both.is_sound() { Deed::new(Aim::DoubleAttack, "attack", both) } else { deed }
}

/// All that the move newly threatens, by itself or by getting out of the way.
pub(super) fn threat(step: &LineMove, answer: Option<&LineMove>) -> Option<Deed> {
    let at = &step.after;
    if let Some(mate) = mate_threat(at) {
        let object = phrase!("mate on {}", square(at, mate.to()));
        return Deed::new(Aim::Mate, "threaten", object.given(Claim::Mates { from: mate.before, line: vec![mate.mv] }));
    }
    let victim = |target| piece(at, target).stating(at, target, Fact::InDanger);
    let pinned = |front| {
        let (pinner, rear) = pin_on(at, front).filter(|_| worth(at, front) > 100)?;
        Some((pinner, piece(at, rear).stating(at, pinner, Fact::LooksThrough { front, rear })))
    };
    let is_new_pin =
        |&front: &Square| pinned(front).is_some_and(|pin| pin.0 == step.to()) && pin_on(&step.before, front).is_none();
    let gives_way = |target| answer.is_some_and(|answer| answer.from() == target && answer.captured().is_none());
    // To face a piece with its twin is to offer a trade.
    let is_twin = |target: &Square| at.board().kind_at(*target) == Some(step.kind()) && step.targets().has(*target);
    let threats =
        Vec::from_iter(step.threats().into_iter().filter(|it| step.kind() == PieceKind::Pawn || !is_twin(it)));
    let skewered = |front| {
        let rear = behind(at, step.to(), front).filter(|_| step.targets().has(front))?;
        let is_prize = worth(at, rear) > worth(at, step.to()) && worth(at, front) > worth(at, rear);
        is_prize.then(|| piece(at, rear).stating(at, step.to(), Fact::LooksThrough { front, rear }))
    };
    match (&threats[..], step.targets().into_iter().find(is_new_pin)) {
        (&[front, ..], _) if let Some(rear) = skewered(front) => {
            Deed::new(Aim::Skewer, "skewer", phrase!("{} and {} behind it", victim(front), rear))
        }
        (&[first, second, ..], _) if (step.targets() & (first.bit() | second.bit())).is_empty() => {
            indirect_attack(step, first)
        }
        (&[first, second, ..], _) => {
            Deed::new(Aim::DoubleAttack, "attack", phrase!("both {} and {}", victim(first), victim(second)))
        }
        (&[target], _) if step.gives_check() => {
            Deed::new(Aim::DoubleAttack, "attack", phrase!("{} with check", victim(target)))
        }
        (_, Some(front)) => Deed::new(Aim::Pin, "pin", phrase!("{} to {}", piece(at, front), pinned(front)?.1)),
        (&[target], _) if pinned(target).is_some() => {
            Deed::new(Aim::Pin, "attack", phrase!("{}, which is pinned to {}", victim(target), pinned(target)?.1))
        }
        (&[target], _) if !step.targets().has(target) => indirect_attack(step, target),
        (&[target], _) if gives_way(target) && worth(at, target) > 100 => {
            Deed::new(Aim::Chase(target), "chase", phrase!("{} away", victim(target)))
        }
        (&[target], _) => Deed::new(Aim::Attack(target), "attack", victim(target)),
        ([], None) => None,
    }
}

/// The piece that moved does not attack `target` itself: it has stepped aside, or pinned a guard.
fn indirect_attack(step: &LineMove, target: Square) -> Option<Deed> {
    let (at, aim) = (&step.after, Aim::Attack(target));
    let victim = piece(at, target).stating(at, target, Fact::InDanger);
    let is_uncovered = |slider| attacks::between(slider, target).has(step.from());
    match at.board().attackers(target, step.side()).into_iter().any(is_uncovered) {
        true => Deed::new(aim, "uncover", phrase!("an attack on {}", victim)),
        false => Deed::new(aim, "threaten", victim),
    }
}

/// The greater half of a double attack that wins nothing.
fn attack_on_piece(step: &LineMove) -> Option<Deed> {
    let (at, target) = (&step.after, *step.threats().first()?);
    let victim = piece(at, target).stating(at, target, Fact::InDanger);
    Deed::new(Aim::Attack(target), "attack", victim).filter(|_| worth(at, target) > 100 && step.targets().has(target))
}

/// The combination that the move would lead to if the opponent did nothing, and that was not there before.
fn plan(step: &LineMove, prober: &Prober) -> Option<Deed> {
    let passed = step.after.after_null().filter(|it| !is_pawn_ending(it))?;
    let line = prober.played_out(&passed, &prober.best_of(&passed, |_| true)?.moves);
    let count = |line: &[LineMove], means| MaterialWon::of(line, 0, step.side(), None, means);
    let gain = Gain::find(&line, None, (prober, Means::Forcing), count).filter(|gain| gain.won.value() >= 200)?;
    let next = &gain.steps[0];
    let was_there = step.before.is_legal(next.mv) && {
        let earlier = prober.best_of(&step.before, |mv| mv == next.mv)?;
        count(&prober.played_out(&step.before, &earlier.moves), Means::Forcing).is_some()
    };
    // A sentence has room for one "which".
    let object = match gain.main_tactic().filter(|tactic| tactic.ply == 0 && !tactic.object.words.contains(',')) {
        _ if was_there => return None,
        Some(tactic) => phrase!("{}, which would {} {}", next, tactic.verb, tactic.object.clone()),
        // How much depends on a defence that nobody would put off for so long.
        None => gain.prize().map(|_| gain.won.told_as(phrase!("{}, which would win material", next)))?,
    };
    Deed::new(Aim::Plan, "threaten", object)
}

fn entry(step: &LineMove) -> Option<Deed> {
    let (at, post, kind, enemy) = (&step.after, step.to(), step.kind(), !step.side());
    let named = square(at, post);
    match (kind, advance(step.side(), post)) {
        _ if advance(step.side(), step.from()) >= advance(step.side(), post) => None,
        (PieceKind::Pawn, 5..) if !is_passed(at, post) => {
            Deed::new(Aim::Entry, "drive", phrase!("a pawn to {}, deep in {enemy}'s half", named))
        }
        (PieceKind::Knight, 4..) if is_hole(at, enemy, post) => {
            let object = phrase!("the knight on {}, where no pawn can attack it", named);
            Deed::new(Aim::Entry, "plant", object.stating(at, post, Fact::Hole(enemy)))
        }
        (PieceKind::Rook, 6) => Deed::new(Aim::Entry, "bring", phrase!("the rook to {}, on the seventh rank", named)),
        (PieceKind::King, 4..) if at.board().kind(PieceKind::Queen).is_empty() && !step.before.is_check() => {
            Deed::new(Aim::Entry, "bring", phrase!("the king to {}, in {enemy}'s half", named))
        }
        _ => None,
    }
}

fn pawn_play(step: &LineMove) -> Option<Deed> {
    let (at, post, side) = (&step.after, step.to(), step.side());
    if step.kind() != PieceKind::Pawn || step.captured().is_some() {
        return None;
    }
    let king = at.king(!side);
    let is_storm = at.board().pieces(side, PieceKind::Queen).any()
        && advance(side, post) >= 4
        && post.file().index().abs_diff(king.file().index()) <= 1
        && !(3..=4).contains(&king.file().index());
    match (step.targets() & pawns_of(at, !side)).first() {
        _ if is_passed(at, post) => {
            Deed::new(Aim::Placement, "advance", phrase!("the passed pawn").stating(at, post, Fact::Passed))
        }
        Some(target) => {
            let (target, aim) =
                (piece(at, target).stating(at, post, Fact::Reaches(target)), is_central(post) || is_central(target));
            match aim {
                true => Deed::new(Aim::Centre, "strike", phrase!("in the centre, at {}", target)),
                false => Deed::new(Aim::Break, "open", phrase!("a line by attacking {}", target)),
            }
        }
        None if is_central(post) && officers(at, side).len() >= 4 => {
            Deed::new(Aim::Centre, "gain", phrase!("ground in the centre"))
        }
        None if is_storm => Deed::new(Aim::Break, "send", phrase!("a pawn towards the king on {}", square(at, king))),
        None => None,
    }
}

/// A trade that suits the side that is ahead, or that takes the sting out of an enemy queen.
fn offer(step: &LineMove, prober: &Prober) -> Option<Deed> {
    let (at, kind, side) = (&step.after, step.kind(), step.side());
    let twin = (step.targets() & at.board().kind(kind))
        .first()
        .filter(|_| kind != PieceKind::Pawn && step.captured().is_none())?;
    let object = match lead(at, side) {
        1.. if prober.score(at).centipawns() < -100 => phrase!("a trade of {kind}s, which suits {side}, who is ahead"),
        _ if advance(!side, twin) >= 3 => phrase!("a trade for {}, which is more active", piece(at, twin)),
        _ => return None,
    };
    Deed::new(Aim::Placement, "offer", object.stating(at, step.to(), Fact::Reaches(twin)))
}

fn placement(step: &LineMove) -> Option<Deed> {
    let (at, kind, to, side) = (&step.after, step.kind(), step.to(), step.side());
    let (file, own) = (to.file(), pawns_of(at, side));
    let is_free_file = step.from().file() != file && (own & file.squares()).is_empty() && own.len() >= 3;
    let (old, new) = (mobility(&step.before, step.from()), mobility(at, to));
    let zone = attacks::king(at.king(!side));
    let joins_attack = (attacks_from(at, to) & zone).len() > (attacks_from(&step.before, step.from()) & zone).len()
        && at.board().pieces(side, PieceKind::Queen).any();
    let is_freed = |&other: &Square| other != to && mobility(at, other) >= mobility(&step.before, other) + 3;
    let mut aim = Aim::Placement;
    let mut nuance = |verb, object| {
        aim = Aim::Nuance;
        (verb, object)
    };
    let (verb, object) = match kind {
        _ if step.mv.is_castling() => ("take", phrase!("the king out of the centre")),
        _ if undeveloped(&step.before, side).has(step.from()) && step.develops() && at.move_number() <= 20 => {
            ("develop", phrase!("the {kind}"))
        }
        PieceKind::Rook if is_free_file => {
            let half = if (pawns_of(at, !side) & file.squares()).any() { "half-" } else { "" };
            ("put", phrase!("the rook on the {half}open {file}-file"))
        }
        PieceKind::King if officers(at, !side).len() <= 2 && from_centre(to) < from_centre(step.from()) => {
            ("bring", phrase!("the king towards the centre"))
        }
        PieceKind::King => return None,
        PieceKind::Knight if is_central(to) => ("bring", phrase!("the knight to the centre")),
        PieceKind::Queen if is_central(to) => nuance("bring", phrase!("the queen to the centre")),
        _ if kind != PieceKind::Pawn && joins_attack => {
            nuance("aim", phrase!("the {kind} at the squares around the king on {}", square(at, at.king(!side))))
        }
        _ if kind != PieceKind::Pawn && new >= old + 3 => {
            nuance("give", phrase!("the {kind} more room").stating(at, to, Fact::Mobility(new)))
        }
        _ => {
            let freed = (officers(at, side) & !at.board().kind(PieceKind::Queen)).into_iter().find(is_freed)?;
            let line =
                phrase!("a line for {}", piece(at, freed)).stating(at, freed, Fact::Mobility(mobility(at, freed)));
            if undeveloped(at, side).has(freed) { ("open", line) } else { nuance("open", line) }
        }
    };
    Deed::new(aim, verb, object)
}

/// Twice the steps along ranks and files to the middle of the board.
pub(super) fn from_centre(square: Square) -> usize {
    (2 * square.file().index()).abs_diff(7) + (2 * square.rank().index()).abs_diff(7)
}
