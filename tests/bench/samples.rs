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

/// Returns a reviewed game of random moves in which every tenth is a mistake, and a move that can follow its last.
pub fn long_review(half_moves: usize) -> Outcome<(String, String)> {
    let (mut dice, mut position) = (Rng::with_seed(4), Position::default());
    let mut text = String::from("{[%review 1] [%eval 0.2]}\n");
    let mut choose = |position: &Position, ply: usize| {
        let is_quiet =
            |mv: &Move| position.san(*mv).starts_with(char::is_uppercase) && !position.san(*mv).contains('x');
        let playable = Vec::from_iter(position.legal_moves().filter(|&mv| !position.san(mv).ends_with(['#', '+'])));
        // A pawn move or a capture now and then keeps the fifty-move rule away.
        let suited = Vec::from_iter(playable.iter().copied().filter(|mv| is_quiet(mv) == (ply % 90 != 2)));
        dice.choice(if suited.is_empty() { playable } else { suited }).ok_or("The random game has ended")
    };
    for ply in 0..half_moves {
        let (mv, best) = (choose(&position, ply)?, position.san(choose(&position, ply)?));
        position = write_move(&mut text, &position, mv, ply)?;
        write!(text, "{{[%eval {:.2}]", (ply % 37) as f64 / 9.0 - 2.0)?;
        if ply % 10 == 9 {
            write!(text, " [%verdict mistake kind=positional loss=12 best={best}] It lets the other side take over.")?;
        }
        text += "} ";
    }
    Ok((text + "*\n", position.san(choose(&position, half_moves)?)))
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
