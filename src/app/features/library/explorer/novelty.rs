//! Where the game on the board leaves the reference.

use std::path::{Path, PathBuf};

use super::Explorer;
use crate::app::core::document::Revision;
use crate::app::core::{Core, Job, Pending, Refused, Reply, file_name, navigation};
use crate::app::features::library::{Library, NOVELTY, REFERENCE};
use crate::app::widgets::{Row, Tone};
use crate::chess::Position;
use crate::game::{EditKind, Game, Nag, NodeId, Notes};
use crate::library::{Novelty, games};

/// No game is theory for longer.
const MOST_PLIES: usize = 400;
const NOVELTY_SIGN: Nag = Nag(146);

#[derive(Clone, PartialEq)]
pub(crate) struct FindNovelty {
    pub reference: PathBuf,
    /// The start of the main line, and the position after each of its moves.
    pub positions: Vec<Position>,
}

impl Job for FindNovelty {
    type Progress = ();
    type Answer = Option<Novelty>;
}

fn main_line(game: &Game) -> impl Iterator<Item = NodeId> {
    [NodeId::ROOT].into_iter().chain(game.line_after(NodeId::ROOT)).take(MOST_PLIES)
}

impl FindNovelty {
    fn of(game: &Game, reference: &Path) -> FindNovelty {
        FindNovelty {
            reference: reference.into(),
            positions: main_line(game).map(|node| *game.position(node)).collect(),
        }
    }

    /// Returns the move of `game` that `novelty` means, if the game still starts as it did.
    fn node_in(&self, game: &Game, novelty: &Novelty) -> Option<NodeId> {
        let same = main_line(game).zip(&self.positions).take_while(|&(node, asked)| game.position(node) == asked);
        same.map(|(node, _)| node).nth(novelty.ply + 1)
    }
}

#[derive(Default)]
pub(super) struct NoveltyWatch {
    asked: Option<(Revision, FindNovelty, Pending)>,
    /// It stays until the next comes, so that the panel does not flicker while moves are added.
    answer: Option<(FindNovelty, Novelty)>,
}

impl NoveltyWatch {
    pub fn follow(&mut self, core: &mut Core, reference: Option<&Path>) {
        let revision = core.tab.document.revision();
        let Some((game, reference)) =
            core.tab.document.game().zip(reference).filter(|it| it.0.next(NodeId::ROOT).is_some())
        else {
            *self = NoveltyWatch::default();
            return;
        };
        if self.asked.as_ref().is_some_and(|asked| asked.0 == revision && asked.1.reference == reference) {
            return;
        }
        let job = FindNovelty::of(game, reference);
        let pending = self.asked.take().filter(|asked| asked.1 == job).map(|asked| asked.2).unwrap_or_else(|| {
            let asked = job.clone();
            // A file that cannot be read is reported by the explorer itself.
            core.start(job.clone(), |library: &mut Library, _, found| {
                if let Some(explorer) = &mut library.explorer {
                    explorer.novelty.answer = found.ok().flatten().map(|novelty| (asked, novelty));
                }
                Ok(())
            })
        });
        self.asked = Some((revision, job, pending));
    }

    pub fn is_awaited(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.2.is_running())
    }

    pub fn row(&self, core: &Core) -> Option<Row> {
        let ((asked, novelty), game) = self.answer.as_ref().zip(core.tab.document.game())?;
        let (node, answer) = (asked.node_in(game, novelty)?, self.answer.clone()?);
        let go = move |core: &mut Core| {
            let words = go_to(core, &answer.0, &answer.1)?.1;
            core.say(format!("{words} {} writes that in", core.label(NOVELTY)))
        };
        let tone = if node == core.here() { Tone::Warning } else { Tone::Accent };
        Some(Row::of(tone, format!("Game leaves it at {}", game.numbered_san(node))).on_click(go))
    }
}

/// Puts the new move on the board, and returns it with some sentences about it.
fn go_to(core: &mut Core, asked: &FindNovelty, novelty: &Novelty) -> Result<(NodeId, String), Refused> {
    let node = asked.node_in(core.game()?, novelty).ok_or("The game has changed. Ask again")?;
    let (game, name) = (core.game()?, file_name(&asked.reference));
    let mut words =
        format!("{} leaves {name}, where {} had the position.", game.numbered_san(node), games(novelty.games));
    if let Some(usual) = &novelty.usual {
        words += &format!(" The usual move is {}.", usual.san);
    }
    if let Some(earlier) = &novelty.predecessor {
        words += &format!(" Compare {}.", earlier.citation());
    }
    navigation::show(core, node)?;
    Ok((node, words))
}

impl Library {
    pub(in crate::app::features::library) fn mark_novelty(&mut self, core: &mut Core) -> Reply {
        let reference = self.explorer.as_ref().unwrap_or(&Explorer::default()).reference(core);
        let refusal = || format!("Choose a file of games to compare with first: {}", core.label(REFERENCE));
        let job = FindNovelty::of(core.game()?, &reference.ok_or_else(refusal)?);
        self.wait_for(core, "Comparing the game", job.clone(), move |_, core, novelty| {
            let Some(novelty) = novelty? else {
                return core.say(format!(
                    "The game does not leave {}: it ends within it, or starts outside",
                    file_name(&job.reference)
                ));
            };
            let (node, words) = go_to(core, &job, &novelty)?;
            core.tab.document.edit(EditKind::Note, "the novelty", |edit| {
                edit.change_notes(node, |notes| {
                    notes.absorb(&Notes { comment: words.clone(), nags: vec![NOVELTY_SIGN], ..Default::default() })
                });
                node
            });
            core.say("Marked where the game leaves the reference")
        })
    }
}
