//! The search form.

mod idea_fields;
mod progress;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::str::FromStr;

use self::idea_fields::IdeaFields;
pub(crate) use self::progress::Searching;
use super::list::View;
use super::{Library, SEARCH};
use crate::app::core::{Core, FileUse, Permission, Reply, file_name};
use crate::app::widgets::{Field, Form, Selection, action, ids};
use crate::chess::{Board, Color, Position};
use crate::game::GameResult;
use crate::library::{Outcome, PiecePattern, Query};
use crate::text::counted;

ids!(DialogId: PATTERN_FILE_DIALOG);

const COLORS: [(Option<Color>, &str); 3] =
    [(None, "either"), (Some(Color::White), "White"), (Some(Color::Black), "Black")];
const OUTCOMES: [(Option<Outcome>, &str); 7] = [
    (None, "any"),
    (Some(Outcome::Result(GameResult::Win(Color::White))), "White wins"),
    (Some(Outcome::Result(GameResult::Win(Color::Black))), "Black wins"),
    (Some(Outcome::Result(GameResult::Draw)), "drawn"),
    (Some(Outcome::Win), "the player wins"),
    (Some(Outcome::Loss), "the player loses"),
    (Some(Outcome::Result(GameResult::Unfinished)), "unfinished"),
];
const BROKEN: [(bool, &str); 2] = [(false, "all"), (true, "broken ones")];
const EXACT: [(bool, &str); 2] = [(false, "in any spelling"), (true, "exactly as typed")];

const LINES: [(bool, &str); 2] = [(false, "the main line"), (true, "variations too")];

/// A search, and the criteria that it holds in parsed form as the user typed them.
#[derive(Clone, Default)]
pub(super) struct Criteria {
    pub query: Query,
    from: String,
    to: String,
    ratings: String,
    opening: String,
    material: String,
    pieces: String,
    played: String,
}

impl Criteria {
    /// Returns them in a few words, for the top of the list.
    pub fn describe(&self) -> String {
        let query = &self.query;
        let led = |lead: &str, text: &str| if text.is_empty() { String::new() } else { format!("{lead}{text}") };
        let words = [
            query.player.clone(),
            led("as ", chosen(&COLORS, query.color)),
            led("against ", &query.opponent),
            query.event.clone(),
            led("from ", &self.from),
            led("to ", &self.to),
            led("rating ", &self.ratings),
            chosen(&OUTCOMES, query.outcome).into(),
            self.opening.clone(),
            self.material.clone(),
            self.pieces.clone(),
            query.structure.map_or("", |structure| structure.title).into(),
            query.lasting.map_or(String::new(), |plies| format!("for {}", counted(plies.0.get().into(), "half-move"))),
            led(if query.is_played_there { "then " } else { "" }, &self.played),
            led("comment ", &query.comment),
            chosen(&LINES, query.in_variations).into(),
            if query.position.is_some() { "a position".into() } else { String::new() },
            chosen(&BROKEN, query.is_broken).into(),
            chosen(&EXACT, query.name_rules.exact).into(),
        ];
        words.into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

/// Returns the words for `value`, or nothing for the first option, which narrows nothing.
fn chosen<T: PartialEq>(options: &[(T, &'static str)], value: T) -> &'static str {
    options.iter().skip(1).find(|option| option.0 == value).map_or("", |option| option.1)
}

fn words(label: &str, old: &str, help: &str) -> Field<String> {
    Field::text(label, old).help(help).parsed()
}

/// Returns a field that yields its text, and what that means.
fn criterion<T: FromStr<Err = String>>(label: &str, old: &str, help: &str) -> Field<(String, Option<T>)> {
    Field::text(label, old).help(help).read_by(|text| match text {
        "" => Ok((String::new(), None)),
        _ => text.parse().map(|value| (text.to_owned(), Some(value))),
    })
}

fn positions(core: &Core, searched: Option<Position>) -> Field<Option<Position>> {
    let mut options = vec![(None, "any")];
    options.extend(core.tab.document.position().map(|&position| (Some(position), "the one on the board")));
    if !options.iter().any(|option| option.0 == searched) {
        options.push((searched, "the one searched before"));
    }
    Field::choice("Position", options, &searched).help("Reached at any move, in any order.")
}

impl Library {
    pub(super) fn search_file(&mut self, core: &mut Core) -> Reply {
        self.with_file(core, |library, core, path| ask(core, library.view_of(core, &path)))
    }

    pub(super) fn find_position(&mut self, core: &mut Core) -> Reply {
        self.with_file(core, Library::find_position_in)
    }

    /// Lists the games in which every piece of `board` stands where it does there, whatever else is on the board.
    pub fn find_pattern(&mut self, core: &mut Core, board: &Board) -> Reply {
        core.ensure_fair_play(Permission::Assists)?;
        let pieces = PiecePattern::text_of(board);
        let query = Query { pieces: Some(pieces.parse::<PiecePattern>()?), ..Query::default() };
        let criteria = Criteria { query, pieces, ..Criteria::default() };
        let list = move |path: PathBuf| {
            let view = View { path, criteria: criteria.clone(), ..View::default() };
            action(move |library: &mut Library, core: &mut Core| {
                core.dialogs.close(PATTERN_FILE_DIALOG);
                library.show_view(core, view.clone())
            })
        };
        match self.current_file(core) {
            Some(path) => core.run(list(path)),
            None => core.choose_file(PATTERN_FILE_DIALOG, "Which file of games?", FileUse::Reading, list),
        }
    }

    pub(super) fn find_position_in(&mut self, core: &mut Core, path: PathBuf) -> Reply {
        let query = Query { position: Some(core.position()?), ..Query::default() };
        self.show_view(core, View { path, criteria: Criteria { query, ..Criteria::default() }, ..View::default() })
    }
}

/// The form is filled in with the view's own search.
pub(super) fn ask(core: &mut Core, view: View) -> Reply {
    let (typed, old) = (&view.criteria, &view.criteria.query);
    let mut form = Form::new(format!("Search {}", file_name(&view.path)));
    let player =
        form.add(words("Player", &old.player, "Such as Tal, or Judit Polgar. Leave out whatever does not matter."));
    let color = form.add(Field::choice("Colour", COLORS, &old.color).help("The side that the player had."));
    let opponent = form.add(words("Opponent", &old.opponent, "Who played against them."));
    let event = form.add(words("Event", &old.event, "Any words of its name."));
    let from = form.add(criterion("From", &typed.from, "The first date: 1985, 1985.10 or 1985.10.15."));
    let to = form.add(criterion("To", &typed.to, "The last date."));
    let ratings = form.add(criterion("Rating", &typed.ratings, "Of both players: at least 2500, or within 1600-2000."));
    let outcome = form.add(Field::choice("Result", OUTCOMES, &old.outcome));
    let opening =
        form.add(criterion("Opening", &typed.opening, "Words of its name, or ECO codes such as B90 or B20-B99."));
    let position = form.add(positions(core, old.position));
    let idea = IdeaFields::add_to(&mut form, typed);
    let broken = form.add(Field::choice("Games", BROKEN, &old.is_broken));
    let exact = form
        .add(Field::choice("Names", EXACT, &old.name_rules.exact).help("Whether Michael Adams also finds Adams,Mi."));

    let form = form.on_submit(move |answers| {
        let (mut new, old) = (Criteria::default(), &view.criteria.query);
        new.query.player = answers.get(&player)?;
        new.query.color = answers.get(&color)?;
        new.query.opponent = answers.get(&opponent)?;
        new.query.event = answers.get(&event)?;
        (new.from, new.query.from) = answers.get(&from)?;
        (new.to, new.query.to) = answers.get(&to)?;
        (new.ratings, new.query.ratings) = answers.get(&ratings)?;
        new.query.outcome = answers.get(&outcome)?;
        (new.opening, new.query.opening) = answers.get(&opening)?;
        new.query.position = answers.get(&position)?;
        idea.read(answers, &mut new)?;
        new.query.is_broken = answers.get(&broken)?;
        new.query.name_rules.exact = answers.get(&exact)?;
        if (&new.query.player, &new.query.opponent) == (&old.player, &old.opponent) {
            new.query.name_rules.without.clone_from(&old.name_rules.without);
        }
        let view = View { criteria: new, filter: Default::default(), selection: Selection::default(), ..view.clone() };
        Ok(action(move |library: &mut Library, core: &mut Core| {
            view.criteria.query.check()?;
            library.show_view(core, view.clone())
        }))
    });
    core.open_for_typing(SEARCH, form)
}
