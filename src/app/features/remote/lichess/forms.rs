//! The forms for a seek, a challenge and a game against Lichess's computer.

use crate::app::core::{Core, Reply};
use crate::app::features::remote::Remote;
use crate::app::features::remote::peer::COLORS;
use crate::app::widgets::{Field, Form, action};
use crate::online::{GameTerms, Pace, Rival};

const USUAL_PACE: Pace = Pace::Clock { start: 600, increment: 5 };

pub(super) fn seek(remote: &mut Remote, core: &mut Core) -> Reply {
    ask(core, "Seek an opponent", None, last_terms(remote, |rival| *rival == Rival::Anyone))
}

pub(super) fn challenge(remote: &mut Remote, core: &mut Core) -> Reply {
    let last = last_terms(remote, |rival| matches!(rival, Rival::Friend(_)));
    let name = if let Rival::Friend(name) = &last.rival { name.to_string() } else { String::new() };
    let field = Field::text("Their user name", &name).read_by(|name| name.parse().map(Rival::Friend));
    ask(core, "Challenge a friend", Some(field), last)
}

pub(super) fn computer(remote: &mut Remote, core: &mut Core) -> Reply {
    let last = last_terms(remote, |rival| matches!(rival, Rival::Computer(_)));
    let level = if let Rival::Computer(level) = last.rival { level } else { 1 };
    let read = |text: &str| text.parse().ok().filter(|level| (1..=8).contains(level)).ok_or("Give a level from 1 to 8");
    let field = Field::text("Level", &level.to_string()).help("1 is the weakest, and 8 the strongest.");
    let field = field.read_by(move |text| read(text).map(Rival::Computer));
    ask(core, "Play Lichess's computer", Some(field), GameTerms { rival: Rival::Computer(1), ..last })
}

fn last_terms(remote: &Remote, is_alike: impl Fn(&Rival) -> bool) -> GameTerms {
    let last = remote.lobby.earlier_terms.iter().find(|terms| is_alike(&terms.rival)).cloned();
    last.unwrap_or(GameTerms { rival: Rival::Anyone, pace: USUAL_PACE, color: None, is_rated: false })
}

/// With no field for the rival, it is a seek.
fn ask(core: &mut Core, title: &str, rival: Option<Field<Rival>>, last: GameTerms) -> Reply {
    let mut form = Form::new(title);
    let rival = rival.map(|field| form.add(field));
    let help = "10+5 is 10 minutes, and 5 seconds more for each move. For correspondence, write 3 days.";
    let pace = form.add(Field::text("Clock", &last.pace.to_string()).help(help).parsed());
    let color = rival.is_some().then(|| form.add(Field::choice("You play", COLORS, &last.color)));
    let rated = Field::choice("Game", [(false, "Casual"), (true, "Rated")], &last.is_rated);
    let rated = (!matches!(last.rival, Rival::Computer(_))).then(|| form.add(rated));
    core.open(form.on_submit(move |answers| {
        let terms = GameTerms {
            rival: rival.as_ref().map_or(Ok(Rival::Anyone), |key| answers.get(key))?,
            pace: answers.get(&pace)?,
            color: color.as_ref().map_or(Ok(None), |key| answers.get(key))?,
            is_rated: rated.as_ref().map_or(Ok(false), |key| answers.get(key))?,
        };
        terms.check().map_err(|why| pace.fault(why))?;
        Ok(action(move |remote: &mut Remote, core: &mut Core| remote.ask_for_game(core, terms.clone())))
    }))
}
