//! Lichess's opening explorer as the reference. It is asked only while the settings say so and the panel shows it.

use std::collections::HashMap;

use super::Explorer;
use crate::app::core::{Core, Job, Pending, Reply, command};
use crate::app::features::library::Library;
use crate::app::widgets::{Action, Confirm, Row, Tone, action, paragraph};
use crate::chess::Position;
use crate::library::{Continuation, Exploration, Tally};
use crate::online::{ExplorerAnswer, ExplorerGames, ExplorerMove, OnlineError, Sites};
use crate::settings::OnlineExplorer;

const MOST_REMEMBERED: usize = 5_000;
/// Whatever the site says, a count stays small enough to work out percentages from.
const MOST_GAMES: usize = usize::MAX >> 12;

#[derive(Clone, PartialEq)]
pub(crate) struct AskExplorer {
    pub sites: Sites,
    pub games: ExplorerGames,
    pub position: Position,
}

impl Job for AskExplorer {
    type Progress = ();
    type Answer = Result<ExplorerAnswer, OnlineError>;
}

type QuestionKey = (ExplorerGames, u64);

impl AskExplorer {
    /// None unless the user has turned it on.
    pub(super) fn about(position: Position, core: &Core) -> Option<AskExplorer> {
        let games = match core.settings.online.explorer {
            OnlineExplorer::Off => return None,
            OnlineExplorer::Lichess => ExplorerGames::Lichess,
            OnlineExplorer::Masters => ExplorerGames::Masters,
        };
        Some(AskExplorer { sites: core.settings.sites(), games, position })
    }

    fn key(&self) -> QuestionKey {
        (self.games, self.position.hash())
    }

    pub(super) fn title(&self) -> &'static str {
        if self.games == ExplorerGames::Masters { "Lichess masters" } else { "Lichess players" }
    }

    /// It leads to the other collection.
    pub(super) fn switch_row(&self) -> Row {
        let (words, other) = match self.games {
            ExplorerGames::Lichess => ("Masters' games instead", OnlineExplorer::Masters),
            ExplorerGames::Masters => ("Lichess's games instead", OnlineExplorer::Lichess),
        };
        Row::of(Tone::Accent, words).on_click(using(other))
    }
}

#[derive(Default)]
pub(super) struct LichessFeed {
    asked: Option<(AskExplorer, Pending)>,
    /// Why the last question has no answer.
    failure: Option<OnlineError>,
    /// Stepping back and forth asks nothing twice.
    answers: HashMap<QuestionKey, Exploration>,
    /// The last answer stays in sight, dimmed, until the next comes, so that the panel does not flicker.
    last_shown: Option<QuestionKey>,
}

impl LichessFeed {
    pub fn follow(&mut self, core: &mut Core, mut wanted: Option<AskExplorer>) {
        if let Some(known) = wanted.take_if(|wanted| self.answers.contains_key(&wanted.key())) {
            (self.last_shown, self.failure) = (Some(known.key()), None);
        }
        self.asked.take_if(|(asked, _)| Some(&*asked) != wanted.as_ref());
        if let (None, Some(job)) = (&self.asked, wanted) {
            let asked = job.clone();
            let keep = move |library: &mut Library, _: &mut Core, answer: Result<Result<_, _>, String>| {
                if let Some(explorer) = &mut library.explorer {
                    explorer.lichess.take(&asked, answer.map_err(OnlineError::Other).flatten());
                }
                Ok(())
            };
            (self.asked, self.failure) = (Some((job.clone(), core.start(job, keep))), None);
        }
    }

    fn take(&mut self, asked: &AskExplorer, answer: Result<ExplorerAnswer, OnlineError>) {
        if self.answers.len() >= MOST_REMEMBERED {
            self.answers.clear();
        }
        match answer {
            Ok(answer) => _ = self.answers.insert(asked.key(), exploration_of(&answer, &asked.position)),
            Err(failure) => self.failure = Some(failure),
        }
    }

    pub fn is_awaited(&self) -> bool {
        self.asked.as_ref().is_some_and(|(_, job)| job.is_running())
    }

    pub fn answer_to(&self, asked: &AskExplorer) -> Option<&Exploration> {
        self.answers.get(&asked.key())
    }

    pub fn last_shown(&self) -> Option<&Exploration> {
        self.answers.get(&self.last_shown?)
    }

    /// What went wrong, and what can be done about it.
    pub fn failure_rows(&self, width: usize) -> Option<Vec<Row>> {
        let failure = self.failure.as_ref()?;
        let login = failure.calls_for_login().then(|| Row::of(Tone::Accent, "Log in").on_click(command::LOGIN));
        let again = Row::of(Tone::Accent, "Ask again").on_click(|library: &mut Library, core: &mut Core| {
            library.explorer.iter_mut().for_each(|explorer| explorer.lichess.asked = None);
            core.say("Asking Lichess again")
        });
        Some(paragraph(Tone::Bad, &failure.to_string(), width).into_iter().chain(login).chain([again]).collect())
    }
}

fn exploration_of(answer: &ExplorerAnswer, position: &Position) -> Exploration {
    let count = |games: u64| usize::try_from(games).unwrap_or(MOST_GAMES).min(MOST_GAMES);
    let continuation = |ExplorerMove { mv, results, games, rating }| {
        let [wins, draws, losses] = results.map(count);
        let tally = Tally { games: count(games), wins, draws, losses };
        Continuation {
            mv,
            san: position.san(mv),
            tally,
            score: tally.seen_by(position.turn()).score(),
            rating: rating.and_then(|rating| rating.try_into().ok()),
            performance: None,
            last_played: Default::default(),
        }
    };
    Exploration {
        total: Tally { games: count(answer.games()), ..Default::default() },
        moves: answer.moves(position).into_iter().map(continuation).collect(),
        top_games: Vec::new(),
    }
}

/// Games that are being explored stay, and Lichess's figures stand beside them.
fn using(chosen: OnlineExplorer) -> Action {
    action(move |library: &mut Library, core: &mut Core| {
        core.change_settings(|settings| settings.online.explorer = chosen);
        library.explorer.get_or_insert_with(Explorer::default).own_reference = None;
        core.say(format!("The explorer asks Lichess. {} reaches its moves", core.label(command::NEXT_PANE)))
    })
}

impl Library {
    pub(in crate::app::features::library) fn switch_lichess(&mut self, core: &mut Core) -> Reply {
        if core.settings.online.explorer != OnlineExplorer::Off {
            core.change_settings(|settings| settings.online.explorer = OnlineExplorer::Off);
            self.explorer.take_if(|explorer| explorer.subject.is_none() && core.settings.library.reference.is_none());
            return core.say("The explorer no longer asks Lichess");
        }
        let question = "While the explorer is open, it sends Lichess each position that you look at. It needs a login. \
                        Whose games should it count?";
        let confirm = Confirm::new("Lichess's explorer", question)
            .answer('l', "Those played on Lichess", using(OnlineExplorer::Lichess))
            .answer('m', "Those of masters", using(OnlineExplorer::Masters));
        core.open(confirm)
    }
}
