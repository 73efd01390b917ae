//! A report for scripts.

use serde_json::{Value, json};

use super::breakdown::Results;
use super::{Example, Habit, Report};

fn rounded(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}

fn results(results: &Results) -> Value {
    let [wins, draws, losses] = results.outcomes;
    json!({
        "games": results.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": results.score().map(rounded),
        "expected_score": results.expected_score.map(rounded),
        "accuracy": results.accuracy.map(|accuracy| rounded(accuracy.mean)),
        "margin": results.accuracy.and_then(|accuracy| accuracy.margin).map(rounded),
        "peer_accuracy": results.peers.map(rounded),
    })
}

fn example(Example { number, game, finding }: &Example) -> Value {
    let before = game.position_before(finding.node);
    json!({
        "game": number,
        "ply": game.moves_to(finding.node).len(),
        "fen": before.to_string(),
        "san": game.san(finding.node),
        "best": before.san(finding.best),
        "kind": finding.kind.key(),
        "loss": rounded(finding.loss),
        "explanation": finding.explanation,
    })
}

fn habit(habit: &Habit) -> Value {
    json!({
        "habit": habit.failing.key,
        "title": habit.failing.title,
        "advice": habit.failing.advice,
        "mistakes": habit.mistakes,
        "games": habit.games,
        "share": rounded(100.0 * habit.share),
        "firmness": rounded(100.0 * habit.firmness),
        "examples": Vec::from_iter(habit.examples.iter().map(example)),
    })
}

impl Report {
    pub fn to_json(&self) -> Value {
        let [timed, hasty, in_time_trouble] = self.timed_mistakes;
        let trend = self.trend.as_ref().map(|trend| {
            let steps = Vec::from_iter(trend.steps.iter().copied().map(rounded));
            json!({"earlier": rounded(trend.earlier), "later": rounded(trend.later), "real": trend.is_real, "steps": steps})
        });
        let mut report = json!({
            "player": self.player,
            "games": self.games,
            "games_in_file": self.games_in_file,
            "rating": self.rating,
            "overall": results(&self.overall),
            "habits": Vec::from_iter(self.habits.iter().map(habit)),
            "unexplained": rounded(100.0 * self.unexplained),
            "phases": [], "colors": [], "time_left": [], "openings": [],
            "clock": {"mistakes": timed, "hasty": hasty, "in_time_trouble": in_time_trouble},
            "trend": trend,
            "certainty": self.certainty(),
        });
        for breakdown in &self.breakdowns {
            let named = |(name, row): &(String, Results)| {
                let mut row = results(row);
                row["name"] = name.as_str().into();
                row
            };
            report[breakdown.key] = breakdown.rows.iter().map(named).collect();
        }
        report
    }
}
