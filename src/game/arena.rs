//! A list that is cheap to copy, so that editing a huge game while a worker is writing it out takes no time.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

const CHUNK: usize = 256;

/// Copies share their full chunks until one is changed. An ordinary game fits in the tail, and shares nothing.
#[derive(Clone, Debug)]
pub(super) struct Arena<T> {
    chunks: Vec<Arc<[T]>>,
    tail: Vec<T>,
}

impl<T> Arena<T> {
    pub fn of(first: T) -> Arena<T> {
        Arena { chunks: Vec::new(), tail: vec![first] }
    }

    pub fn len(&self) -> usize {
        self.chunks.len() * CHUNK + self.tail.len()
    }

    /// Returns the item's index.
    pub fn push(&mut self, item: T) -> usize {
        if self.tail.len() == CHUNK {
            self.chunks.push(self.tail.drain(..).collect());
        }
        self.tail.push(item);
        self.len() - 1
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        match self.chunks.get(index / CHUNK) {
            Some(chunk) => &chunk[index % CHUNK],
            None => &self.tail[index - self.chunks.len() * CHUNK],
        }
    }
}

impl<T: Clone> IndexMut<usize> for Arena<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let tail_start = self.chunks.len() * CHUNK;
        match self.chunks.get_mut(index / CHUNK) {
            Some(chunk) => &mut Arc::make_mut(chunk)[index % CHUNK],
            None => &mut self.tail[index - tail_start],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_copies_one_chunk_and_leaves_the_other_arena_as_it_was() {
        let mut first = Arena::of(0);
        (1..1000).for_each(|item| assert_eq!(first.push(item), item));
        let mut second = first.clone();
        (second[300], second[999]) = (0, 0);
        assert!((0..1000).all(|at| first[at] == at && second[at] == if at == 300 || at == 999 { 0 } else { at }));
        let shared = first.chunks.iter().zip(&second.chunks).map(|(one, other)| Arc::ptr_eq(one, other));
        assert_eq!(Vec::from_iter(shared), [true, false, true]);
    }
}
