//! The workbench: how soon it answers, and what it costs while nobody uses it.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::report::{self, Target};
use crate::terminal::Terminal;
use crate::timing::{median, percentile};
use crate::{Outcome, samples};

const TREE_MOVES: usize = 50_000;
/// In microseconds. Keys come about as fast as a held one repeats, and at no fixed beat that a frame could miss.
const HALF_GAP: std::ops::Range<u64> = 5_000..30_000;
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";

fn milliseconds(from: Instant, to: Instant) -> f64 {
    1e3 * to.saturating_duration_since(from).as_secs_f64()
}

/// The Status, Material and Moves panes and the message line. The engine's own frames change none of them, so a
/// change here is the answer to a key.
fn answer_area(screen: &vt100::Screen) -> Vec<Vec<u8>> {
    let (rows, columns) = screen.size();
    // On a wide screen, Moves starts under Status and Material.
    let is = |column: u16, symbol: &str| screen.cell(5, column).is_some_and(|cell| cell.contents() == symbol);
    let left = (1..columns).find(|&column| is(column, "╭")).unwrap_or(0);
    let right = (left..columns).find(|&column| is(column, "╮")).unwrap_or(columns);
    let panel = (6..rows).find(|&row| screen.cell(row, left).is_some_and(|cell| cell.contents() == "╭"));
    let message = screen.rows(0, columns).nth(usize::from(rows) - 2).unwrap_or_default();
    screen
        .rows_formatted(left, right - left)
        .take(panel.unwrap_or(rows - 2).into())
        .chain([message.into_bytes()])
        .collect()
}

fn time_keys<'a>(terminal: &mut Terminal, keys: impl IntoIterator<Item = &'a str>) -> Outcome<Vec<f64>> {
    let mut dice = fastrand::Rng::with_seed(3);
    let time = |key| {
        terminal.catch_up();
        let before = answer_area(terminal.screen());
        // Reading the screen is slow, so it is kept well clear of the key and its frame.
        sleep(Duration::from_micros(dice.u64(HALF_GAP)));
        let pressed = terminal.press(key)?;
        sleep(Duration::from_micros(dice.u64(HALF_GAP)));
        Ok(milliseconds(pressed, terminal.until(|screen| answer_area(screen) != before)?))
    };
    keys.into_iter().map(time).collect()
}

pub fn keys() -> Outcome {
    let home = tempfile::tempdir()?;
    let tree = samples::big_tree(TREE_MOVES)?;
    let moves = tree.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    fs::write(home.path().join("tree.pgn"), tree)?;
    let mut terminal = Terminal::start(home.path(), &["tree.pgn"])?;
    terminal.until_words("Moves")?;
    terminal.press(&format!("{HOME}l"))?;
    terminal.until_words("depth")?;

    let repeat = |keys: &'static [&'static str], times| keys.iter().copied().cycle().take(keys.len() * times);
    let kinds = [
        (
            "steps and jumps",
            Vec::from_iter(repeat(&["."], 110).chain(repeat(&[","], 110)).chain(repeat(&[END, HOME], 40))),
        ),
        ("turning the board", Vec::from_iter(repeat(&["v"], 100))),
        (
            "typing moves, playing and undoing them",
            Vec::from_iter(repeat(&["h", "3", "\r", "h", "6", "\r", "u", "u"], 50)),
        ),
        ("the menu and the help", Vec::from_iter(repeat(&["m", "\x1b", "?", "\x1b"], 50))),
    ];
    let mut times = Vec::new();
    for (_, keys) in &kinds {
        times.push(time_keys(&mut terminal, keys.iter().copied())?);
    }
    let spread = |times: &[f64]| {
        let [middle, slowest] = [50, 100].map(|percent| percentile(times.iter().copied(), percent));
        format!("{} keys, median {middle:.2}, slowest {slowest:.2}", times.len())
    };
    let detail = format!("{}; {moves} moves open, engine running", spread(&times.concat()));
    report::row("key to frame, 99th percentile, in ms", percentile(times.concat(), 99), Target::Under(2.0), &detail);
    for ((kind, _), times) in kinds.iter().zip(times) {
        report::row(&format!("  {kind}"), percentile(times.iter().copied(), 99), Target::None, &spread(&times));
    }
    Ok(())
}

/// A key should cost the same however long the game is.
pub fn keys_in_a_review() -> Outcome {
    for half_moves in [400, 4000] {
        let (home, (game, next)) = (tempfile::tempdir()?, samples::long_review(half_moves)?);
        fs::write(home.path().join("long.pgn"), game)?;
        let mut terminal = Terminal::start(home.path(), &["long.pgn"])?;
        terminal.until_words("Review")?;
        let typed = Vec::from_iter(next.chars().map(String::from));
        let round =
            [",", ",", "{", "}", HOME, END].into_iter().chain(typed.iter().map(String::as_str)).chain(["\r", "u"]);
        let times = time_keys(&mut terminal, round.clone().cycle().take(40 * round.count()))?;
        let detail = format!("{} keys, median {:.2}", times.len(), median(times.clone()));
        let what = format!("key in a review of {half_moves} half-moves, 99th percentile, in ms");
        report::row(&what, percentile(times, 99), Target::Under(2.0), &detail);
    }
    Ok(())
}

pub fn start() -> Outcome {
    let once = |_| {
        let home = tempfile::tempdir()?;
        let mut terminal = Terminal::start(home.path(), &[])?;
        Ok(milliseconds(terminal.started, terminal.until_words("White to move")?))
    };
    let times = (0..30).map(once).collect::<Outcome<Vec<f64>>>()?;
    let detail = format!("median of 30; slowest {:.2}", percentile(times.iter().copied(), 100));
    report::row("start to first frame, in ms", median(times), Target::Under(20.0), &detail);
    Ok(())
}

/// The sum over a process's threads of the numbers on the lines of their status that hold `field`.
fn status_sum(process: u32, field: &str) -> Outcome<f64> {
    let mut sum = 0.0;
    for thread in fs::read_dir(format!("/proc/{process}/task"))? {
        sum += status_figure(&fs::read_to_string(thread?.path().join("status"))?, field);
    }
    Ok(sum)
}

fn status_figure(status: &str, field: &str) -> f64 {
    let lines = status.lines().filter(|line| line.contains(field));
    lines.filter_map(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok()).sum()
}

pub fn rest() -> Outcome {
    const WATCH: Duration = Duration::from_secs(10);
    if !cfg!(target_os = "linux") {
        report::skipped("at rest", "this reads Linux's /proc");
        return Ok(());
    }
    for (when, keys, words) in [("after some moves", "e4\re5\rNf3\r", "2.Nf3"), ("after a hint", "e4\ri", "Hint")] {
        let home = tempfile::tempdir()?;
        let mut terminal = Terminal::start(home.path(), &[])?;
        terminal.until_words("White to move")?;
        terminal.press(keys)?;
        terminal.until_words(words)?;
        // The built-in engine keeps its memory for five seconds after a search.
        sleep(Duration::from_secs(7));
        let process = terminal.process_id().ok_or("The program has no process id")?;
        let before = status_sum(process, "ctxt_switches")?;
        sleep(WATCH);
        let wake_ups = status_sum(process, "ctxt_switches")? - before;
        report::row(&format!("at rest {when}: wake-ups"), wake_ups, Target::AtMost(0.0), &format!("in {WATCH:?}"));
        let resident = status_figure(&fs::read_to_string(format!("/proc/{process}/status"))?, "VmRSS") * 1024.0 / 1e6;
        report::row("  resident memory, in MB", resident, Target::AtMost(15.0), "");
    }
    Ok(())
}
