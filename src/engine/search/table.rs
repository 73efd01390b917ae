//! The hash table of searched positions, shared by all threads without locks.
//!
//! A race or a clash of keys can hand back another position's entry, so its move is checked before it is played.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};

use super::hints;
use super::value::is_mate;
use crate::chess::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Only the evaluation is known.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy)]
pub struct Transposition {
    pub mv: Move,
    pub value: i32,
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Transposition {
    #[inline(always)]
    pub fn of_eval(eval: i32, was_principal: bool) -> Transposition {
        Transposition { mv: Move::NULL, value: 0, eval, depth: 0, bound: Bound::None, was_principal }
    }

    /// Whether the entry shows on which side of `threshold` the true value lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound == Bound::Exact || self.bound == if self.value >= threshold { Bound::Lower } else { Bound::Upper }
    }

    #[inline(always)]
    fn pack(&self, age: u8) -> u64 {
        u64::from(self.mv.to_bits())
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | ((self.depth + 1) as u64 & 0xff) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_principal) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Transposition {
        Transposition {
            mv: Move::from_bits(bits as u16),
            value: i32::from((bits >> 16) as i16),
            eval: i32::from((bits >> 32) as i16),
            depth: i32::from((bits >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(bits >> 56) as usize & 3],
            was_principal: bits >> 58 & 1 != 0,
        }
    }
}

const SLOTS: usize = 3;
const AGES: u8 = 32;

/// An empty slot is zero, which no entry packs to.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    entries: [AtomicU64; SLOTS],
    keys: [AtomicU16; SLOTS],
}

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    /// Takes less if the system refuses so much.
    pub fn new(kilobytes: usize) -> TranspositionTable {
        let (mut buckets, mut length) = (Vec::new(), (kilobytes.saturating_mul(1024) / size_of::<Bucket>()).max(1));
        while length > 1 && buckets.try_reserve_exact(length).is_err() {
            length /= 2;
        }
        hints::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(length, Bucket::default);
        TranspositionTable { buckets, age: 0 }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Entries of earlier searches give way first.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        hints::prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Transposition> {
        let bucket = self.bucket(hash);
        let slot = bucket.keys.iter().position(|key| key.load(Relaxed) == hash as u16)?;
        let bits = bucket.entries[slot].load(Relaxed);
        let entry = Transposition::unpack(bits);
        (bits != 0).then_some(Transposition { value: shift_mate(entry.value, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, hash: u64, ply: usize, mut entry: Transposition) {
        let bucket = self.bucket(hash);
        let worth = |slot: usize| {
            let bits = bucket.entries[slot].load(Relaxed);
            Transposition::unpack(bits).depth - 4 * i32::from((AGES + self.age - (bits >> 59) as u8) % AGES)
        };
        let same = bucket.keys.iter().position(|key| key.load(Relaxed) == hash as u16);
        if let Some(slot) = same {
            if entry.bound != Bound::Exact && entry.depth + 4 + 2 * i32::from(entry.was_principal) <= worth(slot) {
                return;
            }
            if entry.mv.is_null() {
                entry.mv = Transposition::unpack(bucket.entries[slot].load(Relaxed)).mv;
            }
        }
        let slot = same.or_else(|| (0..SLOTS).min_by_key(|&slot| worth(slot))).unwrap_or(0);
        entry.value = shift_mate(entry.value, ply as i32);
        bucket.entries[slot].store(entry.pack(self.age), Relaxed);
        bucket.keys[slot].store(hash as u16, Relaxed);
    }
}

/// The search counts a mate from the root, and the table from the position itself.
#[inline(always)]
fn shift_mate(value: i32, plies: i32) -> i32 {
    if is_mate(value) { value + value.signum() * plies } else { value }
}
