//! The outline of the ocean painter: black so far.

use super::{Frame, Paint, Shot};
use crate::ocean::Ocean;
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) struct OceanPainter<'a>(core::marker::PhantomData<&'a ()>);

impl OceanPainter<'_> {
    pub const fn storage_words(_: &Frame, _: &Capacity) -> usize {
        0
    }
}

impl<'a> Paint<'a> for OceanPainter<'a> {
    type World<'w> = Ocean<'w>;

    const MODES: &'static [&'static str] = &["normal"];

    fn new(_: &Frame, _: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(core::marker::PhantomData))
    }

    fn paint(&mut self, _: &Shot<'_, Ocean<'_>>, _: u32, pixels: &mut [Rgb]) {
        pixels.fill(Rgb::BLACK);
    }
}
