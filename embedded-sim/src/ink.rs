//! The colours that a panel can show, and how a pixel of the picture becomes one.
//!
//! The result depends only on the colour and its place on the panel, so nothing shimmers.

use embedded_graphics::pixelcolor::{
    Bgr555, Bgr565, Bgr666, Bgr888, BinaryColor, Gray2, Gray4, Gray8, Rgb555, Rgb565, Rgb666,
    Rgb888,
};
use embedded_graphics::prelude::*;
use siltbox_core::Rgb;

/// The colour type of a panel.
pub trait Ink: PixelColor {
    /// Whether it lacks hues, so that scenes must tell things apart by brightness.
    const MONO: bool;

    /// What shows `color` at a place on the panel.
    fn ink(color: Rgb, at: Point) -> Self;
}

/// Keeps the high bits of a channel, for a panel whose channel goes up to `max`.
#[inline]
const fn narrow(channel: u8, max: u8) -> u8 {
    channel >> max.leading_zeros()
}

macro_rules! colored {
    ($($color:ident)*) => {$(
        impl Ink for $color {
            const MONO: bool = false;

            #[inline]
            fn ink(Rgb { r, g, b }: Rgb, _: Point) -> Self {
                Self::new(narrow(r, Self::MAX_R), narrow(g, Self::MAX_G), narrow(b, Self::MAX_B))
            }
        }
    )*};
}

colored!(Rgb555 Bgr555 Rgb565 Bgr565 Rgb666 Bgr666 Rgb888 Bgr888);

/// The order in which the pixels of a 4x4 square light up: Bayer's, which spreads them evenly.
const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// One of the levels from 0 to `max`, such that a square of them has the brightness of `color`.
#[inline]
fn dither(color: Rgb, at: Point, max: u32) -> u8 {
    let luma = u32::from(color.luma());
    // In 256ths, with white at 256, so that white has no dark dots.
    let brightness = luma + (luma >> 7);
    let threshold = u32::from(ORDER[at.y as usize % 4][at.x as usize % 4]) * 16 + 8;
    ((brightness * max + threshold) >> 8) as u8
}

macro_rules! grey {
    ($($color:ident($rgb:ident, $at:pat_param) => $ink:expr;)*) => {$(
        impl Ink for $color {
            const MONO: bool = true;

            #[inline]
            fn ink($rgb: Rgb, $at: Point) -> Self {
                $ink
            }
        }
    )*};
}

grey! {
    BinaryColor(color, at) => Self::from(dither(color, at, 1) == 1);
    Gray2(color, at) => Self::new(dither(color, at, 3));
    Gray4(color, at) => Self::new(dither(color, at, 15));
    Gray8(color, _) => Self::new(color.luma());
}

#[cfg(test)]
mod tests {
    use embedded_graphics::primitives::Rectangle;

    use super::*;

    fn square() -> impl Iterator<Item = Point> {
        Rectangle::new(Point::new(5, 2), Size::new(4, 4)).points()
    }

    #[test]
    fn any_square_of_one_bit_pixels_is_as_bright_as_its_grey() {
        for grey in 0..=255 {
            let color = Rgb::new(grey, grey, grey);
            let lit = square().filter(|&at| BinaryColor::ink(color, at).is_on()).count();
            assert!((lit as f64 - f64::from(grey) * 16.0 / 255.0).abs() < 0.55, "{grey}: {lit}");
        }
    }

    #[test]
    fn black_and_white_stay_solid() {
        for at in square() {
            assert_eq!(Gray2::ink(Rgb::WHITE, at), Gray2::WHITE);
            assert_eq!(Gray4::ink(Rgb::WHITE, at), Gray4::WHITE);
            assert_eq!(Gray4::ink(Rgb::BLACK, at), Gray4::BLACK);
            assert_eq!(Rgb565::ink(Rgb::WHITE, at), Rgb565::WHITE);
        }
    }

    #[test]
    fn rgb565_has_red_in_its_high_bits() {
        let ink = |hex| Rgb565::ink(Rgb::hex(hex), Point::zero()).into_storage();
        assert_eq!([0xff_0000, 0x00_ff00, 0x00_00ff].map(ink), [0xf800, 0x07e0, 0x001f]);
    }
}
