//! The firmware for an ST7789 of 240x240, wired as on Waveshare's Pico-LCD-1.3.
//!
//! If the test pattern looks wrong, the constants at the top are what to change.

#![no_std]
#![no_main]

mod bus;

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::digital::PinState;
use mipidsi::Builder;
use mipidsi::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, WriteMemoryStart};
use mipidsi::interface::Interface;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use rp2040_hal::Spi;
use rp2040_hal::dma::DMAExt;
use rp2040_hal::fugit::HertzU32;
use siltbox_embedded::{Error, Layout, Stage};
use siltbox_pico::{Card, Panel, Spare};

use crate::bus::Bus;

const SIZE: Size = Size::new(240, 240);

/// Where the glass starts in the controller's memory of 240x320, once that is turned. For 240x240
/// it is (0, 80) at 180 degrees and (80, 0) at 270.
const OFFSET: Point = Point::new(0, 0);
const ROTATION: Rotation = Rotation::Deg90;
const INVERSION: ColorInversion = ColorInversion::Inverted;
const ORDER: ColorOrder = ColorOrder::Rgb;

/// The controller's shortest write cycle is 16 ns. Long wires may need half of this.
const CLOCK: HertzU32 = HertzU32::kHz(62_500);

struct Tft(Bus);

impl Tft {
    fn connect(mut spare: Spare) -> Self {
        let pins = (spare.mosi.into_function(), spare.sck.into_function());
        // Mode 3 works on modules without a CS pin too, and has no pause between bytes.
        let spi = Spi::new(spare.spi, pins).init(
            &mut spare.resets,
            spare.clock,
            CLOCK,
            embedded_hal::spi::MODE_3,
        );
        // Selected once the clock idles high, and for good: the panel has the bus to itself.
        spare.cs.into_push_pull_output_in_state(PinState::Low);
        let channel = spare.dma.split(&mut spare.resets).ch0;
        let mut bus = Bus::new(spi, channel, spare.dc.into_push_pull_output());
        Builder::new(ST7789, &mut bus)
            .orientation(Orientation::new().rotate(ROTATION))
            .invert_colors(INVERSION)
            .color_order(ORDER)
            .reset_pin(spare.reset.into_push_pull_output())
            .init(&mut spare.timer)
            .expect("neither the bus nor a pin can fail");
        spare.backlight.into_push_pull_output_in_state(PinState::High);
        Self(bus)
    }

    /// Makes the pixels that follow fill an area, which is not empty.
    fn open(&mut self, area: Rectangle) -> Result<(), Infallible> {
        let first = area.top_left + OFFSET;
        let last = first + area.size - Point::new(1, 1);
        self.0.write_command(SetColumnAddress::new(first.x as u16, last.x as u16))?;
        self.0.write_command(SetPageAddress::new(first.y as u16, last.y as u16))?;
        self.0.write_command(WriteMemoryStart)
    }
}

impl Panel for Tft {
    const LAYOUT: Layout = Layout::new::<Rgb565>(SIZE.width, SIZE.height);

    #[inline(never)]
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        let mut changes = stage.changes()?;
        while let Some(patch) = changes.next_patch() {
            let (mut rows, mut window) = (patch.rgb565(), Some(patch.area()));
            // Rows are converted while those before them are still on their way.
            while let Some(len) = rows.read(self.0.buffer()).map(<[u8]>::len) {
                let Ok(()) = window.take().map_or(Ok(()), |area| self.open(area));
                self.0.send_buffer(len);
            }
        }
        Ok(())
    }

    fn card(&mut self, card: Card<'_>) {
        let Ok(()) = card.draw(self);
    }
}

impl OriginDimensions for Tft {
    fn size(&self) -> Size {
        SIZE
    }
}

/// A pixel at a time, which is quick enough for still pictures.
impl DrawTarget for Tft {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let all = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| all.contains(pixel.0)) {
            self.open(Rectangle::new(at, Size::new(1, 1)))?;
            self.0.send_pixels([color.into_storage().to_be_bytes()])?;
        }
        Ok(())
    }

    fn clear(&mut self, color: Rgb565) -> Result<(), Infallible> {
        self.open(self.bounding_box())?;
        self.0.send_repeated_pixel(color.into_storage().to_be_bytes(), SIZE.width * SIZE.height)
    }
}

#[rp2040_hal::entry]
fn main() -> ! {
    siltbox_pico::run(Tft::connect)
}
