//! Ending a game off the board: by resignation, agreement, claim or time.

use super::{Game, GameResult, NodeId, Tags};
use crate::chess::{Color, Move, Position, State};
use crate::text::capitalized;

/// The values of PGN's `Termination` tag that Tabiya writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Termination {
    Normal,
    TimeForfeit,
    Abandoned,
}

/// A result that the position does not impose, with its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub result: GameResult,
    /// A sentence with no full stop, such as "White resigned".
    pub cause: String,
    termination: Termination,
}

impl Ending {
    pub fn agreement() -> Ending {
        Ending { result: GameResult::Draw, cause: "Draw agreed".into(), termination: Termination::Normal }
    }

    /// None unless `state` lets a player claim a draw.
    pub fn claim(state: State) -> Option<Ending> {
        let cause = format!("Draw claimed by {}", state.words());
        state.is_claimable().then_some(Ending { cause, ..Ending::agreement() })
    }

    /// It is a draw if the other side cannot mate (FIDE 5.1.2).
    pub fn resignation(position: &Position, loser: Color) -> Ending {
        Ending::resignation_as_loss(loser).drawn_if_mate_is_impossible(position)
    }

    /// A resignation that loses whatever is on the board.
    pub fn resignation_as_loss(loser: Color) -> Ending {
        Ending { result: GameResult::Win(!loser), cause: format!("{loser} resigned"), termination: Termination::Normal }
    }

    pub fn abandonment(loser: Color) -> Ending {
        let (result, cause) = (GameResult::Win(!loser), format!("{loser} left the game"));
        Ending { result, cause, termination: Termination::Abandoned }
    }

    /// It is a draw if the other side cannot mate (FIDE 6.9).
    pub fn flag_fall(position: &Position, flagged: Color) -> Ending {
        let (result, cause) = (GameResult::Win(!flagged), format!("{flagged} ran out of time"));
        Ending { result, cause, termination: Termination::TimeForfeit }.drawn_if_mate_is_impossible(position)
    }

    fn drawn_if_mate_is_impossible(self, position: &Position) -> Ending {
        match self.result {
            GameResult::Win(winner) if !position.can_mate(winner) => {
                Ending { result: GameResult::Draw, cause: format!("{}, but {winner} cannot mate", self.cause), ..self }
            }
            _ => self,
        }
    }
}

impl Tags {
    /// `Termination` takes one of the standard's values, and `TerminationDetails` the cause.
    pub fn set_ending(&mut self, ending: &Ending) {
        let termination = match ending.termination {
            Termination::Normal => "normal",
            Termination::TimeForfeit => "time forfeit",
            Termination::Abandoned => "abandoned",
        };
        self.set("Result", ending.result.marker());
        self.set("Termination", termination);
        self.set("TerminationDetails", &ending.cause);
    }

    /// How the game ended, if the tags say. The first release, like Chess.com, wrote that into `Termination` itself.
    pub fn ending_cause(&self) -> Option<String> {
        let cause = self.known("TerminationDetails").or(self.known("Termination"))?;
        if cause.eq_ignore_ascii_case("normal") { None } else { Some(capitalized(cause)) }
    }

    pub fn remove_ending_cause(&mut self) {
        self.remove("Termination");
        self.remove("TerminationDetails");
    }
}

impl Game {
    /// The draw that the side to move can claim by declaring `mv` as its next move (FIDE 9.2.1.1 and 9.3.1).
    pub(crate) fn claim_by_move(&self, mv: Move) -> Option<Ending> {
        Ending::claim(self.state_after(self.end(), mv)?)
    }

    /// What the state would be if `mv` followed `node`. None if the move is not legal there.
    pub(crate) fn state_after(&self, node: NodeId, mv: Move) -> Option<State> {
        let after = self.position(node).play(mv).ok()?;
        let earlier = self.ancestry(node).take(usize::from(after.halfmove_clock()));
        Some(after.state(1 + earlier.filter(|&earlier| self.position(earlier).repeats(&after)).count()))
    }

    /// A move by which the side to move can claim a draw at the end of the main line, with that draw.
    pub(crate) fn claiming_move(&self) -> Option<(Move, Ending)> {
        self.end_position().legal_moves().find_map(|mv| Some((mv, self.claim_by_move(mv)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(fen: &str, moves: &str) -> Game {
        let mut game = Game::new(fen.parse().unwrap());
        for text in moves.split_whitespace() {
            game.push(game.end_position().parse_move(text).unwrap()).unwrap();
        }
        game
    }

    fn claim_in(game: &Game) -> Option<String> {
        game.claiming_move().map(|(mv, ending)| format!("{}: {}", game.end_position().san(mv), ending.cause))
    }

    #[test]
    fn a_flag_fall_or_a_resignation_is_a_draw_when_the_other_side_cannot_mate() {
        let cases: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../../tests/fixtures/timeouts.json")).unwrap();
        let cases = cases.iter().map(|case| ["fen", "flagged", "result"].map(|field| case[field].as_str().unwrap()));
        let more = [
            ["4k1n1/8/8/8/8/8/8/Q3K3 w - -", "white", "1/2-1/2"],
            ["4kb2/8/8/8/8/8/8/R3K3 w - -", "white", "1/2-1/2"],
            ["4kb2/8/8/8/8/8/8/N3K3 w - -", "white", "0-1"],
        ];
        for [fen, loser, result] in cases.chain(more) {
            let loser = if loser == "white" { Color::White } else { Color::Black };
            assert_eq!(Ending::flag_fall(&fen.parse().unwrap(), loser).result.marker(), result, "{fen}");
            assert_eq!(Ending::resignation(&fen.parse().unwrap(), loser).result.marker(), result, "{fen}");
        }
    }

    #[test]
    fn only_the_move_that_repeats_a_third_time_claims_a_draw() {
        let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
        assert_eq!(claim_in(&game(fen, "Ra2 Ke7 Ra1")), None);
        let claim = claim_in(&game(fen, "Ra2 Ke7 Ra1 Ke8 Ra2 Ke7 Ra1"));
        assert_eq!(claim.unwrap(), "Ke8: Draw claimed by threefold repetition");
    }

    #[test]
    fn the_fiftieth_move_claims_a_draw_unless_it_mates_or_moves_a_pawn() {
        assert_eq!(claim_in(&game("6k1/8/6K1/8/8/8/7P/R7 w - - 98 80", "")), None);
        let game = game("6k1/8/6K1/8/8/8/7P/R7 w - - 99 80", "");
        let claims = |text| game.claim_by_move(game.end_position().parse_move(text).unwrap()).is_some();
        assert_eq!(["Ra2", "Ra8#", "h3"].map(claims), [true, false, false]);
    }

    #[test]
    fn termination_is_standard_and_the_cause_has_its_own_tag() {
        let (position, mut tags) = (Position::default(), Tags::default());
        for (ending, termination, cause) in [
            (Ending::resignation(&position, Color::White), "normal", "White resigned"),
            (Ending::flag_fall(&position, Color::Black), "time forfeit", "Black ran out of time"),
            (Ending::agreement(), "normal", "Draw agreed"),
        ] {
            tags.set_ending(&ending);
            assert_eq!((tags.get("Termination"), tags.ending_cause().as_deref()), (Some(termination), Some(cause)));
        }
    }

    #[test]
    fn a_cause_in_termination_itself_is_still_read() {
        let mut tags = Tags::default();
        for (value, cause) in
            [("White resigned", Some("White resigned")), ("abandoned", Some("Abandoned")), ("Normal", None)]
        {
            tags.set("Termination", value);
            assert_eq!(tags.ending_cause().as_deref(), cause);
        }
    }
}
