//! The firmware for an ST7789 of 240x240, wired as on Waveshare's Pico-LCD-1.3.
//!
//! If the test pattern looks wrong, the constants at the top are what to change.

#![no_std]
#![no_main]

mod queue;
mod wire;

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::digital::PinState;
use mipidsi::Builder;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use rp2040_hal::Spi;
use rp2040_hal::dma::DMAExt;
use rp2040_hal::fugit::HertzU32;
use siltbox_embedded::{Error, Layout, Stage};
use siltbox_pico::{Card, Panel, Spare};

use crate::queue::{Job, Rows};
use crate::wire::Wire;

const SIZE: Size = Size::new(240, 240);

/// Where the glass starts in the controller's memory of 240x320, once that is turned. For 240x240
/// it is (0, 80) at 180 degrees and (80, 0) at 270.
const OFFSET: Point = Point::new(0, 0);
const ROTATION: Rotation = Rotation::Deg90;
const INVERSION: ColorInversion = ColorInversion::Inverted;
const ORDER: ColorOrder = ColorOrder::Rgb;

/// The controller's shortest write cycle is 16 ns. Long wires may need half of this.
const CLOCK: HertzU32 = HertzU32::kHz(62_500);

/// The panel, once the queue has its bus.
struct Tft;

impl Tft {
    fn connect(mut spare: Spare) -> Self {
        let pins = (spare.mosi.into_function(), spare.sck.into_function());
        // Mode 3 works on modules without a CS pin too, and has no pause between bytes.
        let mut spi = Spi::new(spare.spi, pins).init(
            &mut spare.resets,
            spare.clock,
            CLOCK,
            embedded_hal::spi::MODE_3,
        );
        // Selected once the clock idles high, and for good: the panel has the bus to itself.
        spare.cs.into_push_pull_output_in_state(PinState::Low);
        let mut data = spare.dc.into_push_pull_output();
        Builder::new(ST7789, Wire { spi: &mut spi, data: &mut data })
            .orientation(Orientation::new().rotate(ROTATION))
            .invert_colors(INVERSION)
            .color_order(ORDER)
            .reset_pin(spare.reset.into_push_pull_output())
            .init(&mut spare.timer)
            .expect("neither the bus nor a pin can fail");
        spare.backlight.into_push_pull_output_in_state(PinState::High);
        queue::start(spi, data, spare.dma.split(&mut spare.resets).ch0);
        Self
    }
}

fn open(area: Rectangle) {
    queue::push(Job::Open(area.translate(OFFSET)));
}

impl Panel for Tft {
    const LAYOUT: Layout = Layout::new::<Rgb565>(SIZE.width, SIZE.height);

    #[inline(never)]
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        let mut changes = stage.changes()?;
        while let Some(patch) = changes.next_patch() {
            open(patch.area());
            let (mut rows, repeats) = patch.distinct_rgb565();
            let row = 2 * patch.area().size.width as usize;
            while !rows.is_empty() {
                let buffer = queue::buffer();
                let len = rows.read(bytemuck::cast_slice_mut(buffer)).map_or(0, <[u8]>::len);
                queue::push(Job::Send(Rows::new(buffer, len, row, repeats)));
            }
        }
        queue::push(Job::Close);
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
        pixels.into_iter().try_for_each(|Pixel(at, color)| {
            self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), color)
        })
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if !area.is_zero_sized() {
            let (buffer, width) = (queue::buffer(), area.size.width as usize);
            bytemuck::cast_slice_mut(buffer)[..width].fill(color.into_storage().to_be());
            open(area);
            queue::push(Job::Send(Rows::new(buffer, 2 * width, 2 * width, area.size.height)));
        }
        Ok(())
    }
}

#[rp2040_hal::entry]
fn main() -> ! {
    siltbox_pico::run(Tft::connect)
}
