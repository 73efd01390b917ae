//! Pours strips into the two columns of each page.

use std::collections::VecDeque;

use super::strip::{Role, Strip};

/// A gap at the foot of a column that is smaller than this is not worth moving a diagram for.
const UGLY_GAP: f32 = 70.0;

pub(super) type Columns = [Vec<Strip>; 2];

/// The strips that are not yet on a page.
#[derive(Clone, Default)]
pub(super) struct Galley {
    strips: VecDeque<Strip>,
}

impl Galley {
    pub fn extend(&mut self, strips: impl IntoIterator<Item = Strip>) {
        self.strips.extend(strips);
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// Whether so much is waiting that what comes later cannot change the next page.
    pub fn overflows(&self, height: f32) -> bool {
        let mut waiting = 0.0;
        self.strips.iter().any(|strip| {
            waiting += strip.total_height();
            waiting > 3.0 * height
        })
    }

    pub fn take_page(&mut self, height: f32) -> Columns {
        [self.take_column(height, true), self.take_column(height, true)]
    }

    /// Like `take_page`, but if this is the last page, its columns are made as nearly equal as they can be.
    pub fn take_balanced_page(&mut self, height: f32) -> Columns {
        const SHORTEST: f32 = 260.0;
        const STEP: f32 = 4.0;
        let total: f32 = self.strips.iter().map(|strip| strip.height).sum();
        let mut tried = SHORTEST.max(total / 2.0);
        while tried < height {
            let mut rest = self.clone();
            let page = [rest.take_column(tried, false), rest.take_column(tried, false)];
            if rest.is_empty() {
                *self = rest;
                return page;
            }
            tried += STEP;
        }
        self.take_page(height)
    }

    /// With `may_defer`, a diagram that does not fit waits for the next column, and the text after it fills the gap.
    fn take_column(&mut self, height: f32, may_defer: bool) -> Vec<Strip> {
        let (mut column, mut waiting_diagram) = (Vec::new(), None);
        let mut room = height + self.strips.front().map_or(0.0, |first| first.space_before);
        while let Some(first) = self.strips.front() {
            if waiting_diagram.is_some() && first.role != Role::Text {
                break;
            }
            let (count, needed) = self.unbreakable_start(room);
            if needed <= room {
                column.extend(self.strips.drain(..count));
                room -= needed;
            } else if column.is_empty() {
                // Not even a whole column holds it, so it has to be divided after all.
                column.extend(self.strips.drain(..(count - 1).max(1)));
                break;
            } else if may_defer
                && room > UGLY_GAP
                && self.strips.get(1).is_some_and(|next| next.role == Role::Text)
                && let Some(stand_in) = first.stand_in.clone()
            {
                room -= stand_in.total_height();
                column.push(*stand_in);
                waiting_diagram = self.strips.pop_front();
            } else {
                break;
            }
        }
        if let Some(diagram) = waiting_diagram {
            self.strips.push_front(diagram);
        }
        column
    }

    /// How many strips at the front must stay together, and their height. It stops counting once they exceed `room`.
    fn unbreakable_start(&self, room: f32) -> (usize, f32) {
        let (mut count, mut height) = (0, 0.0);
        for strip in &self.strips {
            count += 1;
            height += strip.total_height();
            if !strip.is_kept_with_next || height > room {
                break;
            }
        }
        (count, height)
    }
}
