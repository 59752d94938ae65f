//! The colours of the map, which its painter and its legend share.

use crate::Rgb;
use crate::dungeon::units::{DOORWAY, ENTRY, EXIT};
use crate::nav::Terrain;

/// The index of the view that shows the map alone.
pub const MAP_MODE: usize = 1;

/// A cell takes the first colour whose flag it has.
pub const TERRAIN: [(Terrain, &str, Rgb); 5] = [
    (Terrain::WALL, "wall", Rgb::hex(0x8a8fa0)),
    (Terrain::DOOR, "door", Rgb::hex(0xe09030)),
    (Terrain::WATER, "water", Rgb::hex(0x2870d0)),
    (EXIT, "exit", Rgb::hex(0x40f070)),
    (Terrain(DOORWAY.0 | ENTRY.0), "arch", Rgb::hex(0x705030)),
];
pub const PLAYER: Rgb = Rgb::hex(0xfff070);
pub const MONSTER: Rgb = Rgb::hex(0xff3838);
pub const ITEM: Rgb = Rgb::hex(0xf070f0);
/// Of a trap and of fire.
pub const DANGER: Rgb = Rgb::hex(0xff7818);
pub const OIL: Rgb = Rgb::hex(0x50461c);
pub const GATE: Rgb = Rgb::hex(0xe8ecf4);
/// Of keys and their locks.
pub const KEYS: [Rgb; 3] = [Rgb::hex(0xd02018), Rgb::hex(0x58a0ff), Rgb::hex(0xffd020)];

/// The colours that need explaining.
pub fn entries(has_newer_rules: bool) -> impl Iterator<Item = (Rgb, &'static str)> {
    let terrain = TERRAIN[1..4].iter().map(|&(_, label, color)| (color, label));
    let newer = [(GATE, "gate"), (DANGER, "trap")].into_iter().filter(move |_| has_newer_rules);
    [(PLAYER, "you"), (MONSTER, "monster"), (ITEM, "item")].into_iter().chain(terrain).chain(newer)
}
