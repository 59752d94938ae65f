//! The outline of the workshop painter: black so far.

use super::{Frame, Paint, Shot};
use crate::bodies::Workshop;
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) struct WorkshopPainter<'a>(core::marker::PhantomData<&'a ()>);

impl WorkshopPainter<'_> {
    pub const fn storage_words(_: &Frame, _: &Capacity) -> usize {
        0
    }
}

impl<'a> Paint<'a> for WorkshopPainter<'a> {
    type World<'w> = Workshop<'w>;

    const MODES: &'static [&'static str] = &["normal"];

    fn new(_: &Frame, _: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(core::marker::PhantomData))
    }

    fn paint(&mut self, _: &Shot<'_, Workshop<'_>>, _: u32, pixels: &mut [Rgb]) {
        pixels.fill(Rgb::BLACK);
    }
}
