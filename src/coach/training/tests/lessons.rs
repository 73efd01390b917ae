//! Every lesson is played along every accepted line, and what it says is checked on the board.

use super::super::exercise::is_marked_wrong;
use super::*;
use crate::chess::{Move, PieceKind, Position, Square, State};
use crate::game::{Game, NodeId};

fn steps() -> impl Iterator<Item = (String, &'static Exercise)> {
    let numbered = |lesson: &'static Lesson| {
        (1..).zip(&lesson.steps).map(move |(at, step)| (format!("{} {at}", lesson.title), step))
    };
    lessons().iter().flat_map(numbered)
}

fn after(step: &Exercise, moves: &[Move]) -> Attempt {
    let mut attempt = Attempt::new(step.clone());
    attempt.reply();
    for &mv in moves {
        assert_eq!(attempt.try_move(mv), Some(Ruling::Right));
        attempt.reply();
    }
    attempt
}

#[test]
fn every_file_is_a_sound_lesson() {
    for text in super::super::lessons::FILES {
        assert!(matches!(batch(text, &Filter::default(), &Progress::default()).unwrap(), Batch::Lesson(_)));
    }
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/lessons")).unwrap();
    assert_eq!(lessons().len(), files.count());
}

#[test]
fn every_legal_move_leads_to_the_end_or_is_explained() {
    for (name, step) in steps().filter(|step| step.1.goal.is_none()) {
        let (mut pending, mut endings) = (vec![Vec::new()], 0);
        while let Some(moves) = pending.pop() {
            let attempt = after(step, &moves);
            assert!(!attempt.text().is_empty(), "{name}: nothing is said after {moves:?}");
            if attempt.stage() == Stage::Solved {
                endings += 1;
                continue;
            }
            for mv in attempt.position().legal_moves() {
                match after(step, &moves).try_move(mv) {
                    Some(Ruling::Right) => pending.push([&moves[..], &[mv]].concat()),
                    Some(Ruling::Wrong(rebuke)) => assert!(!rebuke.why.contains("a legal move, but"), "{name}: {mv:?}"),
                    other => panic!("{name}: {other:?}"),
                }
            }
        }
        assert!(endings > 0 && after(step, &[]).stage() == Stage::Asking, "{name}");
    }
}

#[test]
fn every_position_that_is_played_out_can_be_won_or_held() {
    for (name, step) in steps().filter(|step| step.1.goal.is_some()) {
        assert_eq!(super::goals::played_out(step), Stage::Solved, "{name}");
    }
}

#[test]
fn every_cause_that_a_review_names_has_a_lesson() {
    use crate::coach::review::Kind;
    assert_eq!(Vec::from_iter(Kind::all().filter(|&kind| lesson_on(kind).is_none())), [Kind::Positional]);
}

/// Each "rook on d4" and "rook, on d4" of `text`.
fn pieces_named(text: &str) -> Vec<(PieceKind, Square)> {
    let words: Vec<&str> = text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let named =
        |three: &[&str]| Some((PieceKind::from_name(three[0]).filter(|_| three[1] == "on")?, three[2].parse().ok()?));
    words.windows(3).filter_map(named).collect()
}

fn check_claims(name: &str, game: &Game, node: NodeId) {
    let (text, state) = (game.notes(node).prose(), game.state_at(node));
    let claims = [
        ("Checkmate.", State::Checkmate),
        ("That is checkmate", State::Checkmate),
        ("Check.", State::Check),
        ("Stalemate.", State::Stalemate),
        ("A draw:", State::InsufficientMaterial),
        ("Three times", State::ThreefoldRepetition),
    ];
    for (_, claimed) in claims.into_iter().filter(|claim| text.starts_with(claim.0)) {
        assert_eq!(state, claimed, "{name}: {text}");
    }
    assert!(state != State::Checkmate || text.contains("heckmate"), "{name}: {text}");
    if text.to_lowercase().replace('\n', " ").contains("mate in one") {
        assert!(game.next(node).is_some_and(|next| game.position(next).is_checkmate()), "{name}: {text}");
    }
    if text.contains("had one move") || text.contains("had to step") {
        assert_eq!(game.position_before(node).legal_moves().count(), 1, "{name}: {text}");
    }
    for (kind, square) in pieces_named(&game.notes(node).comment) {
        let stands = |position: &Position| position.board().kind_at(square) == Some(kind);
        assert!(stands(game.position(node)) || stands(game.position_before(node)), "{name}: no {kind} on {square}");
    }
    if is_marked_wrong(game, node) && text.contains("takes your") {
        let reply = game.next(node).expect("the capture is shown");
        assert!(game.position(node).captured(game.mv(reply)).is_some(), "{name}: {text}");
    }
}

#[test]
fn what_a_lesson_claims_is_true_on_the_board() {
    for (name, step) in steps() {
        step.game.subtree(NodeId::ROOT).for_each(|node| check_claims(&name, &step.game, node));
    }
}

#[test]
fn a_move_that_does_not_mate_is_told_why() {
    let why = |fen: &str, san: &str| {
        let position: Position = fen.parse().unwrap();
        super::super::remarks::about(&position, position.parse_move(san).unwrap(), true).unwrap().why
    };
    let queen = "7k/8/5K2/8/8/8/8/6Q1 w - -";
    assert_eq!(why(queen, "Qg6"), "That is stalemate, a draw: Black is not in check, but has no move.");
    assert_eq!(why(queen, "Qh2"), "That is check, but not mate: the king steps to g8.");
    assert_eq!(why(queen, "Qg8"), "That is check, but not mate: the king on h8 takes your queen.");
    assert_eq!(
        why("6k1/4bppp/8/8/8/8/8/R5K1 w - -", "Ra8").split(" blocks").next(),
        Some("That is check, but not mate: the bishop on e7")
    );
}

#[test]
fn a_coachs_broken_lesson_is_refused_with_its_line() {
    let refusal = |text| batch(text, &Filter::default(), &Progress::default()).unwrap_err();
    assert_eq!(refusal("[Lesson \"A\"]\n\n1. e4 *\n\n[Event \"B\"]\n\n1. e5 *").line, 7);
    assert_eq!(
        refusal("[Lesson \"A\"]\n\n1. e4? *").message,
        "This step has no right move for the learner, and no goal"
    );
}
