//! The outline of the spheres controls: none so far.

use super::{Binding, Control, Desk, Hand, Hud, Input};
use crate::bodies::Spheres;

#[derive(Default)]
pub(crate) struct SpheresControls;

impl Control for SpheresControls {
    type World<'w> = Spheres<'w>;

    const FLAT: bool = true;
    const BINDINGS: &'static [Binding] = &[];

    fn input(&mut self, _: Input, _: &mut Hand<'_, Spheres<'_>>) {}

    fn hud(&self, _: &Spheres<'_>, _: &Desk, _: &mut dyn Hud) {}
}
