//! The firmware for an SSD1306 of 128x64 on I2C.
//!
//! The controller takes eight rows at once, so the driver gathers a frame's changes in 1 KB.

#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_hal::i2c::I2c;
use rp2040_hal::I2C;
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::{FunctionI2C, PullUp};
use siltbox_embedded::{DrawError, Error, Layout, Stage};
use siltbox_pico::{Card, Panel, Spare};
use ssd1306::mode::BufferedGraphicsMode;
use ssd1306::prelude::*;
use ssd1306::{I2CDisplayInterface, Ssd1306};

/// Modules that are jumpered to 0x7A answer at 0x3D.
const ADDRESS: u8 = 0x3c;

/// The controller's shortest clock cycle is 2.5 µs.
const CLOCK: HertzU32 = HertzU32::kHz(400);

struct Oled<B> {
    driver: Ssd1306<I2CInterface<B>, DisplaySize128x64, BufferedGraphicsMode<DisplaySize128x64>>,
    /// Whether it has been set up, and has answered ever since.
    awake: bool,
}

fn connect(mut spare: Spare) -> impl Panel {
    let sda = spare.sda.reconfigure::<FunctionI2C, PullUp>();
    let scl = spare.scl.reconfigure::<FunctionI2C, PullUp>();
    let bus = I2C::i2c0(spare.i2c, sda, scl, CLOCK, &mut spare.resets, spare.clock);
    let interface = I2CDisplayInterface::new_custom_address(bus, ADDRESS);
    let driver = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0);
    let mut driver = driver.into_buffered_graphics_mode();
    Oled { awake: driver.init().is_ok(), driver }
}

impl<B: I2c> Panel for Oled<B> {
    const LAYOUT: Layout = Layout::new::<BinaryColor>(128, 64);

    #[inline(never)]
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error> {
        if !self.awake {
            // A loose wire may have cut its power too.
            self.awake = self.driver.init().is_ok();
            stage.invalidate();
        }
        match stage.draw(&mut self.driver) {
            Err(DrawError::Scene(error)) => return Err(error),
            drawn => self.awake &= drawn.is_ok() && self.driver.flush().is_ok(),
        }
        Ok(())
    }

    fn card(&mut self, card: Card<'_>) {
        self.awake &= card.draw(&mut self.driver).is_ok() && self.driver.flush().is_ok();
    }
}

#[rp2040_hal::entry]
fn main() -> ! {
    siltbox_pico::run(connect)
}
