//! Preparing for one opponent with one colour: what they play, where they leave theory, where they score badly, and
//! where they meet the user's repertoire.

mod findings;
#[cfg(test)]
mod tests;
mod tree;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use self::findings::Observation;
use self::tree::OpeningTree;
use super::training::repertoire::Repertoire;
use crate::chess::{Color, Move, Position};
use crate::game::{Game, NodeId};
use crate::library::{Error, Index, Openings, Query, SideFigures, Subset, games, grouped};
use crate::storage::FileError;
use crate::text::{join_words, printable};

/// How many half-moves of each game count as its opening.
const OPENING_PLIES: usize = 30;
/// Over fewer games, one result moves a performance by hundreds of points.
const FEWEST_FOR_PERFORMANCE: usize = 5;

pub(crate) struct Dossier {
    /// As the file most often spells it.
    pub player: String,
    pub color: Color,
    /// Their results, and the games and spellings that it rests on.
    pub summary: String,
    pub sources: String,
    pub sections: Vec<DossierSection>,
    /// Their commonest lines, and those of the sections.
    pub tree: Game,
    /// Each only once.
    pub games: Subset,
}

pub(crate) struct DossierSection {
    pub heading: &'static str,
    /// It stands before the lines, or says why there are none. It may be empty.
    pub remark: String,
    pub lines: Vec<DossierLine>,
}

pub(crate) struct DossierLine {
    /// From the usual start.
    pub moves: Vec<Move>,
    /// Empty if the line has no name.
    pub opening: String,
    /// Their results in it, and what else is to be said.
    pub words: String,
}

impl DossierLine {
    pub fn numbered(&self) -> String {
        Position::default().numbered_line(&self.moves)
    }

    pub fn end(&self) -> Position {
        self.moves.iter().fold(Position::default(), |position, &mv| position.after(mv))
    }
}

/// What a dossier is made from.
pub(crate) struct DossierSources<'a> {
    pub games: &'a Index,
    /// It names the player, and may narrow their games in any other way.
    pub query: &'a Query,
    /// Only these of the games that the query finds.
    pub subset: Option<&'a Subset>,
    pub color: Color,
    pub reference: &'a Index,
    /// The user's, for the other colour.
    pub repertoires: &'a [Repertoire],
    pub openings: &'a Openings,
}

fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

/// "12 games, 58% (+5 =4 -3), performance 1910, last in 2024."
fn in_words(figures: &SideFigures) -> String {
    let tally = figures.tally;
    let performance = figures.performance().filter(|_| tally.games >= FEWEST_FOR_PERFORMANCE);
    let parts = [
        Some(games(tally.games)),
        tally.score().map(|score| format!("{score}% (+{} ={} -{})", tally.wins, tally.draws, tally.losses)),
        performance.map(|performance| format!("performance {performance}")),
        figures.last_played.year().map(|year| format!("last in {year}")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ") + "."
}

impl Dossier {
    pub fn title(&self) -> String {
        format!("{} as {}", self.player, self.color)
    }

    pub fn new(sources: &DossierSources, stop: &AtomicBool) -> Result<Dossier, Error> {
        let &DossierSources { games: index, query, subset, color, reference, repertoires, openings } = sources;
        let query = Query { color: Some(color), ..query.clone() };
        let (hits, found) = (index.search_within(&query, subset)?, index.players_of(&query)?.into_iter().next());
        let refusal = |words: String| Err(FileError::new(Path::new(&name_of(index.path())), words).into());
        let Some(found) = found else { return refusal("Name the opponent".into()) };
        let Some(player) = found.spellings.iter().find(|it| it.is_taken).map(|it| it.name.clone()) else {
            return refusal(found.to_string());
        };
        let distinct = index.distinct(&hits, stop)?;
        let tree = OpeningTree::new(color, index.openings_of(&distinct, OPENING_PLIES)?);
        if tree.count() == 0 {
            return refusal(format!("No game has {player} as {color}"));
        }
        // Their own games would make theory of whatever they play. A mere likeness of names skips none.
        let own = Query { player: query.player.clone(), name_rules: query.name_rules.clone(), ..Query::default() };
        let is_there = reference.path() == index.path() || reference.players_of(&own)?.iter().any(|it| !it.is_loose);
        let own = if is_there { reference.search(&Query { color: Some(color), ..own })? } else { Vec::new() };
        let theory = reference.moves_in(&Vec::from_iter(tree.forks.iter().map(|fork| fork.position)), &own)?;

        let line = |Observation { moves, games, remark }: Observation| {
            let positions = Position::default().along(&moves).map(|(before, mv)| before.after(mv));
            let opening = positions.filter_map(|it| openings.at(&it)).last().map(ToString::to_string);
            let words = format!("{} {remark}", in_words(&tree.figures(games))).trim_end().into();
            DossierLine { opening: opening.unwrap_or_default(), words, moves }
        };
        let section = |heading, found: Vec<Observation>, otherwise: &str| DossierSection {
            heading,
            remark: if found.is_empty() { otherwise.into() } else { String::new() },
            lines: found.into_iter().map(line).collect(),
        };
        let meetings = if repertoires.is_empty() { Vec::new() } else { findings::meetings(&tree, repertoires) };
        let unmet = match repertoires {
            [] => format!("You have named no repertoire for {}.", !color),
            _ => "Your repertoire has no move from the usual start.".into(),
        };
        let sections = vec![
            DossierSection {
                remark: findings::first_moves(&tree),
                ..section("What they play", findings::main_lines(&tree), "")
            },
            section(
                "Where they leave the reference",
                findings::departures(&tree, &theory),
                "Nowhere, as far as the reference has games to judge by.",
            ),
            section("Where they score badly", findings::weak_lines(&tree), "No line stands out."),
            section("Where they meet your repertoire", meetings, &unmet),
        ];

        let overall = tree.figures(&tree.forks[0].games);
        let rating = overall.rating().map_or(String::new(), |rating| format!(" Mean rating {rating}."));
        let mut sources = format!("From {}: {}.", name_of(index.path()), found.taken());
        if let copies @ 1.. = hits.len() - distinct.len() {
            sources += &format!(" Duplicates left out: {}.", grouped(copies));
        }
        sources += &format!(" The reference is {}, without their own games.", name_of(reference.path()));
        if !repertoires.is_empty() {
            let names = repertoires.iter().map(|it| name_of(&it.file.path));
            sources += &format!(" Your repertoire is {}.", join_words(names, "and"));
        }
        let (summary, games) = (in_words(&overall) + &rating, index.subset(distinct));
        let mut dossier = Dossier { player, color, summary, sources, sections, tree: tree.as_game(), games };
        let title = dossier.title();
        for line in dossier.sections.iter().flat_map(|section| &section.lines) {
            let tree = &mut dossier.tree;
            line.moves
                .iter()
                .try_fold(NodeId::ROOT, |node, &mv| tree.child_with(node, mv).or_else(|| tree.add_move(node, mv).ok()));
        }
        dossier.tree.tags.set("Event", format!("The openings of {title}"));
        dossier.tree.tags.set(color.pick("White", "Black"), &dossier.player);
        Ok(dossier)
    }
}
