//! The Status pane: turn, check and result.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::app::layout::inside;
use crate::app::rich::{Row, Tone};
use crate::app::screens::game::ending;
use crate::app::{Model, engine, library};
use crate::chess::State;
use crate::game::{Game, GameResult};
use crate::text::{capitalized, counted};

pub(super) fn draw(canvas: &mut Canvas<'_>, model: &Model, pane: Rect) {
    canvas.pane(pane, "Status", false);
    let rows = match (&model.editor, model.document.game()) {
        (Some(editor), _) => {
            let faults = editor.setup.faults().len();
            let verdict = if faults == 0 {
                Row::of(Tone::Good, "Valid: Enter plays from here")
            } else {
                Row::of(Tone::Bad, counted(faults, "fault"))
            };
            [Row::of(Tone::Plain, format!("Setting up, {} to move", editor.setup.turn)), verdict]
        }
        (None, None) => [Row::of(Tone::Strong, "Free moves"), Row::of(Tone::Dim, "the rules are off")],
        (None, Some(game)) => of_game(model, game),
    };
    canvas.rows(&rows, inside(pane));
}

fn of_game(model: &Model, game: &Game) -> [Row; 2] {
    let here = model.document.current();
    let (position, state) = (game.position(here), game.state_at(here));
    let checkers = || Row::of(Tone::Dim, format!("by {}", position.board().describe(position.checkers())));
    let result = game.result_at(here);
    if result != GameResult::Unfinished {
        let verdict = Row::of(Tone::Strong, format!("{} {result} ", ending::verdict(result)));
        return match state {
            State::Checkmate => [verdict.add(Tone::Alarm, " CHECKMATE "), checkers()],
            _ if state.is_over() => [verdict, Row::of(Tone::Dim, format!("by {}", state.words()))],
            _ => [verdict, Row::of(Tone::Dim, ending::cause(game).unwrap_or_default())],
        };
    }
    let mut turn = Row::of(Tone::Plain, format!("{} to move ", position.turn()));
    if position.is_check() {
        turn = turn.add(Tone::Alarm, " CHECK ").add(Tone::Plain, " ");
    }
    let activity = match () {
        () if model.engines.is_paused => "paused",
        () if engine::is_thinking(model) => "thinking…",
        () if !game.is_main_line(here) && model.shows_moves() => "variation",
        () => "",
    };
    let detail = match state {
        _ if state.is_claimable() => Row::of(Tone::Warning, format!("{}: draw claim", capitalized(state.words()))),
        State::Check => checkers(),
        _ => Row::of(
            Tone::Dim,
            library::opening_name(model).unwrap_or_else(|| format!("move {}", position.move_number())),
        ),
    };
    [turn.add(Tone::Warning, activity), detail]
}
