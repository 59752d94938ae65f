//! The fish: boids in a box that is centred on the diver and wraps around.
//!
//! They are kept in the order of the grid, so that neighbours in the sea are neighbours in memory.
//! That order is not state: a fish steers by sums over the previous tick's values, and the hash
//! takes the fish by their numbers.

mod fear;
mod grid;
#[cfg(feature = "simd")]
mod lanes;
mod neighbours;
mod steering;
mod stock;

use bytemuck::{Pod, Zeroable};

use self::grid::Grid;
pub use self::steering::Waters;
use super::arrow::Arrow;
use super::{MAX_FISH, Seabed, seabed};
use crate::math::{Cells, Vec3};
use crate::state::{Sink, Source};
use crate::storage::{Buffer, words_for};
use crate::{Error, Machine, Storage};

/// Fraction bits of a velocity. The gentlest force that still acts is 0.03 units a second squared.
pub const SPEED_BITS: u32 = 10;

/// The fish that one thread takes at a time. The usual 800 are not worth waking a second.
const JOB: usize = 1024;

/// One fish, in half a cache line.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Fish {
    /// From the anchor, with 16 fraction bits.
    pub at: Arrow,
    /// In units a second, with [`SPEED_BITS`].
    pub motion: Arrow,
    pub id: u32,
    /// The grid's cell for `at`.
    cell: u32,
}

impl Fish {
    pub fn place(&self) -> Vec3 {
        self.at.to_vector(16)
    }

    pub fn velocity(&self) -> Vec3 {
        self.motion.to_vector(SPEED_BITS)
    }
}

/// All the fish.
pub struct Shoals<'a> {
    count: usize,
    fish: Buffer<'a, Fish>,
    /// What the next sort writes to.
    spare: Buffer<'a, Fish>,
    /// Where the fish of each number is.
    slots: Buffer<'a, u32>,
    grid: Grid<'a>,
}

impl<'a> Shoals<'a> {
    pub const fn storage_words(room: usize) -> usize {
        let room = usable(room);
        2 * words_for::<Fish>(room) + words_for::<u32>(room) + Grid::storage_words(room)
    }

    pub fn new(storage: &mut Storage<'a>) -> Result<Self, Error> {
        let room = usable(storage.capacity().fish);
        Ok(Self {
            count: 0,
            fish: storage.take(room)?,
            spare: storage.take(room)?,
            slots: storage.take(room)?,
            grid: Grid::new(room, storage)?,
        })
    }

    pub fn count(&self) -> u32 {
        self.count as u32
    }

    /// How far from the diver a fish can be without being about to wrap around, in units.
    pub fn sight(&self) -> i32 {
        self.grid.extent().half() - 2
    }

    /// How far from the anchor a shark can be and still frighten a fish, in units.
    pub fn reach(&self) -> i32 {
        self.grid.extent().half() * 3 / 2 + (fear::REACH >> fear::BITS)
    }

    pub fn get(&self, id: u32) -> Option<&Fish> {
        self.slots[..self.count].get(id as usize).map(|&slot| &self.fish[slot as usize])
    }

    /// How many fish the last step found in the cell that this one is in now.
    pub fn neighbour_sums(&self, fish: &Fish) -> u32 {
        self.grid.count(fish.cell)
    }

    /// By their numbers.
    pub fn in_order(&self) -> impl ExactSizeIterator<Item = &Fish> {
        self.slots[..self.count].iter().map(|&slot| &self.fish[slot as usize])
    }

    /// In no order that may show in a result.
    pub fn all(&self) -> &[Fish] {
        &self.fish[..self.count]
    }

    /// Replaces the fish with `count` that `make` gives, by number, as a place and a motion.
    pub(super) fn fill(
        &mut self,
        count: usize,
        mut make: impl FnMut(u32) -> Result<(Arrow, Arrow), Error>,
    ) -> Result<(), Error> {
        self.fish.grow_to(count, "fish")?;
        self.spare.grow_to(count, "fish")?;
        self.slots.grow_to(count, "fish")?;
        self.grid.resize(count)?;
        self.count = count;
        for id in 0..count as u32 {
            let (at, motion) = make(id)?;
            self.fish[id as usize] = Fish { at, motion, id, cell: self.grid.extent().cell(at) };
            self.slots[id as usize] = id;
        }
        Ok(())
    }

    /// Raises the fish, which have come along with the diver to another floor.
    pub fn lift(&mut self, by: Cells, bed: &Seabed) {
        for fish in &mut self.fish[..self.count] {
            fish.at = steering::in_water(Arrow { z: fish.at.z + by.to_bits(), ..fish.at }, bed);
        }
    }

    pub fn step(&mut self, waters: &Waters<'_>, machine: &Machine<'_>) {
        let count = self.count;
        self.grid.sort(&self.fish[..count], &mut self.spare[..count], &mut self.slots[..count]);
        core::mem::swap(&mut self.fish, &mut self.spare);
        let survey = self.grid.survey();
        machine.each(self.fish[..count].chunks_mut(JOB), |job| {
            steering::swim(job, &survey, waters, machine);
        });
    }

    pub fn save(&self, sink: &mut Sink<'_>) {
        sink.put(self.count());
        for fish in self.in_order() {
            sink.put(fish.at.to_array());
            sink.put(fish.motion.to_array().map(|part| part as i16));
        }
    }

    pub fn load(&mut self, source: &mut Source<'_>) -> Result<(), Error> {
        let count = source.checked("number of fish", |&count: &u32| count <= MAX_FISH)? as usize;
        let half = grid::Extent::of(count).half() << 16;
        self.fill(count, |_| {
            let [x, y, z] = source.checked("place of a fish", |&[x, y, z]: &[i32; 3]| {
                [x, y].iter().all(|along| (-half..half).contains(along))
                    && (seabed::DEEPEST << 16..=0).contains(&z)
            })?;
            let motion = source.checked("speed of a fish", |motion: &[i16; 3]| {
                motion.iter().map(|&part| i64::from(part).pow(2)).sum::<i64>()
                    <= i64::from(steering::FASTEST).pow(2)
            })?;
            let [u, v, w] = motion.map(i32::from);
            Ok((Arrow::new(x, y, z), Arrow::new(u, v, w)))
        })
    }
}

/// The part of a capacity that commands can ask for.
const fn usable(room: usize) -> usize {
    if room < MAX_FISH as usize { room } else { MAX_FISH as usize }
}
