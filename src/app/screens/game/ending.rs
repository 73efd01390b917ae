//! Ending a game by resignation, agreement, claim or time.

use super::play;
use crate::app::document::{EditKind, Seat};
use crate::app::overlays::Confirm;
use crate::app::rich::Tone;
use crate::app::{Model, Reply, engine};
use crate::chess::Color;
use crate::game::{Ending, Game, GameResult};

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
    game.tags.ending_cause()
}

/// "White wins" or "Draw".
pub(crate) fn verdict(result: GameResult) -> String {
    if let GameResult::Win(winner) = result { format!("{winner} wins") } else { "Draw".into() }
}

/// Records the result at the end of the main line, as one edit.
pub(crate) fn finish(model: &mut Model, ending: &Ending) -> Reply {
    let Ending { result, cause, .. } = ending;
    need_unfinished(model)?;
    model.document.edit(EditKind::Ending, format!("the result ({cause})"), |edit| {
        edit.change_tags(|tags| tags.set_ending(ending));
        edit.game().end()
    });
    model.say_in(Tone::Strong, format!("{cause}. {}: {result}", verdict(*result)))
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
            finish(model, &Ending::resignation(&model.game()?.end_position(), loser))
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
    let game = model.game()?;
    if let Some(ending) = Ending::claim(game.state()) {
        return finish(model, &ending);
    }
    if people(model).contains(&game.end_position().turn())
        && let Some((mv, ending)) = game.claiming_move()
    {
        let san = game.end_position().numbered_san(mv);
        model.document.go_to_end();
        play::make(model, mv)?;
        finish(model, &ending)?;
        return model.say_in(Tone::Strong, format!("{san}. {}", model.message.text));
    }
    match people(model)[..] {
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
    finish(model, &Ending::agreement())
}
