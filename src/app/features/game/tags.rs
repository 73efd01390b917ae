//! The form for the players' names and the other tags.

use super::TAGS;
use crate::app::core::{Core, Reply};
use crate::app::widgets::{Field, Form, action};
use crate::game::{EditKind, Game, GameResult};
use crate::library::TagChange;

const ALWAYS_ASKED: [&str; 9] = ["White", "Black", "Result", "Event", "Site", "Date", "Round", "WhiteElo", "BlackElo"];
fn new_tag(text: &str) -> Result<TagChange, String> {
    let (name, value) =
        text.split_once([' ', '=', ':']).ok_or("Give the new tag a name and a value, as in: Board 3")?;
    TagChange::of(&TagChange::name_of(name)?, value.trim())
}

/// Returns a field that yields nothing unless it is changed, so that what a file says is never rewritten unasked.
fn field(game: &Game, name: &str) -> Field<Option<TagChange>> {
    if name == "Result" {
        let option = |result: GameResult| {
            let change = TagChange { name: name.into(), value: result.marker().into(), in_words: None };
            ((result != game.tags.result()).then_some(change), result.marker())
        };
        return Field::choice(name, GameResult::ALL.map(option), &None);
    }
    let (tag, old) = (name.to_owned(), game.tags.known(name).unwrap_or("").to_owned());
    let help = if name == "Date" { "As in 2026.03.09, 9/3/2026 or 9 March 2026." } else { "" };
    let read = move |text: &str| if text == old.trim() { Ok(None) } else { TagChange::of(&tag, text).map(Some) };
    let label = match name {
        "WhiteElo" => "White's rating",
        "BlackElo" => "Black's rating",
        other => other,
    };
    Field::text(label, game.tags.known(name).unwrap_or("")).help(help).read_by(read)
}

pub(super) fn ask(core: &mut Core) -> Reply {
    let (game, mut names) = (core.game()?, Vec::from(ALWAYS_ASKED));
    for (name, _) in game.tags.iter() {
        if !TagChange::FIXED.contains(&name) && !names.contains(&name) {
            names.push(name);
        }
    }
    let mut form = Form::new("Players and tags");
    let mut keys: Vec<_> = names.into_iter().map(|name| form.add(field(game, name))).collect();
    let extra = Field::text("New tag", "").help("A name and then its value, as in: Board 3");
    keys.push(form.add(extra.read_by(|text| if text.is_empty() { Ok(None) } else { new_tag(text).map(Some) })));
    let ending = Ending::of(game);
    let form = form.on_submit(move |answers| {
        let mut changes = Vec::new();
        for key in &keys {
            if let Some(change) = answers.get(key)? {
                ending.allows(&change).map_err(|why| key.fault(why))?;
                changes.push(change);
            }
        }
        Ok(action(move |core: &mut Core| apply(core, &changes)))
    });
    core.open_for_typing(TAGS, form)
}

/// The result that the rules impose, and why.
struct Ending(GameResult, &'static str);

impl Ending {
    fn of(game: &Game) -> Ending {
        Ending(game.forced_result(game.end()), game.state().words())
    }

    fn allows(&self, change: &TagChange) -> Result<(), String> {
        let Ending(forced, cause) = *self;
        if change.name == "Result" && forced != GameResult::Unfinished && change.value != forced.marker() {
            return Err(format!("Result must be {forced}: the game ends by {cause}"));
        }
        Ok(())
    }
}

fn apply(core: &mut Core, changes: &[TagChange]) -> Reply {
    // The computer may have ended the game while the form was open.
    let (ending, here) = (Ending::of(core.game()?), core.here());
    changes.iter().try_for_each(|change| ending.allows(change))?;
    let has_changed = core.tab.document.edit(EditKind::Other, "the change of tags", |edit| {
        edit.change_tags(|tags| {
            changes.iter().for_each(|change| tags.remove_details_of(&change.name));
            for TagChange { name, value, .. } in changes {
                if value.is_empty() { tags.remove(name) } else { tags.set(name, value) }
            }
        });
        here
    });
    if !has_changed {
        return core.say("The tags are as they were");
    }
    let dates = changes.iter().filter_map(|change| Some(format!(". {} is {}", change.name, change.in_words.as_ref()?)));
    core.say(format!("Changed the tags{}", dates.collect::<String>()))
}
