//! Seeded games to measure with.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use tabiya::{Color, Move, Position};

use crate::Outcome;

/// Writes a move at `ply` half-moves from the start, and returns the position after it.
fn write_move(text: &mut String, position: &Position, mv: Move, ply: usize) -> Outcome<Position> {
    if position.turn() == Color::White {
        write!(text, "{}.", ply / 2 + 1)?;
    }
    write!(text, "{}{}", position.san(mv), if ply % 14 == 13 { '\n' } else { ' ' })?;
    Ok(position.play(mv)?)
}

/// 200,000 random games with the tags and the length of tournament games.
pub fn many_games(folder: &Path) -> Outcome<PathBuf> {
    let (mut dice, mut text) = (Rng::with_seed(1), String::new());
    for _ in 0..200_000 {
        let result = ["1-0", "0-1", "1/2-1/2"][dice.usize(..3)];
        let (event, year, round) = (dice.u16(..3000), dice.u16(1950..2026), dice.u8(1..12));
        writeln!(
            text,
            "[Event \"Open {event}\"]\n[Site \"Town {event}\"]\n[Date \"{year}.??.??\"]\n[Round \"{round}\"]"
        )?;
        let [white, black] = [(); 2].map(|()| dice.u16(..20_000));
        writeln!(text, "[White \"Player {white}\"]\n[Black \"Player {black}\"]\n[Result \"{result}\"]")?;
        writeln!(text, "[WhiteElo \"{}\"]\n[BlackElo \"{}\"]\n", 2000 + white / 30, 2000 + black / 30)?;
        let mut position = Position::default();
        for ply in 0..dice.usize(30..130) {
            let Some(mv) = dice.choice(Vec::from_iter(position.legal_moves())) else { break };
            position = write_move(&mut text, &position, mv, ply)?;
        }
        writeln!(text, "{result}\n")?;
    }
    let path = folder.join("games.pgn");
    std::fs::write(&path, text)?;
    Ok(path)
}

/// One game of `moves` half-moves in all, nearly all of them in nested variations, as a repertoire has.
pub fn big_tree(moves: usize) -> Outcome<String> {
    let (mut dice, mut text) = (Rng::with_seed(2), String::new());
    write_line(&mut text, &mut dice, Position::default(), None, 0, 120, moves)?;
    Ok(text + "*\n")
}

/// Writes a line of `length` that does not start with `rival`, and spends the rest of `budget` on its variations.
/// Returns how many moves it wrote.
fn write_line(
    text: &mut String,
    dice: &mut Rng,
    mut position: Position,
    rival: Option<Move>,
    first_ply: usize,
    length: usize,
    budget: usize,
) -> Outcome<usize> {
    let mut written = 0;
    for index in 0..length.min(budget) {
        let leaves_play = |mv: &Move| position.play(*mv).is_ok_and(|next| next.legal_moves().nth(1).is_some());
        let choices = position.legal_moves().filter(leaves_play).filter(|&mv| index > 0 || Some(mv) != rival);
        let Some(mv) = dice.choice(Vec::from_iter(choices)) else { break };
        let (before, ply, to_come) = (position, first_ply + index, length - index - 1);
        position = write_move(text, &before, mv, ply)?;
        written += 1;
        let share = budget.saturating_sub(written + to_come).div_ceil(to_come / 3 + 1);
        if to_come.is_multiple_of(3) && index > 0 && share > 0 {
            text.push('(');
            let length = dice.usize(6..16);
            written += write_line(text, dice, before, Some(mv), ply, length, share)?;
            text.push_str(") ");
        }
    }
    Ok(written)
}
