//! A book or a homework sheet as one HTML file that refers to nothing outside itself.
//!
//! It is whole without its script, which some phones do not run in an attachment: the text and the diagrams are those of
//! the PDF. The script adds a board that follows the moves. It knows no chess, as each move carries its position.

mod boards;
mod markup;

use std::io::{self, Write};

use markup::{MoveWriter, escaped, prose};

use super::book::{Block, Chapter, DEEPEST_INDENT, Heading, TASKS_PER_PAGE, Task};
use super::{Medium, Options, Paper, Printed};
use crate::game::{Content, Game, NodeId};

const STYLE: &str = include_str!("../../../assets/print/page.css");
const SCRIPT: &str = include_str!("../../../assets/print/page.js");

pub(super) struct Html<'a> {
    out: &'a mut dyn Write,
    /// Already escaped.
    title: String,
    is_sheet_open: bool,
    answers: String,
}

impl<'a> Html<'a> {
    pub fn start(title: &str, options: &Options, out: &'a mut dyn Write) -> io::Result<Html<'a>> {
        let title = escaped(title);
        let paper = match options.paper {
            Paper::A4 => "A4",
            Paper::Letter => "letter",
        };
        write!(
            out,
            "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content='width=device-width, initial-scale=1'>\n\
             <meta http-equiv=Content-Security-Policy \
             content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n@page {{ size: {paper}; margin: 15mm 17mm }}\n{STYLE}</style>\n\
             <body>\n{}<main>\n",
            boards::definitions()
        )?;
        Ok(Html { out, title, is_sheet_open: false, answers: String::new() })
    }

    fn add_blocks(&mut self, blocks: &[Block], mut moves: MoveWriter) -> io::Result<()> {
        blocks.iter().try_for_each(|block| match block {
            Block::Paragraph(paragraph) => {
                let depth = paragraph.depth.min(DEEPEST_INDENT);
                writeln!(self.out, "<p class=depth{depth}>{}</p>", moves.spans(&paragraph.spans))
            }
            Block::Diagram(diagram) => {
                let (board, caption) = (boards::diagram(&diagram.scene), prose(&diagram.caption));
                writeln!(self.out, "<figure>{board}<figcaption>{caption}</figcaption></figure>")
            }
            Block::Subheading(words) => writeln!(self.out, "<h3>{}</h3>", escaped(words)),
            Block::Table(rows) => {
                let row = |(index, cells): (usize, &Vec<String>)| {
                    let tag = if index == 0 { "th" } else { "td" };
                    format!(
                        "<tr>{}</tr>",
                        String::from_iter(cells.iter().map(|it| format!("<{tag}>{}</{tag}>", escaped(it))))
                    )
                };
                writeln!(self.out, "<table>{}</table>", String::from_iter(rows.iter().enumerate().map(row)))
            }
        })
    }

    fn close_sheet(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_sheet_open) { writeln!(self.out, "</div></section>") } else { Ok(()) }
    }
}

fn header(heading: &Heading, number: Option<usize>) -> String {
    let mut html = String::from("<header>");
    html.extend(number.map(|number| format!("<p class=number>Game {number}</p>")));
    let lines = [("h2", &heading.title), ("p", &heading.occasion)];
    for (tag, text) in lines.into_iter().filter(|(_, text)| !text.is_empty()) {
        html += &format!("<{tag}>{}</{tag}>", escaped(text));
    }
    html.extend(heading.remarks.iter().map(|remark| format!("<p><i>{}</i></p>", escaped(remark))));
    html + "</header>"
}

impl Medium for Html<'_> {
    fn add_title(&mut self) -> io::Result<()> {
        writeln!(self.out, "<h1>{}</h1>", self.title)
    }

    fn add_chapter(&mut self, chapter: &Chapter, content: &Content, number: Option<usize>) -> io::Result<()> {
        let no_moves = Game::default();
        let game = if let Content::Game(game) = content { game } else { &no_moves };
        let side = chapter.start.bottom_side;
        writeln!(self.out, "<section class=game data-side={}>", side.adjective())?;
        // Where the script runs, a browser passes quickly over a `noscript`, and the script unpacks the game that is
        // chosen. Hundreds of games would otherwise take a phone minutes to open.
        let (open, close) = if number > Some(1) { ("<noscript>", "</noscript>") } else { ("", "") };
        writeln!(self.out, "{}{open}{}", header(&chapter.heading, number), markup::start(&chapter.start))?;
        self.add_blocks(&chapter.blocks, MoveWriter::new(game, NodeId::ROOT, side))?;
        writeln!(self.out, "{close}</section>")
    }

    fn add_report(&mut self, chapter: &Chapter) -> io::Result<()> {
        writeln!(self.out, "<section class=report>{}", header(&chapter.heading, None))?;
        self.add_blocks(&chapter.blocks, MoveWriter::new(&Game::default(), NodeId::ROOT, chapter.start.bottom_side))?;
        writeln!(self.out, "</section>")
    }

    fn add_task(&mut self, task: Task, game: &Game, number: usize) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_sheet_open, true) {
            let name = "<p class=name>Name<span class=blank></span></p>";
            writeln!(self.out, "<section class=sheet><header><h1>{}</h1>{name}</header><div>", self.title)?;
        }
        let (solver, scene) = (task.solver, &task.diagram.scene);
        let side = solver.adjective();
        writeln!(
            self.out,
            "<div class=task id=task{number} data-side={side}><p class=label><b>{number}</b>\
             <span>{solver} to move<span class='turn {side}'></span></span></p>{}\
             <p class=prompt>{}</p><span class=blank></span></div>",
            boards::diagram(scene),
            prose(&task.prompt)
        )?;
        if !task.answer.is_empty() {
            let (start, moves) =
                (markup::start(scene), MoveWriter::new(game, task.question, solver).spans(&task.answer));
            let source = escaped(&task.source);
            self.answers += &format!("<li value={number}><p>{start}{moves}<cite>{source}</cite></p></li>\n");
        }
        if number.is_multiple_of(TASKS_PER_PAGE) { self.close_sheet() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>, _: &mut Printed) -> io::Result<()> {
        self.close_sheet()?;
        if !self.answers.is_empty() {
            writeln!(self.out, "<section class=answers><h1>Answers</h1><ol>\n{}</ol></section>", self.answers)?;
        }
        writeln!(self.out, "</main>\n<script>\n{SCRIPT}</script>\n</html>")
    }
}
