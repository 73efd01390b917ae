//! The line for entry and messages, and the hint bar under it.

use ratatui::layout::Rect;

use super::Strip;
use crate::app::core::{Core, Decorations, Features, Focus, Hint, HintBar, Rank, command};
use crate::app::widgets::{Row, Tone, key_hints, paragraph};

const MOST_MESSAGE_ROWS: usize = 5;

/// A message that is too long for its line grows upward, over the panes' lower edge.
pub(super) fn message(core: &Core, line: Rect, decorations: Decorations) -> Strip {
    let width = usize::from(line.width);
    let mut rows = paragraph(core.message.tone, &core.message.text, width);
    rows.truncate(MOST_MESSAGE_ROWS);
    rows.extend(decorations.standing_notice.iter().flat_map(|notice| paragraph(Tone::Strong, notice, width)));
    let entry = &core.tab.view.entry;
    if !entry.text().is_empty() {
        let typed = Row::of(Tone::Accent, "> ").join(entry.field.row(width * 2 / 3)).add(Tone::Plain, " ");
        let beside = match &rows[..] {
            [] => decorations.completions,
            [only] if typed.width() + only.width() <= width => rows.remove(0),
            _ => Row::default(),
        };
        rows.push(typed.join(beside));
    }
    rows.drain(..rows.len().saturating_sub(line.bottom().into()));
    let height = rows.len() as u16;
    Strip { area: Rect { y: line.bottom() - height, height, ..line }, rows }
}

/// Returns the keys that matter most just now. Each can be clicked.
pub(super) fn hint_bar(core: &Core, features: &dyn Features, width: usize) -> Row {
    if let Some(dialog) = core.dialogs.top() {
        return dialog.hints();
    }
    if !core.tab.view.entry.text().is_empty() {
        return key_hints(&[("⏎", "play"), ("Tab", "complete"), ("Esc", "clear")]);
    }
    let owner = features.board_owner(&core.tab.activity);
    let HintBar { lead, hints } =
        of_focus(core, features).or_else(|| owner.hint_bar(core)).unwrap_or_else(|| usual(core, features));
    let item = |Hint { command, word, .. }| {
        let key = core.keymap.keys(command).next().map_or_else(|| core.label(command), |key| key.short());
        let word = if word.is_empty() { "  ".into() } else { format!(" {word}  ") };
        Row::default().link(Tone::Accent, key, command).link(Tone::Dim, word, command)
    };
    // These two lead to everything else, so they are never dropped.
    let tail = Rank::Basic.of(&[(command::MENU, "menu"), (command::HELP, "help")]);
    let tail = tail.into_iter().map(item).fold(Row::default(), Row::join).trim_end();
    let mut row = if width >= 50 { key_hints(lead.as_slice()) } else { Row::default() };
    for hint in hints.into_iter().map(item) {
        if row.width() + hint.width() + tail.width() <= width {
            row = row.join(hint);
        }
    }
    row.join(tail)
}

/// Returns the bar for a pane other than the board, or for a piece in hand.
fn of_focus(core: &Core, features: &dyn Features) -> Option<HintBar> {
    let (lead, hints): (_, &[_]) = match core.tab.view.focus {
        Focus::Moves => return Some(of_moves(core, features)),
        Focus::Panel { .. } => (("↑↓", "choose"), &[(command::PANEL_CHOOSE, "select"), (command::NEXT_PANE, "pane")]),
        Focus::Board if core.tab.view.hand.selected.is_some() && core.tab.activity.draft().is_none() => {
            (("←→↑↓", "choose a square"), &[(command::SELECT, "put down"), (command::CANCEL, "cancel")])
        }
        Focus::Board => return None,
    };
    Some(HintBar { lead: Some(lead), hints: Rank::Basic.of(hints) })
}

/// A reader keeps what the features suggest, and gets the keys that annotate in place of those that play.
fn of_moves(core: &Core, features: &dyn Features) -> HintBar {
    let mut hints = usual(core, features).hints;
    hints.retain(|hint| matches!(hint.rank, Rank::Urgent | Rank::Suggested));
    hints.extend(Rank::Basic.of(&[
        (command::CANCEL, "board"),
        (command::COMMENT, "comment"),
        (command::SYMBOL, "symbol"),
        (command::SAVE, "save"),
    ]));
    if core.tab.document.lineage().fork.is_some() {
        hints.splice(..0, Rank::Basic.of(&[(command::PROMOTE, "promote"), (command::DELETE_VARIATION, "remove")]));
    }
    HintBar { lead: Some(("←→", "step")), hints }
}

fn usual(core: &Core, features: &dyn Features) -> HintBar {
    let mut offered: Vec<Hint> = features.shown(core).into_iter().flat_map(|feature| feature.hints(core)).collect();
    offered.sort_by_key(|hint| hint.rank);
    let mut hints: Vec<Hint> = Vec::new();
    for hint in offered {
        if hints.iter().all(|earlier| earlier.command != hint.command) {
            hints.push(hint);
        }
    }
    HintBar { lead: HintBar::TYPE_A_MOVE, hints }
}
