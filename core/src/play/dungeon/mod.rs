//! The outline of the dungeon controls: none so far.

use super::{Binding, Control, Desk, Hand, Hud, Input};
use crate::dungeon::Dungeon;

#[derive(Default)]
pub(crate) struct DungeonControls;

impl Control for DungeonControls {
    type World<'w> = Dungeon<'w>;

    const FLAT: bool = false;
    const BINDINGS: &'static [Binding] = &[];

    fn input(&mut self, _: Input, _: &mut Hand<'_, Dungeon<'_>>) {}

    fn hud(&self, _: &Dungeon<'_>, _: &Desk, _: &mut dyn Hud) {}
}
