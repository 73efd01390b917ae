//! The offer to repair a game that has an illegal move. It stands in a panel, where no stray key can accept it.

use super::view::offer;
use super::{MEND, TrainingEffect};
use crate::app::document::{Revision, Seat};
use crate::app::overlays::{Field, Form, Item, Picker};
use crate::app::panel::Panel;
use crate::app::rich::{Row, Tone, paragraph};
use crate::app::{JobId, Model, Refused, Reply, commands};
use crate::chess::Color;
use crate::coach::mend::{Repair, Sheet};
use crate::game::{Content, Game, GameResult, NodeId};
use crate::notation::pgn::WrittenMove;
use crate::notation::typed::MoveWords;
use crate::text::{counted, excerpt};

/// It holds while the broken game is on the board as it was read, so undoing a repair brings it back.
pub(super) struct Offer {
    pub job: JobId,
    revision: Revision,
    pub sheet: Sheet,
    /// None while they are being looked for.
    pub repairs: Option<Vec<Repair>>,
}

/// Called once a game with an illegal move is on the board, with all the words of its main line.
pub(in crate::app) fn offer_repair(model: &mut Model, written_moves: &[WrittenMove]) {
    if let Some(sheet) = model.document.game().and_then(|game| Sheet::new(game, written_moves)) {
        look_for_repairs(model, sheet);
    }
}

fn look_for_repairs(model: &mut Model, sheet: Sheet) {
    let job = model.new_job();
    model.emit(TrainingEffect::Mend(job, Box::new(sheet.clone())));
    model.training.offer = Some(Offer { job, revision: model.document.revision(), sheet, repairs: None });
}

pub(super) fn arrived(model: &mut Model, job: JobId, outcome: Result<Vec<Repair>, String>) -> Reply {
    let Some(offer) = model.training.offer.as_mut().filter(|offer| offer.job == job) else { return Ok(()) };
    offer.repairs = Some(outcome.clone().unwrap_or_default());
    outcome.map(drop).map_err(Refused)
}

fn standing_offer(model: &Model) -> Option<&Offer> {
    model.training.offer.as_ref().filter(|offer| offer.revision == model.document.revision())
}

pub(super) fn is_looking(model: &Model) -> bool {
    standing_offer(model).is_some_and(|offer| offer.repairs.is_none())
}

pub(super) fn need_sheet(model: &Model) -> Reply {
    model.game()?;
    if Color::ALL.into_iter().any(|side| model.document.sheet().seats[side] != Seat::Person) {
        return Err("This game has an opponent. Start a new game to type in a scoresheet".into());
    }
    if is_looking(model) { Err("Looking for repairs".into()) } else { Ok(()) }
}

pub(super) fn panel(model: &Model) -> Option<Panel> {
    standing_offer(model).map(|_| Panel { title: "Repair".into(), rows })
}

fn rows(model: &Model, width: usize) -> Vec<Row> {
    let (key, words) = match standing_offer(model).and_then(|offer| offer.repairs.as_deref()) {
        None => return paragraph(Tone::Dim, "Looking for repairs", width),
        Some([]) => ("retype the rest".into(), "No small repair makes the whole game legal.".into()),
        Some(all @ [best, ..]) => {
            (format!("see {}", counted(all.len(), "repair")), format!("Likeliest: {}.", best.description))
        }
    };
    [vec![offer(model, &MEND, &key)], paragraph(Tone::Plain, &words, width)].concat()
}

/// With no repair on offer, it asks for the moves that could not be entered.
pub(super) fn choose(model: &mut Model) -> Reply {
    let repairs = standing_offer(model).and_then(|offer| offer.repairs.clone()).unwrap_or_default();
    if repairs.is_empty() {
        return ask_for_rest(model);
    }
    let item = |repair: Repair| {
        let (label, share) = (repair.description.clone(), repair.chance());
        Item::new(label, move |model| apply(model, &repair)).detail(share)
    };
    let retype = Item::new("None of these: retype the rest", ask_for_rest);
    model.open(Picker::new("Choose a repair to apply", repairs.into_iter().map(item).chain([retype])))
}

fn ask_for_rest(model: &mut Model) -> Reply {
    let game = model.game()?;
    let field = match standing_offer(model) {
        Some(offer) => Field::text("Moves", &offer.sheet.words_after(game.moves().count())),
        None => Field::begun("Moves", &model.entry.given_up),
    };
    let (turn, number) = (game.end_position().turn(), game.end_position().move_number());
    let field = field.help("Legal or not. The more there are, the surer the repair.");
    let intro = format!("Type the scoresheet to its end, from {turn}'s move {number}.");
    model.open(Form::prompt("Repair a scoresheet", field, take_rest).intro(intro))
}

/// Plays `text` as far as it is legal, and looks for repairs if that is not to its end.
fn take_rest(model: &mut Model, text: &str) -> Reply {
    let game = model.game()?;
    let (mut line, mut words) = (Game::of_variant(game.end_position(), game.variant()), MoveWords::new(text));
    let (mut end, mut fault) = (NodeId::ROOT, None);
    while let Some(word) = words.next_move(|square| line.position(end).may_move_from(square)) {
        match line.position(end).parse_move(&text[word.clone()]) {
            Ok(mv) => end = line.add_move(end, mv)?,
            Err(refusal) => {
                fault = Some((word, refusal));
                break;
            }
        }
    }
    if end == NodeId::ROOT && fault.is_none() {
        return Err("Type the moves, such as: e4 e5 Nf3".into());
    }
    // These moves are the game's own, even if it has its result already.
    let mut game = game.clone();
    let old_end = game.end();
    let end = line.moves().try_fold(old_end, |node, mv| game.add_move(node, mv))?;
    let result = GameResult::after_moves(text).inspect(|result| game.tags.set("Result", result.marker()));
    let sheet = fault.as_ref().and_then(|(word, _)| Sheet::typed(&game, &text[word.start..]));
    if end != old_end || result.is_some() {
        model.document.rewrite("the typed moves", Content::Game(game));
    }
    model.document.go_to(end);
    model.entry.clear();
    let Some(((word, refusal), sheet)) = fault.zip(sheet) else {
        return model.say(format!("Added {}. Every one is legal", counted(line.moves().count(), "move")));
    };
    look_for_repairs(model, sheet);
    model.say_in(Tone::Warning, format!("{}: {refusal}", excerpt(&text[word])))
}

fn apply(model: &mut Model, repair: &Repair) -> Reply {
    let offer = standing_offer(model).ok_or("The game has changed since that repair was found")?;
    let partial = model.game()?;
    let game = offer.sheet.apply(repair, partial);
    let corrected = game.line_after(NodeId::ROOT).nth(repair.untouched).unwrap_or(game.end());
    // Undo and redo come back to this node, which both games have.
    model.document.go_to(partial.line_after(NodeId::ROOT).take(repair.untouched).last().unwrap_or(NodeId::ROOT));
    model.document.rewrite("the repair", Content::Game(game));
    model.document.go_to(corrected);
    model.say_in(
        Tone::Good,
        format!("Repaired; {} undoes it. {}", model.keymap.label(&commands::UNDO), repair.description),
    )
}
