use std::ops::ControlFlow;

use super::*;
use crate::coach::training::repertoire::RepertoireFile;
use crate::library::{Library, Source};

/// Each is the moves, the result and how many such games there are, each against another opponent.
fn file_of(white: &str, lines: &[(&str, &str, usize)]) -> String {
    let games = lines.iter().flat_map(|&(moves, result, count)| std::iter::repeat_n((moves, result), count));
    let game =
        |(number, (moves, result))| format!("[White \"{white}\"]\n[Black \"p_{number}\"]\n\n{moves} {result}\n\n");
    games.enumerate().map(game).collect()
}

fn dossier(name: &str, color: Color) -> Result<Dossier, Error> {
    let own = [
        ("1. e4 c6 2. d4 d5 3. e5", "1-0", 4),
        ("1. e4 c6 2. b3 d5", "0-1", 3),
        ("1. e4 e5 2. Nf3", "1-0", 2),
        ("1. d4 d5", "1-0", 1),
    ];
    let theory = [("1. e4 c6 2. d4 d5 3. e5", "1-0", 20), ("1. e4 e5 2. Nf3", "0-1", 20), ("1. d4 d5", "1-0", 10)];
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name, text: String| std::fs::write(folder.path().join(name), text).map(|()| folder.path().join(name)).unwrap();
    let library = Library::new(folder.path(), 0, Openings::built_in().clone());
    let index = |path| library.open(&Source::open(path).unwrap(), |_, _| ControlFlow::Continue(())).unwrap();
    // The club's file has every game twice, and the reference has them too.
    let club = write("club.pgn", file_of("Berg, Anna", &own) + &file_of("Berg,A", &own));
    let masters = write("masters.pgn", file_of("Master", &theory) + &file_of("Berg, Anna", &own));
    let path = write("black.pgn", "1. e4 (1. d4 Nf6) c6 2. d4 d5 3. e5 Bf5 *".into());
    let sources = DossierSources {
        games: &index(&club),
        query: &Query { player: name.into(), ..Query::default() },
        subset: None,
        color,
        reference: &index(&masters),
        repertoires: &[Repertoire::open(&RepertoireFile { path, color: Color::Black }).unwrap()],
        openings: Openings::built_in(),
    };
    Dossier::new(&sources, &AtomicBool::new(false))
}

fn section(place: usize) -> Vec<String> {
    let dossier = dossier("Anna Berg", Color::White).unwrap();
    dossier.sections[place].lines.iter().map(|line| format!("{}: {}", line.numbered(), line.words)).collect()
}

#[test]
fn each_game_counts_once_and_the_commonest_line_leads_the_tree() {
    let dossier = dossier("Anna Berg", Color::White).unwrap();
    assert_eq!(dossier.summary, "10 games, 70% (+7 =0 -3).");
    assert_eq!(Position::default().numbered_line(&Vec::from_iter(dossier.tree.moves())), "1.e4 c6 2.d4 d5 3.e5");
}

#[test]
fn the_first_moves_are_counted_and_the_lines_stand_in_the_order_of_a_book() {
    assert_eq!(dossier("Anna Berg", Color::White).unwrap().sections[0].remark, "They open 1.e4 (9), 1.d4 (1).");
    let lines = Vec::from_iter(section(0).into_iter().map(|line| line.split(':').next().unwrap().to_owned()));
    assert_eq!(lines, ["1.e4 c6 2.d4 d5 3.e5", "1.e4 c6 2.b3 d5", "1.e4 e5 2.Nf3"]);
}

#[test]
fn blacks_answers_are_counted_for_each_first_move() {
    let remark = dossier("p_0", Color::Black).unwrap().sections.remove(0).remark;
    assert_eq!(remark.replace('…', "..."), "Against 1.e4: 1...c6 (1).");
}

#[test]
fn their_own_games_do_not_make_theory_of_a_move() {
    let words = "1.e4 c6 2.b3: 3 games, 0% (+0 =0 -3). Reference: none of 20 games; mostly 2.d4.";
    assert_eq!(section(1), [words]);
}

#[test]
fn a_bad_line_is_told_once_at_its_first_move() {
    assert_eq!(section(2), ["1.e4 c6 2.b3: 3 games, 0% (+0 =0 -3)."]);
}

#[test]
fn the_repertoire_is_followed_until_one_side_turns_off() {
    let expected = [
        "1.e4 c6 2.d4 d5 3.e5: 4 games, 100% (+4 =0 -0). They follow your line this far.",
        "1.e4 c6 2.b3: 3 games, 0% (+0 =0 -3). You have no answer to 2.b3.",
        "1.d4 Nf6: 1 game, 100% (+1 =0 -0). They have not faced your 1...Nf6 here.",
    ];
    assert_eq!(section(3), expected);
}

#[test]
fn an_unknown_name_or_colour_is_refused_in_words() {
    let refusal = |name, color| dossier(name, color).err().unwrap().to_string();
    assert_eq!(refusal("Quist", Color::White), "club.pgn: No player is called \"Quist\"");
    assert!(refusal("Berg", Color::Black).ends_with(" as Black"));
}
