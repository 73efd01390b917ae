use std::collections::HashSet;

use tiny_skia::{Pixmap, Rect};

use super::*;
use crate::chess::{Board, Color, PieceKind, Square};
use crate::game::{Game, Ink, Mark, Nag, NodeId};

fn square(name: &str) -> Square {
    name.parse().expect("a square")
}

fn start() -> Scene {
    Scene::of_node(&Game::default(), NodeId::ROOT, Color::White)
}

/// One pixel for each unit of the drawing.
fn picture(scene: &Scene) -> Pixmap {
    let board = Rect::from_xywh(0.0, 0.0, BOARD, BOARD).expect("an area");
    rasterize(&draw(scene, &Palette::WOOD), board, 800, 800).expect("a picture")
}

fn color_at(picture: &Pixmap, x: u32, y: u32) -> Rgba {
    let pixel = picture.pixel(x, y).expect("a pixel");
    Rgba { red: pixel.red(), green: pixel.green(), blue: pixel.blue(), alpha: pixel.alpha() }
}

#[test]
fn the_bottom_side_has_its_own_pieces_and_a_dark_square_on_its_left() {
    for (side, body) in [(Color::White, Palette::WOOD.white_body), (Color::Black, Palette::WOOD.black_body)] {
        let picture = picture(&Scene { bottom_side: side, ..start() });
        assert_eq!(color_at(&picture, 2, 797), Palette::WOOD.dark);
        assert_eq!(color_at(&picture, 50, 755), body);
    }
}

#[test]
fn each_of_the_twelve_pieces_has_its_own_picture() {
    let area = Rect::from_xywh(0.0, 0.0, SQUARE, SQUARE).unwrap();
    let pieces = Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|kind| kind.of(color)));
    let pixels = |piece| rasterize(&piece_shapes(piece, &Palette::PRINT), area, 24, 24).unwrap().take();
    assert_eq!(pieces.map(pixels).collect::<HashSet<_>>().len(), 12);
}

#[test]
fn everything_in_a_scene_changes_the_picture_in_its_own_way() {
    let (e2, e4) = (square("e2"), square("e4"));
    let mut scenes = vec![
        start(),
        Scene { has_coordinates: true, ..start() },
        Scene { last_move: e2.bit(), ..start() },
        Scene { selected: e2.bit(), ..start() },
        Scene { destinations: e2.bit(), ..start() },
        Scene { destinations: e4.bit(), ..start() },
        Scene { culprits: e2.bit(), ..start() },
        Scene { check: Some(e2), ..start() },
        Scene { cursor: Some(e2), ..start() },
        Scene { cursor: Some(e2), marks: vec![Mark { ink: Ink::Red, from: e2, to: e2 }], ..start() },
        Scene { marks: vec![Mark { ink: Ink::Red, from: e2, to: e4 }], ..start() },
        Scene { drag: Some(Drag { from: e2, pointer: (4.2, 4.7) }), ..start() },
    ];
    scenes.extend((1..=6).map(|nag| Scene { badge: Some(Badge { square: e2, judgement: Nag(nag) }), ..start() }));
    let pictures: HashSet<_> = scenes.iter().map(|scene| picture(scene).take()).collect();
    assert_eq!(pictures.len(), scenes.len());
}

#[test]
fn the_head_of_a_one_square_arrow_lies_over_the_piece_and_lets_it_show_through() {
    let mut pieces = Board::default();
    pieces.set(square("a8"), Some(PieceKind::Rook.of(Color::White)));
    let marks = vec![Mark { ink: Ink::Green, from: square("a7"), to: square("a8") }];
    let over_piece = color_at(&picture(&Scene { marks, ..Scene::new(pieces, Color::White) }), 50, 83);
    assert!(over_piece.green > over_piece.red + 50, "{over_piece:?}");
    assert!(over_piece.red > Palette::WOOD.ink(Ink::Green).red + 30, "{over_piece:?}");
}

#[test]
fn a_node_shows_its_move_its_check_its_judgement_and_its_marks() {
    let game: Game = "1. e4 f5 2. Qh5+?! {[%cal Rh5e8]} *".parse().unwrap();
    let scene = Scene::of_node(&game, game.subtree(NodeId::ROOT).last().unwrap(), Color::White);
    assert_eq!(scene.last_move, square("d1").bit() | square("h5").bit());
    assert_eq!(scene.check, Some(square("e8")));
    assert_eq!(scene.badge, Some(Badge { square: square("h5"), judgement: Nag::INACCURACY }));
    assert_eq!(scene.marks, [Mark { ink: Ink::Red, from: square("h5"), to: square("e8") }]);
}

#[test]
fn a_second_arrow_on_the_same_squares_leaves_the_first_its_colour() {
    let [red, blue] = [Ink::Red, Ink::Blue].map(|ink| Mark { ink, from: square("e2"), to: square("e4") });
    let shapes = |marks| draw(&Scene { marks, ..start() }, &Palette::WOOD);
    assert_eq!(shapes(vec![red, blue]), shapes(vec![red]));
}
