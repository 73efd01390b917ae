//! A server on loopback that answers as Lichess and Chess.com are described to, and fails on request. The library's
//! key-level tests share it. It knows the rules from another crate, so that it shares no fault with the program.
#![allow(dead_code, unused_imports, reason = "each program that includes it uses a part of it")]

mod accounts;
mod archive;
mod game;
mod http;
mod lobby;

use std::collections::HashMap;
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::Value;

pub use self::archive::Archived;
use self::http::Reply;
pub use self::http::{Fault, Request};

/// Each user's token is this and their name.
pub const TOKEN_START: &str = "lip_0000_secret_of_";

#[derive(Default)]
pub struct World {
    pub log: Vec<Request>,
    /// Each strikes the next request whose path holds the text.
    faults: Vec<(String, Fault)>,
    pub revoked: Vec<String>,
    /// The users whose tokens were made with no permissions.
    pub unpermitted: Vec<String>,
    /// The challenge that goes with the one code of a login.
    code_challenge: Option<String>,
    pub archive: Vec<Archived>,
    /// What a path gives, and whether only with a token.
    pub pages: HashMap<String, (String, bool)>,
    pub puzzles: Vec<u8>,
    pub games: Vec<game::Game>,
    challenges: Vec<lobby::Challenge>,
    seeks: Vec<lobby::Seek>,
    /// The open streams, by user or by game.
    listeners: Vec<(String, Sender<String>)>,
    /// Streams that stay open and are told nothing.
    muted: Vec<Sender<String>>,
    count: usize,
}

impl World {
    fn answer(&mut self, request: &Request) -> Reply {
        let path: Vec<&str> = request.path.split('/').skip(1).collect();
        let user = request.header("authorization").map(|value| {
            let name = value.strip_prefix("Bearer ")?.strip_prefix(TOKEN_START)?;
            (!self.revoked.iter().any(|revoked| revoked == name)).then(|| name.to_owned())
        });
        if user == Some(None) {
            return Reply::error(401, "No such token");
        }
        let user = user.flatten();
        let needs_scope = matches!(path[..], ["api", "study" | "broadcast" | "stream" | "board" | "challenge", ..]);
        if needs_scope && user.as_ref().is_some_and(|user| self.unpermitted.contains(user)) {
            return Reply::error(403, "Missing scope");
        }
        let open = self.answer_reader(request, &path, user.is_some()).or_else(|| self.answer_visitor(request, &path));
        open.unwrap_or_else(|| match user {
            Some(user) => self
                .answer_account(request, &path, &user)
                .or_else(|| self.answer_lobby(request, &path, &user))
                .or_else(|| self.answer_player(request, &path, &user))
                .unwrap_or_else(Reply::not_found),
            None => Reply::error(401, "Login required"),
        })
    }

    fn new_id(&mut self) -> String {
        self.count += 1;
        format!("live{:04}", self.count)
    }

    fn listen(&mut self, topic: &str, first: impl IntoIterator<Item = Value>) -> Reply {
        let (sender, lines) = mpsc::channel();
        first.into_iter().for_each(|event| _ = sender.send(format!("{event}\n")));
        self.listeners.push((topic.into(), sender));
        Reply::Stream(lines)
    }

    /// `topic` is a user or a game.
    pub fn tell(&mut self, topic: &str, line: impl ToString) {
        self.listeners.retain(|(own, sender)| own != topic || sender.send(line.to_string() + "\n").is_ok());
    }

    pub fn hang_up(&mut self, topic: &str) {
        self.listeners.retain(|(own, _)| own != topic);
    }

    pub fn mute(&mut self, topic: &str) {
        self.muted.extend(self.listeners.extract_if(.., |(own, _)| own == topic).map(|(_, sender)| sender));
    }
}

pub struct StandIn {
    pub address: String,
    world: Arc<Mutex<World>>,
    is_closed: Arc<AtomicBool>,
}

impl StandIn {
    pub fn start() -> StandIn {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a port on loopback");
        let address = format!("http://{}", listener.local_addr().expect("an address"));
        let stand_in = StandIn { address, world: Arc::default(), is_closed: Arc::default() };
        let (world, is_closed) = (stand_in.world.clone(), stand_in.is_closed.clone());
        std::thread::spawn(move || {
            for connection in listener.incoming().flatten().take_while(|_| !is_closed.load(Relaxed)) {
                let world = world.clone();
                std::thread::spawn(move || http::serve(connection, &world));
            }
        });
        stand_in
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().expect("a sound server")
    }

    pub fn fail(&self, in_path: &str, fault: Fault) {
        self.world().faults.push((in_path.into(), fault));
    }

    /// Calls off the faults that have not struck.
    pub fn recover(&self) {
        self.world().faults.clear();
    }

    /// Does what a POST of `user` to `target` would, and returns the status. A query stands for the form.
    pub fn act(&self, user: &str, target: &str) -> u16 {
        let request =
            Request::new("POST", target, vec![("authorization".into(), format!("Bearer {TOKEN_START}{user}"))], "");
        match self.world().answer(&request) {
            Reply::Whole { status, .. } => status,
            Reply::Stream(lines) => {
                std::thread::spawn(move || lines.into_iter().count());
                200
            }
        }
    }

    /// The requests so far whose path holds the text.
    pub fn requests(&self, in_path: &str) -> Vec<Request> {
        self.world().log.iter().filter(|request| request.path.contains(in_path)).cloned().collect()
    }

    #[track_caller]
    pub fn until(&self, holds: impl Fn(&mut World) -> bool) {
        let is_so =
            (0..6000).any(|_| holds(&mut self.world()) || (std::thread::sleep(Duration::from_millis(5)), false).1);
        assert!(is_so, "it never came to pass: {:#?}", self.world().log);
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.is_closed.store(true, Relaxed);
        _ = TcpStream::connect(self.address.trim_start_matches("http://"));
        _ = self.world.lock().map(|mut world| *world = World::default());
    }
}
