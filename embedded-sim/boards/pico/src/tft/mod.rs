//! A colour screen on SPI1, whichever its controller: DC is GP8, CS GP9, SCK GP10, MOSI GP11, RES
//! GP12 and the backlight GP13.

mod queue;
mod wire;

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::digital::PinState;
use mipidsi::Builder;
use mipidsi::models::Model;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation};
use siltbox_embedded::{Error, Layout, Stage};

use self::queue::{Job, Rows};
use self::wire::Wire;
use crate::hal::Spi;
use crate::hal::dma::DMAExt;
use crate::hal::fugit::HertzU32;
use crate::{Card, Panel, Spare};

/// How a module's glass is joined to its controller.
#[derive(Clone, Copy)]
pub struct Glass {
    /// Once it is turned.
    pub size: Size,
    /// Where the glass starts in the controller's memory, once that is turned.
    pub offset: Point,
    pub orientation: Orientation,
    pub inversion: ColorInversion,
    pub order: ColorOrder,
    /// The fastest clock to use. Long wires may need half of it.
    pub clock: HertzU32,
}

impl Glass {
    pub const fn layout(&self) -> Layout {
        Layout::new::<Rgb565>(self.size.width, self.size.height)
    }
}

/// The screen, once the queue has its bus.
pub struct Tft(Glass);

impl Tft {
    pub fn connect(
        mut spare: Spare<'_>,
        model: impl Model<ColorFormat = Rgb565>,
        glass: Glass,
    ) -> Self {
        let pins = (spare.mosi.into_function(), spare.sck.into_function());
        // Mode 3 works on modules without a CS pin too, and has no pause between bytes.
        let mode = embedded_hal::spi::MODE_3;
        let mut spi =
            Spi::new(spare.spi, pins).init(&mut spare.resets, spare.clock, glass.clock, mode);
        // Selected once the clock idles high, and for good: the panel has the bus to itself.
        spare.cs.into_push_pull_output_in_state(PinState::Low);
        let mut data = spare.dc.into_push_pull_output();
        Builder::new(model, Wire { spi: &mut spi, data: &mut data })
            .orientation(glass.orientation)
            .invert_colors(glass.inversion)
            .color_order(glass.order)
            .reset_pin(spare.reset.into_push_pull_output())
            .init(&mut spare.timer)
            .expect("neither the bus nor a pin can fail");
        spare.backlight.into_push_pull_output_in_state(PinState::High);
        queue::start(spi, data, spare.dma.split(&mut spare.resets).ch0);
        Self(glass)
    }

    fn open(&self, area: Rectangle) {
        queue::push(Job::Open(area.translate(self.0.offset)));
    }
}

impl Panel for Tft {
    #[inline(never)]
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        let mut changes = stage.changes()?;
        while let Some(patch) = changes.next_patch() {
            self.open(patch.area());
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

    fn card(&mut self, card: Card<'_>) -> bool {
        let Ok(has_more) = card.draw(self);
        has_more
    }
}

impl OriginDimensions for Tft {
    fn size(&self) -> Size {
        self.0.size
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
            self.open(area);
            queue::push(Job::Send(Rows::new(buffer, 2 * width, 2 * width, area.size.height)));
        }
        Ok(())
    }
}
