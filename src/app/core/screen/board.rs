//! Decides what the Board pane shows. `ui::board` paints it, and knows nothing else of the model.

use std::time::Duration;

use super::layout::BoardLayout;
use crate::app::core::{Core, Decorations, Features, Focus, clocks, play};
use crate::app::widgets::{Row, Tone};
use crate::chess::{Board, Color, File, Piece, Rank, Square};
use crate::game::Mark;
use crate::picture::{Drag, Scene};

pub(crate) struct BoardPane {
    pub layout: BoardLayout,
    pub has_focus: bool,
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

impl BoardPane {
    pub(super) fn of(core: &Core, layout: BoardLayout, decorations: &Decorations, has_focus: bool) -> BoardPane {
        let players = [!layout.bottom_side, layout.bottom_side].map(|color| player(core, color));
        let scene = Scene { drag: drag(core, &layout), ..scene(core, decorations) };
        BoardPane { layout, has_focus, scene, players, white_share: decorations.white_share }
    }
}

fn scene(core: &Core, decorations: &Decorations) -> Scene {
    let (view, hand) = (&core.tab.view, core.tab.view.hand);
    let mut scene = match core.tab.shown_game() {
        Some(game) => Scene::of_node(game, core.here(), view.bottom_side),
        None => Scene::new(core.tab.shown_setup().board, view.bottom_side),
    };
    // The game's own marks and judgements would give an exercise away, as its moves would.
    if !core.tab.activity.shows_moves() {
        (scene.marks, scene.badge) = (Vec::new(), None);
    }
    scene.marks.extend(&decorations.marks);
    scene.culprits = hand.culprits;
    scene.cursor = (view.focus == Focus::Board).then_some(view.cursor);
    if decorations.typed_moves.is_empty() {
        scene.selected = hand.held().into_iter().collect();
        scene.destinations = play::destinations(core);
    } else {
        scene.selected = decorations.typed_moves.iter().map(|mv| mv.from()).collect();
        scene.destinations = decorations.typed_moves.iter().map(|mv| mv.destination()).collect();
    }
    if core.settings.board.blindfold && core.tab.activity.draft().is_none() {
        scene.pieces = Board::default();
    }
    scene
}

fn drag(core: &Core, layout: &BoardLayout) -> Option<Drag> {
    let hand = core.tab.view.hand;
    let from = hand.pressed.filter(|&from| hand.selected == Some(from))?;
    Some(Drag { from, pointer: layout.point_of(hand.dragged_to?) })
}

/// Returns the arrows and marked squares that the board shows.
pub(crate) fn marks(core: &Core, features: &dyn Features) -> Vec<Mark> {
    scene(core, &Decorations::of(core, features)).marks
}

fn player(core: &Core, color: Color) -> Player {
    let game = core.tab.shown_game();
    Player {
        name: game.and_then(|game| game.tags.player(color)).map_or(color.to_string(), String::from),
        rating: game.and_then(|game| game.tags.known(color.pick("WhiteElo", "BlackElo"))).map(String::from),
        is_to_move: game.is_some_and(|game| game.position(core.here()).turn() == color),
        time_left: game.and_then(|_| clocks::shown(core, color)),
        is_clock_running: core.tab.document.sheet().clock.is_some_and(|clock| clock.running() == Some(color)),
    }
}

/// Returns a small board from White's side, 24 cells by 8, for previews.
pub(crate) fn diagram(board: &Board) -> Vec<Row> {
    let square = |row: Row, square: Square| {
        let piece = board.piece_at(square);
        let is_piece_light = piece.map(|piece| piece.color == Color::White);
        let tone = Tone::Square { is_light: square.is_light(), is_piece_light };
        row.add(tone, format!(" {} ", piece.map_or(' ', Piece::letter)))
    };
    Rank::all().rev().map(|rank| File::all().map(|file| Square::new(file, rank)).fold(Row::default(), square)).collect()
}
