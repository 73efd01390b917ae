//! The rows of a table of openings, as an editor or a spreadsheet saves it.

use csv::{ReaderBuilder, StringRecord};

use crate::text::unix_lines;

/// What a header may call the code, the name and the moves.
const HEADINGS: [&[&str]; 3] = [&["eco", "code", "ecocode"], &["name", "opening", "openingname"], &["pgn", "moves"]];
/// A title may stand above the header, within so many rows.
const HEADING_ROWS: usize = 6;

pub(super) struct OpeningRow {
    pub line: usize,
    pub eco: String,
    pub name: String,
    pub moves: String,
}

/// The openings of `text`, in its order. An error has its line.
pub(super) fn rows(text: &str) -> Result<Vec<OpeningRow>, (usize, String)> {
    let text = unix_lines(text);
    let mut records = records(&text, separator(&text));
    let header = records.iter().take(HEADING_ROWS).position(|(_, record)| columns_of(record).is_some());
    records.drain(..header.unwrap_or(0));
    let (mut columns, mut rows) = ([0, 1, 2], Vec::new());
    for (line, record) in records {
        if let Some(named) = columns_of(&record) {
            columns = named;
            continue;
        }
        let [eco, name, moves] = columns.map(|column| record.get(column).unwrap_or_default().trim().to_owned());
        if name.is_empty() || moves.is_empty() {
            return Err((line, "Expected a code, a name and moves, parted by tabs, commas or semicolons".into()));
        }
        rows.push(OpeningRow { line, eco, name, moves });
    }
    Ok(rows)
}

/// Names hold commas and semicolons but never tabs, so the first separator that gives most rows three cells is taken.
fn separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(4096)];
    let fits = |&separator: &u8| {
        let records = records(sample, separator);
        2 * records.iter().filter(|(_, record)| record.len() >= 3).count() >= records.len()
    };
    [b'\t', b';', b'|', b','].into_iter().find(fits).unwrap_or(b'\t')
}

/// The rows that are not empty, comments or the fence of a code block, each with its line.
fn records(text: &str, separator: u8) -> Vec<(usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let with_line = |record: StringRecord| {
        // A record's position is before the blank lines that lead up to it.
        let at = record.position()?;
        let blank_lines = text.as_bytes().get(at.byte() as usize..)?.iter().take_while(|&&byte| byte == b'\n').count();
        Some((at.line() as usize + blank_lines, record))
    };
    let has_content = |record: &StringRecord| record.as_slice().trim().starts_with(|first| !matches!(first, '#' | '`'));
    // Text in memory, with rows of any length, gives no error.
    reader.into_records().flatten().filter(has_content).filter_map(with_line).collect()
}

/// Where the code, the name and the moves stand, if `record` is a header.
fn columns_of(record: &StringRecord) -> Option<[usize; 3]> {
    let is_among = |names: &[&str], cell: &str| {
        let letters = || cell.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase());
        names.iter().any(|name| letters().eq(name.bytes()))
    };
    let [eco, name, moves] = HEADINGS.map(|names| record.iter().position(|cell| is_among(names, cell)));
    Some([eco?, name.unwrap_or(1), moves.unwrap_or(2)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_as_spreadsheets_save_it() {
        for text in [
            "C20\t\"King's Pawn: \"\"Open\"\", early\"\t\"1. e4 e5\"\n",
            "eco,name,pgn\r\nC20,\"King's Pawn: \"\"Open\"\", early\",1. e4 e5\r\n,,\r\n",
            "```tsv\nC20\tKing's Pawn: \"Open\", early\t1. e4 e5\n```",
            "Club openings;;\n\nMoves;ECO code;Opening\n1. e4 e5;C20;King's Pawn: \"Open\", early",
        ] {
            let found: Vec<_> = rows(text).unwrap().into_iter().map(|row| [row.eco, row.name, row.moves]).collect();
            assert_eq!(found, [["C20", "King's Pawn: \"Open\", early", "1. e4 e5"]], "{text}");
        }
    }

    #[test]
    fn a_row_with_no_moves_is_refused_by_its_line() {
        assert_eq!(rows("C20\tOpen\te4 e5\n\n# Later\n\nB00\tKing's Pawn\n").err().map(|error| error.0), Some(5));
    }
}
