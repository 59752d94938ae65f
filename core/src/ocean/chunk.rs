//! The sea in squares of 100 units, and what grows on each.
//!
//! A chunk is computed from the seed and its coordinates whenever it is asked for. None is stored,
//! so a place is the same on return and memory is constant.

use super::Seabed;
use crate::math::{Angle, Cells, Dice, Purpose, Vec2};

/// The side of a chunk, in units. Chunk (0, 0) is centred on the start.
pub const SIDE: i32 = 100;

/// Chunks live within so many steps of the diver's, along x and y together.
const REACH: i32 = 6;

/// How many chunks live at once.
pub const LIVE: usize = (2 * REACH * (REACH + 1) + 1) as usize;

/// A chunk has so many plots along each side, with at most one plant in each.
pub const PLOTS: i32 = 14;
const PLOT: i32 = (SIDE << 16) / PLOTS;

/// Plants keep half of this from the edge of their plot.
const PLANT_GAP: Cells = Cells::lit("3");

/// So many plants in 256 are kelp.
const KELP: u8 = 26;

const PLANTS: Purpose = Purpose::new('o', 1);

/// The endless sea as seen from an anchor near the diver.
#[derive(Clone, Copy)]
pub struct Sea {
    pub seed: u64,
    /// In whole units.
    pub anchor: [i32; 2],
}

/// One square of the sea.
#[derive(Clone, Copy)]
pub struct Chunk {
    pub coordinates: [i32; 2],
    /// From the anchor.
    pub centre: Vec2,
    seed: u64,
}

/// What grows on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlantKind {
    Kelp,
    Grass,
    Staghorn,
    Fan,
    Brain,
    Sponge,
}

/// A seaweed, a coral or a sponge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plant {
    /// From the anchor.
    pub at: Vec2,
    pub kind: PlantKind,
    pub rotation: Angle,
    /// Random bits for its size and colour.
    pub looks: u8,
}

impl Sea {
    pub const fn bed(&self) -> Seabed {
        Seabed::new(self.seed, self.anchor)
    }

    /// The chunks that live.
    pub fn chunks(self) -> impl Iterator<Item = Chunk> {
        let [x, y] = self.anchor.map(|along| (along + SIDE / 2).div_euclid(SIDE));
        (-REACH..=REACH).flat_map(move |dy| {
            let reach = REACH - dy.abs();
            (-reach..=reach).map(move |dx| self.chunk([x + dx, y + dy]))
        })
    }

    /// A chunk within 30,000 units of the anchor.
    pub fn chunk(self, coordinates: [i32; 2]) -> Chunk {
        let along = |axis: usize| Cells::from_num(coordinates[axis] * SIDE - self.anchor[axis]);
        Chunk { coordinates, centre: Vec2::new(along(0), along(1)), seed: self.seed }
    }
}

impl Chunk {
    /// The chunk's own draws.
    pub fn dice(&self, purpose: Purpose) -> Dice {
        let [x, y] = self.coordinates;
        Dice::new(self.seed, 0, purpose).within(x as u32).within(y as u32)
    }

    /// Its plants at the places that are `wanted`.
    pub fn plants(self, bed: Seabed, wanted: impl Fn(Vec2) -> bool) -> impl Iterator<Item = Plant> {
        let dice = self.dice(PLANTS);
        let plots = (0..PLOTS).flat_map(|row| (0..PLOTS).map(move |column| (row, column)));
        plots.filter_map(move |(row, column)| {
            let plot = dice.within((row * PLOTS + column) as u32);
            let [x, y, luck, kind] = plot.roll(0).to_le_bytes();
            let along = |plots: i32, jitter: u8| {
                let jitter = ((PLOT - PLANT_GAP.to_bits()) >> 8) * i32::from(jitter);
                Cells::from_bits(plots * PLOT + jitter - (SIDE << 15)) + PLANT_GAP / 2
            };
            let at = self.centre + Vec2::new(along(column, x), along(row, y));
            let growth = wanted(at).then(|| bed.growth(at))?;
            let bits = plot.roll(1);
            (i32::from(luck) < 6 + ((growth * growth * 3) >> 10)).then(|| Plant {
                at,
                // No kelp hides the first view.
                kind: PlantKind::drawn(if self.coordinates == [0, 0] {
                    kind.max(KELP)
                } else {
                    kind
                }),
                rotation: Angle(bits as u16),
                looks: (bits >> 16) as u8,
            })
        })
    }
}

impl PlantKind {
    pub const ALL: [Self; 6] =
        [Self::Kelp, Self::Grass, Self::Staghorn, Self::Fan, Self::Brain, Self::Sponge];

    fn drawn(luck: u8) -> Self {
        match luck {
            0..KELP => Self::Kelp,
            KELP..76 => Self::Grass,
            76..136 => Self::Staghorn,
            136..176 => Self::Fan,
            176..220 => Self::Brain,
            220.. => Self::Sponge,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plants of four chunks that meet at a corner, placed from the world's origin.
    fn plants(anchor: [i32; 2]) -> Vec<Plant> {
        let sea = Sea { seed: 3, anchor };
        let origin = Vec2::new(Cells::from_num(anchor[0]), Cells::from_num(anchor[1]));
        [[0, 0], [-1, 0], [0, -1], [-1, -1]]
            .into_iter()
            .flat_map(|chunk| sea.chunk(chunk).plants(sea.bed(), |_| true))
            .map(|plant| Plant { at: plant.at + origin, ..plant })
            .collect()
    }

    #[test]
    fn plants_of_every_kind_keep_their_distance_across_borders_too() {
        let plants = plants([0, 0]);
        assert!(PlantKind::ALL.iter().all(|&kind| plants.iter().any(|plant| plant.kind == kind)));
        for (index, a) in plants.iter().enumerate() {
            assert!(plants[..index].iter().all(|b| (a.at - b.at).length() >= 3));
        }
    }

    #[test]
    fn a_chunk_is_the_same_from_wherever_it_is_seen() {
        assert_eq!(plants([0, 0]), plants([-317, 229]));
    }

    #[test]
    fn the_chunks_within_six_steps_live() {
        let live: Vec<_> = Sea { seed: 0, anchor: [-51, 249] }.chunks().collect();
        assert_eq!(live.len(), LIVE);
        let steps =
            live.iter().map(|Chunk { coordinates: [x, y], .. }| (x + 1).abs() + (y - 2).abs());
        assert_eq!(steps.max(), Some(6));
    }
}
