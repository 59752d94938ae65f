//! Where the cells of a turned piece lie in the grid. Quarter turns and three shears only slide
//! whole rows and columns, so no two cells ever get the same place.

use bytemuck::{Pod, Zeroable};

use super::place::{Packed, Place};
use crate::rigid::{ONE, Rotation};

/// The ways in which the last shear can round.
pub const PHASES: u32 = 4;

/// The pose that a piece's cells were last put into the grid with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Stamp {
    /// A cell near its centre, in its own frame, and the place of that.
    pub pivot: Packed,
    pub place: Packed,
    pub angle: i32,
    pub phase: u32,
}

streamed!(Stamp: pivot place angle phase);

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Shears {
    pivot: Packed,
    place: Packed,
    quarters: u64,
    /// The slopes of the shears: the tangent of half the angle, and the sine.
    across: i64,
    along: i64,
    /// What the last shear adds before it rounds down.
    rounding: i64,
}

#[inline(always)]
fn slide(line: i32, slope: i64, rounding: i64) -> i32 {
    ((i64::from(line) * slope + rounding) >> ONE.ilog2()) as i32
}

#[inline(always)]
fn turned(quarters: u64, (x, y): Place) -> Place {
    match quarters & 3 {
        0 => (x, y),
        1 => (-y, x),
        2 => (-x, -y),
        _ => (y, -x),
    }
}

impl Shears {
    pub fn new(stamp: Stamp) -> Self {
        let (quarters, Rotation(rest)) = Rotation::split(stamp.angle.into());
        Self {
            pivot: stamp.pivot,
            place: stamp.place,
            quarters: quarters.into(),
            across: rest.y * ONE / (ONE + rest.x),
            along: rest.y,
            rounding: [4, 2, 6, 1][(stamp.phase % PHASES) as usize] * ONE / 8,
        }
    }

    /// Whether it moves no cell within a radius of the pivot but by quarter turns.
    pub fn is_square(&self, radius: i64) -> bool {
        self.along.abs() * (2 * radius / ONE + 2) < ONE / 2
    }

    #[inline(always)]
    pub fn to_world(self, (x, y): Place) -> Place {
        let (pivot, place) = (self.pivot.get(), self.place.get());
        let (x, y) = turned(self.quarters, (x - pivot.0, y - pivot.1));
        let x = x - slide(y, self.across, ONE / 2);
        let y = y + slide(x, self.along, ONE / 2);
        (place.0 + x - slide(y, self.across, self.rounding), place.1 + y)
    }

    #[inline(always)]
    pub fn to_own(self, (x, y): Place) -> Place {
        let (pivot, place) = (self.pivot.get(), self.place.get());
        let y = y - place.1;
        let x = x - place.0 + slide(y, self.across, self.rounding);
        let y = y - slide(x, self.along, ONE / 2);
        let (x, y) = turned(4 - self.quarters, (x + slide(y, self.across, ONE / 2), y));
        (pivot.0 + x, pivot.1 + y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_lands_within_two_of_its_true_place_and_is_found_again_from_there() {
        for degrees in -180..=180 {
            let angle = f64::from(degrees).to_radians();
            let (pivot, place) = (Packed::new((3, -2)), Packed::new((50, 60)));
            let stamp =
                Stamp { pivot, place, angle: (angle * ONE as f64) as i32, phase: degrees as u32 };
            let (shears, (sin, cos)) = (Shears::new(stamp), angle.sin_cos());
            for own in (-20..20).flat_map(|x| (-20..20).map(move |y| (x, y))) {
                let ((x, y), found) =
                    ((f64::from(own.0 - 3), f64::from(own.1 + 2)), shears.to_world(own));
                let right = (50.0 + x * cos - y * sin, 60.0 + x * sin + y * cos);
                assert!((f64::from(found.0) - right.0).hypot(f64::from(found.1) - right.1) < 2.0);
                assert_eq!(shears.to_own(found), own);
            }
        }
    }
}
