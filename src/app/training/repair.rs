//! The offer to repair a game that has an illegal move. It stands in a panel, where no stray key can accept it.

use super::view::offer;
use super::{MEND, TrainingEffect};
use crate::app::document::Revision;
use crate::app::overlays::{Item, Picker};
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::{JobId, Model, Refused, Reply, commands};
use crate::coach::mend::{Repair, Sheet};
use crate::game::{Content, NodeId};
use crate::notation::pgn::WrittenMove;
use crate::text::counted;

/// It holds while the broken game is on the board as it was read, so undoing a repair brings it back.
pub(super) struct Offer {
    job: JobId,
    revision: Revision,
    /// None while they are being looked for.
    repairs: Option<Vec<Repair>>,
}

/// Called once a game with an illegal move is on the board, with all the words of its main line.
pub(in crate::app) fn offer_repair(model: &mut Model, written_moves: &[WrittenMove]) {
    let Some(sheet) = model.document.game().and_then(|game| Sheet::new(game, written_moves)) else { return };
    let job = model.new_job();
    model.training.offer = Some(Offer { job, revision: model.document.revision(), repairs: None });
    model.emit(TrainingEffect::Mend(job, Box::new(sheet)));
}

pub(super) fn arrived(model: &mut Model, job: JobId, outcome: Result<Vec<Repair>, String>) -> Reply {
    let Some(offer) = model.training.offer.as_mut().filter(|offer| offer.job == job) else { return Ok(()) };
    offer.repairs = Some(outcome.clone().unwrap_or_default());
    outcome.map(drop).map_err(Refused)
}

fn standing_offer(model: &Model) -> Option<&Offer> {
    model.training.offer.as_ref().filter(|offer| offer.revision == model.document.revision())
}

fn repairs(model: &Model) -> Result<&[Repair], Refused> {
    match &standing_offer(model)
        .ok_or("Repairs are offered when a game with an illegal move is opened or pasted")?
        .repairs
    {
        None => Err("Looking for repairs".into()),
        Some(repairs) if repairs.is_empty() => Err("No small repair makes the whole game legal".into()),
        Some(repairs) => Ok(repairs),
    }
}

pub(super) fn is_looking(model: &Model) -> bool {
    standing_offer(model).is_some_and(|offer| offer.repairs.is_none())
}

pub(super) fn need_repairs(model: &Model) -> Reply {
    repairs(model).map(drop)
}

pub(super) fn panel(model: &Model) -> Option<Panel> {
    standing_offer(model).map(|_| Panel { title: "Repair".into(), rows })
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    match repairs(model) {
        Ok(all) => {
            let likeliest = all
                .iter()
                .take(1)
                .flat_map(|it| paragraph(Tone::Plain, &format!("Likeliest: {}.", it.description), width));
            std::iter::once(offer(model, &MEND, &format!("see {}", counted(all.len(), "repair"))))
                .chain(likeliest)
                .collect()
        }
        Err(Refused(why)) => paragraph(Tone::Dim, &why, width),
    }
}

pub(super) fn choose(model: &mut Model) -> Reply {
    let item = |repair: &Repair| {
        let (repair, share) = (repair.clone(), repair.chance());
        Item::new(repair.description.clone(), move |model| apply(model, &repair)).detail(share)
    };
    let picker = Picker::new("Choose a repair to apply", repairs(model)?.iter().map(item));
    model.open(picker)
}

fn apply(model: &mut Model, repair: &Repair) -> Reply {
    need_repairs(model)?;
    let game = repair.apply(model.game()?);
    let corrected = game.line_after(NodeId::ROOT).nth(repair.untouched).unwrap_or(game.end());
    // The two games share no node but the root.
    model.document.go_to(NodeId::ROOT);
    model.document.rewrite("the repair", Content::Game(game));
    model.document.go_to(corrected);
    model.say_in(
        Tone::Good,
        format!("Repaired; {} undoes it. {}", model.keymap.label(&commands::UNDO), repair.description),
    )
}
