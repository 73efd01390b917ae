//! The lists that lead from a file to a sitting.

use std::path::PathBuf;
use std::rc::Rc;

use super::{OpenRepertoire, Repertoires, STUDY, Studied, checking, studies};
use crate::app::core::{Core, FileUse, ReadAgenda, Reply, Request, file_name};
use crate::app::widgets::{Confirm, Item, Picker, Tone, action, ids};
use crate::chess::Color;
use crate::coach::training::Record;
use crate::coach::training::repertoire::{Branch, Rehearsal, RepertoireFile, Syllabus};
use crate::text::line_end;

ids!(DialogId: FILE_DIALOG);

/// A longer list would be slow to filter. The earliest branches hold all the later ones.
const MOST_BRANCHES: usize = 3_000;
fn opening(file: RepertoireFile) -> impl Fn(&mut Repertoires, &mut Core) -> Reply {
    move |repertoires, core| repertoires.with_open(core, file.clone(), menu)
}

impl Repertoires {
    pub(super) fn list(&mut self, core: &mut Core) -> Reply {
        self.errand.start(core, ReadAgenda(core.profile.clone(), core.day()), |_, core, agenda| {
            let agenda = agenda?;
            let known = agenda
                .repertoires
                .iter()
                .map(|(it, standing)| Item::new(it.title(), opening(it.file.clone())).detail(standing.words()));
            let lost = agenda.lost.into_iter().map(|(file, why)| {
                let name = file_name(&file.path);
                let ask = move |core: &mut Core| {
                    let forget = forgetting(file.clone());
                    let look = move |core: &mut Core| forget(core).and_then(|()| choose_file(core));
                    let confirm = Confirm::new("It cannot be read", format!("{why}. What you have learned is kept."));
                    core.open(confirm.answer('l', "Look for it", look).answer(
                        'f',
                        "Forget it",
                        forgetting(file.clone()),
                    ))
                };
                Item::new(name, ask).detail("cannot be read")
            });
            match Vec::from_iter(known.chain(lost)) {
                items if items.is_empty() => choose_file(core),
                items => {
                    let more = [
                        Item::new("Add another", choose_file).shortcut('a'),
                        Item::new("Add a Lichess study", STUDY).shortcut('s'),
                    ];
                    let items = items.into_iter().chain(more);
                    core.open(Picker::new(core.for_profile("Repertoires"), items))
                }
            }
        });
        core.say("Reading your progress")
    }

    pub(super) fn with_open(
        &mut self,
        core: &mut Core,
        file: RepertoireFile,
        then: fn(&mut Core, Rc<Studied>) -> Reply,
    ) -> Reply {
        let words = format!("Reading {}", file_name(&file.path));
        self.errand.start(core, OpenRepertoire(file, core.profile.clone()), move |repertoires, core, studied| {
            let mut news = std::mem::take(&mut repertoires.news);
            then(core, Rc::new(studied?))?;
            news.extend(Some(core.message.text.clone()).filter(|said| !said.is_empty()));
            core.say_in(core.message.tone, news.join(". "))
        });
        core.say(words)
    }

    /// Drills what is due and new. If there is none of either, it offers what else can be done.
    pub fn begin(core: &mut Core, studied: Studied) -> Reply {
        let (standing, studied) = (studied.repertoire.standing(&studied.progress, core.day()), Rc::new(studied));
        if standing.due + standing.new == 0 {
            return menu(core, studied);
        }
        core.record(studied.repertoire.opened());
        rehearsing(&studied, Syllabus::DueAndNew)(core)?;
        core.run(move |core: &mut Core| tell_notes(core, &studied.repertoire.notes))
    }
}

pub(super) fn tell_notes(core: &mut Core, notes: &[String]) -> Reply {
    if notes.is_empty() { Ok(()) } else { core.say_in(Tone::Warning, notes.join(". ")) }
}

fn forgetting(file: RepertoireFile) -> impl Fn(&mut Core) -> Reply {
    move |core| {
        core.record(Record::Forgot(file.clone()));
        core.say(format!("{} is no longer scheduled. What you have learned of it is kept", file_name(&file.path)))
    }
}

fn choose_file(core: &mut Core) -> Reply {
    core.choose_file(FILE_DIALOG, "A repertoire: a PGN with variations", FileUse::Reading, |path: PathBuf| {
        action(move |core: &mut Core| {
            core.dialogs.close(FILE_DIALOG);
            ask_for_side(core, path.clone())
        })
    })
}

pub(super) fn ask_for_side(core: &mut Core, path: PathBuf) -> Reply {
    let item = |color: Color| {
        Item::new(color.to_string(), opening(RepertoireFile { path: path.clone(), color }))
            .shortcut(color.pick('w', 'b'))
    };
    core.open(Picker::new("Which side do you play in it?", Color::ALL.map(item)))
}

fn rehearsing(studied: &Rc<Studied>, syllabus: Syllabus) -> impl Fn(&mut Core) -> Reply + use<> {
    let studied = studied.clone();
    move |core| {
        let rehearsal = Rehearsal::new(studied.repertoire.clone(), &syllabus, &studied.progress, core.day());
        core.post(Request::Rehearse(Box::new((rehearsal, studied.progress.clone()))))
    }
}

pub(super) fn menu(core: &mut Core, studied: Rc<Studied>) -> Reply {
    let Studied { repertoire, progress } = &*studied;
    let (standing, file) = (repertoire.standing(progress, core.day()), repertoire.file.clone());
    let (is_idle, [for_lines, for_gaps, for_games]) =
        (standing.due + standing.new == 0, [(); 3].map(|()| studied.clone()));
    let next = standing.next.map(|day| format!("nothing until {day}")).unwrap_or_default();
    let items = [
        Item::new("Drill what is due, and learn new lines", rehearsing(&studied, Syllabus::DueAndNew))
            .detail(if is_idle { next } else { format!("{} due, {} new", standing.due, standing.new) })
            .dim_if(is_idle),
        Item::new("Practise all that you know, due or not", rehearsing(&studied, Syllabus::Known))
            .dim_if(standing.due + standing.known == 0),
        Item::new("Lines: practise or pause one", move |core: &mut Core| lines(core, for_lines.clone())),
        Item::new("Gaps: likely replies that it lacks", move |core: &mut Core| {
            checking::ask_for_reference(core, &for_gaps.repertoire)
        }),
        Item::new("Your games: where they left it", move |core: &mut Core| {
            checking::ask_for_games(core, &for_games.repertoire)
        }),
        Item::new("Take it off the schedule", forgetting(file)),
    ];
    core.record(repertoire.opened());
    let items = items
        .into_iter()
        .chain(studies::refreshing(core, repertoire))
        .zip("dplgytr".chars())
        .map(|(item, key)| item.shortcut(key));
    core.open(Picker::new(repertoire.title(), items).starting_at(usize::from(is_idle)))?;
    let is_wrong_side = repertoire.file.color == Color::White && repertoire.seems_meant_for_black();
    let doubt = is_wrong_side.then(|| "Its chapters are all seen from Black's side".to_owned());
    tell_notes(core, &[Vec::from_iter(doubt), repertoire.notes.clone()].concat())
}

fn lines(core: &mut Core, studied: Rc<Studied>) -> Reply {
    let item = |branch: Branch| {
        let (label, name, studied) =
            (line_end(&branch.line), format!("{} {}", branch.line, branch.chapter), studied.clone());
        let detail = if branch.is_paused { "paused".into() } else { branch.standing.words() };
        Item::new(label, move |core: &mut Core| choices(core, &studied, &branch)).named(&name).detail(detail)
    };
    let items = studied.repertoire.branches(&studied.progress, core.day(), MOST_BRANCHES).into_iter().map(item);
    core.open(Picker::new(format!("The lines of {}", studied.repertoire.title()), items).with_filter())
}

fn choices(core: &mut Core, studied: &Rc<Studied>, branch: &Branch) -> Reply {
    let (record, file) = (branch.switch(), studied.repertoire.file.clone());
    let switch = move |repertoires: &mut Repertoires, core: &mut Core| {
        core.record(record.clone());
        repertoires.with_open(core, file.clone(), lines)
    };
    let items = [
        Item::new("Practise it now", rehearsing(studied, Syllabus::Branch(branch.clone()))).shortcut('d'),
        Item::new(if branch.is_paused { "Take it up again" } else { "Pause it" }, switch).shortcut('p'),
    ];
    core.open(Picker::new(line_end(&branch.line), items))
}
