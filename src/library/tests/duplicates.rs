//! Which games are the same, and what merging them keeps.

use std::sync::atomic::AtomicBool;

use super::*;

const DRAW: &str = "1. e4 e5 2. Nf3 Nf6 3. Nxe5 d6 4. Nf3 Nxe4 5. Qe2 Qe7 6. d3 Nf6 1/2-1/2";
const START: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7";
const END: &str = "8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 1-0";
static NO_STOP: AtomicBool = AtomicBool::new(false);

/// `tags` are "White|Black", and then perhaps "|Date" and "|Round".
fn game(tags: &str, moves: &str) -> String {
    let tags = ["White", "Black", "Date", "Round"].into_iter().zip(tags.split('|'));
    tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect::<String>() + "\n" + moves + "\n\n"
}

fn whole() -> String {
    format!("{START} {END}")
}

fn groups_of(index: &Index) -> Vec<Vec<Hit>> {
    index.duplicates(&index.search(&Query::default()).unwrap(), &NO_STOP).unwrap()
}

fn groups(games: &[String]) -> Vec<Vec<usize>> {
    let groups = groups_of(&SampleLibrary::of(games.concat()).index());
    groups.into_iter().map(|group| group.into_iter().map(Hit::number).collect()).collect()
}

fn merged(games: &[String]) -> String {
    let (sample, mut out) = (SampleLibrary::of(games.concat()), Vec::new());
    let index = sample.index();
    index.write_merged(&index.merger(&groups_of(&index), &NO_STOP).unwrap(), Format::Pgn, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn spellings_and_shortened_copies_are_one_game() {
    let games = [
        game("Hübner, Robert|Adams, Michael|1996.05.01", &whole()),
        game("Quist, Ola|Adams, Michael|1996.05.01", &whole()),
        game("Huebner,R|Michael Adams|1996.??.??", &format!("{START} *")),
        game("Robert Hubner|Adams,Mi|1997", &whole()),
        game("Adams, Michael|Hübner, Robert|1996.05.01", &whole()),
    ];
    assert_eq!(groups(&games), [[1, 3, 4]]);
}

#[test]
fn a_short_draw_is_the_same_only_for_one_pair_on_one_occasion() {
    let pairs = ["Berg, A|Lind, B|2020.01.05|1", "Roos, C|Dahl, D|2020.01.05|1", "Berg, A|Lind, B|2021.03.03|1"];
    let more = ["Berg, A|Lind, B|2020.01.05|2", "Berg, Anna|Lind, Bo|2020.??.??|1", "?|?|2020.01.05|1"];
    assert_eq!(groups(&Vec::from_iter(pairs.into_iter().chain(more).map(|tags| game(tags, DRAW)))), [[1, 5]]);
}

#[test]
fn a_game_that_ended_sooner_with_another_result_is_no_shortened_copy() {
    assert!(groups(&[game("Berg|Lind", &whole()), game("Berg|Lind", &format!("{START} 1/2-1/2"))]).is_empty());
}

#[test]
fn a_quick_draw_is_the_start_of_a_longer_one_only_at_one_event_or_on_one_day() {
    let draws = |date: &str, other_event: &str| {
        let at =
            |event: &str, moves: &str| format!("[Event \"{event}\"]\n") + &game(&format!("Berg|Lind|{date}"), moves);
        groups(&[at("Cup", &whole().replace("1-0", "1/2-1/2")), at(other_event, &format!("{START} 1/2-1/2"))]).len()
    };
    assert_eq!([draws("1999", "Open"), draws("1999", "Cup"), draws("1999.05.01", "Open")], [0, 1, 1]);
}

#[test]
fn the_start_of_two_different_games_is_a_copy_of_neither() {
    let games = [whole(), format!("{START} 8. Qxb7 1-0"), format!("{START} *")];
    assert!(groups(&games.map(|moves| game("Berg|Lind", &moves))).is_empty());
}

#[test]
fn a_bare_surname_does_not_join_two_sisters() {
    let found = groups(&["Polgar, Judit|Lind", "Polgar|Lind", "Polgar, Sofia|Lind"].map(|tags| game(tags, DRAW)));
    assert!(found.iter().all(|group| !(group.contains(&1) && group.contains(&3))), "{found:?}");
}

#[test]
fn the_chapters_of_a_repertoire_and_other_set_positions_are_apart() {
    let set = |fen| format!("[FEN \"{fen} w - - 0 1\"]\n\n1. Kd1 *\n\n");
    let games = [
        game("?|?", &whole()),
        game("?|?", &format!("{START} *")),
        set("4k3/8/8/8/8/8/P7/4K3"),
        set("4k3/8/8/8/8/8/7P/4K3"),
    ];
    assert!(groups(&games).is_empty());
}

#[test]
fn broken_games_are_the_same_only_word_for_word() {
    let broken = |rest| game("Berg|Lind", &format!("{START} 8. Ke3 {rest} 1-0"));
    assert_eq!(groups(&[broken("{one}"), broken("{two}"), broken("{one}"), game("Berg|Lind", &whole())]), [[1, 3]]);
}

#[test]
fn the_best_annotated_copy_stays_byte_for_byte_if_the_others_add_nothing() {
    let best = game("Berg|Lind", &whole().replace("d6", "d6   {Philidor}   (2... Nc6)"));
    let games = [game("Berg|Lind", &whole()), best.clone(), game("Berg|Lind", &whole().replace("d6", "d6 {Philidor}"))];
    assert_eq!(merged(&games).trim_end(), best.trim_end());
}

#[test]
fn merging_loses_no_comment_variation_move_or_result() {
    let games = [
        game(
            "Berg, Anna|Lind, Bo",
            &format!("{} {{The rest of the sheet is lost, alas}} *", START.replace("Bg4", "Bg4 $6")),
        ),
        game("Berg,A|Lind,B|2020.01.05", &whole().replace("b5 10", "b5 {Loses} (9... Qc7) 10")),
        game("Berg,A|Lind,B", &format!("{{Board 2}} {}", whole())),
    ];
    let text = merged(&games).replace('\n', " ");
    for kept in
        ["Berg, Anna", "2020.01.05", "{Board 2}", "$6", "alas}", "{Loses} (9... Qc7)", "Rd8 1-0", "[Result \"1-0\"]"]
    {
        assert_eq!(text.matches(kept).count(), 1, "{kept} in {text}");
    }
}

#[test]
fn copies_are_found_across_blocks_among_random_games() {
    let mut games = random_games(5, 120);
    games.retain(|game| game.moves().count() > 70);
    games.iter_mut().for_each(|game| game.set_tag("Black", "Lind, Bo"));
    let shortened = |game: &Game| {
        let mut copy = game.clone();
        copy.detach(game.line_after(crate::game::NodeId::ROOT).nth(65).unwrap());
        copy.set_tag("Black", "Bo Lind");
        copy
    };
    let (count, copies) = (games.len(), Vec::from_iter(games.iter().step_by(3).map(shortened)));
    let expected = Vec::from_iter((0..copies.len()).map(|copy| vec![3 * copy + 1, count + copy + 1]));
    assert_eq!(groups(&[as_file(&games), as_file(&copies)]), expected);
}

#[test]
fn a_trap_that_one_pair_played_in_two_rounds_is_two_games() {
    assert!(groups(&[game("Berg|Lind|2020.01.05|1", &whole()), game("Berg|Lind|2020.01.05|2", &whole())]).is_empty());
}

#[test]
fn the_annotated_copy_takes_the_tags_that_only_a_bare_one_has() {
    let annotated = game("Berg|Lind", &whole().replace("d6", "d6 {Philidor}"));
    let text = merged(&[annotated, game("Berg|Lind|2020.01.05|3", &whole())]);
    assert!(text.contains("Philidor") && text.contains("2020.01.05") && text.matches("[White ").count() == 1, "{text}");
}
