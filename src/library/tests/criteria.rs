use super::*;
use crate::chess::Color;

fn club() -> SampleLibrary {
    let game = |white, black, ratings: (u16, u16), event, date, moves| {
        format!(
            "[Event \"{event}\"]\n[Date \"{date}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
             [WhiteElo \"{}\"]\n[BlackElo \"{}\"]\n\n{moves}\n\n",
            ratings.0, ratings.1
        )
    };
    SampleLibrary::of(
        [
            game("Tal, Mikhail", "Hübner, Robert", (2660, 2600), "Biel", "1976.07.14", "1. e4 c5 1-0"),
            game("Tseshkovsky, Vitaly", "Tal,M", (2550, 2620), "Riga", "1979.??.??", "1. e4 e6 2. d4 0-1"),
            game("Ståhlberg, Gideon", "Tseshkovsky, Vitaly", (0, 0), "Zürich", "????.??.??", "1. d4 f5 1/2-1/2"),
            game("huebner", "Tal, Mikhail", (2400, 2500), "Biel Open", "1985.10.01", "1. c4 1-0"),
        ]
        .concat(),
    )
}

fn of_player(name: &str) -> Query {
    Query { player: name.into(), ..Query::default() }
}

#[test]
fn names_ignore_case_accents_and_order() {
    let sample = club();
    for (name, games) in [
        ("tal", &[1, 2, 4][..]),
        ("Mikhail TAL", &[1, 2, 4]),
        ("Tal,M", &[1, 2, 4]),
        ("Robert Tal", &[]),
        ("hubner", &[1, 4]),
        ("STÅHLBERG", &[3]),
        ("tsesh", &[2, 3]),
        ("!!", &[]),
    ] {
        assert_eq!(sample.find(of_player(name)), games, "{name}");
    }
}

#[test]
fn each_criterion_narrows_the_games() {
    let (sample, any) = (club(), Query::default);
    assert_eq!(sample.find(Query { color: Some(Color::Black), ..of_player("Tal") }), [2, 4]);
    assert_eq!(sample.find(Query { outcome: "win".parse().ok(), ..of_player("Tal") }), [1, 2]);
    assert_eq!(sample.find(Query { opponent: "vitaly".into(), ..of_player("Tal") }), [2]);
    assert_eq!(sample.find(Query { outcome: "½–½".parse().ok(), ..any() }), [3]);
    assert_eq!(sample.find(Query { event: "zurich".into(), ..any() }), [3]);
    assert_eq!(sample.find(Query { from: "1979.06".parse().ok(), to: "1985".parse().ok(), ..any() }), [2, 4]);
    assert_eq!(sample.find(Query { to: "13.7.1976".parse().ok(), ..any() }), [0; 0]);
    assert_eq!(sample.find(Query { ratings: "2550+".parse().ok(), ..any() }), [1, 2]);
    assert_eq!(sample.find(Query { ratings: "-2500".parse().ok(), ..any() }), [4]);
    assert_eq!(sample.find(Query { opening: "french defense".parse().ok(), ..any() }), [2]);
    assert_eq!(sample.find(Query { opening: "a00-b99".parse().ok(), ..any() }), [1, 3, 4]);
    assert_eq!(sample.find(Query { words: "BIEL tal 1-0 197 sicil".into(), ..any() }), [1]);
    assert_eq!(sample.find(Query { words: "1985.10".into(), ..any() }), [4]);
}

#[test]
fn criteria_are_read_as_people_write_them() {
    let rook_ending = "KRP v KR".parse::<MaterialPattern>();
    for text in ["krpkr", "RP-R", "R+P vs. R", "Rook and pawn against rook", "KRPvKR", "rook, 1 pawn versus a rook"] {
        assert_eq!(text.parse(), rook_ending, "{text}");
    }
    assert_eq!("two bishops v lone king".parse::<MaterialPattern>(), "K2B v K".parse());
    assert!(
        ["", "KR", "KX v K", "KR v", "K99P v K", "200 pawns v K"]
            .iter()
            .all(|text| text.parse::<MaterialPattern>().is_err())
    );
    assert!(["85", "1985.13", "1985-1990", "May"].iter().all(|text| text.parse::<Date>().is_err()));
    assert!(["", "-", "2600-2500", "high"].iter().all(|text| text.parse::<Ratings>().is_err()));
    assert_eq!("B20-99".parse::<OpeningPattern>(), "b2 – B9".parse());
    assert!(Query { outcome: Some(Outcome::Win), ..Query::default() }.check().is_err());
}

#[test]
fn sorting_puts_the_unknown_last_either_way() {
    let index = club().index();
    let numbers = |key, is_descending| {
        let sorted = index.sorted(index.search(&Query::default()).expect("hits"), Order { key, is_descending });
        index.rows(&sorted.expect("hits")).expect("rows").iter().map(|row| row.hit.number()).collect::<Vec<_>>()
    };
    assert_eq!((numbers(SortKey::Date, false), numbers(SortKey::Date, true)), (vec![1, 2, 4, 3], vec![4, 2, 1, 3]));
    assert_eq!(numbers(SortKey::White, false), [4, 3, 1, 2]);
    assert_eq!(numbers(SortKey::Length, true), [2, 1, 3, 4]);
}

#[test]
fn statistics_are_from_the_players_side() {
    let found = club().index().statistics(&of_player("tal")).expect("statistics");
    assert_eq!(found.heading(), "3 games of Tal, Mikhail; Tal,M");
    let rows = |by| {
        let groups = found.groups.iter().filter(|group| group.by == by);
        groups.map(|group| format!("{} +{} -{}", group.key, group.tally.wins, group.tally.losses)).collect::<Vec<_>>()
    };
    assert_eq!(rows(Grouping::Color), ["white +1 -0", "black +1 -1"]);
    assert_eq!(rows(Grouping::Year), ["1976 +1 -0", "1979 +1 -0", "1985 +0 -1"]);
    assert_eq!(rows(Grouping::Opponent)[0], "Hübner, Robert +1 -0");
}

#[test]
fn the_filter_takes_the_starts_of_words_unless_the_file_has_none() {
    let sample = club();
    for (words, games) in [("tal", &[1, 2, 4][..]), ("tal gideon", &[]), ("kovsky", &[2, 3]), ("kovsky ta", &[2])] {
        assert_eq!(sample.find(Query { words: words.into(), ..Query::default() }), games, "{words}");
    }
}
