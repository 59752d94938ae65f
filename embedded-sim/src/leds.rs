//! LED matrices, which take whole frames in the order of their chain, and more current than a
//! port gives.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;

use crate::Rotation;

/// The light of each value of a channel, in 65,535ths: within 1% of a gamma of 2.2.
static LIGHT: [u16; 256] = {
    let (mut light, mut value) = ([0; 256], 0);
    while value < 256 {
        light[value as usize] = (value * value * (4 * 255 + value) * 257 / (5 * 255 * 255)) as u16;
        value += 1_u64;
    }
    light
};

/// From this value of its brightest channel on, an LED is never dimmed until it is off.
const VISIBLE: u8 = 64;

/// The order in which the LEDs of one or more equal tiles are chained.
///
/// ```
/// use embedded_graphics::prelude::*;
/// use siltbox_embedded::{Rotation, Wiring};
///
/// // Two tiles of 8x8 side by side, in which every other row runs backward. The second is upside down.
/// const TILES: [(Point, Rotation); 2] = [(Point::new(0, 0), Rotation::Deg0), (Point::new(8, 0), Rotation::Deg180)];
/// const WIRING: Wiring = Wiring::rows(8, 8).serpentine().with_tiles(&TILES);
/// assert_eq!((WIRING.len(), WIRING.size()), (128, Size::new(16, 8)));
/// assert_eq!([8, 64].map(|led| WIRING.place(led)), [Point::new(7, 1), Point::new(15, 7)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wiring {
    /// The LEDs in a run, and the runs in a tile.
    tile: Size,
    by_columns: bool,
    is_serpentine: bool,
    tiles: &'static [(Point, Rotation)],
}

impl Wiring {
    /// One tile whose chain starts at the top left, and runs along each row from the left.
    pub const fn rows(width: u32, height: u32) -> Self {
        const ONE: &[(Point, Rotation)] = &[(Point::zero(), Rotation::Deg0)];
        Self { tile: Size::new(width, height), by_columns: false, is_serpentine: false, tiles: ONE }
    }

    /// The same down each column. It is the mirror image, so with the turns of a tile the two
    /// cover every corner that a chain can start at.
    pub const fn columns(width: u32, height: u32) -> Self {
        Self { by_columns: true, ..Self::rows(height, width) }
    }

    /// The same with every other row or column running backward.
    #[must_use]
    pub const fn serpentine(self) -> Self {
        Self { is_serpentine: true, ..self }
    }

    /// The same for tiles in the order of their chain: the top left corner of each in the
    /// picture, and how far it is turned clockwise. There may be gaps between them.
    #[must_use]
    pub const fn with_tiles(self, tiles: &'static [(Point, Rotation)]) -> Self {
        Self { tiles, ..self }
    }

    /// How many LEDs there are.
    #[allow(clippy::len_without_is_empty, reason = "a matrix without LEDs is of no use")]
    pub const fn len(&self) -> usize {
        (self.tile.width * self.tile.height) as usize * self.tiles.len()
    }

    /// The size of the picture that covers all tiles.
    pub const fn size(&self) -> Size {
        let (mut size, mut tiles) = (Size::zero(), self.tiles);
        while let [(corner, rotation), rest @ ..] = tiles {
            let is_turned =
                self.by_columns != matches!(rotation, Rotation::Deg90 | Rotation::Deg270);
            let tile =
                if is_turned { Size::new(self.tile.height, self.tile.width) } else { self.tile };
            let (right, bottom) = (
                tile.width.saturating_add_signed(corner.x),
                tile.height.saturating_add_signed(corner.y),
            );
            size = Size::new(
                if right > size.width { right } else { size.width },
                if bottom > size.height { bottom } else { size.height },
            );
            tiles = rest;
        }
        size
    }

    /// The pixels of that picture.
    pub const fn area(&self) -> usize {
        (self.size().width * self.size().height) as usize
    }

    /// Where an LED is in the picture, by its number along the chain.
    ///
    /// # Panics
    ///
    /// If there is no such LED.
    pub fn place(&self, led: usize) -> Point {
        let (len, runs) = (self.tile.width as i32, self.tile.height as i32);
        let (run, along) = (led as i32 / len % runs, led as i32 % len);
        let along = if self.is_serpentine && run % 2 == 1 { len - 1 - along } else { along };
        let [(x, width), (y, height)] =
            if self.by_columns { [(run, runs), (along, len)] } else { [(along, len), (run, runs)] };
        let (corner, rotation) = self.tiles[led / (len * runs) as usize];
        corner
            + match rotation {
                Rotation::Deg0 => Point::new(x, y),
                Rotation::Deg90 => Point::new(height - 1 - y, x),
                Rotation::Deg180 => Point::new(width - 1 - x, height - 1 - y),
                Rotation::Deg270 => Point::new(y, width - 1 - x),
            }
    }
}

/// The frame of an LED matrix: a display to draw on, from which a driver takes the LEDs' levels.
/// `PIXELS` is the [`area`](Wiring::area) of its wiring.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb888;
/// use embedded_graphics::prelude::*;
/// use siltbox_embedded::{Matrix, Wiring};
///
/// const WIRING: Wiring = Wiring::rows(16, 16).serpentine();
/// // Each channel of a WS2812 takes up to 20 mA, and there are 400 mA for all.
/// let mut matrix = Matrix::<{ WIRING.area() }>::new(WIRING).with_power(400, 20);
/// matrix.clear(Rgb888::WHITE)?;
/// let sum: u32 = matrix.levels().flatten().map(u32::from).sum();
/// assert!(sum * 20 / 255 <= 400);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matrix<const PIXELS: usize> {
    wiring: Wiring,
    size: Size,
    pixels: [[u8; 3]; PIXELS],
    /// The level of a channel at its brightest, and the most that all levels may sum to.
    brightest: u8,
    budget: u32,
}

impl<const PIXELS: usize> Matrix<PIXELS> {
    /// A dark matrix, at full brightness and with no cap.
    ///
    /// # Panics
    ///
    /// If `PIXELS` is not the wiring's area.
    pub const fn new(wiring: Wiring) -> Self {
        assert!(PIXELS == wiring.area(), "a matrix has as many pixels as its wiring's area");
        Self {
            wiring,
            size: wiring.size(),
            pixels: [[0; 3]; PIXELS],
            brightest: u8::MAX,
            budget: u32::MAX,
        }
    }

    /// The same with the level that white has, out of 255.
    #[must_use]
    pub const fn with_brightness(mut self, level: u8) -> Self {
        self.brightest = level;
        self
    }

    /// The same with a cap on the current of all LEDs, given that of one channel at level 255, in
    /// one unit. A frame that would take more is dimmed as a whole.
    #[must_use]
    pub const fn with_power(mut self, supply: u32, channel: u32) -> Self {
        self.budget = match (supply as u64 * 255).checked_div(channel as u64) {
            Some(budget) if budget < u32::MAX as u64 => budget as u32,
            _ => u32::MAX,
        };
        self
    }

    /// The levels of red, green and blue for each LED along the chain. They are in proportion to
    /// its light, and keep to the brightness and the cap.
    pub fn levels(&self) -> impl Iterator<Item = [u8; 3]> {
        let gain = self.gain();
        (0..self.wiring.len()).map(move |led| {
            let Point { x, y } = self.wiring.place(led);
            let index = usize::try_from(y * self.size.width as i32 + x).ok().filter(|_| x >= 0);
            index.map_or([0; 3], |index| level(self.pixels[index], gain))
        })
    }

    /// The level of white in this frame, in 256ths.
    fn gain(&self) -> u32 {
        let (mut light, mut lit) = (0, 0);
        for pixel in self.pixels.iter().filter(|&&pixel| pixel != [0; 3]) {
            let sum: u32 = pixel.iter().map(|&value| u32::from(LIGHT[usize::from(value)])).sum();
            (light, lit) = (light + u64::from(sum), lit + 1);
        }
        // Each LED may be raised to level 1, which comes out of the budget first.
        let budget = u64::from(self.budget.saturating_sub(lit));
        ((budget << 24) / light.max(1)).min((u64::from(self.brightest) << 8) + 255) as u32
    }
}

#[inline]
fn level(pixel: [u8; 3], gain: u32) -> [u8; 3] {
    let mut levels = pixel.map(|value| ((u32::from(LIGHT[usize::from(value)]) * gain) >> 24) as u8);
    let brightest = pixel[0].max(pixel[1]).max(pixel[2]);
    if levels == [0; 3] && brightest >= VISIBLE && gain > 255 {
        levels[pixel.iter().position(|&value| value == brightest).unwrap_or(0)] = 1;
    }
    levels
}

impl<const PIXELS: usize> OriginDimensions for Matrix<PIXELS> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<const PIXELS: usize> DrawTarget for Matrix<PIXELS> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            if (x as u32) < self.size.width && (y as u32) < self.size.height {
                self.pixels[(y as u32 * self.size.width + x as u32) as usize] =
                    [color.r(), color.g(), color.b()];
            }
        }
        Ok(())
    }
}
