//! Files of games in every format, and pastes.

use super::assert_printable;
use super::positions::assert_valid;
use crate::chess::{Move, Position, Setup, Variant};
use crate::game::files::{Entry, Format, ReadGame, Reader, read_pasted};
use crate::game::{Content, FreeBoard, Game, NodeId};
use crate::notation::pgn::Splitter;

/// Read as PGN, whatever it looks like.
pub fn pgn(input: &[u8]) {
    let mut end = 0;
    for game in Splitter::new(input).expect("memory can be read").flatten() {
        assert!(end <= game.range.start && game.range.end <= input.len() as u64, "games overlap or leave the file");
        end = game.range.end;
        check_entry(&Entry::Pgn(game));
    }
}

/// Opened with the rules on, then with them off, then pasted.
pub fn any_text(input: &[u8]) {
    for entry in file(input) {
        assert_told_safely(&entry.read_free());
    }
    if let Err(problem) = read_pasted(&String::from_utf8_lossy(input), &Position::default()) {
        assert_printable(problem);
    }
}

pub fn file(input: &[u8]) -> Vec<Entry> {
    let entries = Reader::new(input).expect("memory can be read");
    entries.filter_map(|entry| entry.map_err(assert_printable).ok()).inspect(check_entry).collect()
}

fn check_entry(entry: &Entry) {
    let (read, summary) = (entry.read(), entry.summarize(true));
    assert_told_safely(&read);
    assert_eq!((&summary.problem, &summary.notes), (&read.problem, &read.notes));
    assert_eq!((summary.plies, summary.nodes), (read.game.moves().count(), tree(&read.game).len() - 1));
    assert_eq!(summary.end, read.setup.unwrap_or(read.game.end_position().to_setup()));
    assert_saves(&read.into_content());
}

fn assert_told_safely(read: &ReadGame) {
    read.problem.iter().for_each(assert_printable);
    read.notes.iter().for_each(assert_printable);
}

/// Each format gives back all that it does not warn of.
pub fn assert_saves(content: &Content) {
    // An en-passant square that no pawn can have stepped over is dropped on reading, with a note.
    if let Content::Free(FreeBoard { setup, .. }) = content
        && setup.en_passant.is_some_and(|square| !setup.allows_en_passant(square))
    {
        return assert_eq!(saved(Format::Json, content), content.rearranged(Setup { en_passant: None, ..*setup }));
    }
    assert_eq!(&saved(Format::Json, content), content);
    let Content::Game(game) = content else {
        let again = saved(Format::Txt, content);
        let is_same = matches!((&again, content), (Content::Free(new), Content::Free(old)) if new.setup == old.setup);
        return assert!(is_same || !Format::Txt.losses(content).is_empty(), "{again:?}");
    };
    assert_valid(&game.end_position());
    // PGN that says it is of another game, such as atomic chess, is rightly refused.
    if game.tags.iter().any(|(name, value)| name.eq_ignore_ascii_case("Variant") && Variant::is_other_game(value)) {
        return;
    }
    let [Content::Game(pgn), Content::Game(script)] = [Format::Pgn, Format::Txt].map(|format| saved(format, content))
    else {
        panic!("a game came back as a free board")
    };
    assert_eq!((script.start_position(), script.end_position()), (game.start_position(), game.end_position()));
    assert_eq!((pgn.start_position(), pgn.tags.result()), (game.start_position(), game.tags.result()));
    assert_eq!(tree(&pgn), tree(game));
    assert_eq!(letters_of_notes(&pgn), letters_of_notes(game));
    // The first save may tidy blanks and tags, but the second must change nothing.
    let pgn = Content::Game(pgn);
    assert_eq!(saved(Format::Pgn, &pgn), pgn);
}

fn saved(format: Format, content: &Content) -> Content {
    let text = format.write(content);
    let reader = Reader::new(text.as_bytes()).expect("memory can be read");
    assert_eq!(reader.format(), format, "{text}");
    let mut games: Vec<ReadGame> = reader.map(|entry| entry.expect("a file that we wrote").read()).collect();
    assert_eq!(games.len(), 1, "{text}");
    assert_eq!(games[0].problem, None, "{text}");
    games.remove(0).into_content()
}

fn tree(game: &Game) -> Vec<(Move, usize, Vec<u8>)> {
    let nags = |node| game.notes(node).nags.iter().map(|nag| nag.0).collect();
    game.subtree(NodeId::ROOT).map(|node| (game.mv(node), game.children(node).count(), nags(node))).collect()
}

fn letters_of_notes(game: &Game) -> String {
    let texts = game.subtree(NodeId::ROOT).flat_map(|node| [&game.notes(node).lead_in, &game.notes(node).comment]);
    texts.flat_map(|text| text.chars()).filter(|symbol| symbol.is_alphanumeric()).collect()
}
