//! Typing in the rest of a scoresheet, legal or not.

use super::{Repairs, Scoresheet};
use crate::app::core::{Core, Reply, command};
use crate::app::widgets::{Field, Form, Tone, action};
use crate::game::{Content, Game, GameResult, NodeId};
use crate::notation::typed::MoveWords;
use crate::text::{counted, excerpt};

impl Repairs {
    pub(super) fn ask_for_rest(&mut self, core: &mut Core) -> Reply {
        let game = core.game()?;
        let field = match self.standing_offer(core) {
            Some(offer) => Field::text("Moves", &offer.scoresheet.words_after(game.moves().count())),
            None => Field::begun("Moves", &core.tab.view.entry.given_up),
        };
        let (turn, number) = (game.end_position().turn(), game.end_position().move_number());
        let field = field.help("Legal or not. The more there are, the surer the repair.");
        let submit = |text: String| action(move |own: &mut Repairs, core: &mut Core| own.take_rest(core, &text));
        let form = Form::prompt("Repair a scoresheet", field, submit);
        let intro = format!("Type the scoresheet to its end, from {turn}'s move {number}.");
        core.open_for_typing(command::MEND, form.intro(intro))
    }

    /// Plays `text` as far as it is legal, and looks for repairs if that is not to its end.
    fn take_rest(&mut self, core: &mut Core, text: &str) -> Reply {
        let game = core.game()?;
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
        let scoresheet = fault.as_ref().and_then(|(word, _)| Scoresheet::typed(&game, &text[word.start..]));
        if end != old_end || result.is_some() {
            core.tab.document.rewrite("the typed moves", Content::Game(game));
        }
        core.tab.document.go_to(end);
        core.tab.view.entry.clear();
        let Some(((word, refusal), scoresheet)) = fault.zip(scoresheet) else {
            return core.say(format!("Added {}. Every one is legal", counted(line.moves().count(), "move")));
        };
        self.look_for_repairs(core, scoresheet);
        core.say_in(Tone::Warning, format!("{}: {refusal}", excerpt(&text[word])))
    }
}
