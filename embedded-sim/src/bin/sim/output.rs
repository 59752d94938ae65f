//! Where the frames go: images, checksums, and the report on the bus. None keeps a frame.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded_graphics::pixelcolor::raw::{RawData, ToBytes};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};
use image::{ImageFormat, RgbImage};
use serde_json::json;
use siltbox_embedded::{Ink, Show, Stage};

use crate::bus::Meter;
use crate::cli::Arguments;

/// The colour of a panel that can be simulated.
pub trait Color:
    Ink + Into<Rgb888> + From<Rgb888> + From<BinaryColor> + ToBytes<Bytes: AsRef<[u8]>>
{
}

impl<C> Color for C where
    C: Ink + Into<Rgb888> + From<Rgb888> + From<BinaryColor> + ToBytes<Bytes: AsRef<[u8]>>
{
}

/// The longest side of an enlarged image.
const MAX_SIDE: u32 = 8192;

/// How fast the palette of a GIF's frame is chosen, from 1 (best) to 30.
const GIF_SPEED: i32 = 10;

pub struct Output<'a, C> {
    pub panel: Meter<SimulatorDisplay<C>>,
    arguments: &'a Arguments,
    gif: Option<gif::Encoder<BufWriter<File>>>,
    checksums: Option<BufWriter<File>>,
    frames: u64,
    /// The bytes of all frames, and of the largest.
    bytes: u64,
    most: u64,
    /// What is known of the last show.
    last: serde_json::Map<String, serde_json::Value>,
}

fn create(path: &Path) -> Result<BufWriter<File>> {
    File::create(path).map(BufWriter::new).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl<'a, C: Color> Output<'a, C> {
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        let (size, zoom) = (arguments.panel().size, arguments.zoom.unwrap_or(1));
        let side = size.width.max(size.height) * zoom;
        ensure!(
            side <= MAX_SIDE,
            "--zoom {zoom} makes a side of {side}, and the most is {MAX_SIDE}"
        );
        let display = SimulatorDisplay::new(Size::new(size.width, size.height));
        Ok(Self {
            panel: Meter { display, areas: Vec::new() },
            arguments,
            gif: None,
            checksums: arguments.checksums.as_deref().map(create).transpose()?,
            frames: 0,
            bytes: 0,
            most: 0,
            last: serde_json::Map::new(),
        })
    }

    fn image(&self) -> RgbImage {
        let settings = OutputSettingsBuilder::new().scale(self.arguments.zoom.unwrap_or(1)).build();
        let image = self.panel.display.to_rgb_output_image(&settings);
        let image = image.as_image_buffer();
        RgbImage::from_fn(image.width(), image.height(), |x, y| *image.get_pixel(x, y))
    }

    fn bytes_of(&self, areas: &[Rectangle]) -> u64 {
        self.arguments.panel().bus.bytes(areas, C::Raw::BITS_PER_PIXEL)
    }

    /// Takes what has been drawn since the last frame.
    pub fn frame(&mut self) -> Result<()> {
        let bytes = self.bytes_of(&self.panel.areas);
        self.panel.areas.clear();
        (self.bytes, self.most) = (self.bytes + bytes, self.most.max(bytes));
        if let (Some(file), Some(path)) = (&mut self.checksums, &self.arguments.checksums) {
            let checksum = crc32fast::hash(&self.panel.display.to_be_bytes());
            writeln!(file, "{checksum:08x}").with_context(|| cannot_write(path))?;
        }
        if let Some(path) = &self.arguments.gif {
            self.add_to_gif(path).with_context(|| cannot_write(path))?;
        }
        self.frames += 1;
        Ok(())
    }

    fn add_to_gif(&mut self, path: &Path) -> Result<()> {
        // Delays are in hundredths of a second, and browsers slow down one of less than two.
        let fps = u64::from(self.arguments.fps);
        let [start, end] = [self.frames, self.frames + 1].map(|frame| frame * 100 / fps / 2 * 2);
        if start == end && self.frames > 0 {
            return Ok(());
        }
        let image = self.image();
        let (width, height) = (image.width() as u16, image.height() as u16);
        let encoder = match &mut self.gif {
            Some(encoder) => encoder,
            None => {
                let file = BufWriter::new(File::create(path)?);
                let mut encoder = gif::Encoder::new(file, width, height, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                self.gif.insert(encoder)
            }
        };
        let mut frame = gif::Frame::from_rgb_speed(width, height, &image, GIF_SPEED);
        frame.delay = (end - start).max(2) as u16;
        Ok(encoder.write_frame(&frame)?)
    }

    /// Notes how a show ended.
    pub fn ended(&mut self, show: &Show<'_>, stage: &Stage<'_>) {
        let facts = [
            ("scene", json!(show.setup().scene.name())),
            ("tick", json!(stage.world().ticks())),
            ("hash", json!(format!("{:016x}", stage.world().hash()))),
            ("picture", json!(show.layout().picture().to_string())),
            ("storage_bytes", json!(show.storage_words().saturating_mul(size_of::<u64>()))),
        ];
        self.last.extend(facts.map(|(key, value)| (key.to_owned(), value)));
    }

    /// Closes the files, and prints the report.
    pub fn finish(mut self) -> Result<()> {
        if let Some(path) = &self.arguments.png {
            let mut file = create(path)?;
            self.image()
                .write_to(&mut file, ImageFormat::Png)
                .with_context(|| cannot_write(path))?;
            file.flush().with_context(|| cannot_write(path))?;
        }
        if let (Some(encoder), Some(path)) = (self.gif.take(), &self.arguments.gif) {
            let mut file = encoder.into_inner().with_context(|| cannot_write(path))?;
            file.flush().with_context(|| cannot_write(path))?;
        }
        if let (Some(file), Some(path)) = (&mut self.checksums, &self.arguments.checksums) {
            file.flush().with_context(|| cannot_write(path))?;
        }
        match writeln!(io::stdout(), "{}", self.report()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn report(&self) -> String {
        let panel = self.arguments.panel();
        let (frames, most, mean) =
            (self.frames, self.most, self.bytes.div_ceil(self.frames.max(1)));
        let whole = self.bytes_of(&[self.panel.bounding_box()]);
        let per_second = f64::from(panel.clock) * 1000.0 / f64::from(panel.bus.clocks_per_byte());
        let [mean_rate, least_rate] = [mean, most].map(|bytes| per_second / bytes.max(1) as f64);
        if self.arguments.json {
            let mut report = json!({
                "display": panel.size.to_string(),
                "bus": panel.bus.name(),
                "clock_khz": panel.clock,
                "frames": frames,
                "bytes_per_frame": mean,
                "most_bytes": most,
                "full_frame_bytes": whole,
                "bus_fps": mean_rate,
                "least_bus_fps": least_rate,
            });
            self.last.iter().for_each(|(key, value)| report[key] = value.clone());
            return report.to_string();
        }
        let show = self.last.iter().map(|(key, value)| {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            format!("{} {value}", key.replace('_', " "))
        });
        let (size, bus, megahertz) =
            (panel.size, panel.bus.name(), f64::from(panel.clock) / 1000.0);
        let text = format!(
            "{}\n\
             {frames} frames of {size}: {mean} bytes a frame, {most} at most; a full one is {whole}\n\
             {bus} at {megahertz} MHz allows {mean_rate:.0} frames a second (fps), {least_rate:.0} at worst",
            show.collect::<Vec<_>>().join(", ")
        );
        text.trim_start().to_owned()
    }
}
