//! A window whose keys are a board's buttons, and whose mouse tilts it or touches it.

use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use anyhow::{Result, anyhow};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::sdl2::Keycode;
use embedded_graphics_simulator::{
    OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};
use siltbox_embedded::Buttons;

use crate::cli::Arguments;
use crate::panel::Color;
use crate::readings::Reading;

const ZOOM: u32 = 3;

const KEYS: [(Keycode, Buttons); 9] = [
    (Keycode::UP, Buttons::UP),
    (Keycode::DOWN, Buttons::DOWN),
    (Keycode::LEFT, Buttons::LEFT),
    (Keycode::RIGHT, Buttons::RIGHT),
    (Keycode::RETURN, Buttons::USE),
    (Keycode::SPACE, Buttons::PEN),
    (Keycode::TAB, Buttons::TOOL),
    (Keycode::V, Buttons::VIEW),
    (Keycode::N, Buttons::NEXT),
];

pub struct Player {
    window: Window,
    start: Instant,
    /// When to close, in milliseconds.
    end: Option<u32>,
    held: Vec<Keycode>,
    /// Whether the mouse is a finger.
    touches: bool,
    /// Where the mouse is, while its button is down.
    pressed: Option<Point>,
    tilt: Option<(i32, i32)>,
}

impl Player {
    pub fn new(arguments: &Arguments) -> Result<Self> {
        let settings = OutputSettingsBuilder::new().scale(arguments.zoom.unwrap_or(ZOOM)).build();
        let mut window = Window::new("siltbox-sim", &settings);
        let blank = SimulatorDisplay::<Rgb888>::new(arguments.panel().size);
        // The simulator opens its window on the first update, and panics if SDL cannot.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let opened = panic::catch_unwind(AssertUnwindSafe(|| window.update(&blank)));
        panic::set_hook(hook);
        opened.map_err(|_| anyhow!("SDL cannot open a window here; use --png or --gif"))?;
        let end = arguments.seconds.map(|seconds| seconds.as_millis() as u32);
        Ok(Self {
            window,
            start: Instant::now(),
            end,
            held: Vec::new(),
            touches: arguments.palette,
            pressed: None,
            tilt: None,
        })
    }

    /// Shows a frame, and reads the keys for the next. `None` if the player quits.
    pub fn next<C: Color>(&mut self, display: &SimulatorDisplay<C>) -> Option<Reading> {
        self.window.update(display);
        // A key that goes down and up between two frames still counts for one.
        let (mut tapped, mut clicked) = (Vec::new(), None);
        for event in self.window.events() {
            match event {
                SimulatorEvent::Quit
                | SimulatorEvent::KeyDown { keycode: Keycode::Q | Keycode::ESCAPE, .. } => {
                    return None;
                }
                SimulatorEvent::KeyDown { keycode, repeat: false, .. } => {
                    self.held.push(keycode);
                    tapped.push(keycode);
                }
                SimulatorEvent::KeyUp { keycode, .. } => self.held.retain(|&key| key != keycode),
                SimulatorEvent::MouseButtonDown { point, .. } => {
                    (self.pressed, clicked) = (Some(point), Some(point));
                }
                SimulatorEvent::MouseMove { point } => self.pressed = self.pressed.and(Some(point)),
                SimulatorEvent::MouseButtonUp { .. } => self.pressed = None,
                _ => {}
            }
        }
        let pointer = self.pressed.or(clicked);
        self.tilt =
            pointer.filter(|_| !self.touches).map(|point| toward(point, display)).or(self.tilt);
        let is_down = |key| self.held.contains(key) || tapped.contains(key);
        let buttons = KEYS
            .iter()
            .fold(Buttons::empty(), |all, (key, button)| all | button.when(is_down(key)));
        let millis = self.start.elapsed().as_millis() as u32;
        self.end.is_none_or(|end| millis < end).then_some(Reading {
            millis,
            buttons,
            tilt: self.tilt,
            touch: pointer.filter(|_| self.touches),
        })
    }
}

/// One g, in thousandths, from the middle of a display toward a point.
fn toward(point: Point, display: &impl Dimensions) -> (i32, i32) {
    let Point { x, y } = point - display.bounding_box().center();
    let length = f64::from(x).hypot(y.into()).max(1.0);
    let part = |along: i32| (1000.0 * f64::from(along) / length) as i32;
    (part(x), part(y))
}
