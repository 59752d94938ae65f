//! A glossy ball, lit from the upper left, at any size from a speck up.

use super::{Band, PIXEL, blend, middle};
use crate::Rgb;
use crate::render::Quality;

/// Fraction bits of a place on the ball, in radii from its middle.
const BITS: u32 = 12;
const ONE: i32 = 1 << BITS;

/// Smaller balls are drawn this large, so that they stay in sight wherever they lie in a pixel.
const SPECK: i32 = PIXEL * 5 / 8;

/// The side of [`SHADES`], which spans 1.25 radii each way.
const SIDE: usize = 40;

/// [`shade`] in the middle of each square, for [`Quality::Low`].
static SHADES: [[u8; 2]; SIDE * SIDE] = {
    let mut shades = [[0; 2]; SIDE * SIDE];
    let mut index = 0;
    while index < SIDE * SIDE {
        let (column, row) = ((index % SIDE) as i32, (index / SIDE) as i32);
        let first = 128 - SIDE as i32 * 128;
        shades[index] = shade(first + column * 256, first + row * 256);
        index += 1;
    }
    shades
};

/// The light at a place on a ball: a gain for its colour, where 128 is 1, and white to add.
#[inline(always)]
const fn shade(u: i32, v: i32) -> [u8; 2] {
    const fn positive(value: i32) -> i32 {
        if value > 0 { value } else { 0 }
    }
    let w = (positive(ONE * ONE - u * u - v * v) as u32 >> 8).isqrt() as i32 * 16;
    // The lamp is toward (-0.4, -0.55, 0.73), and the floor gives a little back.
    let lamp = positive(-102 * u - 141 * v + 187 * w) >> BITS;
    let floor = positive(60 * u + 180 * v - 170 * w) >> BITS;
    // Halfway between the lamp and the eye, to the 32nd power.
    let mut glint = positive(-880 * u - 1210 * v + 3810 * w) >> BITS;
    let mut squarings = 0;
    while squarings < 5 {
        glint = (glint * glint) >> BITS;
        squarings += 1;
    }
    [(58 + lamp * 3 / 8 + floor / 8) as u8, (glint / 28) as u8]
}

/// A size of ball.
#[derive(Clone, Copy)]
pub struct Ball {
    radius: i32,
    /// 2^29 / radius.
    inverse: i32,
    /// How much of the shading shows, in 256ths. On a few pixels it would only be noise.
    relief: i32,
}

impl Ball {
    pub fn new(radius: i32) -> Self {
        let radius = radius.max(SPECK);
        Self { radius, inverse: (1 << 29) / radius, relief: ((radius - SPECK) / 2).min(256) }
    }

    /// How far from its middle it changes pixels.
    pub fn reach(&self) -> i32 {
        self.radius + PIXEL / 2
    }

    pub fn draw(&self, band: &mut Band<'_>, at: [i32; 2], color: Rgb) {
        if band.frame.mono {
            // A dark rim keeps neighbours apart in one bit.
            let rim = if self.radius < 3 * PIXEL / 2 { 0 } else { PIXEL * 5 / 8 };
            self.flat(band, at, Rgb::BLACK);
            Self::new(self.radius - rim).flat(band, at, Rgb::WHITE);
        } else if self.relief == 0 {
            self.flat(band, at, color);
        } else {
            self.shaded(band, at, |_, _| color);
        }
    }

    /// Draws it with two opposite quarters in another shade, which show how it is turned. The
    /// cosine and the sine of its angle have 12 fraction bits.
    #[cfg(feature = "workshop")]
    pub fn draw_quartered(&self, band: &mut Band<'_>, at: [i32; 2], color: Rgb, heading: [i32; 2]) {
        let ([cos, sin], sharpness) = (heading, self.radius.min(1 << 15));
        // How much of a pixel lies in those quarters, in 256ths.
        let share = |u: i32, v: i32| {
            let (along, across) = (u * cos + v * sin, v * cos - u * sin);
            let depth = ((along.abs().min(across.abs()) >> BITS) * sharpness) >> BITS;
            (PIXEL / 2 + if along ^ across < 0 { -depth } else { depth }).clamp(0, PIXEL) as u32
        };
        if band.frame.mono {
            self.draw(band, at, color);
            let inner = Self::new(self.radius - PIXEL * 13 / 8);
            inner.fill(band, at, |u, v| Rgb::WHITE.mix(Rgb::BLACK, share(u, v)));
        } else {
            // On few pixels the light and the quarters compete, so the light gives way.
            let smallness = (8 * PIXEL - self.radius).clamp(0, 4 * PIXEL) / 8;
            let ball = Self { relief: self.relief.min(256 - smallness * 5 / 4), ..*self };
            let other = match color.luma() {
                ..150 => color.mix(Rgb::WHITE, 112 + smallness as u32 / 3),
                _ => color.scaled(156 - smallness as u32 / 4),
            };
            ball.shaded(band, at, |u, v| color.mix(other, share(u, v)));
        }
    }

    #[inline(always)]
    fn shaded(&self, band: &mut Band<'_>, at: [i32; 2], color: impl Fn(i32, i32) -> Rgb) {
        if band.frame.quality == Quality::Low {
            let square = |along: i32| ((along >> 8) + SIDE as i32 / 2).clamp(0, SIDE as i32 - 1);
            self.fill(band, at, |u, v| {
                self.lit(color(u, v), SHADES[(square(v) * SIDE as i32 + square(u)) as usize])
            });
        } else {
            self.fill(band, at, |u, v| self.lit(color(u, v), shade(u, v)));
        }
    }

    #[inline(always)]
    fn lit(&self, color: Rgb, [gain, white]: [u8; 2]) -> Rgb {
        let gain = 128 + (((i32::from(gain) - 128) * self.relief) >> 8);
        let white = (i32::from(white) * self.relief) >> 8;
        let channel = |value: u8| (((i32::from(value) * gain) >> 7) + white).min(255) as u8;
        Rgb::new(channel(color.r), channel(color.g), channel(color.b))
    }

    /// Draws it as a disc of one colour.
    pub fn flat(&self, band: &mut Band<'_>, at: [i32; 2], color: Rgb) {
        self.fill(band, at, |_, _| color);
    }

    #[inline(always)]
    fn fill(&self, band: &mut Band<'_>, [x, y]: [i32; 2], color: impl Fn(i32, i32) -> Rgb) {
        let (reach, sharpness) = (self.reach(), self.radius.min(1 << 15));
        let along = |offset: i32| (offset * self.inverse) >> (29 - BITS);
        for row in band.rows_within(y - reach, y + reach) {
            let v = along(middle(row) - y);
            let room = ONE * ONE - v * v;
            let (first, pixels) = band.span(row, x - reach, x + reach);
            let mut offset = first - x;
            for pixel in pixels {
                let u = along(offset);
                // Near the rim, 1 - d² is twice the depth inside it.
                let cover = ((((room - u * u) >> BITS) * sharpness) >> (BITS + 1)) + PIXEL / 2;
                if cover > 0 {
                    blend(pixel, color(u, v), cover);
                }
                offset += PIXEL;
            }
        }
    }
}
