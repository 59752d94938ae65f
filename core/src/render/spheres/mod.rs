//! The outline of the spheres painter: black so far.

use super::{Frame, Paint, Shot};
use crate::bodies::Spheres;
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) struct SpheresPainter<'a>(core::marker::PhantomData<&'a ()>);

impl SpheresPainter<'_> {
    pub const fn storage_words(_: &Frame, _: &Capacity) -> usize {
        0
    }
}

impl<'a> Paint<'a> for SpheresPainter<'a> {
    type World<'w> = Spheres<'w>;

    const MODES: &'static [&'static str] = &["normal"];

    fn new(_: &Frame, _: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(core::marker::PhantomData))
    }

    fn paint(&mut self, _: &Shot<'_, Spheres<'_>>, _: u32, pixels: &mut [Rgb]) {
        pixels.fill(Rgb::BLACK);
    }
}
