//! Entering a position one row at a time.

use crate::app::core::{Core, Reply};
use crate::app::widgets::{Field, Form, action};
use crate::chess::{File, Rank, Setup, Square};
use crate::notation::position_text::read_row;

const INSTRUCTIONS: &str = "Type the eight rows, from rank 8 at the top down to rank 1. A row is eight characters: - for an empty \
    square, or k, q, r, b, n, p for king, queen, rook, bishop, knight, pawn. Lower case is White, capitals are Black.";

pub(super) fn start(core: &mut Core) -> Reply {
    ask(core, Setup::default(), Vec::new())
}

fn rank_after(typed: &[String]) -> Rank {
    Rank::at(7 - typed.len() as u8)
}

fn ask(core: &mut Core, so_far: Setup, typed: Vec<String>) -> Reply {
    let intro = if typed.is_empty() { INSTRUCTIONS.into() } else { typed.join("\n") };
    let title = format!("Row {} of 8", typed.len() + 1);
    let field = Field::text(&format!("Rank {}", rank_after(&typed)), "");
    let submit = move |text: String| {
        let typed = typed.clone();
        action(move |core: &mut Core| take_row(core, so_far, typed.clone(), &text))
    };
    core.open(Form::prompt(title, field.help("Such as ---n-k--, where lower case is White."), submit).intro(intro))
}

fn take_row(core: &mut Core, mut setup: Setup, mut typed: Vec<String>, text: &str) -> Reply {
    let rank = rank_after(&typed);
    for (file, piece) in File::all().zip(read_row(text)?) {
        setup.board.set(Square::new(file, rank), piece);
    }
    setup.castling = setup.usual_castling();
    typed.push(format!("Rank {rank}: {}", text.trim()));
    core.tab.edit_setup(setup);
    if typed.len() < 8 {
        return ask(core, setup, typed);
    }
    let score = core.settings.values.score(&setup.board).verdict();
    core.say(format!("That is all eight rows. {score}"))
}
