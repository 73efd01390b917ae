//! Which spellings are taken for a player, and which names an opening answers to.

use super::*;

fn taken_under(rules: &NameRules, wanted: &str, names: &[&str]) -> Vec<String> {
    let sample =
        SampleLibrary::of(names.iter().map(|name| format!("[White \"{name}\"]\n\n1. e4 *\n\n")).collect::<String>());
    let query = Query { player: wanted.into(), name_rules: rules.clone(), ..Query::default() };
    sample.find(query).into_iter().map(|number| names[number - 1].to_owned()).collect()
}

/// In a file that has both `same` and `others`, `wanted` finds just the first.
#[track_caller]
fn assert_takes(wanted: &str, same: &[&str], others: &[&str]) {
    assert_eq!(taken_under(&NameRules::default(), wanted, &[same, others].concat()), same, "{wanted}");
}

#[test]
fn a_given_name_may_be_shortened_on_either_side() {
    let same =
        ["Tervola, Matti", "Tervola,Ma", "Tervola, M.", "Matti Tervola", "M. Tervola", "Tervola M", "TERVOLA,MATTI"];
    for wanted in ["Matti Tervola", "tervola matti", "Tervola, Matti", "GM Matti Tervola (2510)"] {
        assert_takes(wanted, &same, &["Tervola,Mi", "Tervola, Mikko", "Tervolainen, Matti"]);
    }
    assert_takes("Tervola,Ma", &["Tervola, Matti", "Tervola, Marko"], &["Tervola, Mikko"]);
    assert_takes("Ben Quist", &["Quist, Benjamin"], &["Quist, Bertil"]);
    assert_takes("Bobby Quist", &["Quist, Robert James", "Quist,R"], &["Quist, Boris"]);
}

#[test]
fn a_middle_initial_is_no_surname_and_must_not_differ() {
    let others = ["Quist, Tove A", "Tove A Quist", "Tove,A", "Ambrel, Karin T"];
    assert_takes("Tove Ambrel", &["Ambrel, Tove", "Ambrel, Tove K"], &others);
    assert_takes("Tove Ambrel", &[], &["Quist, Tove A", "Tove A Quist"]);
    assert_takes(
        "Tove K Ambrel",
        &["Ambrel, Tove", "Ambrel, Tove Karin", "Ambrel,TK"],
        &["Ambrel, Tove L", "Ambrel,TL"],
    );
}

#[test]
fn a_longer_given_name_can_be_another_person() {
    assert_takes("Daniel Quist", &[], &["Quist, Daniela"]);
    assert_takes("Wang Yu", &["Wang Yu", "Wang,Y", "Yu Wang"], &["Wang Yue", "Wang Yuhua", "Wang, Yue"]);
}

#[test]
fn an_umlaut_may_be_written_out_or_dropped() {
    let same = ["Grünwälder, Jörg", "Gruenwaelder, Joerg", "Grunwalder,J", "Gru\u{308}nwa\u{308}lder,Jo"];
    for wanted in ["Grünwälder", "Joerg Gruenwaelder", "jorg grunwalder"] {
        assert_takes(wanted, &same, &["Grunwald, Jörg"]);
    }
    assert_takes("Bär", &["Baer, Udo", "Bär, Udo"], &["Bauer, Udo"]);
    assert_takes("Baur", &["Baur, Udo"], &["Bauer, Udo"]);
    assert_takes("Høiby", &["Hoeiby, Ida", "Hoiby, Ida"], &[]);
}

#[test]
fn a_given_name_may_be_transliterated_another_way() {
    assert_takes("Mikhail Orlin", &["Orlin, Mihail"], &["Orlin, Mikael"]);
    assert_takes("Alexander Orlin", &["Orlin, Aleksandr"], &["Orlin, Alexandra", "Orlin, Alexey"]);
    assert_takes("Yuri Tchernov", &["Tschernow, Jurij"], &["Tschernow, Igor"]);
}

#[test]
fn another_transliteration_of_a_surname_needs_a_whole_given_name() {
    assert_takes("Yuri Tchernov", &["Tchernov,Y", "Tschernow, Jurij", "Tschernow,Y"], &[]);
    assert_takes("Yuri Tchernov", &["Tchernov,Y"], &["Tschernow,Y"]);
}

#[test]
fn a_surname_that_only_sounds_the_same_is_pointed_out() {
    let names = [("Tchernov,Y", 2), ("Tschernow, Jurij", 9)].map(|(name, games)| (name.to_owned(), games));
    let found = WantedPlayer::new("Tchernov").expect("a name").choose(names.into(), &NameRules::default());
    assert_eq!(found.to_string(), "Taken for \"Tchernov\": Tchernov,Y (2). Not taken: Tschernow, Jurij");
}

#[test]
fn a_surname_may_have_several_words() {
    assert_takes("Ana Robles", &["Robles Vega,A", "Robles, Ana"], &["Vega Robles, Ana"]);
    assert_takes("Ana Robles Vega", &["Robles Vega,A", "Robles-Vega, Ana", "Robles,A"], &["Vega,A", "Robles Paz,A"]);
    assert_takes("Piet van Dalen", &["Van Dalen,P", "Dalen, Piet van", "VanDalen, Piet"], &["Van Dam,P"]);
}

#[test]
fn one_word_is_a_surname_if_anyone_has_it() {
    assert_takes("Havel", &["Havel, Ida", "Havel"], &["Quist, Havel", "Havelka, Ida"]);
    assert_takes("Havel", &["Quist, Havel", "Havel Quist"], &["Havelka, Ida"]);
    assert_takes("Havel", &["Havelka, Ida"], &["Schavel, Ida"]);
}

#[test]
fn a_handle_matches_only_itself() {
    let others = ["mossy_rook_77", "rook-mossy", "mossy-rook", "MossyRook", "Rook, Mossy"];
    assert_takes("mossy_rook", &["mossy_rook", "Mossy_Rook"], &others);
    assert_takes("mossy_rook", &[], &others);
    assert_takes("tinpawn", &[], &["tinpawn2", "tinpawns", "the_tinpawn", "TinPawnKing"]);
    assert_takes("Player 1", &["Player 1"], &["Player 12"]);
}

#[test]
fn exact_takes_one_spelling_and_without_drops_one() {
    let names = ["Tervola, Matti", "Tervola,Ma", "tervola, matti"];
    let exact = NameRules { exact: true, ..NameRules::default() };
    assert_eq!(taken_under(&exact, "Tervola, Matti", &names), ["Tervola, Matti"]);
    assert!(taken_under(&exact, "Tervola", &names).is_empty());
    let without = NameRules { without: vec!["Tervola,Ma".into()], ..NameRules::default() };
    assert_eq!(taken_under(&without, "Tervola", &names), ["Tervola, Matti", "tervola, matti"]);
}

#[test]
fn the_lists_filter_knows_names_as_a_search_does() {
    let sample = SampleLibrary::of("[White \"Huebel,Ro\"]\n\n1. e4 *\n\n[White \"Hübel, Ida\"]\n\n1. d4 *\n");
    for (words, games) in [("hübel", &[1, 2][..]), ("huebel", &[1, 2]), ("robert hübel", &[1])] {
        assert_eq!(sample.find(Query { words: words.into(), ..Query::default() }), games, "{words}");
    }
}

#[test]
fn spellings_are_one_person_only_where_that_is_certain() {
    let names = ["Ambrel,T", "Tove Ambrel", "Quist,H", "Quist, Havel", "Quist, Hanna", "tinpawn", "Tinpawn"];
    let fullest = ["Tove Ambrel", "Tove Ambrel", "Quist,H", "Quist, Havel", "Quist, Hanna", "tinpawn", "tinpawn"];
    assert_eq!(fullest_spellings(&names), fullest);
}

#[test]
fn an_opening_answers_to_its_other_names() {
    let sample = SampleLibrary::of(
        [
            "1. d4 Nf6 2. c4 g6 3. Nc3 d5",
            "1. e4 e5 2. Nf3 Nf6",
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 f5",
            "1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 4. Bb5",
            "1. e4 d5",
            "1. d4 d5 2. c4 dxc4",
        ]
        .map(|moves| format!("[Event \"?\"]\n\n{moves} *\n\n"))
        .concat(),
    );
    for (name, games) in [
        ("Gruenfeld", &[1][..]),
        ("Petroff Defense", &[2]),
        ("Russian Game", &[2]),
        ("Spanish", &[3, 4]),
        ("Spanish Opening, Jaenisch Gambit", &[3]),
        ("Ruy Lopez", &[3]),
        ("Center Counter", &[5]),
        ("QGA", &[6]),
    ] {
        assert_eq!(sample.find(Query { opening: name.parse().ok(), ..Query::default() }), games, "{name}");
        assert_eq!(sample.find(Query { words: name.into(), ..Query::default() }), games, "{name}");
    }
}

#[test]
fn an_opening_answers_to_the_games_own_tags() {
    let sample =
        SampleLibrary::of("[Opening \"Fennick Attack\"]\n[Variation \"Mill line\"]\n\n1. e4 c5 *\n\n1. e4 c5 *\n");
    for (name, games) in [("fennick", &[1][..]), ("Fennick mill", &[1]), ("sicilian", &[1, 2])] {
        assert_eq!(sample.find(Query { opening: name.parse().ok(), ..Query::default() }), games, "{name}");
    }
}
