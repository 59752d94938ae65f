//! The outline of the sand controls: none so far.

use super::{Binding, Control, Desk, Hand, Hud, Input};
use crate::sand::Sand;

#[derive(Default)]
pub(crate) struct SandControls;

impl Control for SandControls {
    type World<'w> = Sand<'w>;

    const FLAT: bool = true;
    const BINDINGS: &'static [Binding] = &[];

    fn input(&mut self, _: Input, _: &mut Hand<'_, Sand<'_>>) {}

    fn hud(&self, _: &Sand<'_>, _: &Desk, _: &mut dyn Hud) {}
}
