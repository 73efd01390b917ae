//! The entry line: typed moves, with the legal moves that still fit.

use std::ops::Range;

use super::{board, play};
use crate::app::commands;
use crate::app::document::Seat;
use crate::app::overlays::{Input, TextField};
use crate::app::rich::Row;
use crate::app::{Key, Model, Refused, Reply, training};
use crate::chess::{Bitboard, Color, Move, Position, Reason, Square};
use crate::notation::Refusal;
use crate::notation::typed::{MoveWords, TypedMove, completions};

#[derive(Default)]
pub(crate) struct Entry {
    field: TextField,
    /// Enter was the last key, and the text was refused.
    is_refused: bool,
    /// While Tab is cycling: the text as it was typed, and which completion is shown.
    cycle: Option<(String, usize)>,
    /// A refused line of several moves that Esc has cleared. A repair starts from it.
    pub given_up: String,
}

impl Entry {
    pub fn text(&self) -> &str {
        self.field.text()
    }

    pub fn row(&self, width: usize) -> Row {
        self.field.row(width)
    }

    pub fn clear(&mut self) {
        *self = Entry::default();
    }
}

pub(crate) fn starts_a_move(symbol: char) -> bool {
    matches!(symbol.to_ascii_lowercase(), 'a'..='h' | 'k' | 'q' | 'r' | 'n' | 'o' | '0'..='9' | '♔'..='♟')
}

/// None if the key is not for the entry line.
pub(crate) fn on_key(model: &mut Model, key: Key, is_bound: bool) -> Option<Reply> {
    // Straight after a refusal, a new move or a command starts afresh; the editing keys correct the old text.
    let was_refused = std::mem::take(&mut model.entry.is_refused);
    if was_refused
        && matches!(key, Key::Char(symbol) if symbol != ' ' && !can_go_on_with(model, symbol))
        && !has_several_moves(model.entry.text())
    {
        model.entry.clear();
    }
    if model.entry.text().is_empty() && (is_bound || !matches!(key, Key::Char(symbol) if starts_a_move(symbol))) {
        return None;
    }
    let cycle = model.entry.cycle.take();
    model.board.culprits = Bitboard::EMPTY;
    match key {
        Key::Esc => {
            let text = std::mem::take(&mut model.entry).text().to_owned();
            if was_refused && may_be_repaired(model, &text) {
                model.entry.given_up = text;
            }
            Some(model.say("Cleared"))
        }
        Key::Enter => {
            let entry = std::mem::take(&mut model.entry);
            Some(submit(model, entry.text()).map_err(|Refused(mut why)| {
                if may_be_repaired(model, entry.text()) {
                    why += &format!(". Edit it, or Esc and {} to repair", model.keymap.label(&training::MEND));
                }
                model.entry = Entry { is_refused: true, ..entry };
                Refused(why)
            }))
        }
        Key::Tab => Some(complete(model, cycle)),
        _ => model.entry.field.update(Input::Key(key)).then(|| model.say("")),
    }
}

/// Two words may be one move, as in `e2 e4`.
fn has_several_moves(text: &str) -> bool {
    text.split_whitespace().count() > 2
}

fn may_be_repaired(model: &Model, text: &str) -> bool {
    has_several_moves(text)
        && model.document.game().is_some_and(|game| game.end() == model.document.current())
        && training::MEND.availability(model).is_ok()
}

fn can_go_on_with(model: &Model, symbol: char) -> bool {
    let longer = format!("{}{symbol}", model.entry.text());
    symbol.is_ascii_alphanumeric()
        && model.document.position().is_some_and(|position| !completions(position, &longer).is_empty())
}

/// The command that a whole line names, such as `resign`.
pub(crate) fn command_in(text: &str) -> Option<&'static commands::Command> {
    match text.trim() {
        "q" | "exit" | "Exit" => Some(&commands::QUIT),
        name => commands::named(name),
    }
}

/// A line of typed moves, read as far as its last word.
struct Reading {
    earlier: Vec<Move>,
    /// After the earlier moves.
    position: Position,
    last: Range<usize>,
}

fn read(start: Position, text: &str) -> Result<Reading, Refused> {
    let (mut words, mut reading) =
        (MoveWords::new(text), Reading { earlier: Vec::new(), position: start, last: text.len()..text.len() });
    while let Some(word) = words.next_move(|square| reading.position.may_move_from(square)) {
        let rest = &text[word.end..];
        if MoveWords::new(rest).next_move(|_| false).is_none() {
            reading.last = word;
            break;
        }
        let mv = reading
            .position
            .parse_move(&text[word.clone()])
            .map_err(|refusal| format!("{}: {refusal}", &text[word]))?;
        reading.position = reading.position.after(mv);
        reading.earlier.push(mv);
    }
    Ok(reading)
}

/// The legal moves that the last word can still become.
pub(crate) struct Candidates {
    pub position: Position,
    pub moves: Vec<Move>,
    /// Enter would play the first.
    pub is_complete: bool,
    /// They start from the position on the board.
    pub are_on_board: bool,
}

pub(crate) fn candidates(model: &Model) -> Option<Candidates> {
    let text = Some(model.entry.text()).filter(|text| !text.trim().is_empty() && model.editor.is_none())?;
    let Reading { earlier, position, last } = read(*model.document.position()?, text).ok()?;
    // A lone digit is more often the start of `1g3f` or `0-0` than a move number.
    let word = if last.is_empty() && earlier.is_empty() && text.len() == 1 { text } else { &text[last] };
    let (moves, is_complete) = match held_move(model, text) {
        Some((from, to)) => (
            position
                .legal_moves()
                .filter(|mv| mv.from() == from && [mv.to(), mv.destination()].contains(&to))
                .collect(),
            true,
        ),
        None => (completions(&position, word), position.parse_move(word).is_ok()),
    };
    Some(Candidates { position, moves, is_complete, are_on_board: earlier.is_empty() })
}

/// With a piece in hand, a bare square is where it goes.
fn held_move(model: &Model, text: &str) -> Option<(Square, Square)> {
    let (from, to) = (model.board.selected?, text.parse().ok()?);
    (!board::is_another_pick(model, from, to)).then_some((from, to))
}

fn complete(model: &mut Model, cycle: Option<(String, usize)>) -> Reply {
    let (typed, index) = cycle.map_or((model.entry.text().to_owned(), 0), |(typed, index)| (typed, index + 1));
    let Reading { position, last, .. } = read(model.position()?, &typed)?;
    let moves = completions(&position, &typed[last.clone()]);
    let mv = *moves.get(index % moves.len().max(1)).ok_or("No legal move starts like that")?;
    model.entry.field = TextField::new(format!("{}{}", &typed[..last.start], position.san(mv)));
    model.entry.cycle = Some((typed, index));
    model.say("")
}

/// Carries out a typed line: a command's name, a square, or one or more moves. A refused line changes nothing.
pub(crate) fn submit(model: &mut Model, text: &str) -> Reply {
    if let Some(command) = command_in(text) {
        return command.run(model);
    }
    if let Some((from, to)) = held_move(model, text) {
        return play::between(model, from, to);
    }
    let setup = model.document.setup();
    let is_free = model.document.game().is_none();
    if let Some(square) = text.parse().ok().filter(|&square| is_free || setup.board.side(setup.turn).has(square)) {
        return board::pick_up(model, square);
    }
    if is_free {
        return submit_free(model, text);
    }
    play::ensure_users_move(model)?;
    let Reading { earlier, position, last } = read(model.position()?, text)?;
    let word = if last.is_empty() { text } else { &text[last] };
    let outcome = position.parse_move(word);
    let has_opponent = Color::ALL.iter().any(|&color| model.document.sheet().seats[color] != Seat::Person);
    match outcome {
        _ if has_opponent && !earlier.is_empty() => return Err("Type one move at a time against an opponent".into()),
        Err(Refusal::IllegalMove(ref refusal)) if earlier.is_empty() || refusal.reason() == Reason::PromotionNeeded => {
        }
        Err(Refusal::MalformedScript(_) | Refusal::UnknownSquare(_))
            if word.contains(char::is_alphanumeric) && !completions(&position, word).is_empty() =>
        {
            return Err("That is only the start of a move. Type the rest, or press Tab".into());
        }
        Err(refusal) if earlier.is_empty() => return Err(refusal.into()),
        Err(refusal) => return Err(format!("{word}: {refusal}").into()),
        Ok(_) => {}
    }
    earlier.into_iter().try_for_each(|mv| play::user_move(model, mv))?;
    match outcome {
        Err(Refusal::IllegalMove(refusal)) => play::refuse(model, &refusal),
        outcome => play::user_move(model, outcome?),
    }
}

fn submit_free(model: &mut Model, text: &str) -> Reply {
    let (mut words, mut setup, mut moves) = (MoveWords::new(text), model.document.setup(), Vec::new());
    while let Some(word) = words.next_move(|_| true) {
        let (from, to) =
            TypedMove::parse(&text[word])?.squares().ok_or("With the rules off, name both squares, as in e2e4")?;
        setup.carry(from, to)?;
        moves.push((from, to));
    }
    if moves.is_empty() {
        return Err("Name two squares, as in e2e4".into());
    }
    moves.into_iter().try_for_each(|(from, to)| play::carry(model, from, to))
}
