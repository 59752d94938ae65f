//! A chain of MAX7219, each with 8x8 LEDs: DIN is GP11, CLK GP10 and CS GP9.

use embedded_hal::digital::{OutputPin, PinState};
use embedded_hal::spi::{MODE_0, SpiBus};

use crate::hal::fugit::HertzU32;
use crate::hal::gpio::bank0::{Gpio9, Gpio10, Gpio11};
use crate::hal::gpio::{FunctionSioOutput, FunctionSpi, Pin, PullDown};
use crate::hal::{Spi, pac, spi};
use crate::{Driver, Spare};

/// A tenth of what the chip takes, for long wires and 3.3 V at its inputs.
const CLOCK: HertzU32 = HertzU32::MHz(1);

/// From 0 to 15.
const INTENSITY: u8 = 2;

/// Registers and their values: no test, no digits, all eight rows, the intensity, and awake. Noise
/// can upset them, so they go out with every frame.
const SETTINGS: [[u8; 2]; 5] = [[0x0f, 0], [0x09, 0], [0x0b, 7], [0x0a, INTENSITY], [0x0c, 1]];

type Pins = (Pin<Gpio11, FunctionSpi, PullDown>, Pin<Gpio10, FunctionSpi, PullDown>);

pub struct Max7219<const CHIPS: usize> {
    bus: Spi<spi::Enabled, pac::SPI1, Pins, 8>,
    load: Pin<Gpio9, FunctionSioOutput, PullDown>,
}

impl<const CHIPS: usize> Max7219<CHIPS> {
    pub fn connect(mut spare: Spare<'_>) -> Self {
        let pins = (spare.mosi.into_function(), spare.sck.into_function());
        let bus = Spi::new(spare.spi, pins).init(&mut spare.resets, spare.clock, CLOCK, MODE_0);
        Self { bus, load: spare.cs.into_push_pull_output_in_state(PinState::High) }
    }

    /// Sets a register in each chip. What is sent first ends up in the last one.
    fn write(&mut self, mut words: [[u8; 2]; CHIPS]) {
        words.reverse();
        let Ok(()) = self.load.set_low();
        let Ok(()) = self.bus.write(words.as_flattened()).and_then(|()| self.bus.flush());
        let Ok(()) = self.load.set_high();
        // It has to stay high for 50 ns.
        cortex_m::asm::delay(40);
    }
}

impl<const CHIPS: usize> Driver for Max7219<CHIPS> {
    fn send(&mut self, levels: impl Iterator<Item = [u8; 3]>) {
        let mut rows = [[0_u8; 8]; CHIPS];
        for (led, level) in levels.enumerate() {
            rows[led / 64][led / 8 % 8] |= u8::from(level != [0; 3]) << (7 - led % 8);
        }
        SETTINGS.into_iter().for_each(|setting| self.write([setting; CHIPS]));
        (0..8).for_each(|row| self.write(rows.map(|rows| [row as u8 + 1, rows[row]])));
    }
}
