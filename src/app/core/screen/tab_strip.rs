//! The row of tabs, which shows only when there are two or more.

use ratatui::layout::Rect;

use crate::app::core::{Core, Tab, command};
use crate::app::widgets::{Row, Tone};

const WIDEST_NAME: usize = 28;
const NARROWEST_NAME: usize = 8;
/// A tab's number, its mark for unsaved work and the gaps round it.
const TRIMMINGS: usize = 7;

pub(super) fn rows(core: &Core, area: Rect) -> Vec<Row> {
    if area.is_empty() {
        return Vec::new();
    }
    let keys = [(command::PREVIOUS_TAB, " "), (command::NEXT_TAB, " switch ")];
    let keys = keys.into_iter().fold(Row::default(), |row, (command, word)| {
        row.link(Tone::Accent, core.label(command), command).link(Tone::Dim, word, command)
    });
    let (width, count) = (usize::from(area.width), core.tab_count());
    let room = width.saturating_sub(keys.width() + 1);
    let name_width = (room / count).saturating_sub(TRIMMINGS).clamp(NARROWEST_NAME, WIDEST_NAME);
    let labels: Vec<Row> = core.tabs().zip(1..).map(|(tab, number)| label(core, tab, number, name_width)).collect();

    // Tabs drop off the left until the one in front is in sight.
    let through_front = &labels[..=core.tab_index()];
    let fits = |&first: &usize| through_front[first..].iter().map(Row::width).sum::<usize>() + 2 <= room;
    let first = (0..through_front.len()).find(fits).unwrap_or(core.tab_index());
    let lead = if first > 0 { Row::of(Tone::Dim, "…") } else { Row::default() };
    vec![labels.into_iter().skip(first).fold(lead, Row::join).spread(keys, width)]
}

fn label(core: &Core, tab: &Tab, number: usize, name_width: usize) -> Row {
    let name = Row::of(Tone::Plain, tab.name()).fit_within(name_width).text();
    let mark = if tab.has_unsaved_work() { "*" } else { "" };
    let (id, tone) = (tab.id, if tab.id == core.tab.id { Tone::Selected } else { Tone::Dim });
    let show = move |core: &mut Core| {
        core.switch_to(id);
        core.announce_tab()
    };
    Row::default().link(tone, format!(" {number} {mark}{name} "), show).add(Tone::Plain, " ")
}
