//! A spout at the top of the world. Left alone it wanders, and changes what it pours.

use siltbox_core::World;
use siltbox_core::sand::Element;

use crate::SIZE;

const ELEMENTS: [Element; 5] =
    [Element::Sand, Element::Water, Element::Oil, Element::Fire, Element::Lava];

/// The frames that an element is poured for when no button is pressed: six seconds.
const TURN: u32 = 180;

pub struct Spout {
    x: i32,
    leftward: bool,
    element: usize,
    /// The frames since a button was down, and whether the one for the next element was.
    idle: u32,
    was_next: bool,
}

impl Spout {
    pub const CENTRED: Self =
        Self { x: SIZE.width as i32 / 2, leftward: false, element: 0, idle: 0, was_next: false };

    /// One frame, with the buttons that are down.
    pub fn pour(&mut self, buttons: [bool; 4], world: &mut World<'_>) {
        let ([left, right, next, clear], last) = (buttons, SIZE.width as i32 - 1);
        self.idle = if buttons.contains(&true) { 0 } else { self.idle.wrapping_add(1) };
        let turned = self.idle > 0 && self.idle.is_multiple_of(TURN);
        if turned || (next && !self.was_next) {
            self.element = (self.element + 1) % ELEMENTS.len();
        }
        self.was_next = next;
        if clear || (turned && self.element == 0) {
            world.fill(Element::Air, 0..SIZE.width as u16, 0..SIZE.height as u16, &mut ());
        }
        if self.idle > TURN {
            self.leftward = self.x == last || (self.leftward && self.x > 0);
            self.x += if self.leftward { -1 } else { 1 };
        }
        self.x = (self.x + i32::from(right) - i32::from(left)).clamp(0, last);
        world.fill(ELEMENTS[self.element], self.x as u16..self.x as u16 + 2, 0..1, &mut ());
    }
}
