//! The account's stream, seeks and challenges. Whoever asks first plays White, unless they choose.

use std::sync::mpsc::{self, Sender};

use serde_json::{Value, json};

use super::accounts::display_name;
use super::game::{COMPUTER, Game, Terms};
use super::http::Reply;
use super::{Request, World};

pub struct Seek {
    user: String,
    connection: Sender<String>,
}

pub struct Challenge {
    id: String,
    from: String,
    to: String,
    terms: Terms,
    connection: Option<Sender<String>>,
}

impl Challenge {
    fn json(&self, status: &str) -> Value {
        let user = |name: &str| json!({"id": name, "name": display_name(name), "rating": 1500});
        let control = match self.terms.clock {
            Some([limit, increment]) => json!({"type": "clock", "limit": limit, "increment": increment}),
            None => json!({"type": "correspondence", "daysPerTurn": self.terms.days}),
        };
        json!({
            "id": self.id, "url": format!("https://lichess.org/{}", self.id), "status": status,
            "challenger": user(&self.from), "destUser": user(&self.to), "variant": self.terms.variant(),
            "rated": self.terms.is_rated, "speed": self.terms.speed(), "timeControl": control,
            "color": if self.terms.wants_black { "black" } else { "white" }, "perf": {"icon": "#", "name": "Chess"},
        })
    }

    fn event(&self) -> Value {
        json!({"type": "challenge", "challenge": self.json("created"), "compat": {"bot": false, "board": true}})
    }
}

impl World {
    pub fn open_seeks(&mut self) -> usize {
        self.seeks.retain(|seek| seek.connection.send("\n".into()).is_ok());
        self.seeks.len()
    }

    pub fn open_challenges(&self) -> usize {
        self.challenges.len()
    }

    pub(super) fn answer_lobby(&mut self, request: &Request, path: &[&str], user: &str) -> Option<Reply> {
        let ongoing =
            Vec::from_iter(self.games.iter().filter(|game| game.is_played_by(user)).map(|game| game.summary(user)));
        Some(match (&*request.method, path) {
            ("GET", ["api", "account", "playing"]) => {
                let mut games = ongoing;
                // This list is described with a bare status, and with an id for every opponent.
                for game in &mut games {
                    game["status"] = game["status"]["name"].clone();
                    game["opponent"]["id"] = json!(game["opponent"]["id"].as_str().unwrap_or(COMPUTER));
                }
                Reply::json(
                    200,
                    json!({"nbMyTurn": games.iter().filter(|game| game["isMyTurn"] == true).count(), "nowPlaying": games}),
                )
            }
            ("GET", ["api", "stream", "event"]) => {
                let challenges =
                    self.challenges.iter().filter(|it| it.to == user || it.from == user).map(Challenge::event);
                let first = Vec::from_iter(
                    ongoing.into_iter().map(|game| json!({"type": "gameStart", "game": game})).chain(challenges),
                );
                self.hang_up(user);
                self.listen(user, first)
            }
            ("POST", ["api", "board", "seek"]) => self.seek(Terms::of(request), user),
            ("POST", ["api", "challenge", "ai"]) if (1.0..=8.0).contains(&request.number("level").unwrap_or(0.0)) => {
                let id = self.new_id();
                self.start_game(&id, [user, COMPUTER], Terms::of(request));
                Reply::json(201, json!({"id": id, "fullId": format!("{id}mine")}))
            }
            ("POST", ["api", "challenge", to @ ("ann" | "bob" | "Ann" | "Bob")]) => {
                let (connection, lines) = mpsc::channel();
                let (id, connection) =
                    (self.new_id(), (request.field("keepAliveStream") == Some("true")).then_some(connection));
                let challenge =
                    Challenge { id, from: user.into(), to: to.to_lowercase(), terms: Terms::of(request), connection };
                [&challenge.from, &challenge.to].into_iter().for_each(|user| self.tell(user, challenge.event()));
                let (created, is_streamed) = (challenge.json("created"), challenge.connection.is_some());
                challenge.connection.iter().for_each(|connection| _ = connection.send(format!("{created}\n")));
                self.challenges.push(challenge);
                if is_streamed { Reply::Stream(lines) } else { Reply::json(200, created) }
            }
            ("POST", ["api", "challenge", id, verb]) => {
                let is_mine =
                    |it: &mut Challenge| it.id == *id && user == if *verb == "cancel" { &it.from } else { &it.to };
                let challenge = self.challenges.extract_if(.., is_mine).next()?;
                self.settle(challenge, verb);
                Reply::ok()
            }
            _ => return None,
        })
    }

    fn settle(&mut self, challenge: Challenge, verb: &str) {
        let (done, kind) = match verb {
            "accept" => ("accepted", None),
            "decline" => ("declined", Some("challengeDeclined")),
            _ => ("canceled", Some("challengeCanceled")),
        };
        let mut told = challenge.json(done);
        (told["declineReason"], told["declineReasonKey"]) = (json!("Not just now."), json!("later"));
        match kind {
            None => self.start_game(&challenge.id, [&challenge.from, &challenge.to], challenge.terms),
            Some(kind) => [&challenge.from, &challenge.to]
                .into_iter()
                .for_each(|user| self.tell(user, json!({"type": kind, "challenge": told}))),
        }
        challenge
            .connection
            .into_iter()
            .for_each(|connection| _ = connection.send(format!("{}\n", json!({"done": done}))));
    }

    fn seek(&mut self, terms: Terms, user: &str) -> Reply {
        let (connection, lines) = mpsc::channel();
        match terms.clock {
            None => return Reply::json(200, json!({"id": self.new_id()})),
            Some([limit, increment]) if limit + 40 * increment < 480 => return Reply::error(400, "Too fast"),
            Some(_) if self.open_seeks() == 0 => self.seeks.push(Seek { user: user.into(), connection }),
            Some(_) => {
                let (first, id) = (self.seeks.remove(0), self.new_id());
                self.start_game(&id, [&first.user, user], terms);
            }
        }
        Reply::Stream(lines)
    }

    fn start_game(&mut self, id: &str, [asker, other]: [&str; 2], terms: Terms) {
        let mut game = Game::new(id, if terms.wants_black { [other, asker] } else { [asker, other] }, terms);
        game.let_the_computer_move();
        [asker, other]
            .into_iter()
            .for_each(|user| self.tell(user, json!({"type": "gameStart", "game": game.summary(user)})));
        self.games.push(game);
    }
}
