//! What is only read: past games on both sites, studies, the puzzle database, the explorer and the tables.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::json;

use super::http::Reply;
use super::{Request, World};

const PGN: &str = "application/x-chess-pgn";
const DAY: i64 = 86_400;

/// One of Ann's games, on both sites.
#[derive(Clone, Debug)]
pub struct Archived {
    pub number: usize,
    /// In seconds since 1970.
    pub time: i64,
    pub variant: &'static str,
    pub is_finished: bool,
    /// They end with the result.
    pub moves: &'static str,
}

impl Archived {
    /// Game 1 is played at noon on 1 January 2025, and each of the others a day later.
    pub fn numbered(number: usize) -> Archived {
        let moves = "1. e4 { [%clk 0:05:00] } e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
        let time = 1_735_732_800 + (number as i64 - 1) * DAY;
        Archived { number, time, variant: "Standard", is_finished: true, moves }
    }

    fn when(&self, form: &str) -> String {
        jiff::Timestamp::from_second(self.time).expect("a time").strftime(form).to_string()
    }

    fn pgn(&self, place: String) -> String {
        let (moves, termination) = if self.is_finished { (self.moves, "Normal") } else { ("1. e4 *", "Unterminated") };
        let result = moves.rsplit(' ').next().unwrap_or_default();
        let (date, time, Archived { number, variant, .. }) = (self.when("%Y.%m.%d"), self.when("%H:%M:%S"), self);
        format!(
            "[Event \"Game {number}\"]\n{place}\n[Date \"{date}\"]\n[White \"Bob\"]\n[Black \"Ann\"]\n[Result \"{result}\"]\n\
             [UTCDate \"{date}\"]\n[UTCTime \"{time}\"]\n[Variant \"{variant}\"]\n[Termination \"{termination}\"]\n\n\
             {moves}\n\n\n"
        )
    }

    pub fn on_lichess(&self) -> String {
        self.pgn(format!("[Site \"https://lichess.org/game{:04}\"]", self.number))
    }

    pub fn on_chess_com(&self) -> String {
        self.pgn(format!("[Site \"Chess.com\"]\n[Link \"https://www.chess.com/game/live/{}\"]", self.number))
    }
}

impl World {
    pub(super) fn answer_reader(&mut self, request: &Request, path: &[&str], has_token: bool) -> Option<Reply> {
        if let Some((text, is_private)) = self.pages.get(&request.path) {
            return Some(if *is_private && !has_token {
                Reply::error(403, "This is private")
            } else {
                Reply::of(200, PGN, text.clone())
            });
        }
        let finished = || self.archive.iter().filter(|game| game.is_finished);
        Some(match path {
            ["api", "games", "user", name] if name.eq_ignore_ascii_case("ann") => self.export(request),
            ["pub", ..] if !request.header("user-agent").is_some_and(|agent| agent.starts_with("Tabiya")) => {
                Reply::error(403, "Who?")
            }
            ["pub", "player", "ann", "games", "archives"] => {
                let mut months = Vec::from_iter(
                    finished().map(|game| game.when("https://api.chess.com/pub/player/ann/games/%Y/%m")),
                );
                months.dedup();
                Reply::json(200, json!({"archives": months}))
            }
            ["pub", "player", "ann", "games", year, month, "pgn"] => {
                let of_month = finished().filter(|game| game.when("%Y/%m") == format!("{year}/{month}"));
                Reply::of(200, PGN, of_month.map(Archived::on_chess_com).collect::<String>())
            }
            ["lichess_db_puzzle.csv.zst"] => self.puzzle_database(request),
            ["lichess" | "masters"] if has_token => {
                let row = |uci, san, white| json!({"uci": uci, "san": san, "averageRating": 1800, "white": white, "draws": 200, "black": 300, "game": null, "opening": null});
                let moves = if request.field("fen")?.contains(" w ") {
                    [row("e2e4", "e4", 1_500_000), row("d2d4", "d4", 500)]
                } else {
                    [row("c7c5", "c5", 700), row("e7e5", "e5", 600)]
                };
                Reply::json(
                    200,
                    json!({"opening": null, "white": 2_000_000, "draws": 400, "black": 600, "moves": moves, "topGames": []}),
                )
            }
            // The answer for 7k/8/6K1/8/8/8/8/R7 with White to move, in part.
            ["standard"] => Reply::json(
                200,
                json!({"category": "win", "dtz": 1, "moves": [
                    {"uci": "a1a8", "san": "Ra8#", "category": "loss", "dtz": -1, "checkmate": true},
                    {"uci": "a1b1", "san": "Rb1", "category": "syzygy-loss", "dtz": -4},
                    {"uci": "a1g1", "san": "Rg1", "category": "draw", "dtz": null},
                ]}),
            ),
            ["pub" | "game", ..] | ["api", "games" | "study" | "broadcast", ..] => Reply::not_found(),
            _ => return None,
        })
    }

    fn export(&self, request: &Request) -> Reply {
        let (since, until) = (request.number("since").unwrap_or(f64::MAX), request.number("until").unwrap_or(f64::MAX));
        if since.min(until) < 1_356_998_400_070.0 {
            return Reply::error(400, "That time is too early");
        }
        // A game begins some way into its second.
        let is_in_time = |game: &&Archived| {
            (request.number("since").unwrap_or(0.0)..until).contains(&(game.time as f64 * 1000.0 + 400.0))
        };
        let mut games = Vec::from_iter(self.archive.iter().filter(is_in_time));
        games.retain(|game| game.is_finished || request.field("ongoing") == Some("true"));
        games.sort_by_key(|game| -game.time);
        games.truncate(request.number("max").map_or(usize::MAX, |most| most as usize));
        Reply::of(200, PGN, games.into_iter().map(Archived::on_lichess).collect::<String>())
    }

    fn puzzle_database(&self, request: &Request) -> Reply {
        let mut hasher = DefaultHasher::new();
        self.puzzles.hash(&mut hasher);
        let (tag, length) = (format!("\"{:x}\"", hasher.finish()), self.puzzles.len());
        let start = request
            .header("range")
            .and_then(|range| range.strip_prefix("bytes=")?.strip_suffix('-')?.parse::<usize>().ok());
        let reply = match start.filter(|_| request.header("if-range").is_none_or(|known| known == tag)) {
            _ if request.header("if-none-match") == Some(&tag) => Reply::of(304, "text/plain", ""),
            Some(start) if start >= length => Reply::of(416, "text/plain", ""),
            Some(start) => Reply::of(206, "application/zstd", &self.puzzles[start..])
                .with(format!("Content-Range: bytes {start}-{}/{length}", length - 1)),
            None => Reply::of(200, "application/zstd", self.puzzles.clone()),
        };
        reply.with(format!("ETag: {tag}"))
    }
}
