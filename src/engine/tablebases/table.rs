//! One Syzygy file. Only its heading is kept in memory, and every length and place that it gives is checked.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use arrayvec::ArrayVec;

use super::material::{MOST_PIECES, Material};
use super::numbering::{Numbering, Pieces, pawn_precedence};
use super::packing::{Packing, bytes, damaged, short};
use super::{TableError, TableFault, TableOutcome};
use crate::chess::{Color, PieceKind, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TableKind {
    Outcomes,
    /// Half-moves to a capture or a pawn's move.
    Distances,
}

impl TableKind {
    pub const ALL: [TableKind; 2] = [TableKind::Outcomes, TableKind::Distances];

    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    fn magic(self) -> [u8; 4] {
        [[0x71, 0xe8, 0x23, 0x5d], [0xd7, 0x66, 0x0c, 0xa5]][self as usize]
    }
}

/// The bits of a part's flags.
const IS_FOR_BLACK: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const HAS_WIDE_MAPS: u8 = 16;
const IS_CONSTANT: u8 = 128;
const CHECKSUM_BYTES: u64 = 16;

enum Values {
    Constant(u16),
    Packed(Packing),
}

/// The positions with one side to move and, if there are pawns, the leading pawn on one file.
struct Part {
    numbering: Numbering,
    flags: u8,
    values: Values,
    /// The distances that the values stand for: in wins, losses, and those two beyond fifty moves.
    maps: Vec<Vec<u16>>,
}

pub struct Table {
    path: PathBuf,
    /// With the colours as the file has them.
    material: Material,
    /// By file, then by side.
    parts: Vec<Part>,
    sides: usize,
}

fn error_in(path: &Path, error: &io::Error) -> TableError {
    let fault = match error.kind() {
        ErrorKind::UnexpectedEof => TableFault::CutShort,
        ErrorKind::InvalidData => TableFault::Damaged,
        _ => TableFault::Unreadable(crate::text::describe(error)),
    };
    TableError::new(path, fault)
}

fn skip_to_even(source: &mut (impl BufRead + Seek)) -> io::Result<()> {
    let odd = source.stream_position()? % 2;
    source.read_exact(&mut [0][..odd as usize])
}

impl Table {
    /// `named` is the material that the file's name promises.
    pub fn open(path: &Path, named: Material, kind: TableKind) -> Result<Table, TableError> {
        let failed = |error| error_in(path, &error);
        let mut source = BufReader::new(File::open(path).map_err(failed)?);
        if bytes(&mut source).map_err(failed)? != kind.magic() {
            return Err(TableError::new(path, TableFault::Foreign));
        }
        let sides = if kind == TableKind::Outcomes && named != named.mirrored() { 2 } else { 1 };
        let numberings = read_numberings(&mut source, named, sides).map_err(failed)?;
        let numberings = numberings.ok_or_else(|| TableError::new(path, TableFault::Foreign))?;
        let material = Material::of_pieces(numberings[0].pieces.iter().copied());
        let (parts, end) = read_parts(&mut source, numberings, kind).map_err(failed)?;
        if source.get_ref().metadata().map_err(failed)?.len() < end + CHECKSUM_BYTES {
            return Err(TableError::new(path, TableFault::CutShort));
        }
        Ok(Table { path: path.into(), material, parts, sides })
    }

    /// The part that has the position and the value there. A table of distances has only one side to move.
    fn value(&self, position: &Position, kind: TableKind) -> io::Result<Option<(&Part, u16)>> {
        let (board, is_symmetric) = (position.board(), self.material == self.material.mirrored());
        let is_turned =
            if is_symmetric { position.turn() == Color::Black } else { Material::of(board) != self.material };
        let (side, flip) =
            (usize::from((position.turn() == Color::Black) != is_turned), if is_turned { 56 } else { 0 });
        let squares_of = |piece: crate::chess::Piece| {
            board
                .pieces(if is_turned { !piece.color } else { piece.color }, piece.kind)
                .into_iter()
                .map(move |it| it.index() ^ flip)
        };
        let has_pawns = self.material.sides_with_pawns() > 0;
        let leader = squares_of(self.parts[0].numbering.pieces[0]).max_by_key(|&pawn| pawn_precedence(pawn));
        let file = leader.filter(|_| has_pawns).map_or(0, |pawn| (pawn % 8).min(7 - pawn % 8));
        let part = &self.parts[file * self.sides + side % self.sides];
        let has_one_side = kind == TableKind::Distances && (has_pawns || !is_symmetric);
        if has_one_side && usize::from(part.flags & IS_FOR_BLACK) != side {
            return Ok(None);
        }
        let packing = match &part.values {
            Values::Constant(value) => return Ok(Some((part, *value))),
            Values::Packed(packing) => packing,
        };
        let (pieces, mut squares) = (&part.numbering.pieces, ArrayVec::<usize, MOST_PIECES>::new());
        for (place, &piece) in pieces.iter().enumerate() {
            let twins_before = pieces[..place].iter().filter(|&&earlier| earlier == piece).count();
            squares.push(squares_of(piece).nth(twins_before).ok_or_else(damaged)?);
        }
        let number = part.numbering.number(&mut squares).ok_or_else(damaged)?;
        // Opened for each value: a search can touch more tables than a program may keep open.
        Ok(Some((part, packing.value(&mut File::open(&self.path)?, number)?)))
    }

    /// Only right if the best move is no capture.
    pub fn outcome(&self, position: &Position) -> Result<TableOutcome, TableError> {
        let outcome = |found: Option<(&Part, u16)>| {
            found.and_then(|(_, value)| TableOutcome::ALL.get(usize::from(value)).copied())
        };
        let found = self.value(position, TableKind::Outcomes).and_then(|found| outcome(found).ok_or_else(damaged));
        found.map_err(|error| error_in(&self.path, &error))
    }

    /// The half-moves to a capture or pawn's move in a position with this decisive `outcome`, less 100 if the 50-move
    /// rule makes it a draw. None if the table is for the other side to move.
    pub fn distance(&self, position: &Position, outcome: TableOutcome) -> Result<Option<i32>, TableError> {
        let failed = |error| error_in(&self.path, &error);
        let Some((part, value)) = self.value(position, TableKind::Distances).map_err(failed)? else { return Ok(None) };
        let (map, in_plies) = match outcome {
            TableOutcome::Win => (0, WINS_IN_PLIES),
            TableOutcome::Loss => (1, LOSSES_IN_PLIES),
            TableOutcome::CursedWin | TableOutcome::Draw => (2, 0),
            TableOutcome::BlessedLoss => (3, 0),
        };
        let mapped = part.maps.get(map).map_or(Some(value), |map| map.get(usize::from(value)).copied());
        let distance = i32::from(mapped.ok_or_else(|| failed(damaged()))?);
        Ok(Some(1 + if part.flags & in_plies == 0 { 2 * distance } else { distance }))
    }
}

/// None if they are not for the `named` material.
fn read_numberings(source: &mut impl BufRead, named: Material, sides: usize) -> io::Result<Option<Vec<Numbering>>> {
    let ([_layout], sides_with_pawns) = (bytes(source)?, named.sides_with_pawns());
    let mut numberings: Vec<Numbering> = Vec::new();
    for file in 0..if sides_with_pawns > 0 { 4 } else { 1 } {
        // Each byte has four bits for either side to move.
        let mut read = vec![0; sides_with_pawns.max(1) + named.pieces()];
        source.read_exact(&mut read)?;
        for side in 0..sides {
            let nibbles: Vec<usize> = read.iter().map(|byte| usize::from(byte >> (4 * side) & 15)).collect();
            let (order, codes) = nibbles.split_at(sides_with_pawns.max(1));
            let piece = |&code: &usize| Some(PieceKind::ALL.get((code % 8).checked_sub(1)?)?.of(Color::ALL[code / 8]));
            let Some(pieces) = codes.iter().map(piece).collect::<Option<Pieces>>() else { return Ok(None) };
            let leads_rightly = sides_with_pawns == 0 || pieces[0].kind == PieceKind::Pawn;
            if Material::of_pieces(pieces.iter().copied()).normalised() != named || !leads_rightly {
                return Ok(None);
            }
            numberings.push(Numbering::new(pieces, [order[0], order[order.len() - 1]], file).ok_or_else(damaged)?);
        }
    }
    Ok(Some(numberings))
}

/// The parts, and where the last of their data ends.
fn read_parts(
    source: &mut BufReader<File>,
    numberings: Vec<Numbering>,
    kind: TableKind,
) -> io::Result<(Vec<Part>, u64)> {
    skip_to_even(source)?;
    let mut parts = Vec::new();
    for numbering in numberings {
        let [flags] = bytes(source)?;
        let values = match flags & IS_CONSTANT {
            0 => Values::Packed(Packing::read(source, numbering.positions)?),
            _ => Values::Constant(bytes::<1>(source)?[0].into()),
        };
        parts.push(Part { numbering, flags, values, maps: Vec::new() });
    }
    for part in parts.iter_mut().filter(|part| kind == TableKind::Distances && part.flags & HAS_MAPS != 0) {
        let is_wide = part.flags & HAS_WIDE_MAPS != 0;
        if is_wide {
            skip_to_even(source)?;
        }
        let mut number = || if is_wide { short(source) } else { bytes::<1>(source).map(|[byte]| byte.into()) };
        for _ in 0..4 {
            part.maps.push((0..number()?).map(|_| number()).collect::<io::Result<_>>()?);
        }
    }
    // All the indexes come first, then all the lengths, then the blocks.
    let mut end = source.stream_position()?.next_multiple_of(2);
    for section in 0..3 {
        for part in &mut parts {
            if let Values::Packed(packing) = &mut part.values {
                packing.starts[section] = if section == 2 { end.next_multiple_of(64) } else { end };
                end = packing.starts[section].checked_add(packing.sizes()[section]).ok_or_else(damaged)?;
            }
        }
    }
    Ok((parts, end))
}
