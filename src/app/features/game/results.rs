//! Resigning, agreeing a draw and pausing, between people at the keyboard or against the computer.

use crate::app::core::document::Seat;
use crate::app::core::{Core, Reply, command, ending};
use crate::app::widgets::Confirm;
use crate::chess::Color;
use crate::game::Ending;

/// Returns the user's side against an opponent; between two people, the side to move first.
fn people(core: &Core) -> Vec<Color> {
    let turn = core.tab.document.game().map_or(Color::White, |game| game.end_position().turn());
    [turn, !turn].into_iter().filter(|&color| core.tab.document.sheet().seats[color] == Seat::Person).collect()
}

pub(super) fn resign(core: &mut Core) -> Reply {
    let sides = people(core);
    if sides.is_empty() {
        return Err("No person is playing this game".into());
    }
    let mut confirm = Confirm::new("Resign", "Give up the game? Undo can take it back.");
    for (loser, letter) in sides.into_iter().zip(['y', 'o']) {
        confirm = confirm.answer(letter, format!("{loser} resigns"), move |core: &mut Core| {
            ending::finish(core, &Ending::resignation(&core.game()?.end_position(), loser))
        });
    }
    core.open(confirm)
}

pub(super) fn draw(core: &mut Core) -> Reply {
    if let Some(claimed) = ending::claim_draw(core) {
        return claimed;
    }
    let [offerer, other] = people(core)[..] else { return ending::agree_draw(core) };
    let confirm = Confirm::new("Draw", format!("{offerer} offers a draw. Does {other} agree?"))
        .answer('y', "Yes, agree a draw", ending::agree_draw)
        .answer('n', "No, play on", |core: &mut Core| core.say("The draw is declined"));
    core.open(confirm)
}

pub(super) fn need_pausable(core: &Core) -> Reply {
    let has_clock = core.tab.document.sheet().clock.is_some();
    if has_clock || core.tab.activity.has_opponent() {
        Ok(())
    } else {
        Err("There is no clock or computer to pause".into())
    }
}

pub(super) fn toggle_pause(core: &mut Core) -> Reply {
    let is_paused = !core.tab.document.sheet().is_paused;
    core.tab.document.sheet_mut().is_paused = is_paused;
    let key = core.label(command::PAUSE);
    core.say(if is_paused { format!("Paused. {key} or a move resumes") } else { "Resumed".into() })
}
