//! What a display has to do for the round of shows.

use core::fmt::Display;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use siltbox_embedded::siltbox_core::Rgb;
use siltbox_embedded::{Error, Ink, Stage};

pub trait Panel {
    /// Whether it is too small for a message, which then has to scroll.
    const SCROLLS: bool = false;

    /// Sends what has changed. What a failure leaves wrong, the next frame repairs.
    fn show(&mut self, stage: &mut Stage<'_>) -> Result<(), Error>;

    /// Draws a still picture, and returns what [`Card::draw`] does.
    fn card(&mut self, card: Card<'_>) -> bool;

    /// Where a finger is on it.
    fn touch(&mut self) -> Option<Point> {
        None
    }

    /// Why it shows nothing, if it can tell.
    fn trouble(&self) -> Option<&'static str> {
        None
    }
}

/// A still picture.
#[derive(Clone, Copy)]
pub enum Card<'c> {
    TestPattern,
    /// A dot over what is there.
    Mark(Point),
    Message(&'c dyn Display),
    /// One step of a message that scrolls.
    Step(&'c dyn Display, u32),
}

impl Card<'_> {
    /// Returns whether it has another step.
    pub fn draw<D: DrawTarget<Color: Ink>>(self, display: &mut D) -> Result<bool, D::Error> {
        match self {
            Self::TestPattern => siltbox_embedded::draw_test_pattern(display).map(|()| false),
            Self::Mark(at) => {
                let white = D::Color::ink(Rgb::WHITE, at);
                display
                    .fill_solid(&Rectangle::with_center(at, Size::new(3, 3)), white)
                    .map(|()| false)
            }
            Self::Message(text) => siltbox_embedded::draw_message(display, text).map(|()| false),
            Self::Step(text, step) => siltbox_embedded::draw_scrolling_message(display, text, step),
        }
    }
}
