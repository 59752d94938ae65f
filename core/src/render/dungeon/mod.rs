//! The outline of the dungeon painter: black so far.

use super::{Frame, Paint, Shot};
use crate::dungeon::Dungeon;
use crate::{Capacity, Error, Rgb, Storage};

pub(crate) struct DungeonPainter<'a>(core::marker::PhantomData<&'a ()>);

impl DungeonPainter<'_> {
    pub const fn storage_words(_: &Frame, _: &Capacity) -> usize {
        0
    }
}

impl<'a> Paint<'a> for DungeonPainter<'a> {
    type World<'w> = Dungeon<'w>;

    const MODES: &'static [&'static str] = &["normal"];

    fn new(_: &Frame, _: &mut Storage<'a>) -> Result<Self, Error> {
        Ok(Self(core::marker::PhantomData))
    }

    fn paint(&mut self, _: &Shot<'_, Dungeon<'_>>, _: u32, pixels: &mut [Rgb]) {
        pixels.fill(Rgb::BLACK);
    }
}
