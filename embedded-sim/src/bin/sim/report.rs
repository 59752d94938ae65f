//! What the simulator has to say at the end. The fields are the keys of `--json`.

use std::fmt::{self, Display};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use serde::Serialize;
use siltbox_embedded::{Show, Stage};

use crate::panel::Panel;

/// The bytes that went over a panel's bus.
pub struct Traffic {
    panel: Panel,
    bits_per_pixel: usize,
    frames: u64,
    /// Of all frames, and of the largest.
    total: u64,
    largest: u64,
}

impl Traffic {
    pub fn new(panel: Panel, bits_per_pixel: usize) -> Self {
        Self { panel, bits_per_pixel, frames: 0, total: 0, largest: 0 }
    }

    pub fn add_frame(&mut self, areas: &[Rectangle]) {
        let bytes = self.panel.bus.bytes(areas, self.bits_per_pixel);
        self.frames += 1;
        self.total += bytes;
        self.largest = self.largest.max(bytes);
    }

    pub fn report(&self, ending: Option<Ending>) -> Report {
        let Panel { size, bus, bus_khz, .. } = self.panel;
        let bytes_per_second = f64::from(bus_khz) * 1000.0 / f64::from(bus.clocks_per_byte());
        let rate = |bytes: u64| bytes_per_second / bytes.max(1) as f64;
        let mean = self.total.div_ceil(self.frames.max(1));
        let whole = Rectangle::new(Point::zero(), size);
        Report {
            ending,
            width: size.width,
            height: size.height,
            bus: bus.name(),
            bus_khz,
            frames: self.frames,
            bytes_per_frame: mean,
            max_bytes_per_frame: self.largest,
            bytes_per_full_frame: bus.bytes(&[whole], self.bits_per_pixel),
            bus_fps: rate(mean),
            min_bus_fps: rate(self.largest),
        }
    }
}

/// How a show ended.
#[derive(Serialize)]
pub struct Ending {
    scene: &'static str,
    tick: u64,
    hash: String,
    /// What the show needs on a board.
    storage_bytes: usize,
}

impl Ending {
    pub fn new(show: &Show<'_>, stage: &Stage<'_>) -> Self {
        Self {
            scene: show.setup().scene.name(),
            tick: stage.world().ticks(),
            hash: format!("{:016x}", stage.world().hash()),
            storage_bytes: show.storage_words().saturating_mul(size_of::<u64>()),
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    /// Of the last show. The test pattern is none.
    #[serde(flatten)]
    ending: Option<Ending>,
    width: u32,
    height: u32,
    bus: &'static str,
    bus_khz: u32,
    frames: u64,
    bytes_per_frame: u64,
    max_bytes_per_frame: u64,
    bytes_per_full_frame: u64,
    bus_fps: f64,
    min_bus_fps: f64,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Ending { scene, tick, hash, storage_bytes }) = &self.ending {
            writeln!(f, "{scene} at tick {tick}: hash {hash}")?;
            writeln!(f, "storage on a board: {} KB", storage_bytes.div_ceil(1024))?;
        }
        let Self { width, height, frames, bus, bus_fps, min_bus_fps, .. } = self;
        let plural = if *frames == 1 { "" } else { "s" };
        writeln!(
            f,
            "{frames} frame{plural} of {width}x{height}: {} bytes a frame, {} at most; a full one is {}",
            self.bytes_per_frame, self.max_bytes_per_frame, self.bytes_per_full_frame
        )?;
        let megahertz = f64::from(self.bus_khz) / 1000.0;
        write!(
            f,
            "{bus} at {megahertz} MHz allows {bus_fps:.1} frames a second, {min_bus_fps:.1} at worst"
        )
    }
}
