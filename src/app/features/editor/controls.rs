//! The editor's panel: pieces to click, the rights, and every fault.

use super::changes::castling_rook;
use super::{
    BLACK_LONG, BLACK_SHORT, CLEAR, EDITOR_ROWS, EN_PASSANT, Editor, INITIAL, PLAY_FREE, TURN, Tool, WHITE_LONG,
    WHITE_SHORT,
};
use crate::app::core::command::EDITOR_PLAY;
use crate::app::core::{CommandId, Core, Reply};
use crate::app::widgets::{Panel, Row, Tone, ids, paragraph};
use crate::chess::{CastlingSide, Color, PieceKind, Setup};
use crate::library::PiecePattern;

ids!(PanelId: CONTROLS);

pub(super) fn panel(core: &Core, setup: Setup, tool: Tool) -> Panel<'_> {
    Panel::new(CONTROLS, "Set up", move |room| rows(core, &setup, tool, room.width))
}

/// A pattern has no side to move, no rights and no faults.
pub(super) fn pattern_panel(core: &Core, setup: Setup, tool: Tool) -> Panel<'_> {
    Panel::new(CONTROLS, "Pattern", move |room| {
        let mut rows = vec![
            tools(Color::White, (Tool::Hand, "hand"), tool),
            tools(Color::Black, (Tool::Erase, "erase"), tool),
            control(core, EDITOR_PLAY, "find", Tone::Plain).join(control(core, CLEAR, "clear", Tone::Dim)),
        ];
        rows.extend(paragraph(Tone::Strong, &PiecePattern::text_of(&setup.board), room.width));
        let advice = "The other squares may hold anything. The list's search form can add what must not be there.";
        rows.extend(paragraph(Tone::Dim, advice, room.width));
        rows
    })
}

fn control(core: &Core, command: CommandId, label: &str, tone: Tone) -> Row {
    Row::default().link(Tone::Accent, core.label(command), command).link(tone, format!(" {label}  "), command)
}

fn rows(core: &Core, setup: &Setup, tool: Tool, width: usize) -> Vec<Row> {
    let control = |command, label: &str, tone| control(core, command, label, tone);
    let castling = |color: Color, commands: [CommandId; 2]| {
        let mut row = Row::of(Tone::Dim, format!("{color} "));
        for (side, command) in CastlingSide::ALL.into_iter().zip(commands) {
            let tick = if castling_rook(setup, color, side).is_some() { 'x' } else { ' ' };
            row = row.join(control(command, &format!("[{tick}] {}", side.san()), Tone::Plain));
        }
        row
    };
    let turn = format!("{} to move", setup.turn);
    let en_passant = format!("e.p. {}", setup.en_passant.map_or("none".into(), |square| square.to_string()));
    let mut rows = vec![
        tools(Color::White, (Tool::Hand, "hand"), tool),
        tools(Color::Black, (Tool::Erase, "erase"), tool),
        control(TURN, &turn, Tone::Plain).join(control(EN_PASSANT, &en_passant, Tone::Plain)),
        castling(Color::White, [WHITE_SHORT, WHITE_LONG]),
        castling(Color::Black, [BLACK_SHORT, BLACK_LONG]),
        control(CLEAR, "clear", Tone::Dim).join(control(INITIAL, "usual start", Tone::Dim)),
        control(EDITOR_ROWS, "row by row", Tone::Dim).join(control(PLAY_FREE, "free moves", Tone::Dim)),
    ];
    rows.extend(setup.faults().iter().flat_map(|fault| paragraph(Tone::Bad, &fault.to_string(), width)));
    rows
}

/// Returns one side's pieces, and then one more tool.
fn tools(color: Color, (last, name): (Tool, &str), in_hand: Tool) -> Row {
    let pieces = PieceKind::ALL.into_iter().rev().map(|kind| kind.of(color));
    let tools = pieces.map(|piece| (Tool::Place(piece), piece.letter().to_string())).chain([(last, name.into())]);
    tools.fold(Row::of(Tone::Dim, color.to_string()), |row, (tool, label)| {
        let tone = if tool == in_hand { Tone::Selected } else { Tone::Strong };
        row.link(tone, format!(" {label} "), move |editor: &mut Editor, core: &mut Core| take_up(editor, core, tool))
    })
}

fn take_up(editor: &mut Editor, core: &mut Core, tool: Tool) -> Reply {
    (editor.tool, core.tab.view.hand.selected) = (tool, None);
    core.say(match tool {
        Tool::Hand => "Click or drag pieces to move them".into(),
        Tool::Place(piece) => format!("Click squares to place a {piece}"),
        Tool::Erase => "Click pieces to remove them".into(),
    })
}
