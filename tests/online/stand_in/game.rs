//! A game in progress. Its clocks lose a second with each move, and castling is told as king takes rook.

use cozy_chess::{Board, GameStatus, Move, util::parse_uci_move};
use serde_json::{Value, json};

use super::accounts::display_name;
use super::http::Reply;
use super::{Request, World};

pub const COMPUTER: &str = "computer";
const SIDES: [&str; 2] = ["white", "black"];

#[derive(Clone)]
pub struct Terms {
    /// In seconds.
    pub clock: Option<[u64; 2]>,
    pub days: u64,
    pub is_rated: bool,
    pub wants_black: bool,
    variant: String,
    fen: Option<String>,
}

impl Terms {
    pub fn of(request: &Request) -> Terms {
        let limit = request.number("clock.limit").or(request.number("time").map(|minutes| minutes * 60.0));
        let clock = limit.zip(request.number("clock.increment").or(request.number("increment")));
        Terms {
            clock: clock.map(|(limit, increment)| [limit as u64, increment as u64]),
            days: request.number("days").map_or(14, |days| days as u64),
            is_rated: request.field("rated") == Some("true"),
            wants_black: request.field("color") == Some("black"),
            variant: request.field("variant").unwrap_or("standard").into(),
            fen: request.field("fen").map(String::from),
        }
    }

    pub fn variant(&self) -> Value {
        json!({"key": self.variant, "name": display_name(&self.variant)})
    }

    pub fn speed(&self) -> &str {
        if self.clock.is_some() { "rapid" } else { "correspondence" }
    }
}

pub struct Game {
    pub id: String,
    players: [String; 2],
    terms: Terms,
    pub moves: Vec<Move>,
    pub status: &'static str,
    pub winner: Option<usize>,
    draws: [bool; 2],
    takebacks: [bool; 2],
    pub is_claimable: bool,
    pub chat: Vec<Value>,
}

impl Game {
    pub fn new(id: &str, players: [&str; 2], terms: Terms) -> Game {
        let (moves, winner, draws, takebacks, is_claimable, chat) = Default::default();
        Game {
            id: id.into(),
            players: players.map(String::from),
            terms,
            moves,
            status: "started",
            winner,
            draws,
            takebacks,
            is_claimable,
            chat,
        }
    }

    fn board(&self) -> Board {
        let mut board = self.terms.fen.as_ref().map_or(Board::default(), |fen| fen.parse().expect("a FEN"));
        self.moves.iter().for_each(|&mv| board.play(mv));
        board
    }

    fn turn(&self) -> usize {
        self.board().side_to_move() as usize
    }

    pub fn is_played_by(&self, user: &str) -> bool {
        self.status == "started" && self.players.iter().any(|player| player == user)
    }

    pub fn line(&self) -> String {
        Vec::from_iter(self.moves.iter().map(Move::to_string)).join(" ")
    }

    pub fn summary(&self, user: &str) -> Value {
        let side = usize::from(self.players[1] == user);
        let other = &self.players[1 - side];
        let opponent = match &**other {
            COMPUTER => json!({"id": null, "username": "Stockfish level 1", "ai": 1}),
            _ => json!({"id": other, "username": display_name(other), "rating": 1500}),
        };
        let status = [
            ("started", 20),
            ("aborted", 25),
            ("mate", 30),
            ("resign", 31),
            ("timeout", 33),
            ("draw", 34),
            ("outoftime", 35),
        ];
        json!({
            "gameId": self.id, "fullId": format!("{}mine", self.id), "color": SIDES[side], "fen": self.board().to_string(),
            "hasMoved": self.moves.len() > side, "isMyTurn": self.turn() == side, "lastMove": "", "secondsLeft": 600,
            "opponent": opponent, "source": "friend",
            "perf": self.terms.speed(), "speed": self.terms.speed(), "rated": self.terms.is_rated, "variant": self.terms.variant(),
            "status": {"name": self.status, "id": status.iter().find(|it| it.0 == self.status).map(|it| it.1)},
        })
    }

    pub fn state(&self) -> Value {
        let [limit, increment] = self.terms.clock.unwrap_or([self.terms.days * 86_400, 0]);
        let left = |side: usize| 1000 * limit.saturating_sub(((self.moves.len() + 1 - side) / 2) as u64);
        let mut state = json!({
            "type": "gameState", "moves": self.line(), "wtime": left(0), "btime": left(1),
            "winc": increment * 1000, "binc": increment * 1000, "status": self.status,
        });
        let flags = ["wdraw", "bdraw", "wtakeback", "btakeback"].into_iter().zip([self.draws, self.takebacks].concat());
        flags.filter(|flag| flag.1).for_each(|(name, _)| state[name] = json!(true));
        if self.terms.clock.is_some() && self.moves.len() < 2 {
            state["expiration"] = json!({"idleMillis": 20, "millisToMove": 30_000});
        }
        self.winner.into_iter().for_each(|side| state["winner"] = json!(SIDES[side]));
        state
    }

    fn full(&self) -> Value {
        let player = |name: &str| match name {
            COMPUTER => json!({"id": name, "name": name, "aiLevel": 1}),
            _ => json!({"id": name, "name": display_name(name), "title": null, "rating": 1500}),
        };
        let mut full = json!({
            "type": "gameFull", "id": self.id, "variant": self.terms.variant(), "speed": self.terms.speed(),
            "perf": {"name": "Chess"}, "rated": self.terms.is_rated, "createdAt": 1_772_000_000_000_u64,
            "white": player(&self.players[0]), "black": player(&self.players[1]),
            "initialFen": self.terms.fen.as_deref().unwrap_or("startpos"), "state": self.state(),
        });
        match self.terms.clock {
            Some([limit, increment]) => full["clock"] = json!({"initial": limit * 1000, "increment": increment * 1000}),
            None => full["daysPerTurn"] = json!(self.terms.days),
        }
        full
    }

    fn play(&mut self, mv: Move) {
        let mover = self.turn();
        self.moves.push(mv);
        (self.takebacks, self.draws[1 - mover]) = ([false; 2], false);
        match self.board().status() {
            GameStatus::Won => (self.status, self.winner) = ("mate", Some(mover)),
            GameStatus::Drawn => self.status = "draw",
            GameStatus::Ongoing => {}
        }
    }

    /// It plays the first legal move, and returns whether it did.
    pub fn let_the_computer_move(&mut self) -> bool {
        let mut moves = Vec::new();
        self.board().generate_moves(|some| (moves.extend(some), false).1);
        let mv = moves.first().filter(|_| self.status == "started" && self.players[self.turn()] == COMPUTER);
        mv.map(|&mv| self.play(mv)).is_some()
    }

    /// None if it is not allowed.
    fn act(&mut self, side: usize, act: &[&str]) -> Option<()> {
        let (is_yes, board) = (matches!(act.last(), Some(&("yes" | "true"))), self.board());
        match act {
            _ if self.status != "started" => return None,
            ["move", uci] if self.turn() == side => {
                self.play(parse_uci_move(&board, uci).ok().filter(|&mv| board.is_legal(mv))?)
            }
            ["resign"] => (self.status, self.winner) = ("resign", Some(1 - side)),
            ["abort"] if self.moves.len() < 2 => self.status = "aborted",
            ["claim-victory"] if self.is_claimable => (self.status, self.winner) = ("timeout", Some(side)),
            ["claim-draw"] if self.is_claimable => self.status = "timeout",
            ["draw", _] if is_yes && self.draws[1 - side] => (self.status, self.draws) = ("draw", [false; 2]),
            ["draw", _] => self.draws[if is_yes { side } else { 1 - side }] = is_yes,
            ["takeback", _] if is_yes && self.takebacks[1 - side] => {
                self.moves.truncate(self.moves.len().saturating_sub(if self.turn() == side { 1 } else { 2 }));
                self.takebacks = [false; 2];
            }
            ["takeback", _] => self.takebacks[if is_yes { side } else { 1 - side }] = is_yes,
            _ => return None,
        }
        Some(())
    }
}

impl World {
    pub(super) fn answer_player(&mut self, request: &Request, path: &[&str], user: &str) -> Option<Reply> {
        let (["api", "board", "game", "stream", id, act @ ..] | ["api", "board", "game", id, act @ ..]) = path else {
            return None;
        };
        let index = self.games.iter().position(|game| game.id == *id)?;
        let game = &mut self.games[index];
        let side = game.players.iter().position(|player| player == user)?;
        Some(match (&*request.method, act) {
            ("GET", []) => {
                let (full, is_over) = (game.full(), game.status != "started");
                let reply = self.listen(id, [full]);
                is_over.then(|| self.hang_up(id));
                reply
            }
            ("GET", ["chat"]) => Reply::of(200, "application/x-ndjson", json!(game.chat).to_string()),
            ("POST", ["chat"]) => {
                let (name, text, room) = (display_name(user), request.field("text")?, request.field("room")?);
                game.chat.extend((room == "player").then(|| json!({"user": name, "text": text})));
                self.tell(id, json!({"type": "chatLine", "room": room, "username": name, "text": text}));
                Reply::ok()
            }
            _ if game.act(side, act).is_none() => Reply::error(400, "That is not allowed now"),
            _ => {
                self.announce(index);
                if self.games[index].let_the_computer_move() {
                    self.announce(index);
                }
                Reply::ok()
            }
        })
    }

    /// Tells the streams how a game stands.
    pub fn announce(&mut self, index: usize) {
        let game = &self.games[index];
        let (id, state, is_over) = (game.id.clone(), game.state(), game.status != "started");
        let endings =
            game.players.clone().map(|user| (json!({"type": "gameFinish", "game": game.summary(&user)}), user));
        self.tell(&id, state);
        if is_over {
            self.hang_up(&id);
            endings.into_iter().for_each(|(event, user)| self.tell(&user, event));
        }
    }
}
