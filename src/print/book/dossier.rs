//! The preparation for an opponent as a page, with a diagram of the first line of each finding.

use super::prose::{clean, in_book_notation};
use super::report::paragraph;
use super::{Block, Chapter, Diagram, Heading, Paragraph, Span, Style};
use crate::chess::{Board, Color, Position};
use crate::coach::preparation::{Dossier, DossierLine};
use crate::game::{Ink, Mark};
use crate::picture::Scene;

/// The end of the line from the user's side, with an arrow for its last move.
fn diagram(line: &DossierLine, bottom_side: Color) -> Block {
    let (end, numbered) = (line.end(), line.numbered());
    let mut scene = Scene::new(*end.board(), bottom_side);
    scene.marks.extend(line.moves.last().map(|&mv| Mark::along(Ink::Red, mv)));
    let last = Position::default().along(&line.moves).last().map(|(before, mv)| before.numbered_san(mv));
    let caption = format!("After {}", in_book_notation(&last.unwrap_or(numbered)));
    Block::Diagram(Diagram { scene, turn: Some(end.turn()), caption })
}

fn line_paragraph(line: &DossierLine) -> Block {
    let name = if line.opening.is_empty() { String::new() } else { format!(" {}.", clean(&line.opening)) };
    let spans = vec![
        Span::new(in_book_notation(&line.numbered()), Style::Bold),
        Span::new(name, Style::Italic),
        Span::new(format!(" {}", in_book_notation(&line.words)), Style::Regular),
    ];
    Block::Paragraph(Paragraph { depth: 0, spans })
}

impl Chapter {
    pub fn of_dossier(dossier: &Dossier) -> Chapter {
        let mut blocks = vec![paragraph(&dossier.sources, Style::Italic)];
        for (place, section) in dossier.sections.iter().enumerate() {
            blocks.push(Block::Subheading(section.heading.into()));
            if !section.remark.is_empty() {
                blocks.push(paragraph(&in_book_notation(&section.remark), Style::Regular));
            }
            for (rank, line) in section.lines.iter().enumerate() {
                blocks.push(line_paragraph(line));
                blocks.extend((rank == 0 && place > 0).then(|| diagram(line, !dossier.color)));
            }
        }
        let heading =
            Heading { title: clean(&dossier.title()), occasion: dossier.summary.clone(), remarks: Vec::new() };
        Chapter { heading, start: Scene::new(Board::default(), Color::White), blocks }
    }
}
