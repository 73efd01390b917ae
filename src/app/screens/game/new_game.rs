//! Starting games: new, again, from a position, or with the rules off.

use crate::app::document::{EditKind, Seat, Sheet};
use crate::app::overlays::{Field, Form};
use crate::app::screens::editor;
use crate::app::{Action, Focus, Model, Refused, Reply, commands, files};
use crate::chess::{ByColor, Color, Position, Setup, Variant};
use crate::engine::Level;
use crate::game::{Clock, Content, Game, GameResult, NodeId, TimeControl};
use crate::notation::MalformedPosition;

pub(crate) fn dated(start: Position, variant: Variant, today: &str) -> Game {
    let mut game = Game::of_variant(start, variant);
    game.tags.set("Date", today);
    let forced = game.forced_result(NodeId::ROOT);
    if forced != GameResult::Unfinished {
        game.tags.set("Result", forced.marker());
    }
    game
}

/// Who plays, and on what clock.
#[derive(Clone, Default)]
struct Terms {
    seats: ByColor<Seat>,
    names: ByColor<String>,
    control: Option<TimeControl>,
}

impl Terms {
    fn current(model: &Model) -> Terms {
        let sheet = model.document.sheet();
        // The players of a game from a file are not the people at the keyboard.
        let game = model.document.game().filter(|_| !sheet.is_imported);
        let name = |color| game.filter(|_| sheet.seats[color] == Seat::Person).and_then(|game| game.tags.player(color));
        let names = ByColor::from_fn(|color| name(color).unwrap_or("").into());
        Terms { seats: sheet.seats, names, control: sheet.clock.map(|clock| clock.control) }
    }

    fn sheet(&self, mut game: Game) -> Sheet {
        for color in Color::ALL {
            let name = match self.seats[color] {
                Seat::Computer(level) => format!("Computer, level {}", level.number()),
                _ => self.names[color].trim().into(),
            };
            if !name.is_empty() {
                game.tags.set(&color.to_string(), name);
            }
        }
        if let Some(control) = self.control {
            game.tags.set("TimeControl", control.tag());
        }
        let has_moves = game.end() != NodeId::ROOT;
        let mut sheet = if has_moves { Sheet::unsaved } else { Sheet::clean }(Content::Game(game));
        (sheet.seats, sheet.clock) = (self.seats, self.control.map(Clock::new));
        sheet
    }
}

/// Lays a new sheet over the old one, as an undoable edit.
pub(crate) fn lay(model: &mut Model, kind: EditKind, label: &str, sheet: Sheet) {
    if let Some(user) =
        Color::ALL.into_iter().find(|&color| sheet.seats[color] == Seat::Person && sheet.seats[!color] != Seat::Person)
    {
        model.bottom_side = user;
        model.board.cursor = crate::chess::Square::new(crate::chess::File::E, user.rank(1));
    }
    model.document.lay(kind, label, sheet);
    (model.focus, model.engines.is_paused) = (Focus::Board, false);
    model.entry.clear();
}

fn random_chess960(model: &mut Model) -> Result<(Game, String), Refused> {
    let number = model.dice.u16(..960);
    let start = Setup::chess960(number).validate().map_err(|faults| MalformedPosition::from_faults(&faults))?;
    Ok((
        dated(start, Variant::Chess960, &model.today),
        format!("Chess960, start {number}. To castle, move the king onto its rook"),
    ))
}

pub(crate) fn chess960(model: &mut Model) -> Reply {
    files::when_safe(
        model,
        Action::new(|model| {
            let (game, words) = random_chess960(model)?;
            lay(model, EditKind::Replace, "the new game", Terms::current(model).sheet(game));
            model.say(words)
        }),
    )
}

/// The same players, clock and start position, with no moves.
pub(crate) fn restart(model: &mut Model) -> Reply {
    let (start, variant) = model
        .document
        .game()
        .map_or((Position::default(), Variant::Standard), |game| (game.start_position(), game.variant()));
    lay(model, EditKind::Cover, "the restart", Terms::current(model).sheet(dated(start, variant, &model.today)));
    model.say(format!("Restarted. {} brings the last game back", model.keymap.label(&commands::UNDO)))
}

/// Starts a game from `setup` if the rules allow it.
pub(crate) fn play_from(model: &mut Model, setup: &Setup, variant: Variant) -> Reply {
    let start = setup.validate().map_err(|faults| MalformedPosition::from_faults(&faults))?;
    lay(model, EditKind::Cover, "the new position", Sheet::unsaved(Content::Game(dated(start, variant, &model.today))));
    model.say(format!(
        "{} to move. {} adds a computer or a clock",
        start.turn(),
        model.keymap.label(&commands::PLAY_ON)
    ))
}

pub(crate) fn free_board(model: &mut Model, sheet: Sheet) -> Reply {
    lay(model, EditKind::Cover, "the free board", sheet);
    model.say("The rules are off: any piece goes to any square")
}

pub(crate) fn toggle_rules(model: &mut Model) -> Reply {
    let setup = model.document.setup();
    match model.document.content() {
        Content::Game(_) => free_board(model, Sheet::clean(Content::Free(setup))),
        Content::Free(_) => play_from(model, &setup, setup.variant()).or_else(|_| editor::open(model)),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Standard,
    Chess960,
    Here,
}

const STARTS: [(Start, &str); 3] =
    [(Start::Standard, "Standard"), (Start::Chess960, "Chess960"), (Start::Here, "The position on the board")];
const OPPONENTS: [&str; 3] = ["A person", "The computer", "The computer against itself"];
const COLORS: [&str; 3] = ["White", "Black", "Random"];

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
        Field::choice("Opponent", OPPONENTS, computers).help("Left and right change a choice. Enter starts the game."),
        Field::choice(
            "Level",
            Level::all().map(|level| format!("{} (level {})", level.name(), level.number())),
            usize::from(level.number()) - 1,
        )
        .help("How well the computer plays."),
        Field::choice("You play", COLORS, color).help("Your side against the computer."),
        Field::text("White's name", &terms.names.white),
        Field::text("Black's name", &terms.names.black),
        Field::text("Clock", &terms.control.map(|control| control.to_string()).unwrap_or_default())
            .help("Empty for none. 10+5 is 10 minutes and 5 seconds more a move; 10d5 has a 5-second delay instead."),
        Field::choice(
            "Start",
            STARTS.map(|start| start.1),
            STARTS.iter().position(|option| option.0 == start).unwrap_or(0),
        ),
    ];
    model.open(Form::new("New game", fields, submit))
}

fn submit(model: &mut Model, fields: &[Field]) -> Reply {
    let [opponent, level, color, white, black, clock, start] = fields else { return Ok(()) };
    let level = Level::all().nth(level.chosen()).unwrap_or(Level::FULL);
    let user = Color::ALL.get(color.chosen()).copied().unwrap_or_else(|| Color::ALL[model.dice.usize(..2)]);
    let is_computer = |color| opponent.chosen() == 2 || opponent.chosen() == 1 && color != user;
    let mut names = ByColor { white: white.value().to_owned(), black: black.value().to_owned() };
    if is_computer(!user) && names[user].is_empty() {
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
    model.say(match opponent.chosen() {
        1 => format!("{words}. You play {user} against level {}", level.number()),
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
