//! The outline of the sand painter: black so far.

use super::{Frame, Paint, Shot};
use crate::sand::Sand;
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) struct SandPainter<'a>(core::marker::PhantomData<&'a ()>);

impl SandPainter<'_> {
    pub const fn storage_words(_: &Frame, _: &Capacity) -> usize {
        0
    }
}

impl<'a> Paint<'a> for SandPainter<'a> {
    type World<'w> = Sand<'w>;

    const MODES: &'static [&'static str] = &["normal"];

    fn new(_: &Frame, _: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(core::marker::PhantomData))
    }

    fn paint(&mut self, _: &Shot<'_, Sand<'_>>, _: u32, pixels: &mut [Rgb]) {
        pixels.fill(Rgb::BLACK);
    }
}
