//! The outline of the workshop controls: none so far.

use super::{Binding, Control, Desk, Hand, Hud, Input};
use crate::bodies::Workshop;

#[derive(Default)]
pub(crate) struct WorkshopControls;

impl Control for WorkshopControls {
    type World<'w> = Workshop<'w>;

    const FLAT: bool = true;
    const BINDINGS: &'static [Binding] = &[];

    fn input(&mut self, _: Input, _: &mut Hand<'_, Workshop<'_>>) {}

    fn hud(&self, _: &Workshop<'_>, _: &Desk, _: &mut dyn Hud) {}
}
