use super::read::evaluations;
use super::*;
use crate::coach::review::analyst::Analysis;
use crate::coach::review::explain::Prober;
use crate::coach::review::{Evaluation, Judgement, Kind, Motif, Review, Verdict};
use crate::engine::Score::{self, Cp, Mate};
use crate::game::files::{Format, Reader};
use crate::game::{Content, Game, Nag, NodeId};

fn read(pgn: &str) -> Game {
    Reader::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().read().game
}

fn pgn(game: &Game) -> String {
    Format::Pgn.write(&Content::Game(game.clone()))
}

/// A review of 1.f3 e5 2.g4 Qh4#, in which `better` is the line that 2.g4 should have made way for.
fn review(better: &str) -> Review {
    let game = read("1. f3 e5 2. g4 Qh4# 0-1");
    let nodes: Vec<NodeId> = game.subtree(NodeId::ROOT).collect();
    let opinions: [(Score, &str); 5] = [(Cp(0), "f3"), (Cp(0), "e5"), (Cp(0), better), (Mate(1), "Qh4"), (Mate(0), "")];
    let analysis = |ply: usize| Analysis::of_text(game.position(nodes[ply]), opinions[ply].0, opinions[ply].1);
    let verdict = |ply: usize| {
        let verdict = Verdict::new(&game, nodes[ply], &analysis(ply - 1), &analysis(ply));
        let praise = (ply == 4).then(|| "Qh4# punishes the mistake.".into());
        Verdict { praise, ..verdict.explained(&game, nodes[ply], &Prober::with_nodes(0)) }
    };
    let verdicts = (1..5).map(verdict).collect();
    Review { start: Evaluation { score: Cp(0), turn: game.start_position().turn() }, verdicts }
}

fn annotated(text: &str, better: &str) -> Game {
    let mut game = read(text);
    annotate(&mut game, &review(better));
    read(&pgn(&game))
}

#[test]
fn the_first_layout_is_read() {
    let game = read(include_str!("../../../../tests/fixtures/stored/review-1.pgn"));
    let [finding] = &findings(&game)[..] else { panic!("{:?}", findings(&game)) };
    assert!(is_reviewed(&game));
    assert_eq!((finding.judgement, finding.kind, finding.loss), (Judgement::Blunder, Kind::Allowed(Motif::Mate), 47.5));
    assert_eq!(game.position_before(finding.node).san(finding.best), "Nc3");
    assert_eq!(game.position(finding.node).numbered_line(&finding.refutation), "2...Qh4#");
    assert!(finding.explanation.starts_with("g4 allows mate in 1"), "{}", finding.explanation);
    let shown: Vec<String> = evaluations(&game).iter().map(|point| point.1.unwrap().to_string()).collect();
    assert_eq!(shown, ["0.00", "0.00", "0.00", "#-1", "mate"]);
    assert_eq!(accuracy(&game), review("Nc3").accuracy());
}

const SECOND_LAYOUT: &str = include_str!("../../../../tests/fixtures/stored/review-2.pgn");

#[test]
fn the_second_layout_is_read() {
    let game = read(SECOND_LAYOUT);
    let [finding] = &findings(&game)[..] else { panic!("{:?}", findings(&game)) };
    assert!(has_current_review(&game) && finding.explanation.starts_with("g4 allows mate in 1"));
    assert_eq!(named_squares(game.notes(finding.node)), ["e1".parse().unwrap()]);
    assert_eq!(praise_at(&game, game.end()).unwrap(), "Qh4# punishes the mistake.");
}

#[test]
fn a_review_of_the_first_layout_is_replaced_cleanly() {
    let old = include_str!("../../../../tests/fixtures/stored/review-1.pgn");
    assert!(!has_current_review(&read(old)));
    assert_eq!(annotated(old, "e4 d5"), annotated("1. f3 {[%eval -0.6]} e5 2. g4 {Bold.} Qh4# 0-1", "e4 d5"));
}

#[test]
fn a_second_review_replaces_the_first() {
    let text = "1. f3 e5 2. g4 {Bold.} Qh4# 0-1";
    let once = annotated(text, "Nc3 d5");
    assert_eq!(annotated(&pgn(&once), "Nc3 d5"), once);
    assert_eq!(annotated(&pgn(&once), "e4 Bc5 Nc3"), annotated(text, "e4 Bc5 Nc3"));

    let forgiven = annotated(&pgn(&once), "g4");
    assert_eq!(forgiven.subtree(NodeId::ROOT).count(), 5);
}

#[test]
fn the_users_notes_outlive_every_review() {
    let mut game = annotated("1. f3 {[%clk 0:01:00]} e5 2. g4 $5 $40 {Bold.} (2. d4 {Mine.}) Qh4# 0-1", "Nc3 d5");
    let finding = findings(&game).remove(0);
    let better = game.child_with(game.parent(finding.node).unwrap(), finding.best).unwrap();
    let reply = game.next(better).unwrap();
    game.notes_mut(reply).set_prose("Added inside.");
    let notes = game.notes_mut(finding.node);
    notes.set_prose(&format!("{} Added after.", notes.prose()));

    let again = annotated(&pgn(&game), "e4");
    let (text, finding) = (pgn(&again).replace('\n', " "), findings(&again).remove(0));
    for kept in ["[%clk 0:01:00]", "Bold. Added after. g4 allows", "2. d4 {Mine.}", "2. Nc3 d5 {Added inside.}"] {
        assert!(text.contains(kept), "{kept} in {text}");
    }
    assert_eq!((text.matches("allows mate").count(), text.matches("[%better").count()), (1, 1));
    assert_eq!(again.notes(finding.node).nags, [Nag(5), Nag(40)]);
    assert!(finding.explanation.starts_with("g4 allows"));
}

#[test]
fn the_files_own_evaluations_are_kept_once() {
    let once = annotated("1. f3 {[%eval -0.6,22] Odd.} e5 2. g4 Qh4# {[%eval #0]} 0-1", "Nc3");
    let text = pgn(&once).replace('\n', " ");
    assert!(text.contains("{[%eval 0.00] [%oldeval -0.6,22] Odd.}") && text.contains("[%oldeval #0]"), "{text}");
    assert_eq!(annotated(&pgn(&once), "Nc3"), once);
}

#[test]
fn verdicts_follow_their_moves_when_the_game_has_changed() {
    let mut game = read("1. f3 e5 2. Kf2 *");
    assert_eq!((annotate(&mut game, &review("Nc3")), findings(&game).len()), (2, 0));
    assert_eq!(annotate(&mut read("[FEN \"4k3/8/8/8/8/8/5P2/4K3 w - - 0 1\"]\n\n1. f3 *"), &review("Nc3")), 0);
}

#[test]
fn damaged_commands_are_passed_over() {
    let game = read(
        "1. e4 {[%verdict blunder loss=NaN best=d4] [%eval inf]} e5 {[%verdict blunder loss=9 best=Qh9] [%eval #0]}
         2. f4 {[%verdict mistake loss=12 best=d4 reply=exf4,zz text=99999999999:0] [%eval 0.3,20] Hm.} *",
    );
    let [finding] = &findings(&game)[..] else { panic!() };
    assert_eq!((finding.explanation.as_str(), finding.refutation.len()), ("Hm.", 1));
    let known: Vec<String> = evaluations(&game).iter().filter_map(|point| Some(point.1?.to_string())).collect();
    assert_eq!(known, ["+0.30"]);
}
