//! A report in words and tables, which the terminal, the workbench and the printed page all show.

use super::breakdown::{Breakdown, Results};
use super::{Habit, Report};
use crate::text::counted;

/// With fewer games than this a figure proves little, and with fewer than `ENOUGH_GAMES` only large differences count.
const FEW_GAMES: usize = 10;
const ENOUGH_GAMES: usize = 30;

pub(crate) enum ReportPart<'a> {
    Heading(String),
    Text(String),
    /// A habit with its rank from 1, and a sentence on how much it matters.
    Habit(usize, &'a Habit, String),
    /// The first row names the columns. The first column is words, and the others are figures.
    Table(Vec<Vec<String>>),
}

fn percent(figure: Option<f64>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.0}%"))
}

impl Report {
    pub fn title(&self) -> String {
        format!("Report on {}", self.player)
    }

    /// "The latest 200 of 512 games, rated about 1450".
    pub fn scope(&self) -> String {
        let rating = self.rating.map(|rating| format!(", rated about {}", (rating + 5) / 10 * 10)).unwrap_or_default();
        match self.games < self.games_in_file {
            true => format!("The latest {} of {} games{rating}", self.games, self.games_in_file),
            false => format!("{}{rating}", counted(self.games, "game")),
        }
    }

    pub fn parts(&self) -> Vec<ReportPart<'_>> {
        use ReportPart::{Heading, Table, Text};
        let mut parts = vec![Text(self.overview()), Heading("What to work on".into())];
        parts.extend(
            self.habits.iter().enumerate().map(|(at, habit)| ReportPart::Habit(at + 1, habit, self.weight_of(habit))),
        );
        if self.habits.is_empty() {
            parts.push(Text("No mistake or blunder in these games has a cause that could be named.".into()));
        }
        parts.push(Heading("Results and accuracy".into()));
        parts.extend(self.breakdowns.iter().map(|breakdown| Table(table(breakdown))));
        parts.extend([self.comparison(), self.use_of_time()].into_iter().flatten().map(Text));
        parts.extend([Heading("Trend".into()), Text(self.trend_in_words())]);
        parts.extend([Heading("How sure this is".into()), Text(self.certainty())]);
        parts
    }

    fn overview(&self) -> String {
        let Results { outcomes: [won, drawn, lost], expected_score, accuracy, peers, .. } = self.overall;
        let mut words = String::new();
        if let Some(score) = self.overall.score() {
            let foretold = expected_score.map(|score| format!(", where the ratings foretold {score:.0}%"));
            words += &format!("Won {won}, drew {drawn} and lost {lost}: {score:.0}%{}. ", foretold.unwrap_or_default());
        }
        words += &format!("Accuracy {}", percent(accuracy.map(|it| it.mean)));
        words + &peers.map_or(".".into(), |peers| format!("; players of the same rating reach {peers:.0}%."))
    }

    fn weight_of(&self, habit: &Habit) -> String {
        let sureness = match habit.firmness {
            _ if habit.games < 3 || self.games < FEW_GAMES => "Too few games to call it a habit yet.",
            0.9.. => "A firm finding.",
            0.6.. => "Likely to hold in more games.",
            _ => "Other faults cost nearly as much.",
        };
        let (mistakes, games) = (counted(habit.mistakes, "mistake"), counted(self.games, "game"));
        format!("{mistakes} in {} of {games}: {:.0}% of the damage. {sureness}", habit.games, 100.0 * habit.share)
    }

    /// The phase that stands out from the peers' most.
    fn comparison(&self) -> Option<String> {
        if self.overall.peers.is_none() {
            return Some(
                "The games give no rating from 800 to 2500, so there is no comparison with other players.".into(),
            );
        }
        let phases = self.breakdowns.iter().find(|breakdown| breakdown.key == "phases")?;
        let leads =
            phases.rows.iter().filter_map(|(name, results)| Some((name.to_lowercase(), results.lead_over_peers()?)));
        let told = |(name, lead): (String, f64)| {
            format!("The {name} is {:.0} points {} theirs.", lead.abs(), if lead > 0.0 { "above" } else { "below" })
        };
        let told = Vec::from_iter(leads.map(told)).join(" ");
        let told =
            if told.is_empty() { "No phase differs from theirs by more than chance would explain." } else { &told };
        Some(format!("Peers is the accuracy of Lichess players of the same rating. {told}"))
    }

    fn use_of_time(&self) -> Option<String> {
        let [all, hasty, pressed] = self.timed_mistakes;
        (all > 0).then(|| {
            let all = counted(all, "mistake");
            format!("Of {all} with a clock time, {hasty} came in haste with time in hand, and {pressed} in the last 20 seconds.")
        })
    }

    fn trend_in_words(&self) -> String {
        let Some(trend) = &self.trend else { return "A trend needs six games or more.".into() };
        let verdict = match (trend.is_real, trend.later > trend.earlier) {
            (true, true) => "That is a real gain.",
            (true, false) => "That is a real fall.",
            (false, _) => "Chance could explain that.",
        };
        let steps = Vec::from_iter(trend.steps.iter().map(|step| format!("{step:.0}"))).join(", ");
        let steps = if trend.steps.len() > 2 {
            format!(" From the oldest games to the latest: {steps}.")
        } else {
            String::new()
        };
        format!(
            "Accuracy was {:.0}% in the earlier half of the games and {:.0}% in the later. {verdict}{steps}",
            trend.earlier, trend.later
        )
    }

    pub(super) fn certainty(&self) -> String {
        let mut words = match self.games {
            1 => "One game proves little: take all this as a first guess.".into(),
            games @ ..FEW_GAMES => format!("{games} games prove little: take all this as a first guess."),
            games @ ..ENOUGH_GAMES => format!("{games} games show the large differences, but not the small ones."),
            games => format!("{games} games are enough for the main findings."),
        };
        if let Some(margin) = self.overall.accuracy.and_then(|accuracy| accuracy.margin).filter(|&margin| margin < 50.0)
        {
            words += &format!(" The accuracy could be off by {} either way.", counted(margin.ceil() as usize, "point"));
        }
        words += " A row of under five games says next to nothing.";
        if self.unexplained >= 0.005 {
            words += &format!(" No cause was found for {:.0}% of the damage.", 100.0 * self.unexplained);
        }
        words
    }
}

fn table(breakdown: &Breakdown) -> Vec<Vec<String>> {
    let has_peers = breakdown.rows.iter().any(|row| row.1.peers.is_some());
    let heading = [breakdown.title, "Games", "Score", "Accuracy", "Peers"].map(String::from);
    let row = |(name, results): &(String, Results)| {
        let accuracy = results.accuracy.map(|accuracy| accuracy.mean);
        [name.clone(), results.games.to_string(), percent(results.score()), percent(accuracy), percent(results.peers)]
    };
    let rows = std::iter::once(heading).chain(breakdown.rows.iter().map(row));
    rows.map(|cells| cells[..4 + usize::from(has_peers)].into()).collect()
}
