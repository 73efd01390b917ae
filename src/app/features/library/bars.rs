//! Results as bars.

use crate::app::widgets::{Row, Tone};
use crate::library::Tally;

/// Wins, draws and losses in `width` cells, each with its percentage where that fits.
pub(super) fn result_bar(tally: Tally, width: usize) -> Row {
    let parts = [Tone::WhiteShare, Tone::DrawShare, Tone::BlackShare].into_iter().zip(tally.shares(width));
    let bar = parts.zip(tally.shares(100)).fold(Row::default(), |bar, ((tone, cells), percent)| {
        // A label that filled its part would run into the next.
        let label = Some(format!("{percent}%")).filter(|label| label.len() < cells).unwrap_or_default();
        bar.add(tone, format!("{label:^cells$}"))
    });
    bar.pad_to(width)
}
