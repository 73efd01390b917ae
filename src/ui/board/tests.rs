//! Scenes go in, and cells are read.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::draw_squares;
use crate::app::ColorDepth;
use crate::app::core::screen::layout::BoardLayout;
use crate::chess::{Color, Square};
use crate::game::{Game, Ink, Mark, NodeId};
use crate::picture::Scene;
use crate::settings::{Abilities, BoardSettings, PieceStyle};
use crate::ui::canvas::Canvas;

const SIZES: [Size; 5] = [Size::new(3, 1), Size::new(5, 2), Size::new(6, 3), Size::new(8, 4), Size::new(12, 6)];

fn square(name: &str) -> Square {
    name.parse().expect("a square")
}

fn mark(from: &str, to: &str) -> Mark {
    Mark { ink: Ink::Green, from: square(from), to: square(to) }
}

fn start() -> Scene {
    Scene::of_node(&Game::default(), NodeId::ROOT, Color::White)
}

/// The cells of one square, when the scene is drawn with squares of that size.
fn cells(scene: &Scene, name: &str, size: Size, pieces: PieceStyle, colors: ColorDepth) -> Vec<ratatui::buffer::Cell> {
    let squares = Rect::new(0, 0, 8 * size.width, 8 * size.height);
    let layout =
        BoardLayout { pane: None, squares, square: size, is_raised: false, bottom_side: Color::White, name_rows: None };
    let (mut buffer, settings) = (Buffer::empty(squares), BoardSettings { pieces, ..BoardSettings::default() });
    draw_squares(&mut Canvas::new(&mut buffer, &settings, colors, &Abilities::default()), scene, &layout);
    layout.cells_of(square(name)).positions().map(|cell| buffer[cell].clone()).collect()
}

fn sextants(scene: &Scene, name: &str, size: Size) -> Vec<ratatui::buffer::Cell> {
    cells(scene, name, size, PieceStyle::Sextants, ColorDepth::True)
}

fn text(cells: &[ratatui::buffer::Cell]) -> String {
    cells.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn a_new_mark_shows_under_the_cursor_at_every_size_and_depth_of_colour() {
    for name in ["e1", "e4"] {
        let cursor = Scene { cursor: Some(square(name)), ..start() };
        let both = Scene { marks: vec![mark(name, name)], ..cursor.clone() };
        let marked = Scene { cursor: None, ..both.clone() };
        for (size, &pieces) in SIZES.into_iter().flat_map(|size| PieceStyle::ALL.iter().map(move |style| (size, style)))
        {
            for colors in [ColorDepth::True, ColorDepth::Indexed, ColorDepth::Sixteen, ColorDepth::None] {
                let drawn = |scene| cells(scene, name, size, pieces, colors);
                assert!(
                    drawn(&both) != drawn(&cursor) && drawn(&both) != drawn(&marked),
                    "{size} {pieces:?} {colors:?}"
                );
            }
        }
    }
}

#[test]
fn an_arrow_with_a_clear_way_is_drawn_and_tints_nothing() {
    let (scene, size) = (Scene { marks: vec![mark("e2", "e4")], ..start() }, Size::new(8, 4));
    assert!(["e3", "e4"].iter().all(|name| text(&sextants(&scene, name, size)).contains('█')));
    assert_eq!(sextants(&scene, "e2", size), sextants(&start(), "e2", size));
}

#[test]
fn an_arrow_that_a_piece_would_hide_tints_its_squares_and_points() {
    let (scene, size) = (Scene { marks: vec![mark("d1", "d2")], ..start() }, Size::new(8, 4));
    for name in ["d1", "d2"] {
        assert_ne!(sextants(&scene, name, size)[0].bg, sextants(&start(), name, size)[0].bg);
    }
    assert!(text(&sextants(&scene, "d2", size)).contains('↑'));
}

#[test]
fn the_cursor_takes_nothing_from_the_smallest_king() {
    let size = Size::new(5, 2);
    let under_cursor = sextants(&Scene { cursor: Some(square("e1")), ..start() }, "e1", size);
    for (plain, covered) in sextants(&start(), "e1", size).iter().zip(under_cursor) {
        assert!(plain.symbol() == " " || (plain.symbol(), plain.fg) == (covered.symbol(), covered.fg));
    }
}

#[test]
fn a_judged_move_has_its_symbol_on_its_square() {
    let game: Game = "1. g4?? *".parse().unwrap();
    let scene = Scene::of_node(&game, game.end(), Color::White);
    assert!(text(&sextants(&scene, "g4", Size::new(8, 4))).contains("??"));
}
