//! Counts the bytes that a real driver would send for what is drawn on a display.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// How a panel is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// As `mipidsi` does it: a window for each rectangle, then its pixels.
    Spi,
    /// As `ssd1306` does it: once a frame, the pages of eight rows round all that changed.
    I2c,
    /// LEDs, which take so many bytes in every frame, on a bus of this name.
    Whole(&'static str, u64),
}

/// Three commands, two of which have four bytes of coordinates.
const SPI_WINDOW: u64 = 11;

/// Two transfers, each of an address, a control byte, a command and two coordinates.
const I2C_WINDOW: u64 = 10;

/// The data in one transfer, before which come an address and a control byte.
const I2C_CHUNK: u64 = 16;

impl Bus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spi => "SPI",
            Self::I2c => "I2C",
            Self::Whole(name, _) => name,
        }
    }

    /// On I2C each byte is acknowledged.
    pub fn clocks_per_byte(self) -> u32 {
        match self {
            Self::Spi | Self::Whole(..) => 8,
            Self::I2c => 9,
        }
    }

    /// The bytes of a frame that consists of these rectangles.
    pub fn bytes(self, areas: &[Rectangle], bits_per_pixel: usize) -> u64 {
        // Pixels of more than a byte are padded to whole bytes.
        let bits =
            if bits_per_pixel > 8 { bits_per_pixel.next_multiple_of(8) } else { bits_per_pixel };
        let data = |width: u32, height: u32| (u64::from(width * height) * bits as u64).div_ceil(8);
        match self {
            Self::Whole(_, bytes) => bytes,
            Self::Spi => {
                areas.iter().map(|area| SPI_WINDOW + data(area.size.width, area.size.height)).sum()
            }
            Self::I2c => {
                let corners =
                    areas.iter().filter_map(|area| Some((area.top_left, area.bottom_right()?)));
                let all = corners.reduce(|a, b| (a.0.component_min(b.0), a.1.component_max(b.1)));
                all.map_or(0, |(first, last)| {
                    let page = data((last.x - first.x + 1) as u32, 8);
                    let pages = (last.y / 8 - first.y / 8 + 1) as u64;
                    I2C_WINDOW + pages * (page + 2 * page.div_ceil(I2C_CHUNK))
                })
            }
        }
    }
}

/// A display that notes the rectangles that are drawn on it.
pub struct Meter<D> {
    pub display: D,
    pub areas: Vec<Rectangle>,
}

impl<D: Dimensions> Dimensions for Meter<D> {
    fn bounding_box(&self) -> Rectangle {
        self.display.bounding_box()
    }
}

impl<D: DrawTarget> DrawTarget for Meter<D> {
    type Color = D::Color;
    type Error = D::Error;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), D::Error>
    where
        I: IntoIterator<Item = Pixel<D::Color>>,
    {
        let note = |pixel: &Pixel<_>| self.areas.push(Rectangle::new(pixel.0, Size::new(1, 1)));
        self.display.draw_iter(pixels.into_iter().inspect(note))
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), D::Error>
    where
        I: IntoIterator<Item = D::Color>,
    {
        self.areas.push(*area);
        self.display.fill_contiguous(area, colors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_far_dots_cost_an_oled_its_whole_memory_and_a_tft_two_windows() {
        let dots = [(0, 0), (127, 63)].map(|at| Rectangle::new(at.into(), Size::new(1, 1)));
        assert_eq!(Bus::I2c.bytes(&dots, 1), 10 + 1024 + 64 * 2);
        assert_eq!(Bus::Spi.bytes(&dots, 16), 2 * (11 + 2));
        assert_eq!([Bus::I2c, Bus::Spi].map(|bus| bus.bytes(&[], 1)), [0, 0]);
    }
}
