//! The workshop's picture: its rig on an empty backdrop.

use core::marker::PhantomData;

use super::bodies::legend::{SPEED_MODE, brisk};
use super::bodies::{Band, Coloring, Lens, draw_rig};
use super::{Frame, Paint, Shot};
use crate::bodies::Workshop;
use crate::math::Cells;
use crate::{Capacity, Error, Rgb, Storage};

/// It needs no storage.
pub(crate) struct WorkshopPainter<'a>(PhantomData<&'a ()>);

impl WorkshopPainter<'_> {
    pub const fn storage_words(_: &Frame, _: &Capacity) -> usize {
        0
    }
}

impl<'a> Paint<'a> for WorkshopPainter<'a> {
    type World<'w> = Workshop<'w>;

    const MODES: &'static [&'static str] = &["normal", "motion"];

    fn new(_: &Frame, _: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(PhantomData))
    }

    fn paint(&mut self, shot: &Shot<'_, Workshop<'_>>, top: u32, pixels: &mut [Rgb]) {
        let Shot { world: Workshop { rig, .. }, view, frame, .. } = shot;
        Band::new(frame, top, pixels).clear(&Lens::new(&view.camera), rig.size());
        let motion = Coloring::Motion(Cells::from_num(brisk(rig.size())));
        let look = if view.mode == SPEED_MODE { motion } else { Coloring::Plain };
        draw_rig(rig, look, view, frame, top, pixels);
    }
}
