//! Results by colour, opening, opponent and year, as a page of bars. Each row leads to its games.

use std::path::PathBuf;
use std::rc::Rc;

use super::bars::result_bar;
use super::list::View;
use super::{Among, CountResults, FindGames, Library};
use crate::app::core::{Core, Reply, file_name};
use crate::app::widgets::{Action, Field, Form, Item, LinkPage, Picker, Row, Tone, action, ids, paragraph};
use crate::library::{Group, Grouping, Statistics, Tally, games, grouped};
use crate::text::capitalized;

ids!(DialogId: STATISTICS);

/// A part of a name can match thousands of players.
const MOST_NAMES: usize = 40;

pub(super) fn of_player(path: PathBuf, player: String) -> Action {
    let mut view = View::of(path);
    view.criteria.query.player = player;
    action(move |library: &mut Library, core: &mut Core| library.count(core, view.clone(), ""))
}

impl Library {
    pub(super) fn ask_for_statistics(&mut self, core: &mut Core) -> Reply {
        self.with_file(core, |_, core, path| {
            let field = Field::text("Player", "").help("Leave it empty for the whole file.");
            let title = format!("Statistics of {}", file_name(&path));
            core.open(Form::prompt(title, field, move |name| of_player(path.clone(), name)))
        })
    }

    /// `narrowing` says which of the file's games these are, if not all.
    pub(super) fn count(&mut self, core: &mut Core, view: View, narrowing: &str) -> Reply {
        let colon = if narrowing.is_empty() { "" } else { ": " };
        let title = format!("Statistics of {}{colon}{narrowing}", file_name(&view.path));
        self.configure(core);
        let job = CountResults(view.listing());
        self.counting = Some(core.start(job, |_: &mut Library, core, found| show(core, title, &found?, Rc::new(view))));
        core.say("The statistics will open when the file is indexed and counted")
    }
}

fn name_of(Group { by, key, .. }: &Group) -> String {
    match key.as_str() {
        "?" => "Unknown".into(),
        _ if *by == Grouping::Color => capitalized(key),
        _ => key.clone(),
    }
}

/// The list opens over the statistics, so that Esc comes back to them.
fn listing_games_of(group: &Group, view: &Rc<View>) -> Action {
    let (words, view) = (format!("{}: {}", group.by.title(), name_of(group)), view.clone());
    let job = FindGames { listing: view.listing(), among: Among::Group(group.by, group.key.clone()) };
    action(move |library: &mut Library, core: &mut Core| {
        let (words, view) = (words.clone(), view.clone());
        library.wait_for(core, "Finding the games", job.clone(), move |library, core, found| {
            library.show_view(core, view.narrowed_to(words, found?))
        })
    })
}

/// All the groups of one kind, in a list that can be filtered.
fn listing_groups(by: Grouping, groups: Vec<Group>, view: Rc<View>) -> Action {
    action(move |core: &mut Core| {
        let item = |group: &Group| {
            let score = group.tally.score().map_or(String::new(), |score| format!(", {score:>3}%"));
            Item::new(name_of(group), listing_games_of(group, &view)).detail(games(group.tally.games) + &score)
        };
        core.open(Picker::new(format!("Every {}", by.title().to_lowercase()), groups.iter().map(item)).with_filter())
    })
}

fn spelling_rows(statistics: &Statistics, width: usize) -> Vec<Row> {
    let names = statistics.names.iter().take(MOST_NAMES).cloned().collect::<Vec<_>>().join("; ");
    let advice = "To leave a spelling out, search for the player with Ctrl-F, untick it with Ctrl-N, and press Ctrl-T.";
    match statistics.names.len() {
        0 | 1 => Vec::new(),
        2 | 3 => paragraph(Tone::Dim, advice, width),
        _ => paragraph(Tone::Dim, &format!("Spellings: {names}. {advice}"), width),
    }
}

fn duplicates_row(statistics: &Statistics, view: &Rc<View>) -> Option<Row> {
    let (view, distinct) = (view.clone(), grouped(statistics.total.games - statistics.copies));
    let count_again = move |library: &mut Library, core: &mut Core| {
        let count = |library: &mut Library, core: &mut Core, view: View| {
            let narrowing = view.narrowing();
            library.count(core, view, &narrowing)
        };
        library.with_each_game_once(core, View::clone(&view), count)
    };
    let words = format!("Duplicates are counted too. Count only the {distinct} distinct");
    (statistics.copies > 0).then(|| Row::of(Tone::Warning, words).on_click(count_again))
}

/// A listener cannot look up at the headings, or see a bar.
fn in_words(group: &Group) -> String {
    let Tally { games: count, wins, draws, losses } = group.tally;
    let score = group.tally.score().map(|score| format!(", score {score}%, {wins} won, {draws} drawn, {losses} lost"));
    format!("{}: {}{}", name_of(group), games(count), score.unwrap_or_default())
}

fn show(core: &mut Core, title: String, statistics: &Statistics, view: Rc<View>) -> Reply {
    if statistics.total.games == 0 {
        return Err("No game matches, so there is nothing to count".into());
    }
    let (width, is_spoken) = (LinkPage::text_width(core.size, core.keymap.is_spoken()), core.keymap.is_spoken());
    let key = [(Tone::WhiteShare, " wins "), (Tone::DrawShare, " draws "), (Tone::BlackShare, " losses ")];
    let key = key.into_iter().fold(Row::default(), |row, (tone, word)| row.add(tone, word));
    let heading = Row::of(Tone::Strong, statistics.heading());
    let mut rows = vec![if is_spoken { heading } else { heading.spread(key, width) }];
    rows.extend(spelling_rows(statistics, width).into_iter().chain(duplicates_row(statistics, &view)));
    let count_width = grouped(statistics.total.games).len().max("games".len()) + 1;
    let bar_width = width * 3 / 10;
    let name_width = width.saturating_sub(bar_width + count_width + " score ".len());
    let line = |name: Row, tone, games: &str, score: &str| {
        name.fit(name_width).add(tone, format!("{games:>count_width$} {score:>5} "))
    };
    let group_row = |group: &Group| {
        if is_spoken {
            return Row::of(Tone::Plain, in_words(group));
        }
        let score = group.tally.score().map_or(String::new(), |score| format!("{score}%"));
        line(Row::of(Tone::Plain, name_of(group)), Tone::Plain, &grouped(group.tally.games), &score)
            .join(result_bar(group.tally, bar_width))
    };
    for (by, groups, more) in statistics.sections() {
        let heading = Row::of(Tone::Accent, by.title());
        rows.extend([Row::default(), if is_spoken { heading } else { line(heading, Tone::Dim, "games", "score") }]);
        rows.extend(groups.iter().map(|group| group_row(group).on_click(listing_games_of(group, &view))));
        if more > 0 {
            let all = statistics.groups.iter().filter(|group| group.by == by).cloned().collect();
            let row = Row::of(Tone::Accent, format!("and {} more", grouped(more)));
            rows.push(row.on_click(listing_groups(by, all, view.clone())));
        }
    }
    core.dialogs.close(STATISTICS);
    core.open_as(STATISTICS, LinkPage::new(title, rows, "its games"))
}
