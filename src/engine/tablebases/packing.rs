//! How a table's values are packed: in blocks of Huffman codes, each for a symbol that stands for a run of values.

use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};

pub fn damaged() -> io::Error {
    ErrorKind::InvalidData.into()
}

pub fn bytes<const COUNT: usize>(source: &mut impl Read) -> io::Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    source.read_exact(&mut bytes).map(|()| bytes)
}

pub fn short(source: &mut impl Read) -> io::Result<u16> {
    bytes(source).map(u16::from_le_bytes)
}

/// A pair of symbols, or a value if `right` is `LEAF`.
#[derive(Clone, Copy)]
struct Symbol {
    left: u16,
    right: u16,
}

const LEAF: u16 = 0xfff;
/// No table has larger blocks, nor a symbol for a longer run.
const LARGEST_BLOCK: usize = 1024;
const LONGEST_RUN: u32 = 1 << 16;

pub struct Packing {
    block_bytes: u64,
    blocks: u64,
    /// There is a length for each block, and for a few more as padding.
    lengths: u64,
    /// An index says where every `span`th value is.
    span: u64,
    index_entries: u64,
    /// For each length of code, shortest first: that length, its lowest code in the top bits, and that code's symbol.
    codes: Vec<(u32, u64, u16)>,
    symbols: Vec<Symbol>,
    /// How many values each symbol stands for.
    runs: Vec<u32>,
    /// Where in the file its index, its lengths and its blocks are.
    pub starts: [u64; 3],
}

impl Packing {
    pub fn read(source: &mut impl BufRead, positions: u64) -> io::Result<Packing> {
        let [block_bits, span_bits, padding] = bytes(source)?;
        let blocks = u64::from(u32::from_le_bytes(bytes(source)?));
        let [longest, shortest] = bytes(source)?.map(u32::from);
        if u32::from(block_bits) > LARGEST_BLOCK.ilog2() || span_bits > 40 || shortest == 0 || longest > 32 {
            return Err(damaged());
        }
        let mut codes: Vec<(u32, u64, u16)> =
            (shortest..=longest).map(|length| Ok((length, 0, short(source)?))).collect::<io::Result<_>>()?;
        // Longer codes have lower numbers, and the longest begin at zero.
        let mut lowest = 0_u64;
        for at in (1..codes.len()).rev() {
            lowest = (lowest + u64::from(codes[at - 1].2.checked_sub(codes[at].2).ok_or_else(damaged)?)) / 2;
            codes[at - 1].1 = lowest << (64 - codes[at - 1].0);
        }
        let count = usize::from(short(source)?);
        let symbol =
            |[low, middle, high]: [u16; 3]| Symbol { left: (middle & 15) << 8 | low, right: high << 4 | middle >> 4 };
        let symbols: Vec<Symbol> =
            (0..count).map(|_| Ok(symbol(bytes(source)?.map(u16::from)))).collect::<io::Result<_>>()?;
        source.read_exact(&mut [0][..count % 2])?;
        let (span, lengths) = (1 << span_bits, blocks + u64::from(padding));
        let (index_entries, runs) = (positions.div_ceil(span), runs(&symbols).ok_or_else(damaged)?);
        Ok(Packing {
            block_bytes: 1 << block_bits,
            blocks,
            lengths,
            span,
            index_entries,
            codes,
            symbols,
            runs,
            starts: [0; 3],
        })
    }

    /// The bytes of its index, its lengths and its blocks.
    pub fn sizes(&self) -> [u64; 3] {
        [6 * self.index_entries, 2 * self.lengths, self.block_bytes * self.blocks]
    }

    pub fn value(&self, file: &mut File, number: u64) -> io::Result<u16> {
        let (block, place) = self.locate(file, number)?;
        // A code is read through a window of eight bytes, which may reach past the block.
        let mut packed = [0; LARGEST_BLOCK + 8];
        file.seek(SeekFrom::Start(self.starts[2] + block * self.block_bytes))?;
        file.read_exact(&mut packed[..self.block_bytes as usize])?;
        self.unpack(&packed[..self.block_bytes as usize + 8], place).ok_or_else(damaged)
    }

    /// The block that holds a value, and its place there.
    fn locate(&self, file: &mut File, number: u64) -> io::Result<(u64, u32)> {
        let entry = Some(number / self.span).filter(|&entry| entry < self.index_entries).ok_or_else(damaged)?;
        file.seek(SeekFrom::Start(self.starts[0] + 6 * entry))?;
        let [a, b, c, d, e, f] = bytes(file)?;
        // The entry is for the value in the middle of its span.
        let mut block = u64::from(u32::from_le_bytes([a, b, c, d]));
        let mut place = i64::from(u16::from_le_bytes([e, f])) + (number % self.span) as i64 - (self.span / 2) as i64;
        let mut length_of = |block: u64| {
            file.seek(SeekFrom::Start(
                self.starts[1] + 2 * Some(block).filter(|&it| it < self.lengths).ok_or_else(damaged)?,
            ))?;
            short(file).map(|less_one| i64::from(less_one) + 1)
        };
        while place < 0 {
            block = block.checked_sub(1).ok_or_else(damaged)?;
            place += length_of(block)?;
        }
        while let length = length_of(block)?
            && place >= length
        {
            (block, place) = (block + 1, place - length);
        }
        if block < self.blocks { Ok((block, place as u32)) } else { Err(damaged()) }
    }

    fn unpack(&self, packed: &[u8], mut place: u32) -> Option<u16> {
        let mut bit = 0;
        let mut symbol = loop {
            let window = u64::from_be_bytes(*packed.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let &(length, lowest, first) = self.codes.iter().find(|code| window >= code.1)?;
            let symbol = usize::from(first) + ((window - lowest) >> (64 - length)) as usize;
            match place.checked_sub(*self.runs.get(symbol)?) {
                Some(rest) => (place, bit) = (rest, bit + length as usize),
                None => break self.symbols[symbol],
            }
        };
        while symbol.right != LEAF {
            let rest = place.checked_sub(self.runs[usize::from(symbol.left)]);
            place = rest.unwrap_or(place);
            symbol = self.symbols[usize::from(if rest.is_some() { symbol.right } else { symbol.left })];
        }
        Some(symbol.left)
    }
}

/// None unless every symbol comes down to values.
fn runs(symbols: &[Symbol]) -> Option<Vec<u32>> {
    let mut runs = vec![0; symbols.len()];
    for first in 0..symbols.len() {
        let mut pending = vec![first];
        while let Some(&at) = pending.last() {
            let Symbol { left, right } = symbols[at];
            let parts = if right == LEAF { &[][..] } else { &[usize::from(left), usize::from(right)] };
            match parts.iter().find(|&&part| runs.get(part).is_none_or(|&run| run == 0)) {
                Some(&part) if part >= symbols.len() || pending.len() > symbols.len() => return None,
                Some(&part) => pending.push(part),
                None => {
                    runs[at] = Some(parts.iter().map(|&part| runs[part]).sum::<u32>().max(1))
                        .filter(|&it| it <= LONGEST_RUN)?;
                    pending.pop();
                }
            }
        }
    }
    Some(runs)
}
