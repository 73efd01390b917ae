//! Random keys among random, late and unasked answers of the worker.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use fastrand::Rng;

use super::RandomRun;
use super::replies::answering;
use crate::app::Msg;
use crate::app::core::JobOrder;
use crate::app::features::library::tests::{GAMES, HOSTILE};
use crate::app::features::library::{
    AppendGame, CountResults, ExportGames, Exported, FetchGame, Fetched, Indexing, ListPage, Searching, WatchList,
    WatchPosition,
};
use crate::app::tests::progress;
use crate::library::{Exploration, GameRow, Library, Openings, Query, Source, Statistics};
use crate::storage::{Opened, Saved};

/// True answers about a small file, of which the random ones are made.
struct Answers {
    games: Vec<(GameRow, Opened)>,
    exploration: Exploration,
    statistics: Statistics,
}

static ANSWERS: LazyLock<Answers> = LazyLock::new(|| {
    let (folder, text) = (tempfile::TempDir::new().unwrap(), [GAMES, HOSTILE].join("\n"));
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

pub(super) fn any_reply(order: &JobOrder, dice: &mut Rng) -> Option<Msg> {
    let (answers, why) = (&*ANSWERS, String::from("\x1b[2J.pgn: it failed"));
    let (row, mut opened) = answers.games[dice.usize(..answers.games.len())].clone();
    let states =
        [Indexing::Running { percent: dice.usize(..=100) }, Indexing::Stopped, Indexing::Done(Some(why.clone()))];
    let indexing = states.get(dice.usize(..6)).cloned().unwrap_or(Indexing::Done(None));
    let (matches, works) = ([0, 1, 7, 500_000][dice.usize(..4)], dice.u8(..8) > 0);
    if let Some(WatchList { window, .. }) = order.job.downcast_ref() {
        let (first, games) = (window.start.min(matches), matches + dice.usize(..2));
        let rows = answers.games.iter().map(|game| game.0.clone()).cycle().take((matches - first).min(70)).collect();
        let searching = [Searching::Done, Searching::Running { percent: 9 }, Searching::Stopped { percent: 9 }];
        let page = ListPage {
            indexing,
            searching: searching[dice.usize(..3)],
            games,
            broken: 1,
            matches,
            first,
            rows,
            players: Vec::new(),
            edition: Default::default(),
        };
        return Some(progress::<WatchList>(order.id, if works { Ok(page) } else { Err(why) }));
    }
    if order.job.is::<WatchPosition>() {
        let found = if works { Ok((answers.exploration.clone(), indexing)) } else { Err(why) };
        return Some(progress::<WatchPosition>(order.id, found));
    }
    let (origin, place) = (opened.origin.clone()?, (matches > 0).then(|| (dice.usize(..matches), matches)));
    let fetch = |job: &FetchGame| {
        opened.origin.as_mut()?.path.clone_from(&job.listing.path);
        Some(Fetched { opened, hit: row.hit, place })
    };
    let exported =
        if works { Exported::Games { count: matches, cut_short: dice.usize(..2) } } else { Exported::FileExists };
    answering(order, fetch)
        .or_else(|| answering(order, |_: &CountResults| Some(answers.statistics.clone())))
        .or_else(|| answering(order, |_: &ExportGames| Some(exported)))
        .or_else(|| answering(order, |_: &AppendGame| Some(Saved { origin, notes: vec![why] })))
}

#[test]
fn whatever_the_index_service_sends_the_screen_holds_and_the_position_is_valid() {
    let commands = ["games", "find-position", "explorer", "statistics", "append", "search", "set-up", "lessons", "new"];
    let mut games_opened = 0;
    for seed in 0..12 {
        let mut run = RandomRun::new(seed);
        run.app.model.core.settings.library.reference = Some("club.pgn".into());
        for step in 0..500 {
            for msg in if run.dice.bool() { run.any_reply() } else { run.any_input(&commands) } {
                run.send(msg);
            }
            games_opened += usize::from(run.app.model.core.message.text.starts_with("Opened game"));
            run.check_the_model(seed);
            if step % 10 == 0 {
                run.check_the_screen(seed);
            }
        }
    }
    assert!(games_opened > 0);
}
