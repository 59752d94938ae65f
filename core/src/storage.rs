//! Memory that the caller provides: a slice of words on a chip, the heap on a host.
//!
//! How much there is decides only whether a command is refused, never what it does.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use bytemuck::{CheckedBitPattern, NoUninit, Pod, checked};

use crate::Error;

macro_rules! capacity {
    ($($(#[$doc:meta])* $field:ident, $with:ident;)*) => {
        /// How many things of each kind borrowed storage has room for. A scene ignores the kinds
        /// that it does not have.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Capacity {
            $(pub(crate) $field: usize,)*
            pub(crate) cell_colors: bool,
            /// So many of a level's entities are known never to be on its fullest floor.
            pub(crate) elsewhere: usize,
        }

        impl Capacity {
            /// Room for nothing but what the world's size calls for.
            pub const NONE: Self = Self { $($field: 0,)* cell_colors: false, elsewhere: 0 };

            /// Room for the sand's cells to have colours of their own, from rules 2 on: a byte each.
            #[must_use]
            pub const fn with_cell_colors(self) -> Self {
                Self { cell_colors: true, ..self }
            }

            /// How many `element` and `reaction` lines it has room for.
            pub const fn definitions(&self) -> usize {
                self.definitions
            }

            $($(#[$doc])*
            #[must_use]
            pub const fn $with(self, count: usize) -> Self {
                Self { $field: count, elsewhere: 0, ..self }
            })*
        }
    };
}

capacity! {
    /// Room for the cells that the sand's `copy` holds.
    copied_cells, with_copied_cells;
    /// Room for the sand's `element` and `reaction` lines, from rules 2 on. The first takes about
    /// 40 KB, and each further one about 1 KB.
    definitions, with_definitions;
    /// Room for spheres.
    spheres, with_spheres;
    /// Room for particles, in the workshop or among sand.
    particles, with_particles;
    /// Room for so many of the particles to be beams, from rules 2 on.
    beams, with_beams;
    /// Room for hinges, from rules 2 on.
    hinges, with_hinges;
    /// Room for walls, in the workshop or among sand.
    walls, with_walls;
    /// Room for springs, in the workshop or among sand.
    springs, with_springs;
    /// Room for the cells of all of a dungeon's floors together.
    level_cells, with_level_cells;
    /// Room for a dungeon's monsters, items and doors.
    entities, with_entities;
    /// Room for fish.
    fish, with_fish;
}

/// Where a world or a painter keeps its arrays.
pub struct Storage<'a> {
    /// `None` stands for the heap.
    words: Option<&'a mut [u64]>,
    capacity: Capacity,
}

opaque_debug!(Storage<'_>: capacity);

/// The words that `len` values of `T` take.
pub(crate) const fn words_for<T>(len: usize) -> usize {
    size_of::<T>().saturating_mul(len).div_ceil(size_of::<u64>())
}

impl<'a> Storage<'a> {
    /// Storage in the caller's words, such as a `static`. What they held does not matter.
    /// [`World::storage_words`](crate::World::storage_words) says how many are needed.
    pub fn borrowed(words: &'a mut [u64], capacity: Capacity) -> Self {
        Self { words: Some(words), capacity }
    }

    /// Storage that is allocated as it is needed, up to the stated limits of each scene.
    #[cfg(feature = "alloc")]
    pub fn heap() -> Self {
        Self { words: None, capacity: Capacity::NONE }
    }

    /// The room to set aside now. On the heap it is none, because buffers grow there.
    pub(crate) fn capacity(&self) -> Capacity {
        self.capacity
    }

    /// Refuses borrowed storage of fewer than `needed` words.
    pub(crate) fn require(&self, needed: usize) -> Result<(), Error> {
        match &self.words {
            Some(words) if words.len() < needed => {
                Err(error!(Full, "this needs {needed} words of storage, and has {}", words.len()))
            }
            _ => Ok(()),
        }
    }

    /// Sets aside `len` zeroed values.
    pub(crate) fn take<T: Pod>(&mut self, len: usize) -> Result<Buffer<'a, T>, Error> {
        let full = || error!(Full, "there is no storage for {len} more values");
        match &mut self.words {
            Some(words) => {
                let taken = words.split_off_mut(..words_for::<T>(len)).ok_or_else(full)?;
                taken.fill(0);
                let bytes: &mut [u8] = bytemuck::cast_slice_mut(taken);
                Ok(Buffer::Borrowed(bytemuck::cast_slice_mut(&mut bytes[..len * size_of::<T>()])))
            }
            #[cfg(feature = "alloc")]
            None => bytemuck::try_zeroed_vec(len).map(Buffer::Owned).map_err(|()| full()),
            #[cfg(not(feature = "alloc"))]
            None => Err(full()),
        }
    }

    /// [`take`](Self::take) for a type that has enums or flags, and is valid when it is all zeros.
    #[cfg_attr(not(all(feature = "sand", feature = "rules-2")), allow(dead_code))]
    pub(crate) fn take_checked<T: NoUninit + CheckedBitPattern>(
        &mut self,
        len: usize,
    ) -> Result<Buffer<'a, T>, Error> {
        Ok(match self.take::<u8>(len * size_of::<T>())? {
            // An empty slice of bytes need not be aligned.
            Buffer::Borrowed(bytes) => {
                Buffer::Borrowed(checked::try_cast_slice_mut(bytes).unwrap_or_default())
            }
            #[cfg(feature = "alloc")]
            Buffer::Owned(bytes) => Buffer::Owned(
                bytes.chunks(size_of::<T>()).map(checked::pod_read_unaligned).collect(),
            ),
        })
    }

    /// Sets aside an empty list with room for `capacity` values.
    pub(crate) fn list<T: Pod>(&mut self, capacity: usize) -> Result<List<'a, T>, Error> {
        Ok(List { buffer: self.take(capacity)?, len: 0 })
    }
}

/// An array in storage. Kernels borrow its slice once, outside their loops.
pub(crate) enum Buffer<'a, T> {
    Borrowed(&'a mut [T]),
    #[cfg(feature = "alloc")]
    Owned(Vec<T>),
}

impl<T: Pod> Buffer<'_, T> {
    /// Makes it at least `len` long, with zeros. `what` names the values, in the plural.
    pub fn grow_to(&mut self, len: usize, what: &str) -> Result<(), Error> {
        self.grow_with(len, T::zeroed(), what)
    }
}

impl<T: Copy> Buffer<'_, T> {
    /// The same with copies of a value.
    pub fn grow_with(&mut self, len: usize, _value: T, what: &str) -> Result<(), Error> {
        let room = self.len();
        match self {
            _ if len <= room => Ok(()),
            Self::Borrowed(_) => {
                Err(error!(Full, "the storage has room for {room} {what}, not {len}"))
            }
            #[cfg(feature = "alloc")]
            Self::Owned(values) => {
                values
                    .try_reserve(len - room)
                    .map_err(|_| error!(Full, "there is not enough memory for {len} {what}"))?;
                values.resize(len, _value);
                Ok(())
            }
        }
    }
}

impl<T> Deref for Buffer<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Borrowed(values) => values,
            #[cfg(feature = "alloc")]
            Self::Owned(values) => values,
        }
    }
}

impl<T> DerefMut for Buffer<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Borrowed(values) => values,
            #[cfg(feature = "alloc")]
            Self::Owned(values) => values,
        }
    }
}

/// A list in storage.
pub(crate) struct List<'a, T> {
    buffer: Buffer<'a, T>,
    len: usize,
}

impl<T: Pod> List<'_, T> {
    /// Makes sure that `more` pushes succeed, so that a command can be refused before it starts.
    pub fn reserve(&mut self, more: usize, what: &str) -> Result<(), Error> {
        self.buffer.grow_to(self.len.saturating_add(more), what)
    }

    /// The same for so many values, counting those that it has.
    pub fn reserve_in_all(&mut self, len: usize, what: &str) -> Result<(), Error> {
        self.buffer.grow_to(len, what)
    }

    pub fn push(&mut self, value: T, what: &str) -> Result<(), Error> {
        self.reserve(1, what)?;
        self.buffer[self.len] = value;
        self.len += 1;
        Ok(())
    }

    /// Replaces the values with as many of these as there is room for, also on the heap.
    pub fn refill(&mut self, values: impl Iterator<Item = T>) {
        self.len = self.buffer.iter_mut().zip(values).map(|(slot, value)| *slot = value).count();
    }

    /// Within the room that there is. New values are whatever was there.
    pub fn set_len(&mut self, len: usize) {
        self.len = len.min(self.buffer.len());
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Keeps, in order, the values for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(&mut self.buffer[index]) {
                self.buffer[kept] = self.buffer[index];
                kept += 1;
            }
        }
        self.len = kept;
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.buffer[..self.len]
    }
}

impl<T> DerefMut for List<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_borrowed_list_refuses_one_too_many_and_keeps_its_values() {
        let mut words = [u64::MAX; 2];
        let mut list = Storage::borrowed(&mut words, Capacity::NONE).list::<u32>(3).unwrap();
        (1..=3).for_each(|value| list.push(value, "things").unwrap());
        let error = list.push(4, "things").unwrap_err();
        assert_eq!(error.message(), "the storage has room for 3 things, not 4");
        assert_eq!(*list, [1, 2, 3]);
    }

    #[test]
    fn borrowed_words_are_zeroed_and_run_out() {
        let mut words = [u64::MAX; 2];
        let mut storage = Storage::borrowed(&mut words, Capacity::NONE);
        assert_eq!(*storage.take::<u8>(9).unwrap(), [0; 9]);
        assert!(storage.take::<u8>(1).is_err());
    }
}
