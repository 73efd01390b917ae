//! The moves of an exploration as a table, with as many of their figures as there is room for.

use crate::app::core::{Core, play};
use crate::app::features::library::bars::result_bar;
use crate::app::widgets::{Row, Tone};
use crate::chess::Move;
use crate::library::{Continuation, Exploration, games, grouped};

const MOST_MOVES: usize = 12;
/// How many of the reference's moves follow, of those that the chosen games never have.
const MOST_UNPLAYED: usize = 3;
const OTHERS: &str = "rest";
const NARROWEST_BAR: usize = 8;

/// A move in the chosen games, in the reference beside them, or in both.
struct Entry<'a> {
    any: &'a Continuation,
    own: Option<&'a Continuation>,
    /// With its share of the reference's games, in percent.
    beside: Option<(&'a Continuation, usize)>,
}

struct Figure {
    heading: &'static str,
    text: fn(&Entry) -> Option<String>,
    /// The highest goes first when there is too little room.
    spareness: u8,
    tone: Tone,
}

fn percent(number: usize) -> String {
    format!("{number}%")
}

/// "123k" for 123,456.
pub(super) fn shortened(count: usize) -> String {
    let of = |unit: f64| count as f64 / unit;
    match count {
        0..10_000 => count.to_string(),
        10_000..999_500 => format!("{:.0}k", of(1e3)),
        999_500..9_950_000 => format!("{:.1}M", of(1e6)),
        9_950_000..999_500_000 => format!("{:.0}M", of(1e6)),
        _ => format!("{:.1}B", of(1e9).min(99.9)),
    }
}

fn figures(is_narrow: bool, has_reference: bool) -> Vec<Figure> {
    let figure = |heading, spareness, text| Figure { heading, text, spareness, tone: Tone::Plain };
    let mut figures = vec![
        match is_narrow {
            true => figure("#", 0, |it| Some(shortened(it.own?.tally.games))),
            false => figure("Games", 0, |it| match it.own?.tally.games {
                count @ ..1_000_000 => Some(grouped(count)),
                count => Some(shortened(count)),
            }),
        },
        figure(if is_narrow { "Pts" } else { "Score" }, 1, |it| it.own?.score.map(percent)),
        figure("Elo", 5, |it| Some(it.own?.rating?.to_string())),
        figure("Perf", 4, |it| Some(it.own?.performance?.to_string())),
        figure("Last", 3, |it| Some(it.own?.last_played.year()?.to_string())),
    ];
    if has_reference {
        let beside = |heading, spareness, text| Figure { tone: Tone::Comment, ..figure(heading, spareness, text) };
        figures.push(beside("Ref", 2, |it| {
            Some(it.beside.map_or("-".into(), |it| if it.1 == 0 { "<1%".into() } else { percent(it.1) }))
        }));
        figures.push(beside("Pts", 6, |it| it.beside?.0.score.map(percent)));
    }
    figures
}

fn entries<'a>(own: &'a Exploration, reference: Option<&'a Exploration>) -> Vec<Entry<'a>> {
    let beside = |mv: Move| {
        let total = reference?.total.games.max(1);
        reference?.moves.iter().find(|it| it.mv == mv).map(|it| (it, (100 * it.tally.games + total / 2) / total))
    };
    let played = own.moves.iter().take(MOST_MOVES).map(|it| Entry { any: it, own: Some(it), beside: beside(it.mv) });
    let commonest = reference.into_iter().flat_map(|it| it.moves.iter().take(MOST_UNPLAYED));
    let unplayed = commonest.filter(|it| own.moves.iter().all(|own| own.mv != it.mv));
    played.chain(unplayed.map(|it| Entry { any: it, own: None, beside: beside(it.mv) })).collect()
}

fn playing(mv: Move, row: Row) -> Row {
    row.on_click(move |core: &mut Core| {
        core.position()?.play(mv)?;
        play::user_move(core, mv)
    })
}

/// The moves of `own`, each with what `reference` has of it.
pub(super) fn rows(own: &Exploration, reference: Option<&Exploration>, width: usize) -> Vec<Row> {
    let entries = entries(own, reference);
    let san_width = entries.iter().map(|it| it.any.san.len()).fold(OTHERS.len(), usize::max);
    let with_width = |figure: Figure| {
        let widest = entries.iter().filter_map(figure.text).map(|text| text.len()).max()?;
        Some((widest.max(figure.heading.len()) + 1, figure))
    };
    let used = |columns: &[(usize, Figure)]| san_width + columns.iter().map(|it| it.0).sum::<usize>();
    let columns_of =
        |is_narrow| Vec::from_iter(figures(is_narrow, reference.is_some()).into_iter().filter_map(with_width));
    let mut columns = Some(columns_of(false)).filter(|wide| used(wide) <= width).unwrap_or_else(|| columns_of(true));
    while used(&columns) > width
        && let Some(sparest) = (0..columns.len()).max_by_key(|&at| columns[at].1.spareness)
    {
        columns.remove(sparest);
    }
    let bar_width = Some(width.saturating_sub(used(&columns) + 1)).filter(|&room| room >= NARROWEST_BAR);
    let heading = Row::of(Tone::Dim, "Move").pad_to(san_width);
    let heading =
        columns.iter().fold(heading, |row, (width, it)| row.add(Tone::Dim, format!("{:>width$}", it.heading)));
    let row = |entry: &Entry| {
        let san = Row::of(if entry.own.is_some() { Tone::Strong } else { Tone::Dim }, &entry.any.san).pad_to(san_width);
        let cell = |row: Row, (width, it): &(usize, Figure)| {
            row.add(it.tone, format!("{:>width$}", (it.text)(entry).unwrap_or_default()))
        };
        let bar =
            entry.own.zip(bar_width).map(|(own, width)| Row::of(Tone::Plain, " ").join(result_bar(own.tally, width)));
        playing(entry.any.mv, columns.iter().fold(san, cell).join(bar.unwrap_or_default()))
    };
    let mut rows = Vec::from_iter((!entries.is_empty()).then_some(heading).into_iter().chain(entries.iter().map(row)));
    if let others @ 1.. = own.moves.iter().skip(MOST_MOVES).map(|it| it.tally.games).sum() {
        let width = columns.first().map_or(0, |it| it.0 - 1);
        rows.push(Row::of(Tone::Dim, format!("{OTHERS:<san_width$} {:>width$}", shortened(others))));
    }
    rows
}

/// The same in sentences, for a listener who cannot look up at the headings.
pub(super) fn spoken_rows(own: &Exploration, reference: Option<&Exploration>) -> Vec<Row> {
    let row = |Entry { any, own, beside }: Entry| {
        let parts = [
            Some(own.map_or("never".into(), |own| games(own.tally.games))),
            own.and_then(|it| Some(format!("score {}%", it.score?))),
            own.and_then(|it| Some(format!("rating {}", it.rating?))),
            own.and_then(|it| Some(format!("performance {}", it.performance?))),
            own.and_then(|it| Some(format!("last in {}", it.last_played.year()?))),
        ];
        let beside = match beside {
            Some((it, 0)) => format!(" Reference: {}, under 1% of its games here.", games(it.tally.games)),
            Some((it, share)) => format!(" Reference: {}, {share}% of its games here.", games(it.tally.games)),
            None if reference.is_some() => " Not in the reference.".into(),
            None => String::new(),
        };
        Row::of(
            Tone::Plain,
            format!("{}: {}.{beside}", any.san, Vec::from_iter(parts.into_iter().flatten()).join(", ")),
        )
    };
    entries(own, reference).into_iter().map(row).collect()
}
