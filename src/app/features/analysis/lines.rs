//! Live engine lines, which follow the user through the game.

use super::{ADD_LINE, Analysis, Purpose};
use crate::app::core::{Activity, Core, Reply, command, need, play};
use crate::app::widgets::{Action, Item, Panel, Picker, Row, Tone, action, ids};
use crate::chess::{Move, Position};
use crate::coach::review::win_percent;
use crate::engine::{Line, Score, SearchResult};
use crate::game::{GameResult, Ink, Mark, Notes};
use crate::text::cut;

ids!(PanelId: LINES_PANEL);

/// The tail of a long line is the engine's least careful work.
const MOVES_KEPT: usize = 12;

impl Analysis {
    pub(super) fn toggle_lines(&mut self, core: &mut Core) -> Reply {
        (self.shows_lines, self.is_endless) = (!self.shows_lines, false);
        if !self.shows_lines {
            return core.say("Engine lines are off");
        }
        core.say(format!("Engine lines, scored for White. {} or a click adds one to the game", core.label(ADD_LINE)))
    }

    pub(super) fn analyse_until_stopped(&mut self, core: &mut Core) -> Reply {
        (self.shows_lines, self.is_endless) = (true, true);
        core.say(format!(
            "The engine thinks for as long as you stay on a position. {} stops it",
            core.label(command::LINES)
        ))
    }

    fn lines(&self) -> Option<&SearchResult> {
        self.running.as_ref().filter(|running| matches!(running.purpose, Purpose::Lines(..)))?.result.as_ref()
    }

    pub(super) fn white_share(&self, core: &Core) -> Option<f64> {
        Some(win_percent(score_for_white(core, self.lines()?.lines.first()?)) / 100.0)
    }

    pub(super) fn best_line_mark(&self) -> Option<Mark> {
        self.lines()?.best_move().map(|mv| Mark::along(Ink::Blue, mv))
    }

    pub(super) fn lines_panel<'a>(&'a self, core: &'a Core) -> Panel<'a> {
        let mut title = String::from("Engine");
        if !self.engine_name.is_empty() {
            title += &format!(": {}", cut(&self.engine_name, 12).trim_end());
        }
        if let Some(line) = self.lines().and_then(|result| result.lines.first()) {
            title += &format!(", depth {}", line.depth);
        }
        if self.is_endless {
            title += ", no limit";
        }
        Panel::new(LINES_PANEL, title, move |room| self.rows(core, room.width))
    }

    fn rows(&self, core: &Core, width: usize) -> Vec<Row> {
        let mut rows = match (self.lines(), core.tab.document.position()) {
            (Some(result), Some(position)) => {
                let row = |line: &Line| {
                    let score = Row::of(Tone::Strong, format!("{:>6} ", score_for_white(core, line).to_string()));
                    score.add(Tone::Plain, position.numbered_line(kept(line))).fit(width).on_click(add(line))
                };
                result.lines.iter().map(row).collect()
            }
            _ if play::is_computers_turn(core) => vec![Row::of(Tone::Dim, "Waiting for the computer's move")],
            _ => vec![Row::of(Tone::Dim, need::play(core).map_or_else(|refused| refused.0, |()| "Thinking…".into()))],
        };
        // A steady height keeps the Moves pane from jumping at every step.
        rows.resize_with(core.settings.engine.lines, Row::default);
        rows
    }

    pub(super) fn add_line(&mut self, core: &mut Core) -> Reply {
        let position = core.position()?;
        let none_yet = || format!("There are no lines yet. {} shows them", core.label(command::LINES));
        let item = |line: &Line| {
            Item::new(position.numbered_line(kept(line)), add(line)).detail(score_for_white(core, line).to_string())
        };
        let title = if continues_game(core) { "Continue the game with" } else { "Add as a variation" };
        let picker = Picker::new(title, self.lines().ok_or_else(none_yet)?.lines.iter().map(item));
        core.open(picker)
    }
}

/// Returns whether a line that is added now extends the main line. A game against the computer is the players' own.
fn continues_game(core: &Core) -> bool {
    let Some(game) = core.tab.document.game() else { return false };
    let is_open_ended = game.end() == core.here() && game.tags.result() == GameResult::Unfinished;
    is_open_ended && matches!(core.tab.activity, Activity::Studying)
}

fn score_for_white(core: &Core, line: &Line) -> Score {
    line.score.for_white(core.tab.document.setup().turn)
}

fn kept(line: &Line) -> &[Move] {
    &line.moves[..line.moves.len().min(MOVES_KEPT)]
}

/// Returns the comment that keeps a line's score and depth at its last move, for people and for programs.
fn assessment(start: &Position, line: &Line) -> Notes {
    let (mut notes, plies) = (Notes::default(), kept(line).len() as i32);
    // A mate is nearer by the winner's moves that have been played.
    let score = match line.score {
        Score::Mate(moves @ 1..) => Score::Mate(moves - (plies + 1) / 2),
        Score::Mate(moves) => Score::Mate(moves + plies / 2),
        score => score,
    };
    if score != Score::Mate(0) && line.depth > 0 {
        let text = score.for_white(start.turn()).to_string();
        notes.set_prose(&format!("{text}, depth {}", line.depth));
        notes.set_command("eval", Some(&format!("{},{}", text.trim_start_matches('+'), line.depth)));
    }
    notes
}

/// The line is the one that the user saw, whatever the engine has found since.
fn add(line: &Line) -> Action {
    let (moves, found) = (kept(line).to_vec(), line.clone());
    action(move |core: &mut Core| {
        let (position, here) = (core.position()?, core.here());
        if position.along(&moves).count() < moves.len() {
            return Err("The position has changed since that line was found".into());
        }
        let line = position.numbered_line(&moves[..moves.len().min(3)]);
        let notes = assessment(&position, &found);
        if continues_game(core) {
            core.tab.document.extend(&moves, &notes);
            core.say(format!("Added {line} ... to the game"))
        } else if core.tab.document.add_variation(here, &moves, &notes) {
            core.say(format!("Added {line} ... as a variation"))
        } else {
            core.say(format!("The game has {line} ... already"))
        }
    })
}
