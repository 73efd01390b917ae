//! What `show` prints.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::chess::{PieceValues, Setup, State};
use crate::game::{Content, NodeId};
use crate::notation::position_text;
use crate::text::capitalized;

pub(super) struct Shown {
    pub content: Content,
    /// The moves made on a free board, which keeps no history.
    pub free_moves: Vec<String>,
}

impl Shown {
    /// With no state on a free board.
    fn standing(&self) -> (Setup, Option<State>) {
        match &self.content {
            Content::Game(game) => (game.end_position().to_setup(), Some(game.state())),
            Content::Free(board) => (board.setup, None),
        }
    }

    pub fn to_json(&self, values: &PieceValues) -> Value {
        let (setup, state) = self.standing();
        let moves = match &self.content {
            Content::Game(game) => game.line_after(NodeId::ROOT).map(|node| game.san(node)).collect(),
            Content::Free(_) => self.free_moves.clone(),
        };
        let material = values.score(&setup.board);
        json!({
            "fen": setup.to_string(),
            "turn": setup.turn,
            "state": state.map_or(json!("free"), |state| json!(state)),
            "moves": moves,
            "material": {"white": material.0.white, "black": material.0.black, "leader": material.leader()},
        })
    }

    /// All of it is position text, so it can be saved and read back.
    pub fn print(&self, values: &PieceValues, out: &mut impl Write) -> io::Result<()> {
        let (setup, state) = self.standing();
        let text = position_text::write(&setup);
        let mut lines = text.lines();
        (1..=8).rev().zip(&mut lines).try_for_each(|(rank, row)| writeln!(out, "{rank}  {row}"))?;
        writeln!(out, "   a b c d e f g h\n")?;
        lines.try_for_each(|option| writeln!(out, "{option}"))?;
        writeln!(out, "# {}", status(&setup, state))?;
        let material = values.score(&setup.board);
        writeln!(out, "# White {}, Black {}. {}", material.0.white, material.0.black, material.verdict())?;
        writeln!(out, "# FEN: {setup}")
    }
}

fn status(setup: &Setup, state: Option<State>) -> String {
    let is_check = setup.validate().is_ok_and(|position| position.is_check());
    let to_move = format!("{} to move{}", setup.turn, if is_check { ", in check" } else { "" });
    match state {
        None => "Free board: the rules are off".into(),
        Some(State::Check | State::Ongoing) => to_move,
        Some(State::Checkmate) => format!("{}: {} wins", capitalized(State::Checkmate.words()), !setup.turn),
        Some(state) if state.is_claimable() => format!("{to_move}. A draw can be claimed by {}", state.words()),
        Some(state) => format!("Drawn by {}", state.words()),
    }
}
