//! The form that asks who plays a new game, on what clock and from where.

use super::new_game::{Terms, dated, lay, random_chess960};
use crate::app::document::{EditKind, Seat};
use crate::app::overlays::{Field, Form};
use crate::app::{Action, Model, Refused, Reply, commands, files};
use crate::chess::{ByColor, Color, Position, Variant};
use crate::engine::Level;
use crate::game::{Game, NodeId};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Standard,
    Chess960,
    Here,
}

const STARTS: [(Start, &str); 3] =
    [(Start::Standard, "Standard"), (Start::Chess960, "Chess960"), (Start::Here, "The position on the board")];
const COLORS: [&str; 3] = ["White", "Black", "Random"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Person,
    Computer,
    ComputerItself,
}

/// By how many sides the computer plays.
const OPPONENTS: [(Opponent, &str); 3] = [
    (Opponent::Person, "A person"),
    (Opponent::Computer, "The computer"),
    (Opponent::ComputerItself, "The computer against itself"),
];

fn opponent(fields: &[Field]) -> Opponent {
    OPPONENTS[fields[0].chosen()].0
}

/// None for a random side.
fn users_color(fields: &[Field]) -> Option<Color> {
    Color::ALL.get(fields[2].chosen()).copied()
}

/// With a random side, White's field takes the user's name.
fn needs_name(fields: &[Field], color: Color) -> bool {
    match opponent(fields) {
        Opponent::Person => true,
        Opponent::Computer => users_color(fields).unwrap_or(Color::White) == color,
        Opponent::ComputerItself => false,
    }
}

pub(crate) fn ask(model: &mut Model) -> Reply {
    files::when_safe(model, Action::new(|model| open_form(model, Start::Standard, false)))
}

pub(crate) fn ask_against_computer(model: &mut Model) -> Reply {
    files::when_safe(model, Action::new(|model| open_form(model, Start::Standard, true)))
}

pub(crate) fn ask_from_here(model: &mut Model) -> Reply {
    open_form(model, Start::Here, true)
}

fn open_form(model: &mut Model, start: Start, wants_computer: bool) -> Reply {
    let terms = Terms::current(model);
    let levels =
        Color::ALL.map(|color| if let Seat::Computer(level) = terms.seats[color] { Some(level) } else { None });
    let level = levels.into_iter().flatten().next().or(Level::new(model.settings.engine.level)).unwrap_or(Level::FULL);
    let computers = if wants_computer { 1 } else { levels.iter().flatten().count() };
    let color =
        if start == Start::Here { model.document.setup().turn.index() } else { usize::from(levels[0].is_some()) };
    let fields = vec![
        Field::choice("Opponent", OPPONENTS.map(|option| option.1), computers)
            .help("Left and right change a choice. Enter starts the game."),
        Field::choice(
            "Level",
            Level::all().map(|level| format!("{} (level {})", level.name(), level.number())),
            usize::from(level.number()) - 1,
        )
        .help("How well the computer plays.")
        .only_if(|fields| opponent(fields) != Opponent::Person),
        Field::choice("You play", COLORS, color)
            .help("Your side against the computer.")
            .only_if(|fields| opponent(fields) == Opponent::Computer),
        Field::text("White's name", &terms.names.white).only_if(|fields| needs_name(fields, Color::White)),
        Field::text("Black's name", &terms.names.black).only_if(|fields| needs_name(fields, Color::Black)),
        Field::text("Clock", &terms.control.map(|control| control.to_string()).unwrap_or_default()).help(
            "Empty for none. 10+5: 10 minutes, 5 seconds more a move. 10d5: a delay. 40/90+30: for each 40 moves.",
        ),
        Field::choice(
            "Start",
            STARTS.map(|start| start.1),
            STARTS.iter().position(|option| option.0 == start).unwrap_or(0),
        ),
    ];
    model.open(Form::new("New game", fields, submit))
}

fn submit(model: &mut Model, fields: &[Field]) -> Reply {
    let [_, level, _, white, black, clock, start] = fields else { return Ok(()) };
    let opponent = opponent(fields);
    let level = Level::all().nth(level.chosen()).unwrap_or(Level::FULL);
    let user = users_color(fields).unwrap_or_else(|| Color::ALL[model.dice.usize(..2)]);
    let is_computer = |color| opponent == Opponent::ComputerItself || opponent == Opponent::Computer && color != user;
    let mut names = ByColor { white: white.value().to_owned(), black: black.value().to_owned() };
    if is_computer(!user) && (names[user].is_empty() || !needs_name(fields, user)) {
        names[user] = std::mem::take(&mut names[!user]);
    }
    let terms = Terms {
        seats: ByColor::from_fn(|color| if is_computer(color) { Seat::Computer(level) } else { Seat::Person }),
        names,
        control: Some(clock.value().trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()?,
    };
    let (kind, (game, words)) = match STARTS[start.chosen()].0 {
        Start::Standard => {
            (EditKind::Replace, (dated(Position::default(), Variant::Standard, &model.today), "New game".into()))
        }
        Start::Chess960 => (EditKind::Replace, random_chess960(model)?),
        Start::Here => (EditKind::Cover, (moves_so_far(model)?, "Playing on from here".into())),
    };
    lay(model, kind, "the new game", terms.sheet(game));
    model.document.go_to_end();
    model.say(match opponent {
        Opponent::Computer => format!("{words}. You play {user} against level {}", level.number()),
        _ => format!("{words}. {} to move", model.document.setup().turn),
    })
}

/// A new game with the moves that lead to the position on the board, so that repetitions still count.
fn moves_so_far(model: &Model) -> Result<Game, Refused> {
    commands::need::play(model)?;
    let old = model.game()?;
    let mut game = dated(old.start_position(), old.variant(), &model.today);
    old.moves_to(model.document.current()).into_iter().try_fold(NodeId::ROOT, |node, mv| game.add_move(node, mv))?;
    Ok(game)
}
