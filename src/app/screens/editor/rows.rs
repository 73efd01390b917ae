//! Entering a position one row at a time.

use super::open_with;
use crate::app::overlays::{Field, Form};
use crate::app::{Model, Reply};
use crate::chess::{File, Rank, Setup, Square};
use crate::notation::position_text::read_row;

const INSTRUCTIONS: &str = "Type the eight rows, from rank 8 at the top down to rank 1. A row is eight characters: - for an empty \
    square, or k, q, r, b, n, p for king, queen, rook, bishop, knight, pawn. Lower case is White, capitals are Black.";

pub(crate) fn start(model: &mut Model) -> Reply {
    ask(model, Setup::default(), Vec::new())
}

fn ask(model: &mut Model, so_far: Setup, typed: Vec<String>) -> Reply {
    let rank = Rank::at(7 - typed.len() as u8);
    let intro = if typed.is_empty() { INSTRUCTIONS.into() } else { typed.join("\n") };
    let field = Field::text(&format!("Rank {rank}"), "").help("Such as ---n-k--, where lower case is White.");
    let form = Form::prompt(format!("Row {} of 8", typed.len() + 1), field, move |model, text| {
        let (mut setup, mut typed) = (so_far, typed.clone());
        for (file, piece) in File::all().zip(read_row(text)?) {
            setup.board.set(Square::new(file, rank), piece);
        }
        setup.castling = setup.usual_castling();
        typed.push(format!("Rank {rank}: {}", text.trim()));
        open_with(model, setup)?;
        if typed.len() < 8 {
            return ask(model, setup, typed);
        }
        let score = model.settings.values.score(&setup.board).verdict();
        model.say(format!("That is all eight rows. {score}"))
    });
    model.open(form.intro(intro))
}
