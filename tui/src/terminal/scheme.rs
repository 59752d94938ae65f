//! The choices behind pictures in 256 and in 16 colours: which colours may blend, and which tints
//! are dropped or made stronger. They were tuned on screenshots of every scene.

use std::ops::RangeInclusive;

use siltbox_core::Rgb;

use super::oklab::Lab;

/// How one set of numbered colours is used. Its figures are Oklab's, where pure red has a
/// lightness of 0.63 and a chroma of 0.25.
pub struct Scheme {
    pub numbers: RangeInclusive<u8>,
    /// Whether two colours may blend, if this holds in either order.
    pub blends: fn(u8, u8) -> bool,
    /// Browns are faint, and yet all that tells soil from stone, so they have tints of their own.
    tints: Tints,
    browns: Tints,
    /// How many degrees beyond [`BROWN_HUES`] a colour is still partly brown.
    brown_margin: f32,
    /// The lightnesses between which it stops being so.
    brown_lights: [f32; 2],
    /// Below this lightness a cold colour is either black or blue, so that a sky has no pattern.
    night: f32,
}

struct Tints {
    /// The chromas between which a colour turns from grey to its full strength.
    threshold: [f32; 2],
    /// What the chroma of a dark colour is multiplied by, and that of a light one.
    saturation: [f32; 2],
}

pub const XTERM: Scheme = Scheme {
    numbers: 16..=255,
    blends: are_neighbours,
    // Deep water that is any stronger falls into the cube's pure navy.
    tints: Tints { threshold: [0.035, 0.06], saturation: [0.9, 1.25] },
    browns: Tints { threshold: [0.01, 0.02], saturation: [2.0, 1.15] },
    brown_margin: 110.0,
    brown_lights: [0.8, 1.0],
    night: 0.0,
};

pub const BASIC: Scheme = Scheme {
    numbers: 0..=15,
    blends: |a, b| RAMPS.iter().any(|ramp| ramp.windows(2).any(|pair| pair == [a, b])),
    tints: Tints { threshold: [0.068, 0.07], saturation: [1.6, 1.4] },
    browns: Tints { threshold: [0.042, 0.044], saturation: [2.2, 2.0] },
    brown_margin: 9.0,
    brown_lights: [0.45, 0.7],
    night: 0.33,
};

/// Of 16 colours, only those blend that follow each other here. Others would make mud or a rash.
const RAMPS: [&[u8]; 9] = [
    &[0, 8, 7, 15],     // stone
    &[0, 4, 6, 14, 15], // water
    &[0, 1, 9, 11, 15], // fire
    &[0, 2, 10, 11],    // leaves
    &[0, 6],            // kelp
    &[1, 3, 7],         // wood and sand
    &[0, 5, 13, 7],     // coral
    &[1, 2, 6, 7],      // soil, and the seabed
    &[1, 5, 4, 12, 14], // the rest of a rainbow
];

/// Of 256 colours those blend that are a step apart in the cube, and a dull one with some greys.
fn are_neighbours(a: u8, b: u8) -> bool {
    const FIRST_GREY: u8 = 232;
    const NAVY: RangeInclusive<u8> = 17..=19;
    let steps = |index: u8| [36, 6, 1].map(|weight| (index - 16) / weight % 6);
    let [red, green, blue] = steps(a);
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    if a >= FIRST_GREY || low == high {
        return false;
    }
    if b >= FIRST_GREY {
        return (high <= 2 || high - low == 1) && b.is_multiple_of(GREY_STRIDE);
    }
    // Purple dots on navy would be a stain in deep water.
    if NAVY.contains(&b) && red > 0 || NAVY.contains(&a) && steps(b)[0] > 0 {
        return false;
    }
    let pairs = || steps(a).into_iter().zip(steps(b));
    pairs().all(|(a, b)| a == b || a == b + 1) || pairs().all(|(a, b)| a.max(b) <= 1)
}

/// Each further blend makes runs of equal cells shorter, so only one grey in so many takes part.
const GREY_STRIDE: u8 = 3;

/// The hues of soil and wood in degrees.
const BROWN_HUES: [f32; 2] = [35.0, 63.0];
/// The chromas of a night sky: more than coal has, and less than dark water.
const NIGHT_CHROMA: [f32; 2] = [0.018, 0.048];
/// The lightness of a dark colour and of a light one.
const DARK_AND_LIGHT: [f32; 2] = [0.3, 0.5];
/// A green passes the threshold this much sooner, since kelp and moss are seen in dim light.
const GREEN_BONUS: f32 = 0.5;
/// No colour is made stronger than this.
const FULL_CHROMA: f32 = 0.2;

impl Scheme {
    /// The colour to look for: faint tints are dropped, and the others made stronger.
    pub fn aim(&self, color: Lab) -> Lab {
        let (chroma, hue) = (color.chroma().max(f32::EPSILON), color.hue());
        let beside = (BROWN_HUES[0] - hue).max(hue - BROWN_HUES[1]);
        let brown = (1.0 - rise([0.0, self.brown_margin], beside))
            * (1.0 - rise(self.brown_lights, color.light));
        let for_hue = |part: fn(&Tints) -> [f32; 2]| {
            [0, 1].map(|end| between([part(&self.tints)[end], part(&self.browns)[end]], brown))
        };
        let is_night = color.b < -NIGHT_CHROMA[0] && color.light < self.night;
        if is_night && chroma <= NIGHT_CHROMA[1] {
            return Lab::new(Rgb::BLACK);
        }
        let notable = chroma + GREEN_BONUS * (-color.a).max(0.0);
        let tint = if is_night { 1.0 } else { rise(for_hue(|tints| tints.threshold), notable) };
        let saturation =
            between(for_hue(|tints| tints.saturation), rise(DARK_AND_LIGHT, color.light));
        let gain = tint * saturation.min((FULL_CHROMA / chroma).max(1.0));
        Lab { a: color.a * gain, b: color.b * gain, ..color }
    }
}

/// So far along a span.
fn between([start, end]: [f32; 2], share: f32) -> f32 {
    start + (end - start) * share
}

/// From 0 at the start of a span to 1 at its end.
fn rise([start, end]: [f32; 2], value: f32) -> f32 {
    ((value - start) / (end - start)).clamp(0.0, 1.0)
}
