//! A map as bits, in which a straight run is found 64 cells at a time.

use crate::storage::Buffer;
use crate::{Error, Storage};

/// For 64 cells of a lane: which are open, and at which a run stops, either way.
pub(super) type Word = [u64; 3];

pub(super) const OPEN: usize = 0;

pub(super) const FORWARD: usize = 1;

pub(super) const BACKWARD: usize = 2;

/// The rows of a map, or its columns, inside a border of wall. Positions count from the border.
pub(super) struct Lanes<'a> {
    words: Buffer<'a, Word>,
    stride: usize,
}

impl<'a> Lanes<'a> {
    pub const fn shape(length: u32, count: u32) -> (usize, usize) {
        let stride = (length as usize + 2).div_ceil(64);
        (stride, stride * (count as usize + 2))
    }

    pub fn new(length: u32, count: u32, storage: &mut Storage<'a>) -> Result<Self, Error> {
        let (stride, len) = Self::shape(length, count);
        Ok(Self { words: storage.take(len)?, stride })
    }

    pub fn open(&mut self, lane: u16, position: u16) {
        let (lane, position) = (usize::from(lane) + 1, usize::from(position) + 1);
        self.words[lane * self.stride + position / 64][OPEN] |= 1 << (position % 64);
    }

    /// A run stops at a wall, and at the first cell past the end of a wall beside it.
    pub fn mark_stops(&mut self) {
        for index in self.stride..self.words.len() - self.stride {
            let open = |index: usize| self.words.get(index).map_or(0, |word| word[OPEN]);
            let (mut forward, mut backward) = (!open(index), !open(index));
            for beside in [index - self.stride, index + self.stride] {
                let here = open(beside);
                forward |= here & !(here << 1 | open(beside.wrapping_sub(1)) >> 63);
                backward |= here & !(here >> 1 | open(beside + 1) << 63);
            }
            (self.words[index][FORWARD], self.words[index][BACKWARD]) = (forward, backward);
        }
    }

    #[inline(always)]
    pub fn is_open(&self, lane: u16, position: u16) -> bool {
        let [lane, position] = [lane, position].map(|at| usize::from(at.wrapping_add(1)));
        self.words[lane * self.stride + position / 64][OPEN] >> (position % 64) & 1 != 0
    }

    /// The steps from a cell to the next stop, and whether that is open.
    #[inline(always)]
    pub fn run(&self, lane: u16, position: u16, forward: bool) -> (u32, bool) {
        let start = (usize::from(lane) + 1) * self.stride * 64 + usize::from(position) + 1;
        let stop = if forward {
            let (mut index, mut mask) = ((start + 1) / 64, u64::MAX << ((start + 1) % 64));
            while self.words[index][FORWARD] & mask == 0 {
                (index, mask) = (index + 1, u64::MAX);
            }
            index * 64 + (self.words[index][FORWARD] & mask).trailing_zeros() as usize
        } else {
            let (mut index, mut mask) = ((start - 1) / 64, u64::MAX >> (63 - (start - 1) % 64));
            while self.words[index][BACKWARD] & mask == 0 {
                (index, mask) = (index - 1, u64::MAX);
            }
            index * 64 + (self.words[index][BACKWARD] & mask).ilog2() as usize
        };
        (stop.abs_diff(start) as u32, self.words[stop / 64][OPEN] >> (stop % 64) & 1 != 0)
    }
}
