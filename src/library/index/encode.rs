//! Reading a batch of games into a block.

use std::borrow::Cow;

use super::block::{BlockSummary, COLUMNS, Column, Section, TABLES, TextTable, USUAL_START};
use super::checksum;
use super::column::{Numbers, TextsDraft};
use crate::chess::{Board, Color, Move, Position, Variant};
use crate::game::files::Entry;
use crate::game::{GameResult, NodeId};
use crate::library::material::Counts;
use crate::library::replay::Replay;
use crate::library::signature::Departures;
use crate::library::{Date, Opening, Openings};
use crate::notation::pgn::{Comment, Visitor};

/// Fills in `summary`, but for what depends on the file, and returns the block's bytes.
pub(super) fn encode(entries: &[Entry], openings: &Openings, summary: &mut BlockSummary) -> Vec<u8> {
    let mut draft = BlockEncoder {
        columns: std::array::from_fn(|_| Vec::with_capacity(entries.len())),
        tables: Default::default(),
        line: MainLine::new(openings),
    };
    let (first_offset, first_line) = entries.first().map_or((0, 0), |first| (first.range().start, first.line()));
    for entry in entries {
        draft.set(Column::Offset, entry.range().start - first_offset);
        draft.set(Column::Length, entry.range().end - entry.range().start);
        draft.set(Column::Line, entry.line().saturating_sub(first_line) as u64);
        summary.broken += usize::from(!draft.add(entry));
    }
    summary.games = entries.len();

    let mut bytes = Vec::with_capacity(draft.line.moves.len() * 2);
    for (index, section) in summary.sections.iter_mut().enumerate() {
        let start = bytes.len();
        match index.checked_sub(COLUMNS) {
            None => Numbers::encode(&draft.columns[index], &mut bytes),
            Some(TABLES) => bytes.extend_from_slice(&draft.line.moves),
            Some(table) => bytes.extend_from_slice(draft.tables[table].bytes()),
        }
        *section = Section { length: (bytes.len() - start) as u32, checksum: checksum(&bytes[start..]) };
    }
    bytes
}

pub(super) struct BlockEncoder<'a> {
    columns: [Vec<u64>; COLUMNS],
    pub tables: [TextsDraft<'a>; TABLES],
    line: MainLine<'a>,
}

/// The first of each tag that the index keeps, in this order.
type IndexedTags<'a> = [Option<Cow<'a, str>>; 12];

fn keep<'a>(tags: impl Iterator<Item = (impl AsRef<str>, Cow<'a, str>)>) -> IndexedTags<'a> {
    let mut kept = IndexedTags::default();
    for (name, value) in tags {
        let slot = match name.as_ref() {
            "White" => 0,
            "Black" => 1,
            "WhiteElo" => 2,
            "BlackElo" => 3,
            "Event" => 4,
            "Date" => 5,
            "UTCDate" => 6,
            "Result" => 7,
            "ECO" => 8,
            "Opening" => 9,
            "Variation" => 10,
            "SubVariation" => 11,
            _ => continue,
        };
        kept[slot].get_or_insert(value);
    }
    kept
}

impl<'a> BlockEncoder<'a> {
    pub fn set(&mut self, column: Column, number: u64) {
        self.columns[column as usize].push(number);
    }

    fn set_text(&mut self, column: Column, table: TextTable, text: Cow<'a, str>) {
        let number = self.tables[table as usize].number(text);
        self.set(column, number);
    }

    /// Returns whether the game is sound.
    fn add(&mut self, entry: &'a Entry) -> bool {
        self.line.first_byte = self.line.moves.len();
        self.line.begin(None);
        let (number, mut steps) = (self.columns[Column::TreeLength as usize].len(), 0);
        let (tags, marker, is_sound) = if let Entry::Pgn(game) = entry {
            self.line.has_prose = false;
            let walked = game.walk(&mut self.line);
            // Only such a game pays for a tree.
            if self.line.has_prose || walked.nodes > walked.plies || game.may_have_head_comment() {
                steps = self.add_annotations(number, &entry.read().game);
            }
            if let Some(diagram) = &walked.diagram {
                self.line.begin(Some((&diagram.board, diagram.turn)));
            }
            let end = walked.diagram.as_ref().map_or(walked.end.board(), |diagram| &diagram.board);
            self.line.fewest = self.line.fewest.least(Counts::of(end));
            (keep(game.tags()), walked.marker, walked.problem.is_none())
        } else {
            let read = entry.read();
            let (game, start) = (&read.game, read.setup.unwrap_or(read.game.start_position().to_setup()));
            if read.problem.is_none() || read.setup.is_some() || game.moves().next().is_some() {
                self.line.begin(Some((&start.board, start.turn)));
            }
            for node in game.line_after(NodeId::ROOT) {
                self.line.play(game.mv(node), game.position(node), true);
            }
            steps = self.add_annotations(number, game);
            let end = read.setup.map_or(*game.end_position().board(), |setup| setup.board);
            self.line.fewest = self.line.fewest.least(Counts::of(&end));
            (keep(game.tags.iter().map(|(name, value)| (name, value.to_owned().into()))), None, read.problem.is_none())
        };
        self.add_tags(tags, marker);
        let start = match self.line.start {
            Some(start) if start == *USUAL_START => "".into(),
            Some(start) => start.to_text().into(),
            None => "unknown".into(),
        };
        self.set_text(Column::Start, TextTable::Starts, start);
        self.set(Column::Plies, (self.line.moves.len() - self.line.first_byte) as u64 / 2);
        self.set(Column::Departures, self.line.departures.finish());
        self.set(Column::FewestMen, self.line.fewest.0);
        self.set(Column::TreeLength, steps);
        self.set(Column::IsBroken, u64::from(!is_sound));
        is_sound
    }

    fn add_tags(&mut self, tags: IndexedTags<'a>, marker: Option<&str>) {
        let [
            white,
            black,
            white_rating,
            black_rating,
            event,
            date,
            utc_date,
            result,
            eco,
            opening,
            variation,
            subvariation,
        ] = tags.map(|value| {
            value.filter(|value| value.contains(|symbol| !matches!(symbol, '?' | '.' | '-' | ' '))).unwrap_or_default()
        });
        self.set_text(Column::White, TextTable::Players, white);
        self.set_text(Column::Black, TextTable::Players, black);
        self.set_text(Column::Event, TextTable::Events, event);
        self.set(Column::WhiteRating, white_rating.trim().parse::<u16>().unwrap_or(0).into());
        self.set(Column::BlackRating, black_rating.trim().parse::<u16>().unwrap_or(0).into());
        self.set(Column::Date, Date::read(&date).or_else(|| Date::read(&utc_date)).unwrap_or_default().0.into());

        let place = |text: &str| GameResult::ALL.iter().position(|result| result.marker() == text);
        let result = match place(&result).or_else(|| place(GameResult::parse(&result)?.marker())) {
            None | Some(0) => marker.and_then(place).unwrap_or(0),
            Some(place) => place,
        };
        self.set(Column::Result, result as u64);

        let mut own_name = opening.clone();
        for detail in [variation, subvariation].iter().filter(|detail| !detail.is_empty()) {
            own_name = format!("{own_name} {detail}").into();
        }
        self.set_text(Column::OpeningTag, TextTable::Openings, own_name);
        let named = self.line.opening;
        let eco = named.filter(|_| eco.is_empty()).map_or(eco, |named| named.eco.as_str().into());
        self.set_text(Column::Eco, TextTable::Openings, eco);
        self.set_text(Column::Opening, TextTable::Openings, named.map_or(opening, |named| named.name.as_str().into()));
    }
}

/// Follows each game's main line. `moves` holds those of the whole block.
struct MainLine<'a> {
    openings: &'a Openings,
    moves: Vec<u8>,
    first_byte: usize,
    /// Where the moves that may have a name end.
    last_named_byte: usize,
    start: Option<Replay>,
    departures: Departures,
    fewest: Counts,
    opening: Option<&'a Opening>,
    has_prose: bool,
}

impl<'a> MainLine<'a> {
    fn new(openings: &'a Openings) -> MainLine<'a> {
        let (moves, departures, fewest) = (Vec::with_capacity(1 << 19), Departures::NONE, Counts::MOST);
        let (first_byte, last_named_byte, start, opening, has_prose) = Default::default();
        MainLine { openings, moves, first_byte, last_named_byte, start, departures, fewest, opening, has_prose }
    }

    fn begin(&mut self, start: Option<(&Board, Color)>) {
        self.moves.truncate(self.first_byte);
        self.last_named_byte = self.first_byte + 2 * self.openings.depth();
        (self.departures, self.fewest, self.opening) = (Departures::NONE, Counts::MOST, None);
        self.start = start.map(|(board, turn)| {
            self.departures.start_from(board);
            let is_usual = turn == Color::White && board == Position::default().board();
            if is_usual { *USUAL_START } else { Replay::new(board, turn) }
        });
    }
}

impl Visitor for MainLine<'_> {
    const CAN_SKIM: bool = true;
    fn start(&mut self, position: &Position, _: Variant) {
        self.begin(Some((position.board(), position.turn())));
        self.opening = self.openings.at(position);
    }

    fn comment(&mut self, comment: Comment<'_>) {
        self.has_prose = self.has_prose || comment.may_have_prose();
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, after: &Position, is_main_line: bool) {
        if !is_main_line {
            return;
        }
        self.moves.extend_from_slice(&mv.to_bits().to_le_bytes());
        self.departures.follow(after.board());
        // A count rises only by promotion, so it is at its least just before one, or at the end.
        if let Some(kind) = mv.promotion() {
            self.fewest = self.fewest.least(Counts::of(after.board()).without(kind.of(!after.turn())));
        }
        if self.moves.len() <= self.last_named_byte {
            self.opening = self.openings.at(after).or(self.opening);
        }
    }
}
