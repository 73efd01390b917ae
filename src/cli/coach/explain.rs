//! `explain`: the verdict on one move.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::{EngineFlag, effort_of, evaluation_json, milliseconds, start_engine, tell_warnings, to_one_decimal};
use crate::chess::{Move, Position, Variant};
use crate::cli::failure::{Failure, tell};
use crate::coach::review::{Evaluation, Judgement, Verdict, judge_move};
use crate::game::files::Problem;
use crate::game::{Game, NodeId};
use crate::notation::{Fen, Refusal};
use crate::text::capitalized;

#[derive(clap::Args)]
pub(in crate::cli) struct Explain {
    /// The position before the move [default: the usual start]
    #[arg(long)]
    fen: Option<String>,
    /// The move, such as Nf3 or g1f3
    #[arg(value_name = "MOVE")]
    text: String,
    #[command(flatten)]
    engine: EngineFlag,
    /// Milliseconds for each of the positions before and after the move [default: the same look as a review's]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self) -> Result<(), Failure> {
        let mut out = io::stdout().lock();
        let mut refuse = |prefix: &str, refusal: Refusal| {
            let problem = Problem::refused(0, refusal);
            if self.json {
                // The message on standard error is the one that must not be lost.
                let _ = writeln!(out, "{}", json!({"error": problem}));
            }
            Failure::refused(format_args!("{prefix}{problem}"))
        };
        let game = self.game().map_err(|refusal| refuse("--fen: ", refusal))?;
        let mv = self.move_in(&game).map_err(|refusal| refuse("", refusal))?;
        let chosen = self.engine.choose()?;
        let mut engine = start_engine(&chosen)?;
        let verdict =
            judge_move(&mut engine, &game, NodeId::ROOT, mv, effort_of(self.movetime), &AtomicBool::new(false))
                .map_err(Failure::refused)?;
        tell_warnings(&mut engine);
        Ok(if self.json { writeln!(out, "{}", to_json(&verdict)) } else { print(&verdict, &mut out) }?)
    }

    fn game(&self) -> Result<Game, Refusal> {
        let Some(text) = &self.fen else { return Ok(Game::default()) };
        let fen = Fen::parse(text, Variant::Standard)?;
        fen.notes.iter().for_each(tell);
        Ok(Game::of_variant(fen.position()?, fen.variant))
    }

    fn move_in(&self, game: &Game) -> Result<Move, Refusal> {
        game.ensure_in_play(NodeId::ROOT)?;
        game.start_position().parse_move(&self.text)
    }
}

fn best_evaluation(verdict: &Verdict) -> Evaluation {
    Evaluation { score: verdict.before, turn: verdict.position.turn() }
}

fn to_json(verdict: &Verdict) -> Value {
    let Verdict { position, played, explanation, .. } = verdict;
    let sans = |start: &Position, line| start.along(line).map(|(before, mv)| before.san(mv)).collect::<Vec<_>>();
    json!({
        "san": position.san(*played),
        "judgement": verdict.judgement.map(Judgement::name),
        "kind": verdict.judgement.map(|_| explanation.kind.key()),
        "loss": to_one_decimal(verdict.loss()),
        "eval": evaluation_json(verdict.evaluation()),
        "best_eval": evaluation_json(best_evaluation(verdict)),
        "refutation": sans(&position.after(*played), &verdict.refutation),
        "best": sans(position, &verdict.best),
        "explanation": explanation.to_string(),
        "squares": explanation.squares().iter().map(ToString::to_string).collect::<Vec<_>>(),
        "motifs": explanation.motifs.iter().map(|motif| motif.key()).collect::<Vec<_>>(),
    })
}

fn print(verdict: &Verdict, out: &mut impl Write) -> io::Result<()> {
    const LONGEST: usize = 10;
    let Verdict { position, played, explanation, .. } = verdict;
    let lead = verdict.judgement.map(|judgement| format!("{}. ", capitalized(judgement.name()))).unwrap_or_default();
    writeln!(out, "{lead}{explanation}\n")?;
    let mut row = |label: &str, evaluation: Evaluation, line: &[Move]| {
        writeln!(out, "{label:<6} {evaluation:>6}  {}", position.numbered_line(&line[..line.len().min(LONGEST)]))
    };
    row("Played", verdict.evaluation(), &[&[*played], &verdict.refutation[..]].concat())?;
    if verdict.best.first() != Some(played) {
        row("Best", best_evaluation(verdict), &verdict.best)?;
    }
    Ok(())
}
