//! The spheres' arrays, kept in the order of the broad phase so that neighbours lie close together.
//!
//! A sphere's slot changes with every sort; its number never does, and no result depends on slots.

use core::mem::swap;

use super::law::Motion;
use crate::storage::{Buffer, words_for};
use crate::{Error, Rgb, Storage};

/// Bits of a key that one pass of the sort takes. Its counts are on the stack.
const DIGIT: u32 = if cfg!(target_os = "none") { 6 } else { 11 };

/// The fewest slots in a block, which the vector unit takes at once.
pub const NARROW: usize = 8;

/// The shifts in slots at which a block meets its neighbours: where they start and end for the row
/// above, for its own row and for the row below. They ascend, so that no pair is met twice.
pub type Windows = [[i32; 2]; 3];

/// 43 bytes a sphere, and 3 more where there is a vector unit.
pub struct Swarm<'a> {
    pub len: usize,
    /// By slot: one array for each part of a [`Motion`].
    pub motion: [Buffer<'a, i32>; 4],
    /// Scratch, as long as `motion`'s arrays, and swapped with them.
    pub spare: [Buffer<'a, i32>; 4],
    /// By slot: what the last sort went by. None is negative.
    pub keys: Buffer<'a, i32>,
    /// By block.
    pub windows: Buffer<'a, Windows>,
    /// Whether those blocks are of twice [`NARROW`] slots.
    #[cfg(feature = "simd")]
    pub is_wide: bool,
    /// By number.
    pub slots: Buffer<'a, u32>,
    pub colors: Buffer<'a, Rgb>,
}

const fn blocks(spheres: usize) -> usize {
    if cfg!(feature = "simd") { spheres.div_ceil(NARROW) } else { 0 }
}

impl<'a> Swarm<'a> {
    pub const fn storage_words(spheres: usize) -> usize {
        10 * words_for::<i32>(spheres)
            + words_for::<Windows>(blocks(spheres))
            + words_for::<Rgb>(spheres)
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let room = storage.capacity().spheres;
        let mut four = || -> Result<_, Error> {
            Ok([storage.take(room)?, storage.take(room)?, storage.take(room)?, storage.take(room)?])
        };
        Ok(Self {
            len: 0,
            motion: four()?,
            spare: four()?,
            keys: storage.take(room)?,
            windows: storage.take(blocks(room))?,
            #[cfg(feature = "simd")]
            is_wide: false,
            slots: storage.take(room)?,
            colors: storage.take(room)?,
        })
    }

    /// Makes room for so many spheres in all.
    pub fn grow_to(&mut self, spheres: usize) -> Result<(), Error> {
        let mut arrays = self.motion.iter_mut().chain(&mut self.spare).chain([&mut self.keys]);
        arrays.try_for_each(|array| array.grow_to(spheres, "spheres"))?;
        self.windows.grow_to(blocks(spheres), "spheres")?;
        self.slots.grow_to(spheres, "spheres")?;
        self.colors.grow_to(spheres, "spheres")
    }

    /// Adds a sphere that there is room for.
    pub fn push(&mut self, motion: Motion) {
        self.motion.iter_mut().zip(motion).for_each(|(array, part)| array[self.len] = part);
        self.slots[self.len] = self.len as u32;
        self.len += 1;
    }

    /// The arrays of `motion`, as far as they are in use.
    #[inline(always)]
    pub fn parts(&self) -> [&[i32]; 4] {
        let [x, y, vx, vy] = &self.motion;
        [&x[..self.len], &y[..self.len], &vx[..self.len], &vy[..self.len]]
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> [&mut [i32]; 4] {
        let [x, y, vx, vy] = &mut self.motion;
        [&mut x[..self.len], &mut y[..self.len], &mut vx[..self.len], &mut vy[..self.len]]
    }

    /// Each sphere and its colour, by number.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Motion, Rgb)> + Clone {
        let [x, y, vx, vy] = self.parts();
        self.slots[..self.len].iter().zip(&*self.colors).map(move |(&slot, &color)| {
            let slot = slot as usize;
            ([x[slot], y[slot], vx[slot], vy[slot]], color)
        })
    }

    /// Orders the slots by a key of x and y. A radix sort: its time is linear, whatever the input.
    /// It leaves the last spare array as it is.
    #[inline(always)]
    pub fn sort(&mut self, key: impl Fn(i32, i32) -> i32) {
        let (len, mut used) = (self.len, 0);
        let [order, other_keys, other_order, _] = &mut self.spare;
        let places = self.motion[0].iter().zip(&*self.motion[1]);
        for (slot, (&x, &y)) in self.keys[..len].iter_mut().zip(places) {
            *slot = key(x, y);
            used |= *slot;
        }
        order[..len].iter_mut().zip(0..).for_each(|(slot, index)| *slot = index);
        let bits = i32::BITS - used.leading_zeros();
        let width = bits.div_ceil(bits.div_ceil(DIGIT).max(1));
        for shift in (0..bits).step_by(width.max(1) as usize) {
            let from = [&self.keys[..len], &order[..len]];
            distribute(from, [&mut other_keys[..len], &mut other_order[..len]], shift, width);
            swap(&mut self.keys, other_keys);
            swap(order, other_order);
        }
        for array in &mut self.motion {
            gather(array, &order[..len], other_keys);
            swap(array, other_keys);
        }
        let moved_to = &mut other_order[..len];
        order[..len].iter().zip(0..).for_each(|(&from, to)| moved_to[from as usize] = to);
        self.slots[..len].iter_mut().for_each(|slot| *slot = moved_to[*slot as usize] as u32);
    }
}

/// One pass of the sort: copies keys and their companions in the order of one digit.
fn distribute([keys, order]: [&[i32]; 2], to: [&mut [i32]; 2], shift: u32, width: u32) {
    let mask = ((1 << width) - 1) & ((1 << DIGIT) - 1);
    let digit = |key: i32| (key >> shift) as usize & mask;
    let mut next = [0u32; 1 << DIGIT];
    keys.iter().for_each(|&key| next[digit(key)] += 1);
    let mut start = 0;
    for count in &mut next[..=mask] {
        (*count, start) = (start, start + *count);
    }
    let [to_keys, to_order] = to;
    for (&key, &from) in keys.iter().zip(order) {
        let place = &mut next[digit(key)];
        (to_keys[*place as usize], to_order[*place as usize]) = (key, from);
        *place += 1;
    }
}

fn gather(from: &[i32], order: &[i32], to: &mut [i32]) {
    to.iter_mut().zip(order).for_each(|(to, &slot)| *to = from[slot as usize]);
}
