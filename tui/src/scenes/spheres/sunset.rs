//! The built-in picture: a sail on a bay at sunset, composed for any shape of world.
//!
//! It uses only arithmetic that every processor rounds alike, because its colours are hashed.

use image::{Rgba, RgbaImage};
use siltbox_core::{Rgb, Size};

/// The longer side, in pixels.
const SIDE: u32 = 768;

/// From the zenith to the horizon, and from there to the shore.
const SKY: [u32; 6] = [0x1c_1f66, 0x4a_2a8c, 0xa0_3a96, 0xf0_5670, 0xff_9a4a, 0xff_d66e];
const SEA: [u32; 4] = [0xf0_7a62, 0x7a_3f96, 0x27_3c8e, 0x10_2a5c];

/// Heights are from the top, in heights of the picture.
const HORIZON: f64 = 0.62;

pub fn sunset(world: Size) -> RgbaImage {
    let longer = world.width.max(world.height);
    let [width, height] = [world.width, world.height].map(|side| (side * SIDE / longer).max(1));
    let aspect = f64::from(width) / f64::from(height);
    RgbaImage::from_fn(width, height, |column, row| {
        let [x, y] = [column, row].map(|index| (f64::from(index) + 0.5) / f64::from(height));
        let Rgb { r, g, b } = color(x - aspect / 2.0, y, aspect.min(1.5));
        Rgba([r, g, b, 255])
    })
}

/// `x` is from the middle. `room` spreads things out in a wide picture.
fn color(x: f64, y: f64, room: f64) -> Rgb {
    let (sun, boat) = (x - 0.12 * room, x + 0.22 * room);
    let sails = (0.42..0.76).contains(&y)
        && (-0.3 * (y - 0.48)..0.42 * (y - 0.42)).contains(&boat)
        && !(-0.012..0.0).contains(&boat);
    if sails {
        return Rgb::hex(if boat < 0.0 { 0xff_c9b0 } else { 0xff_f4e2 });
    }
    if (0.775..0.825).contains(&y) && (boat - 0.025).abs() < 0.14 - (y - 0.775) {
        return Rgb::hex(0x1a_1230);
    }
    if y >= HORIZON {
        let near = (y - HORIZON) / (1.0 - HORIZON);
        let ripple = zigzag(near.sqrt() * 7.0);
        let glitter = 1.0 - (sun / (0.05 + 0.1 * ripple + 0.05 * near)).abs();
        return over(gradient(&SEA, near + 0.08 * ripple), 0xff_e08a, 2.5 * glitter * (1.1 - near));
    }
    // Two ranges of hills, which leave a gap for the sun.
    for (color, rise, pace) in [(0x2e_1f5e, 0.22, 3.7), (0x78_3484, 0.42, 2.3)] {
        let peaks = 0.55 + 0.45 * zigzag(x * pace + 0.3) + 0.12 * zigzag(x * pace * 3.3);
        if HORIZON - y < rise * peaks * (sun.abs() - 0.17).min(0.55) {
            return Rgb::hex(color);
        }
    }
    let from_sun = (sun * sun + (y - 0.45) * (y - 0.45)).sqrt();
    let glow = over(gradient(&SKY, y / HORIZON), 0xff_b860, 0.9 - 2.6 * from_sun);
    over(glow, 0xff_f6c8, (0.15 - from_sun) * 200.0)
}

/// From 0 to 1 and back, once a unit.
fn zigzag(along: f64) -> f64 {
    2.0 * (along - along.round()).abs()
}

fn over(under: Rgb, color: u32, share: f64) -> Rgb {
    under.mix(Rgb::hex(color), (share.clamp(0.0, 1.0) * 256.0) as u32)
}

fn gradient(stops: &[u32], along: f64) -> Rgb {
    let place = along.clamp(0.0, 0.999) * (stops.len() - 1) as f64;
    over(Rgb::hex(stops[place as usize]), stops[place as usize + 1], place.fract())
}
