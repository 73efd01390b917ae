//! Random keys among random, late and unasked answers of the worker.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;
use ratatui::layout::{Position as Cell, Size};

use crate::app::library::{Indexing, LibraryMsg, ListPage, Search};
use crate::app::tests::App;
use crate::app::{Gesture, JobId, Key, Model, Mouse, Msg, update};
use crate::library::{Exploration, GameRow, Library, Openings, Query, Source, Statistics};
use crate::storage::{Opened, Saved};

/// True answers about a small file, of which the random ones are made.
struct Answers {
    games: Vec<(GameRow, Opened)>,
    exploration: Exploration,
    statistics: Statistics,
}

static ANSWERS: LazyLock<Answers> = LazyLock::new(|| {
    let (folder, text) = (tempfile::TempDir::new().unwrap(), [super::GAMES, super::HOSTILE].join("\n"));
    let (path, library) =
        (folder.path().join("club.pgn"), Library::new(folder.path(), 0, Openings::built_in().clone()));
    std::fs::write(&path, text).unwrap();
    let index = library.open(&Source::open(&path).unwrap(), |_, _| ControlFlow::Continue(())).unwrap();
    let (all, start) = (Query::default(), Query { position: Some(Default::default()), ..Query::default() });
    let rows = index.rows(&[&all, &start].map(|query| index.search(query).unwrap()).concat()).unwrap();
    Answers {
        games: rows.into_iter().map(|row| (row.clone(), index.open_game(row.hit, true).unwrap())).collect(),
        exploration: index.explore(&Default::default(), &all).unwrap(),
        statistics: index.statistics(&Query { player: "tartakower".into(), ..all }).unwrap(),
    }
});

/// Something that the worker might answer now, or might have answered to an earlier request.
pub(crate) fn any_reply(model: &Model, dice: &mut Rng) -> Msg {
    let (library, answers, why) = (&model.library, &*ANSWERS, String::from("\x1b[2J.pgn: it failed"));
    let awaited = [
        library.opening.as_ref().map(|opening| opening.job),
        library.counting.as_ref().map(|counting| counting.job),
        library.exporting,
        library.appending.as_ref().map(|appending| appending.job),
    ];
    let [opening, counting, exporting, appending] = awaited.map(|job| job.unwrap_or(JobId(u64::MAX)));
    let wished = library.wishes.list.clone().filter(|_| dice.u8(..5) > 0);
    let (search, window) = wished.unwrap_or((Search::all_of("club.pgn".into()), 0..64));
    let (row, mut opened) = answers.games[dice.usize(..answers.games.len())].clone();
    opened.origin.iter_mut().for_each(|origin| origin.path.clone_from(&search.path));
    let states =
        [Indexing::Running { percent: dice.usize(..=100) }, Indexing::Stopped, Indexing::Done(Some(why.clone()))];
    let indexing = states.get(dice.usize(..6)).cloned().unwrap_or(Indexing::Done(None));
    let (matches, to, works) = ([0, 1, 7, 500_000][dice.usize(..4)], PathBuf::from("matches.pgn"), dice.u8(..8) > 0);
    Msg::Library(match (dice.u8(..12), opened.origin.clone()) {
        (0..3, _) => {
            let first = window.start.min(matches);
            let rows =
                answers.games.iter().map(|game| game.0.clone()).cycle().take((matches - first).min(70)).collect();
            let page = ListPage {
                indexing,
                games: matches + dice.usize(..2),
                broken: 1,
                matches,
                first,
                rows,
                players: Vec::new(),
            };
            LibraryMsg::Listed { search: Box::new(search), page: if works { Ok(page) } else { Err(why) } }
        }
        (3..5, _) => {
            let (path, position) = library.wishes.explorer.clone().unwrap_or_default();
            let answer = if works { Ok((answers.exploration.clone(), indexing)) } else { Err(why) };
            LibraryMsg::Explored { path, position, answer }
        }
        (5..7, _) => {
            let place = (matches > 0).then(|| (dice.usize(..matches), matches));
            LibraryMsg::Opened { job: opening, opened: Box::new(opened), hit: row.hit, place }
        }
        (7, _) if works => LibraryMsg::Counted { job: counting, statistics: answers.statistics.clone() },
        (7, _) => LibraryMsg::Openings(Err(why)),
        (8, _) => LibraryMsg::Exported { job: exporting, to, games: matches, cut_short: dice.usize(..2) },
        (9, _) => LibraryMsg::Exists { job: exporting, search: Box::new(search), to },
        (10, Some(origin)) => LibraryMsg::Appended { job: appending, saved: Saved { origin, notes: vec![why] } },
        _ => LibraryMsg::Failed { job: [opening, counting, exporting, appending][dice.usize(..4)], why },
    })
}

/// A key, a click, a resize, some time, a legal move, or one of `commands`.
pub(crate) fn any_input(model: &Model, commands: &[&str], dice: &mut Rng) -> Vec<Msg> {
    use Key::{Char, Ctrl, Down, End, Enter, Esc, Home, Left, PageDown, Right, Tab, Up};
    let keys = [Enter, Enter, Esc, Tab, Up, Down, Left, Right, Home, End, PageDown];
    let keys = keys.into_iter().chain("ydru,.[]LX".chars().map(Char)).chain("flrteapx".chars().map(Ctrl));
    let typed = |text: String| [Esc].into_iter().chain(text.chars().map(Char)).chain([Enter]).map(Msg::Key).collect();
    let cell = Cell::new(dice.u16(..=model.size.width), dice.u16(..=model.size.height));
    match dice.u8(..100) {
        0 => vec![Msg::Resize(Size::new(dice.u16(..170), dice.u16(..50)))],
        1..6 => vec![Msg::Time(model.now + Duration::from_millis(dice.u64(..4000)))],
        6..16 => vec![Msg::Mouse(Mouse { gesture: Gesture::Press, cell })],
        16..36 => {
            let mv = model.document.position().and_then(|now| Some(now.san(dice.choice(now.move_list())?)));
            typed(mv.unwrap_or_default())
        }
        36..46 => typed(format!(":{}", commands[dice.usize(..commands.len())])),
        _ => Vec::from_iter(dice.choice(keys.collect::<Vec<_>>()).map(Msg::Key)),
    }
}

/// Effects are dropped, so nothing is read or written.
#[test]
fn whatever_comes_the_screen_holds_and_the_position_is_valid() {
    let (mut dice, mut games_opened) = (Rng::with_seed(3), 0);
    let words = ["games", "find-position", "explorer", "statistics", "append", "search", "set-up", "lessons", "new"];
    for _ in 0..12 {
        let mut app = App::new();
        app.model.settings.library.reference = Some("club.pgn".into());
        for step in 0..500 {
            let model = &mut app.model;
            let messages =
                if dice.bool() { vec![any_reply(model, &mut dice)] } else { any_input(model, &words, &mut dice) };
            messages.into_iter().for_each(|msg| drop(update(model, msg)));
            assert!(model.document.position().is_none_or(|position| position.to_setup().faults().is_empty()));
            games_opened += usize::from(model.message.text.starts_with("Opened game"));
            if step % 10 == 0 {
                assert!(!app.screen().replace('\n', "").contains(char::is_control));
            }
        }
    }
    assert!(games_opened > 0);
}
