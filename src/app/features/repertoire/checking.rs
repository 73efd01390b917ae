//! Holding a repertoire against other people's games and the user's own, and going to a place to add a move.

use std::path::PathBuf;
use std::sync::Arc;

use super::menus::tell_notes;
use super::{CompareGames, FindGaps, OpenChapter, Repertoires};
use crate::app::core::{Arrival, Core, FileUse, Intent, Reply, Request, Reuse, command, file_name};
use crate::app::widgets::{Field, Form, Item, Picker, action, ids};
use crate::chess::{Color, Move};
use crate::coach::training::repertoire::{Deviation, Gap, Repertoire, RepertoireFile};
use crate::game::{NodeId, Notes};
use crate::text::{counted, line_end};

ids!(DialogId: FILE_DIALOG);

/// The explorer's games are taken, if there are any.
pub(super) fn ask_for_reference(core: &mut Core, repertoire: &Arc<Repertoire>) -> Reply {
    let repertoire = repertoire.clone();
    let finding = move |reference: PathBuf| {
        let repertoire = repertoire.clone();
        action(move |state: &mut Repertoires, core: &mut Core| {
            state.find_gaps(core, repertoire.clone(), reference.clone())
        })
    };
    match core.settings.library.reference.clone().filter(|path| !crate::storage::is_named_as_book(path)) {
        Some(reference) => core.run(finding(reference)),
        None => core.choose_file(FILE_DIALOG, "Games that show what people play", FileUse::Reading, finding),
    }
}

pub(super) fn ask_for_games(core: &mut Core, repertoire: &Arc<Repertoire>) -> Reply {
    let repertoire = repertoire.clone();
    core.choose_file(FILE_DIALOG, "Your games", FileUse::Reading, move |games| {
        let job = CompareGames { repertoire: repertoire.clone(), games, player: String::new() };
        action(move |core: &mut Core| {
            let (job, name) = (job.clone(), core.profile.name().or(core.settings.review.player.as_deref()));
            let form = Form::prompt(
                "Your name in those games",
                Field::text("Player", name.unwrap_or_default()),
                move |player| {
                    let job = CompareGames { player, ..job.clone() };
                    action(move |state: &mut Repertoires, core: &mut Core| state.compare(core, job.clone()))
                },
            );
            core.dialogs.close(FILE_DIALOG);
            core.open(form)
        })
    })
}

/// Returns what opens a game of the repertoire at the end of `moves`, which are added where it lacks them.
fn going_to(
    file: &RepertoireFile,
    chapter: usize,
    moves: Vec<Move>,
) -> impl Fn(&mut Repertoires, &mut Core) -> Reply + use<> {
    let RepertoireFile { path, color } = file.clone();
    move |state, core| {
        let (path, moves) = (path.clone(), moves.clone());
        state.errand.start(core, OpenChapter(path.clone(), chapter), move |_, core, opened| {
            let arrival = Arrival { path, opened: opened?, intent: Intent::Game(chapter), reuse: Reuse::IfBlank };
            core.post(Request::Show(Box::new(arrival)))?;
            core.run(move |core: &mut Core| arrive(core, color, &moves))
        });
        core.say("Opening the repertoire")
    }
}

fn arrive(core: &mut Core, color: Color, moves: &[Move]) -> Reply {
    if core.game()?.start_position().along(moves).count() < moves.len() {
        return Err("The file has changed. Open the repertoire again".into());
    }
    core.tab.document.go_to(NodeId::ROOT);
    core.tab.document.extend(moves, &Notes::default());
    let game = core.game()?;
    let end = moves.iter().try_fold(NodeId::ROOT, |node, &mv| game.child_with(node, mv)).unwrap_or(NodeId::ROOT);
    core.tab.document.go_to(end);
    core.tab.view.face(color);
    core.tab.view.focus = crate::app::core::Focus::Board;
    let [engine, save] = [command::LINES, command::SAVE].map(|command| core.label(command));
    core.say(format!("Play your move for {color}. {engine} asks the engine, and {save} saves"))
}

impl Repertoires {
    fn find_gaps(&mut self, core: &mut Core, repertoire: Arc<Repertoire>, reference: PathBuf) -> Reply {
        core.dialogs.close(FILE_DIALOG);
        let (name, file) = (file_name(&reference), repertoire.file.clone());
        let words = format!("Looking through {name}. {} cancels", core.label(command::CANCEL));
        let job = FindGaps { repertoire, reference, cache_megabytes: core.settings.library.cache_mb };
        self.errand.start(core, job, move |_, core, gaps| {
            let item = |gap: Gap| {
                let (line, share) = (gap.start.numbered_line(&gap.moves), 100.0 * gap.share);
                let detail = format!("{share:.1}%, {}", counted(gap.games, "game"));
                Item::new(line_end(&line), going_to(&file, gap.chapter, gap.moves)).named(&line).detail(detail)
            };
            match gaps? {
                gaps if gaps.is_empty() => core.say(format!("The repertoire covers every reply in {name}")),
                gaps => core.open(
                    Picker::new("Gaps, by how often you would meet them", gaps.into_iter().map(item)).with_filter(),
                ),
            }
        });
        core.say(words)
    }

    fn compare(&mut self, core: &mut Core, job: CompareGames) -> Reply {
        let (words, file) = (format!("Reading {}", file_name(&job.games)), job.repertoire.file.clone());
        self.errand.start(core, job, move |_, core, departures| {
            let departures = departures?;
            departures.record().into_iter().for_each(|record| core.record(record));
            let item = |found: &Deviation| {
                let moves =
                    found.way.iter().copied().chain((!found.is_own && !found.played.is_null()).then_some(found.played));
                let label = format!("Game {}: {}", found.number, found.words());
                Item::new(label, going_to(&file, found.chapter, moves.collect()))
                    .detail(found.opponent.clone().unwrap_or_default())
            };
            if departures.found.is_empty() {
                return core.say(departures.summary());
            }
            core.open(Picker::new(departures.summary(), departures.found.iter().map(item)).with_filter())?;
            let slips = departures.record().map(|_| "Your own slips are due".to_owned());
            tell_notes(core, &Vec::from_iter(slips.into_iter().chain(departures.notes)))
        });
        core.say(words)
    }
}
