//! The command line, and the panels that it knows by name.

use std::path::PathBuf;

use clap::{Parser, ValueEnum, value_parser};
use siltbox_core::{SceneKind, Size};
use siltbox_embedded::{Ink, Layout, Rotation};

use crate::bus::Bus;

/// The longest side of a panel. A larger one is no small display.
const MAX_SIDE: u32 = 2048;

const EXAMPLES: &str = "\
Examples:
  siltbox-sim pour.silt --display st7789 --png last.png
  siltbox-sim --scene ocean --display ssd1306 --seconds 5 --gif ocean.gif --zoom 3
  siltbox-sim --scene sand --display 64x32 --depth rgb888 --png matrix.png --zoom 8
  siltbox-sim --display ili9341 --window";

/// Plays siltbox on a simulated small display, through the layer that firmware uses, and reports
/// what the panel's bus would carry.
#[derive(Parser)]
#[command(name = "siltbox-sim", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    /// Scripts or recordings, played in turn. Without any, the scenes are played as on a board
    #[arg(value_name = "SCRIPT")]
    pub scripts: Vec<PathBuf>,

    /// The scene to start with
    #[arg(long, value_parser = scene, conflicts_with = "scripts")]
    pub scene: Option<SceneKind>,

    /// st7789 (240x240), st7735 (160x128), ili9341 (320x240), ssd1306 (128x64), or any WxH
    #[arg(long, value_name = "NAME", default_value = "st7789", value_parser = panel)]
    display: Panel,

    /// Another size for the display
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,

    /// Another colour depth for the display
    #[arg(long, ignore_case = true)]
    depth: Option<Depth>,

    /// Another clock for the display's bus, in kHz
    #[arg(long, value_name = "KHZ", value_parser = value_parser!(u32).range(1..))]
    clock: Option<u32>,

    /// The display's pixels along one of the picture [default: by scene]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    scale: Option<u32>,

    /// Turn the picture clockwise: 0, 90, 180 or 270
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = rotation)]
    rotate: Rotation,

    /// Leave out the status bar
    #[arg(long)]
    no_status: bool,

    /// Write the last frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Write all frames
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,

    /// Enlarge the images and the window [default: 1, and 3 for a window]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=16))]
    pub zoom: Option<u32>,

    /// Frames for each second of game time
    #[arg(long, value_name = "N", default_value = "30", value_parser = value_parser!(u32).range(1..=60))]
    pub fps: u32,

    /// How long to play [default: to the end of the scripts, or else 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=86_400))]
    pub seconds: Option<u32>,

    /// Play as a board would that read these inputs, a line for each frame: MILLIS BUTTONS [X Y]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seconds", "fps", "window"])]
    pub readings: Option<PathBuf>,

    /// Write a line for each frame, with the CRC-32 of its raw pixels
    #[arg(long, value_name = "FILE")]
    pub checksums: Option<PathBuf>,

    /// Write the recording of the last show
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Draw the test pattern and nothing else
    #[arg(long, conflicts_with_all = ["scripts", "scene", "readings", "window"])]
    pub test_pattern: bool,

    /// Play in a window: arrows, Enter, space, Tab, v, n (hold for the next scene), and the mouse
    /// to tilt. Needs a build with `--features window`
    #[arg(long)]
    pub window: bool,

    /// Report as JSON
    #[arg(long)]
    pub json: bool,
}

/// The colours of a panel.
#[derive(Clone, Copy, ValueEnum)]
pub enum Depth {
    #[value(alias = "1")]
    Mono,
    #[value(aliases = ["gray2", "2"])]
    Grey2,
    #[value(aliases = ["gray4", "4"])]
    Grey4,
    #[value(aliases = ["gray8", "grey", "gray", "8"])]
    Grey8,
    #[value(alias = "16")]
    Rgb565,
    #[value(alias = "18")]
    Rgb666,
    #[value(alias = "24")]
    Rgb888,
}

#[derive(Clone, Copy)]
pub struct Panel {
    pub size: Size,
    pub depth: Depth,
    pub bus: Bus,
    /// The clock of the bus, in kHz.
    pub clock: u32,
}

/// The clocks are the fastest that the controllers' data sheets allow for writing: cycles of 16,
/// 66 and 100 ns, and the fast mode of I2C. Many modules work beyond them.
const PANELS: [(&str, Panel); 4] = [
    ("st7789", Panel::new(240, 240, Depth::Rgb565, Bus::Spi, 62_500)),
    ("st7735", Panel::new(160, 128, Depth::Rgb565, Bus::Spi, 15_000)),
    ("ili9341", Panel::new(320, 240, Depth::Rgb565, Bus::Spi, 10_000)),
    ("ssd1306", Panel::new(128, 64, Depth::Mono, Bus::I2c, 400)),
];

/// The clock of a panel that is known only by its size: one that any SPI controller takes.
const MODEST_CLOCK: u32 = 10_000;

impl Panel {
    const fn new(width: u32, height: u32, depth: Depth, bus: Bus, clock: u32) -> Self {
        Self { size: Size::new(width, height), depth, bus, clock }
    }
}

impl Arguments {
    pub fn panel(&self) -> Panel {
        let Panel { size, depth, bus, clock } = self.display;
        Panel {
            size: self.size.unwrap_or(size),
            depth: self.depth.unwrap_or(depth),
            bus,
            clock: self.clock.unwrap_or(clock),
        }
    }

    pub fn layout<C: Ink>(&self) -> Layout {
        let Size { width, height } = self.panel().size;
        let layout = Layout::new::<C>(width, height);
        let layout = layout.with_rotation(self.rotate).with_status_bar(!self.no_status);
        self.scale.map_or(layout, |scale| layout.with_scale(scale))
    }
}

fn panel(text: &str) -> Result<Panel, String> {
    if let Some((_, panel)) = PANELS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Ok(*panel);
    }
    let names = PANELS.map(|(name, _)| name).join(", ");
    let Size { width, height } = size(text).map_err(|form| format!("{form}, or one of {names}"))?;
    Ok(Panel::new(width, height, Depth::Rgb565, Bus::Spi, MODEST_CLOCK))
}

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(Size::new(side(w)?, side(h)?)));
    size.ok_or_else(|| format!("expected a size such as 64x32, with sides of 1 to {MAX_SIDE}"))
}

fn rotation(text: &str) -> Result<Rotation, &'static str> {
    match text {
        "0" => Ok(Rotation::Deg0),
        "90" => Ok(Rotation::Deg90),
        "180" => Ok(Rotation::Deg180),
        "270" => Ok(Rotation::Deg270),
        _ => Err("expected 0, 90, 180 or 270"),
    }
}

fn scene(text: &str) -> Result<SceneKind, String> {
    let mut scenes = SceneKind::ALL.iter().copied();
    let names: Vec<_> = scenes.clone().map(SceneKind::name).collect();
    let scene = scenes.find(|scene| scene.name().eq_ignore_ascii_case(text));
    scene.ok_or_else(|| format!("expected one of {}", names.join(", ")))
}
