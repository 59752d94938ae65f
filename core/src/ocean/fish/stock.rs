//! New fish, in shoals from the start. The first two cross in front of the diver.

use super::Shoals;
use super::grid::Extent;
use super::steering;
use crate::Error;
use crate::math::{Angle, Dice, Purpose};
use crate::ocean::Seabed;
use crate::ocean::arrow::{Arrow, Axes};
use crate::ocean::diver::Diver;

/// The fewest and the most fish of a new shoal. Between them, it has a fifth of all.
const SHOAL: [u32; 2] = [30, 125];

/// Where the first two shoals start, in units ahead of the diver, to the left and above, and
/// their headings from the diver's. One meets the first shark, and the other follows it.
const STAGED: [(Arrow, Angle); 2] =
    [(Arrow::new(29, -16, 1), Angle::degrees(96)), (Arrow::new(56, 64, 3), Angle::degrees(-72))];

/// The first is small, so that a small terminal shows single fish.
const FIRST_SIZE: u32 = 48;

/// The heights of the other shoals above the floor, in units.
const ALTITUDES: [i32; 2] = [20, 35];

const STOCK: Purpose = Purpose::new('o', 4);

impl Shoals<'_> {
    /// Replaces the fish.
    pub fn stock(&mut self, count: u32, diver: &Diver, seed: u64, now: u64) -> Result<(), Error> {
        let (dice, bed) = (Dice::new(seed, now, STOCK), diver.sea(seed).bed());
        let extent = Extent::of(count as usize);
        let size = (count / 5).clamp(SHOAL[0], SHOAL[1]);
        let first = size.min(FIRST_SIZE);
        self.fill(count as usize, |id| {
            let shoal = (id + size - first) / size;
            let (centre, heading) = match STAGED.get(shoal as usize) {
                Some(&(offset, heading)) => {
                    let at = Axes::looking(diver.yaw, Angle(0)).place(offset.times(256)).times(256);
                    let lowest = bed.sound(at.flat()).to_bits() + (ALTITUDES[0] << 15);
                    let z = (at.z + diver.at.z.to_bits()).max(lowest);
                    (Arrow { z, ..at }, diver.yaw + heading)
                }
                None => anywhere(dice.within(shoal), extent, &bed),
            };
            let axes = Axes::looking(heading, Angle(0));
            let offset = in_shoal(dice.within(!id), if shoal == 0 { first } else { size });
            let at = extent.wrap(centre + axes.place(offset).times(256));
            Ok((steering::in_water(at, &bed), axes.forward.stretched(steering::CRUISE)))
        })
    }
}

/// The centre and the heading of a shoal.
fn anywhere(dice: Dice, extent: Extent, bed: &Seabed) -> (Arrow, Angle) {
    let [x, y] = [0, 1].map(|draw| dice.between(draw, [-extent.half(), extent.half() - 1]) << 16);
    let z = bed.sound(Arrow::new(x, y, 0).flat()).to_bits() + (dice.between(2, ALTITUDES) << 16);
    (Arrow::new(x, y, z), Angle(dice.roll(3) as u16))
}

/// A place in a long and narrow shoal of so many, in 256ths of a unit from its centre. It leaves
/// each fish about the room that it likes.
fn in_shoal(dice: Dice, size: u32) -> Arrow {
    let [x, y, z, _] = dice.roll(0).to_le_bytes().map(|byte| i32::from(byte as i8));
    // The greatest of three draws fills a ball evenly.
    let out = (1..4).map(|draw| dice.below(draw, 1400 + 12 * size)).max().unwrap_or(0);
    let ball = Arrow::new(x, y, z).polar().0.stretched(out as i32);
    Arrow::new(ball.x * 2, ball.y / 2, ball.z)
}
