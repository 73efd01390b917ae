//! A player's report as a page, with a diagram of each habit.

use super::prose::{clean, in_book_notation};
use super::{Block, Chapter, Diagram, Heading, Paragraph, Span, Style};
use crate::chess::{Board, Color};
use crate::coach::report::{Example, Report, ReportPart};
use crate::game::{Ink, Mark};
use crate::picture::Scene;

pub(super) fn paragraph(text: &str, style: Style) -> Block {
    Block::Paragraph(Paragraph { depth: 0, spans: vec![Span::new(clean(text), style)] })
}

/// The position before the mistake, with an arrow for the move played.
fn diagram(example: &Example) -> Block {
    let Example { game, finding, .. } = example;
    let mut scene = Scene::new(*game.position_before(finding.node).board(), finding.mover);
    scene.marks.push(Mark::along(Ink::Red, game.mv(finding.node)));
    Block::Diagram(Diagram { scene, turn: Some(finding.mover), caption: clean(&example.title()) })
}

impl Chapter {
    pub fn of_report(report: &Report) -> Chapter {
        let mut blocks = Vec::new();
        for part in report.parts() {
            match part {
                ReportPart::Heading(words) => blocks.push(Block::Subheading(words)),
                ReportPart::Text(words) => blocks.push(paragraph(&words, Style::Regular)),
                ReportPart::Table(rows) => blocks.push(Block::Table(rows)),
                ReportPart::Habit(rank, habit, weight) => {
                    blocks.push(paragraph(&format!("{rank}. {}", habit.failing.title), Style::Bold));
                    blocks.extend([paragraph(&weight, Style::Italic), paragraph(habit.failing.advice, Style::Regular)]);
                    if let Some(example) = habit.examples.first() {
                        blocks.push(diagram(example));
                        blocks.push(paragraph(&in_book_notation(&example.finding.explanation), Style::Regular));
                    }
                }
            }
        }
        let heading = Heading { title: clean(&report.title()), occasion: report.scope(), remarks: Vec::new() };
        Chapter { heading, start: Scene::new(Board::default(), Color::White), blocks }
    }
}
