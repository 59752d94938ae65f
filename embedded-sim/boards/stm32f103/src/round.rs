//! The round of presets, and a spout at the top of the world for the player to pour from.

use siltbox_core::World;
use siltbox_core::sand::Element;

use crate::{FRAME_RATE, SIZE};

/// Each is its columns from the left, as elements and the rows at which they end.
const PRESETS: &[&[(Element, u8)]] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

const POURED: [Element; 5] =
    [Element::Sand, Element::Water, Element::Oil, Element::Fire, Element::Lava];

/// The frames that a preset stays after it began, or after a button was down.
const TURN: u32 = 20 * FRAME_RATE;

/// The cells across the spout.
const SPOUT: u16 = 2;

pub struct Round {
    preset: usize,
    element: usize,
    /// The spout's first column.
    x: u16,
    /// The frames since the preset began or a button was down.
    idle: u32,
    before: [bool; 4],
}

impl Round {
    pub fn new(world: &mut World<'_>) -> Self {
        load(PRESETS[0], world);
        Self { preset: 0, element: 0, x: SIZE.width as u16 / 2, idle: 0, before: [false; 4] }
    }

    /// One frame, with the buttons that are down. The spout pours while it moves, and stays where
    /// it is while both of its buttons are down.
    pub fn frame(&mut self, buttons: [bool; 4], world: &mut World<'_>) {
        let [left, right, element, preset] = buttons;
        let [.., had_element, had_preset] = core::mem::replace(&mut self.before, buttons);
        self.idle = if buttons.contains(&true) { 0 } else { self.idle + 1 };
        if element && !had_element {
            self.element = (self.element + 1) % POURED.len();
        }
        if (preset && !had_preset) || self.idle == TURN {
            (self.preset, self.idle) = ((self.preset + 1) % PRESETS.len(), 0);
            load(PRESETS[self.preset], world);
        }
        if left || right {
            let x = (self.x + u16::from(right)).saturating_sub(left.into());
            self.x = x.min(SIZE.width as u16 - SPOUT);
            world.fill(POURED[self.element], self.x..self.x + SPOUT, 0..1, &mut ());
        }
    }
}

fn load(preset: &[(Element, u8)], world: &mut World<'_>) {
    let (mut x, mut top) = (0, 0);
    for &(element, end) in preset {
        world.fill(element, x..x + 1, top..end.into(), &mut ());
        (x, top) = if u32::from(end) == SIZE.height { (x + 1, 0) } else { (x, end.into()) };
    }
}
