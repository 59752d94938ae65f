//! Between the cells and seconds of commands, and the diameters and substeps of the spheres.

use fixed::types::I32F32;

use super::law::{DIAMETER, FINER, MAX_SPEED, RADIUS};
use crate::bodies::Pair;
use crate::math::{Cells, Decimal, div_round};
use crate::text::within;
use crate::{Error, Size, TICKS_PER_SECOND};

/// The most diameters along a side of the world.
pub const MAX_SPAN: i32 = 16_384;

/// The most spheres in a world.
pub const MAX_SPHERES: u32 = 4_000_000;

#[derive(Clone, Copy)]
pub struct Scale {
    pub size: Size,
    pub radius: Decimal,
    /// In a tick.
    pub substeps: u32,
    /// The most that a centre's x and y may be.
    pub far: [i32; 2],
    /// In cells, with 24 fraction bits.
    diameter: i64,
}

impl Scale {
    /// Refuses spheres that are too large or too small for the world.
    pub fn new(size: Size, radius: Decimal, substeps: u32) -> Result<Self, Error> {
        let (short, long) = (size.shorter(), size.longer());
        let least =
            ((i64::from(long) * 500 + i64::from(MAX_SPAN) - 1) / i64::from(MAX_SPAN)).max(10);
        let radii = Decimal::thousandths(least)..=Decimal::thousandths(i64::from(short) * 500);
        let diameter = within("radius in this world", radius, radii)?.to_bits(25);
        within("number of substeps", substeps, 2..=64)?;
        let far = |side| (((i64::from(side) << 40) / diameter) as i32 - RADIUS).max(RADIUS);
        Ok(Self { size, radius, substeps, far: [far(size.width), far(size.height)], diameter })
    }

    /// The spheres of a close packing of the whole world, but no more than [`MAX_SPHERES`].
    pub fn room(&self) -> u32 {
        let [across, down] = self.far.map(|far| i64::from(far + RADIUS));
        // 2 / √3 to a square diameter.
        ((((across * down) >> 16) * 1155 / 1000) >> 16).min(MAX_SPHERES.into()) as u32
    }

    /// The longer side of the world.
    pub fn span(&self) -> i32 {
        self.far[0].max(self.far[1]) + RADIUS
    }

    fn steps_per_second(&self) -> i64 {
        (self.substeps * TICKS_PER_SECOND).into()
    }

    /// A length of at most the world's longer side.
    pub fn length(&self, cells: Decimal) -> i32 {
        div_round(cells.to_bits(32) << 8, self.diameter) as i32
    }

    /// The nearest place to one in the world where a centre can be.
    pub fn place(&self, place: Pair) -> Result<[i32; 2], Error> {
        let Pair(x, y) = place.inside(self.size)?;
        Ok(self.confine([self.length(x), self.length(y)]))
    }

    pub fn confine(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x.clamp(RADIUS, self.far[0]), y.clamp(RADIUS, self.far[1])]
    }

    pub fn velocity(&self, velocity: Pair) -> Result<[i32; 2], Error> {
        let most = self.speed_in_cells(MAX_SPEED).to_num::<i32>().min(30_000);
        let Pair(x, y) = velocity.at_most("velocity of these spheres", most)?;
        Ok([x, y].map(|part| self.per_step(part.to_bits(24), 1)))
    }

    /// From cells a second.
    pub fn speed(&self, cells: Cells) -> i32 {
        self.per_step(i64::from(cells.to_bits()) << 8, 1)
    }

    /// From cells a second squared.
    pub fn acceleration(&self, cells: Cells) -> i32 {
        self.per_step(i64::from(cells.to_bits()) << 8, self.steps_per_second())
    }

    /// From cells a second with 24 fraction bits, divided by `more`. It saturates.
    fn per_step(&self, cells: i64, more: i64) -> i32 {
        let per_second = div_round(cells << 22, self.diameter) << (FINER - 6);
        let most = i64::from(MAX_SPEED);
        div_round(per_second, self.steps_per_second() * more).clamp(-most, most) as i32
    }

    pub fn in_cells(&self, length: i32) -> I32F32 {
        I32F32::from_bits((i64::from(length) * self.diameter) >> 8)
    }

    pub fn speed_in_cells(&self, velocity: i32) -> I32F32 {
        let per_second = i128::from(i64::from(velocity) * self.steps_per_second());
        I32F32::from_bits(((per_second * i128::from(self.diameter)) >> (8 + FINER)) as i64)
    }

    /// A length on another scale, on this one.
    pub fn length_from(&self, other: &Self, length: i32) -> i32 {
        div_round(i64::from(length) * other.diameter, self.diameter)
            .min((MAX_SPAN * DIAMETER).into()) as i32
    }

    pub fn velocity_from(&self, other: &Self, velocity: i32) -> i32 {
        let most = 30_000 << 24;
        self.per_step((other.speed_in_cells(velocity).to_bits() >> 8).clamp(-most, most), 1)
    }
}
