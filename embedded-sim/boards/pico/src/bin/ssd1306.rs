//! The firmware for an SSD1306 of 128x64 on I2C.
//!
//! The controller takes eight rows at once, so the driver gathers a frame's changes in 1 KB.

#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_hal::i2c::I2c;
use siltbox_embedded::{DrawError, Error, Layout, Programme, Stage};
use siltbox_pico::hal::fugit::HertzU32;
use siltbox_pico::hal::gpio::{FunctionI2C, PullUp};
use siltbox_pico::{Bus, Card, Panel, Spare, freed_clock, hal};
use ssd1306::mode::BufferedGraphicsMode;
use ssd1306::prelude::*;
use ssd1306::{I2CDisplayInterface, Ssd1306};

/// The usual one, and that of modules which are jumpered to 0x7A.
const ADDRESSES: [u8; 2] = [0x3c, 0x3d];

/// The controller's shortest clock cycle is 2.5 µs.
const CLOCK: HertzU32 = HertzU32::kHz(400);

struct Oled<B> {
    driver: Ssd1306<I2CInterface<B>, DisplaySize128x64, BufferedGraphicsMode<DisplaySize128x64>>,
    /// Whether it has been set up, and has answered ever since.
    awake: bool,
}

fn connect(mut spare: Spare<'_>) -> impl Panel + use<> {
    let (sda, scl) = spare.gp4_and_gp5.take().expect("nothing else has them");
    let (sda, scl) = (sda.reconfigure::<FunctionI2C, PullUp>(), freed_clock(scl, &mut spare.timer));
    let mut bus = Bus::new(spare.i2c, |block| {
        hal::I2C::i2c0(block, sda, scl, CLOCK, &mut spare.resets, spare.clock)
    });
    let address = ADDRESSES.into_iter().find(|&address| bus.answers(address));
    let interface = I2CDisplayInterface::new_custom_address(bus, address.unwrap_or(ADDRESSES[0]));
    let driver = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0);
    let mut driver = driver.into_buffered_graphics_mode();
    Oled { awake: driver.init().is_ok(), driver }
}

impl<B: I2c> Panel for Oled<B> {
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

    fn card(&mut self, card: Card<'_>) -> bool {
        self.awake &= card.draw(&mut self.driver).is_ok() && self.driver.flush().is_ok();
        false
    }

    fn trouble(&self) -> Option<&'static str> {
        (!self.awake).then_some("No SSD1306 answers. Its SDA belongs on GP4, and its SCL on GP5")
    }
}

#[hal::entry]
fn main() -> ! {
    siltbox_pico::run(Programme::new(Layout::new::<BinaryColor>(128, 64)), connect)
}
