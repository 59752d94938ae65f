//! The colours of speed and strain, which the pictures of bodies and their legends share.

use crate::{Rgb, Size};

/// The index of the view that shows speed, in the spheres and in the workshop.
pub const SPEED_MODE: usize = 1;

/// The colours of a quantity, from least to most.
pub const RAMP: [Rgb; 5] = [
    Rgb::hex(0x3a_4fc4),
    Rgb::hex(0x1f_b6c9),
    Rgb::hex(0x9b_e564),
    Rgb::hex(0xff_c23c),
    Rgb::hex(0xff_4f5e),
];

/// The colour of a quantity from 0 to 1024.
pub fn ramp(value: u32) -> Rgb {
    let value = value.min(1023);
    RAMP[value as usize >> 8].mix(RAMP[(value as usize >> 8) + 1], value & 255)
}

/// The speed at the top of [`RAMP`], in cells a second.
pub fn brisk(world: Size) -> u32 {
    (world.shorter() / 2).max(1)
}
