//! Running a review in the background, and writing it into the game as one edit.

use std::sync::Arc;

use super::{CoachEffect, NEXT_MISTAKE, REVIEW, is_attached, may_help};
use crate::app::document::SaveTicket;
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone};
use crate::app::{JobId, Model, Reply, commands, engine, training};
use crate::coach::review::{Review, annotate};
use crate::game::{Content, NodeId};
use crate::text::counted;

pub(super) struct Progress {
    pub job: JobId,
    /// Names the sheet whose game it is.
    sheet: SaveTicket,
    percent: u8,
    /// It waits here while a dialog is open, as the dialog may be about to write to the notes that it read.
    finished: Option<Review>,
}

pub(super) fn start_or_stop(model: &mut Model) -> Reply {
    if stop(model) {
        return model.say("The review was stopped, and the game is as it was");
    }
    let game = Arc::new(model.game()?.clone());
    if game.moves().next().is_none() {
        return Err("There are no moves to review yet".into());
    }
    let job = model.new_job();
    model.emit(CoachEffect::Review { job, engine: engine::spec(model), game });
    model.coach.review = Some(Progress { job, sheet: model.document.save_ticket(), percent: 0, finished: None });
    model.say(format!("Reviewing the game; you can carry on. {} stops it", model.keymap.label(&commands::CANCEL)))
}

/// Whether there was a review to stop.
fn stop(model: &mut Model) -> bool {
    model.coach.review.take().map(|progress| model.emit(CoachEffect::Stop(progress.job))).is_some()
}

pub(super) fn advance(model: &mut Model, job: JobId, percent: u8) -> Reply {
    model
        .coach
        .review
        .iter_mut()
        .filter(|progress| progress.job == job)
        .for_each(|progress| progress.percent = percent);
    Ok(())
}

pub(super) fn arrived(model: &mut Model, job: JobId, outcome: Result<Review, String>) -> Reply {
    let Some(progress) = model.coach.review.take_if(|progress| progress.job == job) else { return Ok(()) };
    let choose = model.keymap.label(&commands::CHOOSE_ENGINE);
    let review = outcome.map_err(|error| format!("{}. {choose} picks another engine", error.trim_end_matches('.')))?;
    model.coach.review = Some(Progress { finished: Some(review), ..progress });
    Ok(())
}

pub(super) fn settle(model: &mut Model) {
    let Some(progress) = &model.coach.review else { return };
    if !model.document.shows_sheet_of(progress.sheet) {
        stop(model);
    } else if model.overlays.is_empty()
        && may_help(model)
        && let Some(Progress { finished: Some(review), .. }) = model.coach.review.take_if(|job| job.finished.is_some())
    {
        let message = apply(model, &review);
        _ = model.say(message);
    }
}

/// Returns what to tell the user.
fn apply(model: &mut Model, review: &Review) -> String {
    let mut game = model.document.game().cloned().unwrap_or_default();
    let placed = annotate(&mut game, review);
    if placed == 0 {
        return "The moves that were reviewed are no longer in the game".into();
    }
    // The user may be standing in a better line that this review has replaced.
    let standing = game.ancestry(model.document.current()).find(|&node| is_attached(&game, node));
    model.document.go_to(standing.unwrap_or(NodeId::ROOT));
    model.document.rewrite("the review", Content::Game(game));
    model.coach.is_report_hidden = false;
    match review.verdicts[..placed].iter().filter(|verdict| verdict.judgement.is_some()).count() {
        0 => "The review found no mistakes".into(),
        count => {
            let [next, retry] = [&NEXT_MISTAKE, &training::RETRY].map(|command| model.keymap.label(command));
            format!(
                "The review marked {}. {next} goes to each in turn, {retry} lets you try them again",
                counted(count, "move")
            )
        }
    }
}

pub(super) fn panel(model: &Model) -> Option<Panel> {
    model.coach.review.as_ref().map(|_| Panel { title: "Reviewing".into(), rows })
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    let percent = model.coach.review.as_ref().map_or(0, |progress| usize::from(progress.percent.min(100)));
    let length = width.saturating_sub(5);
    let done = length * percent / 100;
    let bar = Row::of(Tone::Accent, "█".repeat(done)).add(Tone::Dim, "░".repeat(length - done));
    let mut stop = Row::default();
    stop.push(Tone::Accent, model.keymap.label(&commands::CANCEL), Some(REVIEW.action()));
    stop.push(Tone::Dim, " stop", Some(REVIEW.action()));
    vec![bar.add(Tone::Plain, format!(" {percent:>3}%")), stop]
}
