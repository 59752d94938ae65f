//! New fish, in shoals from the start. The first shoal crosses in front of the diver.

use super::super::arrow::{Arrow, Axes};
use super::super::diver::Diver;
use super::grid::Extent;
use super::{Shoals, steering};
use crate::Error;
use crate::math::{Angle, Dice, Purpose, Vec2};

/// The fewest and the most fish of a new shoal. Between them, it has a fifth of all.
const SHOAL: [u32; 2] = [30, 125];

/// Where the first shoal starts, in units ahead of the diver, to the left and above.
const FIRST: Arrow = Arrow::new(29, -14, 1);

/// It is small, so that a small terminal shows single fish.
const FIRST_SIZE: u32 = 48;

/// Its heading, from the diver's.
const FIRST_HEADING: Angle = Angle::degrees(88);

const STOCK: Purpose = Purpose::new('o', 4);

impl Shoals<'_> {
    /// Replaces the fish.
    pub fn stock(&mut self, count: u32, diver: &Diver, seed: u64, now: u64) -> Result<(), Error> {
        let (dice, bed) = (Dice::new(seed, now, STOCK), diver.sea(seed).bed());
        let extent = Extent::of(count as usize);
        let size = (count / 5).clamp(SHOAL[0], SHOAL[1]);
        let first = size.min(FIRST_SIZE);
        self.fill(count as usize, |id| {
            let (shoal, own) = (dice.within((id + size - first) / size), dice.within(!id));
            // In 256ths of a unit. It leaves each fish about the room that it likes.
            let radius = 1400 + 12 * if id < first { first } else { size };
            let (centre, heading) = if id < first {
                let ahead = Axes::looking(diver.yaw, Angle(0)).place(FIRST.times(256)).times(256);
                (Arrow { z: ahead.z + diver.at.z.to_bits(), ..ahead }, diver.yaw + FIRST_HEADING)
            } else {
                let along = |axis| {
                    (shoal.below(axis, 2 * extent.half() as u32) as i32 - extent.half()) << 16
                };
                let at = Arrow::new(along(0), along(1), 0);
                let floor = bed.sound(Vec2::new(at.to_vector(16).x, at.to_vector(16).y));
                let z = floor.to_bits() + ((20 + shoal.below(2, 16) as i32) << 16);
                (Arrow { z, ..at }, Angle(shoal.roll(3) as u16))
            };
            let axes = Axes::looking(heading, Angle(0));
            // The greatest of three draws fills a ball evenly. A shoal is long and narrow.
            let [x, y, z, _] = own.roll(0).to_le_bytes().map(|byte| i32::from(byte as i8));
            let out = (1..4).map(|draw| own.below(draw, radius)).max().unwrap_or(0);
            let ball = Arrow::new(x, y, z).polar().0.stretched(out as i32);
            let offset = axes.place(Arrow::new(ball.x * 2, ball.y / 2, ball.z));
            let at = extent.wrap(centre + offset.times(256));
            Ok((steering::in_water(at, &bed), axes.forward.stretched(steering::CRUISE)))
        })
    }
}
