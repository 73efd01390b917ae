//! Going to a move by its number.

use std::str::FromStr;

use crate::app::core::{Core, Reply, navigation};
use crate::app::widgets::{Field, Form, action};
use crate::chess::Color;
use crate::game::NodeId;
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
struct MoveNumber {
    number: u16,
    /// With none, it is the first move that has the number.
    side: Option<Color>,
}

impl FromStr for MoveNumber {
    type Err = String;

    fn from_str(text: &str) -> Result<MoveNumber, String> {
        let refusal =
            || format!("\"{}\" is not a move number: write 23 for White's move, 23... for Black's", excerpt(text));
        let text = text.trim().to_lowercase();
        let (digits, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(text.len()));
        let side = match rest.replace(' ', "").as_str() {
            "" | "." => None,
            "w" | ".w" | "white" | ".white" => Some(Color::White),
            ".." | "..." | "...." | "…" | ".…" | "b" | ".b" | "black" | ".black" => Some(Color::Black),
            _ => return Err(refusal()),
        };
        Ok(MoveNumber { number: digits.parse().map_err(|_| refusal())?, side })
    }
}

pub(super) fn ask(core: &mut Core) -> Reply {
    let field = Field::text("Move number", "").help("23 is White's move, and 23... or 23b is Black's.").parsed();
    core.open(Form::prompt("Go to", field, |wanted: MoveNumber| action(move |core: &mut Core| go(core, wanted))))
}

/// It looks along the line that is on the board, and then along the main line.
fn go(core: &mut Core, MoveNumber { number, side }: MoveNumber) -> Reply {
    let game = core.game()?;
    if number == 0 {
        return navigation::show(core, NodeId::ROOT);
    }
    let is_wanted = |&node: &NodeId| {
        let before = game.position_before(node);
        node != NodeId::ROOT && before.move_number() == number && side.is_none_or(|side| side == before.turn())
    };
    let in_line_to = |end: NodeId| game.ancestry(end).filter(is_wanted).last();
    match (in_line_to(game.line_end(core.here())).or_else(|| in_line_to(game.end())), game.next(NodeId::ROOT)) {
        (Some(node), _) => navigation::show(core, node),
        (None, Some(first)) => {
            let [first, last] = [first, game.end()].map(|node| game.numbered_san(node));
            Err(format!("There is no such move. The game runs from {first} to {last}").into())
        }
        (None, None) => Err("The game has no moves yet".into()),
    }
}
