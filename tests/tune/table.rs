//! Rows of weights that begin on a cache line. A vector that straddles two lines takes twice as long to add to.

use std::ops::{Deref, DerefMut};

pub struct Table<T, const WIDTH: usize> {
    store: Vec<T>,
    start: usize,
    rows: usize,
}

impl<T: Copy + Default, const WIDTH: usize> Table<T, WIDTH> {
    pub fn zero(rows: usize) -> Self {
        const LINE: usize = 64;
        let store = vec![T::default(); rows * WIDTH + LINE];
        Table { start: store.as_ptr().align_offset(LINE).min(LINE), store, rows }
    }

    pub fn of(rows: &[[T; WIDTH]]) -> Self {
        let mut table = Table::zero(rows.len());
        table.copy_from_slice(rows);
        table
    }
}

impl<T, const WIDTH: usize> Deref for Table<T, WIDTH> {
    type Target = [[T; WIDTH]];

    fn deref(&self) -> &Self::Target {
        self.store[self.start..][..self.rows * WIDTH].as_chunks().0
    }
}

impl<T, const WIDTH: usize> DerefMut for Table<T, WIDTH> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.store[self.start..][..self.rows * WIDTH].as_chunks_mut().0
    }
}
