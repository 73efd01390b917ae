//! The form that asks who plays a new game, on what clock and from where.

use super::new_game::{Terms, random_chess960};
use super::strength::{Strength, StrengthFields};
use crate::app::core::document::Seat;
use crate::app::core::{CommandId, Core, Refused, Reply, Request, command, dated, need};
use crate::app::widgets::{Answers, Field, Form, action};
use crate::chess::{ByColor, Color, Position, Variant};
use crate::engine::Level;
use crate::game::{EditKind, Game, NodeId, TimeControl};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Standard,
    Chess960,
    Here,
}

const STARTS: [(Start, &str); 3] =
    [(Start::Standard, "Standard"), (Start::Chess960, "Chess960"), (Start::Here, "The position on the board")];
const COLORS: [(Option<Color>, &str); 3] =
    [(Some(Color::White), "White"), (Some(Color::Black), "Black"), (None, "Random")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opponent {
    Person,
    Computer,
    ComputerItself,
}

/// They are in the order of how many sides the computer plays.
const OPPONENTS: [(Opponent, &str); 3] = [
    (Opponent::Person, "A person"),
    (Opponent::Computer, "The computer"),
    (Opponent::ComputerItself, "The computer against itself"),
];

struct Choices {
    opponent: Opponent,
    strength: Strength,
    /// There is none for a random side.
    color: Option<Color>,
    names: ByColor<String>,
    control: Option<TimeControl>,
    start: Start,
}

/// With a random side, White's field takes the user's name.
fn needs_name(opponent: Opponent, users_color: Option<Color>, color: Color) -> bool {
    match opponent {
        Opponent::Person => true,
        Opponent::Computer => users_color.unwrap_or(Color::White) == color,
        Opponent::ComputerItself => false,
    }
}

pub(super) fn ask(core: &mut Core) -> Reply {
    core.post(Request::WhenSafe(action(|core: &mut Core| open_form(core, command::NEW_GAME))))
}

pub(super) fn ask_against_computer(core: &mut Core) -> Reply {
    core.post(Request::WhenSafe(action(|core: &mut Core| open_form(core, command::COMPUTER))))
}

pub(super) fn ask_from_here(core: &mut Core) -> Reply {
    open_form(core, command::PLAY_ON)
}

/// Returns what the form holds when `command` opens it: the terms of the game on the board, as far as they fit.
fn suggestions(core: &Core, command: CommandId) -> Choices {
    let Terms { seats, names, control, .. } = Terms::current(core);
    let levels: Vec<Level> = Color::ALL.into_iter().filter_map(|color| seats[color].level()).collect();
    let start = if command == command::PLAY_ON { Start::Here } else { Start::Standard };
    let color = match start {
        Start::Here => core.tab.document.setup().turn,
        _ if seats.white == Seat::Person => Color::White,
        _ => Color::Black,
    };
    Choices {
        opponent: if command == command::NEW_GAME { OPPONENTS[levels.len()].0 } else { Opponent::Computer },
        strength: Strength::offered(&core.settings, levels.first().copied()),
        color: Some(color),
        names,
        control,
        start,
    }
}

fn open_form(core: &mut Core, command: CommandId) -> Reply {
    let (offered, mut form) = (suggestions(core, command), Form::new("New game"));
    let opponent = form.add(
        Field::choice("Opponent", OPPONENTS, &offered.opponent)
            .help("Left and right change a choice. Enter starts the game."),
    );
    let opponent_is = |wanted: &'static [Opponent]| {
        let opponent = opponent.clone();
        move |answers: Answers<'_>| answers.get(&opponent).is_ok_and(|chosen| wanted.contains(&chosen))
    };
    let has_computer = opponent_is(&[Opponent::Computer, Opponent::ComputerItself]);
    let strength = StrengthFields::add(&mut form, &core.settings, offered.strength, has_computer);
    let color = form.add(
        Field::choice("You play", COLORS, &offered.color)
            .help("Your side against the computer.")
            .only_if(opponent_is(&[Opponent::Computer])),
    );
    let [white, black] = Color::ALL.map(|side| {
        let (opponent, color) = (opponent.clone(), color.clone());
        let is_needed = move |answers: Answers<'_>| match (answers.get(&opponent), answers.get(&color)) {
            (Ok(opponent), Ok(color)) => needs_name(opponent, color, side),
            _ => true,
        };
        form.add(Field::text(&format!("{side}'s name"), &offered.names[side]).only_if(is_needed))
    });
    let control = form.add(
        Field::text("Clock", &offered.control.map(|control| control.to_string()).unwrap_or_default())
            .help(
                "Empty for none. 10+5: 10 minutes, 5 seconds more a move. 10d5: a delay. 40/90+30: for each 40 moves.",
            )
            .optional(),
    );
    let start = form.add(Field::choice("Start", STARTS, &offered.start));
    let form = form.on_submit(move |answers| {
        let choices = Choices {
            opponent: answers.get(&opponent)?,
            strength: strength.get(answers)?,
            color: answers.get(&color)?,
            names: ByColor { white: answers.get(&white)?, black: answers.get(&black)? },
            control: answers.get(&control)?,
            start: answers.get(&start)?,
        };
        Ok(action(move |core: &mut Core| begin(core, command, &choices)))
    });
    core.open_for_typing(command, form)
}

fn begin(core: &mut Core, command: CommandId, choices: &Choices) -> Reply {
    let &Choices { opponent, strength, color, ref names, control, start } = choices;
    let level = strength.level(&core.settings);
    let user = color.unwrap_or_else(|| Color::ALL[core.dice.usize(..2)]);
    let is_computer = |side| opponent == Opponent::ComputerItself || opponent == Opponent::Computer && side != user;
    let mut names = names.clone();
    if is_computer(!user) && (names[user].is_empty() || !needs_name(opponent, color, user)) {
        names[user] = std::mem::take(&mut names[!user]);
    }
    let seats = ByColor::from_fn(|side| if is_computer(side) { Seat::Computer(level) } else { Seat::Person });
    let plays_on = command == command::PLAY_ON;
    let (game, words) = match start {
        Start::Standard => (dated(Position::default(), Variant::Standard, &core.today), "New game".into()),
        Start::Chess960 => random_chess960(core)?,
        Start::Here if plays_on => (moves_so_far(core)?, "Playing on from here".into()),
        Start::Here => {
            need::play(core)?;
            (dated(core.position()?, core.game()?.variant(), &core.today), "New game from this position".into())
        }
    };
    // Only playing on has not asked about the old game, which therefore still counts as unsaved work.
    let kind = if plays_on { EditKind::Cover } else { EditKind::Replace };
    let is_adaptive = opponent == Opponent::Computer && strength == Strength::Adaptive;
    core.tab.lay(kind, "the new game", Terms { seats, names, control, is_adaptive }.sheet(game));
    core.tab.document.go_to_end();
    if opponent == Opponent::Computer {
        core.change_settings(|settings| strength.remember(settings));
    }
    let against = if level.is_numbered() { level.to_string() } else { format!("an opponent {level}") };
    let wants_coach = !core.settings.play.coach && level.rating().is_some_and(|rating| rating < 1000);
    let tip = if wants_coach { format!(". {} warns of blunders", core.label(command::COACH)) } else { String::new() };
    core.say(match opponent {
        Opponent::Computer => format!("{words}. You play {user} against {against}{tip}"),
        _ => format!("{words}. {} to move", core.tab.document.setup().turn),
    })
}

/// Returns a new game with the moves that lead to the position on the board, so that repetitions still count.
fn moves_so_far(core: &Core) -> Result<Game, Refused> {
    need::play(core)?;
    let old = core.game()?;
    let mut game = dated(old.start_position(), old.variant(), &core.today);
    old.moves_to(core.here()).into_iter().try_fold(NodeId::ROOT, |node, mv| game.add_move(node, mv))?;
    Ok(game)
}
