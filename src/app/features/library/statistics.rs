//! Results by colour, opening, opponent and year, as a page of bars.

use std::path::PathBuf;

use super::bars::result_bar;
use super::{CountResults, Library, Listing};
use crate::app::core::{Core, Reply, file_name};
use crate::app::widgets::{Action, Field, Form, Page, Row, Tone, action, paragraph};
use crate::library::{Group, Grouping, Query, Statistics, grouped};
use crate::text::capitalized;

/// A part of a name can match thousands of players.
const MOST_NAMES: usize = 40;

pub(super) fn of_player(path: PathBuf, player: String) -> Action {
    let listing = Listing { query: Query { player, ..Query::default() }, ..Listing::all_of(path) };
    action(move |library: &mut Library, core: &mut Core| library.count(core, listing.clone(), ""))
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
    pub(super) fn count(&mut self, core: &mut Core, listing: Listing, narrowing: &str) -> Reply {
        let colon = if narrowing.is_empty() { "" } else { ": " };
        let title = format!("Statistics of {}{colon}{narrowing}", file_name(&listing.path));
        self.configure(core);
        self.counting =
            Some(core.start(CountResults(listing), |_: &mut Library, core, found| show(core, title, &found?)));
        core.say("The statistics will open when the file is indexed and counted")
    }
}

fn show(core: &mut Core, title: String, statistics: &Statistics) -> Reply {
    if statistics.total.games == 0 {
        return Err("No game matches, so there is nothing to count".into());
    }
    let width = usize::from(core.size.width).saturating_sub(4).clamp(30, 110);
    let key = [(Tone::WhiteShare, " wins "), (Tone::DrawShare, " draws "), (Tone::BlackShare, " losses ")];
    let key = key.into_iter().fold(Row::default(), |row, (tone, word)| row.add(tone, word));
    let mut rows = vec![Row::of(Tone::Strong, statistics.heading()).spread(key, width)];
    if statistics.names.len() > 1 {
        let names = statistics.names.iter().take(MOST_NAMES).cloned().collect::<Vec<_>>().join("; ");
        let advice =
            "To leave a spelling out, search for the player with Ctrl-F, untick it with Ctrl-N, and press Ctrl-T.";
        let all = if statistics.names.len() > 3 { format!("Spellings: {names}. ") } else { String::new() };
        rows.extend(paragraph(Tone::Dim, &(all + advice), width));
    }
    let count_width = grouped(statistics.total.games).len().max("games".len()) + 1;
    let bar_width = width * 3 / 10;
    let name_width = width.saturating_sub(bar_width + count_width + " score ".len());
    let line = |name: Row, tone, games: &str, score: &str| {
        name.fit(name_width).add(tone, format!("{games:>count_width$} {score:>5} "))
    };
    for (by, groups, more) in statistics.sections() {
        rows.extend([Row::default(), line(Row::of(Tone::Accent, by.title()), Tone::Dim, "games", "score")]);
        rows.extend(groups.iter().map(|Group { key, tally, .. }| {
            let name = match key.as_str() {
                "?" => "Unknown".into(),
                _ if by == Grouping::Color => capitalized(key),
                _ => key.clone(),
            };
            let score = tally.score().map_or(String::new(), |score| format!("{score}%"));
            line(Row::of(Tone::Plain, name), Tone::Plain, &grouped(tally.games), &score)
                .join(result_bar(*tally, bar_width))
        }));
        rows.extend((more > 0).then(|| Row::of(Tone::Dim, format!("and {} more", grouped(more)))));
    }
    core.open(Page::new(title, rows))
}
