//! Results by colour, opening, opponent and year, as a page of bars.

use std::path::PathBuf;

use super::bars::{grouped, result_bar};
use super::{Search, Task, browse, start};
use crate::app::files::file_name;
use crate::app::overlays::{Field, Form, Page};
use crate::app::rich::{Row, Tone};
use crate::app::{JobId, Model, Reply};
use crate::library::{Group, Grouping, Query, Statistics};
use crate::text::capitalized;

/// Of the openings and the opponents.
const LONGEST_GROUPING: usize = 15;

pub(super) fn ask(model: &mut Model) -> Reply {
    browse::with_file(model, |model, path| {
        let field = Field::text("Player", "").help("Leave it empty for the whole file.");
        let title = format!("Statistics of {}", file_name(&path));
        model.open(Form::prompt(title, field, move |model, name| of_player(model, path.clone(), name)))
    })
}

pub(super) fn of_player(model: &mut Model, path: PathBuf, name: &str) -> Reply {
    count(model, Search { query: Query { player: name.into(), ..Query::default() }, ..Search::all_of(path) })
}

pub(super) fn count(model: &mut Model, search: Search) -> Reply {
    model.library.counting = Some(start(model, search, Task::Count));
    model.say("The statistics will open when the file is indexed and counted")
}

pub(super) fn show(model: &mut Model, job: JobId, search: &Search, statistics: &Statistics) -> Reply {
    if model.library.counting.take_if(|counting| *counting == job).is_none() {
        return Ok(());
    } else if statistics.total.games == 0 {
        return Err("No game matches, so there is nothing to count".into());
    }
    let width = usize::from(model.size.width).saturating_sub(6).clamp(30, 110);
    let key = [(Tone::WhiteShare, " wins "), (Tone::DrawShare, " draws "), (Tone::BlackShare, " losses ")];
    let key = key.into_iter().fold(Row::default(), |row, (tone, word)| row.add(tone, word));
    let mut rows = vec![Row::of(Tone::Strong, statistics.heading()).spread(key, width)];
    let (key_width, bar_width) = (width * 11 / 20 - 7, width - width * 11 / 20 - 10);
    for groups in statistics.groups.chunk_by(|a, b| a.by == b.by) {
        let heading = Row::of(Tone::Accent, groups[0].by.title()).fit(key_width);
        rows.extend([Row::default(), heading.add(Tone::Dim, format!("{:>10}{:>6}", "games", "score"))]);
        let shown = if groups[0].by == Grouping::Year { groups.len() } else { LONGEST_GROUPING };
        rows.extend(groups.iter().take(shown).map(|Group { by, key, tally }| {
            let name = match key.as_str() {
                "?" => "Unknown".into(),
                _ if *by == Grouping::Color => capitalized(key),
                _ => key.clone(),
            };
            let score = tally.score().map_or(String::new(), |score| format!("{score}%"));
            let numbers = format!("{:>10}{score:>6} ", grouped(tally.games));
            Row::of(Tone::Plain, name).fit(key_width).add(Tone::Plain, numbers).join(result_bar(*tally, bar_width))
        }));
        let more = groups.len().saturating_sub(shown);
        rows.extend((more > 0).then(|| Row::of(Tone::Dim, format!("and {} more", grouped(more)))));
    }
    model.open(Page::new(format!("Statistics of {}", file_name(&search.path)), rows))
}
