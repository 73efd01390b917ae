//! Ending a game by resignation, agreement, claim or time.

use crate::app::document::{EditKind, Seat};
use crate::app::overlays::Confirm;
use crate::app::rich::Tone;
use crate::app::{Model, Reply, engine};
use crate::chess::Color;
use crate::game::{Game, GameResult};
use crate::text::capitalized;

pub(crate) fn need_unfinished(model: &Model) -> Reply {
    let game = model.game()?;
    game.ensure_in_play(game.end())?;
    match game.tags.result() {
        GameResult::Unfinished => Ok(()),
        result => Err(format!("The game is over already: {result}").into()),
    }
}

/// How the game ended, if its tags say.
pub(crate) fn cause(game: &Game) -> Option<String> {
    game.tags.known("Termination").filter(|cause| !cause.eq_ignore_ascii_case("normal")).map(capitalized)
}

/// "White wins" or "Draw".
pub(crate) fn verdict(result: GameResult) -> String {
    if let GameResult::Win(winner) = result { format!("{winner} wins") } else { "Draw".into() }
}

/// Records the result at the end of the main line, as one edit.
pub(crate) fn finish(model: &mut Model, result: GameResult, cause: &str) -> Reply {
    need_unfinished(model)?;
    model.document.edit(EditKind::Ending, format!("the result ({cause})"), |edit| {
        edit.change_tags(|tags| {
            tags.set("Result", result.marker());
            tags.set("Termination", cause);
        });
        edit.game().end()
    });
    model.say_in(Tone::Strong, format!("{}. {}: {result}", capitalized(cause), verdict(result)))
}

/// The user's side against an opponent; between two people, the side to move first.
fn people(model: &Model) -> Vec<Color> {
    let turn = model.document.game().map_or(Color::White, |game| game.end_position().turn());
    [turn, !turn].into_iter().filter(|&color| model.document.sheet().seats[color] == Seat::Person).collect()
}

pub(crate) fn resign(model: &mut Model) -> Reply {
    let sides = Some(people(model)).filter(|sides| !sides.is_empty()).ok_or("No person is playing this game")?;
    let answer = |confirm: Confirm, (loser, letter): (Color, char)| {
        confirm.answer(letter, format!("{loser} resigns"), move |model| {
            finish(model, GameResult::Win(!loser), &format!("{loser} resigned"))
        })
    };
    model.open(
        sides
            .into_iter()
            .zip(['y', 'o'])
            .fold(Confirm::new("Resign", "Give up the game? Undo can take it back."), answer),
    )
}

pub(crate) fn draw(model: &mut Model) -> Reply {
    let state = model.game()?.state();
    match people(model)[..] {
        _ if state.is_claimable() => finish(model, GameResult::Draw, &format!("Draw claimed by {}", state.words())),
        [offerer, other] => {
            let question = format!("{offerer} offers a draw. Does {other} agree?");
            model.open(Confirm::new("Draw", question).answer('y', "Yes, agree a draw", agree).answer(
                'n',
                "No, play on",
                |model| model.say("The draw is declined"),
            ))
        }
        [_] if !engine::accepts_draw(model) => model.say("The computer declines the draw"),
        _ => agree(model),
    }
}

fn agree(model: &mut Model) -> Reply {
    finish(model, GameResult::Draw, "Draw agreed")
}
