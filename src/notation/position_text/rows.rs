//! A position as a diagram: eight rows, bare, spaced, labelled or framed.

use super::Placement;
use super::line::{LineKind, TextLine, plain};
use crate::chess::{File, Piece, Rank, Square};
use crate::notation::MalformedPosition;
use crate::text::{counted, excerpt};

/// Which case stands for White.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Letters {
    WhiteUpper,
    WhiteLower,
}

/// Besides `-`, what diagrams put on an empty square. A space is the blank cell of a grid.
const DOTS: [char; 12] = ['.', '·', '•', '∙', '_', '*', ':', '⭘', '□', '■', '・', ' '];

/// One symbol for each square of a row.
struct Cells {
    symbols: Vec<char>,
    label: Option<char>,
}

impl Cells {
    fn of(line: &str) -> Cells {
        let parts: Vec<&str> = line.split('|').map(str::trim).collect();
        if let [before, inside @ .., after] = parts.as_slice()
            && inside.len() >= 2
            && [before, after].iter().all(|edge| edge.chars().count() <= 1 && edge.chars().all(is_label))
            && parts.iter().all(|part| part.chars().count() <= 1)
            && (inside.len() >= 8 || before.is_empty() || after.is_empty() || before == after)
        {
            let symbols = inside.iter().map(|cell| cell.chars().next().unwrap_or(' ')).collect();
            return Cells { symbols, label: before.chars().chain(after.chars()).next() };
        }
        let is_spacing = |symbol: char| symbol.is_whitespace() || "|,[]'\"".contains(symbol);
        let mut symbols: Vec<char> = line.chars().filter(|&symbol| !is_spacing(symbol)).collect();
        // `b` is a bishop too. It is a label only if the row is too long with it and it stands apart from the rest.
        let stands_apart = |neighbour: Option<char>| neighbour.is_some_and(|c| is_spacing(c) || ":)".contains(c));
        let labels = |symbol: char, neighbour, length: usize| {
            is_label(symbol) && (!matches!(symbol, 'b' | 'B') || length > 8 && stands_apart(neighbour))
        };
        let length = symbols.len();
        let mut label = symbols.first().copied().filter(|&first| {
            labels(first, line.chars().nth(1), length) || symbols.len() == 8 && is_lone_label(line, first)
        });
        // A wrong letter at the edge of a row of eight is not a label.
        label = label.filter(|&first| first.is_ascii_digit() || length != 8 || is_lone_label(line, first));
        if label.is_some() {
            let has_mark = line.chars().nth(1).is_some_and(|mark| ":)".contains(mark) || mark == '.' && length == 10);
            symbols.drain(..1 + usize::from(has_mark));
        }
        let length = symbols.len();
        let is_trailing = |last: &mut char| {
            last.is_ascii_digit()
                || length > 8
                    && label.is_none_or(|first| first == *last)
                    && labels(*last, line.chars().nth_back(1), length)
        };
        let trailing = symbols.pop_if(is_trailing);
        Cells { symbols, label: label.or(trailing) }
    }

    fn pieces(&self, letters: Letters) -> Result<[Option<Piece>; 8], String> {
        let read = |&symbol: &char| match Piece::from_letter(symbol) {
            Some(piece) if letters == Letters::WhiteLower && symbol.is_ascii() => Ok(Some(piece.kind.of(!piece.color))),
            Some(piece) => Ok(Some(piece)),
            None if is_empty(symbol) => Ok(None),
            None => Err(format!("{symbol:?} is neither a piece (K, Q, R, B, N, P) nor an empty square")),
        };
        let pieces = self.symbols.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        pieces.try_into().map_err(|_| format!("This row has {}, not 8", counted(self.symbols.len(), "square")))
    }
}

fn is_label(symbol: char) -> bool {
    matches!(symbol, '0'..='8' | 'a'..='h' | 'A'..='H')
}

/// As in `C ---n---`: one letter, a space, and squares with no spaces between them.
fn is_lone_label(line: &str, first: char) -> bool {
    is_label(first) && line.split_whitespace().count() == 2 && line.chars().nth(1) == Some(' ')
}

fn is_empty(symbol: char) -> bool {
    symbol == '-' || DOTS.contains(&symbol)
}

/// Near enough to a row that its mistakes should be reported as those of a row.
pub(super) fn looks_like_row(line: &str) -> bool {
    let symbols = Cells::of(line).symbols;
    let known = symbols.iter().filter(|&&symbol| is_empty(symbol) || Piece::from_letter(symbol).is_some()).count();
    let is_sized = (5..=14).contains(&symbols.len()) && known * 4 >= symbols.len() * 3;
    is_sized && !symbols.iter().any(char::is_ascii_digit) && !is_turn_of_passes(line)
}

/// `1. -- --` or `1. ... --`, as a script has them.
fn is_turn_of_passes(line: &str) -> bool {
    matches!(line.split_whitespace().collect::<Vec<_>>()[..], [number, "--" | "...", "--"] if number.ends_with('.'))
}

/// Whether no word of `line` could name a square.
pub(super) fn has_no_moves(line: &str) -> bool {
    !line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

/// One row as it is typed in row-by-row entry: `-` is an empty square, and lower case is White.
pub(crate) fn read_row(text: &str) -> Result<[Option<Piece>; 8], MalformedPosition> {
    let cells = Cells::of(&plain(text));
    // A dot would suggest the other reading of the letters, and silently swap the sides.
    if let Some(dot) = cells.symbols.iter().find(|symbol| DOTS.contains(symbol)) {
        return Err(MalformedPosition::new(format!("Type - for an empty square, not {dot:?}")));
    }
    cells.pieces(Letters::WhiteLower).map_err(MalformedPosition::new)
}

/// The placement, and notes that say how it was read.
pub(super) fn read(
    lines: &[TextLine],
    declared: Option<Letters>,
) -> Result<(Placement, Vec<String>), MalformedPosition> {
    let rows: Vec<_> =
        lines.iter().filter(|line| line.kind == LineKind::Row).map(|l| (l, Cells::of(&l.text))).collect();
    let (letters, reading) = choose_letters(&rows, declared)?;
    let is_turned = lines.iter().any(|line| line.kind == LineKind::ColumnLabels { reversed: true });
    let mut placement = Placement::starting_on(rows.first().map_or(1, |(line, _)| line.number));
    for (index, (line, cells)) in rows.iter().enumerate() {
        if index == 8 {
            return Err(line.refuse("A position has 8 rows, and this is a ninth"));
        }
        let pieces = cells.pieces(letters).map_err(|why| line.refuse(format!("{why}: {}", excerpt(&line.text))))?;
        for (file, piece) in File::all().zip(pieces) {
            let square = Square::new(file, Rank::at(7 - index as u8));
            let square = if is_turned { Square::at(63 - square.index() as u8) } else { square };
            placement.put(square, piece, line.number);
        }
    }
    if let Some((last, _)) = rows.last()
        && rows.len() < 8
    {
        return Err(last.refuse(format!("A position has 8 rows, but this one has {}", rows.len())));
    }
    let mut notes = vec![reading];
    if is_turned {
        notes.push("Read from Black's side, as the files are labelled h to a".into());
    } else if rows.iter().zip('1'..).all(|((_, cells), label)| cells.label == Some(label)) {
        notes.push("Read the top row as rank 8, though it is labelled 1".into());
    }
    Ok((placement, notes))
}

fn choose_letters(
    rows: &[(&TextLine, Cells)],
    declared: Option<Letters>,
) -> Result<(Letters, String), MalformedPosition> {
    let first_with = |wanted: fn(&char) -> bool| {
        rows.iter().find_map(|(line, cells)| Some((*line, cells.symbols.iter().copied().find(wanted)?)))
    };
    if first_with(char::is_ascii_alphabetic).is_none() && first_with(|&c| Piece::from_letter(c).is_some()).is_some() {
        return Ok((Letters::WhiteUpper, "Read outlined figurines (♔) as White".into()));
    }
    let (letters, because) = match (declared, first_with(|&c| c == '-'), first_with(|c| DOTS.contains(c))) {
        (Some(letters), ..) => (letters, "as the letters option says".to_owned()),
        (None, Some((dashed, _)), Some((dotted, dot))) => {
            return Err(MalformedPosition::new(format!(
                "Empty squares are written both as '-' and as {dot:?}, so it is unclear which case is White. \
                 Use one of them, or add \"letters: white-upper\" or \"letters: white-lower\""
            ))
            .on_line(dashed.number.max(dotted.number)));
        }
        (None, Some(_), None) => (Letters::WhiteLower, "since empty squares are \"-\"".to_owned()),
        (None, None, _) => (Letters::WhiteUpper, "as in FEN".to_owned()),
    };
    let case = if letters == Letters::WhiteLower { "lower" } else { "upper" };
    Ok((letters, format!("Read {case} case as White, {because}")))
}
