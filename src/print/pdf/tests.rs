use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::columns::Galley;
use super::lines::break_lines;
use super::strip::{Item, Role, Strip};
use super::typeface::{Glyph, STYLES, Typeface, width};
use crate::game::Content;
use crate::print::book::{Block, Chapter, Style, Task};
use crate::print::{Options, PrintError, PrintFormat, print};

fn typeface() -> Typeface {
    Typeface::new().expect("the built-in fonts")
}

fn content(pgn: &str) -> Content {
    Content::Game(pgn.parse().expect("a game"))
}

fn symbols<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> String {
    glyphs.into_iter().filter(|glyph| !glyph.is_gap).map(|glyph| glyph.symbol).collect()
}

/// A strip that is known by the name of its bookmark.
fn named(name: impl ToString, role: Role, height: f32) -> Strip {
    let mut strip = Strip { role, height, is_kept_with_next: role == Role::Heading, ..Strip::default() };
    strip.add(0.0, 0.0, Item::Bookmark(name.to_string()));
    if role == Role::Diagram {
        strip.stand_in = Some(Box::new(named("see", Role::Text, 10.0)));
    }
    strip
}

fn names(column: &[Strip]) -> Vec<&str> {
    let items = column.iter().flat_map(|strip| &strip.items);
    items
        .filter_map(|placed| if let Item::Bookmark(name) = &placed.item { Some(name.as_str()) } else { None })
        .collect()
}

fn galley(strips: impl IntoIterator<Item = Strip>) -> Galley {
    let mut galley = Galley::default();
    galley.extend(strips);
    galley
}

#[test]
fn latin_greek_and_cyrillic_are_in_every_style() {
    let mut typeface = typeface();
    for style in STYLES {
        typeface.shape("Réti Łódź Şahin Kınalı Lê Quang Liêm Þór Ξένος ΐ Ёжик Їжак Ђорђе „“«»½–—…", style);
    }
    assert_eq!(typeface.missing, [].into());
}

#[test]
fn the_font_has_the_symbol_of_every_glyph_that_has_one() {
    let mut typeface = typeface();
    let nags: String = (1..=u8::MAX).map(|number| format!("${number} ")).collect();
    for block in Chapter::of(&content(&format!("1. e4 {nags} (1. d4 {nags}) -- *")), false).blocks {
        if let Block::Paragraph(paragraph) = block {
            assert!(!typeface.set_paragraph(&paragraph, 200.0).is_empty());
        }
    }
    assert_eq!(typeface.missing, [].into());
}

#[test]
fn a_character_that_the_font_lacks_is_replaced_and_remembered() {
    let mut typeface = typeface();
    assert_eq!(symbols(&typeface.shape("丁♘f3", Style::Bold)), "\u{fffd}Nf3");
    assert_eq!(typeface.missing, ['丁'].into());
}

#[test]
fn random_paragraphs_lose_nothing_and_keep_within_the_column() {
    let (mut typeface, mut dice) = (typeface(), fastrand::Rng::with_seed(14));
    for _ in 0..100 {
        let mut text = String::new();
        for _ in 0..dice.usize(..60) {
            let length = if dice.u8(..20) == 0 { 150 } else { dice.usize(1..10) };
            text.extend((0..length).map(|_| dice.alphanumeric()).chain([' ']));
        }
        let (glyphs, measure) = (typeface.shape(&text, Style::Regular), 10.0 + 20.0 * dice.f32());
        let lines = break_lines(&glyphs, measure, true);
        assert_eq!(symbols(lines.iter().flatten()), symbols(&glyphs));
        assert!(lines.iter().all(|line| width(line) < measure + 0.01), "{text}");
    }
}

#[test]
fn justified_lines_fill_the_column_but_for_the_last() {
    let glyphs = typeface().shape(&"to be or not ".repeat(12), Style::Regular);
    let is_full = Vec::from_iter(break_lines(&glyphs, 26.0, true).iter().map(|line| width(line) > 25.99));
    assert_eq!(is_full, [true, true, false]);
}

#[test]
fn a_heading_goes_to_the_next_column_with_its_first_line() {
    let strips = [named("a", Role::Text, 75.0), named("head", Role::Heading, 20.0), named("b", Role::Text, 10.0)];
    let [left, right] = galley(strips).take_page(100.0);
    assert_eq!([names(&left), names(&right)], [vec!["a"], vec!["head", "b"]]);
}

#[test]
fn text_fills_the_gap_that_a_diagram_would_leave_but_the_next_game_does_not() {
    let roles = [Role::Text, Role::Diagram, Role::Text, Role::Heading, Role::Text];
    let strips = roles.into_iter().zip([150.0, 180.0, 10.0, 10.0, 10.0]).enumerate();
    let [left, right] = galley(strips.map(|(name, (role, height))| named(name, role, height))).take_page(300.0);
    assert_eq!([names(&left), names(&right)], [["0", "see", "2"], ["1", "3", "4"]]);
}

#[test]
fn a_heading_that_is_taller_than_a_column_is_divided() {
    let [left, right] = galley((0..15).map(|name| named(name, Role::Heading, 10.0))).take_page(100.0);
    assert_eq!((left.len(), right.len()), (10, 5));
}

#[test]
fn the_last_page_has_columns_of_equal_height() {
    let [left, right] = galley((0..80).map(|name| named(name, Role::Text, 10.0))).take_balanced_page(700.0);
    assert_eq!((left.len(), right.len()), (40, 40));
}

#[test]
fn a_sheet_with_the_longest_title_and_prompts_stays_on_its_page() {
    let (mut typeface, words) = (typeface(), "Find the move. ".repeat(100));
    let content = content(&format!("{{{words}}} 1. e4 *"));
    let (task, _) = Task::all_in(&content, &Default::default(), None).next().expect("a task");
    let tasks = Vec::from_iter((1..=6).map(|number| (number, task.clone())));
    let page = typeface.set_sheet(&words, &tasks, (512.0, 686.0));
    let sides = page
        .items
        .iter()
        .filter_map(|placed| if let Item::Board { side, .. } = placed.item { Some(side) } else { None });
    assert_eq!(sides.filter(|&side| side > 90.0).count(), 6);
    assert!(page.items.iter().all(|placed| placed.y <= 686.0 && (0.0..=512.0).contains(&placed.x)));
    assert!(typeface.set_answer(1, &task, 240.0, 512.0).len() > 20, "the whole prompt is with the answer");
}

#[test]
fn cancelling_stops_the_reading_of_games() {
    let games = std::iter::repeat(content("1. e4 *"));
    let cancel_at_three = |done| if done == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let outcome = print(games, PrintFormat::Pdf, &Options::default(), &mut Vec::new(), cancel_at_three);
    assert!(matches!(outcome, Err(PrintError::Cancelled)), "{outcome:?}");
}

#[test]
fn seven_exercises_take_two_pages_and_their_answers_a_third() {
    let options = Options { exercises: true, count: NonZeroUsize::new(7), ..Options::default() };
    let games = std::iter::repeat(content("{Open the game.} 1. e4 *"));
    let printed = print(games, PrintFormat::Pdf, &options, &mut Vec::new(), |_| ControlFlow::Continue(()));
    assert_eq!(printed.expect("a sheet").summary(), "7 exercises on 3 pages");
}
