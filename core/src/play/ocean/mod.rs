//! The outline of the ocean controls: none so far.

use super::{Binding, Control, Desk, Hand, Hud, Input};
use crate::ocean::Ocean;

#[derive(Default)]
pub(crate) struct OceanControls;

impl Control for OceanControls {
    type World<'w> = Ocean<'w>;

    const FLAT: bool = false;
    const BINDINGS: &'static [Binding] = &[];

    fn input(&mut self, _: Input, _: &mut Hand<'_, Ocean<'_>>) {}

    fn hud(&self, _: &Ocean<'_>, _: &Desk, _: &mut dyn Hud) {}
}
