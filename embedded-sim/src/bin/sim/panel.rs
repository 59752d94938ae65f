//! The panels that the simulator knows by name, and their colours.

use embedded_graphics::pixelcolor::raw::ToBytes;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use siltbox_embedded::{Ink, Matrix, Wiring};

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

/// What a panel is, besides its size and its colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Screen,
    Round,
    Leds,
    /// Two matrices, corner to corner.
    Diamonds,
}

#[derive(Clone, Copy)]
pub struct Panel {
    pub size: Size,
    pub depth: Depth,
    pub bus: Bus,
    pub bus_khz: u32,
    pub form: Form,
    /// What the firmware keeps its LEDs to.
    pub limits: Option<Limits>,
}

/// The arguments of [`Matrix::with_brightness`] and [`Matrix::with_power`].
#[derive(Clone, Copy)]
pub struct Limits(u8, u32, u32);

/// The clocks of the screens are the fastest that their controllers are rated for in writing: cycles
/// of 16, 66 and 100 ns, and the fast mode of I2C. Many modules work beyond them. The others are
/// those of the firmware.
pub const PANELS: [(&str, Panel); 9] = [
    ("st7789", Panel::spi(240, 240, 62_500)),
    ("st7735", Panel::spi(160, 128, 15_000)),
    ("ili9341", Panel::spi(320, 240, 10_000)),
    ("ssd1306", Panel { depth: Depth::Mono, bus: Bus::I2c, ..Panel::spi(128, 64, 400) }),
    ("gc9a01", Panel { form: Form::Round, ..Panel::spi(240, 240, 50_000) }),
    (
        "ws2812",
        Panel::leds(Panel::spi(16, 16, 769), Bus::Whole("one wire", 768), Limits(64, 200, 20)),
    ),
    // A byte for each of the 8 bits of two LEDs, and six of its bits at once.
    (
        "hub75",
        Panel::leds(
            Panel::spi(64, 32, 100_000),
            Bus::Whole("HUB75", 8192),
            Limits(255, 1_500_000, 650),
        ),
    ),
    ("max7219", Panel { form: Form::Leds, ..Panel::max7219(8, 16) }),
    ("max7219-diamonds", Panel { form: Form::Diamonds, ..Panel::max7219(16, 16) }),
];

impl Panel {
    /// A panel that is known only by its size, on a clock that all of the screens take.
    pub const fn of_size(size: Size) -> Self {
        Self::spi(size.width, size.height, 10_000)
    }

    const fn spi(width: u32, height: u32, bus_khz: u32) -> Self {
        let size = Size::new(width, height);
        Self {
            size,
            depth: Depth::Rgb565,
            bus: Bus::Spi,
            bus_khz,
            form: Form::Screen,
            limits: None,
        }
    }

    const fn leds(self, bus: Bus, limits: Limits) -> Self {
        Self { depth: Depth::Rgb888, bus, form: Form::Leds, limits: Some(limits), ..self }
    }

    const fn max7219(width: u32, height: u32) -> Self {
        Self { depth: Depth::Mono, bus: Bus::Whole("SPI", 52), ..Self::spi(width, height, 1000) }
    }

    /// The bytes that a frame's checksum covers: its raw pixels, or the levels of its LEDs.
    pub fn raw<C: Color>(&self, display: &SimulatorDisplay<C>) -> Vec<u8> {
        match (self.limits, self.size.into()) {
            (Some(limits), (16, 16)) => levels::<C, { 16 * 16 }>(display, limits),
            (Some(limits), (64, 32)) => levels::<C, { 64 * 32 }>(display, limits),
            _ => display.to_be_bytes(),
        }
    }
}

fn levels<C: Color, const PIXELS: usize>(display: &SimulatorDisplay<C>, limits: Limits) -> Vec<u8> {
    let (Size { width, height }, Limits(brightness, supply, channel)) = (display.size(), limits);
    let matrix = Matrix::<PIXELS>::new(Wiring::rows(width, height));
    let mut matrix = matrix.with_brightness(brightness).with_power(supply, channel);
    let pixels = display.bounding_box().points().map(|at| Pixel(at, display.get_pixel(at).into()));
    let Ok(()) = matrix.draw_iter(pixels);
    matrix.levels().flatten().collect()
}
