//! The panel's SPI bus while the processor drives it: commands, and their arguments.
//!
//! The pin that tells commands from data changes only while the bus is silent.

use core::convert::Infallible;
use core::iter::repeat_n;

use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use mipidsi::interface::{Interface, InterfaceKind};

use crate::hal::gpio::bank0::{Gpio8, Gpio10, Gpio11};
use crate::hal::gpio::{FunctionSioOutput, FunctionSpi, Pin, PullDown};
use crate::hal::pac::SPI1;
use crate::hal::spi::Enabled;

type Pins = (Pin<Gpio11, FunctionSpi, PullDown>, Pin<Gpio10, FunctionSpi, PullDown>);
pub type Spi = crate::hal::Spi<Enabled, SPI1, Pins, 8>;
pub type DataPin = Pin<Gpio8, FunctionSioOutput, PullDown>;

pub struct Wire<'w> {
    pub spi: &'w mut Spi,
    pub data: &'w mut DataPin,
}

impl Wire<'_> {
    /// Sends bytes to the last bit.
    fn write(&mut self, is_data: bool, bytes: &[u8]) -> Result<(), Infallible> {
        // DMA is done when its last byte is in the queue, not on the wire.
        self.spi.flush()?;
        self.data.set_state(is_data.into())?;
        self.spi.write(bytes)?;
        self.spi.flush()
    }
}

impl Interface for Wire<'_> {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        self.write(false, &[command])?;
        self.write(true, arguments)
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|pixel| self.write(true, &pixel))
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels(repeat_n(pixel, count as usize))
    }
}
