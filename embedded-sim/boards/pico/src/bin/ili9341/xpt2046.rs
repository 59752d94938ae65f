//! The controller of a resistive touch film, which is asked in each frame.

use embedded_graphics::prelude::*;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;

/// Each starts a differential reading of 12 bits, after which the controller powers down.
const ALONG: u8 = 0x90;
const ACROSS: u8 = 0xd0;
const PRESSURE: u8 = 0xb0;

/// Without a touch the pressure reads next to nothing.
const LIGHTEST: i32 = 80;

/// Readings of one place that differ by more than this come from a finger that lands or lifts.
const STEADY: i32 = 60;

/// What the film reads at the edges of the picture.
#[derive(Clone, Copy)]
pub struct Edges {
    /// Whether the film's long axis is the picture's y.
    pub are_swapped: bool,
    pub left_and_right: [i32; 2],
    pub top_and_bottom: [i32; 2],
}

pub struct Xpt2046<B, C> {
    bus: B,
    select: C,
    edges: Edges,
    size: Size,
    last: Option<Point>,
}

impl<B: SpiBus, C: OutputPin> Xpt2046<B, C> {
    pub fn new(bus: B, select: C, edges: Edges, size: Size) -> Self {
        Self { bus, select, edges, size, last: None }
    }

    /// The pixel under the finger. While the readings are unsteady, it is the last one.
    pub fn touch(&mut self) -> Option<Point> {
        self.last = match self.is_pressed() {
            true => self.place().filter(|_| self.is_pressed()).or(self.last),
            false => None,
        };
        self.last
    }

    fn is_pressed(&mut self) -> bool {
        self.read(PRESSURE).is_some_and(|pressure| pressure >= LIGHTEST)
    }

    fn place(&mut self) -> Option<Point> {
        let [x, y] = if self.edges.are_swapped { [ACROSS, ALONG] } else { [ALONG, ACROSS] };
        let x = self.pixel(x, self.edges.left_and_right, self.size.width)?;
        Some(Point::new(x, self.pixel(y, self.edges.top_and_bottom, self.size.height)?))
    }

    /// By the middle one of five readings, if the three in the middle agree.
    fn pixel(&mut self, axis: u8, [first, last]: [i32; 2], pixels: u32) -> Option<i32> {
        let mut readings = [0; 5];
        for reading in &mut readings {
            *reading = self.read(axis)?;
        }
        readings.sort_unstable();
        let pixel = ((readings[2] - first) * pixels as i32).checked_div(last - first)?;
        (readings[3] - readings[1] <= STEADY).then_some(pixel.clamp(0, pixels as i32 - 1))
    }

    fn read(&mut self, command: u8) -> Option<i32> {
        let mut bytes = [command, 0, 0];
        self.select.set_low().ok()?;
        let sent = self.bus.transfer_in_place(&mut bytes).and_then(|()| self.bus.flush());
        self.select.set_high().ok().and(sent.ok())?;
        // One clock passes before the 12 bits come.
        Some(i32::from(u16::from_be_bytes([bytes[1], bytes[2]]) >> 3 & 0xfff))
    }
}
