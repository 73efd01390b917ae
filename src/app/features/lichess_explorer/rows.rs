//! The rows of the panel of Lichess's explorer.

use super::{AskExplorer, LichessExplorer, using};
use crate::app::core::{Core, command, play};
use crate::app::widgets::{Row, Tone, paragraph};
use crate::online::{ExplorerAnswer, ExplorerGames, ExplorerMove, OnlineError};
use crate::settings::OnlineExplorer;

/// In at most five cells: "1234", "56k", "7.8M".
fn rounded(count: u64) -> String {
    match count {
        0..10_000 => count.to_string(),
        10_000..1_000_000 => format!("{}k", count / 1_000),
        1_000_000..10_000_000 => format!("{:.1}M", (count / 100_000) as f64 / 10.0),
        10_000_000..1_000_000_000 => format!("{}M", count / 1_000_000),
        _ => format!("{:.1}B", (count / 100_000_000).min(999) as f64 / 10.0),
    }
}

pub(super) fn title(games: ExplorerGames, answer: Option<&ExplorerAnswer>) -> String {
    let whose = if games == ExplorerGames::Masters { "Masters" } else { "Lichess" };
    match answer.map(ExplorerAnswer::games) {
        None => whose.into(),
        Some(1) => format!("{whose}: 1 game"),
        Some(count) => format!("{whose}: {} games", rounded(count)),
    }
}

pub(super) fn without_answer(failure: Option<&OnlineError>, width: usize) -> Vec<Row> {
    let Some(failure) = failure else { return vec![Row::of(Tone::Dim, "Asking Lichess…")] };
    let login = failure.calls_for_login().then(|| Row::of(Tone::Accent, "Log in").on_click(command::LOGIN));
    let again = Row::of(Tone::Accent, "Ask again").on_click(LichessExplorer::ask_again);
    paragraph(Tone::Bad, &failure.to_string(), width).into_iter().chain(login).chain([again]).collect()
}

pub(super) fn of_answer(asked: &AskExplorer, answer: &ExplorerAnswer, width: usize) -> Vec<Row> {
    let (position, moves) = (asked.position, answer.moves(&asked.position));
    let san_width = moves.iter().map(|known| position.san(known.mv).len()).max().unwrap_or(0);
    let row = |known: &ExplorerMove| {
        let (mv, row) = (known.mv, Row::of(Tone::Strong, format!("{:<san_width$}", position.san(known.mv))));
        let row = row.add(Tone::Plain, format!(" {:>5} ", rounded(known.games)));
        let bar = result_bar(known, width.saturating_sub(row.width()));
        row.join(bar).on_click(move |core: &mut Core| {
            core.position()?.play(mv)?;
            play::user_move(core, mv)
        })
    };
    let mut rows: Vec<Row> = moves.iter().map(row).collect();
    rows.extend(rows.is_empty().then(|| Row::of(Tone::Dim, "No game goes on from here")));
    let (words, other) = match asked.games {
        ExplorerGames::Lichess => ("Masters' games instead", OnlineExplorer::Masters),
        ExplorerGames::Masters => ("Lichess's games instead", OnlineExplorer::Lichess),
    };
    rows.push(Row::of(Tone::Accent, words).on_click(using(other)));
    rows
}

/// Wins, draws and losses in `width` cells, each with its percentage where that fits.
fn result_bar(known: &ExplorerMove, width: usize) -> Row {
    let (mut bar, mut so_far) = (Row::default(), 0.0);
    for (tone, count) in [Tone::WhiteShare, Tone::DrawShare, Tone::BlackShare].into_iter().zip(known.results) {
        let share = count as f64 / known.games.max(1) as f64;
        so_far += share;
        let cells = ((so_far * width as f64).round() as usize).min(width).saturating_sub(bar.width());
        let label = Some(format!("{:.0}%", share * 100.0)).filter(|label| label.len() < cells).unwrap_or_default();
        bar = bar.add(tone, format!("{label:^cells$}"));
    }
    bar
}
