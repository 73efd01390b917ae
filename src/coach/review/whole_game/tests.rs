use super::*;
use crate::coach::review::judge_move;
use crate::engine::EngineChoice;

fn review_on(cores: usize, pgn: &str, stop: bool) -> (Result<Review, EngineError>, Vec<ReviewNews>) {
    let (mut engine, mut news) = (Engine::start(&EngineChoice::BuiltIn, cores, 1).unwrap(), Vec::new());
    let (game, stop) = (pgn.parse().unwrap(), AtomicBool::new(stop));
    (review_game(&mut engine, &game, (Effort::Usual, cores), &stop, |it| news.push(it)), news)
}

fn review(pgn: &str, stop: bool) -> (Result<Review, EngineError>, Vec<u8>) {
    let (review, news) = review_on(1, pgn, stop);
    let percent = |news| if let ReviewNews::Percent(percent) = news { Some(percent) } else { None };
    (review, news.into_iter().filter_map(percent).collect())
}

const OPERA: &str = include_str!("../../../../assets/games/opera.pgn");

#[test]
fn the_cores_make_no_difference_and_early_marks_stand() {
    let ((alone, _), (shared, news)) = (review_on(1, OPERA, false), review_on(3, OPERA, false));
    let (game, review): (Game, _) = (OPERA.parse().unwrap(), alone.unwrap());
    assert_eq!(review, shared.unwrap());
    let mut marked = Vec::from_iter(game.line_after(NodeId::ROOT).zip(&review.verdicts));
    marked.retain(|(_, verdict)| verdict.judgement.is_some());
    let is_told = |&(node, verdict): &(NodeId, &Verdict)| {
        news.iter().any(|news| matches!(news, ReviewNews::Mark(at, told) if *at == node && **told == *verdict))
    };
    assert!(marked.len() >= 2 && marked.iter().all(is_told));
    for (node, verdict) in marked {
        let (engine, stop) = (&mut Engine::repeatable(), &AtomicBool::new(false));
        let asked = judge_move(engine, &game, game.parent(node).unwrap(), verdict.played, Effort::Usual, stop);
        assert_eq!(&asked.unwrap(), verdict);
    }
    let praise = Vec::from_iter(review.verdicts.iter().filter_map(|verdict| verdict.praise.as_deref())).join(" ");
    assert!(praise.contains("Qb8+ is a sound sacrifice of the queen on b8"), "{praise}");
}

#[test]
fn a_punished_blunder_is_praised_and_the_clock_is_told() {
    let pgn =
        "[TimeControl \"600+0\"] 1. e4 {[%clk 0:10:00]} e5 {[%clk 0:08:10]} 2. Nf3 Qh4 {[%clk 0:08:08]} 3. Nxh4 *";
    let verdicts = review(pgn, false).0.unwrap().verdicts;
    assert_eq!(verdicts[3].explanation.clock, "Played in 2 seconds with 8 minutes left.");
    assert_eq!(verdicts[4].praise.as_deref(), Some("Nxh4 punishes the mistake: it takes the undefended queen on h4."));
}

#[test]
fn a_pass_is_not_judged_and_progress_never_falls() {
    let (review, percents) = review("1. f3 -- 2. g4 e5 3. a3 Qh4# 0-1", false);
    let verdicts = review.unwrap().verdicts;
    assert_eq!((verdicts.len(), verdicts[1].judgement, verdicts[5].judgement), (6, None, None));
    assert!(verdicts[4].judgement.is_some() && verdicts[4].explanation.why.contains("Qh4#"));
    assert!(percents.is_sorted() && percents.last() == Some(&100), "{percents:?}");
}

/// The last three verdicts on `moves`, in which White is a rook up.
fn last_verdicts(fen_end: &str, moves: &str) -> [Verdict; 3] {
    let pgn = format!("[FEN \"6k1/5pp1/7p/8/8/7P/5PP1/2R3K1 {fen_end}\"]\n\n{moves} *");
    review(&pgn, false).0.unwrap().verdicts.last_chunk().unwrap().clone()
}

#[test]
fn the_winner_blunders_by_letting_the_loser_complete_a_repetition() {
    let [_, allowing, completing] = last_verdicts("w - - 0 1", "Rc8+ Kh7 Rc1 Kg8 Rc8+ Kh7 Rc1 Kg8");
    assert_eq!((allowing.judgement, completing.judgement), (Some(Judgement::Blunder), None));
    assert_eq!(allowing.explanation.why, "Rc1 lets Black claim a draw by threefold repetition with Kg8.");
}

#[test]
fn the_winner_blunders_by_completing_a_repetition_even_if_the_game_goes_on() {
    let [completing, ..] = last_verdicts("b - - 0 1", "1... Kh7 Rc2 Kg8 Rc1 Kh7 Rc2 Kg8 Rc1 g6 Rc7");
    assert_eq!(completing.judgement, Some(Judgement::Blunder));
    assert_eq!(completing.explanation.why, "Rc1 lets Black claim a draw by threefold repetition.");
}

#[test]
fn the_winner_blunders_by_letting_the_fifty_moves_run_out() {
    let [_, allowing, _] = last_verdicts("b - - 97 90", "90... Kh7 Rc2 Kg8");
    assert_eq!(allowing.judgement, Some(Judgement::Blunder));
    assert!(allowing.explanation.why.contains("the 50-move rule"), "{}", allowing.explanation);
}

#[test]
fn a_stopped_review_has_no_result() {
    assert_eq!(review("1. e4 e5 *", true).0, Err(EngineError::Stopped));
}
