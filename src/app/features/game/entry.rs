//! The entry line: typed moves, with the legal moves that still fit.

use std::ops::Range;

use super::board;
use crate::app::core::{
    Activity, Core, Decorations, EntryLine, Refused, Reply, Request, command, play, premove, starts_a_move,
};
use crate::app::widgets::{Input, Key, Row, TextField, Tone, action};
use crate::chess::{Bitboard, Move, PieceKind, Position, Reason, Square};
use crate::notation::Refusal;
use crate::notation::typed::{MoveWords, TypedMove, completions, from_words};
use crate::online::{Token, WebLink};

/// Returns none if the key is not for the entry line.
pub(super) fn on_key(core: &mut Core, key: Key, is_bound: bool) -> Option<Reply> {
    // Straight after a refusal, a new move or a command starts afresh; the editing keys correct the old text.
    let was_refused = std::mem::take(&mut core.tab.view.entry.is_refused);
    let starts_afresh = matches!(key, Key::Char(symbol) if symbol != ' ' && !can_go_on_with(core, symbol));
    if was_refused && starts_afresh && !has_several_moves(core.tab.view.entry.text()) {
        core.tab.view.entry.clear();
    }
    let view = &mut core.tab.view;
    if view.entry.text().is_empty() && (is_bound || !matches!(key, Key::Char(symbol) if starts_a_move(symbol))) {
        return None;
    }
    let cycle = view.entry.cycle.take();
    view.hand.culprits = Bitboard::EMPTY;
    match key {
        Key::Esc => {
            let text = std::mem::take(&mut view.entry).text().to_owned();
            if was_refused && may_be_repaired(core, &text) {
                core.tab.view.entry.given_up = text;
            }
            Some(core.say("Cleared"))
        }
        Key::Enter => Some(on_enter(core)),
        Key::Tab => Some(complete(core, cycle)),
        _ => view.entry.field.update(Input::Key(key)).then(|| core.say("")),
    }
}

/// A line that is refused stays, to be corrected.
fn on_enter(core: &mut Core) -> Reply {
    let entry = std::mem::take(&mut core.tab.view.entry);
    let text = entry.text().to_owned();
    let put_back = move |core: &mut Core, Refused(mut why)| {
        if may_be_repaired(core, entry.text()) {
            why += &format!(". Edit it, or Esc and {} to repair", core.label(command::MEND));
        }
        if core.tab.activity.draft().is_none() {
            core.tab.view.entry = EntryLine { is_refused: true, ..entry };
        }
        Err(Refused(why))
    };
    core.post(Request::Attempt(action(move |core: &mut Core| submit(core, &text)), Box::new(put_back)))
}

/// Two words may be one move, as in `e2 e4`.
fn has_several_moves(text: &str) -> bool {
    text.split_whitespace().count() > 2
}

fn may_be_repaired(core: &Core, text: &str) -> bool {
    has_several_moves(text)
        && matches!(core.tab.activity, Activity::Studying)
        && core.may_assist()
        && core.tab.document.game().is_some_and(|game| game.end() == core.here())
}

fn can_go_on_with(core: &Core, symbol: char) -> bool {
    let longer = format!("{}{symbol}", core.tab.view.entry.text());
    symbol.is_ascii_alphanumeric()
        && core.tab.document.position().is_some_and(|position| !completions(position, &longer).is_empty())
}

/// A line of typed moves, read as far as its last word.
struct Reading {
    earlier: Vec<Move>,
    /// The position after the earlier moves.
    position: Position,
    last: Range<usize>,
}

fn read(start: Position, text: &str) -> Result<Reading, Refused> {
    let mut words = MoveWords::new(text);
    let mut reading = Reading { earlier: Vec::new(), position: start, last: text.len()..text.len() };
    while let Some(word) = words.next_move(|square| reading.position.may_move_from(square)) {
        if MoveWords::new(&text[word.end..]).next_move(|_| false).is_none() {
            reading.last = word;
            break;
        }
        let word = &text[word];
        let mv = reading.position.parse_move(word).map_err(|refusal| format!("{word}: {refusal}"))?;
        reading.position = reading.position.after(mv);
        reading.earlier.push(mv);
    }
    Ok(reading)
}

/// Shows the command that the line names, and the legal moves that its last word can still become.
pub(super) fn decorate(core: &Core, decorations: &mut Decorations) {
    let text = core.tab.view.entry.text();
    if text.trim().is_empty() {
        return;
    }
    let command = core.commands.typed(text).map(|command| Row::of(Tone::Good, format!("{} ", command.title)));
    let notation = from_words(text);
    let text = notation.as_deref().unwrap_or(text);
    if premove::position(core).is_some() {
        decorations.completions = command.unwrap_or_else(|| Row::of(Tone::Dim, "Enter makes it a premove"));
        return;
    }
    let reading = core.tab.document.position().and_then(|&position| read(position, text).ok());
    let Some(Reading { earlier, position, last }) = reading else {
        decorations.completions = command.unwrap_or_default();
        return;
    };
    // A lone digit is more often the start of `1g3f` or `0-0` than a move number.
    let word = if last.is_empty() && earlier.is_empty() && text.len() == 1 { text } else { &text[last] };
    let (moves, is_complete): (Vec<Move>, bool) = match held_move(core, text) {
        Some((from, to)) => {
            let goes_there = |mv: &Move| mv.from() == from && [mv.to(), mv.destination()].contains(&to);
            (position.legal_moves().filter(goes_there).collect(), true)
        }
        None => (completions(&position, word), position.parse_move(word).is_ok()),
    };
    decorations.completions = match command {
        None if moves.is_empty() => Row::of(Tone::Dim, "No legal move fits; Enter says why"),
        command => moves.iter().enumerate().fold(command.unwrap_or_default(), |row, (index, &mv)| {
            let tone = if index == 0 && is_complete { Tone::Selected } else { Tone::Dim };
            row.add(tone, format!(" {} ", position.san(mv)))
        }),
    };
    if earlier.is_empty() {
        decorations.typed_moves = moves;
    }
}

/// With a piece in hand, a bare square is where it goes.
fn held_move(core: &Core, text: &str) -> Option<(Square, Square)> {
    let (from, to) = (core.tab.view.hand.selected?, text.parse().ok()?);
    (!board::is_another_pick(core, from, to)).then_some((from, to))
}

fn complete(core: &mut Core, cycle: Option<(String, usize)>) -> Reply {
    let (typed, index) = cycle.map_or((core.tab.view.entry.text().to_owned(), 0), |(typed, index)| (typed, index + 1));
    let Reading { position, last, .. } = read(core.position()?, &typed)?;
    let moves = completions(&position, &typed[last.clone()]);
    let mv = *moves.get(index % moves.len().max(1)).ok_or("No legal move starts like that")?;
    let entry = &mut core.tab.view.entry;
    entry.field = TextField::new(format!("{}{}", &typed[..last.start], position.san(mv)));
    entry.cycle = Some((typed, index));
    core.say("")
}

/// Carries out a typed line: a command's name, a square, or one or more moves. A refused line changes nothing.
pub(crate) fn submit(core: &mut Core, text: &str) -> Reply {
    if let Some(command) = core.commands.typed(text) {
        return core.run(command.id);
    } else if WebLink::read(text, &core.settings.sites()).is_some() || Token::is_likely(text) {
        return core.post(Request::Pasted(text.into()));
    }
    let notation = from_words(text);
    let text = notation.as_deref().unwrap_or(text);
    if text.split_whitespace().any(|word| PieceKind::from_name(word).is_some()) {
        return Err("Name the piece and the square that it goes to, as in: knight to f3".into());
    }
    if let Some((from, to)) = held_move(core, text) {
        return play::between(core, from, to);
    }
    if let Some(position) = premove::position(core) {
        return premove::typed(core, position, text);
    }
    let (setup, is_free) = (core.tab.document.setup(), core.tab.document.game().is_none());
    if let Some(square) = text.parse().ok().filter(|&square| is_free || setup.board.side(setup.turn).has(square)) {
        return play::pick_up(core, square);
    }
    if is_free { submit_free(core, text) } else { submit_moves(core, text) }
}

fn submit_moves(core: &mut Core, text: &str) -> Reply {
    play::ensure_users_move(core)?;
    let Reading { earlier, position, last } = read(core.position()?, text)?;
    if core.tab.activity.has_opponent() && !earlier.is_empty() {
        return Err("Type one move at a time against an opponent".into());
    }
    let word = if last.is_empty() { text } else { &text[last] };
    let last_move = match position.parse_move(word) {
        Ok(mv) => action(move |core: &mut Core| play::user_move(core, mv)),
        Err(Refusal::IllegalMove(refusal)) if earlier.is_empty() || refusal.reason() == Reason::PromotionNeeded => {
            action(move |core: &mut Core| play::refuse(core, &refusal))
        }
        Err(Refusal::MalformedScript(_) | Refusal::UnknownSquare(_))
            if word.contains(char::is_alphanumeric) && !completions(&position, word).is_empty() =>
        {
            return Err("That is only the start of a move. Type the rest, or press Tab".into());
        }
        Err(refusal) if earlier.is_empty() => return Err(refusal.into()),
        Err(refusal) => return Err(format!("{word}: {refusal}").into()),
    };
    for mv in earlier {
        core.run(move |core: &mut Core| play::user_move(core, mv))?;
    }
    core.run(last_move)
}

fn submit_free(core: &mut Core, text: &str) -> Reply {
    let (mut words, mut setup, mut moves) = (MoveWords::new(text), core.tab.document.setup(), Vec::new());
    while let Some(word) = words.next_move(|_| true) {
        let (from, to) =
            TypedMove::parse(&text[word])?.squares().ok_or("With the rules off, name both squares, as in e2e4")?;
        setup.carry(from, to)?;
        moves.push((from, to));
    }
    if moves.is_empty() {
        return Err("Name two squares, as in e2e4".into());
    }
    moves.into_iter().try_for_each(|(from, to)| play::carry(core, from, to))
}
