//! A book or a homework sheet as a PDF.
//!
//! Text becomes glyphs (`typeface`), lines (`lines`) and strips (`compose`, `sheet`). Strips fill columns (`columns`),
//! and each full page is painted and written at once (`pages`, `painter`, `file`).

mod columns;
mod compose;
mod embedding;
mod file;
mod lines;
mod pages;
mod painter;
mod sheet;
mod signs;
mod strip;
#[cfg(test)]
mod tests;
mod typeface;

use std::io::{self, Write};

use columns::{Columns, Galley};
use compose::{Alignment, Setting};
use pages::Pages;
use strip::Strip;

use super::book::{Block, Chapter, Heading, Style, TASKS_PER_PAGE, Task};
use super::{Medium, Paper, Printed};
use crate::game::{Content, Game};

const GUTTER: f32 = 24.0;
/// What is taller than this does not stand across the top of a page, where it could not be divided.
const TALLEST_BANNER: f32 = 220.0;

pub(super) struct Pdf<'a> {
    pages: Pages<'a>,
    title: String,
    /// What stands across the top of the next page of columns.
    banner: Vec<Strip>,
    galley: Galley,
    /// The exercises of the page that is being filled, with their numbers.
    sheet: Vec<(usize, Task)>,
    /// They are kept as text, which is much smaller than its glyphs.
    answers: Vec<(usize, Task)>,
}

impl<'a> Pdf<'a> {
    pub fn start(title: &str, paper: Paper, out: &'a mut dyn Write) -> io::Result<Pdf<'a>> {
        let (banner, galley, sheet, answers) = Default::default();
        Ok(Pdf { pages: Pages::start(paper, out)?, title: title.into(), banner, galley, sheet, answers })
    }

    fn column_width(&self) -> f32 {
        (self.pages.width() - GUTTER) / 2.0
    }

    fn banner_height(&self) -> f32 {
        let height: f32 = self.banner.iter().map(Strip::total_height).sum();
        self.banner.first().map_or(0.0, |first| height - first.space_before + 12.0)
    }

    fn column_height(&self) -> f32 {
        self.pages.height() - self.banner_height()
    }

    /// Puts the strips that `set` makes for a given width across the top of the page or, if they are too many, in a
    /// column.
    fn add_banner(&mut self, set: impl Fn(&mut Pages, f32) -> Vec<Strip>) -> io::Result<()> {
        let (page_width, column_width) = (self.pages.width(), self.column_width());
        let strips = set(&mut self.pages, page_width);
        if self.galley.is_empty() && strips.iter().map(Strip::total_height).sum::<f32>() <= TALLEST_BANNER {
            self.banner.extend(strips);
            return Ok(());
        }
        let strips = set(&mut self.pages, column_width);
        self.pour(strips)
    }

    fn pour(&mut self, strips: Vec<Strip>) -> io::Result<()> {
        self.galley.extend(strips);
        while self.galley.overflows(self.pages.height()) {
            let columns = self.galley.take_page(self.column_height());
            self.add_page(columns)?;
        }
        Ok(())
    }

    fn add_blocks(&mut self, blocks: &[Block], board_side: f32) -> io::Result<()> {
        let measure = self.column_width();
        for (index, block) in blocks.iter().enumerate() {
            let mut strips = match block {
                Block::Paragraph(paragraph) => self.pages.typeface.set_paragraph(paragraph, measure),
                Block::Diagram(diagram) => vec![self.pages.typeface.set_diagram(diagram, board_side, measure)],
                Block::Subheading(words) => self.pages.typeface.set_subheading(words, measure),
                Block::Table(rows) => vec![self.pages.typeface.set_table(rows, measure)],
            };
            if let (Block::Paragraph(moves), Some(Block::Paragraph(_))) = (block, blocks.get(index + 1))
                && let Some(last) = strips.last_mut()
            {
                last.is_kept_with_next = moves.is_main_line();
            }
            self.pour(strips)?;
        }
        Ok(())
    }

    fn add_page(&mut self, [left, right]: Columns) -> io::Result<()> {
        let (mut page, top) = (Strip::default(), self.banner_height());
        page.stack(0.0, 0.0, std::mem::take(&mut self.banner));
        page.stack(0.0, top, left);
        page.stack(self.column_width() + GUTTER, top, right);
        self.pages.add(page)
    }

    fn add_sheet(&mut self) -> io::Result<()> {
        let size = (self.pages.width(), self.pages.height());
        let page = self.pages.typeface.set_sheet(&self.title, &self.sheet, size);
        self.answers.append(&mut self.sheet);
        self.pages.add(page)
    }

    fn add_answers(&mut self) -> io::Result<()> {
        let (measure, page_width) = (self.column_width(), self.pages.width());
        let mut heading = Some(Heading { title: "Answers".into(), occasion: self.title.clone(), remarks: Vec::new() });
        for (number, task) in std::mem::take(&mut self.answers) {
            let strips = self.pages.typeface.set_answer(number, &task, measure, page_width);
            if !strips.is_empty()
                && let Some(heading) = heading.take()
            {
                self.add_banner(|pages, width| pages.typeface.set_heading(&heading, None, width, 1.45))?;
            }
            self.pour(strips)?;
        }
        Ok(())
    }
}

impl Medium for Pdf<'_> {
    fn add_title(&mut self) -> io::Result<()> {
        let title = self.title.clone();
        self.add_banner(|pages, width| {
            pages.typeface.set_text(&title, Style::Bold, Setting::new(20.0, width, Alignment::Centred))
        })
    }

    fn add_report(&mut self, chapter: &Chapter) -> io::Result<()> {
        self.add_banner(|pages, width| pages.typeface.set_heading(&chapter.heading, None, width, 1.45))?;
        self.add_blocks(&chapter.blocks, 100.0)
    }

    fn add_chapter(&mut self, chapter: &Chapter, _: &Content, number: Option<usize>) -> io::Result<()> {
        let measure = self.column_width();
        if number.is_none() {
            self.add_banner(|pages, width| pages.typeface.set_heading(&chapter.heading, None, width, 1.45))?;
        } else {
            let strips = self.pages.typeface.set_heading(&chapter.heading, number, measure, 1.0);
            self.pour(strips)?;
        }
        self.add_blocks(&chapter.blocks, 152.0)
    }

    fn add_task(&mut self, task: Task, _: &Game, number: usize) -> io::Result<()> {
        self.sheet.push((number, task));
        if self.sheet.len() == TASKS_PER_PAGE { self.add_sheet() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>, printed: &mut Printed) -> io::Result<()> {
        if !self.sheet.is_empty() {
            self.add_sheet()?;
        }
        self.add_answers()?;
        while !self.galley.is_empty() {
            let columns = self.galley.take_balanced_page(self.column_height());
            self.add_page(columns)?;
        }
        printed.pages = Some(self.pages.count());
        printed.missing = self.pages.finish(&self.title)?;
        Ok(())
    }
}
