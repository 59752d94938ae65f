//! The panels that the simulator knows by name, and their colours.

use embedded_graphics::pixelcolor::raw::ToBytes;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::Size;
use siltbox_embedded::Ink;

use crate::bus::Bus;

/// The colour of a panel that can be simulated.
pub trait Color:
    Ink + Into<Rgb888> + From<Rgb888> + From<BinaryColor> + ToBytes<Bytes: AsRef<[u8]>>
{
}

impl<C> Color for C where
    C: Ink + Into<Rgb888> + From<Rgb888> + From<BinaryColor> + ToBytes<Bytes: AsRef<[u8]>>
{
}

/// The colours of a panel.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Depth {
    #[value(alias = "1")]
    Mono,
    #[value(aliases = ["gray2", "2"])]
    Grey2,
    #[value(aliases = ["gray4", "4"])]
    Grey4,
    #[value(aliases = ["gray8", "grey", "gray", "8"])]
    Grey8,
    #[value(alias = "16")]
    Rgb565,
    #[value(alias = "18")]
    Rgb666,
    #[value(alias = "24")]
    Rgb888,
}

#[derive(Clone, Copy)]
pub struct Panel {
    pub size: Size,
    pub depth: Depth,
    pub bus: Bus,
    pub bus_khz: u32,
}

/// The clocks are the fastest that the controllers are rated for in writing: cycles of 16, 66 and
/// 100 ns, and the fast mode of I2C. Many modules work beyond them.
pub const PANELS: [(&str, Panel); 4] = [
    ("st7789", Panel::spi(Size::new(240, 240), 62_500)),
    ("st7735", Panel::spi(Size::new(160, 128), 15_000)),
    ("ili9341", Panel::spi(Size::new(320, 240), 10_000)),
    (
        "ssd1306",
        Panel { size: Size::new(128, 64), depth: Depth::Mono, bus: Bus::I2c, bus_khz: 400 },
    ),
];

impl Panel {
    /// A panel that is known only by its size, on a clock that all of the above take.
    pub const fn of_size(size: Size) -> Self {
        Self::spi(size, 10_000)
    }

    const fn spi(size: Size, bus_khz: u32) -> Self {
        Self { size, depth: Depth::Rgb565, bus: Bus::Spi, bus_khz }
    }
}
