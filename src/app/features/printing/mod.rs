//! A picture of the position, and a book or a homework sheet of the game or of the listed games.

mod jobs;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use jobs::{Games, Subject, WritePrintout, Written};

use crate::app::core::{
    Command, Core, Decorations, Feature, FileUse, Pending, Reply, command, commands, file_name, need,
};
use crate::app::widgets::{Action, Confirm, Field, Form, Tone, action, ids};

use crate::coach::training::Exercise;
use crate::game::Content;
use crate::game::files::Format;
use crate::picture::{ImageFormat, Scene, bottom_side};
use crate::print::{Options, Paper, PrintFormat, PrintedFindings};
use crate::text::counted;

ids!(DialogId: NAME_DIALOG, OPTIONS_DIALOG);

#[derive(Default)]
pub(crate) struct Printing {
    job: Option<Pending>,
    /// It is known once the games are being printed.
    percent: Option<usize>,
    /// The last one chosen.
    paper: Paper,
}

impl Feature for Printing {
    fn commands(&self) -> Vec<Command> {
        commands! {
            Files {
                "print" "Print the game, or homework from it" Reads Game [] need::nothing => Printing::ask_for_game;
                "diagram" "Save a picture of the position" Reads Game [] need::nothing => Printing::ask_for_picture;
            }
        }
    }

    fn decorate(&self, core: &Core, decorations: &mut Decorations) {
        if let Some(percent) = self.percent {
            // While a dialog is open, the key closes that instead.
            let place = if core.dialogs.is_empty() { "" } else { " at the board" };
            let notice = format!("Printing: {percent}%. {}{place} cancels", core.label(command::CANCEL));
            decorations.standing_notice.get_or_insert(notice);
        }
    }

    fn cancel(&self, _: &Core) -> Option<Action> {
        let cancel = |printing: &mut Printing, core: &mut Core| {
            (printing.job, printing.percent) = (None, None);
            core.say("Printing was cancelled")
        };
        self.percent.is_some().then(|| action(cancel))
    }

    fn is_busy(&self, _: &Core) -> bool {
        self.job.is_some()
    }
}

impl Printing {
    fn ensure_idle(&self) -> Reply {
        if self.job.is_some() { Err("The last printout is still being written".into()) } else { Ok(()) }
    }

    fn ask_for_picture(&mut self, core: &mut Core) -> Reply {
        self.ensure_idle()?;
        let side = core.tab.view.bottom_side;
        let scene = match &**core.tab.document.sheet().content() {
            Content::Game(game) => Scene::of_node(game, core.here(), side),
            Content::Free(board) => Scene::of_free_board(board, side),
        };
        let scene = Box::new(Scene { has_coordinates: true, ..scene });
        ask_for_name(core, "Save a picture", "position.png", ".png or .svg", move |to| {
            let format = ImageFormat::from_path(to).unwrap_or_else(|| {
                to.as_mut_os_string().push(".png");
                ImageFormat::Png
            });
            Subject::Position(scene.clone(), format)
        })
    }

    fn ask_for_game(&mut self, core: &mut Core) -> Reply {
        let content = core.tab.document.sheet().content().clone();
        let tags = match &*content {
            Content::Game(game) => &game.tags,
            Content::Free(board) => &board.tags,
        };
        let is_flipped = core.tab.view.bottom_side != bottom_side(tags, false);
        self.ask_for_options(core, Games::One(content), is_flipped)
    }

    pub fn ask_for_findings(&mut self, core: &mut Core, findings: PrintedFindings) -> Reply {
        self.ensure_idle()?;
        let noun = findings.noun();
        core.open(Form::prompt(format!("Print the {noun}"), self.paper_field(), move |paper| {
            let findings = findings.clone();
            action(move |printing: &mut Printing, core: &mut Core| {
                let findings = findings.clone();
                printing.paper = paper;
                ask_for_name(core, "Print to a file", &format!("{noun}.pdf"), ".pdf or .html", move |to| {
                    Subject::Findings(findings.clone(), format_of(to, PrintFormat::Pdf), paper)
                })
            })
        }))
    }

    /// A name that ends in `.pgn` saves the exercises, to be drilled.
    pub fn ask_for_handout(&mut self, core: &mut Core, title: &str, exercises: Vec<Exercise>) -> Reply {
        self.ensure_idle()?;
        if exercises.is_empty() {
            return Err("There is no exercise to hand out yet".into());
        }
        let mut form = Form::new(format!("Hand out {}", counted(exercises.len(), "exercise")));
        let games: Arc<[Content]> = exercises.into_iter().map(|it| Content::Game(it.into_game())).collect();
        let endings = [(".pdf", "a sheet, as PDF"), (".html", "a web page for a phone"), (".pgn", "PGN, to drill")];
        let ending = form.add(Field::choice("As", endings, &".pdf"));
        let chosen = ending.clone();
        let paper = form.add(self.paper_field().only_if(move |answers| answers.get(&chosen) == Ok(".pdf")));
        let title = form.add(Field::text("Title", title));
        core.open(form.on_submit(move |answers| {
            let (paper, title, ending) = (answers.get(&paper)?, answers.get(&title)?, answers.get(&ending)?);
            let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
            let stem = Some(Vec::from_iter(words).join("-").to_lowercase()).filter(|stem| !stem.is_empty());
            let (games, name) = (games.clone(), format!("{}{ending}", stem.as_deref().unwrap_or("homework")));
            let options = Box::new(Options { exercises: true, paper, title: Some(title), ..Options::default() });
            Ok(action(move |printing: &mut Printing, core: &mut Core| {
                let (games, options) = (games.clone(), options.clone());
                printing.paper = paper;
                ask_for_name(core, "Hand out as a file", &name, ".pdf, .html or .pgn", move |to| {
                    if PrintFormat::from_path(to).is_none() && Format::from_path(to) != Some(Format::Pgn) {
                        to.as_mut_os_string().push(ending);
                    }
                    let sheet = |format| Subject::Games(Games::Exercises(games.clone()), format, options.clone());
                    PrintFormat::from_path(to).map_or_else(|| Subject::Pgn(games.clone()), sheet)
                })
            }))
        }))
    }

    fn paper_field(&self) -> Field<Paper> {
        Field::choice("Paper", [(Paper::A4, "A4"), (Paper::Letter, "Letter")], &self.paper)
    }

    pub fn ask_for_options(&mut self, core: &mut Core, games: Games, flip: bool) -> Reply {
        self.ensure_idle()?;
        let mut form =
            Form::new(if matches!(games, Games::One(_)) { "Print the game" } else { "Print the listed games" });
        let kinds = [(false, "a book"), (true, "a homework sheet")];
        let help = "Homework is made of set positions, [#] in comments, or a review's mistakes.";
        let exercises = form.add(Field::choice("Make", kinds, &false).help(help));
        let formats = [(PrintFormat::Pdf, "PDF"), (PrintFormat::Html, "a web page for a phone")];
        let format = form.add(Field::choice("As", formats, &PrintFormat::Pdf));
        let paper = form.add(self.paper_field());
        let title = form.add(Field::text("Title", ""));
        let form = form.on_submit(move |answers| {
            let (exercises, paper, title) = (answers.get(&exercises)?, answers.get(&paper)?, answers.get(&title)?);
            let options = Options { exercises, paper, flip, title: Some(title), ..Options::default() };
            let (games, format) = (games.clone(), answers.get(&format)?);
            Ok(action(move |printing: &mut Printing, core: &mut Core| {
                printing.paper = paper;
                ask_where_to_print(core, games.clone(), format, options.clone())
            }))
        });
        core.open_as(OPTIONS_DIALOG, form)
    }

    fn start(&mut self, core: &mut Core, job: WritePrintout) -> Reply {
        self.ensure_idle()?;
        let words = format!("Writing {}", file_name(&job.to));
        let on_progress = |printing: &mut Printing, core: &mut Core, percent: usize| {
            printing.percent = Some(percent);
            core.dialogs.close(NAME_DIALOG);
            Ok(())
        };
        self.job = Some(core.start_watched(job.clone(), on_progress, move |printing: &mut Printing, core, outcome| {
            (printing.job, printing.percent) = (None, None);
            report(core, job, outcome)
        }));
        core.say(words)
    }
}

fn extension_of(format: PrintFormat) -> &'static str {
    if format == PrintFormat::Pdf { ".pdf" } else { ".html" }
}

/// An extension that the user types counts for more than the format that was chosen, whose own is added otherwise.
fn format_of(to: &mut PathBuf, chosen: PrintFormat) -> PrintFormat {
    PrintFormat::from_path(to).unwrap_or_else(|| {
        to.as_mut_os_string().push(extension_of(chosen));
        chosen
    })
}

fn ask_where_to_print(core: &mut Core, games: Games, chosen: PrintFormat, options: Options) -> Reply {
    let extension = extension_of(chosen);
    let stem = match games {
        _ if options.exercises => "homework",
        Games::One(_) => "game",
        Games::Listed(_) | Games::Exercises(_) => "games",
    };
    ask_for_name(core, "Print to a file", &format!("{stem}{extension}"), ".pdf or .html", move |to| {
        Subject::Games(games.clone(), format_of(to, chosen), Box::new(options.clone()))
    })
}

/// `subject` is given the chosen name, to which it may add an extension.
fn ask_for_name(
    core: &mut Core,
    title: &str,
    suggestion: &str,
    endings: &'static str,
    subject: impl Fn(&mut PathBuf) -> Subject + 'static,
) -> Reply {
    core.choose_file(
        NAME_DIALOG,
        title,
        FileUse::Exporting { suggestion: suggestion.into(), endings },
        move |mut to| {
            let subject = subject(&mut to);
            starting(WritePrintout { subject, to, may_replace: false })
        },
    )
}

fn starting(job: WritePrintout) -> Action {
    action(move |printing: &mut Printing, core: &mut Core| printing.start(core, job.clone()))
}

/// A question is asked only while the dialog that led to it is in front. Later, a key that was meant for something else
/// could answer it.
fn report(core: &mut Core, job: WritePrintout, outcome: Result<Written, String>) -> Reply {
    let name = file_name(&job.to);
    match outcome {
        Err(why) => {
            core.dialogs.refuse(NAME_DIALOG, &why);
            Err(why.into())
        }
        Ok(Written::FileExists) if core.dialogs.is_on_top(NAME_DIALOG) => {
            let confirm = Confirm::new("The file exists", format!("{name} exists already."));
            core.open(
                confirm.answer('r', "Replace it", starting(WritePrintout { may_replace: true, ..job })).cautious(),
            )
        }
        Ok(Written::FileExists) => Err(format!("Nothing was written: {name} exists already").into()),
        Ok(Written::Done { summary, warnings }) => {
            core.dialogs.close(NAME_DIALOG);
            let tone = if warnings.is_empty() { Tone::Good } else { Tone::Warning };
            let sentences = [format!("Wrote {summary} to {name}")].into_iter().chain(warnings);
            core.say_in(tone, Vec::from_iter(sentences).join(". "))
        }
    }
}
