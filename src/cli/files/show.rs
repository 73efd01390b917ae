//! `show` and `replay`: one game or position, printed.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::input::{Input, nth_entry};
use super::json_line::json_line;
use super::shown::Shown;
use crate::chess::{PieceValues, Variant};
use crate::cli::failure::{Failure, tell};
use crate::game::files::{Problem, ProblemKind, ReadGame, carry_moves};
use crate::game::{Content, Game, NodeId};
use crate::notation::typed::{MoveWords, TypedMove};
use crate::notation::{Fen, Refusal};
use crate::settings;
use crate::storage::Folders;

// The arguments that name one position. A doc comment here would become the help of each command that has them.
#[derive(clap::Args)]
pub(in crate::cli) struct ChosenPosition {
    /// A game, a position or a move script, in any format; - is standard input
    pub file: Option<PathBuf>,
    /// Start from this position
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Which game of the file, counted from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<NonZeroUsize>,
    /// Moves to play, such as "e4 e5"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Lift the rules: score any arrangement, and move any piece to any square
    #[arg(long)]
    free: bool,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Show {
    #[command(flatten)]
    position: ChosenPosition,
    /// Piece values, such as {"queen": 9, "knight": 3}
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Replay {
    /// A move script, or a game in any format; - is standard input
    file: PathBuf,
    /// Which game of the file, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Piece values, such as {"queen": 9, "knight": 3}
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
}

struct Refused {
    problem: Problem,
    /// Of the move in `--moves`.
    index: Option<usize>,
    /// The problem with its place, for people.
    message: String,
}

impl Refused {
    fn in_flag(flag: &str, index: Option<usize>, problem: Problem) -> Refused {
        Refused { message: format!("{flag}: {problem}"), problem, index }
    }

    fn in_file(input: &Input, problem: Problem) -> Refused {
        Refused { message: input.describe(&problem), problem, index: None }
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Failure {
        Failure::Refused(refused.message)
    }
}

impl Show {
    pub fn run(self) -> Result<(), Failure> {
        let mut out = io::stdout().lock();
        match piece_values(self.values.as_deref()).and_then(|values| Ok((self.position.shown()?, values))) {
            Ok((shown, values)) if self.json => Ok(writeln!(out, "{}", json_line(&shown.to_json(&values)))?),
            Ok((shown, values)) => Ok(shown.print(&values, &mut out)?),
            Err(refused) => {
                if self.json {
                    let mut error = json!(refused.problem);
                    refused.index.into_iter().for_each(|index| error["index"] = index.into());
                    writeln!(out, "{}", json_line(&json!({"error": error})))?;
                }
                Err(refused.into())
            }
        }
    }
}

impl ChosenPosition {
    /// The position is at the end of the main line.
    pub fn content(&self) -> Result<Content, Failure> {
        Ok(self.shown()?.content)
    }

    fn shown(&self) -> Result<Shown, Refused> {
        let content = match (&self.file, &self.fen) {
            (Some(path), _) => match read_file(path, self.game, self.free)? {
                (_, Some(refused)) => return Err(refused),
                (read, None) => read.into_content(),
            },
            (None, Some(fen)) => self
                .fen_content(fen)
                .map_err(|refusal| Refused::in_flag("--fen", None, Problem::refused(0, refusal)))?,
            (None, None) => Content::Game(Game::default()),
        };
        let mut shown = Shown { content, free_moves: Vec::new() };
        if let (true, Content::Game(game)) = (self.free, &shown.content) {
            shown.free_moves = game.line_after(NodeId::ROOT).map(|node| game.san(node)).collect();
            shown.content = Content::free(game.end_position().to_setup());
        }
        let earlier = shown.free_moves.len();
        match &mut shown.content {
            Content::Game(game) => play_moves(game, &self.moves)?,
            Content::Free(board) => {
                carry_moves(&mut board.setup, &self.moves, &mut shown.free_moves).map_err(|refusal| {
                    Refused::in_flag("--moves", Some(shown.free_moves.len() - earlier), Problem::refused(0, refusal))
                })?
            }
        }
        Ok(shown)
    }

    fn fen_content(&self, text: &str) -> Result<Content, Refusal> {
        let fen = Fen::parse(text, Variant::Standard)?;
        fen.notes.iter().for_each(tell);
        Ok(if self.free {
            Content::free(fen.setup)
        } else {
            Content::Game(Game::of_variant(fen.position()?, fen.variant))
        })
    }
}

impl Replay {
    /// A broken game is played up to the bad move.
    pub fn run(self) -> Result<(), Failure> {
        let values = piece_values(self.values.as_deref())?;
        let (read, refused) = read_file(&self.file, self.game, false)?;
        let (mut out, has_moves) = (BufWriter::new(io::stdout().lock()), read.game.moves().next().is_some());
        for node in read.game.line_after(NodeId::ROOT) {
            let before = read.game.position_before(node);
            writeln!(out, "{}{} {}", before.move_number(), before.turn().pick(".", "..."), read.game.san(node))?;
        }
        if has_moves {
            writeln!(out)?;
        }
        if has_moves || refused.is_none() {
            Shown { content: read.into_content(), free_moves: Vec::new() }.print(&values, &mut out)?;
        }
        out.flush()?;
        refused.map_or(Ok(()), |refused| Err(refused.into()))
    }
}

/// The game as far as it could be read, and why no further.
fn read_file(path: &Path, number: Option<NonZeroUsize>, is_free: bool) -> Result<(ReadGame, Option<Refused>), Refused> {
    let mut input = Input::new(path);
    let mut entries = input.entries(path);
    let entry =
        nth_entry(&mut entries, number.map_or(1, usize::from)).map_err(|problem| Refused::in_file(&input, problem))?;
    let mut read = if is_free { entry.read_free() } else { entry.read() };
    input.note(entry.line(), std::mem::take(&mut read.notes));
    match entries.next() {
        Some(Ok(_)) if number.is_none() => {
            input.tell(0, "This is the first of several games; choose another with --game")
        }
        Some(Err(problem)) => return Err(Refused::in_file(&input, problem)),
        _ => {}
    }
    let refused = read.problem.take().map(|problem| Refused::in_file(&input, problem));
    Ok((read, refused))
}

fn play_moves(game: &mut Game, text: &str) -> Result<(), Refused> {
    let (mut words, mut node, mut index) = (MoveWords::new(text), game.end(), 0);
    loop {
        let position = *game.position(node);
        let Some(word) = words.next_move(|square| position.may_move_from(square)).map(|word| &text[word]) else {
            return Ok(());
        };
        let next = TypedMove::parse(word).and_then(|typed| {
            game.ensure_in_play(node)?;
            Ok(game.add_move(node, typed.resolve(&position)?)?)
        });
        node = next.map_err(|refusal| {
            Refused::in_flag("--moves", Some(index), Problem::refused(0, refusal).of_move(&position, word))
        })?;
        index += 1;
    }
}

/// From `--values`, or else from the settings, whose mistakes are told but stop nothing.
fn piece_values(file: Option<&Path>) -> Result<PieceValues, Refused> {
    let Some(path) = file else {
        let (settings, problems) = settings::load(&Folders::of_user());
        problems.iter().for_each(tell);
        return Ok(settings.values);
    };
    settings::read_values_file(path).map_err(|error| {
        let kind = if error.line.is_some() { ProblemKind::MalformedScript } else { ProblemKind::Io };
        let problem = Problem { kind, ..Problem::malformed(error.line.unwrap_or(0), &error.message) };
        Refused { problem, index: None, message: error.to_string() }
    })
}
