//! The list in the line-by-line dialogue.

use super::ticks::{self, Ticking};
use super::{GameList, actions, columns, rows};
use crate::app::core::Core;
use crate::app::widgets::{Dialog, Outcome, Selection, TextField, Tone, action};
use crate::text::join_words;

/// How many games are named at a time.
const READ_OUT: usize = 10;

pub(super) fn question(list: &GameList) -> Vec<String> {
    let first = list.selection().index;
    let rows = (first..first + READ_OUT).filter_map(|row| Some((row + 1, list.game(row)?)));
    let told = rows.map(|(number, game)| {
        let fault = if game.is_broken { ", broken" } else { "" };
        let tick = if list.view.ticks.contains(&game.hit.game) { ", ticked" } else { "" };
        let file = game.file.as_ref().map_or(String::new(), |file| format!(", in {file}"));
        format!("{number}: {}, {}{fault}{tick}{file}. {}", game.pairing(), game.result, game.occasion())
    });
    let help = match list.view.ticks.is_empty() {
        true => {
            "Type a number to open that game, words to filter by, search, next, previous, sort, tick, more, or cancel."
        }
        false => "Type delete, move, copy, tag, review, print, tick, untick, more, or cancel.",
    };
    let notice = rows::notice(list).filter(|notice| notice.0 == Tone::Bad).map(|notice| notice.1.to_owned());
    let players = list.players().iter().map(ToString::to_string);
    [list.title()].into_iter().chain(players).chain(told).chain(notice).chain([help.into()]).collect()
}

pub(super) fn hear(list: &mut GameList, line: &str) -> Outcome {
    let (first, word) = (list.selection().index, line.to_lowercase());
    match (word.split_once(' ').unwrap_or((&word, "")), line.parse::<usize>()) {
        (_, Ok(number @ 1..)) if number <= list.matches() => {
            list.view.selection.index = number - 1;
            return list.open();
        }
        (("next", ""), _) => list.view.selection.index = first + READ_OUT,
        (("previous", ""), _) => list.view.selection.index = first.saturating_sub(READ_OUT),
        (("more", ""), _) => return Outcome::Act(actions::menu(list)),
        (("sort", column), _) => match columns::named(column.trim_start_matches("by ")) {
            Some(key) => list.sort_by(key),
            None => {
                let names = join_words(columns::NAMES, "or");
                return Outcome::Act(action(move |core: &mut Core| core.say(format!("Type sort and then {names}"))));
            }
        },
        (("untick", "all"), _) => list.view.ticks = Default::default(),
        ((verb @ ("tick" | "untick"), numbers), _) => {
            let how = if verb == "tick" { Ticking::On } else { Ticking::Off };
            let rows = ticks::rows_named(numbers.trim(), list.matches());
            return rows.map_or_else(Outcome::Complain, |rows| Outcome::Act(ticks::ticking(list, rows, how)));
        }
        _ => match actions::on_word(list, &word) {
            Some(action) => return Outcome::Act(action),
            None => (list.view.filter, list.view.selection) = (TextField::new(line), Selection::default()),
        },
    }
    Outcome::Stay
}
