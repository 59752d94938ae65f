//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};
use embedded_graphics::prelude::Size;
use siltbox_core::play::{Glass, Hourglass};
use siltbox_embedded::{Ink, Layout, Programme, Rotation, SceneKind};

use crate::panel::{Depth, Form, PANELS, Panel};

/// The longest side of a panel. A larger one is no small display.
const MAX_SIDE: u32 = 2048;

/// The longest play: a day.
const MAX_SECONDS: f64 = 86_400.0;

const EXAMPLES: &str = "\
Examples:
  siltbox-sim pour.silt --display st7789 --png last.png
  siltbox-sim --scene ocean --display ssd1306 --seconds 5 --gif ocean.gif --zoom 3
  siltbox-sim --scene hourglass --minutes 1 --display hub75 --png matrix.png --zoom 8
  siltbox-sim --display ili9341 --palette --window

The exit status is 1 if an expectation fails, and 2 for bad input.";

const DISPLAY: &str = "The display";
const OUTPUT: &str = "Output";

/// Plays siltbox on a simulated small display, through the layer that firmware uses, and reports
/// what the panel's bus would carry.
#[derive(Parser)]
#[command(name = "siltbox-sim", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    /// What `siltbox run` takes, played in turn. Without any, the scenes are played as on a board
    #[arg(value_name = "SCRIPT")]
    pub scripts: Vec<PathBuf>,

    /// The scene or the toy to start with
    #[arg(long, value_parser = scene(), ignore_case = true, conflicts_with = "scripts")]
    pub scene: Option<&'static str>,

    /// How long the hourglass takes, such as 3 or 0.5
    #[arg(long, value_name = "N", default_value = "3", value_parser = minutes)]
    minutes: u32,

    /// The seconds after which a world that nobody plays gives way to the next, or `never`
    /// [default: 20 for presets, and your own world stays]
    #[arg(long, value_name = "SECONDS", value_parser = idle)]
    idle: Option<Idle>,

    /// Ticks in a second: with fewer, all falls more slowly [default: 60, and 30 for sand on LEDs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    rate: Option<u32>,

    /// The version of the physics, in the scenes that have it [default: the newest]
    #[arg(long, value_name = "N", conflicts_with = "scripts")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(SceneKind::Sand.newest_rules())))]
    pub rules: Option<u32>,

    /// How long to play, such as 5 or 0.1 [default: to the end of the scripts, or else 5]
    #[arg(long, value_name = "N", value_parser = duration)]
    pub seconds: Option<Duration>,

    /// Frames for each second
    #[arg(long, value_name = "N", default_value = "30", value_parser = value_parser!(u32).range(1..=60))]
    pub fps: u32,

    /// Keep to firmware's limits: its capacities, and its ticks in a frame
    #[arg(long)]
    pub board: bool,

    /// Play as a board would that read these inputs, a line for each frame: MILLIS BUTTONS [X Y] [@X,Y]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seconds", "fps", "window"])]
    pub readings: Option<PathBuf>,

    /// Play in a window: arrows, Enter, space, Tab, v, n (hold for the next scene), and the mouse
    /// to tilt, or with --palette to touch. Needs a build with `--features window`
    #[arg(long, conflicts_with = "fps")]
    pub window: bool,

    /// Draw the test pattern and nothing else
    #[arg(long, conflicts_with_all = ["scripts", "scene", "readings", "window", "record"])]
    pub test_pattern: bool,

    /// Draw a message, as a board draws an error, and nothing else
    #[arg(long, value_name = "TEXT")]
    #[arg(conflicts_with_all = ["scripts", "scene", "readings", "window", "record", "test_pattern"])]
    pub message: Option<String>,

    /// st7789 (240x240), st7735 (160x128), ili9341 (320x240), ssd1306 (128x64), gc9a01 (round),
    /// ws2812 (16x16), hub75 (64x32), max7219 (8x16), max7219-diamonds, or any WxH
    #[arg(long, help_heading = DISPLAY, value_name = "NAME", default_value = "st7789", value_parser = panel)]
    display: Panel,

    /// Another size for it
    #[arg(long, help_heading = DISPLAY, value_name = "WxH", value_parser = size)]
    size: Option<Size>,

    /// Another colour depth for it
    #[arg(long, help_heading = DISPLAY, ignore_case = true)]
    depth: Option<Depth>,

    /// Another clock for its bus
    #[arg(long, help_heading = DISPLAY, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    bus_khz: Option<u32>,

    /// Its pixels along one of the picture [default: by scene]
    #[arg(long, help_heading = DISPLAY, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    scale: Option<u32>,

    /// Turn the picture clockwise: 0, 90, 180 or 270
    #[arg(long, help_heading = DISPLAY, value_name = "DEGREES", default_value = "0", value_parser = rotation)]
    rotate: Rotation,

    /// Leave out the status bar
    #[arg(long, help_heading = DISPLAY)]
    no_status: bool,

    /// It is an LED matrix: air is off, and each grain is one LED
    #[arg(long, help_heading = DISPLAY, conflicts_with = "round")]
    leds: bool,

    /// It is round
    #[arg(long, help_heading = DISPLAY)]
    round: bool,

    /// It can be touched, and has a palette for a finger
    #[arg(long, help_heading = DISPLAY)]
    pub palette: bool,

    /// Write the last frame
    #[arg(long, help_heading = OUTPUT, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Write all frames
    #[arg(long, help_heading = OUTPUT, value_name = "FILE")]
    pub gif: Option<PathBuf>,

    /// Enlarge the images and the window [default: 1, and 3 for a window]
    #[arg(long, help_heading = OUTPUT, value_name = "N", value_parser = value_parser!(u32).range(1..=16))]
    pub zoom: Option<u32>,

    /// Write the recording of the last show
    #[arg(long, help_heading = OUTPUT, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Write a line for each frame, with the CRC-32 of its raw pixels
    #[arg(long, help_heading = OUTPUT, value_name = "FILE")]
    pub checksums: Option<PathBuf>,

    /// Report as JSON
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
}

impl Arguments {
    pub fn panel(&self) -> Panel {
        let Panel { size, depth, bus_khz, form, .. } = self.display;
        Panel {
            size: self.size.unwrap_or(size),
            depth: self.depth.unwrap_or(depth),
            bus_khz: self.bus_khz.unwrap_or(bus_khz),
            form: if self.leds {
                Form::Leds
            } else if self.round {
                Form::Round
            } else {
                form
            },
            ..self.display
        }
    }

    pub fn programme<'t, C: Ink>(&self, scripts: &'t [&'t str]) -> Programme<'t> {
        let mut programme = Programme::new(self.layout::<C>());
        (programme.scripts, programme.start, programme.timer) = (scripts, self.scene, self.minutes);
        programme.glass = (self.panel().form == Form::Diamonds).then_some(Glass::Diamonds);
        (programme.idle_seconds, programme.ticks_per_second) =
            (self.idle.map(|idle| idle.0), self.rate);
        programme.rules = self.rules.unwrap_or(programme.rules);
        programme
    }

    fn layout<C: Ink>(&self) -> Layout {
        let Panel { size: Size { width, height }, form, .. } = self.panel();
        let layout = Layout::new::<C>(width, height).with_palette(self.palette);
        let layout = match form {
            Form::Screen => layout,
            Form::Round => layout.with_round_glass(true),
            Form::Leds | Form::Diamonds => layout.with_leds(true),
        };
        let layout = layout.with_rotation(self.rotate).with_status_bar(!self.no_status);
        self.scale.map_or(layout, |scale| layout.with_scale(scale))
    }
}

fn panel(text: &str) -> Result<Panel, String> {
    if let Some((_, panel)) = PANELS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Ok(*panel);
    }
    let names = PANELS.map(|(name, _)| name).join(", ");
    size(text).map(Panel::of_size).map_err(|form| format!("{form}, or one of {names}"))
}

fn size(text: &str) -> Result<Size, String> {
    let size =
        text.parse().ok().map(|siltbox_core::Size { width, height }| Size::new(width, height));
    let size = size.filter(|size| size.width.max(size.height) <= MAX_SIDE);
    size.ok_or_else(|| format!("expected a size such as 64x32, with sides of 1 to {MAX_SIDE}"))
}

fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    let duration =
        seconds.map(|seconds: f64| Duration::from_millis((seconds * 1000.0).round() as u64));
    duration.ok_or_else(|| format!("expected seconds from 0 to {MAX_SECONDS}, such as 5 or 0.1"))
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

fn scene() -> impl TypedValueParser<Value = &'static str> {
    let find = |name: String| Programme::names().find(|own| own.eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Programme::names())
        .try_map(move |name| find(name).ok_or("no such scene"))
}

/// In seconds.
fn minutes(text: &str) -> Result<u32, String> {
    let (seconds, longest) =
        (text.parse().map(|minutes: f64| (minutes * 60.0).round()), Hourglass::LONGEST);
    let seconds = seconds.ok().filter(|seconds| (1.0..=longest.into()).contains(seconds));
    let form = || format!("expected minutes from a second to {}, such as 3 or 0.5", longest / 60);
    seconds.map(|seconds| seconds as u32).ok_or_else(form)
}

#[derive(Clone, Copy)]
struct Idle(Option<u32>);

fn idle(text: &str) -> Result<Idle, &'static str> {
    match text.parse() {
        _ if text.eq_ignore_ascii_case("never") => Ok(Idle(None)),
        Ok(seconds @ 1..) => Ok(Idle(Some(seconds))),
        _ => Err("expected whole seconds from 1 on, or `never`"),
    }
}
