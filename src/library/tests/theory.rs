//! The explorer among chosen games, and where a game leaves them.

use super::*;

const GAMES: &str = "[White \"Berg\"]\n[WhiteElo \"1800\"]\n[BlackElo \"1600\"]\n[Date \"2019\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0\n\n\
    [White \"Berg\"]\n[WhiteElo \"1900\"]\n[BlackElo \"2000\"]\n[Date \"2021.02.03\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-1\n\n\
    [White \"Lind\"]\n[Date \"2024\"]\n\n1. e4 c5 2. Nf3 1/2-1/2\n\n[White \"Lind\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 1-0\n";

fn novelty(moves: &str) -> Option<(usize, usize, Option<String>)> {
    let words = Vec::from_iter(moves.split(' '));
    let positions = Vec::from_iter((0..=words.len()).map(|plies| after(&words[..plies].join(" "))));
    let found = SampleLibrary::of(GAMES).index().novelty(&positions).unwrap()?;
    Some((found.ply, found.games, found.usual.map(|usual| usual.san)))
}

#[test]
fn each_move_has_the_figures_of_the_side_that_played_it() {
    let found =
        SampleLibrary::of(GAMES).index().explore(&after("e4"), &Query { player: "Berg".into(), ..Query::default() });
    let [e5] = &found.unwrap().moves[..] else { panic!("one move") };
    assert_eq!((e5.tally.games, e5.score, e5.rating, e5.performance), (2, Some(50), Some(1800), Some(1850)));
    assert_eq!(e5.last_played.to_string(), "2021.02.03");
}

#[test]
fn a_search_by_position_still_holds_when_another_is_explored() {
    let found = SampleLibrary::of(GAMES).index().explore(&after("e4"), &at(after("e4 e5 Nf3 Nc6 Bb5"))).unwrap();
    assert_eq!((found.total.games, found.moves.len()), (2, 1));
}

#[test]
fn a_game_leaves_the_reference_at_the_move_after_its_last_known_position() {
    assert_eq!(novelty("e4 e5 Nf3 Nc6 d4 exd4 Nxd4"), Some((4, 3, Some("Bb5".into()))));
    assert_eq!(novelty("Nf3 Nc6 e4 e5 Bb5 g6 c3").map(|found| found.0), Some(5));
    assert_eq!(novelty("e4 e5 Nf3"), None);
}

#[test]
fn a_game_of_the_reference_is_not_its_own_predecessor() {
    assert_eq!(novelty("e4 e5 Nf3 Nc6 Bb5 a6"), Some((5, 1, Some("Nf6".into()))));
}

#[test]
fn one_pass_counts_the_moves_that_the_explorer_does() {
    let sample = SampleLibrary::of(GAMES);
    let positions = ["", "e4", "e4 e5", "e4 e5 Nf3", "e4 e5 Nf3 Nc6"].map(after);
    for (position, mut counted) in positions.iter().zip(sample.index().moves_in(&positions, &[]).unwrap()) {
        let explored = sample.index().explore(position, &Query::default()).unwrap().moves;
        counted.retain(|&(mv, games)| explored.iter().any(|it| (it.mv, it.tally.games) == (mv, games)));
        assert_eq!(counted.len(), explored.len());
    }
}

#[test]
fn each_row_of_the_statistics_has_as_many_games_as_it_counts() {
    let (sample, query) =
        (SampleLibrary::of(as_file(&random_games(2, 90))), Query { player: "Player 3".into(), ..Query::default() });
    let index = sample.index();
    for query in [query, Query::default()] {
        let groups = index.statistics(&query).unwrap().groups;
        assert!(groups.len() > 2);
        for group in groups {
            assert_eq!(index.games_of_group(&query, group.by, &group.key).unwrap().len(), group.tally.games);
        }
    }
}
