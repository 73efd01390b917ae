//! A Polyglot book as the explorer's source. It has weights, and knows nothing of games or results.

use std::path::PathBuf;

use crate::app::core::{Core, Job, Pending, file_name, play};
use crate::app::features::library::Library;
use crate::app::widgets::{Row, Tone, paragraph};
use crate::chess::Position;
use crate::engine::book::BookMove;

#[derive(Clone, PartialEq)]
pub(crate) struct ReadBook {
    pub path: PathBuf,
    pub position: Position,
}

impl Job for ReadBook {
    type Progress = ();
    type Answer = Vec<BookMove>;
}

#[derive(Default)]
pub(super) struct BookView {
    asked: Option<(ReadBook, Pending)>,
    /// The last answer stays in sight until the next comes, so that the panel does not flicker.
    answer: Option<(Position, Result<Vec<BookMove>, String>)>,
}

impl BookView {
    pub fn follow(&mut self, core: &mut Core, wanted: Option<ReadBook>) {
        self.asked.take_if(|(asked, _)| Some(&*asked) != wanted.as_ref());
        if let (None, Some(job)) = (&self.asked, wanted) {
            let position = job.position;
            let keep = move |library: &mut Library, _: &mut Core, answer| {
                if let Some(explorer) = &mut library.explorer {
                    explorer.book.answer = Some((position, answer));
                }
                Ok(())
            };
            self.asked = Some((job.clone(), core.start(job, keep)));
        }
    }

    pub fn is_reading(&self) -> bool {
        self.asked.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    /// An error is the reason why the book cannot be read.
    pub fn rows(&self, book: &ReadBook, width: usize) -> Result<Vec<Row>, &String> {
        let Some((position, moves)) = &self.answer else { return Ok(vec![Row::of(Tone::Dim, "Looking…")]) };
        let moves = moves.as_ref()?;
        let Some(heaviest) = moves.first() else {
            return Ok(paragraph(Tone::Dim, &format!("{} has no move here", file_name(&book.path)), width));
        };
        let tone = if *position == book.position { Tone::Strong } else { Tone::Dim };
        let row = |known: &BookMove| {
            let (asked, mv) = (*position, known.mv);
            let row = Row::of(tone, format!("{:<6}", position.san(mv)))
                .add(Tone::Plain, format!("{:>4}% ", known.percent_of(moves)));
            let cells =
                (width.saturating_sub(row.width()) as u64 * u64::from(known.weight)).div_ceil(heaviest.weight.into());
            row.add(Tone::DrawShare, " ".repeat(cells as usize)).on_click(move |core: &mut Core| {
                if core.position()? == asked {
                    play::user_move(core, mv)
                } else {
                    core.say("The explorer is still looking")
                }
            })
        };
        Ok(moves.iter().map(row).collect())
    }
}
