//! Pale gases, such as steam. Their scattered cells are blurred into a veil, which is blue where it
//! is thin and white where it is thick.

use super::colors::grain;
use crate::Rgb;
use crate::sand::elements::Light;
use crate::sand::tag::Tag;
use crate::sand::version::Rulebook;
use crate::sand::{Grid, Simulation};

/// White over the night sky would be grey, and look like smoke.
const THIN: Rgb = Rgb::hex(0x6c_a4f0);

/// No channel of a vapour's colour is darker than this.
const PALE: u8 = 176;

#[inline(always)]
pub fn is_vapour<V: Rulebook>(grid: &Grid<'_, V>, tag: V::Tag) -> bool {
    tag.is_fume() && {
        let kind = grid.version.kind(tag);
        let Rgb { r, g, b } = grid.elements()[kind.element].color;
        kind.appearance.light == Light::Thermal && r.min(g).min(b) >= PALE
    }
}

/// The colour of a gas with the vapour in and around it. None shows through a wall.
pub fn over<V: Rulebook>(world: &Simulation<'_, V>, index: usize, color: Rgb) -> Rgb {
    let (grid, across) = (&world.grid, world.grid.stride as isize);
    let tag = |offset: isize| grid.tags.get(index.wrapping_add_signed(offset)).copied();
    let vapour = |offset| u32::from(tag(offset).is_some_and(|it| is_vapour(grid, it)));
    let mut density = 4 * vapour(0);
    for (way, turned) in [(1, across), (across, -1), (-1, -across), (-across, 1)] {
        if tag(way).is_some_and(Tag::is_gas) {
            density += 3 * vapour(way) + 2 * vapour(way + turned) + vapour(2 * way);
        } else {
            // So that it does not thin out along a wall.
            density += 6 * vapour(0);
        }
    }
    if density == 0 {
        return color;
    }
    let share = (24 + 17 * density).min(168 + billows(grid.place(index)));
    color.mix(THIN.mix(Rgb::WHITE, (16 * density).min(share - 16)), share & !7)
}

/// From 0 to 63, changing smoothly over some cells, so that a thick bank is not one flat shape.
fn billows((x, y): (i32, i32)) -> u32 {
    let corner = |dx: i32, dy: i32| grain((((x >> 3) + dx) << 14 ^ ((y >> 2) + dy)) as usize) >> 26;
    let (u, v) = (x as u32 & 7, y as u32 & 3);
    let row = |dy: i32| corner(0, dy) * (8 - u) + corner(1, dy) * u;
    (row(0) * (4 - v) + row(1) * v) / 32
}
