//! Colours as a terminal is told them, and what they look like.

use siltbox_core::Rgb;

/// A colour as a terminal is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// The terminal's own foreground or background.
    Default,
    /// One of the first 16, whose looks the user may have changed.
    Basic(u8),
    /// One of xterm's colour cube and grey ramp: 16 to 255.
    Indexed(u8),
    True([u8; 3]),
    /// Two numbered colours, mixed by a shade character. It takes a whole cell.
    Blend(Blend),
}

/// Dots of one numbered colour on a ground of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blend {
    pub ground: u8,
    pub dots: u8,
    /// How much the dots cover: none, one quarter or two.
    pub quarters: u8,
}

/// The characters that cover so many quarters of a cell with dots.
pub const SHADES: [char; 3] = [' ', '░', '▒'];

/// The first 16 colours, about halfway between the common terminals' ideas of them.
const BASIC: [u32; 16] = [
    0x000000, 0xbb1111, 0x11aa11, 0xc4b411, 0x1122cc, 0xaa22aa, 0x11aabb, 0xcccccc, //
    0x6c6c6c, 0xff4433, 0x44ee44, 0xffff44, 0x5566ff, 0xff44ff, 0x44ffff, 0xffffff,
];

/// The steps of each channel in the colour cube.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Ink {
    pub fn exactly(color: Rgb) -> Self {
        Self::True([color.r, color.g, color.b])
    }

    pub fn numbered(index: u8) -> Self {
        if index < 16 { Self::Basic(index) } else { Self::Indexed(index) }
    }

    /// What it looks like.
    pub fn rgb(self) -> Rgb {
        match self {
            Self::Default => Rgb::BLACK,
            Self::Basic(index) => Rgb::hex(BASIC[usize::from(index)]),
            Self::Indexed(index @ 232..) => {
                let grey = 8 + 10 * (index - 232);
                Rgb::new(grey, grey, grey)
            }
            Self::Indexed(index) => {
                let step = |weight: u8| CUBE[usize::from((index - 16) / weight % 6)];
                Rgb::new(step(36), step(6), step(1))
            }
            Self::True([r, g, b]) => Rgb::new(r, g, b),
            Self::Blend(Blend { ground, dots, quarters }) => {
                let [ground, dots] = [ground, dots].map(|index| Self::numbered(index).rgb());
                ground.mix(dots, 64 * u32::from(quarters))
            }
        }
    }
}

/// How unlike two colours look: the mean square of the differences, of which the green counts
/// most. It is quick enough for every pixel of every try.
pub fn error(a: Rgb, b: Rgb) -> f32 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    (3 * square(a.r, b.r) + 4 * square(a.g, b.g) + 2 * square(a.b, b.b)) as f32 / 9.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_the_colours_that_xterm_gives_them() {
        for (index, rgb) in [(16, 0), (67, 0x5f87af), (208, 0xff8700), (232, 0x080808)] {
            assert_eq!(Ink::Indexed(index).rgb(), Rgb::hex(rgb));
        }
    }
}
