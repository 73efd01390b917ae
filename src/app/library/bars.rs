//! Results as bars, and counts as they are read at a glance.

use crate::app::rich::{Row, Tone};
use crate::library::Tally;

/// Wins, draws and losses in `width` cells, each with its percentage where that fits.
pub(super) fn result_bar(tally: Tally, width: usize) -> Row {
    let parts = [Tone::WhiteShare, Tone::DrawShare, Tone::BlackShare].into_iter().zip(tally.shares(width));
    let bar = parts.zip(tally.shares(100)).fold(Row::default(), |bar, ((tone, cells), percent)| {
        let labels = [format!("{percent}%"), percent.to_string()];
        let label = labels.iter().find(|label| label.len() <= cells).map_or("", String::as_str);
        bar.add(tone, format!("{label:^cells$}"))
    });
    bar.pad_to(width)
}

/// "463,558".
pub(super) fn grouped(count: usize) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// "1 game", "463,558 games".
pub(super) fn games(count: usize) -> String {
    format!("{} game{}", grouped(count), if count == 1 { "" } else { "s" })
}

impl Row {
    /// Cuts it to `width` cells, but does not pad it.
    pub(super) fn fit_within(self, width: usize) -> Row {
        if self.width() > width { self.fit(width) } else { self }
    }
}
