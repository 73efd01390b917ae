//! Cuts the stretches out of games in which a combination was likely played. `tabiya puzzles` finds a long puzzle in
//! them many times sooner than in whole games.

use std::io::{self, Write};

use tabiya::{Color, Game, Move, PieceKind, Position, State};

/// The pawns by which White leads after `mv`, less those before it.
fn gain(position: &Position, mv: Move) -> i32 {
    let victim = position.piece_at(mv.to()).filter(|piece| piece.color != position.turn());
    let worth = |kind| match kind {
        PieceKind::Pawn | PieceKind::King => 1,
        PieceKind::Knight | PieceKind::Bishop => 3,
        PieceKind::Rook => 5,
        PieceKind::Queen => 9,
    };
    sign(position) * (victim.map_or(0, |piece| worth(piece.kind)) + mv.promotion().map_or(0, |kind| worth(kind) - 1))
}

fn sign(position: &Position) -> i32 {
    if position.turn() == Color::White { 1 } else { -1 }
}

pub fn write(games: impl Iterator<Item = Game>, out: &mut impl Write) -> io::Result<()> {
    for game in games {
        let (moves, mut positions, mut leads) = (Vec::from_iter(game.moves()), vec![game.start_position()], vec![0]);
        for (ply, &mv) in moves.iter().enumerate() {
            let Ok(next) = positions[ply].play(mv) else { break };
            leads.push(leads[ply] + gain(&positions[ply], mv));
            positions.push(next);
        }
        let (end, state, mut ply) = (positions.len() - 1, game.state(), 6);
        while ply < end {
            let lead = |at: usize| sign(&positions[ply]) * leads[at.min(end)];
            let is_won = |at| lead(at) >= lead(ply).max(lead(ply - 1)) + 2;
            let wins_later = !is_won(ply + 2)
                && is_won(ply + 6)
                && is_won(ply + 8)
                && (is_won(ply + 4) || lead(ply + 2) < lead(ply));
            // Masters resign at once.
            let is_finish = match state {
                State::Checkmate => end - ply == 3,
                _ => end - ply == 1 && game.tag("Result") != Some("1/2-1/2"),
            };
            let is_blow = positions[ply + 1].is_check() || lead(ply + 2) < lead(ply);
            if (wins_later || is_finish) && is_blow && (-3..=1).contains(&lead(ply)) {
                let mut excerpt = Game::new(positions[ply - 1]);
                moves[ply - 1..=ply].iter().for_each(|&mv| _ = excerpt.push(mv));

                writeln!(out, "{excerpt}")?;
                ply += 1;
            }
            ply += 1;
        }
    }
    Ok(())
}
