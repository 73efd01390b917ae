//! The board as a picture: how long a move takes to reach the terminal, and in how many bytes.

use std::time::Duration;

use portable_pty::PtySize;

use crate::Outcome;
use crate::report::{self, Target};
use crate::terminal::Terminal;
use crate::timing::{median, percentile};

const SIZE: PtySize = PtySize { rows: 40, cols: 120, pixel_width: 1200, pixel_height: 800 };
/// For each protocol: its name, what a terminal that has it answers, and how its pictures begin.
const PROTOCOLS: [(&str, &str, &str); 3] = [
    ("kitty", "\x1b_Gi=31;OK\x1b\\\x1b[?62c", "\x1b_Ga=t"),
    ("iTerm2", "\x1bP>|iTerm2 3.5\x1b\\\x1b[?62c", "\x1b]1337;File"),
    ("sixel", "\x1b[?62;4c", "\x1bP0;1;0q"),
];
const GAME: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5 Nbd7 O-O-O \
    Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7 Nxd7 Qb8 Nxb8 Rd8";
const GAMES: usize = 3;

/// The milliseconds from a key to the end of the frame that it brings, and that frame's kilobytes.
type Cost = (f64, f64);

pub fn moves() -> Outcome {
    for (name, answers, picture) in PROTOCOLS {
        let (mut moves, mut turns) = (Vec::new(), Vec::new());
        for _ in 0..GAMES {
            let home = tempfile::tempdir()?;
            let mut terminal = Terminal::start_sized(home.path(), &[], SIZE)?;
            terminal.until_words("White to move")?;
            cost(&mut terminal, answers, picture)?;
            for mv in GAME.split_whitespace() {
                cost(&mut terminal, mv, picture)?;
                moves.push(cost(&mut terminal, "\r", picture)?);
            }
            for _ in 0..10 {
                turns.push(cost(&mut terminal, "v", picture)?);
            }
        }
        row(&format!("move to frame in {name}, 99th percentile, in ms"), &moves, Target::Under(16.0));
        row("  turning the board", &turns, Target::None);
    }
    Ok(())
}

fn cost(terminal: &mut Terminal, keys: &str, picture: &str) -> Outcome<Cost> {
    // Frames that earlier keys brought must be out of the way.
    std::thread::sleep(Duration::from_millis(60));
    terminal.catch_up();
    let pressed = terminal.press(keys)?;
    let (ended, bytes) = terminal.until_frame_with(picture)?;
    Ok((1e3 * (ended - pressed).as_secs_f64(), bytes as f64 / 1e3))
}

fn row(work: &str, costs: &[Cost], target: Target) {
    let (times, sizes): (Vec<f64>, Vec<f64>) = costs.iter().copied().unzip();
    let (count, time, size) = (costs.len(), median(times.clone()), median(sizes));
    let detail = format!("{count} at 120x40, median {time:.2} ms and {size:.1} kB");
    report::row(work, percentile(times, 99), target, &detail);
}
