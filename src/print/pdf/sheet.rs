//! Lays out a page of exercises, and the answer to one.

use super::compose::{Alignment, FILES_HEIGHT, Setting, rule, turn_marker, writing_line};
use super::strip::Strip;
use super::typeface::Typeface;
use crate::print::book::{Span, Style, Task};

const ROWS: f32 = 3.0;
const GUTTER: f32 = 30.0;
const PROMPT_SIZE: f32 = 8.2;
/// A longer prompt would leave too little room for the board, so the rest of it goes to the answers.
const MOST_PROMPT_LINES: usize = 5;
const MOST_TITLE_LINES: usize = 3;
const LABEL_HEIGHT: f32 = 15.0;
/// From the foot of the prompt to the next row. The line to write on is in it.
const WRITING_HEIGHT: f32 = 35.0;
/// The part of that height that is under the line, which the last row does not need.
const BELOW_LINE: f32 = 14.0;

impl Typeface {
    /// `tasks` have their numbers. All the boards of a page are as large as its longest prompts allow.
    pub fn set_sheet(&mut self, title: &str, tasks: &[(usize, Task)], (width, height): (f32, f32)) -> Strip {
        let mut page = Strip::default();
        let mut y = self.set_sheet_head(&mut page, title, width);
        let prompts = Vec::from_iter(tasks.iter().map(|(_, task)| self.set_prompt(task, width).0));
        let prompt_height = |prompt: &Vec<Strip>| prompt.iter().map(Strip::total_height).sum::<f32>();
        let row_prompts =
            Vec::from_iter(prompts.chunks(2).map(|row| row.iter().map(prompt_height).fold(0.0, f32::max)));
        let mean_prompt = row_prompts.iter().sum::<f32>() / row_prompts.len() as f32;
        let side = (height + BELOW_LINE - 1.0 - y) / ROWS - LABEL_HEIGHT - FILES_HEIGHT - mean_prompt - WRITING_HEIGHT;
        let (cell, mut prompts) = (cell_width(width), prompts.into_iter());
        for (row, prompt_height) in tasks.chunks(2).zip(row_prompts) {
            let mut foot = y;
            for ((number, task), x) in row.iter().zip([0.0, cell + GUTTER]) {
                let left = x + (cell - side) / 2.0;
                page.add(left, y + 9.5, self.label(&number.to_string(), Style::Bold, 11.0).0);
                let (turn, turn_width) = self.label(&format!("{} to move", task.solver), Style::Regular, 9.4);
                page.add(left + side - turn_width - 12.0, y + 9.5, turn);
                page.extend(left + side - 4.0, y + 6.2, turn_marker(task.solver));
                let below = page.stack(left, y + LABEL_HEIGHT, [self.set_board(&task.diagram, side)]);
                page.stack(x, below + 1.0, prompts.next().unwrap_or_default());
                foot = below + prompt_height + WRITING_HEIGHT;
                let (word, word_width) = self.label("Answer", Style::Regular, PROMPT_SIZE);
                page.add(x + 10.0, foot - BELOW_LINE, word);
                page.extend(x + word_width + 14.0, foot - BELOW_LINE, writing_line(cell - word_width - 24.0));
            }
            y = foot;
        }
        page
    }

    /// Every page has the title and the line for a name, as the pages of a pile get parted.
    fn set_sheet_head(&mut self, page: &mut Strip, title: &str, width: f32) -> f32 {
        const NAME_WIDTH: f32 = 200.0;
        let measure = width - NAME_WIDTH - 16.0;
        let mut lines = self.set_text(title, Style::Bold, Setting::new(16.0, measure, Alignment::Left));
        if lines.len() > 1 {
            lines = self.set_text(title, Style::Bold, Setting::new(12.0, measure, Alignment::Left));
        }
        let y = page.stack(0.0, -10.0, lines.into_iter().take(MOST_TITLE_LINES)).max(12.0);
        let (name, name_width) = self.label("Name", Style::Regular, 10.0);
        page.add(width - NAME_WIDTH, y - 5.5, name);
        let blank = NAME_WIDTH - name_width - 5.0;
        page.extend(width - blank, y - 4.5, writing_line(blank));
        page.extend(0.0, y + 3.0, rule(width, 0.9));
        y + 14.0
    }

    /// The lines of the prompt, and whether that is all of it.
    fn set_prompt(&mut self, task: &Task, page_width: f32) -> (Vec<Strip>, bool) {
        let setting = Setting::new(PROMPT_SIZE, cell_width(page_width), Alignment::Centred);
        let mut lines = self.set_text(&task.prompt, Style::Italic, setting);
        let is_whole = lines.len() <= MOST_PROMPT_LINES;
        if !is_whole {
            lines.truncate(MOST_PROMPT_LINES - 1);
            lines.extend(self.set_text("…", Style::Italic, setting));
        }
        (lines, is_whole)
    }

    /// Gives nothing for a task that has no answer.
    pub fn set_answer(&mut self, number: usize, task: &Task, measure: f32, page_width: f32) -> Vec<Strip> {
        const SIZE: f32 = 9.2;
        const HANG: f32 = 24.0;
        let setting = Setting { left: HANG, ..Setting::new(SIZE, measure, Alignment::Left) };
        let mut strips = Vec::new();
        if !self.set_prompt(task, page_width).1 {
            strips.extend(self.set_text(&task.prompt, Style::Italic, setting));
        }
        strips.extend(self.set(&task.answer, setting));
        let Some(first) = strips.first_mut() else { return strips };
        let (label, width) = self.label(&format!("{number})"), Style::Regular, SIZE);
        first.add(HANG - width - 6.0, SIZE, label);
        first.space_before = 7.0;
        let source = self.set(&[Span::new(&task.source, Style::Italic)], Setting { size: 7.8, ..setting });
        if let Some(last) = strips.last_mut() {
            last.is_kept_with_next = !source.is_empty();
        }
        strips.extend(source);
        strips
    }
}

fn cell_width(page_width: f32) -> f32 {
    (page_width - GUTTER) / 2.0
}
