//! The `go` command: written for outside engines, and read by our server.

use std::time::Duration;

use super::moves;
use crate::chess::{Color, Move, Position, Variant};
use crate::engine::{Clocks, Limit};

#[derive(Debug, Default, PartialEq)]
pub struct Go {
    pub limit: Limit,
    pub only: Vec<Move>,
}

/// The words that begin a part of a `go` command.
const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

/// The words for one side's time and increment.
fn clock_words(side: Color) -> (&'static str, &'static str) {
    side.pick(("wtime", "winc"), ("btime", "binc"))
}

impl Go {
    pub fn spell(&self, turn: Color, variant: Variant) -> String {
        // Engines read zero as no limit at all, and many keep milliseconds in 32 bits.
        let millis = |time: Duration| time.as_millis().clamp(1, 1 << 30);
        let mut words = vec!["go".to_owned()];
        if let Some(clocks) = self.limit.clocks {
            let sides = [(turn, clocks.own, clocks.own_increment), (!turn, clocks.opponent, clocks.opponent_increment)];
            for (side, time, increment) in sides {
                let (time_word, increment_word) = clock_words(side);
                words.push(format!("{time_word} {}", millis(time)));
                words.extend((!increment.is_zero()).then(|| format!("{increment_word} {}", millis(increment))));
            }
            words.extend(clocks.moves_to_go.map(|moves| format!("movestogo {}", moves.max(1))));
        } else if let Some(time) = self.limit.time {
            // Some engines let `movetime` override their clock, and lose on time. With a clock, `stop` enforces it.
            words.push(format!("movetime {}", millis(time)));
        }
        words.extend(self.limit.depth.map(|depth| format!("depth {}", depth.max(1))));
        words.extend(self.limit.nodes.map(|nodes| format!("nodes {}", nodes.max(1))));
        words.extend((self.limit == Limit::INFINITE).then(|| "infinite".into()));
        // Engines take the rest of the line as moves.
        words
            .extend((!self.only.is_empty()).then(|| format!("searchmoves {}", moves::spell_line(&self.only, variant))));
        words.join(" ")
    }

    /// From the words after `go`. Those that make no sense are skipped, as the protocol asks.
    pub fn read(words: &[&str], position: &Position) -> Go {
        let after = |key: &'static str| {
            words.iter().skip_while(move |&&word| word != key).skip(1).take_while(|word| !KEYWORDS.contains(word))
        };
        let number = |key| Some(after(key).find_map(|word| word.parse::<f64>().ok())?.max(0.0) as u64);
        let time = |key| number(key).map(Duration::from_millis);
        let (ours, theirs) = (clock_words(position.turn()), clock_words(!position.turn()));
        let clocks = time(ours.0).map(|own| Clocks {
            own,
            opponent: time(theirs.0).unwrap_or_default(),
            own_increment: time(ours.1).unwrap_or_default(),
            opponent_increment: time(theirs.1).unwrap_or_default(),
            moves_to_go: number("movestogo").filter(|&moves| moves > 0).map(|moves| moves.min(999) as u32),
        });
        // Reductions can hide a mate from a search of just its own length.
        let depth = number("depth").or_else(|| Some(number("mate")?.min(99) * 4 + 4)).map(|depth| depth.min(255) as u8);
        Go {
            limit: Limit { time: time("movetime"), depth, nodes: number("nodes"), clocks },
            only: after("searchmoves").filter_map(|word| moves::read(position, word)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_reads_back_and_never_holds_an_empty_clock() {
        let position: Position = "4k3/8/8/8/8/8/4P3/4K3 b - -".parse().unwrap();
        let read = |text: &str| Go::read(&text.split(' ').collect::<Vec<_>>(), &position);
        let spell = |go: Go| go.spell(Color::Black, Variant::Standard);
        for text in ["go btime 5 binc 2 wtime 9 movestogo 3", "go movetime 7 depth 3 nodes 9 searchmoves e8d8 e8e7"] {
            assert_eq!(spell(read(text)), text);
        }
        assert_eq!(spell(read("go wtime 0 btime -40 depth x")), "go btime 1 wtime 1");
        assert_eq!(spell(read("go")), "go infinite");
    }
}
