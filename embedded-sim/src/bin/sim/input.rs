//! Where a frame's readings come from: a steady clock, a file or a window.

use std::time::Duration;

use anyhow::{Context, Result};
use embedded_graphics_simulator::SimulatorDisplay;

use crate::cli::Arguments;
use crate::panel::Color;
use crate::readings::{self, Reading};

/// How long a scene is played when nothing else says.
const USUAL: Duration = Duration::from_secs(5);

pub enum Input {
    /// No button is ever down. Without a last frame, it goes on to the end of the scripts.
    Clock {
        fps: u32,
        frame: u64,
        last: Option<u64>,
    },
    File(std::vec::IntoIter<Reading>),
    #[cfg(feature = "window")]
    Window(Box<crate::window::Player>),
}

impl Input {
    pub fn new(arguments: &Arguments) -> Result<Self> {
        if let Some(path) = &arguments.readings {
            let text = crate::script::read(path)?;
            let readings = readings::parse(&String::from_utf8_lossy(&text));
            let readings = readings.with_context(|| path.display().to_string())?;
            return Ok(Self::File(readings.into_iter()));
        }
        if arguments.window {
            #[cfg(feature = "window")]
            return Ok(Self::Window(Box::new(crate::window::Player::new(arguments)?)));
            #[cfg(not(feature = "window"))]
            anyhow::bail!(
                "this build has no window: install SDL2, and build with `--features window`"
            );
        }
        let seconds = arguments.seconds.or(arguments.scripts.is_empty().then_some(USUAL));
        let last = seconds.map(|seconds| (seconds * arguments.fps).as_secs());
        Ok(Self::Clock { fps: arguments.fps, frame: 0, last })
    }

    /// Whether it has no end of its own, so that the play stops with the scripts.
    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Clock { last: None, .. })
    }

    /// The readings for the frame after the one on `display`.
    #[allow(unused_variables, reason = "only a window looks at the display")]
    pub fn next<C: Color>(&mut self, display: &SimulatorDisplay<C>) -> Option<Reading> {
        match self {
            Self::Clock { frame, last: Some(last), .. } if *frame > *last => None,
            Self::Clock { fps, frame, .. } => {
                let millis = (*frame * 1000).div_ceil(u64::from(*fps)) as u32;
                *frame += 1;
                Some(Reading { millis, ..Reading::default() })
            }
            Self::File(readings) => readings.next(),
            #[cfg(feature = "window")]
            Self::Window(player) => player.next(display),
        }
    }
}
