//! The editor's panel: pieces to click, the rights, and every fault.

use super::{Tool, castling_rook, with_editor};
use crate::app::commands::{self as table, Command};
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::{Action, Model};
use crate::chess::{CastlingSide, Color, PieceKind};

pub(crate) fn panel() -> Panel {
    Panel { title: "Set up".into(), rows }
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    let Some(editor) = &model.editor else { return Vec::new() };
    let setup = &editor.setup;
    let tools = |color: Color, last: (Tool, &str)| {
        let pieces = PieceKind::ALL
            .into_iter()
            .rev()
            .map(|kind| (Tool::Place(kind.of(color)), kind.of(color).letter().to_string()));
        let mut row = Row::of(Tone::Dim, color.to_string());
        for (tool, label) in pieces.chain([(last.0, last.1.into())]) {
            row.push(
                if tool == editor.tool { Tone::Selected } else { Tone::Strong },
                format!(" {label} "),
                Some(take_up(tool)),
            );
        }
        row
    };
    let control = |command: &'static Command, label: &str, tone: Tone| {
        let mut row = Row::default();
        row.push(Tone::Accent, model.keymap.label(command), Some(command.action()));
        row.push(tone, format!(" {label}  "), Some(command.action()));
        row
    };
    let castling = |color: Color, commands: [&'static Command; 2]| {
        CastlingSide::ALL.into_iter().zip(commands).fold(
            Row::of(Tone::Dim, format!("{color} ")),
            |row, (side, command)| {
                let may = castling_rook(setup, color, side).is_some();
                row.join(control(command, &format!("[{}] {}", if may { 'x' } else { ' ' }, side.san()), Tone::Plain))
            },
        )
    };
    let en_passant = format!("e.p. {}", setup.en_passant.map_or("none".into(), |square| square.to_string()));
    let mut rows = vec![
        tools(Color::White, (Tool::Hand, "hand")),
        tools(Color::Black, (Tool::Erase, "erase")),
        control(&table::EDITOR_TURN, &format!("{} to move", setup.turn), Tone::Plain).join(control(
            &table::EDITOR_EN_PASSANT,
            &en_passant,
            Tone::Plain,
        )),
        castling(Color::White, [&table::EDITOR_WHITE_SHORT, &table::EDITOR_WHITE_LONG]),
        castling(Color::Black, [&table::EDITOR_BLACK_SHORT, &table::EDITOR_BLACK_LONG]),
        control(&table::EDITOR_CLEAR, "clear", Tone::Dim).join(control(
            &table::EDITOR_INITIAL,
            "usual start",
            Tone::Dim,
        )),
        control(&table::EDITOR_ROWS, "row by row", Tone::Dim).join(control(
            &table::EDITOR_FREE,
            "free moves",
            Tone::Dim,
        )),
    ];
    rows.extend(setup.faults().iter().flat_map(|fault| paragraph(Tone::Bad, &fault.to_string(), width)));
    rows
}

fn take_up(tool: Tool) -> Action {
    Action::new(move |model| {
        with_editor(model)?.tool = tool;
        model.board.selected = None;
        model.say(match tool {
            Tool::Hand => "Click or drag pieces to move them".into(),
            Tool::Place(piece) => format!("Click squares to place a {piece}"),
            Tool::Erase => "Click pieces to remove them".into(),
        })
    })
}
