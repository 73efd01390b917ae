//! Decides what the Board pane shows. `ui::board` paints it, and knows nothing else of the model.

use std::time::Duration;

use super::screens::game::{board, clocks, entry};
use super::{Focus, Model, engine};
use crate::chess::{Board, Color};
use crate::picture::{Drag, Scene};

pub(crate) struct BoardPane {
    pub scene: Scene,
    /// The player at the top, and then the one at the bottom.
    pub players: [Player; 2],
    /// White's chances from 0 to 1, while the evaluation bar is shown.
    pub white_share: Option<f64>,
}

pub(crate) struct Player {
    pub name: String,
    pub rating: Option<String>,
    pub is_to_move: bool,
    pub time_left: Option<Duration>,
    pub is_clock_running: bool,
}

pub(crate) fn board_pane(model: &Model) -> BoardPane {
    let players = [!model.bottom_side, model.bottom_side].map(|color| player(model, color));
    BoardPane { scene: scene(model), players, white_share: engine::white_share(model) }
}

fn scene(model: &Model) -> Scene {
    let mut scene = match (model.document.game(), &model.editor) {
        (Some(game), None) => Scene::of_node(game, model.document.current(), model.bottom_side),
        _ => Scene::new(model.shown_setup().board, model.bottom_side),
    };
    let input = &model.board;
    scene.marks = model.marks();
    scene.culprits = input.culprits;
    scene.cursor = (model.focus == Focus::Board).then_some(input.cursor);
    scene.selected = input.selected.or(input.arrow_from).into_iter().collect();
    scene.destinations = board::destinations(model);
    if let Some(typed) = entry::candidates(model).filter(|typed| typed.are_on_board && !typed.moves.is_empty()) {
        scene.selected = typed.moves.iter().map(|mv| mv.from()).collect();
        scene.destinations = typed.moves.iter().map(|mv| mv.destination()).collect();
    }
    if let Some(from) = input.pressed.filter(|&from| input.selected == Some(from) && from != input.cursor) {
        let (column, row) = scene.place_of(input.cursor);
        scene.drag = Some(Drag { from, pointer: (f32::from(column) + 0.5, f32::from(row) + 0.5) });
    }
    // A judgement would give an exercise away, as its moves would.
    if !model.shows_moves() {
        scene.badge = None;
    }
    if model.settings.board.blindfold && model.editor.is_none() {
        scene.pieces = Board::default();
    }
    scene
}

fn player(model: &Model, color: Color) -> Player {
    let game = if model.editor.is_none() { model.document.game() } else { None };
    Player {
        name: game.and_then(|game| game.tags.player(color)).map_or(color.to_string(), String::from),
        rating: game.and_then(|game| game.tags.known(color.pick("WhiteElo", "BlackElo"))).map(String::from),
        is_to_move: game.is_some() && model.document.setup().turn == color,
        time_left: game.and_then(|_| clocks::shown(model, color)),
        is_clock_running: model.document.sheet().clock.is_some_and(|clock| clock.running() == Some(color)),
    }
}
