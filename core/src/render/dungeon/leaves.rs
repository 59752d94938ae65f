//! What fills the arch of a door under rules 2, and the shapes of its bars and its crack.

use super::masonry::FLIGHT;
use super::masonry::Texture;
use crate::dungeon::ground::{Barrier, Ground};
use crate::render::light::ONE;

/// Their numbers follow those of the textures.
pub(super) const CRACKED: u8 = FLIGHT + 1;

pub(super) const GATE: u8 = FLIGHT + 2;

pub(super) const BURNING: u8 = FLIGHT + 3;

/// The first of one for each colour.
pub(super) const LOCKED: u8 = FLIGHT + 4;

/// From one bar of a gate to the next.
pub(super) const BAR_PITCH: i32 = ONE / 7;

/// What fills the arch of a door.
pub(super) fn leaf(ground: Ground) -> u8 {
    match ground.barrier() {
        Some(Barrier::Secret) => CRACKED,
        Some(Barrier::Gate | Barrier::Seal) => GATE,
        Some(Barrier::Lock(color)) => LOCKED + color.index() as u8,
        None if ground.flame > 0 => BURNING,
        None => Texture::Door as u8,
    }
}

/// Whether a gate has a bar so far from the inner edge of a leaf.
pub(super) fn is_bar(from_edge: i32) -> bool {
    from_edge >= 0 && (from_edge + BAR_PITCH / 6) % BAR_PITCH < BAR_PITCH * 2 / 5
}

/// Whether a place on a secret wall is in its crack, which runs down it in a zigzag.
pub(super) fn is_crack(u: i32, v: i32, pixel: i32) -> bool {
    let zigzag = |period: i32| (v % period - period / 2).abs() - period / 4;
    let middle = ONE / 2 + zigzag(ONE / 3) + zigzag(ONE * 6 / 7) / 2;
    (u - middle).abs() < (ONE / 48).max(pixel * 2 / 3)
}
