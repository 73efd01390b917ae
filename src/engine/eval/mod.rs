//! The evaluation: a sum of fitted weights, each a middlegame and an endgame value, blended by the material left.

pub mod endgame;
mod king;
mod lone_pawn;
mod pawns;
mod pieces;
mod survey;
pub mod terms;
mod threats;
pub mod weights;

use crate::chess::{Color, PieceKind, Position, cpu};
use survey::Survey;
use terms::WEIGHT_COUNT;

/// The phase with all pieces on the board; it is 0 with none.
pub const FULL_PHASE: i32 = 24;

/// Receives the features of a position. The search adds up their weights; the tuner records them.
pub trait Tally {
    fn add(&mut self, side: Color, weight: usize, count: i32);

    #[inline(always)]
    fn one(&mut self, side: Color, weight: usize) {
        self.add(side, weight, 1);
    }
}

/// Both values of a weight in one word, the endgame's in the upper half, so that one addition serves both.
static PACKED: [i32; WEIGHT_COUNT] = {
    let (mut packed, mut index) = ([0; WEIGHT_COUNT], 0);
    while index < WEIGHT_COUNT {
        let (middlegame, endgame) = weights::WEIGHTS[index];
        packed[index] = ((endgame as i32) << 16) + middlegame as i32;
        index += 1;
    }
    packed
};

struct Sum(i32);

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, side: Color, weight: usize, count: i32) {
        self.0 = self.0.wrapping_add(PACKED[weight] * side.pick(count, -count));
    }
}

/// Centipawns for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    cpu::accelerated(
        #[inline(always)]
        || {
            if let Some(value) = endgame::solved(position) {
                return value;
            }
            let mut sum = Sum(0);
            count_features(position, &mut sum);
            let (middlegame, endgame) = (i32::from(sum.0 as i16), sum.0.wrapping_add(0x8000) >> 16);
            let phase = phase(position);
            let blend = (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
            let leader = if blend > 0 { Color::White } else { Color::Black };
            let lead = (blend.abs() + endgame::mop_up(position, leader)) * endgame::winnability(position, leader);
            lead / endgame::WINNABLE * if leader == position.turn() { 1 } else { -1 }
        },
    )
}

#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let count = |kind| position.board().kind(kind).len() as i32;
    let minors = count(PieceKind::Knight) + count(PieceKind::Bishop);
    (minors + 2 * count(PieceKind::Rook) + 4 * count(PieceKind::Queen)).min(FULL_PHASE)
}

#[inline(always)]
pub fn count_features(position: &Position, tally: &mut impl Tally) {
    // Each side is spelled out so that its shifts and masks become constants.
    let mut survey = Survey::new(position);
    tally.one(position.turn(), terms::TEMPO.of(0));
    pieces::count(&mut survey, Color::White, tally);
    pieces::count(&mut survey, Color::Black, tally);
    count_with_attacks_known(&survey, Color::White, tally);
    count_with_attacks_known(&survey, Color::Black, tally);
}

#[inline(always)]
fn count_with_attacks_known(survey: &Survey, us: Color, tally: &mut impl Tally) {
    pawns::count(survey, us, tally);
    king::count_shelter(survey, us, tally);
    king::count_attack(survey, us, tally);
    threats::count(survey, us, tally);
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// From seeded games of random moves, which run down to the barest endings.
    pub fn random_positions() -> impl Iterator<Item = Position> {
        (0..40).flat_map(|seed| {
            let mut dice = fastrand::Rng::with_seed(seed);
            let step = move |position: &Position| Some(position.after(dice.choice(position.move_list())?));
            std::iter::successors(Some(Position::default()), step).take(300)
        })
    }

    fn of(fen: &str) -> i32 {
        evaluate(&fen.parse().unwrap())
    }

    #[test]
    fn both_colours_are_judged_alike() {
        let other_case = |c: char| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        for position in random_positions() {
            let fen = position.to_string();
            let swapped: String = fen.chars().map(other_case).collect();
            let fields: Vec<&str> = swapped.split(' ').collect();
            let placement = fields[0].rsplit('/').collect::<Vec<_>>().join("/");
            assert_eq!(of(&format!("{placement} {} {}", position.turn().pick("b", "w"), fields[2])), of(&fen), "{fen}");
        }
    }

    #[test]
    fn material_is_counted_in_centipawns() {
        let level = of("r2q1rk1/ppp2ppp/2n1bn2/3p4/3P4/2N1BN2/PPP2PPP/R2Q1RK1 w");
        let pawn = of("r2q1rk1/pp3ppp/2n1bn2/3p4/3P4/2N1BN2/PPP2PPP/R2Q1RK1 w") - level;
        let knight = of("r2q1rk1/ppp2ppp/4bn2/3p4/3P4/2N1BN2/PPP2PPP/R2Q1RK1 w") - level;
        assert!(
            level.abs() < 40 && (50..150).contains(&pawn) && (270..480).contains(&knight),
            "{level} {pawn} {knight}"
        );
    }

    #[test]
    fn leads_that_cannot_win_count_for_little() {
        for fen in
            ["8/8/4k3/8/8/2NNK3/8/8 w", "8/8/3bk3/8/8/3RK3/8/8 w", "k7/8/8/P7/8/3KB3/8/8 w", "8/4p3/4k3/8/8/3BK3/8/8 w"]
        {
            assert!(of(fen).abs() < 70, "{fen}: {}", of(fen));
        }
    }
}
