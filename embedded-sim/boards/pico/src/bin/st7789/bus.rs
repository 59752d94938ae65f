//! The panel's SPI bus: commands by the processor, and pixels by DMA from two buffers in turn.
//!
//! The pin that tells commands from data changes only while the bus is silent.

use core::convert::Infallible;
use core::iter::repeat_n;

use cortex_m::singleton;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use mipidsi::interface::{Interface, InterfaceKind};
use rp2040_hal::dma::single_buffer::{Config, Transfer};
use rp2040_hal::dma::{CH0, Channel};
use rp2040_hal::gpio::bank0::{Gpio8, Gpio10, Gpio11};
use rp2040_hal::gpio::{FunctionSioOutput, FunctionSpi, Pin, PullDown};
use rp2040_hal::pac::SPI1;
use rp2040_hal::spi::Enabled;

type Pins = (Pin<Gpio11, FunctionSpi, PullDown>, Pin<Gpio10, FunctionSpi, PullDown>);
type Spi = rp2040_hal::Spi<Enabled, SPI1, Pins, 8>;
type DataPin = Pin<Gpio8, FunctionSioOutput, PullDown>;

/// A row of tiles across the panel at scale 2, in pairs of pixels, so that it is aligned.
type Buffer = [u32; 240 * 8 / 2];

/// A buffer, and how many of its bytes are to be sent.
struct Load(&'static mut Buffer, usize);

#[allow(unsafe_code, reason = "DMA reads through a pointer")]
// SAFETY: the bytes lie within the buffer, which is static and owned by the transfer.
unsafe impl embedded_dma::ReadBuffer for Load {
    type Word = u8;

    unsafe fn read_buffer(&self) -> (*const u8, usize) {
        (self.0.as_ptr().cast(), self.1.min(size_of_val(self.0)))
    }
}

enum Line {
    Silent(Channel<CH0>, Load, Spi),
    Sending(Transfer<Channel<CH0>, Load, Spi>),
}

pub struct Bus {
    /// Absent only while it changes.
    line: Option<Line>,
    /// The buffer that DMA does not have.
    spare: &'static mut Buffer,
    data: DataPin,
}

impl Bus {
    pub fn new(spi: Spi, channel: Channel<CH0>, data: DataPin) -> Self {
        let buffers = singleton!(: [Buffer; 2] = [[0; _]; 2]);
        let [first, spare] = buffers.expect("there is one panel");
        Self { line: Some(Line::Silent(channel, Load(first, 0), spi)), spare, data }
    }

    /// The buffer to fill next.
    pub fn buffer(&mut self) -> &mut [u16] {
        bytemuck::cast_slice_mut(self.spare)
    }

    /// Starts to send the first `len` bytes of that buffer.
    pub fn send_buffer(&mut self, len: usize) {
        let (channel, Load(sent, _), spi) = self.take();
        let load = Load(core::mem::replace(&mut self.spare, sent), len);
        self.line = Some(Line::Sending(Config::new(channel, load, spi).start()));
    }

    fn take(&mut self) -> (Channel<CH0>, Load, Spi) {
        match self.line.take().expect("the line is put back after each use") {
            Line::Silent(channel, load, spi) => (channel, load, spi),
            Line::Sending(transfer) => transfer.wait(),
        }
    }

    /// Sends bytes to the last bit.
    fn write(&mut self, is_data: bool, bytes: &[u8]) -> Result<(), Infallible> {
        let (channel, load, mut spi) = self.take();
        // DMA is done when the last byte is in the queue, not on the wire.
        spi.flush()?;
        self.data.set_state(is_data.into())?;
        spi.write(bytes)?;
        spi.flush()?;
        self.line = Some(Line::Silent(channel, load, spi));
        Ok(())
    }
}

impl Interface for Bus {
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
