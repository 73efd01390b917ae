//! The built-in engine, its UCI server, and the client for outside engines.
#![allow(clippy::unwrap_used)]

mod built_in;
mod levels;
#[cfg(unix)]
mod misbehaving;
mod outside;
mod server;
mod tablebases;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tabiya::Position;
use tabiya::internal::engine::{Engine, EngineChoice, EngineError, Limit, SearchRequest, SearchResult};

fn built_in() -> Engine {
    Engine::start(&EngineChoice::BuiltIn, 1, 4).unwrap()
}

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn from_fen(fen: &str, limit: Limit) -> SearchRequest {
    SearchRequest::new(fen.parse().unwrap(), limit)
}

fn from_start(limit: Limit) -> SearchRequest {
    SearchRequest::new(Position::default(), limit)
}

/// The request with these moves, in SAN, played first.
fn after(moves: &str, mut request: SearchRequest) -> SearchRequest {
    for san in moves.split_whitespace() {
        request.moves.push(end_of(&request).parse_move(san).unwrap());
    }
    request
}

fn end_of(request: &SearchRequest) -> Position {
    request.moves.iter().fold(request.start, |position, &mv| position.play(mv).unwrap())
}

fn search(engine: &mut Engine, request: &SearchRequest) -> Result<SearchResult, EngineError> {
    engine.search(request, &AtomicBool::new(false), |_| {})
}

/// Each line in SAN. It fails on an illegal move.
fn spelled(request: &SearchRequest, result: &SearchResult) -> Vec<String> {
    let spell = |moves: &[tabiya::Move]| {
        let step = |position: &mut Position, &mv| {
            let before = std::mem::replace(position, position.play(mv).unwrap());
            Some(before.san(mv))
        };
        moves.iter().scan(end_of(request), step).collect::<Vec<_>>().join(" ")
    };
    result.lines.iter().map(|line| spell(&line.moves)).collect()
}

fn first_moves(engine: &mut Engine, request: &SearchRequest) -> Vec<String> {
    let lines = spelled(request, &search(engine, request).unwrap());
    lines.iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}
